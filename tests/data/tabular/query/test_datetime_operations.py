from datetime import UTC, date, datetime, time
from zoneinfo import ZoneInfo

import pytest

from safeds_lite.data.tabular.containers import Column
from safeds_lite.exceptions import ArgumentValueError, LazyComputationError

OSLO = ZoneInfo("Europe/Oslo")
MOMENT = datetime(2000, 12, 31, 23, 4, 5, 6007)
DATE_PARTS = {"millennium": 2, "century": 20, "year": 2000, "quarter": 4, "month": 12, "week": 52, "day": 31}
DATE_PARTS |= {"day_of_week": 7, "day_of_year": 366, "is_in_leap_year": True, "date": MOMENT.date()}
TIME_PARTS = {"hour": 23, "minute": 4, "second": 5, "millisecond": 6, "microsecond": 6007, "time": MOMENT.time()}


@pytest.mark.parametrize(("name", "expected"), (DATE_PARTS | TIME_PARTS).items())
def test_parts(compute, name, expected):
    def part(cell):
        return getattr(cell.dt, name)()

    having, lacking = (MOMENT.date(), MOMENT.time()) if name in DATE_PARTS else (MOMENT.time(), MOMENT.date())
    for value in (MOMENT, MOMENT.replace(tzinfo=ZoneInfo("America/New_York")), having):
        assert compute([value, None], part).to_list() == [expected, None]
    assert compute([None], part).to_list() == [None]
    for value in (lacking, "2000-12-31"):
        with pytest.raises(LazyComputationError, match=f"dt.{name}"):
            Column("a", [value]).transform(part)


@pytest.mark.parametrize(
    ("value", "function", "expected"),
    [
        (date(2001, 1, 1), lambda dt: dt.century(), 21),
        (date(2021, 1, 1), lambda dt: dt.week(), 53),
        (datetime(2050, 7, 1, 12, tzinfo=OSLO), lambda dt: dt.hour(), 12),
        (datetime(1969, 12, 31, 23, 59, 59, 500_000), lambda dt: dt.unix_timestamp(), -1),
        (datetime(1970, 1, 1, 1, 0, 1, tzinfo=OSLO), lambda dt: dt.unix_timestamp(unit="ms"), 1000),
        (date(1970, 1, 2), lambda dt: dt.unix_timestamp(unit="us"), 86_400_000_000),
        (MOMENT, lambda dt: dt.replace(), MOMENT),
        (MOMENT, lambda dt: dt.replace(year=1, second=dt.hour()), datetime(1, 12, 31, 23, 4, 23, 6007)),
        (MOMENT, lambda dt: dt.replace(month=2), None),
        (date(2024, 2, 29), lambda dt: dt.replace(day=1, hour=99), date(2024, 2, 1)),
        (date(2024, 2, 29), lambda dt: dt.replace(year=1, month=1, day=1), date(1, 1, 1)),
        (datetime(2024, 1, 1, tzinfo=OSLO), lambda dt: dt.replace(month=7), datetime(2024, 6, 30, 22, tzinfo=UTC)),
        (datetime(2024, 3, 31, tzinfo=OSLO), lambda dt: dt.replace(hour=2), None),
    ],
)
def test_edge_cases(compute, value, function, expected):
    assert compute([value, None], lambda cell: function(cell.dt)).to_list() == [expected, None]


def test_replace_keeps_the_offset_in_a_repeated_hour(compute):
    values = [datetime(2024, 10, 27, 2, 30, tzinfo=OSLO, fold=fold) for fold in (0, 1)]
    result = compute(values, lambda cell: cell.dt.replace(minute=0).dt.to_string(format="{h}:{m}{z}"))
    assert result.to_list() == ["02:00+0200", "02:00+0100"]


def test_errors():
    with pytest.raises(ArgumentValueError, match="unit"):
        Column("a", [MOMENT]).transform(lambda cell: cell.dt.unix_timestamp(unit="h"))
    with pytest.raises(LazyComputationError):
        Column("a", [time(1)]).transform(lambda cell: cell.dt.unix_timestamp())
