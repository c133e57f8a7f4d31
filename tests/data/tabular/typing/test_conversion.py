from datetime import UTC, date, datetime, time, timedelta
from decimal import Decimal
from math import inf, nan

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc
import pytest

from safeds_lite.data.tabular.containers import Column
from safeds_lite.data.tabular.typing import ColumnType
from safeds_lite.exceptions import ArgumentTypeError, ColumnTypeError

DAY, MIDNIGHT, NOON = date(2020, 1, 2), datetime(2020, 1, 2), datetime(2020, 1, 2, 12)
LONG_DECIMAL = Decimal("0.12345678901234567890123")


@pytest.mark.parametrize(
    ("data", "values", "type_name"),
    [
        ([], [], "null"),
        ([nan], [None], "float64"),
        (np.array([]), [], "float64"),
        ([2**53 + 1, nan], [2**53 + 1, None], "int64"),
        ([2**63, None], [2**63, None], "uint64"),
        ([0.5, 2**60], [0.5, 2**60], "float64"),
        ([2, True], [2, 1], "int64"),
        ([1, "a", True, nan], ["1", "a", "true", None], "string"),
        ([np.str_("a"), pd.NA], ["a", None], "string"),
        ([np.float32(0.5), 16777217], [0.5, 16777217], "float64"),
        ([DAY, NOON], [MIDNIGHT, NOON], "datetime"),
        ([time(1), None], [time(1), None], "time"),
        ([np.datetime64(1001, "ns"), pd.NaT], [pd.Timestamp(1001), None], "datetime"),
        ([np.datetime64("2020-01-02")], [DAY], "date"),
        ([np.timedelta64(1, "ns")], [pd.Timedelta(1)], "duration"),
        ([Decimal("0.1"), Decimal("0.30"), Decimal("NaN")], [0.1, 0.3, None], "float64"),
        ([Decimal(1), 2], [1, 2], "int64"),
        ([LONG_DECIMAL], [LONG_DECIMAL], "decimal128(23, 23)"),
        ([[1], None], [[1], None], "list"),
        ({"x": 1}.keys(), ["x"], "string"),
        (np.array([1, nan, 3, nan])[::-1], [None, 3, None, 1], "float64"),
        (np.array([0.5, nan], np.float16), [0.5, None], "float32"),
        (np.array(["a\0b", "c"]), ["a\0b", "c"], "string"),
        (np.array([b"a\0b"]), [b"a\0b"], "binary"),
        (np.array([1, "NaT"], "timedelta64[D]"), [timedelta(1), None], "duration"),
        (np.array(["2020-01-02", "NaT"], "datetime64[D]"), [DAY, None], "date"),
        (np.ma.array([1, 2], mask=[0, 1]), [1, None], "int64"),
        (np.ma.array(["a", "b"], mask=[0, 1]), ["a", None], "string"),
        (np.ma.array(["a", 1], object, mask=[0, 1]), ["a", None], "string"),
        (np.ma.array([NOON, NOON], "datetime64[s]", mask=[0, 1]), [NOON, None], "datetime"),
        (pd.DatetimeIndex([NOON, None], tz="UTC").as_unit("s"), [NOON.replace(tzinfo=UTC), None], "datetime"),
        (pd.Series([1, None], dtype="Int8"), [1, None], "int8"),
        (pd.Categorical(["b", None, "a"]), ["b", None, "a"], "string"),
        (pa.array([1, nan, None]), [1, None, None], "float64"),
        (pa.array([0, 1, nan])[1:], [1, None], "float64"),
        (pa.array([1, nan]).dictionary_encode(), [1, None], "float64"),
        (pc.run_end_encode(pa.array(["a", "a"])), ["a", "a"], "string"),
    ],
)
def test_values_come_back_exactly(data, values, type_name):
    column = Column("a", data)
    assert (column.to_list(), str(column.type)) == (values, type_name)


def test_a_generator_is_read_once():
    assert Column("a", (value for value in [DAY, NOON])).to_list() == [MIDNIGHT, NOON]


@pytest.mark.parametrize(
    "data",
    [
        [NOON, NOON.replace(tzinfo=UTC)],
        [time(1, tzinfo=UTC)],
        [NOON, 5],
        [timedelta(1), 5],
        [1.5, 2**53 + 1],
        [np.int64(2**53 + 1), 1.5],
        [2**63, -1],
        [2**64],
        ["a", b"b"],
        [[DAY], [NOON]],
        [{"a": 1}, {"b": 2}],
        [object()],
        np.array([1j]),
        np.array([1], "timedelta64[M]"),
        np.array([1001], "datetime64[ps]"),
        pd.period_range("2020", periods=1, freq="M"),
        pd.cut([1, 2], 2),
    ],
)
def test_values_that_would_change_are_refused(data):
    with pytest.raises(ColumnTypeError, match=r'"a".*Convert them'):
        Column("a", data)


