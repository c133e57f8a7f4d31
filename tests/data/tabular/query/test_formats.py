import random
from datetime import UTC, date, datetime, time, timedelta
from zoneinfo import ZoneInfo

import pytest

from safeds_lite.data.tabular.containers import Column
from safeds_lite.exceptions import ArgumentValueError, LazyComputationError

MOMENT = datetime(1, 2, 3, 4, 5, 6, 7, tzinfo=UTC)
FULL = "{Y}-{M}-{D} {h}:{m}:{s}{.f}{z}"
SPELLINGS = {
    "{Y}|{_Y}|{^Y}": "0001|   1|1",
    "{Y99}|{_Y99}|{^Y99}": "01| 1|1",
    "{M}|{_M}|{^M}|{M-full}|{M-short}": "02| 2|2|February|Feb",
    "{W}|{_W}|{^W}": "05| 5|5",
    "{D}|{_D}|{^D}": "03| 3|3",
    "{DOW}|{DOW-full}|{DOW-short}": "6|Saturday|Sat",
    "{DOY}|{_DOY}|{^DOY}": "034| 34|34",
    "{h}|{_h}|{^h}": "04| 4|4",
    "{h12}|{_h12}|{^h12}|{AM/PM}|{am/pm}": "04| 4|4|AM|am",
    "{m}|{_m}|{^m}|{s}|{_s}|{^s}": "05| 5|5|06| 6|6",
    "{.f}|{ms}|{us}|{ns}": ".000007|000|000007|000007000",
    "{z}|{:z}|{u}": "+0000|+00:00|-62132730894",
    "\\{ } \\\\ %Y (é.*)\n\t\\": "{ } \\ %Y (é.*)\n\t\\",
    "": "",
}


@pytest.mark.parametrize(("format", "text"), SPELLINGS.items())
def test_every_specifier_is_written_and_read(compute, format, text):
    assert compute([MOMENT, None], lambda cell: cell.dt.to_string(format=format)).to_list() == [text, None]
    read = compute([f"0001-02-03 04:05:06.000007Z {text}"], lambda c: c.str.to_datetime(format=f"{FULL} {format}"))
    assert read.to_list() == [MOMENT]


@pytest.mark.parametrize(
    ("value", "format", "text"),
    [
        (date(1, 2, 3), "iso", "0001-02-03"),
        (time(4, 5), "iso", "04:05:00"),
        (time(4, 5, 6, 500_000), "iso", "04:05:06.500"),
        (datetime(2024, 2, 3), "iso", "2024-02-03T00:00:00.000000"),
        (datetime(2024, 2, 3, tzinfo=ZoneInfo("America/St_Johns")), "iso", "2024-02-03T00:00:00.000000-03:30"),
        (time(0), "{h12} {AM/PM}", "12 AM"),
        (time(12), "{h12} {AM/PM}", "12 PM"),
    ],
)
def test_writing(compute, value, format, text):
    assert compute([value, None], lambda cell: cell.dt.to_string(format=format)).to_list() == [text, None]


