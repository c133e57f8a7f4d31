"""Limits on what a threshold may give, and the exact binomial bounds by which they also hold on new rows."""

import math
from collections.abc import Callable
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray
from scipy import special

from safeds_lite.data.labeled._labels import Integers, Labels
from safeds_lite.data.tabular.typing._floats import Floats
from safeds_lite.exceptions import ArgumentValueError
from safeds_lite.ml.metrics._counts import Tallies
from safeds_lite.ml.metrics._evidence import observation_weights, typical_weight
from safeds_lite.ml.metrics._outcome import ClassOutcome
from safeds_lite.ml.metrics._ranking import Ranking
from safeds_lite.ml.metrics._undefined import divide

# Set by simulation; benchmarks/promises.py shows what they give. Scores that come in steps, as a tree's do, jump when
# the model is fitted anew, so less of the folds' disagreement is put down to chance.
_LEAST_DOUBT = 4 / 3
_DISPERSION_BY_CHANCE = 1.75
_DISPERSION_BY_CHANCE_WITH_STEPS = 0.75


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

    def promised_shares(self, outcome: ClassOutcome, thresholds: Floats, risk: float, folds: Integers | None) -> Floats:
        """Give, for each threshold, the share that new rows fall below only with the chance `risk`.

        This is the bound of Clopper and Pearson. With `folds`, the scores are out-of-fold ones, and the bound is for a
        model that is fitted anew.
        """
        tallies = outcome.ranking.tallies_at(thresholds)
        nearest = thresholds[np.abs(self.rate.of(tallies) - self.least_share).argmin()]
        unit = self._weight_of_one_observation(outcome, nearest)
        units = unit if folds is None else unit * self._doubt_about_refit(outcome, thresholds, folds, unit)
        good, bad = self.rate.split(tallies)
        bounds: Floats = special.betaincinv(good / units, bad / units + 1, risk)
        return np.nan_to_num(bounds)

    def _doubt_about_refit(self, outcome: ClassOutcome, thresholds: Floats, folds: Integers, unit: float) -> Floats:
        """Give the factor by which the share of a new model varies more than that of the rows at hand.

        Where the folds' shares differ more than chance explains, their models differ, and the final one will as much.
        """
        label, fold_numbers = outcome.positive_class, np.unique(folds)
        scores, is_positive = outcome.scores[label], outcome.expected.equal_to(label)
        shares = self.rate.of(outcome.ranking.tallies_at(thresholds))
        squares = np.zeros(len(thresholds))
        for rows in (folds == number for number in fold_numbers):
            ranking = Ranking(
                scores[rows], is_positive[rows], None if outcome.weights is None else outcome.weights[rows]
            )
            good, bad = self.rate.split(ranking.tallies_at(thresholds))
            squares += np.nan_to_num(divide((good - shares * (good + bad)) ** 2, good + bad))
        # Pearson's chi-squared over its degrees of freedom, which is 1 on average if the models are the same.
        expected = unit * shares * (1 - shares) * (len(fold_numbers) - 1)
        dispersion = np.divide(squares, expected, out=np.zeros(len(squares)), where=expected > 0)
        has_steps = len(outcome.ranking.distinct_scores) < len(scores) / 2
        by_chance = _DISPERSION_BY_CHANCE_WITH_STEPS if has_steps else _DISPERSION_BY_CHANCE
        doubt: Floats = _LEAST_DOUBT + len(fold_numbers) * np.maximum(dispersion - by_chance, 0)
        return doubt

    def _weight_of_one_observation(self, outcome: ClassOutcome, threshold: float) -> float:
        """Find how much weight tells as much as one independent row, where the constraint is just met."""
        if outcome.weights is None and outcome.groups is None:
            return 1.0
        weights = np.ones(len(outcome.expected)) if outcome.weights is None else outcome.weights
        is_positive = outcome.expected.equal_to(outcome.positive_class)
        is_flagged = outcome.scores[outcome.positive_class] >= threshold
        (good, bad), *extremes = (
            self.rate.split(_row_tallies(is_positive, flags, weights)) for flags in (is_flagged, np.True_, np.False_)
        )
        # Bad rows are few, and may be heavier than these show. So all rows that could be bad count too.
        could_be_good, could_be_bad = map(np.maximum, *extremes)
        share = self.least_share
        of_rows = (1 - share) * typical_weight(could_be_good) + share * typical_weight(could_be_bad)
        # Without groups each row is one, which shows whether the heavy rows are those that go wrong.
        groups = outcome.groups or Labels(np.arange(len(weights)), [None] * len(weights))
        everything = Labels(np.zeros(len(weights), dtype=np.uint8), [None])
        [measured] = observation_weights(np.sign(good), everything, good + bad, groups)
        return max(of_rows, float(measured))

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


def _row_tallies(is_positive: NDArray[np.bool_], is_flagged: NDArray[np.bool_] | np.bool_, weights: Floats) -> Tallies:
    return Tallies(
        *(weights * (flag & side) for flag in (is_flagged, ~is_flagged) for side in (is_positive, ~is_positive))
    )
