"""Dates and amounts as people write them."""

from datetime import UTC, date, datetime

import pytest

from safeds_lite import ColumnType
from safeds_lite.exceptions import ArgumentValueError, ColumnNotFoundError, FileFormatError

DAYS = [date(2024, 3, 14), date(2024, 4, 2)]
MOMENTS = [datetime(2024, 3, 14, 9, 5), datetime(2024, 4, 2, 17, 30)]
FLOATS = {"v": ColumnType.float64()}


def file_of(values):
    return "v,n\n" + "".join(f'"{value}",1\n' for value in values)


@pytest.mark.parametrize(
    ("values", "expected"),
    [
        (["14/03/2024", "02/04/2024"], DAYS),
        (["3/14/2024", "4/2/2024"], DAYS),
        (["14.03.2024", "2.4.2024"], DAYS),
        (["14-03-2024", "02-04-2024"], DAYS),
        (["2024/03/14", "2024/04/02"], DAYS),
        (["2024-3-14", "2024-4-2"], DAYS),
        (["14 Mar 2024", "2 Apr 2024"], DAYS),
        (["14MAR2024", "02APR2024"], DAYS),
        (["March 14, 2024", "April 2, 2024"], DAYS),
        (["1 May 2024", "2 June 2024"], [date(2024, 5, 1), date(2024, 6, 2)]),
        (["1 May 2024", "NA"], [date(2024, 5, 1), None]),
        (["31/12/9999", "01/02/1500"], [date(9999, 12, 31), date(1500, 2, 1)]),
        (["3/14/2024 9:05", "4/2/2024 17:30"], MOMENTS),
        (["3/14/2024 9:05:00 AM", "4/2/2024 5:30:00 PM"], MOMENTS),
        (["2024-03-14 01:05:00 -0800", "2024-04-02 18:30:00 +0100"], [each.replace(tzinfo=UTC) for each in MOMENTS]),
        (["01/02/2024"] * 5000 + ["13/02/2024"], [date(2024, 2, 1)] * 5000 + [date(2024, 2, 13)]),
    ],
)
def test_dates_that_one_format_fits(read, values, expected):
    assert read(file_of(values)).to_dict()["v"] == expected


@pytest.mark.parametrize(
    "values",
    [["14/03/2024", "03/14/2024"], ["30/02/2024"], ["14/03/2024", "today"], ["1.2.10", "1.3.11"], ["14/03/0000"]],
)
def test_text_that_no_format_fits(read, values):
    assert read(file_of(values)).to_dict()["v"] == values


@pytest.mark.parametrize(
    ("values", "date_format", "expected"),
    [
        (["01/03/2024", "02/04/2024"], "{D}/{M}/{Y}", [date(2024, 3, 1), date(2024, 4, 2)]),
        (["01/03/2024", "02/04/2024"], {"v": "{M}/{D}/{Y}"}, [date(2024, 1, 3), date(2024, 2, 4)]),
        (["3/14/24", "4/2/24"], "{M}/{D}/{Y99}", DAYS),
        (["1.3.2024 9:05"], "%d.%m.%Y %H:%M", [datetime(2024, 3, 1, 9, 5)]),
    ],
)
def test_dates_in_doubt_stay_text_until_their_format_is_given(read, values, date_format, expected):
    with pytest.warns(UserWarning, match=r'"v".*date_format=.*ColumnType.string'):
        assert read(file_of(values)).to_dict()["v"] == values
    assert read(file_of(values), date_format=date_format).to_dict() == {"v": expected, "n": [1] * len(values)}
    assert read(file_of(values), column_types={"v": ColumnType.string()}).to_dict()["v"] == values


def test_a_date_format_leaves_other_columns_alone(read):
    table = read("day,price,iso\n20240314,20240101,2024-03-14\n20240402,5,2024-04-02\n", date_format="{Y}{M}{D}")
    assert table.to_dict() == {"day": DAYS, "price": [20240101, 5], "iso": DAYS}


def test_a_value_outside_the_date_format(read):
    content = file_of(["14/03/2024", "02/04/2024", "31/02/2024"])
    with pytest.raises(FileFormatError, match=r'Line 4 .*missing_values=\["31/02/2024"\]'):
        read(content, date_format="{D}/{M}/{Y}")
    assert read(content, date_format="{D}/{M}/{Y}", missing_values=["31/02/2024"]).to_dict()["v"] == [*DAYS, None]


