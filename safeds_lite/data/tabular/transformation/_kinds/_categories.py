"""Categories and codes: a flag for each value, how common it is, and the mean target of its rows."""

from functools import partial
from typing import TypedDict

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from safeds_lite._estimators import ArrayInput
from safeds_lite.data.tabular.transformation._codes import Codes, folded, look_up, warn_of_unseen
from safeds_lite.data.tabular.transformation._kinds._target import Target
from safeds_lite.data.tabular.typing._floats import Floats

MOST_FLAGS = 30
_MOST_COUNTED_VALUES = 10_000
_MOST_ENCODED_VALUES = 200_000
_ROWS_FOR_A_STEADY_MEAN = 20
_LEAST_SMOOTHING, _MOST_SMOOTHING = 1, 100


class Categories(TypedDict):
    """What was learned of one column."""

    values: pd.Series
    counts: NDArray[np.int64] | None  # How often each occurred, where there were too many to list them all.
    flag_count: int  # The first values each have a column,
    sparse_count: int  # and the next ones each a sparse column.
    means: Floats | None  # A row for each value, and a last one for any other.
    folds_case: bool


def learn_categories(counts: pd.Series, *, has_target: bool) -> Categories:
    """Choose the values to keep, given how often each occurs. The first 30 get a flag."""
    if counts.index.dtype == "str":
        counts = _merge_spellings(counts)
    counts, kept_counts = counts.sort_index(), None
    if len(counts) > MOST_FLAGS:
        # A value that occurred once is as good as a new one, so it need not be stored.
        counts = counts[counts > 1].sort_values(ascending=False, kind="stable")
        counts = counts.head(_MOST_ENCODED_VALUES if has_target else _MOST_COUNTED_VALUES)
        kept_counts = counts.to_numpy(np.int64)
    return Categories(
        values=pd.Series(counts.index.array),
        counts=kept_counts,
        flag_count=min(len(counts), MOST_FLAGS),
        sparse_count=0,
        means=None,
        folds_case=counts.index.dtype == "str",
    )


def codes_of(name: str, values: pd.Series, categories: Categories) -> Codes:
    """Find each value among the known ones. A new one among few texts gets a warning."""
    known = categories["values"]
    codes = look_up(values, known)
    if codes.min(initial=0) >= 0 or values.dtype != "str" or not (is_new := (codes < 0) & ~values.array.isna()).any():
        return codes
    if categories["folds_case"]:
        codes = codes.copy()
        codes[is_new] = look_up(folded(values[is_new]), folded(known))
    if categories["counts"] is None:
        warn_of_unseen(name, values[codes < 0], known)
    return codes


def frequency_part(codes: Codes, categories: Categories) -> dict[str, Floats]:
    """Give the logarithm of each value's count, where there are many values."""
    return {} if categories["counts"] is None else {"__frequency": np.log(np.append(categories["counts"], 1))[codes]}


def to_sparse_flags(codes: Codes, categories: Categories) -> ArrayInput:
    """Flag the values that have no ordinary column."""
    from scipy import sparse

    rows = np.flatnonzero(codes >= categories["flag_count"])
    places = rows.astype(np.int32), codes[rows] - categories["flag_count"]
    return sparse.csr_array((np.ones(len(rows), np.float32), places), shape=(len(codes), categories["sparse_count"]))


def cross_fit_means(codes: Codes, value_count: int, target: Target) -> tuple[Floats, Floats]:
    """Give each value's mean target, and for each training row that which was learned without it."""
    return target.cross_fit(codes, partial(learn_means, value_count + 1), lambda rows, means: means[rows])


def encode_by_means(codes: Codes, value_count: int, target: Target) -> tuple[Floats, Floats]:
    """Give the same, but do not cross-fit a few common values."""
    if value_count > MOST_FLAGS or len(codes) < _ROWS_FOR_A_STEADY_MEAN * value_count:
        return cross_fit_means(codes, value_count, target)
    # A tree learns no more from these than from flags, and cross-fitting would blur which value a row has.
    means = learn_means(value_count + 1, codes, target.values, target.weights)
    return means, means[codes]


def learn_means(count: int, codes: Codes, target: Floats, weights: Floats) -> Floats:
    """Draw each mean toward that of all rows, the more so the less the values differ beyond chance.

    scikit-learn's `TargetEncoder` does much the same, but takes no weights.
    """
    places, overall = codes % count, np.average(target, axis=0, weights=weights)
    sizes, centered = np.bincount(places, weights, count)[:, np.newaxis], target - overall
    sums = np.column_stack([np.bincount(places, weights * column, count) for column in centered.T])
    variance = np.average(centered**2, axis=0, weights=weights) + np.finfo(float).tiny
    explained = (sums**2 / sizes.clip(1e-12)).sum(axis=0) - np.count_nonzero(sizes) * variance
    between = np.maximum(explained / weights.sum(), variance / _MOST_SMOOTHING)
    means: Floats = overall + sums / (sizes + np.maximum(variance / between - 1, _LEAST_SMOOTHING))
    return means


def _merge_spellings(counts: pd.Series) -> pd.Series:
    """Count Oslo, oslo and OSLO as one, under the commonest of them."""
    if len(folded(pd.Series(counts.index.array)).array.unique()) == len(counts):
        return counts
    counts = counts.sort_index().sort_values(ascending=False, kind="stable")
    keys = folded(pd.Series(counts.index.array))
    return counts.groupby(keys.array).transform("sum")[~keys.duplicated().to_numpy()]
