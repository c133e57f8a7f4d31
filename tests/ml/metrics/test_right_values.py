"""Inputs on which other tools give a wrong number without a word."""

import pickle
import re

import numpy as np
import pandas as pd
import pytest
from sklearn.dummy import DummyClassifier
from sklearn.exceptions import UndefinedMetricWarning

import safeds_lite as sl
from safeds_lite import ClassificationMetrics as Scores
from safeds_lite import ClassifierMetric, Column, RegressionMetrics, RegressorMetric, TabularDataset

SCORES, FRAUD = [0.9, 0.2, 0.1, 0.8], ["fraud", "ok", "ok", "fraud"]


@pytest.mark.parametrize(
    ("call", "error", "message"),
    [
        (
            lambda: Scores.f1_score(["no", "yes"], ["yes", "no"], "Yes"),
            sl.LabelError,
            '"no", "yes". Did you mean "yes"',
        ),
        (lambda: Scores.f1_score(["yes"], ["yes"], "Yes"), sl.LabelError, 'Did you mean "yes"'),
        (lambda: Scores.f1_score([0, 1], [1, 0], "1"), sl.LabelTypeError, "type str.*type int"),
        (lambda: Scores.accuracy([0, 1], ["0", "1"]), sl.LabelTypeError, "type int.*type str"),
        (lambda: Scores.accuracy(["Yes", "No"], ["yes", "no"]), sl.LabelError, "Spell them the same"),
        (lambda: Scores.accuracy(["yes", "yes"], ["Yes", "yes"]), sl.LabelError, "Merge them"),
        (lambda: Scores.accuracy([0, 1] * 10, [2, 3] * 10), sl.LabelError, "same way on both sides"),
        (lambda: Scores.f1_score(["a", "b"], ["a", "b"]), sl.LabelError, "positive_class="),
        (lambda: Scores.f1_score([1, 2], [1, 2]), sl.LabelError, "positive_class="),
        (lambda: Scores.precision([1], [1, 1, 0, 0]), sl.LengthMismatchError, "1 values.*has 4"),
        (lambda: Scores.accuracy([], []), sl.DatasetMissesDataError, "no rows"),
        (lambda: RegressionMetrics.mean_squared_error([], []), sl.DatasetMissesDataError, "no rows"),
        (lambda: Scores.recall([1, None, None], [1, 1, 0]), sl.MissingValuesError, "2 missing.*row 1"),
        (lambda: Scores.recall([1, 1], [1, np.nan]), sl.MissingValuesError, "expected has 1 missing"),
        (lambda: Scores.f1_score([0.9, 0.2], [1, 0]), sl.LabelError, "best_threshold"),
        (lambda: Scores.roc_auc([1, 0], [0.9, 0.2]), sl.LabelError, "order of arguments"),
        (lambda: Scores.f1_score([1, 0], [1, 0], weights=[1, -1]), sl.OutOfBoundsError, "row 1"),
        (lambda: Scores.f1_score([1, 0], [1, 0], weights=[1, np.nan]), sl.MissingValuesError, "weights"),
        (lambda: Scores.f1_score([1, 0], [1, 0], weights=[1]), sl.LengthMismatchError, "weights"),
        (lambda: Scores.fbeta_score([1], [1], beta=-1), sl.OutOfBoundsError, "beta"),
        (lambda: Scores.fbeta_score([1], [1], beta=np.nan), sl.OutOfBoundsError, "beta"),
        (lambda: Scores.f1_score([1], [1], 1, average="macro"), ValueError, "either average or positive_class"),
        (lambda: Scores.f1_score([1], [1], average="marco"), ValueError, 'Did you mean "macro"'),
        (lambda: Scores.log_loss([2.5, 0], [1, 0]), sl.OutOfBoundsError, "probabilities"),
        (lambda: Scores.best_threshold(SCORES, FRAUD, "fraud", metric="roc_auc"), ValueError, "ignores the threshold"),
        (lambda: Scores.best_threshold(SCORES, FRAUD, "fraud", metric="recall"), ValueError, "min_precision"),
        (lambda: Scores.best_threshold([0.9, 0.5], [0, 1], min_precision=0.9), ValueError, "highest is 0.5"),
        (lambda: Scores.best_threshold([0.9, 0.5], [1, 1]), sl.LabelError, "all of one kind"),
        (lambda: Scores.confusion_matrix(range(50_000), range(50_000)), sl.LimitExceededError, "1,000"),
        (lambda: Scores.cohen_kappa(range(50_000), range(50_000)), sl.LimitExceededError, "1,000"),
        (lambda: RegressionMetrics.mean_absolute_percentage_error([1, 1], [1, 0]), ValueError, "row 1"),
        (lambda: RegressionMetrics.mean_absolute_error([np.inf], [1]), ValueError, "inf in row 0"),
        (lambda: ClassifierMetric("roc_auk"), ValueError, 'Did you mean "roc_auc"'),
    ],
)
def test_bad_input_names_its_cause(call, error, message):
    with pytest.raises(error, match=message) as raised:
        call()
    assert isinstance(raised.value, sl.SafeDsError)


