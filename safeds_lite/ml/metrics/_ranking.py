"""Scores of the positive and of the negative rows, sorted apart: the counts at any threshold are then two look-ups."""

from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from safeds_lite.data.tabular.typing._floats import Floats
from safeds_lite.ml.metrics._counts import Tallies


class _SortedScores:
    def __init__(self, scores: Floats, weights: Floats | None, rows: NDArray[np.bool_]) -> None:
        self.scores = scores.compress(rows)
        self._weight_from: Floats | None = None
        if weights is None:
            self.scores.sort()
        else:
            order = self.scores.argsort()
            self.scores = self.scores[order]
            self._weight_from = np.append(weights.compress(rows)[order[::-1]].cumsum()[::-1], 0)
        self.total = float(len(self.scores) if self._weight_from is None else self._weight_from[0])

    def weight_from(self, positions: NDArray[np.intp]) -> Floats:
        if self._weight_from is None:
            return np.subtract(self.total, positions, dtype=np.float64)
        return self._weight_from[positions]

    def at_or_above(self, thresholds: Floats) -> Floats:
        return self.weight_from(self.scores.searchsorted(thresholds))

    def above(self, thresholds: Floats) -> Floats:
        return self.weight_from(self.scores.searchsorted(thresholds, side="right"))


class Ranking:
    """How a threshold divides the rows. A row is positive when its score is at or above the threshold."""

    def __init__(self, scores: Floats, is_positive: NDArray[np.bool_], weights: Floats | None) -> None:
        counts = True if weights is None else weights > 0
        self.positives = _SortedScores(scores, weights, is_positive & counts)
        self.negatives = _SortedScores(scores, weights, ~is_positive & counts)

    @cached_property
    def distinct_scores(self) -> Floats:
        """Every threshold that makes a difference, from the lowest up."""
        # A stable sort merges the two sorted runs in one pass.
        merged = np.sort(np.concatenate([self.positives.scores, self.negatives.scores]), kind="stable")
        return merged[_starts_of_ties(merged)]

    def tallies_at(self, thresholds: Floats) -> Tallies:
        """Count hits and misses at each threshold."""
        return self._tallies(self.positives.at_or_above(thresholds), self.negatives.at_or_above(thresholds))

    def corners(self) -> tuple[Floats, Tallies]:
        """Give the thresholds at which a positive row is gained, from the lowest up, and last one above all scores.

        Any other threshold only adds false positives to one of these.
        """
        starts = _starts_of_ties(self.positives.scores)
        highest = max(side.scores[-1] for side in (self.positives, self.negatives) if len(side.scores))
        thresholds = np.append(self.positives.scores[starts], np.nextafter(highest, np.inf))
        true_positives = np.append(self.positives.weight_from(starts), 0)
        return thresholds, self._tallies(true_positives, self.negatives.at_or_above(thresholds))

    def path(self) -> tuple[Floats, Floats]:
        """Give true and false positives at each bend of the ROC curve, from no row being positive to all."""
        thresholds, at = self.corners()
        true_positives = np.repeat(at.true_positives, 2)
        false_positives = np.empty_like(true_positives)
        false_positives[0], false_positives[1::2] = self.negatives.total, at.false_positives
        false_positives[2::2] = self.negatives.above(thresholds[:-1])
        return true_positives[::-1], false_positives[::-1]

    def highest_below(self, threshold: float) -> float | None:
        """Find the highest score that a threshold leaves out."""
        lower = [side.scores[: side.scores.searchsorted(threshold)] for side in (self.positives, self.negatives)]
        return max((float(scores[-1]) for scores in lower if len(scores)), default=None)

    def _tallies(self, true_positives: Floats, false_positives: Floats) -> Tallies:
        false_negatives, true_negatives = self.positives.total - true_positives, self.negatives.total - false_positives
        return Tallies(true_positives, false_positives, false_negatives, true_negatives)


def _starts_of_ties(ascending: Floats) -> NDArray[np.intp]:
    is_start = np.ones(len(ascending), dtype=bool)
    np.not_equal(ascending[1:], ascending[:-1], out=is_start[1:])
    return np.flatnonzero(is_start)
