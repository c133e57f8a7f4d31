"""Dates, times and datetimes as the wall clocks that pandas computes with, and as ISO 8601 text."""

import datetime as dt
from contextlib import suppress

import numpy as np
import pandas as pd

from safeds_lite._validation import quote
from safeds_lite.data.tabular.typing._arrow import from_arrow, to_arrow
from safeds_lite.data.tabular.typing._column_type import (
    DATE,
    DATETIME,
    STRING,
    TIME,
    ColumnType,
    arrow_type_of,
    type_of,
)

EPOCH = np.datetime64(0, "us")
OFFSET = r"Z|[+-](?:[01]\d|2[0-3])(?::?[0-5]\d)?"

# pandas alone would also read "now", "2024" or "2024/01/02".
_DAY, _AFTER_HOUR = r"\d{4}-\d\d?-\d\d?", r":\d\d?(?::[0-5]?\d(?:\.\d+)?)?"
_SHAPES = {
    DATE: _DAY,
    TIME: rf"\d\d?{_AFTER_HOUR}",
    DATETIME: rf"{_DAY}(?:[T ]\d\d?(?:{_AFTER_HOUR})?(?: ?(?:{OFFSET}))?)?",
}
_HAS_OFFSET = r"[T ].*[Z+-]"


class MixedOffsetsError(ValueError):
    """Some datetimes have an offset from UTC, and others have none."""


def zone_of(values: pd.Series) -> dt.tzinfo | None:
    """Give the time zone, if the values are datetimes that have one."""
    return getattr(values.dtype, "tz", None)


def is_time(values: pd.Series) -> bool:
    """Tell whether the values are times of day, to the microsecond or finer."""
    return repr(type_of(values)) == "time"


def to_clock(values: pd.Series) -> pd.Series:
    """Give what a clock and calendar in the values' zone show. Dates are at midnight, and times on 1 January 1970."""
    if type_of(values) == DATE:
        return from_arrow(to_arrow(values).cast("timestamp[us]"))
    if is_time(values):
        times = to_arrow(values)
        return from_arrow(times.cast("int64").cast(f"timestamp[{times.type.unit}]"))
    return values.dt.tz_localize(None) if zone_of(values) else values


def from_clock(clock: pd.Series, column_type: ColumnType) -> pd.Series:
    """Take the date or the time of day from wall clocks. For any other type they stay as they are."""
    if column_type not in (DATE, TIME):
        return clock
    return from_arrow(to_arrow(clock).cast("date32" if column_type == DATE else "time64[ns]"))


def in_calendar(moments: pd.Series) -> pd.Series:
    """Make datetimes missing that lie outside the years 1 to 9999, as Python could not hand them out."""
    days = moments.to_numpy("datetime64[us]")
    return moments.mask((days < np.datetime64(dt.datetime.min)) | (days > np.datetime64(dt.datetime.max)))


def read_iso(text: pd.Series, column_type: ColumnType) -> pd.Series:
    """Read dates, times or datetimes, and make other text missing. Those with an offset come back in UTC."""
    with suppress(ValueError, NotImplementedError):  # Arrow is ten times as fast, but gives up at the first odd value.
        clock = to_clock(from_arrow(to_arrow(text).cast(arrow_type_of(column_type))))
        return from_clock(in_calendar(clock), column_type)
    text = text.str.strip()
    text = text.where(text.str.fullmatch(_SHAPES[column_type])).str.replace(r"(\.\d{6})\d+", r"\1", regex=True)
    has_offset = text.str.contains(_HAS_OFFSET)
    whole = "1970-01-01 " + text if column_type == TIME else text
    moments = pd.to_datetime(whole, format="ISO8601", errors="coerce", utc=bool(has_offset.any())).dt.as_unit("us")
    if has_offset.any() and len(plain := text[moments.notna() & ~has_offset]):
        raise MixedOffsetsError(
            f"Some values have an offset from UTC, but {quote(plain.iloc[0])} has none. Give all of them one, or none."
        )
    return from_clock(in_calendar(moments), column_type)


def write_iso(values: pd.Series, *, separator: str) -> pd.Series:
    """Spell dates, times or datetimes. pandas would choose the number of digits by the other rows."""
    text = from_arrow(to_arrow(to_clock(values) if zone_of(values) else values).cast(arrow_type_of(STRING)))
    if is_time(values):
        return text.str.replace(r"(\.\d{3}|\.\d{6})(000)+$", r"\1", regex=True).str.replace(r"\.0+$", "", regex=True)
    text = text.str.replace(" ", separator)
    return text + write_offset(values, ":") if zone_of(values) else text


def write_offset(values: pd.Series, separator: str) -> pd.Series:
    """Spell how far the clock of datetimes in a zone is ahead of UTC."""
    minutes = ((to_clock(values) - values.dt.tz_convert(None)) / pd.Timedelta(minutes=1)).round()
    spellings = {
        each: f"{'-' if each < 0 else '+'}{abs(each) // 60:02.0f}{separator}{abs(each) % 60:02.0f}"
        for each in minutes.dropna().unique()
    }
    return pd.Series(minutes.map(spellings), dtype="str")
