"""Tables, and their columns, rows and cells."""

from safeds_lite.data.tabular.containers._column import Column
from safeds_lite.data.tabular.containers._row import Row
from safeds_lite.data.tabular.containers._table import Table
from safeds_lite.data.tabular.query import Cell

__all__ = ["Cell", "Column", "Row", "Table"]
