import numpy as np
import pytest
import sklearn
from sklearn.ensemble import HistGradientBoostingClassifier, RandomForestClassifier
from sklearn.frozen import FrozenEstimator
from sklearn.linear_model import LinearRegression, LogisticRegression
from sklearn.metrics import fbeta_score
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import OneHotEncoder, StandardScaler
from sklearn.svm import SVC, LinearSVC

import safeds_lite as sl
from safeds_lite import SklearnClassifier, TabularDataset


def probabilities(model, rows):
    return model.predict_probabilities(rows).to_numpy()


def weighted(dataset):
    table = dataset.to_table()
    return table.add_columns(sl.Column("w", 1.0 + 9 * (table["b"].to_numpy() > 0))).to_tabular_dataset(
        "y", weight_name="w"
    )


@pytest.mark.parametrize(
    "make",
    [
        lambda weights: sl.LogisticClassifier(class_weight=weights),
        lambda weights: sl.DecisionTreeClassifier(max_depth=2, class_weight=weights),
        lambda weights: sl.RandomForestClassifier(tree_count=3, class_weight=weights),
        lambda weights: sl.GradientBoostingClassifier(tree_count=3, class_weight=weights),
        lambda weights: sl.SupportVectorClassifier(class_weight=weights),
        lambda weights: sl.AveragingClassifier([sl.LogisticClassifier(class_weight=weights)]),
        lambda weights: sl.AveragingClassifier([SklearnClassifier(LogisticRegression(class_weight=weights))]),
        lambda weights: SklearnClassifier(RandomForestClassifier(3, class_weight=weights)),
        lambda weights: SklearnClassifier(HistGradientBoostingClassifier(max_iter=3, class_weight=weights)),
        lambda weights: SklearnClassifier(make_pipeline(StandardScaler(), LinearSVC(class_weight=weights))),
    ],
)
@pytest.mark.parametrize("labels", [("01", "02"), ("1", "2"), (1, 2), ("a", "b")], ids=str)
def test_class_weights_follow_their_labels_however_those_are_spelled(make, labels, two_classes, reloaded):
    X, y = two_classes.features.to_pandas(), (two_classes.target.to_numpy() == "good") * 1
    expected = probabilities(make({0: 9, 1: 1}).fit(TabularDataset.from_arrays(X, y)), X)
    model = make({labels[0]: 9, labels[1]: 1}).fit(TabularDataset.from_arrays(X, np.array(labels)[y]))
    assert probabilities(model, X) == pytest.approx(expected)
    assert model.to_sklearn().predict_proba(X) == pytest.approx(expected)


@pytest.mark.parametrize("is_routing", [False, True])
@pytest.mark.parametrize(
    "model",
    [
        sl.LogisticClassifier(),
        sl.LogisticClassifier().with_tuned_threshold("accuracy"),
        SklearnClassifier(LogisticRegression()),
        SklearnClassifier(make_pipeline(StandardScaler(with_std=False, with_mean=False), LogisticRegression())),
        sl.AveragingClassifier([sl.LogisticClassifier()]),
        sl.AveragingClassifier([SklearnClassifier(make_pipeline(make_pipeline(LogisticRegression())))]),
    ],
    ids=repr,
)
def test_weights_arrive_with_and_without_routing(model, is_routing, two_classes):
    table = weighted(two_classes).to_table()
    X = two_classes.features.to_pandas()
    expected = LogisticRegression().fit(X, table["y"], sample_weight=table["w"].to_numpy()).predict_proba(X)
    with sklearn.config_context(enable_metadata_routing=is_routing):
        fitted = model.fit(table.to_tabular_dataset("y", weight_name="w", positive_class="bad"))
        assert probabilities(fitted, X) == pytest.approx(expected, abs=1e-6)


