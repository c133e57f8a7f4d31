"""Scores for predictions."""

from safeds_lite.ml.metrics._bootstrap import ConfidenceInterval
from safeds_lite.ml.metrics._classification_metrics import ClassificationMetrics
from safeds_lite.ml.metrics._confusion_matrix import ConfusionMatrix
from safeds_lite.ml.metrics._metric import ClassifierMetric, RegressorMetric
from safeds_lite.ml.metrics._regression_metrics import RegressionMetrics
from safeds_lite.ml.metrics._thresholds import BestThreshold

__all__ = [
    "BestThreshold",
    "ClassificationMetrics",
    "ClassifierMetric",
    "ConfidenceInterval",
    "ConfusionMatrix",
    "RegressionMetrics",
    "RegressorMetric",
]
