import datetime as dt
import math
import zoneinfo

import numpy as np
import pyarrow as pa
import pytest
from scipy.stats import gaussian_kde

from safeds_lite.data.tabular.containers import Column
from safeds_lite.data.tabular.typing import ColumnType
from safeds_lite.exceptions import ColumnTypeError, LimitExceededError, OutOfBoundsError

NUMERIC_PLOTS = [("box_plot", ()), ("violin_plot", ()), ("lag_plot", (1,))]


def draw(values, method, *arguments, **options):
    return getattr(Column("a", values).plot, method)(*arguments, **options).figure.axes[0]


def texts(labels):
    return [label.get_text() for label in labels]


def heights(axes):
    return [bar.get_height() for bar in axes.patches]


def test_histogram_bins_floats():
    axes = draw([0.0, 1.0, 2.5, 3.5, 4.0, None, math.inf], "histogram", max_bin_count=2)
    assert [(bar.get_x(), bar.get_width(), bar.get_height()) for bar in axes.patches] == [(0, 2, 2), (2, 2, 3)]
    assert (axes.get_title("left"), texts(axes.texts)) == ("a", ["Not shown: 1 missing, 1 infinite"])


def test_histogram_of_even_integers_is_flat():
    assert heights(draw(range(1, 13), "histogram")) == [2] * 6


@pytest.mark.parametrize(
    ("values", "labels"),
    [
        ([10, 2, 10], ["2", "10"]),
        ([2**53 + 1, 2**53, 2**53 + 1], ["9007199254740992", "9007199254740993"]),
        ([0.1 + 0.2, 0.3, 0.1 + 0.2], ["0.3", "0.30000000000000004"]),
    ],
)
def test_histogram_gives_few_numbers_a_bar_each(values, labels):
    axes = draw(values, "histogram")
    assert (texts(axes.get_xticklabels()), heights(axes)) == (labels, [1, 2])


def test_histogram_sees_values_that_come_late():
    assert heights(draw([0] * 2000 + [1, 2, 3], "histogram", max_bin_count=2)) == [2001, 2]


def test_histogram_has_one_bin_for_rounding_noise():
    assert heights(draw([1 + step * 3e-16 for step in range(30)], "histogram")) == [30]


def test_histogram_shows_the_most_frequent_text():
    axes = draw(["b", "", "c", "", "b", "b", None], "histogram", max_bin_count=2)
    assert (texts(axes.get_yticklabels()), [bar.get_width() for bar in axes.patches]) == (["b", '""'], [3, 2])
    assert texts(axes.texts) == ["The 2 most frequent of 3 values\nNot shown: 1 missing"]


@pytest.mark.parametrize(
    ("values", "title", "label"),
    [
        ([dt.date(year, 7, 1) for year in range(2001, 2005)], "a", "2003"),
        ([dt.time(hour) for hour in range(8, 12)], "a", "09:00"),
        ([dt.timedelta(hours=hours) for hours in range(4)], "a (hours)", "3.0"),
        (
            [dt.datetime(2020, 1, 1, hour, tzinfo=zoneinfo.ZoneInfo("Asia/Tokyo")) for hour in range(13, 17)],
            "a (Asia/Tokyo)",
            "14:00",
        ),
    ],
)
def test_histogram_of_times_reads_in_their_own_terms(values, title, label):
    axes = draw([*values, None], "histogram", max_bin_count=2)
    assert (heights(axes), axes.get_title("left")) == ([2, 2], title)
    assert label in texts(axes.get_xticklabels())


def test_histogram_reaches_the_ends_of_the_calendar():
    assert Column("a", [dt.date.min, dt.date.max]).plot.histogram()._repr_png_()


def test_histogram_refuses_lists():
    with pytest.raises(ColumnTypeError, match="convert it to text"):
        draw(pa.array([[1], [2]]), "histogram")


@pytest.mark.parametrize(("count", "error"), [(0, OutOfBoundsError), (1001, LimitExceededError)])
def test_histogram_checks_the_bin_count(count, error):
    with pytest.raises(error, match="max_bin_count"):
        draw([1], "histogram", max_bin_count=count)


def test_box_plot():
    axes = draw([1, 2, 3, 4, 100, None], "box_plot")
    low_whisker, high_whisker, _, _, median, outliers = (line.get_ydata().tolist() for line in axes.lines)
    assert (low_whisker, median, high_whisker, outliers) == ([2, 1], [3, 3], [4, 4], [100])
    assert texts(axes.texts) == ["Not shown: 1 missing"]


def test_box_plot_draws_coinciding_outliers_once():
    assert draw([0] * 90_000 + [5] * 9_999 + [9], "box_plot").lines[-1].get_ydata().tolist() == [5, 9]


def test_violin_is_a_kernel_density_around_the_quartiles():
    values = np.random.default_rng(0).gamma(2, size=500)
    axes = draw(values, "violin_plot")
    reach, position = axes.collections[0].get_paths()[0].vertices.T
    density = gaussian_kde(values)(position)
    assert np.abs(reach) == pytest.approx(0.4 * density / density.max(), abs=0.002)
    assert [line.get_ydata().tolist() for line in draw(range(9), "violin_plot").lines] == [[2, 6], [4, 4]]


def test_lag_plot_pairs_rows_before_it_drops_any():
    axes = draw([1, 2, None, 4, 5, 6], "lag_plot", 2)
    assert axes.collections[0].get_offsets().tolist() == [[2, 4], [4, 6]]
    assert (axes.get_xlabel(), axes.get_ylabel()) == ("a (row t)", "a (row t + 2)")


@pytest.mark.parametrize(("lag", "point_count"), [(0, 3), (3, 0), (7, 0)])
def test_lag_at_its_ends(lag, point_count):
    assert len(draw([1, 2, 3], "lag_plot", lag).collections[0].get_offsets()) == point_count


def test_lag_cannot_be_negative():
    with pytest.raises(OutOfBoundsError, match="lag"):
        draw([1, 2], "lag_plot", -1)


@pytest.mark.parametrize(("method", "arguments"), [*NUMERIC_PLOTS, ("histogram", ())])
@pytest.mark.parametrize(
    "column",
    [Column("a", []), Column("a", [None], type=ColumnType.int64()), Column("a", [2, 2, -math.inf])],
    ids=["empty", "missing", "constant"],
)
def test_draws_columns_with_no_spread(column, method, arguments):
    assert getattr(column.plot, method)(*arguments, theme="dark")._repr_png_()


@pytest.mark.parametrize(("method", "arguments"), NUMERIC_PLOTS)
@pytest.mark.parametrize("values", [["x"], [True], [None], [dt.date(2020, 1, 1)]])
def test_needs_numbers(values, method, arguments):
    with pytest.raises(ColumnTypeError, match='needs numbers, but "a"'):
        draw(values, method, *arguments)


def test_refuses_numbers_that_overflow():
    with pytest.raises(LimitExceededError, match="scale the column down"):
        draw([0, 1e308], "box_plot")


def test_large_ticks_have_no_factor():
    axes = draw([0, 4_000_000], "box_plot")
    assert "2,000,000" in texts(axes.get_yticklabels())
