from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import TYPE_CHECKING, Any, TypeVar, overload

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc
from numpy.typing import NDArray

from safeds_lite._validation import as_names, quote
from safeds_lite.data.tabular.containers import _display, _exchange, _rows, _statistics
from safeds_lite.data.tabular.containers._columns import Arrays
from safeds_lite.data.tabular.containers._equality import are_equal, contains, hash_of
from safeds_lite.data.tabular.containers._protocols import SeriesProtocol
from safeds_lite.data.tabular.query._cell import Cell, evaluate
from safeds_lite.data.tabular.typing import ColumnType
from safeds_lite.data.tabular.typing._column_type import arrow_type_of
from safeds_lite.data.tabular.typing._conversion import convert, owned, to_array
from safeds_lite.exceptions import ArgumentTypeError, IndexOutOfBoundsError

if TYPE_CHECKING:
    from safeds_lite.data.tabular.containers._table import Table
    from safeds_lite.data.tabular.plotting import ColumnPlotter

    Value = TypeVar("Value", covariant=True, default=Any)
else:
    Value = TypeVar("Value", covariant=True)


class Column(SeriesProtocol, Sequence[Value]):
    """A named, immutable sequence of values of one type.

    The values are copied, and NaN becomes missing. With `type` they are converted, and a value that would be lost
    raises. Statistics leave out missing values, and are None if too few others remain.

    >>> Column("age", [31, None, 47]).mean()
    39.0
    """

    def __init__(self, name: str, data: Iterable[Value], *, type: ColumnType | None = None) -> None:
        array = read_values(data, name)
        self._name = name
        self._array = array if type is None else convert(array, arrow_type_of(type), name)

    @staticmethod
    def from_pandas(series: pd.Series[Any], *, name: str | None = None) -> Column:
        """Copy the values of a Series, without its index. The name is the Series's own unless one is given."""
        if not isinstance(series, pd.Series):
            raise ArgumentTypeError(f"Expected a pandas Series, but got {_exchange.describe(series)}.")
        if name is None and series.name is None:
            raise ArgumentTypeError('The Series has no name. Give one, as in Column.from_pandas(series, name="age").')
        return Column(str(series.name) if name is None else name, series)

    @staticmethod
    def _from_array(name: str, array: pa.ChunkedArray | pa.Array) -> Column:
        """Wrap a normalized array that nobody else can write to."""
        column: Column = object.__new__(Column)
        column._name = name
        column._array = array if isinstance(array, pa.ChunkedArray) else pa.chunked_array([array])
        return column

    @property
    def _columns(self) -> Arrays:
        return {self.name: self._array}

    @property
    def name(self) -> str:
        """The name of the column."""
        return self._name

    @property
    def row_count(self) -> int:
        """The number of rows."""
        return len(self._array)

    @property
    def type(self) -> ColumnType:
        """The type of the values."""
        return ColumnType(self._array.type)

    @property
    def plot(self) -> ColumnPlotter:
        """The plots of this column."""
        from safeds_lite.data.tabular.plotting import ColumnPlotter

        return ColumnPlotter(self)

    def get_value(self, index: int) -> Value:
        """Get the value in a row. A negative index counts from the end."""
        _rows.check_position("index", index)
        if not -self.row_count <= index < self.row_count:
            raise IndexOutOfBoundsError(f"There is no row {index}: {quote(self.name)} has {self.row_count:,} rows.")
        value: Value = self._array[int(index)].as_py()
        return value

    def get_distinct_values(self, *, ignore_missing_values: bool = True) -> list[Value]:
        """Get each value once, in order of appearance."""
        return list(self._distinct(ignore_missing_values).to_pylist())

    def all(self, predicate: Callable[[Cell], Cell], *, ignore_unknown: bool = True) -> bool | None:
        """Tell whether every value meets a condition. Unless ignored, an unknown that could decide it gives None."""
        result: bool | None = pc.all(self._mask(predicate), skip_nulls=ignore_unknown, min_count=0).as_py()
        return result

    def any(self, predicate: Callable[[Cell], Cell], *, ignore_unknown: bool = True) -> bool | None:
        """Tell whether some value meets a condition. Unless ignored, an unknown that could decide it gives None."""
        result: bool | None = pc.any(self._mask(predicate), skip_nulls=ignore_unknown, min_count=0).as_py()
        return result

    def none(self, predicate: Callable[[Cell], Cell], *, ignore_unknown: bool = True) -> bool | None:
        """Tell whether no value meets a condition. Unless ignored, an unknown that could decide it gives None."""
        found = self.any(predicate, ignore_unknown=ignore_unknown)
        return None if found is None else not found

    def count_if(self, predicate: Callable[[Cell], Cell], *, ignore_unknown: bool = True) -> int | None:
        """Count the values that meet a condition. Unless ignored, any unknown gives None."""
        return _rows.count_true(self._mask(predicate), ignore_unknown=ignore_unknown)

    def rename(self, new_name: str) -> Column[Value]:
        """Get the same values under another name."""
        return Column(new_name, self)

    def transform(self, transformer: Callable[[Cell], Cell]) -> Column:
        """Compute a new value from each value.

        >>> Column("a", [1, None]).transform(lambda cell: cell * 2).to_list()
        [2, None]
        """
        return Column._from_array(self.name, evaluate(_rows.call(transformer, Cell(self._array)), self.row_count))

    def summarize_statistics(self) -> Table:
        """Get the statistics that `Table.summarize_statistics` gives, for this column."""
        return _to_table(_statistics.summarize(self._columns))

    def correlation_with(self, other: Column) -> float:
        """Compute Pearson's correlation. No value may be missing; a constant column gives NaN and a warning."""
        if not isinstance(other, Column):
            raise ArgumentTypeError(f"Expected a Column, but got {_exchange.describe(other)}.")
        return _statistics.correlation((self.name, self._array), (other.name, other._array))

    def count_values(self) -> Table:
        """Count how often each value occurs, missing ones too. The most frequent come first.

        >>> Column("pet", ["cat", "dog", "dog"]).count_values().to_dict()
        {'pet': ['dog', 'cat'], 'count': [2, 1]}
        """
        return _to_table(_statistics.count_values(self._array, self.name))

    def distinct_value_count(self, *, ignore_missing_values: bool = True) -> int:
        """Count the different values."""
        return len(self._distinct(ignore_missing_values))

    def idness(self) -> float:
        """Divide the number of different values, with missing as one, by the number of rows. An identifier has 1."""
        return _statistics.stability_and_idness(self._array, self.name)[1]

    def stability(self) -> float:
        """Compute the share of the most frequent value among those present. A constant column has 1."""
        return _statistics.stability_and_idness(self._array, self.name)[0]

    def min(self) -> Value | None:
        """Find the least value."""
        return _statistics.extremes(self._array, self.name)[0]  # type: ignore[no-any-return]

    def max(self) -> Value | None:
        """Find the greatest value."""
        return _statistics.extremes(self._array, self.name)[1]  # type: ignore[no-any-return]

    def mean(self) -> float | None:
        """Compute the arithmetic mean."""
        return _statistics.mean(self._array, self.name)

    def median(self) -> float | None:
        """Compute the middle value, or the mean of the two in the middle."""
        return _statistics.median(self._array, self.name)

    def mode(self, *, ignore_missing_values: bool = True) -> list[Value]:
        """Find the most frequent values, in ascending order."""
        return list(_statistics.modes(self._array, self.name, ignore_missing_values=ignore_missing_values).to_pylist())

    def standard_deviation(self) -> float | None:
        """Compute the sample standard deviation, which divides by one less than the number of values."""
        return _statistics.standard_deviation(self._array, self.name)

    def variance(self) -> float | None:
        """Compute the sample variance, which divides by one less than the number of values."""
        return _statistics.variance(self._array, self.name)

    def missing_value_count(self) -> int:
        """Count the missing values."""
        return int(self._array.null_count)

    def missing_value_ratio(self) -> float:
        """Compute the share of missing values, which is 1 without rows."""
        return _statistics.missing_value_ratio(self._array)

    def to_list(self) -> list[Value]:
        """Get the values as a list, with None for missing ones."""
        return list(self._array.to_pylist())

    def to_numpy(self) -> NDArray[Any]:
        """Copy the values into an array, with NaN or NaT for missing ones. Integers with gaps become floats."""
        return np.require(_exchange.to_vector(self._array), requirements=["OWNDATA", "WRITEABLE"])

    def to_pandas(self) -> pd.Series[Any]:
        """Copy the values into a Series, typed as in `Table.to_pandas`."""
        return _exchange.to_pandas(self._columns)[self.name]

    def to_table(self) -> Table:
        """Get a table with this one column."""
        return _to_table(self._columns)

    def _distinct(self, ignore_missing_values: bool) -> pa.Array:
        return _statistics.distinct(self._array, self.name, ignore_missing_values=ignore_missing_values)

    def _mask(self, predicate: Callable[[Cell], Cell]) -> pa.ChunkedArray:
        return _rows.evaluate_condition(_rows.call(predicate, Cell(self._array)), self.row_count)

    @overload
    def __getitem__(self, index: int) -> Value: ...

    @overload
    def __getitem__(self, index: slice | list[int] | NDArray[Any]) -> Column[Value]: ...

    def __getitem__(self, index: Any) -> Any:
        if isinstance(index, slice | list | tuple | np.ndarray):
            return Column._from_array(self.name, _rows.pick(self._array, index))
        return self.get_value(index)

    def __contains__(self, value: object) -> bool:
        return contains(self._array, value)

    def __iter__(self) -> Iterator[Value]:
        return iter(self.to_list())

    def __len__(self) -> int:
        return self.row_count

    def __eq__(self, other: object) -> bool:
        return are_equal(self._columns, other._columns) if isinstance(other, Column) else NotImplemented

    def __hash__(self) -> int:
        return hash_of(self._columns)

    def __reduce__(self) -> tuple[Any, ...]:
        # A copy, because a slice would bring along all of its parent's data.
        return Column._from_array, (self.name, owned(self._array))

    def __sizeof__(self) -> int:
        return object.__sizeof__(self) + int(self._array.nbytes)

    def __repr__(self) -> str:
        return _display.to_text(self._columns)

    def _repr_html_(self) -> str:
        return _display.to_html(self._columns)


def read_values(data: Iterable[Any], name: str) -> pa.ChunkedArray:
    """Read a user's values as an array that nobody else can write to."""
    as_names([name])
    return data._array if isinstance(data, Column) else owned(to_array(data, name))


def _to_table(arrays: Arrays) -> Table:
    from safeds_lite.data.tabular.containers._table import Table

    return Table._from_arrays(arrays)
