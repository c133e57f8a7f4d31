import math
from collections.abc import Iterable, Mapping
from contextlib import nullcontext
from dataclasses import dataclass, replace
from typing import Generic, Literal, TypedDict, TypeVar, Unpack, overload

import numpy as np

from safeds_lite._validation import muted_warnings, quote, quote_all, warn
from safeds_lite.data.labeled._rows import TrainingRows
from safeds_lite.data.labeled.containers import TabularDataset
from safeds_lite.data.labeled.resampling import Resampler
from safeds_lite.data.tabular.containers import Table
from safeds_lite.data.tabular.transformation import AutoPreprocessor, IdentifierWarning
from safeds_lite.exceptions import ArgumentValueError
from safeds_lite.ml._core._answer import Answer, truth_of
from safeds_lite.ml._core._inputs import reads_raw_columns
from safeds_lite.ml._core._scores import hold_out, honest_scores, rank
from safeds_lite.ml._core._targets import read_training_rows
from safeds_lite.ml._core._tuning import OutOfFold, Tuning
from safeds_lite.ml.classical import SupervisedModel
from safeds_lite.ml.classical._arguments import read_training_set
from safeds_lite.ml.classical._supervised_model import Model, recipe_of, tuning_of, with_fit, with_parts
from safeds_lite.ml.classical.classification import AveragingClassifier, Classifier
from safeds_lite.ml.classical.regression import AveragingRegressor, Regressor
from safeds_lite.ml.metrics._metric import (
    ClassifierMetric,
    Metric,
    RegressorMetric,
    any_metric,
    as_metric,
    definition_of,
)
from safeds_lite.ml.metrics._thresholds import ThresholdGoal
from safeds_lite.ml.selection._arguments import by_name, warn_of_leaks
from safeds_lite.ml.selection._default_models import default_models
from safeds_lite.ml.selection._results import Result

Best_co = TypeVar("Best_co", bound=SupervisedModel, covariant=True)

_BASELINE = "constant baseline"
_AVERAGE = "average of all"
_UsualClassifierMetric = Literal["f1", "f2", "f1_macro", "f2_macro", "accuracy", "roc_auc", "log_loss"]
_UsualRegressorMetric = Literal["r2", "rmse", "mse", "mae", "mape"]


@dataclass(frozen=True, repr=False)
class Leaderboard(Result, Generic[Best_co]):
    """What `compare_models` returns.

    Parameters
    ----------
    table
        Each model's mean score over the folds, their standard deviation and the seconds that they took, best first.
    best
        The first of those models, fitted on all rows. It is a classifier or a regressor as the metric is.
    warnings
        The signs of a leak in the data. They stand in the reports of `best` too.

    Examples
    --------
    >>> from safeds_lite import LinearRegressor
    >>> rows = TabularDataset({"x": range(20), "y": range(20)}, "y")
    >>> compare_models(rows, {"line": LinearRegressor()}, metric="mae").table["model"].to_list()
    ['line', 'constant baseline']
    """

    table: Table
    best: Best_co
    warnings: tuple[str, ...] = ()

    def _shown(self) -> tuple[Table, list[str]]:
        return self.table, [f"Warning: {each}" for each in self.warnings]


class _Options(TypedDict, total=False):
    min_precision: float | None
    min_recall: float | None
    min_specificity: float | None
    max_positive_rate: float | None
    confidence: float | None
    fold_count: int
    ordered: bool
    random_seed: int


@overload
def compare_models(
    dataset: TabularDataset,
    models: Mapping[str, Model] | Iterable[Model],
    *,
    metric: Metric | str,
    **options: Unpack[_Options],
) -> Leaderboard[Model]: ...


@overload
def compare_models(
    dataset: TabularDataset, *, metric: ClassifierMetric | _UsualClassifierMetric, **options: Unpack[_Options]
) -> Leaderboard[Classifier]: ...


@overload
def compare_models(
    dataset: TabularDataset, *, metric: RegressorMetric | _UsualRegressorMetric, **options: Unpack[_Options]
) -> Leaderboard[Regressor]: ...


