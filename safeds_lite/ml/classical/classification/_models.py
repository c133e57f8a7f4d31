"""The classifiers. Each is its hyperparameters and one mapping to scikit-learn."""

from __future__ import annotations

from dataclasses import field
from typing import Annotated, Any, Literal

from sklearn import ensemble, linear_model, naive_bayes, neighbors, svm, tree
from sklearn.model_selection import FixedThresholdClassifier, TunedThresholdClassifierCV

from safeds_lite._validation import AtLeast
from safeds_lite.data.labeled._labels import Labels, find_class
from safeds_lite.data.labeled.containers import TabularDataset
from safeds_lite.ml.classical._bases import (
    AdaBoostBase,
    AveragingBase,
    DecisionTreeBase,
    ExtraTreesBase,
    ForestBase,
    GradientBoostingBase,
    NearestNeighborsBase,
    Positive,
    SupportVectorBase,
)
from safeds_lite.ml.classical._foreign import ForeignBase
from safeds_lite.ml.classical._linear import LinearBase
from safeds_lite.ml.classical.classification._classifier import Classifier
from safeds_lite.ml.classical.estimators import ThresholdClassifier
from safeds_lite.ml.hyperparameters import Choice

_ClassWeight = Literal["balanced"] | dict[Any, float] | None


class _Weighted(Classifier):
    """Takes a weight for each class: "balanced" gives each the same total, and a dictionary names them."""

    class_weight: Annotated[_ClassWeight | Choice[_ClassWeight], AtLeast(0)] = None

    def _read_target(self, dataset: TabularDataset) -> tuple[Labels, Any]:
        labels, positive_class = super()._read_target(dataset)
        for label in self.class_weight if isinstance(self.class_weight, dict) else ():
            find_class(label, labels.classes, role="class_weight's class")
        return labels, positive_class


class AdaBoostClassifier(AdaBoostBase, Classifier):
    """Small classifiers, by default trees of one question, each fitted on what the earlier ones got wrong."""

    learner: Classifier | Choice[Classifier | None] | None = None

    def _build(self) -> ensemble.AdaBoostClassifier:
        return ensemble.AdaBoostClassifier(**self._options(self.learner))


class AveragingClassifier(AveragingBase, Classifier):
    """The mean of the probabilities of several classifiers."""

    models: list[Classifier] = field(kw_only=False)

    _weighs_classes_by_position = True

    def _read_target(self, dataset: TabularDataset) -> tuple[Labels, Any]:
        for model in self.models:
            model._read_target(dataset)
        return super()._read_target(dataset)

    def _build(self) -> ensemble.VotingClassifier:
        return ensemble.VotingClassifier([], voting="soft")


class DecisionTreeClassifier(DecisionTreeBase, _Weighted):
    """One tree of yes-or-no questions about single features."""

    def _build(self) -> tree.DecisionTreeClassifier:
        return tree.DecisionTreeClassifier(**self._shape(), class_weight=self.class_weight)


class ExtraTreesClassifier(ExtraTreesBase, _Weighted):
    """A forest whose trees ask at random split points, which is quicker and smoother than a random forest."""

    def _build(self) -> ensemble.ExtraTreesClassifier:
        return ensemble.ExtraTreesClassifier(self.tree_count, **self._shape(), class_weight=self.class_weight)


class GradientBoostingClassifier(GradientBoostingBase, _Weighted):
    """Trees that each correct the errors of those before: scikit-learn's histogram version."""

    _weighs_classes_by_position = True

    def _build(self) -> ensemble.HistGradientBoostingClassifier:
        return ensemble.HistGradientBoostingClassifier(**self._options(), class_weight=self.class_weight)


class KNearestNeighborsClassifier(NearestNeighborsBase, Classifier):
    """A vote of the nearest training rows. Scale the features first."""

    def _build(self) -> neighbors.KNeighborsClassifier:
        return neighbors.KNeighborsClassifier(self.neighbor_count)


class LogisticClassifier(LinearBase, _Weighted):
    """Logistic regression. A smaller `c` keeps the weights smaller."""

    c: Positive = 1.0

    _matrix_order = "C"

    def _build(self) -> linear_model.LogisticRegression:
        # On unscaled features, scikit-learn's 100 steps stop far from the solution.
        return linear_model.LogisticRegression(C=self.c, class_weight=self.class_weight, max_iter=10_000)


class NaiveBayesClassifier(Classifier):
    """Takes the features to be independent, and normally distributed within each class."""

    def _build(self) -> naive_bayes.GaussianNB:
        return naive_bayes.GaussianNB()


class RandomForestClassifier(ForestBase, _Weighted):
    """Many decision trees that vote on the class.

    >>> from safeds_lite import Table
    >>> rows = Table({"size": [1, 2, 8, 9], "kind": ["cat", "cat", "cow", "cow"]})
    >>> model = RandomForestClassifier(tree_count=20).fit(rows.to_tabular_dataset("kind"))
    >>> model.predict(Table({"size": [10]})).target.to_list()
    ['cow']
    """

    def _build(self) -> ensemble.RandomForestClassifier:
        return ensemble.RandomForestClassifier(self.tree_count, **self._shape(), class_weight=self.class_weight)


class SklearnClassifier(ForeignBase, Classifier):
    """Any scikit-learn classifier, a Pipeline or LightGBM too, as a model. The one passed in is never changed."""

    @property
    def _has_inner_threshold(self) -> bool:
        estimator = self.estimator
        wrappers = FixedThresholdClassifier, TunedThresholdClassifierCV, ThresholdClassifier
        return any(isinstance(part, wrappers) for part in (estimator, *estimator.get_params().values()))


class SupportVectorClassifier(SupportVectorBase, _Weighted):
    """The boundary with the widest margin between the classes. Scale the features first; slow past 20,000 rows."""

    def _build(self) -> svm.SVC:
        return svm.SVC(**self._options(), class_weight=self.class_weight, break_ties=True)
