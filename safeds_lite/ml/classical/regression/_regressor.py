from dataclasses import replace
from typing import Self

from safeds_lite._docs import documented
from safeds_lite._validation import check_option
from safeds_lite.data.labeled._step import Step
from safeds_lite.data.labeled.containers import TabularDataset
from safeds_lite.data.labeled.resampling import Resampler
from safeds_lite.data.tabular.containers import Table
from safeds_lite.exceptions import ArgumentTypeError
from safeds_lite.ml._core._estimator import Blueprint
from safeds_lite.ml.classical._arguments import NewRows, Rows, read_new_rows, read_subject, read_training_set
from safeds_lite.ml.classical._predicting import to_intervals
from safeds_lite.ml.classical._search import search
from safeds_lite.ml.classical._supervised_model import fit_of
from safeds_lite.ml.classical._texts import TEXTS
from safeds_lite.ml.classical.regression._metric_methods import MetricMethods
from safeds_lite.ml.classical.regression._target_transforms import TRANSFORMS, TargetTransform, transforming
from safeds_lite.ml.evaluation import RegressionReport
from safeds_lite.ml.metrics import RegressorMetric
from safeds_lite.ml.metrics._metric import as_metric


@documented(TEXTS)
class Regressor(MetricMethods):
    """A model that predicts a number. Each method of `RegressionMetrics` is one of its methods too.

    For a regressor of your own, subclass this, annotate its hyperparameters, and write `build_estimator`.

    Parameters
    ----------
    random_seed
        $random_seed

    Examples
    --------
    >>> from sklearn.linear_model import HuberRegressor
    >>> class RobustRegressor(Regressor):
    ...     epsilon: float = 1.35
    ...
    ...     def build_estimator(self):
    ...         return HuberRegressor(epsilon=self.epsilon)
    >>> RobustRegressor(epsilon=2.0).to_sklearn()
    HuberRegressor(epsilon=2.0)
    """

    _metric_type = RegressorMetric
    _target_transform: TargetTransform | None = None

    @property
    def target_transform(self) -> TargetTransform | None:
        """The function of the target that the estimator learns, or None."""
        return self._target_transform

    def with_target_transform(self, name: TargetTransform) -> Self:
        """Get an unfitted model that learns the logarithm of the target, and still predicts in the target's unit.

        This suits prices and counts, whose errors grow with their size. The model then predicts a typical value, which
        is below the mean, so a sum of many predictions comes out low. Coefficients are those of the logarithm.

        Parameters
        ----------
        name
            "log" for a target above 0, or "log1p", the logarithm of 1 more, for one that can be 0.

        Examples
        --------
        >>> from safeds_lite import LinearRegressor
        >>> rows = TabularDataset({"x": [1, 2, 3], "y": [10, 100, 1000]}, "y")
        >>> round(LinearRegressor().with_target_transform("log").fit(rows).predict({"x": 4}).target[0])
        10000
        """
        check_option("The transform", name, TRANSFORMS)
        return self._with(_target_transform=name, _fit=None)

    def with_intervals(self) -> Self:
        """Get an unfitted model whose `fit` also measures its errors, for `predict_intervals`.

        They are measured in five folds, on rows that were not learned, so fitting takes about five times as long.
        The best model of `compare_models` has them already.

        Examples
        --------
        >>> from safeds_lite import RandomForestRegressor
        >>> RandomForestRegressor().with_intervals()
        RandomForestRegressor().with_intervals()
        """
        return self._with(_tuning=replace(self._tuning, has_intervals=True), _fit=None)

    def predict_intervals(self, dataset: NewRows, level: float = 0.9) -> Table:
        """Get for each row a range, from `low` to `high`, that is likely to hold its true target.

        The ranges are conformal: they hold for a share `level` of all rows like the training rows, which need not be
        so for each kind of row. They are wider where predictions of that size had larger errors. If no training target
        was negative, neither is the `low` of a positive prediction.

        Parameters
        ----------
        dataset
            $new_rows
        level
            The share of the rows whose target is to lie in their range.

        Raises
        ------
        NotFittedError
            If the model was not fitted after `with_intervals()`.
        OutOfBoundsError
            If there were too few training rows for so high a level. 0.99 takes about 100.

        Examples
        --------
        >>> from safeds_lite import LinearRegressor
        >>> rows = TabularDataset({"x": range(100), "y": [x + x % 5 for x in range(100)]}, "y")
        >>> ranges = LinearRegressor().with_intervals().fit(rows).predict_intervals({"x": 50})
        >>> round(ranges["low"][0]), round(ranges["high"][0])
        (50, 54)
        """
        fit = fit_of(self)
        return to_intervals(fit, fit.predictor.answer(*read_new_rows(dataset, fit)), level)

    def fit_by_exhaustive_search(
        self,
        training_set: TabularDataset,
        optimization_metric: RegressorMetric | str,
        *,
        fold_count: int = 5,
        ordered: bool = False,
        sample_count: int | None = None,
        random_seed: int = 0,
    ) -> Self:
        """Cross-validate every combination of the Choices in the model and its steps, and fit the best on all rows.

        Parameters
        ----------
        training_set
            $training_set
        optimization_metric
            What to make best, such as "rmse". The result's `search_results` has each combination's score.
        fold_count
            $fold_count
        ordered
            $ordered
        sample_count
            $sample_count
        random_seed
            $search_seed

        Examples
        --------
        >>> from safeds_lite import Choice, DecisionTreeRegressor
        >>> rows = TabularDataset({"x": range(60), "y": range(60)}, "y")
        >>> DecisionTreeRegressor(max_depth=Choice(1, 3)).fit_by_exhaustive_search(rows, "rmse").max_depth
        3
        """
        contents = read_training_set(training_set).in_time_order(ordered)
        metric = as_metric(optimization_metric, RegressorMetric)
        return search(self, contents, metric, fold_count, sample_count, random_seed)

    def evaluate(self, test_set: Rows, *, by: str | None = None, level: float = 0.95) -> RegressionReport:
        """Score the model on rows that it has not seen, with intervals, baselines and plots.

        Parameters
        ----------
        test_set
            $test_set
        by
            $by
        level
            $level

        Examples
        --------
        >>> from safeds_lite import LinearRegressor
        >>> train, test = TabularDataset({"x": range(40), "y": [x * x for x in range(40)]}, "y").split_rows(0.5)
        >>> LinearRegressor().fit(train).evaluate(test).metrics["metric"][0]
        'coefficient_of_determination'
        """
        outcome = self._outcome(test_set, with_scores=False)
        return RegressionReport(outcome, read_subject(repr(self), fit_of(self), test_set, by, level))

    def __repr__(self) -> str:
        transform = f".with_target_transform({self._target_transform!r})" if self._target_transform else ""
        intervals = ".with_intervals()" if self._tuning.has_intervals else ""
        return super().__repr__() + transform + intervals

    def _identity(self) -> list[object]:
        return [*super()._identity(), self._target_transform]

    def _blueprint(self) -> Blueprint:
        plain = super()._blueprint()
        return plain if self._target_transform is None else transforming(plain, self._target_transform)

    def _default_metric(self) -> RegressorMetric:
        return RegressorMetric.COEFFICIENT_OF_DETERMINATION

    def _as_step(self, step: object) -> Step:
        if isinstance(step, Resampler):
            raise ArgumentTypeError(f"{step!r} evens out classes, and a regressor has none. Leave it out.")
        return super()._as_step(step)
