"""The Bayesian bootstrap, at a cost that hardly grows with the number of rows."""

import copy
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import Generic, Self, TypeAlias

import numpy as np
from scipy import sparse, special

from safeds_lite._validation import Between, check_count
from safeds_lite.data.labeled._labels import Integers
from safeds_lite.data.tabular.typing._floats import Floats
from safeds_lite.exceptions import DatasetMissesDataError, LimitExceededError
from safeds_lite.ml.metrics._evidence import student_factor
from safeds_lite.ml.metrics._imagined import Imagined
from safeds_lite.ml.metrics._outcome import Outcome, SomeOutcome

MOST_UNITS = 2_000
_MOST_RESAMPLES = 100_000
_DRAWS_AT_ONCE = 250_000

# A row for each row of data, and a column for each sum that it adds to.
Terms: TypeAlias = Floats | sparse.csr_array


@dataclass(frozen=True)
class ConfidenceInterval:
    """A score, and the range that would hold its true value in a share `level` of all samples like this one.

    Parameters
    ----------
    estimate
        The score on the rows at hand.
    low, high
        The ends of the range.
    level
        The share, such as 0.95.

    Examples
    --------
    >>> from safeds_lite import ClassificationMetrics
    >>> interval = ClassificationMetrics.confidence_interval([1, 0, 0] * 50, [1, 1, 0] * 50, metric="recall")
    >>> round(interval.low, 1), interval.estimate, round(interval.high, 1)
    (0.4, 0.5, 0.6)
    """

    estimate: float
    low: float
    high: float
    level: float

    def __repr__(self) -> str:
        return f"{self.estimate:.4g} ({self.level * 100:g}% interval: {self.low:.4g} to {self.high:.4g})"


@dataclass(frozen=True)
class Statistic(Generic[SomeOutcome]):
    """A score as a function of sums, so that a resample is a weighted sum and not another pass over the rows.

    `from_sums` gets the sums as its first axis. Where they only approximate the score, `exact` is its value.
    """

    terms: Callable[[SomeOutcome], Terms]
    from_sums: Callable[[Floats], Floats]
    exact: float | None = None


def one_hot(cells: Integers, cell_count: int) -> sparse.csr_array:
    """Make terms that count each row in one cell."""
    return sparse.csr_array((np.ones(len(cells)), cells, np.arange(len(cells) + 1)), shape=(len(cells), cell_count))


def mean_of(values: Callable[[SomeOutcome], Floats]) -> Statistic[SomeOutcome]:
    """Express a weighted mean through two sums."""
    return Statistic(
        lambda rows: np.column_stack([values(rows), np.ones(len(rows.expected))]), lambda sums: sums[0] / sums[1]
    )


