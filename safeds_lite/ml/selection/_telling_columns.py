"""Finds the columns that tell the target by themselves: sorted by one, each row has its neighbour's target."""

from dataclasses import dataclass

import numpy as np
import pandas as pd

from safeds_lite.data.labeled._labels import Integers, Labels
from safeds_lite.data.labeled._rows import TrainingRows
from safeds_lite.data.tabular.containers._matrix import to_matrix
from safeds_lite.data.tabular.typing._floats import Floats

_ROWS_AT_A_GLANCE = 200
_CLASSES_AT_A_GLANCE = 10
_FEWEST_GROUPS = 10
_SHARE_THAT_REPEATS = 1 / 3
# How much the targets of neighbours may differ, as a share of how much those of any two rows do.
_AT_A_GLANCE = 0.25
_FOR_CLASSES = 0.05
_FOR_NUMBERS = 0.004
# Agreement means nothing unless chance would have given at least this many pairs that differ.
_LEAST_EVIDENCE = 10


@dataclass(frozen=True)
class TellingColumn:
    """A column from which the target can be read."""

    name: str
    value_count: int
    is_discrete: bool
    names_groups: bool  # It has many values that repeat, each with one target.


@dataclass(frozen=True)
class _Target:
    """Classes, or the ranks of numbers, so that a few huge ones do not decide."""

    values: Floats | Integers
    has_classes: bool

    @staticmethod
    def of(truth: Labels | Floats) -> "_Target":
        if isinstance(truth, Labels):
            return _Target(truth.codes, has_classes=True)
        return _Target(np.asarray(pd.Series(truth).rank(), dtype=np.float64), has_classes=False)

    def differences(self, first: Integers, second: Integers) -> Floats:
        left, right = self.values[first], self.values[second]
        return np.asarray(left != right if self.has_classes else (left - right) ** 2, dtype=float)

    def difference_by_chance(self, rows: Integers) -> float:
        values = self.values[rows]
        if self.has_classes:
            return float(1 - ((np.bincount(values.astype(int)) / len(rows)) ** 2).sum())
        return float(2 * values.var())

    def agrees(self, first: Integers, second: Integers, *, but_for: int = 0) -> bool:
        """Tell whether pairs of rows have next to the same target, but for a few, and beyond chance."""
        if len(first) < 2 * _LEAST_EVIDENCE:
            return False
        expected = self.difference_by_chance(np.append(first, second)) * len(first) - but_for
        tolerance = _FOR_CLASSES if self.has_classes else _FOR_NUMBERS
        return expected >= _LEAST_EVIDENCE and self.differences(first, second).sum() - but_for <= tolerance * expected


def find_telling_columns(frame: pd.DataFrame, rows: TrainingRows) -> list[TellingColumn]:
    """Rule out most columns on a few rows, and judge the others on all."""
    if not (suspects := _suspects(frame, rows)):
        return []
    target, shuffled = _Target.of(rows.truth), np.random.default_rng(0).permutation(rows.row_count)
    return [column for name in suspects if (column := _judge(frame[name], rows, target, shuffled))]


def _suspects(frame: pd.DataFrame, rows: TrainingRows) -> list[str]:
    sample = _sample(rows)
    keys, target = _sort_keys(frame.take(sample)), _Target.of(rows.truth.take(sample))
    order = keys.argsort(axis=1)
    in_order = np.take_along_axis(keys, order, axis=1)
    is_tie, differences = in_order[:, 1:] == in_order[:, :-1], target.differences(order[:, 1:], order[:, :-1])
    tolerated, tie_counts = _AT_A_GLANCE * target.difference_by_chance(np.arange(len(sample))), is_tie.sum(axis=1)
    # Among many rows, the sample may catch no two of one group. Numbers with fractions then get no second look.
    may_repeat = tie_counts >= np.where((keys == keys.round()).all(axis=1), len(sample) ** 2 // (20 * len(frame)), 1)
    all_agree = differences.mean(axis=1) <= tolerated
    ties_agree = may_repeat & ((differences * is_tie).sum(axis=1) <= tolerated * tie_counts)
    most_values = (1 - _SHARE_THAT_REPEATS) * len(frame)
    repeating = [name for name in frame.columns[ties_agree & ~all_agree] if frame[name].nunique() <= most_values]
    return [*frame.columns[all_agree], *repeating]


def _judge(values: pd.Series, rows: TrainingRows, target: _Target, shuffled: Integers) -> TellingColumn | None:
    codes, distinct = pd.factorize(values, sort=True)
    order = shuffled[codes[shuffled].argsort()]
    first, second = order[:-1], order[1:]
    # Rows of one group, or next to each other in time, may well agree: the folds allow for that.
    is_counted = np.ones(len(first), dtype=bool)
    if rows.groups is not None:
        is_counted &= rows.groups[first] != rows.groups[second]
    if rows.times is not None:
        is_counted &= np.abs(rows.times[first] - rows.times[second]) > 1
    first, second = first[is_counted], second[is_counted]
    is_tie, class_count = codes[first] == codes[second], len(rows.classes or [None])

    ties_agree = is_tie.sum() >= _SHARE_THAT_REPEATS * rows.row_count and target.agrees(first[is_tie], second[is_tie])
    steps = class_count - 1  # Even a perfect column steps from each class to the next.
    if not (ties_agree or target.agrees(first, second, but_for=steps)):
        return None
    has_many_groups = len(np.unique(codes[first[is_tie]])) >= max(_FEWEST_GROUPS, 2 * class_count)
    is_discrete = values.dtype.kind != "f" or bool((distinct == np.round(distinct)).all())
    # Patients may well be numbered class by class, but a rounded measure that rises with the target names nobody.
    jumps = target.differences(first[~is_tie], second[~is_tie])
    is_smooth = jumps.sum() - steps <= _AT_A_GLANCE * target.difference_by_chance(order) * len(jumps)
    is_measure = is_smooth and not (is_discrete and target.has_classes)
    names_groups = ties_agree and has_many_groups and not is_measure
    return TellingColumn(str(values.name), len(distinct), is_discrete, names_groups)


def _sample(rows: TrainingRows) -> Integers:
    """Draw rows in random order, as evenly from the classes as they allow, so that a rare one is not missed."""
    random = np.random.default_rng(0)
    members = [np.arange(rows.row_count)]
    if isinstance(rows.truth, Labels):
        largest = np.argsort(-rows.truth.sizes(), kind="stable")[:_CLASSES_AT_A_GLANCE]
        members = [np.flatnonzero(rows.truth.codes == code) for code in largest]
    size = _ROWS_AT_A_GLANCE // len(members)
    drawn = [random.choice(each, min(size, len(each)), replace=False) for each in members]
    return random.permutation(np.concatenate(drawn))


def _sort_keys(frame: pd.DataFrame) -> Floats:
    """Give a row of numbers for each column, which sort as its values do, with the missing ones together."""
    others = [str(name) for name, dtype in frame.dtypes.items() if dtype.kind not in "fiub"]
    keys = to_matrix(frame.assign(**{name: pd.factorize(frame[name], sort=True)[0] for name in others}), order="F").T
    return np.where(np.isnan(keys), np.inf, keys)
