"""Folds, and the one way to try models on them, which tuning, search and comparison share."""
