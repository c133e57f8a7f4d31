from collections.abc import Iterator, Mapping
from typing import Any

import pandas as pd

from safeds_lite.data.tabular.containers._equality import are_equal, check_compared_as_whole, hash_of
from safeds_lite.data.tabular.containers._frames import get_series
from safeds_lite.data.tabular.containers._named_columns import NamedColumns
from safeds_lite.data.tabular.query import Cell


class Row(NamedColumns, Mapping[str, Cell]):
    """The cells of a table by column name. A row stands for every row at once, as a `Cell` stands for every value.

    You do not build one. Methods such as `Table.filter_rows` pass it to your function.

    Parameters
    ----------
    frame
        The values of the table that passes it.

    Examples
    --------
    >>> from safeds_lite import Table
    >>> Table({"a": [1, 5], "b": [2, 3]}).count_rows_if(lambda row: row["a"] < row["b"])
    1
    """

    def __init__(self, frame: pd.DataFrame) -> None:
        self._frame = frame

    def get_cell(self, name: str) -> Cell:
        """Get the cell of a column. `row[name]` does the same.

        Parameters
        ----------
        name
            The name of the column.

        Examples
        --------
        >>> from safeds_lite import Table
        >>> Table({"a": [1, 5]}).count_rows_if(lambda row: row.get_cell("a") > 2)
        1
        """
        return Cell(get_series(self._frame, name))

    def get(self, name: str, default: Any = None) -> Any:
        """Get the cell of a column that may not be there.

        Parameters
        ----------
        name
            The name of the column.
        default
            What to return if there is no such column.

        Examples
        --------
        >>> from safeds_lite import Table
        >>> Table({"price": [10]}).add_computed_column("paid", lambda row: row["price"] + row.get("tip", 0)).to_dict()
        {'price': [10], 'paid': [10]}
        """
        return self.get_cell(name) if name in self else default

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
