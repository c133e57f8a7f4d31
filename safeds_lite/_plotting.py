"""The one place that makes figures. It uses no pyplot and changes none of matplotlib's global settings."""

from __future__ import annotations

import io
import math
import re
import threading
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING, Any, Literal

import numpy as np
from numpy.typing import ArrayLike

from safeds_lite._docs import documented
from safeds_lite._files import atomic_file
from safeds_lite._validation import check_option, require_extra
from safeds_lite.exceptions import ArgumentTypeError

if TYPE_CHECKING:
    from matplotlib.axes import Axes
    from matplotlib.collections import QuadMesh
    from matplotlib.colors import Colormap
    from matplotlib.figure import Figure
    from matplotlib.image import AxesImage

Theme = Literal["light", "dark"]

_DOTS_PER_INCH = 120
_POINTS_PER_DOT = 72 / _DOTS_PER_INCH
_LABEL_LENGTH = 28
_ANNOTATED_SIDE = 25
_LABEL_SPACING = 7.5
# matplotlib takes each glyph from the first font that has it. The last draws a placeholder for any, with no warning.
_FALLBACK_FONTS = (
    "Noto Sans CJK JP",
    "Microsoft YaHei",
    "Malgun Gothic",
    "Nirmala UI",
    "Arial Unicode MS",
    "Last Resort High-Efficiency",
)
_AUTOMATIC_LABEL = re.compile(r"_(child\d+|container\d+|nolegend_)|")
# Saving changes a figure's resolution for a moment, which another thread must not see.
_SAVING = threading.Lock()


@dataclass(frozen=True)
class _Palette:
    background: str
    foreground: str
    muted: str
    grid: str
    colors: tuple[str, ...]


# The colours are Okabe and Ito's, which stay distinct under the common kinds of colour blindness.
_PALETTES = {
    "light": _Palette(
        background="#ffffff",
        foreground="#1f2328",
        muted="#6a737d",
        grid="#e6e8eb",
        colors=("#0072b2", "#d55e00", "#009e73", "#cc79a7", "#e69f00", "#56b4e9", "#000000", "#f0e442"),
    ),
    "dark": _Palette(
        background="#16191d",
        foreground="#e6edf3",
        muted="#9aa4af",
        grid="#2d333b",
        colors=("#56b4e9", "#e69f00", "#009e73", "#cc79a7", "#f0e442", "#d55e00", "#ffffff", "#0072b2"),
    ),
}


@documented({"path": "Where to write. Its folder is made if needed, and a failed write leaves the old file."})
class Plot:
    """A finished picture. It shows in a notebook, and can be written to a file.

    Parameters
    ----------
    figure
        The matplotlib figure that it shows.

    Examples
    --------
    >>> from safeds_lite import Column
    >>> Column("size", [1, 2, 2, 3]).plot.histogram()
    <Plot of 768 by 504 pixels>
    """

    def __init__(self, figure: Figure) -> None:
        self._figure = figure

    @property
    def figure(self) -> Figure:
        """The matplotlib figure. Changes to it show in what this plot displays and writes."""
        return self._figure

    @property
    def width(self) -> int:
        """The width in pixels."""
        return int(self._figure.bbox.width)

    @property
    def height(self) -> int:
        """The height in pixels."""
        return int(self._figure.bbox.height)

    def to_png_file(self, path: str | Path) -> None:
        """Write the picture to a PNG file.

        Parameters
        ----------
        path
            $path

        Examples
        --------
        >>> from safeds_lite import Column
        >>> plot = Column("size", [1, 2, 2, 3]).plot.histogram()
        >>> plot.to_png_file("sizes.png")
        """
        _write(path, self._repr_png_())

    def to_jpeg_file(self, path: str | Path) -> None:
        """Write the picture to a JPEG file.

        Parameters
        ----------
        path
            $path

        Examples
        --------
        >>> from safeds_lite import Column
        >>> plot = Column("size", [1, 2, 2, 3]).plot.histogram()
        >>> plot.to_jpeg_file("sizes.jpg")
        """
        _write(path, self._render("jpeg"))

    def to_svg_file(self, path: str | Path) -> None:
        """Write the picture to an SVG file, which stays sharp at any size.

        Parameters
        ----------
        path
            $path

        Examples
        --------
        >>> from safeds_lite import Column
        >>> plot = Column("size", [1, 2, 2, 3]).plot.histogram()
        >>> plot.to_svg_file("sizes.svg")
        """
        _write(path, self._to_svg().encode())

    def __repr__(self) -> str:
        return f"<Plot of {self.width} by {self.height} pixels>"

    def _repr_png_(self) -> bytes:
        return self._render("png")

    def _to_svg(self) -> str:
        """Get the svg element alone, which is both a whole file and fit to go inside HTML."""
        document = self._render("svg", metadata=dict.fromkeys(["Creator", "Date", "Format", "Type"])).decode()
        return document[document.index("<svg") :]

    def _render(self, format: str, **options: Any) -> bytes:
        buffer = io.BytesIO()
        with _SAVING:
            self._figure.savefig(buffer, format=format, dpi="figure", facecolor="auto", transparent=False, **options)
        return buffer.getvalue()


