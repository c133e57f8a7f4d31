"""What the blend of classifiers and that of regressors do alike."""

from collections.abc import Sequence
from dataclasses import fields
from typing import cast

from safeds_lite._estimators import Native
from safeds_lite.data.labeled._rows import TrainingRows
from safeds_lite.data.tabular.containers import Table
from safeds_lite.exceptions import ArgumentValueError
from safeds_lite.ml._core._blend import BlendBlueprint, Members
from safeds_lite.ml.classical._averaging import Ensemble, seeded_members
from safeds_lite.ml.classical._export import export_recipe
from safeds_lite.ml.classical._suiting import with_probabilities
from safeds_lite.ml.classical._supervised_model import SupervisedModel, fit_of, plain_blueprint, recipe_of, tuning_of


def settle(blend: Ensemble) -> None:
    """Raise unless the members can be blended."""
    if not blend.models:
        raise ArgumentValueError("There are no models to blend. Pass at least one.")
    for model in blend.models:
        if tuning_of(model).needs_scores:
            raise ArgumentValueError(
                f"{model!r} is a blend itself, or has a threshold or a calibration, which a member cannot have. "
                "Give those to the blend, and list all members in one."
            )


def check(blend: Ensemble, rows: TrainingRows) -> None:
    """Raise if a member cannot learn the rows."""
    for model in blend.models:
        recipe_of(model).check(rows)


def member_exports(blend: Ensemble) -> list[Native]:
    """Give the unfitted members for scikit-learn."""
    return [with_probabilities(export_recipe(recipe_of(model), None)) for model in seeded_members(blend)]


def blueprint(blend: SupervisedModel) -> BlendBlueprint:
    """Tell the core how to make each member."""
    plain, members = plain_blueprint(blend), tuple(map(recipe_of, seeded_members(cast(Ensemble, blend))))
    return BlendBlueprint(**{field.name: getattr(plain, field.name) for field in fields(plain)}, members=members)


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
