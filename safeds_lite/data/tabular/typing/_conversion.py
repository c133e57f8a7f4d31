"""How values get into Arrow arrays, and from one type to another, without changing."""

import datetime as dt
import math
from bisect import bisect_left
from collections.abc import Mapping
from contextlib import suppress
from decimal import Decimal
from functools import cache
from types import NoneType
from typing import Any, TypeAlias

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc
from numpy.typing import NDArray

from safeds_lite._validation import quote, quote_all, row_name
from safeds_lite.data.tabular.typing._column_type import TEXT, type_name
from safeds_lite.data.tabular.typing._column_type import kind_of as kind_of
from safeds_lite.data.tabular.typing._numerals import decimals_to_floats, floats_to_text, text_to_integers
from safeds_lite.exceptions import ArgumentTypeError, ColumnTypeError

Floats: TypeAlias = NDArray[np.float64]

ARROW_ERRORS = (pa.ArrowException, OverflowError, TypeError, ValueError)

# Arrow reads any mix of the classes in one of these sets exactly, or refuses it.
_SAFE_MIXES = ({int, float, str}, {bool}, {bytes}, {dt.date}, {dt.timedelta})
_CONVERTIBLE_KINDS = ({"number", "boolean"}, {"date", "datetime"})


def to_array(values: Any, name: str) -> pa.ChunkedArray:
    """Read a list, array, Series or any other sequence as a normalized array that may share the caller's memory."""
    if (dimension_count := len(getattr(values, "shape", ()))) > 1:
        raise ArgumentTypeError(
            f"The values of {quote(name)} must be one column, but have {dimension_count} dimensions."
        )
    if isinstance(values, str | bytes | Mapping | set | frozenset) or not np.iterable(values):
        raise ArgumentTypeError(f"The values of {quote(name)} must be a list or an array, but are {quote(values)}.")
    if isinstance(values, pa.Array | pa.ChunkedArray):
        return normalize(values)
    if isinstance(values, np.ndarray | pd.Series | pd.Index | pd.api.extensions.ExtensionArray):
        return normalize(_from_typed(values, name))
    if hasattr(values, "__arrow_c_stream__"):
        return normalize(pa.chunked_array(values))
    return normalize(_from_objects(values if isinstance(values, list) else list(values), name))


def owned(array: pa.ChunkedArray) -> pa.ChunkedArray:
    """Copy an array, because Arrow aliases numpy memory that its owner may still write to."""
    return pa.chunked_array([pa.concat_arrays(array.chunks)]) if array.num_chunks else array


def normalize(array: pa.Array | pa.ChunkedArray) -> pa.ChunkedArray:
    """Bring an array to the one Arrow type that stands for its kind of value, and make NaN missing.

    Nanoseconds and long decimals keep their type where the usual one would lose digits.
    """
    chunked = array if isinstance(array, pa.ChunkedArray) else pa.chunked_array([array])
    if pa.types.is_run_end_encoded(chunked.type):
        return normalize(pc.run_end_decode(chunked))
    if pa.types.is_dictionary(chunked.type):
        decoded = [normalize(chunk.dictionary).take(chunk.indices) for chunk in chunked.chunks]
        chunks = [chunk for each in decoded for chunk in each.chunks]
        return pa.chunked_array(chunks, decoded[0].type if decoded else _normal_type(chunked.type.value_type))
    if (wanted := _normal_type(chunked.type)) != chunked.type:
        with suppress(*ARROW_ERRORS):
            chunked = _cast(chunked, wanted) if pa.types.is_decimal(chunked.type) else chunked.cast(wanted)
    if pa.types.is_floating(chunked.type):
        return pa.chunked_array([_without_nan(chunk) for chunk in chunked.chunks], chunked.type)
    return chunked


def convert(array: pa.ChunkedArray, arrow_type: pa.DataType, name: str) -> pa.ChunkedArray:
    """Cast a normalized array, and raise if a value would be lost. Only a float or text may round, to a float."""
    converted = _try_cast(array, arrow_type)
    if converted is not None:
        return converted
    row = bisect_left(range(len(array)), True, key=lambda row: _try_cast(array[: row + 1], arrow_type) is None)
    raise ColumnTypeError(
        f"The column {quote(name)} cannot become {type_name(arrow_type)}: the "
        f"{type_name(array.type)} {quote(array[row].as_py())} in {row_name(row)} would be lost. "
        "Change that value, or use a type that holds it."
    )


