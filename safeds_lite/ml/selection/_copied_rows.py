"""Finds rows that stand in a training set more than once, and more often than chance explains."""

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from safeds_lite.data.labeled._labels import Integers, Labels
from safeds_lite.data.labeled._rows import TrainingRows
from safeds_lite.data.tabular.typing._floats import Floats

# The share of a class's different rows that must have a copy. Honest data has a few, such as spam that is sent twice.
_MANY = 0.18
_FEWEST = 10
_BY_CHANCE = 0.05
_MOST_IDENTIFIERS = 3
_LENGTH_OF_FREE_TEXT = 30


def count_copied_rows(frame: pd.DataFrame, rows: TrainingRows) -> int:
    """Count the rows whose copy could be fitted on while they are scored. Give 0 if they are too few to matter."""
    classes = rows.truth if isinstance(rows.truth, Labels) else Labels(np.zeros(rows.row_count, dtype=int), [None])
    if (alike := _alike_rows(frame, classes)) is None:
        return 0
    positions, kinds, names = alike
    # Copies have one target, and do no harm where they are kept in one fold.
    is_copy = ~_varies((rows.truth.codes if isinstance(rows.truth, Labels) else rows.truth)[positions], kinds)
    for bond in (rows.groups, rows.times):
        is_copy &= True if bond is None else _varies(bond[positions], kinds)
    copies = positions[is_copy]
    originals = classes.take(copies[np.unique(kinds[is_copy], return_index=True)[1]]).sizes()
    different = classes.sizes() - classes.take(copies).sizes() + originals
    if (originals < np.maximum(_MANY * different, _FEWEST)).all() or _repeat_by_chance(frame[names]):
        return 0
    return len(copies)


def _alike_rows(frame: pd.DataFrame, classes: Labels) -> tuple[Integers, Integers, list[str]] | None:
    """Give the rows that have a like one, a number for each kind of them, and the columns that were compared.

    The rows are narrowed down column by column, so that most tables are ruled out after one or two.
    """
    needed = np.maximum(_MANY * classes.sizes(), 2 * _FEWEST)
    left, kinds = np.arange(len(frame)), np.zeros(len(frame), dtype=np.int64)
    identifiers: list[str] = []
    is_float = {str(name): dtype.kind == "f" for name, dtype in frame.dtypes.items()}
    for name in sorted(is_float, key=is_float.__getitem__, reverse=True):
        codes, values = pd.factorize(frame[name].array.take(left), use_na_sentinel=False)
        # Even a copy may have a number of its own.
        if len(values) == len(left) and not is_float[name] and len(identifiers) < _MOST_IDENTIFIERS:
            identifiers.append(name)
            continue
        kinds = pd.factorize(kinds * len(values) + codes)[0]
        has_like = np.bincount(kinds)[kinds] > 1
        left, kinds = left[has_like], kinds[has_like]
        if (classes.take(left).sizes() < needed).all():
            return None
    names = [name for name in is_float if name not in identifiers]
    return (left, kinds, names) if names else None


def _varies(values: Floats | Integers, kinds: Integers) -> NDArray[np.bool_]:
    """Mark the rows among whose kind the values differ."""
    one_of_each = np.zeros(kinds.max() + 1, dtype=values.dtype)
    one_of_each[kinds] = values
    return np.bincount(kinds, values != one_of_each[kinds])[kinds] > 0


def _repeat_by_chance(frame: pd.DataFrame) -> bool:
    """Few columns of few values repeat even when each is shuffled. They do so in new rows too, which is no leak."""
    if any(values.dtype == "str" and _is_free_text(values) for _, values in frame.items()):
        return False
    random = np.random.default_rng(0)
    shuffled = frame.apply(lambda values: values.array.take(random.permutation(len(values))))
    return bool(shuffled.duplicated(keep=False).mean() > _BY_CHANCE)


def _is_free_text(values: pd.Series) -> bool:
    return bool(values.str.len().mean() > _LENGTH_OF_FREE_TEXT and values.nunique() > len(values) / 4)
