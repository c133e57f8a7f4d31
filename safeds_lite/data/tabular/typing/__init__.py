"""The types of columns and tables."""

from safeds_lite.data.tabular.typing._column_type import ColumnType
from safeds_lite.data.tabular.typing._schema import Schema

__all__ = ["ColumnType", "Schema"]
