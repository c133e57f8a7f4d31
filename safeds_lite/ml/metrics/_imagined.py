"""Rows that a small sample may have missed.

Five positives that were all found do not show that none is ever missed, but every resample of them says so. So the bad
end of an interval is computed with a fraction of a row of each class that is answered badly, and the good end with the
same rows answered well. For a share such as recall this is between Jeffreys' interval and Clopper and Pearson's.
"""

from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import Generic

import numpy as np

from safeds_lite.data.labeled._labels import Integers, Label, Labels
from safeds_lite.data.tabular.typing._floats import Floats
from safeds_lite.ml.metrics._counts import recode
from safeds_lite.ml.metrics._evidence import observation_weights
from safeds_lite.ml.metrics._outcome import ClassOutcome, NumberOutcome, SomeOutcome

# Half a row is Jeffreys' prior. This and `_rows_to_imagine` are checked by benchmarks/promises.py.
_LABEL_ROWS = 0.5
_FEW_ROWS = 3
_ROWS_THAT_SHOW_LIKENESS = 10


@dataclass(frozen=True)
class Imagined(Generic[SomeOutcome]):
    """The same rows with bad and with good answers. Each counts as `counts` observations of weight `weights`."""

    badly: SomeOutcome
    well: SomeOutcome
    counts: Floats
    weights: Floats


def imagine_labels(outcome: ClassOutcome, repeats: Integers | None = None) -> Imagined[ClassOutcome]:
    """Imagine that each class is taken for the commonest one, and the commonest for each other."""
    predicted = outcome.predicted
    assert predicted is not None
    expected, mistaken, counts = _confusions(outcome, repeats)
    well = ClassOutcome(expected, expected, named_positive_class=outcome.positive_class)
    weights = _weights(
        outcome,
        lambda: np.equal(recode(predicted, outcome.expected.classes), outcome.expected.codes).astype(float),
        expected,
    )
    return Imagined(replace(well, predicted=mistaken), well, counts * _LABEL_ROWS, weights)


