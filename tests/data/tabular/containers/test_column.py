import operator
from datetime import date, timedelta
from math import inf, isnan

import numpy as np
import pandas as pd
import pytest

from safeds_lite.data.tabular.containers import Column, Table
from safeds_lite.data.tabular.typing import ColumnType
from safeds_lite.exceptions import (
    ArgumentTypeError,
    ColumnTypeError,
    IndexOutOfBoundsError,
    LazyComputationError,
    LengthMismatchError,
    MissingValuesError,
    NonNumericColumnError,
)

COLUMN = Column("a", [3, 1, None, None, 1, 3, 7])


def test_a_column_is_a_sequence():
    assert (len(COLUMN), COLUMN[0], COLUMN[2], COLUMN[-1], COLUMN.index(1)) == (7, 3, None, 7, 1)
    assert list(reversed(COLUMN)) == list(COLUMN)[::-1] == [7, 3, 1, None, None, 1, 3]
    assert [value in COLUMN for value in (1, 1.0, None, 1.5, "1", object())] == [True, True, True, False, False, False]


@pytest.mark.parametrize("index", [slice(1, 3), slice(-2, 99), slice(3, 1), slice(None, None, -2)])
def test_slices_are_those_of_a_list(index):
    assert COLUMN[index] == Column("a", COLUMN.to_list()[index])


def test_positions_and_masks_pick_rows():
    assert COLUMN[[-1, 0]].to_list() == [7, 3]
    assert COLUMN[np.arange(7) > 4].to_list() == [3, 7]


@pytest.mark.parametrize("index", [7, -8, [7], np.array([True])])
def test_an_index_past_the_end_is_refused(index):
    with pytest.raises(IndexOutOfBoundsError, match="7 rows"):
        COLUMN[index]


@pytest.mark.parametrize(
    "call",
    [
        lambda: Column(1, []),
        lambda: Column("a", [], type=int),
        lambda: COLUMN["a"],
        lambda: COLUMN.all(True),
        lambda: COLUMN.correlation_with([1]),
    ],
)
def test_wrong_arguments_are_refused(call):
    with pytest.raises(ArgumentTypeError):
        call()


@pytest.mark.parametrize(
    ("values", "ignoring", "heeding"),
    [
        ([], [True, False, True, 0], [True, False, True, 0]),
        ([None], [True, False, True, 0], [None, None, None, None]),
        ([1, None], [True, True, False, 1], [None, True, False, None]),
        ([2, None], [False, False, True, 0], [False, None, None, None]),
        ([1, 2], [False, True, False, 1], [False, True, False, 1]),
    ],
)
def test_quantifiers_use_three_valued_logic(values, ignoring, heeding):
    column = Column("a", values)
    methods = [column.all, column.any, column.none, column.count_if]
    assert [method(lambda cell: cell == 1) for method in methods] == ignoring
    assert [method(lambda cell: cell == 1, ignore_unknown=False) for method in methods] == heeding


@pytest.mark.parametrize("predicate", [lambda cell: cell, lambda cell: None])
def test_a_predicate_must_give_a_condition(predicate):
    with pytest.raises(LazyComputationError, match="cell > 0"):
        COLUMN.any(predicate)


@pytest.mark.parametrize(
    "other", ["male", b"m", 1, 0.5, True, np.int8(1), date.min, [1], (1,), np.ones(7), pd.Series([1])]
)
@pytest.mark.parametrize("comparison", [operator.eq, operator.ne, operator.lt, operator.ge])
def test_a_column_is_not_compared_with_values(comparison, other):
    with pytest.raises(ArgumentTypeError, match=r"row\[\.\.\.\].*transform"):
        comparison(COLUMN, other)


@pytest.mark.parametrize(
    "predicate",
    [
        lambda table, row: table["sex"] == "male",
        lambda table, row: "male" != table["sex"],  # noqa: SIM300
        lambda table, row: table["sex"] == table["other"],
        lambda table, row: table["sex"] == None,  # noqa: E711
        lambda table, row: table["sex"] == row["other"],
        lambda table, row: table[["sex"]] == "male",
        lambda table, row: row == "male",
        lambda table, row: row["sex"] in table["other"],
    ],
)
def test_a_predicate_that_reads_the_table_in_place_of_the_row_raises(predicate):
    table = Table({"sex": ["male", "female"], "other": ["male", "male"]})
    with pytest.raises(ArgumentTypeError, match=r"row\[|is_in"):
        table.filter_rows(lambda row: predicate(table, row))
    assert table["sex"] != table["other"]
    assert table["sex"] not in (None, table)


def test_rename_and_transform():
    assert Column("a", [1, None]).rename("b").transform(lambda cell: cell + 1) == Column("b", [2, None])


def test_statistics_leave_out_missing_values():
    assert (COLUMN.min(), COLUMN.max(), COLUMN.mean(), COLUMN.median()) == (1, 7, 3, 3)
    assert (COLUMN.variance(), COLUMN.standard_deviation()) == pytest.approx((6, 6**0.5))
    assert (COLUMN.missing_value_count(), COLUMN.missing_value_ratio()) == (2, 2 / 7)
    assert (COLUMN.stability(), COLUMN.idness()) == (2 / 5, 4 / 7)


