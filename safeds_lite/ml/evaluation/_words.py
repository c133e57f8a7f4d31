"""Says in a sentence what a model does, for a reader who knows no metric."""

import numpy as np

from safeds_lite._validation import quote
from safeds_lite.data.tabular.containers import Table
from safeds_lite.ml.metrics._label_scores import RECALL
from safeds_lite.ml.metrics._metric import Metric, RegressorMetric, definition_of
from safeds_lite.ml.metrics._outcome import ClassOutcome, NumberOutcome


def describe_flags(outcome: ClassOutcome, target_name: str) -> str:
    """Describe a classifier that has a positive class."""
    own = outcome.counts.against_rest(outcome.positive_class).tallies().of_class(-1)
    wanted = f"{target_name} is {quote(outcome.positive_class)}"
    if not own.predicted:
        return f"It flags no row, and {wanted} in {_percent(own.expected / own.total)} of them."
    flags = f"It flags {_percent(own.predicted / own.total)} of rows"
    if not own.true_positives:
        return f"{flags}, but none in which {wanted}."
    found, precision = own.true_positives / own.expected, float(own.true_positives / own.predicted)
    right = f"about 1 flag in {1 / precision:,.0f} is" if precision < 0.4 else f"{_percent(precision)} of its flags are"
    return f"{flags} and finds {_percent(found)} of those in which {wanted}; {right} right."


def describe_classes(outcome: ClassOutcome, target_name: str) -> str:
    """Describe a classifier to which all classes are alike."""
    tallies, classes = outcome.counts.tallies(), outcome.counts.classes
    recalls, total = RECALL.formula(tallies), tallies.expected.sum()
    commonest, hardest = tallies.expected.argmax(), np.nanargmin(recalls)
    return (
        f"It gets {target_name} right in {_percent(tallies.true_positives.sum() / total)} of rows; always saying "
        f"{quote(classes[commonest])} would get {_percent(tallies.expected[commonest] / total)}. It does worst on "
        f"{quote(classes[hardest])}, of which it finds {_percent(recalls[hardest])}."
    )


def describe_errors(outcome: NumberOutcome, target_name: str) -> str:
    """Describe a regressor."""
    mean, median = (definition_of(RegressorMetric(name)) for name in ("mae", "mad"))
    return (
        f"It misses {target_name} by {_rounded(mean.score(outcome))} on average, and in half of the rows by at most "
        f"{_rounded(median.score(outcome))}. The best constant would miss by "
        f"{_rounded(mean.baseline(outcome, outcome))} on average."
    )


def describe_segments(segments: Table, name: str, metric: Metric, overall: float) -> str:
    """Name the worst of the segments whose whole interval is worse than the score of all rows."""
    sign = definition_of(metric).sign
    best_ends = segments[f"{metric.name}_{'high' if sign > 0 else 'low'}"].to_numpy()
    if not len(worse := np.flatnonzero(sign * best_ends < sign * overall)):
        return f"It is not clearly worse for any value of {name}."
    shown = segments.column_names[0], "row_count", metric.name
    segment, row_count, score = (segments[each][int(worse[0])] for each in shown)
    return (
        f"It is clearly worse where {name} is {'missing' if segment is None else quote(segment)}: its {metric.name} "
        f"in those {row_count:,} rows is {_rounded(score)}, against {_rounded(overall)} over all rows."
    )


def _percent(share: float | np.ndarray) -> str:
    """Never round a share that is neither none nor all to 0% or 100%."""
    margin = float(min(share, 1 - share))
    return f"{share:.{max(0, -int(np.floor(np.log10(margin))) - 2) if margin > 1e-12 else 0}%}"


def _rounded(value: float) -> str:
    return f"{float(f'{value:.3g}'):,.15g}"
