"""Reading text as booleans, dates, times and durations, or as a type that the user names."""

import bisect
import re
from contextlib import suppress

import pyarrow as pa
import pyarrow.compute as pc

from safeds_lite.data.tabular._io._text import Characters, concatenate

_DAY = r"\d{4}-\d\d-\d\d"
_DURATION = r"^(-?)PT(\d+(?:\.\d+)?)S$"
_INSTANTS = [pa.timestamp(unit, zone) for zone in (None, "UTC") for unit in ("us", "ns")]
# What a column's first value looks like, and the types that the whole column may then have.
_CANDIDATES = {
    "(?i:true|false)": [pa.bool_()],
    _DAY: [pa.date32(), *_INSTANTS],
    rf"{_DAY}[T ]\d\d:[\d:.]+": _INSTANTS[:2],
    rf"{_DAY}[T ]\d\d:[\d:.]+[Z+-].*": _INSTANTS[2:],
    r"\d\d:\d\d[\d:.]*": [pa.time64("us"), pa.time64("ns")],
    _DURATION: [pa.duration("us"), pa.duration("ns")],
}


def candidates_for(first: str) -> list[pa.DataType]:
    """Give the types, other than numbers and text, that a column with this first value may have."""
    return next((kinds for pattern, kinds in _CANDIDATES.items() if re.fullmatch(pattern, first)), [])


def infer(text: pa.Array, candidates: list[pa.DataType]) -> pa.Array | None:
    """Read the values as the first type that holds them all, if there is one."""
    for kind in candidates:
        if pa.types.is_boolean(kind) and Characters(text).has("01"):
            break  # Arrow would take 1 for true.
        with suppress(pa.ArrowInvalid):
            return parse(text, kind)
    return None


def parse(text: pa.Array, kind: pa.DataType) -> pa.Array:
    """Read the values as one type, or raise `ArrowInvalid`."""
    types = pa.types
    if types.is_null(kind):
        _require(text.is_null())
        return pa.nulls(len(text))
    if types.is_time(kind):
        _require(pc.match_substring(text, ":"))
        return concatenate("1970-01-01 ", text).cast(pa.timestamp(kind.unit)).cast(kind)
    if types.is_duration(kind):
        _require(pc.match_substring_regex(text, _DURATION))
        seconds = pc.replace_substring_regex(text, _DURATION, r"\1\2").cast(pa.decimal128(24, 9))
        ticks_per_second = pa.scalar({"us": 10**6, "ns": 10**9}[kind.unit], pa.decimal128(10))
        return pc.multiply(seconds, ticks_per_second).cast(pa.int64()).cast(kind)
    if types.is_temporal(kind):
        _require(pc.invert(pc.starts_with(text, "0000")))  # Python has no year 0.
    if types.is_integer(kind):
        # Arrow would read "0xFF", and as -1 in eight bits.
        _require(pc.invert(pc.match_substring(text, "x", ignore_case=True)))
        return pc.replace_substring_regex(text, r"\.0*$", "").cast(kind)
    values = text.cast(kind)
    if types.is_floating(kind):
        _require(pc.invert(pc.match_substring_regex(text.filter(pc.is_inf(values)), r"\d")))
    return values


def first_misfit(text: pa.Array, kind: pa.DataType) -> int:
    """Find the first row that cannot be read as a type, which Arrow does not tell."""

    def fails_by(row: int) -> bool:
        try:
            parse(text[: row + 1], kind)
        except pa.ArrowInvalid:
            return True
        return False

    return bisect.bisect_left(range(len(text)), True, key=fails_by)


def _require(condition: pa.Array) -> None:
    if condition.false_count:
        raise pa.ArrowInvalid
