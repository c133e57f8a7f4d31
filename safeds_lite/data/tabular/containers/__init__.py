"""Tables and their columns."""

from safeds_lite.data.tabular.containers._column import Column
from safeds_lite.data.tabular.containers._table import Table

__all__ = ["Column", "Table"]
