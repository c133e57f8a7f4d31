from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import TYPE_CHECKING, Any, TypeVar, overload

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from safeds_lite._docs import documented
from safeds_lite._validation import as_names, check_whole_number, quote
from safeds_lite.data.tabular.containers import _display, _exchange, _selection, _statistics
from safeds_lite.data.tabular.containers._equality import (
    are_equal,
    check_compared_as_whole,
    contains,
    hash_of,
    refuse_comparison,
)
from safeds_lite.data.tabular.containers._functions import PREDICATE_TEXTS, call, count_true, evaluate_condition
from safeds_lite.data.tabular.containers._protocols import FrameProtocol, SeriesProtocol
from safeds_lite.data.tabular.query import Cell
from safeds_lite.data.tabular.query._operands import evaluate
from safeds_lite.data.tabular.typing import ColumnType
from safeds_lite.data.tabular.typing._arrow import to_list, to_value, value_at
from safeds_lite.data.tabular.typing._cast import cast
from safeds_lite.data.tabular.typing._column_type import type_of
from safeds_lite.data.tabular.typing._notes import Note, note_after_change, note_of, notes_of, with_notes
from safeds_lite.data.tabular.typing._values import can_be_shared, detached, missing_in, to_array, to_series
from safeds_lite.exceptions import ArgumentTypeError, IndexOutOfBoundsError

if TYPE_CHECKING:
    from safeds_lite.data.tabular.containers._table import Table
    from safeds_lite.data.tabular.plotting import ColumnPlotter

    Value = TypeVar("Value", covariant=True, default=Any)
else:
    Value = TypeVar("Value", covariant=True)

_TEXTS = {
    "ignore_missing_values": "Whether to leave out missing values. If not, None counts as a value like any other.",
    "ignore_unknown": """Whether to skip the rows in which a missing value leaves the condition unknown. If not, the
        answer is None wherever such a row could change it.""",
}


