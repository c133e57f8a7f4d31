"""A support vector regressor to which the target's unit makes no difference."""

from typing import Self

import numpy as np
from sklearn.preprocessing import StandardScaler
from sklearn.svm import SVR
from sklearn.utils.validation import check_array, column_or_1d

from safeds_lite._docs import documented
from safeds_lite._estimators import ArrayInput
from safeds_lite.ml.classical._texts import TEXTS


@documented(TEXTS)
class ScaledSVR(SVR):  # type: ignore[misc]
    """An `SVR` that learns the standardized target, so that `C` and `epsilon` are in standard deviations of it.

    It has the parameters of `SVR` under their own names, which a `TransformedTargetRegressor` would change.

    Parameters
    ----------
    C, epsilon
        As in `SVR`, but in standard deviations of the target.
    kernel, degree, gamma, coef0, tol, shrinking, cache_size, verbose, max_iter
        As in `SVR`.

    Examples
    --------
    >>> ScaledSVR(kernel="linear").fit([[0], [1], [2]], [0, 1e6, 2e6]).predict([[1]]).round().tolist()
    [1000000.0]
    """

    def fit(self, X: ArrayInput, y: ArrayInput, sample_weight: ArrayInput = None) -> Self:
        """Fit on the standardized target.

        Parameters
        ----------
        X
            $X
        y
            $y
        sample_weight
            $sample_weight
        """
        column = check_array(column_or_1d(y, warn=True), ensure_2d=False, input_name="y", dtype=float)[:, np.newaxis]
        scaler = StandardScaler().fit(column, sample_weight=sample_weight)
        super().fit(X, ((column - scaler.mean_) / scaler.scale_).ravel(), sample_weight)
        self.target_mean_, self.target_scale_ = float(scaler.mean_[0]), float(scaler.scale_[0])
        return self

    def predict(self, X: ArrayInput) -> ArrayInput:
        """Predict in the target's own unit.

        Parameters
        ----------
        X
            $X
        """
        return super().predict(X) * self.target_scale_ + self.target_mean_
