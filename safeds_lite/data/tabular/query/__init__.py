"""Expressions over the values of a column."""

from ._cell import Cell
from ._datetime_operations import DatetimeOperations
from ._duration_operations import DurationOperations
from ._math_operations import MathOperations
from ._string_operations import StringOperations

__all__ = ["Cell", "DatetimeOperations", "DurationOperations", "MathOperations", "StringOperations"]
