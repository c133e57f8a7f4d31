from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping
from typing import TYPE_CHECKING, Any, NoReturn, overload

import numpy as np
import pandas as pd
import pyarrow as pa
from numpy.typing import NDArray

from safeds_lite._validation import AtLeast, Between, as_names, check_columns_exist, check_count, check_names_unique
from safeds_lite.data.tabular.containers import _display, _exchange, _join, _rows, _statistics
from safeds_lite.data.tabular.containers._column import Column, read_values
from safeds_lite.data.tabular.containers._columns import (
    Arrays,
    check_same_length,
    count_rows,
    get_array,
    schema_of,
    side_by_side,
    stacked,
)
from safeds_lite.data.tabular.containers._equality import are_equal, hash_of
from safeds_lite.data.tabular.containers._file_methods import FileMethods
from safeds_lite.data.tabular.containers._protocols import FrameProtocol
from safeds_lite.data.tabular.containers._row import Row
from safeds_lite.data.tabular.query._cell import Cell, evaluate
from safeds_lite.data.tabular.typing import ColumnType, Schema
from safeds_lite.data.tabular.typing._conversion import owned
from safeds_lite.exceptions import ArgumentTypeError, ImmutableError, NotInvertibleError

if TYPE_CHECKING:
    from safeds_lite.data.labeled.containers import TabularDataset
    from safeds_lite.data.tabular.plotting import TablePlotter
    from safeds_lite.data.tabular.transformation import InvertibleTableTransformer, TableTransformer