def unify(left: pa.ChunkedArray, right: pa.ChunkedArray) -> tuple[pa.ChunkedArray, pa.ChunkedArray] | None:
    """Bring two arrays of the same kind of value exactly to one of their types, so that they can be compared."""
    if left.type == right.type:
        return left, right
    if len({kind_of(array.type) for array in (left, right) if array.null_count < len(array)}) <= 1:
        # float64 goes first, because a cast from it to float32 would round.
        for arrow_type in sorted([left.type, right.type], key=lambda each: each != pa.float64()):
            first, second = _try_cast(left, arrow_type), _try_cast(right, arrow_type)
            if first is not None and second is not None:
                return first, second
    return None


def as_float64(array: pa.ChunkedArray) -> pa.ChunkedArray:
    """Cast numbers or booleans to floats, rounding integers that are too long."""
    return array if array.type == pa.float64() else array.cast(pa.float64(), safe=False)


def to_floats(array: pa.ChunkedArray) -> Floats:
    """Read numbers or booleans as floats, with NaN for missing values. The result may be a read-only view."""
    floats: Floats = as_float64(array).to_numpy()
    return floats


def to_seconds(array: pa.ChunkedArray) -> Floats:
    """Read datetimes, times or durations as seconds since their zero, with NaN for missing values."""
    return to_floats(array.cast(pa.int64())) / (1e9 if array.type.unit == "ns" else 1e6)


def view_floats(floats: pa.Array) -> NDArray[Any]:
    """View floats without a copy. Missing rows hold any number."""
    buffers = [None, floats.buffers()[1]]
    view: NDArray[Any] = pa.Array.from_buffers(floats.type, len(floats), buffers, offset=floats.offset).to_numpy()
    return view


def to_text(value: object) -> str | None:
    """Write one value as text, with booleans spelled as a cast spells them."""
    return None if value is None else str(value).lower() if isinstance(value, bool) else str(value)


def first_true(mask: pa.ChunkedArray) -> int:
    """Find the first row at which a mask is true, or -1."""
    return int(pc.index(mask, True).as_py())


def to_mask(flags: NDArray[np.bool_]) -> pa.Array:
    """Pack booleans, which numpy does several times faster than Arrow."""
    return pa.Array.from_buffers(pa.bool_(), len(flags), [None, pa.py_buffer(np.packbits(flags, bitorder="little"))])


def _without_nan(floats: pa.Array) -> pa.Array:
    # Several times quicker than Arrow's kernels: numpy finds NaN, and the same values get a new validity bitmap.
    values = view_floats(floats)
    is_number = values == values
    if is_number.all():
        return floats
    is_present = pc.and_(to_mask(is_number), floats.is_valid()) if floats.null_count else to_mask(is_number)
    return pa.Array.from_buffers(floats.type, len(floats), [is_present.buffers()[1], pa.py_buffer(values)])


@cache
def _normal_type(arrow_type: pa.DataType) -> pa.DataType:
    types = pa.types
    if types.is_string(arrow_type) or types.is_string_view(arrow_type):
        return TEXT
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
        return pa.float64() if arrow_type.scale > 0 else pa.int64()
    return pa.float32() if types.is_float16(arrow_type) else _without_views(arrow_type)


def _without_views(arrow_type: pa.DataType) -> pa.DataType:
    """Replace the views that polars puts inside lists and records, from which Arrow cannot take rows."""
    types = pa.types
    if types.is_string_view(arrow_type) or types.is_binary_view(arrow_type):
        return _normal_type(arrow_type)
    if types.is_dictionary(arrow_type):
        return pa.dictionary(arrow_type.index_type, _without_views(arrow_type.value_type))
    fields = [
        field.with_type(_without_views(field.type)) for field in map(arrow_type.field, range(arrow_type.num_fields))
    ]
    if all(field == arrow_type.field(place) for place, field in enumerate(fields)):
        return arrow_type
    return pa.struct(fields) if types.is_struct(arrow_type) else pa.large_list(fields[0])


def _try_cast(array: pa.ChunkedArray, arrow_type: pa.DataType) -> pa.ChunkedArray | None:
    if array.type == arrow_type:
        return array
    if array.null_count == len(array):
        return pa.chunked_array([pa.nulls(len(array), arrow_type)])
    try:
        return normalize(_cast(array, arrow_type))
    except ARROW_ERRORS:
        return None


