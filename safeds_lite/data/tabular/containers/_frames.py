"""Putting normalized frames together, and taking them apart."""

from collections.abc import Mapping, Sequence
from itertools import pairwise
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray
from pandas.api.internals import create_dataframe_from_blocks  # type: ignore[import-not-found]

from safeds_lite._validation import as_names, check_columns_exist, check_names_unique, quote, quote_all
from safeds_lite.data.tabular.typing import ColumnType, Schema
from safeds_lite.data.tabular.typing._column_type import STRING, dtype_of, from_dtype, type_name, with_spelling
from safeds_lite.data.tabular.typing._notes import note_after_change, note_of, notes_of, spellings_of, with_notes
from safeds_lite.exceptions import LengthMismatchError, SchemaError

# A frame of more separate pieces is slow to edit, and pandas warns of an insertion into it.
_MOST_PIECES = 100
# Shorter columns are quicker to copy than to work with in so many pieces.
_LONG_COLUMN = 10_000


def names_of(frame: pd.DataFrame) -> list[str]:
    """List the names of the columns."""
    return frame.columns.tolist()


def types_of(frame: pd.DataFrame) -> dict[str, ColumnType]:
    """Get the types by name, without taking out any column."""
    return dict(zip(names_of(frame), map(from_dtype, frame.dtypes.tolist()), strict=True))


def schema_of(frame: pd.DataFrame) -> Schema:
    """Get the names and types, with their spellings."""
    types = types_of(frame)
    spellings = {str(name): each for name, each in spellings_of(frame).items() if types[str(name)] != STRING}
    return Schema(types | {name: with_spelling(types[name], each) for name, each in spellings.items()})


def place_of(frame: pd.DataFrame, name: str) -> int:
    """Find a column, or raise with the nearest name."""
    if not isinstance(name, str) or name not in frame.columns:
        check_columns_exist(as_names([name]), names_of(frame))
    return frame.columns.get_loc(name)  # type: ignore[return-value]


def from_blocks(blocks: list[tuple[Any, NDArray[np.intp]]], names: list[str], row_count: int) -> pd.DataFrame:
    """Make a frame of arrays that nobody else holds, each with its columns' places. A matrix has a row for each."""
    columns = pd.Index(names, dtype=dtype_of(STRING))
    frame: pd.DataFrame = create_dataframe_from_blocks(blocks, pd.RangeIndex(row_count), columns)
    return frame


def get_series(frame: pd.DataFrame, name: str) -> pd.Series:
    """Get a column, or raise with the nearest name."""
    place_of(frame, name)
    return frame[name]


def select(frame: pd.DataFrame, selector: str | list[str] | None) -> pd.DataFrame:
    """Get the named columns, each once, or by default all."""
    if selector is None:
        return frame
    positions = np.array([place_of(frame, name) for name in dict.fromkeys(as_names(selector))], int)
    if np.array_equal(positions, np.arange(len(frame.columns))):
        return frame
    runs = np.split(positions, np.flatnonzero(np.diff(positions) != 1) + 1)
    if not len(positions) or len(frame) <= 1 or (len(runs) > _MOST_PIECES and len(frame) < _LONG_COLUMN):
        return frame.take(positions, axis=1)
    # pandas copies the columns that it takes by position, but not those of a slice.
    slices = [frame.iloc[:, run[0] : run[-1] + 1] for run in runs]
    return pd.concat(slices, axis=1) if len(slices) > 1 else slices[0]


def select_numeric(frame: pd.DataFrame) -> pd.DataFrame:
    """Get the columns of integers and floats."""
    return frame.select_dtypes([np.integer, np.floating], exclude=np.timedelta64)


def with_values(frame: pd.DataFrame, columns: Mapping[str, pd.Series]) -> pd.DataFrame:
    """Replace or add columns."""
    notes = notes_of(frame)
    notes |= {name: note_after_change(frame[name], values) for name, values in columns.items() if name in notes}
    if len(columns) <= _MOST_PIECES:
        result = frame.copy(deep=False)
        for name, values in columns.items():
            result[name] = values
    else:
        names = list(dict.fromkeys([*names_of(frame), *columns]))
        result = pd.concat([columns[name] if name in columns else frame[name] for name in names], axis=1)
        result.columns = pd.Index(names)
    return with_notes(result, notes)


