import math
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from safeds_lite._validation import warn
from safeds_lite.data.labeled._features import check_numeric
from safeds_lite.data.labeled._labels import Labels
from safeds_lite.data.labeled.containers import TabularDataset
from safeds_lite.data.tabular.containers import Table
from safeds_lite.data.tabular.containers._display import to_html, to_text
from safeds_lite.data.tabular.transformation import AutoPreprocessor, TableTransformer
from safeds_lite.exceptions import ArgumentTypeError, ArgumentValueError, MissingValuesError, NonNumericColumnError
from safeds_lite.ml._folds._search import rank
from safeds_lite.ml._folds._trials import Trial, honest_scores, run_trials
from safeds_lite.ml.classical import SupervisedModel
from safeds_lite.ml.classical._supervised_model import check_is_dataset
from safeds_lite.ml.classical.classification import AveragingClassifier, Classifier
from safeds_lite.ml.classical.regression import AveragingRegressor
from safeds_lite.ml.metrics import ClassifierMetric
from safeds_lite.ml.metrics._label_scores import LabelScore
from safeds_lite.ml.metrics._metric import Metric, any_metric
from safeds_lite.ml.metrics._outcome import ClassOutcome
from safeds_lite.ml.selection._cross_validation import check_is_model
from safeds_lite.ml.selection._default_models import default_models

_BASELINE = "constant baseline"
_AVERAGE = "average of all"


@dataclass(frozen=True, repr=False)
class Leaderboard:
    """What `compare_models` returns.

    `table` has each model's mean score over the folds, their standard deviation and the seconds that they took, best
    first. `best` is the first of those models, fitted on all rows. It is a classifier or a regressor as the metric is.
    """

    table: Table
    best: Any

    def __repr__(self) -> str:
        return to_text(self.table._arrays(), max_rows=self.table.row_count)

    def _repr_html_(self) -> str:
        return to_html(self.table._arrays(), max_rows=self.table.row_count)


def compare_models(
    dataset: TabularDataset,
    models: Iterable[SupervisedModel] | Mapping[str, SupervisedModel] | None = None,
    *,
    metric: Metric | str,
    fold_count: int = 5,
    ordered: bool = False,
    random_seed: int = 0,
) -> Leaderboard:
    """Cross-validate models on the same folds, beside the best constant prediction, and fit the best on all rows.

    Without `models`, a strong set that suits the data's size is tried, and also their average. A model without
    transformers gets an `AutoPreprocessor` for text or gaps. Where the metric depends on a threshold, each fold is
    scored with one tuned on the other folds. The winner's score is a little lucky, so evaluate `best` on a test set.
    """
    check_is_dataset(dataset)
    chosen, dataset = any_metric(metric), dataset._in_time_order(ordered)
    given = default_models(dataset, chosen, random_seed) if models is None else _by_name(models)
    for model in given.values():
        if not isinstance(chosen, model._metric_type):
            raise ArgumentTypeError(
                f"{chosen.name} is no metric for {model!r}. Compare models of one kind, by its metric."
            )
        model._check_is_settled()
    candidates = {name: _equip(model, dataset, chosen, fold_count) for name, model in given.items()}
    first = next(iter(candidates.values()))
    folds = first._folds(dataset, fold_count, random_seed)
    truth = first._truth(dataset)
    baselines = [chosen._baseline(truth.take(scored), truth.take(seen)) for seen, scored in folds]
    trials = dict(
        zip(
            candidates,
            run_trials(list(candidates.values()), dataset, folds, chosen, "Comparing", keep_answers=models is None),
            strict=True,
        )
    )
    if models is None:
        candidates[_AVERAGE], trials[_AVERAGE] = _average(list(candidates.values()), list(trials.values()))

    scores = [
        honest_scores(trials[name], each._goal, chosen, ordered=dataset._is_ordered)
        for name, each in candidates.items()
    ]
    # In time order, a tuned threshold leaves the first fold unscored, and then it counts for no model.
    scored_count = min(map(len, scores))
    scores = [each[-scored_count:] for each in [*scores, baselines]]
    names = [*candidates, _BASELINE]
    seconds = [round(trial.seconds, 3) for trial in trials.values()]
    table, order = rank({"model": names}, scores, chosen, seconds=[*seconds, 0.0])
    best = next(names[index] for index in order if index < len(candidates))
    if math.isclose(table[chosen.name][0], np.mean(scores[-1])):
        warn(
            f"No model has a better {chosen.name} than a constant prediction. "
            "Either the features tell nothing, or the metric is one that a constant satisfies, such as recall."
        )
    return Leaderboard(table, candidates[best]._fit_all(dataset, trials[best]))


def _by_name(models: Any) -> dict[str, SupervisedModel]:
    listed = list(
        models.values() if isinstance(models, Mapping) else models if isinstance(models, Iterable) else [models]
    )
    if not listed:
        raise ArgumentValueError("models is empty. Pass at least one, or leave it out for a default set.")
    for model in listed:
        check_is_model(model)
    if isinstance(models, Mapping):
        return {str(name): model for name, model in models.items()}
    kinds = [type(model.estimator if model._is_foreign else model).__name__ for model in listed]
    return {
        kind if kinds.count(kind) == 1 else f"{kind} {kinds[: index + 1].count(kind)}": model
        for index, (kind, model) in enumerate(zip(kinds, listed, strict=True))
    }


def _equip(model: SupervisedModel, dataset: TabularDataset, metric: Metric, fold_count: int) -> SupervisedModel:
    """Add the preprocessing that the model needs for this data, and a tuned threshold if that helps the metric."""
    model = model._with(_fit=None)
    if not (model._reads_raw_columns or any(isinstance(step, TableTransformer) for step in model._steps)):
        try:
            check_numeric(dataset.features._arrays())
        except (NonNumericColumnError, MissingValuesError):
            model = model._with(_steps=(AutoPreprocessor(), *model._steps))
    if isinstance(model, Classifier) and model._threshold is None and _gains_from_threshold(model, dataset, metric):
        assert isinstance(metric, ClassifierMetric)
        return model.with_tuned_threshold(metric, fold_count=fold_count)
    return model


def _gains_from_threshold(model: Classifier, dataset: TabularDataset, metric: Metric) -> bool:
    definition = metric._definition
    if not isinstance(definition, LabelScore) or definition.needs_constraint:
        return False
    labels, positive_class = model._read_target(dataset)
    return positive_class is not None and (len(labels.classes) == 2 or definition.is_about_one_class)


def _average(models: list[SupervisedModel], trials: list[Trial]) -> tuple[SupervisedModel, Trial]:
    """Get the answers of the average from those of its members, without another fit."""
    first = models[0]
    members: list[Any] = [model._with(_steps=(), _threshold=None) for model in models]
    kind = AveragingClassifier if first._is_classifier else AveragingRegressor
    average = kind(members, random_seed=first.random_seed)._with(_steps=first._steps, _threshold=first._threshold)
    outcomes = [_mean_answers(list(answers)) for answers in zip(*(trial.outcomes for trial in trials), strict=True)]
    return average, Trial(outcomes=outcomes, seconds=sum(trial.seconds for trial in trials))


def _mean_answers(outcomes: list[Any]) -> Any:
    first = outcomes[0]
    if not isinstance(first, ClassOutcome):
        return replace(first, predicted=np.mean([outcome.predicted for outcome in outcomes], axis=0))
    scores = {label: np.mean([outcome.scores[label] for outcome in outcomes], axis=0) for label in first.scores}
    return replace(first, scores=scores, predicted=Labels(np.argmax(list(scores.values()), axis=0), list(scores)))
