"""Divides rows into folds that respect their classes, groups and time."""

from __future__ import annotations

from dataclasses import dataclass
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from safeds_lite._validation import check_count, counted, quote, warn
from safeds_lite.data.labeled._labels import Integers, Label, Labels, renumber
from safeds_lite.data.labeled._splitting import FEWEST_ROWS_TO_WARN_OF, IF_UNKNOWN, deal_groups, without_groups_of
from safeds_lite.data.tabular.typing._floats import Floats
from safeds_lite.exceptions import DatasetMissesDataError

_CROSS_FITTING_FOLD_COUNT = 5


class Fold(NamedTuple):
    """The positions of the rows to fit on, and of those to answer for."""

    seen: Integers
    scored: Integers


@dataclass(frozen=True, eq=False)
class Layout:
    """How rows belong together."""

    row_count: int
    classes: Labels | None = None
    groups: Integers | None = None
    times: Integers | None = None
    positive_class: Label = None
    weights: Floats | None = None
    largest_group: str | None = None  # In the user's words.

    def folds(self, fold_count: int, random_seed: int) -> list[Fold]:
        """Make folds to score on. In time order there may be fewer than asked for."""
        check_count("fold_count", fold_count, minimum=2)
        check_count("random_seed", random_seed)
        if self.times is not None:
            return self._in_time_order(self.times, fold_count)
        groups = None if self.groups is None else renumber(self.groups)
        unit, count = ("row", self.row_count) if groups is None else ("group", len(groups.classes))
        if count < fold_count:
            raise _too_few("The dataset", count, unit, fold_count)
        if self.classes is not None:
            sizes = _units_by_class(self.classes, groups)
            rarest = min(np.flatnonzero(sizes), key=sizes.__getitem__)
            if sizes[rarest] < fold_count:
                raise _too_few(f"The class {quote(self.classes.classes[rarest])}", sizes[rarest], unit, fold_count)
        if groups is not None:
            self._warn_of_a_huge_group(groups, fold_count)
            return _by_number(deal_groups(groups, self.classes, fold_count, random_seed))
        from sklearn.model_selection import KFold, StratifiedKFold

        codes = np.zeros(self.row_count) if self.classes is None else self.classes.codes
        kind = KFold if self.classes is None else StratifiedKFold
        return [Fold(*rows) for rows in kind(fold_count, shuffle=True, random_state=random_seed).split(codes, codes)]

    def covering_folds(self) -> list[Fold]:
        """Make folds that answer for each row once, however few rows a class has."""
        if self.times is not None and self.times.min() < self.times.max():
            blocks = _blocks(self.times, self._cuts(self.times, _CROSS_FITTING_FOLD_COUNT))
            pasts = [blocks[1], *(np.concatenate(blocks[:index]) for index in range(1, len(blocks)))]
            # Where a block's groups are all that there are, their other rows are better than none.
            return [
                Fold(apart if len(apart := without_groups_of(block, past, self.groups)) else past, block)
                for past, block in zip(pasts, blocks, strict=True)
            ]
        has_groups = self.groups is not None and self.groups.min() < self.groups.max()
        rows = np.arange(self.row_count)
        groups = renumber(self.groups if self.groups is not None and has_groups else rows)
        return _by_number(deal_groups(groups, self.classes, _CROSS_FITTING_FOLD_COUNT, 0))

    def _in_time_order(self, times: Integers, fold_count: int) -> list[Fold]:
        instant_count = len(np.unique(times))
        # The earliest rows are only ever fitted on.
        if instant_count <= fold_count:
            unit = "row" if instant_count == self.row_count else "instant" if self.groups is None else "time step"
            raise _too_few("The dataset", instant_count, unit, fold_count)
        even = self._cuts(times, fold_count)
        # If the rare rows all fall in a short time, even blocks miss them, and they must set the cuts themselves.
        for tried in even, _starts(np.unique(times[self._rare_rows()]), fold_count):
            if len(cuts := self._scorable_cuts(times, tried)) > 1:
                return [self._between(times, start, end) for start, end in pairwise([*cuts, np.inf])]
        if sum(len(self._between(times, *ends).scored) > 0 for ends in pairwise([*even, np.inf])) > 1:
            raise DatasetMissesDataError(
                "In time order, the rows need three stretches that each have both classes: one to learn from, and two "
                "to score. But one class is too rare, or comes only before or after the others. Add rows, or leave out "
                "the time order."
            )
        raise DatasetMissesDataError(
            "Nearly all later rows belong to groups that earlier rows have too, so none is left to score. If the model "
            "will predict for known groups, leave out group_name, and list that column in extra_names."
        )

    def _rare_rows(self) -> Integers:
        if self.classes is None:
            return np.arange(self.row_count)
        sizes = self.classes.sizes()
        if self.positive_class is None or np.count_nonzero(sizes) == 2:
            return np.flatnonzero(self.classes.codes != sizes.argmax())
        return np.flatnonzero(self.classes.equal_to(self.positive_class))

    def _warn_of_a_huge_group(self, groups: Labels, fold_count: int) -> None:
        size = groups.sizes().max()
        if self.largest_group and size > max(FEWEST_ROWS_TO_WARN_OF, min(2 / fold_count, 0.75) * self.row_count):
            warn(
                f"{size:,} of the {self.row_count:,} rows have {self.largest_group} and stay in one fold, so the folds "
                f"are very uneven, and their scores unsteady. {IF_UNKNOWN}."
            )

    def _cuts(self, times: Integers, count: int) -> list[int]:
        """Find the instants at which the later blocks start: with as many rows each, or else as many instants."""
        by_rows = _starts(np.sort(times), count) if self.groups is None else []
        return by_rows if len(by_rows) == count else _starts(np.unique(times), count)

    def _scorable_cuts(self, times: Integers, cuts: list[int]) -> list[int]:
        """Pool each stretch that cannot tell a good model from a bad one with the next; or at the end, the last."""
        kept: list[int] = []
        for cut in cuts:
            fold = self._between(times, kept[-1] if kept else cut, cut)
            if self._has_both_sides(fold.scored if kept else fold.seen):
                kept.append(cut)
        while kept and not self._has_both_sides(self._between(times, kept[-1], np.inf).scored):
            kept.pop()
        return kept

    def _between(self, times: Integers, start: float, end: float) -> Fold:
        seen, scored = np.flatnonzero(times < start), np.flatnonzero((times >= start) & (times < end))
        return Fold(seen, without_groups_of(seen, scored, self.groups))

    def _has_both_sides(self, rows: Integers) -> bool:
        if self.classes is None:
            return len(rows) > 0
        sizes = self.classes.take(rows).sizes(None if self.weights is None else self.weights[rows])
        has_positives = self.positive_class is None or sizes[self.classes.classes.index(self.positive_class)] > 0
        return bool(has_positives and np.count_nonzero(sizes) > 1)


