"""Reports on a fitted model."""

from safeds_lite.ml.evaluation._explanation_table import Explanation
from safeds_lite.ml.evaluation._importance import FeatureImportance
from safeds_lite.ml.evaluation._report import ClassificationReport, RegressionReport

__all__ = ["ClassificationReport", "Explanation", "FeatureImportance", "RegressionReport"]
