import copy
import pickle
from contextlib import suppress
from datetime import UTC, date, datetime, time, timedelta

import duckdb
import numpy as np
import pandas as pd
import polars as pl
import pyarrow as pa
import pytest

from safeds_lite.data.tabular.containers import Column, Table
from safeds_lite.data.tabular.typing import ColumnType
from safeds_lite.exceptions import ArgumentTypeError, ArgumentValueError, DuplicateColumnError, ImmutableError

NOON = datetime(2020, 1, 2, 12)
EVERY_TYPE = Table.from_columns(
    [
        Column("int", [2**53 + 1, 0, None]),
        Column("uint8", [1, 2, None], type=ColumnType.uint8()),
        Column("float", [0.1, 2, None]),
        Column("float32", [0.5, 2, None], type=ColumnType.float32()),
        Column("boolean", [True, False, None]),
        Column("string", ["None", "", None]),
        Column("binary", [b"\0", b"", None]),
        Column("date", [date(1, 1, 1), date(2020, 1, 2), None]),
        Column("datetime", [NOON, datetime.min, None]),
        Column("instant", [NOON.replace(tzinfo=UTC)] * 2 + [None], type=ColumnType.datetime(time_zone="Europe/Oslo")),
        Column("duration", [timedelta(1), timedelta(0), None]),
        Column("time", [time(1), time(0), None]),
        Column("list", [[1], [], None]),
        Column("null", [None] * 3),
    ]
)


@pytest.mark.parametrize(("start", "length"), [(0, 3), (0, 2), (2, 1), (0, 0)])
@pytest.mark.parametrize(
    "round_trip",
    [
        lambda table: Table.from_pandas(table.to_pandas()),
        lambda table: Table.from_columns(Column.from_pandas(column.to_pandas()) for column in table.to_columns()),
        lambda table: Table.from_arrow(pa.table(table)),
        lambda table: pickle.loads(pickle.dumps(table)),
        lambda table: Table.from_columns(pickle.loads(pickle.dumps(table.to_columns()))),
        copy.deepcopy,
    ],
)
def test_round_trips_are_exact(round_trip, start, length):
    table = EVERY_TYPE.slice_rows(start=start, length=length)
    result = round_trip(table)
    assert (result.to_dict(), result.schema, len(result)) == (table.to_dict(), table.schema, length)


def test_pandas_gets_its_usual_types():
    table = EVERY_TYPE[["int", "float", "boolean", "string", "datetime"]]
    assert list(map(str, table.to_pandas().dtypes)) == ["Int64", "float64", "boolean", "str", "datetime64[us]"]
    assert list(map(str, table.slice_rows(length=2).to_pandas().dtypes))[:3] == ["int64", "float64", "bool"]


def test_a_named_index_is_kept():
    frame = pd.DataFrame({"a": [1, 2], "b": [3, 4], 0: [5, 6]}, index=[9, 8])
    expected = Table({"a": [1, 2], "b": [3, 4], "0": [5, 6]})
    for each in (frame, frame.set_index("a"), frame.set_index(["a", "b"]), frame.set_index("a", drop=False)):
        assert Table.from_pandas(each) == Table.from_arrow(each) == expected


@pytest.mark.parametrize(
    ("call", "error"),
    [
        (lambda: Table.from_pandas(pd.DataFrame([[1, 2]], columns=["a", "a"])), DuplicateColumnError),
        (lambda: Table.from_pandas(pd.DataFrame({1: [1], "1": [2]})), DuplicateColumnError),
        (lambda: Table.from_pandas(pd.DataFrame({"a": [1]}).rename_axis("a")), DuplicateColumnError),
        (lambda: Table.from_arrow(pa.table([[1], [2]], names=["a", "a"])), DuplicateColumnError),
        (lambda: Table.from_pandas(pd.DataFrame({("a", "b"): [1]})), ArgumentTypeError),
        (lambda: Table.from_pandas({"a": [1]}), ArgumentTypeError),
        (lambda: Table.from_arrow([1]), ArgumentTypeError),
        (lambda: Column.from_pandas(pd.Series([1])), ArgumentTypeError),
        (lambda: np.asarray(EVERY_TYPE, copy=False), ArgumentValueError),
    ],
)
def test_what_does_not_fit_is_refused(call, error):
    with pytest.raises(error):
        call()


