"""Reads and writes Parquet files. Their library is imported on first use, because it is slow to load."""

import os
from pathlib import Path
from urllib.parse import unquote

import pandas as pd
import pyarrow as pa

from safeds_lite._files import atomic_file
from safeds_lite._validation import check_names_unique, quote
from safeds_lite.data.tabular._io._sources import Source, content_of, local_path
from safeds_lite.data.tabular._typing_rule import infer
from safeds_lite.data.tabular.typing._arrow import frame_from_arrow, frame_to_arrow
from safeds_lite.data.tabular.typing._values import to_series
from safeds_lite.exceptions import ColumnTypeError, FileFormatError

_EXTENSIONS = [".parquet", ".pq"]


def read_parquet(source: Source) -> pd.DataFrame:
    """Read a Parquet file, or all that are in a folder. A subfolder such as city=Oslo gives its rows that value."""
    if not (isinstance(source, str | os.PathLike) and source and (folder := Path(source).expanduser()).is_dir()):
        return frame_from_arrow(_read_file(source))
    tables, keys = [], set()
    for path in sorted(folder.rglob("*")):
        parts = path.relative_to(folder).parts
        if path.suffix.lower() in _EXTENSIONS and path.is_file() and not any(_is_hidden(part) for part in parts):
            table = _read_file(path)
            for key, _, value in (map(unquote, part.partition("=")) for part in reversed(parts[:-1]) if "=" in part):
                if key not in table.column_names:
                    text = pa.scalar(None if value == "__HIVE_DEFAULT_PARTITION__" else value, pa.string())
                    table = table.add_column(0, key, pa.repeat(text, len(table)))
                    keys.add(key)
            tables.append(table)
    if not tables:
        raise FileNotFoundError(f"The folder {quote(str(source))} has no file that ends in .parquet.")
    try:
        frame = frame_from_arrow(pa.concat_tables(tables, promote_options="permissive"))
    except pa.ArrowException as error:
        raise FileFormatError(
            f"The files in {quote(folder.name)} differ in type. Read each by itself: {error}"
        ) from None
    for key in keys:
        frame[key] = infer(frame[key])
    return frame


def write_parquet(frame: pd.DataFrame, path: str | Path) -> None:
    """Write a Parquet file."""
    from pyarrow import parquet

    with atomic_file(local_path(path, _EXTENSIONS)) as sink:
        try:
            parquet.write_table(frame_to_arrow(frame), sink, write_page_checksum=True)
        except pa.ArrowNotImplementedError as error:
            raise ColumnTypeError(f"Parquet cannot hold one of the columns. Remove it. The cause: {error}") from None


def _is_hidden(name: str) -> bool:
    return name.startswith(("_", ".")) and "=" not in name


def _read_file(source: Source) -> pa.Table:
    from pyarrow import parquet

    content = content_of(source, _EXTENSIONS)
    try:
        # In nanoseconds, the times that Spark writes would wrap around after the year 2262.
        file = parquet.ParquetFile(
            pa.py_buffer(content.data), coerce_int96_timestamp_unit="us", page_checksum_verification=True
        )
        table = file.read()
        written_by_pandas = table.schema.pandas_metadata
    except (pa.ArrowException, OSError, ValueError) as error:
        raise FileFormatError(
            f"{content.name} cannot be read as Parquet. Write or copy it again. The cause: {error}"
        ) from None
    check_names_unique(table.column_names)
    return _with_named_index(table) if written_by_pandas else table


def _with_named_index(table: pa.Table) -> pa.Table:
    """Do as `Table.from_pandas` does: a named index comes first, another is left out, and periods are refused."""
    metadata = table.schema.pandas_metadata
    names = {column.get("field_name"): column["name"] for column in metadata["columns"]}
    levels = {}
    for level in metadata["index_columns"]:
        if isinstance(level, dict):
            levels[level["name"]] = range(level["start"], level["stop"], level["step"])
        elif level in table.column_names:
            levels[names[level]], table = table[level], table.drop_columns(level)
    for name, values in reversed(levels.items()):
        if (
            name not in (None, "__null_dask_index__")
            and str(name) not in table.column_names
            and len(values) == len(table)
        ):
            table = table.add_column(0, str(name), pa.array(values) if isinstance(values, range) else values)
    for column in metadata["columns"]:
        if column["name"] in table.column_names and str(column["numpy_type"]).startswith(("period[", "interval[")):
            to_series(pd.Series([], dtype=column["numpy_type"]), column["name"])
    return table
