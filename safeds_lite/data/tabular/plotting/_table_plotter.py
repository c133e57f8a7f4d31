from __future__ import annotations

from typing import TYPE_CHECKING

from safeds_lite._docs import documented
from safeds_lite._plotting import Plot, Plotter, Theme
from safeds_lite._validation import as_names, check_columns_exist, check_count, quote, warn
from safeds_lite.data.tabular.plotting._distributions import plot_boxes, plot_histograms, plot_violins
from safeds_lite.data.tabular.plotting._relations import (
    plot_correlations,
    plot_counts,
    plot_lines,
    plot_moving_average,
    plot_points,
)
from safeds_lite.data.tabular.plotting._variable import PARAMETER_TEXTS, Variable, check_bin_count
from safeds_lite.exceptions import (
    ArgumentValueError,
    DatasetMissesDataError,
    LimitExceededError,
    MissingValuesError,
    NonNumericColumnError,
)

if TYPE_CHECKING:
    from collections.abc import Sized

    from safeds_lite.data.tabular.containers import Table

_COLUMN_LIMIT = 100
_SERIES_LIMIT = 24


@documented(PARAMETER_TEXTS)
class TablePlotter(Plotter):
    """The plots of a table, reached by `table.plot`. Each says how many missing or infinite values it leaves out.

    A plot of all columns takes at most 100 of them.

    Parameters
    ----------
    table
        The table to draw.

    Examples
    --------
    >>> from safeds_lite import Table
    >>> plot = Table({"day": [1, 1, 2], "sales": [10, 20, 40]}).plot.line_plot("day", ["sales"])
    >>> plot.figure.axes[0].lines[0].get_xydata().tolist()
    [[1.0, 15.0], [2.0, 40.0]]
    """

    def __init__(self, table: Table) -> None:
        self._table = table

    def box_plots(self, *, theme: Theme = "light") -> Plot:
        """Show a box plot of each numeric column, on a scale of its own.

        Parameters
        ----------
        theme
            $theme

        Examples
        --------
        >>> from safeds_lite import Table
        >>> plot = Table({"age": [31, 47, 36], "height": [1.7, 1.8, 1.6]}).plot.box_plots()
        """
        return plot_boxes(self._some_numeric_columns(), theme)

    def violin_plots(self, *, theme: Theme = "light") -> Plot:
        """Show a violin plot of each numeric column, on a scale of its own.

        Parameters
        ----------
        theme
            $theme

        Examples
        --------
        >>> from safeds_lite import Table
        >>> plot = Table({"age": [31, 47, 36], "height": [1.7, 1.8, 1.6]}).plot.violin_plots()
        """
        return plot_violins(self._some_numeric_columns(), theme)

    def histograms(self, *, max_bin_count: int = 10, theme: Theme = "light") -> Plot:
        """Show a histogram of each column, as `ColumnPlotter.histogram` does for one.

        Parameters
        ----------
        max_bin_count
            $max_bin_count
        theme
            $theme

        Examples
        --------
        >>> from safeds_lite import Table
        >>> plot = Table({"age": [31, 47, 36], "pet": ["cat", "dog", "dog"]}).plot.histograms()
        """
        names = self._table.column_names
        if not names:
            raise DatasetMissesDataError("The table has no columns to draw histograms of. Add a column first.")
        _check_fit(names, _COLUMN_LIMIT, "select_columns")
        return plot_histograms([self._table.get_column(name) for name in names], max_bin_count, theme)

    def correlation_heatmap(self, *, theme: Theme = "light") -> Plot:
        """Show Pearson's correlation of each pair of numeric columns, over the rows in which both have a value.

        Parameters
        ----------
        theme
            $theme

        Examples
        --------
        >>> from safeds_lite import Table
        >>> plot = Table({"age": [31, 47, 36], "height": [1.7, 1.8, 1.6]}).plot.correlation_heatmap()
        """
        if self._table.row_count == 0:
            warn("The table is empty, so its correlation heatmap is blank. Plot a table that has rows.")
        return plot_correlations(self._numeric_columns(), theme)

    def line_plot(
        self, x_name: str, y_names: str | list[str], *, show_confidence_interval: bool = True, theme: Theme = "light"
    ) -> Plot:
        """Show each y column as a line, in the order of x. Rows with the same x count as their mean.

        Parameters
        ----------
        x_name
            $x_name
        y_names
            $y_names
        show_confidence_interval
            Whether to draw the 95% confidence interval of each mean as a band, by Student's t. The view ends with the
            data, so a wide band can run past it.
        theme
            $theme

        Examples
        --------
        >>> from safeds_lite import Table
        >>> plot = Table({"day": [1, 1, 2], "sales": [10, 20, 40]}).plot.line_plot("day", "sales")
        """
        return plot_lines(*self._x_and_ys(x_name, y_names), show_confidence_interval, theme)

    def scatter_plot(self, x_name: str, y_names: str | list[str], *, theme: Theme = "light") -> Plot:
        """Show each y column as dots. Past 50,000 dots, a seeded sample is drawn that includes the outermost.

        Parameters
        ----------
        x_name
            $x_name
        y_names
            $y_names
        theme
            $theme

        Examples
        --------
        >>> from safeds_lite import Table
        >>> plot = Table({"age": [31, 47, 36], "height": [1.7, 1.8, 1.6]}).plot.scatter_plot("age", "height")
        """
        return plot_points(*self._x_and_ys(x_name, y_names), theme)

    def histogram_2d(
        self, x_name: str, y_name: str, *, x_max_bin_count: int = 10, y_max_bin_count: int = 10, theme: Theme = "light"
    ) -> Plot:
        """Count the rows in a grid of bins. The colour scale is logarithmic if counts differ a hundredfold.

        Parameters
        ----------
        x_name
            $x_name
        y_name
            $y_name
        x_max_bin_count, y_max_bin_count
            The most bins along each axis, up to 1,000.
        theme
            $theme

        Examples
        --------
        >>> from safeds_lite import Table
        >>> plot = Table({"age": [31, 47, 36], "height": [1.7, 1.8, 1.6]}).plot.histogram_2d("age", "height")
        """
        check_bin_count("x_max_bin_count", x_max_bin_count)
        check_bin_count("y_max_bin_count", y_max_bin_count)
        x, (y,) = self._x_and_ys(x_name, [y_name])
        return plot_counts(x, y, x_max_bin_count, y_max_bin_count, theme)

    def moving_average_plot(self, x_name: str, y_name: str, window_size: int, *, theme: Theme = "light") -> Plot:
        """Show y smoothed by an average over the last few values of x. Rows with the same x count as their mean.

        Parameters
        ----------
        x_name
            $x_name
        y_name
            $y_name
        window_size
            How many values of x each average covers.
        theme
            $theme

        Raises
        ------
        MissingValuesError
            If either column has a missing value, which would stretch the windows around it.

        Examples
        --------
        >>> from safeds_lite import Table
        >>> plot = Table({"day": [1, 2, 3, 4], "sales": [10, 30, 20, 40]}).plot.moving_average_plot("day", "sales", 2)
        """
        check_count("window_size", window_size, minimum=1)
        x, (y,) = self._x_and_ys(x_name, [y_name])
        for name in (x_name, y_name):
            if count := self._table.get_column(name).missing_value_count():
                raise MissingValuesError(
                    f"A moving average needs every value, but there are missing values in column {quote(name)} "
                    f"({count:,}). Fill them with SimpleImputer, or call remove_rows_with_missing_values."
                )
        return plot_moving_average(x, y, window_size, theme)

    def _numeric_columns(self) -> list[Variable]:
        names = [name for name, column_type in self._table.schema.items() if column_type.is_numeric]
        _check_fit(names, _COLUMN_LIMIT, "select_columns")
        return [Variable.of_numbers(self._table.get_column(name)) for name in names]

    def _some_numeric_columns(self) -> list[Variable]:
        if variables := self._numeric_columns():
            return variables
        raise NonNumericColumnError(
            "This plot needs numbers, but the table has no numeric column. "
            "Convert one, or count the values with histograms."
        )

    def _x_and_ys(self, x_name: str, y_names: str | list[str]) -> tuple[Variable, list[Variable]]:
        names = as_names(y_names)
        if not names:
            raise ArgumentValueError("y_names is empty. Name at least one column to plot.")
        check_columns_exist(as_names([x_name, *names]), self._table.column_names)
        _check_fit(names, _SERIES_LIMIT, "y_names")
        ys = [Variable.of_numbers(self._table.get_column(name)) for name in names]
        return Variable.of_numbers_or_times(self._table.get_column(x_name)), ys


def _check_fit(names: Sized, limit: int, means: str) -> None:
    if len(names) > limit:
        raise LimitExceededError(
            f"This plot would show {len(names):,} columns, but at most {limit} are readable in one figure. "
            f"Choose fewer with {means}."
        )
