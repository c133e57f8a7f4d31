"""A weight for each class's probability, which does for many classes what a threshold does for two."""

from __future__ import annotations

from dataclasses import dataclass

import numpy as np

from safeds_lite.data.labeled._labels import Integers
from safeds_lite.data.tabular.typing._floats import Floats
from safeds_lite.ml._core._pooling import pool_probabilities
from safeds_lite.ml.metrics._counts import complete_tallies
from safeds_lite.ml.metrics._label_scores import LabelScore
from safeds_lite.ml.metrics._outcome import ClassOutcome, mean_one_weights

# The logarithms of the factors that a weight is tried with, the smallest changes first.
_STEPS = np.linspace(-2.5, 2.5, 41)
_POWERS = (0, 0.25, 0.5, 0.75, 1)
_ROUND_COUNT = 3
_MOST_CLASSES_TUNED_SINGLY = 30
_MOST_CELLS = 2_000_000
# With a class as rare as this, labels are smoothed, so that one lucky row cannot move its weight far.
_FEW_ROWS = 1_000


@dataclass(frozen=True)
class ClassWeights:
    """The class whose probability, times its weight, is the highest."""

    weights: tuple[float, ...]

    def decide(self, probabilities: Floats) -> Integers:
        """Give the position of each row's class."""
        return np.asarray((probabilities * self.weights).argmax(axis=1))


def tune_class_weights(score: LabelScore, probabilities: Floats, truth: ClassOutcome) -> ClassWeights:
    """Start from the best power of each class's rarity, and then improve one weight after the other."""
    rows = np.arange(0, len(probabilities), -(-probabilities.size // _MOST_CELLS))
    expected, probabilities, row_weights = truth.expected.take(rows), probabilities[rows], mean_one_weights(truth)[rows]
    shares = np.eye(len(expected.classes))[expected.codes]
    if expected.sizes().min() <= _FEW_ROWS:
        response = probabilities[:, np.newaxis]
        shares = (shares + pool_probabilities(response, expected, row_weights).apply(response)) / 2
    shares *= row_weights[:, np.newaxis]
    logs, sizes = np.log(probabilities.clip(1e-12)), shares.sum(axis=0)

    starts = [-power * np.log(sizes.clip(1e-12) / sizes.max()) * (sizes > 0) for power in _POWERS]
    tallies = [_tally((logs + start).argmax(axis=1), shares, np.zeros(len(rows), dtype=int), 1) for start in starts]
    hits, predicted = map(np.hstack, zip(*tallies, strict=True))
    offsets = starts[int(_merits(score, hits, predicted, sizes).argmax())]
    for _ in range(_ROUND_COUNT if len(sizes) <= _MOST_CLASSES_TUNED_SINGLY else 0):
        for code in range(len(sizes)):
            offsets[code] += _best_step(score, logs + offsets, code, shares, sizes)
    return ClassWeights(tuple(np.exp(offsets - offsets.min()).tolist()))


def _best_step(score: LabelScore, logs: Floats, code: int, shares: Floats, sizes: Floats) -> float:
    """Try all steps for one class at once: each row goes over to that class from some step on."""
    own, logs[:, code] = logs[:, code].copy(), -np.inf
    first_steps, count = _STEPS.searchsorted(logs.max(axis=1) - own), len(_STEPS) + 1
    lost = _tally(logs.argmax(axis=1), shares, first_steps, count)
    won = _tally(np.full(len(logs), code), shares, first_steps, count)
    hits, predicted = (
        (before.sum(axis=1, keepdims=True) + (after - before).cumsum(axis=1))[:, :-1]
        for before, after in zip(lost, won, strict=True)
    )
    # Of equally good steps, the smallest.
    return float(_STEPS[(_merits(score, hits, predicted, sizes) - 1e-9 * abs(_STEPS)).argmax()])


def _tally(codes: Integers, shares: Floats, bins: Integers, bin_count: int) -> tuple[Floats, Floats]:
    """Sum the hits and all rows, by predicted class and bin."""
    cells, size = codes * bin_count + bins, shares.shape[1] * bin_count
    hits, rows = (np.bincount(cells, each, size) for each in (shares[np.arange(len(codes)), codes], shares.sum(axis=1)))
    return hits.astype(float).reshape(-1, bin_count), rows.astype(float).reshape(-1, bin_count)


def _merits(score: LabelScore, hits: Floats, predicted: Floats, sizes: Floats) -> Floats:
    tallies = complete_tallies(hits, (predicted - hits).clip(0), (sizes[:, np.newaxis] - hits).clip(0))
    return np.nan_to_num(score.sign * score.from_tallies(tallies), nan=-np.inf)
