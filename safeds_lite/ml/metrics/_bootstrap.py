"""Confidence intervals by the percentile bootstrap, at a cost that hardly grows with the number of rows."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np
from scipy import sparse

from safeds_lite._validation import Between, check_count
from safeds_lite.data.labeled._labels import Integers
from safeds_lite.data.tabular.typing._conversion import Floats
from safeds_lite.exceptions import DatasetMissesDataError, LimitExceededError
from safeds_lite.ml.metrics._outcome import Outcome

MOST_UNITS = 2_000
_MOST_RESAMPLES = 100_000
_RESAMPLES_AT_ONCE = 2_000


@dataclass(frozen=True)
class ConfidenceInterval:
    """A score, and the range that would hold its true value in a share `level` of all samples like this one."""

    estimate: float
    low: float
    high: float
    level: float

    def __repr__(self) -> str:
        return f"{self.estimate:.4g} ({self.level * 100:g}% interval: {self.low:.4g} to {self.high:.4g})"


@dataclass(frozen=True)
class Statistic:
    """A score as a function of sums, so that a resample is a weighted sum and not another pass over the rows.

    `terms` has a row for each data row and a column for each sum; `from_sums` gets the sums as its first axis. With
    `repeats`, a row of `terms` stands for that many equal data rows.
    """

    terms: Any
    from_sums: Callable[[Floats], Floats]
    repeats: Integers | None = None


def one_hot(cells: Integers, cell_count: int) -> Any:
    """Make terms that count each row in one cell."""
    return sparse.csr_array((np.ones(len(cells)), cells, np.arange(len(cells) + 1)), shape=(len(cells), cell_count))


def mean_of(values: Floats) -> Statistic:
    """Express a weighted mean through two sums."""
    return Statistic(np.column_stack([values, np.ones(len(values))]), lambda sums: sums[0] / sums[1])


class Bootstrap:
    """Resamples of the rows, or of their groups.

    Past `MOST_UNITS`, rows or groups are first dealt at random into that many bundles. Bundles are as independent of
    each other as their members are, so resampling them estimates the same spread.
    """

    def __init__(
        self,
        outcome: Outcome,
        level: float = 0.95,
        resample_count: int = 2000,
        random_seed: int = 0,
    ) -> None:
        Between(0, 1, inclusive=False).check("level", level)
        check_count("resample_count", resample_count, minimum=1)
        check_count("random_seed", random_seed)
        if resample_count > _MOST_RESAMPLES:
            raise LimitExceededError(f"resample_count is {resample_count:,}, but the limit is {_MOST_RESAMPLES:,}.")
        self._row_count, self._weights, self._groups = len(outcome.expected), outcome.weights, outcome.groups
        self._level, self._resample_count = level, resample_count
        self._random = np.random.default_rng(random_seed)
        self.unit_count = self._row_count if outcome.groups is None else len(outcome.groups.classes)

    def interval(self, estimate: float, statistic: Statistic) -> ConfidenceInterval:
        """Give the interval around a score. Resamples in which it is undefined are left out."""
        if self.unit_count < 2:
            unit = "row" if self._groups is None else "group"
            raise DatasetMissesDataError(f"One {unit} cannot show how a score varies. Pass more {unit}s.")
        units = statistic.terms if statistic.repeats is not None else self._bundles @ statistic.terms
        sums = (units.toarray() if sparse.issparse(units) else units).T
        repeats = np.ones(sums.shape[1]) if statistic.repeats is None else statistic.repeats
        starts = range(0, self._resample_count, _RESAMPLES_AT_ONCE)
        sizes = [min(_RESAMPLES_AT_ONCE, self._resample_count - start) for start in starts]
        with np.errstate(divide="ignore", invalid="ignore"):
            scores = np.concatenate([statistic.from_sums(sums @ self._draw(statistic, size).T) for size in sizes])
            # Where the sums only approximate the score, the resamples are off by as much as the full sample is.
            offset = np.nan_to_num(estimate - statistic.from_sums((sums @ repeats)[:, None])[0])
        scores = scores[np.isfinite(scores)] + (offset if abs(offset) > 1e-12 * abs(estimate) else 0)
        tails = [(1 - self._level) / 2, (1 + self._level) / 2]
        low, high = np.quantile(scores, tails) if len(scores) else (np.nan, np.nan)
        return ConfidenceInterval(estimate, float(low), float(high), self._level)

    @cached_property
    def _bundles(self) -> Any:
        bundle_of = self._random.permutation(self.unit_count) % MOST_UNITS
        members = one_hot(bundle_of if self._groups is None else bundle_of[self._groups.codes], bundle_of.max() + 1)
        if self._weights is not None:
            members.data = self._weights.copy()
        return members.T

    def _draw(self, statistic: Statistic, size: int) -> Floats:
        """Give how often each unit occurs in each of `size` resamples."""
        if statistic.repeats is not None:
            return self._random.multinomial(self._row_count, statistic.repeats / self._row_count, size).astype(float)
        count = self._bundles.shape[0]
        picks = self._random.integers(count, size=(size, count)) + np.arange(size)[:, None] * count
        return np.bincount(picks.ravel(), minlength=size * count).reshape(size, count).astype(float)
