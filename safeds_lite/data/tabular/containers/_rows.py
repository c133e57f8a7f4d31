"""Choosing and ordering the rows of named arrays."""

import inspect
from collections.abc import Callable
from contextlib import suppress
from functools import reduce
from numbers import Integral
from typing import Any

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from numpy.typing import NDArray

from safeds_lite._threads import map_columns
from safeds_lite._validation import check_count, quote
from safeds_lite.data.tabular.containers._columns import Arrays, count_rows
from safeds_lite.data.tabular.containers._equality import check_comparable, number_rows
from safeds_lite.data.tabular.query._cell import Cell, evaluate
from safeds_lite.data.tabular.typing import ColumnType
from safeds_lite.data.tabular.typing._conversion import ARROW_ERRORS, to_floats
from safeds_lite.exceptions import ArgumentTypeError, IndexOutOfBoundsError, LazyComputationError

_THREADED_ROW_COUNT = 100_000


def call(function: Callable[..., Cell], *arguments: object) -> Cell:
    """Call a user's function on a cell or a row."""
    if not callable(function):
        raise ArgumentTypeError(
            f'Expected a function, such as lambda row: row["age"] > 17, but got a {type(function).__name__}.'
        )
    return function(*arguments)


def wants_row(function: Callable[..., object]) -> bool:
    """Tell whether a function of a cell needs the row too. A parameter with a default does not count."""
    for argument_count in (1, 2):
        with suppress(TypeError):
            inspect.signature(function).bind(*range(argument_count))
            return argument_count == 2
    raise ArgumentTypeError("The transformer must be a function of a cell, or of a cell and a row.")


def evaluate_condition(result: object, row_count: int) -> pa.ChunkedArray:
    """Turn what a user's predicate returned into true, false or missing for each row."""
    if result is None:
        raise LazyComputationError("The predicate returned None. Return a condition, such as cell > 0.")
    mask = evaluate(result, row_count)
    if not (pa.types.is_boolean(mask.type) or pa.types.is_null(mask.type)):
        raise LazyComputationError(
            f"A predicate must give true or false, but this one gives {ColumnType(mask.type)} values. "
            "Compare them with something, as in cell > 0."
        )
    return mask.cast(pa.bool_())


def check_position(name: str, value: object) -> None:
    """Raise unless the value can be the position of a row, counted from either end."""
    if not isinstance(value, Integral):
        raise ArgumentTypeError(f"{name} must be a whole number, but is {quote(value)}.")


def count_true(mask: pa.ChunkedArray, *, ignore_unknown: bool) -> int | None:
    """Count the true values. The count is unknown if a value is, unless those are ignored."""
    return None if mask.null_count and not ignore_unknown else sum(chunk.true_count for chunk in mask.chunks)


def take(arrays: Arrays, rows: NDArray[np.integer[Any]] | pa.Array) -> Arrays:
    """Get the rows at some positions. A missing position gives a row of missing values."""
    positions = rows if isinstance(rows, pa.Array) else pa.array(rows, pa.int64() if len(rows) == 0 else None)
    taken = map_columns(
        lambda array: array.take(positions), arrays.values(), in_threads=len(rows) >= _THREADED_ROW_COUNT
    )
    return dict(zip(arrays, taken, strict=True))


def pick(array: pa.ChunkedArray, index: Any) -> pa.ChunkedArray:
    """Index as numpy does: by a slice, by positions or by a mask."""
    try:
        if isinstance(index, slice) and index.step is None:
            rows = range(len(array))[index]
            return array.slice(rows.start, len(rows))
        positions = np.atleast_1d(np.arange(len(array))[index])
        return array.take(positions)
    except (IndexError, *ARROW_ERRORS) as error:
        raise IndexOutOfBoundsError(f"The index does not fit a column of {len(array):,} rows: {error}.") from None


