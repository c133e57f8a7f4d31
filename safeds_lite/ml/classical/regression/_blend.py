from dataclasses import field
from typing import Self

from safeds_lite.data.labeled._rows import TrainingRows
from safeds_lite.data.tabular.containers import Table
from safeds_lite.ml._core._estimator import Blueprint
from safeds_lite.ml._core._tuning import Tuning
from safeds_lite.ml.classical import _blending
from safeds_lite.ml.classical._supervised_model import recipe_of
from safeds_lite.ml.classical.estimators import BlendRegressor
from safeds_lite.ml.classical.regression._regressor import Regressor
from safeds_lite.ml.classical.regression._target_transforms import TargetTransform


class BlendingRegressor(Regressor):
    """A weighted blend of regressors, whose weights are fitted on rows that the members had not seen.

    The weights sum to 1, and are those of the least squared error.

    Parameters
    ----------
    models
        The members. Each can have steps of its own. One that gets next to no weight is not fitted on all rows.
    random_seed
        The same data and seed give the same model.

    Examples
    --------
    >>> from safeds_lite import DecisionTreeRegressor, LinearRegressor, TabularDataset
    >>> rows = TabularDataset({"x": range(60), "y": range(60)}, "y")
    >>> blend = BlendingRegressor([LinearRegressor(), DecisionTreeRegressor()]).fit(rows)
    >>> round(sum(blend.weights["weight"]), 6)
    1.0
    """

    models: list[Regressor] = field(kw_only=False)

    _tuning = Tuning(is_blend=True)

    def __post_init__(self) -> None:
        super().__post_init__()
        _blending.check_members(self.models)

    @property
    def weights(self) -> Table:
        """Each `model` of the fitted blend, with its share of the `weight`."""
        return _blending.weights_table(self, self.models)

    def with_target_transform(self, name: TargetTransform) -> Self:
        return self.with_hyperparameters(models=[model.with_target_transform(name) for model in self.models])

    def build_estimator(self) -> BlendRegressor:
        """Give the same blend as a scikit-learn estimator."""
        members = _blending.member_exports(_blending.member_recipes(self.models, self.random_seed))
        return BlendRegressor(members, random_state=self.random_seed)

    def _check(self, rows: TrainingRows) -> None:
        for model in self.models:
            recipe_of(model).check(rows)

    def _passes(self, rows: TrainingRows) -> float:
        return sum(recipe_of(model).blueprint.passes(rows) for model in self.models)

    def _blueprint(self) -> Blueprint:
        return _blending.blend_blueprint(super()._blueprint(), _blending.member_recipes(self.models, self.random_seed))