class Table(FileMethods, FrameProtocol):
    """Named columns of equal length. No method changes a table: each returns a new one.

    The values are copied, and NaN becomes missing. Tables are equal if their names and values are, in order.

    >>> Table({"name": ["Ada", "Bo"], "age": [36, None]})
    +------+------+
    | name |  age |
    | ---  |  --- |
    | str  |  i64 |
    +=============+
    | Ada  |   36 |
    | Bo   | None |
    +------+------+
    """

    def __init__(self, data: Mapping[str, Iterable[Any]]) -> None:
        if not isinstance(data, Mapping):
            raise ArgumentTypeError(
                f'Expected values by column name, as in Table({{"a": [1, 2]}}), but got {_exchange.describe(data)}. '
                "For other data, use Table.from_pandas, Table.from_arrow or Table.from_columns."
            )
        self._columns = side_by_side((name, read_values(values, name)) for name, values in data.items())

    @staticmethod
    def from_dict(data: Mapping[str, Iterable[Any]]) -> Table:
        """Make a table from values by column name, as the constructor does."""
        return Table(data)

    @staticmethod
    def from_columns(columns: Column | Iterable[Column]) -> Table:
        """Put columns side by side."""
        return Table._from_arrays(side_by_side(_named_arrays(columns)))

    @staticmethod
    def from_pandas(frame: pd.DataFrame) -> Table:
        """Copy a DataFrame. A named index becomes the first column, and an unnamed one is left behind."""
        return Table._from_arrays(_exchange.from_pandas(frame))

    @staticmethod
    def from_arrow(data: object) -> Table:
        """Copy any table that has `__arrow_c_stream__`, such as one from pyarrow, polars or DuckDB."""
        return Table._from_arrays(_exchange.from_arrow(data))

    @property
    def column_count(self) -> int:
        """The number of columns."""
        return len(self._columns)

    @property
    def column_names(self) -> list[str]:
        """The names of the columns."""
        return list(self._columns)

    @property
    def row_count(self) -> int:
        """The number of rows."""
        return count_rows(self._columns)

    @property
    def schema(self) -> Schema:
        """The names and types of the columns."""
        return schema_of(self._columns)

    @property
    def plot(self) -> TablePlotter:
        """The plots of this table."""
        from safeds_lite.data.tabular.plotting import TablePlotter

        return TablePlotter(self)

    # Columns

    def add_columns(self, columns: Column | Iterable[Column] | Table) -> Table:
        """Add columns on the right."""
        return Table._from_arrays(side_by_side([*self._columns.items(), *_named_arrays(columns)]))

    def add_computed_column(self, name: str, computer: Callable[[Row], Cell]) -> Table:
        """Add a column that is computed from each row.

        >>> Table({"a": [1, 2]}).add_computed_column("b", lambda row: row["a"] * 10).to_dict()
        {'a': [1, 2], 'b': [10, 20]}
        """
        return Table._from_arrays(side_by_side([*self._columns.items(), (name, self._compute(computer))]))

    def add_index_column(self, name: str, *, first_index: int = 0) -> Table:
        """Add a column on the left that numbers the rows."""
        check_count("first_index", first_index)
        Between(0, 2**62).check("first_index", first_index)
        stop = int(first_index) + self.row_count
        index = pa.chunked_array([np.arange(first_index, stop, dtype=np.uint32 if stop < 2**32 else np.uint64)])
        return Table._from_arrays(side_by_side([(name, index), *self._columns.items()]))

    def get_column(self, name: str) -> Column:
        """Get a column. `table[name]` does the same."""
        return Column._from_array(name, self._array(name))

    def get_column_type(self, name: str) -> ColumnType:
        """Get the type of a column."""
        return ColumnType(self._array(name).type)

    def has_column(self, name: str) -> bool:
        """Tell whether there is a column with this name."""
        return name in self._columns

    def remove_columns(self, selector: str | list[str], *, ignore_unknown_names: bool = False) -> Table:
        """Remove the named columns."""
        removed = set(as_names(selector) if ignore_unknown_names else self._select(as_names(selector)))
        return Table._from_arrays({name: array for name, array in self._columns.items() if name not in removed})

    def remove_columns_with_missing_values(self, *, missing_value_ratio_threshold: float = 0) -> Table:
        """Remove the columns whose share of missing values is above the threshold."""
        Between(0, 1).check("missing_value_ratio_threshold", missing_value_ratio_threshold)
        return self._keep_columns(lambda array: _statistics.missing_value_ratio(array) <= missing_value_ratio_threshold)

    def remove_non_numeric_columns(self) -> Table:
        """Keep the columns of integers and floats."""
        return self._keep_columns(lambda array: ColumnType(array.type).is_numeric)

    def rename_column(self, old_name: str, new_name: str) -> Table:
        """Give a column another name."""
        return self._splice(old_name, [(new_name, self._array(old_name))])

    def replace_column(self, old_name: str, new_columns: Column | Iterable[Column] | Table) -> Table:
        """Put any number of columns in the place of one."""
        replacements = _named_arrays(new_columns)
        replaced = self._splice(old_name, replacements)
        check_same_length([(old_name, self._array(old_name)), *replacements])
        return replaced

    def select_columns(self, selector: str | list[str]) -> Table:
        """Keep the named columns, in the given order. `table[names]` does the same."""
        names = as_names(selector)
        check_names_unique(names)
        return Table._from_arrays(self._select(names))

    def transform_columns(
        self, selector: str | list[str], transformer: Callable[[Cell], Cell] | Callable[[Cell, Row], Cell]
    ) -> Table:
        """Replace the values of the named columns by a function of each cell, or of each cell and its original row.

        >>> Table({"a": [1, 2], "b": [3, 4]}).transform_columns("a", lambda cell, row: cell + row["b"]).to_dict()
        {'a': [4, 6], 'b': [3, 4]}
        """
        selected = self._select(as_names(selector))
        row = [Row(self._columns)] if _rows.wants_row(transformer) else []
        results = {name: _rows.call(transformer, Cell(array), *row) for name, array in selected.items()}
        transformed = {name: evaluate(result, self.row_count) for name, result in results.items()}
        return Table._from_arrays({**self._columns, **transformed})

    # Rows

    def count_rows_if(self, predicate: Callable[[Row], Cell], *, ignore_unknown: bool = True) -> int | None:
        """Count the rows that meet a condition. Unless ignored, any unknown gives None."""
        return _rows.count_true(self._mask(predicate), ignore_unknown=ignore_unknown)

    def filter_rows(self, predicate: Callable[[Row], Cell]) -> Table:
        """Keep the rows that meet a condition. A row for which it is unknown is not kept.

        >>> Table({"a": [1, 2, None]}).filter_rows(lambda row: row["a"] > 1).to_dict()
        {'a': [2]}
        """
        return Table._from_arrays(_rows.keep(self._columns, self._mask(predicate)))

    def filter_rows_by_column(self, name: str, predicate: Callable[[Cell], Cell]) -> Table:
        """Keep the rows whose value in a column meets a condition. A row for which it is unknown is not kept."""
        return self.filter_rows(lambda row: _rows.call(predicate, row[name]))

    def remove_rows(self, predicate: Callable[[Row], Cell]) -> Table:
        """Remove the rows that meet a condition. A row for which it is unknown stays."""
        return Table._from_arrays(_rows.drop(self._columns, self._mask(predicate)))

    def remove_rows_by_column(self, name: str, predicate: Callable[[Cell], Cell]) -> Table:
        """Remove the rows whose value in a column meets a condition. A row for which it is unknown stays."""
        return self.remove_rows(lambda row: _rows.call(predicate, row[name]))

    def remove_duplicate_rows(self) -> Table:
        """Keep the first of each set of equal rows. Missing values equal each other here."""
        return Table._from_arrays(_rows.drop_duplicates(self._columns))

    def remove_rows_with_missing_values(self, *, selector: str | list[str] | None = None) -> Table:
        """Remove the rows with a missing value in one of the named columns, or by default in any."""
        return Table._from_arrays(_rows.drop_incomplete(self._columns, self._select(selector)))

    def remove_rows_with_outliers(
        self, *, selector: str | list[str] | None = None, z_score_threshold: float = 3
    ) -> Table:
        """Remove the rows with a number more than `z_score_threshold` standard deviations from its column's mean.

        The named columns are checked, or by default all. Infinite values are outliers, and missing values are not.
        """
        AtLeast(0).check("z_score_threshold", z_score_threshold)
        return Table._from_arrays(_rows.drop_outliers(self._columns, self._select(selector), z_score_threshold))

    def shuffle_rows(self, *, random_seed: int = 0) -> Table:
        """Put the rows in a random order, which is the same for the same seed."""
        return self._take(_rows.shuffled_positions(self.row_count, random_seed))

    def slice_rows(self, *, start: int = 0, length: int | None = None) -> Table:
        """Get `length` rows from `start` on, or by default all the rest. A negative start counts from the end."""
        return Table._from_arrays(_rows.cut(self._columns, start, length))

    def sort_rows(self, key_selector: Callable[[Row], Cell], *, descending: bool = False) -> Table:
        """Sort by a key computed from each row. Missing keys come first, and equal keys keep their order."""
        return Table._from_arrays(_rows.sort(self._columns, self._compute(key_selector), "key", descending=descending))

    def sort_rows_by_column(self, name: str, *, descending: bool = False) -> Table:
        """Sort by a column. Missing values come first, and equal values keep their order."""
        return Table._from_arrays(_rows.sort(self._columns, self._array(name), name, descending=descending))

    def split_rows(
        self, percentage_in_first: float, *, shuffle: bool = True, random_seed: int = 0
    ) -> tuple[Table, Table]:
        """Split into two tables, the first with a share from 0 to 1 of the rows.

        To keep class shares and groups intact, use `TabularDataset.split_rows`.
        """
        Between(0, 1).check("percentage_in_first", percentage_in_first)
        table = self.shuffle_rows(random_seed=random_seed) if shuffle else self
        first_count = round(percentage_in_first * self.row_count)
        return table.slice_rows(length=first_count), table.slice_rows(start=first_count)

    # Several tables

    def add_tables_as_columns(self, others: Table | Iterable[Table]) -> Table:
        """Add the columns of other tables on the right."""
        tables = [self._columns, *_arrays_of_each(others)]
        return Table._from_arrays(side_by_side(column for table in tables for column in table.items()))

    def add_tables_as_rows(self, others: Table | Iterable[Table]) -> Table:
        """Add the rows of other tables at the end. All must have the same schema."""
        return Table._from_arrays(stacked([self._columns, *_arrays_of_each(others)]))

    def join(
        self,
        right_table: Table,
        left_names: str | list[str],
        right_names: str | list[str],
        *,
        mode: _join.JoinMode = "inner",
    ) -> Table:
        """Pair the rows that have equal keys. A missing key matches nothing.

        The modes "left", "right" and "full" also keep the unmatched rows of this table, the other, or both. Rows come
        in this table's order. A column of the other table whose name is taken gets the suffix "_right".

        >>> Table({"id": [1, 2]}).join(Table({"id": [2], "pet": ["cat"]}), "id", "id", mode="left").to_dict()
        {'id': [1, 2], 'pet': [None, 'cat']}
        """
        right = as_table(right_table)._columns
        return Table._from_arrays(_join.join(self._columns, right, as_names(left_names), as_names(right_names), mode))

    def transform_table(self, fitted_transformer: TableTransformer) -> Table:
        """Apply a fitted transformer."""
        return fitted_transformer.transform(self)

    def inverse_transform_table(self, fitted_transformer: InvertibleTableTransformer) -> Table:
        """Undo what a fitted transformer did."""
        if not hasattr(fitted_transformer, "inverse_transform"):
            raise NotInvertibleError(
                f"A {type(fitted_transformer).__name__} cannot be undone. Keep the original table."
            )
        return fitted_transformer.inverse_transform(self)

    def summarize_statistics(self) -> Table:
        """Get each column's min, max, mean, median, standard deviation, missing value ratio, stability and idness.

        They are floats for a numeric column, and text for any other.
        """
        return Table._from_arrays(_statistics.summarize(self._columns))

    # Export

    def to_columns(self) -> list[Column]:
        """Get the columns as a list."""
        return [Column._from_array(name, array) for name, array in self._columns.items()]

    def to_dict(self) -> dict[str, list[Any]]:
        """Get the values of each column as a list, with None for missing ones."""
        return {name: array.to_pylist() for name, array in self._columns.items()}

    def to_numpy(self) -> NDArray[Any]:
        """Copy the values into a matrix, with NaN for missing ones. It holds objects unless one type fits all."""
        return _exchange.to_matrix(self._columns)

    def to_pandas(self) -> pd.DataFrame:
        """Copy the values into a DataFrame, from which `from_pandas` gives the same table back.

        The types are pandas's usual ones; integers and booleans with gaps get its nullable ones.
        """
        return _exchange.to_pandas(self._columns)

    def to_tabular_dataset(
        self,
        target_name: str,
        *,
        extra_names: str | list[str] | None = None,
        positive_class: Any = None,
        weight_name: str | None = None,
        group_name: str | None = None,
    ) -> TabularDataset:
        """Name the column to predict. All others are features, except the extras, the weight and the group."""
        from safeds_lite.data.labeled.containers import TabularDataset

        return TabularDataset(
            self,
            target_name,
            extra_names=extra_names,
            positive_class=positive_class,
            weight_name=weight_name,
            group_name=group_name,
        )

    # Inside

    @staticmethod
    def _from_arrays(arrays: Mapping[str, pa.ChunkedArray | pa.Array]) -> Table:
        """Wrap normalized arrays of equal length that nobody else can write to."""
        table = object.__new__(Table)
        table._columns = {
            name: array if isinstance(array, pa.ChunkedArray) else pa.chunked_array([array])
            for name, array in arrays.items()
        }
        return table

    def _array(self, name: str) -> pa.ChunkedArray:
        return get_array(self._columns, name)

    def _arrays(self) -> dict[str, pa.ChunkedArray]:
        """Get a new dictionary of all columns, without copying their data."""
        return dict(self._columns)

    def _take(self, rows: NDArray[np.integer[Any]]) -> Table:
        return Table._from_arrays(_rows.take(self._columns, rows))

    def _select(self, selector: str | list[str] | None) -> Arrays:
        return self._columns if selector is None else {name: self._array(name) for name in as_names(selector)}

    def _keep_columns(self, is_kept: Callable[[pa.ChunkedArray], bool]) -> Table:
        return Table._from_arrays({name: array for name, array in self._columns.items() if is_kept(array)})

    def _splice(self, old_name: str, replacements: list[tuple[str, pa.ChunkedArray]]) -> Table:
        check_columns_exist([old_name], self._columns)
        columns = list(self._columns.items())
        place = self.column_names.index(old_name)
        return Table._from_arrays(side_by_side([*columns[:place], *replacements, *columns[place + 1 :]]))

    def _compute(self, function: Callable[[Row], Cell]) -> pa.ChunkedArray:
        return evaluate(_rows.call(function, Row(self._columns)), self.row_count)

    def _mask(self, predicate: Callable[[Row], Cell]) -> pa.ChunkedArray:
        return _rows.evaluate_condition(_rows.call(predicate, Row(self._columns)), self.row_count)

    @overload
    def __getitem__(self, selector: str) -> Column: ...

    @overload
    def __getitem__(self, selector: list[str]) -> Table: ...

    def __getitem__(self, selector: str | list[str]) -> Column | Table:
        if isinstance(selector, bool | slice):
            raise ArgumentTypeError(
                '[...] picks columns. For rows, use filter_rows(lambda row: row["a"] > 0) or slice_rows.'
            )
        return self.select_columns(selector) if isinstance(selector, list) else self.get_column(selector)

    def __setitem__(self, name: str, values: object) -> NoReturn:
        raise ImmutableError("A Table cannot be changed. Get a new one from add_columns or replace_column.")

    def __contains__(self, name: object) -> bool:
        return name in self._columns

    def __len__(self) -> int:
        return self.row_count

    def __eq__(self, other: object) -> bool:
        return are_equal(self._columns, other._columns) if isinstance(other, Table) else NotImplemented

    def __hash__(self) -> int:
        return hash_of(self._columns)

    def __getstate__(self) -> dict[str, Any]:
        # Copies, because a slice would bring along all of its parent's data.
        return vars(self) | {"_columns": {name: owned(array) for name, array in self._columns.items()}}

    def __sizeof__(self) -> int:
        return object.__sizeof__(self) + sum(int(array.nbytes) for array in self._columns.values())

    def __repr__(self) -> str:
        return _display.to_text(self._columns)

    def _repr_html_(self) -> str:
        return _display.to_html(self._columns)