@documented(PREDICATE_TEXTS | _TEXTS)
class Column(SeriesProtocol, Sequence[Value]):
    """A named sequence of values of one type. No method changes a column: each returns a new one.

    There is one missing value, None. NaN, NaT, `pd.NA` and masked values become it, and integers with gaps stay
    integers. Statistics leave out missing values, and are None if too few others remain.

    Parameters
    ----------
    name
        The name of the column.
    data
        A list, an array or any other sequence. It is copied. Python's integers become `int64`, or `uint64` if they are
        too large for that. Integers beside floats become floats, numbers or booleans beside text become text, and
        dates beside datetimes become datetimes. Categories get the type of their values.

        Decimals become integers or floats, unless that would lose digits; then they stay decimals, which are not
        numeric until cast. Lists and dictionaries of one shape are carried along, but cannot be sorted or grouped.
    type
        The type to convert the values to. Floats and text round to the nearest float, and any other loss raises. To cut
        off decimals on purpose, use `Cell.cast`.

    Raises
    ------
    ColumnTypeError
        If no type holds all values exactly, or `type` would lose one. Datetimes with and without a time zone do not
        mix.

    Examples
    --------
    >>> Column("age", [31, None, 47]).mean()
    39.0
    >>> Column("count", ["1", None], type=ColumnType.int8()).to_list()
    [1, None]
    """

    def __init__(self, name: str, data: Iterable[Value], *, type: ColumnType | None = None) -> None:
        as_names([name])
        values = data._series if isinstance(data, Column) else to_series(data, name, copy=True)
        self._series = _named(values if type is None else cast(values, type, name), name, note_of(held_by(data)))

    @staticmethod
    def from_pandas(series: pd.Series, *, name: str | None = None) -> Column:
        """Make a column of a pandas Series. The two share their memory, as `Table.from_pandas` describes.

        Parameters
        ----------
        series
            The values. Their index is left behind.
        name
            The name of the column. By default that of the Series.

        Examples
        --------
        >>> Column.from_pandas(pd.Series([31, 47]), name="age").to_list()
        [31, 47]
        """
        if not isinstance(series, pd.Series):
            raise ArgumentTypeError(f"Expected a pandas Series, but got {_exchange.describe(series)}.")
        if name is None and series.name is None:
            raise ArgumentTypeError('The Series has no name. Give one, as in Column.from_pandas(series, name="age").')
        (name,) = as_names([str(series.name) if name is None else name])
        values = to_series(series, name, copy=not can_be_shared(series.dtype))
        return wrap_series(values, name, note_of(series))

    @property
    def _frame(self) -> pd.DataFrame:
        return self._series.to_frame()

    @property
    def name(self) -> str:
        """The name of the column."""
        return str(self._series.name)

    @property
    def row_count(self) -> int:
        """The number of rows."""
        return len(self._series)

    @property
    def type(self) -> ColumnType:
        """The type of the values."""
        return type_of(self._series)

    @property
    def plot(self) -> ColumnPlotter:
        """The plots of this column, as in `column.plot.histogram()`. They need the extra "plot"."""
        from safeds_lite.data.tabular.plotting import ColumnPlotter

        return ColumnPlotter(self)

    def get_value(self, index: int) -> Value:
        """Get the value in a row. `column[index]` does the same.

        Parameters
        ----------
        index
            The position of the row, from 0. A negative one counts from the end.

        Raises
        ------
        IndexOutOfBoundsError
            If there is no such row.

        Examples
        --------
        >>> Column("a", [10, 20, 30]).get_value(-1)
        30
        """
        check_whole_number("index", index)
        if not -self.row_count <= index < self.row_count:
            raise IndexOutOfBoundsError(f"There is no row {index}: {quote(self.name)} has {self.row_count:,} rows.")
        value: Value = value_at(self._series, int(index))
        return value

    def get_distinct_values(self, *, ignore_missing_values: bool = True) -> list[Value]:
        """Get each value once, in order of appearance.

        Parameters
        ----------
        ignore_missing_values
            $ignore_missing_values

        Examples
        --------
        >>> Column("pet", ["dog", None, "cat", "dog"]).get_distinct_values()
        ['dog', 'cat']
        """
        return to_list(_statistics.distinct(self._series, ignore_missing_values=ignore_missing_values))

    def all(self, predicate: Callable[[Cell], Cell], *, ignore_unknown: bool = True) -> bool | None:
        """Tell whether every value meets a condition.

        Parameters
        ----------
        predicate
            $cell_predicate
        ignore_unknown
            $ignore_unknown

        Examples
        --------
        >>> Column("a", [1, 2, None]).all(lambda cell: cell > 0)
        True
        """
        return _known(self._mask(predicate).all(skipna=ignore_unknown))

    def any(self, predicate: Callable[[Cell], Cell], *, ignore_unknown: bool = True) -> bool | None:
        """Tell whether some value meets a condition.

        Parameters
        ----------
        predicate
            $cell_predicate
        ignore_unknown
            $ignore_unknown

        Examples
        --------
        >>> Column("a", [1, 2, None]).any(lambda cell: cell > 5)
        False
        """
        return _known(self._mask(predicate).any(skipna=ignore_unknown))

    def none(self, predicate: Callable[[Cell], Cell], *, ignore_unknown: bool = True) -> bool | None:
        """Tell whether no value meets a condition.

        Parameters
        ----------
        predicate
            $cell_predicate
        ignore_unknown
            $ignore_unknown

        Examples
        --------
        >>> Column("a", [1, 2, None]).none(lambda cell: cell > 5)
        True
        """
        found = self.any(predicate, ignore_unknown=ignore_unknown)
        return None if found is None else not found

    def count_if(self, predicate: Callable[[Cell], Cell], *, ignore_unknown: bool = True) -> int | None:
        """Count the values that meet a condition.

        Parameters
        ----------
        predicate
            $cell_predicate
        ignore_unknown
            $ignore_unknown

        Examples
        --------
        >>> Column("a", [1, 2, None]).count_if(lambda cell: cell > 1)
        1
        """
        return count_true(predicate, Cell(self._series), self.row_count, ignore_unknown=ignore_unknown)

    def rename(self, new_name: str) -> Column[Value]:
        """Get the same values under another name.

        Parameters
        ----------
        new_name
            The name of the new column.

        Examples
        --------
        >>> Column("a", [1]).rename("b").name
        'b'
        """
        return Column(new_name, self)

    def transform(self, transformer: Callable[[Cell], Cell]) -> Column:
        """Compute a new value from each value.

        Parameters
        ----------
        transformer
            A function that takes a `Cell` and returns one. It is called once, for all values together.

        Examples
        --------
        >>> Column("a", [1, None]).transform(lambda cell: cell * 2).to_list()
        [2, None]
        """
        values = evaluate(call(transformer, Cell(self._series)), self.row_count)
        return wrap_series(values, self.name, note_after_change(self._series, values))

    def summarize_statistics(self) -> Table:
        """Get the statistics that `Table.summarize_statistics` gives, for this column."""
        return _to_table(_statistics.summarize(self._frame))

    def correlation_with(self, other: Column) -> float:
        """Compute Pearson's correlation, from -1 to 1. A constant column gives NaN and a warning.

        Parameters
        ----------
        other
            A numeric column of the same length.

        Raises
        ------
        MissingValuesError
            If either column has a missing value.

        Examples
        --------
        >>> round(Column("a", [1, 2, 3]).correlation_with(Column("b", [6, 4, 2])), 3)
        -1.0
        """
        if not isinstance(other, Column):
            raise ArgumentTypeError(f"Expected a Column, but got {_exchange.describe(other)}.")
        return _statistics.correlation(self._series, other._series)

    def count_values(self) -> Table:
        """Count how often each value occurs, missing ones too. The most frequent come first.

        Examples
        --------
        >>> Column("pet", ["cat", "dog", "dog"]).count_values().to_dict()
        {'pet': ['dog', 'cat'], 'count': [2, 1]}
        """
        return _to_table(_statistics.count_values(self._series))

    def distinct_value_count(self, *, ignore_missing_values: bool = True) -> int:
        """Count the different values.

        Parameters
        ----------
        ignore_missing_values
            $ignore_missing_values

        Examples
        --------
        >>> Column("pet", ["dog", None, "cat", "dog"]).distinct_value_count()
        2
        """
        return _statistics.distinct_count(self._series, ignore_missing_values=ignore_missing_values)

    def idness(self) -> float:
        """Compute how much the column looks like an identifier: 1 if all its values differ.

        It is the number of different values, with missing as one of them, divided by the number of rows.

        Examples
        --------
        >>> Column("a", [1, 1, 2, None]).idness()
        0.75
        """
        return _statistics.stability_and_idness(self._series)[1]

    def stability(self) -> float:
        """Compute the share of the most frequent value among those present. A constant column has 1.

        Examples
        --------
        >>> Column("a", [1, 1, 1, 2, None]).stability()
        0.75
        """
        return _statistics.stability_and_idness(self._series)[0]

    def min(self) -> Value | None:
        """Find the least value."""
        return to_value(_statistics.extreme(self._series, "min"), self.type)  # type: ignore[no-any-return]

    def max(self) -> Value | None:
        """Find the greatest value."""
        return to_value(_statistics.extreme(self._series, "max"), self.type)  # type: ignore[no-any-return]

    def mean(self) -> float | None:
        """Compute the arithmetic mean."""
        return _statistics.average(self._series, "mean")

    def median(self) -> float | None:
        """Compute the middle value, or the mean of the two in the middle."""
        return _statistics.average(self._series, "median")

    def mode(self, *, ignore_missing_values: bool = True) -> list[Value]:
        """Find the most frequent values, in ascending order.

        Parameters
        ----------
        ignore_missing_values
            $ignore_missing_values

        Examples
        --------
        >>> Column("a", [3, 1, 3, 1, 2]).mode()
        [1, 3]
        """
        return to_list(_statistics.modes(self._series, ignore_missing_values=ignore_missing_values))

    def standard_deviation(self) -> float | None:
        """Compute the sample standard deviation, which divides by one less than the number of values."""
        return _statistics.standard_deviation(self._series)

    def variance(self) -> float | None:
        """Compute the sample variance, which divides by one less than the number of values."""
        return _statistics.variance(self._series)

    def missing_value_count(self) -> int:
        """Count the missing values."""
        return int(np.count_nonzero(missing_in(self._series)))

    def missing_value_ratio(self) -> float:
        """Compute the share of missing values, which is 1 without rows."""
        return _statistics.missing_value_ratio(self._series)

    def to_list(self) -> list[Value]:
        """Get the values as a list, with None for missing ones."""
        return to_list(self._series)

    def to_numpy(self) -> NDArray[Any]:
        """Copy the values into an array, with NaN or NaT for missing ones. Integers with gaps become floats."""
        return np.require(_exchange.to_vector(self._series), requirements=["OWNDATA", "WRITEABLE"])

    def to_pandas(self) -> pd.Series:
        """Get the values as a Series, typed and shared as in `Table.to_pandas`."""
        return detached(self._series)

    def to_table(self) -> Table:
        """Get a table with this one column."""
        return _to_table(self._frame)

    def _mask(self, predicate: Callable[[Cell], Cell]) -> pd.Series:
        return evaluate_condition(predicate, Cell(self._series), self.row_count)

    @overload
    def __getitem__(self, index: int) -> Value: ...

    @overload
    def __getitem__(self, index: slice | list[int] | NDArray[Any]) -> Column[Value]: ...

    def __getitem__(self, index: Any) -> Any:
        if isinstance(index, slice | list | tuple | np.ndarray):
            return wrap_series(_selection.pick(self._series, index), self.name, note_of(self._series))
        return self.get_value(index)

    def __contains__(self, value: object) -> bool:
        return contains(self._series, value)

    def __iter__(self) -> Iterator[Value]:
        return iter(self.to_list())

    def __len__(self) -> int:
        return self.row_count

    def __eq__(self, other: object) -> bool:
        check_compared_as_whole(self, other)
        return are_equal(self._frame, other._frame) if isinstance(other, Column) else NotImplemented

    __lt__ = __le__ = __gt__ = __ge__ = refuse_comparison

    def __hash__(self) -> int:
        return hash_of(self._frame)

    def __getstate__(self) -> dict[str, Any]:
        return {"_series": _selection.compact(self._series)}

    def __sizeof__(self) -> int:
        return object.__sizeof__(self) + int(self._series.nbytes)

    def __repr__(self) -> str:
        return _display.to_text(self._frame)

    def _repr_html_(self) -> str:
        return _display.to_html(self._frame)


