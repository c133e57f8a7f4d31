"""The other regressors. Each is its hyperparameters and one mapping to scikit-learn."""

from __future__ import annotations

from dataclasses import field, replace
from typing import ClassVar, Self

from sklearn import ensemble, linear_model, neighbors

from safeds_lite._choice import Choice
from safeds_lite._docs import documented
from safeds_lite._estimators import Native
from safeds_lite.data.labeled._rows import TrainingRows
from safeds_lite.data.labeled.containers import TabularDataset
from safeds_lite.data.tabular.containers import Table
from safeds_lite.ml._core import _stages
from safeds_lite.ml._core._estimator import Blueprint
from safeds_lite.ml._core._inputs import Matrix
from safeds_lite.ml.classical import _averaging, _families, _foreign, _hyperparameters, _linear
from safeds_lite.ml.classical._families import options
from safeds_lite.ml.classical._hyperparameters import Count, Positive
from safeds_lite.ml.classical._supervised_model import fit_of
from safeds_lite.ml.classical._texts import TEXTS
from safeds_lite.ml.classical.estimators import ScaledSVR
from safeds_lite.ml.classical.regression import _penalty
from safeds_lite.ml.classical.regression._regressor import Regressor


@documented(TEXTS)
class AveragingRegressor(Regressor):
    """The mean of the predictions of several regressors.

    Parameters
    ----------
    models
        $averaged_models
    random_seed
        $random_seed

    Examples
    --------
    $flats
    >>> members = [LinearRegressor(), KNearestNeighborsRegressor(3)]
    >>> model = AveragingRegressor(members).fit(flats)
    >>> round(model.predict({"size": 20}).target[0], -2)
    200.0
    """

    models: list[Regressor] = field(kw_only=False)

    _settle = _averaging.settle
    _check = _averaging.check
    _passes = _averaging.passes

    def build_estimator(self) -> ensemble.VotingRegressor:
        """Map the hyperparameters to scikit-learn's estimator."""
        return self._build_for(None)

    def _build_for(self, rows: TrainingRows | None) -> Native:
        return ensemble.VotingRegressor(_averaging.voters(self, rows))


@documented(TEXTS)
class KNearestNeighborsRegressor(Regressor):
    """The mean of the nearest training rows. Scale the features first. It takes no row weights.

    Parameters
    ----------
    neighbor_count
        $neighbor_count
    random_seed
        $random_seed

    Examples
    --------
    $flats
    >>> model = KNearestNeighborsRegressor(3).fit(flats)
    >>> round(model.predict({"size": 20}).target[0], -2)
    200.0
    """

    neighbor_count: Count = field(kw_only=False)

    _matrix = Matrix(order="C", is_kept=True)
    _staging = "neighbor_count", _stages.of_neighbors

    def build_estimator(self) -> neighbors.KNeighborsRegressor:
        """Map the hyperparameters to scikit-learn's estimator."""
        return neighbors.KNeighborsRegressor(**options(self))

    def _build_for(self, rows: TrainingRows | None) -> Native:
        return _families.check_neighbor_count(super()._build_for(rows), rows)


@documented(TEXTS)
class LinearRegressor(Regressor):
    """A weighted sum of the features.

    Parameters
    ----------
    penalty
        What keeps the weights small, such as `LinearRegressor.Penalty.ridge()`. By default nothing does.
    random_seed
        $random_seed

    Examples
    --------
    $flats
    >>> model = LinearRegressor().fit(flats)
    >>> round(model.predict({"size": 20}).target[0], -2)
    200.0
    """

    penalty: _penalty.Penalty | Choice[_penalty.Penalty | None] | None = field(default=None, kw_only=False)

    Penalty: ClassVar[type[_penalty.Penalty]] = _penalty.Penalty

    def _settle(self) -> None:
        vars(self)["penalty"] = self.penalty or self.Penalty.linear()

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
        """Get the weight of each feature, as it is after any preprocessing.

        Examples
        --------
        $flats
        >>> weights = LinearRegressor().fit(flats).get_coefficients()
        >>> weights["feature"][0], round(weights["coefficient"][0])
        ('size', 10)
        """
        return _linear.coefficients(fit_of(self))

    def get_intercept(self) -> float | dict[str, float]:
        """Get the constant term."""
        return _linear.intercept(fit_of(self))


@documented(TEXTS)
class SklearnRegressor(Regressor):
    """Any scikit-learn regressor as a model: a Pipeline, LightGBM, XGBoost or CatBoost too.

    Parameters
    ----------
    estimator
        $estimator
    random_seed
        $random_seed

    Examples
    --------
    $flats
    >>> from sklearn.linear_model import Ridge
    >>> model = SklearnRegressor(Ridge()).fit(flats)
    >>> round(model.predict({"size": 20}).target[0], -2)
    200.0
    """

    estimator: Native = field(kw_only=False)

    _matrix = None
    _as_own_changes = _foreign.as_own_changes
    _passes = _foreign.passes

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
            $typical_rows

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

    def build_estimator(self) -> Native:
        """Give a copy of the estimator."""
        return self.estimator

    def _settle(self) -> None:
        _foreign.settle(self, "regressor")


@documented(TEXTS)
class SupportVectorRegressor(Regressor):
    """The flattest curve that passes near the training rows, whatever the target's unit.

    Scale the features first. It is slow past 20,000 rows, and refuses more than 100,000.

    Parameters
    ----------
    c
        $c
    kernel
        $kernel
    random_seed
        $random_seed

    Examples
    --------
    $flats
    >>> model = SupportVectorRegressor().fit(flats)
    >>> round(model.predict({"size": 20}).target[0], -2)
    200.0
    """

    c: Positive = 1.0
    kernel: _hyperparameters.Kernel | Choice[_hyperparameters.Kernel | None] | None = None

    Kernel: ClassVar[type[_hyperparameters.Kernel]] = _hyperparameters.Kernel

    _matrix = Matrix(order="C")
    _settle = _families.settle_kernel
    _passes = _families.support_vector_passes

    def build_estimator(self) -> ScaledSVR:
        """Map the hyperparameters to scikit-learn's estimator."""
        return ScaledSVR(**options(self), **_families.kernel_options(self.kernel))

    def _check(self, rows: TrainingRows) -> None:
        _families.check_support_vector_rows(rows)

    def _build_for(self, rows: TrainingRows | None) -> Native:
        _families.check_support_vector_rows(rows)
        return super()._build_for(rows)
