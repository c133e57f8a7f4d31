"""Pictures of tables and columns."""

from safeds_lite._plotting import Plot
from safeds_lite.data.tabular.plotting._column_plotter import ColumnPlotter
from safeds_lite.data.tabular.plotting._table_plotter import TablePlotter

__all__ = ["ColumnPlotter", "Plot", "TablePlotter"]