def test_weights_go_where_the_user_routes_them(amounts):
    rows = weighted(amounts)
    X, y, weights = rows.features.to_pandas(), rows.target.to_numpy(), rows.to_table()["w"].to_numpy()
    with sklearn.config_context(enable_metadata_routing=True):
        steps = (each.set_fit_request(sample_weight=True) for each in (StandardScaler(), LinearRegression()))
        exported = sl.SklearnRegressor(make_pipeline(*steps)).fit(rows).to_sklearn()
    assert exported[0].mean_ == pytest.approx(np.average(X, weights=weights, axis=0))
    assert exported.predict(X) == pytest.approx(LinearRegression().fit(X, y, weights).predict(X))


@pytest.mark.parametrize("estimator", [LogisticRegression(), make_pipeline(StandardScaler(), LinearSVC())], ids=repr)
@pytest.mark.parametrize("has_names", [False, True])
def test_a_frozen_estimator_keeps_its_answers(estimator, has_names, two_classes, reloaded):
    frame, y = two_classes.features.to_pandas(), two_classes.target.to_numpy()
    X = frame if has_names else frame.to_numpy()
    fitted = sklearn.clone(estimator).fit(X[:40], y[:40])
    model = SklearnClassifier(FrozenEstimator(fitted))
    for rows in two_classes, weighted(two_classes):
        assert reloaded(model.fit(rows)).predict(frame).target.to_list() == fitted.predict(X).tolist()
    tuned = model.with_tuned_threshold("f2").fit(two_classes)
    assert tuned.to_sklearn().predict(X).tolist() == tuned.predict(frame).target.to_list()
    assert tuned.f2_score(two_classes) >= fbeta_score(y, fitted.predict(X), beta=2, pos_label="bad") - 0.02


def test_frozen_regressors_and_transformers(amounts):
    X, y = amounts.features.to_pandas(), amounts.target.to_numpy()
    line, scaler = LinearRegression().fit(X[:9], y[:9]), StandardScaler().fit(X[:9])
    assert sl.SklearnRegressor(FrozenEstimator(line)).fit(amounts).predict(X).target.to_numpy() == pytest.approx(
        line.predict(X)
    )
    assert sl.SklearnTransformer(FrozenEstimator(scaler)).fit_and_transform(X)[1].to_numpy() == pytest.approx(
        scaler.transform(X)
    )
    inside = sl.SklearnRegressor(make_pipeline(FrozenEstimator(scaler), LinearRegression())).fit(amounts)
    assert inside.to_sklearn()[0].mean_ == pytest.approx(scaler.mean_)


def test_a_frozen_pipeline_gets_text_and_must_know_the_labels(loans):
    X, y = loans.features.to_pandas()[["job"]], loans.target.to_numpy()
    fitted = make_pipeline(OneHotEncoder(), LogisticRegression()).fit(X, y)
    model = SklearnClassifier(FrozenEstimator(fitted))
    assert probabilities(model.fit(TabularDataset.from_arrays(X, y)), X) == pytest.approx(fitted.predict_proba(X))
    with pytest.raises(sl.LabelError, match="bad"):
        model.fit(TabularDataset.from_arrays(X, y == "bad")).predict(X)


def test_probabilities_agree_with_the_predictions_where_pairs_are_scored(three_classes):
    model = SklearnClassifier(SVC(decision_function_shape="ovo")).fit(three_classes)
    likeliest = np.array(model.classes)[probabilities(model, three_classes).argmax(axis=1)]
    assert likeliest.tolist() == model.predict(three_classes).target.to_list()


def test_a_prediction_in_a_metric_of_scikit_learn(two_classes):
    prediction = sl.LogisticClassifier().fit(two_classes).predict(two_classes)
    with pytest.raises(sl.ArgumentTypeError, match=r"\.target"):
        fbeta_score(two_classes.target, prediction, beta=2, pos_label="bad")
    assert fbeta_score(two_classes.target, prediction.target, beta=2, pos_label="bad") > 0.8
