from collections.abc import Iterator, Mapping
from typing import Any

from safeds_lite._validation import as_names, check_columns_exist, quote
from safeds_lite.data.tabular.typing._column_type import ColumnType
from safeds_lite.exceptions import ArgumentTypeError


class Schema(Mapping[str, ColumnType]):
    """The names and types of a table's columns, in their order.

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
        """Get the type of a column."""
        check_columns_exist([name], self._types)
        return self._types[name]

    def has_column(self, name: str) -> bool:
        """Tell whether there is a column with this name."""
        return name in self._types

    def to_dict(self) -> dict[str, ColumnType]:
        """Get the types by column name."""
        return dict(self._types)

    def get(self, name: str, default: Any = None) -> Any:
        """Get the type of a column, or the default if there is none."""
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
