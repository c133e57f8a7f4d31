"""The other classifiers. Each is its hyperparameters and one mapping to scikit-learn."""

from __future__ import annotations

from dataclasses import field
from typing import ClassVar, Self

from sklearn import ensemble, linear_model, naive_bayes, neighbors, svm
from sklearn.model_selection import FixedThresholdClassifier, TunedThresholdClassifierCV

from safeds_lite._choice import Choice
from safeds_lite._docs import documented
from safeds_lite._estimators import Native, parts_of
from safeds_lite.data.labeled._rows import TrainingRows
from safeds_lite.data.labeled.containers import TabularDataset
from safeds_lite.data.tabular.containers import Table
from safeds_lite.ml._core import _stages
from safeds_lite.ml._core._inputs import Matrix
from safeds_lite.ml.classical import _averaging, _families, _foreign, _hyperparameters, _linear
from safeds_lite.ml.classical._families import options
from safeds_lite.ml.classical._hyperparameters import ClassWeight, Count, Positive
from safeds_lite.ml.classical._supervised_model import fit_of
from safeds_lite.ml.classical._texts import TEXTS
from safeds_lite.ml.classical.classification._classifier import Classifier
from safeds_lite.ml.classical.estimators import ThresholdClassifier


@documented(TEXTS)
class AveragingClassifier(Classifier):
    """The mean of the probabilities of several classifiers.

    Parameters
    ----------
    models
        $averaged_models
    random_seed
        $random_seed

    Examples
    --------
    $animals
    >>> model = AveragingClassifier([LogisticClassifier(), NaiveBayesClassifier()]).fit(animals)
    >>> model.predict({"size": 8}).target.to_list()
    ['cow']
    """

    models: list[Classifier] = field(kw_only=False)

    _settle = _averaging.settle
    _check = _averaging.check
    _passes = _averaging.passes

    def build_estimator(self) -> ensemble.VotingClassifier:
        """Map the hyperparameters to scikit-learn's estimator."""
        return self._build_for(None)

    def _build_for(self, rows: TrainingRows | None) -> Native:
        return ensemble.VotingClassifier(_averaging.voters(self, rows), voting="soft")


@documented(TEXTS)
class KNearestNeighborsClassifier(Classifier):
    """A vote of the nearest training rows. Scale the features first. It takes no row weights.

    Parameters
    ----------
    neighbor_count
        $neighbor_count
    random_seed
        $random_seed

    Examples
    --------
    $animals
    >>> model = KNearestNeighborsClassifier(3).fit(animals)
    >>> model.predict({"size": 8}).target.to_list()
    ['cow']
    """

    neighbor_count: Count = field(kw_only=False)

    _matrix = Matrix(order="C", is_kept=True)
    _staging = "neighbor_count", _stages.of_neighbors

    def build_estimator(self) -> neighbors.KNeighborsClassifier:
        """Map the hyperparameters to scikit-learn's estimator."""
        return neighbors.KNeighborsClassifier(**options(self))

    def _build_for(self, rows: TrainingRows | None) -> Native:
        return _families.check_neighbor_count(super()._build_for(rows), rows)


@documented(TEXTS)
class LogisticClassifier(Classifier):
    """Logistic regression: a weight for each feature.

    Parameters
    ----------
    c
        $c
    class_weight
        $class_weight
    random_seed
        $random_seed

    Examples
    --------
    $animals
    >>> model = LogisticClassifier().fit(animals)
    >>> model.predict({"size": 8}).target.to_list()
    ['cow']
    """

    c: Positive = 1.0
    class_weight: ClassWeight = None

    _matrix = Matrix(order="C")
    _learner = "linear"

    def build_estimator(self) -> linear_model.LogisticRegression:
        """Map the hyperparameters to scikit-learn's estimator."""
        # On unscaled features, scikit-learn's 100 steps stop far from the solution.
        return linear_model.LogisticRegression(**options(self), max_iter=10_000)

    def get_coefficients(self) -> Table:
        """Get the weight of each feature, as it is after any preprocessing.

        With two classes, a positive weight speaks for the positive class. With more, or if neither is the positive
        one, each class has a column.

        Examples
        --------
        $animals
        >>> weights = LogisticClassifier().fit(animals).get_coefficients()
        >>> weights["feature"][0], weights["cow"][0] > 0
        ('size', True)
        """
        return _linear.coefficients(fit_of(self))

    def get_intercept(self) -> float | dict[str, float]:
        """Get the constant term: one number, or one for each class that has a column of coefficients."""
        return _linear.intercept(fit_of(self))