@pytest.mark.parametrize("data", ["abc", 1, None, {1, 2}, {"x": 1}, np.zeros((2, 2)), np.array(1)])
def test_what_is_no_sequence_is_refused(data):
    with pytest.raises(ArgumentTypeError, match='values of "a"'):
        Column("a", data)


@pytest.mark.parametrize(
    ("data", "column_type", "values"),
    [
        ([None], ColumnType.date(), [None]),
        ([1.0, None], ColumnType.int8(), [1, None]),
        ([2**60], ColumnType.float64(), [2**60]),
        ([0.1, inf], ColumnType.float32(), [0.10000000149011612, inf]),
        ([1, 0], ColumnType.boolean(), [True, False]),
        (["1"], ColumnType.int64(), [1]),
        (["+1", "-1"], ColumnType.int8(), [1, -1]),
        (["1.5", "-inf", "nan", "1e30"], ColumnType.float64(), [1.5, -inf, None, 1e30]),
        ([1.0, 2.5], ColumnType.string(), ["1.0", "2.5"]),
        (["2020-01-02"], ColumnType.date(), [DAY]),
        (["04:05:06.5", "23:00", None], ColumnType.time(), [time(4, 5, 6, 500_000), time(23), None]),
        ([MIDNIGHT], ColumnType.date(), [DAY]),
        ([NOON.replace(tzinfo=UTC)], ColumnType.datetime(time_zone="Europe/Oslo"), [NOON.replace(tzinfo=UTC)]),
    ],
)
def test_a_given_type_converts(data, column_type, values):
    column = Column("a", data, type=column_type)
    assert (column.to_list(), column.type) == (values, column_type)


@pytest.mark.parametrize(
    ("value", "column_type"),
    [
        (1.5, ColumnType.int64()),
        (inf, ColumnType.int64()),
        (128, ColumnType.int8()),
        (-1, ColumnType.uint64()),
        (2**53 + 1, ColumnType.float64()),
        (2**63 - 1, ColumnType.float64()),
        (1e300, ColumnType.float32()),
        (1e-300, ColumnType.float32()),
        (2, ColumnType.boolean()),
        (1, ColumnType.null()),
        (1, ColumnType.date()),
        ("x", ColumnType.int64()),
        ("0xFF", ColumnType.int8()),
        ("25:00", ColumnType.time()),
        ("04:05:06.1234567", ColumnType.time()),
        ("2020-01-02T00:00Z", ColumnType.datetime()),
        ("5", ColumnType.duration()),
        ("1e999", ColumnType.float64()),
        ("9007199254740993", ColumnType.float64()),
        (NOON, ColumnType.date()),
        (NOON, ColumnType.time()),
        (NOON, ColumnType.datetime(time_zone="UTC")),
        (timedelta(1), ColumnType.string()),
    ],
)
def test_a_given_type_loses_no_value(value, column_type):
    with pytest.raises(ColumnTypeError, match=r'"a" cannot become .* in row 2') as error:
        Column("a", [None, None, value, value], type=column_type)
    assert str(value) in str(error.value)


@pytest.mark.parametrize(
    ("data", "texts"),
    [
        ([1.0, -0.5, None, inf], ["1.0", "-0.5", None, "inf"]),
        ([12345678901.0, 1e15, 1e16, 1e-7], ["12345678901.0", "1000000000000000.0", "1e+16", "1e-7"]),
        (np.array([0.1, 1e11], np.float32), ["0.1", "100000000000.0"]),
    ],
)
def test_a_given_type_and_a_cast_spell_floats_alike(data, texts):
    assert Column("a", data, type=ColumnType.string()).to_list() == texts
    assert Column("a", data).transform(lambda cell: cell.cast(ColumnType.string())).to_list() == texts


@pytest.mark.parametrize(("text", "nearest"), [("0.10000000000000000001", 0.1), ("9007199254740993.00", 2.0**53)])
def test_decimals_round_only_in_a_cast(text, nearest):
    column = Column("a", pa.array([Decimal(text)], pa.decimal128(38, 20)))
    assert column.to_list() == [Decimal(text)]
    assert column.transform(lambda cell: cell.cast(ColumnType.float64())).to_list() == [nearest]
