"""A column as positions along an axis, and how that axis reads."""

from __future__ import annotations

import datetime as dt
import math
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

import numpy as np

from safeds_lite._plotting import shorten
from safeds_lite._validation import check_count, quote, require_extra
from safeds_lite.data.tabular.typing._column_type import DATE, ColumnType, kind_of
from safeds_lite.data.tabular.typing._floats import Floats, to_floats, to_seconds
from safeds_lite.data.tabular.typing._times import to_clock, zone_of
from safeds_lite.exceptions import LimitExceededError, NonNumericColumnError

if TYPE_CHECKING:
    from matplotlib.axis import Axis

    from safeds_lite.data.tabular.containers import Column

PARAMETER_TEXTS = {
    "theme": 'The background: "light" or "dark".',
    "max_bin_count": "The most bars to draw, up to 1,000. Text gets at most 50.",
    "x_name": "The column along the bottom: numbers, dates, datetimes, times or durations.",
    "y_name": "The numeric column along the side.",
    "y_names": "One numeric column to draw, or up to 24.",
}
_BIN_LIMIT = 1000
# Squares of larger numbers overflow, and with them every spread and correlation.
_MAGNITUDE_LIMIT = 1e150
_SECONDS = {"days": 86_400, "hours": 3_600, "minutes": 60, "seconds": 1}


@dataclass(frozen=True, eq=False)
class Variable:
    """A column's values as floats, with NaN for missing ones. Dates and times count days, as matplotlib's do."""

    name: str
    values: Floats
    type: ColumnType
    unit: str | None = None
    zone: dt.tzinfo | None = None

    @staticmethod
    def of_numbers(column: Column) -> Variable:
        """Read a column that must be numeric."""
        if not column.type.is_numeric:
            raise NonNumericColumnError(
                f"This plot needs numbers, but {quote(column.name)} is of type {column.type}. "
                "Convert the column, or count its values with a histogram."
            )
        values = to_floats(column.to_pandas())
        if (largest := np.abs(values).max(where=np.isfinite(values), initial=0)) > _MAGNITUDE_LIMIT:
            raise LimitExceededError(
                f"{quote(column.name)} has a value of size {largest:.3g}, but a plot takes at most "
                f"{_MAGNITUDE_LIMIT:g}. Remove such rows, or scale the column down."
            )
        return Variable(column.name, values, column.type)

    @staticmethod
    def of_numbers_or_times(column: Column) -> Variable:
        """Read a column that must be numeric or temporal."""
        if not column.type.is_temporal:
            return Variable.of_numbers(column)
        values = column.to_pandas()
        if zone := zone_of(values):
            return Variable(column.name, _to_days(values.dt.tz_convert(None)), column.type, str(zone), zone)
        if kind_of(column.type) != "duration":
            return Variable(column.name, _to_days(to_clock(values)), column.type)
        seconds = to_seconds(values)
        longest = np.nanmax(np.abs(seconds), initial=0)
        unit = next((unit for unit, length in _SECONDS.items() if longest >= 2 * length), "seconds")
        return Variable(column.name, seconds / _SECONDS[unit], column.type, unit)

    @property
    def label(self) -> str:
        """The name, with the unit or time zone if there is one."""
        return shorten(self.name) + (f" ({self.unit})" if self.unit else "")

    def finite(self) -> Floats:
        """Get the values that have a place on an axis."""
        return self.values[np.isfinite(self.values)]

    def bin_edges(self, values: Floats, max_bin_count: int) -> Floats:
        """Cut the range of some of the values into bins of equal width."""
        low, high = (values.min(), values.max()) if values.size else (0.0, 0.0)
        if math.isclose(low, high, rel_tol=1e-12, abs_tol=1e-280):
            # An axis cannot tell such values apart, so their bins would have no width.
            margin = max(0.5, abs(low) * 1e-9)
            return np.array([low - margin, high + margin])
        if self.type.is_int or self.type == DATE:
            # Each bin spans equally many whole numbers. Otherwise evenly spread values would show peaks.
            width = math.ceil((high - low + 1) / max_bin_count)
            max_bin_count = math.ceil((high - low + 1) / width)
            low, high = low - 0.5, max(high, low - 0.5 + float(width * max_bin_count))
        return np.linspace(low, high, max_bin_count + 1)

    def mark(self, axis: Axis) -> None:
        """Put ticks on an axis that has been drawn on."""
        if kind_of(self.type) in ("number", "duration"):
            mark_numbers(axis, whole=self.type.is_int)
            return
        from matplotlib import dates

        # The margin around a placeholder such as 9999-12-31 would leave the calendar.
        limits = np.clip(axis.get_view_interval(), *_to_days([dt.date(1, 1, 2), dt.date(9999, 12, 31)]))
        axis.axes.set(**{f"{axis.axis_name}lim": limits})  # type: ignore[attr-defined]
        zone = self.zone or dt.UTC
        locator: Any = dates.AutoDateLocator(zone, minticks=3, maxticks=7)  # type: ignore[no-untyped-call]
        options: dict[str, Any] = {}
        if kind_of(self.type) == "time":
            formats = ["%H:%M"] * 5 + ["%H:%M:%S"]
            options = {"formats": formats, "zero_formats": formats, "show_offset": False}
        axis.set_major_locator(locator)
        axis.set_major_formatter(dates.ConciseDateFormatter(locator, zone, **options))  # type: ignore[no-untyped-call]


