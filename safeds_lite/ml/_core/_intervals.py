"""Conformal prediction intervals, from a regressor's errors on rows that it had not seen."""

from __future__ import annotations

from dataclasses import dataclass

import numpy as np

from safeds_lite._validation import Between
from safeds_lite.data.tabular.typing._floats import Floats
from safeds_lite.exceptions import OutOfBoundsError
from safeds_lite.ml.metrics._outcome import NumberOutcome, mean_one_weights

_FEWEST_ROWS_IN_A_BAND = 100
_MOST_BANDS = 12
_MOST_ROWS = 100_000
# Every hundredth, and then ever finer up to 0.9999.
_LEVELS = np.concatenate([np.arange(1, 99) / 100, np.arange(981, 999) / 1_000, np.arange(9_981, 10_000) / 10_000])
# How closely the width follows the size of the errors, from wholly to not at all.
_POWERS = np.linspace(1, 0, 6)


@dataclass(frozen=True, eq=False)
class Intervals:
    """Half the width of an interval, with a row for each of some levels and a column for each of some predictions."""

    levels: Floats
    predictions: Floats
    reaches: Floats
    has_negatives: bool

    def around(self, predicted: Floats, level: float) -> tuple[Floats, Floats]:
        """Give the low and the high ends."""
        Between(0, 1, inclusive=False).check("level", level)
        if level > (highest := self.levels.max(initial=0)):
            raise OutOfBoundsError(
                f"level is {level}, but the training rows are only enough for {highest:g}. "
                "Lower it, or fit on more rows."
            )
        reach = np.interp(predicted, self.predictions, self.reaches[self.levels.searchsorted(level)])
        low = predicted - reach
        return low if self.has_negatives else np.where(predicted >= 0, low.clip(0), low), predicted + reach


def fit_intervals(outcome: NumberOutcome) -> Intervals:
    """Let the width follow the errors as closely as it can without being wider on average than a constant one."""
    weights = mean_one_weights(outcome)
    counted = np.flatnonzero(weights)[:: 1 + np.count_nonzero(weights) // _MOST_ROWS]
    order = counted[np.argsort(outcome.predicted[counted], kind="stable")]
    predicted, weights = outcome.predicted[order], weights[order]
    errors = np.abs(outcome.expected[order] - predicted)
    middles, sizes = _by_band(predicted, weights), _by_band(errors, weights)
    # A band without errors must not claim that it can never have one.
    scales = np.maximum(sizes / (sizes.mean() or 1), 0.01) ** _POWERS[:, np.newaxis]
    # The next row counts as one more, with the largest error of all.
    shares = _LEVELS * (1 + np.average(weights, weights=weights) / weights.sum())
    levels, shares = _LEVELS[shares <= 1], shares[shares <= 1]
    reaches, widths = [], []
    for scale in scales:
        own = np.interp(predicted, middles, scale)
        multiples = np.quantile(errors / own, shares, weights=weights, method="inverted_cdf")
        reaches.append(np.outer(multiples, scale))
        widths.append(multiples * (own @ weights))
    chosen = np.argmax(np.array(widths) <= widths[-1], axis=0)
    # Each interval is widened to hold those of all lower levels, and then stands for the level that it reaches.
    nested = np.maximum.accumulate(np.array(reaches)[chosen, np.arange(len(chosen))])
    reached = [np.average(errors <= np.interp(predicted, middles, each), weights=weights) for each in nested]
    final = np.column_stack([np.interp(shares, np.maximum(reached, shares), band) for band in nested.T])
    return Intervals(levels, middles, final, bool(outcome.expected.min() < 0))


def _by_band(values: Floats, weights: Floats) -> Floats:
    """Give the means of runs of equally many rows."""
    count = np.clip(len(values) // _FEWEST_ROWS_IN_A_BAND, 1, _MOST_BANDS)
    starts = len(values) * np.arange(count) // count
    return np.asarray(np.add.reduceat(values * weights, starts) / np.add.reduceat(weights, starts))
