"""Numbers: filled, kept within bounds and standardized; for a linear model, with splines too."""

from typing import TypedDict

import numpy as np

from safeds_lite._estimators import ArrayInput
from safeds_lite.data.tabular.transformation._statistics import mean_and_scale
from safeds_lite.data.tabular.typing._floats import Floats

# A value in the outer tenth is wild if the gap before it is this many times as wide as all that lies before the gap.
_WILD_GAP = 4
# How far past the training values a number may go, as a share of their range.
_MARGIN = 0.5
_FEWEST_ROWS_FOR_BOUNDS = 30
_KNOT_COUNT = 7
_MOST_VALUES_AS_KNOTS = 24
# Below this, splines are more noise than use; past these, they cost more time than they are worth.
_FEWEST_ROWS_FOR_SPLINES = 200
_MOST_SPLINED_COLUMNS = 200
_MOST_SPLINED_CELLS = 1_000_000


class Scaling(TypedDict):
    """An entry for each column of a matrix."""

    fill: Floats
    low: Floats
    high: Floats
    offset: Floats
    scale: Floats


def learn_scaling(numbers: Floats, is_held: list[bool], is_scaled: list[bool]) -> Scaling:
    """Learn from a matrix, and scale it in place. A column that `is_held` never passes its training values."""
    fill, lowest, highest = _medians_and_ends(numbers)
    np.copyto(numbers, fill, where=np.isnan(numbers))
    margins = np.where(highest > lowest, _MARGIN * (highest - lowest), 1)
    margins = np.where(is_held, 0, margins if len(numbers) >= _FEWEST_ROWS_FOR_BOUNDS else np.inf)
    low, high = lowest - margins, highest + margins
    np.clip(numbers, low, high, out=numbers)
    offset, scale = mean_and_scale(numbers)
    scaling = Scaling(
        fill=fill, low=low, high=high, offset=np.where(is_scaled, offset, 0.0), scale=np.where(is_scaled, scale, 1.0)
    )
    _standardize(numbers, scaling)
    return scaling


def apply_scaling(numbers: Floats, scaling: Scaling) -> None:
    """Scale a matrix in place."""
    np.copyto(numbers, scaling["fill"], where=np.isnan(numbers))
    np.clip(numbers, scaling["low"], scaling["high"], out=numbers)
    _standardize(numbers, scaling)


def learn_knots(scaled: Floats) -> dict[int, Floats]:
    """Choose where each column may bend. With few values that is at each, which treats it as a category too."""
    row_count, column_count = scaled.shape
    if (
        row_count < _FEWEST_ROWS_FOR_SPLINES
        or column_count > _MOST_SPLINED_COLUMNS
        or scaled.size > _MOST_SPLINED_CELLS
    ):
        return {}
    knots = {}
    for position, column in enumerate(scaled.T):
        values = np.unique(column)
        if len(values) > min(_MOST_VALUES_AS_KNOTS, row_count / 20):
            # Where most rows have one value, such as 0, the others still get their knots.
            median = np.median(column)
            knots[position] = np.union1d(np.quantile(column[column != median], np.linspace(0, 1, _KNOT_COUNT)), median)
        elif len(values) > 2:
            knots[position] = values
    return knots


def to_splines(scaled: Floats, knots: dict[int, Floats]) -> ArrayInput:
    """Give splines of degree 1, in which a value is shared between its two nearest knots.

    They are those of scikit-learn's `SplineTransformer`, which needs as many knots for every column.
    """
    from scipy import sparse

    sizes = np.array([len(each) for each in knots.values()], dtype=np.int32)
    places = np.column_stack([np.interp(scaled[:, at], each, np.arange(len(each))) for at, each in knots.items()])
    lower = np.minimum(places.astype(np.int32), sizes - 2)
    upper_share, first = places - lower, lower + (sizes.cumsum(dtype=np.int32) - sizes)
    values, columns = np.dstack([1 - upper_share, upper_share]).ravel(), np.dstack([first, first + 1]).ravel()
    starts = np.arange(0, len(values) + 1, 2 * len(knots), dtype=np.int32)
    splines = sparse.csr_array((values, columns, starts), shape=(len(scaled), sizes.sum()))
    splines.eliminate_zeros()
    return splines


def _medians_and_ends(numbers: Floats) -> tuple[Floats, Floats, Floats]:
    """Give each column's median and, with that in its gaps, its lowest and highest value that is not wild."""
    rising, tenth = np.sort(numbers, axis=0), len(numbers) // 10
    counts = np.count_nonzero(~np.isnan(rising), axis=0)
    medians = np.nan_to_num(np.take_along_axis(rising, np.array([counts - 1, counts]) // 2, axis=0).mean(axis=0))
    np.copyto(rising, medians, where=np.isnan(rising))
    rising.sort(axis=0, kind="stable")  # This only merges the two sorted runs.
    return (
        medians,
        -_last_before_outliers(-rising[tenth::-1], -rising[-1 - tenth]),
        _last_before_outliers(rising[-1 - tenth :], rising[tenth]),
    )


def _last_before_outliers(tail: Floats, start: Floats) -> Floats:
    widths = tail - start
    is_last = (np.diff(tail, axis=0, append=np.inf) > _WILD_GAP * widths) & (widths > 0)
    return np.where(is_last, tail, tail[-1]).min(axis=0)  # type: ignore[no-any-return]


def _standardize(numbers: Floats, scaling: Scaling) -> None:
    numbers -= scaling["offset"]
    numbers /= scaling["scale"]
