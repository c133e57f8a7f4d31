"""Finding the type and the spelling of a column of text, and reading it by them."""

import re
from bisect import bisect_left
from collections.abc import Callable, Collection
from contextlib import suppress

import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc

from safeds_lite._validation import quote, quote_all, row_name
from safeds_lite.data.tabular._typing_rule._bytes import may_have
from safeds_lite.data.tabular._typing_rule._dates import formats_like, read_dates
from safeds_lite.data.tabular._typing_rule._numbers import (
    AMOUNTS,
    NUMBERS,
    all_match,
    decimals_of,
    has,
    matches,
    number_readings,
    to_plain_text,
    units_of,
)
from safeds_lite.data.tabular.typing import ColumnType
from safeds_lite.data.tabular.typing._arrow import from_arrow, to_arrow
from safeds_lite.data.tabular.typing._column_type import TEXT, arrow_type_of, kind_of
from safeds_lite.data.tabular.typing._spelling import Spelling
from safeds_lite.exceptions import ColumnTypeError, NonNumericColumnError

# These mean a missing value among numbers, booleans and dates. Among text they are text: NA may be Namibia.
MARKERS = frozenset(
    [
        *(".", "?", "NA", "na", "N/A", "n/a", "N.A.", "n.a.", "#N/A", "#NA", "<NA>", "NaT", "\\N"),
        *("NaN", "nan", "NAN", "-NaN", "-nan", "NULL", "Null", "null", "None", "none"),
    ]
)
FIRST_VALUE_COUNT = 1000  # Only so many values count for more by coming first.
_SAMPLE_SIZE = 8
_MOST_GRADES = 20  # So few repeated values in several units, such as "3 days" and "2 weeks", are categories.
_AMOUNT = "|".join(AMOUNTS.values())
_WIDE = "\uff0c-\uff19"  # full-width digits and marks
_SIGNED = rf"\([0-9][0-9.,]*\)|[0-9][0-9.,]*-|-?[0-9.,{_WIDE}]+"
_DAY = r"\d{4}-\d\d-\d\d"
_DURATION = r"(-?)PT(\d+(?:\.\d+)?)S"
# What a column's first value looks like, and the types that the whole column may then have.
_ISO_TYPES = {
    "(?i:true|false)": [pa.bool_()],
    rf"{_DAY}([T ]\d\d:[\d:.]+([Z+-].*)?)?": [
        pa.date32(),
        *(pa.timestamp(unit, zone) for zone in (None, "UTC") for unit in ("us", "ns")),
    ],
    r"\d\d:\d\d[\d:.]*": [pa.time64("us"), pa.time64("ns")],
    _DURATION: [pa.duration("us"), pa.duration("ns")],
}


def look_of(value: str) -> str:
    """Tell whether one value looks like a "number", like an "other" typed value, or like a "word"."""
    if any(re.fullmatch(pattern, value) for pattern in NUMBERS.values()):
        return "number"
    return "other" if _iso_types(value) or formats_like(value) else "word"


def readings(
    text: pd.Series, *, decimal: str | None = None, markers: Collection[str] = MARKERS
) -> dict[Spelling, pd.Series]:
    """Give each way to read all values without loss: none for words, and two for 1.234 or 01/02/2024."""
    if any(look_of(value) == "word" for value in _sample(text, markers)):
        return {}
    values = _values(text, markers)
    if not (sample := values.drop_null()[:_SAMPLE_SIZE].to_pylist()):
        return {}
    if look_of(sample[0]) == "number":
        found = number_readings(values, sample, decimal or ".,")
    else:
        found = _iso_reading(values, sample[0]) or _date_readings(values, sample[0])
    return {spelling: from_arrow(array) for spelling, array in found.items()}


def is_certain(spellings: Collection[Spelling]) -> bool:
    """Tell whether there is exactly one reading. A year of two digits leaves the century open."""
    return len(spellings) == 1 and not any("%y" in (spelling.date_format or "") for spelling in spellings)


def infer(text: pd.Series) -> pd.Series:
    """Give the values in the type that holds them all, or the text itself if there is none or a doubt."""
    found = readings(text, decimal=".")
    return next(iter(found.values())) if is_certain(found) else text


