"""Which text is numbers or amounts, and when reading it would lose something."""

import re
from contextlib import suppress

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from safeds_lite.data.tabular._typing_rule._bytes import may_have
from safeds_lite.data.tabular.typing._spelling import Spelling

_MINUS = "\u2212"  # as Nordic locales write it
_GROUP_MARKS = "\u00a0\u202f\u2019'"  # no-break spaces, and Swiss apostrophes
_SPACE = "[ \u00a0\u202f]"
_SIGN = f"[+{_MINUS}-]?"
_SYMBOL = "(?:[A-Z]{0,2}[$€£¥₹₩₽₺]|USD|EUR|GBP|CHF|JPY|CNY|INR|CAD|AUD|SEK|NOK|DKK|PLN|BRL)"
# Capitals directly after digits are a code, as in the seat 12A.
_UNIT = f"(?:{_SPACE}?(?:{_SYMBOL}|[%‰]|°[CF]?|[a-zµ]{{1,3}}[²³]?)|{_SPACE}[A-Za-zµ/]{{1,12}}[²³]?)"
_NO_UNIT = rf"[0-9.,()+ {_GROUP_MARKS}{_MINUS}-]"
_EXACT_FLOAT_LIMIT = 2**53


def _digits(decimal: str, whole: str, group_marks: str) -> str:
    groups = f"[1-9][0-9]{{0,2}}(?:[{'.,'.replace(decimal, '')}{group_marks}][0-9]{{3}})+"
    return f"(?:(?:{groups}|{whole})(?:[{decimal}][0-9]*)?|[{decimal}][0-9]+)"


def _number(decimal: str, whole: str) -> str:
    return f"{_SIGN}(?:{_digits(decimal, whole, _GROUP_MARKS)}(?:[eE][+-]?[0-9]+)?|(?i:inf|infinity))"


def _amount(decimal: str) -> str:
    digits = _digits(decimal, "[0-9]+", _GROUP_MARKS + " ")
    before, after = f"{_SYMBOL}{_SPACE}?", f"{_UNIT}?"
    negative = rf"\((?:{before}{digits}|{digits}{after})\)|{before}\({digits}\)|(?:{before})?{digits}-"
    return (
        f"{_number(decimal, '[0-9]+')}|{_SIGN}(?:{before}{digits}|{digits}{after})|{before}{_SIGN}{digits}|{negative}"
    )


# A leading zero would be lost, so that 007 is no number unless the user says so.
NUMBERS = {decimal: _number(decimal, "0|[1-9][0-9]*") for decimal in ".,"}
AMOUNTS = {decimal: _amount(decimal) for decimal in ".,"}


def matches(text: pa.ChunkedArray, pattern: str) -> pa.ChunkedArray:
    """Tell for each value whether all of it is of the pattern."""
    return pc.match_substring_regex(text, f"^(?:{pattern})$")


def all_match(text: pa.ChunkedArray, pattern: str) -> bool:
    """Tell whether every value that is there is of the pattern."""
    return bool(pc.all(matches(text, pattern), min_count=0).as_py())


def has(text: pa.ChunkedArray, pattern: str) -> bool:
    """Tell whether the pattern occurs in any value."""
    return bool(pc.any(pc.match_substring_regex(text, pattern)).as_py())


def number_readings(text: pa.ChunkedArray, sample: list[str], decimals: str) -> dict[Spelling, pa.ChunkedArray]:
    """Read numbers by each decimal mark that fits them all. The sample spares most searches of the whole column."""
    marks = {Spelling(decimal=mark): mark for mark in decimals} if may_have(text, ".,") else {Spelling(): "."}
    candidates = {
        spelling: _to_numbers(text, mark)
        for spelling, mark in marks.items()
        if all(re.fullmatch(NUMBERS[mark], value) for value in sample) and all_match(text, NUMBERS[mark])
    }
    return {spelling: numbers for spelling, numbers in candidates.items() if numbers is not None}