def inserted(frame: pd.DataFrame, place: int, parts: Sequence[pd.DataFrame | pd.Series]) -> pd.DataFrame:
    """Put columns between those of a frame."""
    column_count, new = len(frame.columns), parts[0] if len(parts) == 1 else None
    if (
        isinstance(new, pd.Series)
        and 0 < column_count < _MOST_PIECES
        and len(new) == len(frame)
        and new.name not in frame
    ):
        result = frame.copy(deep=False)
        result.insert(place, new.name, new)
        return with_notes(result, notes_of(frame, new))
    if place in (0, column_count):
        return side_by_side([frame, *parts] if place else [*parts, frame])
    return side_by_side([frame.iloc[:, :place], *parts, frame.iloc[:, place:]])


def replaced(frame: pd.DataFrame, name: str, parts: Sequence[pd.DataFrame | pd.Series]) -> pd.DataFrame:
    """Put any number of columns in the place of one."""
    place, new = place_of(frame, name), parts[0] if len(parts) == 1 else None
    if isinstance(new, pd.Series) and new.name == name and len(new) == len(frame):
        return with_notes(with_values(frame, {name: new}), notes_of(frame) | {name: note_of(new)})
    added, rest = side_by_side(parts), frame.copy(deep=False)
    check_same_length([(name, len(frame)), *((each, len(added)) for each in added.columns[:1])])
    del rest[name]
    return inserted(rest, place, [added])


def renamed(frame: pd.DataFrame, new_names: Mapping[Any, str]) -> pd.DataFrame:
    """Give some columns other names, and raise unless all then differ."""
    names = [new_names.get(name, name) for name in names_of(frame)]
    check_names_unique(names)
    notes = {new_names.get(name, name): note for name, note in notes_of(frame).items()}
    return with_notes(frame.set_axis(names, axis=1), notes)


def side_by_side(parts: Sequence[pd.DataFrame | pd.Series]) -> pd.DataFrame:
    """Join frames and columns, and raise unless they have different names and the same length."""
    parts = [part for part in parts if isinstance(part, pd.Series) or len(part.columns)]
    if not parts:
        return pd.DataFrame()
    result = pd.concat(parts, axis=1)
    if len(result.columns.array.unique()) < len(result.columns):
        check_names_unique(names_of(result))
    if len(set(map(len, parts))) > 1:
        check_same_length([(pd.DataFrame(part).columns[0], len(part)) for part in parts])
    return with_notes(result, notes_of(*parts))


def check_same_length(row_counts: Sequence[tuple[str, int]]) -> None:
    """Raise unless all named columns are equally long."""
    for (left_name, left_count), (right_name, right_count) in pairwise(row_counts):
        if left_count != right_count:
            raise LengthMismatchError(
                f"The columns must have the same number of rows, but {quote(left_name)} has {left_count:,} "
                f"and {quote(right_name)} has {right_count:,}."
            )


def stacked(frames: Sequence[pd.DataFrame]) -> pd.DataFrame:
    """Put frames with the same schema below each other."""
    for first, other in pairwise(frames):
        if not (first.columns.equals(other.columns) and first.dtypes.tolist() == other.dtypes.tolist()):
            _check_same_schema(types_of(first), types_of(other))
    return with_notes(pd.concat(frames, ignore_index=True), notes_of(*frames))


def _check_same_schema(first: Mapping[str, ColumnType], other: Mapping[str, ColumnType]) -> None:
    if unshared := [name for name in {**first, **other} if (name in first) != (name in other)]:
        raise SchemaError(f"The tables must have the same columns, but only some have {quote_all(unshared)}.")
    if list(first) != list(other):
        raise SchemaError(
            "The tables have their columns in different orders. Call other.select_columns(table.column_names) first."
        )
    for name in first:
        if first[name] != other[name]:
            raise SchemaError(
                f"The column {quote(name)} is {type_name(first[name])} in one table and "
                f"{type_name(other[name])} in another. Cast one of them with transform_columns."
            )
