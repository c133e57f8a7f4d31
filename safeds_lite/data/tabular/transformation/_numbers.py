"""Between columns and the matrices of floats that numpy works on. A matrix has one row for each column."""

from collections.abc import Iterable, Sequence
from typing import Any

import numpy as np
import pyarrow as pa
from numpy.typing import NDArray

from safeds_lite._validation import quote
from safeds_lite.data.tabular.typing._conversion import to_floats
from safeds_lite.exceptions import ArgumentValueError

Floats = NDArray[np.float64]

EPSILON = float(np.finfo(np.float64).eps)
# Beyond this, sums of squares overflow.
_LARGEST_NUMBER = 1e150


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


def standard_scale(mean: Any, deviation: Any, count: int) -> Any:
    """Give the standard deviation, or 1 where it is only rounding noise. The bound is scikit-learn's."""
    return np.where(deviation <= count * abs(mean) * EPSILON, 1.0, deviation)
