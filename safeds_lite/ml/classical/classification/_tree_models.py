"""The classifiers that are made of trees. Each is its hyperparameters and one mapping to scikit-learn."""

from __future__ import annotations

from typing import Annotated

from sklearn import ensemble, tree

from safeds_lite._choice import Choice
from safeds_lite._estimators import Native
from safeds_lite._plotting import Plot, Theme
from safeds_lite._validation import AtLeast
from safeds_lite.data.labeled._rows import TrainingRows
from safeds_lite.ml._core import _stages
from safeds_lite.ml.classical import _families
from safeds_lite.ml.classical._families import options
from safeds_lite.ml.classical._hyperparameters import ClassWeight, Count, NonNegative, OptionalCount, Positive, Share
from safeds_lite.ml.classical._supervised_model import fit_of, recipe_of
from safeds_lite.ml.classical._tree_plot import plot_tree
from safeds_lite.ml.classical.classification._classifier import Classifier


class AdaBoostClassifier(Classifier):
    """Small classifiers, by default trees of one question, each fitted on what the earlier ones got wrong.

    Parameters
    ----------
    learner
        The small model to fit again and again, without steps or a threshold of its own.
    max_learner_count
        The most learners to fit. Fitting stops early once they are perfect.
    learning_rate
        How much each round counts. A lower rate needs more rounds, and is often more exact.
    random_seed
        The same data and seed give the same model.

    Examples
    --------
    >>> from safeds_lite import TabularDataset
    >>> rows = TabularDataset({"size": [1, 2, 8, 9], "kind": ["cat", "cat", "cow", "cow"]}, "kind")
    >>> AdaBoostClassifier().fit(rows).accuracy(rows)
    1.0
    """

    learner: Classifier | Choice[Classifier | None] | None = None
    max_learner_count: Count = 50
    learning_rate: Positive = 1.0

    _staging = "max_learner_count", _stages.of_boosting

    def build_estimator(self) -> ensemble.AdaBoostClassifier:
        """Map the hyperparameters to scikit-learn's estimator."""
        return ensemble.AdaBoostClassifier(_families.learner_estimator(self.learner), **options(self))

    def _check(self, rows: TrainingRows) -> None:
        if isinstance(self.learner, Classifier):
            recipe_of(self.learner).blueprint.check(rows)


class DecisionTreeClassifier(Classifier):
    """One tree of yes-or-no questions about single features.

    Parameters
    ----------
    max_depth
        The most questions on the way to a leaf, or None for no limit.
    min_sample_count_in_leaves
        The fewest training rows in a leaf. More give a smoother model.
    class_weight
        "balanced" gives each class the same total weight, and a dictionary gives a weight for each label.
    random_seed
        The same data and seed give the same model.

    Examples
    --------
    >>> from safeds_lite import TabularDataset
    >>> rows = TabularDataset({"size": [1, 2, 8, 9], "kind": ["cat", "cat", "cow", "cow"]}, "kind")
    >>> DecisionTreeClassifier(max_depth=3).fit(rows).accuracy(rows)
    1.0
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
        """Draw the fitted tree's first `max_depth` questions. Values are those after any preprocessing."""
        return plot_tree(fit_of(self), max_depth, theme)


class ExtraTreesClassifier(Classifier):
    """A forest whose trees ask at random split points, which is quicker and smoother than a random forest.

    Parameters
    ----------
    tree_count
        The number of trees.
    feature_ratio
        The share of the features that each question chooses among.
    max_depth
        The most questions on the way to a leaf, or None for no limit.
    min_sample_count_in_leaves
        The fewest training rows in a leaf. More give a smoother model.
    class_weight
        "balanced" gives each class the same total weight, and a dictionary gives a weight for each label.
    random_seed
        The same data and seed give the same model.

    Examples
    --------
    >>> from safeds_lite import TabularDataset
    >>> rows = TabularDataset({"size": [1, 2, 8, 9], "kind": ["cat", "cat", "cow", "cow"]}, "kind")
    >>> ExtraTreesClassifier(tree_count=20).fit(rows).accuracy(rows)
    1.0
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


class GradientBoostingClassifier(Classifier):
    """Trees that each correct the errors of those before: scikit-learn's histogram version.

    Parameters
    ----------
    tree_count
        The number of trees.
    learning_rate
        How much each round counts. A lower rate needs more rounds, and is often more exact.
    max_depth
        The most questions on the way to a leaf, or None for no limit.
    max_leaf_count
        The most leaves of a tree. More find finer interactions.
    min_sample_count_in_leaves
        The fewest training rows in a leaf. By default 20, or a tenth of the rows if there are under 200.
    feature_ratio
        The share of the features that each question chooses among.
    l2_penalty
        Draws the values of small leaves toward zero. Without it, boosting breaks down on a very rare class.
    class_weight
        "balanced" gives each class the same total weight, and a dictionary gives a weight for each label.
    random_seed
        The same data and seed give the same model.

    Examples
    --------
    >>> from safeds_lite import TabularDataset
    >>> rows = TabularDataset({"size": [1, 2, 8, 9], "kind": ["cat", "cat", "cow", "cow"]}, "kind")
    >>> GradientBoostingClassifier(tree_count=30).fit(rows).accuracy(rows)
    1.0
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


class RandomForestClassifier(Classifier):
    """Many decision trees that vote on the class.

    Parameters
    ----------
    tree_count
        The number of trees.
    max_depth
        The most questions on the way to a leaf, or None for no limit.
    min_sample_count_in_leaves
        The fewest training rows in a leaf. More give a smoother model.
    class_weight
        "balanced" gives each class the same total weight, and a dictionary gives a weight for each label.
    random_seed
        The same data and seed give the same model.

    Examples
    --------
    >>> from safeds_lite import TabularDataset
    >>> rows = TabularDataset({"size": [1, 2, 8, 9], "kind": ["cat", "cat", "cow", "cow"]}, "kind")
    >>> RandomForestClassifier(tree_count=20).fit(rows).accuracy(rows)
    1.0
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
