"""Changing the type of values. A value that the new type cannot hold is an error."""

import pyarrow as pa
import pyarrow.compute as pc
from pyarrow import types

from safeds_lite._validation import quote
from safeds_lite.data.tabular.query._calendar import DATE, DATETIME, TIME, in_calendar, wall_clock
from safeds_lite.data.tabular.query._formats import write_iso
from safeds_lite.data.tabular.query._operands import UncomputableError, Values, cast, keep_if
from safeds_lite.data.tabular.query._parsing import read_temporal
from safeds_lite.data.tabular.typing._column_type import TEXT, type_name
from safeds_lite.data.tabular.typing._numerals import decimals_to_floats, floats_to_text, text_to_integers

# The integers that stand for each kind of temporal value: days, nanoseconds, and otherwise microseconds.
_STEPS_TO_INTEGERS = {DATE: [pa.int32()], TIME: [pa.time64("ns"), pa.int64()]}


def cast_to(target: pa.DataType, values: pa.ChunkedArray) -> Values:
    """Cast values as `Cell.cast` describes."""
    if values.type in (target, pa.null()):
        return cast(values, target)
    if target == TEXT:
        return _to_text(values)
    if values.type == TEXT and target in (DATE, TIME):
        return read_all(target, values)
    if values.type == TEXT and types.is_timestamp(target):
        return cast(read_all(DATETIME, values), target)
    if values.type == TEXT and types.is_integer(target):
        return _all_kept(values, text_to_integers(values, target))
    if types.is_temporal(values.type) and types.is_temporal(target):
        return cast(wall_clock(values) if target in (DATE, TIME) else values, target)
    if types.is_temporal(values.type) and types.is_boolean(target):
        raise UncomputableError("Compare them with something, or use is_missing().")
    if types.is_decimal(values.type) and types.is_floating(target):
        return decimals_to_floats(values, target)
    if types.is_temporal(values.type):
        for step in _STEPS_TO_INTEGERS.get(values.type, [pa.int64()]):
            values = cast(values, step)
    if types.is_temporal(target):
        return _to_temporal(cast_to(pa.int64(), values), target)
    if types.is_floating(target):
        floats = cast(values, target, safe=False)
        is_overflow = types.is_floating(values.type) and pc.any(pc.xor(pc.is_inf(floats), pc.is_inf(values))).as_py()
        return _all_kept(values, keep_if(pc.is_finite(floats), floats)) if is_overflow else floats
    return cast(pc.trunc(values) if types.is_floating(values.type) and types.is_integer(target) else values, target)


def read_all(arrow_type: pa.DataType, text: pa.ChunkedArray) -> Values:
    """Read ISO 8601 text, and raise if some value is none."""
    return _all_kept(text, read_temporal(arrow_type, "iso", text))


def _all_kept(values: pa.ChunkedArray, converted: pa.ChunkedArray) -> pa.ChunkedArray:
    if converted.null_count > values.null_count:
        lost = values.filter(converted.is_null()).drop_null()[0].as_py()
        raise UncomputableError(f"{quote(lost)} is no {type_name(converted.type)}. Correct or remove it first.")
    return converted


def _to_text(values: pa.ChunkedArray) -> Values:
    if types.is_floating(values.type):
        return floats_to_text(values)
    if types.is_duration(values.type):
        raise UncomputableError("Use dur.to_string().")
    return write_iso(values, separator=" ") if types.is_temporal(values.type) else cast(values, TEXT)


def _to_temporal(integers: pa.ChunkedArray, target: pa.DataType) -> Values:
    values = integers
    for step in [*reversed(_STEPS_TO_INTEGERS.get(target, [])), target]:
        values = cast(values, step)
    if target == TIME:
        values.validate(full=True)
    return values if target == TIME or types.is_duration(target) else _all_kept(integers, in_calendar(values))
