from collections.abc import Iterator, Mapping
from typing import Any

from safeds_lite.data.tabular.containers._columns import Arrays, get_array, schema_of
from safeds_lite.data.tabular.containers._equality import are_equal, hash_of
from safeds_lite.data.tabular.query import Cell
from safeds_lite.data.tabular.typing import ColumnType, Schema


class Row(Mapping[str, Cell]):
    """Every row of a table at once, as cells by column name. Table methods pass one to your function, once.

    >>> from safeds_lite.data.tabular.containers import Table
    >>> Table({"a": [1, 5], "b": [2, 3]}).count_rows_if(lambda row: row["a"] < row["b"])
    1
    """

    def __init__(self, arrays: Arrays) -> None:
        self._columns = arrays

    @property
    def column_count(self) -> int:
        """The number of columns."""
        return len(self._columns)

    @property
    def column_names(self) -> list[str]:
        """The names of the columns."""
        return list(self._columns)

    @property
    def schema(self) -> Schema:
        """The names and types of the columns."""
        return schema_of(self._columns)

    def get_cell(self, name: str) -> Cell:
        """Get the cell of a column. `row[name]` does the same."""
        return Cell(get_array(self._columns, name))

    def get_column_type(self, name: str) -> ColumnType:
        """Get the type of a column."""
        return ColumnType(get_array(self._columns, name).type)

    def has_column(self, name: str) -> bool:
        """Tell whether there is a column with this name."""
        return name in self._columns

    def get(self, name: str, default: Any = None) -> Any:
        """Get the cell of a column, or the default if there is none."""
        return self.get_cell(name) if name in self else default

    def __contains__(self, name: object) -> bool:
        return name in self._columns

    def __getitem__(self, name: str) -> Cell:
        return self.get_cell(name)

    def __iter__(self) -> Iterator[str]:
        return iter(self._columns)

    def __len__(self) -> int:
        return len(self._columns)

    def __eq__(self, other: object) -> bool:
        return are_equal(self._columns, other._columns) if isinstance(other, Row) else NotImplemented

    def __hash__(self) -> int:
        return hash_of(self._columns)

    def __repr__(self) -> str:
        return f"Row({self.schema})"
