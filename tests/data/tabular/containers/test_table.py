import datetime as dt
from decimal import Decimal
from math import inf

import numpy as np
import pandas as pd
import pyarrow as pa
import pytest

from safeds_lite.data.tabular.containers import Column, Table
from safeds_lite.data.tabular.transformation import RangeScaler
from safeds_lite.data.tabular.typing import ColumnType, Schema
from safeds_lite.exceptions import (
    ArgumentTypeError,
    ColumnNotFoundError,
    ColumnTypeError,
    DuplicateColumnError,
    LazyComputationError,
    LengthMismatchError,
    NotInvertibleError,
    OutOfBoundsError,
    SchemaError,
)

A, B, C = [2, None, 1], ["x", "y", "x"], [0.5, 1.5, 2.5]
TABLE = Table({"a": A, "b": B})
NEW, SHORT = Column("c", C), Column("c", [1])


def row_of(table):
    rows = []
    table.filter_rows(lambda row: rows.append(row) or True)
    return rows[0]


def test_a_table_describes_itself():
    assert (TABLE.column_names, TABLE.column_count, TABLE.row_count, len(TABLE)) == (["a", "b"], 2, 3, 3)
    assert TABLE.schema == Schema({"a": ColumnType.int64(), "b": ColumnType.string()})
    assert TABLE.get_column_type("b") == ColumnType.string()
    assert (TABLE.has_column("a"), "c" in TABLE) == (True, False)
    assert TABLE.to_columns() == [TABLE["a"], TABLE.get_column("b")] == [Column("a", A), Column("b", B)]


def test_a_row_describes_its_table():
    row = row_of(TABLE)
    assert (row.schema, row.column_names, list(row), row.column_count) == (TABLE.schema, ["a", "b"], ["a", "b"], 2)
    assert (row.has_column("a"), "c" in row, row.get("c"), len(row)) == (True, False, None, 2)
    assert row.get_column_type("a") == ColumnType.int64()
    assert {row} == {row_of(TABLE)}
    assert row != row_of(Table({"a": A[::-1], "b": B}))


@pytest.mark.parametrize(
    ("call", "expected"),
    [
        (lambda: Table.from_dict({"a": A}), {"a": A}),
        (lambda: Table.from_columns(NEW), {"c": C}),
        (lambda: TABLE.add_columns([NEW]), {"a": A, "b": B, "c": C}),
        (lambda: TABLE.add_columns(NEW.to_table()), {"a": A, "b": B, "c": C}),
        (lambda: Table({}).add_columns(NEW), {"c": C}),
        (lambda: TABLE.add_computed_column("c", lambda row: row["a"] * 2), {"a": A, "b": B, "c": [4, None, 2]}),
        (lambda: TABLE.add_computed_column("c", lambda row: 7), {"a": A, "b": B, "c": [7, 7, 7]}),
        (lambda: TABLE.add_index_column("i"), {"i": [0, 1, 2], "a": A, "b": B}),
        (lambda: SHORT.to_table().add_index_column("i", first_index=2**32), {"i": [2**32], "c": [1]}),
        (lambda: TABLE.remove_columns("a"), {"b": B}),
        (lambda: TABLE.remove_columns(["a", "c"], ignore_unknown_names=True), {"b": B}),
        (lambda: TABLE.remove_columns_with_missing_values(), {"b": B}),
        (lambda: TABLE.remove_columns_with_missing_values(missing_value_ratio_threshold=1 / 3), {"a": A, "b": B}),
        (lambda: TABLE.remove_non_numeric_columns(), {"a": A}),
        (lambda: TABLE.rename_column("a", "c"), {"c": A, "b": B}),
        (lambda: TABLE.rename_column("a", "a"), {"a": A, "b": B}),
        (lambda: TABLE.replace_column("a", [NEW, NEW.rename("a")]), {"c": C, "a": C, "b": B}),
        (lambda: TABLE.replace_column("a", []), {"b": B}),
        (lambda: TABLE[["b", "a"]], {"b": B, "a": A}),
        (lambda: TABLE.select_columns([]), {}),
        (lambda: TABLE.transform_columns("a", lambda cell, step=1: cell + step), {"a": [3, None, 2], "b": B}),
        (
            lambda: Table({"a": [1], "b": [2]}).transform_columns(["a", "b"], lambda cell, row: cell + row["a"]),
            {"a": [2], "b": [3]},
        ),
        (lambda: TABLE.add_tables_as_columns([Table({}), NEW.to_table()]), {"a": A, "b": B, "c": C}),
        (lambda: TABLE.add_tables_as_rows([TABLE, TABLE]), {"a": A * 3, "b": B * 3}),
        (lambda: TABLE.add_tables_as_rows(TABLE.to_pandas()), {"a": A * 2, "b": B * 2}),
    ],
)
def test_column_operations(call, expected):
    assert list(call().to_dict().items()) == list(expected.items())


