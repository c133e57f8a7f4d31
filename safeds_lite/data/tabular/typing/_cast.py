"""Changing the type of values."""

import pandas as pd

from safeds_lite.data.tabular.typing import _conversion
from safeds_lite.data.tabular.typing._arrow import from_arrow, to_arrow
from safeds_lite.data.tabular.typing._column_type import ColumnType, arrow_type_of, type_of


def cast(values: pd.Series, column_type: ColumnType, name: str) -> pd.Series:
    """Change the type, and raise if a value would be lost. Only a float or text may round, to a float."""
    if type_of(values) == column_type:
        return values
    return from_arrow(_conversion.convert(to_arrow(values), arrow_type_of(column_type), name))


def try_cast(values: pd.Series, column_type: ColumnType) -> pd.Series | None:
    """Cast, or give None if a value would be lost."""
    array = _conversion._try_cast(to_arrow(values), arrow_type_of(column_type))
    return None if array is None else from_arrow(array)


def unify(left: pd.Series, right: pd.Series) -> tuple[pd.Series, pd.Series] | None:
    """Bring values of the same kind exactly to one of their two types, so that they can be compared."""
    if type_of(left) == type_of(right):
        return left, right
    pair = _conversion.unify(to_arrow(left), to_arrow(right))
    return None if pair is None else (from_arrow(pair[0]), from_arrow(pair[1]))
