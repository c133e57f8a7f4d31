"""Copies files a block of rows at a time, and adds columns on the way."""

import re
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, fields
from pathlib import Path

import pandas as pd
import pyarrow as pa

from safeds_lite._files import atomic_folder
from safeds_lite._validation import check_option, quote, quote_all, rows_of_file
from safeds_lite.data.tabular._io._csv_blocks import read_csv_blocks
from safeds_lite.data.tabular._io._csv_options import CsvOptions
from safeds_lite.data.tabular._io._csv_reader import CSV_EXTENSIONS, CsvFile
from safeds_lite.data.tabular._io._parquet import PARQUET_EXTENSIONS, ParquetPart, parquet_parts, write_parquet_blocks
from safeds_lite.data.tabular._io._sources import PACKED_SUFFIXES, as_folder, content_of, files_in, local_path
from safeds_lite.data.tabular._io._text_writers import write_csv_blocks
from safeds_lite.data.tabular.typing._arrow import frame_from_arrow, frame_to_arrow
from safeds_lite.exceptions import ArgumentValueError

MakeColumns = Callable[[pd.DataFrame], pd.DataFrame]


class _NoRowsError(Exception):
    """Makes a writer discard its file, since without rows the new columns are not known."""


@dataclass(frozen=True)
class Copy:
    """One file to read, and where its rows go."""

    source: Path
    destination: Path
    reading: CsvOptions | ParquetPart

    def write(self, make_columns: MakeColumns) -> bool:
        """Write the rows with the columns that a function makes of them, and tell whether there were any rows."""
        blocks = self._extended(make_columns)
        try:
            if _is_parquet(self.destination):
                write_parquet_blocks((_stored(*block) for block in blocks), self.destination)
            else:
                frames = (pd.concat([rows.drop(columns=new, errors="ignore"), new], axis=1) for rows, _, new in blocks)
                write_csv_blocks(frames, self.destination, separator=",", escape_formulas=True)
        except _NoRowsError:
            return False
        return True

    def _extended(self, make_columns: MakeColumns) -> Iterator[tuple[pd.DataFrame, pa.Table | None, pd.DataFrame]]:
        row_count = 0
        for rows, stored in self._blocks():
            if len(rows):
                with rows_of_file(self.source.name, row_count):
                    new = make_columns(rows)
                yield rows, stored, new
                row_count += len(rows)
        if not row_count:
            raise _NoRowsError

    def _blocks(self) -> Iterator[tuple[pd.DataFrame, pa.Table | None]]:
        """Give each block as a table would hold it, and from Parquet also in the file's own types."""
        if isinstance(part := self.reading, ParquetPart):
            return ((frame_from_arrow(block), block.drop_columns(list(part.keys))) for block in part.blocks())
        file = CsvFile(content_of(self.source, CSV_EXTENSIONS).unpacked(), part)
        return ((rows, None) for rows in read_csv_blocks(file))


@contextmanager
def planned_copies(source: str | Path, destination: str | Path, options: Mapping[str, object]) -> Iterator[list[Copy]]:
    """Give a copy for a file, or for each file in a folder. The new folder appears only if the block succeeds."""
    for name in options:
        check_option("An option", name, [field.name for field in fields(CsvOptions)])
    csv_options, folder = CsvOptions(**options), as_folder(source)  # type: ignore[arg-type]
    known = [*CSV_EXTENSIONS, *PARQUET_EXTENSIONS]
    paths = files_in(folder, [*known, *PACKED_SUFFIXES]) if folder else [local_path(source, known, may_be_packed=True)]
    if options and all(map(_is_parquet, paths)):
        raise ArgumentValueError(f"The options {quote_all(options)} are for CSV files, but the source is Parquet.")
    parts = parquet_parts([path for path in paths if _is_parquet(path)], folder)
    if not folder:
        usual = ".parquet" if parts else ".csv"
        target = local_path(destination, list(dict.fromkeys([usual, ".csv", *PARQUET_EXTENSIONS])), may_be_packed=True)
        if target.exists() and target.samefile(paths[0]):
            raise ArgumentValueError(f"The destination {quote(str(target))} is the source. Choose another path.")
        yield [Copy(paths[0].absolute(), target.absolute(), parts.get(paths[0], csv_options))]
        return
    target = Path(destination).expanduser()
    if target.resolve().is_relative_to(folder.resolve()) or target.suffix.lower() in (*known, *PACKED_SUFFIXES):
        raise ArgumentValueError(
            f"The source is a folder, so the destination must be a folder outside it, but is {quote(str(target))}."
        )
    with atomic_folder(target) as scratch:
        copies: dict[Path, Copy] = {}
        for path in paths:
            new = scratch / path.relative_to(folder).with_name(_written_name(path))
            if new in copies:
                names = quote_all([copies[new].source.name, path.name])
                raise ArgumentValueError(f"The files {names} would both be written as {quote(new.name)}. Rename one.")
            copies[new] = Copy(path, new, parts.get(path, csv_options))
        yield list(copies.values())


def _is_parquet(path: Path) -> bool:
    return path.suffix.lower() in PARQUET_EXTENSIONS


def _written_name(source: Path) -> str:
    endings = "|".join(map(re.escape, [*CSV_EXTENSIONS, *PACKED_SUFFIXES]))
    return re.sub(f"(?i)(?:{endings})+$", ".csv", source.name)


def _stored(rows: pd.DataFrame, stored: pa.Table | None, new: pd.DataFrame) -> pa.Table:
    kept = frame_to_arrow(rows) if stored is None else stored
    columns = {name: kept[name] for name in kept.column_names if name not in new}
    return pa.table(columns | dict(zip(new, frame_to_arrow(new).columns, strict=True)))
