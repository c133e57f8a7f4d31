"""The regressors that are made of trees. Each is its hyperparameters and one mapping to scikit-learn."""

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
from safeds_lite.ml.classical import _families, _units
from safeds_lite.ml.classical._families import options
from safeds_lite.ml.classical._hyperparameters import Count, NonNegative, OptionalCount, Positive, Share
from safeds_lite.ml.classical._supervised_model import fit_of
from safeds_lite.ml.classical._texts import TEXTS
from safeds_lite.ml.classical._tree_plot import plot_tree
from safeds_lite.ml.classical.regression._regressor import Regressor


@documented(TEXTS)
class AdaBoostRegressor(Regressor):
    """Small regressors, by default shallow trees, each fitted on the rows that the earlier ones missed most.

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
    $flats
    >>> model = AdaBoostRegressor().fit(flats)
    >>> round(model.predict({"size": 20}).target[0], -2)
    200.0
    """

    learner: Regressor | Choice[Regressor | None] | None = None
    max_learner_count: Count = 50
    learning_rate: Positive = 1.0

    _staging = "max_learner_count", _units.stages_in_own_unit(_stages.of_boosting)
    _check = _families.check_learner

    def build_estimator(self) -> ensemble.AdaBoostRegressor:
        """Map the hyperparameters to scikit-learn's estimator."""
        return ensemble.AdaBoostRegressor(_families.learner_estimator(self.learner), **options(self))

    def _build_for(self, rows: TrainingRows | None) -> Native:
        return _units.for_any_unit(super()._build_for(rows), rows)


@documented(TEXTS)
class DecisionTreeRegressor(Regressor):
    """One tree of yes-or-no questions about single features.

    Parameters
    ----------
    max_depth
        $max_depth
    min_sample_count_in_leaves
        $min_sample_count_in_leaves
    random_seed
        $random_seed

    Examples
    --------
    $flats
    >>> model = DecisionTreeRegressor(max_depth=3).fit(flats)
    >>> round(model.predict({"size": 20}).target[0], -2)
    200.0
    """

    max_depth: OptionalCount = None
    min_sample_count_in_leaves: Count = 5

    _matrix = _families.TREE_MATRIX
    _learner = "trees"

    def build_estimator(self) -> tree.DecisionTreeRegressor:
        """Map the hyperparameters to scikit-learn's estimator."""
        return tree.DecisionTreeRegressor(**options(self))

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
        $flats
        >>> DecisionTreeRegressor().fit(flats).plot(max_depth=2).to_png_file("tree.png")
        """
        return plot_tree(fit_of(self), max_depth, theme)

    def _build_for(self, rows: TrainingRows | None) -> Native:
        return _units.for_any_unit(super()._build_for(rows), rows)


@documented(TEXTS)
class ExtraTreesRegressor(Regressor):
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
    random_seed
        $random_seed

    Examples
    --------
    $flats
    >>> model = ExtraTreesRegressor(tree_count=20).fit(flats)
    >>> round(model.predict({"size": 20}).target[0], -2)
    200.0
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


@documented(TEXTS)
class GradientBoostingRegressor(Regressor):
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
        Draws the values of small leaves toward zero.
    random_seed
        $random_seed

    Examples
    --------
    $flats
    >>> model = GradientBoostingRegressor(tree_count=30).fit(flats)
    >>> round(model.predict({"size": 20}).target[0], -2)
    200.0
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


@documented(TEXTS)
class RandomForestRegressor(Regressor):
    """The mean of many decision trees.

    Parameters
    ----------
    tree_count
        $tree_count
    max_depth
        $max_depth
    min_sample_count_in_leaves
        $min_sample_count_in_leaves
    random_seed
        $random_seed

    Examples
    --------
    $flats
    >>> model = RandomForestRegressor(tree_count=20).fit(flats)
    >>> round(model.predict({"size": 20}).target[0], -2)
    200.0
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
