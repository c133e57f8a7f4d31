"""Format strings such as "{D}.{M}.{Y}", for writing and reading dates and times."""

import re
from collections.abc import Iterable
from dataclasses import dataclass, replace

import numpy as np
import pandas as pd

from safeds_lite._validation import quote
from safeds_lite.data.tabular.query._calendar import FIELDS, has_field, since_epoch
from safeds_lite.data.tabular.query._operands import (
    UncomputableError,
    count_rows,
    digits,
    spread,
    values_of,
    with_gaps,
)
from safeds_lite.data.tabular.typing._arrow import run_kernel
from safeds_lite.data.tabular.typing._cast import convert
from safeds_lite.data.tabular.typing._column_type import (
    DATE,
    DATETIME,
    DURATION,
    INT64,
    TEXT,
    TIME,
    ColumnType,
    type_of,
)
from safeds_lite.data.tabular.typing._times import (
    EPOCH,
    OFFSET,
    from_clock,
    in_calendar,
    read_iso,
    to_clock,
    write_iso,
    write_offset,
    zone_of,
)
from safeds_lite.data.tabular.typing._values import missing_in
from safeds_lite.exceptions import ArgumentTypeError, ArgumentValueError

_MONTHS = (
    *("January", "February", "March", "April", "May", "June"),
    *("July", "August", "September", "October", "November", "December"),
)
_WEEKDAYS = ("Monday", "Tuesday", "Wednesday", "Thursday", "Friday", "Saturday", "Sunday")

_PATTERNS = {"fraction": r"(?:\.\d+)?", "offset": OFFSET, "timestamp": r"-?\d{1,12}"}
_FRACTIONS = ("millisecond", "microsecond", "nanosecond", "fraction")
# What pandas calls the fields that settle a moment, in the order of ISO 8601.
_DIRECTIVES = {"year": "%Y", "month": "%m", "day": "%d", "hour": "%H", "minute": "%M", "second": "%S"}
_OTHER_DIRECTIVES = {"day_of_year": "%j", "short_hour": "%I"} | dict.fromkeys(_FRACTIONS, "%f")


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


