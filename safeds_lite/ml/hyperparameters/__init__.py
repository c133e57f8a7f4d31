"""Values to search among."""

from safeds_lite._choice import Choice

__all__ = ["Choice"]
