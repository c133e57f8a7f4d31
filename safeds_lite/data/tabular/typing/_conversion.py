"""How values get into Arrow arrays and out again without changing."""

import datetime as dt
from collections.abc import Iterable, Mapping, Set
from typing import Any

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc
from numpy.typing import NDArray

from safeds_lite._validation import quote, quote_all
from safeds_lite.exceptions import ArgumentTypeError, ColumnTypeError

ARROW_ERRORS = (pa.ArrowException, OverflowError, TypeError, ValueError)


def to_array(values: Any, name: str) -> pa.ChunkedArray:
    """Read a list, array, Series or any other sequence as a normalized array that may share the caller's memory."""
    if isinstance(values, str | bytes | Mapping | Set) or not isinstance(values, Iterable):
        raise ArgumentTypeError(f"The values of {quote(name)} must be a list or an array, but are {quote(values)}.")
    if (dimension_count := getattr(values, "ndim", 1)) != 1:
        raise ArgumentTypeError(
            f"The values of {quote(name)} must be one column, but have {dimension_count} dimensions."
        )
    dtype = getattr(values, "dtype", None)
    if isinstance(values, pa.Array | pa.ChunkedArray):
        array = values
    elif isinstance(values, np.ndarray | pd.Series | pd.Index | pd.api.extensions.ExtensionArray):
        array = _infer(values, name) if dtype == np.dtype(object) else _from_typed(values, name)
    elif hasattr(values, "__arrow_c_stream__"):
        array = pa.chunked_array(values)
    else:
        array = _infer(values if isinstance(values, list) else list(values), name)
    return normalize(array)


def owned(array: pa.ChunkedArray) -> pa.ChunkedArray:
    """Copy an array, because Arrow aliases numpy memory that its owner may still write to."""
    return pa.chunked_array([pa.concat_arrays(array.chunks)]) if array.num_chunks else array


def normalize(array: pa.Array | pa.ChunkedArray) -> pa.ChunkedArray:
    """Bring an array to the one Arrow type that stands for its kind of value, and make NaN missing."""
    chunked = array if isinstance(array, pa.ChunkedArray) else pa.chunked_array([array])
    wanted = _normal_type(chunked.type)
    if wanted != chunked.type:
        try:
            chunked = chunked.cast(wanted)
        except pa.ArrowInvalid:
            # Nanoseconds stay where microseconds would lose some.
            if not pa.types.is_temporal(wanted):
                raise
    if pa.types.is_floating(wanted):
        is_nan = pc.is_nan(chunked)
        if pc.any(is_nan).as_py():
            return pc.if_else(is_nan, None, chunked)
    return chunked


def to_floats(array: pa.ChunkedArray) -> NDArray[np.float64]:
    """Read numbers or booleans as floats, with NaN for missing values. The result may be a read-only view."""
    floats: NDArray[np.float64] = (
        array if array.type == pa.float64() else array.cast("float64", safe=False)
    ).to_numpy()
    return floats


def first_true(mask: pa.ChunkedArray) -> int:
    """Find the first row at which a mask is true, or -1."""
    return int(pc.index(mask, True).as_py())


def _normal_type(arrow_type: pa.DataType) -> pa.DataType:
    types = pa.types
    if types.is_dictionary(arrow_type):
        return _normal_type(arrow_type.value_type)
    if types.is_string(arrow_type) or types.is_string_view(arrow_type):
        return pa.large_string()
    if types.is_binary(arrow_type) or types.is_binary_view(arrow_type) or types.is_fixed_size_binary(arrow_type):
        return pa.large_binary()
    if types.is_timestamp(arrow_type):
        return pa.timestamp("us", arrow_type.tz)
    if types.is_duration(arrow_type):
        return pa.duration("us")
    if types.is_time(arrow_type):
        return pa.time64("us")
    if types.is_date(arrow_type):
        return pa.date32()
    if types.is_decimal(arrow_type):
        return pa.float64() if arrow_type.scale else pa.int64()
    return pa.float32() if types.is_float16(arrow_type) else arrow_type


def _from_typed(values: Any, name: str) -> pa.Array | pa.ChunkedArray:
    try:
        return pa.array(values)
    except ARROW_ERRORS as error:
        raise ColumnTypeError(
            f"{quote(name)} has values of type {values.dtype}, which a column cannot hold. "
            "Convert them to numbers or text."
        ) from error


def _infer(values: Any, name: str) -> pa.Array | pa.ChunkedArray:
    """Type Python objects by all of them. Arrow alone would cut datetimes to dates, and make text into bytes."""
    try:
        array = pa.array(values, from_pandas=True)
        if not (pa.types.is_temporal(array.type) or pa.types.is_binary(array.type)):
            return array
    except ARROW_ERRORS:
        pass
    items = [
        None if pd.isna(value) is True else value.item() if isinstance(value, np.generic) else value for value in values
    ]
    kinds = {type(item) for item in items if item is not None}
    try:
        if kinds == {dt.date, dt.datetime}:
            return pa.array([dt.datetime.combine(item, dt.time()) if type(item) is dt.date else item for item in items])
        if str in kinds and kinds <= {str, int, float, bool}:
            return pa.array([None if item is None else str(item) for item in items])
        if bool in kinds and len(kinds) > 1 and kinds <= {int, float, bool}:
            return pa.array([int(item) if isinstance(item, bool) else item for item in items])
        if kinds == {int}:
            return pa.array(items, pa.uint64())
        if len(kinds) == 1 or kinds == {dt.datetime, pd.Timestamp}:
            return pa.array(items)
    except ARROW_ERRORS:
        pass
    raise ColumnTypeError(
        f"No column type holds all values of {quote(name)} exactly. They are of type "
        f"{quote_all(sorted(kind.__name__ for kind in kinds))}. Convert them to one type first, such as text."
    )
