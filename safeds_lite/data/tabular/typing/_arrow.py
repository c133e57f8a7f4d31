"""Between Arrow's arrays and the Series that columns hold."""

import json
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import asdict
from functools import cache
from typing import Any

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc
from pyarrow import types

from safeds_lite._validation import check_names_unique
from safeds_lite.data.tabular.typing._column_type import (
    STRING,
    TEXT,
    ColumnType,
    arrow_type_of,
    dtype_of,
    spelling_of,
    with_spelling,
)
from safeds_lite.data.tabular.typing._schema import Schema
from safeds_lite.data.tabular.typing._spelling import Spelling
from safeds_lite.exceptions import ColumnTypeError

# What Arrow, pandas and numpy raise for values that they cannot work with.
VALUE_ERRORS = (pa.ArrowException, ArithmeticError, TypeError, ValueError)
_WIDE = 100


def from_arrow(array: pa.Array | pa.ChunkedArray, *, copy: bool = True, keep_type: bool = False) -> pd.Series:
    """Read an array as normalized values. Without `copy` they may be a read-only view, which no table may hold.

    `keep_type` is for an array that has the type of some column already, even if its values need no nanoseconds.
    """
    values = _to_pandas_array(_chunked(array)) if keep_type else normalized(array)
    is_view = isinstance(values, np.ndarray) and not values.flags.writeable
    return pd.Series(values, dtype=values.dtype, copy=copy and is_view)


def normalized(array: pa.Array | pa.ChunkedArray) -> Any:
    """Read an array as the numpy or pandas array inside a normalized Series. It may be a read-only view."""
    return _to_pandas_array(_in_normal_type(array))


def to_arrow(values: pd.Series) -> pa.ChunkedArray:
    """View normalized values as an array, with null for the missing ones."""
    return _view(values.array)


def frame_from_arrow(columns: pa.Table | Mapping[str, pa.Array | pa.ChunkedArray]) -> pd.DataFrame:
    """Copy columns of equal length into a normalized frame, with those of one numpy type in one matrix."""
    if isinstance(columns, pa.Table):
        check_names_unique(names := columns.column_names)
        floats = [at for at, kind in enumerate(columns.schema.types) if kind.id == pa.float64().id]
        if len(floats) >= _WIDE and len(columns):
            return _from_wide(columns, floats, pd.Index(names))
        columns = dict(zip(names, columns.columns, strict=True))
    return pd.DataFrame({name: normalized(array) for name, array in columns.items()})


def frame_from_stream(source: object) -> pd.DataFrame:
    """Copy a table that has `__arrow_c_stream__` into a normalized frame."""
    return frame_from_arrow(pa.RecordBatchReader.from_stream(source).read_all())


def to_arrow_schema(schema: Mapping[str, ColumnType]) -> pa.Schema:
    """Describe columns for a saved file, with their spellings."""
    return pa.schema(
        pa.field(
            name, arrow_type_of(kind), metadata=(each := spelling_of(kind)) and {"spelling": json.dumps(asdict(each))}
        )
        for name, kind in schema.items()
    )


def from_arrow_schema(schema: pa.Schema) -> Schema:
    """Read what `to_arrow_schema` gives."""
    spellings = {each.name: Spelling(**json.loads(each.metadata[b"spelling"])) for each in schema if each.metadata}
    return Schema({each.name: with_spelling(ColumnType(each.type), spellings.get(each.name)) for each in schema})


def frame_to_arrow(frame: pd.DataFrame) -> pa.Table:
    """View a normalized frame as an Arrow table."""
    return pa.table({name: to_arrow(values) for name, values in frame.items()})


def to_list(values: pd.Series) -> list[Any]:
    """Get normalized values as Python's own objects, with None for the missing ones."""
    return _to_python(to_arrow(values))


def value_at(values: pd.Series, row: int) -> Any:
    """Get one value as `to_list` does."""
    return _to_python(_view(values.array[row : row + 1 or None]))[0]


def to_value(scalar: Any, column_type: ColumnType) -> Any:
    """Get what one of pandas's reductions has found as `to_list` would give it."""
    return _to_python(pa.array([None if pd.isna(scalar) else scalar], arrow_type_of(column_type)))[0]


def run_kernel(name: str, *operands: pd.Series, **options: object) -> pd.Series:
    """Call one of Arrow's functions, where pandas has none or a wrong one. An operand of one row stands for all."""
    arrays = list(map(to_arrow, operands))
    if any(len(array) != 1 for array in arrays):
        arrays = [array[0] if len(array) == 1 else array for array in arrays]
    return from_arrow(getattr(pc, name)(*arrays, **options))


