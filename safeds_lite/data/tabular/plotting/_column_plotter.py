from __future__ import annotations

from dataclasses import replace
from typing import TYPE_CHECKING

import numpy as np

from safeds_lite._docs import documented
from safeds_lite._plotting import Plot, Plotter, Theme
from safeds_lite._validation import check_count
from safeds_lite.data.tabular.plotting._distributions import plot_boxes, plot_histograms, plot_violins
from safeds_lite.data.tabular.plotting._relations import plot_points
from safeds_lite.data.tabular.plotting._variable import PARAMETER_TEXTS, Variable
from safeds_lite.data.tabular.typing import ColumnType

if TYPE_CHECKING:
    from safeds_lite.data.tabular.containers import Column


@documented(PARAMETER_TEXTS)
class ColumnPlotter(Plotter):
    """The plots of one column, reached by `column.plot`. Each says how many missing or infinite values it leaves out.

    Parameters
    ----------
    column
        The column to draw.

    Examples
    --------
    >>> from safeds_lite import Column
    >>> plot = Column("size", [1, 2, 2, 3]).plot.histogram()
    >>> [int(bar.get_height()) for bar in plot.figure.axes[0].patches]
    [1, 2, 1]
    """

    def __init__(self, column: Column) -> None:
        self._column = column

    def box_plot(self, *, theme: Theme = "light") -> Plot:
        """Show the median of numbers, and a box around their middle half.

        Values more than 1.5 times the box's height away from it are drawn as dots.

        Parameters
        ----------
        theme
            $theme

        Examples
        --------
        >>> from safeds_lite import Column
        >>> plot = Column("size", [1, 2, 2, 3, 9]).plot.box_plot()
        """
        return plot_boxes([self._numbers()], theme)

    def histogram(self, *, max_bin_count: int = 10, theme: Theme = "light") -> Plot:
        """Show how often values occur.

        Numbers and times are counted in bins of equal width, and a few distinct numbers get a bar each. Anything else
        gets a bar for each of its most frequent values.

        Parameters
        ----------
        max_bin_count
            $max_bin_count
        theme
            $theme

        Examples
        --------
        >>> from safeds_lite import Column
        >>> plot = Column("pet", ["cat", "dog", "dog"]).plot.histogram()
        """
        return plot_histograms([self._column], max_bin_count, theme)

    def lag_plot(self, lag: int, *, theme: Theme = "light") -> Plot:
        """Show each number against a later one. A pattern means that the order of the rows matters.

        Past 50,000 pairs, a seeded sample is drawn.

        Parameters
        ----------
        lag
            How many rows later the second number stands.
        theme
            $theme

        Examples
        --------
        >>> from safeds_lite import Column
        >>> plot = Column("sales", [1, 2, 4, 3, 5]).plot.lag_plot(1)
        """
        check_count("lag", lag)
        numbers = self._numbers()
        later = numbers.values[lag:]
        x = replace(numbers, values=numbers.values[: len(later)], unit="row t")
        return plot_points(x, [replace(numbers, values=later, unit=f"row t + {lag}")], theme)

    def violin_plot(self, *, theme: Theme = "light") -> Plot:
        """Show how numbers are spread, as a shape that is widest where most of them lie.

        The shape is a Gaussian kernel density with Scott's bandwidth. The median and quartiles are drawn inside it.

        Parameters
        ----------
        theme
            $theme

        Examples
        --------
        >>> from safeds_lite import Column
        >>> plot = Column("size", [1, 2, 2, 3, 9]).plot.violin_plot()
        """
        return plot_violins([self._numbers()], theme)

    def _numbers(self) -> Variable:
        if self._column.row_count == 0:
            # No value is in the way, whatever the type.
            return Variable(self._column.name, np.empty(0), ColumnType.float64())
        return Variable.of_numbers(self._column)
