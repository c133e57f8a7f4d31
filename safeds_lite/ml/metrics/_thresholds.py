"""The best threshold, and tables of what each threshold gives."""

import math
import warnings
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass, replace
from typing import Annotated

import numpy as np
from sklearn.exceptions import ConvergenceWarning
from sklearn.linear_model import LogisticRegression

from safeds_lite._immutable import Immutable
from safeds_lite._validation import AtLeast, Between, quote
from safeds_lite.data.labeled._labels import Integers, Label, Labels
from safeds_lite.data.tabular.containers import Table
from safeds_lite.data.tabular.typing._floats import Floats
from safeds_lite.exceptions import ArgumentValueError, LabelError
from safeds_lite.ml.metrics._constraints import RATES, Constraint, out_of_reach
from safeds_lite.ml.metrics._costs import ColumnCost
from safeds_lite.ml.metrics._counts import Tallies
from safeds_lite.ml.metrics._definition import Definition
from safeds_lite.ml.metrics._label_scores import PRECISION, RECALL, LabelScore
from safeds_lite.ml.metrics._metric import ClassifierMetric, definition_of, label_score_of
from safeds_lite.ml.metrics._outcome import ClassOutcome, mean_one_weights

_FEW_ROWS = 1_000
_THRESHOLDS_AT_ONCE = 100


@dataclass(frozen=True)
class BestThreshold:
    """A threshold, and what it gave on the rows that it was chosen on. `best_threshold` returns it.

    Parameters
    ----------
    threshold
        A row is positive when its score is at or above this.
    score
        The value of the metric that it was chosen for.
    precision
        The share of the flagged rows that are positive.
    recall
        The share of the positive rows that are flagged.

    Examples
    --------
    >>> from safeds_lite import ClassificationMetrics
    >>> ClassificationMetrics.best_threshold([0.1, 0.3, 0.8], [0, 1, 1])
    BestThreshold(threshold=0.3, score=1.0, precision=1.0, recall=1.0)
    """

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
        definition = definition_of(self.metric)
        if definition.reads_scores:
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
        thresholds, tallies = outcome.ranking.corners()
        allowed = self._allowed(outcome, thresholds, None, must_hold=True)
        best, score = self._best(outcome, thresholds, tallies, allowed)
        chosen = tallies.of_class(best)
        values = thresholds[best], score, PRECISION.at_thresholds(chosen), RECALL.at_thresholds(chosen)
        return BestThreshold(*map(float, values))

    def find_for_new_rows(self, outcome: ClassOutcome, folds: Integers, *, must_hold: bool = True) -> float:
        """Find a threshold on out-of-fold probabilities, for the model that is then fitted on all rows.

        `folds` numbers the fold of each row. If no threshold keeps the constraints, raise; or with `must_hold=False`,
        take the one that comes nearest.
        """
        _check_has_both_sides(outcome, "A threshold")
        rarer_count = min(len(outcome.ranking.positives.scores), len(outcome.ranking.negatives.scores))
        is_exact = rarer_count > _FEW_ROWS or (self.constraints and self.confidence is None)
        judged = outcome if is_exact or not isinstance(definition_of(self.metric), LabelScore) else _softened(outcome)
        thresholds, tallies = judged.ranking.corners()
        allowed = self._allowed(outcome, thresholds, folds, must_hold)
        threshold = float(thresholds[self._best(judged, thresholds, tallies, allowed)[0]])
        # Halfway down to the next score decides these rows the same, and leaves new ones a margin.
        below = outcome.ranking.highest_below(threshold)
        return 0.0 if below is None else max((below + threshold) / 2, float(np.nextafter(below, np.inf)))

    def _best(
        self, outcome: ClassOutcome, thresholds: Floats, tallies: Tallies, allowed: Integers | None
    ) -> tuple[int, float]:
        """Give the position and the score of the best threshold, of those allowed or of all."""
        definition = definition_of(self.metric)
        if isinstance(definition, LabelScore):
            scores = definition.at_thresholds(tallies)
        elif isinstance(definition, ColumnCost):
            scores = definition.at_thresholds(outcome, thresholds)
        else:
            return _search(definition, outcome, thresholds, np.arange(len(thresholds)) if allowed is None else allowed)
        merits = scores * definition.sign
        best = int(merits.argmax() if allowed is None else allowed[merits[allowed].argmax()])
        return best, float(scores[best])

    def _allowed(
        self, outcome: ClassOutcome, thresholds: Floats, folds: Integers | None, must_hold: bool
    ) -> Integers | None:
        """Give the positions of the thresholds that keep the constraints, if there are constraints."""
        if not self.constraints:
            return None
        if self.confidence is None:
            tallies = outcome.ranking.tallies_at(thresholds)
            shares = {each: each.rate.of(tallies) for each in self.constraints}
        else:
            # A threshold can be too high or too low. Of the constraints on one side, only the tightest can break first.
            risk = (1 - self.confidence) / len({each.rate.needs_low_threshold for each in self.constraints})
            shares = {each: each.promised_shares(outcome, thresholds, risk, folds) for each in self.constraints}
        margins = np.min([each.margins(shares[each]) for each in shares], axis=0)
        if must_hold and margins.max() < 0:
            raise out_of_reach(shares, self.confidence, outcome)
        return np.flatnonzero(margins >= min(0, margins.max()))


