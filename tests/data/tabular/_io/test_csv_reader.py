import datetime as dt
import math

import pytest

from safeds_lite.data.tabular.containers import Table
from safeds_lite.data.tabular.typing import ColumnType
from safeds_lite.exceptions import (
    ArgumentTypeError,
    ArgumentValueError,
    ColumnNotFoundError,
    DuplicateColumnError,
    FileFormatError,
)

AB = {"a": [1, 3], "b": [2, 4]}


def column_file(values, separator=","):
    return f"v{separator}n\n" + "".join(f"{value}{separator}1\n" for value in values)


@pytest.mark.parametrize(
    "content",
    [
        "a,b\n1,2\n3,4",
        "a;b\n1;2\n3;4\n",
        "a\tb\n1\t2\n3\t4\n",
        "a,\tb\n1,\t2\n3,\t4\n",
        "sep=;\na;b\n1;2\n3;4\n",
        '\ufeff"sep=|"\r\na|b\r\n1|2\r\n3|4\r\n',
        "a|b\n1|2\n3|4\n",
        "\ufeffa,b\r\n1,2\r\n3,4\r\n",
        "a,b\r1,2\r3,4\r",
        '"a","b"\n"1","2"\n"3","4"\n',
        " a , b \n 1, 2\n3\u00a0,\t4 \n",
        '"a", "b"\n "1" , "2"\n3, 4\n',
        "\n,\n\na,b\n1,2\n\n   \n,\n , \n3,4\n,\n,,\n\n",
        "a,b,\n1,2,\n3,4,\n",
        "a,b,,\n1,2,,\n3,4,,\n",
        "a,b\n1,2,\n3,4,\n",
        "a,b,\n1,2\n3,4\n",
        ",a,b\n,1,2\n,3,4\n",
        '"a","b"\n1,2\n\n  \n3,4\n',
    ],
)
def test_layouts_give_the_same_table(read, content):
    assert read(content) == Table(AB)


@pytest.mark.parametrize(
    ("content", "expected"),
    [
        ("", {}),
        ("\n \n", {}),
        ("a,b\rx,3\r\r,7\r", {"a": ["x", None], "b": [3, 7]}),
        ("a,b\n99999999999999999999,1\n,2\nx,3\n", {"a": ["99999999999999999999", None, "x"], "b": [1, 2, 3]}),
        ("a,b", {"a": [], "b": []}),
        ("a,b\n\n", {"a": [], "b": []}),
        ("my item\nred apple\ngreen pear\n", {"my item": ["red apple", "green pear"]}),
        ("v\n1\n\n2\n\n", {"v": [1, None, 2]}),
        ("v\na\nb;c\nd\n", {"v": ["a", "b;c", "d"]}),
        ("price, net;b\n1,5;2\n", {"price, net": [1.5], "b": [2]}),
        ("x|y,z\n1,2\n", {"x|y": [1], "z": [2]}),
        ("'a';it's\n1;2\n", {"'a'": [1], "it's": [2]}),
        ('"a\nb",c\n"x\r\ny, z",1\n', {"a\nb": ["x\r\ny, z"], "c": [1]}),
        ('a,b\n12",x "y" z\n3",w\n', {"a": ['12"', '3"'], "b": ['x "y" z', "w"]}),
        ('a, b\n1, "x, y"\n2, " z "\n', {"a": [1, 2], "b": ["x, y", " z "]}),
        (",a\n0,5\n", {"": [0], "a": [5]}),
        ("é,ü\nß,1\n", {"é": ["ß"], "ü": [1]}),
    ],
)
def test_layouts(read, content, expected):
    assert read(content).to_dict() == expected