class Plotter:
    """What `.plot` gives: an object with a method for each kind of picture."""

    def __call__(self, *, theme: Theme = "light") -> Plot:
        """Draw the main picture, where there is one."""
        raise ArgumentTypeError(f"Name the kind of plot: {self._methods()}.")

    def __repr__(self) -> str:
        return f"<Plots: {self._methods()}>"

    def _methods(self) -> str:
        return ", ".join(f"plot.{name}()" for name in dir(self) if not name.startswith("_"))


class Canvas:
    """A grid of panels to draw on. `panel_size` is the width and height of each, in inches."""

    def __init__(
        self,
        panel_count: int = 1,
        *,
        theme: Theme = "light",
        column_count: int | None = None,
        panel_size: tuple[float, float] = (6.4, 4.2),
    ) -> None:
        check_option("theme", theme, _PALETTES)
        require_extra("matplotlib")
        from matplotlib.figure import Figure
        from matplotlib.layout_engine import ConstrainedLayoutEngine

        self._palette = palette = _PALETTES[theme]
        self.background, self.foreground, self.muted = palette.background, palette.foreground, palette.muted
        self.colors = list(palette.colors)

        column_count = min(panel_count, column_count or max(3, math.ceil(math.sqrt(panel_count))))
        row_count = math.ceil(panel_count / column_count)
        size = (panel_size[0] * column_count, panel_size[1] * row_count)
        layout = ConstrainedLayoutEngine(w_pad=0.1, h_pad=0.1)
        self.figure = Figure(figsize=size, dpi=_DOTS_PER_INCH, facecolor=self.background, layout=layout)
        grid = self.figure.add_gridspec(row_count, column_count)
        self.panels: list[Axes] = [self.figure.add_subplot(grid[index]) for index in range(panel_count)]
        for axes in self.panels:
            axes.set_prop_cycle(color=self.colors)
            axes.set_axisbelow(True)
            axes.grid(color=palette.grid, linewidth=0.8)
            axes.spines[["top", "right"]].set_visible(False)

    def caption(self, axes: Axes, title: str, notes: Sequence[str] = ()) -> None:
        """Put a title above a panel, and under it small notes, such as on what the panel leaves out."""
        axes.set_title(title, loc="left", size=12, pad=7 + 10 * len(notes))
        if notes:
            text = "\n".join(notes)
            axes.annotate(text, (0, 1), (0, 4), "axes fraction", "offset points", va="bottom", size=8, color=self.muted)

    def color_map(self, *, diverging: bool = False, faintest: float = 0.06) -> Colormap:
        """Get a scale that nears the background at its low end, or at its middle if it is diverging."""
        from matplotlib.colors import LinearSegmentedColormap, to_rgb

        background, strong, opposite = (np.array(to_rgb(color)) for color in (self.background, *self.colors[:2]))
        faint = background + faintest * (strong - background)
        stops = [opposite, faint, strong] if diverging else [faint, strong]
        return LinearSegmentedColormap.from_list("safeds_lite", stops)

    def add_color_bar(self, cells: AxesImage | QuadMesh, *, label: str = "", whole: bool = False) -> None:
        """Explain the colours of some cells, beside their panel."""
        from matplotlib import colors, ticker

        ticks = ticker.MaxNLocator(5, steps=[1, 2, 5, 10], integer=whole)
        bar = self.figure.colorbar(cells, label=label, aspect=30, pad=0.03, format="{x:,.12g}")
        bar.locator = bar.locator if isinstance(cells.norm, colors.LogNorm) else ticks
        bar.ax.spines[:].set_visible(False)

    def finish(self) -> Plot:
        """Apply the theme, and make all text plain. Labelled artists get a legend, unless the figure has one."""
        for axes in self.panels:
            if not self.figure.legends:
                _complete_legend(axes)
        for axes in self.figure.axes:
            axes.set_facecolor(self.background)
            axes.spines[:].set_color(self.muted)
            axes.tick_params(which="both", color=self.muted, labelcolor=self.foreground)
        for legend in filter(None, [*self.figure.legends, *(axes.get_legend() for axes in self.figure.axes)]):
            legend.get_frame().set(facecolor=self.background, edgecolor=self._palette.grid)
        self._style_text()
        return Plot(self.figure)

    def _style_text(self) -> None:
        from matplotlib import font_manager, rcParams, text, ticker

        installed = font_manager.get_font_names()
        families = [*rcParams["font.family"], *(name for name in _FALLBACK_FONTS if name in installed)]
        # Text inside a panel keeps a colour that was chosen for it, such as one that contrasts with its cell.
        colored = {
            note for axes in self.figure.axes for note in axes.texts if note.get_color() != rcParams["text.color"]
        }
        # Numbers on an axis are matplotlib's own text, and may be formulas such as a power of ten.
        numbers = {
            label
            for axes in self.figure.axes
            for axis in (axes.xaxis, axes.yaxis)
            if isinstance(axis.get_major_formatter(), ticker.ScalarFormatter | ticker.LogFormatter)
            for label in [*axis.get_ticklabels(which="both"), axis.get_offset_text()]
        }
        for label in self.figure.findobj(text.Text):
            label.set_usetex(False)
            label.set_parse_math(label in numbers)
            if not label.get_text().isascii():
                label.set_fontfamily(families)
            if label not in colored:
                label.set_color(self.foreground)


