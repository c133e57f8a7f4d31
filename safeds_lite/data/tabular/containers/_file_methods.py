"""The methods by which a table is read from a file and written to one."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Mapping
from pathlib import Path
from typing import TYPE_CHECKING

import pyarrow as pa

from safeds_lite.data.tabular import _io
from safeds_lite.data.tabular.typing import ColumnType

if TYPE_CHECKING:
    from safeds_lite.data.tabular.containers._table import Table


class FileMethods(ABC):
    """The part of `Table` that reads and writes files."""

    @classmethod
    def from_csv_file(
        cls,
        path: str | Path,
        *,
        separator: str | None = None,
        decimal: str | None = None,
        encoding: str = "utf-8",
        skip_rows: int = 0,
        column_types: Mapping[str, ColumnType] | None = None,
        missing_values: str | list[str] | None = None,
        strip_spaces: bool = True,
    ) -> Table:
        """Read a CSV file. Each column gets the type that holds all of its values without loss.

        The separator and the decimal mark are detected unless given. `skip_rows` counts the lines above the header,
        `column_types` fixes the types of some columns, and `missing_values` lists the texts that mean missing.
        """
        arrays = _io.read_csv(
            path,
            separator=separator,
            decimal=decimal,
            encoding=encoding,
            skip_rows=skip_rows,
            column_types=column_types,
            missing_values=missing_values,
            strip_spaces=strip_spaces,
        )
        return cls._from_arrays(arrays)

    @classmethod
    def from_json_file(cls, path: str | Path) -> Table:
        """Read a JSON file that holds a list with an object for each row."""
        return cls._from_arrays(_io.read_json(path))

    @classmethod
    def from_parquet_file(cls, path: str | Path) -> Table:
        """Read a Parquet file."""
        return cls._from_arrays(_io.read_parquet(path))

    def to_csv_file(self, path: str | Path, *, separator: str = ",", escape_formulas: bool = True) -> None:
        """Write a CSV file. Text that a spreadsheet would run as a formula gets an apostrophe that reading removes."""
        _io.write_csv(self._arrays(), path, separator=separator, escape_formulas=escape_formulas)

    def to_json_file(self, path: str | Path) -> None:
        """Write a JSON file that holds a list with an object for each row."""
        _io.write_json(self._arrays(), path)

    def to_parquet_file(self, path: str | Path) -> None:
        """Write a Parquet file, which keeps every type."""
        _io.write_parquet(self._arrays(), path)

    @staticmethod
    @abstractmethod
    def _from_arrays(arrays: Mapping[str, pa.ChunkedArray | pa.Array]) -> Table:
        """Make a table of the Arrow columns that a reader gives."""

    @abstractmethod
    def _arrays(self) -> dict[str, pa.ChunkedArray]:
        """Give the Arrow columns that a writer takes."""