@pytest.mark.parametrize(
    ("values", "type_name", "expected"),
    [
        (["0", "-5", ""], "int64", [0, -5, None]),
        (["+5", "-3"], "int64", [5, -3]),
        (["\u22121.5", "2"], "float64", [-1.5, 2.0]),
        (["9007199254740993", "NA"], "int64", [2**53 + 1, None]),
        (["18446744073709551615", "1"], "uint64", [2**64 - 1, 1]),
        (["1"] * 5000 + ["2.5"], "float64", [1.0] * 5000 + [2.5]),
        (["1.5", "NA", "n/a", "?", "#N/A", "NaN", '""'], "float64", [1.5] + [None] * 6),
        (["0.5", "-.5", "5.", "+1.5", "1e5", "0"], "float64", [0.5, -0.5, 5.0, 1.5, 1e5, 0.0]),
        (["1e-3", "2E+05", "0e+00"], "float64", [0.001, 2e5, 0.0]),
        (["inf", "-Infinity", "1"], "float64", [math.inf, -math.inf, 1.0]),
        (["1.234", "5.678"], "float64", [1.234, 5.678]),
        (['"1,234.5"', "7"], "float64", [1234.5, 7.0]),
        (['"1,234,567"', '"1,234"'], "int64", [1234567, 1234]),
        (['" 5"', "6"], "int64", [5, 6]),
        (["TRUE", "false", "NA"], "boolean", [True, False, None]),
        (["2024-03-01", "NA"], "date", [dt.date(2024, 3, 1), None]),
        (["2024-03-01", "2024-03-01T10:30"], "datetime", [dt.datetime(2024, 3, 1), dt.datetime(2024, 3, 1, 10, 30)]),
        (["2024-03-01 10:00:00+01:00"], "datetime", [dt.datetime(2024, 3, 1, 9, tzinfo=dt.UTC)]),
        (["10:30", "23:59:59.5"], "time", [dt.time(10, 30), dt.time(23, 59, 59, 500_000)]),
        (["PT90S", "-PT0.5S"], "duration", [dt.timedelta(seconds=90), dt.timedelta(seconds=-0.5)]),
        (["", " "], "null", [None, None]),
        (["NA", "EU", "None", "", '""'], "string", ["NA", "EU", "None", None, ""]),
    ],
)
def test_types(read, values, type_name, expected):
    column = read(column_file(values)).get_column("v")
    assert (str(column.type), column.to_list()) == (type_name, expected)


@pytest.mark.parametrize("prefix_count", [0, 20])
@pytest.mark.parametrize(
    "values",
    [
        ["007", "7"],
        ["-01"],
        ["01.5"],
        ["0x1F"],
        ["1e5", "12E3"],
        ["+4712345678"],
        ["18446744073709551616"],
        ["18446744073709551615", "-1"],
        ["9007199254740993", "0.5"],
        ["1.0e999"],
        ["1.0e-999"],
        ["about 50", "NA"],
        ["1.5", "nan(1)"],
        ["1.2.3"],
        ["+-1", "-1"],
        ["1_000"],
        ["1'2"],
        ["٣"],
        ["-"],
        ["true", "1"],
        ["T", "F"],
        ["2024-02-30"],
        ["0000-01-01"],
        ["2024-03-01 10:00Z", "2024-03-01 10:00"],
        ["10:30", "11"],
        ["25:00"],
    ],
    ids=" ".join,
)
def test_text_stays_where_a_type_would_lose_something(read, values, prefix_count):
    values = ["1"] * prefix_count + values
    assert read(column_file(values)).to_dict()["v"] == values


def test_markers_alone_are_text(read):
    assert read(column_file(["NA", "None"])).to_dict()["v"] == ["NA", "None"]


