"""Steps, thresholds, weights and the positive class, as parts of one model."""

import datetime as dt

import numpy as np
import pytest
from sklearn import ensemble
from sklearn.linear_model import LogisticRegression
from sklearn.model_selection import StratifiedKFold, cross_val_predict

import safeds_lite as sl
from safeds_lite import AutoPreprocessor, ClassificationMetrics, LogisticClassifier, Table, TabularDataset

PREPARED = LogisticClassifier().with_preprocessing(AutoPreprocessor())
RESAMPLERS = [
    sl.RandomUndersampler(),
    sl.RandomOversampler(ratio=0.9),
    sl.SmoteOversampler(),
    sl.TomekLinksUndersampler(),
    sl.EditedNeighborsUndersampler(),
]


def test_a_threshold_is_about_the_positive_class_although_it_sorts_first(loans):
    model = PREPARED.fit(loans).with_threshold(0.1)
    is_bad = model.predict_probabilities(loans)["bad"].to_numpy() >= 0.1
    assert model.predict(loans).target.to_list() == np.where(is_bad, "bad", "good").tolist()
    assert (model.threshold, model.positive_class) == (0.1, "bad")
    assert model.confusion_matrix(loans).to_numpy()[:, 1].sum() == is_bad.sum()
    assert model.recall(loans) > PREPARED.fit(loans).recall(loans)


def test_a_threshold_among_three_classes(three_classes):
    dataset = three_classes.to_table().to_tabular_dataset("y", positive_class="mid")
    model = LogisticClassifier().with_tuned_threshold("f2").fit(dataset)
    low, mid, top = model.predict_probabilities(dataset).to_numpy().T
    wanted = np.where(mid >= model.threshold, "mid", np.where(low >= top, "low", "top")).tolist()
    assert model.predict(dataset).target.to_list() == wanted
    assert model.to_sklearn().predict(dataset.features.to_pandas()).tolist() == wanted


def test_a_tuned_threshold_is_the_best_for_out_of_fold_scores(two_classes):
    X, y = two_classes.to_arrays()
    folds = StratifiedKFold(5, shuffle=True, random_state=0)
    scores = cross_val_predict(LogisticRegression(), X, y, cv=folds, method="predict_proba")[:, 0]
    best = ClassificationMetrics.best_threshold(scores, y, "bad", metric="f2", min_precision=0.6)
    model = LogisticClassifier().with_tuned_threshold("f2", min_precision=0.6, confidence=None)
    threshold = model.fit(two_classes).threshold
    assert np.array_equal(scores >= threshold, scores >= best.threshold)
    assert model.to_sklearn(positive_class="bad").fit(X, y).threshold_ == pytest.approx(threshold)


def test_every_metric_method_equals_the_static_one(loans):
    model = PREPARED.with_threshold(0.3).fit(loans)
    prediction, probabilities = model.predict(loans), model.predict_probabilities(loans)
    of_scores = (
        "roc_auc average_precision log_loss brier_score roc_curve precision_recall_curve threshold_table best_threshold"
    )
    options = {"fbeta_score": {"beta": 3}, "confidence_interval": {"metric": "f2"}}
    for name in (name for name in vars(ClassificationMetrics) if not name.startswith("_")):
        answers = probabilities if name in of_scores.split() else prediction
        method = getattr(model, "summarize_metrics" if name == "summarize" else name)
        wanted = getattr(ClassificationMetrics, name)(answers, loans, **options.get(name, {}))
        assert method(loans, **options.get(name, {})) == method(loans.to_table(), **options.get(name, {})) == wanted
    assert model.recall(loans, "good") == model.specificity(loans)
    with pytest.raises(TypeError, match="order of arguments"):
        ClassificationMetrics.f2_score(loans, prediction)


def test_every_regression_method_equals_the_static_one(amounts):
    model = sl.LinearRegressor().fit(amounts)
    for name in (name for name in vars(sl.RegressionMetrics) if not name.startswith("_")):
        options = {"metric": "mae"} if name == "confidence_interval" else {}
        method = getattr(model, "summarize_metrics" if name == "summarize" else name)
        assert method(amounts, **options) == getattr(sl.RegressionMetrics, name)(
            model.predict(amounts), amounts, **options
        )


def test_transformers_see_the_features_only(loans):
    seen = []

    def spy(table):
        seen.append(table.column_names)
        return table

    LogisticClassifier().with_preprocessing(sl.FunctionalTableTransformer(spy), AutoPreprocessor()).fit(loans).predict(
        loans
    )
    assert seen == [["income", "job", "age", "owner"]] * 2


