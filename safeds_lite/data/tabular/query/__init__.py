"""Expressions over the values of a column."""

from ._cell import Cell

__all__ = ["Cell"]
