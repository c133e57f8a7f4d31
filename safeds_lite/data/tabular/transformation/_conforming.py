"""Gives the columns of new rows the types that they had in training.

A file is typed by the values in it, so a few new rows often come out differently than the training rows did.
"""

from collections.abc import Mapping
from contextlib import suppress
from typing import Any

import pandas as pd

from safeds_lite._validation import check_columns_exist
from safeds_lite.data.tabular._typing_rule import infer, read_as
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
    type_of,
)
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
    return with_columns(table, side_by_side([floats, pd.DataFrame(others, copy=False)]))


def conform_values(values: pd.Series, wanted: ColumnType, name: str) -> pd.Series:
    """Convert a column to a type, or raise at the first value that would be lost.

    Numbers that do not fit a number type, such as 2.5 among integers, stay the numbers that they are.
    """
    if wanted in (type_of(values), NULL):
        return values
    if values.count() == 0:
        return pd.Series(index=values.index, dtype=dtype_of(wanted))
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
    try:
        return conform_values(as_series([value], ""), wanted, "")
    except ColumnTypeError:
        return as_series([None], "")


def as_trained(table: Table, learned: Mapping[str, Any]) -> pd.DataFrame:
    """Get the learned "columns" of a table, in the types of the learned "schema"."""
    names, types = list(learned["columns"]), learned["schema"].to_dict()
    return select(conform(table, {name: types[name] for name in names}).to_pandas(), names)


def as_numbers(table: Table, names: list[str]) -> pd.DataFrame:
    """Get columns that must hold numbers."""
    types = {name: FLOAT64 for name in names if not table.schema[name].is_numeric}
    return select(conform(table, types).to_pandas(), names)


def with_times_read(table: Table) -> Table:
    """Read text that is all dates or times as the CSV reader would. pandas leaves such columns as text."""
    frame, texts = table.to_pandas(), [name for name, kind in table.schema.items() if kind == STRING]
    times = {name: values for name in texts if type_of(values := infer(frame[name])).is_temporal}
    return with_columns(table, pd.DataFrame(times, copy=False)) if times else table


def _exact_floats(whole: pd.DataFrame) -> pd.DataFrame:
    """Convert whole or blank columns at once, as one wide row may have thousands. Leave out those that might round."""
    floats = pd.DataFrame(to_matrix(whole), columns=whole.columns)
    return floats.loc[:, ~floats.abs().ge(2**53).any()]


def _read(text: pd.Series, wanted: ColumnType) -> pd.Series:
    """Read text as the wanted type, or else as one that may be cast to it."""
    with suppress(ColumnTypeError):
        return read_as(text, wanted)
    values = infer(text)
    return read_as(text, FLOAT64 if wanted.is_numeric else wanted) if values is text else values
