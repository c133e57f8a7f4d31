import pyarrow as pa

from safeds_lite._files import atomic_path
from safeds_lite.data.tabular._io._paths import checked_path
from safeds_lite.data.tabular.typing._conversion import normalize


def read_parquet(path):
    from pyarrow import parquet

    table = parquet.ParquetFile(checked_path(path, ".parquet")).read()
    return {name: normalize(table[name]) for name in table.column_names}


def write_parquet(arrays, path):
    from pyarrow import parquet

    with atomic_path(checked_path(path, ".parquet")) as scratch:
        parquet.write_table(pa.table(arrays), scratch)
