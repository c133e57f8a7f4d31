"""Reading numbers, dates and times from text. Whatever cannot be read is missing.

Arrow's own `strptime` is no use here: it reads 30 February as a day in March.
"""

import contextlib
import re
from functools import partial, reduce

import pyarrow as pa
import pyarrow.compute as pc

from safeds_lite._validation import quote
from safeds_lite.data.tabular.query._arithmetic import modulo
from safeds_lite.data.tabular.query._calendar import (
    DATE,
    DATE_PARTS,
    DATETIME,
    DURATION,
    TIME,
    TIME_PARTS,
    in_calendar,
    make_date,
    make_datetime,
    make_time,
)
from safeds_lite.data.tabular.query._formats import FIELDS, SPECIFIERS, Specifier, split_format
from safeds_lite.data.tabular.query._operands import (
    UncomputableError,
    Values,
    by_python,
    cast,
    is_constant,
    keep_if,
    redo_by_python,
)
from safeds_lite.data.tabular.typing._column_type import TEXT
from safeds_lite.data.tabular.typing._conversion import first_true
from safeds_lite.data.tabular.typing._numerals import DECIMAL, where_matching
from safeds_lite.exceptions import ArgumentValueError

_UTC = pa.timestamp("us", "UTC")
_DIGITS = "0123456789abcdefghijklmnopqrstuvwxyz"
_FLOAT = f"{DECIMAL}|[+-]?(?i:inf|infinity)"
_OFFSET = r"Z|[+-](?:[01]\d|2[0-3])(?::?[0-5]\d)?"
_PATTERNS = {"fraction": r"(?:\.\d+)?", "offset": _OFFSET, "timestamp": r"-?\d{1,12}"}

# A pattern is a regular expression in pieces, with a specifier wherever something is read.
_Pattern = list[str | Specifier]
_Y, _M, _D, _H, _MINUTE, _S, _F, _Z = (SPECIFIERS[symbol] for symbol in ("Y", "M", "D", "h", "m", "s", ".f", "z"))
_ISO_DATE: _Pattern = [_Y, "-", _M, "-", _D]
_AFTER_HOUR: _Pattern = [":", _MINUTE, "(?::", _S, _F, ")?"]
_ISO: dict[pa.DataType, _Pattern] = {
    DATE: _ISO_DATE,
    TIME: [_H, *_AFTER_HOUR],
    DATETIME: [*_ISO_DATE, "(?:[T ]", _H, "(?:", *_AFTER_HOUR, ")?(?: ?", _Z, ")?)?"],
}


def read_float(text: Values) -> Values:
    """Read decimal numbers."""
    with contextlib.suppress(pa.ArrowInvalid):
        return cast(text, pa.float64())
    return cast(where_matching(text, _FLOAT), pa.float64())


def read_integer(text: Values, base: Values) -> Values:
    """Read whole numbers in a base."""
    if not (is_constant(base) and base.as_py() == 10):
        return by_python(_integer, pa.int64(), text, base)
    # Arrow's cast also takes hexadecimal numbers, and fails on a plus sign or too many digits.
    is_plain = pc.match_substring_regex(text, r"^-?\d{1,18}$")
    numbers = cast(keep_if(is_plain, text), pa.int64())
    if numbers.null_count == text.null_count:
        return numbers
    is_unusual = pc.match_substring_regex(text, r"^(\+\d+|-?\d{19,})$")
    return redo_by_python(numbers, is_unusual, partial(_integer, base=10), text)


def read_temporal(arrow_type: pa.DataType, format: str, text: pa.ChunkedArray) -> Values:
    """Read dates, datetimes or times. Datetimes with an offset come back in UTC."""
    if format != "iso":
        return _read(arrow_type, _to_pattern(format, arrow_type), text)
    pattern = _ISO[arrow_type]
    if arrow_type == TIME:
        return _read(arrow_type, pattern, text)
    # Arrow's cast is strict and many times faster, but gives up at the first value that it cannot read.
    with contextlib.suppress(pa.ArrowInvalid):
        return _cast_iso(arrow_type, text)
    with contextlib.suppress(pa.ArrowInvalid):
        return _cast_iso(arrow_type, keep_if(pc.match_substring_regex(text, _to_regex(pattern)), text))
    return _read(arrow_type, pattern, text)


