"""Expressions over the values of a column."""

from safeds_lite.data.tabular.query._cell import Cell
from safeds_lite.data.tabular.query._datetime_operations import DatetimeOperations
from safeds_lite.data.tabular.query._duration_operations import DurationOperations
from safeds_lite.data.tabular.query._math_operations import MathOperations
from safeds_lite.data.tabular.query._string_operations import StringOperations

__all__ = ["Cell", "DatetimeOperations", "DurationOperations", "MathOperations", "StringOperations"]