@pytest.mark.parametrize("column_type", [ColumnType.int64(), ColumnType.float32()])
def test_distinct_values(column_type):
    column = Column("a", COLUMN, type=column_type)
    assert column.get_distinct_values() == [3, 1, 7]
    assert column.get_distinct_values(ignore_missing_values=False) == [3, 1, None, 7]
    assert (column.distinct_value_count(), column.distinct_value_count(ignore_missing_values=False)) == (3, 4)
    assert (column.mode(), column.mode(ignore_missing_values=False)) == ([1, 3], [None, 1, 3])
    assert column.count_values() == Table({"a": [3, 1, None, 7], "count": [2, 2, 2, 1]})


def test_counting_keeps_its_own_column_and_knows_one_zero():
    assert Column("count", [0.0, -0.0]).count_values() == Table({"count": [0], "count_": [2]})


@pytest.mark.parametrize("values", [[], [None, None]])
@pytest.mark.parametrize("column_type", [ColumnType.int64(), ColumnType.float64()])
def test_statistics_of_nothing(values, column_type):
    column = Column("a", values, type=column_type)
    assert {column.min(), column.max(), column.mean(), column.median(), column.standard_deviation()} == {None}
    assert (column.mode(), column.distinct_value_count()) == ([], 0)
    assert (column.stability(), column.missing_value_ratio()) == (1, 1)


@pytest.mark.parametrize(
    "values",
    [
        ["a", "b"],
        [False, True],
        [date(2020, 1, 1), date(2021, 1, 1)],
        [timedelta(1), timedelta(2)],
        [-inf, 0.5],
        [2**53, 2**53 + 1],
    ],
)
def test_extremes_keep_their_type(values):
    for column in (Column("a", values[::-1]), Column("a", [None, *values])):
        assert repr([column.min(), column.max()]) == repr(values)


def test_statistics_neither_overflow_nor_lose_digits():
    assert Column("a", [2**62] * 3).mean() == 2**62
    assert Column("a", [2**62, 2**62 + 1, 2**62 + 2]).variance() == 1
    assert Column("a", [-(2**63), 2**63 - 1]).variance() == 2**127
    assert Column("a", [-128, 127], type=ColumnType.int8()).variance() == 32512.5
    assert Column("a", [100, 127], type=ColumnType.int8()).median() == 113.5
    assert Column("a", [1e308, 1e308]).median() == 1e308
    assert Column("a", range(256))[np.uint8(255)] == 255
    assert Column("a", [0.1] * 7).standard_deviation() == 0


@pytest.mark.parametrize("method", ["mean", "median", "variance", "standard_deviation"])
@pytest.mark.parametrize("values", [["1"], [True], [None]])
def test_moments_need_numbers(method, values):
    with pytest.raises(NonNumericColumnError, match='"a"'):
        getattr(Column("a", values), method)()


@pytest.mark.parametrize("method", ["min", "mode", "idness", "get_distinct_values"])
def test_lists_cannot_be_compared(method):
    with pytest.raises(ColumnTypeError, match="list values"):
        getattr(Column("a", [[1]]), method)()


@pytest.mark.parametrize("scale", [1, 1e200, 1e-200])
def test_correlation(scale):
    other = Column("b", np.array([1, 3, 2]) * scale)
    assert Column("a", [1, 2, 3]).correlation_with(other) == pytest.approx(0.5)


def test_an_undefined_correlation_is_no_number():
    with pytest.warns(RuntimeWarning, match='"b" is constant'):
        assert isnan(Column("a", range(7)).correlation_with(Column("b", [0.1] * 7)))
    with pytest.raises(MissingValuesError, match="lacks 2, first in row 2"):
        COLUMN.correlation_with(COLUMN)
    with pytest.raises(LengthMismatchError):
        Column("a", [1, 2]).correlation_with(Column("a", [1]))


def test_summary():
    table = Table({"statistic": [1, 3, 5, None], "b": [True, False, True, True], "c": [[1]] * 4, "d": [None] * 4})
    assert table.summarize_statistics().to_dict() == {
        "statistic_": [
            "min",
            "max",
            "mean",
            "median",
            "standard deviation",
            "missing value ratio",
            "stability",
            "idness",
        ],
        "statistic": [1, 5, 3, 3, 2, 0.25, 1 / 3, 1],
        "b": ["false", "true", None, None, None, "0.0", "0.75", "0.5"],
        "c": [None, None, None, None, None, "0.0", None, None],
        "d": [None, None, None, None, None, 1, 1, 0.25],
    }
    assert COLUMN.summarize_statistics() == COLUMN.to_table().summarize_statistics()
    assert Table({}).summarize_statistics() == Table({})


def test_the_median_keeps_the_sign_of_zero():
    assert repr(Column("a", [-1.0, -0.0, 1.0]).median()) == "-0.0"