def keep_temporal(arrow_type: pa.DataType, format: str | None, values: pa.ChunkedArray) -> Values:
    """Pass on values that the CSV reader has read as ISO 8601 already, unless the format would read them otherwise."""
    is_widened = values.type == DATE and arrow_type == DATETIME
    if not (is_widened or values.type.id == arrow_type.id):
        raise UncomputableError("They are no text. Take a part of a datetime with dt.date() or dt.time().")
    if format is not None and format != "iso":
        given, standard = (_fields_of(each) for each in (_to_pattern(format, arrow_type), _ISO[arrow_type]))
        if given != standard[: len(given)]:
            raise UncomputableError(
                f"They are no text, and {quote(format)} does not have the order of ISO 8601. If a CSV file was "
                "misread, keep the column as text with column_types."
            )
    return cast(values, DATETIME) if is_widened else values


def _fields_of(pattern: _Pattern) -> list[str]:
    """List the parts from the year to the second, in the order in which they are read."""
    fields = (piece.field for piece in pattern if isinstance(piece, Specifier))
    return [
        field for field in fields if field not in ("fraction", "millisecond", "microsecond", "nanosecond", "offset")
    ]


def _cast_iso(arrow_type: pa.DataType, text: pa.ChunkedArray) -> Values:
    first = text[max(first_true(text.is_valid()), 0) :][:1]
    has_offset = arrow_type == DATETIME and pc.any(pc.match_substring_regex(first, r"[T ].*[Z+-]")).as_py()
    return in_calendar(cast(text, _UTC if has_offset else arrow_type))


def _integer(text: str, base: int) -> int | None:
    if not 2 <= base <= len(_DIGITS):
        raise UncomputableError(f"The base must be from 2 to {len(_DIGITS)}, but is {base}.")
    if not re.fullmatch(f"(?ai)[+-]?[{_DIGITS[:base]}]{{1,1000}}", text):
        return None
    number = int(text, base)
    return number if -(2**63) <= number < 2**63 else None


def _to_pattern(format: str, arrow_type: pa.DataType) -> _Pattern:
    pieces = split_format(format, arrow_type)
    fields = {piece.field for piece in pieces if isinstance(piece, Specifier)}
    if not fields:
        raise ArgumentValueError(f'The format {quote(format)} has no specifier. Write it like "{{D}}.{{M}}.{{Y}}".')
    if "short_hour" in fields and not fields & {"half_of_day", "hour", "timestamp"}:
        raise ArgumentValueError(f"The format {quote(format)} cannot tell morning from evening. Add {{AM/PM}}.")
    if fields & {"week", "day_of_week"} and not fields & {"day", "day_of_year", "timestamp"}:
        raise ArgumentValueError(f"The format {quote(format)} does not say which day is meant. Add {{D}} or {{DOY}}.")
    return [r"\s*".join(map(re.escape, re.split(r"\s+", each))) if isinstance(each, str) else each for each in pieces]


def _read(arrow_type: pa.DataType, pattern: _Pattern, text: pa.ChunkedArray) -> Values:
    if arrow_type == DATETIME:
        return _read_each(arrow_type, pattern, text)
    # Dates and times of day repeat, so each is read once.
    encoded = text.combine_chunks().dictionary_encode()
    return _read_each(arrow_type, pattern, pa.chunked_array([encoded.dictionary])).take(encoded.indices)


def _read_each(arrow_type: pa.DataType, pattern: _Pattern, text: pa.ChunkedArray) -> Values:
    groups = pc.extract_regex(text, _to_regex(pattern)).flatten()
    specifiers = [piece for piece in pattern if isinstance(piece, Specifier)]
    readings = [_reading(specifier, group) for specifier, group in zip(specifiers, groups, strict=True)]
    fields = dict(readings)
    repeated = [(name, numbers) for name, numbers in readings if numbers is not fields[name]]
    agreements = [pc.equal(numbers, fields[name]) for name, numbers in repeated]
    clock = _assemble(arrow_type, fields, len(text))
    # What was not needed, such as the weekday, must agree with the result.
    agreements += [pc.equal(numbers, FIELDS[name](clock)) for name, numbers in fields.items() if name in FIELDS]
    clock = keep_if(reduce(pc.and_, agreements, pc.is_valid(groups[0])), clock)
    offset = fields.get("offset")
    if offset is None or (offset.null_count == len(offset) and pattern is _ISO[DATETIME]):
        return clock
    if (without_offset := text.filter(pc.and_(pc.is_valid(clock), pc.is_null(offset)))).length():
        raise UncomputableError(
            f"Some values have an offset from UTC, but {quote(without_offset[0].as_py())} has none. "
            "Give all of them one, or none."
        )
    return in_calendar(cast(pc.subtract(clock, offset), _UTC))


