"""Divides a dataset into folds that respect its classes, groups and order."""

import numpy as np
from sklearn.model_selection import KFold, StratifiedKFold, TimeSeriesSplit

from safeds_lite._validation import check_count, quote
from safeds_lite.data.labeled._labels import Integers, Labels, encode
from safeds_lite.data.labeled._splitting import deal_groups
from safeds_lite.data.labeled.containers import TabularDataset
from safeds_lite.exceptions import DatasetMissesDataError

Fold = tuple[Integers, Integers]


def make_folds(dataset: TabularDataset, fold_count: int, random_seed: int, *, stratify: bool) -> list[Fold]:
    """Give the rows to fit on and the rows to score, for each fold."""
    check_count("fold_count", fold_count, minimum=2)
    check_count("random_seed", random_seed)
    groups = dataset._groups()
    rows = np.arange(dataset.row_count)
    units = rows if groups is None else np.arange(len(groups.classes))
    # In time order, the earliest rows are only ever fitted on.
    if len(units) < fold_count + dataset._is_ordered:
        raise _too_few("The dataset", len(units), fold_count, groups)
    if dataset._is_ordered:
        unit_of_row = rows if groups is None else groups.codes
        return [
            (rows[unit_of_row < scored[0]], rows[(unit_of_row >= scored[0]) & (unit_of_row <= scored[-1])])
            for _, scored in TimeSeriesSplit(fold_count).split(units)
        ]
    classes = encode(dataset._target) if stratify else None
    if classes is not None:
        _check_class_sizes(classes, groups, fold_count)
    if groups is not None:
        fold_of_row = deal_groups(groups, classes, fold_count, random_seed)
        return [(rows[fold_of_row != fold], rows[fold_of_row == fold]) for fold in range(fold_count)]
    splitter = (KFold if classes is None else StratifiedKFold)(fold_count, shuffle=True, random_state=random_seed)
    return list(splitter.split(rows, None if classes is None else classes.codes))


def _check_class_sizes(classes: Labels, groups: Labels | None, fold_count: int) -> None:
    sizes = classes.sizes()
    if groups is not None:
        class_count = len(classes.classes)
        sizes = np.bincount(np.unique(groups.codes.astype(np.int64) * class_count + classes.codes) % class_count)
    if sizes.min() < fold_count:
        raise _too_few(f"The class {quote(classes.classes[sizes.argmin()])}", sizes.min(), fold_count, groups)


def _too_few(subject: str, count: int, fold_count: int, groups: Labels | None) -> DatasetMissesDataError:
    unit = "row" if groups is None else "group"
    remedy = "Lower fold_count, or add" if count > 1 else "Add"
    return DatasetMissesDataError(
        f"{subject} has {count} {unit}{'s' * int(count != 1)}, too few for {fold_count} folds. {remedy} {unit}s."
    )
