"""The one way to get out-of-fold answers. It does the work that candidates share once."""

from __future__ import annotations

import time
from collections.abc import Callable, Hashable, Iterable, Sequence
from dataclasses import dataclass, field
from itertools import product
from typing import Generic, Protocol, TypeVar

from safeds_lite._validation import muted_warnings
from safeds_lite.data.labeled._folds import Fold
from safeds_lite.exceptions import DatasetMissesDataError, LearningError, OutOfBoundsError
from safeds_lite.ml._core._answer import Answer
from safeds_lite.ml._parallel import Workers, plan_workers

Data = TypeVar("Data")
Data_contra = TypeVar("Data_contra", contravariant=True)
Prepared = TypeVar("Prepared")


class Candidate(Protocol[Data_contra, Prepared]):
    """Something to fit on each fold's training rows."""

    @property
    def preparation_key(self) -> Hashable:
        """Equal for candidates that can share a prepared fold."""

    @property
    def family(self) -> Hashable:
        """Equal for candidates that the fit of the one with the highest `stage` answers for."""

    @property
    def stage(self) -> int:
        """Its count of trees or the like."""

    def work(self, data: Data_contra) -> float:
        """Guess how many cells a fit goes through."""

    def uses_all_cores(self, data: Data_contra) -> bool:
        """Tell whether one fit keeps the cores busy by itself."""

    def prepare(self, data: Data_contra, fold: Fold) -> Prepared:
        """Do all that comes before the estimator."""

    def answer(self, prepared: Prepared, stages: list[int], *, with_scores: bool) -> list[Answer]:
        """Fit, and answer for the scored rows at each of these stages."""


class SharesNothing:
    """The base of a candidate that is tried by itself."""

    preparation_key = family = None
    stage = 1


@dataclass(frozen=True)
class Trial:
    """A candidate's answer for each fold."""

    answers: list[Answer] = field(default_factory=list)
    seconds: list[float] = field(default_factory=list)


def try_out_of_fold(
    candidates: Sequence[Candidate[Data, Prepared]], data: Data, folds: list[Fold], *, with_scores: bool, title: str
) -> list[Trial]:
    """Fit each candidate in each fold, on all cores if that pays."""
    families = grouped(range(len(candidates)), lambda index: candidates[index].family)
    stages = [[candidates[index].stage for index in family] for family in families]
    leaders = [max((candidates[index] for index in family), key=lambda each: each.stage) for family in families]
    workers, parts = share_out(leaders, data, len(folds))
    tasks = [
        (_Task(fold, [(leaders[at], stages[at]) for at in part], with_scores), data) for part in parts for fold in folds
    ]
    try:
        results = iter(workers.run(_Task.run, tasks, title))
    except (DatasetMissesDataError, LearningError, OutOfBoundsError) as error:
        is_in_time_order = len(folds[0].seen) + len(folds[0].scored) < len(folds[-1].seen) + len(folds[-1].scored)
        rows = "earlier rows" if is_in_time_order else "rows"
        raise type(error)(f"In one fold, which has only part of the {rows}: {error}") from error
    trials = [Trial() for _ in candidates]
    for part, _ in product(parts, folds):
        for at, (answers, seconds) in zip(part, next(results), strict=True):
            for index, answer in zip(families[at], answers, strict=True):
                trials[index].answers.append(answer)
                trials[index].seconds.append(seconds)
    return trials


def share_out(
    candidates: Sequence[Candidate[Data, Prepared]], data: Data, repeats: int = 1
) -> tuple[Workers, list[list[int]]]:
    """Choose workers, and divide the candidates' positions into tasks, each of which needs only one preparation."""
    works = [candidate.work(data) for candidate in candidates]
    in_threads = sum(work for work, each in zip(works, candidates, strict=True) if each.uses_all_cores(data))
    workers = plan_workers(repeats * len(candidates), repeats * sum(works), has_threads=2 * in_threads > sum(works))
    parts = workers.divide(grouped(range(len(candidates)), lambda at: candidates[at].preparation_key), repeats)
    # The longest first, so that the workers end together.
    return workers, sorted(parts, key=lambda part: -sum(works[at] for at in part))


def grouped(positions: Iterable[int], key: Callable[[int], Hashable]) -> list[list[int]]:
    """Put together the positions that have the same key."""
    by_key: dict[Hashable, list[int]] = {}
    for position in positions:
        by_key.setdefault(key(position), []).append(position)
    return list(by_key.values())


@dataclass(frozen=True, eq=False)
class _Task(Generic[Data, Prepared]):
    """One fold, and candidates that share its preparation, each with the stages to answer for."""

    fold: Fold
    candidates: list[tuple[Candidate[Data, Prepared], list[int]]]
    with_scores: bool

    def run(self, data: Data) -> list[tuple[list[Answer], float]]:
        """Give each candidate's answers and its seconds, which include its share of the preparation."""
        results, start = [], time.perf_counter()
        with muted_warnings():
            prepared = self.candidates[0][0].prepare(data, self.fold)
            share = (time.perf_counter() - start) / len(self.candidates)
            for candidate, stages in self.candidates:
                start, rising = time.perf_counter(), sorted(set(stages))
                answers = candidate.answer(prepared, rising, with_scores=self.with_scores)
                results.append(([answers[rising.index(each)] for each in stages], share + time.perf_counter() - start))
        return results

    def __sizeof__(self) -> int:
        # Dask sends a large argument straight to a worker, and not through its scheduler.
        return self.fold.seen.nbytes