@pytest.mark.parametrize(
    ("values", "polars_type"),
    [
        ([["a", "long enough not to be inlined"], None, []], pl.List(pl.String)),
        ([[b"a"], None, []], pl.List(pl.Binary)),
        ([["a"], None, ["b"]], pl.List(pl.Categorical)),
        ([["a", "b"], None, ["c", None]], pl.Array(pl.String, 2)),
        ([{"x": [["a"]]}, None, {"x": None}], pl.Struct({"x": pl.List(pl.List(pl.String))})),
    ],
)
def test_text_inside_polars_lists_and_records_moves_with_its_row(values, polars_type):
    series = pl.Series("a", values, polars_type)
    for table in (Table.from_arrow(series.to_frame()), Table({"a": series})):
        first, second = table.add_index_column("row").split_rows(0.5)
        rows = first.add_tables_as_rows(second).to_dict()
        assert rows["a"] == [values[row] for row in rows["row"]]
        assert sorted(rows["row"]) == [0, 1, 2] != rows["row"]


def test_polars_and_duckdb_go_both_ways():
    pets = Table({"pet": ["cat", None], "age": [3, None]})
    assert Table.from_arrow(pl.DataFrame(pets).cast({"pet": pl.Categorical})) == pets
    assert Column("pet", pl.Series(pets["pet"])) == pets["pet"]
    total = Table.from_arrow(duckdb.sql("select sum(age) as age, 1.10 as rate from pets"))
    assert (total.to_dict(), total["age"].type) == ({"age": [3], "rate": [1.1]}, ColumnType.int64())


@pytest.mark.parametrize(
    ("data", "dtype", "rows"),
    [
        ({"a": [1], "b": [True]}, "int64", [[1, 1]]),
        ({"a": [1, None], "b": [None, True]}, "float64", [[1.0, np.nan], [np.nan, 1.0]]),
        ({"a": [2**53 + 1], "b": [0.5]}, "object", [[2**53 + 1, 0.5]]),
        ({"a": [2**53 + 1, None]}, "object", [[2**53 + 1], [np.nan]]),
        ({"a": [1, None], "b": [None, "x"]}, "object", [[1, np.nan], [np.nan, "x"]]),
        ({"a": [NOON], "b": [1]}, "object", [[NOON, 1]]),
        ({"a": [NOON, None]}, "datetime64[us]", [[NOON], [None]]),
        ({}, "float64", []),
    ],
)
def test_numpy_gets_every_value(data, dtype, rows):
    matrix = Table(data).to_numpy()
    assert (matrix.dtype, repr(matrix.tolist())) == (dtype, repr(rows))


@pytest.mark.parametrize("dtype", ["int64", "float64", "datetime64[us]"])
@pytest.mark.parametrize(
    "make",
    [
        lambda values: Table({"a": values}),
        lambda values: Column("a", pd.Series(values, copy=False)).to_table(),
        lambda values: Table.from_pandas(pd.DataFrame({"a": values})),
        lambda values: Table.from_arrow(pa.table({"a": values})),
    ],
)
def test_writing_to_what_went_in_changes_nothing(make, dtype):
    values = np.array([1, 2], dtype)
    table = make(values)
    before = table.to_dict()
    values[0] = values[1]
    assert table.to_dict() == before


