"""Runs equipped models on the same folds, and ranks them."""

import math
import time
from dataclasses import dataclass, replace

import numpy as np

from safeds_lite._validation import quote, quote_all, warn
from safeds_lite.data.labeled._folds import Fold
from safeds_lite.data.labeled._labels import Labels
from safeds_lite.data.labeled._rows import TrainingRows
from safeds_lite.data.tabular.containers import Table
from safeds_lite.data.tabular.containers._table import take_rows
from safeds_lite.data.tabular.typing._floats import Floats
from safeds_lite.exceptions import ArgumentValueError
from safeds_lite.ml._core._answer import truth_of
from safeds_lite.ml._core._blend import stacked
from safeds_lite.ml._core._scores import hold_out, honest_scores, rank
from safeds_lite.ml._core._tuning import OutOfFold
from safeds_lite.ml.classical import SupervisedModel
from safeds_lite.ml.classical._supervised_model import recipe_of, tuning_of
from safeds_lite.ml.metrics._metric import Metric, definition_of
from safeds_lite.ml.metrics._thresholds import ThresholdGoal
from safeds_lite.ml.selection._candidates import blend_of

_BLEND = "blend"
_BASELINE = "constant baseline"
# The last fit, on all rows, takes about as long as this many folds.
_LAST_FIT = 2
# Among several models, and with so few folds, one can be this many standard errors ahead by luck.
_LUCKY_LEAD = 3
_ENOUGH_ROWS = 40_000
_ENOUGH_OF_A_CLASS = 999


@dataclass(frozen=True)
class Entry:
    """A model, and how it did."""

    model: SupervisedModel
    held_out: OutOfFold
    seconds: float


def try_models(
    models: dict[str, SupervisedModel], rows: TrainingRows, folds: list[Fold], with_scores: bool, deadline: float | None
) -> dict[str, Entry]:
    """Try all models together; or with a deadline, one after the other while the next is likely to end in time."""
    entries: dict[str, Entry] = {}
    start, work_done = time.monotonic(), 0.0
    for names in [list(models)] if deadline is None else [[name] for name in models]:
        recipes = [recipe_of(models[name]) for name in names]
        work, spent = sum(recipe.work(rows) for recipe in recipes), time.monotonic() - start
        if entries and deadline is not None:
            # Small fits cost more than their cells, so the time so far says only roughly what the next will take.
            likely_end = start + spent * (1 + math.sqrt(work / work_done)) * (1 + _LAST_FIT / len(folds))
            if likely_end > deadline:
                continue
        trials = hold_out(recipes, rows, folds, with_scores=with_scores, title="Comparing")
        entries |= {name: Entry(models[name], *trial) for name, trial in zip(names, trials, strict=True)}
        work_done += work
    return entries


def one_fold_is_enough(rows: TrainingRows, fold: Fold) -> bool:
    """Tell whether one fold scores so many rows that the others would add nothing but time."""
    if len(fold.scored) < _ENOUGH_ROWS:
        return False
    # Rows of one group, and light rows beside heavy ones, tell less than their number.
    scored = fold.scored
    if rows.groups is not None:
        scored = scored[np.unique(rows.groups[scored], return_index=True)[1]]
    weights = np.ones(len(scored)) if rows.weights is None else rows.weights[scored]
    classes = rows.truth.take(scored) if isinstance(rows.truth, Labels) else Labels(np.zeros(len(scored), int), [None])
    return bool((classes.sizes(weights) ** 2 > _ENOUGH_OF_A_CLASS * classes.sizes(weights**2)).all())


def in_slices(entries: dict[str, Entry], count: int, random_seed: int) -> dict[str, Entry]:
    """Cut the answers for a single fold into several, so that each can be scored with what the others teach."""
    first = next(iter(entries.values())).held_out
    [(seen, scored)] = first.folds
    slices = [fold.scored for fold in first.rows.take(scored).layout.folds(count, random_seed)]
    folds = [Fold(seen, scored[each]) for each in slices]

    def cut(entry: Entry) -> Entry:
        [answer] = entry.held_out.answers
        return replace(entry, held_out=OutOfFold(first.rows, folds, [answer.take(each) for each in slices]))

    return {name: cut(entry) for name, entry in entries.items()}


def with_blend(entries: dict[str, Entry]) -> dict[str, Entry]:
    """Add the blend of all entries, if there are several. Its answers follow from theirs, without another fit."""
    members = list(entries.values())
    if len(members) == 1:
        return entries
    answers = [stacked(fold) for fold in zip(*(each.held_out.answers for each in members), strict=True)]
    model, held_out = blend_of([each.model for each in members]), replace(members[0].held_out, answers=answers)
    return entries | {_BLEND: Entry(model, held_out, sum(each.seconds for each in members))}


def keeping_constraints(entries: dict[str, Entry]) -> dict[str, Entry]:
    """Leave out, with a warning, the models that cannot keep their constraints; or raise if none can."""
    errors = {}
    for name, entry in entries.items():
        tuning = tuning_of(entry.model)
        if isinstance(tuning.threshold, ThresholdGoal) and tuning.threshold.constraints:
            try:
                tuning.settle(entry.held_out)
            except ArgumentValueError as error:
                errors[name] = error
    if len(errors) == len(entries):
        name, cause = errors.popitem()
        raise ArgumentValueError(f"No model keeps the constraints. For {quote(name)}: {cause}")
    if errors:
        warn(f"These models cannot keep the constraints, and are left out: {quote_all(errors)}.")
    return {name: entry for name, entry in entries.items() if name not in errors}


def standings(
    entries: dict[str, Entry], metric: Metric, *, favors_blend: bool, with_baseline: bool
) -> tuple[Table, Entry]:
    """Give the table and the winner. Only a clear lead unseats a favored blend."""
    names, seconds = list(entries), [round(each.seconds, 3) for each in entries.values()]
    scores = [honest_scores(tuning_of(each.model), each.held_out, metric) for each in entries.values()]
    if with_baseline:
        names.append(_BASELINE)
        seconds.append(0.0)
        scores.append(_baseline_scores(entries[names[0]].held_out, metric))
    # In time order, what is tuned leaves the first fold unscored, and then that counts for no model.
    count = min(map(len, scores))
    matrix = np.array([each[-count:] for each in scores])
    table, order = rank({"model": names}, matrix.tolist(), metric, seconds=seconds)
    best = next(index for index in order if index < len(entries))
    if with_baseline and math.isclose(matrix[order[0]].mean(), matrix[-1].mean()):
        warn(
            f"No model has a better {metric.name} than a constant prediction. "
            "Either the features tell nothing, or the metric is one that a constant satisfies, such as recall."
        )
    elif favors_blend and _BLEND in entries:
        blend = names.index(_BLEND)
        if _may_be_luck(definition_of(metric).sign * (matrix[best] - matrix[blend])):
            best, table = blend, take_rows(table, np.argsort(np.not_equal(order, blend), kind="stable"))
    return table, entries[names[best]]


def _baseline_scores(held_out: OutOfFold, metric: Metric) -> list[float]:
    rows, definition = held_out.rows, definition_of(metric)
    return [definition.baseline(truth_of(rows, scored), truth_of(rows, seen)) for seen, scored in held_out.folds]


def _may_be_luck(leads: Floats) -> bool:
    return len(leads) > 1 and bool(leads.mean() <= _LUCKY_LEAD * leads.std(ddof=1) / math.sqrt(len(leads)))