def _starts(rising: Integers, count: int) -> list[int]:
    """Cut from the end, as scikit-learn's TimeSeriesSplit does."""
    size = max(len(rising) // (count + 1), 1)
    return sorted(
        set(rising[len(rising) - size * np.arange(1, min(count + 1, len(rising)))].tolist()) - set(rising[:1])
    )


def _blocks(times: Integers, cuts: list[int]) -> list[Integers]:
    return [fold.scored for fold in _by_number(np.searchsorted(cuts, times, side="right"))]


def _by_number(fold_of_row: Integers) -> list[Fold]:
    is_scored = [fold_of_row == number for number in range(fold_of_row.max() + 1)]
    return [Fold(np.flatnonzero(~each), np.flatnonzero(each)) for each in is_scored]


def _units_by_class(classes: Labels, groups: Labels | None) -> Integers:
    if groups is None:
        return classes.sizes()
    class_count = len(classes.classes)
    return np.bincount(np.unique(groups.codes.astype(np.int64) * class_count + classes.codes) % class_count)


def _too_few(subject: str, count: int, unit: str, fold_count: int) -> DatasetMissesDataError:
    remedy = "Lower fold_count, or add" if count > 1 else "Add"
    return DatasetMissesDataError(
        f"{subject} has {counted(count, unit)}, too few for {fold_count} folds. {remedy} {unit}s."
    )
