"""The methods by which a table is read from a file and written to one."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Mapping
from pathlib import Path
from typing import TYPE_CHECKING

import pandas as pd

from safeds_lite.data.tabular import _io
from safeds_lite.data.tabular.typing import ColumnType

if TYPE_CHECKING:
    from safeds_lite.data.tabular.containers._table import Table


class FileMethods(ABC):
    """The part of `Table` that reads and writes files."""

    @classmethod
    def from_csv_file(
        cls,
        path: _io.Source,
        *,
        separator: str | None = None,
        decimal: str | None = None,
        encoding: str = "utf-8",
        skip_rows: int = 0,
        has_header: bool | None = None,
        column_names: list[str] | None = None,
        column_types: Mapping[str, ColumnType] | None = None,
        date_format: str | Mapping[str, str] | None = None,
        missing_values: str | list[str] | None = None,
        strip_spaces: bool = True,
    ) -> Table:
        r"""Read a CSV file. Each column gets the type that holds all of its values without loss.

        Parameters
        ----------
        path
            A path or an open file. It may be compressed with gzip, bzip2, xz, Zstandard or zip.
        separator
            The character between fields. A tab, ";", "|" and "," are recognised without it.
        decimal
            The decimal mark, "." or ",". The other may then group thousands. By default the values decide.
        encoding
            The name of a codec, such as "cp1252". It is never guessed. A byte-order mark is dropped.
        skip_rows
            The number of lines above the table.
        has_header
            Whether the first row holds the names. By default it does unless you give `column_names`, and one that
            looks like data raises.
        column_names
            The names of a file that has none. With `has_header=True` they replace the file's own.
        column_types
            Types by column name. A number type also reads amounts such as $1,200.00 and 8.9%.
        date_format
            A format such as "{D}/{M}/{Y}" for all columns that are written in it, or formats by column name.
        missing_values
            The texts that mean a missing value in any column, in place of the usual ones such as NA.
        strip_spaces
            Whether to strip the spaces around names and text that are not inside quotes.

        Raises
        ------
        FileFormatError
            If the file cannot be read as it is. The message names the line and the option that helps.
        LimitExceededError
            If the file unpacks to more than 250 MB, and to more than 100 times its size.

        Examples
        --------
        >>> import io
        >>> from safeds_lite import Table
        >>> Table.from_csv_file(io.StringIO("code;width;sold\n007;1,5;14.03.2024")).to_dict()
        {'code': ['007'], 'width': [1.5], 'sold': [datetime.date(2024, 3, 14)]}
        """
        options = _io.CsvOptions(
            separator=separator,
            decimal=decimal,
            encoding=encoding,
            skip_rows=skip_rows,
            has_header=has_header,
            column_names=column_names,
            column_types=column_types,
            date_format=date_format,
            missing_values=missing_values,
            strip_spaces=strip_spaces,
        )
        return cls.from_pandas(_io.read_csv(path, options))

    @classmethod
    def from_excel_file(
        cls,
        path: _io.Source,
        *,
        sheet: str | int | None = None,
        decimal: str | None = None,
        skip_rows: int = 0,
        has_header: bool | None = None,
        column_names: list[str] | None = None,
        column_types: Mapping[str, ColumnType] | None = None,
        date_format: str | Mapping[str, str] | None = None,
        missing_values: str | list[str] | None = None,
        strip_spaces: bool = True,
    ) -> Table:
        """Read a sheet of a workbook, and type its columns as `from_csv_file` does. This needs the extra "excel".

        Parameters
        ----------
        path
            The path of an .xlsx, .xlsm, .xlsb, .xls or .ods file, or a file that is open for reading bytes.
        sheet
            The name of the sheet, or its position from 0. By default the first, with a warning if that is one of
            several and has a single row or column.
        decimal, skip_rows, has_header, column_names, column_types, date_format, missing_values, strip_spaces
            As for `from_csv_file`.

        Examples
        --------
        >>> import io
        >>> from safeds_lite import Table
        >>> workbook = io.BytesIO()
        >>> pd.DataFrame({"code": ["007"], "visits": [3]}).to_excel(workbook, sheet_name="May", index=False)
        >>> Table.from_excel_file(io.BytesIO(workbook.getvalue()), sheet="May").to_dict()
        {'code': ['007'], 'visits': [3]}
        """
        options = _io.CsvOptions(
            decimal=decimal,
            skip_rows=skip_rows,
            has_header=has_header,
            column_names=column_names,
            column_types=column_types,
            date_format=date_format,
            missing_values=missing_values,
            strip_spaces=strip_spaces,
        )
        return cls.from_pandas(_io.read_excel(path, sheet, options))

    @classmethod
    def from_json_file(cls, path: _io.Source) -> Table:
        """Read a JSON file: a list with an object for each row, one such object a line, or an object of columns.

        Parameters
        ----------
        path
            A path or an open file. It may be compressed, as for `from_csv_file`.

        Examples
        --------
        >>> import io
        >>> from safeds_lite import Table
        >>> Table.from_json_file(io.StringIO('[{"city": "Oslo", "visits": 3}, {"city": "Rome"}]')).to_dict()
        {'city': ['Oslo', 'Rome'], 'visits': [3, None]}
        """
        return cls.from_pandas(_io.read_json(path))

    @classmethod
    def from_parquet_file(cls, path: _io.Source) -> Table:
        """Read a Parquet file, or a folder of them. An index that pandas wrote is kept only if it has a name.

        Parameters
        ----------
        path
            A path or an open file. A subfolder such as city=Oslo gives its rows that value.

        Examples
        --------
        >>> import io
        >>> from safeds_lite import Table
        >>> Table.from_parquet_file(io.BytesIO(pd.DataFrame({"visits": [3, 12]}).to_parquet())).to_dict()
        {'visits': [3, 12]}
        """
        return cls.from_pandas(_io.read_parquet(path))

    def to_csv_file(self, path: str | Path, *, separator: str = ",", escape_formulas: bool = True) -> None:
        """Write a CSV file in UTF-8, with decimal points and Unix line ends.

        Only fields that need quotes get them. All names do if a row is all missing, or if they could be taken for data.

        Parameters
        ----------
        path
            Folders are created, and ".csv" is added if there is no extension. If writing fails, the old file stays.
            A name that ends in .gz, .bz2 or .xz gives a compressed file.
        separator
            The character between fields.
        escape_formulas
            Whether text that a spreadsheet would run as a formula gets an apostrophe, which reading removes. That is
            a name or value that starts with `=`, with `+` or `-` and is more than a number, or with `@` and has `(` or
            `|`. Without this, text that is itself an apostrophe and a formula loses the apostrophe when it is read.

        Examples
        --------
        >>> import tempfile
        >>> from safeds_lite import Table
        >>> with tempfile.TemporaryDirectory() as folder:
        ...     Table({"visits": [3, 12]}).to_csv_file(f"{folder}/visits")
        ...     Path(folder, "visits.csv").read_text().split()
        ['visits', '3', '12']
        """
        _io.write_csv(self.to_pandas(), path, separator=separator, escape_formulas=escape_formulas)

    def to_json_file(self, path: str | Path) -> None:
        """Write a JSON file that holds a list with an object for each row.

        JSON has no word for infinity, so that is written as 1e999. Some other programs refuse so large a number.

        Parameters
        ----------
        path
            Folders are created, and ".json" is added if there is no extension. If writing fails, the old file stays.

        Examples
        --------
        >>> import tempfile
        >>> from safeds_lite import Table
        >>> with tempfile.TemporaryDirectory() as folder:
        ...     Table({"visits": [3, 12]}).to_json_file(f"{folder}/visits")
        ...     print(Path(folder, "visits.json").read_text())
        [{"visits":3},{"visits":12}]
        """
        _io.write_json(self.to_pandas(), path)

    def to_parquet_file(self, path: str | Path) -> None:
        """Write a Parquet file, which keeps every type. It has checksums, so that reading notices damage.

        Parameters
        ----------
        path
            Folders are created, and ".parquet" is added if there is no extension. If writing fails, the old file stays.

        Examples
        --------
        >>> import tempfile
        >>> from safeds_lite import Table
        >>> with tempfile.TemporaryDirectory() as folder:
        ...     Table({"visits": [3, 12]}).to_parquet_file(f"{folder}/visits")
        ...     Table.from_parquet_file(f"{folder}/visits").to_dict()
        {'visits': [3, 12]}
        """
        _io.write_parquet(self.to_pandas(), path)

    @staticmethod
    @abstractmethod
    def from_pandas(frame: pd.DataFrame) -> Table:
        """Make a table of what a reader gives."""

    @abstractmethod
    def to_pandas(self) -> pd.DataFrame:
        """Give what a writer takes."""
