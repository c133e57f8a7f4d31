from collections.abc import Iterator, Mapping
from typing import Any

from safeds_lite._validation import as_names, check_columns_exist, quote
from safeds_lite.data.tabular.typing._column_type import ColumnType
from safeds_lite.exceptions import ArgumentTypeError


class Schema(Mapping[str, ColumnType]):
    """The names and types of a table's columns, in their order. It reads like a dictionary.

    Parameters
    ----------
    schema
        The type of each column by its name.

    Examples
    --------
    >>> Schema({"age": ColumnType.int64()})["age"]
    int64
    """

    def __init__(self, schema: Mapping[str, ColumnType]) -> None:
        self._types = dict(schema)
        for name in as_names(self._types):
            if not isinstance(self._types[name], ColumnType):
                raise ArgumentTypeError(
                    f"The type of {quote(name)} is {quote(schema[name])}. Give one such as ColumnType.int64()."
                )

    @property
    def column_count(self) -> int:
        """The number of columns."""
        return len(self._types)

    @property
    def column_names(self) -> list[str]:
        """The names of the columns."""
        return list(self._types)

    def get_column_type(self, name: str) -> ColumnType:
        """Get the type of a column. `schema[name]` does the same.

        Parameters
        ----------
        name
            The name of the column.

        Examples
        --------
        >>> Schema({"age": ColumnType.int64()}).get_column_type("age")
        int64
        """
        check_columns_exist([name], self._types)
        return self._types[name]

    def has_column(self, name: str) -> bool:
        """Tell whether there is a column with this name.

        Parameters
        ----------
        name
            The name to look for. Case matters.

        Examples
        --------
        >>> Schema({"age": ColumnType.int64()}).has_column("age")
        True
        """
        return name in self._types

    def to_dict(self) -> dict[str, ColumnType]:
        """Get the types by column name."""
        return dict(self._types)

    def get(self, name: str, default: Any = None) -> Any:
        """Get the type of a column that may not be there.

        Parameters
        ----------
        name
            The name of the column.
        default
            What to return if there is no such column.

        Examples
        --------
        >>> Schema({}).get("age", ColumnType.null())
        null
        """
        return self._types.get(name, default)

    def __contains__(self, name: object) -> bool:
        return name in self._types

    def __getitem__(self, name: str) -> ColumnType:
        return self.get_column_type(name)

    def __iter__(self) -> Iterator[str]:
        return iter(self._types)

    def __len__(self) -> int:
        return len(self._types)

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Schema):
            return NotImplemented
        return list(self._types.items()) == list(other._types.items())

    def __hash__(self) -> int:
        return hash(tuple(self._types.items()))

    def __repr__(self) -> str:
        return f"Schema({self})"

    def __str__(self) -> str:
        if len(self) <= 1:
            return str(self._types)
        return "{\n" + ",\n".join(f"    {name!r}: {column_type}" for name, column_type in self._types.items()) + "\n}"