@pytest.mark.parametrize(
    ("kind", "format", "text", "expected"),
    [
        ("date", "iso", "2024-02-29", date(2024, 2, 29)),
        ("date", "iso", " 2024-2-3", date(2024, 2, 3)),
        ("date", "iso", "2023-02-29", None),
        ("date", "iso", "0000-01-01", None),
        ("date", "iso", "24-01-01", None),
        ("datetime", "iso", "now", None),
        ("datetime", "iso", "2024-02-03T04:05:60", None),
        ("time", "{m}:{s}", "05:60", None),
        ("date", "iso", "2024-01-01T12:00", None),
        ("date", "{D}.{M}.{Y}", "31.04.2024", None),
        ("date", "{D}.{M}.{Y}", "01x02x2024", None),
        ("date", "{Y}{M}{D}", "20240203", date(2024, 2, 3)),
        ("date", "{M-short} {Y}", "FEB 2024", date(2024, 2, 1)),
        ("date", "{Y99}", "69", date(2069, 1, 1)),
        ("date", "{Y99}", "70", date(1970, 1, 1)),
        ("date", "{Y}/{DOY}", "2024/366", date(2024, 12, 31)),
        ("date", "{Y}/{DOY}", "2023/366", None),
        ("date", "{DOW-short} {Y}-{M}-{D}", "Mon 2024-02-03", None),
        ("date", "{Y} {Y}", "2024 2023", None),
        ("time", "iso", "04:05", time(4, 5)),
        ("time", "iso", "04:05:06.123456789", time(4, 5, 6, 123_456)),
        ("time", "iso", "24:00:00", None),
        ("time", "{h12}:{m} {AM/PM}", "12:05 am", time(0, 5)),
        ("time", "{h12}:{m} {AM/PM}", "4:05 PM", time(16, 5)),
        ("time", "{h12}:{m} {AM/PM}", "13:05 PM", None),
        ("time", "{s}.{ms}", "06.007", time(0, 0, 6, 7000)),
        ("time", "{s}.{ms}", "06.7", None),
        ("datetime", "iso", "2024-02-03 04:05:06.5", datetime(2024, 2, 3, 4, 5, 6, 500_000)),
        ("datetime", "iso", "2024-02-03", datetime(2024, 2, 3)),
        ("datetime", "iso", "2024-02-03T04:05-01:30", datetime(2024, 2, 3, 5, 35, tzinfo=UTC)),
        ("datetime", "iso", "2024-02-30T04:05Z", None),
        ("datetime", "{u}", "-1", datetime(1969, 12, 31, 23, 59, 59)),
    ],
)
def test_reading_does_not_depend_on_other_rows(compute, kind, format, text, expected):
    for others in ([], ["x"], ["2023-02-31", None]):
        result = compute([*others, text], lambda cell: getattr(cell.str, f"to_{kind}")(format=format))
        assert result.to_list() == [None] * len(others) + [expected]


@pytest.mark.parametrize("format", ["iso", "{^D} {M-full} {Y}, {h12}.{m}.{s}{.f} {am/pm}", "{Y}{DOY}{h}{m}{s}{us}"])
def test_round_trip(format):
    generator = random.Random(0)
    values = [datetime.min + timedelta(microseconds=generator.randrange(3 * 10**17)) for _ in range(500)]
    column = Column("a", values).transform(lambda cell: cell.dt.to_string(format=format).str.to_datetime(format=format))
    assert column.to_list() == values


@pytest.mark.parametrize(
    ("values", "function", "error", "message"),
    [
        ([MOMENT], lambda c: c.dt.to_string(format="{Y"), ArgumentValueError, "cannot use {Y "),
        ([MOMENT], lambda c: c.dt.to_string(format="{y}"), ArgumentValueError, "specifiers are {Y}"),
        ([date.min], lambda c: c.dt.to_string(format="{h}"), LazyComputationError, "lack a part"),
        ([datetime.min], lambda c: c.dt.to_string(format="{z}"), LazyComputationError, "no time zone"),
        (["1"], lambda c: c.str.to_date(format="{h}"), ArgumentValueError, "cannot use {h}"),
        (["1"], lambda c: c.str.to_date(format="%Y-%m-%d"), ArgumentValueError, "no specifier"),
        (["1"], lambda c: c.str.to_date(format="{Y} {W}"), ArgumentValueError, "which day"),
        (["1"], lambda c: c.str.to_time(format="{h12}:{m}"), ArgumentValueError, "AM/PM"),
        (["1.2.2024"], lambda c: c.str.to_date(format=None), LazyComputationError, '"1.2.2024" is no date'),
        (["2024-01-01T00:00Z", "2024-01-01T00:00"], lambda c: c.str.to_datetime(), LazyComputationError, "offset"),
    ],
)
def test_errors(values, function, error, message):
    with pytest.raises(error, match=message):
        Column("a", values).transform(function)
