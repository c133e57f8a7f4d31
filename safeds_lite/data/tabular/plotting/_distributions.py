"""How the values of single columns are spread, a panel for each. Every row counts: nothing here is sampled."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING

import numpy as np
import pandas as pd

from safeds_lite._plotting import Canvas, Plot, Theme, shorten, slant_crowded_labels
from safeds_lite.data.tabular.plotting._variable import (
    Variable,
    check_bin_count,
    describe_counts,
    describe_left_out,
    mark_numbers,
)
from safeds_lite.data.tabular.typing._floats import Floats

if TYPE_CHECKING:
    from matplotlib.axes import Axes

    from safeds_lite.data.tabular.containers import Column, Table

_NAMED_BAR_LIMIT = 50
# More steps along a panel than it has pixels.
_RESOLUTION = 512


def plot_histograms(columns: Sequence[Column], max_bin_count: int, theme: Theme) -> Plot:
    """Count numbers and times in bins, and anything else by value."""
    check_bin_count("max_bin_count", max_bin_count)
    named_bar_count = min(max_bin_count, _NAMED_BAR_LIMIT)
    frequencies = {
        column.name: column.count_values().remove_rows_with_missing_values()
        for column in columns
        if not (column.type.is_numeric or column.type.is_temporal)
    }
    most_bars = min(named_bar_count, max(map(len, frequencies.values()), default=0))
    width, height = (6.4, 4.2) if len(columns) == 1 else (4.0, 2.8)
    canvas = Canvas(len(columns), theme=theme, panel_size=(width, max(height, 0.8 + 0.19 * most_bars)))
    for axes, column in zip(canvas.panels, columns, strict=True):
        if column.name in frequencies:
            _draw_frequencies(canvas, axes, column, frequencies[column.name], named_bar_count)
        else:
            _draw_bins(canvas, axes, column, max_bin_count)
    return canvas.finish()


def plot_boxes(variables: Sequence[Variable], theme: Theme) -> Plot:
    """Show quartiles, whiskers and outliers."""
    return _plot_upright(variables, theme, _draw_box)


def plot_violins(variables: Sequence[Variable], theme: Theme) -> Plot:
    """Show smoothed densities around the quartiles."""
    return _plot_upright(variables, theme, _draw_violin)


def _draw_frequencies(canvas: Canvas, axes: Axes, column: Column, frequencies: Table, bar_count: int) -> None:
    values, counts = frequencies.slice_rows(length=bar_count).to_dict().values()
    positions = range(len(values))
    axes.barh(positions, counts)
    axes.set_yticks(positions, [shorten(value, 20) if value != "" else '""' for value in values], size=9)
    axes.invert_yaxis()
    axes.grid(False, axis="y")
    axes.set_xlabel("Rows")
    mark_numbers(axes.xaxis, whole=True)
    notes = [f"The {bar_count} most frequent of {len(frequencies):,} values"] * (len(frequencies) > bar_count)
    canvas.caption(axes, shorten(column.name), notes + describe_counts(missing=column.missing_value_count()))


def _draw_bins(canvas: Canvas, axes: Axes, column: Column, max_bin_count: int) -> None:
    variable = Variable.of_numbers_or_times(column)
    values = variable.finite()
    if column.type.is_numeric and (few := _count_few(column, variable, max_bin_count)) is not None:
        axes.bar(range(len(few)), few.to_numpy())
        axes.set_xticks(range(len(few)), _label_numbers(few.index.tolist()))
        slant_crowded_labels(axes)
    else:
        counts, edges = np.histogram(values, variable.bin_edges(values, max_bin_count))
        # Among many narrow bars, the lines between them would hide the bars.
        outline = {"edgecolor": canvas.background, "linewidth": 0.8 if len(counts) <= 50 else 0}
        axes.bar(edges[:-1], counts, np.diff(edges), align="edge", **outline)  # type: ignore[arg-type]
        variable.mark(axes.xaxis)
    axes.grid(False, axis="x")
    axes.set_ylabel("Rows")
    axes.set_ylim(0, None if values.size else 1)
    mark_numbers(axes.yaxis, whole=True)
    canvas.caption(axes, variable.label, describe_left_out(variable.values))


def _count_few(column: Column, variable: Variable, max_bin_count: int) -> pd.Series | None:
    """Count each number, in ascending order, if there are so few that each can have a labelled bar."""
    limit = min(max_bin_count, 20)
    finite = column.to_pandas()[np.isfinite(variable.values)]
    # The first rows mostly settle it, which saves hashing a million different numbers.
    if finite.head(1000).nunique() > limit:
        return None
    counts = finite.value_counts()
    return counts.sort_index() if len(counts) <= limit else None


def _label_numbers(numbers: list[float]) -> list[str]:
    """Round floats, unless two would then read the same."""
    labels = [str(number) if isinstance(number, int) else f"{number:.7g}" for number in numbers]
    return labels if len(set(labels)) == len(labels) else list(map(str, numbers))


def _plot_upright(variables: Sequence[Variable], theme: Theme, draw: Callable[[Canvas, Axes, Floats], None]) -> Plot:
    count = len(variables)
    size = (4.2, 4.2) if count == 1 else (2.5, 3.0)
    canvas = Canvas(
        count, theme=theme, column_count=4 if 5 < count <= 16 else max(5, round(count**0.55)), panel_size=size
    )
    for axes, variable in zip(canvas.panels, variables, strict=True):
        if (values := variable.finite()).size:
            draw(canvas, axes, values)
        axes.set(xticks=[], xlim=(-0.5, 0.5))
        axes.spines["bottom"].set_visible(False)
        variable.mark(axes.yaxis)
        canvas.caption(axes, shorten(variable.name, 28 if count == 1 else 18), describe_left_out(variable.values))
    return canvas.finish()


def _draw_box(canvas: Canvas, axes: Axes, values: Floats) -> None:
    from matplotlib import cbook

    (statistics,) = cbook.boxplot_stats(values)
    # Outliers that would fall on the same pixel are drawn once.
    outliers = np.sort(statistics["fliers"])
    steps = np.searchsorted(np.linspace(values.min(), values.max(), _RESOLUTION), outliers)
    statistics["fliers"] = outliers[np.unique(steps, return_index=True)[1]]
    color = canvas.colors[0]
    axes.bxp(
        [statistics],
        positions=[0],
        widths=0.45,
        patch_artist=True,
        boxprops={"facecolor": (color, 0.35), "edgecolor": color},
        medianprops={"color": canvas.foreground, "linewidth": 2, "solid_capstyle": "butt"},
        whiskerprops={"color": color},
        capprops={"color": color},
        flierprops={"markerfacecolor": color, "markeredgecolor": "none", "markersize": 4, "alpha": 0.6},
    )


def _draw_violin(canvas: Canvas, axes: Axes, values: Floats) -> None:
    from scipy.ndimage import gaussian_filter1d

    low, first, median, third, high = np.percentile(values, [0, 25, 50, 75, 100])
    color = canvas.colors[0]
    if low < high:
        # Smoothing fine bins is a Gaussian kernel estimate, at the cost of one pass. The width is Scott's.
        steps = (values - low) / (high - low) * (_RESOLUTION - 1)
        counts = np.bincount(np.rint(steps).astype(int)).astype(float)
        density = gaussian_filter1d(counts, max(1, steps.std(ddof=1) * values.size**-0.2), mode="constant")
        reach = 0.4 * density / density.max()
        axes.fill_betweenx(np.linspace(low, high, _RESOLUTION), -reach, reach, facecolor=(color, 0.35), edgecolor=color)
    axes.plot([0, 0], [first, third], color=color, linewidth=5, solid_capstyle="butt")
    axes.plot([-0.08, 0.08], [median, median], color=canvas.foreground, linewidth=2)
