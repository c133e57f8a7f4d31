import pickle

import pandas as pd
import pytest

from safeds_lite.data.tabular.containers import Column, Table
from safeds_lite.data.tabular.containers._table import is_predicted, mark_predicted

PLAIN = Table({"id": [1, 2, 3], "x": [0.5, None, 2.5], "y": [1, None, 1]})
MARKED = mark_predicted(PLAIN, "y")
OTHER = Table({"id": [2, 4], "y": [5, 6]})


def marks(table):
    assert [is_predicted(column) for column in table.to_columns()] == [
        is_predicted(table, name) for name in table.column_names
    ]
    return [name for name in table.column_names if is_predicted(table, name)]


@pytest.mark.parametrize(
    "operation",
    [
        lambda table: table.filter_rows(lambda row: row["id"] > 1),
        lambda table: table.remove_rows(lambda row: row["id"] > 1),
        lambda table: table.remove_rows_with_missing_values(),
        lambda table: table.remove_rows_with_outliers(z_score_threshold=0.5),
        lambda table: table[["y"]].remove_duplicate_rows(),
        lambda table: table.sort_rows_by_column("x"),
        lambda table: table.split_rows(0.5)[1],
        lambda table: table.remove_columns("x").rename_column("id", "key"),
        lambda table: table.remove_non_numeric_columns().add_index_column("row"),
        lambda table: table.add_computed_column("copy", lambda row: row["y"]),
        lambda table: table.transform_columns("x", lambda cell: cell + 1).replace_column("id", []),
        lambda table: PLAIN.add_tables_as_rows([table, PLAIN]),
        lambda table: PLAIN[["x"]].add_tables_as_columns(table[["y"]]),
        lambda table: PLAIN.replace_column("y", table["y"]),
        lambda table: table.join(OTHER, "id", "id", mode="full"),
        lambda table: table.join(OTHER[["id"]], "y", "id", mode="full"),
        lambda table: OTHER[["id"]].join(table, "id", "id", mode="left"),
        lambda table: table["y"][::-1][[0, 1]].to_table(),
        lambda table: Table({"y": table["y"]}),
        lambda table: Column("y", table["y"].to_pandas()).to_table(),
        lambda table: Column.from_pandas(table.to_pandas()["y"].dropna()).to_table(),
        lambda table: pickle.loads(pickle.dumps(table)),
        lambda table: pickle.loads(pickle.dumps(table["y"])).to_table(),
        lambda table: Table.from_pandas(table.to_pandas().query("id > 1").sort_values("x").assign(z=1).dropna()),
        lambda table: Table.from_pandas(table.to_pandas().set_index("y")),
        lambda table: Table.from_pandas(pd.concat([table.to_pandas()] * 2)),
    ],
)
def test_the_mark_follows_its_column(operation):
    assert (marks(operation(MARKED)), marks(operation(PLAIN))) == (["y"], [])
    assert operation(MARKED) == operation(PLAIN)


def test_the_mark_follows_a_new_name():
    assert marks(MARKED.rename_column("y", "guess").add_columns(PLAIN["y"])) == ["guess"]
    assert marks(MARKED["y"].rename("guess").to_table()) == ["guess"]
    assert marks(PLAIN.join(MARKED, "id", "id")) == ["y_right"]


@pytest.mark.parametrize(
    "operation",
    [
        lambda table: table.replace_column("y", PLAIN["y"]),
        lambda table: table.transform_columns("y", lambda cell, row: row["id"]),
        lambda table: table.remove_columns("y").add_columns(PLAIN["y"]),
        lambda table: table[["x"]].rename_column("x", "y"),
        lambda table: table["x"].rename("y").to_table(),
        lambda table: Table.from_pandas(table[["x"]].to_pandas().assign(y=1)),
        lambda table: Table.from_pandas(table["x"].to_pandas().to_frame("y")),
        lambda table: table[["id"]].join(PLAIN, "id", "id"),
    ],
)
def test_the_mark_goes_with_the_values(operation):
    assert marks(operation(MARKED)) == []


def test_a_marked_frame_can_be_saved_by_pandas(tmp_path):
    MARKED.to_pandas().to_parquet(tmp_path / "a.parquet")
    assert marks(Table.from_pandas(pd.read_parquet(tmp_path / "a.parquet"))) == ["y"]
