"""Changing the type of values."""

import math
from bisect import bisect_left
from contextlib import suppress

import numpy as np
import pandas as pd

from safeds_lite._validation import quote, row_name
from safeds_lite.data.tabular.typing._arrow import VALUE_ERRORS, from_arrow, to_arrow, value_at
from safeds_lite.data.tabular.typing._column_type import (
    BOOLEAN,
    DATE,
    DATETIME,
    DURATION,
    FLOAT64,
    INT64,
    STRING,
    TIME,
    ColumnType,
    arrow_type_of,
    dtype_of,
    is_number,
    kind_of,
    type_name,
    type_of,
)
from safeds_lite.data.tabular.typing._times import from_clock, in_calendar, read_iso, to_clock, write_iso
from safeds_lite.exceptions import ColumnTypeError

# Arrow's own parser also takes hexadecimal integers, and any text of the form nan(...).
INTEGER = r"[+-]?[0-9]+"
DECIMAL = r"[+-]?([0-9]+\.?[0-9]*|\.[0-9]+)([eE][+-]?[0-9]+)?"

_CONVERTIBLE_KINDS = ({"number", "boolean"}, {"date", "datetime"})
# The integers that stand for temporal values: days, nanoseconds, and otherwise the values' own unit.
_STEPS_TO_INTEGERS = {"date": ["int32"], "time": ["time64[ns]", "int64"]}


def cast(values: pd.Series, column_type: ColumnType, name: str) -> pd.Series:
    """Change the type, and raise if a value would be lost. Only a float or text may round, to a float."""
    arrow_type_of(column_type)  # raises for what is no type
    converted = try_cast(values, column_type)
    if converted is not None:
        return converted
    row = first_lost_row(values, column_type)
    raise ColumnTypeError(
        f"The column {quote(name)} cannot become {type_name(column_type)}: the {type_name(type_of(values))} "
        f"{quote(value_at(values, row))} in {row_name(row)} would be lost. "
        "Change that value, or use a type that holds it."
    )


def try_cast(values: pd.Series, column_type: ColumnType, *, exact: bool = True) -> pd.Series | None:
    """Cast, or give None if a value would be lost. Unless `exact`, values may be cut as `convert` does."""
    if type_of(values) == column_type:
        return values
    if (is_missing := values.array.isna()).all():
        return pd.Series([None] * len(values), dtype=dtype_of(column_type))
    with suppress(*VALUE_ERRORS), np.errstate(all="ignore"):
        result = convert(values, column_type)
        # Only the text "nan" may become a missing value.
        is_whole = (type_of(values) == STRING and column_type.is_float) or result.array.isna().sum() == is_missing.sum()
        if is_whole and not _has_overflown(values, result) and (not exact or _is_exact(values, result)):
            return result
    return None


def first_lost_row(values: pd.Series, column_type: ColumnType, *, exact: bool = True) -> int:
    """Find the row from which `try_cast` fails."""
    rows = range(len(values))
    return bisect_left(rows, True, key=lambda row: try_cast(values.iloc[: row + 1], column_type, exact=exact) is None)


def unify(left: pd.Series, right: pd.Series) -> tuple[pd.Series, pd.Series] | None:
    """Bring values of the same kind exactly to one of their two types, so that they can be compared."""
    if type_of(left) == type_of(right):
        return left, right
    if len({kind_of(type_of(values)) for values in (left, right) if values.notna().any()}) <= 1:
        # float64 goes first, because a cast from it to float32 would round.
        for column_type in sorted([type_of(left), type_of(right)], key=lambda each: each != FLOAT64):
            first, second = try_cast(left, column_type), try_cast(right, column_type)
            if first is not None and second is not None:
                return first, second
    return None


