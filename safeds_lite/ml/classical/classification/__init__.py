"""Models that predict a class."""

from safeds_lite.ml.classical.classification._classifier import Classifier
from safeds_lite.ml.classical.classification._models import (
    AdaBoostClassifier,
    AveragingClassifier,
    DecisionTreeClassifier,
    ExtraTreesClassifier,
    GradientBoostingClassifier,
    KNearestNeighborsClassifier,
    LogisticClassifier,
    NaiveBayesClassifier,
    RandomForestClassifier,
    SklearnClassifier,
    SupportVectorClassifier,
)

__all__ = [
    "AdaBoostClassifier",
    "AveragingClassifier",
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