@pytest.mark.parametrize(
    ("content", "options", "expected"),
    [
        ("v;w\n1,5;1\n2;1\n", {}, [1.5, 2.0]),
        ("v;w\n1.234,5;1\n", {}, [1234.5]),
        ("v;w\n1\u202f234,5;1\n", {}, [1234.5]),
        ("v;w\n1'234.5;1\n", {}, [1234.5]),
        ("v;w\n1,5E-03;1\n", {}, [0.0015]),
        ("v;w\n1.234;0,5\n", {}, [1234]),
        ("v;w\n1,234;0,5\n", {}, [1.234]),
        ("v;w\n1.234;0.5\n", {}, [1.234]),
        ("v;w\n1.5;0,5\n", {}, [1.5]),
        ("v;w\n1.5;1\n1,5;1\n", {}, ["1.5", "1,5"]),
        ("v\tw\n1.234\t1\n", {}, [1.234]),
        ("v;w\n1.234;1\n", {"decimal": ","}, [1234]),
        ("v;w\n1.234;1\n", {"decimal": "."}, [1.234]),
        ("v;w\n1.5;1\n", {"decimal": ","}, ["1.5"]),
        ('v,w\n"1,5",1\n', {}, ["1,5"]),
        ('v,w\n"1,234",1\n', {}, ["1,234"]),
        ('v,w\n"1,234",0.5\n', {}, [1234]),
        ('v,w\n"1,5",1\n', {"decimal": ","}, [1.5]),
    ],
)
def test_decimal_marks(read, content, options, expected):
    assert read(content, **options).to_dict()["v"] == expected


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("v;w\n5;1\n1.234;1\n", r'Line 3 .*"1.234".*"v".*decimal='),
        ("v\tw\n1,234\t1\n", r'Line 2 .*"1,234".*decimal='),
        ("v;w\n1,234;1.10\n", r'Line 2 .*"1,234".*decimal='),
        ("v\tw\n1.234\t1,2\n", r'Line 2 .*"1.234".*decimal='),
        ("u;v;w\n0.5;1.234;0,5\n", r'Line 2 .*"1.234".*decimal='),
        ("a,b\n1,2\n3,4,5\n", r'Line 3 .* 3 fields.* has 2: "3,4,5"'),
        ('a,b\r\n"x\r\ny",2\r\n\r\n3\r\n', r"Line 5 .* 1 field,.* has 2"),
        ("a,b\n1,2,\n3,4,5\n", r"3 fields.* has 2"),
        ("Sales\n\na,b\n1,2\n3,4\n", r"line 1 is a title, pass skip_rows=2"),
        ("Sales\n\na;b\n1;2\n3;4\n", r"line 1 is a title, pass skip_rows=2"),
        ("Sales, 2024\n\na;b;c\n1,5;2;3\n3,5;4;5\n", r"line 1 is a title, pass skip_rows=2"),
        ("Sales,\n,\na,b\n1,2\n", r"line 1 is a title, pass skip_rows=2"),
        ("Size,,Cost,\nw,h,net,tax\n1,2,3,4\n", r"line 1 is a title, pass skip_rows=1"),
        ("v\n1,5\n2,5\n", r'Line 2 .*separator=";"'),
        ('a,b\n1,"x\n2,y\n', r'Line 2 .*quote.*"x'),
        ('a,b\n1,"x\n2,"y\n', r"Line 2 .*quote"),
        ('a,b\n1,2\n"Big" Joe,3\n', r'Line 3 .*"Big" Joe'),
        ("a\ntea\ncafé\n".encode("cp1252"), r"Line 3 .*0xe9.*encoding="),
        pytest.param(b"a,b\n" + b"x,1\n" * 9000 + b"caf\xe9\n", r"Line 9002 .*0xe9.*encoding=", id="late byte"),
        ("a,b\n".encode("utf-16"), r"Line 1 .*encoding="),
        ("a,b\n".encode("utf-16-le"), r"Line 1 .*encoding="),
    ],
)
def test_errors_name_the_line_and_the_remedy(read, content, message):
    with pytest.raises(FileFormatError, match=message):
        read(content)


@pytest.mark.parametrize("header", ["a,a", "a, a "])
def test_repeated_names_are_refused(read, header):
    with pytest.raises(DuplicateColumnError):
        read(f"{header}\n1,2\n")


@pytest.mark.parametrize(
    ("content", "options", "expected"),
    [
        ("a\ncafé\n".encode("cp1252"), {"encoding": "cp1252"}, {"a": ["café"]}),
        ("a\tb\n1\t2\n3\t4\n".encode("utf-16"), {"encoding": "utf-16"}, AB),
        ('"Sales\n\na;b\n1;2\n3;4\n', {"skip_rows": 2}, AB),
        ("a\n1\n", {"skip_rows": 10**12}, {}),
        ('a b\n1 "2"\n3 4\n', {"separator": " "}, AB),
        ("a;b\n1;2\n", {"separator": ","}, {"a;b": ["1;2"]}),
        ("a, b\n x, 1\n", {"strip_spaces": False}, {"a": [" x"], " b": [1]}),
        ("a,b\n-999,-\n1,x\n,y\n", {"missing_values": ["-", -999]}, {"a": [None, 1, None], "b": [None, "x", "y"]}),
        ("a\n1\nNA\n", {"missing_values": []}, {"a": ["1", "NA"]}),
        ("a\n1\ngone\n", {"missing_values": "gone"}, {"a": [1, None]}),
    ],
)
def test_options(read, content, options, expected):
    assert read(content, **options).to_dict() == expected


