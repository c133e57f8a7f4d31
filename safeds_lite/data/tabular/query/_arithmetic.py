"""Arithmetic that keeps to Python's rules, and never wraps around."""

import operator
from collections.abc import Callable
from contextlib import suppress
from functools import partial, reduce
from itertools import product, starmap
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from safeds_lite.data.tabular.query._operands import (
    Kernel,
    UncomputableError,
    as_text,
    cast_cells,
    combine,
    expect,
    is_constant,
    with_gaps,
)
from safeds_lite.data.tabular.typing._arrow import run_kernel, value_at
from safeds_lite.data.tabular.typing._cast import convert
from safeds_lite.data.tabular.typing._column_type import (
    BOOLEAN,
    DATE,
    DURATION,
    FLOAT64,
    INT64,
    NULL,
    STRING,
    TIME,
    ColumnType,
    from_dtype,
    is_number,
    type_of,
)
from safeds_lite.data.tabular.typing._floats import bounds, numpy_dtype, to_floats, to_numbers
from safeds_lite.data.tabular.typing._times import EPOCH, from_clock, in_calendar, is_time, to_clock, zone_of
from safeds_lite.data.tabular.typing._values import can_be_shared, missing_in, to_series

_FLOAT32_RANGE = float(np.finfo(np.float32).tiny), float(np.finfo(np.float32).max)
_MONOTONIC: dict[np.ufunc, Callable[[int, int], int]] = {
    np.add: operator.add,
    np.subtract: operator.sub,
    np.multiply: operator.mul,
}


def as_numbers(values: pd.Series) -> pd.Series:
    """Raise unless the values are numbers."""
    return convert(values, ColumnType.int32()) if type_of(values) == BOOLEAN else expect(values, FLOAT64, is_number)


def promote(*operands: pd.Series) -> list[pd.Series]:
    """Give numbers one type, and values of no type that of the others."""
    types = [type_of(operand) for operand in operands if type_of(operand) != NULL]
    if len(set(types)) > 1 and all(map(is_number, types)):
        common = from_dtype(common_dtype(*operands))
        return [convert(operand, common) for operand in operands]
    return [cast_cells(each, types[0]) if types and type_of(each) == NULL else each for each in operands]


def common_dtype(*operands: pd.Series) -> np.dtype[Any]:
    """Find the type in which numbers meet, and raise for other values. A constant takes a column's type if it fits."""
    columns: list[np.dtype[Any]] = []
    constants: list[tuple[np.dtype[Any], float]] = []
    for operand in operands:
        if not is_number(type_of(operand)):
            expect(operand, NULL, is_number)
        elif is_constant(operand):
            constants.append((numpy_dtype(operand), to_numbers(operand).item()))
        else:
            columns.append(numpy_dtype(operand))
    dtypes = [*columns, *(dtype for dtype, _ in constants)] or [np.dtype(float)]
    common = reduce(np.promote_types, columns or dtypes[:1])
    for dtype, number in constants:
        if not _fits(number, common) or (dtype.kind == "f" and common.kind != "f"):
            common = np.promote_types(common, dtype)
    # numpy would move a mix of signed and unsigned 64-bit integers to floats, and lose digits.
    return np.dtype(np.int64) if common.kind == "f" and all(dtype.kind != "f" for dtype in dtypes) else common


def without_overflow(kernel: Kernel, *operands: pd.Series) -> pd.Series:
    """Run a kernel that reports overflow, in the type of its integers or else in 64 bits."""
    with suppress(ValueError, FloatingPointError):
        return kernel(*operands)
    with suppress(ValueError, FloatingPointError):
        return kernel(*(convert(operand, INT64) for operand in operands))
    raise UncomputableError("A result does not fit into 64 bits. Cast to ColumnType.float64() first.")


def in_floats(function: Callable[..., NDArray[Any]], *operands: pd.Series) -> pd.Series:
    """Run a numpy function on floats, in 32 bits only if that is the type in which the operands meet."""
    dtype = np.float32 if common_dtype(*operands) == np.float32 else np.float64
    arrays = [each.to_numpy() if can_be_shared(each.dtype) else to_floats(each) for each in operands]
    if isinstance(function, np.ufunc):  # It converts as it goes, which spares a copy.
        return pd.Series(function(*arrays, dtype=dtype), copy=False)
    return pd.Series(function(*(np.asarray(array, dtype) for array in arrays)), copy=False)


def negate(values: pd.Series) -> pd.Series:
    """Flip the sign of numbers or durations."""
    if values.dtype.kind in "fm":
        return -values
    return subtract(pd.Series([0], dtype=numpy_dtype(values := as_numbers(values))), values)


def absolute(values: pd.Series) -> pd.Series:
    """Drop the sign of numbers or durations."""
    return (
        values.abs()
        if values.dtype.kind in "fm"
        else without_overflow(partial(run_kernel, "abs_checked"), as_numbers(values))
    )


def add(left: pd.Series, right: pd.Series) -> pd.Series:
    """Add numbers, join text, or move forward in time."""
    if type_of(left).is_temporal or type_of(right).is_temporal:
        # Only a duration can be added to a point in time, so that is what a value of no type stands for.
        return _in_time(operator.add, *(expect(each, DURATION, bool) for each in (left, right)))
    if STRING in (type_of(left), type_of(right)):
        return combine(operator.add, as_text(left), as_text(right))
    return _compute(np.add, left, right)


def subtract(left: pd.Series, right: pd.Series) -> pd.Series:
    """Subtract numbers, move back in time, or measure the time between."""
    if type_of(left).is_temporal or type_of(right).is_temporal:
        return _in_time(operator.sub, *promote(left, right))
    return _compute(np.subtract, left, right)


