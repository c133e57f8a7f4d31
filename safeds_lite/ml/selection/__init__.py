"""Honest ways to score models and to choose among them."""

from safeds_lite.ml.selection._comparison import Leaderboard, compare_models
from safeds_lite.ml.selection._cross_validation import CrossValidation, cross_validate

__all__ = ["CrossValidation", "Leaderboard", "compare_models", "cross_validate"]
