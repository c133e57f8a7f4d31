"""Transformers, which learn a change from one table and apply it to others."""

from safeds_lite.data.tabular.transformation._auto_preprocessor import AutoPreprocessor
from safeds_lite.data.tabular.transformation._base import InvertibleTableTransformer, TableTransformer
from safeds_lite.data.tabular.transformation._warnings import IdentifierWarning, UnseenValueWarning

__all__ = [
    "AutoPreprocessor",
    "IdentifierWarning",
    "InvertibleTableTransformer",
    "TableTransformer",
    "UnseenValueWarning",
]
