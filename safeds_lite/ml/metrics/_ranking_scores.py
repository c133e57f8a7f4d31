"""The scores of probabilities, and of any other numbers that rank the rows."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from safeds_lite._validation import quote
from safeds_lite.data.tabular.typing._floats import Floats
from safeds_lite.exceptions import OutOfBoundsError
from safeds_lite.ml.metrics._bootstrap import Bootstrap, Statistic, Terms, mean_of, one_hot
from safeds_lite.ml.metrics._definition import Definition
from safeds_lite.ml.metrics._imagined import imagine_scores
from safeds_lite.ml.metrics._outcome import ClassOutcome
from safeds_lite.ml.metrics._undefined import ZeroDivision, divide, fill_undefined

_MOST_RESAMPLED_LEVELS = 125


@dataclass(frozen=True)
class RankingScore(Definition[ClassOutcome]):
    """A score of the path of true and false positives that a falling threshold takes."""

    formula: Callable[[Floats, Floats], Floats]
    undefined_when: str

    def score(self, outcome: ClassOutcome, zero_division: ZeroDivision = "warn") -> float:
        """Give the single value."""
        value = self.formula(*outcome.ranking.path())
        return float(fill_undefined(value, zero_division, self.name, self.undefined_when))

    def resample(self, outcome: ClassOutcome, bootstrap: Bootstrap) -> Floats:
        """Count rows by where they stand among the positives' scores, or among an even selection of very many."""
        rows = outcome.against_rest()
        imagined = imagine_scores(rows)
        levels = outcome.ranking.corners()[0]
        levels = levels[:: -(-len(levels) // _MOST_RESAMPLED_LEVELS)]
        levels = np.unique(np.concatenate([levels, imagined.badly.scores[True], imagined.well.scores[True]]))
        step_count = 2 * len(levels) + 1

        def terms(rows: ClassOutcome) -> Terms:
            above = levels.searchsorted(rows.scores[True])
            is_tied = np.append(levels, np.inf)[above] == rows.scores[True]
            steps = step_count - 1 - 2 * above - is_tied
            return one_hot(steps + step_count * rows.expected.equal_to(True), 2 * step_count)

        def from_sums(sums: Floats) -> Floats:
            return self.formula(sums[step_count:].cumsum(axis=0), sums[:step_count].cumsum(axis=0))

        return bootstrap.through_sums(Statistic(terms, from_sums, self.score(outcome, np.nan)), rows, imagined)


@dataclass(frozen=True)
class ProbabilityScore(Definition[ClassOutcome]):
    """The mean of a loss that each row's probabilities give."""

    losses: Callable[[ClassOutcome], Floats]
    is_of_all_classes: bool = False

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

    def resample(self, outcome: ClassOutcome, bootstrap: Bootstrap) -> Floats:
        """Resample the sum of the losses."""
        has_all_scores = self.is_of_all_classes and len(outcome.scores) > 1
        rows = outcome if has_all_scores or outcome.positive_class is None else outcome.against_rest()
        return bootstrap.through_sums(mean_of(self.losses), rows, imagine_scores(rows))


def _roc_auc(true_positives: Floats, false_positives: Floats) -> Floats:
    area = np.trapezoid(true_positives, false_positives, axis=0)
    return divide(np.asarray(area), true_positives[-1] * false_positives[-1])


def _average_precision(true_positives: Floats, false_positives: Floats) -> Floats:
    precisions = true_positives / (true_positives + false_positives + np.finfo(np.float64).tiny)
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


def _squared_errors(outcome: ClassOutcome) -> Floats:
    return _errors(outcome, outcome.require_positive_class()) ** 2


RANKING_SCORES: list[Definition[ClassOutcome]] = [
    RankingScore("roc_auc", _roc_auc, "either no row or every row has the positive class", reads_scores=True),
    RankingScore("average_precision", _average_precision, "no row has the positive class", reads_scores=True),
    ProbabilityScore(
        "log_loss", _log_losses, is_of_all_classes=True, greater_is_better=False, bounds=(0, np.inf), reads_scores=True
    ),
    ProbabilityScore("brier_score", _squared_errors, greater_is_better=False, reads_scores=True),
]
