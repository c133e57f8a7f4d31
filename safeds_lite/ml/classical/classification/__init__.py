"""Models that predict a class."""

from safeds_lite.ml.classical.classification._blend import BlendingClassifier
from safeds_lite.ml.classical.classification._classifier import Classifier
from safeds_lite.ml.classical.classification._models import (
    AveragingClassifier,
    KNearestNeighborsClassifier,
    LogisticClassifier,
    NaiveBayesClassifier,
    SklearnClassifier,
    SupportVectorClassifier,
)
from safeds_lite.ml.classical.classification._tree_models import (
    AdaBoostClassifier,
    DecisionTreeClassifier,
    ExtraTreesClassifier,
    GradientBoostingClassifier,
    RandomForestClassifier,
)

__all__ = [
    "AdaBoostClassifier",
    "AveragingClassifier",
    "BlendingClassifier",
    "Classifier",
    "DecisionTreeClassifier",
    "ExtraTreesClassifier",
    "GradientBoostingClassifier",
    "KNearestNeighborsClassifier",
    "LogisticClassifier",
    "NaiveBayesClassifier",
    "RandomForestClassifier",
    "SklearnClassifier",
    "SupportVectorClassifier",
]
