"""Puts a model's parts together as one scikit-learn estimator."""

import copy
from collections.abc import Sequence
from typing import Any

import numpy as np
from sklearn.calibration import CalibratedClassifierCV
from sklearn.compose import TransformedTargetRegressor
from sklearn.ensemble import VotingClassifier, VotingRegressor
from sklearn.model_selection import FixedThresholdClassifier
from sklearn.pipeline import Pipeline, make_pipeline

from safeds_lite._estimators import Native, copy_of
from safeds_lite._immutable import hyperparameters_of
from safeds_lite._validation import quote
from safeds_lite.data.labeled._labels import Label, estimator_labels
from safeds_lite.data.labeled._rows import Learner
from safeds_lite.data.labeled._step import Step
from safeds_lite.data.labeled.resampling import Resampler
from safeds_lite.data.tabular.transformation._adapter import connect
from safeds_lite.exceptions import LabelError
from safeds_lite.ml._core._blend import Members
from safeds_lite.ml._core._class_weights import ClassWeights
from safeds_lite.ml._core._decision import Decision, DecisionRule, Threshold
from safeds_lite.ml._core._estimator import NativeEstimator
from safeds_lite.ml._core._fit import Fit
from safeds_lite.ml._core._inputs import Matrix
from safeds_lite.ml._core._preparation import Preparation
from safeds_lite.ml._core._recipe import Recipe
from safeds_lite.ml._core._tuning import Tuning
from safeds_lite.ml.classical.estimators import (
    AdaptedClassifier,
    AdaptedRegressor,
    BlendClassifier,
    BlendRegressor,
    CalibratedClassifier,
    SparseSteps,
    ThresholdClassifier,
)
from safeds_lite.ml.classical.estimators._wrapper import Wrapper, adopt
from safeds_lite.ml.classical.estimators.adapters import renaming_steps
from safeds_lite.ml.metrics._metric import name_or_metric
from safeds_lite.ml.metrics._thresholds import ThresholdGoal


def export_recipe(recipe: Recipe, positive_class: Label) -> Native:
    """Give the bare estimator, inside a Pipeline if there are steps, inside a wrapper for each part after it."""
    native, threshold = recipe.blueprint.build(None), recipe.tuning.threshold
    estimator = _chain(
        recipe.steps, [*(renaming_steps(native) if recipe.steps else []), native], recipe.blueprint.learner
    )
    if recipe.tuning.calibration is not None:
        estimator = CalibratedClassifier(estimator, method=recipe.tuning.calibration, random_state=recipe.random_seed)
    if threshold is None:
        return estimator
    options: dict[str, Any] = {"threshold": threshold}
    if isinstance(threshold, ThresholdGoal):
        options = hyperparameters_of(threshold) | {"metric": name_or_metric(threshold.metric)}
    return ThresholdClassifier(estimator, positive_class=positive_class, random_state=recipe.random_seed, **options)


def export_fit(fit: Fit, tuning: Tuning, positive_class: Label) -> Native:
    """Give the same, fitted."""
    if positive_class not in (None, fit.target.positive_class):
        raise LabelError(
            f"The model was fitted with the positive class {quote(fit.target.positive_class)}. "
            "Leave out positive_class."
        )
    predictor, classes = fit.predictor, fit.target.classes
    if isinstance(predictor.estimator, Members):
        blend = _export_blend(predictor.estimator, predictor.decision, classes)
        estimator = _chain(predictor.preparation.steps, [blend])
    else:
        assert isinstance(predictor.estimator, NativeEstimator)
        estimator = _export_parts(predictor.preparation, predictor.estimator)
    if tuning.calibration is not None:
        estimator = adopt(CalibratedClassifier(estimator, method=tuning.calibration), estimator)
        estimator.calibration_ = copy.deepcopy(predictor.decision.calibration)
    return _with_rule(estimator, predictor.decision.rule, tuning, classes)


def _with_rule(estimator: Native, rule: DecisionRule | None, tuning: Tuning, classes: list[Label] | None) -> Native:
    if isinstance(rule, ClassWeights):
        goal = tuning.threshold
        assert isinstance(goal, ThresholdGoal)
        weighing = ThresholdClassifier(estimator, metric=name_or_metric(goal.metric))
        weighing.class_weights_ = rule.weights
        return adopt(weighing, estimator)
    if not isinstance(rule, Threshold) or classes is None:
        return estimator
    label = estimator_labels(classes).tolist()[rule.positive]
    if len(classes) == 2:
        wrapper = FixedThresholdClassifier(
            estimator, threshold=rule.value, pos_label=label, response_method="predict_proba"
        )
    else:
        wrapper = ThresholdClassifier(estimator, threshold=rule.value, positive_class=label)
        wrapper.threshold_, wrapper.positive_class_ = rule.value, label
    return adopt(wrapper, estimator)


def _export_blend(blend: Members, decision: Decision, classes: list[Label] | None) -> Native:
    members = [_export_parts(blend.preparations[each.preparation], each.estimator) for each in blend.members]
    exported = (BlendRegressor if classes is None else BlendClassifier)(members)
    exported.estimators_, exported.pooling_ = members, copy.deepcopy(decision.pooling)
    if classes is not None:
        exported.classes_ = estimator_labels(classes)
    return exported


def _export_parts(preparation: Preparation, estimator: NativeEstimator) -> Native:
    native = copy_of(estimator.native)
    if preparation.steps and (preparation.taken.sparse_names or preparation.given.sparse_names):
        resamplers = [step for step in preparation.steps if isinstance(step, Resampler)]
        steps = SparseSteps([step for step in preparation.steps if step not in resamplers], estimator.input)
        steps.preparation_ = preparation
        return _chain([], [steps, *(step.to_sklearn() for step in resamplers), native], preparation.learner)
    if isinstance(estimator.input, Matrix) and not (estimator.is_foreign or preparation.given.sparse_names):
        _name_features(native, np.array(preparation.given.names, dtype=object))
    return _chain(preparation.steps, [*estimator.input.native_steps(), native], preparation.learner)


def _chain(steps: Sequence[Step], natives: list[Native], learner: Learner = None) -> Native:
    parts = [*(step.to_sklearn() for step in steps), *natives]
    if len(parts) == 1:
        return parts[0]
    connect(parts, learner)
    # Named as `make_pipeline` would, but after our steps and not after their adapters.
    shown = [
        each.transformers[0] if isinstance(each, SparseSteps) and len(each.transformers) == 1 else each
        for each in natives
    ]
    named = list(zip(dict(make_pipeline(*steps, *shown).steps), parts, strict=True))
    if any(hasattr(part, "fit_resample") for part in parts):
        from imblearn.pipeline import Pipeline as ResamplingPipeline

        return ResamplingPipeline(named)
    return Pipeline(named)


def _name_features(estimator: Native, names: np.ndarray) -> None:
    """Tell an estimator that was fitted on a matrix its columns' names, so that it checks those of a DataFrame."""
    if isinstance(estimator, VotingClassifier | VotingRegressor):
        for member in estimator.estimators_:
            _name_features(member, names)
    if isinstance(estimator, Wrapper | AdaptedClassifier | AdaptedRegressor):
        _name_features(estimator.estimator_, names)
    if isinstance(estimator, TransformedTargetRegressor):
        _name_features(estimator.regressor_, names)
    if isinstance(estimator, CalibratedClassifierCV):
        _name_features(estimator.calibrated_classifiers_[0].estimator, names)
    vars(estimator[0] if isinstance(estimator, Pipeline) else estimator)["feature_names_in_"] = names
