from functools import cached_property

import pandas as pd

from safeds_lite.data.tabular.containers._frames import get_series, names_of, schema_of
from safeds_lite.data.tabular.typing import ColumnType, Schema
from safeds_lite.data.tabular.typing._column_type import type_of


class NamedColumns:
    """What a table and a row can tell about their columns."""

    _frame: pd.DataFrame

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
        return self._schema

    def get_column_type(self, name: str) -> ColumnType:
        """Get the type of a column.

        Parameters
        ----------
        name
            The name of the column.

        Examples
        --------
        >>> from safeds_lite import Table
        >>> Table({"age": [36]}).get_column_type("age")
        int64
        """
        return type_of(get_series(self._frame, name))

    def has_column(self, name: str) -> bool:
        """Tell whether there is a column with this name. `name in table` does the same.

        Parameters
        ----------
        name
            The name to look for. Case matters.

        Examples
        --------
        >>> from safeds_lite import Table
        >>> Table({"age": [36]}).has_column("Age")
        False
        """
        return name in self

    @cached_property
    def _schema(self) -> Schema:
        return schema_of(self._frame)

    def __contains__(self, name: object) -> bool:
        return isinstance(name, str) and name in self._frame.columns
