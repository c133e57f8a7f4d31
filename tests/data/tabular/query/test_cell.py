import itertools
import math
import operator
from datetime import UTC, date, datetime, time, timedelta
from itertools import product
from zoneinfo import ZoneInfo

import numpy as np
import pandas as pd
import pytest

from safeds_lite.data.tabular.containers import Column, Table
from safeds_lite.data.tabular.query import Cell
from safeds_lite.data.tabular.typing import ColumnType
from safeds_lite.exceptions import ArgumentTypeError, ArgumentValueError, LazyComputationError, LengthMismatchError

OSLO = ZoneInfo("Europe/Oslo")
DAY, HOUR = timedelta(days=1), timedelta(hours=1)
ARITHMETIC = [operator.add, operator.sub, operator.mul, operator.truediv, operator.floordiv, operator.mod]
COMPARISONS = [operator.eq, operator.ne, operator.lt, operator.le, operator.gt, operator.ge]


def of_pairs(pairs, operation):
    table = Table({"a": [a for a, _ in pairs], "b": [b for _, b in pairs]})
    return table.add_computed_column("c", lambda row: operation(row["a"], row["b"]))["c"].to_list()


@pytest.mark.parametrize("operation", ARITHMETIC + COMPARISONS)
@pytest.mark.parametrize(("left", "right"), list(product([[7, -7, 2], [7.5, -7.5, 2.0]], repeat=2)))
def test_operators_follow_python(compute, operation, left, right):
    pairs = list(product(left, right))
    assert of_pairs([*pairs, (None, 1), (1, None)], operation) == [operation(a, b) for a, b in pairs] + [None, None]
    assert compute(left, lambda cell: operation(cell, right[1])).to_list() == [operation(a, right[1]) for a in left]
    assert compute(right, lambda cell: operation(left[1], cell)).to_list() == [operation(left[1], b) for b in right]


@pytest.mark.parametrize("operation", [*ARITHMETIC, *COMPARISONS, operator.pow])
def test_a_missing_operand_gives_missing(compute, operation):
    assert compute([1.0, 0.0], lambda cell: operation(cell, None)).to_list() == [None, None]
    assert compute([1, 0], lambda cell: operation(math.nan, cell)).to_list() == [None, None]
    assert compute([None], lambda cell: operation(cell, 0)).to_list() == [None]
    assert compute([None], lambda cell: operation(cell, cell)).to_list() == [None]


@pytest.mark.parametrize(
    ("method", "expected"),
    [
        *{"add": 9, "sub": 5, "mul": 14, "div": 3.5, "mod": 1, "pow": 49, "and_": 2, "or_": 7, "xor": 5}.items(),
        *{"eq": False, "neq": True, "lt": False, "le": False, "gt": True, "ge": True}.items(),
    ],
)
def test_named_operators(compute, method, expected):
    assert compute([7], lambda cell: getattr(cell, method)(2)).to_list() == [expected]


