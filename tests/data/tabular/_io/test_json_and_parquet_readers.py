import json
import math

import pyarrow as pa
import pytest
from pyarrow import parquet

from safeds_lite.data.tabular.containers import Table
from safeds_lite.exceptions import DuplicateColumnError, FileFormatError, LimitExceededError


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
        ('{"a": 1}\n{"a": 2}', "Line 2 .*one object a row"),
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


def test_json_with_a_key_for_each_row(read_json):
    with pytest.raises(LimitExceededError, match="20,000 different keys"):
        read_json(json.dumps([{str(row): 1} for row in range(20_000)]))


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
