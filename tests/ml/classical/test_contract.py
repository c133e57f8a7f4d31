"""What every model promises."""

import pickle
from concurrent.futures import ThreadPoolExecutor

import joblib
import numpy as np
import pytest
from sklearn import compose, ensemble, linear_model, naive_bayes, neighbors, preprocessing, svm, tree
from sklearn.model_selection import cross_val_score

import safeds_lite as sl
from safeds_lite import Table


def on_scaled_target(estimator):
    return compose.TransformedTargetRegressor(estimator, transformer=preprocessing.StandardScaler())


# Each model, and the estimator that someone would write by hand.
PAIRS = [
    (sl.AdaBoostClassifier(max_learner_count=8), ensemble.AdaBoostClassifier(n_estimators=8, random_state=0)),
    (
        sl.AveragingClassifier([sl.LogisticClassifier(), sl.NaiveBayesClassifier()]),
        ensemble.VotingClassifier(
            [("a", linear_model.LogisticRegression()), ("b", naive_bayes.GaussianNB())], voting="soft"
        ),
    ),
    (sl.DecisionTreeClassifier(max_depth=4), tree.DecisionTreeClassifier(max_depth=4, random_state=0)),
    (
        sl.GradientBoostingClassifier(tree_count=8),
        ensemble.HistGradientBoostingClassifier(max_iter=8, l2_regularization=1),
    ),
    (
        sl.ExtraTreesClassifier(tree_count=8, feature_ratio=1),
        ensemble.ExtraTreesClassifier(8, max_features=None, random_state=0),
    ),
    (sl.KNearestNeighborsClassifier(4), neighbors.KNeighborsClassifier(4)),
    (sl.LogisticClassifier(c=0.5), linear_model.LogisticRegression(C=0.5)),
    (sl.NaiveBayesClassifier(), naive_bayes.GaussianNB()),
    (sl.RandomForestClassifier(tree_count=8), ensemble.RandomForestClassifier(8, random_state=0)),
    (sl.SklearnClassifier(svm.LinearSVC()), svm.LinearSVC(random_state=0)),
    (
        sl.SupportVectorClassifier(kernel=sl.SupportVectorClassifier.Kernel.polynomial(2)),
        svm.SVC(kernel="poly", degree=2),
    ),
    (
        sl.AdaBoostRegressor(learner=sl.LinearRegressor(), max_learner_count=4),
        ensemble.AdaBoostRegressor(linear_model.LinearRegression(), n_estimators=4, random_state=0),
    ),
    (
        sl.AveragingRegressor([sl.LinearRegressor(), sl.SupportVectorRegressor()]),
        ensemble.VotingRegressor([("a", linear_model.LinearRegression()), ("b", on_scaled_target(svm.SVR()))]),
    ),
    (sl.DecisionTreeRegressor(), tree.DecisionTreeRegressor(min_samples_leaf=5, random_state=0)),
    (sl.GradientBoostingRegressor(tree_count=8), ensemble.HistGradientBoostingRegressor(max_iter=8)),
    (sl.ExtraTreesRegressor(tree_count=8), ensemble.ExtraTreesRegressor(8, max_features=0.4, random_state=0)),
    (sl.KNearestNeighborsRegressor(3), neighbors.KNeighborsRegressor(3)),
    (sl.LinearRegressor(), linear_model.LinearRegression()),
    (sl.LinearRegressor(sl.LinearRegressor.Penalty.ridge(3)), linear_model.Ridge(3)),
    (sl.LinearRegressor(sl.LinearRegressor.Penalty.lasso(0.1)), linear_model.Lasso(0.1)),
    (sl.LinearRegressor(sl.LinearRegressor.Penalty.elastic_net(0.1, 0.2)), linear_model.ElasticNet(0.1, l1_ratio=0.2)),
    (sl.RandomForestRegressor(tree_count=8), ensemble.RandomForestRegressor(8, min_samples_leaf=5, random_state=0)),
    (sl.SklearnRegressor(ensemble.ExtraTreesRegressor(4)), ensemble.ExtraTreesRegressor(4, random_state=0)),
    (sl.SupportVectorRegressor(c=2), on_scaled_target(svm.SVR(C=2))),
]
# scikit-learn has nothing like these. They are held against closed forms in test_blends.py.
BLENDS = [
    sl.BlendingClassifier([sl.LogisticClassifier(), sl.NaiveBayesClassifier()]),
    sl.BlendingRegressor([sl.LinearRegressor(), sl.DecisionTreeRegressor()]),
]
MODELS = list({type(model): model for model, _ in PAIRS}.values()) + BLENDS
CLASSIFIERS = [model for model in MODELS if isinstance(model, sl.Classifier)]


def name(value):
    return type(value).__name__


@pytest.fixture(params=MODELS, ids=name)
def model(request):
    return request.param


@pytest.fixture
def dataset(model, two_classes, amounts):
    return two_classes if isinstance(model, sl.Classifier) else amounts


def test_every_public_model_is_here():
    public = {each for each in sl.__all__ if each.endswith(("Classifier", "Regressor"))}
    assert public - {"Classifier", "Regressor"} == set(map(name, MODELS))


@pytest.mark.parametrize(("model", "by_hand"), PAIRS, ids=name)
def test_predicts_as_the_estimator_does_by_hand(model, by_hand, dataset):
    X, y = dataset.to_arrays()
    wanted = by_hand.fit(X, y).predict(X + 0.1).tolist()
    new_rows = Table(dict(zip(dataset.features.column_names, (X + 0.1).T, strict=True)))
    assert model.fit(dataset).predict(new_rows).target.to_list() == pytest.approx(wanted)


