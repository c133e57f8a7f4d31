import datetime as dt
import math
import pickle

import numpy as np
import pytest

from safeds_lite.data.tabular.containers import Table
from safeds_lite.exceptions import (
    ArgumentValueError,
    ColumnNotFoundError,
    ColumnTypeError,
    DatasetMissesDataError,
    LimitExceededError,
    MissingValuesError,
    NonNumericColumnError,
    OutOfBoundsError,
)

MIXED = Table({"a": [1, 2, 3], "text": ["x", "y", "x"], "b": [1.5, None, 0.5], "flag": [True, False, True]})
XY_PLOTS = {
    "line": lambda table, x, y: table.plot.line_plot(x, [y]),
    "scatter": lambda table, x, y: table.plot.scatter_plot(x, [y]),
    "counts": lambda table, x, y: table.plot.histogram_2d(x, y),
    "average": lambda table, x, y: table.plot.moving_average_plot(x, y, 2),
}
each_xy_plot = pytest.mark.parametrize("draw", XY_PLOTS.values(), ids=XY_PLOTS)


def panel(plot):
    return plot.figure.axes[0]


def texts(labels):
    return [label.get_text() for label in labels]


@pytest.fixture(scope="module")
def million():
    y = np.random.default_rng(0).normal(size=1_000_000)
    y[[123_456, 654_321]] = 50, -50
    return Table({"x": np.arange(1_000_000), "y": y})


@pytest.mark.parametrize(
    ("method", "titles"),
    [("box_plots", ["a", "b"]), ("violin_plots", ["a", "b"]), ("histograms", ["a", "text", "b", "flag"])],
)
def test_a_panel_for_each_column(method, titles):
    assert [axes.get_title("left") for axes in getattr(MIXED.plot, method)().figure.axes] == titles


@pytest.mark.parametrize("method", ["box_plots", "violin_plots"])
@pytest.mark.parametrize("data", [{}, {"a": []}, {"a": ["x"]}])
def test_needs_a_numeric_column(method, data):
    with pytest.raises(NonNumericColumnError, match="no numeric column"):
        getattr(Table(data).plot, method)()


def test_histograms_need_a_column():
    with pytest.raises(DatasetMissesDataError, match="no columns"):
        Table({}).plot.histograms()


@pytest.mark.parametrize("method", ["box_plots", "violin_plots", "histograms", "correlation_heatmap"])
def test_refuses_too_many_columns(method):
    with pytest.raises(LimitExceededError, match=r"101 columns, but at most 100 .* select_columns"):
        getattr(Table({f"c{index}": [1] for index in range(101)}).plot, method)()


def test_correlation_skips_missing_values_pair_by_pair():
    table = Table({"a": [1, 2, 3, 4], "b": [30, 20, 10, None], "c": [1, 3, 2, 4], "d": [0.1] * 4, "text": list("wxyz")})
    axes = panel(table.plot.correlation_heatmap())
    assert texts(axes.get_xticklabels()) == texts(axes.get_yticklabels()) == ["a", "b", "c", "d"]
    assert texts(axes.texts)[:9] == ["1.00", "-1.00", "0.80", "-1.00", "1.00", "-0.50", "0.80", "-0.50", "1.00"]
    assert axes.images[0].get_array().mask[3].all()
    assert axes.images[0].get_clim() == (-1, 1)


def test_correlation_of_extreme_numbers():
    table = Table({"a": [1e100, 2e100, 3e100, math.inf], "b": [1e-200, 3e-200, 2e-200, 0]})
    assert texts(panel(table.plot.correlation_heatmap()).texts)[:4] == ["1.00", "0.50", "0.50", "1.00"]


@pytest.mark.parametrize("data", [{}, {"a": np.empty(0)}])
def test_correlation_of_an_empty_table_warns(data):
    with pytest.warns(UserWarning, match="empty"):
        assert Table(data).plot.correlation_heatmap()._repr_png_()


def test_line_joins_means_within_a_student_interval():
    table = Table({"x": [2, 1, 1, 1, 2, 3, None], "y": [4, 1, 2, 3, 6, 9, 9]})
    axes = panel(table.plot.line_plot("x", ["y"]))
    assert axes.lines[0].get_xydata().tolist() == [[1, 2], [2, 5], [3, 9]]
    corners = np.unique(axes.collections[0].get_paths()[0].vertices, axis=0)
    assert corners.round(3).tolist() == [[1, -0.484], [1, 4.484], [2, -7.706], [2, 17.706]]
    assert axes.get_ylim() == pytest.approx((0.6, 9.4))
    assert texts(axes.texts) == ["Mean at each x, with its 95% confidence interval\nNot shown: 1 missing"]
    assert not panel(table.plot.line_plot("x", "y", show_confidence_interval=False)).collections


