"""The one way to get out-of-fold answers. It does the work that candidates share once."""

from __future__ import annotations

import time
from collections import Counter
from collections.abc import Hashable, Iterator, Sequence
from dataclasses import dataclass, field
from typing import Protocol, TypeVar

from safeds_lite._validation import muted_warnings
from safeds_lite.data.labeled._folds import Fold
from safeds_lite.exceptions import DatasetMissesDataError, LearningError, OutOfBoundsError
from safeds_lite.ml._core._answer import Answer
from safeds_lite.ml._parallel import run_tasks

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
    by_family: dict[Hashable, list[int]] = {}
    for index, candidate in enumerate(candidates):
        by_family.setdefault(candidate.family, []).append(index)
    families = list(by_family.values())
    leaders = [max((candidates[index] for index in family), key=lambda each: each.stage) for family in families]
    sharing = Counter(leader.preparation_key for leader in leaders)

    def tasks() -> Iterator[tuple[object, ...]]:
        # Lazily, so that only the folds being worked on are in memory.
        for fold in folds:
            prepared: dict[Hashable, Prepared] = {}
            for family, leader in zip(families, leaders, strict=True):
                stages, key = [candidates[index].stage for index in family], leader.preparation_key
                if sharing[key] == 1:
                    yield leader, stages, with_scores, data, fold
                else:
                    if key not in prepared:
                        with muted_warnings():
                            prepared[key] = leader.prepare(data, fold)
                    yield leader, stages, with_scores, prepared[key], None

    work = len(folds) * sum(leader.work(data) for leader in leaders)
    try:
        results = run_tasks(_try_family, tasks(), len(folds) * len(families), work, title)
    except (DatasetMissesDataError, LearningError, OutOfBoundsError) as error:
        is_in_time_order = len(folds[0].seen) + len(folds[0].scored) < len(folds[-1].seen) + len(folds[-1].scored)
        rows = "earlier rows" if is_in_time_order else "rows"
        raise type(error)(f"In one fold, which has only part of the {rows}: {error}") from error
    trials = [Trial() for _ in candidates]
    for family, (answers, seconds) in zip(families * len(folds), results, strict=True):
        for index, answer in zip(family, answers, strict=True):
            trials[index].answers.append(answer)
            trials[index].seconds.append(seconds)
    return trials


def _try_family(
    leader: Candidate[object, object], stages: list[int], with_scores: bool, source: object, fold: Fold | None
) -> tuple[list[Answer], float]:
    """Answer for each stage. With a fold, the source is all data; without one, it is a prepared fold."""
    start, rising = time.perf_counter(), sorted(set(stages))
    with muted_warnings():
        prepared = source if fold is None else leader.prepare(source, fold)
        answers = dict(zip(rising, leader.answer(prepared, rising, with_scores=with_scores), strict=True))
    return [answers[stage] for stage in stages], time.perf_counter() - start
