"""Transformers that fill gaps."""

from __future__ import annotations

from dataclasses import field
from itertools import compress
from typing import Annotated, Any, Literal, TypedDict

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from safeds_lite._choice import Choice, settled
from safeds_lite._immutable import Immutable
from safeds_lite._validation import AtLeast, quote, warn
from safeds_lite.data.labeled._features import Features
from safeds_lite.data.tabular.containers._equality import check_comparable
from safeds_lite.data.tabular.containers._frames import names_of, select, side_by_side
from safeds_lite.data.tabular.containers._matrix import to_matrix
from safeds_lite.data.tabular.containers._table import Table
from safeds_lite.data.tabular.transformation._codes import look_up
from safeds_lite.data.tabular.transformation._conforming import as_trained, conform_value
from safeds_lite.data.tabular.transformation._output import with_columns
from safeds_lite.data.tabular.transformation._selecting import ByColumn, SelectingTransformer
from safeds_lite.data.tabular.transformation._statistics import checked_matrix
from safeds_lite.data.tabular.typing import Schema
from safeds_lite.data.tabular.typing._arrow import VALUE_ERRORS, run_kernel
from safeds_lite.data.tabular.typing._column_type import NULL, ColumnType, from_dtype
from safeds_lite.data.tabular.typing._floats import Floats
from safeds_lite.exceptions import ColumnTypeError, LimitExceededError

_MOST_DISTANCES = 10**10


