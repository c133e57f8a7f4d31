"""Reads and writes Parquet files. Their library is imported on first use, because it is slow to load."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, replace
from itertools import chain
from pathlib import Path
from typing import Any
from urllib.parse import unquote

import numpy as np
import pandas as pd
import pyarrow as pa

from safeds_lite._files import atomic_file
from safeds_lite._threads import map_ahead
from safeds_lite._validation import check_names_unique
from safeds_lite.data.tabular._io._sources import Content, Source, as_folder, content_of, files_in, local_path
from safeds_lite.data.tabular._typing_rule import infer
from safeds_lite.data.tabular.typing._arrow import frame_from_arrow, frame_to_arrow, to_arrow
from safeds_lite.data.tabular.typing._values import to_series
from safeds_lite.exceptions import ColumnTypeError, FileFormatError, SafeDsError

PARQUET_EXTENSIONS = [".parquet", ".pq"]
_CELLS_PER_BLOCK = 2**20
_SAMPLE_SIZE = 4_000


@dataclass(frozen=True)
class ParquetPart:
    """A file, and what the folder around it adds."""

    path: Path
    keys: dict[str, pa.Scalar]  # From subfolders such as city=Oslo.
    schema: pa.Schema  # Of all files together.

    def blocks(self) -> Iterator[pa.Table]:
        """Give the rows in bounded memory."""
        content, start = content_of(self.path, PARQUET_EXTENSIONS), 0
        with _opened(content) as file:
            for batch in file.iter_batches(max(1, _CELLS_PER_BLOCK // max(len(file.schema), 8))):
                yield self.completed(_with_named_index(pa.Table.from_batches([batch]), file, start))
                start += len(batch)
                content.release()

    def completed(self, table: pa.Table) -> pa.Table:
        """Add the keys, and the columns that only other files have."""
        for key, value in reversed(self.keys.items()):
            table = table.add_column(0, key, pa.repeat(value, len(table)))
        if table.schema == self.schema:
            return table
        return pa.concat_tables([self.schema.empty_table(), table], promote_options="permissive")


def read_parquet(source: Source) -> pd.DataFrame:
    """Read a Parquet file, or all that are in a folder. A subfolder such as city=Oslo gives its rows that value."""
    if not (folder := as_folder(source)):
        return frame_from_arrow(_read_file(source))
    parts = parquet_parts(files_in(folder, PARQUET_EXTENSIONS), folder).values()
    with _agreeing():
        return frame_from_arrow(pa.concat_tables(part.completed(_read_file(part.path)) for part in parts))


def parquet_parts(paths: list[Path], folder: Path | None) -> dict[Path, ParquetPart]:
    """Find the columns that files have together, without reading their rows."""
    texts = pd.DataFrame([_keys_of(path.relative_to(folder)) if folder else {} for path in paths], dtype="str")
    keys = {str(key): to_arrow(infer(text)) for key, text in texts.items()}
    parts = []
    for at, path in enumerate(paths):
        with _opened(content_of(path, PARQUET_EXTENSIONS)) as file:
            own = _with_named_index(file.schema_arrow.empty_table(), file).schema.remove_metadata()
        added = {key: values[at] for key, values in keys.items() if key not in own.names}
        schema = pa.schema([*(pa.field(key, value.type) for key, value in added.items()), *own])
        parts.append(ParquetPart(path.absolute(), added, schema))
    with _agreeing():
        schema = pa.unify_schemas([part.schema for part in parts] or [pa.schema([])], promote_options="permissive")
    return {path: replace(part, schema=schema) for path, part in zip(paths, parts, strict=True)}


def write_parquet(frame: pd.DataFrame, path: str | Path) -> None:
    """Write a Parquet file."""
    write_parquet_blocks([frame_to_arrow(frame)], path)


def write_parquet_blocks(tables: Iterable[pa.Table], path: str | Path) -> None:
    """Write tables of one schema below each other."""
    from pyarrow import parquet

    with atomic_file(local_path(path, PARQUET_EXTENSIONS)) as sink:
        first = next(rest := iter(tables))
        try:
            writer = parquet.ParquetWriter(
                sink, first.schema, use_dictionary=_repeating_columns(first), write_page_checksum=True
            )
        except pa.ArrowNotImplementedError as error:
            raise ColumnTypeError(f"Parquet cannot hold one of the columns. Remove it. The cause: {error}") from None
        with writer:  # One thread writes each table while the next is being made.
            list(map_ahead(writer.write_table, chain([first], rest), most=1))


def _repeating_columns(table: pa.Table) -> list[str] | bool:
    """Name the columns that a dictionary may shorten, or give True for all. A vain try doubles a column's time."""
    if len(table) < 10 * _SAMPLE_SIZE or any(kind.num_fields for kind in table.schema.types):
        return True
    rows = np.random.default_rng(0).choice(len(table), _SAMPLE_SIZE, replace=False)

    def may_repeat(values: pa.ChunkedArray) -> bool:
        if not (values.type in (pa.float64(), pa.float32(), pa.int64()) or pa.types.is_timestamp(values.type)):
            return True
        sample = values.take(rows).drop_null()
        return len(sample.unique()) <= 0.99 * len(sample)

    return [name for name in table.column_names if may_repeat(table[name])]


def _keys_of(path: Path) -> dict[str, str | None]:
    pairs = (map(unquote, name.split("=", 1)) for name in path.parent.parts if "=" in name)
    return {key: None if value == "__HIVE_DEFAULT_PARTITION__" else value for key, value in pairs}


@contextmanager
def _agreeing() -> Iterator[None]:
    try:
        yield
    except pa.ArrowException as error:
        raise FileFormatError(f"The files in the folder differ in type. Read each by itself: {error}") from None


@contextmanager
def _opened(content: Content) -> Iterator[Any]:
    from pyarrow import parquet

    try:
        # In nanoseconds, the times that Spark writes would wrap around after the year 2262.
        file = parquet.ParquetFile(
            pa.py_buffer(content.data), coerce_int96_timestamp_unit="us", page_checksum_verification=True
        )
        check_names_unique(file.schema_arrow.names)
        yield file
    except SafeDsError:
        raise
    except (pa.ArrowException, OSError, ValueError) as error:
        raise FileFormatError(
            f"{content.name} cannot be read as Parquet. Write or copy it again. The cause: {error}"
        ) from None


def _read_file(source: Source) -> pa.Table:
    with _opened(content_of(source, PARQUET_EXTENSIONS)) as file:
        return _with_named_index(file.read(), file)


def _with_named_index(table: pa.Table, file: Any, start: int = 0) -> pa.Table:
    """Do as `Table.from_pandas` does: a named index comes first, another is left out, and periods are refused."""
    if not (metadata := table.schema.pandas_metadata):
        return table
    names = {column.get("field_name"): column["name"] for column in metadata["columns"]}
    levels = {}
    for level in metadata["index_columns"]:
        if isinstance(level, dict):
            labels = range(level["start"], level["stop"], level["step"])
            if level["name"] is not None and len(labels) == file.metadata.num_rows:
                levels[level["name"]] = pa.array(labels[start : start + len(table)], pa.int64())
        elif level in table.column_names:
            levels[names[level]], table = table[level], table.drop_columns(level)
    for name, values in reversed(levels.items()):
        if name not in (None, "__null_dask_index__") and str(name) not in table.column_names:
            table = table.add_column(0, str(name), values)
    for column in metadata["columns"]:
        if column["name"] in table.column_names and str(column["numpy_type"]).startswith(("period[", "interval[")):
            to_series(pd.Series([], dtype=column["numpy_type"]), column["name"])
    return table