@pytest.mark.parametrize("name", EVERY_TYPE.column_names)
def test_writing_to_what_came_out_changes_nothing(name):
    table = EVERY_TYPE[[name]].slice_rows(length=2)
    before = table.to_dict()
    for frame in (table.to_pandas(), table.copy(), table.iloc[:, :], table[name].to_pandas()):
        frame.iloc[:1] = frame.iloc[1:].to_numpy() if name != "list" else None
    for array in (table.to_numpy(), np.asarray(table), table[name].to_numpy(), np.asarray(table[name])):
        array[0] = array[1]
    with suppress(ValueError):  # read-only
        pa.table(table)[0].to_numpy()[0] = pa.table(table)[0].to_numpy()[1]
    table.column_names.clear()
    assert table.to_dict() == before


def test_assignment_names_the_remedy():
    with pytest.raises(ImmutableError, match="add_columns"):
        EVERY_TYPE["int"] = [1, 2, 3]


def test_a_slice_is_pickled_without_its_parent():
    table = Table({"a": np.arange(100_000), "b": ["secret"] * 99_999 + ["public"]}).slice_rows(start=-1)
    for part in (table, table["b"]):
        assert len(pickle.dumps(part)) < 2000
        assert b"secret" not in pickle.dumps(part)


@pytest.mark.parametrize(
    ("left", "right", "are_equal"),
    [
        ([1, None], [1.0, np.nan], True),
        (np.array([1], np.uint8), [1], True),
        ([None], np.array([np.nan]), True),
        ([0.0], [-0.0], True),
        ([1], [2], False),
        ([1], [1, 1], False),
        ([1], [None], False),
        ([1], ["1"], False),
        ([1], [True], False),
        ([2**53 + 1], [2.0**53], False),
        (np.array([0.1], np.float32), [0.1], False),
        ([NOON], [NOON.replace(tzinfo=UTC)], False),
    ],
)
def test_equality_is_by_value(left, right, are_equal):
    for one, other in [(Column("a", left), Column("a", right)), (Table({"a": left}), Table({"a": right}))]:
        assert (one == other, other == one, len({one, other}) == 1) == (are_equal,) * 3


def test_the_unit_of_datetimes_makes_no_difference():
    fine, usual = Column("a", [pd.Timestamp(NOON), pd.Timestamp(1)]), Column("a", [NOON])
    assert (fine[:1] == usual, usual == fine[:1]) == (True, True)
    assert Column("a", usual, type=fine.type).type == fine.type != usual.type
    assert usual.to_table().join(fine.to_table(), "a", "a").to_dict() == {"a": [NOON]}


def test_equality_heeds_names_and_order():
    table = Table({"a": [1], "b": [1]})
    assert table != table[["b", "a"]]
    assert table["a"] != table["b"]
    assert table[["a"]] != table["a"]


class Annotated(Table):
    def __init__(self, table, note):
        super().__init__(table)
        self._note = note


def test_a_subclass_keeps_its_state_and_gives_plain_tables():
    table = pickle.loads(pickle.dumps(Annotated(Table({"a": [1]}), "note")))
    assert (type(table), table._note) == (Annotated, "note")
    results = [table.remove_rows_with_missing_values(), table.add_columns([]), *table.split_rows(1, shuffle=False)]
    assert set(map(type, results)) == {Table}


@pytest.mark.parametrize("others", [{}, {"word": ["a", None, "c", "d"], "count": [1, None, 2**60 + 1, 4]}])
def test_a_wide_arrow_table_keeps_its_order_values_and_gaps(others):
    numbers = np.arange(600.0).reshape(150, 4)
    columns = {"gaps": [0.5, None, 1.5, None], **others} | {f"x{at}": each for at, each in enumerate(numbers)}
    source = pa.concat_tables([pa.table(columns)[1:], pa.table(columns)[:0], pa.table(columns)[:2]])
    expected = source.to_pydict()
    table = Table.from_arrow(source)
    numbers[:] = -1
    assert list(table.to_dict().items()) == list(expected.items())
    assert table.to_pandas().index.equals(pd.RangeIndex(5))
    assert Table.from_arrow(source[:0]).schema == table.schema