@pytest.mark.parametrize("chunked", [False, True])
@pytest.mark.parametrize(
    ("call", "rows"),
    [
        (lambda table: table.filter_rows(lambda row: row["a"] > 1), [0]),
        (lambda table: table.filter_rows(lambda row: row["a"] > 5), []),
        (lambda table: table.filter_rows_by_column("b", lambda cell: cell == "x"), [0, 2]),
        (lambda table: table.remove_rows(lambda row: row["a"] > 1), [1, 2]),
        (lambda table: table.remove_rows_by_column("a", lambda cell: cell < 2), [0, 1]),
        (lambda table: table.remove_rows_with_missing_values(), [0, 2]),
        (lambda table: table.remove_rows_with_missing_values(selector="b"), [0, 1, 2]),
        (lambda table: table.remove_rows_with_missing_values(selector=[]), [0, 1, 2]),
        (lambda table: table.add_tables_as_rows(table).remove_duplicate_rows(), [0, 1, 2]),
        (lambda table: table.slice_rows(start=1), [1, 2]),
        (lambda table: table.slice_rows(start=-2, length=1), [1]),
        (lambda table: table.slice_rows(start=-5, length=3), [0]),
        (lambda table: table.slice_rows(start=5, length=10**30), []),
        (lambda table: table.sort_rows(lambda row: -row["a"]), [1, 0, 2]),
        (lambda table: table.sort_rows_by_column("a"), [1, 2, 0]),
        (lambda table: table.sort_rows_by_column("a", descending=True), [1, 0, 2]),
        (lambda table: table.sort_rows_by_column("b", descending=True), [1, 0, 2]),
    ],
)
def test_row_operations(call, rows, chunked):
    table = TABLE.slice_rows(length=1).add_tables_as_rows(TABLE.slice_rows(start=1)) if chunked else TABLE
    assert call(table).to_dict() == {"a": [A[row] for row in rows], "b": [B[row] for row in rows]}
    assert call(table).schema == call(table.slice_rows(length=0)).schema == TABLE.schema


@pytest.mark.parametrize("table", [Table({}), Table({"a": []}), Table({"a": [None]})])
def test_tables_without_values_pass_through(table):
    assert table.remove_duplicate_rows().remove_rows_with_outliers().shuffle_rows().sort_rows(lambda row: 1) == table
    assert table.split_rows(1)[0] == table


def test_counting_rows():
    assert TABLE.count_rows_if(lambda row: row["a"] > 0) == 2
    assert TABLE.count_rows_if(lambda row: row["a"] > 0, ignore_unknown=False) is None


@pytest.mark.parametrize(("column_count", "value_count"), [(1, 5), (2, 3), (3, 9), (70, 2), (2, 200)])
def test_duplicates_are_those_of_a_dictionary(column_count, value_count):
    random = np.random.default_rng(0)
    rows = random.choice([None, -0.0, *range(value_count)], (60, column_count))[random.integers(0, 60, 100)]
    table = Table({str(place): values for place, values in enumerate(rows.T)})
    assert list(zip(*table.remove_duplicate_rows().to_dict().values(), strict=True)) == list(
        dict.fromkeys(map(tuple, rows))
    )


