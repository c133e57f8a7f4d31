"""Two columns of labels, reduced in one pass to how often each pair of labels occurs."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Any

import numpy as np
import pyarrow as pa
from numpy.typing import NDArray

from safeds_lite.data.labeled._labels import Integers, Label, Labels
from safeds_lite.data.tabular.typing._floats import Floats
from safeds_lite.exceptions import LimitExceededError

MOST_CLASSES = 1_000
_MOST_TABULATED_PAIRS = 4_000_000

# Whole numbers of rows, or sums of weights.
Counts = NDArray[Any]


@dataclass(frozen=True)
class Tallies:
    """Hits and misses of a class against the rest, for many classes, thresholds or resamples at once.

    Where there are several classes, they are the first axis.
    """

    true_positives: Floats
    false_positives: Floats
    false_negatives: Floats
    true_negatives: Floats

    @property
    def expected(self) -> Floats:
        """The rows that have the class."""
        return self.true_positives + self.false_negatives

    @property
    def predicted(self) -> Floats:
        """The rows that were given the class."""
        return self.true_positives + self.false_positives

    @property
    def total(self) -> Floats:
        """All rows."""
        return self.expected + self.false_positives + self.true_negatives

    def opposite(self) -> Tallies:
        """Swap the class and the rest."""
        return Tallies(self.true_negatives, self.false_negatives, self.false_positives, self.true_positives)

    def as_two_classes(self) -> Tallies:
        """Stack the rest and the class."""
        return Tallies(*map(np.stack, zip(vars(self.opposite()).values(), vars(self).values(), strict=True)))

    def pooled(self) -> Tallies:
        """Add up the classes."""
        return Tallies(*(part.sum(axis=0) for part in vars(self).values()))

    def of_class(self, index: int) -> Tallies:
        """Pick one class."""
        return Tallies(*(part[index] for part in vars(self).values()))


@dataclass(frozen=True)
class LabelCounts:
    """The distinct pairs of expected and predicted class, as indices into the sorted classes, and their counts."""

    classes: list[Label]
    expected: Integers
    predicted: Integers
    counts: Counts

    def against_rest(self, label: object) -> LabelCounts:
        """Merge all other classes, which gives the classes False and True."""
        index = self.classes.index(label) if label in self.classes else -1
        return count_pairs(
            Labels((self.expected == index).view(np.uint8), [False, True]),
            Labels((self.predicted == index).view(np.uint8), [False, True]),
            self.counts,
            keep_absent=True,
        )

    def tallies(self) -> Tallies:
        """Count the hits and misses of each class."""
        hits = self.counts * (self.expected == self.predicted)
        misses = self.counts - hits
        true_positives, false_positives, false_negatives = (
            np.bincount(codes, counts, minlength=len(self.classes)).astype(np.float64)
            for codes, counts in [(self.expected, hits), (self.predicted, misses), (self.expected, misses)]
        )
        return complete_tallies(true_positives, false_positives, false_negatives)

    def check_fits_matrix(self) -> None:
        """Raise if a matrix with a row and a column for each class would be too large."""
        if len(self.classes) > MOST_CLASSES:
            raise LimitExceededError(
                f"The labels have {len(self.classes):,} classes, and this needs a matrix of them, for which the limit "
                f"is {MOST_CLASSES:,}. If the values are measurements, use RegressionMetrics. Else merge rare classes."
            )

    def matrix(self) -> Counts:
        """Lay the counts out with expected classes as rows."""
        self.check_fits_matrix()
        matrix = np.zeros((len(self.classes),) * 2, dtype=self.counts.dtype)
        matrix[self.expected, self.predicted] = self.counts
        return matrix


def complete_tallies(true_positives: Floats, false_positives: Floats, false_negatives: Floats) -> Tallies:
    """Add the true negatives, which follow from the rest because every row has one expected class."""
    expected = true_positives + false_negatives
    total = expected.sum(axis=0)
    true_negatives = total - expected - false_positives
    # What is left of a difference of summed weights must not pass for a count.
    true_negatives[true_negatives < total * 1e-14] = 0
    return Tallies(true_positives, false_positives, false_negatives, true_negatives)


def count_pairs(
    expected: Labels, predicted: Labels, weights: Counts | None, *, keep_absent: bool = False
) -> LabelCounts:
    """Count rows, or sum their weights, by pair of labels. Classes that no row has are dropped unless asked for."""
    width = len(predicted.classes)
    pairs, counts = count_codes(expected, predicted, weights)
    if weights is not None:
        counts = counts.astype(weights.dtype)
    sides = [(expected.classes, pairs // width), (predicted.classes, pairs % width)]
    present = [known if keep_absent else [known[code] for code in set(codes.tolist())] for known, codes in sides]
    classes = sorted({*present[0], *present[1]})
    expected_codes, predicted_codes = (recode(Labels(codes, known), classes) for known, codes in sides)
    return LabelCounts(classes, expected_codes, predicted_codes, counts)


def recode(labels: Labels, classes: list[Label]) -> Integers:
    """Give each row's index in another list of classes, or -1."""
    index_of = {label: index for index, label in enumerate(classes)}
    return np.array([index_of.get(label, -1) for label in labels.classes], dtype=np.int64)[labels.codes]


def count_codes(first: Labels, second: Labels, weights: Counts | None) -> tuple[Integers, Counts]:
    """Give the pairs that occur, each as `first * len(second.classes) + second`, and their counts."""
    width = len(second.classes)
    pair_count = len(first.classes) * width
    if weights is None and width == len(first.classes) == 2:
        # Three counts of bits are many times quicker than the scalar loop of `bincount`.
        left, right = np.packbits(first.codes), np.packbits(second.codes)
        both, firsts, seconds = map(_count_bits, (left & right, left, right))
        counts = np.array([len(first) - firsts - seconds + both, seconds - both, firsts - both, both])
        return np.flatnonzero(counts), counts[counts > 0]
    dtype = np.uint8 if pair_count < 256 else np.int64
    pairs = np.multiply(first.codes, width, dtype=dtype, casting="unsafe")
    pairs += second.codes.astype(dtype, copy=False)
    if pair_count > _MOST_TABULATED_PAIRS:
        present, indices = np.unique(pairs, return_inverse=True)
        return present, np.bincount(indices, weights)
    counts = np.bincount(pairs)
    present = np.flatnonzero(counts)
    return present, (counts if weights is None else np.bincount(pairs, weights))[present]


def _count_bits(packed: NDArray[np.uint8]) -> int:
    return int(pa.Array.from_buffers(pa.bool_(), 8 * len(packed), [None, pa.py_buffer(packed)]).true_count)
