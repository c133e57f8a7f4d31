"""Transformers that fill gaps."""

from __future__ import annotations

from dataclasses import field
from itertools import compress
from typing import Annotated, Any, Literal, TypedDict

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from safeds_lite._immutable import Immutable
from safeds_lite._validation import AtLeast, quote, warn
from safeds_lite.data.tabular.containers import Table
from safeds_lite.data.tabular.containers._equality import check_comparable
from safeds_lite.data.tabular.containers._statistics import modes
from safeds_lite.data.tabular.transformation._categories import look_up
from safeds_lite.data.tabular.transformation._drift import conform_value
from safeds_lite.data.tabular.transformation._numbers import check_finite, finite_floats, to_column, to_matrix
from safeds_lite.data.tabular.transformation._selecting import (
    Arrays,
    ColumnwiseTransformer,
    SelectingTransformer,
    as_trained,
    with_columns,
)
from safeds_lite.data.tabular.typing import ColumnType, Schema
from safeds_lite.data.tabular.typing._conversion import Floats
from safeds_lite.exceptions import ColumnTypeError, LimitExceededError

_MOST_DISTANCES = 10**10


class SimpleImputer(ColumnwiseTransformer):
    """Fills the gaps of each column with one value. With `value_to_replace`, that value counts as the gap instead.

    The mean and the median work on numbers, the other strategies on all columns. An integer column becomes a float
    column where it is filled with a fraction.

    >>> SimpleImputer(SimpleImputer.Strategy.mean()).fit_and_transform(Table({"a": [0, 1, None]}))[1].to_dict()
    {'a': [0.0, 1.0, 0.5]}
    """

    class Strategy(Immutable):
        """How to choose the value that fills the gaps."""

        name: Literal["constant", "mean", "median", "mode"]
        value: Any = None

        @staticmethod
        def constant(value: Any) -> SimpleImputer.Strategy:
            """Fill with this value."""
            return SimpleImputer.Strategy(name="constant", value=value)

        @staticmethod
        def mean() -> SimpleImputer.Strategy:
            """Fill with the mean."""
            return SimpleImputer.Strategy(name="mean")

        @staticmethod
        def median() -> SimpleImputer.Strategy:
            """Fill with the median."""
            return SimpleImputer.Strategy(name="median")

        @staticmethod
        def mode() -> SimpleImputer.Strategy:
            """Fill with the most common value, or with the smallest of several."""
            return SimpleImputer.Strategy(name="mode")

        def __str__(self) -> str:
            return f"Constant({self.value})" if self.name == "constant" else self.name.capitalize()

        def __repr__(self) -> str:
            return f"SimpleImputer.Strategy.{self.name}({repr(self.value) if self.name == 'constant' else ''})"

    strategy: SimpleImputer.Strategy = field(kw_only=False)
    value_to_replace: float | str | None = None

    def _suits(self, column_type: ColumnType) -> bool:
        return column_type.is_numeric or self.strategy.name in ("constant", "mode")

    def _learn_column(self, name: str, array: pa.ChunkedArray) -> pa.Array:
        """Give the fill as an array of one value, which is missing if there is none."""
        check_comparable(array, name)
        if not _is_missing(self.value_to_replace):
            if not conform_value(self.value_to_replace, array.type).is_valid:
                return pa.nulls(1)
            array = array.filter(pc.invert(_find(array, self.value_to_replace)))
        if self.strategy.name != "constant" and array.null_count == len(array):
            warn(
                f"The column {quote(name)} has no values to learn from, so its gaps stay. Remove it, or use a constant."
            )
            return pa.nulls(1)
        value = self._choose(name, array)
        fill = conform_value(value, array.type)
        if not (fill.is_valid or _is_missing(value)):
            raise ColumnTypeError(
                f"The column {quote(name)} is of type {ColumnType(array.type)}, and cannot be filled with "
                f"{quote(value)}. Leave it out of the selector."
            )
        return pa.repeat(fill, 1)

    def _choose(self, name: str, array: pa.ChunkedArray) -> Any:
        match self.strategy.name:
            case "constant":
                return self.strategy.value
            case "mean":
                return pc.mean(finite_floats(name, array))
            case "median":
                return pc.quantile(finite_floats(name, array))[0]
            case "mode":
                return modes(array, name, ignore_missing_values=True)[0]

    def _apply_column(self, name: str, array: pa.ChunkedArray, lesson: pa.Array) -> pa.ChunkedArray:
        fill = lesson[0]
        is_gap = _find(array, self.value_to_replace)
        if not (fill.is_valid and pc.any(is_gap).as_py()):
            return array
        try:
            return pc.if_else(is_gap, fill, array)
        except pa.ArrowException:
            raise ColumnTypeError(
                f"No type holds both the values of {quote(name)} and their fill {quote(fill.as_py())} exactly. "
                "Leave it out of the selector, or use another strategy."
            ) from None


class _Neighbors(TypedDict):
    schema: Schema
    columns: list[str]
    rows: Floats


class KNearestNeighborsImputer(SelectingTransformer):
    """Fills each gap with the mean of the nearest training rows, which it therefore keeps.

    Distances are taken over the selected columns, so scale them first. `value_to_replace` counts as a gap too.
    """

    neighbor_count: Annotated[int, AtLeast(1)] = field(kw_only=False)
    value_to_replace: float | str | None = None

    def _suits(self, column_type: ColumnType) -> bool:
        return column_type.is_numeric or column_type == ColumnType.null()

    def _learn(self, table: Table) -> _Neighbors:
        arrays = self._select(table)
        matrix = self._to_matrix(arrays, table.row_count)
        has_values = ~np.isnan(matrix).all(axis=1)
        names = list(compress(arrays, np.ravel(has_values)))
        return _Neighbors(schema=table.schema, columns=names, rows=matrix[has_values].T)

    def _apply(self, table: Table, learned: _Neighbors) -> Table:
        from sklearn.impute import KNNImputer

        matrix = self._to_matrix(as_trained(table, learned), table.row_count)
        incomplete = np.flatnonzero(np.isnan(matrix).any(axis=0))
        if len(incomplete) * len(learned["rows"]) > _MOST_DISTANCES:
            raise LimitExceededError(
                f"Comparing {len(incomplete):,} rows with gaps to {len(learned['rows']):,} training rows is past the "
                f"limit of {_MOST_DISTANCES:,} distances. Fit on a sample of the rows, or use SimpleImputer."
            )
        if len(incomplete):
            imputer = KNNImputer(n_neighbors=self.neighbor_count).set_output(transform="default")
            matrix[:, incomplete] = imputer.fit(learned["rows"]).transform(matrix[:, incomplete].T).T
        return with_columns(table, dict(zip(learned["columns"], map(to_column, matrix), strict=True)))

    def _to_matrix(self, arrays: Arrays, row_count: int) -> Floats:
        matrix = to_matrix(arrays.values(), row_count)
        if not _is_missing(self.value_to_replace):
            for row, array in zip(matrix, arrays.values(), strict=True):
                row[_find(array, self.value_to_replace).to_numpy()] = np.nan
        check_finite(list(arrays), matrix)
        return matrix


def _is_missing(value: object) -> bool:
    return value is None or value != value


def _find(array: pa.ChunkedArray, value: object) -> pa.ChunkedArray:
    """Mark the rows that hold a value, which may be the missing one."""
    if _is_missing(value):
        return array.is_null()
    return look_up(array, pa.repeat(conform_value(value, array.type), 1)).is_valid()
