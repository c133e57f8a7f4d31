"""Files without a header or with more than one. Each remedy that a message gives is followed."""

import re

import pytest

from safeds_lite import Table
from safeds_lite.exceptions import FileFormatError, LengthMismatchError

VISITS = {"city": ["Oslo", "Rome"], "visits": [3, 12]}


def advised_skip(message):
    return int(re.search(r"skip_rows=(\d+)", str(message))[1])


@pytest.mark.parametrize(
    "content",
    [
        "5.1,3.5,red\n4.9,3.0,blue\n6.2,2.9,red\n",
        "0,0,yes\n1,0,no\n1,1,no\n",
        "1,Oslo,x\n2,Rome,y\n3,Lima,z\n",
        "Oslo,2019,a\nRome,2020,b\nLima,2020,c\n",
        "2024-03-01,Oslo,\n2024-03-02,Rome,5\n2024-03-03,Lima,6\n",
        "14/03/2024,Oslo,NA\n15/03/2024,Rome,5\n16/03/2024,Lima,6\n",
        '"5.1","3.5","red"\n"4.9","3.0","blue"\n"6.2","2.9","red"\n',
        "1,5;true;x\n2,5;false;y\n3,5;true;z\n",
        "low,big,a\nlow,small,b\nhigh,big,c\n",
    ],
)
def test_a_file_without_a_header(read, content):
    with pytest.raises(FileFormatError, match=r"Line 1 .*has_header=False.*column_names="):
        read(content)
    numbered, named = read(content, has_header=False), read(content, column_names=["a", "b", "c"])
    assert (numbered.column_names, numbered.row_count) == (["column_1", "column_2", "column_3"], 3)
    assert named.to_dict() == dict(zip("abc", numbered.to_dict().values(), strict=True))


@pytest.mark.parametrize(
    "content",
    [
        "country,2019,2020\nNorway,5.3,5.4\nItaly,59,58\n",
        "0,1,2\n5,6,7\n8,9,3\n",
        ",0,1\n0,0.5,1.5\n1,2.5,3.5\n",
        "1,2,3\n0.5,6,7\n8,9,3\n",
        "0\n5\n7\n",
        "id,400.5,401.5\n1,0.1,0.2\n2,0.3,0.4\n",
        "place,1/22/2020,1/23/2020\nOslo,1,2\nRome,3,4\n",
        "word,kind\nword,noun\nrun,verb\n",
    ],
)
def test_unusual_names_are_still_a_header(read, content):
    table = read(content)
    assert (table.column_names, table.row_count) == (content.split("\n")[0].split(","), 2)


def test_has_header_is_obeyed(read):
    assert read("5.1,3.5\n4.9,3.0\n", has_header=True).to_dict() == {"5.1": [4.9], "3.5": [3.0]}


@pytest.mark.parametrize(
    "data",
    [
        {"5.1": [4.9, 6.2], "7": [1, 2]},
        {"true": [True, False]},
        {"a": ["a", "x"], "b": ["b", "y"]},
        {"1": ["x y ", " z"], "2": [1, 2]},
    ],
)
def test_the_header_of_a_file_that_we_wrote_is_believed(tmp_path, data):
    Table(data).to_csv_file(tmp_path / "t")
    assert Table.from_csv_file(tmp_path / "t").to_dict() == data


def test_column_names_above_a_header(read):
    content = "a,b\nOslo,3\nRome,12\n"
    with pytest.warns(UserWarning, match="has_header=True"):
        read(content, column_names=list(VISITS))
    assert read(content, column_names=list(VISITS), has_header=True).to_dict() == VISITS
    assert read(content, column_names=list(VISITS), has_header=False).row_count == 3


@pytest.mark.parametrize("names", [["a"], ["a", "b", "c"]])
def test_the_number_of_column_names_must_fit(read, names):
    with pytest.raises(LengthMismatchError, match="2 fields"):
        read("1,2\n3,4\n", column_names=names)


