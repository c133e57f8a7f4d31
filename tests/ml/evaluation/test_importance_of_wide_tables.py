import joblib
import numpy as np
import pytest
from sklearn.linear_model import LinearRegression

import safeds_lite as sl

X = np.random.default_rng(0).normal(size=(260, 200))
ROWS = sl.TabularDataset.from_arrays(X, X @ np.linspace(0, 1, 200))


def by_feature(model):
    with joblib.parallel_config(n_jobs=1):
        table = model.fit(ROWS).feature_importance(ROWS, metric="mse", repeat_count=3)
    return table.to_pandas().set_index("feature")["importance"].loc[ROWS.features.column_names].to_numpy()


def test_a_foreign_estimator_is_asked_for_several_shuffles_at_once():
    calls = []

    class Counting(LinearRegression):
        def predict(self, X):
            calls.append(len(X))
            return super().predict(X)

    random = np.random.default_rng(0)
    moved = np.mean([(X[random.permutation(260)] - X) ** 2 for _ in range(3)], axis=(0, 1))
    assert by_feature(sl.SklearnRegressor(Counting())) == pytest.approx(moved * np.linspace(0, 1, 200) ** 2, abs=1e-9)
    assert len(calls) < 200


def test_shuffling_after_the_steps_gives_what_shuffling_before_them_does():
    scaled = sl.LinearRegressor().with_preprocessing(sl.StandardScaler())
    opaque = scaled.with_preprocessing(sl.FunctionalTableTransformer(lambda rows: rows))
    assert by_feature(scaled) == pytest.approx(by_feature(opaque), abs=1e-9)
