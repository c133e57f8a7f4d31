"""How lists, arrays and frames become normalized: a range index, and one dtype for each type of column."""

import datetime as dt
from collections.abc import Mapping
from contextlib import suppress
from decimal import Decimal
from functools import reduce
from types import NoneType
from typing import Any
from zoneinfo import ZoneInfo

import numpy as np
import pandas as pd
import pyarrow as pa
from numpy.typing import NDArray

from safeds_lite._validation import quote, quote_all
from safeds_lite.data.tabular.typing._arrow import VALUE_ERRORS, from_arrow, normalized, to_arrow
from safeds_lite.data.tabular.typing._column_type import DATE, DATETIME, DURATION, STRING, TEXT, TIME, Dtype, dtype_of
from safeds_lite.exceptions import ArgumentTypeError, ColumnTypeError

_SHARED_DTYPES = {*map(np.dtype, "?bBhHiIqQfd"), *map(dtype_of, [STRING, DATE, TIME, DATETIME, DURATION])}
# Arrow reads any mix of the classes in one of these sets exactly, or refuses it.
_SAFE_MIXES = ({int, float, str}, {bool}, {bytes}, {dt.date}, {dt.timedelta})
_NULLABLE_CLASSES = {type(pd.array(np.empty(0, code)).dtype) for code in "?bBhHiIqQ"}


def to_series(values: Any, name: str, *, copy: bool = False) -> pd.Series:
    """Read a list, array, Series or any other sequence. Without `copy`, the result may share the caller's memory."""
    if _is_normal_array(values) or (isinstance(values, pd.Series) and can_be_shared(values.dtype)):
        series: pd.Series = pd.Series(values, copy=copy)
        series.index = pd.RangeIndex(len(series))
        return series
    return from_arrow(_to_arrow(values, name), copy=copy)


def to_array(values: Any, name: str) -> Any:
    """Read values as `to_series` does, but give the bare array. It may be the caller's own."""
    return values if _is_normal_array(values) else normalized(_to_arrow(values, name))


def can_be_shared(dtype: Dtype) -> bool:
    """Tell whether values of a dtype are normalized, and pandas copies them before any ordinary write."""
    if isinstance(dtype, pd.DatetimeTZDtype):
        return dtype.unit == "us" and isinstance(dtype.tz, ZoneInfo | dt.timezone)
    return dtype in _SHARED_DTYPES


def is_nullable(*dtypes: Dtype) -> bool:
    """Tell whether some dtype is one of pandas's for integers or booleans with gaps."""
    return not _NULLABLE_CLASSES.isdisjoint(map(type, dtypes))


def missing_in(*sources: pd.Series) -> NDArray[np.bool_]:
    """Mark the rows in which some source is missing. If none is, a single False stands for all."""
    masks = [np.asarray(source.array.isna()) for source in sources if _may_have_gaps(source)]
    return reduce(np.logical_or, [mask for mask in masks if mask.any()] or [np.zeros(1, bool)])


def detached(values: pd.Series) -> pd.Series:
    """Make values safe to hand out. Nullable ones are copied, because a write to their `.values` reaches all views."""
    if not is_nullable(values.dtype):
        return values.copy(deep=False)
    return values.copy() if values.isna().any() else values.astype(values.dtype.numpy_dtype).copy()  # type: ignore[union-attr]


def to_text(value: object) -> str | None:
    """Write one value as text, with booleans spelled as a cast spells them."""
    return None if value is None else str(value).lower() if isinstance(value, bool) else str(value)


def _may_have_gaps(values: pd.Series) -> bool:
    """Spare a pass over the values where their dtype or Arrow knows that there is no gap."""
    if isinstance(values.array, pd.arrays.ArrowExtensionArray):
        return bool(to_arrow(values).null_count)
    return values.dtype.kind not in "biu" or is_nullable(values.dtype)


def _is_normal_array(values: object) -> bool:
    return type(values) is np.ndarray and values.ndim == 1 and can_be_shared(values.dtype)


def _to_arrow(values: Any, name: str) -> pa.Array | pa.ChunkedArray:
    if isinstance(values, list):
        return _from_objects(values, name)
    if (dimension_count := len(getattr(values, "shape", ()))) > 1:
        raise ArgumentTypeError(
            f"The values of {quote(name)} must be one column, but have {dimension_count} dimensions."
        )
    if isinstance(values, str | bytes | Mapping | set | frozenset) or not np.iterable(values):
        raise ArgumentTypeError(f"The values of {quote(name)} must be a list or an array, but are {quote(values)}.")
    if isinstance(values, pa.Array | pa.ChunkedArray):
        return values
    if isinstance(values, np.ndarray | pd.Series | pd.Index | pd.api.extensions.ExtensionArray):
        return _from_typed(values, name)
    if hasattr(values, "__arrow_c_stream__"):
        return pa.chunked_array(values)
    return _from_objects(list(values), name)


