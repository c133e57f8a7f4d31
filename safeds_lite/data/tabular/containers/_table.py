from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping
from typing import TYPE_CHECKING, Any, NoReturn, overload

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from safeds_lite._docs import documented
from safeds_lite._validation import AtLeast, Between, as_names, check_columns_exist, check_count, check_names_unique
from safeds_lite.data.tabular.containers import _aggregation, _display, _exchange, _join, _selection, _statistics
from safeds_lite.data.tabular.containers._column import Column, as_array, held_by, wrap_from_frame, wrap_series
from safeds_lite.data.tabular.containers._column import is_predicted as is_predicted
from safeds_lite.data.tabular.containers._equality import are_equal, check_compared_as_whole, hash_of
from safeds_lite.data.tabular.containers._file_methods import FileMethods
from safeds_lite.data.tabular.containers._frames import (
    check_same_length,
    get_series,
    inserted,
    place_of,
    renamed,
    replaced,
    select,
    select_numeric,
    side_by_side,
    stacked,
    with_values,
)
from safeds_lite.data.tabular.containers._functions import (
    PREDICATE_TEXTS,
    call,
    count_true,
    evaluate_condition,
    wants_row,
)
from safeds_lite.data.tabular.containers._named_columns import NamedColumns
from safeds_lite.data.tabular.containers._protocols import FrameProtocol
from safeds_lite.data.tabular.containers._row import Row
from safeds_lite.data.tabular.query import Cell
from safeds_lite.data.tabular.query._operands import evaluate
from safeds_lite.data.tabular.typing._arrow import to_list
from safeds_lite.data.tabular.typing._floats import to_numbers
from safeds_lite.data.tabular.typing._notes import note_of, notes_of, with_notes
from safeds_lite.exceptions import ArgumentTypeError, ImmutableError, NotInvertibleError

if TYPE_CHECKING:
    from safeds_lite.data.labeled.containers import TabularDataset
    from safeds_lite.data.tabular.plotting import TablePlotter
    from safeds_lite.data.tabular.transformation import InvertibleTableTransformer, TableTransformer


