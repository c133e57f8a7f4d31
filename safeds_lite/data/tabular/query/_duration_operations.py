from __future__ import annotations

from functools import partial
from typing import TYPE_CHECKING, Literal

import numpy as np
import pandas as pd

from safeds_lite._validation import check_option
from safeds_lite.data.tabular.query._calendar import MICROSECONDS_IN, ticks_in
from safeds_lite.data.tabular.query._operands import Namespace, digits, expect, with_gaps
from safeds_lite.data.tabular.typing._column_type import DURATION, kind_of
from safeds_lite.data.tabular.typing._values import missing_in

if TYPE_CHECKING:
    from safeds_lite.data.tabular.query._cell import Cell


class DurationOperations(Namespace["Cell"]):
    """Operations on spans of time, reached as `cell.dur`. The `full_` methods round toward zero.

    Parameters
    ----------
    cell
        A cell of durations.

    Examples
    --------
    >>> from datetime import timedelta
    >>> from safeds_lite import Column
    >>> Column("a", [timedelta(hours=36), -timedelta(hours=36)]).transform(lambda cell: cell.dur.full_days()).to_list()
    [1, -1]
    """

    _remedy = "cell.dur works on durations. Subtract two dates to get one, or build one with Cell.duration."

    def abs(self) -> Cell:
        """Give the length of the duration, whichever way it points."""
        return self._apply("dur.abs", pd.Series.abs)

    def full_weeks(self) -> Cell:
        """Count the whole weeks."""
        return self._count("weeks")

    def full_days(self) -> Cell:
        """Count the whole days."""
        return self._count("days")

    def full_hours(self) -> Cell:
        """Count the whole hours."""
        return self._count("hours")

    def full_minutes(self) -> Cell:
        """Count the whole minutes."""
        return self._count("minutes")

    def full_seconds(self) -> Cell:
        """Count the whole seconds."""
        return self._count("seconds")

    def full_milliseconds(self) -> Cell:
        """Count the whole milliseconds."""
        return self._count("milliseconds")

    def full_microseconds(self) -> Cell:
        """Count the whole microseconds."""
        return self._count("microseconds")

    def to_string(self, *, format: Literal["iso", "pretty"] = "iso") -> Cell:
        """Write the duration as text.

        Parameters
        ----------
        format
            "iso" gives ISO 8601, such as "P1DT2H0.5S". "pretty" is for people, such as "1d 2h 500ms".

        Examples
        --------
        >>> from datetime import timedelta
        >>> from safeds_lite import Column
        >>> Column("a", [timedelta(hours=26)]).transform(lambda cell: cell.dur.to_string(format="pretty")).to_list()
        ['1d 2h']
        """
        check_option("format", format, ("iso", "pretty"))
        return self._apply("dur.to_string", _to_iso if format == "iso" else _to_pretty)

    def _accept(self, values: pd.Series) -> pd.Series:
        return expect(values, DURATION, lambda column_type: kind_of(column_type) == "duration")

    def _count(self, unit: str) -> Cell:
        return self._apply(f"dur.full_{unit}", partial(_count, unit=unit))


def _count(durations: pd.Series, unit: str) -> pd.Series:
    ticks = durations.to_numpy().view(np.int64)
    return with_gaps(np.abs(ticks) // ticks_in(unit, durations) * np.sign(ticks), missing_in(durations))


def _split(microseconds: pd.Series) -> list[pd.Series]:
    """Give the days, hours, minutes, seconds and remaining microseconds of the length."""
    parts, rest = [], microseconds.abs().fillna(0)
    for unit in ("days", "hours", "minutes", "seconds"):
        whole, rest = divmod(rest, MICROSECONDS_IN[unit])
        parts.append(whole)
    return [*parts, rest]


def _term(amount: pd.Series, unit: str) -> pd.Series:
    return (digits(amount) + unit).mask(amount == 0, "")


def _to_iso(durations: pd.Series) -> pd.Series:
    microseconds = _count(durations, "microseconds")
    days, hours, minutes, seconds, fraction = _split(microseconds)
    decimal = (digits(seconds) + "." + digits(fraction, 6)).str.rstrip("0").str.rstrip(".")
    time = _term(hours, "H") + _term(minutes, "M") + (decimal + "S").mask(decimal == "0", "")
    text = ("P" + _term(days, "D") + "T" + time).str.rstrip("T")
    return text.mask(microseconds < 0, "-" + text).mask(text == "P", "PT0S").mask(durations.isna())


def _to_pretty(durations: pd.Series) -> pd.Series:
    microseconds = _count(durations, "microseconds").fillna(0)
    days, hours, minutes, seconds, fraction = (part * np.sign(microseconds) for part in _split(microseconds))
    end = _term(fraction // 1000, "ms").where(fraction % 1000 == 0, _term(fraction, "µs"))
    text = (_term(days, "d ") + _term(hours, "h ") + _term(minutes, "m ") + _term(seconds, "s ") + end).str.rstrip()
    return text.mask(text == "", "0µs").mask(durations.isna())