def find_spelling(text: pd.Series) -> Spelling | None:
    """Find the one spelling of dates, numbers or amounts such as $1,200.00 that fits all values, if there is one.

    Amounts of mixed units raise.
    """
    if found := readings(text):
        return next(iter(found)) if is_certain(found) else None
    if not all(re.fullmatch(_AMOUNT, value) for value in _sample(text, MARKERS)):
        return None
    values = pa.chunked_array([pc.unique(_values(text, MARKERS)).drop_null()])
    if not all_match(values, _AMOUNT) or has(values, r"^[+0]\d"):
        return None
    units = pc.unique(units_of(values)).drop_null().to_pylist()
    if len(units) == 1 and (units[0] or has(values, r"[()]|-$")):
        decimals = decimals_of(values, units[0])
        return Spelling(unit=units[0], decimal=decimals[0]) if len(decimals) == 1 else None
    named = [unit for unit in units if unit not in ("", "st", "nd", "rd", "th")]
    are_measured = len(named) < 4 and (len(values) > _MOST_GRADES or len(values) == text.count())
    if len(named) > 1 and (are_measured or not any(map(str.isalpha, named))):
        raise NonNumericColumnError(
            f"The column {quote(text.name)} holds amounts in several units: {quote_all(named)}. Convert them to one. "
            "If they are categories, encode the column with a OneHotEncoder first."
        )
    return None


def first_unit(text: pd.Series) -> str:
    """Give the unit of the first amount."""
    values = _values(text, MARKERS)
    return next(iter(units_of(values.filter(matches(values, _AMOUNT))).drop_null()[:1].to_pylist()), "")


def has_odd_signs(text: pd.Series) -> bool:
    """Tell whether a column is numbers but for negatives such as (5) or 5-, or for full-width digits."""
    starts_so = all(re.fullmatch(_SIGNED, value) for value in _sample(text, MARKERS))
    if not (starts_so and may_have(to_arrow(text), "(-\uff10")):
        return False
    values = _values(text, MARKERS)
    return all_match(values, _SIGNED) and has(values, f"[({_WIDE}]|-$")


def is_written_in(text: pd.Series, date_format: str) -> bool:
    """Tell whether most of the first values fit a date format. Numbers may do so by chance, so they all must."""
    values = _values(text.dropna()[:FIRST_VALUE_COUNT], MARKERS).drop_null()
    misfit_count = _read_dates(values, date_format).null_count
    return 2 * misfit_count < len(values) and not (misfit_count and look_of(values[0].as_py()) == "number")


def read_as(
    text: pd.Series,
    column_type: ColumnType,
    spelling: Spelling,
    *,
    markers: Collection[str] = MARKERS,
    error: Callable[[int, str], Exception] | None = None,
) -> pd.Series:
    """Read text as a type, by the spelling as far as that is known. ISO dates fit any date format.

    The first value that does not fit raises. `error` makes that error from its position and what is wrong with it.
    """
    wanted, values = arrow_type_of(column_type), _values(text, markers)
    problem, fault = f"which is no {column_type}", ColumnTypeError
    if column_type.is_numeric:
        values, problem = _plain_numbers(values, spelling, problem)
        fault = NonNumericColumnError
    elif kind_of(column_type) in ("date", "datetime", "instant"):
        values, problem = _plain_dates(values, spelling, problem)
    if (typed := _parse(values, wanted)) is not None:
        return from_arrow(typed)
    row = bisect_left(range(len(values)), True, key=lambda row: _parse(values[: row + 1], wanted) is None)
    if error:
        raise error(row, problem)
    raise fault(
        f"The column {quote(text.name)} must be of type {column_type}, but has {quote(text.iloc[row])} in "
        f"{row_name(row)}, {problem}. Correct that value, or make it missing."
    )


def _sample(text: pd.Series, markers: Collection[str]) -> list[str]:
    """Give the first values. One word among them settles that a column is text, which saves looking at the rest."""
    stripped = (value.strip() for value in to_arrow(text)[:_SAMPLE_SIZE].to_pylist() if value)
    return [value for value in stripped if value and value not in markers]


def _values(text: pd.Series, markers: Collection[str]) -> pa.ChunkedArray:
    return bare_values(to_arrow(text).cast(TEXT), markers)


def bare_values(values: pa.ChunkedArray, markers: Collection[str]) -> pa.ChunkedArray:
    """Strip the spaces that mean nothing outside text, and make markers and empty text missing."""
    values = pc.utf8_trim_whitespace(values) if may_have(values, " \t\r\n\u00a0", at_an_end=True) else values
    return without(values, ["", *markers])


def without(values: pa.ChunkedArray, markers: Collection[str]) -> pa.ChunkedArray:
    """Make some texts missing."""
    is_marker = pc.is_in(values, pa.array(list(markers), TEXT))
    # Unlike `if_else`, this leaves none of their bytes behind for `may_have` to find.
    return values.filter(pc.if_else(is_marker, None, True), "emit_null") if pc.any(is_marker).as_py() else values


