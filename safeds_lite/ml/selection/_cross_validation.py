from collections.abc import Iterable
from dataclasses import dataclass

import numpy as np

from safeds_lite._validation import check_count
from safeds_lite.data.labeled._contents import Contents
from safeds_lite.data.labeled._folds import Fold
from safeds_lite.data.labeled._labels import Label
from safeds_lite.data.labeled.containers import Prediction, TabularDataset
from safeds_lite.data.labeled.containers._prediction import with_predicted
from safeds_lite.data.tabular.containers import Table
from safeds_lite.data.tabular.containers._table import take_rows
from safeds_lite.exceptions import ArgumentValueError
from safeds_lite.ml._core._answer import Answer, truth_of
from safeds_lite.ml._core._engine import try_out_of_fold
from safeds_lite.ml._core._recipe import WholeRecipe
from safeds_lite.ml._core._targets import Target, read_training_rows
from safeds_lite.ml.classical import SupervisedModel
from safeds_lite.ml.classical._arguments import read_training_set
from safeds_lite.ml.classical._families import check_folds_can_score
from safeds_lite.ml.classical._supervised_model import recipe_of, tuning_of
from safeds_lite.ml.classical.classification import Classifier
from safeds_lite.ml.metrics._metric import ClassifierMetric, Metric, RegressorMetric, as_metric, definition_of
from safeds_lite.ml.metrics._thresholds import ThresholdGoal
from safeds_lite.ml.selection._arguments import check_is_model, warn_of_leaks
from safeds_lite.ml.selection._results import Result

_STATISTICS = ("mean", "standard_deviation", "min", "max")


@dataclass(frozen=True, repr=False)
class CrossValidation(Result):
    """What `cross_validate` returns.

    Parameters
    ----------
    scores
        A row for each fold, and a column for each metric.
    summary
        Each metric's mean and spread over the folds.
    predictions
        Each row as the model that had not seen it predicted it, in the first repeat. In time order it lacks the rows
        that no fold scores, such as the earliest.
    warnings
        The signs of a leak in the data.

    Examples
    --------
    >>> from safeds_lite import LinearRegressor
    >>> result = cross_validate(LinearRegressor(), TabularDataset({"x": range(10), "y": range(10)}, "y"), metrics="mae")
    >>> result.scores.shape, result.predictions.row_count
    ((5, 1), 10)
    """

    scores: Table
    summary: Table
    predictions: Prediction
    warnings: tuple[str, ...] = ()

    def _shown(self) -> tuple[Table, list[str]]:
        return self.summary, [f"Warning: {each}" for each in self.warnings]


def cross_validate(
    model: SupervisedModel,
    dataset: TabularDataset,
    *,
    metrics: Metric | str | Iterable[Metric | str] | None = None,
    fold_count: int = 5,
    repeat_count: int = 1,
    ordered: bool = False,
    random_seed: int = 0,
) -> CrossValidation:
    """Fit the whole model, with its steps and threshold, on all folds but one, and score it on that one, in turn.

    Folds keep the shares of the classes and keep groups whole. In time order, each is scored by a model that was
    fitted on earlier rows only. Signs of a leak in the data get a `LeakWarning`.

    Parameters
    ----------
    model
        The model, which is fitted anew in each fold. To score a fitted one as it is, use its `evaluate`.
    dataset
        The rows.
    metrics
        One or more metrics, or their names. By default, the usual ones for the kind of model.
    fold_count
        The number of folds.
    repeat_count
        How often to do all this, each time with other folds.
    ordered
        Whether the rows stand in time order. A dataset with a `time_name` needs no such word.
    random_seed
        The seed of the folds.

    Examples
    --------
    >>> from safeds_lite import LinearRegressor
    >>> dataset = TabularDataset({"x": range(10), "y": range(0, 20, 2)}, "y")
    >>> round(cross_validate(LinearRegressor(), dataset, metrics="r2").scores["r2"].mean(), 6)
    1.0
    """
    check_is_model(model)
    contents, recipe = read_training_set(dataset).in_time_order(ordered), recipe_of(model)
    check_count("repeat_count", repeat_count, minimum=1)
    check_count("random_seed", random_seed)
    if contents.times is not None and repeat_count > 1:
        raise ArgumentValueError("Folds in time order are always the same. Leave out repeat_count.")
    check_folds_can_score(model)
    target, rows = read_training_rows(contents, as_classes=isinstance(model, Classifier))
    recipe.check(rows)
    chosen = _read_metrics(model, target.positive_class, metrics)
    repeats = [rows.layout.folds(fold_count, random_seed + repeat) for repeat in range(repeat_count)]
    folds, leaks = [fold for repeat in repeats for fold in repeat], warn_of_leaks(rows)

    with_scores = any(definition_of(metric).reads_scores for metric in chosen.values())
    [trial] = try_out_of_fold([WholeRecipe(recipe)], rows, folds, with_scores=with_scores, title="Cross-validating")
    outcomes = [
        answer.beside(truth_of(rows, fold.scored), rows.classes)
        for fold, answer in zip(folds, trial.answers, strict=True)
    ]
    scores = Table({name: list(map(definition_of(metric).score, outcomes)) for name, metric in chosen.items()})
    statistics = {name: [getattr(column, name)() for column in scores.to_columns()] for name in _STATISTICS}
    predictions = _predictions(contents, target, repeats[0], trial.answers[: len(repeats[0])])
    summary = Table({"metric": list(chosen), **statistics})
    return CrossValidation(scores, summary, predictions, tuple(leak.message for leak in leaks))


def _read_metrics(
    model: SupervisedModel, positive_class: Label, metrics: Metric | str | Iterable[Metric | str] | None
) -> dict[str, Metric]:
    is_classifier, goal = isinstance(model, Classifier), tuning_of(model).threshold
    given: list[Metric | str] = ["r2", "mean_absolute_error", "root_mean_squared_error"]
    if metrics is not None:
        given = [metrics] if isinstance(metrics, Metric | str) or not isinstance(metrics, Iterable) else list(metrics)
    elif is_classifier:
        ending = "_macro" if positive_class is None else ""
        given = ["accuracy", *(name + ending for name in ("precision", "recall", "f1", "f2"))]
        given += [goal.metric] if isinstance(goal, ThresholdGoal) else []
    if not given:
        raise ArgumentValueError("metrics is empty. Name at least one, or leave it out.")
    kind: type[Metric] = ClassifierMetric if is_classifier else RegressorMetric
    return {each if isinstance(each, str) else as_metric(each, kind).name: as_metric(each, kind) for each in given}


def _predictions(contents: Contents, target: Target, folds: list[Fold], answers: list[Answer]) -> Prediction:
    positions = np.concatenate([fold.scored for fold in folds])
    order = positions.argsort()
    if target.classes is None:
        answer = Answer(response=np.concatenate([np.asarray(each.response) for each in answers])[order])
    else:
        answer = Answer(codes=np.concatenate([np.asarray(each.codes) for each in answers])[order])
    table = contents.columns.table
    scored = table if len(positions) == contents.row_count else take_rows(table, positions[order])
    return with_predicted(scored, target.to_column(answer), list(contents.feature_names), contents.positive_class)
