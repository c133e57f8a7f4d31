"""The regressors that are made of trees. Each is its hyperparameters and one mapping to scikit-learn."""

from __future__ import annotations

from typing import Annotated

from sklearn import ensemble, tree

from safeds_lite._choice import Choice
from safeds_lite._estimators import Native
from safeds_lite._plotting import Plot, Theme
from safeds_lite._validation import AtLeast
from safeds_lite.data.labeled._rows import TrainingRows
from safeds_lite.ml._core import _stages
from safeds_lite.ml.classical import _families, _units
from safeds_lite.ml.classical._families import options
from safeds_lite.ml.classical._hyperparameters import Count, NonNegative, OptionalCount, Positive, Share
from safeds_lite.ml.classical._supervised_model import fit_of, recipe_of
from safeds_lite.ml.classical._tree_plot import plot_tree
from safeds_lite.ml.classical.regression._regressor import Regressor


class AdaBoostRegressor(Regressor):
    """Small regressors, by default shallow trees, each fitted on the rows that the earlier ones missed most.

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
    >>> rows = TabularDataset({"size": range(40), "price": range(0, 400, 10)}, "price")
    >>> AdaBoostRegressor().fit(rows).coefficient_of_determination(rows) > 0.9
    True
    """

    learner: Regressor | Choice[Regressor | None] | None = None
    max_learner_count: Count = 50
    learning_rate: Positive = 1.0

    _staging = "max_learner_count", _units.stages_in_own_unit(_stages.of_boosting)

    def build_estimator(self) -> ensemble.AdaBoostRegressor:
        """Map the hyperparameters to scikit-learn's estimator."""
        return ensemble.AdaBoostRegressor(_families.learner_estimator(self.learner), **options(self))

    def _check(self, rows: TrainingRows) -> None:
        if isinstance(self.learner, Regressor):
            recipe_of(self.learner).blueprint.check(rows)

    def _build_for(self, rows: TrainingRows | None) -> Native:
        return _units.for_any_unit(super()._build_for(rows), rows)


class DecisionTreeRegressor(Regressor):
    """One tree of yes-or-no questions about single features.

    Parameters
    ----------
    max_depth
        The most questions on the way to a leaf, or None for no limit.
    min_sample_count_in_leaves
        The fewest training rows in a leaf. More give a smoother model.
    random_seed
        The same data and seed give the same model.

    Examples
    --------
    >>> from safeds_lite import TabularDataset
    >>> rows = TabularDataset({"size": range(40), "price": range(0, 400, 10)}, "price")
    >>> DecisionTreeRegressor(max_depth=3).fit(rows).coefficient_of_determination(rows) > 0.9
    True
    """

    max_depth: OptionalCount = None
    min_sample_count_in_leaves: Count = 5

    _matrix = _families.TREE_MATRIX
    _learner = "trees"

    def build_estimator(self) -> tree.DecisionTreeRegressor:
        """Map the hyperparameters to scikit-learn's estimator."""
        return tree.DecisionTreeRegressor(**options(self))

    def plot(self, *, max_depth: int = 3, theme: Theme = "light") -> Plot:
        """Draw the fitted tree's first `max_depth` questions. Values are those after any preprocessing."""
        return plot_tree(fit_of(self), max_depth, theme)

    def _build_for(self, rows: TrainingRows | None) -> Native:
        return _units.for_any_unit(super()._build_for(rows), rows)


class ExtraTreesRegressor(Regressor):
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
    random_seed
        The same data and seed give the same model.

    Examples
    --------
    >>> from safeds_lite import TabularDataset
    >>> rows = TabularDataset({"size": range(40), "price": range(0, 400, 10)}, "price")
    >>> ExtraTreesRegressor(tree_count=20).fit(rows).coefficient_of_determination(rows) > 0.9
    True
    """

    tree_count: Count = 100
    feature_ratio: Share = 0.4
    max_depth: OptionalCount = None
    min_sample_count_in_leaves: Count = 1

    _matrix = _families.TREE_MATRIX
    _learner = "trees"
    _staging = "tree_count", _units.stages_in_own_unit(_stages.of_forest)

    def build_estimator(self) -> ensemble.ExtraTreesRegressor:
        """Map the hyperparameters to scikit-learn's estimator."""
        return ensemble.ExtraTreesRegressor(**options(self))

    def _build_for(self, rows: TrainingRows | None) -> Native:
        return _units.for_any_unit(super()._build_for(rows), rows)


class GradientBoostingRegressor(Regressor):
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
        Draws the values of small leaves toward zero.
    random_seed
        The same data and seed give the same model.

    Examples
    --------
    >>> from safeds_lite import TabularDataset
    >>> rows = TabularDataset({"size": range(40), "price": range(0, 400, 10)}, "price")
    >>> GradientBoostingRegressor(tree_count=30).fit(rows).coefficient_of_determination(rows) > 0.9
    True
    """

    tree_count: Count = 100
    learning_rate: Positive = 0.1
    max_depth: OptionalCount = None
    max_leaf_count: Annotated[int | Choice[int], AtLeast(2)] = 31
    min_sample_count_in_leaves: OptionalCount = None
    feature_ratio: Share = 1.0
    l2_penalty: NonNegative = 0.0

    _learner = "trees"
    _staging = "tree_count", _units.stages_in_own_unit(_stages.of_boosting)

    def build_estimator(self) -> ensemble.HistGradientBoostingRegressor:
        """Map the hyperparameters to scikit-learn's estimator."""
        return ensemble.HistGradientBoostingRegressor(**_families.boosting_options(self))

    def _build_for(self, rows: TrainingRows | None) -> Native:
        estimator = super()._build_for(rows)
        suited = estimator if self.min_sample_count_in_leaves else _families.with_leaves_for(estimator, rows)
        return _units.for_any_unit(suited, rows)


class RandomForestRegressor(Regressor):
    """The mean of many decision trees.

    Parameters
    ----------
    tree_count
        The number of trees.
    max_depth
        The most questions on the way to a leaf, or None for no limit.
    min_sample_count_in_leaves
        The fewest training rows in a leaf. More give a smoother model.
    random_seed
        The same data and seed give the same model.

    Examples
    --------
    >>> from safeds_lite import TabularDataset
    >>> rows = TabularDataset({"size": range(40), "price": range(0, 400, 10)}, "price")
    >>> RandomForestRegressor(tree_count=20).fit(rows).coefficient_of_determination(rows) > 0.9
    True
    """

    tree_count: Count = 100
    max_depth: OptionalCount = None
    min_sample_count_in_leaves: Count = 5

    _matrix = _families.TREE_MATRIX
    _learner = "trees"
    _staging = "tree_count", _units.stages_in_own_unit(_stages.of_forest)

    def build_estimator(self) -> ensemble.RandomForestRegressor:
        """Map the hyperparameters to scikit-learn's estimator."""
        return ensemble.RandomForestRegressor(**options(self))

    def _build_for(self, rows: TrainingRows | None) -> Native:
        return _units.for_any_unit(super()._build_for(rows), rows)