_SPECIFIERS = {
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


def _split(format: str, column_type: ColumnType) -> list[str | Specifier]:
    """Read a format as literal text and specifiers, and raise if values of the type lack one of those."""
    if not isinstance(format, str):
        raise ArgumentTypeError(f'format must be text, such as "iso" or "{{D}}.{{M}}.{{Y}}", but is {quote(format)}.')
    available = {symbol: each for symbol, each in _SPECIFIERS.items() if has_field(column_type, each.field)}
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


def write(format: str, values: pd.Series) -> pd.Series:
    """Spell dates, datetimes or times field by field. `strftime` differs between systems, and is far slower."""
    if format == "iso":
        return write_iso(values, separator="T")
    pieces = _split(format, DATETIME)
    if not all(isinstance(piece, str) or has_field(type_of(values), piece.field) for piece in pieces):
        raise UncomputableError(f"They lack a part that {quote(format)} asks for. Leave it out of the format.")
    parts = [values_of(piece) if isinstance(piece, str) else _spell(piece, values) for piece in ["", *pieces]]
    return with_gaps(spread(_joined(parts, ""), len(values)), missing_in(values))


def read(format: str, column_type: ColumnType, text: pd.Series) -> pd.Series:
    """Read dates, datetimes or times, and make other text missing. Datetimes with an offset come back in UTC."""
    if format == "iso":
        return read_iso(text, column_type)
    codes, distinct = text.factorize(use_na_sentinel=False)
    readings = _cut_out(_split_for_reading(format, column_type), pd.Series(distinct))
    found = dict(readings)
    offset = _parse_offset(found["offset"]) if "offset" in found else pd.Timedelta(0).as_unit("us")
    clock = _parse(found, offset)
    # pandas ignores a wrong weekday, and carries a 60th second or a 366th day over.
    for field, spelled in readings:
        if field in FIELDS and field != "nanosecond":
            clock = clock.where(FIELDS[field](clock).astype(float) == spelled.astype(float))
    moments = in_calendar(clock - offset).dt.tz_localize("UTC" if "offset" in found else None)
    return from_clock(moments, column_type).take(codes).reset_index(drop=True)


def keep_temporal(format: str | None, column_type: ColumnType, values: pd.Series) -> pd.Series:
    """Pass on values that the CSV reader has typed already, unless the format would read them otherwise."""
    is_widened = type_of(values) == DATE and column_type == DATETIME
    if not (is_widened or repr(type_of(values)) == repr(column_type)):
        raise UncomputableError("They are no text. Take a part of a datetime with dt.date() or dt.time().")
    pieces = [] if format is None or format == "iso" else _split_for_reading(format, column_type)
    given = [each.field for each in pieces if isinstance(each, Specifier) and each.field not in (*_FRACTIONS, "offset")]
    # The reader takes a date that starts with its year in the order of ISO 8601. Any other had only one reading.
    is_iso_like = column_type == TIME or given[:1] == ["year"]
    given = ["hour" if field == "short_hour" else field for field in given if field != "half_of_day"]
    if is_iso_like and given != list(_DIRECTIVES)[3 if column_type == TIME else 0 :][: len(given)]:
        raise UncomputableError(
            f"They are no text, and {quote(format)} does not have the order of ISO 8601. If a CSV file was "
            "misread, keep the column as text with column_types."
        )
    return to_clock(values) if is_widened else values


def _joined(texts: Iterable[pd.Series], separator: str) -> pd.Series:
    return run_kernel("binary_join_element_wise", *texts, values_of(separator))


def _spell(specifier: Specifier, values: pd.Series) -> pd.Series:
    match specifier.field:
        case "offset" if zone_of(values) is None:
            raise UncomputableError(
                "They have no time zone, so no offset. Leave it out of the format, or cast to a zone."
            )
        case "offset":
            return write_offset(values, specifier.padding)
        case "timestamp":
            return digits(since_epoch(values, "seconds"))
        case "fraction":
            return ("." + _spell(_SPECIFIERS["ns"], values)).str.replace(r"\.?(000)+$", "", regex=True)
    numbers = FIELDS[specifier.field](to_clock(values))
    if specifier.names:
        return numbers.map(dict(enumerate(specifier.names, 1))).astype("str")
    return digits(numbers, specifier.width, specifier.padding)


def _split_for_reading(format: str, column_type: ColumnType) -> list[str | Specifier]:
    pieces = _split(format, column_type)
    fields = {piece.field for piece in pieces if isinstance(piece, Specifier)}
    if not fields:
        raise ArgumentValueError(f'The format {quote(format)} has no specifier. Write it like "{{D}}.{{M}}.{{Y}}".')
    if "short_hour" in fields and not fields & {"half_of_day", "hour", "timestamp"}:
        raise ArgumentValueError(f"The format {quote(format)} cannot tell morning from evening. Add {{AM/PM}}.")
    if fields & {"week", "day_of_week"} and not fields & {"day", "day_of_year", "timestamp"}:
        raise ArgumentValueError(f"The format {quote(format)} does not say which day is meant. Add {{D}} or {{DOY}}.")
    return pieces


def _cut_out(pieces: list[str | Specifier], text: pd.Series) -> list[tuple[str, pd.Series]]:
    """Give the field and the text of each specifier, as padded digits. pandas knows fewer paddings than we do."""
    pattern = "".join(
        r"\s*".join(map(re.escape, re.split(r"\s+", piece)))
        if isinstance(piece, str)
        else f"(?P<g{place}>{_pattern(piece)})"
        for place, piece in enumerate(pieces)
    )
    groups = text.astype(pd.ArrowDtype(TEXT)).str.extract(rf"^\s*{pattern}\s*$").astype("str")
    return [
        (piece.field, _to_digits(piece, groups[f"g{place}"]))
        for place, piece in enumerate(pieces)
        if isinstance(piece, Specifier)
    ]


def _pattern(specifier: Specifier) -> str:
    if specifier.names:
        return f"(?i:{'|'.join([*specifier.names, *(name[:3] for name in specifier.names)])})"
    # A shorter year or fraction would be read as another number than was meant.
    is_fixed = specifier.padding == "0" and specifier.field in ("year", *_FRACTIONS)
    return _PATTERNS.get(specifier.field, rf" *\d{{{specifier.width if is_fixed else 1},{specifier.width}}}")


def _to_digits(specifier: Specifier, text: pd.Series) -> pd.Series:
    if specifier.names:
        numbers = {name[:3].lower(): str(number) for number, name in enumerate(specifier.names, 1)}
        return text.str[:3].str.lower().map(numbers).astype("str")
    if specifier.field in _FRACTIONS:
        return text.str.lstrip(" .").str[:6].str.ljust(1, "0")
    return text.str.lstrip().str.rjust(specifier.width, "0")


def _parse(found: dict[str, pd.Series], offset: pd.Series | pd.Timedelta) -> pd.Series:
    """Let pandas read the fields as a wall clock. A field that the format lacks is the first of its kind."""
    parts = {"%Y": values_of("0001")}
    if (year := found.get("short_year")) is not None:
        parts["%Y"] = ("19" + year).where(year >= "70", "20" + year)
    parts |= {
        directive: found[field] for field, directive in (_OTHER_DIRECTIVES | _DIRECTIVES).items() if field in found
    }
    if "timestamp" in found:
        parts = {"%Y": values_of("1970"), "%f": parts.get("%f", values_of("0"))}
    text = spread(_joined(parts.values(), "|"), count_rows(*found.values()))
    clock = pd.to_datetime(text, format="|".join(parts), errors="coerce").dt.as_unit("us")
    if "timestamp" in found:
        return clock + convert(convert(found["timestamp"], INT64) * 10**6, DURATION) + offset
    if "short_hour" in found and "hour" not in found:
        return clock.mask(found["half_of_day"] == "2", clock + np.timedelta64(12, "h"))
    return clock


def _parse_offset(text: pd.Series) -> pd.Series:
    return -(to_clock(read_iso("1970-01-01T00:00" + text, DATETIME)) - EPOCH)