@pytest.mark.parametrize(
    ("values", "function", "expected"),
    [
        ([1, -1, 0], lambda c: c / 0, [math.inf, -math.inf, None]),
        ([1, 0], lambda c: c // 0, [None, None]),
        ([2, 0], lambda c: 7 % c, [1, None]),
        ([1.5, None], lambda c: c % 0, [None, None]),
        ([math.inf, 1.0, None], lambda c: (c - c).is_missing(), [True, False, True]),
        ([2, 3], lambda c: c**c, [4, 27]),
        ([2, 4], lambda c: c**-1, [0.5, 0.25]),
        ([4, -4], lambda c: c**0.5, [2.0, None]),
        ([2.0, None], lambda c: 1**c, [1.0, None]),
        ([2**53 + 1], lambda c: c // 1, [2**53 + 1]),
        ([2**60], lambda c: c * 0.5, [2.0**59]),
        ([True, False], lambda c: c + c, [2, 0]),
        ([-1.5, None], lambda c: -c, [1.5, None]),
        ([-1.5], lambda c: +c, [-1.5]),
        ([-1.5], abs, [1.5]),
        ([-1.5], math.ceil, [-1.0]),
        ([-1.5], math.floor, [-2.0]),
        ([2], lambda c: np.float64(1.5) * c + np.int64(1), [4.0]),
        (["a", None], lambda c: "<" + c + ">", ["<a>", None]),
        ([date(2024, 2, 28)], lambda c: c + 2 * DAY, [date(2024, 3, 1)]),
        ([date(2024, 3, 1)], lambda c: c - date(2024, 2, 28), [2 * DAY]),
        ([date(2024, 3, 1)], lambda c: c + None, [None]),
        ([datetime(2024, 3, 31, 1, tzinfo=OSLO)], lambda c: c + HOUR, [datetime(2024, 3, 31, 3, tzinfo=OSLO)]),
        ([time(3)], lambda c: c - time(2), [HOUR]),
        ([DAY, None], lambda c: 1.5 * c, [36 * HOUR, None]),
        (np.array([2], np.float32), lambda c: c * (25 * HOUR), [50 * HOUR]),
        ([b"a", b"b"], lambda c: c == "a", [True, False]),
        ([DAY], lambda c: c / 24, [HOUR]),
        ([DAY], lambda c: c / 0, [None]),
        ([36 * HOUR], lambda c: c / DAY, [1.5]),
        ([-36 * HOUR], lambda c: c // DAY, [-2]),
        ([-HOUR], lambda c: c % DAY, [23 * HOUR]),
        ([2**53 + 1, 2**53], lambda c: c == 2.0**53, [False, True]),
        ([2**64 - 1], lambda c: c > -1, [True]),
        ([datetime(2024, 1, 1, 0, 30, tzinfo=OSLO)], lambda c: c >= date(2024, 1, 1), [True]),
        ([datetime(2024, 1, 1, 1, tzinfo=OSLO)], lambda c: c == datetime(2024, 1, 1, tzinfo=UTC), [True]),
        ([1, 2, None], lambda c: c.eq(1, propagate_missing_values=False), [True, False, False]),
        ([1, None], lambda c: c.neq(None, propagate_missing_values=False), [True, False]),
        ([0, 3, None], lambda c: ~c, [True, False, None]),
        ([1, 2, None], lambda c: c.is_in({1, 3}), [True, False, None]),
        ([1, 2, None], lambda c: c.is_in([1, None]), [True, False, True]),
        ([1, 2], lambda c: c.is_in([1.5, 2.0]), [False, True]),
        ([-0.0, 1.5], lambda c: c.is_in([0]), [True, False]),
        (["a", "b"], lambda c: c.is_in(Column("b", ["b"])), [False, True]),
        (["a", None], lambda c: c.is_in([]), [False, None]),
        ([1, None], lambda c: Cell.first_not_none([Cell.constant(None), c, 0.5]), [1.0, 0.5]),
        ([1], lambda _: Cell.first_not_none([]), [None]),
        ([1, 2], lambda _: Cell.constant(1, type=ColumnType.string()), ["1", "1"]),
        ([1, 2], lambda _: Cell.constant(2**31 - 1) + 1, [2**31, 2**31]),
        ([1, 2], lambda _: "plain", ["plain", "plain"]),
        ([-1.5, None], lambda c: c**2, [2.25, None]),
        ([2**63], lambda c: c / -2, [-(2.0**62)]),
        ([2024, 2023, 0, None], lambda c: Cell.date(c, 2, 29), [date(2024, 2, 29), None, None, None]),
        ([12, 13, 0], lambda c: Cell.date(9999, c, 31), [date(9999, 12, 31), None, None]),
        ([23, 24, -1], lambda c: Cell.time(c, 0, 0, microsecond=5), [time(23, 0, 0, 5), None, None]),
        ([59, 60], lambda c: Cell.datetime(1, 2, 3, 4, 5, c), [datetime(1, 2, 3, 4, 5, 59), None]),
        (
            [2, 3],
            lambda c: Cell.datetime(2024, 3, 31, c, 30, 0, time_zone="Europe/Oslo"),
            [None, datetime(2024, 3, 31, 1, 30, tzinfo=UTC)],
        ),
        ([1, 2, None], lambda c: Cell.duration(weeks=c, days=-6.5), [12 * HOUR, 180 * HOUR, None]),
    ],
)
def test_expressions(compute, values, function, expected):
    result = compute(values, function).to_list()
    assert result == expected
    assert list(map(type, result)) == list(map(type, expected))


def test_missing_times_from_pandas_do_not_overflow():
    column = Column.from_pandas(pd.Series([datetime(2024, 1, 1), pd.NaT], name="a"))
    assert column.transform(lambda cell: abs(cell - DAY - datetime(2024, 1, 1))).to_list() == [DAY, None]


def test_nanoseconds_survive():
    column = Column("a", pd.Series([pd.Timestamp("2024-01-01 00:00:00.000000001"), pd.NaT]))
    result = column.transform(lambda cell: (cell.dt.replace(day=2) + DAY).dt.to_string())
    assert result.to_list() == ["2024-01-03T00:00:00.000000001", None]


def test_logic_has_three_values():
    pairs = list(product([True, False, None], repeat=2))
    assert of_pairs(pairs, operator.and_) == [True, False, None, False, False, False, None, False, None]
    assert of_pairs(pairs, operator.or_) == [True, True, True, True, False, None, True, None, None]
    assert of_pairs(pairs, operator.xor) == [False, True, None, True, False, None, None, None, None]
    assert Column("a", [None]).transform(lambda cell: False & cell).to_list() == [False]


@pytest.mark.parametrize(
    ("given", "values", "function", "expected", "expected_type"),
    [
        ("int8", [100], lambda c: c + 1, [101], "int8"),
        ("int8", [100], lambda c: c * c, [10_000], "int64"),
        ("int8", [-128], abs, [128], "int64"),
        ("int8", [-128], lambda c: c // -1, [128], "int64"),
        ("uint8", [1], lambda c: c - 2, [-1], "int64"),
        ("uint8", [1], lambda c: -c, [-1], "int64"),
        ("uint64", [2**63], lambda c: c + 1, [2**63 + 1], "uint64"),
        ("int64", [4], lambda c: c / 2, [2.0], "float64"),
        ("float32", [0.5], lambda c: c * 3, [1.5], "float32"),
        ("float32", [0.5], lambda c: c * 1e300, [5e299], "float64"),
        ("float32", [0.1], lambda c: c == 0.1, [True], "boolean"),
    ],
)
def test_result_types(compute, given, values, function, expected, expected_type):
    result = compute(values, function, getattr(ColumnType, given)())
    assert (result.to_list(), str(result.type)) == (expected, expected_type)


@pytest.mark.parametrize(
    ("values", "target", "expected"),
    [
        ([1.9, -1.9, None], "int64", [1, -1, None]),
        ([1.0, 12345678901.5], "string", ["1.0", "12345678901.5"]),
        ([2**53 + 1], "float64", [2.0**53]),
        (["+1", "-2"], "int8", [1, -2]),
        ([0, 2], "boolean", [False, True]),
        ([None], "date", [None]),
        (["2024-02-29"], "date", [date(2024, 2, 29)]),
        ([1], "date", [date(1970, 1, 2)]),
        ([date(1970, 1, 2)], "int64", [1]),
        ([datetime(2050, 7, 1, 0, 30, tzinfo=OSLO)], "date", [date(2050, 7, 1)]),
        ([datetime(2024, 1, 1, tzinfo=OSLO)], "string", ["2024-01-01 00:00:00.000000+01:00"]),
        ([time(1, 2, 3, 4)], "string", ["01:02:03.000004"]),
    ],
)
def test_cast(compute, values, target, expected):
    assert compute(values, lambda cell: cell.cast(getattr(ColumnType, target)())).to_list() == expected


@pytest.mark.parametrize(
    ("values", "function", "message"),
    [
        ([2**62], lambda c: c * 2, "64 bits.*float64"),
        ([2**63 - 1], lambda c: c + 1, "64 bits"),
        ([-(2**63)], lambda c: -c, "64 bits"),
        ([-(2**63)], lambda c: c // -1, "64 bits"),
        ([1.0], lambda c: c * 10**20, "Write it as a float"),
        ([10], lambda c: c**19, "64 bits"),
        ([date.max], lambda c: c + DAY, "years 1 to 9999"),
        (["a"], lambda c: c + 1.5, r"\+ on string and float64. Convert"),
        ([1], lambda c: c == "1", "== on int64 and string"),
        ([1], lambda c: c.is_in(["1"]), "int64.*string"),
        (["1"], lambda c: c.is_in([1]), "string.*int64"),
        ([1.5], lambda c: c & True, "parentheses"),
        ([datetime(2024, 1, 1, tzinfo=OSLO)], lambda c: c < datetime(2024, 1, 1), "Europe/Oslo"),
        ([300], lambda c: c.cast(ColumnType.uint8()), "uint8"),
        ([1e300], lambda c: c.cast(ColumnType.float32()), "1e.300 is no float32"),
        (["0xFF"], lambda c: c.cast(ColumnType.int8()), '"0xFF" is no int8'),
        (["2023-02-29"], lambda c: c.cast(ColumnType.date()), '"2023-02-29" is no date'),
        ([10**7], lambda c: c.cast(ColumnType.date()), "is no date"),
        ([1.5], lambda c: Cell.date(2024, c, 1), "whole numbers"),
        ([2], lambda c: Cell.datetime(2024, 10, 27, c, 30, 0, time_zone="Europe/Oslo"), "occurs twice"),
    ],
)
def test_what_cannot_be_computed_raises(values, function, message):
    with pytest.raises(LazyComputationError, match=message):
        Column("a", values).transform(function)


@pytest.mark.parametrize(
    "function",
    [
        lambda c: c > 0 and c < 2,
        lambda c: not c,
        lambda c: 1 if c else 2,
        lambda c: 0 < c < 2,
        lambda c: c in [1, 2],
        lambda c: c in {1, 2},
        lambda c: "a" in c,
    ],
)
def test_a_cell_is_no_boolean(function):
    with pytest.raises(ArgumentTypeError, match=r"& for and, \| for or"):
        Column("a", [1]).transform(function)


@pytest.mark.parametrize(
    "function",
    [
        lambda c: c == [1],
        lambda c: [c],
        lambda c: f"id-{c}",
        lambda c: c.is_in("ab"),
        lambda c: c.cast(int),
        lambda c: Cell.first_not_none(c),
    ],
)
def test_wrong_kinds_of_argument_raise(function):
    with pytest.raises(ArgumentTypeError):
        Column("a", [1]).transform(function)


def test_unknown_time_zone_raises():
    with pytest.raises(ArgumentValueError, match="Europe/Oslo"):
        Cell.datetime(2024, 1, 1, 0, 0, 0, time_zone="Europe/Olso")


def test_cells_of_different_tables_do_not_mix():
    kept = []
    Column("a", [1]).transform(lambda cell: kept.append(cell))
    for function in (lambda cell: cell + kept[0], lambda _: kept[0]):
        with pytest.raises(LengthMismatchError):
            Column("a", [1, 2]).transform(function)


def test_repr_and_annotation():
    assert repr(Cell.constant("a")) == 'Cell(string, "a")'
    assert Cell[int].__origin__ is Cell


@pytest.mark.parametrize("operation", [operator.add, operator.sub, operator.mul, operator.floordiv, operator.mod])
@pytest.mark.parametrize("dtype", ["int8", "int64"])
def test_integers_at_the_ends_of_their_type_are_exact_or_raise(dtype, operation):
    low, high = int(np.iinfo(dtype).min), int(np.iinfo(dtype).max)
    root = math.isqrt(high)
    for left, right in itertools.product([low, -root - 1, -1, 1, root, root + 1, high], repeat=2):
        table = Table({"a": np.array([1, left], dtype), "b": np.array([1, right], dtype)})
        for function in (lambda row: operation(row["a"], row["b"]), lambda row, b=right: operation(row["a"], b)):
            if -(2**63) <= operation(left, right) < 2**63:
                assert table.slice_rows(start=1).add_computed_column("c", function)["c"][0] == operation(left, right)
            else:
                with pytest.raises(LazyComputationError, match="64 bits"):
                    table.add_computed_column("c", function)


@pytest.mark.parametrize("operation", [operator.and_, operator.or_, operator.xor])
def test_conditions_without_gaps_are_combined(operation):
    left, right = [True, True, False, False], [True, False, True, False]
    result = Table({"a": left, "b": right}).add_computed_column("c", lambda row: operation(row["a"], row["b"]))
    assert result["c"].to_list() == list(map(operation, left, right))