def wrap_series(values: pd.Series, name: str, note: Note | None = None) -> Column:
    """Make a column of normalized values that nobody else can write to, without any check."""
    return wrap_from_frame(_named(values, name, note or {}))


def wrap_from_frame(values: pd.Series) -> Column:
    """Make a column of a Series that was just taken out of a table's frame, and drop the other columns' notes."""
    column: Column = object.__new__(Column)
    column._series = with_notes(values, {values.name: note_of(values)}) if values.attrs else values
    return column


def held_by(data: object) -> Any:
    """Get the Series inside a Column or the frame inside a Table, only to read it. Anything else stays as it is."""
    return data._series if isinstance(data, Column) else data._frame if isinstance(data, FrameProtocol) else data


def as_series(values: object, name: str) -> pd.Series:
    """Read a list, array, Series or Column as normalized values. They may be the caller's own, so only read them."""
    return values._series if isinstance(values, Column) else to_series(values, name)


def as_array(values: object, name: str) -> Any:
    """Read values as `as_series` does, but give the bare array, of which pandas builds a frame far sooner."""
    return as_series(values, name).array if isinstance(values, Column | pd.Series) else to_array(values, name)


def is_predicted(data: object, name: str | None = None) -> bool:
    """Tell whether a model predicted a Column or Series, or the named column of a Table or DataFrame."""
    held = held_by(data)
    notes = notes_of(held) if isinstance(held, pd.DataFrame | pd.Series) else {}
    return any("is_predicted" in note for each, note in notes.items() if name in (None, each))


def _named(values: pd.Series, name: str, note: Note) -> pd.Series:
    named = values.copy(deep=False)
    named.name = name
    return with_notes(named, {name: note})


def _known(answer: object) -> bool | None:
    return None if answer is pd.NA else bool(answer)


def _to_table(frame: pd.DataFrame) -> Table:
    from safeds_lite.data.tabular.containers._table import wrap_frame

    return wrap_frame(frame)
