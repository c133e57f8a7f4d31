"""How columns vary together."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING, Any

import numpy as np
import pandas as pd

from safeds_lite._plotting import Canvas, Plot, Theme, draw_heatmap, shorten
from safeds_lite.data.tabular.plotting._variable import Variable, describe_left_out, mark_numbers
from safeds_lite.data.tabular.typing._floats import Floats

if TYPE_CHECKING:
    from matplotlib.axes import Axes

_POINT_LIMIT = 50_000
_VECTOR_POINT_LIMIT = 2_000
# More steps along a panel than it has pixels.
_RESOLUTION = 1_000
# They tell series apart once the colours have run out.
_MARKERS = ("o", "^", "s")
_LINE_STYLES = ("-", "--", ":")


def plot_points(x: Variable, ys: Sequence[Variable], theme: Theme) -> Plot:
    """Draw a dot for each row, or for a sample of many rows."""
    canvas, axes = _start(theme, len(ys))
    drawn_count = total_count = 0
    for index, y in enumerate(ys):
        points = _points(x, y)
        drawn = _sample(points, _POINT_LIMIT // len(ys))
        drawn_count, total_count = drawn_count + len(drawn), total_count + len(points)
        is_crowded = len(drawn) > _VECTOR_POINT_LIMIT
        axes.scatter(
            drawn["x"],
            drawn["y"],
            s=6 if is_crowded else 18,
            alpha=0.35 if is_crowded else 0.7,
            linewidths=0,
            marker=_MARKERS[index // len(canvas.colors)],
            rasterized=is_crowded,
        )
    notes = [f"A sample of {drawn_count:,} of {total_count:,} points"] * (drawn_count < total_count)
    return _finish(canvas, x, ys, notes)


def plot_lines(x: Variable, ys: Sequence[Variable], show_confidence_interval: bool, theme: Theme) -> Plot:
    """Join the mean of each series at each x."""
    canvas, axes = _start(theme, len(ys))
    notes: list[str] = []
    for index, y in enumerate(ys):
        groups = _points(x, y).groupby("x")["y"]
        curve, counts = groups.mean().to_frame(), groups.size()
        if counts.max() > 1:
            notes = [
                f"Mean at each {shorten(x.name)}" + ", with its 95% confidence interval" * show_confidence_interval
            ]
            if show_confidence_interval:
                reach = groups.sem() * _student_factors(counts)
                curve = curve.assign(low=curve["y"] - reach, high=curve["y"] + reach)
        style = _LINE_STYLES[index // len(canvas.colors)]
        _draw_curve(axes, curve, linestyle=style)
    # The interval of two or three rows can be vast. It must not flatten the lines, so the view ends with the data.
    observed = np.concatenate([y.finite() for y in ys])
    if notes and (margin := 0.05 * np.ptp(observed)):
        axes.set_ylim(np.clip(axes.get_ylim(), observed.min() - margin, observed.max() + margin).tolist())
    return _finish(canvas, x, ys, notes)


def plot_moving_average(x: Variable, y: Variable, window_size: int, theme: Theme) -> Plot:
    """Draw the trailing average over the mean at each x."""
    canvas, axes = _start(theme)
    means = _points(x, y).groupby("x").mean()
    _draw_curve(axes, means.rolling(min(window_size, len(means) + 1)).mean().dropna(), zorder=3)
    _draw_curve(axes, means, color=canvas.muted, alpha=0.4, linewidth=0.8)
    note = f"Moving average with a window of {window_size:,}, over the mean at each {shorten(x.name)}"
    if window_size > len(means):
        note = f"No average: the window of {window_size:,} is longer than the series of {len(means):,}"
    return _finish(canvas, x, [y], [note])


def plot_counts(x: Variable, y: Variable, x_max_bin_count: int, y_max_bin_count: int, theme: Theme) -> Plot:
    """Colour each cell of a grid by how many rows fall in it."""
    canvas, axes = _start(theme)
    x_values, y_values = _points(x, y).to_numpy().T
    edges = (x.bin_edges(x_values, x_max_bin_count), y.bin_edges(y_values, y_max_bin_count))
    counts = np.ma.masked_equal(np.histogram2d(x_values, y_values, edges)[0].T, 0)
    if x_values.size:
        # On a linear scale, one crowded cell would make all others look empty.
        is_skewed = counts.max() >= 100 * counts.min()
        norm, lowest = ("log", 1) if is_skewed else ("linear", 0)
        mesh = axes.pcolormesh(*edges, counts, cmap=canvas.color_map(faintest=0.15), norm=norm, vmin=lowest)
        mesh.set_rasterized(counts.size > _VECTOR_POINT_LIMIT)
        canvas.add_color_bar(mesh, label="Rows", whole=True)
    axes.grid(False)
    return _finish(canvas, x, [y], [])


def plot_correlations(variables: Sequence[Variable], theme: Theme) -> Plot:
    """Draw Pearson's correlation of each pair, over the rows in which both are finite."""
    side = max(3.6, min(1.2 + 0.44 * len(variables), 14))
    label_width = 0.08 * max((len(variable.label) for variable in variables), default=0)
    canvas = Canvas(theme=theme, panel_size=(side + label_width + 1.2, side + 0.7 * label_width))
    (axes,) = canvas.panels
    notes = []
    if variables:
        frame = pd.DataFrame({variable.name: _scaled(variable) for variable in variables}, copy=False)
        matrix, names = frame.corr().to_numpy(), list(frame.columns)
        draw_heatmap(canvas, axes, matrix, names, names, value_format="z.2f", limits=(-1, 1), diverging=True)
        if not all(np.isfinite(variable.values).all() for variable in variables):
            notes.append("Each pair skips its missing and infinite values")
        if np.isnan(matrix).any():
            notes.append("Blank where undefined, as for a constant column")
    else:
        axes.set_axis_off()
        notes.append("There are no numeric columns")
    canvas.caption(axes, "Pearson correlation", notes)
    return canvas.finish()


