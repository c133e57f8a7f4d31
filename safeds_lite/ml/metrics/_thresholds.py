"""The best threshold, and tables of what each threshold gives."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Annotated, Any

import numpy as np
from sklearn.linear_model import LogisticRegression

from safeds_lite._immutable import Immutable
from safeds_lite._validation import AtLeast, Between, quote
from safeds_lite.data.labeled._labels import Labels
from safeds_lite.data.tabular.containers import Table
from safeds_lite.data.tabular.typing._conversion import Floats
from safeds_lite.exceptions import ArgumentValueError, LabelError
from safeds_lite.ml.metrics._constraints import RATES, Constraint, out_of_reach
from safeds_lite.ml.metrics._counts import Tallies
from safeds_lite.ml.metrics._label_scores import PRECISION, RECALL, LabelScore
from safeds_lite.ml.metrics._metric import ClassifierMetric
from safeds_lite.ml.metrics._outcome import ClassOutcome

_FEW_ROWS = 1_000
# The final model is not one of the folds' models, so their rows tell less about it. See benchmarks/coverage.py.
_EVIDENCE_OF_FOLDS = 0.7


@dataclass(frozen=True)
class BestThreshold:
    """A threshold, with the score, precision and recall that it gave on the rows it was chosen on."""

    threshold: float
    score: float
    precision: float
    recall: float


class ThresholdGoal(Immutable):
    """What a threshold is chosen for and, where a model tunes it, on how many folds."""

    metric: ClassifierMetric
    min_precision: Annotated[float | None, Between(0, 1)] = None
    min_recall: Annotated[float | None, Between(0, 1)] = None
    min_specificity: Annotated[float | None, Between(0, 1)] = None
    max_positive_rate: Annotated[float | None, Between(0, 1)] = None
    confidence: Annotated[float | None, Between(0, 1, inclusive=False)] = 0.9
    fold_count: Annotated[int, AtLeast(2)] = 5

    def __post_init__(self) -> None:
        super().__post_init__()
        definition = self.metric._definition
        if not isinstance(definition, LabelScore):
            raise ArgumentValueError(
                f"{self.metric.name} ignores the threshold, so it cannot choose one. Use a metric of labels, such as "
                '"f1" or "f2".'
            )
        if definition.is_about_one_class and (needed := definition.needs_constraint):
            sides = [each.rate.needs_low_threshold for each in self.constraints]
            if RATES[needed].needs_low_threshold not in sides:
                raise ArgumentValueError(
                    f"{self.metric.name} alone is best when nearly every row gets the same answer. "
                    f'Add {needed}=..., or use a metric that weighs both errors, such as "f2".'
                )

    @property
    def constraints(self) -> list[Constraint]:
        """The constraints that are set."""
        return [Constraint(name, value) for name in RATES if (value := getattr(self, name)) is not None]

    def find(self, outcome: ClassOutcome) -> BestThreshold:
        """Find the best of all thresholds; of equally good ones, that which finds the most positives."""
        _check_has_both_sides(outcome, "A threshold")
        return self._best(outcome, outcome, evidence=1, must_hold=True)

    def find_for_new_rows(self, outcome: ClassOutcome, *, must_hold: bool = True) -> float:
        """Find a threshold on out-of-fold probabilities, for the model that is then fitted on all rows.

        If none keeps the constraints, raise; or with `must_hold=False`, take the one that comes nearest.
        """
        _check_has_both_sides(outcome, "A threshold")
        rarer_count = min(len(outcome.ranking.positives.scores), len(outcome.ranking.negatives.scores))
        is_exact = rarer_count > _FEW_ROWS or (self.constraints and self.confidence is None)
        judged = outcome if is_exact else _softened(outcome)
        threshold = self._best(outcome, judged, _EVIDENCE_OF_FOLDS, must_hold).threshold
        # Halfway down to the next score decides these rows the same, and leaves new ones a margin.
        below = outcome.ranking.highest_below(threshold)
        return 0.0 if below is None else max((below + threshold) / 2, float(np.nextafter(below, np.inf)))

    def _best(self, outcome: ClassOutcome, judged: ClassOutcome, evidence: float, must_hold: bool) -> BestThreshold:
        """Find the threshold that scores best on `judged`, of those that keep the constraints on `outcome`."""
        thresholds, tallies = judged.ranking.corners()
        scores = self.metric._definition.at_thresholds(tallies)
        merits = scores * self.metric._sign
        if self.constraints:
            shares = self._shares(outcome, thresholds, evidence)
            margins = np.min([each.margins(shares[each]) for each in shares], axis=0)
            if must_hold and margins.max() < 0:
                raise out_of_reach(shares, self.confidence, outcome)
            merits[margins < min(0, margins.max())] = -np.inf
        best = int(merits.argmax())
        chosen = tallies.of_class(best)
        values = thresholds[best], scores[best], PRECISION.at_thresholds(chosen), RECALL.at_thresholds(chosen)
        return BestThreshold(*map(float, values))

    def _shares(self, outcome: ClassOutcome, thresholds: Floats, evidence: float) -> dict[Constraint, Floats]:
        if self.confidence is None:
            tallies = outcome.ranking.tallies_at(thresholds)
            return {each: each.rate.of(tallies) for each in self.constraints}
        # A threshold can be too high or too low. Of the constraints on one side, only the tightest can break first.
        risk = (1 - self.confidence) / len({each.rate.needs_low_threshold for each in self.constraints})
        return {each: each.promised_shares(outcome, thresholds, risk, evidence) for each in self.constraints}


def decide(scores: Mapping[Any, Floats], positive_class: Any, threshold: float) -> Labels:
    """Give the positive class where its score reaches the threshold, and elsewhere the likeliest other class."""
    others = [label for label in scores if label != positive_class]
    is_positive = scores[positive_class] >= threshold
    if len(others) == 1:
        return Labels(is_positive.view(np.uint8), [*others, positive_class])
    likeliest = np.argmax([scores[label] for label in others], axis=0)
    return Labels(np.where(is_positive, len(others), likeliest), [*others, positive_class])


def roc_curve(outcome: ClassOutcome) -> Table:
    """Tabulate the ROC curve, from a threshold that no row reaches down to the lowest score."""
    _check_has_both_sides(outcome, "A ROC curve")
    thresholds, tallies = _falling(outcome, np.append(outcome.ranking.distinct_scores, np.inf))
    return Table(
        {
            "threshold": thresholds,
            "false_positive_rate": tallies.false_positives / outcome.ranking.negatives.total,
            "true_positive_rate": RECALL.at_thresholds(tallies),
        }
    )


def precision_recall_curve(outcome: ClassOutcome) -> Table:
    """Tabulate precision and recall at each distinct score, from the highest down."""
    return _score_table(outcome, [PRECISION, RECALL], with_counts=False)


def threshold_table(outcome: ClassOutcome, beta: float) -> Table:
    """Tabulate the four counts, precision, recall and F scores at each distinct score, from the highest down."""
    f_scores = [ClassifierMetric.fbeta(each)._definition for each in (1, beta)]
    return _score_table(outcome, [PRECISION, RECALL, *f_scores], with_counts=True)


def _softened(outcome: ClassOutcome) -> ClassOutcome:
    """Count each row half as its label, and half as what a smooth curve through all labels expects at its score.

    Among few positives, a single one can otherwise pull the best threshold far from where the others put it.
    """
    label = outcome.positive_class
    scores, is_positive = outcome.scores[label], outcome.expected.equal_to(label)
    weights = np.ones(len(scores)) if outcome.weights is None else outcome.weights / outcome.weights.mean()
    logits = np.log((scores + 1e-3) / (1 - scores + 1e-3))[:, np.newaxis]
    curve = LogisticRegression(C=100, solver="newton-cholesky").fit(logits, is_positive, weights)
    shares = (is_positive + curve.predict_proba(logits)[:, 1]) / 2
    both_ways = Labels(np.repeat([1, 0], len(scores)), [None, label])
    return ClassOutcome(
        both_ways, None, {label: np.tile(scores, 2)}, label, np.append(shares, 1 - shares) * np.tile(weights, 2)
    )


def _score_table(outcome: ClassOutcome, scores: list[LabelScore], *, with_counts: bool) -> Table:
    if not outcome.ranking.positives.total:
        _check_has_both_sides(outcome, "Recall")
    thresholds, tallies = _falling(outcome, outcome.ranking.distinct_scores)
    count_type = np.int64 if outcome.weights is None else np.float64
    counts = {name: values.astype(count_type) for name, values in vars(tallies).items()} if with_counts else {}
    return Table({"threshold": thresholds, **counts, **{score.name: score.at_thresholds(tallies) for score in scores}})


def _falling(outcome: ClassOutcome, rising: Floats) -> tuple[Floats, Tallies]:
    return rising[::-1], Tallies(*(part[::-1] for part in vars(outcome.ranking.tallies_at(rising)).values()))


def _check_has_both_sides(outcome: ClassOutcome, what: str) -> None:
    if not (outcome.ranking.positives.total and outcome.ranking.negatives.total):
        raise LabelError(
            f"{what} needs rows with and rows without the positive class {quote(outcome.positive_class)}, but these "
            "rows are all of one kind. Use more rows, or a stratified split."
        )
