"""Smaller promises of models, and the errors of rarer mistakes."""

import numpy as np
import pytest
from imblearn.under_sampling import ClusterCentroids
from sklearn.compose import make_column_transformer
from sklearn.dummy import DummyRegressor
from sklearn.linear_model import LogisticRegression
from sklearn.multiclass import OutputCodeClassifier
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import OneHotEncoder, StandardScaler

import safeds_lite as sl
from safeds_lite import ColumnType, LogisticClassifier, SupportVectorClassifier, TabularDataset

SMALL = TabularDataset({"x": range(12), "w": [1, 2] * 6, "y": ["a"] * 4 + ["b"] * 8}, "y", weight_name="w")


def test_a_fitted_model_knows_its_columns():
    model = LogisticClassifier().fit(SMALL)
    assert (model.get_feature_names(), model.get_features_schema()) == (["x"], SMALL.features.schema)
    assert (model.get_target_name(), model.get_target_type()) == ("y", ColumnType.string())
    assert hash(model) != hash(LogisticClassifier())


def test_kernels_and_penalties_read_as_they_are_made():
    kernel = SupportVectorClassifier.Kernel
    assert (str(kernel.polynomial(2)), repr(kernel.sigmoid())) == ("Polynomial(degree=2)", "Kernel.sigmoid()")
    assert SupportVectorClassifier(kernel=kernel.linear()).get_params()["kernel"] == "linear"
    assert str(sl.LinearRegressor().penalty) == "Linear"


def test_weights_reach_the_last_step_of_a_pipeline():
    dataset = TabularDataset({"x": [0, 1], "y": [0, 8], "w": [3, 1]}, "y", weight_name="w")
    model = sl.SklearnRegressor(make_pipeline(StandardScaler(), DummyRegressor())).fit(dataset)
    assert model.predict(dataset).target[0] == 2


def test_an_estimator_without_scores_is_still_compared_and_reported(three_classes):
    model = sl.SklearnClassifier(OutputCodeClassifier(LogisticRegression(), code_size=4))
    best = sl.compare_models(three_classes, {"codes": model}, metric="accuracy").best
    assert "log_loss" not in best.evaluate(three_classes).metrics["metric"]
    with pytest.raises(sl.PredictionError, match="neither probabilities nor scores"):
        best.predict_probabilities(three_classes)


def test_a_model_that_refuses_made_up_rows_loads_only_under_its_own_version(tmp_path, monkeypatch):
    dataset = TabularDataset({"x": list("aabb"), "y": [0, 0, 1, 1]}, "y")
    strict = make_pipeline(make_column_transformer((OneHotEncoder(), ["x"])), LogisticRegression())
    sl.SklearnClassifier(strict).fit(dataset).save(tmp_path / "file")
    assert sl.load_model(tmp_path / "file").accuracy(dataset) == 1
    monkeypatch.setattr("sklearn.__version__", "9.0")
    with pytest.raises(sl.PersistenceError, match="no probe rows"):
        sl.load_model(tmp_path / "file")


def with_step(step):
    return LogisticClassifier().with_preprocessing(step).fit(SMALL)


def about(label):
    return SMALL.to_table().to_tabular_dataset("y", positive_class=label)


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: with_step(sl.SmoteOversampler()), "4 to 8 rows. A neighbor_count must be below"),
        (lambda: with_step(sl.ImblearnResampler(ClusterCentroids())), "weights cannot be kept"),
        (lambda: sl.ImblearnResampler(LogisticRegression()), "must be a sampler"),
        (lambda: sl.AveragingClassifier([]), "no models"),
        (lambda: sl.SklearnClassifier(LogisticRegression()).with_hyperparameters(c=1), 'Did you mean "C"'),
        (lambda: LogisticClassifier().fit(about("a")).recall(about("b")), "Name the same on both"),
        (lambda: LogisticClassifier().fit(about("a")).to_sklearn(positive_class="b"), "Leave out positive_class"),
        (lambda: LogisticClassifier().fit(SMALL).score(SMALL.to_table().to_tabular_dataset("w")), 'predicts "y"'),
        (lambda: LogisticClassifier().fit(SMALL).search_results, "fit_by_exhaustive_search"),
        (
            lambda: LogisticClassifier().fit(TabularDataset({"x": range(1001), "y": np.arange(1001).astype(str)}, "y")),
            "limit is 1,000",
        ),
        (lambda: sl.cross_validate(LogisticRegression(), SMALL), "SklearnClassifier"),
        (lambda: sl.cross_validate(LogisticClassifier(), SMALL, fold_count=20), "12 rows, too few"),
        (lambda: sl.compare_models(SMALL, metric="rsme"), 'Did you mean "rmse"'),
    ],
)
def test_error_names_its_cause(call, message):
    with pytest.raises(sl.SafeDsError, match=message):
        call()
