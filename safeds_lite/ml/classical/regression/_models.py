"""The other regressors. Each is its hyperparameters and one mapping to scikit-learn."""

from __future__ import annotations

from dataclasses import field, replace
from typing import ClassVar, Self

from sklearn import ensemble, linear_model, neighbors

from safeds_lite._choice import Choice
from safeds_lite._estimators import Native
from safeds_lite.data.labeled._rows import TrainingRows
from safeds_lite.data.labeled.containers import TabularDataset
from safeds_lite.data.tabular.containers import Table
from safeds_lite.ml._core import _stages
from safeds_lite.ml._core._estimator import Blueprint
from safeds_lite.ml._core._inputs import Matrix
from safeds_lite.ml.classical import _families, _foreign, _hyperparameters, _linear
from safeds_lite.ml.classical._families import options
from safeds_lite.ml.classical._hyperparameters import Count, Positive
from safeds_lite.ml.classical._supervised_model import fit_of, recipe_of
from safeds_lite.ml.classical.estimators import ScaledSVR
from safeds_lite.ml.classical.regression import _penalty
from safeds_lite.ml.classical.regression._regressor import Regressor


class AveragingRegressor(Regressor):
    """The mean of the predictions of several regressors.

    Parameters
    ----------
    models
        The members, which are fitted on the same prepared rows. They have no steps or thresholds of their own.
    random_seed
        The same data and seed give the same model.

    Examples
    --------
    >>> from safeds_lite import TabularDataset
    >>> rows = TabularDataset({"size": range(40), "price": range(0, 400, 10)}, "price")
    >>> members = [LinearRegressor(), KNearestNeighborsRegressor(3)]
    >>> AveragingRegressor(members).fit(rows).coefficient_of_determination(rows) > 0.9
    True
    """

    models: list[Regressor] = field(kw_only=False)

    def __post_init__(self) -> None:
        super().__post_init__()
        _families.check_has_members(self.models)

    def build_estimator(self) -> ensemble.VotingRegressor:
        """Map the hyperparameters to scikit-learn's estimator."""
        return self._build_for(None)

    def _build_for(self, rows: TrainingRows | None) -> Native:
        members = _families.member_estimators(self.models, rows, self.random_seed)
        return ensemble.VotingRegressor(members)

    def _check(self, rows: TrainingRows) -> None:
        for model in self.models:
            recipe_of(model).blueprint.check(rows)

    def _passes(self, rows: TrainingRows) -> float:
        return sum(recipe_of(model).blueprint.passes(rows) for model in self.models)


class KNearestNeighborsRegressor(Regressor):
    """The mean of the nearest training rows. Scale the features first. It takes no row weights.

    Parameters
    ----------
    neighbor_count
        How many of the nearest rows answer.
    random_seed
        The same data and seed give the same model.

    Examples
    --------
    >>> from safeds_lite import TabularDataset
    >>> rows = TabularDataset({"size": range(40), "price": range(0, 400, 10)}, "price")
    >>> KNearestNeighborsRegressor(3).fit(rows).coefficient_of_determination(rows) > 0.9
    True
    """

    neighbor_count: Count = field(kw_only=False)

    _matrix = Matrix(order="C", is_kept=True)
    _staging = "neighbor_count", _stages.of_neighbors

    def build_estimator(self) -> neighbors.KNeighborsRegressor:
        """Map the hyperparameters to scikit-learn's estimator."""
        return neighbors.KNeighborsRegressor(**options(self))

    def _build_for(self, rows: TrainingRows | None) -> Native:
        return _families.check_neighbor_count(super()._build_for(rows), rows)