def _from_typed(values: Any, name: str) -> pa.Array | pa.ChunkedArray:
    dtype = values.dtype
    if isinstance(dtype, pd.CategoricalDtype):
        categorical = pd.Categorical(values)
        return to_arrow(to_series(dtype.categories, name)).take(pa.array(categorical.codes, mask=categorical.isna()))
    if isinstance(dtype, np.dtype):
        values = np.asanyarray(values)
        # Arrow would cut numpy's fixed-width text and bytes at the first zero.
        if dtype.kind in "OST" or (dtype.kind == "U" and _has_zero_inside(values)):
            return _from_objects(values if dtype.kind == "O" and not np.ma.isMA(values) else values.tolist(), name)
    # Arrow would turn periods and intervals into the numbers that pandas keeps inside them.
    if not isinstance(dtype, pd.PeriodDtype | pd.IntervalDtype):
        with suppress(*VALUE_ERRORS):
            if not (isinstance(dtype, np.dtype) and dtype.kind in "mM" and dtype != "datetime64[D]"):
                return pa.array(values) if isinstance(dtype, np.dtype) else to_arrow(pd.Series(values))
            # pandas knows more units than Arrow, but would guess how long a month is.
            series = pd.Series(np.ma.filled(values, dtype.type("NaT")))
            if np.can_cast(dtype, series.to_numpy().dtype):
                return pa.array(series)
    raise ColumnTypeError(
        f"{quote(name)} has values of type {dtype}, which a column cannot hold. Convert them to numbers or text."
    )


def _has_zero_inside(texts: NDArray[np.str_]) -> bool:
    packed = np.ascontiguousarray(texts)
    return bool(np.count_nonzero(packed.view(np.uint32)) < np.strings.str_len(packed).sum())


def _from_objects(values: Any, name: str) -> pa.Array | pa.ChunkedArray:
    """Type Python objects by all of them. Arrow alone would cut datetimes to dates, and make text into bytes."""
    with suppress(*VALUE_ERRORS):
        if len(values) == 1 and type(values[0]) is str:  # For one value, a cast to our type takes far longer.
            return pa.array(values, TEXT)
        # What Arrow reads as text was all text, which spares the commonest case a look at each value's class.
        if len(values) and type(values[0]) is str and (texts := pa.array(values, from_pandas=True)).type == pa.string():
            return texts
    values = values if isinstance(values, list) else values.tolist()
    classes = set(map(type, values)) - {NoneType}
    with suppress(*VALUE_ERRORS):
        if any(classes <= mix for mix in _SAFE_MIXES) or (classes == {dt.datetime} and _share_a_zone(values)):
            return pa.array(values, from_pandas=classes != {float})
    with suppress(*VALUE_ERRORS):
        items = _widen([_plain(value) for value in values])
        if classes & {pd.Timestamp, pd.Timedelta, np.datetime64, np.timedelta64}:
            array = to_arrow(pd.Series(items))  # keeps nanoseconds
        else:
            is_huge = any(type(item) is int and item >= 2**63 for item in items)
            array = pa.array(items, pa.uint64() if is_huge else None)
        if array.to_pylist() == items and not isinstance(array.type, pa.BaseExtensionType):
            return array
    raise ColumnTypeError(
        f"No column type holds all values of {quote(name)} exactly. They are of type "
        f"{quote_all(sorted(each.__name__ for each in classes))}. Convert them to one type first, such as text."
        + (" Datetimes must all have a time zone, or all have none." if classes & {dt.datetime, pd.Timestamp} else "")
    )


def _share_a_zone(values: list[dt.datetime | None]) -> bool:
    return len({id(value.tzinfo) for value in values if value}) == 1


def _plain(value: Any) -> Any:
    if value is np.ma.masked or pd.isna(value) is True:
        return None
    if isinstance(value, np.datetime64 | np.timedelta64) and isinstance(value.item(), int):
        return pd.Timestamp(value) if isinstance(value, np.datetime64) else pd.Timedelta(value)
    if isinstance(value, np.ndarray | np.generic):
        return value.tolist()
    return value.as_py() if isinstance(value, pa.Scalar) else value


def _widen(items: list[Any]) -> list[Any]:
    """Write the values of a mixed list in the one of its classes that can stand for them all."""
    classes = set(map(type, items)) - {NoneType}
    if dt.date in classes and classes & {dt.datetime, pd.Timestamp}:
        return [dt.datetime.combine(item, dt.time()) if type(item) is dt.date else item for item in items]
    if str in classes and classes <= {str, int, float, bool, Decimal}:
        return list(map(to_text, items))
    if float in classes and classes <= {float, int, bool, Decimal}:
        return [float(item) if item is not None and float(item) == item else item for item in items]
    if classes == {int, bool}:
        return [None if item is None else int(item) for item in items]
    return items
