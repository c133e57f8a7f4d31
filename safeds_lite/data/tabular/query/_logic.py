"""Comparisons and three-valued logic."""

import operator
from collections.abc import Callable
from typing import Any

import pandas as pd

from safeds_lite.data.tabular.query._arithmetic import common_dtype, promote
from safeds_lite.data.tabular.query._operands import Kernel, by_python, combine, expect, with_gaps
from safeds_lite.data.tabular.typing._arrow import run_kernel
from safeds_lite.data.tabular.typing._cast import convert
from safeds_lite.data.tabular.typing._column_type import (
    BOOLEAN,
    DATE,
    NULL,
    ColumnType,
    has_order,
    is_number,
    kind_of,
    type_of,
)
from safeds_lite.data.tabular.typing._floats import exceeds, numpy_dtype, to_numbers
from safeds_lite.data.tabular.typing._times import is_time, to_clock
from safeds_lite.data.tabular.typing._values import missing_in


def compare(comparison: Callable[[Any, Any], Any], left: pd.Series, right: pd.Series) -> pd.Series:
    """Compare row by row. The result is missing where either side is."""
    if _would_change(left, right) or _would_change(right, left):
        return by_python(comparison, BOOLEAN, left, right)
    if type_of(left).is_numeric and type_of(right).is_numeric:
        dtype = common_dtype(left, right)
        result = comparison(to_numbers(left, dtype), to_numbers(right, dtype))
    else:
        left, right = _comparable(left, right)
        result = combine(comparison, *promote(left, right))
        result = result if result.dtype == bool else result.to_numpy(bool, na_value=False, copy=True)
    return with_gaps(result, missing_in(left, right))


def is_same(left: pd.Series, right: pd.Series) -> pd.Series:
    """Test for equality, with the missing value as a value like any other."""
    is_equal = compare(operator.eq, left, right).to_numpy(bool, na_value=False)
    return pd.Series(is_equal | (missing_in(left) & missing_in(right)))


def is_in(candidates: pd.Series, values: pd.Series) -> pd.Series:
    """Test for equality with any of the candidates."""
    values, candidates = _comparable(values, candidates)
    wanted = candidates.dropna().reset_index(drop=True)
    converted = (
        pd.Series(wanted.to_numpy().astype(numpy_dtype(values)))
        if is_number(type_of(values))
        else wanted.astype(values.dtype)
    )
    if not type_of(values).is_float:
        # A candidate that the conversion changed, such as 1.5 among integers, equals no value.
        converted = converted[compare(operator.eq, converted, wanted)]
    found, is_missing = values.isin(converted).to_numpy(bool, copy=True), missing_in(values)
    return pd.Series(found | is_missing) if candidates.hasnans else with_gaps(found, is_missing)


def connect(operation: Kernel, left: pd.Series, right: pd.Series) -> pd.Series:
    """Combine booleans by three-valued logic, or integers bit by bit."""
    if left.dtype == right.dtype == bool:
        return pd.Series(operation(left.to_numpy(), right.to_numpy()), copy=False)
    left, right = (expect(each, BOOLEAN, lambda kind: kind == BOOLEAN or kind.is_int) for each in promote(left, right))
    return combine(operation, left, right)


def invert(values: pd.Series) -> pd.Series:
    """Negate booleans. A number counts as true unless it is zero."""
    return ~convert(expect(values, BOOLEAN, is_number), BOOLEAN)


def coalesce(*operands: pd.Series) -> pd.Series:
    """Take the first value of each row that is not missing. pandas would turn a mix of types into objects."""
    return run_kernel("coalesce", *promote(*operands))


def _comparable(left: pd.Series, right: pd.Series) -> tuple[pd.Series, pd.Series]:
    """Raise unless the values are of one kind, since pandas would just find text and numbers unequal."""
    if NULL in (type_of(left), type_of(right)):
        left, right = (expect(each, BOOLEAN, has_order) for each in promote(left, right))
    if DATE in (type_of(left), type_of(right)) and not (is_time(left) or is_time(right)):
        # A date begins at midnight where the other value is, not in Greenwich.
        left, right = to_clock(left), to_clock(right)
    kinds = {kind_of(type_of(left)), kind_of(type_of(right))}
    if kinds == {"string", "binary"}:
        return convert(left, ColumnType.binary()), convert(right, ColumnType.binary())
    if not has_order(type_of(left)) or (len(kinds) > 1 and kinds != {"number", "boolean"}):
        raise TypeError(kinds)
    return left, right


def _would_change(values: pd.Series, other: pd.Series) -> bool:
    """Tell whether some integer would change in the type that it shares with the other operand."""
    is_mixed = type_of(other).is_float or (type_of(values).is_unsigned_int and type_of(other).is_signed_int)
    return is_mixed and type_of(values).is_int and exceeds(values, 2**53 if type_of(other).is_float else 2**63 - 1)
