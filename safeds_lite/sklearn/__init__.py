"""Estimators and metrics for those who stay in scikit-learn."""

from safeds_lite.ml.classical.estimators import ThresholdClassifier
from safeds_lite.sklearn._automatic import AutoClassifier, AutoRegressor
from safeds_lite.sklearn._preprocessor import AutoPreprocessor

__all__ = ["AutoClassifier", "AutoPreprocessor", "AutoRegressor", "ThresholdClassifier"]