def test_undefined_scores_are_zero_with_a_warning():
    with pytest.warns(UndefinedMetricWarning, match="no row is predicted") as caught:
        assert Scores.precision([0, 0, 0], [1, 1, 0]) == 0
    assert caught[0].filename == __file__
    with pytest.warns(UndefinedMetricWarning):
        assert Scores.f1_score(["no"], ["no"], "yes") == 0
    with pytest.warns(UndefinedMetricWarning):
        assert RegressionMetrics.coefficient_of_determination([1, 2], [2, 2]) == 0
    with pytest.warns(UndefinedMetricWarning):
        assert (
            RegressionMetrics.coefficient_of_determination([1, 2, 3, 4], [0.1, 0.1, 0.1, 9], weights=[1, 1, 1, 0]) == 0
        )
    assert Scores.precision([0, 0, 0], [1, 1, 0], zero_division=1) == 1


@pytest.mark.parametrize(
    "score",
    [
        lambda labels: Scores.recall(["yes"] * 4, labels, "yes"),
        lambda labels: Scores.precision(labels, ["yes", "yes", "yes", "no"], "yes"),
        lambda labels: Scores.roc_auc([0.9, 0.8, 0.7, 0.1], labels, "yes"),
    ],
)
def test_labels_in_several_spellings_are_refused_with_the_call_that_merges_them(score):
    table = sl.Table({"y": ["yes", "Yes", "yes ", "no"]})
    with pytest.raises(sl.LabelError, match='"Yes", "yes", "yes "') as raised:
        score(table["y"])
    call = re.search(r"Merge them with (.*?\))\. If", str(raised.value))[1]
    assert score(eval(call, {"table": table, "name": "y"})["y"]) == 1


def test_known_values():
    assert RegressionMetrics.summarize([2, 2, 3, 3], [1, 2, 3, 4])["value"].to_list() == [0.6, 0.5, 0.5, 0.5]
    assert RegressionMetrics.mean_squared_error([0], [4_000_000_000]) == 1.6e19
    assert RegressionMetrics.mean_directional_accuracy([1, 2, 2, 1, 5], [1, 3, 3, 4, 5]) == 0.75
    assert Scores.roc_auc(SCORES, FRAUD, "fraud") == 1
    assert Scores.per_class([1, 0, 0], [1, 1, 0], beta=2)["f2"][1] == pytest.approx(5 / 9)
    assert round(Scores.fbeta_score([1] * 100, [1] * 5 + [0] * 95, beta=0.5), 4) == 0.0617
    assert Scores.accuracy([True, False], [1, 0]) == Scores.accuracy([1.0, 0.0], [1, 0]) == 1


def test_matrix_puts_the_positive_class_last():
    matrix = Scores.confusion_matrix(["fraud", "ok", "ok", "ok"], FRAUD, "fraud")
    assert matrix.to_table().to_dict() == {
        "expected": ["ok", "fraud"],
        "predicted ok": [2, 1],
        "predicted fraud": [0, 1],
    }
    assert (matrix.true_negatives, matrix.false_positives, matrix.false_negatives, matrix.true_positives) == (
        2,
        0,
        1,
        1,
    )
    assert [text.get_text() for text in matrix.plot().figure.axes[0].texts] == ["2", "0", "1", "1"]
    assert Scores.confusion_matrix(list("abc"), list("abb")).to_numpy().tolist() == [[1, 0, 0], [0, 1, 1], [0, 0, 0]]


@pytest.mark.parametrize("wrap", [list, np.array, pd.Series, pd.Categorical, lambda values: Column("c", values)])
def test_every_kind_of_column(wrap):
    assert Scores.recall(wrap(["fraud", "ok", "ok", "ok"]), wrap(FRAUD), "fraud") == 0.5


def test_a_dataset_brings_its_positive_class_and_weights():
    dataset = TabularDataset({"x": SCORES, "y": FRAUD, "w": [3, 1, 1, 1]}, "y", positive_class="fraud", weight_name="w")
    assert Scores.recall(["fraud", "ok", "ok", "ok"], dataset) == 0.75


def test_constraints_on_the_threshold():
    scores, expected = [0.9, 0.8, 0.7, 0.6, 0.5, 0.4], [1, 0, 1, 0, 0, 1]
    assert Scores.best_threshold(scores, expected, metric="recall", min_precision=0.6).threshold == 0.7
    assert Scores.best_threshold(scores, expected, metric="precision", min_recall=1).score == 0.5


def test_metrics_are_values():
    cost = ClassifierMetric.cost(false_positive=0.5, false_negative=20)
    assert pickle.loads(pickle.dumps(cost)) == cost == ClassifierMetric(cost.name)
    assert (cost.greater_is_better, ClassifierMetric.F2_SCORE.greater_is_better) == (False, True)
    assert {ClassifierMetric.fbeta(0.5), ClassifierMetric("F0.5")} == {ClassifierMetric("f0.50_score")}
    assert RegressorMetric("r2") == RegressorMetric.COEFFICIENT_OF_DETERMINATION


def test_scores_that_tell_nothing_are_tuned_without_a_warning():
    rows = sl.TabularDataset({"x": range(40), "y": [0, 1] * 20}, "y")
    model = sl.SklearnClassifier(DummyClassifier()).with_tuned_threshold("f1").fit(rows)
    assert model.recall(rows) == 1
