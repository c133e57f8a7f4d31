"""A table shares memory with DataFrames, and no ordinary write to one of them reaches it."""

import gc
from contextlib import suppress
from datetime import date, time

import numpy as np
import pandas as pd
import pyarrow as pa
import pytest

from safeds_lite.data.tabular.containers import Cell, Column, Table
from safeds_lite.data.tabular.typing import ColumnType

# pandas deprecates some of these ways to write, but programs still use them.
pytestmark = pytest.mark.filterwarnings("ignore:The inplace keyword", "ignore:Series.values returning")

ROW_COUNT = 6


def make_columns(random):
    order = random.permutation(ROW_COUNT)
    with_gap = [None if number == 3 else int(number) for number in order]
    moments = pd.to_datetime(order, unit="D")
    return {
        "float": order / 2,
        "float32": pd.array(with_gap, "Float32").to_numpy("float32", na_value=np.nan),
        "int": order,
        "bool": order % 2 == 0,
        "text": pd.array(order.astype(str), "str"),
        "datetime": moments.as_unit("us"),
        "zoned": moments.as_unit("us").tz_localize("Europe/Oslo"),
        "duration": pd.to_timedelta(order, unit="s").as_unit("us"),
        "nanoseconds": pd.to_datetime(order, unit="ns"),
        "int with gaps": pd.array(with_gap, "Int64"),
        "nullable int": pd.array(order, "Int64"),
        "bool with gaps": pd.array(with_gap, "Int64") > 2,
        "nullable float": pd.array(order, "Float64"),
        "category": pd.Categorical(order),
        "objects": order.astype(str).astype(object),
        "date": pd.array([date(2020, 1, day + 1) for day in order], pd.ArrowDtype(pa.date32())),
        "time": [time(hour) for hour in order],
    }


def reverse_in_place(array):
    with suppress(ValueError):  # pandas hands out its shared memory as read-only
        array[:] = array[::-1].copy()


def set_on_column(frame, name):
    column = frame[name]
    column.iloc[0] = column.iloc[1]
    column.sort_values(inplace=True)


def add_in_place(frame, name):
    if frame[name].dtype.kind in "if":
        frame[name] += 1


WRITES = [
    lambda frame, name: frame.loc.__setitem__((frame.index[0], name), frame[name].iloc[1]),
    lambda frame, name: frame.at.__setitem__((frame.index[2], name), frame[name].iloc[1]),
    lambda frame, name: frame.iat.__setitem__((4, frame.columns.get_loc(name)), frame[name].iloc[5]),
    lambda frame, name: frame.loc.__setitem__((slice(None), name), frame[name].iloc[::-1].set_axis(frame.index)),
    lambda frame, name: frame.__setitem__(name, frame[name].array[::-1]),
    lambda frame, name: frame.update(frame[[name]].iloc[::-1].set_axis(frame.index)),
    lambda frame, name: frame.fillna({name: frame[name].dropna().iloc[0]}, inplace=True),
    lambda frame, name: frame.ffill(inplace=True),
    lambda frame, name: frame.sort_values(name, inplace=True),
    lambda frame, name: frame.rename(columns={name: f"{name}!"}, inplace=True),
    lambda frame, name: frame.insert(0, f"new {frame.shape[1]}", 1),
    lambda frame, name: setattr(frame.index, "name", "renamed"),
    lambda frame, name: setattr(frame.columns, "name", "renamed"),
    lambda frame, name: reverse_in_place(frame.columns.values),
    lambda frame, name: reverse_in_place(frame[name].values),
    lambda frame, name: reverse_in_place(frame[name].to_numpy()),
    lambda frame, name: reverse_in_place(np.asarray(frame[name])),
    lambda frame, name: reverse_in_place(frame.values),
    set_on_column,
    add_in_place,
]
# Each gives a table that may share memory with the one it is made from.
DERIVATIONS = [
    lambda table: table,
    lambda table: table.slice_rows(),
    lambda table: table.select_columns(table.column_names[::-1]),
    lambda table: table.rename_column(table.column_names[0], "first"),
    lambda table: table.transform_columns(table.column_names, lambda cell: cell),
    lambda table: table.transform_columns(table.column_names, lambda cell: Cell.first_not_none([cell])),
    lambda table: table.filter_rows(lambda row: True).add_tables_as_rows([]),
    lambda table: Table.from_columns(table.to_columns()),
    lambda table: Table.from_columns(Column.from_pandas(column.to_pandas()) for column in table.to_columns()),
    lambda table: Table.from_arrow(table),
]


def snapshot(table):
    return table.to_dict(), table.column_names, table.schema.to_dict(), repr(table.to_pandas())


@pytest.mark.parametrize("seed", range(40))
def test_no_ordinary_write_reaches_a_table(seed):
    random = np.random.default_rng(seed)
    columns = make_columns(random)
    names = random.choice(list(columns), random.integers(1, 4), replace=False).tolist()
    came_in = pd.DataFrame({name: columns[name] for name in names})
    tables = [Table.from_pandas(came_in), Column.from_pandas(came_in[names[0]]).to_table(), Table(dict(came_in))]
    tables.append(DERIVATIONS[seed % len(DERIVATIONS)](tables[0]))
    before = list(map(snapshot, tables))
    # The first write may give a frame its own copy, so each kind of write gets frames that still share.
    for write in WRITES:
        write(tables[-1].to_pandas(), random.choice(tables[-1].column_names))
    for frame in (came_in, tables[0].to_pandas(), tables[0][names[0]].to_pandas().to_frame()):
        for place in random.permutation(len(WRITES)):
            WRITES[place](frame, random.choice(frame.columns))
    assert list(map(snapshot, tables)) == before


@pytest.mark.parametrize("name", make_columns(np.random.default_rng(0)))
def test_a_write_to_the_values_of_a_column_reaches_no_table(name):
    frame = pd.DataFrame(make_columns(np.random.default_rng(0)))[[name]]
    table, column = Table.from_pandas(frame), Column.from_pandas(frame[name])
    before = column.to_list()
    for series in (frame[name], table.to_pandas()[name], table[name].to_pandas(), column.to_pandas()):
        reverse_in_place(series.values)
        assert table[name].to_list() == column.to_list() == before


@pytest.mark.parametrize("name", ["float", "float32", "int", "bool", "text", "datetime", "zoned", "duration"])
def test_usual_columns_are_not_copied(name):
    def address(series):
        return (
            pa.chunked_array(series).chunk(0).buffers()[-1].address
            if name == "text"
            else np.asarray(series.values).ctypes.data
        )

    frame = pd.DataFrame(make_columns(np.random.default_rng(0)))
    assert address(Table.from_pandas(frame).to_pandas()[name]) == address(frame[name])
    assert address(Column.from_pandas(frame[name]).to_pandas()) == address(frame[name])


@pytest.mark.parametrize(
    "make",
    [
        lambda: Table({"a": [1, 2]}),
        lambda: Table({"a": pa.array([1.5, 2.5])}),
        lambda: Table.from_arrow(pa.table({"a": [1, 2]})),
        lambda: Column("a", [1, 2], type=ColumnType.int8()).to_table(),
        lambda: Table({"a": [1, 2]}).transform_columns("a", lambda cell: cell + 1),
        lambda: Table({"a": [1, 2]}).transform_columns("a", lambda cell: cell.cast(ColumnType.datetime())),
    ],
)
def test_a_frame_can_be_written_to_after_its_table_is_gone(make):
    frame = make().to_pandas()
    gc.collect(0)
    frame.iloc[0, 0] = frame.iloc[1, 0]
    assert frame["a"].nunique() == 1
