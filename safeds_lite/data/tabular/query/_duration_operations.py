from __future__ import annotations

from typing import TYPE_CHECKING, Literal

import pyarrow as pa
import pyarrow.compute as pc

from safeds_lite._validation import check_option
from safeds_lite.data.tabular.query._arithmetic import absolute
from safeds_lite.data.tabular.query._calendar import DURATION, MICROSECONDS_IN
from safeds_lite.data.tabular.query._formats import digits
from safeds_lite.data.tabular.query._operands import Namespace, Values, cast, expect, join, values_of

if TYPE_CHECKING:
    from safeds_lite.data.tabular.query._cell import Cell


class DurationOperations(Namespace["Cell"]):
    """Operations on spans of time, reached as `cell.dur`. The `full_` methods round toward zero.

    >>> from datetime import timedelta
    >>> from safeds_lite.data.tabular.containers import Column
    >>> Column("a", [timedelta(hours=36), -timedelta(hours=36)]).transform(lambda cell: cell.dur.full_days()).to_list()
    [1, -1]
    """

    _remedy = "cell.dur works on durations. Subtract two dates to get one, or build one with Cell.duration."

    def abs(self) -> Cell:
        """Give the length of the duration, whichever way it points."""
        return self._apply("dur.abs", absolute)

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
        """Spell the duration as ISO 8601 does ("P1DT2H0.5S"), or for people ("1d 2h 500ms")."""
        check_option("format", format, ("iso", "pretty"))
        return self._apply("dur.to_string", _to_iso if format == "iso" else _to_pretty)

    def _accept(self, values: Values) -> Values:
        return expect(values, DURATION, pa.types.is_duration)

    def _count(self, unit: str) -> Cell:
        return self._apply(f"dur.full_{unit}", lambda values: pc.divide(_microseconds(values), MICROSECONDS_IN[unit]))


def _microseconds(durations: Values) -> Values:
    return cast(cast(durations, DURATION, safe=False), pa.int64())


def _split(microseconds: Values) -> list[Values]:
    """Give the days, hours, minutes, seconds and remaining microseconds, each with the sign of the whole."""
    parts = []
    for unit in ("days", "hours", "minutes", "seconds"):
        parts.append(pc.divide(microseconds, MICROSECONDS_IN[unit]))
        microseconds = pc.subtract(microseconds, pc.multiply(parts[-1], MICROSECONDS_IN[unit]))
    return [*parts, microseconds]


def _term(amount: Values, unit: str) -> Values:
    return pc.if_else(pc.equal(amount, 0), values_of(""), join(digits(amount), unit))


def _to_iso(durations: Values) -> Values:
    microseconds = _microseconds(durations)
    days, hours, minutes, seconds, fraction = _split(absolute(microseconds))
    decimal = pc.ascii_rtrim(pc.ascii_rtrim(join(digits(seconds), ".", digits(fraction, 6)), "0"), ".")
    has_seconds = pc.or_(pc.not_equal(decimal, values_of("0")), pc.equal(microseconds, 0))
    start = pc.if_else(pc.less(microseconds, 0), values_of("-P"), values_of("P"))
    end = pc.if_else(has_seconds, join(decimal, "S"), values_of(""))
    return pc.ascii_rtrim(join(start, _term(days, "D"), "T", _term(hours, "H"), _term(minutes, "M"), end), "T")


def _to_pretty(durations: Values) -> Values:
    microseconds = _microseconds(durations)
    *whole, fraction = _split(microseconds)
    milliseconds = pc.divide(fraction, 1000)
    is_round = pc.equal(pc.multiply(milliseconds, 1000), fraction)
    end = pc.if_else(is_round, _term(milliseconds, "ms"), _term(fraction, "µs"))
    text = pc.ascii_rtrim(join(*map(_term, whole, ("d ", "h ", "m ", "s ")), end), " ")
    return pc.if_else(pc.equal(microseconds, 0), values_of("0µs"), text)
