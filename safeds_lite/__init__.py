"""Immutable tables over pandas, and models and metrics over scikit-learn."""
