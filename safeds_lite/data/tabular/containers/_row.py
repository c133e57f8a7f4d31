from collections.abc import Iterator, Mapping
from typing import Any

import pandas as pd

from safeds_lite.data.tabular.containers._equality import are_equal, check_compared_as_whole, hash_of
from safeds_lite.data.tabular.containers._frames import get_series, names_of, schema_of
from safeds_lite.data.tabular.query import Cell
from safeds_lite.data.tabular.typing import ColumnType, Schema
from safeds_lite.data.tabular.typing._column_type import type_of


class Row(Mapping[str, Cell]):
    """Every row of a table at once, as cells by column name. Table methods pass one to your function, once.

    >>> from safeds_lite.data.tabular.containers import Table
    >>> Table({"a": [1, 5], "b": [2, 3]}).count_rows_if(lambda row: row["a"] < row["b"])
    1
    """

    def __init__(self, frame: pd.DataFrame) -> None:
        self._frame = frame

    @property
    def column_count(self) -> int:
        """The number of columns."""
        return len(self._frame.columns)

    @property
    def column_names(self) -> list[str]:
        """The names of the columns."""
        return names_of(self._frame)

    @property
    def schema(self) -> Schema:
        """The names and types of the columns."""
        return schema_of(self._frame)

    def get_cell(self, name: str) -> Cell:
        """Get the cell of a column. `row[name]` does the same."""
        return Cell(get_series(self._frame, name))

    def get_column_type(self, name: str) -> ColumnType:
        """Get the type of a column."""
        return type_of(get_series(self._frame, name))

    def has_column(self, name: str) -> bool:
        """Tell whether there is a column with this name."""
        return name in self._frame

    def get(self, name: str, default: Any = None) -> Any:
        """Get the cell of a column, or the default if there is none."""
        return self.get_cell(name) if name in self else default

    def __contains__(self, name: object) -> bool:
        return name in self._frame

    def __getitem__(self, name: str) -> Cell:
        return self.get_cell(name)

    def __iter__(self) -> Iterator[str]:
        return iter(self.column_names)

    def __len__(self) -> int:
        return len(self._frame.columns)

    def __eq__(self, other: object) -> bool:
        check_compared_as_whole(self, other)
        return are_equal(self._frame, other._frame) if isinstance(other, Row) else NotImplemented

    def __hash__(self) -> int:
        return hash_of(self._frame)

    def __repr__(self) -> str:
        return f"Row({self.schema})"
