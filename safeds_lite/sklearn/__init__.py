"""Estimators and metrics for those who stay in scikit-learn."""