@pytest.mark.parametrize(
    ("values", "column_type", "expected"),
    [
        (["1.10", "NA"], ColumnType.string(), ["1.10", "NA"]),
        (["007", "NA", "2.0", "+3"], ColumnType.int8(), [7, None, 2, 3]),
        (["1e5", "2"], ColumnType.float32(), [1e5, 2.0]),
        (["1,5"], ColumnType.float64(), [1.5]),
        (["1", "false"], ColumnType.boolean(), [True, False]),
        (["2024-03-01"], ColumnType.datetime(), [dt.datetime(2024, 3, 1)]),
        (
            ["2024-03-01 09:00Z"],
            ColumnType.datetime(time_zone="Europe/Oslo"),
            [dt.datetime(2024, 3, 1, 9, tzinfo=dt.UTC)],
        ),
        (["x"], ColumnType.binary(), [b"x"]),
        ([""], ColumnType.int64(), [None]),
        ([""], ColumnType.duration(), [None]),
        ([], ColumnType.time(), []),
    ],
)
def test_column_types(read, values, column_type, expected):
    column = read(column_file(values, ";"), column_types={"v": column_type}).get_column("v")
    assert (column.type, column.to_list()) == (column_type, expected)


@pytest.mark.parametrize(
    ("values", "column_type"),
    [
        (["1", "about 50"], ColumnType.int64()),
        (["1", "1.5"], ColumnType.int64()),
        (["1", "300"], ColumnType.int8()),
        (["1", "1e60"], ColumnType.float32()),
        (["2024-03-01", "01/02/2024"], ColumnType.date()),
        (["", "x"], ColumnType.null()),
    ],
)
def test_a_value_outside_its_column_type_is_named(read, values, column_type):
    with pytest.raises(FileFormatError, match=f'Line 3 .*"{values[1]}".*column_types'):
        read(column_file(values), column_types={"v": column_type})


@pytest.mark.parametrize(
    ("options", "error"),
    [
        ({"separator": ";;"}, ArgumentValueError),
        ({"separator": '"'}, ArgumentValueError),
        ({"decimal": ";"}, ArgumentValueError),
        ({"encoding": "klingon"}, ArgumentValueError),
        ({"encoding": None}, ArgumentTypeError),
        ({"skip_rows": -1}, ArgumentValueError),
        ({"column_types": {"a": int}}, ArgumentTypeError),
        ({"column_types": ["a"]}, ArgumentTypeError),
        ({"column_types": {"z": ColumnType.int64()}}, ColumnNotFoundError),
    ],
)
def test_bad_options_are_refused(read, options, error):
    with pytest.raises(error):
        read("a\n1\n", **options)


def test_quoted_line_breaks_in_a_large_file(read):
    note = "first line\n" + "x" * 1000
    assert read(column_file([f'"{note}"'] * 10_000)).to_dict()["v"] == [note] * 10_000


def test_a_huge_field(read):
    assert read(column_file(["x" * 10_000_000, "y"])).to_dict()["v"] == ["x" * 10_000_000, "y"]


@pytest.mark.parametrize("prefix", ["x", "xx"])
def test_windows_line_breaks_inside_quotes_in_a_large_file(read, prefix):
    notes = [prefix + "\r\n" * 499 + "x" * (1 + len(prefix) % 2)] * 5000
    assert read(column_file([f'"{note}"' for note in notes])).to_dict()["v"] == notes


def test_one_late_value_types_only_its_own_among_many_long_columns(tmp_path):
    columns = {f"x{at}": list(range(at, at + 9_000)) for at in range(20)}
    columns["x9"][-1] = None
    columns["x18"] = [*map(str, columns["x18"][:-1]), "007"]
    rows = (
        ",".join("" if value is None else str(value) for value in row) for row in zip(*columns.values(), strict=True)
    )
    (tmp_path / "t.csv").write_text("\n".join([",".join(columns), *rows]))
    assert Table.from_csv_file(tmp_path / "t.csv").to_dict() == columns
