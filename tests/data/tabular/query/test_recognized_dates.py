"""The CSV reader recognizes dates, so a program that reads dates from text meets dates instead."""

from datetime import UTC, date, datetime, time

import pytest

from safeds_lite import ColumnType, LazyComputationError, Table


@pytest.fixture
def read(tmp_path):
    def column_of(text):
        (tmp_path / "a.csv").write_text(f"a,b\n{text},1\n,2\n")
        return Table.from_csv_file(tmp_path / "a.csv")["a"]

    return column_of


@pytest.mark.parametrize(
    ("text", "function", "value"),
    [
        ("2024-02-03", lambda cell: cell.str.to_date(), date(2024, 2, 3)),
        ("2024-02-03", lambda cell: cell.str.to_date(format=None), date(2024, 2, 3)),
        ("2024-02-03", lambda cell: cell.str.to_date(format="{Y}-{M}-{D}"), date(2024, 2, 3)),
        ("2024-02-03", lambda cell: cell.str.to_datetime(), datetime(2024, 2, 3)),
        ("2024-02-03T04:05:06+01:00", lambda cell: cell.str.to_datetime(), datetime(2024, 2, 3, 3, 5, 6, tzinfo=UTC)),
        (
            "2024-02-03 04:05:06",
            lambda cell: cell.str.to_datetime(format="{Y}-{M}-{D} {h}:{m}:{s}{.f}"),
            datetime(2024, 2, 3, 4, 5, 6),
        ),
        ("14/03/2024", lambda cell: cell.str.to_date(format="{D}/{M}/{Y}"), date(2024, 3, 14)),
        ("14 Mar 2024", lambda cell: cell.str.to_date(format="{D} {M-short} {Y}"), date(2024, 3, 14)),
        (
            "3/14/2024 5:30 PM",
            lambda cell: cell.str.to_datetime(format="{M}/{D}/{Y} {h12}:{m} {AM/PM}"),
            datetime(2024, 3, 14, 17, 30),
        ),
        (
            "2024/03/14 5:30 PM",
            lambda cell: cell.str.to_datetime(format="{Y}/{M}/{D} {h12}:{m} {AM/PM}"),
            datetime(2024, 3, 14, 17, 30),
        ),
        ("04:05", lambda cell: cell.str.to_time(format="{h}:{m}"), time(4, 5)),
    ],
)
def test_they_pass_through(read, text, function, value):
    assert read(text).transform(function).to_list() == [value, None]


@pytest.mark.parametrize(
    ("text", "function", "remedy"),
    [
        ("2024-02-03", lambda cell: cell.str.to_date(format="{Y}-{D}-{M}"), "column_types"),
        ("04:05", lambda cell: cell.str.to_time(format="{m}:{s}"), "column_types"),
        ("2024-02-03 04:05:06", lambda cell: cell.str.to_date(), "dt.date"),
        ("2024-02-03", lambda cell: cell.cast(ColumnType.boolean()), "is_missing"),
    ],
)
def test_another_reading_is_refused(read, text, function, remedy):
    with pytest.raises(LazyComputationError, match=remedy):
        read(text).transform(function)
