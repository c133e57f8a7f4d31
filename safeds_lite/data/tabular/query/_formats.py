"""Format strings such as "{D}.{M}.{Y}": the specifiers, and writing with them."""

import re
from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import partial

import pyarrow as pa
import pyarrow.compute as pc
from pyarrow import types

from safeds_lite._validation import quote
from safeds_lite.data.tabular.query._arithmetic import modulo
from safeds_lite.data.tabular.query._calendar import (
    DATE_PARTS,
    DATETIME,
    TIME_PARTS,
    since_epoch,
    utc_offset,
    wall_clock,
    zone_of,
)
from safeds_lite.data.tabular.query._operands import UncomputableError, Values, cast, join, keep_if
from safeds_lite.data.tabular.typing._column_type import TEXT
from safeds_lite.exceptions import ArgumentTypeError, ArgumentValueError

_MONTHS = (
    *("January", "February", "March", "April", "May", "June"),
    *("July", "August", "September", "October", "November", "December"),
)
_WEEKDAYS = ("Monday", "Tuesday", "Wednesday", "Thursday", "Friday", "Saturday", "Sunday")

# The numbers that can be read from a wall clock.
_DATE_FIELDS: dict[str, Callable[[Values], Values]] = DATE_PARTS | {
    "short_year": lambda clock: modulo(pc.year(clock), pa.scalar(100)),
    "week": pc.iso_week,
    "day_of_week": partial(pc.day_of_week, count_from_zero=False),
    "day_of_year": pc.day_of_year,
}
_TIME_FIELDS: dict[str, Callable[[Values], Values]] = TIME_PARTS | {
    "short_hour": lambda clock: pc.add(modulo(pc.add(pc.hour(clock), 11), pa.scalar(12)), 1),
    "half_of_day": lambda clock: pc.if_else(pc.less(pc.hour(clock), 12), 1, 2),
    "millisecond": pc.millisecond,
    "nanosecond": lambda clock: pc.add(pc.multiply(TIME_PARTS["microsecond"](clock), 1000), pc.nanosecond(clock)),
}
FIELDS = _DATE_FIELDS | _TIME_FIELDS


@dataclass(frozen=True)
class Specifier:
    """How one field is spelled: as padded digits, or by names that stand for 1, 2 and so on."""

    field: str
    width: int = 0
    padding: str = "0"
    names: tuple[str, ...] = ()


def _paddings(symbol: str, field: str, width: int) -> dict[str, Specifier]:
    padded = Specifier(field, width)
    return {symbol: padded, f"_{symbol}": replace(padded, padding=" "), f"^{symbol}": replace(padded, padding="")}


SPECIFIERS = {
    **_paddings("Y", "year", 4),
    **_paddings("Y99", "short_year", 2),
    **_paddings("M", "month", 2),
    "M-full": Specifier("month", names=_MONTHS),
    "M-short": Specifier("month", names=tuple(name[:3] for name in _MONTHS)),
    **_paddings("W", "week", 2),
    **_paddings("D", "day", 2),
    "DOW": Specifier("day_of_week", 1),
    "DOW-full": Specifier("day_of_week", names=_WEEKDAYS),
    "DOW-short": Specifier("day_of_week", names=tuple(name[:3] for name in _WEEKDAYS)),
    **_paddings("DOY", "day_of_year", 3),
    **_paddings("h", "hour", 2),
    **_paddings("h12", "short_hour", 2),
    **_paddings("m", "minute", 2),
    **_paddings("s", "second", 2),
    ".f": Specifier("fraction"),
    "ms": Specifier("millisecond", 3),
    "us": Specifier("microsecond", 6),
    "ns": Specifier("nanosecond", 9),
    "AM/PM": Specifier("half_of_day", names=("AM", "PM")),
    "am/pm": Specifier("half_of_day", names=("am", "pm")),
    "z": Specifier("offset", padding=""),
    ":z": Specifier("offset", padding=":"),
    "u": Specifier("timestamp"),
}


