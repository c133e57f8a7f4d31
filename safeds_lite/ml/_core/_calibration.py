"""Makes a classifier's probabilities true, from its answers for rows that it had not seen."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Literal

import numpy as np
from scipy.optimize import minimize_scalar
from scipy.special import log_softmax
from sklearn.isotonic import IsotonicRegression

from safeds_lite.data.labeled._labels import Integers
from safeds_lite.data.tabular.typing._floats import Floats
from safeds_lite.ml._core._decision import Calibration
from safeds_lite.ml._core._pooling import Pooling, doubts_for, mean_one_weights, pool_probabilities
from safeds_lite.ml.metrics._outcome import ClassOutcome

CalibrationMethod = Literal["sigmoid", "isotonic", "temperature"]


@dataclass(frozen=True, eq=False)
class Sigmoid:
    """A blend of one member: a power of the probabilities, and a factor for each class."""

    pooling: Pooling

    def apply(self, response: Floats) -> Floats:
        """Give a probability for each row and class."""
        return self.pooling.apply(response[:, np.newaxis])


@dataclass(frozen=True, eq=False)
class Isotonic:
    """A rising curve for each class, through the points in its two rows."""

    curves: list[Floats]

    def apply(self, response: Floats) -> Floats:
        """Give a probability for each row and class."""
        shares = np.column_stack([np.interp(each, *curve) for each, curve in zip(response.T, self.curves, strict=True)])
        return np.asarray(shares / shares.sum(axis=1, keepdims=True))


def fit_calibration(method: CalibrationMethod, response: Floats, truth: ClassOutcome) -> Calibration:
    """Learn by one of the methods of scikit-learn's `CalibratedClassifierCV`."""
    expected, weights = truth.expected, mean_one_weights(truth)
    if method == "sigmoid":
        return Sigmoid(pool_probabilities(response[:, np.newaxis], expected, weights))
    doubts = doubts_for(expected, weights)
    if method == "temperature":
        doubts = np.full_like(doubts, doubts.min())
        temperature = fit_temperature(np.log(response + doubts), expected.codes, weights)
        return Sigmoid(Pooling(np.array([1 / temperature]), np.zeros(len(doubts)), doubts))
    # No probability is quite 0, since one such mistake would make the log loss infinite.
    fitted = [
        IsotonicRegression(y_min=doubt).fit(scores, expected.codes == code, weights)
        for code, (scores, doubt) in enumerate(zip(response.T, doubts, strict=True))
    ]
    return Isotonic([np.array([each.X_thresholds_, each.y_thresholds_]) for each in fitted])


def fit_temperature(scores: Floats, codes: Integers, weights: Floats | None) -> float:
    """Find what to divide the scores by, so that their softmax has the least log loss."""
    # A little doubt about each label keeps a perfect score on few rows from giving certainty.
    targets = (codes[:, np.newaxis] == np.arange(scores.shape[1])) + 1 / len(codes)
    targets *= 1 if weights is None else weights[:, np.newaxis]

    def loss(exponent: float) -> float:
        return -float((targets * log_softmax(scores / np.exp(exponent), axis=1)).sum())

    return float(np.exp(minimize_scalar(loss, bounds=(-10, 10), method="bounded").x))
