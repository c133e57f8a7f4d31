"""The usual ways to write a date other than ISO 8601."""

import re

import pandas as pd

from safeds_lite.data.tabular.typing._column_type import DATE, dtype_of
from safeds_lite.data.tabular.typing._spelling import Spelling

DAY_NUMBERS = 30_000, 60_000  # From 1982 to 2064. SAS and Stata count from 1960, and so stay below.
_MONTH = "(?i:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*"
# What a day looks like, and the formats that it may then have. A number in braces stands for that group.
_DAYS = {
    r"\d{4}([/.-])\d\d?\1\d\d?": ["%Y{0}%m{0}%d"],
    r"\d\d?([/.-])\d\d?\1\d{4}": ["%d{0}%m{0}%Y", "%m{0}%d{0}%Y"],
    r"\d\d?/\d\d?/\d\d": ["%d/%m/%y", "%m/%d/%y"],
    rf"\d\d?(\. |[ /-]?){_MONTH}(, |[ /-]?)\d{{4}}": ["%d{0}%b{1}%Y", "%d{0}%B{1}%Y"],
    rf"\d\d?-{_MONTH}-\d\d": ["%d-%b-%y"],
    rf"{_MONTH} \d\d?(,?) \d{{4}}": ["%b %d{0} %Y", "%B %d{0} %Y"],
}
_DATE = re.compile(
    r"(.{6,20}?)(?:(,? |T)\d\d?:\d\d(:\d\d)?(\.\d+)?( ?(?=[AaPp]))?(?:[AaPp][Mm])?( ?(?=[Z+-]))?(?:Z|[+-]\d\d:?\d\d)?)?"
)


def formats_like(value: str) -> list[str]:
    """Give the usual formats that have the shape of a value."""
    if not (date := _DATE.fullmatch(value)):
        return []
    day, gap, seconds, fraction, before_half, before_offset = date.groups()
    clock = "" if gap is None else f"{gap}{'%H' if before_half is None else '%I'}:%M"
    clock += ":%S" * bool(seconds) + ".%f" * bool(fraction)
    clock += "".join(space + code for space, code in [(before_half, "%p"), (before_offset, "%z")] if space is not None)
    shapes = ((re.fullmatch(pattern, day), formats) for pattern, formats in _DAYS.items())
    return [each.format(*shape.groups()) + clock for shape, formats in shapes if shape for each in formats]


def read_dates(text: pd.Series, date_format: str) -> pd.Series:
    """Read dates, or datetimes if the format has a time of day. What does not fit it is missing."""
    positions, distinct = text.factorize(use_na_sentinel=False)
    with_digits = pd.Series(distinct).where(lambda each: each.str.contains(r"\d"))  # pandas would read "today".
    dates = pd.to_datetime(with_digits, format=date_format, errors="coerce", utc="%z" in date_format)
    dates = dates.where(dates.dt.year.between(1, 9999))
    return (dates if Spelling(date_format).has_clock else dates.astype(dtype_of(DATE))).take(positions)


def with_day_numbers_read(text: pd.Series) -> pd.Series:
    """Spell as ISO dates the numbers by which spreadsheets count days."""
    days = pd.to_numeric(text.where(text.str.fullmatch(r"\d{5}")))
    dates = pd.to_datetime(days.where(days.between(*DAY_NUMBERS)), unit="D", origin="1899-12-30")
    return text.mask(dates.notna(), dates.dt.strftime("%Y-%m-%d"))
