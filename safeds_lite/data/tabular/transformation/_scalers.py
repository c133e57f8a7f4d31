"""Transformers that shift and stretch numbers."""

import math
from abc import abstractmethod
from typing import TypedDict

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from safeds_lite.data.tabular.containers import Table
from safeds_lite.data.tabular.transformation._base import InvertibleLearningTransformer
from safeds_lite.data.tabular.transformation._numbers import EPSILON, finite_floats, standard_scale
from safeds_lite.data.tabular.transformation._selecting import ByColumn, ColumnwiseTransformer, as_floats, with_columns
from safeds_lite.data.tabular.typing._conversion import as_float64, to_floats
from safeds_lite.exceptions import OutOfBoundsError


class _Line(TypedDict):
    offset: float
    scale: float


class _Scaler(ColumnwiseTransformer, InvertibleLearningTransformer):
    """Subtracts an offset and divides by a scale. Missing values are ignored, and stay missing."""

    @abstractmethod
    def _measure(self, numbers: pa.ChunkedArray) -> tuple[float, float]:
        """Give the offset and the scale of a column that has values."""

    def _place(self, numbers: pa.ChunkedArray) -> pa.ChunkedArray:
        return numbers

    def _unplace(self, numbers: pa.ChunkedArray) -> pa.ChunkedArray:
        return numbers

    def _learn_column(self, name: str, array: pa.ChunkedArray) -> _Line:
        offset, scale = self._measure(finite_floats(name, array)) if array.null_count < len(array) else (0.0, 1.0)
        return _Line(offset=offset, scale=scale)

    def _apply_column(self, name: str, array: pa.ChunkedArray, lesson: _Line) -> pa.ChunkedArray:
        shifted = pc.subtract(as_float64(array), _float(lesson["offset"]))
        scaled = self._place(pc.divide(shifted, _float(lesson["scale"])))
        return scaled.cast(array.type) if array.type == pa.float32() else scaled

    def _invert(self, table: Table, learned: ByColumn[_Line]) -> Table:
        restored = as_floats(table, learned["columns"])
        for name, line in learned["columns"].items():
            numbers = pc.add(pc.multiply(self._unplace(restored[name]), line["scale"]), line["offset"])
            restored[name] = numbers.cast(pa.float32()) if learned["schema"][name]._arrow == pa.float32() else numbers
        return with_columns(table, restored)


class StandardScaler(_Scaler):
    """Scales numbers to a mean of 0 and a standard deviation of 1. A constant column is only shifted.

    >>> StandardScaler().fit(Table({"a": [0, 10]})).transform(Table({"a": [5, 15]})).to_dict()
    {'a': [0.0, 2.0]}
    """

    def _measure(self, numbers: pa.ChunkedArray) -> tuple[float, float]:
        mean, count = pc.mean(numbers).as_py(), len(numbers) - numbers.null_count
        return mean, float(standard_scale(mean, pc.stddev(numbers).as_py(), count))


class RobustScaler(_Scaler):
    """Scales numbers to a median of 0 and an interquartile range of 1, which outliers hardly move."""

    def _measure(self, numbers: pa.ChunkedArray) -> tuple[float, float]:
        low, median, high = pc.quantile(numbers, q=[0.25, 0.5, 0.75]).to_pylist()
        return median, _width(low, high)


class RangeScaler(_Scaler):
    """Scales numbers so that the training values run from `min` to `max`. New values may fall outside.

    >>> RangeScaler(max=100).fit_and_transform(Table({"a": [1, 2, 5]}))[1].to_dict()
    {'a': [0.0, 25.0, 100.0]}
    """

    min: float = 0.0
    max: float = 1.0

    def __post_init__(self) -> None:
        super().__post_init__()
        if not -math.inf < self.min < self.max < math.inf:
            raise OutOfBoundsError(f"min must be below max, and both finite, but they are {self.min} and {self.max}.")

    def _measure(self, numbers: pa.ChunkedArray) -> tuple[float, float]:
        floats = to_floats(numbers)
        low, high = float(np.fmin.reduce(floats)), float(np.fmax.reduce(floats))
        return low, _width(low, high)

    def _place(self, numbers: pa.ChunkedArray) -> pa.ChunkedArray:
        if (self.min, self.max) == (0, 1):
            return numbers
        return pc.add(pc.multiply(numbers, _float(self.max - self.min)), _float(self.min))

    def _unplace(self, numbers: pa.ChunkedArray) -> pa.ChunkedArray:
        return pc.divide(pc.subtract(numbers, _float(self.min)), _float(self.max - self.min))


def _width(low: float, high: float) -> float:
    """Give 1 for a width that is only rounding noise. The bound is scikit-learn's."""
    return high - low if high - low >= 10 * EPSILON else 1.0


def _float(value: float) -> pa.Scalar:
    return pa.scalar(value, pa.float64())
