import numpy as np
import pytest

from safeds_lite import Column, Table
from safeds_lite.data.tabular.containers._table import is_predicted, mark_predicted

NAMES = [f"x{place}" for place in range(300)]
MATRIX = np.arange(900).reshape(3, 300)
WIDE = Table(dict(zip(NAMES, MATRIX.T, strict=True)))


def test_columns_go_back_together():
    columns = WIDE.to_columns()
    assert columns == [Column(name, values.tolist()) for name, values in zip(NAMES, MATRIX.T, strict=True)]
    assert Table.from_columns(columns) == WIDE


@pytest.mark.parametrize("count", [2, 250])
def test_transformed_columns_keep_their_place_and_lose_their_mark(count):
    marked = mark_predicted(mark_predicted(WIDE, "x0"), "x299")
    result = marked.transform_columns(NAMES[-count:][::-1], lambda cell: -cell)
    assert result.column_names == NAMES
    assert result.to_numpy().tolist() == np.hstack([MATRIX[:, :-count], -MATRIX[:, -count:]]).tolist()
    assert [column.name for column in result.to_columns() if is_predicted(column)] == ["x0"]


@pytest.mark.parametrize("large", [2**53 + 1, -(2**53) - 1])
@pytest.mark.parametrize("other", [1, None])
def test_one_long_integer_beside_floats_keeps_its_digits(large, other):
    table = WIDE.add_columns([Column("half", [0.5] * 3), Column("long", [1, other, large])])
    assert table.to_numpy()[2].tolist() == [*MATRIX[2].tolist(), 0.5, large]
    assert table.remove_columns("long").to_numpy().dtype == np.float64


def test_columns_are_added_one_by_one_without_a_warning_from_pandas():
    table = WIDE[["x0"]]
    for place in range(1, 120):
        table = table.add_computed_column(f"x{place}", lambda row, place=place: row["x0"] + place)
    assert table.add_index_column("row").remove_columns("row") == WIDE[NAMES[:120]]


@pytest.mark.parametrize("count", [3, 300])
@pytest.mark.parametrize("new_name", ["x1", "new"])
def test_a_column_brings_its_own_mark_and_takes_over_none(count, new_name):
    table, plain = WIDE[NAMES[:count]], Column(new_name, [7, 8, 9])
    marked = mark_predicted(plain.to_table(), new_name)[new_name]
    replaced = table.replace_column("x1", marked)
    assert replaced.column_names == ["x0", new_name, *NAMES[2:count]]
    assert (replaced[new_name], is_predicted(replaced, new_name)) == (plain, True)
    assert is_predicted(table.remove_columns("x1").add_columns(marked), new_name)
    assert not is_predicted(replaced.replace_column(new_name, plain))
    assert not is_predicted(replaced.remove_columns(new_name).add_columns(plain))


def test_a_write_to_a_column_taken_out_reaches_no_table():
    table = Table({"a": np.array([1.0, 2.0]), "b": np.array([3.0, 4.0])})
    columns = table.to_columns()
    for written in (columns[0].to_pandas(), Table.from_columns(columns).to_pandas()):
        written.iloc[0] = 0.0
    table.add_columns(Column("c", [5, 6])).to_numpy()[:] = 0
    assert [column.to_list() for column in columns] == list(table.to_dict().values()) == [[1, 2], [3, 4]]