class Bootstrap:
    """Random weights for the rows, or for their groups: the same ones for every score and every model.

    Past `MOST_UNITS`, rows or groups are first dealt at random into that many blocks. Blocks are as independent of
    each other as their members are, so resampling them estimates the same spread.

    Scores of resamples come as two rows: with the imagined rows answered badly, and with them answered well.
    """

    def __init__(self, outcome: Outcome, level: float = 0.95, resample_count: int = 2000, random_seed: int = 0) -> None:
        Between(0, 1, inclusive=False).check("level", level)
        check_count("resample_count", resample_count, minimum=1)
        check_count("random_seed", random_seed)
        if resample_count > _MOST_RESAMPLES:
            raise LimitExceededError(f"resample_count is {resample_count:,}, but the limit is {_MOST_RESAMPLES:,}.")
        self._weights, self._groups = outcome.weights, outcome.groups
        self._level, self._random_seed, self._imagined_share = level, random_seed, 1.0
        self.resample_count = resample_count
        self.unit_count = len(outcome.expected) if outcome.groups is None else np.count_nonzero(outcome.groups.sizes())
        self.can_merge_equal_rows = outcome.weights is None and outcome.groups is None

    def for_pairs(self, imagined_share: float) -> Self:
        """Get a bootstrap that keeps track of each row, and gives imagined rows only a share of their weight."""
        paired = copy.copy(self)
        paired.can_merge_equal_rows, paired._imagined_share = False, imagined_share
        return paired

    def through_sums(
        self,
        statistic: Statistic[SomeOutcome],
        outcome: SomeOutcome,
        imagined: Imagined[SomeOutcome],
        repeats: Integers | None = None,
    ) -> Floats:
        """Score the resamples. With `repeats`, each row of the outcome stands for that many equal rows."""
        terms = statistic.terms(outcome)
        units = _dense(self._blocks @ terms if repeats is None else terms).T
        weights = imagined.weights * self._imagined_share
        additions = [statistic.terms(rows).T for rows in (imagined.badly, imagined.well)]
        random, scores = self._random("resamples"), []
        for size in self._batch_sizes(max(units.shape)):
            shape = (units.shape[1], size)
            draws = (
                random.standard_exponential(shape) if repeats is None else random.gamma(repeats[:, None], size=shape)
            )
            sums = units @ draws
            extra = random.gamma(imagined.counts[:, None], weights[:, None], (len(weights), size))
            with np.errstate(divide="ignore", invalid="ignore"):
                scores.append([statistic.from_sums(sums + addition @ extra) for addition in additions])
        if statistic.exact is None:
            return np.concatenate(scores, axis=1)
        # The resamples are off by about as much as the full sample is.
        offset: Floats = np.nan_to_num(statistic.exact - statistic.from_sums(units.sum(axis=1, keepdims=True)))
        return np.concatenate(scores, axis=1) + offset

    def whole_rows(self, imagined: Imagined[SomeOutcome]) -> Iterator[Integers]:
        """Give how often each row, and then each imagined one, is in a resample, for scores that take no weights."""
        random, blocks = self._random("resamples"), self._block_of_row
        typical = 1 if self._weights is None else self._weights.mean()
        copies = np.round(imagined.weights / typical).clip(1).astype(int)
        for _ in range(self.resample_count):
            draws = random.poisson(size=self._blocks.shape[0])
            yield np.append(draws[blocks], copies * random.poisson(imagined.counts * self._imagined_share))

    def interval(self, estimate: float, lows: Floats, highs: Floats, bounds: tuple[float, float]) -> ConfidenceInterval:
        """Take each end from the resamples that lean toward it. Those in which the score is undefined are left out."""
        if self.unit_count < 2:
            unit = "row" if self._groups is None else "group"
            raise DatasetMissesDataError(f"One {unit} cannot show how a score varies. Pass more {unit}s.")
        tail = (1 - self._level) / 2
        tail = special.ndtr(special.ndtri(tail) * student_factor(self._unit_weights(), tail))
        lows, highs = lows[np.isfinite(lows)], highs[np.isfinite(highs)]
        low = min(np.quantile(lows, tail), estimate) if len(lows) else -np.inf
        high = max(np.quantile(highs, 1 - tail), estimate) if len(highs) else np.inf
        return ConfidenceInterval(estimate, float(max(low, bounds[0])), float(min(high, bounds[1])), self._level)

    def _unit_weights(self) -> Floats:
        if self._groups is not None:
            return self._groups.sizes(self._weights).astype(float)
        return np.ones(min(self.unit_count, MOST_UNITS)) if self._weights is None else self._weights

    def _random(self, purpose: str) -> np.random.Generator:
        return np.random.default_rng([self._random_seed, *purpose.encode()])

    def _batch_sizes(self, row_count: int) -> list[int]:
        """Divide the resamples so that the arrays of a batch stay in the processor's cache."""
        size = _DRAWS_AT_ONCE // row_count
        starts = range(0, self.resample_count, size)
        return [min(size, self.resample_count - start) for start in starts]

    @cached_property
    def _block_of_row(self) -> Integers:
        count = self.unit_count if self._groups is None else len(self._groups.classes)
        block_of_unit: Integers = self._random("blocks").permutation(count) % MOST_UNITS
        return block_of_unit if self._groups is None else block_of_unit[self._groups.codes]

    @cached_property
    def _blocks(self) -> sparse.csc_array:
        members = one_hot(self._block_of_row, self._block_of_row.max() + 1)
        if self._weights is not None:
            members.data = self._weights.copy()
        return members.T


def _dense(terms: Terms) -> Floats:
    return terms if isinstance(terms, np.ndarray) else terms.toarray()
