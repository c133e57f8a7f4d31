from __future__ import annotations

from dataclasses import replace
from typing import Any, ClassVar, NoReturn, Self

import numpy as np
import pyarrow as pa
from numpy.typing import NDArray

from safeds_lite._validation import Between, quote, quote_all
from safeds_lite.data.labeled._labels import Labels, check_complete, encode, find_class, natural_positive_class
from safeds_lite.data.labeled.containers import TabularDataset
from safeds_lite.data.tabular.containers import Table
from safeds_lite.data.tabular.typing import ColumnType
from safeds_lite.data.tabular.typing._conversion import Floats
from safeds_lite.exceptions import ArgumentTypeError, DatasetMissesDataError, LabelError, PredictionError
from safeds_lite.ml._folds._trials import Trial, run_trials, tune
from safeds_lite.ml.classical._preparation import TrainingRows, prepare
from safeds_lite.ml.classical._supervised_model import Rows, check_is_dataset, table_of
from safeds_lite.ml.classical.classification._metric_methods import MetricMethods
from safeds_lite.ml.classical.classification._targets import estimator_labels, read_classes, weigh_classes_by_position
from safeds_lite.ml.classical.estimators import TemperatureClassifier
from safeds_lite.ml.evaluation import ClassificationReport
from safeds_lite.ml.metrics import ClassifierMetric
from safeds_lite.ml.metrics._inputs import check_are_classes, check_labels_match
from safeds_lite.ml.metrics._outcome import ClassOutcome
from safeds_lite.ml.metrics._thresholds import ThresholdGoal, decide