def imagine_scores(outcome: ClassOutcome) -> Imagined[ClassOutcome]:
    """Imagine rows with a perfect score, or with the worse of their class's worst and of another class's median."""
    expected, mistaken, counts = _confusions(outcome)
    is_counted = np.ones(len(outcome.expected), dtype=bool) if outcome.weights is None else outcome.weights > 0
    rows = {label: np.flatnonzero(outcome.expected.equal_to(label) & is_counted) for label in expected.classes}

    def own_scores(label: Label, of_class: Label) -> Floats:
        # With scores of the positive class only, those of the rest are their opposite.
        is_known = label in outcome.scores
        scores = outcome.scores[label if is_known else outcome.positive_class][rows[of_class]]
        return scores if is_known else -scores

    def badly_answered_row(label: Label, other: Label) -> int:
        candidates = []
        if len(scores := own_scores(label, label)):
            candidates.append((scores.min(), rows[label][scores.argmin()]))
        if len(scores := own_scores(label, other)):
            middle = np.argpartition(scores, len(scores) // 2)[len(scores) // 2]
            candidates.append((scores[middle], rows[other][middle]))
        return int(min(candidates)[1])

    def values() -> Floats:
        of_own_class = np.zeros(len(outcome.expected))
        for label in rows:
            of_own_class[rows[label]] = own_scores(label, label)
        return of_own_class

    pairs = zip(expected.codes, mistaken.codes, strict=True)
    copied = [badly_answered_row(expected.classes[code], expected.classes[other]) for code, other in pairs]
    bad = {label: scores[copied] for label, scores in outcome.scores.items()}
    good = {
        label: np.where(expected.equal_to(label), scores.max(initial=1), scores.min(initial=0))
        for label, scores in outcome.scores.items()
    }
    badly, well = (ClassOutcome(expected, None, scores, outcome.positive_class) for scores in (bad, good))
    counts *= _rows_to_imagine(min(map(len, rows.values())))
    return Imagined(badly, well, counts, _weights(outcome, values, expected))


def imagine_numbers(outcome: NumberOutcome, losses: Floats | None = None) -> Imagined[NumberOutcome]:
    """Imagine a row with an error beyond that of the largest loss, or one far from the mean with no error."""
    losses = np.abs(outcome.predicted - outcome.expected) if losses is None else losses
    is_counted = np.ones(len(losses), dtype=bool) if outcome.weights is None else outcome.weights > 0
    worst = np.where(is_counted, losses, -1).argmax(axis=0, keepdims=True)
    distances = np.abs(outcome.expected - outcome.expected.mean())
    farthest = outcome.expected[np.where(is_counted, distances, -1).argmax(axis=0, keepdims=True)]
    everything = Labels(np.zeros(len(losses), dtype=np.uint8), [None])
    weights = observation_weights(losses, everything, outcome.weights, outcome.groups)
    count = max(everything.sizes(outcome.weights)[0] / weights[0], _FEW_ROWS)
    expected = outcome.expected[worst]
    badly = NumberOutcome(expected, expected + stretch(count) * (outcome.predicted[worst] - expected))
    return Imagined(badly, NumberOutcome(farthest, farthest), np.array([_rows_to_imagine(count)]), weights)


def imagine_directions(outcome: NumberOutcome) -> Imagined[NumberOutcome]:
    """Imagine a step up, from a first row that does not count, which is predicted as a step down or up."""
    up = np.array([0.0, 1.0])
    weights = imagine_numbers(outcome).weights.repeat(2)
    return Imagined(NumberOutcome(up, -up), NumberOutcome(up, up), up * _LABEL_ROWS, weights)


def share_for_pairs(first: SomeOutcome, second: SomeOutcome, *, by_scores: bool) -> float:
    """Give the share of their weight that imagined rows get when one model answers them well and another badly.

    A label is right or wrong. Numbers hardly go from one extreme to the other, least of all if the models are alike.
    """
    if isinstance(first, NumberOutcome):
        return _distance(first.predicted - first.expected, second.predicted - second.expected) / 2
    if not by_scores:
        return 1.0
    distances: list[float] = [
        _distance(*(side.scores[label] - side.scores[label].mean() for side in (first, second)))
        for label in first.scores.keys() & second.scores.keys()
    ]
    # A few rows of a class cannot show that the models treat it alike.
    sizes = first.expected.sizes()
    return min(1.0, max([*distances, _ROWS_THAT_SHOW_LIKENESS / float(sizes[sizes > 0].min())])) / 2


def stretch(count: float) -> float:
    """Give the factor by which to go beyond the largest of some values, which among few is far from the largest."""
    return float(1 + 2 / np.sqrt(count))


def _distance(first: Floats, second: Floats) -> float:
    """Give 0 for equal values, and about 1 for values around 0 that have nothing to do with each other."""
    size = np.hypot(np.linalg.norm(first), np.linalg.norm(second))
    return min(1.0, float(np.linalg.norm(first - second) / size)) if size else 0.0


def _rows_to_imagine(row_count: float) -> float:
    """Count an extreme number as less than a wrong label, except among few rows, whose resamples spread too little."""
    return 0.2 + _FEW_ROWS / max(row_count, _FEW_ROWS)


def _confusions(outcome: ClassOutcome, repeats: Integers | None = None) -> tuple[Labels, Labels, Floats]:
    """Pair the commonest class with each other one, both ways round, and give each pair its share of the doubt."""
    size_of = dict(zip(outcome.expected.classes, np.bincount(outcome.expected.codes, repeats), strict=False))
    classes = sorted(label for label, size in size_of.items() if size)
    if len(classes) == 1:
        # A row that is answered badly needs another class. If no other is known, None stands for it.
        classes.append(next((each for each in [*outcome.classes, *outcome.scores] if each != classes[0]), None))
    sizes = np.array([size_of.get(label) or 0.5 for label in classes])
    commonest = np.full(len(classes) - 1, sizes.argmax())
    others = np.delete(np.arange(len(classes)), sizes.argmax())
    # Rare classes get the most. The errors of many classes partly cancel, so the shares add up as squares.
    shares = 1 / sizes[others] / np.linalg.norm(1 / sizes[others])
    expected, mistaken = np.append(others, commonest), np.append(commonest, others)
    return Labels(expected, classes), Labels(mistaken, classes), np.tile(shares, 2)


def _weights(outcome: ClassOutcome, values: Callable[[], Floats], imagined: Labels) -> Floats:
    if outcome.weights is None and outcome.groups is None:
        return np.ones(len(imagined))
    by_class = observation_weights(values(), outcome.expected, outcome.weights, outcome.groups)
    # A class that is not among the expected ones has the index -1.
    return np.append(by_class, by_class.max())[recode(imagined, outcome.expected.classes)]