def _iso_types(value: str) -> list[pa.DataType]:
    return next((types for pattern, types in _ISO_TYPES.items() if re.fullmatch(pattern, value)), [])


def _iso_reading(values: pa.ChunkedArray, first: str) -> dict[Spelling, pa.ChunkedArray]:
    for arrow_type in _iso_types(first):
        if _parse(values[:_SAMPLE_SIZE], arrow_type) is not None and (typed := _parse(values, arrow_type)) is not None:
            return {} if arrow_type == pa.bool_() and has(values, "[01]") else {Spelling(): typed}  # 1 is no boolean.
    return {}


def _read_dates(values: pa.ChunkedArray, date_format: str) -> pa.ChunkedArray:
    return to_arrow(read_dates(from_arrow(values), date_format))


def _date_readings(values: pa.ChunkedArray, first: str) -> dict[Spelling, pa.ChunkedArray]:
    found = {}
    for date_format in formats_like(first):
        if (dates := _read_dates(values, date_format)).null_count == values.null_count:
            found[Spelling(date_format)] = dates
            if "%b" in date_format:  # May is its own abbreviation, which leaves no doubt.
                break
    return found


def _plain_numbers(values: pa.ChunkedArray, spelling: Spelling, problem: str) -> tuple[pa.ChunkedArray, str]:
    """Spell numbers plainly. Also say what is wrong with one that does not fit."""
    values = pc.utf8_normalize(values, "NFKC") if has(values, f"[{_WIDE}]") else values
    amounts, unit = values.filter(matches(values, _AMOUNT)), spelling.unit
    decimals = [spelling.decimal] if spelling.decimal else decimals_of(amounts, unit) or ["."]
    if len(decimals) > 1:
        doubt = 'whose mark may set off decimals or thousands. A reader takes decimal="." or decimal=","'
        return pc.if_else(pc.match_substring_regex(values, "[.,]"), "invalid", to_plain_text(values, unit, ".")), doubt
    return to_plain_text(values, unit, decimals[0] or "."), problem + f" in the unit {quote(unit)}" * bool(unit)


def _plain_dates(values: pa.ChunkedArray, spelling: Spelling, problem: str) -> tuple[pa.ChunkedArray, str]:
    """Spell dates as ISO 8601 does. Also say what is wrong with one that does not fit."""
    date_format, first = spelling.date_format, next(iter(values.drop_null()[:1].to_pylist()), "")
    if not date_format and formats_like(first) and not _iso_reading(values, first):
        if (found := _date_readings(values, first)) and not is_certain(found):
            return values, "which can be read as more than one date. Read the file with date_format="
        date_format = min(formats_like(first), key=lambda each: _read_dates(values, each).null_count)
    if not date_format:
        return values, problem
    return pc.coalesce(_read_dates(values, date_format).cast(TEXT), values), f"{problem} in the format of the others"


def _parse(text: pa.ChunkedArray, arrow_type: pa.DataType) -> pa.ChunkedArray | None:
    """Read plainly spelled values as one type, if they all fit it."""
    types = pa.types
    with suppress(pa.ArrowInvalid, pa.ArrowNotImplementedError):
        if text.null_count == len(text):
            return pa.chunked_array([pa.nulls(len(text), arrow_type)])
        if types.is_time(arrow_type):  # Arrow reads a time only as part of a datetime.
            day, nothing = pa.scalar("1970-01-01 ", TEXT), pa.scalar("", TEXT)
            times = pc.binary_join_element_wise(day, text, nothing).cast(pa.timestamp(arrow_type.unit))
            return times.cast(arrow_type) if all_match(text, r"\d\d:.*") else None
        if types.is_duration(arrow_type):
            seconds = pc.replace_substring_regex(text, f"^{_DURATION}$", r"\1\2").cast(pa.decimal128(24, 9))
            ticks = pc.multiply(seconds, pa.scalar({"us": 10**6, "ns": 10**9}[arrow_type.unit], pa.decimal128(10)))
            return ticks.cast(pa.int64()).cast(arrow_type) if all_match(text, _DURATION) else None
        bare = pc.replace_substring_regex(text, r"\.0*$", "") if types.is_integer(arrow_type) else text
        typed = bare.cast(arrow_type)
        if types.is_floating(arrow_type):
            return None if has(text.filter(pc.is_inf(typed)), r"\d") else typed
        return None if pc.any(pc.starts_with(text, "0000-")).as_py() else typed  # Python has no year 0.
    return None
