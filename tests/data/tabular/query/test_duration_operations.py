from datetime import timedelta

import pytest

from safeds_lite.data.tabular.containers import Column
from safeds_lite.exceptions import ArgumentValueError, LazyComputationError

SPAN = timedelta(days=8, hours=2, minutes=3, seconds=4, microseconds=50)
COUNTS = {"weeks": 1, "days": 8, "hours": 194, "minutes": 11_643, "seconds": 698_584}
COUNTS |= {"milliseconds": 698_584_000, "microseconds": 698_584_000_050}


@pytest.mark.parametrize(("unit", "count"), COUNTS.items())
def test_counts_round_toward_zero(compute, unit, count):
    result = compute([SPAN, -SPAN, None], lambda cell: getattr(cell.dur, f"full_{unit}")())
    assert result.to_list() == [count, -count, None]


def test_abs(compute):
    assert compute([-SPAN, None], lambda cell: cell.dur.abs()).to_list() == [SPAN, None]


@pytest.mark.parametrize(
    ("value", "iso", "pretty"),
    [
        (timedelta(0), "PT0S", "0µs"),
        (timedelta(weeks=1), "P7D", "7d"),
        (timedelta(minutes=10), "PT10M", "10m"),
        (timedelta(seconds=10), "PT10S", "10s"),
        (timedelta(seconds=1.5), "PT1.5S", "1s 500ms"),
        (timedelta(microseconds=1001), "PT0.001001S", "1001µs"),
        (-SPAN, "-P8DT2H3M4.00005S", "-8d -2h -3m -4s -50µs"),
        (None, None, None),
    ],
)
def test_to_string(compute, value, iso, pretty):
    assert compute([value], lambda cell: cell.dur.to_string()).to_list() == [iso]
    assert compute([value], lambda cell: cell.dur.to_string(format="pretty")).to_list() == [pretty]


def test_errors():
    with pytest.raises(ArgumentValueError, match="format"):
        Column("a", [SPAN]).transform(lambda cell: cell.dur.to_string(format="short"))
    with pytest.raises(LazyComputationError, match="int64"):
        Column("a", [1]).transform(lambda cell: cell.dur.full_days())