def test_is_an_immutable_value(model, dataset):
    fitted = model.fit(dataset)
    assert (model.is_fitted, fitted.is_fitted, type(fitted)) == (False, True, type(model))
    assert fitted == model.fit(dataset) == pickle.loads(pickle.dumps(fitted))
    assert model != fitted != model.fit(dataset.split_rows(0.5)[0])
    assert hash(model) == hash(pickle.loads(pickle.dumps(model)))
    assert model.with_hyperparameters(random_seed=1) != model == fitted.with_hyperparameters()
    with pytest.raises(AttributeError, match="cannot be changed"):
        model.random_seed = 1


def test_can_be_fitted_by_workers(model, dataset):
    with joblib.parallel_config(n_jobs=2):
        there = sl.cross_validate(model, dataset, fold_count=2).scores
    with joblib.parallel_config(n_jobs=1):
        assert there.to_numpy() == pytest.approx(sl.cross_validate(model, dataset, fold_count=2).scores.to_numpy())


def test_matches_columns_by_name_and_keeps_the_others(model, dataset):
    fitted = model.fit(dataset)
    rows = dataset.features.select_columns(["noise", "b", "a"]).add_index_column("id")
    prediction = fitted.predict(rows)
    assert prediction.column_names == ["id", "noise", "b", "a", "y"]
    assert prediction.target == fitted.predict(dataset).target == fitted.predict(rows.to_pandas()).target
    assert (prediction.extras.column_names, prediction.features) == (["id"], dataset.features)
    assert type(prediction.slice_rows()) is type(prediction.to_table()) is Table
    assert pickle.loads(pickle.dumps(prediction)).target == prediction.target
    with ThreadPoolExecutor(4) as pool:
        assert set(pool.map(fitted.predict, [rows] * 4)) == {prediction}


def test_refuses_bad_input(model, dataset):
    fitted, table = model.fit(dataset), dataset.to_table()

    def spoiled(value):
        return table.replace_column("b", sl.Column("b", [1.0, value, *[1.0] * 238]))

    for call, error, message in [
        (lambda: model.predict(table), sl.NotFittedError, r"fitted = model.fit"),
        (lambda: model.fit(table), sl.PlainTableError, "to_tabular_dataset"),
        (lambda: model.fit(*dataset.to_arrays()), TypeError, "to_sklearn.*from_arrays"),
        (lambda: model.fit(dataset.split_rows(0)[0]), sl.DatasetMissesDataError, "no rows"),
        (lambda: model.fit(spoiled("x").to_tabular_dataset("y")), sl.NonNumericColumnError, '"b".*AutoPreprocessor'),
        (lambda: fitted.predict(table.rename_column("noise", "Noise")), sl.DatasetMissesFeaturesError, 'mean "Noise"'),
        (lambda: fitted.predict(spoiled("x")), sl.NonNumericColumnError, '"x" in row 1'),
        (lambda: fitted.predict(spoiled(np.inf)), ValueError, '"b" has inf in row 1'),
        (lambda: model.fit(spoiled(np.inf).to_tabular_dataset("y")), ValueError, '"b" has inf in row 1'),
        (lambda: fitted.score(fitted.predict(table)), TypeError, "Prediction"),
    ]:
        with pytest.raises(error, match=message):
            call()


def test_export_predicts_the_same_and_is_independent(model, dataset):
    fitted, frame = model.fit(dataset), dataset.features.to_pandas()
    before, exported = fitted.predict(dataset).target.to_list(), fitted.to_sklearn()
    assert exported.predict(frame).tolist() == pytest.approx(before)
    exported.fit(frame, dataset.target.to_numpy()[::-1])
    assert fitted.predict(dataset).target.to_list() == before


def test_goes_straight_into_scikit_learn(model, dataset):
    assert cross_val_score(model, dataset.features, dataset.target, cv=2, error_score="raise").min() > 0.4
    assert not model.is_fitted


@pytest.mark.parametrize("model", [model for model, _ in PAIRS], ids=name)
def test_saves_and_loads(model, dataset, tmp_path):
    fitted = model.fit(dataset)
    fitted.save(tmp_path / "model")
    loaded = sl.load_model(tmp_path / "model")
    assert loaded.predict(dataset) == fitted.predict(dataset)
    assert loaded.with_hyperparameters() == model


@pytest.mark.parametrize("model", CLASSIFIERS, ids=name)
def test_probabilities_agree_with_the_labels(model, three_classes):
    fitted = model.fit(three_classes)
    probabilities = fitted.predict_probabilities(three_classes)
    assert probabilities.column_names == fitted.classes == ["low", "mid", "top"]
    assert probabilities.to_numpy().sum(axis=1) == pytest.approx(1)
    assert (
        np.take(fitted.classes, probabilities.to_numpy().argmax(axis=1)).tolist()
        == fitted.predict(three_classes).target.to_list()
    )


@pytest.mark.parametrize("model", CLASSIFIERS, ids=name)
@pytest.mark.parametrize("labels", [[False, True], [2**53, 2**53 + 1], ["b" * 40, "a"], [1.0, 2.0]], ids=str)
def test_labels_come_back_exactly_from_ten_rows(model, labels):
    dataset = Table(
        {"x": [0, 0.1, 0.2, 0.3, 0.4, 5, 5.1, 5.2, 5.3, 5.4], "y": np.repeat(labels, 5)}
    ).to_tabular_dataset("y")
    assert model.fit(dataset).predict(dataset).target == dataset.target


@pytest.mark.parametrize("model", MODELS, ids=name)
def test_predicts_for_a_file(model, dataset, tmp_path):
    fitted = model.fit(dataset)
    dataset.features.to_csv_file(tmp_path / "rows")
    fitted.predict_file(tmp_path / "rows", tmp_path / "scored.parquet")
    assert Table.from_parquet_file(tmp_path / "scored") == fitted.predict(dataset.features).to_table()
