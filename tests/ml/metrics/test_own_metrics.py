"""Metrics by other names, and metrics that users make of a function."""

import pickle
from functools import partial

import numpy as np
import pytest
from sklearn import metrics as sk
from sklearn.linear_model import LinearRegression, LogisticRegression

import safeds_lite as sl
from safeds_lite import ClassificationMetrics as Scores
from safeds_lite import ClassifierMetric, RegressionMetrics, RegressorMetric

RANDOM = np.random.default_rng(0)
X = RANDOM.normal(size=(400, 2))
NUMBERS = 10 + X[:, 0] + RANDOM.normal(size=400)
IS_BAD = NUMBERS > 11
LABELS, SCORES, WEIGHTS = np.where(IS_BAD, "bad", "ok"), 1 / (1 + np.exp(1 - X[:, 0])), RANDOM.random(400)
PREDICTED = np.where(SCORES > 0.4, "bad", "ok")


@pytest.mark.parametrize(
    ("synonym", "name"),
    [
        ("sensitivity", "recall"),
        ("True positive rate", "recall"),
        ("sensitivity_macro", "recall_macro"),
        ("PPV", "precision"),
        ("tnr", "specificity"),
        ("roc_auc_score", "roc_auc"),
        ("PR-AUC", "average_precision"),
        ("neg_log_loss", "log_loss"),
        ("f1_score_macro", "f1_macro"),
    ],
)
def test_synonyms(synonym, name):
    assert ClassifierMetric(synonym).name == name


def test_a_scorer_name_means_what_it_does_in_scikit_learn_or_is_refused():
    fitted = {ClassifierMetric: (LogisticRegression(), IS_BAD), RegressorMetric: (LinearRegression(), NUMBERS)}
    known = []
    for kind, (estimator, y) in fitted.items():
        estimator.fit(X, y)
        for name in sk.get_scorer_names():
            try:
                metric = kind(name)
            except sl.ArgumentValueError:
                continue
            known.append(name)
            assert metric(estimator, X, y) == pytest.approx(sk.get_scorer(name)(estimator, X, y))
    assert (len(known), sum(name.startswith("neg_") for name in known)) == (25, 7)


@pytest.mark.parametrize(
    ("name", "message"),
    [
        ("jaccard", "from_function"),
        ("neg_recall", "no metric"),
        ("rmse", "for regressors"),
        ("sensitivty", "sensitivity"),
    ],
)
def test_other_names_get_a_remedy(name, message):
    with pytest.raises(sl.ArgumentValueError, match=message):
        ClassifierMetric(name)


@pytest.mark.parametrize("weights", [None, WEIGHTS])
@pytest.mark.parametrize(
    ("function", "name", "answers", "options"),
    [
        (partial(sk.fbeta_score, beta=2), "f2", PREDICTED, {}),
        (sk.roc_auc_score, "roc_auc", SCORES, {"needs_scores": True}),
        (sk.average_precision_score, "average_precision", SCORES, {"needs_scores": True}),
        (sk.log_loss, "log_loss", SCORES, {"needs_scores": True, "greater_is_better": False}),
    ],
)
def test_a_function_scores_the_positive_class_though_it_sorts_first(function, name, answers, options, weights):
    own, ours = (
        Scores.confidence_interval(answers, LABELS, "bad", metric=metric, weights=weights, resample_count=count)
        for metric, count in [(ClassifierMetric.from_function(function, **options), 100), (name, 2000)]
    )
    assert own.estimate == pytest.approx(ours.estimate)
    assert (own.low, own.high) == pytest.approx((ours.low, ours.high), abs=0.25 * (ours.high - ours.low))


def missed_share(y_true, y_pred):
    return np.mean(y_pred[y_true == "bad"] != "bad")


def price(y_true, y_pred):
    return np.mean(5.0 * ((y_true == "bad") & (y_pred == "ok")) + ((y_true == "ok") & (y_pred == "bad")))


PRICE = ClassifierMetric.from_function(price, greater_is_better=False)
COST = ClassifierMetric.cost(false_positive=1, false_negative=5)


