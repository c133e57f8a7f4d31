"""What the blend of classifiers and that of regressors do alike."""

from collections.abc import Sequence
from dataclasses import fields

from safeds_lite._estimators import Native
from safeds_lite.data.tabular.containers import Table
from safeds_lite.exceptions import ArgumentValueError
from safeds_lite.ml._core._blend import BlendBlueprint, Members
from safeds_lite.ml._core._estimator import Blueprint
from safeds_lite.ml._core._recipe import Recipe
from safeds_lite.ml.classical._export import export_recipe
from safeds_lite.ml.classical._suiting import with_probabilities
from safeds_lite.ml.classical._supervised_model import SupervisedModel, fit_of, recipe_of, tuning_of


def check_members(models: Sequence[SupervisedModel]) -> None:
    """Raise unless these can be blended."""
    if not models:
        raise ArgumentValueError("There are no models to blend. Pass at least one.")
    for model in models:
        if tuning_of(model).needs_scores:
            raise ArgumentValueError(
                f"{model!r} is a blend itself, or has a threshold or a calibration, which a member cannot have. "
                "Give those to the blend, and list all members in one."
            )


def member_recipes(models: Sequence[SupervisedModel], random_seed: int) -> tuple[Recipe, ...]:
    """Members without a seed of their own get the blend's."""
    return tuple(
        recipe_of(model.with_hyperparameters(random_seed=model.random_seed or random_seed)) for model in models
    )


def member_exports(recipes: Sequence[Recipe]) -> list[Native]:
    """Give the unfitted members for scikit-learn."""
    return [with_probabilities(export_recipe(recipe, None)) for recipe in recipes]


def blend_blueprint(plain: Blueprint, recipes: tuple[Recipe, ...]) -> BlendBlueprint:
    """Add the members to a blueprint."""
    return BlendBlueprint(**{field.name: getattr(plain, field.name) for field in fields(plain)}, members=recipes)


def weights_table(blend: SupervisedModel, models: Sequence[SupervisedModel]) -> Table:
    """Tabulate each member's share of the weight."""
    predictor = fit_of(blend).predictor
    members, pooling = predictor.estimator, predictor.decision.pooling
    assert isinstance(members, Members)
    assert pooling is not None
    shares = dict(
        zip((each.position for each in members.members), pooling.weights / (pooling.weights.sum() or 1), strict=True)
    )
    return Table({"model": list(map(repr, models)), "weight": [shares.get(at, 0.0) for at in range(len(models))]})
