from __future__ import annotations

from collections.abc import Iterable, Mapping
from typing import Any

import numpy as np
import pandas as pd
import pyarrow as pa
from numpy.typing import NDArray

from safeds_lite._validation import as_names, check_columns_exist
from safeds_lite.data.tabular.containers._column import Column
from safeds_lite.data.tabular.typing import ColumnType, Schema


class Table:
    """Named columns of equal length. No method changes a table: each returns a new one."""

    _frame: pd.DataFrame

    def __init__(self, data: Mapping[str, Iterable[Any]]) -> None:
        self._frame = _to_frame({name: Column(name, values)._array for name, values in data.items()})

    @staticmethod
    def _from_arrays(arrays: Mapping[str, pa.ChunkedArray | pa.Array]) -> Table:
        """Wrap normalized arrays of equal length that nobody else can write to."""
        table = object.__new__(Table)
        table._frame = _to_frame(arrays)
        return table

    @staticmethod
    def from_pandas(frame: pd.DataFrame) -> Table:
        """Copy a DataFrame."""
        return Table({str(name): series for name, series in frame.items()})

    def _array(self, name: str) -> pa.ChunkedArray:
        check_columns_exist([name], self._frame.columns)
        return self._frame[name].array.__arrow_array__()

    def _arrays(self) -> dict[str, pa.ChunkedArray]:
        """Get a new dictionary of all columns, without copying their data."""
        return {name: self._array(name) for name in self.column_names}

    def _take(self, rows: NDArray[np.integer[Any]]) -> Table:
        indices = pa.array(rows)
        return Table._from_arrays({name: array.take(indices) for name, array in self._arrays().items()})

    @property
    def column_names(self) -> list[str]:
        """The names of the columns."""
        return self._frame.columns.tolist()

    @property
    def column_count(self) -> int:
        """The number of columns."""
        return self._frame.shape[1]

    @property
    def row_count(self) -> int:
        """The number of rows."""
        return len(self._frame)

    @property
    def schema(self) -> Schema:
        """The names and types of the columns."""
        return Schema({name: ColumnType(array.type) for name, array in self._arrays().items()})

    def get_column(self, name: str) -> Column:
        """Get a column by its name."""
        return Column._from_array(name, self._array(name))

    def has_column(self, name: str) -> bool:
        """Tell whether there is a column with this name."""
        return name in self._frame.columns

    def select_columns(self, selector: str | list[str]) -> Table:
        """Keep the named columns, in the given order."""
        return Table._from_arrays({name: self._array(name) for name in as_names(selector)})

    def to_dict(self) -> dict[str, list[Any]]:
        """Get the values of each column as a list."""
        return {name: array.to_pylist() for name, array in self._arrays().items()}

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Table):
            return NotImplemented
        return list(self._arrays().items()) == list(other._arrays().items())

    def __hash__(self) -> int:
        return hash((self.schema, self.row_count))


def as_table(data: object) -> Table:
    """Accept a Table, a DataFrame or any Arrow table where rows are read."""
    return data if isinstance(data, Table) else Table.from_pandas(data)  # type: ignore[arg-type]


def _to_frame(arrays: Mapping[str, pa.ChunkedArray | pa.Array]) -> pd.DataFrame:
    return pd.DataFrame({name: pd.arrays.ArrowExtensionArray(array) for name, array in arrays.items()}, copy=False)
