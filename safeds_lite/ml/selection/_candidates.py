"""Makes models ready for a comparison."""

from dataclasses import replace

from safeds_lite._validation import quote
from safeds_lite.data.labeled._rows import TrainingRows
from safeds_lite.data.labeled.resampling import Resampler
from safeds_lite.data.tabular.transformation import AutoPreprocessor
from safeds_lite.data.tabular.transformation._kinds._recognizing import Kind
from safeds_lite.exceptions import ArgumentValueError
from safeds_lite.ml._core._inputs import reads_raw_columns
from safeds_lite.ml._core._tuning import Tuning
from safeds_lite.ml.classical import SupervisedModel
from safeds_lite.ml.classical._families import check_folds_can_score
from safeds_lite.ml.classical._supervised_model import recipe_of, tuning_of, with_parts
from safeds_lite.ml.classical.classification import BlendingClassifier, Classifier
from safeds_lite.ml.classical.regression import BlendingRegressor, Regressor
from safeds_lite.ml.metrics._label_scores import LabelScore
from safeds_lite.ml.metrics._metric import ClassifierMetric, Metric, as_metric, definition_of
from safeds_lite.ml.metrics._thresholds import ThresholdGoal


def choose_goal(
    metric: Metric, rows: TrainingRows, constraints: dict[str, float | None], confidence: float | None, fold_count: int
) -> ThresholdGoal | None:
    """Choose what thresholds are tuned for, if that helps the metric."""
    definition, named = definition_of(metric), [name for name, value in constraints.items() if value is not None]
    if named and rows.classes is None:
        raise ArgumentValueError(f"{named[0]} is about a class, but {metric.name} is for regression. Leave it out.")
    has_threshold = rows.positive_class is not None and (len(rows.classes or []) == 2 or definition.is_about_one_class)
    # For these, the likeliest class is the best answer already.
    counts_rows_alike = metric.name == "accuracy" or metric.name.endswith("_micro")
    has_class_weights = isinstance(definition, LabelScore) and not (definition.is_about_one_class or counts_rows_alike)
    is_about_labels = rows.classes is not None and not definition.reads_scores
    helps = is_about_labels and not definition.needs_constraint and (has_threshold or has_class_weights)
    if not (named or helps):
        return None
    return ThresholdGoal(
        metric=as_metric(metric, ClassifierMetric), **constraints, confidence=confidence, fold_count=fold_count
    )


def equip_all(
    models: dict[str, SupervisedModel],
    rows: TrainingRows,
    goal: ThresholdGoal | None,
    column_kinds: dict[str, Kind] | None,
) -> dict[str, SupervisedModel]:
    """Make the models ready, or raise, before any is fitted, if one cannot learn the rows."""
    preprocessor = AutoPreprocessor(column_kinds=column_kinds)
    equipped = {name: _equip(name, model, goal, preprocessor) for name, model in models.items()}
    if column_kinds and not any(preprocessor in model.steps for model in equipped.values()):
        raise ArgumentValueError(
            "No model gets an AutoPreprocessor here, so column_kinds would be ignored. Pass them to your own."
        )
    for model in equipped.values():
        recipe_of(model).check(rows)
    return equipped


def _equip(
    name: str, model: SupervisedModel, goal: ThresholdGoal | None, preprocessor: AutoPreprocessor
) -> SupervisedModel:
    """Add the preprocessing that the model lacks, and its tuned threshold or its intervals, which cost no fit."""
    check_folds_can_score(model, f"The model {quote(name)}")
    if model.is_fitted:
        raise ArgumentValueError(
            f"The model {quote(name)} is fitted, but compare_models fits each model anew, so its score would not be "
            "its own. To score fitted models as they are, use evaluate_models(test_set, models, metric=...). To "
            "compare its settings, pass the unfitted model.with_hyperparameters()."
        )
    recipe = recipe_of(model)
    steps, tuning = recipe.steps, recipe.tuning
    prepares_itself = recipe.blueprint.matrix is None and reads_raw_columns(model.build_estimator())
    if not (prepares_itself or tuning.is_blend) and all(isinstance(step, Resampler) for step in steps):
        steps = (preprocessor, *steps)
    if goal is not None and goal.constraints and tuning.threshold is not None:
        raise ArgumentValueError(
            f"The model {quote(name)} has a threshold of its own, which would ignore {goal.constraints[0].parameter}. "
            "Pass it without one."
        )
    tuning = replace(tuning, threshold=goal) if tuning.threshold is None else tuning
    return with_parts(model, steps, replace(tuning, has_intervals=isinstance(model, Regressor)))


def blend_of(models: list[SupervisedModel]) -> SupervisedModel:
    """Blend equipped models. Their tuned threshold or their intervals become the blend's."""
    members = [with_parts(model, recipe_of(model).steps, Tuning()) for model in models]
    kind = BlendingClassifier if isinstance(models[0], Classifier) else BlendingRegressor
    blend = kind(members, random_seed=models[0].random_seed)  # type: ignore[arg-type]
    return with_parts(blend, (), replace(tuning_of(models[0]), is_blend=True))