@documented(TEXTS)
class NaiveBayesClassifier(Classifier):
    """Takes the features to be independent, and normally distributed within each class.

    Parameters
    ----------
    random_seed
        $random_seed

    Examples
    --------
    $animals
    >>> model = NaiveBayesClassifier().fit(animals)
    >>> model.predict({"size": 8}).target.to_list()
    ['cow']
    """

    def build_estimator(self) -> naive_bayes.GaussianNB:
        """Map the hyperparameters to scikit-learn's estimator."""
        return naive_bayes.GaussianNB()


@documented(TEXTS)
class SklearnClassifier(Classifier):
    """Any scikit-learn classifier as a model: a Pipeline, LightGBM, XGBoost or CatBoost too.

    Parameters
    ----------
    estimator
        $estimator
    random_seed
        $random_seed

    Examples
    --------
    $animals
    >>> from sklearn.linear_model import RidgeClassifier
    >>> model = SklearnClassifier(RidgeClassifier()).fit(animals)
    >>> model.predict({"size": 8}).target.to_list()
    ['cow']
    """

    estimator: Native = field(kw_only=False)

    _matrix = None
    _as_own_changes = _foreign.as_own_changes
    _passes = _foreign.passes

    @classmethod
    def from_fitted(cls, estimator: Native, dataset: TabularDataset) -> Self:
        """Take over an estimator that was fitted elsewhere, for our reports, explanations and saved files.

        It is never fitted again. After `with_tuned_threshold` and `with_calibration`, `fit` learns just that,
        and must then get rows that the estimator has not seen.

        Parameters
        ----------
        estimator
            A fitted Pipeline, booster or other classifier. It is copied.
        dataset
            $typical_rows

        Examples
        --------
        >>> from sklearn.linear_model import LogisticRegression
        >>> X, y = [[1], [9]], ["cat", "cow"]
        >>> rows = TabularDataset.from_arrays(X, y, positive_class="cow")
        >>> model = SklearnClassifier.from_fitted(LogisticRegression().fit(X, y), rows)
        >>> model.with_threshold(0.9).predict({"x0": 6}).target.to_list()
        ['cat']
        """
        return cls(_foreign.frozen(estimator)).fit(dataset)

    def build_estimator(self) -> Native:
        """Give a copy of the estimator."""
        return self.estimator

    def _settle(self) -> None:
        _foreign.settle(self, "classifier")

    @property
    def _has_inner_threshold(self) -> bool:
        wrappers = FixedThresholdClassifier, TunedThresholdClassifierCV, ThresholdClassifier
        return any(isinstance(part, wrappers) for part in parts_of(self.estimator))


@documented(TEXTS)
class SupportVectorClassifier(Classifier):
    """The boundary with the widest margin between the classes.

    Scale the features first. It is slow past 20,000 rows, and refuses more than 100,000. If one of two classes has
    under a fifth of the rows and there is no `class_weight`, the plain machine's scores would be mostly noise. Both
    are then weighted equally, and the probabilities are corrected for that on three folds.

    For probabilities, the scores are divided by one number, which leaves the predictions as they are. It is fitted on
    held-out rows, which are of other groups, or later. Where that cannot be arranged, as after SMOTE, or for a member
    of an average on rows with groups or time, the number stays 1, and the probabilities are too cautious.

    Parameters
    ----------
    c
        $c
    kernel
        $kernel
    class_weight
        $class_weight
    random_seed
        $random_seed

    Examples
    --------
    $animals
    >>> model = SupportVectorClassifier().fit(animals)
    >>> model.predict({"size": 8}).target.to_list()
    ['cow']
    """

    c: Positive = 1.0
    kernel: _hyperparameters.Kernel | Choice[_hyperparameters.Kernel | None] | None = None
    class_weight: ClassWeight = None

    Kernel: ClassVar[type[_hyperparameters.Kernel]] = _hyperparameters.Kernel

    _matrix = Matrix(order="C")
    _settle = _families.settle_kernel
    _passes = _families.support_vector_passes

    def build_estimator(self) -> svm.SVC:
        """Map the hyperparameters to scikit-learn's estimator."""
        return svm.SVC(**options(self), **_families.kernel_options(self.kernel), break_ties=True)

    def _check(self, rows: TrainingRows) -> None:
        super()._check(rows)
        _families.check_support_vector_rows(rows, self._steps)

    def _build_for(self, rows: TrainingRows | None) -> Native:
        _families.check_support_vector_rows(rows)
        # An export cannot know its rows, but thresholds are tuned for rare classes.
        may_be_rare = self._goal is not None if rows is None else _families.has_a_rare_class(rows)
        machine = super()._build_for(rows)
        return _families.evened_out(machine, self.random_seed) if may_be_rare and not self.class_weight else machine
