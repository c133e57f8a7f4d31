"""Conformal prediction intervals, from a regressor's errors on rows that it had not seen."""

from __future__ import annotations

from dataclasses import dataclass

import numpy as np

from safeds_lite._validation import Between
from safeds_lite.data.tabular.typing._floats import Floats
from safeds_lite.exceptions import OutOfBoundsError
from safeds_lite.ml._core._pooling import mean_one_weights
from safeds_lite.ml.metrics._outcome import NumberOutcome

_FEWEST_ROWS_IN_A_BAND = 100
_MOST_BANDS = 12
_MOST_QUANTILES = 2_000
_USUAL_LEVEL = 0.9
# How closely the width follows the size of the errors, from wholly to not at all.
_POWERS = (1, 0.75, 0.5, 0.25, 0)


@dataclass(frozen=True, eq=False)
class Intervals:
    """How large errors are. An interval's half width is the scale at its prediction times the multiple at its level."""

    predictions: Floats
    scales: Floats
    levels: Floats
    multiples: Floats
    has_negatives: bool

    def around(self, predicted: Floats, level: float) -> tuple[Floats, Floats]:
        """Give the low and the high ends."""
        Between(0, 1, inclusive=False).check("level", level)
        if level > self.levels[-1]:
            raise OutOfBoundsError(
                f"level is {level}, but the training rows are only enough for {int(self.levels[-1] * 1e4) / 1e4}. "
                "Lower it, or fit on more rows."
            )
        reach = self.reach(predicted, level)
        low = predicted - reach
        return low if self.has_negatives else np.where(predicted >= 0, low.clip(0), low), predicted + reach

    def reach(self, predicted: Floats, level: float) -> Floats:
        """Give the half widths."""
        multiple = self.multiples[self.levels[:-1].searchsorted(level)]
        return np.asarray(np.interp(predicted, self.predictions, self.scales) * multiple)


def fit_intervals(outcome: NumberOutcome) -> Intervals:
    """Let the width follow the errors as closely as it can without being wider on average than a constant one."""
    weights = mean_one_weights(outcome)
    order = np.argsort(outcome.predicted, kind="stable")
    order = order[weights[order] > 0]
    predicted, weights = outcome.predicted[order], weights[order]
    errors = np.abs(outcome.expected[order] - predicted)
    bands = np.array_split(np.arange(len(order)), np.clip(len(order) // _FEWEST_ROWS_IN_A_BAND, 1, _MOST_BANDS))
    middles, sizes = (
        np.array([np.average(values[band], weights=weights[band]) for band in bands]) for values in (predicted, errors)
    )
    # A band without errors must not claim that it can never have one.
    sizes = np.maximum(sizes / (sizes.mean() or 1), 0.01)
    tried = []
    for power in _POWERS:
        levels, multiples = _quantiles(errors / np.interp(predicted, middles, sizes**power), weights)
        tried.append(Intervals(middles, sizes**power, levels, multiples, bool(outcome.expected.min() < 0)))
    widths = [each.reach(predicted, _USUAL_LEVEL) @ weights for each in tried]
    return next(each for each, width in zip(tried, widths, strict=True) if width <= widths[-1])


def _quantiles(errors: Floats, weights: Floats) -> tuple[Floats, Floats]:
    """Give rising errors, each with the chance that the next row's is no larger. That row counts as the largest."""
    order = np.argsort(errors)
    levels = weights[order].cumsum() / (weights.sum() + np.average(weights, weights=weights))
    kept = np.unique(np.linspace(0, len(order) - 1, _MOST_QUANTILES).astype(int))
    return levels[kept], errors[order[kept]]
