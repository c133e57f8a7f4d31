import datetime as dt
import statistics
from decimal import Decimal
from zoneinfo import ZoneInfo

import numpy as np
import pytest

from safeds_lite import Column, ColumnType, Table
from safeds_lite.exceptions import (
    ArgumentTypeError,
    ArgumentValueError,
    ColumnNotFoundError,
    ColumnTypeError,
    DuplicateColumnError,
    NonNumericColumnError,
)

OF_NUMBERS = {
    "sum": sum,
    "mean": statistics.mean,
    "median": statistics.median,
    "standard_deviation": lambda values: statistics.stdev(values) if len(values) > 1 else None,
}
PICKS = {"min": min, "max": max, "first": lambda values: values[0], "last": lambda values: values[-1]}
COUNTS = {"count": len, "distinct_value_count": lambda values: len(set(values))}
POOLS = {
    "integers": [3, -1, 2**55 + 1, 2**55],
    "floats": [0.5, -2.0, 0.0],
    "booleans": [True, False],
    "text": ["b", "", "a", "None"],
    "bytes": [b"b", b"a"],
    "dates": [dt.date(2024, 1, 2), dt.date(1, 1, 1)],
    "times": [dt.time(3), dt.time(1)],
    "datetimes": [dt.datetime(2024, 1, 2), dt.datetime(9999, 1, 1)],
    "zoned": [dt.datetime(2024, month, 2, tzinfo=ZoneInfo("Europe/Oslo")) for month in (7, 1)],
    "durations": [dt.timedelta(1), dt.timedelta(-1)],
    "decimals": [Decimal("0.12345678901234567890123"), Decimal(2)],
    "nothing": [None],
}


def draw(pool, seed, *, gaps):
    pool = [*pool, *[None] * gaps]
    return [pool[place] for place in np.random.default_rng(seed).integers(len(pool), size=40)]


def by_hand(keys, values, statistic):
    groups = {key: [] for key in keys}
    for key, value in zip(keys, values, strict=True):
        groups[key] += [value] * (value is not None)
    function = (OF_NUMBERS | PICKS | COUNTS)[statistic]
    return [function(group) if group or statistic in COUNTS else None for group in groups.values()]


@pytest.mark.parametrize("gaps", [0, 3])
@pytest.mark.parametrize("kind", POOLS)
def test_any_type_is_picked_and_counted(kind, gaps):
    keys, values = draw(range(15), 0, gaps=1), draw(POOLS[kind], 1, gaps=gaps)
    table = Table({"key": keys, "value": values})
    result = table.aggregate("key", **{name: ("value", name) for name in PICKS | COUNTS})
    for name in PICKS | COUNTS:
        assert result[name].to_list() == by_hand(keys, values, name)
        assert result[name].type == (table["value"].type if name in PICKS else ColumnType.int64())


@pytest.mark.parametrize("gaps", [0, 3])
@pytest.mark.parametrize(
    ("pool", "column_type"),
    [([100, 127, -3], "int8"), ([255, 1], "uint8"), ([7, 1], "uint64"), ([2.0**24, 1.0], "float32"),
     ([True, False], "boolean"), ([None], "null")],
)  # fmt: skip
def test_statistics_of_numbers(pool, column_type, gaps):
    keys, values = draw("abcdefghijkl", 0, gaps=1), draw(pool, 1, gaps=gaps)
    table = Table({"key": keys, "value": Column("value", values, type=getattr(ColumnType, column_type)())})
    result = table.aggregate("key", **{name: ("value", name) for name in OF_NUMBERS})
    assert result["sum"].to_list() == by_hand(keys, values, "sum")
    for name in OF_NUMBERS:
        np.testing.assert_allclose(result[name], np.array(by_hand(keys, values, name), float), rtol=1e-12)


@pytest.mark.parametrize("gaps", [0, 1])
@pytest.mark.parametrize("kind", POOLS)
@pytest.mark.parametrize("by", [["a"], ["a", "b"]])
def test_keys_keep_their_type_and_order_and_no_row_is_lost(by, kind, gaps):
    table = Table({"a": draw(POOLS[kind], 0, gaps=gaps), "b": draw("xy", 1, gaps=gaps), "row": range(40)})
    keys = list(zip(*table[by].to_dict().values(), strict=True))
    result = table.aggregate(by, total=("row", "sum"))
    assert list(zip(*result[by].to_dict().values(), strict=True)) == list(dict.fromkeys(keys))
    assert result["total"].to_list() == by_hand(keys, range(40), "sum")
    assert result[by].schema == table[by].schema == table.aggregate(by).schema
    assert table.slice_rows(length=0).aggregate(by, total=("row", "sum")).schema == result.schema


@pytest.mark.parametrize("gap", [[], [None]])
def test_sums_are_exact_or_raise(gap):
    def total(*values):
        table = Table({"key": [1, *[0] * len([*values, *gap])], "n": [0, *values, *gap]})
        return table.aggregate("key", total=("n", "sum"))["total"][1]

    assert total(2**62, 2**62, -1) == 2**63 - 1
    assert total(2**63, 2**63 - 1) == 2**64 - 1
    for values in [(2**62, 2**62), (-(2**63), -1), (2**63, 2**63), [2**62] * 4]:
        with pytest.raises(ColumnTypeError, match='"total" does not fit into 64 bits'):
            total(*values)


def test_a_key_can_be_counted_and_lists_too():
    table = Table({"key": ["a", None, "a"], "items": [[1], [2], None]})
    result = table.aggregate("key", keys=("key", "count"), items=("items", "count"))
    assert result.to_dict() == {"key": ["a", None], "keys": [2, 0], "items": [1, 1]}


@pytest.mark.parametrize(
    ("by", "columns", "error", "message"),
    [
        ([], {}, ArgumentValueError, "by is empty"),
        ("kee", {}, ColumnNotFoundError, 'Did you mean "key"'),
        ("items", {}, ColumnTypeError, "cannot be compared"),
        ("key", {"key": ("n", "sum")}, DuplicateColumnError, '"key"'),
        ("key", {"x": "sum"}, ArgumentTypeError, r'x=\("amount", "sum"\)'),
        ("key", {"x": ("m", "sum")}, ColumnNotFoundError, '"m"'),
        ("key", {"x": ("n", "std")}, ArgumentValueError, '"standard_deviation"'),
        ("key", {"x": ("key", "sum")}, NonNumericColumnError, 'A sum needs numbers, but the column "key"'),
        ("key", {"x": ("items", "max")}, ColumnTypeError, "cannot be compared"),
    ],
)
def test_mistakes_are_named(by, columns, error, message):
    with pytest.raises(error, match=message):
        Table({"key": ["a"], "n": [1], "items": [[1]]}).aggregate(by, **columns)


def test_the_remedy_for_amounts_works(tmp_path):
    (path := tmp_path / "orders.csv").write_text('key,amount\na,"$1,200.50"\na,$3.00\n')
    with pytest.raises(NonNumericColumnError, match=r'column_types=\{"amount": ColumnType.float64\(\)\}'):
        Table.from_csv_file(path).aggregate("key", total=("amount", "sum"))
    orders = Table.from_csv_file(path, column_types={"amount": ColumnType.float64()})
    assert orders.aggregate("key", total=("amount", "sum"))["total"].to_list() == [1203.5]
