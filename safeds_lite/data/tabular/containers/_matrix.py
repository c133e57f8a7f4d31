"""The way from a table to a matrix of floats, and the check for infinite values."""

from __future__ import annotations

import math
from collections.abc import Sequence
from typing import TYPE_CHECKING, Any, Literal

import numpy as np
import pandas as pd
from numpy.typing import DTypeLike, NDArray

from safeds_lite._validation import quote, row_name
from safeds_lite.data.tabular.typing._floats import Floats, largest_size
from safeds_lite.exceptions import ArgumentValueError

if TYPE_CHECKING:
    from safeds_lite.data.tabular.containers._table import Table


def to_matrix(
    data: Table | pd.DataFrame, dtype: DTypeLike = np.float64, order: Literal["C", "F"] | None = None
) -> Floats:
    """Read columns of numbers or booleans as a matrix with NaN for gaps. What is too large for `dtype` is infinite.

    Where the frame is that matrix already, the result is a read-only view. pandas does not know of the view, so whoever
    keeps it for longer than the table lives must copy it.
    """
    frame = data if isinstance(data, pd.DataFrame) else data._frame  # noqa: SLF001
    with np.errstate(over="ignore"):
        try:
            matrix = frame.to_numpy(dtype)
        except (TypeError, ValueError):  # Naming the missing value costs a pass, and only nullable columns need it.
            matrix = frame.to_numpy(dtype, na_value=np.nan)
    return np.asarray(matrix, order=order)


def check_finite(numbers: NDArray[Any], names: Sequence[str], *, largest: float = math.inf) -> None:
    """Raise at the first number that is infinite or beyond ±`largest`. Missing values pass.

    `numbers` is a vector, or a matrix with a column for each name.
    """
    if numbers.dtype.kind != "f":
        return
    limit = min(largest, float(np.finfo(numbers.dtype).max))
    if largest_size(numbers) > limit:
        matrix = numbers.reshape(len(numbers), -1)
        row, column = np.argwhere(np.abs(matrix) > limit)[0]
        raise ArgumentValueError(
            f"The column {quote(names[column])} has {matrix[row, column]} in {row_name(row)}, "
            f"but numbers must be finite and within ±{limit:.2g}. Replace that value, or remove the row."
        )
