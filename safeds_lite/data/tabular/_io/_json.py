import json

import pyarrow as pa

from safeds_lite._files import atomic_path
from safeds_lite.data.tabular._io._paths import checked_path
from safeds_lite.data.tabular.typing._conversion import normalize


def read_json(path):
    table = pa.Table.from_pylist(json.loads(checked_path(path, ".json").read_bytes()))
    return {name: normalize(table[name]) for name in table.column_names}


def write_json(arrays, path):
    with atomic_path(checked_path(path, ".json")) as scratch:
        scratch.write_text(json.dumps(pa.table(arrays).to_pylist(), default=str))