@pytest.mark.parametrize(
    ("values", "threshold", "kept"),
    [
        ([1, 1, 1, 1000, None], 1.4, [1, 1, 1, None]),
        ([1, 1, 1, 1000, None], 1.5, [1, 1, 1, 1000, None]),
        ([1, 1, 1, 1000, inf], 1.4, [1, 1, 1]),
        ([0.1] * 7, 0, [0.1] * 7),
        ([1], 3, [1]),
        (["a", "b"], 0, ["a", "b"]),
    ],
)
def test_outliers(values, threshold, kept):
    assert Table({"a": values}).remove_rows_with_outliers(z_score_threshold=threshold) == Table({"a": kept})


def test_shuffles_and_splits_are_seeded_and_keep_rows_whole():
    table = Table({"a": range(10), "b": range(10)})
    shuffled = table.shuffle_rows()
    assert shuffled == table.shuffle_rows(random_seed=0) != table.shuffle_rows(random_seed=1)
    assert shuffled.sort_rows_by_column("a") == table != shuffled
    first, second = table.split_rows(0.75)
    assert (len(first), first.add_tables_as_rows(second)) == (8, shuffled)
    assert table.split_rows(0.2, shuffle=False)[0] == Table({"a": [0, 1], "b": [0, 1]})


@pytest.mark.parametrize(("row_count", "column_count"), [(10, 6), (10_000, 250)])
def test_columns_of_one_matrix_are_selected_without_a_copy(row_count, column_count):
    table = Table.from_pandas(pd.DataFrame(np.arange(row_count * column_count).reshape(row_count, -1)))
    names = np.random.default_rng(0).permutation(table.column_names).tolist()[1:]
    for part in (table[names], table.remove_columns("2")):
        for name in part.column_names[:5]:
            assert np.shares_memory(part[name].to_pandas(), table[name].to_pandas())
    assert table.slice_rows(length=1)[names].to_dict() == {name: [int(name)] for name in names}
    assert table[names].column_names == table.slice_rows(length=1)[names].column_names == names


def test_column_operations_copy_no_data():
    table = Table({"a": np.arange(1000), "b": np.arange(1000)})
    changed = table.select_columns("a").rename_column("a", "c").add_columns(table["b"]).slice_rows(length=9)
    addresses = [[column.chunk(0).buffers()[1].address for column in pa.table(each)] for each in (table, changed)]
    assert addresses[0] == addresses[1]


