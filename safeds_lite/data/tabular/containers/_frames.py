"""Putting normalized frames together, and taking them apart."""

from collections.abc import Hashable, Mapping, Sequence
from itertools import chain, compress, pairwise

import numpy as np
import pandas as pd

from safeds_lite._validation import as_names, check_columns_exist, check_names_unique, quote, quote_all
from safeds_lite.data.tabular.typing import ColumnType, Schema
from safeds_lite.data.tabular.typing._column_type import STRING, from_dtype, type_name, with_spelling
from safeds_lite.data.tabular.typing._notes import note_after_change, noted, notes_of, spellings_of
from safeds_lite.exceptions import LengthMismatchError, SchemaError

# Past so many separate runs of short columns, one copy is quicker to make and to work with than the views.
_MOST_SHORT_RUNS = 100
_LONG_COLUMN = 10_000
# Each assignment to a frame takes time for all of its columns.
_MOST_ASSIGNMENTS = 100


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


def get_series(frame: pd.DataFrame, name: str) -> pd.Series:
    """Get a column, or raise with the nearest name."""
    if not isinstance(name, str) or name not in frame.columns:
        check_columns_exist(as_names([name]), names_of(frame))
    return frame[name]


def select(frame: pd.DataFrame, selector: str | list[str] | None) -> pd.DataFrame:
    """Get the named columns, each once, or by default all."""
    if selector is None:
        return frame
    names, places = dict.fromkeys(as_names(selector)), {name: place for place, name in enumerate(names_of(frame))}
    check_columns_exist(names, places)
    positions = np.array([places[name] for name in names], int)
    runs = np.split(positions, np.flatnonzero(np.diff(positions) != 1) + 1)
    if not names or len(frame) <= 1 or (len(runs) > _MOST_SHORT_RUNS and len(frame) < _LONG_COLUMN):
        return frame.take(positions, axis=1)
    # pandas copies the columns that it takes by position, but not those of a slice.
    slices = [frame.iloc[:, run[0] : run[-1] + 1] for run in runs]
    return pd.concat(slices, axis=1) if len(slices) > 1 else slices[0]


def select_numeric(frame: pd.DataFrame) -> pd.DataFrame:
    """Get the columns of integers and floats."""
    return select(frame, [name for name, column_type in types_of(frame).items() if column_type.is_numeric])


def with_values(frame: pd.DataFrame, columns: Mapping[str, pd.Series]) -> pd.DataFrame:
    """Replace or add columns."""
    notes = notes_of(frame)
    notes |= {name: note_after_change(frame[name], values) for name, values in columns.items() if name in notes}
    if len(columns) <= _MOST_ASSIGNMENTS:
        result = frame.copy(deep=False)
        for name, values in columns.items():
            result[name] = values
    else:
        result = pd.concat(
            {name: columns[name] if name in columns else frame[name] for name in [*frame, *columns]}, axis=1
        )
    return noted(result, notes)


def renamed(frame: pd.DataFrame, new_names: Mapping[Hashable, str]) -> pd.DataFrame:
    """Give some columns other names, and raise unless all then differ."""
    names = [new_names.get(name, name) for name in names_of(frame)]
    check_names_unique(names)
    notes = {new_names.get(name, name): note for name, note in notes_of(frame).items()}
    return noted(frame.set_axis(names, axis=1), notes)


def side_by_side(parts: Sequence[pd.DataFrame | pd.Series]) -> pd.DataFrame:
    """Join frames and columns, and raise unless they have different names and the same length."""
    names = [names_of(part) if isinstance(part, pd.DataFrame) else [str(part.name)] for part in parts]
    check_names_unique(list(chain.from_iterable(names)))
    check_same_length([(own[0], len(part)) for own, part in zip(names, parts, strict=True) if own])
    parts = list(compress(parts, names))
    return noted(pd.concat(parts, axis=1), notes_of(*parts)) if parts else pd.DataFrame()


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
    for first, other in pairwise(map(schema_of, frames)):
        _check_same_schema(first, other)
    return noted(pd.concat(frames, ignore_index=True), notes_of(*frames))


def _check_same_schema(first: Schema, other: Schema) -> None:
    if first == other:
        return
    if unshared := [name for name in {**first, **other} if (name in first) != (name in other)]:
        raise SchemaError(f"The tables must have the same columns, but only some have {quote_all(unshared)}.")
    if list(first) != list(other):
        raise SchemaError(
            "The tables have their columns in different orders. Call other.select_columns(table.column_names) first."
        )
    name = next(name for name in first if first[name] != other[name])
    raise SchemaError(
        f"The column {quote(name)} is {type_name(first[name])} in one table and "
        f"{type_name(other[name])} in another. Cast one of them with transform_columns."
    )