class SimpleImputer(SelectingTransformer):
    """Fills the gaps of each column with one value.

    An integer column becomes a float column where it is filled with a fraction.

    Parameters
    ----------
    strategy
        How to choose the value: `SimpleImputer.Strategy.mean()`, `median()`, `mode()` or `constant(value)`.
    selector
        The name of a column, or a list of names. By default, all columns of numbers for the mean and the median,
        and all columns for the other strategies.
    value_to_replace
        A value, such as -999, that is replaced instead of the missing ones.

    Examples
    --------
    >>> SimpleImputer(SimpleImputer.Strategy.mean()).fit_and_transform(Table({"a": [0, 1, None]}))[1].to_dict()
    {'a': [0.0, 1.0, 0.5]}
    """

    class Strategy(Immutable):
        """How to choose the value that fills the gaps.

        Examples
        --------
        >>> SimpleImputer.Strategy.median().name
        'median'
        """

        name: Literal["constant", "mean", "median", "mode"]
        value: Any = None

        @staticmethod
        def constant(value: Any) -> SimpleImputer.Strategy:
            """Fill with this value.

            Parameters
            ----------
            value
                It is converted to the type of each column. Fitting raises `ColumnTypeError` where it would be lost.

            Examples
            --------
            >>> imputer = SimpleImputer(SimpleImputer.Strategy.constant(0))
            >>> imputer.fit_and_transform(Table({"a": [1, None]}))[1].to_dict()
            {'a': [1, 0]}
            """
            return SimpleImputer.Strategy(name="constant", value=value)

        @staticmethod
        def mean() -> SimpleImputer.Strategy:
            """Fill with the mean.

            Examples
            --------
            >>> imputer = SimpleImputer(SimpleImputer.Strategy.mean())
            >>> imputer.fit_and_transform(Table({"a": [1, 5, None]}))[1].to_dict()
            {'a': [1, 5, 3]}
            """
            return SimpleImputer.Strategy(name="mean")

        @staticmethod
        def median() -> SimpleImputer.Strategy:
            """Fill with the median.

            Examples
            --------
            >>> imputer = SimpleImputer(SimpleImputer.Strategy.median())
            >>> imputer.fit_and_transform(Table({"a": [1, 2, 9, None]}))[1].to_dict()
            {'a': [1, 2, 9, 2]}
            """
            return SimpleImputer.Strategy(name="median")

        @staticmethod
        def mode() -> SimpleImputer.Strategy:
            """Fill with the most common value, or with the smallest of several.

            Examples
            --------
            >>> imputer = SimpleImputer(SimpleImputer.Strategy.mode())
            >>> imputer.fit_and_transform(Table({"a": [7, 4, None]}))[1].to_dict()
            {'a': [7, 4, 4]}
            """
            return SimpleImputer.Strategy(name="mode")

        def __str__(self) -> str:
            return f"Constant({self.value})" if self.name == "constant" else self.name.capitalize()

        def __repr__(self) -> str:
            return f"SimpleImputer.Strategy.{self.name}({repr(self.value) if self.name == 'constant' else ''})"

    strategy: SimpleImputer.Strategy | Choice[SimpleImputer.Strategy] = field(kw_only=False)
    value_to_replace: float | str | None = None

    def _reads_sparse(self, features: Features) -> bool:
        has_gaps = features.sparse is not None and np.isnan(features.sparse.data).any()
        has_nothing_to_fill = self.selector is None and self.value_to_replace is None and not has_gaps
        return not has_nothing_to_fill and super()._reads_sparse(features)

    def _suits(self, column_type: ColumnType) -> bool:
        return column_type.is_numeric or settled(self.strategy).name in ("constant", "mode")

    def _learn(self, table: Table) -> ByColumn[pd.Series]:
        """Give each column's fill as a column of one row, which is missing if there is none."""
        frame, schema = self._select(table), table.schema
        fills = dict.fromkeys(names_of(frame), pd.Series([None]))
        holding_types = {kind for kind in set(schema.values()) if _can_hold(kind, self.value_to_replace)}
        names = [name for name in fills if schema[name] in holding_types]
        for name, value in zip(names, self._choose(select(frame, names)), strict=True):
            fills[name] = conform_value(value, schema[name])
            if _is_missing(value) and settled(self.strategy).name != "constant":
                remedy = "Remove it, or use a constant."
                warn(f"The column {quote(name)} has no values to learn from, so its gaps stay. {remedy}")
            elif _is_missing(fills[name].array[0]) and not _is_missing(value):
                raise ColumnTypeError(
                    f"The column {quote(name)} is of type {schema[name]}, and cannot be filled with {quote(value)}. "
                    "Leave it out of the selector."
                )
        return ByColumn(schema=schema, columns=fills)

    def _choose(self, frame: pd.DataFrame) -> list[object]:
        strategy = settled(self.strategy)
        if strategy.name in ("mean", "median"):
            return list(_known_numbers(frame, self.value_to_replace).agg(strategy.name))
        for name, values in frame.select_dtypes(exclude="number").items():
            check_comparable(values, str(name))
        if strategy.name == "constant":
            return [strategy.value] * frame.shape[1]
        columns = zip(frame.items(), _find(frame, self.value_to_replace).T, strict=True)
        return [next(iter(values[~is_gap].mode()), None) for (_, values), is_gap in columns]

    def _apply(self, table: Table, learned: ByColumn[pd.Series]) -> Table:
        frame, fills = as_trained(table, learned), learned["columns"]
        is_gap = _find(frame, self.value_to_replace)
        # Floats are filled all at once. Other columns may need a wider type for their fill.
        numbers = np.array([fill.array[0] if fill.dtype == np.float64 else np.nan for fill in fills.values()])
        is_float = np.array([dtype == np.float64 for dtype in frame.dtypes], dtype=bool) & ~np.isnan(numbers)
        floats, others = (select(frame, list(compress(fills, is_part))) for is_part in (is_float, ~is_float))
        filled = np.where(is_gap[:, is_float], numbers[is_float], to_matrix(floats))
        for name, gaps in compress(zip(fills, is_gap.T, strict=True), ~is_float & is_gap.any(axis=0)):
            others[name] = _fill(name, others[name], gaps, fills[name])
        return with_columns(table, side_by_side([pd.DataFrame(filled, columns=floats.columns, copy=False), others]))


class _Neighbors(TypedDict):
    schema: Schema
    columns: list[str]
    rows: Floats