def units_of(text: pa.ChunkedArray) -> pa.ChunkedArray:
    """Give each amount's unit in the singular. A plain zero has a missing one, since it goes with any."""
    units = pc.if_else(matches(text, _number(".", "[0-9]+")), "", pc.replace_substring_regex(text, _NO_UNIT, ""))
    units = pc.if_else(matches(text, "0[.,0]*"), None, units)
    return pc.replace_substring_regex(units, "^([a-z]{2,})s$", r"\1")


def decimals_of(amounts: pa.ChunkedArray, unit: str) -> list[str | None]:
    """Give each decimal mark that may be meant: $1,200 and 1.200 kg have a point, but 1.200 € may have either."""
    fitting: list[str | None] = [mark for mark, pattern in AMOUNTS.items() if all_match(amounts, pattern)]
    if len(fitting) < 2:
        return fitting
    if not has(amounts, "[.,]"):
        return [None]
    is_point = unit in ("$", "£", "¥", "₹", "USD", "GBP") or not (has(amounts, ",") or re.fullmatch(_SYMBOL, unit))
    return ["."] if is_point else fitting


def to_plain_text(text: pa.ChunkedArray, unit: str, decimal: str) -> pa.ChunkedArray:
    """Spell amounts for Arrow's parser, and put a word that it refuses in place of all else."""
    if not unit and all_match(text, _number(decimal, "[0-9]+")):
        return _without_groups(text, decimal)
    fits = pc.and_(matches(text, AMOUNTS[decimal]), pc.equal(units_of(text), unit).fill_null(True))
    signed = pc.replace_substring_regex(text, f"^(?:[^0-9]*?[({_MINUS}-](.*)|(.*)-)$", r"-\1\2")
    bare = pc.replace_substring_regex(signed, "[^0-9.,-]" if unit else "[ )]", "")
    return pc.if_else(fits, _without_groups(bare, decimal), "invalid")


def parse_floats(text: pa.Array | pa.ChunkedArray) -> pa.Array | pa.ChunkedArray | None:
    """Read plainly spelled floats, unless an integer would be rounded, or a number become infinite or zero."""
    floats = text.cast(pa.float64())
    sizes = np.abs(np.asarray(floats))
    is_extreme = sizes >= _EXACT_FLOAT_LIMIT
    if not sizes.all():
        is_extreme |= (sizes == 0) & (np.asarray(pc.binary_length(text)) >= len("1e-324"))
    if not is_extreme.any():
        return floats
    extremes = pc.unique(text.filter(is_extreme))
    sizes = np.abs(np.asarray(extremes.cast(pa.float64())))
    losses = {r"^-?\d+$": sizes > 0, r"\d": np.isinf(sizes), "^[^eE]*[1-9]": sizes == 0}
    return None if any(has(extremes.filter(rows), sign) for sign, rows in losses.items()) else floats


def _without_groups(text: pa.ChunkedArray, decimal: str) -> pa.ChunkedArray:
    if not may_have(text, "+," + _GROUP_MARKS + _MINUS + "." * (decimal == ",")):
        return text
    text = pc.replace_substring_regex(text, rf"^\+|[{'.,'.replace(decimal, '')}{_GROUP_MARKS}]", "")
    return pc.replace_substring(pc.replace_substring(text, ",", "."), _MINUS, "-")


def _to_numbers(text: pa.ChunkedArray, decimal: str) -> pa.ChunkedArray | None:
    """Read integers or floats, unless that would lose something."""
    plain = _without_groups(text, decimal)
    if not may_have(plain, ".iI") and not (may_have(plain, "eE") and has(plain, "[eE][+-]")):
        # 1e5 may be a code, and +4712345678 a telephone number.
        return None if may_have(text, "+") and not may_have(plain, "-") else _to_integers(plain)
    with suppress(pa.ArrowInvalid):
        return parse_floats(plain)
    return None


def _to_integers(text: pa.ChunkedArray) -> pa.ChunkedArray | None:
    for integer_type in pa.int64(), pa.uint64():
        with suppress(pa.ArrowInvalid):
            return text.cast(integer_type)
    return None
