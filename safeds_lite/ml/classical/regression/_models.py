"""The regressors. Each is its hyperparameters and one mapping to scikit-learn."""

from __future__ import annotations

from dataclasses import field
from typing import Any, ClassVar

from sklearn import ensemble, linear_model, neighbors, svm, tree

from safeds_lite.ml.classical._bases import (
    AdaBoostBase,
    AveragingBase,
    Count,
    DecisionTreeBase,
    ExtraTreesBase,
    ForestBase,
    GradientBoostingBase,
    NearestNeighborsBase,
    SupportVectorBase,
)
from safeds_lite.ml.classical._foreign import ForeignBase
from safeds_lite.ml.classical._linear import LinearBase
from safeds_lite.ml.classical.regression import _penalty
from safeds_lite.ml.classical.regression._regressor import Regressor
from safeds_lite.ml.hyperparameters import Choice


class AdaBoostRegressor(AdaBoostBase, Regressor):
    """Small regressors, by default shallow trees, each fitted on the rows that the earlier ones missed most."""

    learner: Regressor | Choice[Regressor | None] | None = None

    def _build(self) -> ensemble.AdaBoostRegressor:
        return ensemble.AdaBoostRegressor(**self._options(self.learner))


class AveragingRegressor(AveragingBase, Regressor):
    """The mean of the predictions of several regressors."""

    models: list[Regressor] = field(kw_only=False)

    def _build(self) -> ensemble.VotingRegressor:
        return ensemble.VotingRegressor([])


class DecisionTreeRegressor(DecisionTreeBase, Regressor):
    """One tree of yes-or-no questions about single features."""

    min_sample_count_in_leaves: Count = 5

    def _build(self) -> tree.DecisionTreeRegressor:
        return tree.DecisionTreeRegressor(**self._shape())


class ExtraTreesRegressor(ExtraTreesBase, Regressor):
    """A forest whose trees ask at random split points, which is quicker and smoother than a random forest."""

    def _build(self) -> ensemble.ExtraTreesRegressor:
        return ensemble.ExtraTreesRegressor(self.tree_count, **self._shape())


class GradientBoostingRegressor(GradientBoostingBase, Regressor):
    """Trees that each correct the errors of those before: scikit-learn's histogram version."""

    def _build(self) -> ensemble.HistGradientBoostingRegressor:
        return ensemble.HistGradientBoostingRegressor(**self._options())


class KNearestNeighborsRegressor(NearestNeighborsBase, Regressor):
    """The mean of the nearest training rows. Scale the features first."""

    def _build(self) -> neighbors.KNeighborsRegressor:
        return neighbors.KNeighborsRegressor(self.neighbor_count)


class LinearRegressor(LinearBase, Regressor):
    """A weighted sum of the features.

    >>> from safeds_lite import Table
    >>> model = LinearRegressor().fit(Table({"x": [1, 2, 3], "y": [3, 5, 7]}).to_tabular_dataset("y"))
    >>> round(model.predict(Table({"x": [10]})).target[0], 6)
    21.0
    """

    Penalty: ClassVar[type[_penalty.Penalty]] = _penalty.Penalty

    penalty: _penalty.Penalty | Choice[_penalty.Penalty | None] | None = field(default=None, kw_only=False)

    def __post_init__(self) -> None:
        vars(self)["penalty"] = self.Penalty.linear() if self.penalty is None else self.penalty
        super().__post_init__()

    def _build(self) -> Any:
        penalty = self.penalty
        assert isinstance(penalty, _penalty.Penalty)
        if penalty.kind == "linear" or not penalty.alpha:
            # At scikit-learn's tolerance, a feature is dropped if another has a million times its spread.
            return linear_model.LinearRegression(tol=1e-13)
        if penalty.kind == "ridge":
            return linear_model.Ridge(penalty.alpha)
        if penalty.kind == "lasso":
            return linear_model.Lasso(penalty.alpha)
        return linear_model.ElasticNet(penalty.alpha, l1_ratio=penalty.lasso_ratio)


class RandomForestRegressor(ForestBase, Regressor):
    """The mean of many decision trees."""

    min_sample_count_in_leaves: Count = 5

    def _build(self) -> ensemble.RandomForestRegressor:
        return ensemble.RandomForestRegressor(self.tree_count, **self._shape())


class SklearnRegressor(ForeignBase, Regressor):
    """Any scikit-learn regressor, a Pipeline or LightGBM too, as a model. The one passed in is never changed."""


class SupportVectorRegressor(SupportVectorBase, Regressor):
    """The flattest curve that passes near the training rows. Scale features and target; slow past 20,000 rows."""

    def _build(self) -> svm.SVR:
        return svm.SVR(**self._options())
