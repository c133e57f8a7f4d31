import csv
import datetime as dt
import json
import math
import random

import duckdb
import numpy as np
import pandas as pd
import pyarrow as pa
import pytest

from safeds_lite.data.tabular.containers import Table
from safeds_lite.data.tabular.typing import ColumnType
from safeds_lite.exceptions import ArgumentValueError, ColumnTypeError, FileExtensionError

FORMATS = ["csv", "json", "parquet"]
FORMULAS = ["=1+1", "+A1", "-2+3", "-2-3", "@SUM(A1)", " =1", "\t=1", "-x\n(1)", "'=1", "''=1"]
ORDINARY = ["@name", "-5", "+5.5", "-1e-5", "-", "--", "+47 123 456", "a=b", "'tis", "'", "'-5"]
TIMES = {
    "date": [dt.date(1, 1, 1), None],
    "time": [dt.time(1, 2, 3, 4), None],
    "naive": [dt.datetime(2024, 3, 1), None],
    "utc": [dt.datetime(2024, 3, 1, 1, 2, 3, 4, dt.UTC), None],
    "duration": [dt.timedelta(days=-1, microseconds=5), dt.timedelta()],
}


def write(table, path, extension, **options):
    getattr(table, f"to_{extension}_file")(path, **options)


def read(path, extension):
    return getattr(Table, f"from_{extension}_file")(path)


@pytest.fixture
def round_trip(tmp_path):
    def round_trip(table, extension, **options):
        write(table, tmp_path / "data", extension, **options)
        return read(tmp_path / "data", extension)

    return round_trip


@pytest.mark.parametrize("extension", FORMATS)
@pytest.mark.parametrize(
    "data",
    [
        {},
        {"a": [None, None]},
        {"a": [None, 1, None, 2, None]},
        {"a": [None, "x", "", None], "b": [None, None, "", None]},
        {"a": [2**63 - 1, -(2**63), None], "b": [2**64 - 1, 0, 1], "c": [True, False, None]},
        {"a": [1.0, 2.0], "b": [1e21, 1e22], "c": [math.inf, -math.inf], "d": [5e-324, 1.7976931348623157e308]},
        {"a": ["007", "1"], "b": [" a ", " "], "c": ["NA", "NA"], "d": ["", ""], "e": ["1,5", "2,5"]},
        {"a": ['"', "\\", "x\r\ny", "\0", "\u00a0é😀", "\ufeff"]},
        {"a": ["x;y", "x|y", "x\ty"]},
        {"": [None], " a": [1], "b;c": [2], '"': [3], "=d": [4], "'=d": [5], "e\nf": [6]},
        {"a": [1], "": [2]},
        {"a": FORMULAS + ORDINARY},
    ],
)
def test_values_survive(round_trip, data, extension):
    assert round_trip(Table(data), extension) == Table(data)


@pytest.mark.parametrize("extension", FORMATS)
def test_floats_survive_exactly(round_trip, extension):
    floats = np.frombuffer(np.random.default_rng(0).bytes(8 * 110_000), np.float64)
    table = Table({"double": floats, "single": np.full(len(floats), 0.1, np.float32)})
    assert round_trip(table, extension).to_dict() == table.to_dict()


@pytest.mark.parametrize("separator", ",;\t|")
def test_random_text_survives_csv(round_trip, separator):
    generator = random.Random(0)

    def text():
        return "".join(generator.choices("x ,;|\t\"'\r\n=-@(é\u00a0", k=generator.randrange(4)))

    for _ in range(60):
        names = [text() for _ in range(generator.randint(1, 3))]
        data = {name: [generator.choice([text(), text(), None]) for _ in range(3)] for name in names}
        assert round_trip(Table(data), "csv", separator=separator).to_dict() == data


def test_floats_between_semicolons_are_not_ambiguous(round_trip):
    table = Table({"a": [1.234, -12.345], "b": [1, 2]})
    assert round_trip(table, "csv", separator=";") == table


@pytest.mark.parametrize("extension", ["csv", "parquet"])
@pytest.mark.parametrize("data", [TIMES, {"a": [], "b": []}])
def test_times_and_bare_names_survive(round_trip, data, extension):
    assert round_trip(Table(data), extension) == Table(data)


def test_nanoseconds_survive_csv(round_trip):
    table = Table({"at": pa.array([1], pa.timestamp("ns")), "span": pa.array([-1], pa.duration("ns"))})
    assert round_trip(table, "csv") == table


def test_parquet_keeps_every_type(round_trip):
    numeric = ["int8", "int16", "int32", "uint8", "uint16", "uint32", "uint64", "float32"]
    table = Table(
        {name: pa.array([1, None], name) for name in numeric}
        | {"oslo": pa.array([0, None], pa.timestamp("us", "Europe/Oslo")), "bytes": [b"\xff", None]}
        | {"list": [[1, 2], None], "struct": [{"a": 1}, None]}
    )
    assert round_trip(table, "parquet") == table


