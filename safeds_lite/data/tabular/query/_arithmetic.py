"""Arithmetic that keeps to Python's rules, and never wraps around."""

from collections.abc import Callable
from functools import partial, reduce
from typing import Any

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from numpy.typing import NDArray
from pyarrow import types

from safeds_lite.data.tabular.query._operands import (
    Kernel,
    UncomputableError,
    Values,
    as_column,
    cast,
    expect,
    from_numpy,
    is_constant,
    join,
    keep_if,
    to_numpy,
    unmasked,
)
from safeds_lite.data.tabular.typing._column_type import TEXT, is_number

_TOO_LARGE = "A result does not fit into 64 bits. Cast to ColumnType.float64() first."


def as_numbers(values: Values) -> Values:
    """Raise unless the values are numbers."""
    return cast(values, pa.int32()) if values.type == pa.bool_() else expect(values, pa.float64(), is_number)


def promote(*operands: Values) -> list[Values]:
    """Give numbers one type, and values of no type that of the others. A constant takes a column's type if it fits."""
    known = [operand for operand in operands if operand.type != pa.null()]
    if len({operand.type for operand in known}) > 1 and all(is_number(operand.type) for operand in known):
        common = _common_type(known)
        return [cast(operand, common, safe=types.is_integer(common)) for operand in operands]
    return [cast(operand, known[0].type) if known and operand.type == pa.null() else operand for operand in operands]


def exactly(kernel: Kernel, *operands: Values) -> Values:
    """Run a kernel that reports overflow, in the type of its operands or else in 64 bits."""
    if types.is_temporal(operands[0].type) and any(as_column(operand).null_count for operand in operands):
        # These kernels also look for overflow in missing rows, where pandas leaves the smallest integer.
        filled = (pc.coalesce(operand, pa.scalar(0, operand.type)) for operand in operands)
        return keep_if(reduce(pc.and_, map(pc.is_valid, operands)), kernel(*filled))
    try:
        return kernel(*operands)
    except (pa.ArrowInvalid, FloatingPointError):
        if not types.is_integer(operands[0].type):
            raise
    try:
        return kernel(*(cast(operand, pa.int64()) for operand in operands))
    except (pa.ArrowInvalid, FloatingPointError):
        raise UncomputableError(_TOO_LARGE) from None


def in_floats(function: Callable[..., NDArray[Any]], *operands: Values) -> Values:
    """Run a numpy function on floats, in 32 bits only if all operands have 32."""
    float_type = pa.float32() if all(operand.type == pa.float32() for operand in operands) else pa.float64()
    floats = [cast(operand, float_type, safe=False) for operand in operands]
    result = from_numpy(function(*map(unmasked, floats)), None, *floats)
    return result[0] if all(map(is_constant, operands)) else result


def negate(values: Values) -> Values:
    """Flip the sign of numbers or durations."""
    values = values if types.is_duration(values.type) else as_numbers(values)
    if types.is_unsigned_integer(values.type):
        return subtract(pa.scalar(0, values.type), values)
    return exactly(pc.negate_checked, values)


def absolute(values: Values) -> Values:
    """Drop the sign of numbers or durations."""
    return exactly(pc.abs_checked, values if types.is_duration(values.type) else as_numbers(values))


def add(left: Values, right: Values) -> Values:
    """Add numbers, join text, or move forward in time."""
    left, right = promote(*_with_missing_as_duration(left, right))
    return join(left, right) if left.type == right.type == TEXT else _combine(pc.add_checked, np.add, left, right)


def subtract(left: Values, right: Values) -> Values:
    """Subtract numbers, move back in time, or measure the time between."""
    return _combine(pc.subtract_checked, np.subtract, *promote(left, right))


def multiply(left: Values, right: Values) -> Values:
    """Multiply numbers, or a duration and a number."""
    if types.is_duration(left.type):
        return _scale(multiply, left, right)
    if types.is_duration(right.type):
        return _scale(multiply, right, left)
    return _combine(pc.multiply_checked, np.multiply, *_numbers(left, right))


def divide(left: Values, right: Values) -> Values:
    """Divide, which gives floats even for integers."""
    if types.is_duration(left.type):
        return divide(*_ticks(left, right)) if types.is_duration(right.type) else _scale(divide, left, right)
    return in_floats(np.divide, *_numbers(left, right))


