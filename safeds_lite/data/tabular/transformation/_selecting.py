"""The base of the transformers that work on some columns and pass the others through."""

from abc import abstractmethod
from collections.abc import Iterable, Mapping
from typing import Any, Generic, TypedDict, TypeVar

import pandas as pd
import pyarrow as pa

from safeds_lite._validation import as_names, check_columns_exist, check_names_unique, quote
from safeds_lite.data.tabular.containers._table import Table, as_table
from safeds_lite.data.tabular.transformation._base import LearningTransformer
from safeds_lite.data.tabular.transformation._drift import check_no_stray_words, conform_array
from safeds_lite.data.tabular.typing import ColumnType, Schema
from safeds_lite.exceptions import NonNumericColumnError

Arrays = dict[str, pa.ChunkedArray]
_Lesson = TypeVar("_Lesson")


class ByColumn(TypedDict, Generic[_Lesson]):
    """What was learned from each selected column."""

    schema: Schema
    columns: dict[str, _Lesson]


class SelectingTransformer(LearningTransformer):
    """Works on the columns that `selector` names, or else on all that suit it."""

    selector: str | list[str] | None = None

    def _suits(self, column_type: ColumnType) -> bool:
        return column_type.is_numeric

    def _check_unsuited(self, name: str, array: pa.ChunkedArray) -> None:
        """React to a column that the selector names, but that does not suit."""
        check_no_stray_words(name, array)
        raise NonNumericColumnError(
            f"{type(self).__name__} needs numbers, but the column {quote(name)} is of type {ColumnType(array.type)}. "
            "Leave it out of the selector, or encode it first."
        )

    def _training_table(self, data: Table | pd.DataFrame) -> Table:
        table = as_table(data)
        check_columns_exist(as_names(self.selector), dict.fromkeys(table.column_names))
        return super()._training_table(table)

    def _select(self, table: Table) -> Arrays:
        arrays = table._arrays()
        if self.selector is None:
            return {name: array for name, array in arrays.items() if self._suits(ColumnType(array.type))}
        selected = {name: arrays[name] for name in as_names(self.selector)}
        for name, array in selected.items():
            if not self._suits(ColumnType(array.type)):
                self._check_unsuited(name, array)
        return selected

    def __hash__(self) -> int:
        return hash((super().__hash__(), *as_names(self.selector)))


class ColumnwiseTransformer(SelectingTransformer):
    """Learns from each selected column by itself, and replaces it where it stands."""

    def _learn(self, table: Table) -> Mapping[str, Any]:
        columns = {name: self._learn_column(name, array) for name, array in self._select(table).items()}
        return ByColumn(schema=table.schema, columns=columns)

    def _apply(self, table: Table, learned: Any) -> Table:
        lessons = learned["columns"]
        arrays = as_trained(table, learned)
        return with_columns(table, {name: self._apply_column(name, arrays[name], lessons[name]) for name in lessons})

    @abstractmethod
    def _learn_column(self, name: str, array: pa.ChunkedArray) -> Any: ...

    @abstractmethod
    def _apply_column(self, name: str, array: pa.ChunkedArray, lesson: Any) -> pa.ChunkedArray: ...


def as_trained(table: Table, learned: Mapping[str, Any]) -> Arrays:
    """Get the learned "columns" of a table, in the types of the learned "schema"."""
    arrays, types = table._arrays(), learned["schema"].to_dict()
    check_columns_exist(learned["columns"], arrays)
    return {name: conform_array(name, arrays[name], types[name]._arrow) for name in learned["columns"]}


def as_floats(table: Table, names: Iterable[str]) -> Arrays:
    """Get columns that must hold numbers."""
    arrays = {name: table._array(name) for name in names}
    return {name: conform_array(name, array, pa.float64()) for name, array in arrays.items()}


def with_columns(table: Table, changed: Arrays) -> Table:
    """Replace columns where they stand."""
    return Table._from_arrays(table._arrays() | changed)


def with_exchanged_columns(table: Table, removed: Iterable[str], added: Arrays) -> Table:
    """Remove some columns, and add others at the end."""
    arrays = table._arrays()
    for name in removed:
        del arrays[name]
    check_names_unique([*arrays, *added])
    return Table._from_arrays(arrays | added)