@overload
def compare_models(
    dataset: TabularDataset, models: None = None, *, metric: Metric | str, **options: Unpack[_Options]
) -> Leaderboard[Classifier | Regressor]: ...


def compare_models(
    dataset: TabularDataset,
    models: Mapping[str, SupervisedModel] | Iterable[SupervisedModel] | None = None,
    *,
    metric: Metric | str,
    min_precision: float | None = None,
    min_recall: float | None = None,
    min_specificity: float | None = None,
    max_positive_rate: float | None = None,
    confidence: float | None = 0.9,
    fold_count: int = 5,
    ordered: bool = False,
    random_seed: int = 0,
) -> Leaderboard[SupervisedModel]:
    """Cross-validate models on the same folds, beside the best constant prediction, and fit the best on all rows.

    The winner's score is a little lucky, so evaluate `best` on a test set. Signs of a leak in the data get a
    `LeakWarning`.

    Parameters
    ----------
    dataset
        The training rows.
    models
        Unfitted models, as a list or a dictionary by name. One without transformers gets an `AutoPreprocessor`. By
        default, a strong set that suits the data's size is tried. For fitted models, use `evaluate_models`.
    metric
        What to rank by. It decides between classification and regression. Where it depends on a threshold, each model
        without one gets a tuned one, and each fold is scored with that which is best for the other folds.
    min_precision, min_recall, min_specificity, max_positive_rate, confidence
        What those thresholds must keep to, as in `with_tuned_threshold`. A model that cannot is left out.
    fold_count
        The number of folds.
    ordered
        Whether the rows stand in time order. A dataset with a `time_name` needs no such word.
    random_seed
        The seed of the folds and of the default models.

    Examples
    --------
    >>> rows = TabularDataset({"x": range(60), "y": [x % 10 < x / 6 for x in range(60)]}, "y")
    >>> compare_models(rows, metric="f2").best.predict(Table({"x": [59]})).target.to_list()
    [True]
    """
    chosen, contents = any_metric(metric), read_training_set(dataset).in_time_order(ordered)
    given = None if models is None else by_name(models, chosen)
    target, rows = read_training_rows(contents, as_classes=isinstance(chosen, ClassifierMetric))
    constraints = {
        "min_precision": min_precision,
        "min_recall": min_recall,
        "min_specificity": min_specificity,
        "max_positive_rate": max_positive_rate,
    }
    goal = _goal(chosen, rows, constraints, confidence, fold_count)
    candidates = {
        name: _equip(name, model, goal) for name, model in (given or default_models(rows, random_seed)).items()
    }
    recipes = list(map(recipe_of, candidates.values()))
    for recipe in recipes:
        recipe.check(rows)
    folds, leaks = rows.layout.folds(fold_count, random_seed), warn_of_leaks(rows)

    with_scores = models is None or definition_of(chosen).reads_scores
    trials = dict(
        zip(candidates, hold_out(recipes, rows, folds, with_scores=with_scores, title="Comparing"), strict=True)
    )
    if models is None:
        candidates[_AVERAGE], trials[_AVERAGE] = _average(list(candidates.values())), _mean(list(trials.values()))
    left_out = _out_of_reach({name: (tuning_of(candidates[name]), trials[name][0]) for name in trials})
    scores = {
        name: honest_scores(tuning_of(candidates[name]), held_out, chosen)
        for name, (held_out, _) in trials.items()
        if name not in left_out
    }
    baselines = [
        definition_of(chosen).baseline(truth_of(rows, fold.scored), truth_of(rows, fold.seen)) for fold in folds
    ]
    # In time order, a tuned threshold leaves the first fold unscored, and then it counts for no model.
    count = min(map(len, scores.values()))
    # The best constant would win by ignoring the constraints.
    shown = scores if goal and goal.constraints else {**scores, _BASELINE: baselines}
    seconds = [round(trials[name][1], 3) if name in trials else 0.0 for name in shown]
    table, order = rank({"model": list(shown)}, [each[-count:] for each in shown.values()], chosen, seconds=seconds)
    if _BASELINE in shown and math.isclose(table[chosen.name][0], np.mean(baselines[-count:])):
        warn(
            f"No model has a better {chosen.name} than a constant prediction. "
            "Either the features tell nothing, or the metric is one that a constant satisfies, such as recall."
        )
    best = list(scores)[next(index for index in order if index < len(scores))]
    # One warning about a column is enough.
    with muted_warnings(IdentifierWarning) if any(leak.identifiers for leak in leaks) else nullcontext():
        fit = recipe_of(candidates[best]).fit_for(target, rows, trials[best][0])
    messages = tuple(leak.message for leak in leaks)
    return Leaderboard(table, with_fit(candidates[best], replace(fit, leaks=messages)), messages)