@pytest.mark.parametrize(
    ("call", "error", "message"),
    [
        (lambda: Table([1]), ArgumentTypeError, "from_pandas"),
        (lambda: Table({1: [1]}), ArgumentTypeError, "named by text"),
        (lambda: Table({"a": [1], "b": []}), LengthMismatchError, '"a" has 1 and "b" has 0'),
        (lambda: Table.from_columns([NEW, NEW]), DuplicateColumnError, '"c"'),
        (lambda: TABLE["aa"], ColumnNotFoundError, 'Did you mean "a"'),
        (lambda: TABLE[0], ArgumentTypeError, "named by text"),
        (lambda: TABLE.add_columns([1, 2, 3]), ArgumentTypeError, "Expected columns"),
        (lambda: TABLE.add_columns(SHORT), LengthMismatchError, '"c" has 1'),
        (lambda: TABLE.add_computed_column("a", lambda row: 1), DuplicateColumnError, '"a"'),
        (lambda: TABLE.add_computed_column("c", lambda row: row["c"]), ColumnNotFoundError, '"c"'),
        (lambda: TABLE.add_index_column("a"), DuplicateColumnError, '"a"'),
        (lambda: TABLE.add_index_column("i", first_index=-1), OutOfBoundsError, "first_index"),
        (lambda: TABLE.remove_columns("c"), ColumnNotFoundError, '"c"'),
        (lambda: TABLE.remove_columns_with_missing_values(missing_value_ratio_threshold=2), OutOfBoundsError, "0 to 1"),
        (lambda: TABLE.rename_column("a", "b"), DuplicateColumnError, '"b"'),
        (lambda: TABLE.replace_column("c", []), ColumnNotFoundError, '"c"'),
        (lambda: TABLE[["a"]].replace_column("a", SHORT), LengthMismatchError, '"c" has 1'),
        (lambda: TABLE.select_columns(["a", "a"]), DuplicateColumnError, '"a"'),
        (lambda: TABLE.transform_columns("a", lambda: 1), ArgumentTypeError, "a cell and a row"),
        (lambda: TABLE.filter_rows(TABLE["a"]), ArgumentTypeError, "lambda row"),
        (lambda: TABLE.filter_rows(lambda row: row["a"]), LazyComputationError, "int64"),
        (lambda: TABLE.remove_rows_with_missing_values(selector="c"), ColumnNotFoundError, '"c"'),
        (lambda: TABLE.remove_rows_with_outliers(z_score_threshold=-1), OutOfBoundsError, "at least 0"),
        (lambda: TABLE.shuffle_rows(random_seed=None), ArgumentTypeError, "random_seed"),
        (lambda: TABLE.slice_rows(length=-1), OutOfBoundsError, "length"),
        (lambda: TABLE.slice_rows(start=0.5), ArgumentTypeError, "start"),
        (lambda: TABLE.split_rows(75), OutOfBoundsError, "0 to 1"),
        (lambda: Table({"a": [[1]]}).sort_rows_by_column("a"), ColumnTypeError, "list"),
        (lambda: TABLE.add_tables_as_columns(TABLE), DuplicateColumnError, '"a", "b"'),
        (lambda: TABLE.add_tables_as_rows(TABLE[["a"]]), SchemaError, 'only some have "b"'),
        (lambda: TABLE.add_tables_as_rows(TABLE[["b", "a"]]), SchemaError, "select_columns"),
        (lambda: TABLE.add_tables_as_rows(Table({"a": C, "b": B})), SchemaError, "int64 in one table and float64"),
        (lambda: TABLE.add_tables_as_rows({"a": A}), ArgumentTypeError, "type dict"),
        (lambda: TABLE.inverse_transform_table(object()), NotInvertibleError, "cannot be undone"),
    ],
)
def test_errors_say_what_is_wrong(call, error, message):
    with pytest.raises(error, match=message):
        call()


def test_a_table_leads_on_to_transformers_and_datasets():
    table = Table({"a": [2, 4], "b": ["x", "y"], "id": [7, 8]})
    scaler = RangeScaler(selector="a").fit(table)
    assert table.transform_table(scaler)["a"].to_list() == [0, 1]
    assert table.transform_table(scaler).inverse_transform_table(scaler) == table
    dataset = table.to_tabular_dataset("b", extra_names="id", positive_class="x")
    assert (dataset.features, dataset.target, dataset.extras) == (table[["a"]], table["b"], table[["id"]])


@pytest.mark.parametrize("extension", ["csv", "json", "parquet"])
def test_files_round_trip(extension, tmp_path):
    path = tmp_path / f"table.{extension}"
    getattr(TABLE, f"to_{extension}_file")(path)
    assert getattr(Table, f"from_{extension}_file")(path) == TABLE


def test_only_integers_and_floats_are_numeric():
    numbers = {"gaps": [1, None], "small": np.ones(2, np.uint8), "narrow": np.ones(2, np.float32)}
    values = [True, "1", b"1", None, [1], dt.date.min, dt.time(), dt.timedelta(1), Decimal("0." + "1" * 30)]
    others = {f"other {place}": [value, None] for place, value in enumerate(values)}
    assert Table(others | numbers | {"flag": [True, False]}).remove_non_numeric_columns() == Table(numbers)


@pytest.mark.parametrize("threshold", [0.5, 1, 1.5])
def test_gaps_do_not_move_the_limit_for_outliers(threshold):
    numbers = np.random.default_rng(0).normal(size=50)
    is_kept = np.abs(numbers - numbers.mean()) / numbers.std(ddof=1) <= threshold
    result = Table({"a": [*numbers, *[None] * 50]}).remove_rows_with_outliers(z_score_threshold=threshold)
    assert result["a"].to_list() == [*numbers[is_kept], *[None] * 50]
