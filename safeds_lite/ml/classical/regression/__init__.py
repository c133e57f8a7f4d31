"""Models that predict a number."""

from safeds_lite.ml.classical.regression._blend import BlendingRegressor
from safeds_lite.ml.classical.regression._models import (
    AveragingRegressor,
    KNearestNeighborsRegressor,
    LinearRegressor,
    SklearnRegressor,
    SupportVectorRegressor,
)
from safeds_lite.ml.classical.regression._regressor import Regressor
from safeds_lite.ml.classical.regression._tree_models import (
    AdaBoostRegressor,
    DecisionTreeRegressor,
    ExtraTreesRegressor,
    GradientBoostingRegressor,
    RandomForestRegressor,
)

__all__ = [
    "AdaBoostRegressor",
    "AveragingRegressor",
    "BlendingRegressor",
    "DecisionTreeRegressor",
    "ExtraTreesRegressor",
    "GradientBoostingRegressor",
    "KNearestNeighborsRegressor",
    "LinearRegressor",
    "RandomForestRegressor",
    "Regressor",
    "SklearnRegressor",
    "SupportVectorRegressor",
]