def test_csv_is_quoted_only_where_needed(tmp_path):
    Table({"a": [1, None], "b": ["x y", ""], "c": [1.0, 0.5], "d": ['1,"2"', None]}).to_csv_file(tmp_path / "t")
    assert (tmp_path / "t.csv").read_text() == 'a,b,c,d\n1,x y,1.0,"1,""2"""\n,"",0.5,\n'


@pytest.mark.parametrize(("escape_formulas", "prefix"), [(True, "'"), (False, "")])
def test_only_formulas_get_an_apostrophe(tmp_path, escape_formulas, prefix):
    Table({"=name": FORMULAS + ORDINARY}).to_csv_file(tmp_path / "t.csv", escape_formulas=escape_formulas)
    with (tmp_path / "t.csv").open(newline="") as file:
        written = [field for (field,) in csv.reader(file)]
    assert written == [prefix + formula for formula in ["=name", *FORMULAS]] + ORDINARY


def test_column_types_keep_text_that_looks_like_numbers(tmp_path):
    table = Table({"version": ["1.10", "1.1", "NA"]})
    table.to_csv_file(tmp_path / "t")
    assert Table.from_csv_file(tmp_path / "t", column_types={"version": ColumnType.string()}) == table


def test_json_is_a_list_of_rows(tmp_path):
    Table(TIMES | {"list": [[1], None], "float": [math.inf, 1.0]}).to_json_file(tmp_path / "t")
    assert json.loads((tmp_path / "t.json").read_text(), parse_constant=pytest.fail) == [
        {
            "date": "0001-01-01",
            "time": "01:02:03.000004",
            "naive": "2024-03-01 00:00:00.000000",
            "utc": "2024-03-01 01:02:03.000004Z",
            "duration": "-PT86399.999995S",
            "list": [1],
            "float": math.inf,
        },
        {"date": None, "time": None, "naive": None, "utc": None, "duration": "PT0S", "list": None, "float": 1.0},
    ]


@pytest.mark.parametrize(
    ("extension", "value"), [("csv", b"x"), ("csv", [1]), ("json", b"x"), ("json", [b"x"]), ("parquet", {})]
)
def test_a_failed_write_leaves_the_old_file(tmp_path, extension, value):
    write(Table({"a": [1]}), tmp_path / "t", extension)
    with pytest.raises(ColumnTypeError):
        write(Table({"a": [value]}), tmp_path / "t", extension)
    assert read(tmp_path / "t", extension) == Table({"a": [1]})
    assert len(list(tmp_path.iterdir())) == 1


@pytest.mark.parametrize("extension", FORMATS)
@pytest.mark.parametrize(
    "value", ["INTERVAL 1 MONTH", "[INTERVAL 1 MONTH]", "uuid()", "MAP {1: 2}", "1.5::DECIMAL(38, 20)", "'101'::BIT"]
)
def test_each_duckdb_type_is_written_or_refused_by_us(tmp_path, extension, value):
    table = Table.from_arrow(duckdb.sql(f"SELECT {value} AS a"))
    try:
        write(table, tmp_path / "t", extension)
    except ColumnTypeError:
        assert not list(tmp_path.iterdir())
    else:
        assert read(tmp_path / "t", extension).row_count == 1


@pytest.mark.parametrize("extension", FORMATS)
class TestPaths:
    def test_folders_and_the_extension_are_added(self, tmp_path, extension):
        write(Table({"a": [1]}), str(tmp_path / "new" / "t"), extension)
        assert read(tmp_path / "new" / f"t.{extension}", extension) == Table({"a": [1]})

    def test_another_extension_is_refused(self, tmp_path, extension):
        with pytest.raises(FileExtensionError, match=extension):
            write(Table({}), tmp_path / "t.png", extension)
        with pytest.raises(FileExtensionError, match=extension):
            read(tmp_path / "t.png", extension)

    def test_a_missing_file(self, tmp_path, extension):
        with pytest.raises(FileNotFoundError, match="absent"):
            read(tmp_path / "absent", extension)

    def test_a_url_is_refused(self, tmp_path, extension):
        url = (tmp_path / "t").as_uri()
        with pytest.raises(ArgumentValueError, match="local"):
            write(Table({}), url, extension)
        with pytest.raises(ArgumentValueError, match="local"):
            read(url, extension)

    def test_a_table_outlives_its_file(self, tmp_path, extension):
        write(Table({"a": ["x"]}), tmp_path / "t", extension)
        table = read(tmp_path / "t", extension)
        (tmp_path / f"t.{extension}").write_text("changed")
        assert table.to_dict() == {"a": ["x"]}


@pytest.mark.parametrize("suffix", ["gz", "bz2", "xz"])
def test_a_compressed_csv_file(tmp_path, suffix):
    Table({"a": [1, 2]}).to_csv_file(path := tmp_path / f"rows.csv.{suffix}")
    assert pd.read_csv(path).to_dict("list") == {"a": [1, 2]}