def mark_numbers(axis: Axis, *, whole: bool = False) -> None:
    """Put ticks that do not touch, and that need no offset or factor unless they are vast or minute."""
    from matplotlib import ticker

    view = axis.get_view_interval()
    largest = np.abs(view).max()
    # Smaller numbers get no separator, because they may be years or postal codes.
    if 1e5 <= largest < 1e12:
        axis.set_major_formatter("{x:,.15g}")
    elif 1e-4 <= largest < 1e5:
        axis.set_major_formatter(ticker.ScalarFormatter(useOffset=False))
    tick_count = min(8, axis.get_tick_space())
    if axis is axis.axes.xaxis:
        # The space that matplotlib reckons with is for labels of four characters.
        decimal_count = max(0, 1 - math.floor(math.log10(np.ptp(view))))
        tick_count = min(tick_count, axis.get_tick_space() * 4 // len(f"{min(largest, 1e11):,.{decimal_count}f}"))
    axis.set_major_locator(
        ticker.MaxNLocator(max(2, tick_count), steps=[1, 2, 2.5, 5, 10], integer=whole, min_n_ticks=1)
    )


def describe_left_out(x: Floats, *ys: Floats) -> list[str]:
    """Say how many values, or points with these coordinates, have no place in a picture."""
    missing = sum(np.count_nonzero(np.isnan(x) | np.isnan(y)) for y in ys or [x])
    infinite = sum(np.count_nonzero(~(np.isfinite(x) & np.isfinite(y))) for y in ys or [x]) - missing
    return describe_counts(missing=int(missing), infinite=int(infinite))


def describe_counts(**counts: int) -> list[str]:
    """Give a note on how many values of each kind are not shown, or none if all are."""
    listed = ", ".join(f"{count:,} {kind}" for kind, count in counts.items() if count)
    return [f"Not shown: {listed}"] if listed else []


def check_bin_count(name: str, value: int) -> None:
    """Raise unless this many bins can be drawn."""
    check_count(name, value, minimum=1)
    if value > _BIN_LIMIT:
        raise LimitExceededError(f"{name} is {value:,}, but a plot shows at most {_BIN_LIMIT:,} bins. Ask for fewer.")


def _to_days(moments: object) -> Floats:
    require_extra("matplotlib")
    from matplotlib import dates

    return np.asarray(dates.date2num(np.asarray(moments)), dtype=np.float64)  # type: ignore[no-untyped-call]
