"""The numbers and the drawn points of reports, against scikit-learn and counts by hand."""

import numpy as np
import pytest
from sklearn import metrics

import safeds_lite as sl
from safeds_lite import TabularDataset


def line(plot, label):
    [found] = [each for each in plot.figure.axes[0].lines if each.get_label() == label]
    return found.get_xydata()


def as_set(*coordinates):
    return set(map(tuple, np.column_stack(coordinates).round(9)))


def dots(plot):
    return as_set(np.asarray(plot.figure.axes[0].collections[0].get_offsets()))


def column(report, name):
    return dict(zip(report.metrics["metric"], report.metrics[name], strict=True))


@pytest.fixture
def case(spy, risks):
    dataset, p, is_bad = risks(80, weight=lambda p, is_bad: 1 + 3 * p + is_bad)
    return spy.with_threshold(0.3).fit(dataset), dataset, p, is_bad, dataset.extras["weight"].to_numpy()


def test_every_score_of_a_classifier_is_weighted_and_at_its_threshold(case):
    model, dataset, p, is_bad, weights = case
    labels, scores, weighted = (is_bad, p >= 0.3), (is_bad, p), {"sample_weight": weights}
    wanted = {
        "f3": metrics.fbeta_score(*labels, beta=3, **weighted),
        "precision": metrics.precision_score(*labels, **weighted),
        "recall": metrics.recall_score(*labels, **weighted),
        "specificity": metrics.recall_score(*labels, pos_label=False, **weighted),
        "accuracy": metrics.accuracy_score(*labels, **weighted),
        "matthews_correlation": metrics.matthews_corrcoef(*labels, **weighted),
        "roc_auc": metrics.roc_auc_score(*scores, **weighted),
        "average_precision": metrics.average_precision_score(*scores, **weighted),
        "brier_score": metrics.brier_score_loss(*scores, **weighted),
        "log_loss": metrics.log_loss(*scores, **weighted),
    }
    report = model.evaluate(dataset.to_table(), beta=3)
    assert {name: column(report, "value")[name] for name in wanted} == pytest.approx(wanted)
    share = np.average(is_bad, weights=weights)
    assert column(report, "baseline")["average_precision"] == pytest.approx(share)
    assert f'"bad" ({share:.1%} of them)' in repr(report)
    f3 = dict(zip(report.per_class["class"], report.per_class["f3"], strict=True))
    assert [f3["good"], f3["bad"]] == pytest.approx(metrics.fbeta_score(*labels, beta=3, average=None, **weighted))


def test_a_report_about_the_other_class_does_not_show_the_threshold(case):
    model, dataset, p, is_bad, weights = case
    report = model.evaluate(dataset, "good")
    assert column(report, "value")["recall"] == pytest.approx(np.average(p < 0.3, weights=weights * ~is_bad))
    assert "The threshold is" not in repr(report)


def test_a_report_features_the_score_that_was_tuned_for(spy, risks):
    dataset, _, _ = risks(80)
    report = spy.with_tuned_threshold("f3").fit(dataset).evaluate(dataset)
    assert report.metrics["metric"][0] == "f3"
    assert "f3" in report.per_class.column_names


def test_intervals_follow_the_level_and_widen_for_rows_that_are_copies():
    random = np.random.default_rng(0)
    x, noise = random.normal(size=(2, 200)).repeat(9, axis=1)
    for model, y, name in [
        (sl.LinearRegressor(), x + noise, "mean_absolute_error"),
        (sl.LogisticClassifier(), x + noise > 0, "accuracy"),
    ]:
        table = sl.Table({"x": x, "g": np.arange(200).repeat(9), "y": y})
        plain, grouped = table.to_tabular_dataset("y", extra_names="g"), table.to_tabular_dataset("y", group_name="g")
        fitted = model.fit(plain)
        reports = fitted.evaluate(plain), fitted.evaluate(plain, level=0.5), fitted.evaluate(grouped)
        usual, half, of_groups = (column(each, "high")[name] - column(each, "low")[name] for each in reports)
        assert (half / usual, of_groups / usual) == pytest.approx((0.674 / 1.96, np.sqrt(9)), rel=0.25)


def test_curves_pass_through_scikit_learn_s_points(case):
    model, dataset, p, is_bad, weights = case
    plot = model.evaluate(dataset, beta=2).plot
    across, up, _ = metrics.roc_curve(is_bad, p, sample_weight=weights, drop_intermediate=False)
    roc = plot.roc_curve()
    assert as_set(line(roc, "class bad")) == as_set(across, up)
    own = [np.average(p >= 0.3, weights=weights * side) for side in (~is_bad, is_bad)]
    assert line(roc, "this model").tolist() == [pytest.approx(own)]

    precision, recall, thresholds = metrics.precision_recall_curve(is_bad, p, sample_weight=weights)
    precision, recall, curve = precision[:-1], recall[:-1], plot.precision_recall_curve()
    assert as_set(line(curve, "class bad")) >= as_set(recall, precision)
    assert line(curve, "chance")[:, 1] == pytest.approx(np.average(is_bad, weights=weights))

    by_threshold, f2 = plot.thresholds(), 5 * precision * recall / (4 * precision + recall + 1e-300)
    for name, values in {"precision": precision, "recall": recall, "f2": f2}.items():
        assert as_set(line(by_threshold, name)) >= as_set(thresholds, values)


