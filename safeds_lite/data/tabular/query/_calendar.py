"""Taking dates and times apart, and putting them together."""

import datetime as dt
from collections.abc import Callable
from functools import reduce
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from safeds_lite.data.tabular.query._arithmetic import add, multiply
from safeds_lite.data.tabular.query._operands import UncomputableError, as_integers, values_of
from safeds_lite.data.tabular.typing._cast import convert
from safeds_lite.data.tabular.typing._column_type import DATE, INT64, TIME, ColumnType
from safeds_lite.data.tabular.typing._times import from_clock, to_clock, zone_of

MICROSECONDS_IN = {
    unit: dt.timedelta(**{unit: 1}) // dt.timedelta.resolution
    for unit in ("weeks", "days", "hours", "minutes", "seconds", "milliseconds", "microseconds")
}

# The numbers that can be read from wall clocks. With gaps they are floats.
DATE_FIELDS: dict[str, Callable[[pd.Series], pd.Series]] = {
    "millennium": lambda clock: (clock.dt.year + 999) // 1000,
    "century": lambda clock: (clock.dt.year + 99) // 100,
    "year": lambda clock: clock.dt.year,
    "short_year": lambda clock: clock.dt.year % 100,
    "is_in_leap_year": lambda clock: clock.dt.is_leap_year,
    "quarter": lambda clock: clock.dt.quarter,
    "month": lambda clock: clock.dt.month,
    "week": lambda clock: clock.dt.isocalendar()["week"],
    "day": lambda clock: clock.dt.day,
    "day_of_week": lambda clock: clock.dt.day_of_week + 1,
    "day_of_year": lambda clock: clock.dt.day_of_year,
}
TIME_FIELDS: dict[str, Callable[[pd.Series], pd.Series]] = {
    "half_of_day": lambda clock: clock.dt.hour // 12 + 1,
    "hour": lambda clock: clock.dt.hour,
    "short_hour": lambda clock: (clock.dt.hour + 11) % 12 + 1,
    "minute": lambda clock: clock.dt.minute,
    "second": lambda clock: clock.dt.second,
    "millisecond": lambda clock: clock.dt.microsecond // 1000,
    "microsecond": lambda clock: clock.dt.microsecond,
    "nanosecond": lambda clock: clock.dt.microsecond * 1000 + clock.dt.nanosecond,
}
FIELDS = DATE_FIELDS | TIME_FIELDS


def has_field(column_type: ColumnType, field: str) -> bool:
    """Tell whether dates, times or datetimes have a part. Datetimes have all."""
    if repr(column_type) == "time":
        return field in (*TIME_FIELDS, "fraction", "time")
    return column_type != DATE or field in (*DATE_FIELDS, "date")


def in_zone(clock: pd.Series, zone: dt.tzinfo | str | None, *, like: pd.Series | None = None) -> pd.Series:
    """Place wall clock times in a zone. A skipped time is missing, and a repeated one keeps the offset of `like`."""
    if zone is None:
        return clock
    summer, winter = (
        pd.Series(clock.dt.tz_localize(zone, ambiguous=np.full(len(clock), is_summer), nonexistent="NaT"))
        for is_summer in (True, False)
    )
    if like is not None:
        return winter.where(winter - like == clock - to_clock(like), summer)
    if len(repeated := clock[summer.notna() & (summer != winter)]):
        raise UncomputableError(
            f"{repeated.iloc[0]} occurs twice in {zone}, as the clocks go back. "
            'Build it with time_zone="UTC", and cast it to the zone.'
        )
    return summer


def ticks_in(unit: str, values: pd.Series) -> int:
    """Count how many of the steps in which datetimes or durations are stored make up a unit."""
    return MICROSECONDS_IN[unit] * (1000 if values.dt.unit == "ns" else 1)


def since_epoch(values: pd.Series, unit: str) -> pd.Series:
    """Count the whole units since 1970 began in UTC."""
    instants = values if zone_of(values) else to_clock(values)
    return convert(instants, INT64) // ticks_in(unit, instants)


def make_datetime(*parts: pd.Series) -> pd.Series:
    """Build wall clocks from the year, month, day, hour, minute, second and microsecond. Invalid ones are missing.

    pandas would carry a 24th hour or a 60th second over, and knows no years before 1000 here.
    """
    # No part can be -1, so a missing one makes the whole invalid.
    numbers = [as_integers(part).to_numpy(np.int64, na_value=-1) for part in parts]
    limits = [(1, 9999), (1, 12), (1, 31), (0, 23), (0, 59), (0, 59), (0, 999_999)]
    is_valid: NDArray[Any] = reduce(
        np.logical_and, ((low <= each) & (each <= high) for each, (low, high) in zip(numbers, limits, strict=True))
    )
    year, month, day, hour, minute, second, microsecond = numbers
    months = np.where(is_valid, (year - 1970) * 12 + month - 1, 0).astype("datetime64[M]")
    days = months.astype("datetime64[D]") + np.where(is_valid, day - 1, 0)
    clock = days + (((hour * 60 + minute) * 60 + second) * 10**6 + microsecond).astype("timedelta64[us]")
    return pd.Series(clock).where(is_valid & (days < months + 1))


def make_date(year: pd.Series, month: pd.Series, day: pd.Series) -> pd.Series:
    """Build dates. One that the calendar lacks is missing."""
    return from_clock(make_datetime(year, month, day, *[values_of(0)] * 4), DATE)


def make_time(*parts: pd.Series) -> pd.Series:
    """Build times of day. One that no clock shows is missing."""
    return from_clock(make_datetime(*map(values_of, (1970, 1, 1)), *parts), TIME)


def make_duration(*amounts: pd.Series) -> pd.Series:
    """Add up an amount of each unit, from weeks to microseconds."""
    units = (values_of(dt.timedelta(microseconds=size)) for size in MICROSECONDS_IN.values())
    return reduce(add, map(multiply, units, amounts))
