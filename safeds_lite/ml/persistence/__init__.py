"""Saving models and transformers, and loading them without running anything that a file asks for."""

from safeds_lite.ml.persistence._archive import load_model, load_transformer, save

__all__ = ["load_model", "load_transformer", "save"]
