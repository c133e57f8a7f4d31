"""Transformers that turn categories into numbers."""

from typing import Any, TypedDict

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from safeds_lite._validation import check_names_unique, quote, warn
from safeds_lite.data.tabular.containers import Table
from safeds_lite.data.tabular.containers._equality import check_comparable
from safeds_lite.data.tabular.transformation._base import InvertibleLearningTransformer
from safeds_lite.data.tabular.transformation._categories import (
    look_up,
    made_unique,
    to_flags,
    to_positions,
    warn_of_unseen,
)
from safeds_lite.data.tabular.transformation._drift import conform_value
from safeds_lite.data.tabular.transformation._numbers import check_cell_count
from safeds_lite.data.tabular.transformation._selecting import (
    Arrays,
    ByColumn,
    ColumnwiseTransformer,
    SelectingTransformer,
    as_floats,
    as_trained,
    with_columns,
    with_exchanged_columns,
)
from safeds_lite.data.tabular.typing import ColumnType
from safeds_lite.data.tabular.typing._conversion import to_floats
from safeds_lite.exceptions import LimitExceededError

_MOST_CATEGORIES = 1_000


class _Flags(TypedDict):
    values: pa.Array
    names: list[str]


class _Encoder(SelectingTransformer, InvertibleLearningTransformer):
    def _suits(self, column_type: ColumnType) -> bool:
        return not column_type.is_numeric

    def _check_unsuited(self, name: str, array: pa.ChunkedArray) -> None:
        warn(
            f"The column {quote(name)} already holds numbers, and {type(self).__name__} makes each a category. "
            "If they are amounts, leave it out of the selector."
        )


class LabelEncoder(_Encoder, ColumnwiseTransformer):
    """Numbers the values of each column from 0: first those in `partial_order`, then the others as they appear.

    A value that was not seen during fitting becomes missing, with a warning.

    >>> sizes = Table({"size": ["large", "small", "medium"]})
    >>> LabelEncoder(partial_order=["small", "medium"]).fit_and_transform(sizes)[1].to_dict()
    {'size': [2, 0, 1]}
    """

    partial_order: list[Any] | None = None

    def _learn_column(self, name: str, array: pa.ChunkedArray) -> pa.Array:
        """List the values by their code. One that the column cannot hold is missing, and keeps its code free."""
        values = _distinct(name, array)
        if not self.partial_order or array.type == pa.null():
            return values
        conformed = [conform_value(value, array.type) for value in self.partial_order]
        first = pa.array([value if value.type == array.type else None for value in conformed], array.type)
        return pa.concat_arrays([first, values.filter(pc.invert(pc.is_in(values, first)))])

    def _apply_column(self, name: str, array: pa.ChunkedArray, lesson: pa.Array) -> pa.ChunkedArray:
        return _encode(name, array, lesson).cast(pa.uint32())

    def _invert(self, table: Table, learned: ByColumn[pa.Array]) -> Table:
        restored = as_floats(table, learned["columns"])
        for name, values in learned["columns"].items():
            codes = pc.index_in(restored[name], pa.array(np.arange(len(values), dtype=np.float64)))
            restored[name] = pa.chunked_array([values]).take(codes)
        return with_columns(table, restored)


class OneHotEncoder(_Encoder):
    """Replaces each column by one column of zeros and ones for each of its values, at the end of the table.

    A missing value gives all zeros, and so does one that was not seen during fitting, with a warning. A column with
    more than 1,000 values is refused.

    >>> OneHotEncoder().fit_and_transform(Table({"color": ["red", "blue", None]}))[1].to_dict()
    {'color__red': [1, 0, 0], 'color__blue': [0, 1, 0]}
    """

    separator: str = "__"

    def _learn(self, table: Table) -> ByColumn[_Flags]:
        columns: dict[str, _Flags] = {}
        taken: set[str] = set()
        for name, array in self._select(table).items():
            values = _distinct(name, array)
            if len(values) > _MOST_CATEGORIES:
                raise LimitExceededError(
                    f"The column {quote(name)} has {len(values):,} different values, but OneHotEncoder takes at most "
                    f"{_MOST_CATEGORIES:,}. If it is an identifier, remove it or leave it out of the selector. "
                    "Otherwise use AutoPreprocessor, which takes any number."
                )
            names = made_unique([f"{name}{self.separator}{value}" for value in values.to_pylist()], taken)
            columns[name] = _Flags(values=values, names=names)
        check_names_unique([*(name for name in table.column_names if name not in columns), *sorted(taken)])
        return ByColumn(schema=table.schema, columns=columns)

    def _apply(self, table: Table, learned: ByColumn[_Flags]) -> Table:
        arrays = as_trained(table, learned)
        added: Arrays = {}
        check_cell_count(table.row_count, sum(len(flags["names"]) for flags in learned["columns"].values()), np.uint8)
        for name, flags in learned["columns"].items():
            rows = to_flags(to_positions(_encode(name, arrays[name], flags["values"])), len(flags["names"]))
            added.update(zip(flags["names"], map(pa.array, rows), strict=True))
        return with_exchanged_columns(table, arrays, added)

    def _invert(self, table: Table, learned: ByColumn[_Flags]) -> Table:
        restored, removed = {}, []
        for name, flags in learned["columns"].items():
            codes = np.full(table.row_count, -1)
            # One at a time, since all flags together take eight times their memory as floats.
            for code, flag_name in reversed(list(enumerate(flags["names"]))):
                codes[to_floats(as_floats(table, [flag_name])[flag_name]) == 1] = code
            restored[name] = flags["values"].take(pa.array(codes, mask=codes < 0))
            removed += flags["names"]
        return with_exchanged_columns(table, removed, restored)


def _distinct(name: str, array: pa.ChunkedArray) -> pa.Array:
    check_comparable(array, name)
    return array.unique().drop_null()


def _encode(name: str, array: pa.ChunkedArray, values: pa.Array) -> pa.ChunkedArray:
    codes = look_up(array, values)
    warn_of_unseen(name, array, codes, values)
    return codes
