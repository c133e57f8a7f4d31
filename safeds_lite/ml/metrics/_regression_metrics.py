from safeds_lite._docs import documented
from safeds_lite.data.tabular.containers import Table
from safeds_lite.ml.metrics._bootstrap import Bootstrap, ConfidenceInterval
from safeds_lite.ml.metrics._inputs import Values, read_number_outcome
from safeds_lite.ml.metrics._metric import Metric, RegressorMetric, as_metric, definition_of, summarize
from safeds_lite.ml.metrics._texts import TEXTS

SUMMARY: dict[str, Metric] = {
    name: RegressorMetric(name)
    for name in (
        "coefficient_of_determination",
        "mean_absolute_error",
        "mean_squared_error",
        "median_absolute_deviation",
    )
}


@documented(TEXTS)
class RegressionMetrics:
    """Scores of predicted against expected numbers. The order is `(predicted, expected)`, unlike scikit-learn's.

    Each side is a Column, Prediction, dataset, list, array or Series. A dataset brings its weights and groups along.

    Examples
    --------
    >>> RegressionMetrics.coefficient_of_determination([2, 2, 3, 3], [1, 2, 3, 4])
    0.6
    """

    @staticmethod
    def summarize(predicted: Values, expected: Values, *, weights: Values | None = None) -> Table:
        """Tabulate R², and the mean absolute, mean squared and median absolute error.

        Parameters
        ----------
        predicted
            $predicted
        expected
            $expected
        weights
            $weights

        Returns
        -------
        Table
            The columns `metric` and `value`.

        Examples
        --------
        $some_numbers
        >>> RegressionMetrics.summarize(predicted, expected)["value"][1]
        2.0
        """
        return summarize(read_number_outcome(predicted, expected, weights), SUMMARY)

    @staticmethod
    def coefficient_of_determination(predicted: Values, expected: Values, *, weights: Values | None = None) -> float:
        """R²: the share of the variance that is explained. Always predicting the mean gives 0.

        Parameters
        ----------
        predicted
            $predicted
        expected
            $expected
        weights
            $weights

        Examples
        --------
        $some_numbers
        >>> RegressionMetrics.coefficient_of_determination(predicted, expected)
        0.94
        """
        return _score(RegressorMetric.COEFFICIENT_OF_DETERMINATION, predicted, expected, weights)

    @staticmethod
    def mean_absolute_error(predicted: Values, expected: Values, *, weights: Values | None = None) -> float:
        """The mean size of the errors.

        Parameters
        ----------
        predicted
            $predicted
        expected
            $expected
        weights
            $weights

        Examples
        --------
        $some_numbers
        >>> RegressionMetrics.mean_absolute_error(predicted, expected)
        2.0
        """
        return _score(RegressorMetric.MEAN_ABSOLUTE_ERROR, predicted, expected, weights)

    @staticmethod
    def mean_squared_error(predicted: Values, expected: Values, *, weights: Values | None = None) -> float:
        """The mean of the squared errors.

        Parameters
        ----------
        predicted
            $predicted
        expected
            $expected
        weights
            $weights

        Examples
        --------
        $some_numbers
        >>> RegressionMetrics.mean_squared_error(predicted, expected)
        7.5
        """
        return _score(RegressorMetric.MEAN_SQUARED_ERROR, predicted, expected, weights)

    @staticmethod
    def root_mean_squared_error(predicted: Values, expected: Values, *, weights: Values | None = None) -> float:
        """The square root of the mean squared error, in the target's own unit.

        Parameters
        ----------
        predicted
            $predicted
        expected
            $expected
        weights
            $weights

        Examples
        --------
        $some_numbers
        >>> round(RegressionMetrics.root_mean_squared_error(predicted, expected), 2)
        2.74
        """
        return _score(RegressorMetric.ROOT_MEAN_SQUARED_ERROR, predicted, expected, weights)

    @staticmethod
    def median_absolute_deviation(predicted: Values, expected: Values, *, weights: Values | None = None) -> float:
        """The median size of the errors.

        Parameters
        ----------
        predicted
            $predicted
        expected
            $expected
        weights
            $weights

        Examples
        --------
        $some_numbers
        >>> RegressionMetrics.median_absolute_deviation(predicted, expected)
        1.5
        """
        return _score(RegressorMetric.MEDIAN_ABSOLUTE_DEVIATION, predicted, expected, weights)

    @staticmethod
    def mean_absolute_percentage_error(predicted: Values, expected: Values, *, weights: Values | None = None) -> float:
        """The mean size of the errors as a share of the expected value: 0.1 is 10%.

        Parameters
        ----------
        predicted
            $predicted
        expected
            $expected
        weights
            $weights

        Raises
        ------
        $zero_expected

        Examples
        --------
        $some_numbers
        >>> round(RegressionMetrics.mean_absolute_percentage_error(predicted, expected), 2)
        0.09
        """
        return _score(RegressorMetric.MEAN_ABSOLUTE_PERCENTAGE_ERROR, predicted, expected, weights)

    @staticmethod
    def mean_directional_accuracy(predicted: Values, expected: Values, *, weights: Values | None = None) -> float:
        """The share of steps from one row to the next in which both sides move the same way.

        Parameters
        ----------
        predicted
            $predicted
        expected
            $expected
        weights
            $weights

        Examples
        --------
        $some_numbers
        >>> RegressionMetrics.mean_directional_accuracy(predicted, expected)
        1.0
        """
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

        $about_interval

        Parameters
        ----------
        predicted
            $predicted
        expected
            $expected
        metric
            The score, such as "rmse".
        level
            $level
        resample_count
            $resample_count
        random_seed
            $random_seed
        weights
            $weights
        groups
            $groups

        Examples
        --------
        $some_numbers
        >>> RegressionMetrics.confidence_interval(predicted, expected, metric="mae")
        2 (95% interval: 0.1... to 9.3...)
        """
        outcome = read_number_outcome(predicted, expected, weights, groups)
        return definition_of(as_metric(metric, RegressorMetric)).interval(
            outcome, Bootstrap(outcome, level, resample_count, random_seed)
        )


def _score(metric: RegressorMetric, predicted: Values, expected: Values, weights: Values | None) -> float:
    return definition_of(metric).score(read_number_outcome(predicted, expected, weights))