def _cast(array: pa.ChunkedArray, arrow_type: pa.DataType) -> pa.ChunkedArray:
    """Cast, and raise also for the losses that Arrow's safe mode lets through."""
    source, target = kind_of(array.type), kind_of(arrow_type)
    to_float = pa.types.is_floating(arrow_type)
    if target == "string" and source != "duration":
        return floats_to_text(array) if pa.types.is_floating(array.type) else array.cast(arrow_type)
    if pa.types.is_decimal(array.type) and to_float:
        result = decimals_to_floats(array, arrow_type)
        is_exact = result.cast(TEXT).cast(array.type).equals(array)
    elif source == "string" and to_float:
        result = array.cast(arrow_type)
        # Past this size floats skip integers, and at last become infinite.
        is_large = pc.greater_equal(pc.abs(result), 2.0 ** (np.finfo(arrow_type.to_pandas_dtype()).nmant + 1))
        is_exact = all(map(_is_kept, array.filter(is_large).to_pylist(), result.filter(is_large).to_pylist()))
    elif source == "string" and pa.types.is_integer(arrow_type):
        result = text_to_integers(array, arrow_type)
        is_exact = result.null_count == array.null_count
    elif source == "string" and target == "time":
        # Arrow reads a time only as part of a datetime.
        day, nothing = pa.scalar("1970-01-01 ", TEXT), pa.scalar("", TEXT)
        return pc.binary_join_element_wise(day, array, nothing).cast(pa.timestamp(arrow_type.unit)).cast(arrow_type)
    elif source == "string" or (pa.types.is_decimal(array.type) and pa.types.is_integer(arrow_type)):
        return array.cast(arrow_type)
    elif to_float and pa.types.is_floating(array.type):
        result = array.cast(arrow_type)
        is_exact = pc.is_inf(result).equals(pc.is_inf(array)) and pc.equal(result, 0).equals(pc.equal(array, 0))
    else:
        result = array.cast(arrow_type, safe=not to_float)
        is_related = source == target or {source, target} in _CONVERTIBLE_KINDS
        is_exact = is_related and result.cast(array.type, safe=to_float).equals(array)
    if not is_exact:
        raise ValueError("A value would change.")
    return result


def _is_kept(text: str, number: float) -> bool:
    return int(text) == number if text.lstrip("+-").isdigit() else math.isfinite(number) or "inf" in text.lower()


def _from_typed(values: Any, name: str) -> pa.Array | pa.ChunkedArray:
    dtype = values.dtype
    if isinstance(dtype, pd.CategoricalDtype):
        categorical = pd.Categorical(values)
        return to_array(dtype.categories, name).take(pa.array(categorical.codes, mask=categorical.isna()))
    if isinstance(dtype, np.dtype):
        values = np.asanyarray(values)
        # Arrow would cut numpy's fixed-width text and bytes at the first zero.
        if dtype.kind in "OST" or (dtype.kind == "U" and _has_zero_inside(values)):
            return _from_objects(values if dtype.kind == "O" and not np.ma.isMA(values) else values.tolist(), name)
    # Arrow would turn periods and intervals into the numbers that pandas keeps inside them.
    if not isinstance(dtype, pd.PeriodDtype | pd.IntervalDtype):
        with suppress(*ARROW_ERRORS):
            if not (isinstance(dtype, np.dtype) and dtype.kind in "mM" and dtype != "datetime64[D]"):
                return pa.array(values)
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
    with suppress(*ARROW_ERRORS):
        # What Arrow reads as text was all text, which spares the commonest case a look at each value's class.
        if len(values) and type(values[0]) is str and (texts := pa.array(values, from_pandas=True)).type == pa.string():
            return texts
    values = values if isinstance(values, list) else values.tolist()
    classes = set(map(type, values)) - {NoneType}
    with suppress(*ARROW_ERRORS):
        if any(classes <= mix for mix in _SAFE_MIXES) or (classes == {dt.datetime} and _share_a_zone(values)):
            return pa.array(values, from_pandas=classes != {float})
    with suppress(*ARROW_ERRORS):
        items = _widen([_plain(value) for value in values])
        if classes & {pd.Timestamp, pd.Timedelta, np.datetime64, np.timedelta64}:
            array = pa.array(pd.Series(items))  # keeps nanoseconds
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
