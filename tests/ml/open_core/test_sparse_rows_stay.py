"""No estimator writes to a dataset's sparse matrix, whether it gets a copy or the matrix itself."""

import numpy as np
import pytest
from scipy import sparse
from sklearn.linear_model import Ridge
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import MaxAbsScaler

import safeds_lite as sl


class Scribbling(Ridge):
    def fit(self, X, y):
        X.data[:] = 1
        return super().fit(X, y)


class ScalingInPlace(sl.Regressor):
    def build_estimator(self):
        return make_pipeline(MaxAbsScaler(copy=False), Ridge())


@pytest.mark.parametrize("dtype", [np.float32, np.float64])
@pytest.mark.parametrize(
    "model",
    [
        sl.LogisticClassifier(),
        sl.LinearRegressor(),
        sl.LinearRegressor(sl.LinearRegressor.Penalty.lasso(0.01)),
        sl.SupportVectorRegressor(),
        sl.KNearestNeighborsClassifier(3),
        sl.RandomForestRegressor(tree_count=3),
        sl.AdaBoostClassifier(max_learner_count=3),
        sl.SklearnRegressor(Scribbling()),
        ScalingInPlace(),
    ],
)
def test_fitting_and_predicting_leave_a_sparse_dataset_as_it_was(model, dtype):
    X, y = sparse.random_array((200, 30), density=0.2, format="csr", rng=0, dtype=dtype), np.arange(200) % 2
    rows = sl.TabularDataset.from_arrays(X, y)
    model.fit(rows).predict(rows)
    assert rows == sl.TabularDataset.from_arrays(X, y)