@documented(PREDICATE_TEXTS)
class Table(NamedColumns, FileMethods, FrameProtocol):
    """Named columns of equal length. No method changes a table: each returns a new one.

    Two tables are equal if they have the same column names and values, in the same order. A long or wide table prints
    only its ends, and `to_dict` gives every value.

    Parameters
    ----------
    data
        The values of each column by its name, as lists, arrays or columns. They are copied, and typed as `Column`
        describes.

    Raises
    ------
    LengthMismatchError
        If the columns differ in length.

    Examples
    --------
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

    def __init__(self, data: Mapping[str, Iterable[Any]] | Table) -> None:
        if isinstance(data, Table):
            self._frame = data._frame
            return
        if not isinstance(data, Mapping):
            raise ArgumentTypeError(
                f'Expected values by column name, as in Table({{"a": [1, 2]}}), but got {_exchange.describe(data)}. '
                "For other data, use Table.from_pandas, Table.from_arrow or Table.from_columns."
            )
        as_names(data)
        columns = {name: as_array(values, name) for name, values in data.items()}
        check_same_length([(name, len(values)) for name, values in columns.items()])
        self._frame = with_notes(
            pd.DataFrame(columns, copy=True), {name: note_of(held_by(data[name])) for name in data}
        )

    @staticmethod
    def from_dict(data: Mapping[str, Iterable[Any]]) -> Table:
        """Make a table from values by column name, as the constructor does.

        Parameters
        ----------
        data
            The values of each column by its name.

        Examples
        --------
        >>> Table.from_dict({"age": [36, 41]}).row_count
        2
        """
        return Table(data)

    @staticmethod
    def from_columns(columns: Column | Iterable[Column]) -> Table:
        """Make a table of columns that stand side by side.

        Parameters
        ----------
        columns
            One column or several. They must have different names and the same length.

        Examples
        --------
        >>> Table.from_columns([Column("name", ["Ada"]), Column("age", [36])]).to_dict()
        {'name': ['Ada'], 'age': [36]}
        """
        return wrap_frame(side_by_side(_parts_of(columns)))

    @staticmethod
    def from_pandas(frame: pd.DataFrame) -> Table:
        """Make a table of a pandas DataFrame.

        Floats, integers, booleans, text, datetimes and durations are not copied, so this is quick for any number of
        rows. pandas copies a column when you write to it, and the table stays as it was. Only pandas's own two ways
        around that reach the table: writing to `Series.array`, and writing to an array that you gave to pandas with
        `copy=False`.

        Parameters
        ----------
        frame
            Its index becomes the first column if it has a name, and is left behind otherwise, as are its `attrs`.
            Column names become text.

        Raises
        ------
        DuplicateColumnError
            If two columns have the same name.

        Examples
        --------
        >>> frame = pd.DataFrame({"age": [36, 41]})
        >>> table = Table.from_pandas(frame)
        >>> frame.loc[0, "age"] = 0
        >>> table.to_dict()
        {'age': [36, 41]}
        """
        return wrap_frame(_exchange.from_pandas(frame))

    @staticmethod
    def from_arrow(data: object) -> Table:
        """Copy a table from pyarrow, polars, DuckDB or another library that speaks Arrow.

        Parameters
        ----------
        data
            Any table that has `__arrow_c_stream__`.

        Examples
        --------
        >>> import pyarrow
        >>> Table.from_arrow(pyarrow.table({"age": [36, 41]})).to_dict()
        {'age': [36, 41]}
        """
        return wrap_frame(_exchange.from_arrow(data))

    @property
    def row_count(self) -> int:
        """The number of rows."""
        return len(self._frame)

    @property
    def plot(self) -> TablePlotter:
        """The plots of this table, as in `table.plot.histograms()`. They need the extra "plot"."""
        from safeds_lite.data.tabular.plotting import TablePlotter

        return TablePlotter(self)

    # Columns

    def add_columns(self, columns: Column | Iterable[Column] | Table) -> Table:
        """Add columns on the right.

        Parameters
        ----------
        columns
            A column, several columns or a table. They need new names, and as many rows as this table has.

        Examples
        --------
        >>> Table({"a": [1, 2]}).add_columns(Column("b", [3, 4])).to_dict()
        {'a': [1, 2], 'b': [3, 4]}
        """
        return wrap_frame(inserted(self._frame, self.column_count, _parts_of(columns)))

    def add_computed_column(self, name: str, computer: Callable[[Row], Cell]) -> Table:
        """Add a column that is computed from each row.

        Parameters
        ----------
        name
            The name of the new column.
        computer
            A function that takes a `Row` and returns a cell. It is called once, for all rows together.

        Raises
        ------
        LazyComputationError
            If the values do not suit an operation, as when text is divided.

        Examples
        --------
        >>> Table({"a": [1, 2]}).add_computed_column("b", lambda row: row["a"] * 10).to_dict()
        {'a': [1, 2], 'b': [10, 20]}
        """
        as_names([name])
        return self.add_columns(wrap_series(self._compute(computer), name))

    def add_index_column(self, name: str, *, first_index: int = 0) -> Table:
        """Add a column on the left that numbers the rows.

        Parameters
        ----------
        name
            The name of the new column.
        first_index
            The number of the first row.

        Examples
        --------
        >>> Table({"pet": ["cat", "dog"]}).add_index_column("id", first_index=1).to_dict()
        {'id': [1, 2], 'pet': ['cat', 'dog']}
        """
        check_count("first_index", first_index)
        Between(0, 2**62).check("first_index", first_index)
        stop = int(first_index) + self.row_count
        index = np.arange(first_index, stop, dtype=np.uint32 if stop < 2**32 else np.uint64)
        return wrap_frame(inserted(self._frame, 0, [pd.Series(index, name=as_names([name])[0], copy=False)]))

    def get_column(self, name: str) -> Column:
        """Get a column. `table[name]` does the same.

        Parameters
        ----------
        name
            The name of the column.

        Raises
        ------
        ColumnNotFoundError
            If there is no such column. The message suggests the nearest name.

        Examples
        --------
        >>> Table({"a": [1, 2], "b": [3, 4]}).get_column("b").to_list()
        [3, 4]
        """
        return wrap_from_frame(get_series(self._frame, name))

    def remove_columns(self, selector: str | list[str], *, ignore_unknown_names: bool = False) -> Table:
        """Remove the named columns.

        Parameters
        ----------
        selector
            One column name or several.
        ignore_unknown_names
            Whether to skip a name that the table lacks, rather than raise.

        Examples
        --------
        >>> Table({"a": [1], "b": [2]}).remove_columns("a").column_names
        ['b']
        """
        names = as_names(selector)
        if not ignore_unknown_names and not all(map(self.has_column, names)):
            check_columns_exist(names, self.column_names)
        return wrap_frame(self._frame.drop(columns=names, errors="ignore"))

    def remove_columns_with_missing_values(self, *, missing_value_ratio_threshold: float = 0) -> Table:
        """Remove the columns that have too many missing values.

        Parameters
        ----------
        missing_value_ratio_threshold
            The largest share of missing values that a column may have, from 0 to 1. By default it may have none.

        Examples
        --------
        >>> Table({"a": [1, None], "b": [3, 4]}).remove_columns_with_missing_values().column_names
        ['b']
        """
        Between(0, 1).check("missing_value_ratio_threshold", missing_value_ratio_threshold)
        return wrap_frame(_statistics.drop_sparse_columns(self._frame, missing_value_ratio_threshold))

    def remove_non_numeric_columns(self) -> Table:
        """Keep the columns of integers and floats.

        Examples
        --------
        >>> Table({"name": ["Ada"], "age": [36]}).remove_non_numeric_columns().column_names
        ['age']
        """
        return wrap_frame(select_numeric(self._frame))

    def rename_column(self, old_name: str, new_name: str) -> Table:
        """Give a column another name.

        Parameters
        ----------
        old_name
            The name that it has.
        new_name
            The name that it gets, which no other column may have.

        Examples
        --------
        >>> Table({"a": [1], "b": [2]}).rename_column("a", "c").column_names
        ['c', 'b']
        """
        place_of(self._frame, old_name)
        return wrap_frame(renamed(self._frame, {old_name: as_names([new_name])[0]}))

    def replace_column(self, old_name: str, new_columns: Column | Iterable[Column] | Table) -> Table:
        """Put any number of columns in the place of one.

        Parameters
        ----------
        old_name
            The column to take out.
        new_columns
            A column, several columns or a table, with as many rows as this table has.

        Examples
        --------
        >>> Table({"a": [1], "b": [2]}).replace_column("a", Column("c", [9])).to_dict()
        {'c': [9], 'b': [2]}
        """
        return wrap_frame(replaced(self._frame, old_name, _parts_of(new_columns)))

    def select_columns(self, selector: str | list[str]) -> Table:
        """Keep the named columns, in the given order. `table[names]` does the same.

        No values are copied, unless over 100 scattered columns are taken from under 10,000 rows, where that is quicker.

        Parameters
        ----------
        selector
            One column name or several.

        Examples
        --------
        >>> Table({"a": [1], "b": [2], "c": [3]}).select_columns(["c", "a"]).to_dict()
        {'c': [3], 'a': [1]}
        """
        names = as_names(selector)
        check_names_unique(names)
        return wrap_frame(select(self._frame, names))

    def transform_columns(
        self, selector: str | list[str], transformer: Callable[[Cell], Cell] | Callable[[Cell, Row], Cell]
    ) -> Table:
        """Compute new values for some columns.

        Parameters
        ----------
        selector
            One column name or several.
        transformer
            A function that takes a `Cell` and returns one. If it has a second parameter, that gets the `Row` as it was
            before any column changed.

        Examples
        --------
        >>> table = Table({"a": [1, 2], "b": [3, 4]})
        >>> table.transform_columns("a", lambda cell: cell * 10).to_dict()
        {'a': [10, 20], 'b': [3, 4]}
        >>> table.transform_columns("a", lambda cell, row: cell + row["b"]).to_dict()
        {'a': [4, 6], 'b': [3, 4]}
        """
        row = [Row(self._frame)] if wants_row(transformer) else []
        cells = {name: Cell(get_series(self._frame, name)) for name in as_names(selector)}
        results = {name: evaluate(call(transformer, cell, *row), self.row_count) for name, cell in cells.items()}
        return wrap_frame(with_values(self._frame, results))

    # Rows

    def count_rows_if(self, predicate: Callable[[Row], Cell], *, ignore_unknown: bool = True) -> int | None:
        """Count the rows that meet a condition.

        Parameters
        ----------
        predicate
            $row_predicate
        ignore_unknown
            Whether to skip the rows in which a missing value leaves the condition unknown. If not, one such row makes
            the count None.

        Examples
        --------
        >>> Table({"a": [1, 2, None]}).count_rows_if(lambda row: row["a"] > 1)
        1
        """
        return count_true(predicate, Row(self._frame), self.row_count, ignore_unknown=ignore_unknown)

    def filter_rows(self, predicate: Callable[[Row], Cell]) -> Table:
        """Keep the rows that meet a condition. A row in which a missing value leaves it unknown is not kept.

        Parameters
        ----------
        predicate
            $row_predicate

        Examples
        --------
        >>> Table({"a": [1, 2, None]}).filter_rows(lambda row: row["a"] > 1).to_dict()
        {'a': [2]}
        """
        return wrap_frame(_selection.keep(self._frame, to_numbers(self._mask(predicate))))

    def filter_rows_by_column(self, name: str, predicate: Callable[[Cell], Cell]) -> Table:
        """Keep the rows whose value in a column meets a condition. A row for which it is unknown is not kept.

        Parameters
        ----------
        name
            The column to look at.
        predicate
            $cell_predicate

        Examples
        --------
        >>> Table({"a": [1, 2, None]}).filter_rows_by_column("a", lambda cell: cell > 1).to_dict()
        {'a': [2]}
        """
        return self.filter_rows(lambda row: call(predicate, row[name]))

    def remove_rows(self, predicate: Callable[[Row], Cell]) -> Table:
        """Remove the rows that meet a condition. A row in which a missing value leaves it unknown stays.

        Parameters
        ----------
        predicate
            $row_predicate

        Examples
        --------
        >>> Table({"a": [1, 2, None]}).remove_rows(lambda row: row["a"] > 1).to_dict()
        {'a': [1, None]}
        """
        return wrap_frame(_selection.keep(self._frame, ~to_numbers(self._mask(predicate))))

    def remove_rows_by_column(self, name: str, predicate: Callable[[Cell], Cell]) -> Table:
        """Remove the rows whose value in a column meets a condition. A row for which it is unknown stays.

        Parameters
        ----------
        name
            The column to look at.
        predicate
            $cell_predicate

        Examples
        --------
        >>> Table({"a": [1, 2, None]}).remove_rows_by_column("a", lambda cell: cell > 1).to_dict()
        {'a': [1, None]}
        """
        return self.remove_rows(lambda row: call(predicate, row[name]))

    def remove_duplicate_rows(self) -> Table:
        """Keep the first of each set of equal rows. Missing values equal each other here.

        Examples
        --------
        >>> Table({"a": [1, 2, 1], "b": [None, 5, None]}).remove_duplicate_rows().to_dict()
        {'a': [1, 2], 'b': [None, 5]}
        """
        return wrap_frame(_selection.drop_duplicates(self._frame))

    def remove_rows_with_missing_values(self, *, selector: str | list[str] | None = None) -> Table:
        """Remove the rows that have a missing value.

        Parameters
        ----------
        selector
            The columns to look at. By default all.

        Examples
        --------
        >>> Table({"a": [1, None], "b": [3, 4]}).remove_rows_with_missing_values().to_dict()
        {'a': [1], 'b': [3]}
        """
        return wrap_frame(_selection.keep(self._frame, select(self._frame, selector).notna().all(axis=1).to_numpy()))

    def remove_rows_with_outliers(
        self, *, selector: str | list[str] | None = None, z_score_threshold: float = 3
    ) -> Table:
        """Remove the rows that have a number far from the mean of its column.

        An infinite value is always an outlier, and is left out of the mean. A missing value never is one.

        Parameters
        ----------
        selector
            The columns to look at. By default all. Those that are not numeric are skipped.
        z_score_threshold
            How many standard deviations a number may lie from the mean.

        Examples
        --------
        >>> Table({"a": [1, 2, 3, 2, 100]}).remove_rows_with_outliers(z_score_threshold=1.5).to_dict()
        {'a': [1, 2, 3, 2]}
        """
        AtLeast(0).check("z_score_threshold", z_score_threshold)
        return wrap_frame(_selection.drop_outliers(self._frame, select(self._frame, selector), z_score_threshold))

    def shuffle_rows(self, *, random_seed: int = 0) -> Table:
        """Put the rows in a random order.

        Parameters
        ----------
        random_seed
            The same seed always gives the same order.

        Examples
        --------
        >>> Table({"a": [1, 2, 3]}).shuffle_rows().to_dict()
        {'a': [3, 1, 2]}
        """
        return take_rows(self, _selection.shuffled_positions(self.row_count, random_seed))

    def slice_rows(self, *, start: int = 0, length: int | None = None) -> Table:
        """Get consecutive rows, without copying them.

        Parameters
        ----------
        start
            The position of the first row, from 0. A negative one counts from the end.
        length
            The most rows to get. By default all that follow.

        Examples
        --------
        >>> Table({"a": [1, 2, 3, 4]}).slice_rows(start=1, length=2).to_dict()
        {'a': [2, 3]}
        """
        return wrap_frame(_selection.cut(self._frame, start, length))

    def sort_rows(self, key_selector: Callable[[Row], Cell], *, descending: bool = False) -> Table:
        """Sort by a key computed from each row. Missing keys come first, and equal keys keep their order.

        Parameters
        ----------
        key_selector
            A function that takes a `Row` and returns the cell to sort by.
        descending
            Whether the greatest key comes before the least.

        Examples
        --------
        >>> Table({"a": [-3, 1, 2]}).sort_rows(lambda row: abs(row["a"])).to_dict()
        {'a': [1, 2, -3]}
        """
        return wrap_frame(_selection.sort(self._frame, self._compute(key_selector), "key", descending=descending))

    def sort_rows_by_column(self, name: str, *, descending: bool = False) -> Table:
        """Sort by a column. Missing values come first, and equal values keep their order.

        To sort by two columns, sort by the less important one first.

        Parameters
        ----------
        name
            The column to sort by.
        descending
            Whether the greatest value comes before the least.

        Examples
        --------
        >>> Table({"a": [2, None, 1]}).sort_rows_by_column("a").to_dict()
        {'a': [None, 1, 2]}
        """
        return wrap_frame(_selection.sort(self._frame, get_series(self._frame, name), name, descending=descending))

    def split_rows(
        self, percentage_in_first: float, *, shuffle: bool = True, random_seed: int = 0
    ) -> tuple[Table, Table]:
        """Split the rows into two tables.

        To keep class shares, groups and the order of time intact, use `TabularDataset.split_rows`.

        Parameters
        ----------
        percentage_in_first
            The share of the rows that the first table gets, from 0 to 1.
        shuffle
            Whether to pick its rows at random, rather than from the top.
        random_seed
            The same seed always gives the same split.

        Examples
        --------
        >>> first, second = Table({"a": [1, 2, 3, 4]}).split_rows(0.75)
        >>> first.row_count, second.row_count
        (3, 1)
        """
        Between(0, 1).check("percentage_in_first", percentage_in_first)
        table = self.shuffle_rows(random_seed=random_seed) if shuffle else self
        first_count = round(percentage_in_first * self.row_count)
        return table.slice_rows(length=first_count), table.slice_rows(start=first_count)

    # Several tables

    def add_tables_as_columns(self, others: Table | Iterable[Table]) -> Table:
        """Add the columns of other tables on the right.

        Parameters
        ----------
        others
            One table or several. They need other column names, and as many rows as this table has.

        Examples
        --------
        >>> Table({"a": [1]}).add_tables_as_columns(Table({"b": [2]})).to_dict()
        {'a': [1], 'b': [2]}
        """
        return wrap_frame(side_by_side([self._frame, *_frames_of_tables(others)]))

    def add_tables_as_rows(self, others: Table | Iterable[Table]) -> Table:
        """Add the rows of other tables at the end.

        Parameters
        ----------
        others
            One table or several.

        Raises
        ------
        SchemaError
            If the names, order or types of their columns differ from this table's.

        Examples
        --------
        >>> Table({"a": [1]}).add_tables_as_rows(Table({"a": [2]})).to_dict()
        {'a': [1, 2]}
        """
        return wrap_frame(stacked([self._frame, *_frames_of_tables(others)]))

    def join(
        self,
        right_table: Table,
        left_names: str | list[str],
        right_names: str | list[str],
        *,
        mode: _join.JoinMode = "inner",
    ) -> Table:
        """Pair the rows of two tables that have equal keys.

        Rows come in this table's order, followed by any unmatched rows of the other. A missing key matches nothing, and
        an integer matches an equal float. A column of the other table whose name is taken gets the suffix "_right".

        Parameters
        ----------
        right_table
            The other table.
        left_names
            The key column of this table, or several.
        right_names
            The key columns of the other table, in the same order.
        mode
            "inner" keeps only the rows that match. "left", "right" and "full" also keep the unmatched rows of this
            table, the other, or both. The result has this table's key columns, or with "right" the other's. "full"
            fills them from both.

        Raises
        ------
        ColumnTypeError
            If two keys cannot be compared, as numbers and text cannot.
        LimitExceededError
            If repeated keys would make the result larger than 2 GB and than ten times the two tables.

        Examples
        --------
        >>> Table({"id": [1, 2]}).join(Table({"id": [2], "pet": ["cat"]}), "id", "id", mode="left").to_dict()
        {'id': [1, 2], 'pet': [None, 'cat']}
        """
        right = as_table(right_table)._frame
        return wrap_frame(_join.join(self._frame, right, as_names(left_names), as_names(right_names), mode))

    def transform_table(self, fitted_transformer: TableTransformer) -> Table:
        """Apply a fitted transformer, as its own `transform` does.

        Parameters
        ----------
        fitted_transformer
            A transformer that `fit` has returned.

        Examples
        --------
        >>> from safeds_lite import RangeScaler
        >>> table = Table({"a": [0, 5, 10]})
        >>> table.transform_table(RangeScaler().fit(table)).to_dict()
        {'a': [0.0, 0.5, 1.0]}
        """
        return fitted_transformer.transform(self)

    def inverse_transform_table(self, fitted_transformer: InvertibleTableTransformer) -> Table:
        """Undo what a fitted transformer did.

        Parameters
        ----------
        fitted_transformer
            The transformer that made this table.

        Raises
        ------
        NotInvertibleError
            If it is of a kind that cannot be undone, such as an imputer.

        Examples
        --------
        >>> from safeds_lite import RangeScaler
        >>> scaler = RangeScaler().fit(Table({"a": [0, 10]}))
        >>> Table({"a": [0.5]}).inverse_transform_table(scaler).to_dict()
        {'a': [5.0]}
        """
        if not hasattr(fitted_transformer, "inverse_transform"):
            raise NotInvertibleError(
                f"A {type(fitted_transformer).__name__} cannot be undone. Keep the original table."
            )
        return fitted_transformer.inverse_transform(self)

    def aggregate(self, by: str | list[str], **columns: tuple[str, str]) -> Table:
        """Group the rows that have the same key, and compute statistics for each group.

        The result has one row for each key, in order of first appearance. Rows with a missing key are a group of their
        own. Statistics leave out missing values, and are missing if too few others remain.

        Parameters
        ----------
        by
            The key column, or several.
        **columns
            For each new column, the column to read and a statistic. "sum", "mean", "median" and "standard_deviation"
            take numbers, or booleans as 0 and 1. "min", "max", "first", "last", "count" and "distinct_value_count"
            also take text, dates and the like.

        Raises
        ------
        ColumnTypeError
            If a statistic does not suit its column, or a sum of integers does not fit into 64 bits.

        Examples
        --------
        >>> orders = Table({"customer": ["Bo", "Ada", "Bo"], "amount": [10, 5, 30]})
        >>> totals = orders.aggregate("customer", total=("amount", "sum"), orders=("amount", "count"))
        >>> totals.to_dict()
        {'customer': ['Bo', 'Ada'], 'total': [40, 5], 'orders': [2, 1]}
        >>> orders.join(totals, "customer", "customer", mode="left")["total"].to_list()
        [40, 5, 40]
        """
        return wrap_frame(_aggregation.aggregate(self._frame, as_names(by), columns))

    def summarize_statistics(self) -> Table:
        """Get each column's min, max, mean, median, standard deviation, missing value ratio, stability and idness.

        They are floats for a numeric column, and text for any other.

        Examples
        --------
        >>> Table({"a": [1, 2, 3]}).summarize_statistics()["a"].to_list()
        [1.0, 3.0, 2.0, 2.0, 1.0, 0.0, 0.3333333333333333, 1.0]
        """
        return wrap_frame(_statistics.summarize(self._frame))

    # Export

    def to_columns(self) -> list[Column]:
        """Get the columns as a list."""
        return [wrap_from_frame(values) for _, values in self._frame.items()]

    def to_dict(self) -> dict[str, list[Any]]:
        """Get the values of each column as a list, with None for missing ones.

        Examples
        --------
        >>> Table({"a": [1, None]}).to_dict()
        {'a': [1, None]}
        """
        return {str(name): to_list(values) for name, values in self._frame.items()}

    def to_numpy(self) -> NDArray[Any]:
        """Copy the values into a matrix, with NaN for missing ones. It holds objects unless one type fits all.

        Examples
        --------
        >>> Table({"a": [1, None], "b": [0.5, 2]}).to_numpy().tolist()
        [[1.0, 0.5], [nan, 2.0]]
        """
        return _exchange.to_numpy(self._frame)

    def to_pandas(self) -> pd.DataFrame:
        """Get the values as a pandas DataFrame, which shares their memory until it is written to.

        The types are pandas's usual ones. Integers and booleans with gaps get its nullable types, and are copied.
        Dates, times, bytes and lists get its Arrow types. `from_pandas` gives the same table back.

        A column that a model predicted stays marked in the frame's `attrs`, so that it is not scored as the truth.
        pandas loses the mark in `rename`, and in a `merge` or `concat` with an unmarked frame. It keeps it when you
        assign to the column, so call `frame.attrs.clear()` after putting true values there. Table methods keep the
        mark until they replace the values.

        Examples
        --------
        >>> Table({"age": [36, None], "height": [1.7, None]}).to_pandas()
            age  height
        0    36     1.7
        1  <NA>     NaN
        """
        return _exchange.to_pandas(self._frame)

    def to_tabular_dataset(
        self,
        target_name: str,
        *,
        extra_names: str | list[str] | None = None,
        positive_class: Any = None,
        weight_name: str | None = None,
        group_name: str | None = None,
        time_name: str | None = None,
    ) -> TabularDataset:
        """Name the column to predict. All others are features, except the extras, the weight and the group.

        Parameters
        ----------
        target_name
            The column to predict.
        extra_names
            Columns that are carried along but that no model reads, such as an identifier.
        positive_class
            The class that precision, recall and thresholds are about. Not needed for 0/1 or boolean labels.
        weight_name
            A column of row weights. A weight counts as that many rows.
        group_name
            A column that says which rows belong together, such as those of one patient. No group is ever both
            learned from and scored.
        time_name
            A column of dates or numbers that says when each row happened. Every split and fold then learns from
            earlier rows and scores later ones. It stays a feature unless it is in `extra_names` too.

        Raises
        ------
        ColumnNotFoundError
            If the table lacks one of the named columns.

        Examples
        --------
        >>> table = Table({"year": [2024, 2021, 2023, 2022], "sales": [40, 10, 30, 20]})
        >>> earlier, later = table.to_tabular_dataset("sales", time_name="year").split_rows(0.75)
        >>> later.target.to_list()
        [40]
        """
        from safeds_lite.data.labeled.containers import TabularDataset

        return TabularDataset(
            self,
            target_name,
            extra_names=extra_names,
            positive_class=positive_class,
            weight_name=weight_name,
            group_name=group_name,
            time_name=time_name,
        )

    def take(self, indices: Any, axis: int = 0) -> Any:
        """For scikit-learn: get rows as a Table, so that `train_test_split` returns Tables.

        Parameters
        ----------
        indices
            The positions to get.
        axis
            0 for rows. 1 gives columns, as a DataFrame.

        Examples
        --------
        >>> Table({"a": [10, 20, 30]}).take([2, 0]).to_dict()
        {'a': [30, 10]}
        """
        return self.iloc[:, indices] if axis else take_rows(self, np.arange(self.row_count)[indices])

    # Inside

    def _compute(self, function: Callable[[Row], Cell]) -> pd.Series:
        return evaluate(call(function, Row(self._frame)), self.row_count)

    def _mask(self, predicate: Callable[[Row], Cell]) -> pd.Series:
        return evaluate_condition(predicate, Row(self._frame), self.row_count)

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

    def __len__(self) -> int:
        return self.row_count

    def __eq__(self, other: object) -> bool:
        check_compared_as_whole(self, other)
        return are_equal(self._frame, other._frame) if isinstance(other, Table) else NotImplemented

    def __hash__(self) -> int:
        return hash_of(self._frame)

    def __getstate__(self) -> dict[str, Any]:
        return vars(self) | {"_frame": _selection.compact(self._frame)}

    def __sizeof__(self) -> int:
        return object.__sizeof__(self) + int(self._frame.memory_usage(index=False).sum())

    def __repr__(self) -> str:
        return _display.to_text(self._frame)

    def _repr_html_(self) -> str:
        return _display.to_html(self._frame)


def wrap_frame(frame: pd.DataFrame) -> Table:
    """Make a table of a normalized frame that nobody else can write to, without any check."""
    table = object.__new__(Table)
    table._frame = frame if len(frame.columns) else pd.DataFrame(columns=pd.Index([], dtype="str"))
    return table


def take_rows(table: Table, positions: NDArray[np.integer[Any]] | slice) -> Table:
    """Get the rows at some positions, or those of a slice without copying them."""
    return wrap_frame(_selection.take(table._frame, positions)) if table.column_count else table


def mark_predicted(table: Table, name: str) -> Table:
    """Get the same table with one more column for which `is_predicted` is true."""
    notes = notes_of(table._frame)
    notes.setdefault(name, {})["is_predicted"] = True
    return wrap_frame(with_notes(table._frame.copy(deep=False), notes))


def as_table(data: object) -> Table:
    """Accept a Table, a DataFrame or any Arrow table where rows are read."""
    if isinstance(data, Table):
        return data
    if hasattr(data, "__arrow_c_stream__") and not isinstance(data, Column | pd.Series):
        return Table.from_arrow(data)
    remedy = "Call its to_table()." if hasattr(data, "to_table") else 'Make one, as in Table({"age": [31, 47]}).'
    raise ArgumentTypeError(f"Expected a Table or a DataFrame, but got {_exchange.describe(data)}. {remedy}")


def _parts_of(columns: Column | Iterable[Column] | Table) -> list[pd.Series | pd.DataFrame]:
    parts = list(columns) if isinstance(columns, Iterable) and not isinstance(columns, Column) else [columns]
    for part in parts:
        if not isinstance(part, Column | Table):
            raise ArgumentTypeError(
                f'Expected columns, but got {_exchange.describe(part)}. Make one, as in Column("age", [31, 47]).'
            )
    return list(map(held_by, parts))


def _frames_of_tables(tables: Any) -> list[pd.DataFrame]:
    is_several = isinstance(tables, Iterable) and not (isinstance(tables, Mapping) or hasattr(tables, "shape"))
    return [as_table(table)._frame for table in (tables if is_several else [tables])]