def convert(values: pd.Series, target: ColumnType) -> pd.Series:
    """Cast without a check: floats are cut to integers, datetimes to dates. What does not fit raises or is missing.

    The work is Arrow's, because pandas's `astype` lets integers wrap around and takes any text for true.
    """
    source = type_of(values)
    if source == target:
        return values
    if is_number(source) and target.is_float:
        return values.astype(dtype_of(target))
    if source == STRING and target.is_int:
        digits = values.where(values.str.fullmatch(INTEGER)).str.lstrip("+")
        return from_arrow(to_arrow(digits).cast(arrow_type_of(target)))
    if source == STRING and target.is_temporal and kind_of(target) != "duration":
        values = read_iso(values, target if target in (DATE, TIME) else DATETIME)
    elif source.is_temporal or target.is_temporal:
        return _convert_temporal(values, target)
    elif source.is_float and target == STRING:
        return _spell_floats(values)
    elif source.is_float and target.is_int:
        values = pd.Series(np.trunc(values.to_numpy()), copy=False)
    elif kind_of(source) == "number" and target.is_float:
        values = _by_arrow(values, STRING)  # The direct cast of a decimal misses the nearest float.
    return _by_arrow(values, target)


def _by_arrow(values: pd.Series, *steps: ColumnType | str) -> pd.Series:
    array = to_arrow(values)
    for step in steps:
        array = array.cast(step if isinstance(step, str) else arrow_type_of(step))
    return from_arrow(array, keep_type=True)


def _convert_temporal(values: pd.Series, target: ColumnType) -> pd.Series:
    source = type_of(values)
    if target == BOOLEAN or (target == STRING and kind_of(source) == "duration"):
        raise TypeError(source)
    if target == STRING:
        return write_iso(values, separator=" ")
    if repr(source) == "datetime" and target in (DATE, TIME):
        return from_clock(to_clock(values), target)
    if not target.is_temporal:
        return convert(_by_arrow(values, *_STEPS_TO_INTEGERS.get(kind_of(source), ["int64"])), target)
    if source.is_temporal:
        return _by_arrow(values, target)
    result = _by_arrow(convert(values, INT64), *reversed(_STEPS_TO_INTEGERS.get(kind_of(target), [])), target)
    if target == TIME:
        to_arrow(result).validate(full=True)
    return result if kind_of(target) == "duration" else result.mask(in_calendar(to_clock(result)).isna())


def _spell_floats(floats: pd.Series) -> pd.Series:
    """Spell floats in the shortest way that reads back, with a point or an exponent, and in full below 1e16."""
    # Going through their text keeps 32-bit floats short.
    numbers = floats if type_of(floats) == FLOAT64 else _by_arrow(floats, STRING, FLOAT64)
    text = _by_arrow(numbers, STRING).str.replace(r"^(-?\d+)$", r"\1.0", regex=True)
    # Arrow switches to an exponent from here on, which hides the digits of an amount or an identifier.
    is_large = (numbers.abs() >= 1e10).to_numpy()
    text[is_large] = pd.array(list(map(repr, numbers[is_large].tolist())), dtype="str")
    return text


def _has_overflown(values: pd.Series, result: pd.Series) -> bool:
    return values.dtype.kind == result.dtype.kind == "f" and np.isinf(result).sum() > np.isinf(values).sum()


def _is_exact(values: pd.Series, result: pd.Series) -> bool:
    source, target = type_of(values), type_of(result)
    if source == STRING and target.is_float:
        # Past this size floats skip integers, and at last become infinite.
        is_large = (result.abs() >= 2.0 ** (np.finfo(result.to_numpy().dtype).nmant + 1)).to_numpy()
        return all(map(_is_same_number, values[is_large].tolist(), result[is_large].tolist()))
    if source == STRING and repr(target) == "datetime":
        return bool(_by_arrow(values, target).equals(result))
    if source == STRING and target == TIME:
        return not values.str.contains(r"\.\d{6}0*[1-9]").any()
    if STRING in (source, target):
        return target != DURATION
    if source.is_float and target.is_float:
        return bool((result == 0).sum() == (values == 0).sum())
    kinds = {kind_of(source), kind_of(target)}
    if len(kinds) > 1 and kinds not in _CONVERTIBLE_KINDS:
        return False
    # A decimal counts as kept if the new number prints as it.
    back = to_arrow(convert(result, STRING) if kinds == {"number"} and not is_number(source) else result)
    return bool(back.cast(arrow_type_of(source), safe=target.is_float).equals(to_arrow(values)))


def _is_same_number(text: str, number: float) -> bool:
    return int(text) == number if text.lstrip("+-").isdigit() else math.isfinite(number) or "inf" in text.lower()
