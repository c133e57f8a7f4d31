from safeds_lite.data.tabular.containers import Table
from safeds_lite.ml.metrics._bootstrap import Bootstrap, ConfidenceInterval
from safeds_lite.ml.metrics._inputs import Values, read_number_outcome
from safeds_lite.ml.metrics._metric import Metric, RegressorMetric, summarize

SUMMARY: dict[str, Metric] = {
    name: RegressorMetric(name)
    for name in (
        "coefficient_of_determination",
        "mean_absolute_error",
        "mean_squared_error",
        "median_absolute_deviation",
    )
}


class RegressionMetrics:
    """Scores of predicted against expected numbers. The order is `(predicted, expected)`, unlike scikit-learn's.

    Each side is a Column, Prediction, dataset, list, array or Series. A dataset brings its weights and groups along.

    >>> RegressionMetrics.coefficient_of_determination([2, 2, 3, 3], [1, 2, 3, 4])
    0.6
    """

    @staticmethod
    def summarize(predicted: Values, expected: Values, *, weights: Values | None = None) -> Table:
        """Tabulate R², and the mean absolute, mean squared and median absolute error."""
        return summarize(read_number_outcome(predicted, expected, weights), SUMMARY)

    @staticmethod
    def coefficient_of_determination(predicted: Values, expected: Values, *, weights: Values | None = None) -> float:
        """R²: the share of the variance that is explained. Always predicting the mean gives 0."""
        return RegressorMetric.COEFFICIENT_OF_DETERMINATION._score(read_number_outcome(predicted, expected, weights))

    @staticmethod
    def mean_absolute_error(predicted: Values, expected: Values, *, weights: Values | None = None) -> float:
        """The mean size of the errors."""
        return RegressorMetric.MEAN_ABSOLUTE_ERROR._score(read_number_outcome(predicted, expected, weights))

    @staticmethod
    def mean_squared_error(predicted: Values, expected: Values, *, weights: Values | None = None) -> float:
        """The mean of the squared errors."""
        return RegressorMetric.MEAN_SQUARED_ERROR._score(read_number_outcome(predicted, expected, weights))

    @staticmethod
    def root_mean_squared_error(predicted: Values, expected: Values, *, weights: Values | None = None) -> float:
        """The square root of the mean squared error, in the target's own unit."""
        return RegressorMetric.ROOT_MEAN_SQUARED_ERROR._score(read_number_outcome(predicted, expected, weights))

    @staticmethod
    def median_absolute_deviation(predicted: Values, expected: Values, *, weights: Values | None = None) -> float:
        """The median size of the errors."""
        return RegressorMetric.MEDIAN_ABSOLUTE_DEVIATION._score(read_number_outcome(predicted, expected, weights))

    @staticmethod
    def mean_absolute_percentage_error(predicted: Values, expected: Values, *, weights: Values | None = None) -> float:
        """The mean size of the errors as a share of the expected value: 0.1 is 10%."""
        return RegressorMetric.MEAN_ABSOLUTE_PERCENTAGE_ERROR._score(read_number_outcome(predicted, expected, weights))

    @staticmethod
    def mean_directional_accuracy(predicted: Values, expected: Values, *, weights: Values | None = None) -> float:
        """The share of steps from one row to the next in which both sides move the same way."""
        return RegressorMetric.MEAN_DIRECTIONAL_ACCURACY._score(read_number_outcome(predicted, expected, weights))

    @staticmethod
    def confidence_interval(
        predicted: Values,
        expected: Values,
        *,
        metric: RegressorMetric | str,
        level: float = 0.95,
        resample_count: int = 2000,
        random_seed: int = 0,
        weights: Values | None = None,
        groups: Values | None = None,
    ) -> ConfidenceInterval:
        """Bootstrap an interval for a score. Rows of one group are resampled together."""
        outcome = read_number_outcome(predicted, expected, weights, groups)
        return RegressorMetric._of(metric)._interval(outcome, Bootstrap(outcome, level, resample_count, random_seed))
