"""Putting named arrays together as the columns of one table."""

from collections.abc import Iterable, Mapping, Sequence
from itertools import pairwise
from typing import TypeAlias

import pyarrow as pa

from safeds_lite._validation import as_names, check_columns_exist, check_names_unique, quote, quote_all
from safeds_lite.data.tabular.typing import ColumnType, Schema
from safeds_lite.data.tabular.typing._column_type import type_name
from safeds_lite.exceptions import LengthMismatchError, SchemaError

Arrays: TypeAlias = Mapping[str, pa.ChunkedArray]


def get_array(arrays: Arrays, name: str) -> pa.ChunkedArray:
    """Get a column, or raise with the nearest name."""
    if not isinstance(name, str) or name not in arrays:
        check_columns_exist(as_names([name]), arrays)
    return arrays[name]


def count_rows(arrays: Arrays) -> int:
    """Count the rows. Without columns there are none."""
    return len(next(iter(arrays.values()), ()))


def schema_of(arrays: Arrays) -> Schema:
    """Get the names and types."""
    return Schema({name: ColumnType(array.type) for name, array in arrays.items()})


def side_by_side(columns: Iterable[tuple[str, pa.ChunkedArray]]) -> dict[str, pa.ChunkedArray]:
    """Collect columns, and raise unless they have different names and the same length."""
    pairs = list(columns)
    check_names_unique(as_names([name for name, _ in pairs]))
    check_same_length(pairs)
    return dict(pairs)


def check_same_length(columns: Sequence[tuple[str, pa.ChunkedArray]]) -> None:
    """Raise unless all named arrays are equally long."""
    for (left_name, left), (right_name, right) in pairwise(columns):
        if len(left) != len(right):
            raise LengthMismatchError(
                f"The columns must have the same number of rows, but {quote(left_name)} has {len(left):,} "
                f"and {quote(right_name)} has {len(right):,}."
            )


def stacked(tables: Sequence[Arrays]) -> dict[str, pa.ChunkedArray]:
    """Put tables with the same schema below each other, without copying their data."""
    first = tables[0]
    for other in tables[1:]:
        _check_same_schema(first, other)
    return {name: concatenated([table[name] for table in tables]) for name in first}


def concatenated(arrays: Sequence[pa.ChunkedArray]) -> pa.ChunkedArray:
    """Put arrays of one type after each other, without copying their data."""
    return pa.chunked_array([chunk for array in arrays for chunk in array.chunks], arrays[0].type)


def _check_same_schema(first: Arrays, other: Arrays) -> None:
    if unshared := [name for name in {**first, **other} if (name in first) != (name in other)]:
        raise SchemaError(f"The tables must have the same columns, but only some have {quote_all(unshared)}.")
    if list(first) != list(other):
        raise SchemaError(
            "The tables have their columns in different orders. Call other.select_columns(table.column_names) first."
        )
    for name, array in first.items():
        if array.type != other[name].type:
            raise SchemaError(
                f"The column {quote(name)} is {type_name(array.type)} in one table and "
                f"{type_name(other[name].type)} in another. Cast one of them with transform_columns."
            )