def draw_heatmap(
    canvas: Canvas,
    axes: Axes,
    values: ArrayLike,
    row_labels: Sequence[object],
    column_labels: Sequence[object],
    *,
    value_format: str,
    limits: tuple[float, float],
    diverging: bool = False,
    shades: ArrayLike | None = None,
) -> None:
    """Draw a matrix, first row on top, with a colour bar. NaN stays blank.

    `value_format` is a specification such as ".2f". Up to 25 rows and columns, each
    cell shows its value. Where labels would be too small to read, only every so many are shown. `shades` colours the
    cells in place of their values.
    """
    matrix = np.asarray(values)
    color_map = canvas.color_map(diverging=diverging)
    shades = matrix if shades is None else np.asarray(shades)
    image = axes.imshow(shades, color_map, vmin=limits[0], vmax=limits[1], aspect="auto", interpolation="nearest")
    canvas.add_color_bar(image, whole=shades.dtype.kind in "iu")
    axes.grid(False)
    axes.spines[:].set_visible(False)
    axes.tick_params(length=0)

    # The layout comes later. It will take from the cells what long labels need beyond the default margin.
    overhang = 5 * max(0, max(len(shorten(label)) for label in row_labels) - 12)
    width, height = (max(side * _POINTS_PER_DOT - overhang, 30) for side in (axes.bbox.width, axes.bbox.height))
    for axis, labels, points in ((axes.xaxis, column_labels, width), (axes.yaxis, row_labels, height)):
        positions = range(0, len(labels), math.ceil(len(labels) * _LABEL_SPACING / points))
        axis.set_ticks(positions, [shorten(labels[position]) for position in positions])
        axis.set_tick_params(labelsize=min(10, 0.65 * points / len(positions)))
    slant_crowded_labels(axes)

    if max(matrix.shape) <= _ANNOTATED_SIDE:
        cells = {place: format(value, value_format) for place, value in np.ndenumerate(matrix) if not np.isnan(value)}
        length = max(map(len, cells.values()), default=1)
        size = min(11, 1.3 * width / matrix.shape[1] / length, 0.6 * height / matrix.shape[0])
        for (row, column), cell in cells.items():
            color = _contrasting(color_map(image.norm(shades[row, column]))[:3])
            axes.text(column, row, cell, ha="center", va="center", color=color, size=size, in_layout=False)


def slant_crowded_labels(axes: Axes) -> None:
    """Slant the labels under a panel if they would touch each other side by side."""
    labels = axes.get_xticklabels()
    # A letter is about 0.65 times as wide as the font is high.
    needed = max((0.65 * (len(label.get_text()) + 1) * float(label.get_fontsize()) for label in labels), default=0)
    if needed * len(labels) > axes.bbox.width * _POINTS_PER_DOT:
        for label in labels:
            label.set(rotation=45, horizontalalignment="right", rotation_mode="anchor")


def shorten(label: object, length: int = _LABEL_LENGTH) -> str:
    """Make a label one short line. The middle is cut, because similar names tend to differ at either end."""
    text = str(label)
    if len(text) > length:
        text = f"{text[: length // 2]}…{text[len(text) - (length - 1) // 2 :]}"
    return "".join(character if character.isprintable() else " " for character in text)


def _complete_legend(axes: Axes) -> None:
    """List every labelled artist. Left to itself, matplotlib skips names that start with an underscore."""
    artists: list[Any] = [*axes.lines, *axes.collections, *axes.patches, *axes.containers]
    named = [artist for artist in artists if not _AUTOMATIC_LABEL.fullmatch(artist.get_label() or "")]
    labels = [artist.get_label() for artist in named]
    legend = axes.get_legend()
    if named and legend is None:
        axes.legend(named, labels)
    elif legend is not None and any(label.startswith("_") for label in labels):
        axes.legend(named, labels, title=legend.get_title().get_text())


def _contrasting(fill: ArrayLike) -> str:
    """Choose black or white text for a fill, by its luminance as WCAG defines it."""
    return "#000000" if np.power(fill, 2.2) @ [0.2126, 0.7152, 0.0722] > 0.18 else "#ffffff"


def _write(path: str | Path, content: bytes) -> None:
    with atomic_file(path) as file:
        file.write(content)
