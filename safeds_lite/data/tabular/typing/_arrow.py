"""Between Arrow's arrays and the Series that columns hold."""

from collections.abc import Mapping
from typing import Any

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc
from numpy.typing import NDArray

from safeds_lite._validation import check_names_unique
from safeds_lite.data.tabular.typing._column_type import STRING, TEXT, ColumnType, dtype_of, type_of
from safeds_lite.data.tabular.typing._conversion import normalize, owned
from safeds_lite.exceptions import ColumnTypeError


def from_arrow(array: pa.Array | pa.ChunkedArray, *, copy: bool = True) -> pd.Series:
    """Read an array as normalized values. Without `copy` they may be a read-only view, which no table may hold."""
    values = _to_pandas_array(normalize(array))
    return pd.Series(values, dtype=values.dtype, copy=copy and not _is_writable(values))


def to_arrow(values: pd.Series) -> pa.ChunkedArray:
    """View normalized values as an array, with null for the missing ones."""
    array = pa.array(
        values.array if isinstance(values.dtype, pd.api.extensions.ExtensionDtype) else values.to_numpy(),
        from_pandas=True,
    )
    return array if isinstance(array, pa.ChunkedArray) else pa.chunked_array([array])


def frame_from_arrow(columns: pa.Table | Mapping[str, pa.Array | pa.ChunkedArray]) -> pd.DataFrame:
    """Copy columns of equal length into a normalized frame, with those of one numpy type in one matrix."""
    if isinstance(columns, pa.Table):
        check_names_unique(columns.column_names)
        columns = dict(zip(columns.column_names, columns.columns, strict=True))
    return pd.DataFrame({name: _to_pandas_array(normalize(array)) for name, array in columns.items()})


def frame_to_arrow(frame: pd.DataFrame) -> pa.Table:
    """View a normalized frame as an Arrow table."""
    return pa.table({name: to_arrow(values) for name, values in frame.items()})


def to_list(values: pd.Series) -> list[Any]:
    """Get normalized values as Python's own objects, with None for the missing ones."""
    try:
        return list(to_arrow(values).to_pylist())
    except OverflowError:
        raise ColumnTypeError(
            "Python cannot hold a date outside the years 1 to 9999, or so long a duration. "
            "Remove such rows, or use to_pandas()."
        ) from None


def _to_pandas_array(array: pa.ChunkedArray) -> Any:
    dtype: Any = dtype_of(ColumnType(array.type))
    if array.type == TEXT:
        return dtype.__from_arrow__(array)
    if isinstance(dtype, pd.ArrowDtype):
        return pd.arrays.ArrowExtensionArray(owned(array))
    if isinstance(dtype, pd.DatetimeTZDtype) or (array.null_count and hasattr(dtype, "numpy_dtype")):
        return dtype.__from_arrow__(array).copy()
    return array.to_numpy()


def _is_writable(values: Any) -> bool:
    return not hasattr(values, "flags") or bool(values.flags.writeable)


def row_sizes(frame: pd.DataFrame) -> NDArray[np.float64]:
    """Count the bytes in each row of a normalized frame, and 8 for its position. Lists count as their average."""
    texts = [to_arrow(values) for _, values in frame.items() if type_of(values) in (STRING, ColumnType.binary())]
    other_bytes = frame.memory_usage(index=False).sum() - sum(text.nbytes - 8 * len(text) for text in texts)
    sizes = np.full(len(frame), 8 + other_bytes / max(len(frame), 1))
    for text in texts:
        sizes += pc.binary_length(text).fill_null(0).to_numpy()
    return sizes
