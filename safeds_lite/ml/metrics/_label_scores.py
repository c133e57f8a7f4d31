"""The scores of predicted labels.

Each has a formula over tallies, for many thresholds or resamples at once, and where scikit-learn has the score, that
function, which gives the single value from the counted pairs.
"""

import math
from collections.abc import Callable
from dataclasses import dataclass, field, replace
from functools import partial
from typing import Literal

import numpy as np
import sklearn
from scipy import sparse
from sklearn import metrics

from safeds_lite.data.labeled._labels import Label, Labels
from safeds_lite.data.tabular.typing._floats import Floats
from safeds_lite.ml.metrics._bootstrap import MOST_UNITS, Bootstrap, Statistic, Terms
from safeds_lite.ml.metrics._counts import LabelCounts, Tallies, complete_tallies, recode
from safeds_lite.ml.metrics._definition import Definition
from safeds_lite.ml.metrics._imagined import imagine_labels
from safeds_lite.ml.metrics._outcome import ClassOutcome
from safeds_lite.ml.metrics._undefined import ZeroDivision, divide, fill_undefined

Average = Literal["macro", "micro", "weighted", "samples"]


@dataclass(frozen=True)
class LabelScore(Definition[ClassOutcome]):
    """A score of each class against the rest, or with `is_per_class=False`, of all classes together."""

    formula: Callable[[Tallies], Floats]
    function: Callable[..., Floats] | None = None
    undefined_when: str = ""
    is_per_class: bool = True
    needs_matrix: bool = False
    average: Average | None = None
    options: dict[str, float] = field(default_factory=dict)

    def score(self, outcome: ClassOutcome, zero_division: ZeroDivision = "warn") -> float:
        """Give the single value."""
        counts = self._counts(outcome)
        if self.average in ("macro", "weighted"):
            values, weights = self.by_class(counts, zero_division), self._class_weights(counts.tallies())
            is_defined = ~np.isnan(values)
            return float(divide(values[is_defined] @ weights[is_defined], weights[is_defined].sum()))
        needs_formula = self.function is None or self.undefined_when
        value = float(self.from_tallies(counts.tallies())) if needs_formula else 0.0
        if self.function is not None and not math.isnan(value):
            average = {"average": self.average or "binary"} if self.is_per_class else {}
            value = float(self._call(counts, **average))
        return float(fill_undefined(value, zero_division, self.name, self.undefined_when))

    def by_formula(self, outcome: ClassOutcome) -> float:
        """Give the single value, or 0 if it is undefined, without the milliseconds of scikit-learn's checks."""
        return float(np.nan_to_num(self.from_tallies(self._counts(outcome).tallies())))

    def by_class(self, counts: LabelCounts, zero_division: ZeroDivision) -> Floats:
        """Give the value of each class."""
        values = self._call(counts, average=None, zero_division=np.nan)
        return fill_undefined(values, zero_division, f"{self.name} of some class", self.undefined_when)

    def from_tallies(self, tallies: Tallies) -> Floats:
        """Apply the formula to tallies of all classes, of which the last is the positive one."""
        if not self.is_per_class:
            return self.formula(tallies)
        if self.average in (None, "micro"):
            return self.formula(tallies.pooled() if self.average else tallies.of_class(-1))
        weights = self._class_weights(tallies) * (tallies.expected + tallies.predicted > 0)
        return divide((np.nan_to_num(self.formula(tallies)) * weights).sum(axis=0), weights.sum(axis=0))

    def at_thresholds(self, tallies: Tallies) -> Floats:
        """Apply the formula to tallies of the positive class."""
        values = self.formula(tallies) if self.is_about_one_class else self.from_tallies(tallies.as_two_classes())
        return np.where(np.isnan(values), 0, values)

    def resample(self, outcome: ClassOutcome, bootstrap: Bootstrap) -> Floats:
        """Resample the hits and misses of each class."""
        counts = self._counts(outcome)
        counts.check_fits_matrix()
        if bootstrap.can_merge_equal_rows and len(counts.counts) <= MOST_UNITS:
            rows = ClassOutcome(Labels(counts.expected, counts.classes), Labels(counts.predicted, counts.classes))
            repeats = counts.counts
        else:
            rows, repeats = outcome.against_rest() if self.is_about_one_class else outcome, None
        imagined = imagine_labels(rows, repeats)
        classes = list(dict.fromkeys([*counts.classes, *imagined.well.expected.classes]))
        statistic = Statistic(
            partial(_terms, classes=classes), lambda sums: self.from_tallies(complete_tallies(*np.split(sums, 3)))
        )
        return bootstrap.through_sums(statistic, rows, imagined, repeats)

    @property
    def is_about_one_class(self) -> bool:
        """Whether the score needs a positive class."""
        return self.is_per_class and self.average is None

    def averaged(self, average: Average | None) -> "LabelScore":
        """Average over the classes."""
        return self if average is None else replace(self, name=f"{self.name}_{average}", average=average)

    def _class_weights(self, tallies: Tallies) -> Floats:
        return tallies.expected if self.average == "weighted" else np.ones_like(tallies.expected)

    def _counts(self, outcome: ClassOutcome) -> LabelCounts:
        if self.needs_matrix:
            outcome.counts.check_fits_matrix()
        if not self.is_about_one_class:
            return outcome.counts
        can_average = f', or average over all classes (average="macro", or the metric "{self.name}_macro")'
        return outcome.counts.against_rest(outcome.require_positive_class(can_average if self.function else ""))

    def _call(self, counts: LabelCounts, **options: object) -> Floats:
        assert self.function is not None
        expected, predicted, weights = counts.expected, counts.predicted, counts.counts.astype(float)
        with sklearn.config_context(skip_parameter_validation=True, assume_finite=True):
            return self.function(expected, predicted, sample_weight=weights, **self.options, **options)


