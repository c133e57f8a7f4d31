"""The base of the transformers that work on some columns and pass the others through."""

from collections.abc import Mapping
from typing import Generic, TypedDict, TypeVar

import pandas as pd

from safeds_lite._choice import Choice, options_of
from safeds_lite._validation import as_names, check_columns_exist, quote
from safeds_lite.data.labeled._features import Features
from safeds_lite.data.tabular.containers._frames import select
from safeds_lite.data.tabular.containers._table import Table, as_table
from safeds_lite.data.tabular.transformation._base import LearningTransformer
from safeds_lite.data.tabular.transformation._stray_words import check_no_stray_words
from safeds_lite.data.tabular.typing import ColumnType, Schema
from safeds_lite.exceptions import NonNumericColumnError

_PerColumn = TypeVar("_PerColumn")


class ByColumn(TypedDict, Generic[_PerColumn]):
    """What was learned from each selected column."""

    schema: Schema
    columns: dict[str, _PerColumn]


class SelectingTransformer(LearningTransformer):
    """Works on the columns that `selector` names, or else on all that suit it."""

    selector: str | list[str] | Choice[str | list[str] | None] | None = None

    @property
    def sources(self) -> Mapping[str, str] | None:
        """No column is new: each is computed from that of its own name."""
        return {}

    @property
    def _selected_names(self) -> list[str]:
        return [name for each in options_of(self.selector) for name in as_names(each)]

    def _reads_sparse(self, features: Features) -> bool:
        return self.selector is None or any(name not in features.table for name in self._selected_names)

    def _suits(self, column_type: ColumnType) -> bool:
        return column_type.is_numeric

    def _check_unsuited(self, name: str, table: Table) -> None:
        """React to a column that the selector names, but that does not suit."""
        check_no_stray_words(name, table[name].to_pandas())
        raise NonNumericColumnError(
            f"{type(self).__name__} needs numbers, but the column {quote(name)} is of type {table[name].type}. "
            "Leave it out of the selector, or encode it first."
        )

    def _training_table(self, data: Table | pd.DataFrame) -> Table:
        table = as_table(data)
        check_columns_exist(self._selected_names, table.schema)  # As in Safe-DS, this comes before the lack of rows.
        return super()._training_table(table)

    def _select(self, table: Table) -> pd.DataFrame:
        suited = {name: self._suits(kind) for name, kind in table.schema.to_dict().items()}
        names = [name for name in suited if suited[name]] if self.selector is None else self._selected_names
        check_columns_exist(names, suited)
        for name in names:
            if not suited[name]:
                self._check_unsuited(name, table)
        return select(table.to_pandas(), names)

    def __hash__(self) -> int:
        return hash((super().__hash__(), *self._selected_names))
