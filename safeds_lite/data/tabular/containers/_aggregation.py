"""Statistics for each group of rows."""

from collections.abc import Mapping
from typing import Any

import pandas as pd

from safeds_lite._validation import check_names_unique, check_option, quote
from safeds_lite.data.tabular.containers._equality import check_comparable
from safeds_lite.data.tabular.containers._frames import get_series
from safeds_lite.data.tabular.containers._statistics import check_numeric
from safeds_lite.data.tabular.typing._cast import convert
from safeds_lite.data.tabular.typing._column_type import BOOLEAN, INT64, NULL, ColumnType, type_of
from safeds_lite.data.tabular.typing._floats import exceeds
from safeds_lite.data.tabular.typing._notes import notes_of, with_notes
from safeds_lite.exceptions import ArgumentTypeError, ArgumentValueError, ColumnTypeError

_OF_NUMBERS = ("sum", "mean", "median", "standard_deviation")
_STATISTICS = (*_OF_NUMBERS, "min", "max", "first", "last", "count", "distinct_value_count")
_IN_PANDAS = {"standard_deviation": "std", "distinct_value_count": "nunique"}


def aggregate(frame: pd.DataFrame, by: list[str], columns: Mapping[str, tuple[str, str]]) -> pd.DataFrame:
    """Give one row for each key, in order of appearance. Missing keys are a group of their own."""
    if not by:
        raise ArgumentValueError("by is empty. Name the column to group by, or call summarize_statistics.")
    check_names_unique([*by, *columns])
    keys = {name: get_series(frame, name) for name in by}
    for name, key in keys.items():
        check_comparable(key, name)
    inputs = {name: _read(frame, name, request) for name, request in columns.items()}
    groups = pd.DataFrame(keys | inputs, copy=False).groupby(by, sort=False, dropna=False)
    result = groups.size().index.to_frame(index=False).astype({name: key.dtype for name, key in keys.items()})
    for name, (_, statistic) in columns.items():
        options: dict[str, Any] = {"min_count": 1} if statistic == "sum" else {}
        result[name] = groups[name].agg(_IN_PANDAS.get(statistic, statistic), **options).reset_index(drop=True)
        if statistic == "sum" and type_of(inputs[name]).is_int and exceeds(inputs[name], 2**62 // max(len(frame), 1)):
            _check_sums(result[name], inputs[name].astype(float).groupby(groups.ngroup()).sum())
    return with_notes(result, notes_of(*keys.values()))


def _read(frame: pd.DataFrame, name: str, request: object) -> pd.Series:
    """Get the values that a statistic is asked of, in the type that it is computed in."""
    if not isinstance(request, tuple | list) or len(request) != 2:
        raise ArgumentTypeError(
            f'{name} must be a column and a statistic, as in {name}=("amount", "sum"), but is {quote(request)}.'
        )
    source, statistic = request
    values = get_series(frame, source)
    check_option(f"The statistic for {name}", statistic, _STATISTICS)
    if statistic != "count":
        check_comparable(values, source)
    if statistic not in _OF_NUMBERS:
        return values
    if type_of(values) not in (BOOLEAN, NULL):
        check_numeric(values, statistic.replace("_", " "))
    if statistic != "sum" or values.dtype.kind in "fO":
        return values.astype(float)
    return values if type_of(values) == ColumnType.uint64() else convert(values, INT64)


def _check_sums(sums: pd.Series, in_floats: pd.Series) -> None:
    """Raise if a sum of integers has wrapped around, which moves it by a multiple of 2**64."""
    if ((sums.astype(float) - in_floats).abs() > 2.0**63).any():
        raise ColumnTypeError(
            f"A sum for {quote(sums.name)} does not fit into 64 bits. Cast the column to ColumnType.float64() first."
        )
