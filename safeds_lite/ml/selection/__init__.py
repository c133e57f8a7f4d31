"""Honest ways to score models and to choose among them."""

from safeds_lite.ml.selection._comparison import Leaderboard, compare_models
from safeds_lite.ml.selection._cross_validation import CrossValidation, cross_validate
from safeds_lite.ml.selection._model_evaluation import ModelEvaluation, evaluate_models
from safeds_lite.ml.selection._warnings import LeakWarning

__all__ = [
    "CrossValidation",
    "Leaderboard",
    "LeakWarning",
    "ModelEvaluation",
    "compare_models",
    "cross_validate",
    "evaluate_models",
]
