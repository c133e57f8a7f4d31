import pickle
import sys

import pytest
from sklearn.exceptions import UndefinedMetricWarning

import safeds_lite as sl
from safeds_lite import AutoPreprocessor, LogisticClassifier, TabularDataset


@pytest.fixture(scope="module")
def model(loans):
    return LogisticClassifier().with_preprocessing(AutoPreprocessor()).with_threshold(0.1).fit(loans)


@pytest.fixture(scope="module")
def report(model, loans):
    return model.evaluate(loans)


def by_metric(report):
    return {name: values for name, *values in zip(*report.metrics.to_dict().values(), strict=True)}


def test_scores_stand_beside_intervals_and_baselines(report, model, loans):
    rows, share = by_metric(report), loans.target.to_list().count("bad") / 400
    assert all(low <= value <= high for value, low, high, _ in rows.values())
    assert (rows["f2"][0], rows["roc_auc"][0]) == (model.f2_score(loans), model.roc_auc(loans))
    baselines = [rows[name][3] for name in ("f2", "accuracy", "roc_auc", "average_precision", "brier_score")]
    assert baselines == pytest.approx([5 * share / (4 * share + 1), 1 - share, 0.5, share, share * (1 - share)])
    assert (report.confusion_matrix, report.per_class) == (model.confusion_matrix(loans), model.per_class(loans))
    assert "The threshold is 0.1." in repr(pickle.loads(pickle.dumps(report)))


def test_pictures_are_drawn_at_the_model_s_threshold(report, model, loans):
    assert list(report.plot.thresholds().figure.axes[0].lines[-1].get_xdata()) == [0.1, 0.1]
    marker = report.plot.precision_recall_curve(theme="dark").figure.axes[0].lines[-1]
    assert marker.get_xydata().tolist() == [pytest.approx([model.recall(loans), model.precision(loans)])]
    assert len([axes for axes in report.plot().figure.axes if axes.get_title()]) == 6


def test_it_predicts_once(two_classes):
    calls = []
    spy = sl.FunctionalTableTransformer(lambda table: calls.append(table.row_count) or table)
    model = LogisticClassifier().with_preprocessing(spy).fit(two_classes)
    model.evaluate(two_classes.split_rows(0.25)[0]).plot()
    assert calls == [240, 60]


def test_the_file_is_self_contained_and_keeps_labels_as_text(tmp_path):
    dataset = TabularDataset({"x": range(20), "y": ["<b>$x$", "ok"] * 10}, "y", positive_class="<b>$x$")
    LogisticClassifier().fit(dataset).evaluate(dataset).to_html_file(tmp_path / "report.html")
    page = (tmp_path / "report.html").read_text(encoding="utf-8")
    assert page.count("src=") == page.count('src="data:image/png') == 6
    assert "<b>$" not in page
    assert "&lt;b&gt;" in page


def test_without_matplotlib_the_tables_remain(report, monkeypatch):
    monkeypatch.setitem(sys.modules, "matplotlib", None)
    assert report._repr_html_().count("<table") == 3
    with pytest.raises(ImportError, match="pip install matplotlib"):
        report.plot()


def test_many_classes_are_averaged(three_classes):
    model = LogisticClassifier().fit(three_classes)
    report = model.evaluate(three_classes, beta=2)
    assert by_metric(report)["f2_macro"][0] == model.f2_score(three_classes, average="macro")
    assert [line.get_label() for line in report.plot.roc_curve().figure.axes[0].lines][1::2] == [
        "class low",
        "class mid",
        "class top",
    ]
    with pytest.raises(sl.LabelError, match="positive class"):
        report.plot.thresholds()


def test_one_row_has_scores_but_no_intervals(model, loans):
    with pytest.warns(UndefinedMetricWarning):
        report = model.evaluate(loans.to_table().slice_rows(length=1))
    assert report.metrics["low"].missing_value_ratio() == 1
    assert report._repr_html_().count("<img") == 2


def test_a_regressor_s_report(amounts):
    model = sl.LinearRegressor().fit(amounts)
    report = model.evaluate(amounts)
    value, low, high, baseline = by_metric(report)["root_mean_squared_error"]
    assert low < value == model.root_mean_squared_error(amounts) < high
    assert baseline == pytest.approx(amounts.target.to_numpy().std())
    points = report.plot.predicted_against_expected().figure.axes[0].collections[0].get_offsets()
    assert sorted(points[:, 0]) == sorted(amounts.target)
    assert report._repr_html_().count("<img") == 3


def test_importance_is_about_the_original_columns(model, loans, amounts):
    importance = model.feature_importance(loans, metric="roc_auc")
    assert importance["feature"].to_list()[:2] == ["income", "job"]
    assert importance.row_count == 4
    bars = pickle.loads(pickle.dumps(importance)).plot().figure.axes[0].patches
    assert [bar.get_width() for bar in bars] == importance["importance"].to_list()
    errors = sl.LinearRegressor().fit(amounts).feature_importance(amounts, metric="mse")
    assert errors["importance"].to_list() == pytest.approx([8, 2, 0], rel=0.3, abs=0.02)
