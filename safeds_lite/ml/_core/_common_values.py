"""Values from which a saved model's probe rows can be made."""

from collections import Counter

from safeds_lite.data.labeled._labels import Label
from safeds_lite.data.tabular.containers import Table
from safeds_lite.data.tabular.typing import ColumnType

_ROWS_LOOKED_AT = 200
_LEAST_ROWS_SHARING_A_VALUE = 5


def common_values(features: Table) -> dict[str, list[Label]]:
    """Find categories that an encoder is sure to know. Only those that many rows share are kept, never one row's."""
    names = [name for name, kind in features.schema.items() if kind.is_int or kind == ColumnType.string()]
    common = {}
    for name, values in features.slice_rows(length=_ROWS_LOOKED_AT).select_columns(names).to_dict().items():
        if shared := [value for value, count in Counter(values).items() if count >= _LEAST_ROWS_SHARING_A_VALUE]:
            common[name] = shared[:3]
    return common