def as_table(data: object) -> Table:
    """Accept a Table, a DataFrame or any Arrow table where rows are read."""
    if isinstance(data, Table):
        return data
    if hasattr(data, "__arrow_c_stream__") and not isinstance(data, Column | pd.Series):
        return Table.from_arrow(data)
    remedy = "Call its to_table()." if hasattr(data, "to_table") else 'Make one, as in Table({"age": [31, 47]}).'
    raise ArgumentTypeError(f"Expected a Table or a DataFrame, but got {_exchange.describe(data)}. {remedy}")


def _named_arrays(columns: Column | Iterable[Column] | Table) -> list[tuple[str, pa.ChunkedArray]]:
    parts = columns if isinstance(columns, Iterable) and not isinstance(columns, Column) else [columns]
    arrays: list[tuple[str, pa.ChunkedArray]] = []
    for part in parts:
        if not isinstance(part, Column | Table):
            raise ArgumentTypeError(
                f'Expected columns, but got {_exchange.describe(part)}. Make one, as in Column("age", [31, 47]).'
            )
        arrays += part._columns.items()
    return arrays


def _arrays_of_each(tables: Any) -> list[Arrays]:
    is_several = isinstance(tables, Iterable) and not (isinstance(tables, Mapping) or hasattr(tables, "shape"))
    return [as_table(table)._columns for table in (tables if is_several else [tables])]
