from typing import Self

from safeds_lite.data.labeled._labels import Label
from safeds_lite.data.labeled._step import Step
from safeds_lite.data.labeled.containers import TabularDataset
from safeds_lite.data.labeled.resampling import Resampler
from safeds_lite.data.tabular.containers import Table
from safeds_lite.exceptions import ArgumentTypeError
from safeds_lite.ml.classical._arguments import Rows, read_training_set
from safeds_lite.ml.classical._supervised_model import SupervisedModel, fit_of
from safeds_lite.ml.evaluation import RegressionReport
from safeds_lite.ml.metrics import ConfidenceInterval, RegressorMetric
from safeds_lite.ml.metrics._bootstrap import Bootstrap
from safeds_lite.ml.metrics._metric import as_metric, definition_of, summarize
from safeds_lite.ml.metrics._outcome import NumberOutcome
from safeds_lite.ml.metrics._regression_metrics import SUMMARY


class Regressor(SupervisedModel):
    """A model that predicts a number. Each method of `RegressionMetrics` is one of its methods too.

    For a regressor of your own, subclass this, annotate its hyperparameters, and write `build_estimator`.

    Parameters
    ----------
    random_seed
        The same data and seed give the same model.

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
            The rows to learn from.
        optimization_metric
            What to make best, such as "rmse". The result's `search_results` has each combination's score.
        fold_count
            The number of folds.
        ordered
            Whether the rows stand in time order. A dataset with a `time_name` needs no such word.
        sample_count
            How many random combinations to try, if not all.
        random_seed
            The seed of the folds and of the sample.

        Examples
        --------
        >>> from safeds_lite import Choice, DecisionTreeRegressor
        >>> rows = TabularDataset({"x": range(60), "y": range(60)}, "y")
        >>> DecisionTreeRegressor(max_depth=Choice(1, 3)).fit_by_exhaustive_search(rows, "rmse").max_depth
        3
        """
        contents = read_training_set(training_set).in_time_order(ordered)
        return self._search(contents, optimization_metric, fold_count, sample_count, random_seed)

    def evaluate(self, test_set: Rows, *, level: float = 0.95) -> RegressionReport:
        """Score the model on rows that it has not seen, with intervals, baselines and plots.

        Parameters
        ----------
        test_set
            The rows, with their true target.
        level
            The level of the intervals.

        Examples
        --------
        >>> from safeds_lite import LinearRegressor
        >>> train, test = TabularDataset({"x": range(40), "y": [x * x for x in range(40)]}, "y").split_rows(0.5)
        >>> LinearRegressor().fit(train).evaluate(test).metrics["metric"][0]
        'coefficient_of_determination'
        """
        outcome = self._outcome(test_set, with_scores=False)
        return RegressionReport(outcome, repr(self), level, fit_of(self).leaks)

    def summarize_metrics(self, validation_or_test_set: Rows) -> Table:
        """Tabulate R², and the mean absolute, mean squared and median absolute error."""
        return summarize(self._outcome(validation_or_test_set, with_scores=False), SUMMARY)

    def coefficient_of_determination(self, validation_or_test_set: Rows) -> float:
        """R²: the share of the variance that is explained. Always predicting the mean gives 0."""
        return self._score(RegressorMetric.COEFFICIENT_OF_DETERMINATION, validation_or_test_set)

    def mean_absolute_error(self, validation_or_test_set: Rows) -> float:
        """The mean size of the errors."""
        return self._score(RegressorMetric.MEAN_ABSOLUTE_ERROR, validation_or_test_set)

    def mean_squared_error(self, validation_or_test_set: Rows) -> float:
        """The mean of the squared errors."""
        return self._score(RegressorMetric.MEAN_SQUARED_ERROR, validation_or_test_set)

    def root_mean_squared_error(self, validation_or_test_set: Rows) -> float:
        """The square root of the mean squared error, in the target's own unit."""
        return self._score(RegressorMetric.ROOT_MEAN_SQUARED_ERROR, validation_or_test_set)

    def median_absolute_deviation(self, validation_or_test_set: Rows) -> float:
        """The median size of the errors."""
        return self._score(RegressorMetric.MEDIAN_ABSOLUTE_DEVIATION, validation_or_test_set)

    def mean_absolute_percentage_error(self, validation_or_test_set: Rows) -> float:
        """The mean size of the errors as a share of the expected value: 0.1 is 10%."""
        return self._score(RegressorMetric.MEAN_ABSOLUTE_PERCENTAGE_ERROR, validation_or_test_set)

    def mean_directional_accuracy(self, validation_or_test_set: Rows) -> float:
        """The share of steps from one row to the next in which both sides move the same way."""
        return self._score(RegressorMetric.MEAN_DIRECTIONAL_ACCURACY, validation_or_test_set)

    def confidence_interval(
        self,
        validation_or_test_set: Rows,
        *,
        metric: RegressorMetric | str,
        level: float = 0.95,
        resample_count: int = 2000,
        random_seed: int = 0,
    ) -> ConfidenceInterval:
        """Bootstrap an interval for a score. Rows of one group are resampled together."""
        outcome = self._outcome(validation_or_test_set, with_scores=False)
        return definition_of(as_metric(metric, RegressorMetric)).interval(
            outcome, Bootstrap(outcome, level, resample_count, random_seed)
        )

    def _default_metric(self) -> RegressorMetric:
        return RegressorMetric.COEFFICIENT_OF_DETERMINATION

    def _outcome(self, rows: Rows, *, with_scores: bool, positive_class: Label = None) -> NumberOutcome:
        outcome = super()._outcome(rows, with_scores=with_scores)
        assert isinstance(outcome, NumberOutcome)
        return outcome

    def _as_step(self, step: object) -> Step:
        if isinstance(step, Resampler):
            raise ArgumentTypeError(f"{step!r} evens out classes, and a regressor has none. Leave it out.")
        return super()._as_step(step)
