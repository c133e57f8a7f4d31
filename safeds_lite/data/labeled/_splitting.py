"""Which rows go where, so that classes keep their shares and groups stay whole.

scikit-learn's splitters cannot do both for an arbitrary share, and refuse a class that has one row.
"""

import numpy as np

from safeds_lite.data.labeled._labels import Integers, Labels

FEWEST_ROWS_TO_WARN_OF = 20
IF_UNKNOWN = "If that value only stands for 'unknown', give each of its rows a value of its own"


def split(
    row_count: int, share: float, classes: Labels | None, groups: Labels | None, random_seed: int | None
) -> tuple[Integers, Integers]:
    """Give the rows of two parts. Without a seed, they keep their order."""
    rows = _shuffled(row_count, random_seed)
    if groups is None and classes is None:
        cut = round(row_count * share)
        return rows[:cut], rows[cut:]
    if groups is None:
        assert classes is not None
        units, sizes, strata = rows, np.ones(row_count), classes.codes[rows]
    else:
        units = _shuffled(len(groups.classes), random_seed)
        sizes, strata = groups.sizes()[units], _strata(groups, classes)[units]
    order = np.argsort(_positions_in_strata(sizes, strata), kind="stable")
    midpoints = sizes[order].cumsum() - sizes[order] / 2
    first_count = int(np.searchsorted(midpoints, round(row_count * share)))
    if 0 < round(row_count * share) < row_count and len(units) > 1:
        first_count = min(max(first_count, 1), len(units) - 1)
    is_first = np.zeros(len(units), dtype=bool)
    is_first[units[order[:first_count]]] = True
    in_first = is_first[rows if groups is None else groups.codes[rows]]
    return rows[in_first], rows[~in_first]


def deal_groups(groups: Labels, classes: Labels | None, fold_count: int, random_seed: int) -> Integers:
    """Give each row's fold. Groups are dealt out like cards, one class after the other."""
    units = _shuffled(len(groups.classes), random_seed)
    order = units[np.argsort(_strata(groups, classes)[units], kind="stable")]
    return (np.argsort(order) % fold_count)[groups.codes]


def without_groups_of(others: Integers, rows: Integers, groups: Integers | None) -> Integers:
    """Leave out the rows whose group one of the others has."""
    return rows if groups is None else rows[~np.isin(groups[rows], groups[others])]


def _shuffled(count: int, random_seed: int | None) -> Integers:
    return np.arange(count) if random_seed is None else np.random.default_rng(random_seed).permutation(count)


def _strata(groups: Labels, classes: Labels | None) -> Integers:
    """A group counts toward the rarest class that it has."""
    strata = np.zeros(len(groups.classes), dtype=np.int64)
    if classes is not None:
        rarity = np.argsort(np.argsort(-classes.sizes(), kind="stable"))
        np.maximum.at(strata, groups.codes, rarity[classes.codes])
    return strata


def _positions_in_strata(sizes: np.ndarray, strata: Integers) -> np.ndarray:
    """Spread the units of each stratum evenly from 0 to 1, so that any cut takes the same share of each."""
    order = np.argsort(strata, kind="stable")
    totals = np.bincount(strata, sizes)
    rows_before = sizes[order].cumsum() - sizes[order] / 2 - (totals.cumsum() - totals)[strata[order]]
    positions = np.empty(len(sizes))
    positions[order] = rows_before / totals[strata[order]]
    return positions