def _terms(outcome: ClassOutcome, classes: list[Label]) -> Terms:
    """Count each row as a true positive of its class, or as a false positive of one and a false negative of another."""
    assert outcome.predicted is not None
    expected, predicted = recode(outcome.expected, classes), recode(outcome.predicted, classes)
    is_miss = expected != predicted
    cells = np.column_stack([expected + is_miss * 2 * len(classes), predicted + len(classes)])
    counts = np.column_stack([np.ones(len(cells)), is_miss])
    starts = np.arange(0, cells.size + 1, 2)
    return sparse.csr_array((counts.ravel(), cells.ravel(), starts), shape=(len(cells), 3 * len(classes)))


def precision(tallies: Tallies) -> Floats:
    """The share of predicted positives that are right."""
    return divide(tallies.true_positives, tallies.predicted)


def recall(tallies: Tallies) -> Floats:
    """The share of positives that are found."""
    return divide(tallies.true_positives, tallies.expected)


def _accuracy(tallies: Tallies) -> Floats:
    return divide(tallies.true_positives.sum(axis=0), tallies.expected.sum(axis=0))


def _balanced_accuracy(tallies: Tallies) -> Floats:
    return divide(np.nansum(recall(tallies), axis=0), (tallies.expected > 0).sum(axis=0))


def _disagreement_by_chance(first: Floats, second: Floats) -> Floats:
    """How often two labelings with these class sizes would differ if they were independent."""
    shares, other_shares = divide(first, first.sum(axis=0)), divide(second, second.sum(axis=0))
    disagreement: Floats = (shares * (1 - other_shares)).sum(axis=0)
    return np.where(disagreement > 0, disagreement, np.nan)


def _agreement_beyond_chance(tallies: Tallies) -> Floats:
    return _disagreement_by_chance(tallies.expected, tallies.predicted) - (1 - _accuracy(tallies))


def _cohen_kappa(tallies: Tallies) -> Floats:
    return _agreement_beyond_chance(tallies) / _disagreement_by_chance(tallies.expected, tallies.predicted)


def _matthews_correlation(tallies: Tallies) -> Floats:
    spreads = [_disagreement_by_chance(sizes, sizes) for sizes in (tallies.expected, tallies.predicted)]
    return _agreement_beyond_chance(tallies) / np.sqrt(spreads[0] * spreads[1])


def fbeta(beta: float) -> LabelScore:
    """Define the F score in which recall counts `beta` times as much as precision."""
    name = f"f{np.format_float_positional(beta, trim='-')}"
    if beta == 0 or beta > 1e150:
        return replace(PRECISION if beta == 0 else RECALL, name=name)
    precision_share = 1 / (1 + beta**2)

    def formula(tallies: Tallies) -> Floats:
        misses = precision_share * tallies.false_positives + (1 - precision_share) * tallies.false_negatives
        return divide(tallies.true_positives, tallies.true_positives + misses)

    undefined_when = "no row has the class or is predicted to"
    return LabelScore(name, formula, metrics.fbeta_score, undefined_when, options={"beta": beta})


PRECISION = LabelScore(
    "precision", precision, metrics.precision_score, "no row is predicted as the class", needs_constraint="min_recall"
)
RECALL = LabelScore("recall", recall, metrics.recall_score, "no row has the class", needs_constraint="min_precision")
LABEL_SCORES = [
    LabelScore("accuracy", _accuracy, metrics.accuracy_score, is_per_class=False),
    PRECISION,
    RECALL,
    LabelScore(
        "specificity",
        lambda tallies: recall(tallies.opposite()),
        undefined_when="every row has the positive class",
        needs_constraint="min_recall",
    ),
    LabelScore(
        "negative_predictive_value",
        lambda tallies: precision(tallies.opposite()),
        undefined_when="every row is predicted as the positive class",
        needs_constraint="min_precision",
    ),
    LabelScore(
        "informedness",
        lambda tallies: recall(tallies) + recall(tallies.opposite()) - 1,
        undefined_when="either no row or every row has the positive class",
        bounds=(-1, 1),
    ),
    LabelScore(
        "markedness",
        lambda tallies: precision(tallies) + precision(tallies.opposite()) - 1,
        undefined_when="either no row or every row is predicted as the positive class",
        bounds=(-1, 1),
    ),
    LabelScore("balanced_accuracy", _balanced_accuracy, is_per_class=False),
    LabelScore(
        "matthews_correlation",
        _matthews_correlation,
        metrics.matthews_corrcoef,
        "only one class is expected, or only one is predicted",
        bounds=(-1, 1),
        is_per_class=False,
        needs_matrix=True,
    ),
    LabelScore(
        "cohen_kappa",
        _cohen_kappa,
        metrics.cohen_kappa_score,
        "only one class occurs",
        bounds=(-1, 1),
        is_per_class=False,
        needs_matrix=True,
    ),
]
