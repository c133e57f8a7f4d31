"""Plain numbers and booleans, which any part of a column shows to be what they are. So they are read block by block."""

import re
from collections.abc import Collection
from contextlib import suppress

import pyarrow as pa

from safeds_lite.data.tabular._typing_rule._bytes import bytes_of, may_have
from safeds_lite.data.tabular._typing_rule._numbers import parse_floats
from safeds_lite.data.tabular._typing_rule._rule import bare_values, look_of

_INTEGER = r"-?(?:0|[1-9][0-9]{0,17})"
_FLOAT = rf"(?:{_INTEGER}|-?(?=\.))(?:\.[0-9]*)?(?:[eE][+-]?[0-9]+)?"
_DECIMAL_POINT = r"\.(?![0-9]{3} )|(?<![0-9])0\."  # The point of 1.234 may group thousands.
_PLAIN_TYPES = {
    re.compile(f"(?:{_INTEGER} )+"): pa.int64(),
    re.compile(f"(?=.*(?:{_DECIMAL_POINT}))(?:{_FLOAT} )+"): pa.float64(),
    re.compile("(?i:true |false )+"): pa.bool_(),
}


def plain_type(first_values: Collection[str], markers: Collection[str]) -> pa.DataType | None:
    """Give the type that a column has, provided that `read_plain` takes all of its values."""
    text = "".join([f"{value} " for value in map(str.strip, first_values) if value and value not in markers])
    for pattern, arrow_type in _PLAIN_TYPES.items():
        if pattern.fullmatch(text):
            return arrow_type
    return None


def read_plain(text: pa.Array, arrow_type: pa.DataType, markers: Collection[str]) -> pa.Array | None:
    """Read values of one or more columns as a plain type, unless one is left to the rest of the rule."""
    # Spaces and markers take time to find, so the cast comes first, unless it would take a marker such as -999.
    if all(look_of(marker) == "word" for marker in markers) and (typed := _read(text, arrow_type)) is not None:
        return typed
    return _read(bare_values(pa.chunked_array([text]), markers).combine_chunks(), arrow_type)


def _read(text: pa.Array, arrow_type: pa.DataType) -> pa.Array | None:
    with suppress(pa.ArrowInvalid):
        text[:8].cast(arrow_type)  # A cast goes on after a failure, and slowly.
        if arrow_type == pa.bool_():
            return None if may_have(text, "01") else text.cast(arrow_type)
        if _start_plainly(text):
            return parse_floats(text) if arrow_type == pa.float64() else text.cast(arrow_type)
    return None


def _start_plainly(text: pa.Array) -> bool:
    """Rule out 007, +47, 0x1F and nan, which Arrow takes for numbers too. A pattern would take ten times as long."""
    content, bounds = bytes_of(text)
    if not len(content):
        return True
    starts = bounds[:-1] + (content.take(bounds[:-1], mode="clip") == ord("-"))
    first, second = content.take(starts, mode="clip"), content.take(starts + 1, mode="clip")
    is_plain = ((first > ord("0")) & (first <= ord("9"))) | (first == ord("."))
    is_plain |= (first == ord("0")) & (second == ord("."))
    return bool(is_plain.all() or (is_plain | (bounds[1:] - starts <= (first == ord("0")))).all())