class KNearestNeighborsImputer(SelectingTransformer):
    """Fills each gap with the mean of the nearest training rows, which it therefore keeps.

    Distances are taken over the selected columns, so scale them first.

    Parameters
    ----------
    neighbor_count
        How many rows to take the mean of. At least 1.
    selector
        The name of a column, or a list of names. By default, all columns of numbers.
    value_to_replace
        A value, such as -999, that counts as a gap too.

    Examples
    --------
    >>> table = Table({"a": [1, 2, 9], "b": [10, None, 90]})
    >>> KNearestNeighborsImputer(1).fit_and_transform(table)[1].to_dict()
    {'a': [1.0, 2.0, 9.0], 'b': [10.0, 10.0, 90.0]}
    """

    neighbor_count: Annotated[int | Choice[int], AtLeast(1)] = field(kw_only=False)
    value_to_replace: float | str | None = None

    @property
    def sources(self) -> None:
        """None, because a gap is filled by looking at the other columns."""
        return None

    def _suits(self, column_type: ColumnType) -> bool:
        return column_type.is_numeric or column_type == NULL

    def _learn(self, table: Table) -> _Neighbors:
        rows = _known_numbers(self._select(table), self.value_to_replace).dropna(axis=1, how="all")
        return _Neighbors(schema=table.schema, columns=rows.columns.tolist(), rows=rows.to_numpy(copy=True))

    def _apply(self, table: Table, learned: _Neighbors) -> Table:
        from sklearn.impute import KNNImputer

        matrix = _known_numbers(as_trained(table, learned), self.value_to_replace).to_numpy(copy=True)
        incomplete = np.flatnonzero(np.isnan(matrix).any(axis=1))
        if len(incomplete) * len(learned["rows"]) > _MOST_DISTANCES:
            raise LimitExceededError(
                f"Comparing {len(incomplete):,} rows with gaps to {len(learned['rows']):,} training rows is past the "
                f"limit of {_MOST_DISTANCES:,} distances. Fit on a sample of the rows, or use SimpleImputer."
            )
        if len(incomplete):
            imputer = KNNImputer(n_neighbors=self.neighbor_count).set_output(transform="default")
            matrix[incomplete] = imputer.fit(learned["rows"]).transform(matrix[incomplete])
        return with_columns(table, pd.DataFrame(matrix, columns=learned["columns"], copy=False))


def _is_missing(value: object) -> bool:
    return pd.isna(value) is True


def _can_hold(column_type: ColumnType, value: object) -> bool:
    return _is_missing(value) or not conform_value(value, column_type).hasnans


def _find(frame: pd.DataFrame, value: object) -> NDArray[np.bool_]:
    """Mark where a value stands, which may be the missing one."""
    if _is_missing(value):
        return frame.isna().to_numpy(bool)
    conformed = {dtype: conform_value(value, from_dtype(dtype)) for dtype in set(frame.dtypes)}
    marks = [look_up(values, conformed[values.dtype]) == 0 for _, values in frame.items()]
    return np.array(marks, bool).reshape(frame.shape[::-1]).T


def _known_numbers(frame: pd.DataFrame, value_to_replace: object) -> pd.DataFrame:
    matrix = to_matrix(frame, order="F")
    if not _is_missing(value_to_replace):
        matrix = np.where(_find(frame, value_to_replace), np.nan, matrix)
    return pd.DataFrame(checked_matrix(matrix, names_of(frame)), columns=frame.columns, copy=False)


def _fill(name: str, values: pd.Series, is_gap: NDArray[np.bool_], fill: pd.Series) -> pd.Series:
    """Fill in a type that holds both. pandas would round long integers, or mix text and numbers."""
    try:
        return values if fill.hasnans else run_kernel("if_else", pd.Series(is_gap), fill, values)
    except VALUE_ERRORS:
        raise ColumnTypeError(
            f"No type holds both the values of {quote(name)} and their fill {quote(fill.iloc[0])} exactly. "
            "Leave it out of the selector, or use another strategy."
        ) from None
