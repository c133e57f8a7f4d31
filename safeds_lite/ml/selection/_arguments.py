"""Reads the models that users pass, and warns of their data."""

from collections.abc import Iterable, Mapping

from safeds_lite._validation import warn
from safeds_lite.data.labeled._rows import TrainingRows
from safeds_lite.exceptions import ArgumentTypeError, ArgumentValueError
from safeds_lite.ml.classical import SupervisedModel
from safeds_lite.ml.classical.classification import Classifier, SklearnClassifier
from safeds_lite.ml.classical.regression import SklearnRegressor
from safeds_lite.ml.metrics._metric import ClassifierMetric, Metric
from safeds_lite.ml.selection._leaks import Leak, find_leaks
from safeds_lite.ml.selection._warnings import LeakWarning


def check_is_model(model: object) -> SupervisedModel:
    """Raise unless this is one of our models."""
    if not isinstance(model, SupervisedModel):
        raise ArgumentTypeError(
            f"This needs a model such as RandomForestClassifier(), but got {model!r}. Wrap a scikit-learn estimator in "
            "SklearnClassifier(...) or SklearnRegressor(...)."
        )
    return model


def by_name(models: object, metric: Metric) -> dict[str, SupervisedModel]:
    """Read one model, a list or a dictionary. Those without a name get that of their kind."""
    given = models.values() if isinstance(models, Mapping) else models if isinstance(models, Iterable) else [models]
    listed = list(map(check_is_model, given))
    if not listed:
        raise ArgumentValueError("models is empty. Pass at least one.")
    for model in listed:
        if isinstance(model, Classifier) != isinstance(metric, ClassifierMetric):
            raise ArgumentTypeError(
                f"{metric.name} is no metric for {model!r}. Compare models of one kind, by its metric."
            )
    if isinstance(models, Mapping):
        return dict(zip(map(str, models), listed, strict=True))
    kinds = [
        type(model.estimator if isinstance(model, SklearnClassifier | SklearnRegressor) else model).__name__
        for model in listed
    ]
    return {
        kind if kinds.count(kind) == 1 else f"{kind} {kinds[: index + 1].count(kind)}": model
        for index, (kind, model) in enumerate(zip(kinds, listed, strict=True))
    }


def warn_of_leaks(rows: TrainingRows) -> list[Leak]:
    """Give a warning for each sign that the scores will be too good."""
    leaks = find_leaks(rows)
    for leak in leaks:
        warn(leak.message, LeakWarning)
    return leaks