@pytest.mark.parametrize(("weight", "shares"), [(1, [0.1, 0.2, 0.6]), (4, [4 / 13, 8 / 16, 24 / 28])])
def test_calibration_draws_the_observed_share_over_the_given_probability(weight, shares, spy):
    p = np.repeat([0.05, 0.45, 0.95], 100)
    is_bad = np.tile(np.arange(100), 3) < np.repeat([10, 20, 60], 100)
    columns = {"p": p, "y": np.where(is_bad, "bad", "good"), "w": np.where(is_bad, weight, 1)}
    dataset = TabularDataset(columns, "y", positive_class="bad", weight_name="w")
    plot = spy.fit(dataset).evaluate(dataset).plot.calibration()
    assert as_set(line(plot, "class bad")) == dots(plot) == as_set([0.05, 0.45, 0.95], shares)


def test_the_heat_map_has_each_class_s_scores_in_its_row(case):
    model, dataset, p, is_bad, weights = case
    axes = model.evaluate(dataset).plot.per_class().figure.axes[0]
    rows = [label.get_text().split()[0] == "bad" for label in axes.get_yticklabels()]
    *wanted, _ = metrics.precision_recall_fscore_support(is_bad, p >= 0.3, labels=rows, sample_weight=weights)
    assert [text.get_text() for text in axes.texts] == [f"{score:.2f}" for score in np.transpose(wanted).flat]


def test_each_of_many_classes_has_its_own_curve(three_classes):
    model = sl.LogisticClassifier().fit(three_classes)
    plot, probabilities = model.evaluate(three_classes).plot.roc_curve(), model.predict_probabilities(three_classes)
    for label in model.classes:
        wanted = metrics.roc_auc_score(three_classes.target.to_numpy() == label, probabilities[label].to_numpy())
        assert metrics.auc(*line(plot, f"class {label}").round(9).T) == pytest.approx(wanted)


def test_a_regressor_s_report_and_its_pictures():
    x, y, weights = np.arange(1.0, 6), np.array([3.0, 3, 7, 8, 15]), np.array([1, 2, 3, 4, 5])
    model = sl.LinearRegressor().fit(TabularDataset({"x": x, "y": 2 * x}, "y"))
    report = model.evaluate(TabularDataset({"x": x, "y": y, "w": weights}, "y", weight_name="w"))
    for name in ("mean_squared_error", "mean_absolute_error", "mean_absolute_percentage_error"):
        assert column(report, "value")[name] == pytest.approx(getattr(metrics, name)(y, 2 * x, sample_weight=weights))

    assert dots(report.plot.predicted_against_expected()) == as_set(y, 2 * x)
    assert dots(report.plot.residuals()) == as_set(2 * x, y - 2 * x)
    across, up = report.plot.residual_histogram().figure.axes[0].patches[0].get_xy().T
    assert (across.min(), across.max()) == pytest.approx((-1, 5))
    assert up[across > 4].max() == 5


def test_importance_is_the_weighted_loss_of_score():
    a, b = np.random.default_rng(0).normal(size=(2, 2_000))
    is_heavy = np.arange(2_000) % 2 == 0
    # On the heavy rows the model is exact. On the others, the effect of "a" is the opposite.
    y = np.where(is_heavy, 2 * a, -2 * a) + b
    model = sl.LinearRegressor().fit(TabularDataset({"b": b, "a": a, "y": 2 * a + b}, "y"))
    test = TabularDataset({"b": b, "a": a, "y": y, "w": np.where(is_heavy, 1_000, 1)}, "y", weight_name="w")
    importance = model.feature_importance(test, metric="mse")
    assert importance["feature"].to_list() == ["a", "b"]
    # Shuffling a column of variance 1 adds twice its squared coefficient.
    assert importance["importance"].to_list() == pytest.approx([8, 2], rel=0.12)
    axes = importance.plot().figure.axes[0]
    bars = {label.get_text(): bar.get_width() for label, bar in zip(axes.get_yticklabels(), axes.patches, strict=True)}
    assert bars == pytest.approx({"a": 8, "b": 2}, rel=0.12)
    assert 0 < importance["standard_deviation"][0] < 1
    assert importance != model.feature_importance(test, metric="mse", random_seed=1)


def test_importance_is_what_is_lost_and_not_what_is_left(spy, risks):
    dataset, p, is_bad = risks(2_000)
    importance = spy.fit(dataset).feature_importance(dataset, metric="roc_auc")["importance"][0]
    assert importance == pytest.approx(metrics.roc_auc_score(is_bad, p) - 0.5, abs=0.02)
