from dataclasses import replace
from typing import Self

import numpy as np
import pyarrow as pa

from safeds_lite._validation import quote
from safeds_lite.data.labeled._labels import read_numbers
from safeds_lite.data.labeled.containers import TabularDataset
from safeds_lite.data.labeled.resampling import Resampler
from safeds_lite.data.tabular.containers import Table
from safeds_lite.data.tabular.transformation._stray_words import check_no_stray_words
from safeds_lite.data.tabular.typing import ColumnType
from safeds_lite.data.tabular.typing._conversion import Floats
from safeds_lite.exceptions import ArgumentTypeError, PredictionError
from safeds_lite.ml.classical._preparation import Step, TrainingRows, prepare
from safeds_lite.ml.classical._supervised_model import Rows, SupervisedModel, check_is_dataset
from safeds_lite.ml.evaluation import RegressionReport
from safeds_lite.ml.metrics import ConfidenceInterval, RegressorMetric
from safeds_lite.ml.metrics._bootstrap import Bootstrap
from safeds_lite.ml.metrics._metric import summarize
from safeds_lite.ml.metrics._outcome import NumberOutcome
from safeds_lite.ml.metrics._regression_metrics import SUMMARY


class Regressor(SupervisedModel):
    """A model that predicts a number. Each method of `RegressionMetrics` is one of its methods too."""

    _metric_type = RegressorMetric

    def with_preprocessing(self, *steps: Step) -> Self:
        """Get an unfitted model that has these transformers after any that it has already.

        They are fitted with the model, and again in every fold.
        """
        for step in steps:
            if isinstance(step, Resampler):
                raise ArgumentTypeError(f"{step!r} evens out classes, and a regressor has none. Leave it out.")
        return super().with_preprocessing(*steps)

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
        """Cross-validate every combination of the model's Choices, and fit the best on all rows.

        `sample_count` tries only a random sample of them. The result's `search_results` has all scores.
        """
        check_is_dataset(training_set)
        dataset = training_set._in_time_order(ordered)
        return self._search(dataset, optimization_metric, fold_count, sample_count, random_seed)

    def evaluate(self, test_set: Rows, *, level: float = 0.95) -> RegressionReport:
        """Score the model on rows that it has not seen, with intervals, baselines and plots."""
        return RegressionReport(self._outcome(test_set, with_scores=False), repr(self), level)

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
        return RegressorMetric._of(metric)._interval(outcome, Bootstrap(outcome, level, resample_count, random_seed))

    def _default_metric(self) -> RegressorMetric:
        return RegressorMetric.COEFFICIENT_OF_DETERMINATION

    def _read_target(self, dataset: TabularDataset) -> Floats:
        check_no_stray_words(dataset._target_name, dataset.target.to_pandas())
        return read_numbers(dataset._target, f"A regressor's target {quote(dataset._target_name)}")

    def _prepare(self, dataset: TabularDataset) -> TrainingRows:
        return prepare(self._steps, dataset, self._read_target(dataset).copy(), None, None)

    def _truth(self, dataset: TabularDataset) -> NumberOutcome:
        return NumberOutcome(self._read_target(dataset), np.empty(0), dataset._weights(), dataset._groups())

    def _answer(
        self, features: Table, truth: NumberOutcome, *, with_scores: bool, response: Floats | None = None
    ) -> NumberOutcome:
        return replace(truth, predicted=self._decide(features) if response is None else response)

    def _as_column(self, decided: Floats, target_type: ColumnType) -> pa.Array:
        return pa.array(decided)

    def _decide(self, features: Table) -> Floats:
        predicted = np.array(self._call("predict", features), dtype=np.float64).ravel()
        if not np.isfinite(predicted).all():
            raise PredictionError(
                f"{type(self).__name__} has no finite prediction for row {np.isfinite(predicted).argmin()}. "
                "Check for features that are extremely large."
            )
        return predicted