def split_format(format: str, arrow_type: pa.DataType) -> list[str | Specifier]:
    """Read a format as literal text and specifiers, and raise if values of the type lack one of those."""
    if not isinstance(format, str):
        raise ArgumentTypeError(f'format must be text, such as "iso" or "{{D}}.{{M}}.{{Y}}", but is {quote(format)}.')
    available = {symbol: each for symbol, each in SPECIFIERS.items() if _has_field(arrow_type, each.field)}
    pieces: list[str | Specifier] = []
    for escaped, braced, literal in re.findall(r"\\([\\{])|(\{[^}]*\}?)|(.[^\\{]*)", format, re.DOTALL):
        if braced and not (braced.endswith("}") and braced[1:-1] in available):
            listed = " ".join(f"{{{symbol}}}" for symbol in available if symbol[0] not in "_^")
            raise ArgumentValueError(
                f"The format {quote(format)} cannot use {braced} here. The specifiers are {listed}. "
                r"Write \{ for a brace."
            )
        pieces.append(available[braced[1:-1]] if braced else escaped or literal)
    return pieces


def write(format: str, values: pa.ChunkedArray) -> Values:
    """Spell dates, datetimes or times in a format."""
    if format == "iso":
        return write_iso(values, separator="T")
    clock = wall_clock(values)
    pieces = split_format(format, DATETIME)
    if not all(isinstance(piece, str) or _has_field(values.type, piece.field) for piece in pieces):
        raise UncomputableError(f"They lack a part that {quote(format)} asks for. Leave it out of the format.")
    parts = [piece if isinstance(piece, str) else _spell(piece, values, clock) for piece in pieces]
    return keep_if(pc.is_valid(values), join("", *parts))


def write_iso(values: pa.ChunkedArray, *, separator: str) -> Values:
    """Spell dates, datetimes or times as ISO 8601 does."""
    if types.is_time(values.type):
        return write("{h}:{m}:{s}{.f}", values)
    text = cast(wall_clock(values), TEXT)
    if types.is_timestamp(values.type):
        text = pc.replace_substring(text, " ", separator)
    return join(text, _spell_offset(values, ":")) if zone_of(values) else text


def digits(numbers: Values, width: int = 0, padding: str = "0") -> Values:
    """Spell whole numbers, padded on the left."""
    text = cast(numbers, TEXT)
    return pc.ascii_lpad(text, width, padding) if width and padding else text


def _has_field(arrow_type: pa.DataType, field: str) -> bool:
    if types.is_time(arrow_type):
        return field in _TIME_FIELDS or field == "fraction"
    return field in _DATE_FIELDS or not types.is_date(arrow_type)


def _spell(specifier: Specifier, values: Values, clock: Values) -> Values:
    match specifier.field:
        case "offset":
            return _spell_offset(values, specifier.padding)
        case "timestamp":
            return digits(since_epoch(values, "seconds"))
        case "fraction":
            return pc.replace_substring_regex(join(".", _spell(SPECIFIERS["ns"], values, clock)), r"\.?(000)+$", "")
    numbers = FIELDS[specifier.field](clock)
    if specifier.names:
        return pa.array(["", *specifier.names], TEXT).take(numbers)
    return digits(numbers, specifier.width, specifier.padding)


def _spell_offset(values: Values, separator: str) -> Values:
    if zone_of(values) is None:
        raise UncomputableError("They have no time zone, so no offset. Leave it out of the format, or cast to a zone.")
    # There are few distinct offsets, so each is spelled once.
    seconds = cast(cast(utc_offset(values), pa.duration("s")), pa.int64())
    offsets = pc.unique(seconds).drop_null()
    spelled = pa.array([_offset_text(offset, separator) for offset in offsets.to_pylist()], TEXT)
    return spelled.take(pc.index_in(seconds, offsets))


def _offset_text(seconds: int, separator: str) -> str:
    hours, minutes = divmod(round(abs(seconds) / 60), 60)
    return f"{'-' if seconds < 0 else '+'}{hours:02}{separator}{minutes:02}"
