import pickle
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from xml.etree import ElementTree

import matplotlib
import numpy as np
import pytest
from matplotlib.colors import to_hex
from matplotlib.text import Text
from PIL import Image

from safeds_lite._plotting import Canvas, draw_heatmap, shorten
from safeds_lite.exceptions import ArgumentValueError, MissingDependencyError


def line(label="a", theme="light"):
    canvas = Canvas(theme=theme, panel_size=(3, 2))
    canvas.panels[0].plot([1, 3, 2], label=label)
    canvas.panels[0].set_xticks([0, 1], [label, label])
    canvas.caption(canvas.panels[0], label)
    return canvas.finish()


def heatmap(values, theme="light"):
    canvas = Canvas(theme=theme)
    labels = range(len(values))
    draw_heatmap(canvas, canvas.panels[0], values, labels, labels, value_format=",.0f", limits=(0, 2000))
    return canvas.finish().figure.axes[0]


@pytest.mark.parametrize("format", ["PNG", "JPEG"])
def test_writes_pixels_into_a_new_folder(tmp_path, format):
    plot, path = line(), tmp_path / "new" / f"plot.{format.lower()}"
    getattr(plot, f"to_{format.lower()}_file")(str(path))
    with Image.open(path) as image:
        assert (image.format, image.size, (plot.width, plot.height)) == (format, (360, 240), (360, 240))


def test_svg_has_no_markup_from_labels(tmp_path):
    line("--><script>x</script>").to_svg_file(tmp_path / "plot.svg")
    root = ElementTree.parse(tmp_path / "plot.svg").getroot()
    assert root.tag == "{http://www.w3.org/2000/svg}svg"
    assert "<script" not in (tmp_path / "plot.svg").read_text()


def test_failed_write_leaves_the_old_file(tmp_path):
    path = tmp_path / "plot.png"
    path.write_text("old")
    plot = line()
    plot.figure.suptitle(r"$\unknown$")
    with pytest.raises(ValueError, match="unknown"):
        plot.to_png_file(path)
    assert [file.read_text() for file in tmp_path.iterdir()] == ["old"]


def test_pickles():
    plot = line()
    assert pickle.loads(pickle.dumps(plot))._repr_png_() == plot._repr_png_()


@pytest.mark.parametrize("label", [r"$\unknown^$", "_private", "年齢 उम्र 😀"])
def test_any_text_is_drawn_as_it_is(label, caplog):
    plot = line(label)
    assert plot._repr_png_().startswith(b"\x89PNG")
    assert [text.get_text() for text in plot.figure.axes[0].get_legend().get_texts()] == [label]
    assert not [record for record in caplog.records if record.levelname == "WARNING"]


def test_powers_of_ten_stay_formulas():
    canvas = Canvas()
    canvas.panels[0].semilogy([1, 1000])
    assert all(label.get_parse_math() for label in canvas.finish().figure.axes[0].get_yticklabels())


def test_dark_theme_reaches_all_text():
    figure = line(theme="dark").figure
    assert {to_hex(text.get_color()) for text in figure.findobj(Text)} == {"#e6edf3"}
    assert {to_hex(part.get_facecolor()) for part in (figure, figure.axes[0])} == {"#16191d"}


def test_threads_share_no_settings():
    settings = matplotlib.rcParams.copy()
    themes = ["light", "dark"] * 3
    with ThreadPoolExecutor(6) as pool:
        pictures = list(pool.map(lambda theme: line(theme=theme)._repr_png_(), themes))
    assert pictures == [line(theme=theme)._repr_png_() for theme in themes[:2]] * 3
    assert dict.items(matplotlib.rcParams) == dict.items(settings)


def test_loads_matplotlib_late_and_pyplot_never():
    program = """
import sys
from safeds_lite.data.tabular.containers import Column
from safeds_lite.data.tabular.plotting import ColumnPlotter
assert not {"matplotlib", "scipy"} & set(sys.modules)
ColumnPlotter(Column("a", [1])).histogram()._repr_png_()
assert "matplotlib.pyplot" not in sys.modules
"""
    subprocess.run([sys.executable, "-c", program], check=True)


def test_names_the_missing_extra(monkeypatch):
    monkeypatch.setitem(sys.modules, "matplotlib", None)
    with pytest.raises(MissingDependencyError, match="pip install matplotlib"):
        Canvas()


def test_refuses_an_unknown_theme():
    with pytest.raises(ArgumentValueError, match='Did you mean "dark"'):
        Canvas(theme="Dark")


def test_has_no_spare_panels():
    canvas = Canvas(5, column_count=3, panel_size=(2, 1))
    assert canvas.figure.axes == canvas.panels
    assert (len(canvas.panels), canvas.figure.get_size_inches().tolist()) == (5, [6, 2])


@pytest.mark.parametrize(("theme", "colors"), [("light", ["#ffffff", "#000000"]), ("dark", ["#000000", "#ffffff"])])
def test_heatmap_values_contrast_with_their_cells(theme, colors):
    texts = heatmap([[2000, 0], [np.nan, np.nan]], theme).texts
    assert [(text.get_text(), text.get_position()) for text in texts] == [("2,000", (0, 0)), ("0", (1, 0))]
    assert [text.get_color() for text in texts] == colors


def test_large_heatmap_has_no_values_and_fewer_labels():
    axes = heatmap(np.zeros((300, 300)))
    assert not axes.texts
    assert [label.get_text() for label in axes.get_yticklabels()[:3]] == ["0", "10", "20"]


def test_shorten_keeps_both_ends_on_one_line():
    assert shorten("temperature_of_sensor_17", 12) == "temper…or_17"
    assert shorten("two\nlines") == "two lines"