def decide(scores: Mapping[Label, Floats], positive_class: Label, threshold: float) -> Labels:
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
    f_scores = [label_score_of(ClassifierMetric.fbeta(each)) for each in (1, beta)]
    return _score_table(outcome, [PRECISION, RECALL, *f_scores], with_counts=True)


def _search(
    definition: Definition[ClassOutcome], outcome: ClassOutcome, thresholds: Floats, positions: Integers
) -> tuple[int, float]:
    """Find the best threshold for a score that must read all rows for each: on a grid, and again around its best."""
    label, sizes = outcome.positive_class, outcome.expected.sizes()
    scores = dict(outcome.scores)
    if len(scores) == 1:
        # Nothing tells which of the other classes a row would get, so it gets the commonest.
        others = [index for index in np.argsort(-sizes) if outcome.expected.classes[index] != label]
        scores[outcome.expected.classes[others[0]]] = -scores[label]
    tried: dict[int, float] = {}
    while True:
        step = -(-len(positions) // _THRESHOLDS_AT_ONCE)
        # Functions warn at thresholds that nobody would choose, such as one that no row reaches.
        with warnings.catch_warnings(action="ignore"):
            for position in {*positions[::step].tolist(), int(positions[-1])}.difference(tried):
                decided = replace(outcome, predicted=decide(scores, label, thresholds[position]))
                tried[position] = math.nan
                with suppress(ZeroDivisionError):
                    tried[position] = definition.score(decided, math.nan)
        best = max(sorted(tried), key=lambda each: np.nan_to_num(tried[each] * definition.sign, nan=-math.inf))
        if step == 1:
            return best, tried[best]
        place = int(positions.searchsorted(best))
        positions = positions[max(place - 2 * step, 0) : place + 2 * step]


def _softened(outcome: ClassOutcome) -> ClassOutcome:
    """Count each row half as its label, and half as what a smooth curve through all labels expects at its score.

    Among few positives, a single one can otherwise pull the best threshold far from where the others put it.
    """
    label = outcome.positive_class
    scores, is_positive = outcome.scores[label], outcome.expected.equal_to(label)
    weights = mean_one_weights(outcome)
    logits = np.log((scores + 1e-3) / (1 - scores + 1e-3))[:, np.newaxis]
    # Where the scores tell nothing, the solver starts at the answer, and warns that it finds no better one.
    with warnings.catch_warnings(action="ignore", category=ConvergenceWarning):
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
