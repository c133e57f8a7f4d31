"""The scikit-learn estimators that an export may contain. Saved files name these modules, so they never move."""

from safeds_lite.ml.classical.estimators._blends import BlendClassifier, BlendRegressor
from safeds_lite.ml.classical.estimators._calibrated import CalibratedClassifier
from safeds_lite.ml.classical.estimators._sparse_steps import SparseSteps
from safeds_lite.ml.classical.estimators.adapters import AdaptedClassifier, AdaptedRegressor
from safeds_lite.ml.classical.estimators.scaled import ScaledSVR
from safeds_lite.ml.classical.estimators.temperature import TemperatureClassifier
from safeds_lite.ml.classical.estimators.threshold import ThresholdClassifier

__all__ = [
    "AdaptedClassifier",
    "AdaptedRegressor",
    "BlendClassifier",
    "BlendRegressor",
    "CalibratedClassifier",
    "ScaledSVR",
    "SparseSteps",
    "TemperatureClassifier",
    "ThresholdClassifier",
]