def _scaled(variable: Variable) -> Floats:
    """Bring values near 1. A correlation multiplies four of them, and would come out as 0 if that overflowed."""
    return variable.values / (np.abs(variable.finite()).max(initial=0) or 1.0)


def _start(theme: Theme, series_count: int = 1) -> tuple[Canvas, Axes]:
    canvas = Canvas(theme=theme, panel_size=(7.0 if series_count == 1 else 8.6, max(4.4, 0.8 + 0.22 * series_count)))
    return canvas, canvas.panels[0]


def _finish(canvas: Canvas, x: Variable, ys: Sequence[Variable], notes: list[str]) -> Plot:
    (axes,) = canvas.panels
    x.mark(axes.xaxis)
    axes.set_xlabel(x.label)
    if len(ys) == 1:
        ys[0].mark(axes.yaxis)
        axes.set_ylabel(ys[0].label)
    else:
        mark_numbers(axes.yaxis)
        series: Sequence[Any] = axes.lines or axes.collections
        legend = canvas.figure.legend(series, [y.label for y in ys], loc="outside right center", markerscale=2)
        for handle in filter(None, legend.legend_handles):
            handle.set_alpha(1)
    canvas.caption(axes, "", notes + describe_left_out(x.values, *(y.values for y in ys)))
    return canvas.finish()


def _points(x: Variable, y: Variable) -> pd.DataFrame:
    is_finite = np.isfinite(x.values) & np.isfinite(y.values)
    return pd.DataFrame({"x": x.values[is_finite], "y": y.values[is_finite]}, copy=False)


def _sample(points: pd.DataFrame, count: int) -> pd.DataFrame:
    """Choose points at random, but always the outermost, so that the axes show the true range."""
    if len(points) <= count:
        return points
    order = np.random.default_rng(0).random(len(points))
    order[[*points.idxmin(), *points.idxmax()]] = -1
    return points.iloc[np.sort(np.argpartition(order, count)[:count])]


def _student_factors(counts: pd.Series[int]) -> Floats:
    """Tell how many standard errors a 95% interval reaches, for means of so many values. NaN for one value."""
    from scipy.special import stdtrit

    codes, distinct = pd.factorize(counts)
    factors: Floats = stdtrit(distinct.to_numpy() - 1, 0.975)[codes]
    return factors


def _draw_curve(axes: Axes, curve: pd.DataFrame, **style: Any) -> None:
    """Draw the column y against the sorted index, and a band from low to high if there is one."""
    if len(curve) > 4 * _RESOLUTION:
        curve = _outline(curve)
    (line,) = axes.plot(curve.index, curve["y"], marker="o" if len(curve) <= 30 else "", markersize=3, **style)
    if "low" in curve:
        axes.fill_between(curve.index, curve["low"], curve["high"], color=line.get_color(), alpha=0.2, linewidth=0.8)


def _outline(curve: pd.DataFrame) -> pd.DataFrame:
    """Keep the first, last, lowest and highest point within each pixel's width, which draws the same picture."""
    steps = np.searchsorted(np.linspace(curve.index[0], curve.index[-1], _RESOLUTION), curve.index)
    heights = curve.reset_index().fillna({"low": np.inf, "high": -np.inf}).groupby(steps)
    return curve.iloc[np.union1d(heights.idxmin(), heights.idxmax())]
