"""The table that `explain` gives, and its picture."""

from __future__ import annotations

from typing import TYPE_CHECKING

import numpy as np
import pandas as pd

from safeds_lite._plotting import Canvas, Plot, Theme, shorten
from safeds_lite._validation import quote
from safeds_lite.data.labeled._labels import Label
from safeds_lite.data.tabular.containers import Table
from safeds_lite.data.tabular.plotting import TablePlotter
from safeds_lite.exceptions import IndexOutOfBoundsError

if TYPE_CHECKING:
    from matplotlib.axes import Axes

OTHER_COLUMNS = "(other columns)"

_MOST_PANELS = 6
_MOST_BARS = 12


class ExplanationPlotter(TablePlotter):
    """A table's plots, and when called itself, the way from the baseline to each row's answer."""

    def __init__(self, table: Table, target_name: str, positive_class: Label) -> None:
        super().__init__(table)
        self._lines, self._target_name, self._positive_class = table.to_pandas(), target_name, positive_class

    def __call__(self, row: int | None = None, *, theme: Theme = "light") -> Plot:
        """Draw each contribution as a bar that starts where the one above it ends.

        Parameters
        ----------
        row
            The one row to draw. By default the first six get a panel each.
        theme
            "light" or "dark".

        Examples
        --------
        >>> from safeds_lite import LinearRegressor, TabularDataset
        >>> rows = TabularDataset({"size": [1, 2, 3, 4, 5], "price": [2, 4, 6, 8, 10]}, "price")
        >>> LinearRegressor().fit(rows).explain(rows).plot(4)
        <Plot of ... pixels>
        """
        count = int(self._lines["row"].max()) + 1
        if row is not None and row not in range(count):
            raise IndexOutOfBoundsError(f"row must be from 0 to {count - 1}, but is {quote(row)}.")
        chosen = range(min(count, _MOST_PANELS)) if row is None else [row]
        parts = [self._lines[self._lines["row"] == each] for each in chosen]
        height = 1.3 + 0.3 * min(max(map(len, parts)), _MOST_BARS)
        canvas = Canvas(len(parts), theme=theme, column_count=2, panel_size=(7.0, height))
        for axes, lines in zip(canvas.panels, parts, strict=True):
            self._draw(canvas, axes, lines)
        if row is None and count > _MOST_PANELS:
            canvas.figure.supxlabel(f"The first {_MOST_PANELS} of {count:,} rows. plot(row) draws any other.", size=9)
        return canvas.finish()

    def _draw(self, canvas: Canvas, axes: Axes, lines: pd.DataFrame) -> None:
        labels = list(map(_label, lines["column"], lines["value"]))
        steps, first = lines["contribution"].to_numpy(), lines.iloc[0]
        if len(steps) > _MOST_BARS:
            labels = [*labels[: _MOST_BARS - 1], OTHER_COLUMNS]
            steps = np.append(steps[: _MOST_BARS - 1], steps[_MOST_BARS - 1 :].sum())
        ends = first["baseline"] + np.cumsum([0, *steps])
        colors = [canvas.colors[int(step > 0)] for step in steps]
        axes.barh(range(len(steps)), steps, left=ends[:-1], height=0.65, color=colors)
        axes.axvline(ends[0], color=canvas.muted, linestyle=":")
        axes.axvline(ends[-1], color=canvas.foreground, linewidth=1)
        for place, step in enumerate(steps):
            axes.annotate(_show(step, "+"), (1, place), (6, 0), ("axes fraction", "data"), "offset points", va="center")
        axes.set_yticks(range(len(steps)), labels)
        axes.use_sticky_edges = False
        axes.set_ylim(len(steps) - 0.4, -0.6)
        axes.locator_params(axis="x", nbins=4)
        axes.grid(False, axis="y")
        label, name = first.get("class", self._positive_class), shorten(self._target_name, 16)
        what = f"predicted {name}" if label is None else f"probability of {name} = {shorten(label, 16)}"
        canvas.caption(
            axes, f"Row {first['row']}: {_show(ends[-1])}", [what, f"from a baseline of {_show(ends[0])} (dotted)"]
        )


class Explanation(Table):
    """What `model.explain` gives: a table with a line for each row and column that it names, and a picture.

    Parameters
    ----------
    table
        The lines, with the columns `row`, `column`, `value`, `contribution` and `baseline`.
    target_name, positive_class
        What the picture says was predicted.

    Examples
    --------
    >>> from safeds_lite import LinearRegressor, TabularDataset
    >>> rows = TabularDataset({"size": [1, 2, 3, 4, 5], "price": [2, 4, 6, 8, 10]}, "price")
    >>> LinearRegressor().fit(rows).explain({"size": 5}).column_names
    ['row', 'column', 'value', 'contribution', 'baseline']
    """

    def __init__(self, table: Table, target_name: str, positive_class: Label = None) -> None:
        super().__init__(table)
        self._target_name, self._positive_class = target_name, positive_class

    @property
    def plot(self) -> ExplanationPlotter:
        """Call this, as `plot()` or `plot(row)`, to see how the contributions lead from the baseline to the answer."""
        return ExplanationPlotter(self, self._target_name, self._positive_class)


def _label(column: str, value: object) -> str:
    if column == OTHER_COLUMNS:
        return column
    return f"{shorten(column, 22)} {'is missing' if pd.isna(value) else f'= {shorten(value, 18)}'}"


def _show(number: float, sign: str = "") -> str:
    """Write a number with three digits, or a large one in full."""
    return f"{number:{sign},.0f}" if 100 <= abs(number) < 1e15 else f"{number:{sign}.3g}"
