"""Makes a classifier's probabilities true, from its answers for rows that it had not seen."""

from __future__ import annotations

from dataclasses import dataclass, replace
from typing import Literal

import numpy as np
from scipy.optimize import minimize_scalar
from scipy.special import log_softmax
from sklearn.isotonic import IsotonicRegression

from safeds_lite.data.labeled._labels import Integers
from safeds_lite.data.tabular.typing._floats import Floats
from safeds_lite.ml._core._pooling import Pooling, doubts_for, pool_probabilities
from safeds_lite.ml.metrics._outcome import ClassOutcome, mean_one_weights

CalibrationMethod = Literal["sigmoid", "isotonic", "temperature"]

_SHIFT_COUNT = 20


@dataclass(frozen=True, eq=False)
class Calibration:
    """A power of the probabilities and a factor for each class, as in a blend of one member; and then any curves."""

    pooling: Pooling
    curves: list[Floats] | None = None  # For each class, a rising one through the points in its two rows.

    def apply(self, response: Floats) -> Floats:
        """Give a probability for each row and class."""
        shares = self.pooling.apply(response[:, np.newaxis])
        if self.curves is None:
            return shares
        shares = np.column_stack([np.interp(each, *curve) for each, curve in zip(shares.T, self.curves, strict=True)])
        return np.asarray(shares / shares.sum(axis=1, keepdims=True))

    def shifted(self, response: Floats, wanted: Floats) -> Calibration:
        """Change the factors until the mean probabilities of a response are those wanted."""
        moved = self
        for _ in range(_SHIFT_COUNT):
            intercepts = moved.pooling.intercepts + np.log(wanted / moved.apply(response).mean(axis=0))
            moved = replace(moved, pooling=replace(moved.pooling, intercepts=intercepts))
        return moved


def fit_calibration(method: CalibrationMethod, response: Floats, truth: ClassOutcome) -> Calibration:
    """Learn by one of the methods of scikit-learn's `CalibratedClassifierCV`."""
    expected, weights = truth.expected, mean_one_weights(truth)
    doubts = doubts_for(expected, weights)
    if method == "temperature":
        temperature = fit_temperature(np.log(response + doubts.min()), expected.codes, weights)
        return Calibration(Pooling(np.array([1 / temperature]), np.zeros(1), doubts.min(keepdims=True)))
    sigmoid = Calibration(pool_probabilities(response[:, np.newaxis], expected, weights))
    if method == "sigmoid":
        return sigmoid
    # After the sigmoid, since with more than two classes no curve for one alone can undo a shift among the others.
    # No probability is quite 0, since one such mistake would make the log loss infinite.
    fitted = [
        IsotonicRegression(y_min=doubt).fit(scores, expected.codes == code, weights)
        for code, (scores, doubt) in enumerate(zip(sigmoid.apply(response).T, doubts, strict=True))
    ]
    return replace(sigmoid, curves=[np.array([each.X_thresholds_, each.y_thresholds_]) for each in fitted])


def fit_temperature(scores: Floats, codes: Integers, weights: Floats | None) -> float:
    """Find what to divide the scores by, so that their softmax has the least log loss."""
    # A little doubt about each label keeps a perfect score on few rows from giving certainty.
    targets = (codes[:, np.newaxis] == np.arange(scores.shape[1])) + 1 / len(codes)
    targets *= 1 if weights is None else weights[:, np.newaxis]

    def loss(exponent: float) -> float:
        return -float((targets * log_softmax(scores / np.exp(exponent), axis=1)).sum())

    return float(np.exp(minimize_scalar(loss, bounds=(-10, 10), method="bounded").x))
