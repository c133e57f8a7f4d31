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


def test_a_write_to_a_column_taken_out_reaches_no_table():
    table = Table({"a": np.array([1.0, 2.0]), "b": np.array([3.0, 4.0])})
    columns = table.to_columns()
    for written in (columns[0].to_pandas(), Table.from_columns(columns).to_pandas()):
        written.iloc[0] = 0.0
    table.add_columns(Column("c", [5, 6])).to_numpy()[:] = 0
    assert [column.to_list() for column in columns] == list(table.to_dict().values()) == [[1, 2], [3, 4]]
