"""The other classifiers. Each is its hyperparameters and one mapping to scikit-learn."""

from __future__ import annotations

from dataclasses import field
from typing import ClassVar, Self

from sklearn import ensemble, linear_model, naive_bayes, neighbors, svm
from sklearn.model_selection import FixedThresholdClassifier, TunedThresholdClassifierCV

from safeds_lite._choice import Choice
from safeds_lite._estimators import Native, parts_of
from safeds_lite.data.labeled._rows import TrainingRows
from safeds_lite.data.labeled.containers import TabularDataset
from safeds_lite.data.tabular.containers import Table
from safeds_lite.ml._core import _stages
from safeds_lite.ml._core._inputs import Matrix
from safeds_lite.ml.classical import _families, _foreign, _hyperparameters, _linear
from safeds_lite.ml.classical._families import options
from safeds_lite.ml.classical._hyperparameters import ClassWeight, Count, Positive
from safeds_lite.ml.classical._supervised_model import fit_of, recipe_of
from safeds_lite.ml.classical.classification._classifier import Classifier
from safeds_lite.ml.classical.estimators import ThresholdClassifier


class AveragingClassifier(Classifier):
    """The mean of the probabilities of several classifiers.

    Parameters
    ----------
    models
        The members, which are fitted on the same prepared rows. They have no steps or thresholds of their own.
    random_seed
        The same data and seed give the same model.

    Examples
    --------
    >>> from safeds_lite import TabularDataset
    >>> rows = TabularDataset({"size": [1, 2, 8, 9], "kind": ["cat", "cat", "cow", "cow"]}, "kind")
    >>> AveragingClassifier([LogisticClassifier(), NaiveBayesClassifier()]).fit(rows).accuracy(rows)
    1.0
    """

    models: list[Classifier] = field(kw_only=False)

    def __post_init__(self) -> None:
        super().__post_init__()
        _families.check_has_members(self.models)

    def build_estimator(self) -> ensemble.VotingClassifier:
        """Map the hyperparameters to scikit-learn's estimator."""
        return self._build_for(None)

    def _build_for(self, rows: TrainingRows | None) -> Native:
        members = _families.member_estimators(self.models, rows, self.random_seed)
        return ensemble.VotingClassifier(members, voting="soft")

    def _check(self, rows: TrainingRows) -> None:
        for model in self.models:
            recipe_of(model).blueprint.check(rows)

    def _passes(self, rows: TrainingRows) -> float:
        return sum(recipe_of(model).blueprint.passes(rows) for model in self.models)


class KNearestNeighborsClassifier(Classifier):
    """A vote of the nearest training rows. Scale the features first. It takes no row weights.

    Parameters
    ----------
    neighbor_count
        How many of the nearest rows answer.
    random_seed
        The same data and seed give the same model.

    Examples
    --------
    >>> from safeds_lite import TabularDataset
    >>> rows = TabularDataset({"size": [1, 2, 8, 9], "kind": ["cat", "cat", "cow", "cow"]}, "kind")
    >>> KNearestNeighborsClassifier(3).fit(rows).accuracy(rows)
    1.0
    """

    neighbor_count: Count = field(kw_only=False)

    _matrix = Matrix(order="C", is_kept=True)
    _staging = "neighbor_count", _stages.of_neighbors

    def build_estimator(self) -> neighbors.KNeighborsClassifier:
        """Map the hyperparameters to scikit-learn's estimator."""
        return neighbors.KNeighborsClassifier(**options(self))

    def _build_for(self, rows: TrainingRows | None) -> Native:
        return _families.check_neighbor_count(super()._build_for(rows), rows)


class LogisticClassifier(Classifier):
    """Logistic regression: a weight for each feature.

    Parameters
    ----------
    c
        A smaller value gives a smoother model.
    class_weight
        "balanced" gives each class the same total weight, and a dictionary gives a weight for each label.
    random_seed
        The same data and seed give the same model.

    Examples
    --------
    >>> from safeds_lite import TabularDataset
    >>> rows = TabularDataset({"size": [1, 2, 8, 9], "kind": ["cat", "cat", "cow", "cow"]}, "kind")
    >>> LogisticClassifier().fit(rows).accuracy(rows)
    1.0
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
        """
        return _linear.coefficients(fit_of(self))

    def get_intercept(self) -> float | dict[str, float]:
        """Get the constant term: one number, or one for each class that has a column of coefficients."""
        return _linear.intercept(fit_of(self))


