"""Copying columns from and to pandas, numpy and Arrow."""

from contextlib import suppress
from typing import Any

import numpy as np
import pandas as pd
import pyarrow as pa
from numpy.typing import NDArray

from safeds_lite.data.tabular.containers._columns import Arrays, side_by_side
from safeds_lite.data.tabular.typing import ColumnType
from safeds_lite.data.tabular.typing._column_type import is_number
from safeds_lite.data.tabular.typing._conversion import ARROW_ERRORS, convert, normalize, owned, to_array
from safeds_lite.exceptions import ArgumentTypeError, ColumnTypeError


def from_pandas(frame: pd.DataFrame) -> Arrays:
    """Copy a DataFrame. Named levels of its index become the first columns."""
    if not isinstance(frame, pd.DataFrame):
        raise ArgumentTypeError(f"Expected a pandas DataFrame, but got {describe(frame)}.")
    if frame.columns.nlevels > 1:
        raise ArgumentTypeError(
            "The DataFrame has several levels of column names. Join them first, "
            'as in frame.set_axis(frame.columns.map("_".join), axis=1).'
        )
    levels = [frame.index.get_level_values(level) for level, name in enumerate(frame.index.names) if name is not None]
    columns = [*((level.name, level) for level in levels if not _is_also_a_column(level, frame)), *frame.items()]
    return side_by_side((str(name), owned(to_array(values, str(name)))) for name, values in columns)


def from_arrow(data: object) -> Arrays:
    """Copy a table from any library that offers it as an Arrow stream."""
    if isinstance(data, pd.DataFrame):
        return from_pandas(data)
    try:
        table = pa.RecordBatchReader.from_stream(data).read_all()
    except ARROW_ERRORS as error:
        raise ArgumentTypeError(
            f"Expected an Arrow, polars or DuckDB table, but {describe(data)} cannot be read as one: {error}"
        ) from None
    return side_by_side(zip(table.column_names, map(owned, map(normalize, table.columns)), strict=True))


def to_pandas(arrays: Arrays) -> pd.DataFrame:
    """Copy the columns into pandas's usual types, or its nullable ones where the usual would change a value."""
    return pd.DataFrame({name: _to_pandas(array) for name, array in arrays.items()}, copy=True)


def to_vector(array: pa.ChunkedArray) -> NDArray[Any]:
    """Read a column as a numpy array, with NaN or NaT for missing values. The result may be a read-only view."""
    arrow_type = array.type
    if is_number(arrow_type) or pa.types.is_null(arrow_type):
        if array.null_count == 0 and is_number(arrow_type):
            return np.asarray(array.to_numpy())
        with suppress(ColumnTypeError):
            floats = array if pa.types.is_floating(arrow_type) else convert(array, pa.float64(), "")
            return np.asarray(floats.to_numpy())
    elif ColumnType(arrow_type).is_temporal and not (pa.types.is_time(arrow_type) or getattr(arrow_type, "tz", None)):
        return np.asarray(array.to_numpy())
    return _to_objects(array)


def to_matrix(arrays: Arrays) -> NDArray[Any]:
    """Copy the columns into one numpy array: of numbers if that holds every value, and otherwise of objects."""
    if not arrays:
        return np.empty((0, 0))
    vectors = [to_vector(array) for array in arrays.values()]
    dtypes = {vector.dtype for vector in vectors}
    is_numeric = all(dtype.kind in "biuf" for dtype in dtypes)
    if len(dtypes) > 1 and not (is_numeric and all(_fits(vector, np.result_type(*dtypes)) for vector in vectors)):
        vectors = [_to_objects(array) for array in arrays.values()]
    return np.stack(vectors).T


def describe(value: object) -> str:
    """Name the class of a wrong argument."""
    return "None" if value is None else f"an object of type {type(value).__name__}"


def _is_also_a_column(level: "pd.Index[Any]", frame: pd.DataFrame) -> bool:
    return frame.columns.is_unique and level.name in frame.columns and level.equals(pd.Index(frame[level.name]))


def _fits(vector: NDArray[Any], dtype: np.dtype[Any]) -> bool:
    """Tell whether integers stay exact beside floats."""
    if vector.dtype.kind not in "iu" or dtype.kind != "f" or len(vector) == 0:
        return True
    return max(-int(vector.min()), int(vector.max())) <= 2**53


def _to_objects(array: pa.ChunkedArray) -> NDArray[np.object_]:
    is_text = pa.types.is_large_string(array.type)
    objects: NDArray[np.object_] = array.to_numpy() if is_text else np.fromiter(array.to_pylist(), object, len(array))
    # scikit-learn's imputers and encoders do not take None for missing.
    return np.where(array.is_null().to_numpy(), np.nan, objects) if array.null_count else objects


def _to_pandas(array: pa.ChunkedArray) -> Any:
    column_type = ColumnType(array.type)
    if pa.types.is_null(array.type):
        return np.full(len(array), None)
    if column_type.is_float or (is_number(array.type) and array.null_count == 0):
        return array.to_numpy()
    if is_number(array.type):
        nullable = pd.api.types.pandas_dtype(repr(column_type).replace("u", "U").replace("int", "Int"))
        return array.to_pandas(types_mapper=lambda _: nullable)
    if pa.types.is_large_string(array.type):
        return pd.array(array, dtype=pd.StringDtype("pyarrow", np.nan), copy=False)
    if pa.types.is_timestamp(array.type) or pa.types.is_duration(array.type):
        return array.to_pandas()
    return pd.arrays.ArrowExtensionArray(array)
