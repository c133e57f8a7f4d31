"""Columns from and to pandas, numpy and Arrow."""

from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from safeds_lite._validation import check_names_unique
from safeds_lite.data.tabular.containers._matrix import to_matrix
from safeds_lite.data.tabular.typing._arrow import VALUE_ERRORS, frame_from_stream, to_arrow, to_list
from safeds_lite.data.tabular.typing._cast import try_cast
from safeds_lite.data.tabular.typing._column_type import (
    DATE,
    FLOAT64,
    NULL,
    STRING,
    from_dtype,
    is_number,
    type_of,
)
from safeds_lite.data.tabular.typing._floats import exceeds, largest_size
from safeds_lite.data.tabular.typing._notes import notes_of, with_notes
from safeds_lite.data.tabular.typing._values import can_be_shared, detached, is_nullable, to_series
from safeds_lite.exceptions import ArgumentTypeError, SafeDsError


def from_pandas(frame: pd.DataFrame) -> pd.DataFrame:
    """Normalize a shallow copy of a DataFrame. Named levels of its index become the first columns."""
    if not isinstance(frame, pd.DataFrame):
        raise ArgumentTypeError(f"Expected a pandas DataFrame, but got {describe(frame)}.")
    if frame.columns.nlevels > 1:
        raise ArgumentTypeError(
            "The DataFrame has several levels of column names. Join them first, "
            'as in frame.set_axis(frame.columns.map("_".join), axis=1).'
        )
    result = frame.copy(deep=False) if type(frame) is pd.DataFrame else pd.DataFrame(frame)
    if levels := [place for place, name in enumerate(frame.index.names) if _is_new_column(name, place, frame)]:
        result = result.reset_index(levels, allow_duplicates=True)
    result.index = pd.RangeIndex(len(result))
    names = result.columns
    if names.dtype != "str" or names.hasnans or names.name is not None:
        result.columns = names = pd.Index([str(name) for name in names], dtype="str")
    if not names.is_unique:
        check_names_unique(names.tolist())
    dtypes = result.dtypes.tolist()
    if unshared := {dtype for dtype in set(dtypes) if not can_be_shared(dtype)}:
        for place in (place for place, dtype in enumerate(dtypes) if dtype in unshared):
            result.isetitem(place, to_series(result.iloc[:, place], names[place], copy=True))  # type: ignore[arg-type]
    return with_notes(result, notes_of(frame, result))


def to_pandas(frame: pd.DataFrame) -> pd.DataFrame:
    """Make a shallow copy that no ordinary write can reach through."""
    result, dtypes = frame.copy(deep=False), frame.dtypes.tolist()
    if is_nullable(*dtypes):
        for place in (place for place, dtype in enumerate(dtypes) if is_nullable(dtype)):
            result.isetitem(place, detached(frame.iloc[:, place]))  # type: ignore[arg-type]
    return with_notes(result, notes_of(frame))


def from_arrow(data: object) -> pd.DataFrame:
    """Copy a table from any library that offers it as an Arrow stream."""
    if isinstance(data, pd.DataFrame):
        return from_pandas(data)
    try:
        return frame_from_stream(data)
    except SafeDsError:
        raise
    except VALUE_ERRORS as error:
        raise ArgumentTypeError(
            f"Expected an Arrow, polars or DuckDB table, but {describe(data)} cannot be read as one: {error}"
        ) from None


def to_vector(values: pd.Series) -> NDArray[Any]:
    """Read a column as a numpy array, with NaN or NaT for missing values. The result may be a read-only view."""
    values, column_type = detached(values), type_of(values)
    if isinstance(values.dtype, np.dtype) and column_type != NULL:
        return values.to_numpy()
    if (is_number(column_type) or column_type == NULL) and (floats := try_cast(values, FLOAT64)) is not None:
        return floats.to_numpy()
    return np.asarray(to_arrow(values)) if column_type == DATE else _to_objects(values)


def to_numpy(frame: pd.DataFrame) -> NDArray[Any]:
    """Copy the columns into one numpy array: of numbers if that holds every value, and otherwise of objects."""
    dtypes = set(frame.dtypes.tolist())
    if len(dtypes) <= 1 and all(isinstance(dtype, np.dtype) and dtype.kind != "O" for dtype in dtypes):
        return frame.to_numpy(copy=True)
    types = set(map(from_dtype, dtypes))
    if all(is_number(each) or each == NULL for each in types):
        if is_nullable(*dtypes):
            frame = to_pandas(frame)  # Now only those with gaps are nullable.
            dtypes = set(frame.dtypes.tolist())
        matrix = to_matrix(frame, np.result_type(*(each if can_be_shared(each) else float for each in dtypes)))
        if matrix.dtype.kind != "f" or _fit_floats(frame, matrix):
            return np.require(matrix, requirements=["WRITEABLE"])
    read = to_vector if len(types) == 1 and not is_number(*types) else _to_objects
    return np.stack([read(values) for _, values in frame.items()]).T


def describe(value: object) -> str:
    """Name the class of a wrong argument."""
    return "None" if value is None else f"an object of type {type(value).__name__}"


def _is_new_column(name: Any, level: int, frame: pd.DataFrame) -> bool:
    """Tell whether a level of the index has a name, and is not what `set_index(drop=False)` left behind."""
    is_taken = name is not None and frame.columns.is_unique and name in frame.columns
    return name is not None and not (is_taken and frame.index.get_level_values(level).equals(pd.Index(frame[name])))


def _fit_floats(frame: pd.DataFrame, floats: NDArray[Any]) -> bool:
    """Tell whether all integers have stayed exact as floats."""
    places = (place for place, dtype in enumerate(frame.dtypes.tolist()) if dtype.kind in "iu")
    # Only where a float is that large is it worth the time to take out the column.
    return not any(largest_size(floats[:, place]) >= 2**53 and exceeds(frame.iloc[:, place], 2**53) for place in places)


def _to_objects(values: pd.Series) -> NDArray[np.object_]:
    """Give NaN for missing values, because scikit-learn's imputers and encoders do not take None."""
    if type_of(values) == STRING:
        return values.to_numpy(object)
    return np.where(values.isna(), np.nan, np.fromiter(to_list(values), object, len(values)))