def _goal(
    metric: Metric, rows: TrainingRows, constraints: dict[str, float | None], confidence: float | None, fold_count: int
) -> ThresholdGoal | None:
    """Choose what thresholds are tuned for, if that helps the metric."""
    definition, named = definition_of(metric), [name for name, value in constraints.items() if value is not None]
    if named and rows.classes is None:
        raise ArgumentValueError(f"{named[0]} is about a class, but {metric.name} is for regression. Leave it out.")
    helps = (
        not definition.reads_scores
        and not definition.needs_constraint
        and rows.positive_class is not None
        and (len(rows.classes or []) == 2 or definition.is_about_one_class)
    )
    if not (named or helps):
        return None
    return ThresholdGoal(
        metric=as_metric(metric, ClassifierMetric), **constraints, confidence=confidence, fold_count=fold_count
    )


def _equip(name: str, model: SupervisedModel, goal: ThresholdGoal | None) -> SupervisedModel:
    """Add the preprocessing and the tuned threshold that the model lacks."""
    if model.is_fitted:
        raise ArgumentValueError(
            f"The model {quote(name)} is fitted, but compare_models fits each model anew, so its score would not be "
            "its own. To score fitted models as they are, use evaluate_models(test_set, models, metric=...). To "
            "compare its settings, pass the unfitted model.with_hyperparameters()."
        )
    recipe = recipe_of(model)
    steps, tuning = recipe.steps, recipe.tuning
    prepares_itself = recipe.blueprint.matrix is None and reads_raw_columns(model.build_estimator())
    if not prepares_itself and all(isinstance(step, Resampler) for step in steps):
        steps = (AutoPreprocessor(), *steps)
    if goal is not None and goal.constraints and tuning.threshold is not None:
        raise ArgumentValueError(
            f"The model {quote(name)} has a threshold of its own, which would ignore {goal.constraints[0].parameter}. "
            "Pass it without one."
        )
    return with_parts(model, steps, replace(tuning, threshold=goal) if tuning.threshold is None else tuning)


def _out_of_reach(trials: dict[str, tuple[Tuning, OutOfFold]]) -> list[str]:
    """Name, with a warning, the models that cannot keep their constraints; or raise if none can."""
    errors = {}
    for name, (tuning, held_out) in trials.items():
        if isinstance(tuning.threshold, ThresholdGoal) and tuning.threshold.constraints:
            try:
                tuning.settle(held_out)
            except ArgumentValueError as error:
                errors[name] = error
    if len(errors) == len(trials):
        name, cause = errors.popitem()
        raise ArgumentValueError(f"No model keeps the constraints. For {quote(name)}: {cause}")
    if errors:
        warn(f"These models cannot keep the constraints, and are left out: {quote_all(errors)}.")
    return list(errors)


def _average(models: list[SupervisedModel]) -> SupervisedModel:
    first = recipe_of(models[0])
    members = [with_parts(model, (), Tuning()) for model in models]
    kind = AveragingClassifier if isinstance(models[0], Classifier) else AveragingRegressor
    return with_parts(kind(members, random_seed=first.random_seed), first.steps, first.tuning)  # type: ignore[arg-type]


def _mean(trials: list[tuple[OutOfFold, float]]) -> tuple[OutOfFold, float]:
    """Get the answers of the average from those of its members, without another fit."""
    by_fold = zip(*(held_out.answers for held_out, _ in trials), strict=True)
    answers = [Answer(np.mean([np.asarray(each.response) for each in fold], axis=0)) for fold in by_fold]
    return replace(trials[0][0], answers=answers), sum(seconds for _, seconds in trials)
