from __future__ import annotations

from functools import partial
from typing import TYPE_CHECKING, Literal

import pyarrow as pa
import pyarrow.compute as pc
from pyarrow import types

from safeds_lite._validation import check_option
from safeds_lite.data.tabular.query._arithmetic import add
from safeds_lite.data.tabular.query._calendar import (
    DATE,
    DATE_PARTS,
    DATETIME,
    TIME_PARTS,
    in_zone,
    make_date,
    make_datetime,
    since_epoch,
    wall_clock,
    zone_of,
)
from safeds_lite.data.tabular.query._formats import FIELDS, write
from safeds_lite.data.tabular.query._operands import Kernel, Namespace, Values, as_integers, cast, expect, keep_if

if TYPE_CHECKING:
    from safeds_lite.data.tabular.query._cell import Cell

_UNITS = {"s": "seconds", "ms": "milliseconds", "us": "microseconds"}


class DatetimeOperations(Namespace["Cell"]):
    """Operations on dates, datetimes and times, reached as `cell.dt`. Parts are those of the value's own time zone.

    >>> from datetime import date
    >>> from safeds_lite.data.tabular.containers import Column
    >>> Column("a", [date(2024, 2, 29)]).transform(lambda cell: cell.dt.to_string(format="{^D} {M-full}")).to_list()
    ['29 February']
    """

    _remedy = (
        "cell.dt works on datetimes, and on dates and times for the parts that they have. "
        "Convert text with str.to_datetime() first."
    )

    def millennium(self) -> Cell:
        """Give the millennium. The third began in 2001."""
        return self._part("millennium", pa.int32(), partial(_period, 1000))

    def century(self) -> Cell:
        """Give the century. The 21st began in 2001."""
        return self._part("century", pa.int32(), partial(_period, 100))

    def quarter(self) -> Cell:
        """Give the quarter of the year, from 1 to 4."""
        return self._part("quarter", pa.int8(), pc.quarter)

    def year(self) -> Cell:
        """Give the year."""
        return self._part("year", pa.int32())

    def month(self) -> Cell:
        """Give the month, from 1 to 12."""
        return self._part("month", pa.int8())

    def week(self) -> Cell:
        """Give the ISO 8601 week, from 1 to 53. Week 1 holds the year's first Thursday."""
        return self._part("week", pa.int8())

    def day(self) -> Cell:
        """Give the day of the month, from 1 to 31."""
        return self._part("day", pa.int8())

    def day_of_week(self) -> Cell:
        """Give the day of the week, from 1 for Monday to 7 for Sunday."""
        return self._part("day_of_week", pa.int8())

    def day_of_year(self) -> Cell:
        """Give the day of the year, from 1 to 366."""
        return self._part("day_of_year", pa.int16())

    def hour(self) -> Cell:
        """Give the hour, from 0 to 23."""
        return self._part("hour", pa.int8())

    def minute(self) -> Cell:
        """Give the minute, from 0 to 59."""
        return self._part("minute", pa.int8())

    def second(self) -> Cell:
        """Give the second, from 0 to 59."""
        return self._part("second", pa.int8())

    def millisecond(self) -> Cell:
        """Give the fraction of the second in whole milliseconds, from 0 to 999."""
        return self._part("millisecond", pa.int32())

    def microsecond(self) -> Cell:
        """Give the fraction of the second in microseconds, from 0 to 999,999."""
        return self._part("microsecond", pa.int32())

    def is_in_leap_year(self) -> Cell:
        """Tell whether the year has a 29 February."""
        return self._part("is_in_leap_year", pa.bool_(), pc.is_leap_year)

    def date(self) -> Cell:
        """Give the date without the time of day."""
        return self._apply("dt.date", lambda values: cast(wall_clock(values), DATE))

    def time(self) -> Cell:
        """Give the time of day without the date."""
        return self._apply("dt.time", lambda values: cast(wall_clock(values), pa.time64("ns")))

    def replace(
        self,
        *,
        year: int | Cell | None = None,
        month: int | Cell | None = None,
        day: int | Cell | None = None,
        hour: int | Cell | None = None,
        minute: int | Cell | None = None,
        second: int | Cell | None = None,
        microsecond: int | Cell | None = None,
    ) -> Cell:
        """Change the parts of a date or datetime that are not `None`. A result that does not exist is missing."""
        return self._apply("dt.replace", _replace, year, month, day, hour, minute, second, microsecond)

    def to_string(self, *, format: str = "iso") -> Cell:
        """Spell the value as ISO 8601 does, or in a format such as "{D}.{M}.{Y} {h}:{m}"."""
        return self._apply("dt.to_string", partial(write, format))

    def unix_timestamp(self, *, unit: Literal["s", "ms", "us"] = "s") -> Cell:
        """Count the whole units since 1970 began in UTC. A value without a time zone counts as UTC."""
        check_option("unit", unit, _UNITS)
        return self._apply("dt.unix_timestamp", partial(since_epoch, unit=_UNITS[unit]))

    def _accept(self, values: Values) -> Values:
        return expect(values, DATETIME, types.is_timestamp, types.is_date, types.is_time)

    def _part(self, name: str, result_type: pa.DataType, kernel: Kernel | None = None) -> Cell:
        read = kernel or FIELDS[name]
        return self._apply(f"dt.{name}", lambda values: cast(read(wall_clock(values)), result_type, safe=False))


def _period(year_count: int, clock: Values) -> Values:
    return pc.divide(pc.add(pc.year(clock), year_count - 1), year_count)


def _replace(values: Values, *changes: Values) -> Values:
    clock = wall_clock(values)
    readers = DATE_PARTS if values.type == DATE else DATE_PARTS | TIME_PARTS
    parts = [pc.coalesce(as_integers(new), read(clock)) for new, read in zip(changes, readers.values(), strict=False)]
    parts[0] = keep_if(pc.is_valid(values), parts[0])
    if values.type == DATE:
        return make_date(*parts)
    replaced = in_zone(make_datetime(*parts), zone_of(values), like=values)
    if values.type.unit != "ns":
        return replaced
    nanoseconds = pc.if_else(pc.is_null(changes[-1]), pc.nanosecond(clock), 0)
    return add(replaced, cast(nanoseconds, pa.duration("ns")))
