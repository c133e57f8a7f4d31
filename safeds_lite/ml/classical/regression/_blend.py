from dataclasses import field
from typing import Self

from safeds_lite._docs import documented
from safeds_lite.data.tabular.containers import Table
from safeds_lite.ml._core._tuning import Tuning
from safeds_lite.ml.classical import _averaging, _blending
from safeds_lite.ml.classical._texts import TEXTS
from safeds_lite.ml.classical.estimators import BlendRegressor
from safeds_lite.ml.classical.regression._regressor import Regressor
from safeds_lite.ml.classical.regression._target_transforms import TargetTransform


@documented(TEXTS)
class BlendingRegressor(Regressor):
    """A weighted blend of regressors, whose weights are fitted on rows that the members had not seen.

    The weights sum to 1, and are those of the least squared error.

    Parameters
    ----------
    models
        $blended_models
    random_seed
        $random_seed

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
    _settle = _blending.settle
    _check = _blending.check
    _passes = _averaging.passes
    _blueprint = _blending.blueprint

    @property
    def weights(self) -> Table:
        """Each `model` of the fitted blend, with its share of the `weight`."""
        return _blending.weights_table(self, self.models)

    def with_target_transform(self, name: TargetTransform) -> Self:
        return self.with_hyperparameters(models=[model.with_target_transform(name) for model in self.models])

    def build_estimator(self) -> BlendRegressor:
        """Give the same blend as a scikit-learn estimator."""
        return BlendRegressor(_blending.member_exports(self), random_state=self.random_seed)
