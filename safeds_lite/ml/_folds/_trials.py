"""Tries many models on the same folds, and does the work that they share once."""

from __future__ import annotations

import time
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from typing import Any, ClassVar, Protocol, Self

import numpy as np

from safeds_lite.data.labeled._labels import Labels
from safeds_lite.data.labeled.containers import TabularDataset
from safeds_lite.exceptions import DatasetMissesDataError, LearningError, OutOfBoundsError, SafeDsError
from safeds_lite.ml._folds._splits import Fold
from safeds_lite.ml._parallel import run_tasks
from safeds_lite.ml.metrics._metric import Metric
from safeds_lite.ml.metrics._outcome import ClassOutcome
from safeds_lite.ml.metrics._thresholds import ThresholdGoal, decide


class Candidate(Protocol):
    """What a trial needs of a model."""

    _stage_name: ClassVar[str | None]

    @property
    def _steps(self) -> tuple[Any, ...]: ...

    @property
    def _goal(self) -> ThresholdGoal | None: ...

    def _with(self, **changes: object) -> Self: ...

    def _check_rows(self, dataset: TabularDataset) -> None: ...

    def _prepare_fold(self, training_set: TabularDataset, test_set: TabularDataset) -> object: ...

    def _answer_fold(self, fold: Any, stages: list[int], *, with_scores: bool) -> list[Any]: ...


@dataclass
class Trial:
    """How one model did: for each fold either its score or, where more is to be done with them, its answers."""

    scores: list[float] = field(default_factory=list)
    outcomes: list[Any] = field(default_factory=list)
    seconds: float = 0.0


def run_trials(
    models: Sequence[Candidate],
    dataset: TabularDataset,
    folds: list[Fold],
    metric: Metric,
    title: str,
    *,
    keep_answers: bool = False,
) -> list[Trial]:
    """Fit each model in each fold. Answers are kept if asked for, and for models that tune a threshold."""
    families = _families(models)

    def tasks() -> Iterator[tuple[Any, ...]]:
        # Lazily, so that only the folds being worked on are in memory.
        for training_rows, test_rows in folds:
            parts = dataset._take(training_rows), dataset._take(test_rows)
            prepared: dict[object, object] = {}
            for family in families:
                members = [models[index] for index in family]
                if members[0]._steps not in prepared:
                    prepared[members[0]._steps] = members[0]._prepare_fold(*parts)
                yield members, prepared[members[0]._steps], metric, keep_answers or members[0]._goal is not None

    passes = int(np.mean([max(_stage(models[index]) for index in family) for family in families]))
    cell_count = dataset.row_count * len(dataset._feature_names) * passes
    with errors_in_terms_of(dataset, models):
        results = run_tasks(_try_family, tasks(), len(folds) * len(families), cell_count, title)
    trials = [Trial() for _ in models]
    for family, parts in zip(families * len(folds), results, strict=True):
        for index, part in zip(family, parts, strict=True):
            trials[index].scores += part.scores
            trials[index].outcomes += part.outcomes
            trials[index].seconds += part.seconds
    return trials


def honest_scores(trial: Trial, goal: ThresholdGoal | None, metric: Metric, *, ordered: bool) -> list[float]:
    """Score each fold, with a threshold that was tuned on the other folds only.

    In time order only earlier folds may tune it, so the first gets no score.
    """
    outcomes = trial.outcomes
    if goal is None or metric._reads_scores:
        return trial.scores or [compare_by(metric, outcome) for outcome in outcomes]
    if goal.constraints:
        # All folds together must keep the constraints. A part of them may have too few rows to promise as much.
        tune(goal, outcomes)
    scores = []
    for fold in range(1 if ordered else 0, len(outcomes)):
        threshold = tune(goal, outcomes[:fold] if ordered else outcomes[:fold] + outcomes[fold + 1 :], must_hold=False)
        predicted = decide(outcomes[fold].scores, outcomes[fold].positive_class, threshold)
        scores.append(compare_by(metric, replace(outcomes[fold], predicted=predicted)))
    return scores


def tune(goal: ThresholdGoal, outcomes: list[ClassOutcome], *, must_hold: bool = True) -> float:
    """Find the threshold for the answers of several folds together."""
    label = outcomes[0].require_positive_class()
    is_positive = np.concatenate([outcome.expected.equal_to(label) for outcome in outcomes])
    weights = [outcome.weights for outcome in outcomes if outcome.weights is not None]
    pooled = ClassOutcome(
        Labels(is_positive.view(np.uint8), [None, label]),
        scores={label: np.concatenate([outcome.scores[label] for outcome in outcomes])},
        named_positive_class=label,
        weights=np.concatenate(weights) if weights else None,
        groups=_joined([outcome.groups for outcome in outcomes if outcome.groups is not None]),
    )
    return goal.find_for_new_rows(pooled, must_hold=must_hold)


def _joined(groups: list[Labels]) -> Labels | None:
    """Number the groups of several folds through. No group is in two of them."""
    if not groups:
        return None
    starts = np.cumsum([0, *(len(each.classes) for each in groups)])
    codes = [each.codes + start for each, start in zip(groups, starts, strict=False)]
    return Labels(np.concatenate(codes), list(range(starts[-1])))


def compare_by(metric: Metric, outcome: Any) -> float:
    """Score a candidate. One that never predicts a class simply scores 0, and loses without a warning."""
    is_about_labels = isinstance(outcome, ClassOutcome) and not metric._reads_scores
    return metric._score(outcome, 0.0 if is_about_labels else "warn")


@contextmanager
def errors_in_terms_of(dataset: TabularDataset, models: Sequence[Candidate]) -> Iterator[None]:
    """Meet a fold's failure again in all rows, so that it names the user's row; or else say that it is a fold's."""
    try:
        yield
    except SafeDsError as error:
        failure = error
    else:
        return
    for model in {model._steps: model for model in models}.values():
        model._check_rows(dataset)
    if isinstance(failure, DatasetMissesDataError | LearningError | OutOfBoundsError):
        rows = "earlier rows" if dataset._is_ordered else "rows"
        raise type(failure)(f"In one fold, which has only part of the {rows}: {failure}") from failure
    raise failure


def _families(models: Sequence[Candidate]) -> list[list[int]]:
    """Group the models that differ only in a count, such as that of trees, for which one fit answers for all."""
    families: dict[object, list[int]] = {}
    for index, model in enumerate(models):
        key = index if model._stage_name is None else model._with(**{model._stage_name: 1})
        families.setdefault(key, []).append(index)
    return list(families.values())


def _stage(model: Candidate) -> int:
    return int(getattr(model, model._stage_name)) if model._stage_name else 1


def _try_family(members: list[Candidate], fold: object, metric: Metric, keep_answers: bool) -> list[Trial]:
    start = time.perf_counter()
    counts = [_stage(member) for member in members]
    largest = members[int(np.argmax(counts))]
    with_scores = keep_answers or metric._reads_scores
    stages = sorted(set(counts))
    outcomes = dict(zip(stages, largest._answer_fold(fold, stages, with_scores=with_scores), strict=True))
    seconds = time.perf_counter() - start
    if keep_answers:
        return [Trial(outcomes=[outcomes[count]], seconds=seconds) for count in counts]
    return [Trial(scores=[compare_by(metric, outcomes[count])], seconds=seconds) for count in counts]
