import datetime as dt
import sys

import openpyxl
import pytest

from safeds_lite import ColumnType, Table
from safeds_lite.exceptions import ArgumentValueError, FileFormatError, MissingDependencyError

VISITS = [["city", "visits"], ["Oslo", 3], ["Rome", 12]]
EXPECTED = {"city": ["Oslo", "Rome"], "visits": [3, 12]}


@pytest.fixture
def read_sheets(tmp_path):
    def read_sheets(*sheets, **options):
        book = openpyxl.Workbook()
        book.remove(book.active)
        for number, rows in enumerate(sheets):
            sheet = book.create_sheet(f"sheet {number}")
            for row in rows:
                sheet.append(row)
        book.save(tmp_path / "t.xlsx")
        return Table.from_excel_file(tmp_path / "t", **options)

    return read_sheets


@pytest.mark.parametrize(
    ("cells", "expected"),
    [
        (["007", "012"], ["007", "012"]),
        (["12", 3], [12, 3]),
        ([1.234, 2], [1.234, 2.0]),
        ([1e20, 1e-7], [1e20, 1e-7]),
        (["1,5", "NA"], [1.5, None]),
        ([True, None], [True, None]),
        ([dt.date(2024, 3, 14), None], [dt.date(2024, 3, 14), None]),
        (["14/03/2024", "02/04/2024"], [dt.date(2024, 3, 14), dt.date(2024, 4, 2)]),
        ([dt.datetime(2024, 3, 14), dt.datetime(2024, 3, 14, 9, 5)],) * 2,
        ([dt.time(9, 5), dt.time(17, 30)],) * 2,
        ([dt.timedelta(hours=30), dt.timedelta(days=2)],) * 2,
        ([' a\t"b"\nc', " d "], [' a\t"b"\nc', "d"]),
        ([1, "#DIV/0!"], ["1", "#DIV/0!"]),
        ([1, "#N/A"], [1, None]),
    ],
)
def test_cells_are_typed_as_in_a_csv_file(read_sheets, cells, expected):
    values = read_sheets([["v", "n"], *([cell, 1] for cell in cells)]).to_dict()["v"]
    assert (values, list(map(type, values))) == (expected, list(map(type, expected)))


def test_options(read_sheets):
    rows = [["Title"], [1.5, "1.234", "01/02/2024", 98001, "-"]]
    table = read_sheets(
        rows,
        skip_rows=1,
        column_names=list("abcde"),
        decimal=",",
        date_format="{D}/{M}/{Y}",
        column_types={"d": ColumnType.string()},
        missing_values="-",
    )
    assert table.to_dict() == {"a": [1.5], "b": [1234], "c": [dt.date(2024, 2, 1)], "d": ["98001"], "e": [None]}


def test_a_table_away_from_the_corner_and_under_a_title(read_sheets):
    rows = [[], [None, "Visits"], [], *([None, *row] for row in VISITS)]
    with pytest.raises(FileFormatError, match=r"Line 2 .*skip_rows=3"):
        read_sheets(rows)
    assert read_sheets(rows, skip_rows=3).to_dict() == EXPECTED


def test_sheets(read_sheets):
    notes = [["Read me"], ["The data is on the next sheet."]]
    assert read_sheets(VISITS, notes).to_dict() == EXPECTED
    with pytest.warns(UserWarning, match='sheet=.*"sheet 1"'):
        read_sheets(notes, VISITS)
    assert read_sheets(notes, VISITS, sheet="sheet 1") == read_sheets(notes, VISITS, sheet=1) == Table(EXPECTED)
    assert read_sheets([]) == Table({})
    for sheet in "other", 1:
        with pytest.raises(ArgumentValueError, match="sheet must be one of"):
            read_sheets(VISITS, sheet=sheet)


@pytest.mark.parametrize("content", [b"", b"a,b\n1,2\n", b"PK\x03\x04broken"])
def test_a_file_that_is_no_workbook(tmp_path, content):
    (tmp_path / "t.xlsx").write_bytes(content)
    with pytest.raises(FileFormatError, match=r"t\.xlsx"):
        Table.from_excel_file(tmp_path / "t.xlsx")


def test_the_extra_is_named(monkeypatch):
    monkeypatch.setitem(sys.modules, "python_calamine", None)
    with pytest.raises(MissingDependencyError, match=r'"excel".*pip install python-calamine'):
        Table.from_excel_file("t.xlsx")
