import json
import math
from datetime import datetime

import numpy as np
import pandas as pd
import pyarrow as pa
import pytest
from pyarrow import parquet

from safeds_lite.data.tabular.containers import Table
from safeds_lite.exceptions import ColumnTypeError, DuplicateColumnError, FileFormatError, LimitExceededError


@pytest.fixture
def read_json(tmp_path):
    def read_json(content):
        (tmp_path / "t.json").write_bytes(content if isinstance(content, bytes) else content.encode())
        return Table.from_json_file(tmp_path / "t.json")

    return read_json


@pytest.mark.parametrize(
    ("content", "expected"),
    [
        ("[]", {}),
        ("{}", {}),
        ('{"a": 1}', {"a": [1]}),
        ('\ufeff[{"b": 1},\r\n{"a": "x"}]', {"b": [1, None], "a": [None, "x"]}),
        ('[{"a": 9007199254740993}, {}]', {"a": [2**53 + 1, None]}),
        ('[{"a": 9007199254740993}, {"a": 0.5}, {}]', {"a": ["9007199254740993", "0.5", None]}),
        ('[{"a": 18446744073709551616}]', {"a": ["18446744073709551616"]}),
        ('[{"a": 1}, {"a": "x"}]', {"a": ["1", "x"]}),
        ('[{"a": [1]}, {"a": "x"}]', {"a": ["[1]", "x"]}),
        ('[{"a": NaN}, {"a": Infinity}]', {"a": [None, math.inf]}),
        ('[{"a": "2024-03-01", "b": {"c": [1]}}]', {"a": ["2024-03-01"], "b": [{"c": [1]}]}),
    ],
)
def test_json(read_json, content, expected):
    assert read_json(content).to_dict() == expected


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("", "Line 1 "),
        ('{"a": 1}\n{"a": 2,}', "Line 2 .*one object a row"),
        ("[1, 2]", "1 in place of a row"),
        pytest.param("[" * 100_000, "nesting", id="deep"),
        ('[{"a": "\\ud800"}]', "half of a character"),
        ('[{"a": "é"}]'.encode("cp1252"), "UTF-8"),
    ],
)
def test_json_errors(read_json, content, message):
    with pytest.raises(FileFormatError, match=message):
        read_json(content)


def test_json_with_a_repeated_key(read_json):
    with pytest.raises(DuplicateColumnError):
        read_json('[{"a": 1, "a": 2}]')


@pytest.mark.parametrize(
    "nest",
    [lambda row: row, lambda row: {"a": row}, lambda row: {"a": [row]}, lambda row: {"a": {"b": [[{"c": row}]]}}],
    ids=["top", "object", "list", "deep"],
)
def test_json_with_a_key_for_each_row(read_json, nest):
    with pytest.raises(LimitExceededError, match="40,000 different keys"):
        read_json(json.dumps([nest({f"k{row}": 1}) for row in range(40_000)]))


def test_json_with_one_wide_object_among_many_rows(read_json):
    with pytest.raises(LimitExceededError, match="20,000 different keys"):
        read_json(json.dumps([{"a": dict.fromkeys(range(20_000), 1)}] + [{"a": None}] * 20_000))


def test_a_flipped_bit_in_our_parquet_file_never_gives_other_values(tmp_path):
    random = np.random.default_rng(0)
    table = Table({"x": random.normal(size=2000), "word": random.choice(["a", "b", "c"], 2000)})
    table.to_parquet_file(tmp_path / "t")
    content = (tmp_path / "t.parquet").read_bytes()
    refusal_count = 0
    for position in random.integers(len(content), size=200):
        damaged = bytearray(content)
        damaged[position] ^= 1 << random.integers(8)
        (tmp_path / "t.parquet").write_bytes(damaged)
        try:
            assert list(Table.from_parquet_file(tmp_path / "t").to_dict().values()) == list(table.to_dict().values())
        except FileFormatError:
            refusal_count += 1
    assert refusal_count > 150


def test_parquet_from_another_program(tmp_path):
    parquet.write_table(pa.table({"a": [math.nan], "b": pa.array(["x"]).dictionary_encode()}), tmp_path / "t.parquet")
    assert Table.from_parquet_file(tmp_path / "t").to_dict() == {"a": [None], "b": ["x"]}


def test_parquet_with_a_repeated_name(tmp_path):
    parquet.write_table(pa.table([[1], [2]], ["a", "a"]), tmp_path / "t.parquet")
    with pytest.raises(DuplicateColumnError):
        Table.from_parquet_file(tmp_path / "t")


@pytest.mark.parametrize("content", [b"", b"a,b\n1,2\n", b"PAR1\xff\xff\xff\xff\x04\0\0\0PAR1"])
def test_a_file_that_is_not_parquet(tmp_path, content):
    (tmp_path / "t.parquet").write_bytes(content)
    with pytest.raises(FileFormatError, match=r"t\.parquet"):
        Table.from_parquet_file(tmp_path / "t")


