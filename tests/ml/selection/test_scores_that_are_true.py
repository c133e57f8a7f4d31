import numpy as np
import pytest
from sklearn.metrics import fbeta_score, mean_absolute_error

import safeds_lite as sl
from safeds_lite import LogisticClassifier, TabularDataset, compare_models, cross_validate, evaluate_models
from safeds_lite.exceptions import (
    ArgumentTypeError,
    ArgumentValueError,
    DatasetMissesDataError,
    LabelError,
    OutOfBoundsError,
)


@pytest.fixture(scope="module")
def fitted(two_classes):
    return LogisticClassifier().fit(two_classes)


FROM_A_PREDICTION = {
    "whole": lambda rows: rows,
    "filtered": lambda rows: rows.filter_rows(lambda row: row["a"] > 0),
    "table": lambda rows: rows.to_table(),
    "pandas": lambda rows: rows.to_pandas().query("a > 0").reset_index(drop=True),
    "split": lambda rows: rows.to_tabular_dataset("y").split_rows(0.5)[1],
    "arrays": lambda rows: TabularDataset.from_arrays(rows.features, rows.target),
}


@pytest.mark.parametrize("derive", FROM_A_PREDICTION.values(), ids=FROM_A_PREDICTION)
def test_no_model_takes_predictions_for_the_truth(derive, fitted, two_classes):
    rows, other = derive(fitted.predict(two_classes)), fitted.with_threshold(0.01)
    calls = fitted.f2_score, other.f2_score, other.evaluate, other.feature_importance
    for call in *calls, lambda rows: evaluate_models(rows, [other], metric="f2"):
        with pytest.raises(ArgumentTypeError, match="own answer"):
            call(rows)


def test_the_truth_can_be_put_back_beside_the_predictions(fitted, two_classes):
    predicted = fitted.predict(two_classes)
    table = predicted.rename_column("y", "predicted").add_columns(two_classes.target)
    frame = predicted.to_pandas().assign(y=two_classes.target.to_list())
    frame.attrs.clear()
    assert fitted.f2_score(table) == fitted.f2_score(frame) == fitted.f2_score(two_classes) < 1


def test_labels_in_several_spellings_are_refused(fitted, two_classes):
    frame = two_classes.to_table().to_pandas()
    frame.loc[:1, "y"] = ["Bad", "bad "]
    rows = TabularDataset(frame, "y", positive_class="bad")
    for call in (
        LogisticClassifier().fit,
        fitted.f2_score,
        fitted.evaluate,
        lambda rows: compare_models(rows, metric="f2"),
    ):
        with pytest.raises(LabelError, match=r'"Bad", "bad", "bad "\. Merge them'):
            call(rows)
    merged = rows.to_table().transform_columns("y", lambda cell: cell.str.strip().str.to_lowercase())
    assert fitted.f2_score(merged) > 0.8


def test_a_comparison_does_not_fit_a_fitted_model_anew(fitted, two_classes):
    with pytest.raises(ArgumentValueError, match=r'"old" is fitted.*evaluate_models.*with_hyperparameters\(\)'):
        compare_models(two_classes, {"new": LogisticClassifier(), "old": fitted}, metric="f2")
    assert fitted.with_hyperparameters() == LogisticClassifier()


def seasonal(is_in_season):
    row = np.arange(900)
    is_positive = is_in_season(row) & (row % 5 == 0)
    return TabularDataset({"x": 9 * is_positive + np.sin(row), "y": is_positive}, "y")