@pytest.mark.parametrize("resampler", RESAMPLERS, ids=repr)
def test_resamplers_change_the_fit_but_never_the_scored_rows(loans, resampler):
    weighted = loans.to_table().add_columns(sl.Column("w", [1, 2] * 200))
    dataset = weighted.to_tabular_dataset("risk", extra_names="id", positive_class="bad", weight_name="w")
    model = PREPARED.with_preprocessing(resampler).fit(dataset)
    assert model.predict(loans).extras == loans.extras
    assert (
        model.predict_probabilities(loans)["bad"].mean()
        > PREPARED.fit(dataset).predict_probabilities(loans)["bad"].mean()
    )


def test_a_one_row_file_with_blanks_scores_as_in_a_large_one(tmp_path):
    rows = [
        f"{index % 7}.5,{['1.50', 'x', '007'][index % 3]},2024-01-{1 + index % 9:02},{index % 2}" for index in range(60)
    ]
    rows += [",1.50,,1", "2,007,2024-01-02,0"]
    (tmp_path / "all.csv").write_text("\n".join(["size,code,day,y", *rows]))
    table = Table.from_csv_file(tmp_path / "all.csv")
    model = PREPARED.fit(table.to_tabular_dataset("y"))
    for index in (-2, -1):
        (tmp_path / "one.csv").write_text(f"size,code,day,y\n{rows[index]}")
        alone = model.predict_probabilities(Table.from_csv_file(tmp_path / "one.csv"))["1"][0]
        assert alone == pytest.approx(model.predict_probabilities(table)["1"][index])


def test_weights_reach_fitting_and_scoring():
    dataset = TabularDataset({"x": [0, 0, 0], "y": [0.0, 0, 9], "w": [1, 1, 7]}, "y", weight_name="w")
    model = sl.LinearRegressor().fit(dataset)
    assert model.predict(dataset).target[0] == pytest.approx(7)
    assert model.mean_absolute_error(dataset) == model.mean_absolute_error(dataset.to_table()) == pytest.approx(28 / 9)
    with pytest.raises(sl.LearningError, match="cannot take row weights"):
        sl.KNearestNeighborsRegressor(1).fit(dataset)


@pytest.mark.parametrize(
    "kind",
    [
        LogisticClassifier,
        sl.GradientBoostingClassifier,
        sl.DecisionTreeClassifier,
        sl.RandomForestClassifier,
        sl.SupportVectorClassifier,
    ],
)
@pytest.mark.parametrize("labels", [["bad", "good"], [1, 2]])
def test_class_weights_are_keyed_by_label(kind, labels):
    dataset = TabularDataset({"x": [0.0] * 40, "y": np.repeat(labels, [10, 30])}, "y")
    assert kind(class_weight={labels[0]: 20}).fit(dataset).predict(dataset).target[0] == labels[0]
    assert kind().fit(dataset).predict(dataset).target[0] == labels[1]


def test_coefficients_speak_for_the_positive_class(two_classes, amounts, three_classes):
    weights = LogisticClassifier().fit(two_classes).get_coefficients()
    assert weights["feature"].to_list() == ["a", "b", "noise"]
    assert weights["coefficient"][0] > 0 > weights["coefficient"][1]
    linear = sl.LinearRegressor().fit(amounts)
    assert [*linear.get_coefficients()["coefficient"], linear.get_intercept()] == pytest.approx([2, -1, 0, 0], abs=0.1)
    assert list(LogisticClassifier().fit(three_classes).get_intercept()) == ["low", "mid", "top"]


def test_least_squares_keeps_a_small_feature_beside_a_huge_one():
    small, huge = np.random.default_rng(0).normal(size=(2, 50)) * [[1], [1e8]]
    dataset = TabularDataset({"small": small, "huge": huge, "y": small}, "y")
    assert sl.LinearRegressor().fit(dataset).coefficient_of_determination(dataset) == pytest.approx(1)


def test_boosting_fits_every_tree_on_many_rows():
    X = np.random.default_rng(0).normal(size=(10_500, 1))
    estimator = sl.GradientBoostingRegressor(tree_count=15).fit(TabularDataset.from_arrays(X, X[::-1, 0])).to_sklearn()
    assert (type(estimator), estimator.n_iter_) == (ensemble.HistGradientBoostingRegressor, 15)


def test_dates_as_labels():
    dataset = TabularDataset({"x": [0, 1], "y": [dt.date(2024, 5, 1), dt.date(2020, 1, 1)]}, "y")
    assert sl.DecisionTreeClassifier().fit(dataset).predict(dataset).target == dataset.target