@pytest.mark.parametrize(
    "content",
    [
        '{"a": "x", "b": 3}\r\n\r\n{"a": "y", "b": 12}\r\n',
        '{"a": ["x", "y"], "b": [3, 12]}',
        '{"a": {"7": "x", "2": "y"}, "b": {"2": 12, "7": 3}}',
    ],
)
def test_other_layouts_of_json(read_json, content):
    assert read_json(content).to_dict() == {"a": ["x", "y"], "b": [3, 12]}


@pytest.mark.parametrize("row", [{"a": [1], "b": [1, 2]}, {"a": [1], "b": 2}, {"home": {"x": 1}, "work": {"x": 2}}])
def test_an_object_that_is_no_table_is_one_row(read_json, row):
    assert read_json(json.dumps(row)).to_dict() == {name: [value] for name, value in row.items()}


def test_a_single_json_line_is_one_row(tmp_path):
    (tmp_path / "t.jsonl").write_text('{"a": [1, 2]}\n')
    assert Table.from_json_file(tmp_path / "t.jsonl").to_dict() == {"a": [[1, 2]]}


@pytest.mark.parametrize(
    ("index", "added"),
    [
        (pd.Index([2, 0, 3]), {}),
        (pd.RangeIndex(2001, 2004, name="year"), {"year": [2001, 2002, 2003]}),
        (pd.Index(list("abc"), name="key"), {"key": list("abc")}),
        (pd.Index([3, 1, 4], name="x"), {}),
        (
            pd.MultiIndex.from_arrays([[1, 1, 2], [5, 6, 7], list("abc")], names=["n", None, "key"]),
            {"n": [1, 1, 2], "key": list("abc")},
        ),
        (pd.period_range("2024-01", periods=3, freq="M"), {}),
    ],
)
def test_the_index_of_pandas_is_kept_only_if_it_has_a_name(tmp_path, index, added):
    pd.DataFrame({"x": [3, 1, 4]}, index=index).to_parquet(tmp_path / "t.parquet")
    assert Table.from_parquet_file(tmp_path / "t") == Table(added | {"x": [3, 1, 4]})


@pytest.mark.parametrize("is_index", [False, True])
def test_periods_are_refused_as_from_pandas_does(tmp_path, is_index):
    frame = pd.DataFrame({"month": pd.period_range("2024-01", periods=2, freq="M"), "x": [1, 2]})
    (frame.set_index("month") if is_index else frame).to_parquet(tmp_path / "t.parquet")
    with pytest.raises(ColumnTypeError, match=r'"month".*period'):
        Table.from_parquet_file(tmp_path / "t")


def test_the_times_of_spark(tmp_path):
    times = [datetime(9999, 12, 31), datetime(1, 1, 1, 0, 0, 0, 5)]
    parquet.write_table(pa.table({"at": times}), tmp_path / "t.parquet", use_deprecated_int96_timestamps=True)
    assert Table.from_parquet_file(tmp_path / "t").to_dict() == {"at": times}


@pytest.mark.parametrize("name", ["parts", "parts.parquet"])
def test_a_folder_of_parquet_files(tmp_path, name):
    data = {"shop": ["007", "012", None], "year": [2023, 2024, 2024], "city": ["New York", "a/b", "c"], "x": [1, 2, 3]}
    parquet.write_to_dataset(pa.table(data), tmp_path / name, partition_cols=["shop", "year", "city"])
    (tmp_path / name / "_SUCCESS").touch()
    Table({"x": [9]}).to_parquet_file(tmp_path / name / "_temporary" / "part")
    assert Table.from_parquet_file(tmp_path / name) == Table(data)


def test_files_in_a_folder_that_differ(tmp_path):
    with pytest.raises(FileNotFoundError, match="no file"):
        Table.from_parquet_file(tmp_path)
    Table({"x": [1]}).to_parquet_file(tmp_path / "a")
    Table({"x": [2.5], "y": ["later"]}).to_parquet_file(tmp_path / "b")
    assert Table.from_parquet_file(tmp_path).to_dict() == {"x": [1.0, 2.5], "y": [None, "later"]}
    Table({"x": ["text"]}).to_parquet_file(tmp_path / "c")
    with pytest.raises(FileFormatError, match="differ in type"):
        Table.from_parquet_file(tmp_path)


def test_a_list_of_rows_in_a_file_named_as_json_lines(tmp_path):
    (tmp_path / "rows.jsonl").write_text('[{"a": 1}, {"a": 2}]')
    assert Table.from_json_file(tmp_path / "rows.jsonl").to_dict() == {"a": [1, 2]}


def test_a_long_parquet_file_has_dictionaries_only_where_values_repeat(tmp_path):
    random, rows = np.random.default_rng(0), np.arange(50_000)
    table = Table({"id": rows, "noise": random.random(50_000), "cycle": rows % 5_000, "word": ["a", "b"] * 25_000})
    table.to_parquet_file(tmp_path / "t.parquet")
    stored = parquet.ParquetFile(tmp_path / "t.parquet").metadata.row_group(0)
    assert [stored.column(at).has_dictionary_page for at in range(4)] == [False, False, True, True]
    assert Table.from_parquet_file(tmp_path / "t.parquet") == table
