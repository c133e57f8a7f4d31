"""Combinations in which scikit-learn, left to itself, would silently do something else than was asked."""

import numpy as np
import pytest
from sklearn.calibration import CalibratedClassifierCV
from sklearn.ensemble import RandomForestClassifier, VotingClassifier
from sklearn.linear_model import LogisticRegression
from sklearn.model_selection import FixedThresholdClassifier, cross_val_predict

import safeds_lite as sl
from safeds_lite import ClassificationMetrics, LogisticClassifier, Table, TabularDataset


def rare(labels, row_count=300, **roles):
    """The first label is the rare, positive one."""
    random = np.random.default_rng(0)
    is_rare = random.random(row_count) < 0.15
    columns = {"x": random.normal(size=row_count) + 1.5 * is_rare, "y": np.where(is_rare, *labels)}
    names = {f"{role}_name": role for role in roles}
    return TabularDataset(columns | roles, "y", positive_class=labels[0], **names)


@pytest.mark.parametrize("labels", [(1, 2), ("bad", "good")])
@pytest.mark.parametrize("kind", [LogisticClassifier, sl.GradientBoostingClassifier, sl.SupportVectorClassifier])
def test_an_average_keeps_each_class_weight_on_its_class(kind, labels):
    dataset, model = rare(labels), kind(class_weight={labels[0]: 20})
    nested = sl.AveragingClassifier([sl.AveragingClassifier([model])])
    assert nested.fit(dataset).recall(dataset) == model.fit(dataset).recall(dataset) > 0.9


def test_an_export_that_would_misplace_class_weights_is_refused():
    with pytest.raises(sl.LabelError, match="Fit the model before"):
        sl.GradientBoostingClassifier(class_weight={1: 20}).to_sklearn()


def test_a_clone_of_a_fitted_model_keeps_its_positive_class():
    dataset = rare((0, 1))
    predicted = cross_val_predict(LogisticClassifier().with_threshold(0.1).fit(dataset), *dataset.to_arrays())
    assert ClassificationMetrics.recall(predicted, dataset) > 0.75


def test_a_threshold_inside_their_ensemble_says_where_it_belongs():
    member = LogisticClassifier().with_threshold(0.1).to_sklearn(positive_class="bad")
    with pytest.raises(sl.LabelError, match="around the ensemble"):
        VotingClassifier([("a", member)]).fit(*rare(("bad", "good")).to_arrays())


def test_a_classifier_goes_straight_into_calibration_and_names_the_bridge_elsewhere(two_classes):
    X, y = two_classes.to_arrays()
    assert CalibratedClassifierCV(LogisticClassifier()).fit(X, y).score(X, y) > 0.9
    with pytest.raises(AttributeError, match=r"to_sklearn\(\).classes_"):
        sl.ClassifierMetric.ACCURACY(LogisticClassifier().fit(two_classes), X, y)


def test_probabilities_of_a_support_vector_machine_do_not_leak_across_groups():
    random = np.random.default_rng(0)
    X, y = random.normal(size=(100, 8)).repeat(6, axis=0), random.integers(2, size=100).repeat(6)
    table = TabularDataset.from_arrays(X, y).to_table().add_columns(sl.Column("g", np.arange(100).repeat(6)))
    result = sl.cross_validate(
        sl.SupportVectorClassifier(), table.to_tabular_dataset("target", group_name="g"), metrics="log_loss"
    )
    assert result.scores["log_loss"].mean() < np.log(2) + 0.1


def test_a_table_is_scored_with_the_model_s_groups():
    dataset = rare((1, 0), group=np.arange(300) // 30)
    model = LogisticClassifier().fit(dataset)
    assert model.confidence_interval(dataset.to_table(), metric="f1") == model.confidence_interval(dataset, metric="f1")


def test_weights_that_sum_to_one_fit_as_equal_weights_do():
    shares, plain = (
        LogisticClassifier().fit(each) for each in (rare((1, 0), weight=np.full(300, 1 / 300)), rare((1, 0)))
    )
    assert shares.get_intercept() == pytest.approx(plain.get_intercept())


def test_a_class_without_weight_is_no_class():
    with pytest.raises(sl.LearningError, match="weight is above 0"):
        LogisticClassifier().fit(TabularDataset({"x": [1, 2], "y": [0, 1], "w": [1, 0]}, "y", weight_name="w"))


def test_log_loss_of_rows_that_lack_a_class():
    probabilities = Table({"0": [0.5, 0.2], "1": [0.1, 0.4], "2": [0.4, 0.4]})
    assert ClassificationMetrics.log_loss(probabilities, [0, 1]) == pytest.approx(-np.log([0.5, 0.4]).mean())


def test_a_test_set_with_other_names_for_the_classes():
    with pytest.raises(sl.LabelError, match="same way on both sides"):
        LogisticClassifier().fit(rare(("yes", "no"))).accuracy(rare(("Y", "N")).to_table())


def test_a_foreign_threshold_is_not_reported_as_one_half():
    assert sl.SklearnClassifier(FixedThresholdClassifier(LogisticRegression(), threshold=0.1)).threshold is None


def test_one_lucky_positive_does_not_pull_the_tuned_threshold_down():
    x = np.linspace(-3, 3, 100)
    y = x > 2.3
    y[76] = True
    model = LogisticClassifier().with_tuned_threshold("f2").fit(TabularDataset({"x": x, "y": y}, "y"))
    assert 12 <= sum(model.predict(Table({"x": x})).target) < 20


def test_searches_that_are_easy_to_get_wrong(two_classes):
    forest = sl.SklearnClassifier(RandomForestClassifier(3)).with_hyperparameters(max_features=sl.Choice(1, 1.0))
    assert forest.fit_by_exhaustive_search(two_classes, "f1").search_results.row_count == 2
    average = sl.AveragingClassifier([sl.NaiveBayesClassifier(), LogisticClassifier(c=sl.Choice(1e-6, 1))])
    assert average.fit_by_exhaustive_search(two_classes, "log_loss").models[1].c == 1
    vast = sl.AveragingClassifier([LogisticClassifier(c=sl.Choice(*range(1, 200)))] * 9)
    assert vast.fit_by_exhaustive_search(two_classes, "f1", sample_count=1, fold_count=2).search_results.row_count == 1


def test_support_vectors_can_be_boosted(two_classes):
    model = sl.AdaBoostClassifier(learner=sl.SupportVectorClassifier(c=100), max_learner_count=2)
    assert model.fit(two_classes).accuracy(two_classes) > 0.8


def test_errors_in_a_fold_say_so():
    dataset = TabularDataset({"x": range(60), "y": [0, 1] * 30}, "y")
    with pytest.raises(sl.OutOfBoundsError, match="In one fold, which has only part of the earlier rows"):
        sl.cross_validate(sl.KNearestNeighborsClassifier(15), dataset, ordered=True)