def _from_wide(table: pa.Table, floats: list[int], names: pd.Index) -> pd.DataFrame:
    """Read the floats in one call."""
    batches = (batch for batch in table.select(floats).to_batches() if len(batch))
    matrix = np.hstack([batch.to_tensor(null_to_nan=True, row_major=False).to_numpy().T for batch in batches])
    others = frame_from_arrow(table.select(sorted(set(range(len(names))).difference(floats))))
    return pd.concat([pd.DataFrame(matrix.T, columns=names[floats], copy=False), others], axis=1)[names]


def _view(values: pd.api.extensions.ExtensionArray) -> pa.ChunkedArray:
    if isinstance(dtype := values.dtype, pd.DatetimeTZDtype):
        return _chunked(
            pa.array(values.to_numpy(f"datetime64[{dtype.unit}]"), pa.timestamp(dtype.unit, dtype.tz), from_pandas=True)
        )
    return _chunked(pa.array(values if hasattr(values, "__arrow_array__") else np.asarray(values), from_pandas=True))


def _to_python(array: pa.ChunkedArray) -> list[Any]:
    try:
        return list(array.to_pylist())
    except OverflowError:
        raise ColumnTypeError(
            "Python cannot hold a date outside the years 1 to 9999, or so long a duration. "
            "Remove such rows, or use to_pandas()."
        ) from None


def _chunked(array: pa.Array | pa.ChunkedArray) -> pa.ChunkedArray:
    return array if isinstance(array, pa.ChunkedArray) else pa.chunked_array([array])


def _to_pandas_array(array: pa.ChunkedArray) -> Any:
    if array.type == TEXT:
        return pd.arrays.ArrowStringArray(array, dtype=dtype_of(STRING))  # type: ignore[call-arg]
    dtype: Any = dtype_of(ColumnType(array.type))
    if isinstance(dtype, pd.ArrowDtype):
        # A copy, because Arrow aliases numpy memory that its owner may still write to.
        return pd.arrays.ArrowExtensionArray(pa.concat_arrays(array.chunks) if array.num_chunks else array)
    if isinstance(dtype, pd.DatetimeTZDtype) or (array.null_count and hasattr(dtype, "numpy_dtype")):
        return dtype.__from_arrow__(array).copy()
    return array.to_numpy()


def _in_normal_type(source: pa.Array | pa.ChunkedArray) -> pa.ChunkedArray:
    """Cast to the one type for each kind of value. Nanoseconds and long decimals stay where that would lose digits."""
    array = _chunked(source)
    if types.is_run_end_encoded(array.type):
        array = pc.run_end_decode(array)
    if types.is_dictionary(array.type):
        array = array.cast(_without_views(array.type)).cast(_without_views(array.type.value_type))
    wanted = _normal_type(array.type)
    with suppress(*VALUE_ERRORS):
        if types.is_decimal(array.type) and types.is_floating(wanted):
            floats = array.cast(TEXT).cast(wanted)  # The direct cast misses the nearest float.
            return floats if floats.cast(TEXT).cast(array.type).equals(array) else array
        return array if wanted == array.type else array.cast(wanted)
    return array


@cache
def _normal_type(arrow_type: pa.DataType) -> pa.DataType:
    if types.is_fixed_size_binary(arrow_type):
        return pa.large_binary()
    if types.is_timestamp(arrow_type):
        return pa.timestamp("us", arrow_type.tz)
    if types.is_duration(arrow_type):
        return pa.duration("us")
    if types.is_time(arrow_type):
        return pa.time64("us")
    if types.is_decimal(arrow_type):
        return pa.float64() if arrow_type.scale > 0 else pa.int64()
    usual = {pa.float16(): pa.float32(), pa.date64(): pa.date32(), pa.string(): TEXT, pa.binary(): pa.large_binary()}
    return usual.get(arrow_type) or _without_views(arrow_type)


def _without_views(arrow_type: pa.DataType) -> pa.DataType:
    """Replace the views in which polars holds text and bytes, at any depth. Arrow cannot take rows from them."""
    if arrow_type in (pa.string_view(), pa.binary_view()):
        return TEXT if arrow_type == pa.string_view() else pa.large_binary()
    if types.is_dictionary(arrow_type):
        return pa.dictionary(arrow_type.index_type, _without_views(arrow_type.value_type))
    fields = list(map(arrow_type.field, range(arrow_type.num_fields)))
    plain = [field.with_type(_without_views(field.type)) for field in fields]
    if plain == fields:
        return arrow_type
    return pa.struct(plain) if types.is_struct(arrow_type) else pa.large_list(plain[0])
