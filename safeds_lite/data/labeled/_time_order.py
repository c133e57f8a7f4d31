"""The order of rows in time: read from a column, or taken from their positions and checked against their dates."""

import datetime as dt
import re
from numbers import Real

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from safeds_lite._validation import quote
from safeds_lite.data.labeled._labels import Integers, Labels, check_complete
from safeds_lite.data.tabular._typing_rule import infer
from safeds_lite.data.tabular.containers import Table
from safeds_lite.data.tabular.typing._column_type import DURATION, TIME, type_of
from safeds_lite.exceptions import ArgumentValueError, ColumnTypeError, OutOfBoundsError

_ROWS_LOOKED_AT = 10_000
_NEARLY_ALL = 0.9
# Numbers count as dates only under a name such as "year", "order_date", "saleYear" or "created_at".
_NAME_OF_TIME = re.compile(r"(?i:time|period|(.*[\W_])?(date|datetime|timestamp|year)|.*_at)|.*[a-z](Date|Year|At)")


def read_times(values: pd.Series, name: str) -> Integers:
    """Number the instants of a column from the earliest up."""
    what = f"The time column {quote(name)}"
    check_complete(values, what)
    times = values if type_of(values).is_numeric or values.empty else _as_dates(values)
    if times is None:
        raise ColumnTypeError(
            f"{what} must hold dates or numbers, but has {type_of(values)} values such as {quote(values.iloc[0])}. "
            "Read the file with date_format=..., or convert the column with cell.str.to_date(format=...)."
        )
    return pd.factorize(times, sort=True)[0]


def is_before(values: pd.Series, time: dt.date | str | float, name: str) -> NDArray[np.bool_]:
    """Mark the rows before a time, and raise unless there are rows on both sides of it."""
    is_numeric, dates = type_of(values).is_numeric, _as_dates(values)
    if type_of(values) in (DURATION, TIME):
        raise ColumnTypeError(f"split_rows_at needs dates or numbers, but {quote(name)} has neither. Use split_rows.")
    try:
        if not isinstance(time, Real if is_numeric else dt.date | str | np.datetime64):
            raise TypeError
        times: pd.Series = values if dates is None else pd.to_datetime(dates)
        is_earlier = times.lt(time if is_numeric else _in_zone(time, times.dt.tz)).to_numpy(dtype=bool)
    except (TypeError, ValueError) as error:
        wanted = (
            "a number"
            if is_numeric
            else 'a date, or text such as "2024-03-14", with a time zone only if the column has one'
        )
        raise ArgumentValueError(
            f"{quote(time)} cannot be compared with the column {quote(name)} ({type_of(values)}). Pass {wanted}."
        ) from error
    if is_earlier.all() or not is_earlier.any():
        raise OutOfBoundsError(
            f"{quote(name)} runs from {times.min()} to {times.max()}, so a split at {time} would leave one part "
            "empty. Choose a time between those."
        )
    return is_earlier


def times_of_positions(row_count: int, groups: Labels | None) -> Integers:
    """Take each row, or each group, for an instant of its own."""
    if groups is None:
        return np.arange(row_count)
    times: Integers = np.cumsum(np.diff(groups.codes, prepend=groups.codes[:1]) != 0)
    if row_count and times[-1] >= len(groups.classes):
        raise ArgumentValueError(
            "The rows cannot be split in time order with their groups kept whole, because the rows of a group do not "
            "follow each other. Name the column of dates as time_name, or leave out either group_name or ordered=True."
        )
    return times


def check_is_in_time_order(table: Table) -> None:
    """Raise if the rows are sorted by a column of dates, but not from the earliest to the latest."""
    step = max(table.row_count // _ROWS_LOOKED_AT, 1)
    flaws = {}
    for name, values in table.to_pandas().items():
        is_named_so = type_of(values).is_numeric and _NAME_OF_TIME.fullmatch(str(name))
        dates = values.dropna() if is_named_so else _as_dates(values.dropna())
        if dates is not None and len(dates) > 2 and dates.min() < dates.max():
            trend, rising_share = _trend(dates.iloc[::step]), _rising_share(dates)
            if trend >= _NEARLY_ALL or rising_share == 1:
                return
            if trend <= -_NEARLY_ALL or rising_share <= 1 - _NEARLY_ALL:
                flaws[name] = "runs from the newest row to the oldest"
            elif rising_share >= _NEARLY_ALL:
                flaws[name] = "starts again from early dates further down"
    for name, flaw in flaws.items():
        raise ArgumentValueError(
            f"ordered=True takes the first rows for the earliest, but the column {quote(name)} {flaw}, so a model "
            f"would learn from the future. In its place, pass time_name={quote(name)} to to_tabular_dataset."
        )


def _in_zone(time: dt.date | str | float, zone: dt.tzinfo | None) -> pd.Timestamp:
    # Only ISO text, because pandas would guess whether 01/02/2024 is in January.
    moment = pd.Timestamp(dt.datetime.fromisoformat(time) if isinstance(time, str) else time)
    return moment.tz_localize(zone) if moment.tz is None else moment


def _trend(dates: pd.Series) -> float:
    ranks = pd.factorize(dates, sort=True)[0]
    return float(np.corrcoef(ranks, np.arange(len(ranks)))[0, 1]) if ranks.any() else 0.0


def _rising_share(dates: pd.Series) -> float:
    steps = np.diff(pd.factorize(dates, sort=True)[0])
    return np.count_nonzero(steps > 0) / np.count_nonzero(steps)


def _as_dates(values: pd.Series) -> pd.Series | None:
    if type_of(typed := infer(values) if values.dtype == "str" else values).is_temporal:
        return typed
    # pandas also takes a month such as 2024-03, and offsets beside none.
    if values.dtype != "str" or pd.to_datetime(values.head(1), format="ISO8601", errors="coerce").isna().all():
        return None
    dates = pd.to_datetime(values, format="ISO8601", errors="coerce", utc=True)
    return None if dates.isna().any() else dates