def floor_divide(left: Values, right: Values) -> Values:
    """Divide and round down."""
    if types.is_duration(left.type) and not types.is_duration(right.type):
        return _scale(floor_divide, left, right)
    return _divide_whole(np.floor_divide, left, right)


def modulo(left: Values, right: Values) -> Values:
    """Give the remainder, which has the sign of the divisor."""
    remainder = _divide_whole(np.remainder, left, right)
    return cast(remainder, _finest(left, right)) if types.is_duration(left.type) else remainder


def power(base: Values, exponent: Values) -> Values:
    """Raise to a power. Integers give integers unless an exponent is negative."""
    base, exponent = _numbers(base, exponent)
    if types.is_integer(base.type) and (pc.min(exponent).as_py() or 0) >= 0:
        return exactly(pc.power_checked, base, exponent)
    return in_floats(np.power, base, exponent)


def _numbers(left: Values, right: Values) -> list[Values]:
    return [as_numbers(operand) for operand in promote(left, right)]


def _common_type(operands: list[Values]) -> pa.DataType:
    common = np.result_type(*(_dtype(operand) for operand in operands if not is_constant(operand)), bool)
    for constant in filter(is_constant, operands):
        if not _fits(constant.as_py() or 0, common) or (types.is_floating(constant.type) and common.kind != "f"):
            common = np.promote_types(common, _dtype(constant))
    # numpy would move a mix of signed and unsigned 64-bit integers to floats, and lose digits.
    is_lossy = common.kind == "f" and not any(types.is_floating(operand.type) for operand in operands)
    return pa.int64() if is_lossy else pa.from_numpy_dtype(common)


def _dtype(values: Values) -> np.dtype[Any]:
    dtype: np.dtype[Any] = np.dtype(values.type.to_pandas_dtype())
    return dtype


def _fits(number: float, dtype: np.dtype[Any]) -> bool:
    if dtype.kind == "f":
        return number == 0 or float(np.finfo(dtype).tiny) <= abs(number) <= float(np.finfo(dtype).max)
    return dtype.kind != "b" and np.iinfo(dtype).min <= number <= np.iinfo(dtype).max


def _with_missing_as_duration(*operands: Values) -> list[Values]:
    """Only a duration can be added to a point in time, so that is what a value of no type stands for."""
    is_temporal = any(types.is_temporal(operand.type) for operand in operands)
    return [cast(each, pa.duration("us")) if is_temporal and each.type == pa.null() else each for each in operands]


def _combine(kernel: Kernel, ufunc: np.ufunc, left: Values, right: Values) -> Values:
    left, right = (operand if types.is_temporal(operand.type) else as_numbers(operand) for operand in (left, right))
    if types.is_floating(left.type) and types.is_floating(right.type):
        return in_floats(ufunc, left, right)
    result = exactly(kernel, left, right)
    if not types.is_timestamp(result.type):
        return result
    try:
        pc.min_max(result).as_py()
    except OverflowError:
        raise UncomputableError("A result lies outside the years 1 to 9999. Remove such rows first.") from None
    return cast(result, pa.date32()) if pa.date32() in (left.type, right.type) else result


def _divide_whole(ufunc: np.ufunc, left: Values, right: Values) -> Values:
    left, right = _ticks(left, right) if types.is_duration(left.type) else _numbers(left, right)
    if types.is_floating(left.type):
        return in_floats(ufunc, left, right)
    return exactly(partial(_divide_integers, ufunc), left, right)


def _divide_integers(ufunc: np.ufunc, left: Values, right: Values) -> pa.ChunkedArray:
    divisor = to_numpy(right, 0)
    with np.errstate(over="raise"):
        result = ufunc(to_numpy(left, 0), divisor)
    return from_numpy(result, None if divisor.all() else np.broadcast_to(divisor == 0, result.shape), left)


def _finest(*durations: Values) -> pa.DataType:
    return pa.duration("ns" if any(duration.type == pa.duration("ns") for duration in durations) else "us")


def _ticks(*durations: Values) -> list[Values]:
    """Count durations in one unit."""
    unit = _finest(*durations)
    return [cast(cast(expect(duration, unit, types.is_duration), unit), pa.int64()) for duration in durations]


def _scale(operation: Kernel, duration: Values, factor: Values) -> Values:
    ticks = operation(*_ticks(duration), as_numbers(factor))
    if types.is_floating(ticks.type):
        ticks = keep_if(pc.is_finite(ticks), pc.round(ticks))
    return cast(cast(ticks, pa.int64()), duration.type)
