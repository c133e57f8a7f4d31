"""Limits on what a threshold may give, and the exact binomial bounds by which they also hold on new rows."""

import math
from collections.abc import Callable
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray
from scipy import special

from safeds_lite.data.tabular.typing._conversion import Floats
from safeds_lite.exceptions import ArgumentValueError
from safeds_lite.ml.metrics._counts import Tallies
from safeds_lite.ml.metrics._outcome import ClassOutcome
from safeds_lite.ml.metrics._undefined import divide


@dataclass(frozen=True)
class Rate:
    """A share of good rows that a constraint keeps high. `split` gives the good and the bad rows that it counts."""

    split: Callable[[Tallies], tuple[Floats, Floats]]
    needs_low_threshold: bool = False
    is_complement: bool = False

    def of(self, tallies: Tallies) -> Floats:
        """Give the share at each threshold, and 0 where no row counts."""
        good, bad = self.split(tallies)
        return np.nan_to_num(divide(good, good + bad))


RATES = {
    "min_precision": Rate(lambda rows: (rows.true_positives, rows.false_positives)),
    "min_recall": Rate(lambda rows: (rows.true_positives, rows.false_negatives), needs_low_threshold=True),
    "min_specificity": Rate(lambda rows: (rows.true_negatives, rows.false_positives)),
    "max_positive_rate": Rate(lambda rows: (rows.opposite().predicted, rows.predicted), is_complement=True),
}


@dataclass(frozen=True)
class Constraint:
    """One of `RATES`, and the value that the user gave it."""

    parameter: str
    value: float

    @property
    def rate(self) -> Rate:
        """What is limited."""
        return RATES[self.parameter]

    @property
    def least_share(self) -> float:
        """The share of good rows that is asked for."""
        return 1 - self.value if self.rate.is_complement else self.value

    def margins(self, shares: Floats) -> Floats:
        """Give by how much each share keeps the constraint. Below 0 it breaks it."""
        # 1 - 0.7 is not 0.3 in floating point, and exactly the limit is allowed.
        return shares - self.least_share + 1e-15 * self.rate.is_complement

    def promised_shares(self, outcome: ClassOutcome, thresholds: Floats, risk: float, evidence: float) -> Floats:
        """Give, for each threshold, the share that new rows fall below only with the chance `risk`.

        This is the bound of Clopper and Pearson, with each independent row counted as `evidence` rows.
        """
        tallies = outcome.ranking.tallies_at(thresholds)
        nearest = thresholds[np.abs(self.rate.of(tallies) - self.least_share).argmin()]
        unit = self._weight_of_one_observation(outcome, nearest, risk) / evidence
        good, bad = self.rate.split(tallies)
        bounds: Floats = special.betaincinv(good / unit, bad / unit + 1, risk)
        return np.nan_to_num(bounds)

    def _weight_of_one_observation(self, outcome: ClassOutcome, threshold: float, risk: float) -> float:
        """Find how much weight tells as much as one independent row, where the constraint is just met."""
        if outcome.weights is None and outcome.groups is None:
            return 1.0
        weights = np.ones(len(outcome.expected)) if outcome.weights is None else outcome.weights
        is_positive = outcome.expected.equal_to(outcome.positive_class)
        is_flagged = outcome.scores[outcome.positive_class] >= threshold
        good, bad = self.rate.split(_row_tallies(is_positive, is_flagged, weights))
        could_be_good, could_be_bad = map(
            np.maximum,
            *(
                self.rate.split(_row_tallies(is_positive, np.full(len(weights), flag), weights))
                for flag in (True, False)
            ),
        )
        share = self.least_share
        of_rows = (1 - share) * _typical(could_be_good) + share * _typical(could_be_bad)
        if outcome.groups is not None:
            good, bad = (outcome.groups.sizes(side) for side in (good, bad))
        sizes = good + bad
        if not (good.any() and bad.any()) or np.count_nonzero(sizes) < 2:
            # Nothing shows how alike the rows of a group are, so each group counts once.
            return max(of_rows, _typical(sizes))
        share = good.sum() / sizes.sum()
        measured = np.square(good - share * sizes).sum() / (sizes.sum() * share * (1 - share))
        # A spread that is measured on few groups is itself uncertain, as in Student's t.
        count, tail = max(sizes.sum() / _typical(sizes), 2), min(risk, 0.25)
        measured *= count / (count - 1) * (special.stdtrit(count - 1, tail) / special.ndtri(tail)) ** 2
        return max(of_rows, min(float(measured), _typical(sizes) if outcome.weights is None else np.inf))

    def __str__(self) -> str:
        return f"{self.parameter}={self.value}"


def out_of_reach(
    shares: dict[Constraint, Floats], confidence: float | None, outcome: ClassOutcome
) -> ArgumentValueError:
    """Make the error for constraints that no threshold keeps, with the most that one of them can be."""
    # Blame one that fails alone. Else keep as many as fit together, the recall first.
    kept: list[Constraint] = []
    is_allowed = np.ones(len(next(iter(shares.values()))), dtype=bool)
    margins = {each: each.margins(shares[each]) for each in shares}
    for failed in sorted(shares, key=lambda each: (margins[each].max() >= 0, not each.rate.needs_low_threshold)):
        if margins[failed][is_allowed].max() < 0:
            break
        kept.append(failed)
        is_allowed &= margins[failed] >= 0
    # Rounded toward what is easier, so that the value in the message can be passed as it is.
    best = math.floor(shares[failed][is_allowed].max() * 1e4) / 1e4
    word, value = ("lowest", 1 - best) if failed.rate.is_complement else ("highest", best)
    asked = " together with ".join(map(str, [failed, *kept]))
    if confidence is None:
        return ArgumentValueError(
            f"No threshold reaches {asked}. The {word} is {value:.4g}. Ask for that, or improve the model."
        )
    positives, negatives = (len(side.scores) for side in (outcome.ranking.positives, outcome.ranking.negatives))
    in_groups = "" if outcome.groups is None else f" in {np.count_nonzero(outcome.groups.sizes()):,} groups"
    return ArgumentValueError(
        f"{positives:,} positive and {negatives:,} negative rows{in_groups} cannot promise {asked} on new rows with "
        f"confidence={confidence}. The {word} that can be promised is {failed.parameter}={value:.4g}. Ask for that, "
        "add rows, improve the model, or lower confidence. With confidence=None it holds on these rows only."
    )


def _row_tallies(is_positive: NDArray[np.bool_], is_flagged: NDArray[np.bool_], weights: Floats) -> Tallies:
    return Tallies(
        *(weights * (flag & side) for flag in (is_flagged, ~is_flagged) for side in (is_positive, ~is_positive))
    )


def _typical(weights: Floats) -> float:
    """Give the mean weight as the weights themselves see it. The total over this is Kish's effective sample size."""
    return float(np.nan_to_num(divide(weights @ weights, weights.sum())))
