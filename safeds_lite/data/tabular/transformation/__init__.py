"""Transformers, which learn a change from one table and apply it to others."""

from safeds_lite.data.tabular.transformation._auto_preprocessor import AutoPreprocessor
from safeds_lite.data.tabular.transformation._base import InvertibleTableTransformer, TableTransformer
from safeds_lite.data.tabular.transformation._composite import FunctionalTableTransformer, SequentialTableTransformer
from safeds_lite.data.tabular.transformation._discretizer import Discretizer
from safeds_lite.data.tabular.transformation._encoders import LabelEncoder, OneHotEncoder
from safeds_lite.data.tabular.transformation._imputers import KNearestNeighborsImputer, SimpleImputer
from safeds_lite.data.tabular.transformation._learning_step import LearningStep
from safeds_lite.data.tabular.transformation._scalers import RangeScaler, RobustScaler, StandardScaler
from safeds_lite.data.tabular.transformation._sklearn_transformer import SklearnTransformer
from safeds_lite.data.tabular.transformation._target_encoder import TargetEncoder
from safeds_lite.data.tabular.transformation._text_encoder import TextEncoder
from safeds_lite.data.tabular.transformation._warnings import IdentifierWarning, UnseenValueWarning

__all__ = [
    "AutoPreprocessor",
    "Discretizer",
    "FunctionalTableTransformer",
    "IdentifierWarning",
    "InvertibleTableTransformer",
    "KNearestNeighborsImputer",
    "LabelEncoder",
    "LearningStep",
    "OneHotEncoder",
    "RangeScaler",
    "RobustScaler",
    "SequentialTableTransformer",
    "SimpleImputer",
    "SklearnTransformer",
    "StandardScaler",
    "TableTransformer",
    "TargetEncoder",
    "TextEncoder",
    "UnseenValueWarning",
]
