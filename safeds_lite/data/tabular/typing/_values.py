"""How lists, arrays and frames become normalized: a range index, and one dtype for each type of column."""

import datetime as dt
from typing import Any
from zoneinfo import ZoneInfo

import numpy as np
import pandas as pd

from safeds_lite.data.tabular.typing._arrow import from_arrow
from safeds_lite.data.tabular.typing._column_type import DATE, DATETIME, DURATION, STRING, TIME, Dtype, dtype_of
from safeds_lite.data.tabular.typing._conversion import to_array

_SHARED_DTYPES = {*map(np.dtype, "?bBhHiIqQfd"), *map(dtype_of, [STRING, DATE, TIME, DATETIME, DURATION])}
_NULLABLE_ARRAYS = (pd.arrays.IntegerArray, pd.arrays.BooleanArray)


def to_series(values: Any, name: str, *, copy: bool = False) -> pd.Series:
    """Read a list, array, Series or any other sequence. Without `copy`, the result may share the caller's memory."""
    is_vector = (type(values) is np.ndarray and values.ndim == 1) or isinstance(values, pd.Series)
    if is_vector and can_be_shared(values.dtype):
        series: pd.Series = pd.Series(values, copy=copy)
        series.index = pd.RangeIndex(len(series))
        return series
    return from_arrow(to_array(values, name), copy=copy)


def can_be_shared(dtype: Dtype) -> bool:
    """Tell whether values of a dtype are normalized, and pandas copies them before any ordinary write."""
    if isinstance(dtype, pd.DatetimeTZDtype):
        return dtype.unit == "us" and isinstance(dtype.tz, ZoneInfo | dt.timezone)
    return dtype in _SHARED_DTYPES


def is_nullable(dtype: Any) -> bool:
    """Tell whether a dtype is one of pandas's for integers or booleans with gaps."""
    return not isinstance(dtype, np.dtype) and dtype.construct_array_type() in _NULLABLE_ARRAYS


def detached(values: pd.Series) -> pd.Series:
    """Make values safe to hand out. Nullable ones are copied, because a write to their `.values` reaches all views."""
    if not is_nullable(values.dtype):
        return values.copy(deep=False)
    return values.copy() if values.isna().any() else values.astype(values.dtype.numpy_dtype).copy()  # type: ignore[union-attr]
