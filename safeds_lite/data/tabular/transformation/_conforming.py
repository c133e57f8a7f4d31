"""Gives the columns of new rows the types that they had in training.

A file is typed by the values in it, so a few new rows often come out differently than the training rows did.
"""

from collections.abc import Mapping
from contextlib import suppress
from typing import Any

import numpy as np
import pandas as pd

from safeds_lite._validation import check_columns_exist, quote
from safeds_lite.data.tabular._typing_rule import find_spelling, infer, is_certain, read_as, readings
from safeds_lite.data.tabular.containers._column import as_series
from safeds_lite.data.tabular.containers._frames import select, side_by_side
from safeds_lite.data.tabular.containers._matrix import to_matrix
from safeds_lite.data.tabular.containers._table import Table
from safeds_lite.data.tabular.transformation._output import with_columns
from safeds_lite.data.tabular.typing._cast import cast
from safeds_lite.data.tabular.typing._column_type import (
    FLOAT64,
    INT64,
    NULL,
    STRING,
    ColumnType,
    dtype_of,
    kind_of,
    spelling_of,
    type_of,
)
from safeds_lite.data.tabular.typing._notes import notes_of, with_notes, with_spellings
from safeds_lite.data.tabular.typing._spelling import Spelling
from safeds_lite.exceptions import ColumnTypeError


def conform(table: Table, schema: Mapping[str, ColumnType]) -> Table:
    """Convert the columns that the schema names to its types, as `conform_values` does. Others stay as they are."""
    types = table.schema.to_dict()
    check_columns_exist(schema, types)
    if not (names := [name for name, wanted in schema.items() if types[name] != wanted and wanted != NULL]):
        return table
    frame = table.to_pandas()
    whole = [name for name in names if schema[name] == FLOAT64 and types[name] in (INT64, NULL)]
    floats = _exact_floats(select(frame, whole))
    others = {name: conform_values(frame[name], schema[name], name) for name in names if name not in floats}
    respelled = {name: {"is_respelled": True} for name in others if schema[name] == STRING and spelling_of(types[name])}
    return with_columns(table, side_by_side([floats, with_notes(pd.DataFrame(others, copy=False), respelled)]))


def conform_values(values: pd.Series, wanted: ColumnType, name: str) -> pd.Series:
    """Convert a column to a type, or raise at the first value that would be lost.

    Numbers that do not fit a number type, such as 2.5 among integers, stay the numbers that they are.
    """
    if wanted in (type_of(values), NULL):
        return values
    if values.count() == 0:
        # Without values, pandas fills durations with a huge one on the oldest versions that we allow.
        return pd.Series([None] * len(values), index=values.index, dtype=dtype_of(wanted))
    if type_of(values) == STRING and (kind_of(wanted) in ("number", "boolean") or wanted.is_temporal):
        values = _read(values.rename(name), wanted)
    try:
        converted = cast(values, wanted, name)
    except ColumnTypeError:
        if type_of(values).is_numeric and wanted.is_numeric:
            return values
        raise
    is_written_time = wanted == STRING and type_of(values).is_temporal
    return converted.str.replace(".000000", "") if is_written_time else converted


def conform_value(value: object, wanted: ColumnType) -> pd.Series:
    """Convert one value as `conform_values` does, to a column of one row. That is missing where the value is lost."""
    if wanted == FLOAT64 and isinstance(value, float):  # A wide table has thousands of means.
        return pd.Series(np.array([value]), copy=False)
    try:
        return conform_values(as_series([value], ""), wanted, "")
    except ColumnTypeError:
        return as_series([None], "")


def as_trained(table: Table, learned: Mapping[str, Any]) -> pd.DataFrame:
    """Get the learned "columns" of a table, in the types of the learned "schema"."""
    names, types = list(learned["columns"]), learned["schema"].to_dict()
    frame = select(conform(table, {name: types[name] for name in names}).to_pandas(), names)
    check_text_is_as_written(frame)
    return frame


def check_text_is_as_written(frame: pd.DataFrame) -> None:
    """Raise if `conform` made text of what a reader took for dates or numbers, since it differs from the file's."""
    for name, note in notes_of(frame).items():
        if "is_respelled" in note and type_of(frame[name]) == STRING:
            raise ColumnTypeError(
                f"The column {quote(name)} was text during fitting, but has now been read as dates or numbers. Read "
                f"the file with column_types={{{quote(name)}: ColumnType.string()}}, or fit again."
            )


def as_numbers(table: Table, names: list[str]) -> pd.DataFrame:
    """Get columns that must hold numbers."""
    types = {name: FLOAT64 for name in names if not table.schema[name].is_numeric}
    return select(conform(table, types).to_pandas(), names)


def with_text_read(table: Table) -> Table:
    """Read the columns of text that are all dates, times or amounts. The new schema remembers their spelling."""
    frame, columns, spellings = table.to_pandas(), {}, {}
    for name in (name for name, kind in table.schema.items() if kind == STRING):
        found = readings(text := frame[name])
        if any(type_of(values).is_temporal for values in found.values()):
            if not is_certain(found):
                raise ColumnTypeError(
                    f"The column {quote(name)} has dates such as {quote(text.dropna().iloc[0])}, which can be read in "
                    'more than one way. Read the file with their format, as in date_format="{D}/{M}/{Y}", or convert '
                    "them with cell.str.to_date. If they are categories, encode them with a OneHotEncoder first."
                )
            [(spellings[name], columns[name])] = found.items()
        elif (spelling := find_spelling(text)) and _are_amounts(text, spelling):
            columns[name], spellings[name] = read_as(text, FLOAT64, spelling), spelling
    return with_columns(table, with_spellings(pd.DataFrame(columns, copy=False), spellings)) if columns else table


def _are_amounts(text: pd.Series, spelling: Spelling) -> bool:
    """Plain numbers that the user keeps as text are codes."""
    return bool(spelling.unit or (spelling.decimal != "," and text.str.contains(r"[,(]|\d-$").any()))


def _exact_floats(whole: pd.DataFrame) -> pd.DataFrame:
    """Convert whole or blank columns at once, as one wide row may have thousands. Leave out those that might round."""
    floats = to_matrix(whole)
    exact = np.flatnonzero(~(abs(floats) >= 2**53).any(axis=0))
    return pd.DataFrame(floats[:, exact], columns=whole.columns[exact], copy=False)


def _read(text: pd.Series, wanted: ColumnType) -> pd.Series:
    """Read text as it was spelled in training, or else as a type that may be cast to the wanted one."""
    spelling = spelling_of(wanted) or Spelling()
    with suppress(ColumnTypeError):
        return read_as(text, wanted, spelling)
    if spelling.date_format or (values := infer(text)) is text:
        return read_as(text, FLOAT64 if wanted.is_numeric else wanted, spelling)
    return values
