from __future__ import annotations

from functools import partial
from typing import TYPE_CHECKING, Literal

import pandas as pd

from safeds_lite._validation import check_option
from safeds_lite.data.tabular.query._calendar import FIELDS, has_field, in_zone, make_datetime, since_epoch
from safeds_lite.data.tabular.query._formats import write
from safeds_lite.data.tabular.query._logic import coalesce
from safeds_lite.data.tabular.query._operands import (
    Kernel,
    Namespace,
    as_integers,
    expect,
    values_of,
    with_gaps,
)
from safeds_lite.data.tabular.typing._column_type import DATE, DATETIME, TIME, kind_of, type_of
from safeds_lite.data.tabular.typing._floats import to_numbers
from safeds_lite.data.tabular.typing._times import from_clock, to_clock, zone_of
from safeds_lite.data.tabular.typing._values import missing_in

if TYPE_CHECKING:
    from safeds_lite.data.tabular.query._cell import Cell

_PARTS = ("year", "month", "day", "hour", "minute", "second", "microsecond")
_UNITS = {"s": "seconds", "ms": "milliseconds", "us": "microseconds"}


class DatetimeOperations(Namespace["Cell"]):
    """Operations on dates, datetimes and times, reached as `cell.dt`. Parts are those of the value's own time zone.

    Parameters
    ----------
    cell
        A cell of dates, datetimes or times.

    Examples
    --------
    >>> from datetime import date
    >>> from safeds_lite import Column
    >>> Column("a", [date(2024, 2, 29)]).transform(lambda cell: cell.dt.day_of_week()).to_list()
    [4]
    """

    _remedy = (
        "cell.dt works on datetimes, and on dates and times for the parts that they have. "
        "Convert text with str.to_datetime() first."
    )

    def millennium(self) -> Cell:
        """Give the millennium. The third began in 2001."""
        return self._part("millennium", "int32")

    def century(self) -> Cell:
        """Give the century. The 21st began in 2001."""
        return self._part("century", "int32")

    def quarter(self) -> Cell:
        """Give the quarter of the year, from 1 to 4."""
        return self._part("quarter", "int8")

    def year(self) -> Cell:
        """Give the year."""
        return self._part("year", "int32")

    def month(self) -> Cell:
        """Give the month, from 1 to 12."""
        return self._part("month", "int8")

    def week(self) -> Cell:
        """Give the ISO 8601 week, from 1 to 53. Week 1 holds the year's first Thursday."""
        return self._part("week", "int8")

    def day(self) -> Cell:
        """Give the day of the month, from 1 to 31."""
        return self._part("day", "int8")

    def day_of_week(self) -> Cell:
        """Give the day of the week, from 1 for Monday to 7 for Sunday."""
        return self._part("day_of_week", "int8")

    def day_of_year(self) -> Cell:
        """Give the day of the year, from 1 to 366."""
        return self._part("day_of_year", "int16")

    def hour(self) -> Cell:
        """Give the hour, from 0 to 23."""
        return self._part("hour", "int8")

    def minute(self) -> Cell:
        """Give the minute, from 0 to 59."""
        return self._part("minute", "int8")

    def second(self) -> Cell:
        """Give the second, from 0 to 59."""
        return self._part("second", "int8")

    def millisecond(self) -> Cell:
        """Give the fraction of the second in whole milliseconds, from 0 to 999."""
        return self._part("millisecond", "int32")

    def microsecond(self) -> Cell:
        """Give the fraction of the second in microseconds, from 0 to 999,999."""
        return self._part("microsecond", "int32")

    def is_in_leap_year(self) -> Cell:
        """Tell whether the year has a 29 February."""
        return self._part("is_in_leap_year", "bool")

    def date(self) -> Cell:
        """Give the date without the time of day."""
        return self._read("date", lambda values: from_clock(to_clock(values), DATE))

    def time(self) -> Cell:
        """Give the time of day without the date."""
        return self._read("time", lambda values: from_clock(to_clock(values), TIME))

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
        """Change some parts of a date or datetime. A result that does not exist is missing.

        Parameters
        ----------
        year, month, day, hour, minute, second, microsecond
            Whole numbers, or cells of them. A part that is None stays as it is.

        Examples
        --------
        >>> from datetime import date
        >>> from safeds_lite import Column
        >>> Column("a", [date(2024, 2, 29)]).transform(lambda cell: cell.dt.replace(day=1)).to_list()
        [datetime.date(2024, 2, 1)]
        """
        return self._read("replace", _replace, year, month, day, hour, minute, second, microsecond)

    def to_string(self, *, format: str = "iso") -> Cell:
        """Write the value as text.

        Parameters
        ----------
        format
            "iso" for ISO 8601, or text with specifiers such as "{D}.{M}.{Y} {h}:{m}". Dates have `{Y}`, `{Y99}`, `{M}`,
            `{M-full}`, `{M-short}`, `{W}`, `{D}`, `{DOY}`, `{DOW}`, `{DOW-full}` and `{DOW-short}`. Times have `{h}`,
            `{h12}`, `{AM/PM}`, `{am/pm}`, `{m}`, `{s}`, `{.f}`, `{ms}`, `{us}` and `{ns}`. Datetimes have both, and
            `{z}` and `{:z}` for the offset and `{u}` for the Unix timestamp. `{_D}` pads with spaces, and `{^D}` does
            not pad.

        Examples
        --------
        >>> from datetime import date
        >>> from safeds_lite import Column
        >>> Column("a", [date(2024, 2, 3)]).transform(lambda cell: cell.dt.to_string(format="{^D} {M-full}")).to_list()
        ['3 February']
        """
        return self._apply("dt.to_string", partial(write, format))

    def unix_timestamp(self, *, unit: Literal["s", "ms", "us"] = "s") -> Cell:
        """Count the whole units since 1970 began in UTC. A value without a time zone counts as UTC.

        Parameters
        ----------
        unit
            "s" for seconds, "ms" for milliseconds or "us" for microseconds.

        Examples
        --------
        >>> from datetime import date
        >>> from safeds_lite import Column
        >>> Column("a", [date(1970, 1, 2)]).transform(lambda cell: cell.dt.unix_timestamp()).to_list()
        [86400]
        """
        check_option("unit", unit, _UNITS)
        return self._read("unix_timestamp", partial(since_epoch, unit=_UNITS[unit]))

    def _accept(self, values: pd.Series) -> pd.Series:
        return expect(
            values, DATETIME, lambda column_type: column_type.is_temporal and kind_of(column_type) != "duration"
        )

    def _read(self, name: str, kernel: Kernel, *arguments: object) -> Cell:
        """Run a kernel on values that have the part of this name, or a date if it names none."""
        field = name if name in (*FIELDS, "time") else "date"

        def checked(values: pd.Series, *others: pd.Series) -> pd.Series:
            return kernel(expect(values, DATETIME, partial(has_field, field=field)), *others)

        return self._apply(f"dt.{name}", checked, *arguments)

    def _part(self, name: str, dtype: str) -> Cell:
        def read(values: pd.Series) -> pd.Series:
            return with_gaps(to_numbers(FIELDS[name](to_clock(values))).astype(dtype), missing_in(values))

        return self._read(name, read)


def _replace(values: pd.Series, *changes: pd.Series) -> pd.Series:
    clock = to_clock(values)
    if type_of(values) == DATE:
        changes = (*changes[:3], *[values_of(None)] * 4)
    parts = [
        coalesce(as_integers(new), as_integers(FIELDS[name](clock))) for name, new in zip(_PARTS, changes, strict=True)
    ]
    replaced = make_datetime(*parts).mask(values.isna())
    if clock.dt.unit == "ns":
        replaced += pd.to_timedelta(clock.dt.nanosecond * missing_in(changes[-1]), "ns")
    return from_clock(in_zone(replaced, zone_of(values), like=values), type_of(values))
