"""Values from which a saved model's probe rows can be made."""

from typing import Any

import pyarrow as pa
import pyarrow.compute as pc

from safeds_lite.data.tabular.containers import Table

_ROWS_LOOKED_AT = 200
_LEAST_ROWS_SHARING_A_VALUE = 5


def common_values(features: Table) -> dict[str, list[Any]]:
    """Find categories that an encoder is sure to know. Only those that many rows share are kept, never one row's."""
    common = {}
    for name, array in features._arrays().items():
        if pa.types.is_large_string(array.type) or pa.types.is_integer(array.type):
            counts = pc.value_counts(array.slice(0, _ROWS_LOOKED_AT)).to_pylist()
            shared = [each["values"] for each in counts if each["counts"] >= _LEAST_ROWS_SHARING_A_VALUE]
            if shared:
                common[name] = shared[:3]
    return common