class NaiveBayesClassifier(Classifier):
    """Takes the features to be independent, and normally distributed within each class.

    Parameters
    ----------
    random_seed
        The same data and seed give the same model.

    Examples
    --------
    >>> from safeds_lite import TabularDataset
    >>> rows = TabularDataset({"size": [1, 2, 8, 9], "kind": ["cat", "cat", "cow", "cow"]}, "kind")
    >>> NaiveBayesClassifier().fit(rows).accuracy(rows)
    1.0
    """

    def build_estimator(self) -> naive_bayes.GaussianNB:
        """Map the hyperparameters to scikit-learn's estimator."""
        return naive_bayes.GaussianNB()


class SklearnClassifier(Classifier):
    """Any scikit-learn classifier as a model: a Pipeline, LightGBM, XGBoost or CatBoost too.

    Parameters
    ----------
    estimator
        An instance, which is copied and never changed. It gets a DataFrame with text and gaps as they are.
    random_seed
        The same data and seed give the same model.

    Examples
    --------
    >>> from safeds_lite import TabularDataset
    >>> rows = TabularDataset({"size": [1, 2, 8, 9], "kind": ["cat", "cat", "cow", "cow"]}, "kind")
    >>> SklearnClassifier(linear_model.RidgeClassifier()).fit(rows).accuracy(rows)
    1.0
    """

    estimator: Native = field(kw_only=False)

    _matrix = None

    def __post_init__(self) -> None:
        super().__post_init__()
        vars(self)["estimator"] = _foreign.checked_copy(self.estimator, "classifier")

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
            Typical rows, with the columns as the estimator takes them. They give the names and types of the columns,
            the target, and what `explain` and `check_drift` compare new rows with.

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

    def with_hyperparameters(self, **changes: object) -> Self:
        """Get an unfitted model with some parameters changed, by the estimator's own names. Each may be a Choice."""
        return super().with_hyperparameters(**_foreign.as_own_changes(self.estimator, changes))

    def build_estimator(self) -> Native:
        """Give a copy of the estimator."""
        return self.estimator

    def _passes(self, rows: TrainingRows) -> float:
        return _foreign.guess_passes(self.estimator)

    @property
    def _has_inner_threshold(self) -> bool:
        wrappers = FixedThresholdClassifier, TunedThresholdClassifierCV, ThresholdClassifier
        return any(isinstance(part, wrappers) for part in parts_of(self.estimator))


class SupportVectorClassifier(Classifier):
    """The boundary with the widest margin between the classes.

    Scale the features first. It is slow past 20,000 rows, and refuses more than 100,000. If one of two classes has
    under a fifth of the rows, both are weighted equally, and the probabilities are then corrected for that.

    Parameters
    ----------
    c
        A smaller value gives a smoother model.
    kernel
        How the likeness of two rows is measured: one of `Kernel`'s, by default the radial basis function.
    class_weight
        "balanced" gives each class the same total weight, and a dictionary gives a weight for each label.
    random_seed
        The same data and seed give the same model.

    Examples
    --------
    >>> from safeds_lite import TabularDataset
    >>> rows = TabularDataset({"size": [1, 2, 8, 9], "kind": ["cat", "cat", "cow", "cow"]}, "kind")
    >>> SupportVectorClassifier().fit(rows).accuracy(rows)
    1.0
    """

    c: Positive = 1.0
    kernel: _hyperparameters.Kernel | Choice[_hyperparameters.Kernel | None] | None = None
    class_weight: ClassWeight = None

    Kernel: ClassVar[type[_hyperparameters.Kernel]] = _hyperparameters.Kernel

    _matrix = Matrix(order="C")

    def __post_init__(self) -> None:
        vars(self)["kernel"] = self.Kernel.radial_basis_function() if self.kernel is None else self.kernel
        super().__post_init__()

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

    def _passes(self, rows: TrainingRows) -> float:
        return rows.row_count / 50
