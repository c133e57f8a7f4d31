"""The classifiers that are made of trees. Each is its hyperparameters and one mapping to scikit-learn."""

from __future__ import annotations

from typing import Annotated

from sklearn import ensemble, tree

from safeds_lite._choice import Choice
from safeds_lite._docs import documented
from safeds_lite._estimators import Native
from safeds_lite._plotting import Plot, Theme
from safeds_lite._validation import AtLeast
from safeds_lite.data.labeled._rows import TrainingRows
from safeds_lite.ml._core import _stages
from safeds_lite.ml.classical import _families
from safeds_lite.ml.classical._families import options
from safeds_lite.ml.classical._hyperparameters import ClassWeight, Count, NonNegative, OptionalCount, Positive, Share
from safeds_lite.ml.classical._supervised_model import fit_of
from safeds_lite.ml.classical._texts import TEXTS
from safeds_lite.ml.classical._tree_plot import plot_tree
from safeds_lite.ml.classical.classification._classifier import Classifier


@documented(TEXTS)
class AdaBoostClassifier(Classifier):
    """Small classifiers, by default trees of one question, each fitted on what the earlier ones got wrong.

    Parameters
    ----------
    learner
        $learner
    max_learner_count
        $max_learner_count
    learning_rate
        $learning_rate
    random_seed
        $random_seed

    Examples
    --------
    $animals
    >>> model = AdaBoostClassifier().fit(animals)
    >>> model.predict({"size": 8}).target.to_list()
    ['cow']
    """

    learner: Classifier | Choice[Classifier | None] | None = None
    max_learner_count: Count = 50
    learning_rate: Positive = 1.0

    _staging = "max_learner_count", _stages.of_boosting
    _check = _families.check_learner

    def build_estimator(self) -> ensemble.AdaBoostClassifier:
        """Map the hyperparameters to scikit-learn's estimator."""
        return ensemble.AdaBoostClassifier(_families.learner_estimator(self.learner), **options(self))


@documented(TEXTS)
class DecisionTreeClassifier(Classifier):
    """One tree of yes-or-no questions about single features.

    Parameters
    ----------
    max_depth
        $max_depth
    min_sample_count_in_leaves
        $min_sample_count_in_leaves
    class_weight
        $class_weight
    random_seed
        $random_seed

    Examples
    --------
    $animals
    >>> model = DecisionTreeClassifier(max_depth=3).fit(animals)
    >>> model.predict({"size": 8}).target.to_list()
    ['cow']
    """

    max_depth: OptionalCount = None
    min_sample_count_in_leaves: Count = 1
    class_weight: ClassWeight = None

    _matrix = _families.TREE_MATRIX
    _learner = "trees"

    def build_estimator(self) -> tree.DecisionTreeClassifier:
        """Map the hyperparameters to scikit-learn's estimator."""
        return tree.DecisionTreeClassifier(**options(self))

    def plot(self, *, max_depth: int = 3, theme: Theme = "light") -> Plot:
        """Draw the first questions of the fitted tree. Their values are those after any preprocessing.

        Parameters
        ----------
        max_depth
            $drawn_depth
        theme
            $theme

        Examples
        --------
        $animals
        >>> DecisionTreeClassifier().fit(animals).plot(max_depth=2).to_png_file("tree.png")
        """
        return plot_tree(fit_of(self), max_depth, theme)


@documented(TEXTS)
class ExtraTreesClassifier(Classifier):
    """A forest whose trees ask at random split points, which is quicker and smoother than a random forest.

    Parameters
    ----------
    tree_count
        $tree_count
    feature_ratio
        $feature_ratio
    max_depth
        $max_depth
    min_sample_count_in_leaves
        $min_sample_count_in_leaves
    class_weight
        $class_weight
    random_seed
        $random_seed

    Examples
    --------
    $animals
    >>> model = ExtraTreesClassifier(tree_count=20).fit(animals)
    >>> model.predict({"size": 8}).target.to_list()
    ['cow']
    """

    tree_count: Count = 100
    feature_ratio: Share = 0.4
    max_depth: OptionalCount = None
    min_sample_count_in_leaves: Count = 1
    class_weight: ClassWeight = None

    _matrix = _families.TREE_MATRIX
    _learner = "trees"
    _staging = "tree_count", _stages.of_forest

    def build_estimator(self) -> ensemble.ExtraTreesClassifier:
        """Map the hyperparameters to scikit-learn's estimator."""
        return ensemble.ExtraTreesClassifier(**options(self))


@documented(TEXTS)
class GradientBoostingClassifier(Classifier):
    """Trees that each correct the errors of those before: scikit-learn's histogram version.

    Parameters
    ----------
    tree_count
        $tree_count
    learning_rate
        $learning_rate
    max_depth
        $max_depth
    max_leaf_count
        $max_leaf_count
    min_sample_count_in_leaves
        $boosting_leaf_size
    feature_ratio
        $feature_ratio
    l2_penalty
        Draws the values of small leaves toward zero. Without it, boosting breaks down on a very rare class.
    class_weight
        $class_weight
    random_seed
        $random_seed

    Examples
    --------
    $animals
    >>> model = GradientBoostingClassifier(tree_count=30).fit(animals)
    >>> model.predict({"size": 8}).target.to_list()
    ['cow']
    """

    tree_count: Count = 100
    learning_rate: Positive = 0.1
    max_depth: OptionalCount = None
    max_leaf_count: Annotated[int | Choice[int], AtLeast(2)] = 31
    min_sample_count_in_leaves: OptionalCount = None
    feature_ratio: Share = 1.0
    l2_penalty: NonNegative = 1.0
    class_weight: ClassWeight = None

    _learner = "trees"
    _staging = "tree_count", _stages.of_boosting

    def build_estimator(self) -> ensemble.HistGradientBoostingClassifier:
        """Map the hyperparameters to scikit-learn's estimator."""
        return ensemble.HistGradientBoostingClassifier(**_families.boosting_options(self))

    def _build_for(self, rows: TrainingRows | None) -> Native:
        estimator = super()._build_for(rows)
        return estimator if self.min_sample_count_in_leaves else _families.with_leaves_for(estimator, rows)


@documented(TEXTS)
class RandomForestClassifier(Classifier):
    """Many decision trees that vote on the class.

    Parameters
    ----------
    tree_count
        $tree_count
    max_depth
        $max_depth
    min_sample_count_in_leaves
        $min_sample_count_in_leaves
    class_weight
        $class_weight
    random_seed
        $random_seed

    Examples
    --------
    $animals
    >>> model = RandomForestClassifier(tree_count=20).fit(animals)
    >>> model.predict({"size": 8}).target.to_list()
    ['cow']
    """

    tree_count: Count = 100
    max_depth: OptionalCount = None
    min_sample_count_in_leaves: Count = 1
    class_weight: ClassWeight = None

    _matrix = _families.TREE_MATRIX
    _learner = "trees"
    _staging = "tree_count", _stages.of_forest

    def build_estimator(self) -> ensemble.RandomForestClassifier:
        """Map the hyperparameters to scikit-learn's estimator."""
        return ensemble.RandomForestClassifier(**options(self))