@pytest.mark.parametrize(
    "above",
    [
        "Visits\n\n",
        "Visits,\n,\n",
        '"Visits, by city"\n',
        ",X1\n",
        "# Exported: today\n# By: us\n",
        "\n\nVisits\n",
        "sep=,\nVisits\n",
    ],
)
def test_lines_above_the_header(read, above):
    content = above + "city,visits\nOslo,3\nRome,12\n"
    with pytest.raises(FileFormatError, match="skip_rows") as error:
        read(content)
    assert read(content, skip_rows=advised_skip(error.value)).to_dict() == VISITS


def test_two_full_header_rows(read):
    content = "place,number\ncity,visits\nOslo,3\nRome,12\n"
    with pytest.warns(UserWarning, match="Line 2") as caught:
        read(content)
    assert read(content, skip_rows=advised_skip(caught[0].message)).to_dict() == VISITS


def test_a_row_of_units(read):
    content = "city,visits\n,a day\nOslo,3\nRome,12\n"
    with pytest.warns(UserWarning, match="units, pass skip_rows=2 and column_names=.*has_header=True"):
        read(content)
    assert read(content, skip_rows=2, column_names=list(VISITS)).to_dict() == VISITS
    assert read(content, has_header=True).to_dict()["visits"] == ["a day", "3", "12"]


def test_the_row_names_of_r(read):
    expected = {"": ["x", "y"], "kg": [2.5, 3.5], "kind": ["a", "b"]}
    assert read('"kg","kind"\n"x",2.5,"a"\n"y",3.5,"b"\n').to_dict() == expected
    unquoted = "kg,kind\nx,2.5,a\ny,3.5,b\n"
    with pytest.raises(FileFormatError, match="skip_rows=1 and has_header=False"):
        read(unquoted)
    assert list(read(unquoted, skip_rows=1, has_header=False).to_dict().values()) == list(expected.values())


def test_nameless_columns_with_values_get_names(read):
    assert read("label,column_3,,,\nham,see you,,,\nspam,win,a prize,now,\nham,later,,,\n").to_dict() == {
        "label": ["ham", "spam", "ham"],
        "column_3": ["see you", "win", "later"],
        "column_3_": [None, "a prize", None],
        "column_4": [None, "now", None],
    }


def test_a_header_with_gaps_above_full_columns(read):
    content = "a,,\n1,2,3\n4,5,6\n"
    with pytest.raises(FileFormatError, match="has_header=True"):
        read(content)
    assert read(content, has_header=True).to_dict() == {"a": [1, 4], "column_2": [2, 5], "column_3": [3, 6]}


@pytest.mark.parametrize("last", ["Total,20,16", "SUM,,16", "Grand total,20,5.33", ",20,16", "Yhteensä,20,16"])
def test_a_row_of_totals(read, last):
    with pytest.warns(UserWarning, match=r"last row .*slice_rows\(length=table.row_count - 1\)"):
        table = read(f"city,visits,spent\nOslo,3,10.5\nRome,12,4\nLyon,5,1.5\n{last}\n")
    assert table.slice_rows(length=table.row_count - 1).to_dict()["city"] == ["Oslo", "Rome", "Lyon"]


@pytest.mark.parametrize(
    "content",
    [
        "a,b\n1,1\n2,2\n3,3\n",
        "a,b\n0,1\n1,0\n0,0\n1,1\n",
        "firm,n\nShell,3\nBP,4\nTotal,5\n",
        "a,b\n1,5\n2,5\n3,5\n6,5\n",
    ],
)
def test_a_chance_sum_is_no_total(read, content):
    assert read(content).row_count == content.count("\n") - 1


@pytest.mark.parametrize(
    ("content", "advice", "options", "expected"),
    [
        ("v\n1,5\n2,5\n", 'separator=";"', {"separator": ";"}, [1.5, 2.5]),
        ("v;w\n1.234;1\n", 'decimal=","', {"decimal": ","}, [1234]),
        ("v\ncafé\n".encode("cp1252"), 'encoding="cp1252"', {"encoding": "cp1252"}, ["café"]),
        ("v\ncafé\n".encode("utf-16"), 'encoding="utf-16"', {"encoding": "utf-16"}, ["café"]),
        ('v:w\n"a":1\n', "separator=", {"separator": ":"}, ["a"]),
    ],
)
def test_other_remedies(read, content, advice, options, expected):
    with pytest.raises(FileFormatError, match=advice):
        read(content)
    assert read(content, **options).to_dict()["v"] == expected
