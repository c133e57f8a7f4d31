from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any

import numpy as np
import pyarrow as pa

from safeds_lite._validation import check_count, muted_warnings
from safeds_lite.data.labeled.containers import Prediction, TabularDataset
from safeds_lite.data.tabular.containers import Table
from safeds_lite.exceptions import ArgumentTypeError, ArgumentValueError
from safeds_lite.ml._folds._splits import Fold
from safeds_lite.ml._folds._trials import errors_in_terms_of
from safeds_lite.ml._parallel import run_tasks
from safeds_lite.ml.classical import SupervisedModel
from safeds_lite.ml.metrics._metric import Metric

_STATISTICS = ("mean", "standard_deviation", "min", "max")


@dataclass(frozen=True, repr=False)
class CrossValidation:
    """What `cross_validate` returns.

    `scores` has a row for each fold and a column for each metric, and `summary` their means and spreads.
    `predictions` has each row as the model that had not seen it predicted it, in the first repeat. In time order it
    lacks the earliest rows, which no fold scores.
    """

    scores: Table
    summary: Table
    predictions: Prediction

    def __repr__(self) -> str:
        return repr(self.summary)

    def _repr_html_(self) -> str:
        return self.summary._repr_html_()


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

    Folds keep the shares of the classes and keep groups whole. With `ordered=True`, each is scored by a model that was
    fitted on earlier rows only.

    >>> from safeds_lite import LinearRegressor
    >>> dataset = TabularDataset({"x": range(10), "y": range(0, 20, 2)}, "y")
    >>> round(cross_validate(LinearRegressor(), dataset, metrics="r2").scores["r2"].mean(), 6)
    1.0
    """
    check_is_model(model)
    model._check_can_fit(dataset)
    check_count("repeat_count", repeat_count, minimum=1)
    check_count("random_seed", random_seed)
    model, dataset = model._with(_fit=None), dataset._in_time_order(ordered)
    if dataset._is_ordered and repeat_count > 1:
        raise ArgumentValueError("Folds in time order are always the same. Leave out repeat_count.")
    chosen = _read_metrics(model, dataset, metrics)
    folds = [fold for repeat in range(repeat_count) for fold in model._folds(dataset, fold_count, random_seed + repeat)]
    with_scores = any(metric._reads_scores for metric in chosen.values())
    tasks = ((model, dataset, fold, with_scores) for fold in folds)
    cell_count = dataset.row_count * len(dataset._feature_names)
    with errors_in_terms_of(dataset, [model]):
        outcomes = run_tasks(_fit_and_answer, tasks, len(folds), cell_count, "Cross-validating")

    scores = Table({name: [metric._score(outcome) for outcome in outcomes] for name, metric in chosen.items()})
    statistics = {name: [getattr(column, name)() for column in scores.to_columns()] for name in _STATISTICS}
    rows = np.concatenate([test_rows for _, test_rows in folds[:fold_count]])
    predicted = pa.concat_arrays(
        [model._as_column(each.predicted, dataset.target.type) for each in outcomes[:fold_count]]
    )
    predictions = Prediction._of(
        dataset.to_table()._take(np.sort(rows)),
        dataset._target_name,
        predicted.take(rows.argsort()),
        dataset._feature_names,
        dataset.positive_class,
    )
    return CrossValidation(scores, Table({"metric": list(chosen), **statistics}), predictions)


def check_is_model(model: object) -> None:
    """Raise unless this is one of our models."""
    if not isinstance(model, SupervisedModel):
        raise ArgumentTypeError(
            f"This needs a model such as RandomForestClassifier(), but got {model!r}. Wrap a scikit-learn estimator in "
            "SklearnClassifier(...) or SklearnRegressor(...)."
        )


def _read_metrics(model: SupervisedModel, dataset: TabularDataset, metrics: Any) -> dict[str, Metric]:
    if metrics is None:
        metrics = ["r2", "mean_absolute_error", "root_mean_squared_error"]
        if model._is_classifier:
            ending = "_macro" * (model._truth(dataset).positive_class is None)
            metrics = ["accuracy", *(name + ending for name in ("precision", "recall", "f1", "f2"))]
            metrics += [model._goal.metric] if model._goal else []
    given = [metrics] if isinstance(metrics, Metric | str) or not isinstance(metrics, Iterable) else list(metrics)
    if not given:
        raise ArgumentValueError("metrics is empty. Name at least one, or leave it out.")
    read = [model._metric_type._of(metric) for metric in given]
    return {name if isinstance(name, str) else metric.name: metric for name, metric in zip(given, read, strict=True)}


def _fit_and_answer(model: SupervisedModel, dataset: TabularDataset, fold: Fold, with_scores: bool) -> Any:
    with muted_warnings():
        return model.fit(dataset._take(fold[0]))._outcome(dataset._take(fold[1]), with_scores=with_scores)
