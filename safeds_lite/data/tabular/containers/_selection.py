"""Choosing and ordering the rows of a frame. Every result has a range index again."""

from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from safeds_lite._validation import check_count, check_whole_number
from safeds_lite.data.tabular.containers._equality import check_comparable
from safeds_lite.data.tabular.containers._frames import select_numeric, types_of
from safeds_lite.data.tabular.containers._matrix import to_matrix
from safeds_lite.data.tabular.typing._column_type import has_order
from safeds_lite.data.tabular.typing._notes import Data
from safeds_lite.exceptions import IndexOutOfBoundsError


def take(data: Data, rows: NDArray[np.integer[Any]] | slice) -> Data:
    """Get the rows at some positions, or those of a slice without copying them."""
    taken = data[rows] if isinstance(rows, slice) else data.take(rows)
    taken.index = pd.RangeIndex.from_range(range(len(taken)))
    return taken


def compact(data: Data) -> Data:
    """Copy the rows, because a pickled slice of text would bring along all of its parent's."""
    # Taking them in their own order would copy nothing.
    backwards = np.arange(len(data))[::-1]
    return take(take(data, backwards), backwards)


def pick(values: pd.Series, index: Any) -> pd.Series:
    """Index as numpy does: by a slice, by positions or by a mask."""
    try:
        return take(values, index if isinstance(index, slice) else np.atleast_1d(np.arange(len(values))[index]))
    except (IndexError, TypeError, ValueError) as error:
        raise IndexOutOfBoundsError(f"The index does not fit a column of {len(values):,} rows: {error}.") from None


def keep(frame: pd.DataFrame, is_kept: NDArray[np.bool_]) -> pd.DataFrame:
    """Get the rows at which a mask is true."""
    return frame if is_kept.all() else take(frame, np.flatnonzero(is_kept))


def drop_duplicates(frame: pd.DataFrame) -> pd.DataFrame:
    """Keep the first of each set of equal rows."""
    for name, column_type in types_of(frame).items():
        if not has_order(column_type):
            check_comparable(frame[name], name)
    return keep(frame, ~frame.duplicated().to_numpy())


def drop_outliers(frame: pd.DataFrame, checked: pd.DataFrame, z_score_threshold: float) -> pd.DataFrame:
    """Remove the rows in which a checked numeric column is too many standard deviations from its mean."""
    numbers = to_matrix(select_numeric(checked), order="F")
    is_finite = np.isfinite(numbers)  # One infinite value would make the mean infinite, and hide every outlier.
    counts = np.count_nonzero(is_finite, axis=0)
    with np.errstate(all="ignore"):
        # Measured from one of its values, a constant column has no spread at all.
        distances = numbers - numbers.min(axis=0, where=is_finite, initial=np.inf)
        distances[~is_finite] = 0
        distances -= distances.sum(axis=0) / counts
        distances *= is_finite
        distances /= np.sqrt(np.vecdot(distances.T, distances.T) / (counts - 1))
    return keep(frame, ~((np.abs(distances, out=distances) > z_score_threshold) | np.isinf(numbers)).any(axis=1))


def sort(data: Data, keys: pd.Series, name: str, *, descending: bool = False) -> Data:
    """Order the rows by a key, with missing keys first. Rows with equal keys keep their order."""
    check_comparable(keys, name)
    return take(data, keys.array.argsort(ascending=not descending, kind="stable", na_position="first"))


def shuffled_positions(row_count: int, random_seed: int) -> NDArray[np.int64]:
    """Get each position once, in an order that depends on the seed alone."""
    check_count("random_seed", random_seed)
    return np.random.default_rng(random_seed).permutation(row_count)


def cut(frame: pd.DataFrame, start: int, length: int | None) -> pd.DataFrame:
    """Get consecutive rows without copying them. A negative start counts from the end."""
    check_whole_number("start", start)
    first = int(start) + len(frame) if start < 0 else int(start)
    if length is not None:
        check_count("length", length)
    stop = len(frame) if length is None else first + int(length)
    return take(frame, slice(*(min(max(position, 0), len(frame)) for position in (first, stop))))
