"""Taking dates and times apart, and putting them together.

Time zones go through pandas, because Arrow knows no daylight saving time after 2037.
"""

import datetime as dt
from collections.abc import Callable
from functools import cache, reduce
from typing import Any

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc
from numpy.typing import NDArray
from pyarrow import types

from safeds_lite.data.tabular.query._arithmetic import add, floor_divide, multiply
from safeds_lite.data.tabular.query._operands import (
    UncomputableError,
    Values,
    as_column,
    as_integers,
    cast,
    from_numpy,
    keep_if,
    to_numpy,
)

DATE = pa.date32()
TIME = pa.time64("us")
DATETIME = pa.timestamp("us")
DURATION = pa.duration("us")

MICROSECONDS_IN = {
    "weeks": 7 * 24 * 60 * 60 * 10**6,
    "days": 24 * 60 * 60 * 10**6,
    "hours": 60 * 60 * 10**6,
    "minutes": 60 * 10**6,
    "seconds": 10**6,
    "milliseconds": 10**3,
    "microseconds": 1,
}

# Each is read from a wall clock.
DATE_PARTS: dict[str, Callable[[Values], Values]] = {
    "year": pc.year,
    "month": pc.month,
    "day": pc.day,
}
TIME_PARTS: dict[str, Callable[[Values], Values]] = {
    "hour": pc.hour,
    "minute": pc.minute,
    "second": pc.second,
    "microsecond": lambda clock: pc.add(pc.multiply(pc.millisecond(clock), 1000), pc.microsecond(clock)),
}


def zone_of(values: Values) -> str | None:
    """Give the time zone, if the values are datetimes that have one."""
    return getattr(values.type, "tz", None)


def wall_clock(values: Values) -> Values:
    """Give what a clock in the values' time zone shows. Other values stay as they are."""
    if zone_of(values) is None:
        return values
    clock = _from_index(_to_index(values).tz_localize(None))
    return clock[0] if isinstance(values, pa.Scalar) else clock


def utc_offset(values: Values) -> Values:
    """Give the duration by which the wall clock is ahead of UTC."""
    return pc.subtract(wall_clock(values), cast(values, pa.timestamp(values.type.unit)))


def in_zone(clock: pa.ChunkedArray, zone: str | None, *, like: Values | None = None) -> pa.ChunkedArray:
    """Place wall clock times in a zone. A skipped time is missing, and a repeated one keeps the offset of `like`."""
    if zone is None:
        return clock
    index = _to_index(clock)
    summer, winter = (
        _from_index(index.tz_localize(zone, ambiguous=np.full(len(index), is_summer), nonexistent="NaT"))
        for is_summer in (True, False)
    )
    is_repeated = pc.not_equal(summer, winter)
    if not pc.any(is_repeated).as_py():
        return summer
    if like is None:
        raise UncomputableError(
            f"{clock.filter(is_repeated)[0]} occurs twice in {zone}, as the clocks go back. "
            'Build it with time_zone="UTC", and cast it to the zone.'
        )
    return pc.if_else(pc.equal(utc_offset(winter), utc_offset(like)), winter, summer)


def since_epoch(values: Values, unit: str) -> Values:
    """Count the whole units since 1970 began in UTC."""
    instants = values if types.is_timestamp(values.type) else cast(values, DATETIME)
    ticks_per_unit = MICROSECONDS_IN[unit] * (1000 if instants.type.unit == "ns" else 1)
    return floor_divide(cast(instants, pa.int64()), pa.scalar(ticks_per_unit))


def make_date(year: Values, month: Values, day: Values) -> pa.ChunkedArray:
    """Build dates. One that the calendar lacks is missing."""
    years, months, days = _whole(year, month, day)
    month_index = (years - dt.MINYEAR) * 12 + months - 1
    first, next_first = (_month_starts().take(month_index + step, mode="clip") for step in (0, 1))
    is_valid = _within(years, dt.MINYEAR, dt.MAXYEAR) & _within(months, 1, 12) & _within(days, 1, next_first - first)
    return cast(from_numpy((first + days - 1).astype(np.int32), ~is_valid), DATE)


def make_time(hour: Values, minute: Values, second: Values, microsecond: Values) -> pa.ChunkedArray:
    """Build times of day. One that no clock shows is missing."""
    hours, minutes, seconds, fraction = _whole(hour, minute, second, microsecond)
    is_valid = _within(hours, 0, 23) & _within(minutes, 0, 59) & _within(seconds, 0, 59)
    is_valid &= _within(fraction, 0, 999_999)
    return cast(from_numpy(((hours * 60 + minutes) * 60 + seconds) * 10**6 + fraction, ~is_valid), TIME)


def make_datetime(year: Values, month: Values, day: Values, *time_parts: Values) -> pa.ChunkedArray:
    """Build datetimes of no time zone."""
    date, time = make_date(year, month, day), make_time(*time_parts)
    days, ticks = to_numpy(cast(date, pa.int32()), 0), to_numpy(cast(time, pa.int64()), 0)
    is_missing = date.is_null().to_numpy() | time.is_null().to_numpy()
    return cast(from_numpy(days * np.int64(MICROSECONDS_IN["days"]) + ticks, is_missing), DATETIME)


def make_duration(*amounts: Values) -> Values:
    """Add up an amount of each unit, from weeks to microseconds."""
    units = (pa.scalar(size, DURATION) for size in MICROSECONDS_IN.values())
    return reduce(add, map(multiply, units, amounts))


def in_calendar(values: Values) -> Values:
    """Make dates and datetimes missing that lie outside the years 1 to 9999, as Python could not hand them out."""
    first, last = (pa.scalar(limit, DATETIME) for limit in (dt.datetime.min, dt.datetime.max))
    clock = cast(values, DATETIME, safe=False)
    return keep_if(pc.and_(pc.greater_equal(clock, first), pc.less_equal(clock, last)), values)


@cache
def _month_starts() -> NDArray[np.int32]:
    """List the first day of every month, in days since 1970. Looking one up is faster than converting it."""
    months = np.arange(np.datetime64("0001-01"), np.datetime64("10000-02"))
    return months.astype("datetime64[D]").astype(np.int32)


def _whole(*parts: Values) -> tuple[NDArray[np.int64], ...]:
    # No part can be -1, so a missing one makes the whole invalid.
    return tuple(np.broadcast_arrays(*(to_numpy(as_integers(part), -1) for part in parts)))


def _within(numbers: NDArray[Any], low: int, high: int | NDArray[Any]) -> NDArray[np.bool_]:
    return (numbers >= low) & (numbers <= high)


def _to_index(values: Values) -> pd.DatetimeIndex:
    return pd.DatetimeIndex(as_column(values).to_pandas())


def _from_index(index: pd.DatetimeIndex) -> pa.ChunkedArray:
    return pa.chunked_array([pa.array(index)])
