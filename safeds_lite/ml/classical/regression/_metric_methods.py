from safeds_lite._docs import documented
from safeds_lite.data.labeled._labels import Label
from safeds_lite.data.tabular.containers import Table
from safeds_lite.ml.classical._arguments import Rows
from safeds_lite.ml.classical._supervised_model import SupervisedModel
from safeds_lite.ml.metrics import ConfidenceInterval, RegressorMetric
from safeds_lite.ml.metrics._bootstrap import Bootstrap
from safeds_lite.ml.metrics._metric import as_metric, definition_of, summarize
from safeds_lite.ml.metrics._outcome import NumberOutcome
from safeds_lite.ml.metrics._regression_metrics import SUMMARY
from safeds_lite.ml.metrics._texts import TEXTS


@documented(TEXTS)
class MetricMethods(SupervisedModel):
    """Each method of `RegressionMetrics`, applied to the model's answers for rows that have their true target."""

    def summarize_metrics(self, validation_or_test_set: Rows) -> Table:
        """Tabulate R², and the mean absolute, mean squared and median absolute error.

        Parameters
        ----------
        validation_or_test_set
            $test_set

        Returns
        -------
        Table
            The columns `metric` and `value`.

        Examples
        --------
        $a_regressor
        >>> round(model.summarize_metrics(test)["value"][1], 2)
        2.0
        """
        return summarize(self._outcome(validation_or_test_set, with_scores=False), SUMMARY)

    def coefficient_of_determination(self, validation_or_test_set: Rows) -> float:
        """R²: the share of the variance that is explained. Always predicting the mean gives 0.

        Parameters
        ----------
        validation_or_test_set
            $test_set

        Examples
        --------
        $a_regressor
        >>> round(model.coefficient_of_determination(test), 2)
        0.9
        """
        return self._score(RegressorMetric.COEFFICIENT_OF_DETERMINATION, validation_or_test_set)

    def mean_absolute_error(self, validation_or_test_set: Rows) -> float:
        """The mean size of the errors.

        Parameters
        ----------
        validation_or_test_set
            $test_set

        Examples
        --------
        $a_regressor
        >>> round(model.mean_absolute_error(test), 2)
        2.0
        """
        return self._score(RegressorMetric.MEAN_ABSOLUTE_ERROR, validation_or_test_set)

    def mean_squared_error(self, validation_or_test_set: Rows) -> float:
        """The mean of the squared errors.

        Parameters
        ----------
        validation_or_test_set
            $test_set

        Examples
        --------
        $a_regressor
        >>> round(model.mean_squared_error(test), 2)
        7.5
        """
        return self._score(RegressorMetric.MEAN_SQUARED_ERROR, validation_or_test_set)

    def root_mean_squared_error(self, validation_or_test_set: Rows) -> float:
        """The square root of the mean squared error, in the target's own unit.

        Parameters
        ----------
        validation_or_test_set
            $test_set

        Examples
        --------
        $a_regressor
        >>> round(model.root_mean_squared_error(test), 2)
        2.74
        """
        return self._score(RegressorMetric.ROOT_MEAN_SQUARED_ERROR, validation_or_test_set)

    def median_absolute_deviation(self, validation_or_test_set: Rows) -> float:
        """The median size of the errors.

        Parameters
        ----------
        validation_or_test_set
            $test_set

        Examples
        --------
        $a_regressor
        >>> round(model.median_absolute_deviation(test), 2)
        1.5
        """
        return self._score(RegressorMetric.MEDIAN_ABSOLUTE_DEVIATION, validation_or_test_set)

    def mean_absolute_percentage_error(self, validation_or_test_set: Rows) -> float:
        """The mean size of the errors as a share of the expected value: 0.1 is 10%.

        Parameters
        ----------
        validation_or_test_set
            $test_set

        Raises
        ------
        $zero_expected

        Examples
        --------
        $a_regressor
        >>> round(model.mean_absolute_percentage_error(test), 2)
        0.09
        """
        return self._score(RegressorMetric.MEAN_ABSOLUTE_PERCENTAGE_ERROR, validation_or_test_set)

    def mean_directional_accuracy(self, validation_or_test_set: Rows) -> float:
        """The share of steps from one row to the next in which both sides move the same way.

        Parameters
        ----------
        validation_or_test_set
            $test_set

        Examples
        --------
        $a_regressor
        >>> round(model.mean_directional_accuracy(test), 2)
        1.0
        """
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
        """Give a score with the range in which its true value lies.

        $about_interval

        Parameters
        ----------
        validation_or_test_set
            $test_set
        metric
            The score, such as "rmse".
        level
            $level
        resample_count
            $resample_count
        random_seed
            $random_seed

        Examples
        --------
        $a_regressor
        >>> model.confidence_interval(test, metric="mae")
        2 (95% interval: 0.1... to 9.3...)
        """
        outcome = self._outcome(validation_or_test_set, with_scores=False)
        return definition_of(as_metric(metric, RegressorMetric)).interval(
            outcome, Bootstrap(outcome, level, resample_count, random_seed)
        )

    def _outcome(self, rows: Rows, *, with_scores: bool, positive_class: Label = None) -> NumberOutcome:
        outcome = super()._outcome(rows, with_scores=with_scores)
        assert isinstance(outcome, NumberOutcome)
        return outcome