@pytest.mark.filterwarnings("ignore::safeds_lite.LeakWarning")
@pytest.mark.parametrize(
    "is_in_season",
    [lambda row: row // 300 != 1, lambda row: row < 200, lambda row: row > 750],
    ids=["ends", "start", "end"],
)
def test_a_time_without_positives_does_not_count_as_a_score_of_zero(is_in_season):
    rows, tree = seasonal(is_in_season), sl.DecisionTreeClassifier()
    assert set(cross_validate(tree, rows, metrics="f2", ordered=True).scores["f2"]) == {1}
    assert compare_models(rows, [tree], metric="f2", ordered=True).table["f2"][0] == 1
    found = sl.DecisionTreeClassifier(max_depth=sl.Choice(1, 2)).fit_by_exhaustive_search(rows, "f2", ordered=True)
    assert found.search_results["f2"].to_list() == [1, 1]


def test_too_few_positives_for_folds_in_time_are_refused():
    with pytest.raises(DatasetMissesDataError, match="three stretches that each have both classes"):
        cross_validate(LogisticClassifier(), seasonal(lambda row: row < 10), ordered=True)


def test_fitted_models_are_scored_as_they_are_against_the_first(fitted, two_classes):
    models = {"old": fitted.with_threshold(0.99), "new": fitted, "nearly old": fitted.with_threshold(0.989)}
    table = evaluate_models(two_classes, models, metric="f2").table
    truth = two_classes.target.to_list()
    scores = [
        fbeta_score(truth, model.predict(two_classes).target.to_list(), beta=2, pos_label="bad")
        for model in models.values()
    ]
    assert table["model"].to_list() == list(models)
    assert table["f2"].to_list() == pytest.approx(scores)
    assert table["difference"].to_list() == pytest.approx(np.subtract(scores, scores[0]))
    assert 0 < table["low"][1] < table["difference"][1] < table["high"][1]
    assert table["low"][2] < 0 < table["high"][2]
    # Being paired, it is narrower than the interval of one score.
    alone = models["old"].confidence_interval(two_classes, metric="f2")
    assert table["high"][2] - table["low"][2] < alone.high - alone.low


def test_fitted_regressors_are_scored_with_the_weights(amounts):
    rows = TabularDataset(amounts.to_table().to_pandas().assign(w=np.arange(240) % 7), "y", weight_name="w")
    models = [sl.DecisionTreeRegressor(max_depth=1).fit(amounts), sl.LinearRegressor().fit(amounts)]
    first, second = (
        mean_absolute_error(
            rows.target.to_list(), each.predict(rows).target.to_list(), sample_weight=np.arange(240) % 7
        )
        for each in models
    )
    wide, narrow = (evaluate_models(rows, models, metric="mae", level=level).table for level in (0.95, 0.5))
    assert wide["difference"][1] == pytest.approx(second - first)
    assert wide["low"][1] < narrow["low"][1] < narrow["high"][1] < wide["high"][1] < 0
    with pytest.raises(OutOfBoundsError, match="level"):
        evaluate_models(rows, models[:1], metric="mae", level=95)


def risks(row_count):
    random = np.random.default_rng(row_count)
    x = random.normal(size=row_count)
    return TabularDataset({"x": x, "y": 2 * x + random.logistic(size=row_count) > 1}, "y")


@pytest.mark.parametrize(
    ("metric", "constraint", "bound", "rate"),
    [
        ("precision", "min_recall", 0.9, lambda truth, flagged: flagged[truth].mean()),
        ("recall", "min_precision", 0.8, lambda truth, flagged: truth[flagged].mean()),
        ("recall", "min_specificity", 0.95, lambda truth, flagged: 1 - flagged[~truth].mean()),
        ("f2", "max_positive_rate", 0.2, lambda truth, flagged: flagged.mean()),
    ],
)
def test_the_best_of_a_comparison_keeps_its_constraint_on_new_rows(metric, constraint, bound, rate):
    test = risks(20_000)

    def margin(**options):
        leaderboard = compare_models(
            risks(1_500), [LogisticClassifier()], metric=metric, **{constraint: bound}, **options
        )
        assert leaderboard.table["model"].to_list() == ["LogisticClassifier"]
        reached = rate(test.target.to_numpy(), leaderboard.best.predict(test).target.to_numpy())
        return reached - bound if constraint.startswith("min") else bound - reached

    assert max(0, margin(confidence=None)) < margin(confidence=0.99) < 0.15


def test_a_model_that_cannot_keep_a_constraint_is_left_out():
    models = {"logistic": LogisticClassifier(), "flat": sl.DecisionTreeClassifier(min_sample_count_in_leaves=999)}
    with pytest.warns(UserWarning, match='left out: "flat"'):
        assert compare_models(risks(600), models, metric="f2", min_precision=0.7).table["model"].to_list() == [
            "logistic"
        ]
    with pytest.raises(ArgumentValueError, match=r"No model keeps.*highest that can be promised"):
        compare_models(risks(600), models, metric="f2", min_recall=0.9999)
