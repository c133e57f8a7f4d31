"""Reads and writes Parquet files. Their library is imported on first use, because it is slow to load."""

from collections.abc import Mapping
from pathlib import Path

import pyarrow as pa

from safeds_lite._files import atomic_file
from safeds_lite._validation import check_names_unique, quote
from safeds_lite.data.tabular._io._paths import local_path
from safeds_lite.data.tabular.typing._conversion import normalize
from safeds_lite.exceptions import ColumnTypeError, FileFormatError


def read_parquet(path: str | Path) -> dict[str, pa.ChunkedArray]:
    """Read the columns of a Parquet file."""
    from pyarrow import parquet

    file = local_path(path, ".parquet")
    with pa.OSFile(str(file)) as source:
        try:
            table = parquet.ParquetFile(source, page_checksum_verification=True).read()
            arrays = [normalize(array) for array in table.columns]
        except (pa.ArrowException, OSError, UnicodeError) as error:
            raise FileFormatError(
                f"{quote(file.name)} cannot be read as Parquet. Write or copy it again. The cause: {error}"
            ) from None
    check_names_unique(table.column_names)
    return dict(zip(table.column_names, arrays, strict=True))


def write_parquet(arrays: Mapping[str, pa.ChunkedArray], path: str | Path) -> None:
    """Write columns as a Parquet file."""
    from pyarrow import parquet

    with atomic_file(local_path(path, ".parquet")) as sink:
        try:
            parquet.write_table(pa.table(arrays), sink, write_page_checksum=True)
        except pa.ArrowNotImplementedError as error:
            raise ColumnTypeError(f"Parquet cannot hold one of the columns. Remove it. The cause: {error}") from None