class Classifier(MetricMethods):
    """A model that predicts a class. Its positive class is that of the dataset it is fitted on."""

    _metric_type = ClassifierMetric
    _weighs_classes_by_position: ClassVar[bool] = False

    @property
    def classes(self) -> list[Any]:
        """The labels that the model was fitted on, sorted."""
        return list(self._fitted.preparation.classes or [])

    @property
    def positive_class(self) -> Any:
        """The training set's positive class; else 1 or True if its labels were 0/1 or booleans; else None."""
        return self._fitted.preparation.positive_class

    @property
    def threshold(self) -> float | None:
        """The probability of the positive class from which it is predicted.

        Unless one is set or tuned, the likeliest class is predicted, and of equally likely ones the first. For two
        classes this is then 0.5, and for more, or if a foreign estimator has its own, None.
        """
        if self._threshold is not None:
            return self._own_threshold
        return 0.5 if (self._fit is None or len(self.classes) == 2) and not self._has_inner_threshold else None

    def with_threshold(self, value: float) -> Self:
        """Get a model that predicts the positive class from this probability on. A fitted model stays fitted."""
        Between(0, 1).check("The threshold", value)
        model = self._with(_threshold=float(value))
        if self._fit is None:
            return model
        model._check_threshold(self.classes, self.positive_class)
        return model._with_learned(tuned_threshold=None)

    def with_tuned_threshold(
        self,
        metric: ClassifierMetric | str,
        *,
        min_precision: float | None = None,
        min_recall: float | None = None,
        min_specificity: float | None = None,
        max_positive_rate: float | None = None,
        confidence: float | None = 0.9,
        fold_count: int = 5,
    ) -> Self:
        """Get an unfitted model whose `fit` also finds the best threshold, on out-of-fold probabilities.

        If no threshold keeps the constraints, `fit` raises an `ArgumentValueError` that says what can be promised.

        Parameters
        ----------
        metric
            What to make best: a metric of labels, such as "f2".
        min_precision, min_recall, min_specificity
            The least that the threshold must give, each from 0 to 1.
        max_positive_rate
            The largest share of all rows that may be predicted as positive.
        confidence
            The chance that the constraints hold on new rows. With None they hold on the out-of-fold rows, and on new
            ones about half the time.
        fold_count
            The number of folds.

        Examples
        --------
        >>> from safeds_lite import LogisticClassifier, TabularDataset
        >>> rows = TabularDataset({"x": range(400), "y": [x % 100 < x / 4 for x in range(400)]}, "y")
        >>> model = LogisticClassifier().with_tuned_threshold("precision", min_recall=0.9).fit(rows)
        >>> model.recall(rows) > 0.9
        True
        """
        goal = ThresholdGoal(
            metric=ClassifierMetric._of(metric),
            min_precision=min_precision,
            min_recall=min_recall,
            min_specificity=min_specificity,
            max_positive_rate=max_positive_rate,
            confidence=confidence,
            fold_count=fold_count,
        )
        return self._with(_threshold=goal, _fit=None)

    def fit_by_exhaustive_search(
        self,
        training_set: TabularDataset,
        optimization_metric: ClassifierMetric | str,
        positive_class: Any = None,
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
        dataset = training_set._in_time_order(ordered)._about(positive_class)
        return self._search(dataset, optimization_metric, fold_count, sample_count, random_seed)

    def predict_probabilities(self, dataset: Rows) -> Table:
        """Get each row's probability of each class, in a column named after the class."""
        probabilities = self._probabilities(self._fitted.preparation.apply(table_of(dataset)))
        return Table(dict(zip(map(str, self.classes), probabilities.T, strict=True)))

    def predict_proba(self, X: object) -> NoReturn:
        """Raise. scikit-learn's wrappers look for this method before they turn the model into an estimator."""
        raise ArgumentTypeError("Use predict_probabilities(rows), or model.to_sklearn().predict_proba(X).")

    def evaluate(
        self, test_set: Rows, positive_class: Any = None, *, beta: float | None = None, level: float = 0.95
    ) -> ClassificationReport:
        """Score the model on rows that it has not seen, with intervals, baselines and curves.

        `beta` chooses the F score to feature. It defaults to that which the threshold was tuned for, or else 1.
        """
        outcome = self._outcome(test_set, with_scores=self._has_probabilities, positive_class=positive_class)
        threshold = self.threshold if outcome.positive_class == self.positive_class else None
        return ClassificationReport(
            outcome, repr(self), threshold, self._goal.metric if self._goal else None, beta, level
        )

    def __repr__(self) -> str:
        if self._goal is None:
            return super().__repr__() + f".with_threshold({self._threshold})" * (self._threshold is not None)
        options = "".join(f", {name}={value}" for name, value in self._goal._changed().items() if name != "metric")
        return f"{super().__repr__()}.with_tuned_threshold({self._goal.metric.name!r}{options})"

    def _describe_fit(self) -> Table:
        if self._fit is None or self.positive_class is None:
            return super()._describe_fit()
        decision = Table({"positive class": [self.positive_class], "threshold": [self.threshold]})
        return super()._describe_fit().add_tables_as_columns(decision)

    def _default_metric(self) -> ClassifierMetric:
        return (
            self._goal.metric if self._goal else ClassifierMetric("f1_macro" if self.positive_class is None else "f1")
        )

    def _estimator(self, y: NDArray[Any] | None) -> Any:
        estimator = super()._estimator(y)
        if self._weighs_classes_by_position:
            weigh_classes_by_position(estimator, y)
        # An unfitted export stays the plain estimator where it can, so that its parameters keep their names.
        return estimator if y is None and self._threshold is None else _with_probabilities(estimator)

    def _estimator_for_average(self, y: NDArray[Any] | None) -> Any:
        estimator = self._estimator(y)
        if not self._weighs_classes_by_position:
            weigh_classes_by_position(estimator, y)
        return _with_probabilities(estimator)

    def _fit_all(self, dataset: TabularDataset, trial: Trial | None = None) -> Self:
        if self._goal is None:
            return super()._fit_all(dataset)
        if trial is None:
            try:
                folds = self._folds(dataset, self._goal.fold_count, self.random_seed)
            except DatasetMissesDataError as error:
                raise DatasetMissesDataError(f"with_tuned_threshold needs folds of its own. {error}") from None
            [trial] = run_trials([self], dataset, folds, self._goal.metric, "Tuning the threshold")
        threshold = tune(self._goal, trial.outcomes)
        return super()._fit_all(dataset)._with_learned(tuned_threshold=threshold)

    def _prepare(self, dataset: TabularDataset) -> TrainingRows:
        labels, positive_class = self._read_target(dataset)
        y = estimator_labels(labels.classes)[labels.codes]
        return prepare(self._steps, dataset, y, labels.classes, positive_class)

    def _read_target(self, dataset: TabularDataset) -> tuple[Labels, Any]:
        labels = read_classes(dataset)
        named = dataset.positive_class
        positive_class = natural_positive_class(labels.classes) if named is None else find_class(named, labels.classes)
        self._check_threshold(labels.classes, positive_class)
        return labels, positive_class

    def _check_threshold(self, classes: list[Any], positive_class: Any) -> None:
        if self._threshold is not None and positive_class is None:
            raise LabelError(
                f"A threshold is about one class, but which of {quote_all(classes)}? Name it on the training set, "
                f"as in to_tabular_dataset(..., positive_class={quote(classes[0])})."
            )
        if self._goal and len(classes) > 2 and not self._goal.metric._definition.is_about_one_class:
            raise LabelError(
                f"One threshold cannot be tuned for {self._goal.metric.name} over {len(classes)} classes. "
                'Use a metric of the positive class, such as "f1".'
            )

    def _truth(self, dataset: TabularDataset, positive_class: Any = None) -> ClassOutcome:
        check_complete(dataset._target, f"The target {quote(dataset._target_name)}")
        expected = encode(dataset._target)
        check_are_classes(expected)
        named = dataset.positive_class
        if self._fit is not None:
            check_labels_match(self.classes, expected.classes, must_overlap=True)
            if positive_class is not None:
                named = find_class(positive_class, list({*self.classes, *expected.classes}))
            elif named is None:
                named = self.positive_class
            elif self.positive_class not in (None, named):
                raise LabelError(
                    f"The model's positive class is {quote(self.positive_class)}, but the dataset's is {quote(named)}. "
                    "Name the same on both, or pass positive_class."
                )
        return ClassOutcome(expected, None, {}, named, dataset._weights(), dataset._groups())

    def _answer(
        self, features: Table, truth: ClassOutcome, *, with_scores: bool, response: Floats | None = None
    ) -> ClassOutcome:
        if with_scores and response is None:
            response = self._probabilities(features)
        scores = {} if response is None else dict(zip(self.classes, np.ascontiguousarray(response.T), strict=True))
        named = self.positive_class if truth.named_positive_class is None else truth.named_positive_class
        if scores and named is not None:
            scores.setdefault(named, np.zeros(features.row_count))
        return replace(truth, predicted=self._decide(features, response), scores=scores, named_positive_class=named)

    def _decide(self, features: Table, probabilities: Floats | None = None) -> Labels:
        if (threshold := self._own_threshold) is not None:
            probabilities = self._probabilities(features) if probabilities is None else probabilities
            return decide(dict(zip(self.classes, probabilities.T, strict=True)), self.positive_class, threshold)
        # A foreign estimator may have a threshold of its own inside.
        if probabilities is not None and not self._is_foreign:
            return Labels(probabilities.argmax(axis=1), self.classes)
        predicted, known = self._call("predict", features).ravel(), estimator_labels(self.classes)
        return Labels(
            (predicted == known[1]).view(np.uint8) if len(known) == 2 else known.searchsorted(predicted), self.classes
        )

    def _as_column(self, decided: Labels, target_type: ColumnType) -> pa.Array:
        return pa.array(decided.classes, target_type._arrow).take(decided.codes)

    @property
    def _has_inner_threshold(self) -> bool:
        return False

    @property
    def _has_probabilities(self) -> bool:
        return hasattr(self._fitted.estimator, "predict_proba")

    def _probabilities(self, features: Table) -> Floats:
        if not self._has_probabilities:
            raise PredictionError(
                f"{self._fitted.estimator!r} gives neither probabilities nor scores, which this needs. "
                "Choose an estimator that has predict_proba or decision_function."
            )
        probabilities = np.asarray(self._call("predict_proba", features), dtype=np.float64)
        if np.isnan(probabilities).any():
            raise PredictionError(
                f"{type(self).__name__} has no probability for row {np.isnan(probabilities).any(axis=1).argmax()}. "
                "Check for features that are constant or extremely large."
            )
        return probabilities


def _with_probabilities(estimator: Any) -> Any:
    has_only_scores = hasattr(estimator, "decision_function") and not hasattr(estimator, "predict_proba")
    return TemperatureClassifier(estimator) if has_only_scores else estimator
