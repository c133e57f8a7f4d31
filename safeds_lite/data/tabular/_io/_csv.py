import pyarrow as pa
import pyarrow.csv

from safeds_lite._files import atomic_path
from safeds_lite.data.tabular._io._paths import checked_path
from safeds_lite.data.tabular.typing._conversion import normalize


def read_csv(path, *, separator, decimal, encoding, skip_rows, column_types, missing_values, strip_spaces):
    table = pa.csv.read_csv(
        checked_path(path, ".csv"),
        pa.csv.ReadOptions(encoding=encoding, skip_rows=skip_rows),
        pa.csv.ParseOptions(delimiter=separator or ",", newlines_in_values=True),
        pa.csv.ConvertOptions(strings_can_be_null=True),
    )
    return {name: normalize(table[name]) for name in table.column_names}


def write_csv(arrays, path, *, separator, escape_formulas):
    with atomic_path(checked_path(path, ".csv")) as scratch:
        pa.csv.write_csv(pa.table(arrays), scratch, pa.csv.WriteOptions(delimiter=separator))
