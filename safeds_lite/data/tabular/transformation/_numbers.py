"""Between columns and the matrices of floats that numpy works on. A matrix has one row for each column."""

from collections.abc import Iterable, Sequence
from typing import Any

import numpy as np
import pyarrow as pa
from numpy.typing import DTypeLike, NDArray

from safeds_lite._validation import quote
from safeds_lite.data.tabular.typing._conversion import Floats, as_float64, to_floats
from safeds_lite.exceptions import ArgumentValueError, LimitExceededError

EPSILON = float(np.finfo(np.float64).eps)
# Beyond this, sums of squares overflow.
_LARGEST_NUMBER = 1e150
_MOST_BYTES = 2 * 10**9


def to_matrix(arrays: Iterable[pa.ChunkedArray], row_count: int) -> Floats:
    """Copy columns into a new matrix, with NaN for missing values."""
    rows = [to_floats(array) for array in arrays]
    return np.concatenate(rows).reshape(len(rows), row_count) if rows else np.empty((0, row_count))


def to_column(numbers: NDArray[Any]) -> pa.ChunkedArray:
    """Wrap numbers that nobody else holds, with NaN as missing."""
    return pa.chunked_array([pa.array(numbers, from_pandas=bool(np.isnan(numbers).any()))])


def check_finite(names: Sequence[str], matrix: Floats) -> None:
    """Raise at the first number that is infinite, or too large to compute with. Missing values pass."""
    largest = max(np.fmax.reduce(matrix, axis=None, initial=0), -np.fmin.reduce(matrix, axis=None, initial=0))
    if largest > _LARGEST_NUMBER:
        column, row = np.argwhere(np.abs(matrix) > _LARGEST_NUMBER)[0]
        raise ArgumentValueError(
            f"The column {quote(names[column])} has {matrix[column, row]} in row {row}, but numbers must be finite "
            f"and within ±{_LARGEST_NUMBER}. Replace that value, or make it missing."
        )


def check_cell_count(row_count: int, column_count: int, dtype: DTypeLike) -> None:
    """Raise before columns that are mostly zeros take more memory than the limit."""
    if (byte_count := row_count * column_count * np.dtype(dtype).itemsize) > _MOST_BYTES:
        raise LimitExceededError(
            f"{column_count:,} new columns of {row_count:,} rows would take {byte_count / 1e9:.1f} GB, past the limit "
            f"of {_MOST_BYTES / 1e9:.0f} GB. Select columns with fewer different values, or use AutoPreprocessor."
        )


def standard_scale(mean: Any, deviation: Any, count: int) -> Any:
    """Give the standard deviation, or 1 where it is only rounding noise. The bound is scikit-learn's."""
    return np.where(deviation <= count * abs(mean) * EPSILON, 1.0, deviation)


def finite_floats(name: str, array: pa.ChunkedArray) -> pa.ChunkedArray:
    """Read a column as floats, after the check of `check_finite`."""
    floats = as_float64(array)
    if pa.types.is_floating(array.type):
        check_finite([name], to_floats(floats)[np.newaxis])
    return floats
