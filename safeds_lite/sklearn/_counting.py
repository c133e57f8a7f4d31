"""Shortens long input for scikit-learn's metrics. Whatever is unusual gives None, and so stays scikit-learn's."""

from collections.abc import Callable
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from safeds_lite._threads import map_columns
from safeds_lite.data.labeled._labels import Integers, Labels, encode, first_fraction
from safeds_lite.data.tabular.containers._column import as_series
from safeds_lite.exceptions import SafeDsError
from safeds_lite.ml.metrics._counts import count_codes
from safeds_lite.ml.metrics._inputs import is_worth_threads
from safeds_lite.ml.metrics._metric import definition_of
from safeds_lite.ml.metrics._outcome import ClassOutcome

_MOST_COMPARED_LABELS = 16
_BYTES_IN_CACHE = 2**20

Vector = NDArray[Any] | pd.Series
Options = dict[str, Any]


def score_pairs(function: Callable[..., Any], y_true: object, y_pred: object, options: Options) -> Any:
    """Give the function each distinct pair of labels once, with its count as the weight."""
    if (vectors := _read_vectors(y_true, y_pred, options.get("sample_weight"))) is None:
        return None
    *sides, weights = vectors
    expected, predicted = map_columns(_read_labels, sides, in_threads=is_worth_threads(sides[0]))
    if expected is None or predicted is None:
        return None
    pairs, counts = count_codes(expected, predicted, weights)
    true_codes, predicted_codes = np.divmod(pairs, len(predicted.classes))
    first, second = _rows(sides[0], expected, true_codes), _rows(sides[1], predicted, predicted_codes)
    # Where no row is right, the counts that scikit-learn returns change their type.
    if not np.equal(np.asarray(first, dtype=object), np.asarray(second, dtype=object)).any():
        return None
    return function(first, second, **options | {"sample_weight": counts.astype(getattr(weights, "dtype", int))})


def score_ranking(function: Callable[..., float], y_true: object, y_score: object, options: Options) -> float | None:
    """Score two classes from the sorted scores of each."""
    vectors = _read_vectors(y_true, y_score, options.get("sample_weight"))
    if vectors is None or options.get("max_fpr") is not None:
        return None
    truth, scores, weights = vectors
    if scores.dtype not in (np.float32, np.float64) or not np.abs(scores).max() < np.finfo(np.float64).max:
        return None
    labels = _read_labels(truth)
    if labels is None or len(labels.classes) != 2 or labels.classes[0] == labels.classes[1]:
        return None
    # On one row of each class, scikit-learn checks the options and shows which class it takes for the positive one.
    trial = function(_rows(truth, labels, np.arange(2)), np.arange(2.0), **options | {"sample_weight": None})
    positive = labels.classes[int(trial)]
    weights = None if weights is None else weights.astype(float, copy=False)
    outcome = ClassOutcome(labels, None, {positive: np.asarray(scores, dtype=float)}, positive, weights)
    if not (outcome.ranking.positives.total and outcome.ranking.negatives.total):
        return None
    return definition_of(function.__name__).score(outcome)


def _read_vectors(first: object, second: object, weights: object) -> tuple[Vector, Vector, NDArray[Any] | None] | None:
    left, right = _read_vector(first), _read_vector(second)
    if left is None or right is None or len(left) != len(right):
        return None
    if weights is None:
        return left, right, None
    numbers = _read_vector(weights)
    if numbers is None or len(numbers) != len(left) or numbers.dtype not in (np.int64, np.float64):
        return None
    return (left, right, np.asarray(numbers)) if numbers.min() >= 0 and 0 < numbers.sum(dtype=float) < 2**53 else None


def _read_vector(values: object) -> Vector | None:
    if isinstance(values, pd.Series) and not isinstance(values.dtype, np.dtype):
        return values
    # Subclasses of arrays, such as masked ones, have rules of their own.
    if type(values) is not np.ndarray and not isinstance(values, list | tuple | pd.Series):
        return None
    try:
        array = np.asarray(values)
    except ValueError:
        return None
    return array if array.ndim == 1 else None


def _read_labels(values: Vector) -> Labels | None:
    """Read complete labels that are text or whole numbers. A label may stand twice among the classes."""
    if values.dtype.kind not in "iubfUO":
        return None
    labels = _compare_with_each(values) if isinstance(values, np.ndarray) and values.dtype.kind in "fUO" else None
    if (
        values.dtype == object
        and pd.api.types.infer_dtype(labels.classes if labels else values, skipna=False) != "string"
    ):
        return None
    try:
        labels = labels or encode(as_series(values, "labels"))
    except SafeDsError:
        return None
    are_usual = all(isinstance(label, str | int | float) for label in labels.classes) and not first_fraction(labels)
    return labels if are_usual else None


def _compare_with_each(values: NDArray[Any]) -> Labels | None:
    """Number a few labels by comparing all rows with each, which is much quicker than converting and hashing text."""
    # The bytes of an array of objects are their addresses, and the rows of one label are mostly one object.
    raw = values.tobytes() if values.dtype == object else np.ascontiguousarray(values).data
    words = np.frombuffer(raw, f"u{min(values.itemsize, 4)}").reshape(len(values), -1)
    codes, size = np.zeros(len(values), np.uint8), -(-_BYTES_IN_CACHE // values.itemsize)
    firsts: list[int] = []
    for start in range(0, len(values), size):
        block = np.ascontiguousarray(words[start : start + size].T)
        is_left = np.ones(block.shape[1], bool)
        for code in range(_MOST_COMPARED_LABELS):
            if code == len(firsts):
                firsts.append(start + int(is_left.argmax()))
            is_left &= (block != words[firsts[code], :, np.newaxis]).any(axis=0)
            if not is_left.any():
                break
            codes[start : start + size] += is_left
        else:
            return None
    return Labels(codes, values[firsts].tolist())


def _rows(like: Vector, labels: Labels, codes: Integers) -> Vector:
    """Give labels in the type that they came in, by which scikit-learn judges and prints them."""
    if isinstance(like, pd.Series):
        return pd.Series(labels.classes, dtype=like.dtype).take(codes)
    return np.array(labels.classes, dtype=like.dtype)[codes]