class LinearRegressor(Regressor):
    """A weighted sum of the features.

    Parameters
    ----------
    penalty
        What keeps the weights small: one of `LinearRegressor.Penalty`'s. By default nothing does.
    random_seed
        The same data and seed give the same model.

    Examples
    --------
    >>> from safeds_lite import TabularDataset
    >>> rows = TabularDataset({"size": range(40), "price": range(0, 400, 10)}, "price")
    >>> LinearRegressor().fit(rows).coefficient_of_determination(rows) > 0.9
    True
    """

    penalty: _penalty.Penalty | Choice[_penalty.Penalty | None] | None = field(default=None, kw_only=False)

    Penalty: ClassVar[type[_penalty.Penalty]] = _penalty.Penalty

    def __post_init__(self) -> None:
        vars(self)["penalty"] = self.Penalty.linear() if self.penalty is None else self.penalty
        super().__post_init__()

    def _blueprint(self) -> Blueprint:
        # Only a ridge penalty copes with thousands of columns that few rows have.
        is_ridge = isinstance(self.build_estimator(), linear_model.Ridge)
        return replace(super()._blueprint(), learner="linear" if is_ridge else None)

    def build_estimator(self) -> Native:
        """Choose scikit-learn's estimator for the penalty."""
        penalty = self.penalty
        assert isinstance(penalty, _penalty.Penalty)
        if penalty.kind == "linear" or not penalty.alpha:
            # At scikit-learn's tolerance, a feature is dropped if another has a million times its spread.
            return linear_model.LinearRegression(tol=1e-13)
        if penalty.kind == "ridge":
            return linear_model.Ridge(penalty.alpha)
        if penalty.kind == "lasso":
            return linear_model.Lasso(penalty.alpha)
        return linear_model.ElasticNet(penalty.alpha, l1_ratio=penalty.lasso_ratio)

    def get_coefficients(self) -> Table:
        """Get the weight of each feature, as it is after any preprocessing."""
        return _linear.coefficients(fit_of(self))

    def get_intercept(self) -> float | dict[str, float]:
        """Get the constant term."""
        return _linear.intercept(fit_of(self))


class SklearnRegressor(Regressor):
    """Any scikit-learn regressor as a model: a Pipeline, LightGBM, XGBoost or CatBoost too.

    Parameters
    ----------
    estimator
        An instance, which is copied and never changed. It gets a DataFrame with text and gaps as they are.
    random_seed
        The same data and seed give the same model.

    Examples
    --------
    >>> from safeds_lite import TabularDataset
    >>> rows = TabularDataset({"size": range(40), "price": range(0, 400, 10)}, "price")
    >>> SklearnRegressor(linear_model.Ridge()).fit(rows).coefficient_of_determination(rows) > 0.9
    True
    """

    estimator: Native = field(kw_only=False)

    _matrix = None

    def __post_init__(self) -> None:
        super().__post_init__()
        vars(self)["estimator"] = _foreign.checked_copy(self.estimator, "regressor")

    @classmethod
    def from_fitted(cls, estimator: Native, dataset: TabularDataset) -> Self:
        """Take over an estimator that was fitted elsewhere, for our reports, explanations and saved files.

        It is never fitted again. After `with_intervals`, `fit` learns just that,
        and must then get rows that the estimator has not seen.

        Parameters
        ----------
        estimator
            A fitted Pipeline, booster or other regressor. It is copied.
        dataset
            Typical rows, with the columns as the estimator takes them. They give the names and types of the columns,
            the target, and what `explain` and `check_drift` compare new rows with.

        Examples
        --------
        >>> from sklearn.linear_model import LinearRegression
        >>> X, y = [[1], [9]], [10, 90]
        >>> rows = TabularDataset.from_arrays(X, y)
        >>> model = SklearnRegressor.from_fitted(LinearRegression().fit(X, y), rows)
        >>> round(model.predict({"x0": 6}).target[0])
        60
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


class SupportVectorRegressor(Regressor):
    """The flattest curve that passes near the training rows, whatever the target's unit.

    Scale the features first. It is slow past 20,000 rows, and refuses more than 100,000.

    Parameters
    ----------
    c
        A smaller value gives a smoother model.
    kernel
        How the likeness of two rows is measured: one of `Kernel`'s, by default the radial basis function.
    random_seed
        The same data and seed give the same model.

    Examples
    --------
    >>> from safeds_lite import TabularDataset
    >>> rows = TabularDataset({"size": range(40), "price": range(0, 400, 10)}, "price")
    >>> SupportVectorRegressor().fit(rows).coefficient_of_determination(rows) > 0.9
    True
    """

    c: Positive = 1.0
    kernel: _hyperparameters.Kernel | Choice[_hyperparameters.Kernel | None] | None = None

    Kernel: ClassVar[type[_hyperparameters.Kernel]] = _hyperparameters.Kernel

    _matrix = Matrix(order="C")

    def __post_init__(self) -> None:
        vars(self)["kernel"] = self.Kernel.radial_basis_function() if self.kernel is None else self.kernel
        super().__post_init__()

    def build_estimator(self) -> ScaledSVR:
        """Map the hyperparameters to scikit-learn's estimator."""
        return ScaledSVR(**options(self), **_families.kernel_options(self.kernel))

    def _check(self, rows: TrainingRows) -> None:
        super()._check(rows)
        _families.check_support_vector_rows(rows, self._steps)

    def _build_for(self, rows: TrainingRows | None) -> Native:
        _families.check_support_vector_rows(rows)
        return super()._build_for(rows)

    def _passes(self, rows: TrainingRows) -> float:
        return rows.row_count / 50