def _to_regex(pattern: _Pattern) -> str:
    pieces = (each if isinstance(each, str) else f"(?P<g{index}>{_regex(each)})" for index, each in enumerate(pattern))
    return rf"^\s*{''.join(pieces)}\s*$"


def _regex(specifier: Specifier) -> str:
    if specifier.names:
        return f"(?i:{'|'.join(specifier.names + _short_names(specifier))})"
    if specifier.field in _PATTERNS:
        return _PATTERNS[specifier.field]
    # A shorter year or fraction would be read as another number than was meant.
    is_fixed = specifier.padding == "0" and specifier.field in ("year", "millisecond", "microsecond", "nanosecond")
    return rf" *\d{{{specifier.width if is_fixed else 1},{specifier.width}}}"


def _short_names(specifier: Specifier) -> tuple[str, ...]:
    return tuple(name[:3].lower() for name in specifier.names)


def _reading(specifier: Specifier, text: pa.ChunkedArray) -> tuple[str, Values]:
    """Turn what one specifier matched into a field and its numbers."""
    if specifier.names:
        names = pa.array(["", *_short_names(specifier)], TEXT)
        return specifier.field, pc.index_in(pc.ascii_lower(pc.utf8_slice_codeunits(text, 0, 3)), names)
    match specifier.field:
        case "offset":
            return "offset", _read_offset(text)
        case "fraction":
            return "microsecond", _number(pc.utf8_slice_codeunits(pc.ascii_rpad(text, 7, "0"), 1, 7))
        case "nanosecond":
            return "microsecond", pc.divide(_number(text), 1000)
    return specifier.field, _number(text)


def _number(text: Values) -> Values:
    """Read digits. An optional part that is absent counts as zero."""
    return cast(pc.ascii_lpad(pc.ascii_ltrim(text, " "), 1, "0"), pa.int64())


def _read_offset(text: pa.ChunkedArray) -> Values:
    spellings = pc.unique(text).drop_null()
    offsets = pa.array([_offset_seconds(spelling) for spelling in spellings.to_pylist()], pa.duration("s"))
    return cast(offsets, DURATION).take(pc.index_in(text, spellings))


def _offset_seconds(spelling: str) -> int | None:
    digits = spelling[1:].replace(":", "").ljust(4, "0")
    seconds = int(digits[:2]) * 3600 + int(digits[2:]) * 60
    return None if not spelling else -seconds if spelling[0] == "-" else seconds


def _assemble(arrow_type: pa.DataType, fields: dict[str, Values], row_count: int) -> Values:
    """Build the wall clock, and take the fields that are certain to agree with it out of `fields`."""
    zero, one = (pa.chunked_array([pa.repeat(number, row_count)]) for number in (0, 1))
    if "microsecond" not in fields:
        fields["microsecond"] = pc.multiply(fields.get("millisecond", zero), 1000)
    if "timestamp" in fields:
        ticks = pc.add(pc.multiply(fields["timestamp"], 10**6), fields.pop("microsecond"))
        return in_calendar(pc.add(cast(ticks, DATETIME), fields.get("offset", pa.scalar(0, DURATION))))
    if "short_hour" in fields and "hour" not in fields:
        fields["hour"] = pc.add(
            modulo(fields["short_hour"], pa.scalar(12)), pc.multiply(pc.subtract(fields["half_of_day"], 1), 12)
        )
    if "short_year" in fields and "year" not in fields:
        fields["year"] = pc.add(modulo(pc.add(fields["short_year"], 30), pa.scalar(100)), 1970)
    time = [fields.pop(name, zero) for name in TIME_PARTS]
    if arrow_type == TIME:
        return make_time(*time)
    if "day_of_year" in fields:
        new_year = make_date(fields.get("year", one), one, one)
        days = pc.add(cast(new_year, pa.int32()), pc.subtract(fields["day_of_year"], 1))
        date = [part(cast(cast(days, pa.int32()), DATE)) for part in DATE_PARTS.values()]
    else:
        date = [fields.pop(name, one) for name in DATE_PARTS]
    return make_date(*date) if arrow_type == DATE else make_datetime(*date, *time)
