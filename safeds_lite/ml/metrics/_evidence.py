"""How much rows tell when they have weights, or come in groups of rows that are alike."""

import numpy as np
from scipy import special

from safeds_lite.data.labeled._labels import Labels
from safeds_lite.data.tabular.typing._floats import Floats
from safeds_lite.ml.metrics._undefined import divide

_CELLS_PER_ROW = 3


def typical_weight(weights: Floats) -> float:
    """Give the mean of the weights, weighted by themselves. The total over this is Kish's effective sample size."""
    return float(np.nan_to_num(divide(weights @ weights, weights.sum())))


def observation_weights(values: Floats, classes: Labels, weights: Floats | None, groups: Labels | None) -> Floats:
    """Find, for each class, how much weight tells as much about the mean of the values as one independent row.

    That is at least the weight of a typical row. Where the rows of a group are copies, it is that of a typical group.
    """
    if weights is None and groups is None:
        return np.ones(len(classes.classes))
    weights = np.ones(len(values)) if weights is None else weights
    totals = classes.sizes(weights)
    of_rows = np.nan_to_num(divide(classes.sizes(weights**2), totals), nan=typical_weight(weights))
    if groups is None:
        return of_rows

    # A cell is the rows of one class in one group.
    cells = groups.codes.astype(np.int64) * len(totals) + classes.codes
    numbers = np.arange(min(cells.max() + 1, _CELLS_PER_ROW * len(cells) + 1))
    if len(numbers) > _CELLS_PER_ROW * len(cells):
        numbers, cells = np.unique(cells, return_inverse=True)
    class_of_cell = Labels(numbers % len(totals), classes.classes)

    def squared_group_sums(terms: Floats) -> Floats:
        return class_of_cell.sizes(np.square(np.bincount(cells, terms), dtype=np.float64))

    deviations = values - np.nan_to_num(divide(classes.sizes(weights * values), totals))[classes.codes]
    spreads = classes.sizes(weights * deviations**2)
    of_groups = divide(squared_group_sums(weights), totals)
    # Values that are all the same, or all in one group, do not show how alike the rows of a group are.
    is_measured = (spreads > 1e-20 * classes.sizes(weights * values**2)) & (of_groups < totals * (1 - 1e-9))
    measured = np.where(is_measured, divide(squared_group_sums(weights * deviations), spreads), of_groups)
    # Few groups show too little of that, by about as much as Student's t allows for.
    counts = np.fmax(divide(totals, of_groups), 2)
    return np.fmax(of_rows, np.clip(of_groups, measured, measured * (counts + 3) / (counts - 1)))


def student_factor(unit_weights: Floats, tail: float) -> float:
    """Give by how much a margin must grow because its spread is measured on these few units, as in Student's t."""
    count = max(unit_weights.sum() / typical_weight(unit_weights), 2)
    # The ratio hardly changes toward the middle, where it is 0 / 0.
    tail = min(tail, 0.25)
    return float(np.sqrt((count + 1) / (count - 1)) * special.stdtrit(count - 1, tail) / special.ndtri(tail))