def test_the_interval_of_a_function_holds_with_few_positives():
    labels = ["bad"] * 5 + ["ok"] * 50
    metric = ClassifierMetric.from_function(missed_share, greater_is_better=False)
    interval = Scores.confidence_interval(labels, labels, metric=metric)
    assert (interval.low, interval.high) == (0, pytest.approx(0.42, abs=0.1))


@pytest.mark.parametrize("constraints", [{}, {"min_precision": 0.6}])
def test_a_function_chooses_the_threshold_that_the_same_built_in_metric_does(constraints):
    own, ours = (Scores.best_threshold(SCORES, LABELS, "bad", metric=each, **constraints) for each in (PRICE, COST))
    assert (own.threshold, own.score) == pytest.approx((ours.threshold, ours.score))


def test_a_function_serves_scikit_learn_and_survives_pickling():
    estimator = LogisticRegression().fit(X, LABELS)
    copy = pickle.loads(pickle.dumps(PRICE))
    assert copy == PRICE != ClassifierMetric.from_function(missed_share, name="price", greater_is_better=False)
    assert copy.to_sklearn("bad")(estimator, X, LABELS) == -price(LABELS, estimator.predict(X))


def test_a_function_tunes_ranks_reports_and_is_saved(tmp_path):
    rows = sl.TabularDataset({"a": X[:, 0], "b": X[:, 1], "y": LABELS}, "y", positive_class="bad")
    # A constraint without confidence leaves the labels unsmoothed, so both metrics see the same rows.
    own, ours = (
        sl.LogisticClassifier().with_tuned_threshold(each, min_recall=0, confidence=None) for each in (PRICE, COST)
    )
    fitted = own.fit(rows)
    assert fitted.threshold == ours.fit(rows).threshold
    assert own.to_sklearn(positive_class="bad").fit(X, LABELS).threshold_ == pytest.approx(fitted.threshold)
    boards = [sl.compare_models(rows, [model], metric=each).table for model, each in [(own, PRICE), (ours, COST)]]
    assert boards[0]["price"].to_list() == pytest.approx(boards[1][COST.name].to_list())
    assert sl.compare_models(rows, [sl.LogisticClassifier()], metric=PRICE).best.threshold < 0.35
    first = fitted.evaluate(rows).metrics.to_pandas().iloc[0]
    assert (first["metric"], first["value"]) == ("price", price(LABELS, fitted.predict(rows).target.to_numpy()))

    jaccard = own.with_tuned_threshold(ClassifierMetric.from_function(sk.jaccard_score))
    jaccard.save(tmp_path / "model")
    assert sl.load_model(tmp_path / "model", trusted=["sklearn.metrics._classification.jaccard_score"]) == jaccard


def test_a_function_for_regressors_gets_the_truth_first_and_cannot_change_it():
    def bias(y_true, y_pred):
        y_pred -= y_true
        return y_pred.mean()

    interval = RegressionMetrics.confidence_interval(
        NUMBERS + X[:, 1] + 2, NUMBERS, metric=RegressorMetric.from_function(bias)
    )
    assert interval.estimate == pytest.approx(X[:, 1].mean() + 2)
    assert interval.high - interval.low == pytest.approx(2 * 1.96 * X[:, 1].std() / 20, rel=0.15)


def test_a_function_that_cannot_give_the_right_number_is_refused():
    with pytest.raises(sl.ArgumentTypeError, match="sample_weight"):
        Scores.confidence_interval(PREDICTED, LABELS, metric=PRICE, weights=WEIGHTS)
    with pytest.raises(sl.ArgumentTypeError, match="one number"):
        Scores.confidence_interval(PREDICTED, LABELS, metric=ClassifierMetric.from_function(sk.confusion_matrix))
    with pytest.raises(sl.ArgumentTypeError, match="from_function"):
        Scores.confidence_interval(PREDICTED, LABELS, metric=price)
    with pytest.raises(sl.LimitExceededError, match="resample_count"):
        Scores.confidence_interval(PREDICTED.repeat(60), LABELS.repeat(60), metric=PRICE, resample_count=100_000)
