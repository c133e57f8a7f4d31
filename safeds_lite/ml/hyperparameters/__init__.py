"""Values to search among."""

from safeds_lite.ml.hyperparameters._choice import Choice

__all__ = ["Choice"]