def test_long_line_keeps_its_spikes(million):
    points = panel(million.plot.line_plot("x", ["y"])).lines[0].get_xydata()
    assert len(points) <= 4_000
    assert points[np.abs(points[:, 1]) == 50].tolist() == [[123_456, 50], [654_321, -50]]
    assert points[[0, -1], 0].tolist() == [0, 999_999]


def test_scatter_leaves_out_points_series_by_series():
    axes = panel(MIXED.plot.scatter_plot("a", ["a", "b"]))
    assert [dots.get_offsets().tolist() for dots in axes.collections] == [
        [[1, 1], [2, 2], [3, 3]],
        [[1, 1.5], [3, 0.5]],
    ]


def test_scatter_samples_with_a_seed_and_says_so(million):
    first, second = (panel(million.plot.scatter_plot("x", ["y"])) for _ in range(2))
    points = first.collections[0].get_offsets()
    assert texts(first.texts) == ["A sample of 50,000 of 1,000,000 points"]
    assert (points.min(axis=0).tolist(), points.max(axis=0).tolist()) == ([0, -50], [999_999, 50])
    assert np.array_equal(points, second.collections[0].get_offsets())


@pytest.mark.parametrize("method", ["line_plot", "scatter_plot"])
def test_legend_names_each_series(method):
    names = ["_first", r"$\second$"]
    plot = getattr(Table({"x": [1, 2], names[0]: [1, 2], names[1]: [2, 1]}).plot, method)("x", names)
    assert plot._repr_png_()
    assert texts(plot.figure.legends[0].get_texts()) == names


def test_series_look_different_up_to_the_limit():
    names = [f"y{index}" for index in range(25)]
    table = Table({name: [1, 2] for name in names})
    lines = panel(table.plot.line_plot("y0", names[:24])).lines
    assert len({(line.get_color(), line.get_linestyle()) for line in lines}) == 24
    with pytest.raises(LimitExceededError, match="at most 24"):
        table.plot.line_plot("y0", names)
    with pytest.raises(ArgumentValueError, match="y_names is empty"):
        table.plot.line_plot("y0", [])


def test_histogram_2d_counts_rows():
    table = Table({"x": [0.0, 0.0, 3.0, 3.0, 3.0, None], "y": [0, 0, 0, 1, 1, 1]})
    axes = panel(table.plot.histogram_2d("x", "y", x_max_bin_count=3))
    assert axes.collections[0].get_array().tolist() == [[2, None, 1], [None, None, 2]]
    assert (axes.get_xlabel(), axes.get_ylabel(), texts(axes.texts)) == ("x", "y", ["Not shown: 1 missing"])


def test_histogram_2d_counts_every_row(million):
    assert panel(million.plot.histogram_2d("x", "y")).collections[0].get_array().sum() == 1_000_000


@pytest.mark.parametrize("name", ["x_max_bin_count", "y_max_bin_count"])
def test_histogram_2d_checks_bin_counts(name):
    with pytest.raises(OutOfBoundsError, match=name):
        MIXED.plot.histogram_2d("a", "b", **{name: 0})


def test_moving_average_trails_in_the_order_of_x():
    table = Table({"x": [1, 1, 2, 3, 5, 4], "y": [1, 3, 4, 8, 20, 10]})
    average = panel(table.plot.moving_average_plot("x", "y", 2)).lines[0]
    assert average.get_xydata().tolist() == [[2, 3], [3, 6], [4, 9], [5, 15]]


def test_moving_average_says_when_the_window_is_too_long():
    axes = panel(MIXED.plot.moving_average_plot("a", "a", 9))
    assert texts(axes.texts) == ["No average: the window of 9 is longer than the series of 3"]


def test_moving_average_refuses_gaps_and_empty_windows():
    with pytest.raises(MissingValuesError, match='column "b"'):
        MIXED.plot.moving_average_plot("a", "b", 2)
    with pytest.raises(OutOfBoundsError, match="window_size"):
        MIXED.plot.moving_average_plot("a", "a", 0)


@each_xy_plot
def test_x_may_be_dates(draw):
    table = Table({"x": [dt.date(year, 1, 1) for year in range(2020, 2025)], "y": range(5)})
    plot = pickle.loads(pickle.dumps(draw(table, "x", "y")))
    assert "2022" in texts(panel(plot).get_xticklabels())


@each_xy_plot
@pytest.mark.parametrize("values", [np.empty(0), [1], [2, 2, math.inf]], ids=["empty", "one", "constant"])
def test_draws_tables_with_no_spread(draw, values):
    assert draw(Table({"x": values, "y": values}), "x", "y")._repr_png_()


@each_xy_plot
@pytest.mark.parametrize(
    ("x", "y", "error"),
    [("text", "a", ColumnTypeError), ("a", "flag", ColumnTypeError), ("text", "other", ColumnNotFoundError)],
)
def test_checks_both_columns(draw, x, y, error):
    with pytest.raises(error):
        draw(MIXED, x, y)
