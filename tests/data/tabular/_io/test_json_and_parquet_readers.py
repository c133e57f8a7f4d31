import json
import math

import numpy as np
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
