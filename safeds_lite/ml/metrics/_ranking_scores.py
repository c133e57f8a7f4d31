"""The scores of probabilities, and of any other numbers that rank the rows."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from safeds_lite._validation import quote
from safeds_lite.data.tabular.typing._conversion import Floats
from safeds_lite.exceptions import OutOfBoundsError
from safeds_lite.ml.metrics._bootstrap import Statistic, mean_of, one_hot
from safeds_lite.ml.metrics._outcome import ClassOutcome
from safeds_lite.ml.metrics._undefined import ZeroDivision, divide, fill_undefined

_MOST_RESAMPLED_LEVELS = 250


@dataclass(frozen=True)
class RankingScore:
    """A score of the path of true and false positives that a falling threshold takes."""

    name: str
    formula: Callable[[Floats, Floats], Floats]
    undefined_when: str
    greater_is_better: bool = True

    def score(self, outcome: ClassOutcome, zero_division: ZeroDivision = "warn") -> float:
        """Give the single value."""
        value = self.formula(*outcome.ranking.path())
        return float(fill_undefined(value, zero_division, self.name, self.undefined_when))

    def statistic(self, outcome: ClassOutcome) -> Statistic:
        """Count rows by where they stand among the positives' scores, or among an even selection of very many."""
        levels = outcome.ranking.corners()[0]
        levels = levels[:: -(-len(levels) // _MOST_RESAMPLED_LEVELS)]
        scores = outcome.scores[outcome.positive_class]
        above = levels.searchsorted(scores)
        is_tied = np.append(levels, np.inf)[above] == scores
        step_count = 2 * len(levels) + 2
        steps = step_count - 1 - 2 * above - is_tied

        def from_sums(sums: Floats) -> Floats:
            return self.formula(sums[step_count:].cumsum(axis=0), sums[:step_count].cumsum(axis=0))

        cells = steps + step_count * outcome.expected.equal_to(outcome.positive_class)
        return Statistic(one_hot(cells, 2 * step_count), from_sums)


@dataclass(frozen=True)
class ProbabilityScore:
    """The mean of a loss that each row's probabilities give."""

    name: str
    losses: Callable[[ClassOutcome], Floats]
    greater_is_better: bool = False

    def score(self, outcome: ClassOutcome, zero_division: ZeroDivision = "warn") -> float:
        """Give the single value, which is never undefined."""
        for label, scores in outcome.scores.items():
            # A sum of shares may pass 1 by a rounding error.
            if scores.min() < 0 or scores.max() > 1 + 1e-9:
                raise OutOfBoundsError(
                    f"{self.name} needs probabilities from 0 to 1, but the scores of {quote(label)} run from "
                    f"{scores.min()} to {scores.max()}. For other scores, use roc_auc or average_precision."
                )
        return float(np.average(self.losses(outcome), weights=outcome.weights))

    def statistic(self, outcome: ClassOutcome) -> Statistic:
        """Express the score through the sum of the losses."""
        return mean_of(self.losses(outcome))


def _roc_auc(true_positives: Floats, false_positives: Floats) -> Floats:
    area = np.trapezoid(true_positives, false_positives, axis=0)
    return divide(np.asarray(area), true_positives[-1] * false_positives[-1])


def _average_precision(true_positives: Floats, false_positives: Floats) -> Floats:
    precisions = np.nan_to_num(divide(true_positives, true_positives + false_positives))
    return divide((np.diff(true_positives, axis=0) * precisions[1:]).sum(axis=0), true_positives[-1])


def _errors(outcome: ClassOutcome, label: object) -> Floats:
    return np.abs(outcome.expected.equal_to(label) - outcome.scores[label])


def _log_losses(outcome: ClassOutcome) -> Floats:
    if len(outcome.scores) == 1 and outcome.positive_class in outcome.scores:
        of_expected = 1 - _errors(outcome, outcome.positive_class)
    else:
        of_expected = np.zeros(len(outcome.expected))
        for label, scores in outcome.scores.items():
            np.copyto(of_expected, scores, where=outcome.expected.equal_to(label))
    smallest = np.finfo(np.float64).eps
    losses: Floats = -np.log(of_expected.clip(smallest, 1 - smallest))
    return losses


RANKING_SCORES: list[RankingScore | ProbabilityScore] = [
    RankingScore("roc_auc", _roc_auc, "either no row or every row has the positive class"),
    RankingScore("average_precision", _average_precision, "no row has the positive class"),
    ProbabilityScore("log_loss", _log_losses),
    ProbabilityScore("brier_score", lambda outcome: _errors(outcome, outcome.require_positive_class()) ** 2),
]
