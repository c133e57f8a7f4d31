"""Values as the numbers that numpy computes with."""

from typing import Any, TypeAlias

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from safeds_lite.data.tabular.typing._arrow import from_arrow, to_arrow
from safeds_lite.data.tabular.typing._column_type import arrow_type_of, type_of

Floats: TypeAlias = NDArray[np.float64]


def to_numbers(values: pd.Series, dtype: Any = None, gap: float = 0) -> NDArray[Any]:
    """Read numbers or booleans for numpy, with `gap` for missing integers. The result may be a read-only view."""
    if isinstance(values.dtype, np.dtype):
        return values.to_numpy(dtype)
    return values.to_numpy(dtype or numpy_dtype(values), na_value=gap)


def to_floats(values: pd.Series) -> Floats:
    """Read numbers or booleans as floats, with NaN for missing values. The result may be a read-only view."""
    return to_numbers(values, np.float64, np.nan)


def numpy_dtype(numbers: pd.Series) -> np.dtype[Any]:
    """Give the dtype that numbers or booleans have without their gaps."""
    dtype: Any = numbers.dtype
    return getattr(dtype, "numpy_dtype", dtype)  # type: ignore[no-any-return]


def bounds(integers: pd.Series) -> tuple[int, int]:
    """Give the least and the greatest of some integers and 0."""
    numbers = to_numbers(integers)
    return int(numbers.min(initial=0)), int(numbers.max(initial=0))


def exceeds(integers: pd.Series, limit: int) -> bool:
    """Tell whether some integer lies beyond ±`limit`."""
    return max(map(abs, bounds(integers))) > limit


def largest_size(floats: NDArray[Any]) -> float:
    """Find the greatest distance from 0, without a copy. Missing values do not count."""
    return float(max(np.fmax.reduce(floats, axis=None, initial=0), -np.fmin.reduce(floats, axis=None, initial=0)))


def has_finite_sum(floats: NDArray[Any]) -> bool:
    """Rule out both gaps and infinities in one quick pass. A sum can also overflow, so False needs a closer look."""
    with np.errstate(over="ignore", invalid="ignore"):
        return bool(np.isfinite(np.einsum("i->", floats.ravel(order="K")) if floats.flags.forc else floats.sum()))


def to_seconds(values: pd.Series) -> Floats:
    """Read datetimes, times or durations as seconds since their zero, with NaN for missing values."""
    ticks = to_floats(from_arrow(to_arrow(values).cast("int64"), copy=False))
    return ticks / (1e9 if arrow_type_of(type_of(values)).unit == "ns" else 1e6)