@pytest.mark.parametrize("date_format", ["DD/MM/YYYY", "{D}/{M}", "{D}/{D}/{Y}", "{Q}{Y}", "{Y} {h12}", 5, {"v": "x"}])
def test_a_bad_date_format(read, date_format):
    with pytest.raises(ArgumentValueError, match="date_format"):
        read(file_of(["x"]), date_format=date_format)


def test_a_date_format_for_an_unknown_column(read):
    with pytest.raises(ColumnNotFoundError):
        read(file_of(["x"]), date_format={"w": "{Y}"})


def test_column_types_read_dates_only_beyond_doubt(read):
    types = {"v": ColumnType.datetime()}
    assert read(file_of(["14/03/2024"]), column_types=types).to_dict()["v"] == [datetime(2024, 3, 14)]
    with pytest.raises(FileFormatError, match="date_format="):
        read(file_of(["01/03/2024"]), column_types=types)


@pytest.mark.parametrize(
    ("values", "expected"),
    [
        (["$1,200.00", "$75.50", "($2,000.00)", "-$5", "$-6", "$(7)"], [1200, 75.5, -2000, -5, -6, -7]),
        (["$1,200", "0", "NA"], [1200, 0, None]),
        (["8.9%", "12%", "-0.5 %"], [8.9, 12, -0.5]),
        (["1.200,50 €", "7\u00a0€", "1 300 €"], [1200.5, 7, 1300]),
        (["12 kg", "1.5kg"], [12, 1.5]),
        (["1 year", "2 years"], [1, 2]),
        (["USD 5", "USD 1,000.5"], [5, 1000.5]),
    ],
)
def test_amounts_are_text_unless_asked_for(read, values, expected):
    assert read(file_of(values)).to_dict()["v"] == values
    assert read(file_of(values), column_types=FLOATS).to_dict()["v"] == expected


@pytest.mark.parametrize("values", [["$5", "€7"], ["5%", "0.07"], ["5", "7%"], ["12 kg", "5 lb"], ["$5", "$5K"]])
def test_mixed_units_are_refused(read, values):
    with pytest.raises(FileFormatError, match=r"Line 3 "):
        read(file_of(values), column_types=FLOATS)


def test_an_amount_whose_mark_is_in_doubt(read):
    with pytest.raises(FileFormatError, match="decimal="):
        read(file_of(["1.200 €"]), column_types=FLOATS)
    assert read(file_of(["1.200 €"]), column_types=FLOATS, decimal=",").to_dict()["v"] == [1200]


@pytest.mark.parametrize(("odd", "number"), [("(1.75)", -1.75), ("1.75-", -1.75), ("\uff13\uff0e\uff15", 3.5)])
def test_numbers_with_odd_signs(read, odd, number):
    values = ["-2.5"] * 20 + [odd]
    with pytest.warns(UserWarning, match=r"ColumnType.float64\(\)"):
        assert read(file_of(values)).to_dict()["v"] == values
    assert read(file_of(values), column_types=FLOATS).to_dict()["v"][-2:] == [-2.5, number]


def test_a_dot_is_missing_among_numbers_only(read):
    assert read("a,b\n1,x\n.,.\n2,y\n").to_dict() == {"a": [1, None, 2], "b": ["x", ".", "y"]}


@pytest.mark.parametrize("name", ["day", "Order date", "paid_date", "startDate"])
def test_dates_that_a_spreadsheet_saved_as_numbers(read, name):
    content = f"{name},v\n45365,a\n,b\n36526,c\n"
    with pytest.warns(UserWarning, match=r"ColumnType.date\(\).*ColumnType.int64\(\)"):
        read(content)
    as_dates = read(content, column_types={name: ColumnType.date()})
    assert [day and day.isoformat() for day in as_dates[name]] == ["2024-03-14", None, "2000-01-01"]
    assert read(content, column_types={name: ColumnType.int64()})[name].to_list() == [45365, None, 36526]


def test_other_numbers_are_not_taken_for_days(read):
    content = "salary,candidate,days,day\n45365,45365,45365,23449\n"
    assert read(content).to_numpy().tolist() == [[45365, 45365, 45365, 23449]]
    with pytest.raises(FileFormatError, match="23449"):
        read(content, column_types={"day": ColumnType.date()})
