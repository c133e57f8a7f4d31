from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from typing import TYPE_CHECKING, Any

import pandas as pd
import pyarrow as pa

from safeds_lite._validation import as_names
from safeds_lite.data.tabular.typing import ColumnType
from safeds_lite.data.tabular.typing._conversion import owned, to_array

if TYPE_CHECKING:
    from safeds_lite.data.tabular.containers._table import Table


class Column(Sequence[Any]):
    """A named, immutable sequence of values of one type."""

    _series: pd.Series[Any]

    def __init__(self, name: str, data: Iterable[Any], *, type: ColumnType | None = None) -> None:
        as_names([name])
        array = data._array if isinstance(data, Column) else owned(to_array(data, name))
        self._series = _to_series(name, array if type is None else array.cast(type._arrow))

    @staticmethod
    def _from_array(name: str, array: pa.ChunkedArray | pa.Array) -> Column:
        """Wrap a normalized array that nobody else can write to."""
        column = object.__new__(Column)
        column._series = _to_series(name, array)
        return column

    @property
    def _array(self) -> pa.ChunkedArray:
        return self._series.array.__arrow_array__()

    @property
    def name(self) -> str:
        """The name of the column."""
        return str(self._series.name)

    @property
    def row_count(self) -> int:
        """The number of rows."""
        return len(self._series)

    @property
    def type(self) -> ColumnType:
        """The type of the values."""
        return ColumnType(self._array.type)

    def to_list(self) -> list[Any]:
        """Get the values as a list, with None for missing ones."""
        return list(self._array.to_pylist())

    def to_table(self) -> Table:
        """Get a table with this one column."""
        from safeds_lite.data.tabular.containers._table import Table

        return Table._from_arrays({self.name: self._array})

    def __getitem__(self, index: Any) -> Any:
        return self._array[index].as_py()

    def __iter__(self) -> Iterator[Any]:
        return iter(self.to_list())

    def __len__(self) -> int:
        return self.row_count

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Column):
            return NotImplemented
        return self.name == other.name and self._array.equals(other._array)

    def __hash__(self) -> int:
        return hash((self.name, self.type, self.row_count))


def _to_series(name: str, array: pa.ChunkedArray | pa.Array) -> pd.Series[Any]:
    return pd.Series(pd.arrays.ArrowExtensionArray(array), name=name, copy=False)