def multiply(left: pd.Series, right: pd.Series) -> pd.Series:
    """Multiply numbers, or a duration and a number."""
    if right.dtype.kind == "m":
        left, right = right, left
    return _scale(multiply, left, right) if left.dtype.kind == "m" else _compute(np.multiply, left, right)


def divide(left: pd.Series, right: pd.Series) -> pd.Series:
    """Divide, which gives floats even for integers."""
    if left.dtype.kind == "m" and right.dtype.kind != "m":
        return _scale(divide, left, right)
    return in_floats(np.divide, *_in_ticks(left, right))


def floor_divide(left: pd.Series, right: pd.Series) -> pd.Series:
    """Divide and round down."""
    if left.dtype.kind == "m" and right.dtype.kind != "m":
        return _scale(floor_divide, left, right)
    return _compute(np.floor_divide, *_in_ticks(left, right))


def modulo(left: pd.Series, right: pd.Series) -> pd.Series:
    """Give the remainder, which has the sign of the divisor."""
    if left.dtype.kind != "m":
        return _compute(np.remainder, left, right)
    left, right = promote(left, right)
    return convert(_compute(np.remainder, *_in_ticks(left, right)), from_dtype(np.result_type(left, right)))


def power(base: pd.Series, exponent: pd.Series) -> pd.Series:
    """Raise to a power. Integers give integers unless an exponent is negative."""
    if base.dtype.kind == "f" and is_constant(exponent) and type_of(exponent).is_numeric and to_floats(exponent) == 2:
        return in_floats(np.square, base)
    if not (common_dtype(base, exponent).kind == "f" or (as_numbers(exponent) < 0).any()):
        return _compute(np.power, base, exponent)
    # numpy takes NaN to the power of 0, and 1 to the power of NaN, to be 1.
    result = in_floats(np.power, base, exponent)
    return result if len(exponent) == 1 and value_at(exponent, 0) else with_gaps(result, missing_in(base, exponent))


def _fits(number: float, dtype: np.dtype[Any]) -> bool:
    if dtype.kind == "f":
        return dtype.itemsize == 8 or not (0 < abs(number) < _FLOAT32_RANGE[0] or abs(number) > _FLOAT32_RANGE[1])
    return dtype.kind != "b" and np.iinfo(dtype).min <= number <= np.iinfo(dtype).max


def _compute(ufunc: np.ufunc, left: pd.Series, right: pd.Series) -> pd.Series:
    """Compute in the type in which the numbers meet. Arrow checks integers, where numpy might let them wrap around."""
    if "f" in (left.dtype.kind, right.dtype.kind):
        return in_floats(ufunc, left, right)
    if left.dtype.kind == right.dtype.kind == "i" and _is_safe(ufunc, left, right, dtype := common_dtype(left, right)):
        result = ufunc(to_numbers(left), to_numbers(right), dtype=dtype, casting="unsafe")
        return with_gaps(result, missing_in(left, right))
    is_division = ufunc in (np.floor_divide, np.remainder)  # Arrow rounds these toward zero.
    kernel = partial(_divide_integers, ufunc) if is_division else partial(run_kernel, f"{ufunc.__name__}_checked")
    return without_overflow(kernel, *map(as_numbers, promote(left, right)))


def _is_safe(ufunc: np.ufunc, left: pd.Series, right: pd.Series, dtype: np.dtype[Any]) -> bool:
    """Rule out overflow and division by zero from the least and greatest values, which is quicker than by row."""
    if ufunc not in _MONOTONIC:
        return ufunc is not np.power and is_constant(right) and to_numbers(right).item() > 0
    corners = starmap(_MONOTONIC[ufunc], product(bounds(left), bounds(right)))
    return _fits(max(map(abs, corners)), dtype)


def _in_time(operation: Kernel, left: pd.Series, right: pd.Series) -> pd.Series:
    """Add or subtract datetimes, dates, times and durations."""
    has_time = is_time(left) or is_time(right)
    if not all(
        type_of(each).is_temporal and (is_time(each) or each.dtype.kind == "m" or not has_time)
        for each in (left, right)
    ):
        raise TypeError(type_of(right))
    result = combine(operation, *(each if zone_of(each) else to_clock(each) for each in (left, right)))
    result = to_series(result, "the result", copy=not can_be_shared(result.dtype))  # drops unused nanoseconds
    if result.dtype.kind == "m":
        return result
    if in_calendar(result).count() < result.count():
        raise UncomputableError("A result lies outside the years 1 to 9999. Remove such rows first.")
    if has_time and (result.dropna().dt.normalize() != EPOCH).any():
        raise UncomputableError("A result lies on another day. Compute with datetimes.")
    return from_clock(result, TIME if has_time else DATE if DATE in map(type_of, (left, right)) else type_of(result))


def _divide_integers(ufunc: np.ufunc, left: pd.Series, right: pd.Series) -> pd.Series:
    dividend, divisor = to_numbers(left), to_numbers(right)
    with np.errstate(over="raise"):
        return with_gaps(ufunc(dividend, divisor), missing_in(left) | (divisor == 0))


def _in_ticks(left: pd.Series, right: pd.Series) -> list[pd.Series]:
    """Count two durations in one unit. Other operands stay as they are."""
    if left.dtype.kind == right.dtype.kind == "m":
        return [convert(each.astype(np.result_type(left, right)), INT64) for each in (left, right)]
    return [left, right]


def _scale(operation: Kernel, duration: pd.Series, factor: pd.Series) -> pd.Series:
    """Multiply or divide a duration in ticks, because pandas would cut the result off or let it wrap around."""
    ticks = operation(convert(duration, INT64), as_numbers(factor))
    if type_of(ticks).is_float:
        ticks = ticks.round().where(np.isfinite(ticks))
    return convert(ticks, type_of(duration))