def test_tree_plot_shows_the_answers_at_the_model_s_threshold():
    dataset = TabularDataset({"$x$": [0] * 5 + [1] * 5, "y": list("nnnnn" + "nnnyy")}, "y", positive_class="y")
    model = sl.DecisionTreeClassifier().fit(dataset)

    def boxes(model):
        return [text.get_text() for text in model.plot(theme="dark").figure.axes[0].texts if "\n" in text.get_text()]

    assert boxes(model) == ["n (100%)\n5 rows", "n (60%)\n5 rows", "$x$ ≤ 0.5\n10 rows"]
    assert boxes(model.with_threshold(0.3))[1] == "y (40%)\n5 rows"


def test_a_model_shows_how_to_build_it(loans):
    model = (
        sl.LogisticClassifier(c=2)
        .with_preprocessing(AutoPreprocessor())
        .with_tuned_threshold("recall", min_precision=0.5)
    )
    assert eval(repr(model), {name: getattr(sl, name) for name in sl.__all__}) == model
    assert "threshold" in model.fit(loans)._repr_html_()


def fit(model, y, **options):
    return model.fit(TabularDataset({"x": range(len(y)), "y": y}, "y", **options))


@pytest.mark.parametrize(
    ("call", "error", "message"),
    [
        (
            lambda: sl.RandomForestClassifier(tree_count=0),
            sl.OutOfBoundsError,
            "tree_count must be at least 1, but is 0",
        ),
        (lambda: sl.RandomForestClassifier(tree_count=sl.Choice(5, 0)), sl.OutOfBoundsError, "tree_count"),
        (lambda: sl.RandomForestClassifier(tree_count=2.5), TypeError, "whole number"),
        (lambda: sl.LinearRegressor.Penalty.elastic_net(lasso_ratio=2), sl.OutOfBoundsError, "from 0 to 1"),
        (lambda: LogisticClassifier(c=float("nan")), sl.OutOfBoundsError, "above 0"),
        (lambda: LogisticClassifier().with_hyperparameters(C=1), TypeError, 'Did you mean "c"'),
        (lambda: LogisticClassifier().with_threshold(50), sl.OutOfBoundsError, "from 0 to 1"),
        (lambda: LogisticClassifier().with_tuned_threshold("roc_auc"), ValueError, "ignores the threshold"),
        (lambda: LogisticClassifier().with_preprocessing(LogisticRegression()), TypeError, "SklearnTransformer"),
        (lambda: sl.LinearRegressor().with_preprocessing(RESAMPLERS[0]), TypeError, "regressor has none"),
        (lambda: fit(LogisticClassifier(), [0.5, 1.5]), sl.LearningError, "0.5.*regressor"),
        (lambda: fit(LogisticClassifier(), range(100)), sl.LearningError, "100 different numbers"),
        (lambda: fit(LogisticClassifier(), ["a", "a"]), sl.LearningError, "another class"),
        (lambda: fit(LogisticClassifier(), [0, None, 1]), sl.MissingValuesError, "row 1"),
        (lambda: fit(sl.LinearRegressor(), ["a", "b"]), sl.NonNumericColumnError, "must be numbers"),
        (lambda: fit(LogisticClassifier().with_threshold(0.2), ["a", "b"]), sl.LabelError, "positive_class="),
        (lambda: fit(LogisticClassifier(class_weight={"A": 2}), ["a", "b"]), sl.LabelError, 'Did you mean "a"'),
        (lambda: fit(sl.KNearestNeighborsClassifier(3), [0, 1]), ValueError, "only 2 rows"),
        (lambda: fit(LogisticClassifier(c=sl.Choice(1, 2)), [0, 1]), sl.FittingWithChoiceError, '"c"'),
        (lambda: fit(sl.AdaBoostClassifier(learner=PREPARED), [0, 1]), ValueError, "would be ignored"),
        (
            lambda: LogisticClassifier().fit(TabularDataset({"x": [1, None], "y": [0, 1]}, "y")),
            sl.MissingValuesColumnError,
            "row 1.*AutoPrep",
        ),
        (
            lambda: fit(
                LogisticClassifier().with_preprocessing(
                    sl.FunctionalTableTransformer(lambda rows: rows.slice_rows(start=1))
                ),
                [0, 1, 1],
            ),
            sl.LengthMismatchError,
            "3 rows into 2",
        ),
    ],
)
def test_bad_input_names_its_cause(call, error, message):
    with pytest.raises(error, match=message) as raised:
        call()
    assert isinstance(raised.value, sl.SafeDsError)
