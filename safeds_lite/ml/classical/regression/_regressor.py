from typing import Self

from safeds_lite.data.labeled._step import Step
from safeds_lite.data.labeled.containers import TabularDataset
from safeds_lite.data.labeled.resampling import Resampler
from safeds_lite.exceptions import ArgumentTypeError
from safeds_lite.ml.classical._arguments import Rows, read_training_set
from safeds_lite.ml.classical._supervised_model import fit_of
from safeds_lite.ml.classical.regression._metric_methods import MetricMethods
from safeds_lite.ml.evaluation import RegressionReport
from safeds_lite.ml.metrics import RegressorMetric


class Regressor(MetricMethods):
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

    def _default_metric(self) -> RegressorMetric:
        return RegressorMetric.COEFFICIENT_OF_DETERMINATION

    def _as_step(self, step: object) -> Step:
        if isinstance(step, Resampler):
            raise ArgumentTypeError(f"{step!r} evens out classes, and a regressor has none. Leave it out.")
        return super()._as_step(step)
