from safeds_lite.data.tabular.containers import Table
from safeds_lite.ml.metrics._bootstrap import Bootstrap, ConfidenceInterval
from safeds_lite.ml.metrics._inputs import Values, read_number_outcome
from safeds_lite.ml.metrics._metric import Metric, RegressorMetric, as_metric, definition_of, summarize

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
        return _score(RegressorMetric.COEFFICIENT_OF_DETERMINATION, predicted, expected, weights)

    @staticmethod
    def mean_absolute_error(predicted: Values, expected: Values, *, weights: Values | None = None) -> float:
        """The mean size of the errors."""
        return _score(RegressorMetric.MEAN_ABSOLUTE_ERROR, predicted, expected, weights)

    @staticmethod
    def mean_squared_error(predicted: Values, expected: Values, *, weights: Values | None = None) -> float:
        """The mean of the squared errors."""
        return _score(RegressorMetric.MEAN_SQUARED_ERROR, predicted, expected, weights)

    @staticmethod
    def root_mean_squared_error(predicted: Values, expected: Values, *, weights: Values | None = None) -> float:
        """The square root of the mean squared error, in the target's own unit."""
        return _score(RegressorMetric.ROOT_MEAN_SQUARED_ERROR, predicted, expected, weights)

    @staticmethod
    def median_absolute_deviation(predicted: Values, expected: Values, *, weights: Values | None = None) -> float:
        """The median size of the errors."""
        return _score(RegressorMetric.MEDIAN_ABSOLUTE_DEVIATION, predicted, expected, weights)

    @staticmethod
    def mean_absolute_percentage_error(predicted: Values, expected: Values, *, weights: Values | None = None) -> float:
        """The mean size of the errors as a share of the expected value: 0.1 is 10%."""
        return _score(RegressorMetric.MEAN_ABSOLUTE_PERCENTAGE_ERROR, predicted, expected, weights)

    @staticmethod
    def mean_directional_accuracy(predicted: Values, expected: Values, *, weights: Values | None = None) -> float:
        """The share of steps from one row to the next in which both sides move the same way."""
        return _score(RegressorMetric.MEAN_DIRECTIONAL_ACCURACY, predicted, expected, weights)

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
        """Give a score with the range in which its true value lies.

        Parameters
        ----------
        predicted, expected
            The predicted and the true numbers.
        metric
            The score, such as "rmse".
        level
            The share of test sets in which the interval holds the true value.
        resample_count
            The number of bootstrap resamples, at most 100,000.
        random_seed
            The seed of the resamples.
        weights
            How much each row counts.
        groups
            A label for each row. Rows with the same one are resampled together.

        Examples
        --------
        >>> RegressionMetrics.confidence_interval([1, 2, 3, 4] * 50, [1, 2, 3, 6] * 50, metric="mae")
        0.5 (95% interval: 0.3... to 0.6...)
        """
        outcome = read_number_outcome(predicted, expected, weights, groups)
        return definition_of(as_metric(metric, RegressorMetric)).interval(
            outcome, Bootstrap(outcome, level, resample_count, random_seed)
        )


def _score(metric: RegressorMetric, predicted: Values, expected: Values, weights: Values | None) -> float:
    return definition_of(metric).score(read_number_outcome(predicted, expected, weights))