def keep(arrays: Arrays, mask: pa.ChunkedArray) -> Arrays:
    """Get the rows at which a mask is true."""
    if count_true(mask, ignore_unknown=True) == len(mask):
        return arrays
    # Finding the positions once, with numpy, is several times quicker than Arrow's filter on each column.
    return take(arrays, np.flatnonzero(mask.fill_null(False).to_numpy()))


def drop(arrays: Arrays, mask: pa.ChunkedArray) -> Arrays:
    """Get the rows at which a mask is false or unknown."""
    return keep(arrays, pc.invert(mask).fill_null(True))


def drop_duplicates(arrays: Arrays) -> Arrays:
    """Keep the first of each set of equal rows."""
    # Rows are numbered in order of appearance, so a row is new where the highest number so far rises.
    is_new = np.diff(np.maximum.accumulate(number_rows(arrays)), prepend=-1) > 0
    return keep(arrays, pa.chunked_array([is_new]))


def drop_incomplete(arrays: Arrays, checked: Arrays) -> Arrays:
    """Remove the rows that have a missing value in a checked column."""
    masks = [array.is_valid() for array in checked.values() if array.null_count]
    return keep(arrays, reduce(pc.and_, masks)) if masks else arrays


def drop_outliers(arrays: Arrays, checked: Arrays, z_score_threshold: float) -> Arrays:
    """Remove the rows in which a checked numeric column is too many standard deviations from its mean."""
    is_outlier = np.zeros(count_rows(arrays), bool)
    for array in checked.values():
        if ColumnType(array.type).is_numeric:
            is_outlier |= _find_outliers(to_floats(array), z_score_threshold)
    return keep(arrays, pa.chunked_array([~is_outlier]))


def sort(arrays: Arrays, keys: pa.ChunkedArray, name: str, *, descending: bool) -> Arrays:
    """Order the rows by a key, with missing keys first. Rows with equal keys keep their order."""
    check_comparable(keys, name)
    if ColumnType(keys.type).is_numeric:
        is_missing = keys.is_null().to_numpy()
        present = np.flatnonzero(~is_missing)[_stable_order(keys.drop_null().to_numpy(), descending=descending)]
        return take(arrays, np.concatenate([np.flatnonzero(is_missing), present]))
    order = "descending" if descending else "ascending"
    return take(arrays, pc.array_sort_indices(keys.combine_chunks(), order=order, null_placement="at_start"))


def shuffled_positions(row_count: int, random_seed: int) -> NDArray[np.int64]:
    """Get each position once, in an order that depends on the seed alone."""
    check_count("random_seed", random_seed)
    return np.random.default_rng(random_seed).permutation(row_count)


def cut(arrays: Arrays, start: int, length: int | None) -> Arrays:
    """Get consecutive rows without copying them. A negative start counts from the end."""
    check_position("start", start)
    row_count = count_rows(arrays)
    first = int(start) + row_count if start < 0 else int(start)
    if length is not None:
        check_count("length", length)
    stop = row_count if length is None else first + int(length)
    first, stop = (min(max(position, 0), row_count) for position in (first, stop))
    return {name: array.slice(first, stop - first) for name, array in arrays.items()}


def _stable_order(numbers: NDArray[Any], *, descending: bool) -> NDArray[np.int64]:
    """Sort by value, and then by rank and position. Two of numpy's vectorized sorts beat a stable one severalfold."""
    order = numbers.argsort()[:: -1 if descending else 1]
    ordered = numbers[order]
    starts = np.cumsum(ordered != np.roll(ordered, 1)) * len(order)
    positions: NDArray[np.int64] = np.sort(starts + order) - starts
    return positions


def _find_outliers(values: NDArray[np.float64], z_score_threshold: float) -> NDArray[np.bool_]:
    # One infinite value would make the mean infinite, and hide every outlier.
    is_finite = np.isfinite(values)
    finite = values if is_finite.all() else values[is_finite]
    if len(finite) == 0 or finite.min() == finite.max():
        return np.isinf(values)
    is_outlier: NDArray[np.bool_] = np.abs(values - finite.mean()) / finite.std(ddof=1) > z_score_threshold
    return is_outlier
