"""Puts a model's steps, estimator and threshold together as one scikit-learn estimator."""

from __future__ import annotations

import copy
from typing import TYPE_CHECKING, Any

import numpy as np
from sklearn.ensemble import VotingClassifier, VotingRegressor
from sklearn.model_selection import FixedThresholdClassifier
from sklearn.pipeline import Pipeline, make_pipeline

from safeds_lite._validation import quote
from safeds_lite.data.labeled.resampling import Resampler
from safeds_lite.exceptions import LabelError
from safeds_lite.ml.classical.estimators import TemperatureClassifier, ThresholdClassifier, adopt

if TYPE_CHECKING:
    from safeds_lite.ml.classical._learner import Learner


def export(model: Learner, positive_class: Any) -> Any:
    """Give the bare estimator, inside a Pipeline if there are steps, inside a wrapper if there is a threshold."""
    fit = model._fit
    if fit is None:
        estimator = _chain(model, model._steps, model._estimator(None))
        if model._threshold is None:
            return estimator
        options = (
            {"threshold": model._threshold}
            if model._goal is None
            else model._goal._hyperparameters() | {"metric": model._goal.metric.name}
        )
        return ThresholdClassifier(estimator, positive_class=positive_class, random_state=model.random_seed, **options)

    own_class, classes = fit.preparation.positive_class, fit.preparation.classes
    if positive_class not in (None, own_class):
        raise LabelError(f"The model was fitted with the positive class {quote(own_class)}. Leave out positive_class.")
    estimator = copy.deepcopy(fit.estimator)
    if not model._is_foreign:
        _name_features(estimator, np.array(fit.preparation.input_schema.column_names, dtype=object))
    estimator = _chain(model, fit.preparation.steps, estimator)
    threshold = model._own_threshold
    if threshold is None or classes is None:
        return estimator
    if len(classes) == 2:
        wrapper = FixedThresholdClassifier(
            estimator, threshold=threshold, pos_label=own_class, response_method="predict_proba"
        )
    else:
        wrapper = ThresholdClassifier(estimator, threshold=threshold, positive_class=own_class)
        wrapper.threshold_, wrapper.positive_class_ = threshold, own_class
    return adopt(wrapper, estimator)


def _chain(model: Learner, steps: tuple[Any, ...], estimator: Any) -> Any:
    parts = [*steps, *model._last_native_steps(), estimator]
    if len(parts) == 1:
        return estimator
    # Named as `make_pipeline` would, but after our steps and not after their adapters.
    names = [name for name, _ in make_pipeline(*parts).steps]
    named = list(zip(names, [*(step.to_sklearn() for step in steps), *parts[len(steps) :]], strict=True))
    if any(isinstance(step, Resampler) for step in steps):
        from imblearn.pipeline import Pipeline as ResamplingPipeline

        return ResamplingPipeline(named)
    return Pipeline(named)


def _name_features(estimator: Any, names: np.ndarray) -> None:
    """Tell an estimator that was fitted on a matrix its columns' names, so that it checks those of a DataFrame."""
    if isinstance(estimator, VotingClassifier | VotingRegressor):
        for member in estimator.estimators_:
            _name_features(member, names)
    if isinstance(estimator, TemperatureClassifier):
        _name_features(estimator.estimator_, names)
    vars(estimator)["feature_names_in_"] = names
