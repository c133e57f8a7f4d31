"""Transformers that shift and stretch numbers."""

import math
from abc import abstractmethod
from typing import TypedDict

import numpy as np
import pandas as pd

from safeds_lite.data.tabular.containers._frames import names_of, schema_of
from safeds_lite.data.tabular.containers._matrix import to_matrix
from safeds_lite.data.tabular.containers._table import Table
from safeds_lite.data.tabular.transformation._base import InvertibleLearningTransformer
from safeds_lite.data.tabular.transformation._conforming import as_numbers, as_trained
from safeds_lite.data.tabular.transformation._output import with_columns
from safeds_lite.data.tabular.transformation._selecting import ByColumn, SelectingTransformer
from safeds_lite.data.tabular.transformation._statistics import EPSILON, finite_matrix, mean_and_scale
from safeds_lite.data.tabular.typing import ColumnType, Schema
from safeds_lite.data.tabular.typing._floats import Floats
from safeds_lite.exceptions import OutOfBoundsError


class _Line(TypedDict):
    offset: float
    scale: float


class _Scaler(SelectingTransformer, InvertibleLearningTransformer):
    """Subtracts an offset and divides by a scale. Missing values are ignored, and stay missing."""

    @abstractmethod
    def _measure(self, matrix: Floats) -> tuple[Floats, Floats]:
        """Give the offset and the scale of each column."""

    def _range(self) -> tuple[float, float]:
        """Give the numbers that 0 and 1 are moved to after scaling."""
        return 0, 1

    def _learn(self, table: Table) -> ByColumn[_Line]:
        selected = self._select(table)
        offsets, scales = self._measure(finite_matrix(selected))
        lines = zip(names_of(selected), np.nan_to_num(offsets).tolist(), scales.tolist(), strict=True)
        return ByColumn(schema=table.schema, columns={name: _Line(offset=a, scale=b) for name, a, b in lines})

    def _apply(self, table: Table, learned: ByColumn[_Line]) -> Table:
        selected, lines, (low, high) = as_trained(table, learned), learned["columns"].values(), self._range()
        scaled = to_matrix(selected) - [line["offset"] for line in lines]
        scaled /= [line["scale"] for line in lines]
        if (low, high) != (0, 1):
            scaled = scaled * (high - low) + low
        return with_columns(table, _to_frame(scaled, selected, schema_of(selected)))

    def _invert(self, table: Table, learned: ByColumn[_Line]) -> Table:
        selected, lines = as_numbers(table, list(learned["columns"])), learned["columns"].values()
        low, high = self._range()
        scaled = (to_matrix(selected) - low) / (high - low)
        restored = scaled * [line["scale"] for line in lines] + [line["offset"] for line in lines]
        return with_columns(table, _to_frame(restored, selected, learned["schema"]))


class StandardScaler(_Scaler):
    """Scales numbers to a mean of 0 and a standard deviation of 1.

    A constant column is only shifted. Missing values stay missing.

    Parameters
    ----------
    selector
        The name of a column, or a list of names. By default, all columns of numbers.

    Examples
    --------
    >>> StandardScaler().fit(Table({"a": [0, 10]})).transform(Table({"a": [5, 15]})).to_dict()
    {'a': [0.0, 2.0]}
    """

    def _measure(self, matrix: Floats) -> tuple[Floats, Floats]:
        return mean_and_scale(matrix)


class RobustScaler(_Scaler):
    """Scales numbers to a median of 0 and an interquartile range of 1, which outliers hardly move.

    A column whose quartiles are equal is only shifted. Missing values stay missing.

    Parameters
    ----------
    selector
        The name of a column, or a list of names. By default, all columns of numbers.

    Examples
    --------
    >>> RobustScaler().fit_and_transform(Table({"a": [1, 2, 3, 4, 1003]}))[1].to_dict()
    {'a': [-1.0, -0.5, 0.0, 0.5, 500.0]}
    """

    def _measure(self, matrix: Floats) -> tuple[Floats, Floats]:
        low, median, high = pd.DataFrame(matrix, copy=False).quantile([0.25, 0.5, 0.75]).to_numpy()
        return median, _width(low, high)


class RangeScaler(_Scaler):
    """Scales numbers so that the training values run from `min` to `max`. New values may fall outside.

    A constant column is only shifted. Missing values stay missing.

    Parameters
    ----------
    selector
        The name of a column, or a list of names. By default, all columns of numbers.
    min
        What the smallest training value becomes.
    max
        What the largest training value becomes.

    Raises
    ------
    OutOfBoundsError
        If `min` is not below `max`, or one of them is not finite.

    Examples
    --------
    >>> RangeScaler(max=100).fit_and_transform(Table({"a": [1, 2, 5]}))[1].to_dict()
    {'a': [0.0, 25.0, 100.0]}
    """

    min: float = 0.0
    max: float = 1.0

    def __post_init__(self) -> None:
        super().__post_init__()
        if not -math.inf < self.min < self.max < math.inf:
            raise OutOfBoundsError(f"min must be below max, and both finite, but they are {self.min} and {self.max}.")

    def _measure(self, matrix: Floats) -> tuple[Floats, Floats]:
        # These skip gaps as pandas does, in a third of its time.
        low, high = np.fmin.reduce(matrix), np.fmax.reduce(matrix)
        return low, _width(low, high)

    def _range(self) -> tuple[float, float]:
        return self.min, self.max


def _width(low: Floats, high: Floats) -> Floats:
    """Give 1 for a width that is only rounding noise. The bound is scikit-learn's."""
    return np.where(high - low >= 10 * EPSILON, high - low, 1.0)


def _to_frame(matrix: Floats, like: pd.DataFrame, schema: Schema) -> pd.DataFrame:
    """Name the columns of a matrix. Those that are float32 in the schema are float32 again."""
    frame, float32 = pd.DataFrame(matrix, columns=like.columns, copy=False), ColumnType.float32()
    narrow = [name for name in names_of(like) if schema[name] == float32]
    return frame.drop(columns=narrow).join(frame[narrow].astype(np.float32)) if narrow else frame
