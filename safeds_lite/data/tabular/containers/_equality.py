"""When values count as the same, and which comparisons are mistakes."""

import datetime as dt
from numbers import Number
from typing import NoReturn

import numpy as np
import pandas as pd

from safeds_lite._validation import quote
from safeds_lite.data.tabular.containers._frames import names_of
from safeds_lite.data.tabular.containers._functions import is_in_cell_function
from safeds_lite.data.tabular.query import Cell
from safeds_lite.data.tabular.typing._arrow import to_arrow, to_list
from safeds_lite.data.tabular.typing._cast import unify
from safeds_lite.data.tabular.typing._column_type import has_order, type_of
from safeds_lite.data.tabular.typing._values import to_series
from safeds_lite.exceptions import ArgumentTypeError, ColumnTypeError

_VALUES = (str, bytes, Number, np.generic, dt.date, dt.time, dt.timedelta, list, tuple, range, np.ndarray, pd.Series)


def are_equal(left: pd.DataFrame, right: pd.DataFrame) -> bool:
    """Compare names, order and values. As in Python, 1 equals 1.0."""
    if left.equals(right):
        return True
    pairs = (unify(left[name], right[name]) for name in left)
    return left.columns.equals(right.columns) and all(
        pair is not None and to_arrow(pair[0]).equals(to_arrow(pair[1])) for pair in pairs
    )


def hash_of(frame: pd.DataFrame) -> int:
    """Hash what equal tables share, without reading their values."""
    return hash((*names_of(frame), len(frame)))


def contains(values: pd.Series, value: object) -> bool:
    """Tell whether a column holds a value. None and NaN stand for a missing one."""
    if isinstance(value, Cell):
        return bool(value)  # raises, and names is_in
    try:
        wanted = to_series([value], "")
    except ColumnTypeError:
        return False
    if wanted.hasnans:
        return bool(values.isna().any())
    if not has_order(type_of(values)):
        return value in to_list(values)
    pair = unify(values, wanted)
    return pair is not None and bool((pair[0] == pair[1].iloc[0]).any())


def check_compared_as_whole(container: object, other: object) -> None:
    """Raise where `==` was meant for each row, and its single False would silently match none."""
    if isinstance(other, _VALUES) or is_in_cell_function():
        refuse_comparison(container, other)


def refuse_comparison(container: object, other: object) -> NoReturn:
    """Say how to compare row by row."""
    raise ArgumentTypeError(
        f"A {type(container).__name__} is not compared row by row, so it cannot be compared with this "
        f'{type(other).__name__}. Use row[...], as in table.filter_rows(lambda row: row["sex"] == "male"), or '
        'column.transform(lambda cell: cell == "male"). To compare all values at once, use to_list() or to_dict().'
    )


def check_comparable(values: pd.Series, name: str) -> None:
    """Raise if the values have no order, and so cannot be sorted or grouped."""
    column_type = type_of(values)
    if not has_order(column_type):
        raise ColumnTypeError(
            f"The column {quote(name)} holds {column_type} values, but lists, records and the like "
            "cannot be compared. Remove it, split it into columns, or convert it to text."
        )
