"""Models that predict a number."""

from safeds_lite.ml.classical.regression._models import (
    AdaBoostRegressor,
    AveragingRegressor,
    DecisionTreeRegressor,
    ExtraTreesRegressor,
    GradientBoostingRegressor,
    KNearestNeighborsRegressor,
    LinearRegressor,
    RandomForestRegressor,
    SklearnRegressor,
    SupportVectorRegressor,
)
from safeds_lite.ml.classical.regression._regressor import Regressor

__all__ = [
    "AdaBoostRegressor",
    "AveragingRegressor",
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
