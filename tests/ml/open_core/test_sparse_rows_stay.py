"""Our own estimators get a dataset's sparse matrix itself, and foreign ones a copy."""

import numpy as np
import pytest
from scipy import sparse
from sklearn.linear_model import Ridge

import safeds_lite as sl


class Scribbling(Ridge):
    def fit(self, X, y):
        X.data[:] = 1
        return super().fit(X, y)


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
    ],
)
def test_fitting_and_predicting_leave_a_sparse_dataset_as_it_was(model, dtype):
    X, y = sparse.random_array((200, 30), density=0.2, format="csr", rng=0, dtype=dtype), np.arange(200) % 2
    rows = sl.TabularDataset.from_arrays(X, y)
    model.fit(rows).predict(rows)
    assert rows == sl.TabularDataset.from_arrays(X, y)
