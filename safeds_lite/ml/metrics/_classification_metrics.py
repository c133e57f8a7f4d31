from typing import get_args

import numpy as np
from sklearn import metrics

from safeds_lite._validation import check_option
from safeds_lite.data.labeled._labels import Label
from safeds_lite.data.tabular.containers import Table
from safeds_lite.data.tabular.typing._floats import Floats
from safeds_lite.exceptions import ArgumentValueError
from safeds_lite.ml.metrics import _thresholds
from safeds_lite.ml.metrics._bootstrap import Bootstrap, ConfidenceInterval
from safeds_lite.ml.metrics._confusion_matrix import ConfusionMatrix
from safeds_lite.ml.metrics._inputs import (
    Values,
    is_multi_column,
    read_label_outcome,
    read_multi_label,
    read_score_outcome,
)
from safeds_lite.ml.metrics._label_scores import PRECISION, RECALL, Average, LabelScore
from safeds_lite.ml.metrics._metric import (
    ClassifierMetric,
    Metric,
    as_metric,
    definition_of,
    label_score_of,
    read_outcome,
    summarize,
)
from safeds_lite.ml.metrics._outcome import ClassOutcome
from safeds_lite.ml.metrics._thresholds import BestThreshold, ThresholdGoal
from safeds_lite.ml.metrics._undefined import ZeroDivision

SUMMARY: dict[str, Metric] = {name: ClassifierMetric(name) for name in ("accuracy", "precision", "recall", "f1_score")}


class ClassificationMetrics:
    """Scores of predicted against expected classes. The order is `(predicted, expected)`, unlike scikit-learn's.

    Each side is a Column, Prediction, dataset, list, array or Series. A dataset brings its positive class, weights and
    groups along. `positive_class` may also be left out if the labels are 0/1 or booleans. With more than two classes it
    is scored against the rest; `average` scores all classes instead. Tables of 0/1 columns give a row several labels.

    An undefined score is 0.0, with scikit-learn's `UndefinedMetricWarning`, unless `zero_division` gives another value.

    >>> round(ClassificationMetrics.f2_score(["bad", "ok", "ok"], ["bad", "bad", "ok"], "bad"), 3)
    0.556
    """

    @staticmethod
    def summarize(
        predicted: Values, expected: Values, positive_class: Label = None, *, weights: Values | None = None
    ) -> Table:
        """Tabulate accuracy, precision, recall and F1."""
        return summarize(read_label_outcome(predicted, expected, positive_class, weights), SUMMARY)

    @staticmethod
    def accuracy(predicted: Values, expected: Values, *, weights: Values | None = None) -> float:
        """The share of rows that are predicted right."""
        if is_multi_column(predicted):
            return float(metrics.accuracy_score(**read_multi_label(predicted, expected, weights)[1]))
        return _score("accuracy", predicted, expected, None, weights)

    @staticmethod
    def precision(
        predicted: Values,
        expected: Values,
        positive_class: Label = None,
        *,
        average: Average | None = None,
        weights: Values | None = None,
        zero_division: ZeroDivision = "warn",
    ) -> float:
        """The share of the rows predicted as positive that are positive."""
        return _average("precision", predicted, expected, positive_class, average, weights, zero_division)

    @staticmethod
    def recall(
        predicted: Values,
        expected: Values,
        positive_class: Label = None,
        *,
        average: Average | None = None,
        weights: Values | None = None,
        zero_division: ZeroDivision = "warn",
    ) -> float:
        """The share of the positive rows that are found."""
        return _average("recall", predicted, expected, positive_class, average, weights, zero_division)

    @staticmethod
    def f1_score(
        predicted: Values,
        expected: Values,
        positive_class: Label = None,
        *,
        average: Average | None = None,
        weights: Values | None = None,
        zero_division: ZeroDivision = "warn",
    ) -> float:
        """The harmonic mean of precision and recall."""
        return _average("f1", predicted, expected, positive_class, average, weights, zero_division)

    @staticmethod
    def f2_score(
        predicted: Values,
        expected: Values,
        positive_class: Label = None,
        *,
        average: Average | None = None,
        weights: Values | None = None,
        zero_division: ZeroDivision = "warn",
    ) -> float:
        """The F score in which recall counts twice as much as precision."""
        return _average("f2", predicted, expected, positive_class, average, weights, zero_division)

    @staticmethod
    def fbeta_score(
        predicted: Values,
        expected: Values,
        positive_class: Label = None,
        *,
        beta: float,
        average: Average | None = None,
        weights: Values | None = None,
        zero_division: ZeroDivision = "warn",
    ) -> float:
        """The F score in which recall counts `beta` times as much as precision: 0 is precision, infinity recall."""
        return _average(
            ClassifierMetric.fbeta(beta), predicted, expected, positive_class, average, weights, zero_division
        )

    @staticmethod
    def specificity(
        predicted: Values,
        expected: Values,
        positive_class: Label = None,
        *,
        weights: Values | None = None,
        zero_division: ZeroDivision = "warn",
    ) -> float:
        """The share of the negative rows that are predicted as negative."""
        return _score("specificity", predicted, expected, positive_class, weights, zero_division)

    @staticmethod
    def negative_predictive_value(
        predicted: Values,
        expected: Values,
        positive_class: Label = None,
        *,
        weights: Values | None = None,
        zero_division: ZeroDivision = "warn",
    ) -> float:
        """The share of the rows predicted as negative that are negative."""
        return _score("negative_predictive_value", predicted, expected, positive_class, weights, zero_division)

    @staticmethod
    def informedness(
        predicted: Values,
        expected: Values,
        positive_class: Label = None,
        *,
        weights: Values | None = None,
        zero_division: ZeroDivision = "warn",
    ) -> float:
        """Recall plus specificity minus 1, also called Youden's J."""
        return _score("informedness", predicted, expected, positive_class, weights, zero_division)

    @staticmethod
    def markedness(
        predicted: Values,
        expected: Values,
        positive_class: Label = None,
        *,
        weights: Values | None = None,
        zero_division: ZeroDivision = "warn",
    ) -> float:
        """Precision plus negative predictive value minus 1."""
        return _score("markedness", predicted, expected, positive_class, weights, zero_division)

    @staticmethod
    def balanced_accuracy(predicted: Values, expected: Values, *, weights: Values | None = None) -> float:
        """The mean recall of the classes that are expected."""
        return _score("balanced_accuracy", predicted, expected, None, weights)

    @staticmethod
    def matthews_correlation(
        predicted: Values, expected: Values, *, weights: Values | None = None, zero_division: ZeroDivision = "warn"
    ) -> float:
        """The correlation of predicted and expected classes, from -1 to 1."""
        return _score("matthews_correlation", predicted, expected, None, weights, zero_division)

    @staticmethod
    def cohen_kappa(
        predicted: Values, expected: Values, *, weights: Values | None = None, zero_division: ZeroDivision = "warn"
    ) -> float:
        """How far the agreement goes from chance (0) to perfect (1)."""
        return _score("cohen_kappa", predicted, expected, None, weights, zero_division)

    @staticmethod
    def per_class(
        predicted: Values,
        expected: Values,
        *,
        beta: float = 1,
        weights: Values | None = None,
        zero_division: ZeroDivision = "warn",
    ) -> Table:
        """Tabulate precision, recall, the F score and the number of expected rows (support) of each class."""
        if not is_multi_column(predicted):
            return per_class(read_label_outcome(predicted, expected, None, weights), beta, zero_division)
        names, arguments = read_multi_label(predicted, expected, weights)
        scores = _per_class_scores(beta)
        values = {score.name: _multi_label(score, arguments, None, zero_division) for score in scores}
        row_weights = arguments.get("sample_weight", np.ones(len(arguments["y_true"]), dtype=int))
        return Table({"class": names, **values, "support": row_weights @ arguments["y_true"]})

    @staticmethod
    def confusion_matrix(
        predicted: Values, expected: Values, positive_class: Label = None, *, weights: Values | None = None
    ) -> ConfusionMatrix:
        """Count the rows by expected and predicted class."""
        return ConfusionMatrix(read_label_outcome(predicted, expected, positive_class, weights))

    @staticmethod
    def roc_auc(
        scores: Values,
        expected: Values,
        positive_class: Label = None,
        *,
        weights: Values | None = None,
        zero_division: ZeroDivision = "warn",
    ) -> float:
        """The chance that a positive row scores higher than a negative one."""
        return _score("roc_auc", scores, expected, positive_class, weights, zero_division)

    @staticmethod
    def average_precision(
        scores: Values,
        expected: Values,
        positive_class: Label = None,
        *,
        weights: Values | None = None,
        zero_division: ZeroDivision = "warn",
    ) -> float:
        """The mean precision at the score of each positive row: the area under the precision-recall curve."""
        return _score("average_precision", scores, expected, positive_class, weights, zero_division)

    @staticmethod
    def log_loss(
        scores: Values, expected: Values, positive_class: Label = None, *, weights: Values | None = None
    ) -> float:
        """The mean negative logarithm of the probability given to the expected class. Lower is better."""
        return _score("log_loss", scores, expected, positive_class, weights)

    @staticmethod
    def brier_score(
        scores: Values, expected: Values, positive_class: Label = None, *, weights: Values | None = None
    ) -> float:
        """The mean squared error of the positive class's probability. Lower is better."""
        return _score("brier_score", scores, expected, positive_class, weights)

    @staticmethod
    def roc_curve(
        scores: Values, expected: Values, positive_class: Label = None, *, weights: Values | None = None
    ) -> Table:
        """Tabulate the false and the true positive rate at each threshold, from the highest down."""
        return _thresholds.roc_curve(read_score_outcome(scores, expected, positive_class, weights))

    @staticmethod
    def precision_recall_curve(
        scores: Values, expected: Values, positive_class: Label = None, *, weights: Values | None = None
    ) -> Table:
        """Tabulate precision and recall at each threshold, from the highest down."""
        return _thresholds.precision_recall_curve(read_score_outcome(scores, expected, positive_class, weights))

    @staticmethod
    def threshold_table(
        scores: Values,
        expected: Values,
        positive_class: Label = None,
        *,
        beta: float = 2,
        weights: Values | None = None,
    ) -> Table:
        """Tabulate the four counts, precision, recall, F1 and F-beta at each threshold, from the highest down."""
        return _thresholds.threshold_table(read_score_outcome(scores, expected, positive_class, weights), beta)

    @staticmethod
    def best_threshold(
        scores: Values,
        expected: Values,
        positive_class: Label = None,
        *,
        metric: ClassifierMetric | str = "f1",
        min_precision: float | None = None,
        min_recall: float | None = None,
        min_specificity: float | None = None,
        max_positive_rate: float | None = None,
        confidence: float | None = None,
        weights: Values | None = None,
    ) -> BestThreshold:
        """Find the best of all thresholds. A row is positive when its score is at or above it.

        Its score is optimistic, because it was chosen on these rows. `with_tuned_threshold` chooses on held-out ones.

        Parameters
        ----------
        scores
            The positive class's scores, or the table that `predict_probabilities` returns.
        expected
            The true labels.
        positive_class
            The class to find. Not needed for 0/1 or boolean labels, or if the dataset names it.
        metric
            What to make best: a metric of labels, such as "f2".
        min_precision, min_recall, min_specificity
            The least that the threshold must give, each from 0 to 1.
        max_positive_rate
            The largest share of all rows that may be predicted as positive.
        confidence
            The chance, such as 0.9, that the constraints also hold on new rows. With None they hold on these rows.
        weights
            How much each row counts.

        Raises
        ------
        ArgumentValueError
            If no threshold keeps the constraints. The message says what can be reached.

        Examples
        --------
        >>> ClassificationMetrics.best_threshold([0.1, 0.3, 0.4, 0.8], [0, 1, 0, 1], metric="f2").threshold
        0.3
        """
        goal = ThresholdGoal(
            metric=as_metric(metric, ClassifierMetric),
            min_precision=min_precision,
            min_recall=min_recall,
            min_specificity=min_specificity,
            max_positive_rate=max_positive_rate,
            confidence=confidence,
        )
        return goal.find(read_score_outcome(scores, expected, positive_class, weights))

    @staticmethod
    def confidence_interval(
        predicted: Values,
        expected: Values,
        positive_class: Label = None,
        *,
        metric: ClassifierMetric | str,
        level: float = 0.95,
        resample_count: int = 2000,
        random_seed: int = 0,
        weights: Values | None = None,
        groups: Values | None = None,
    ) -> ConfidenceInterval:
        """Give a score with the range in which its true value lies. It holds with few positive rows too.

        Parameters
        ----------
        predicted
            The predicted labels or, for a metric of scores such as "roc_auc", the scores.
        expected
            The true labels.
        positive_class
            The class that the score is about. Not needed for 0/1 or boolean labels, or if the dataset names it.
        metric
            The score, such as "f2".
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
        >>> ClassificationMetrics.confidence_interval([1] * 10 + [0] * 90, [1] * 10 + [0] * 90, metric="recall")
        1 (95% interval: 0.7... to 1)
        """
        chosen: Metric = as_metric(metric, ClassifierMetric)
        outcome = read_outcome(chosen, predicted, expected, positive_class, weights, groups)
        return definition_of(chosen).interval(outcome, Bootstrap(outcome, level, resample_count, random_seed))


def per_class(outcome: ClassOutcome, beta: float, zero_division: ZeroDivision) -> Table:
    """Tabulate the scores of each class."""
    counts = outcome.counts
    values = {score.name: score.by_class(counts, zero_division) for score in _per_class_scores(beta)}
    return Table({"class": counts.classes, **values, "support": counts.tallies().expected.astype(counts.counts.dtype)})


def with_average(metric: ClassifierMetric | str, average: Average | None, positive_class: Label) -> ClassifierMetric:
    """Average a metric over the classes of rows that have one label each."""
    chosen = as_metric(metric, ClassifierMetric)
    if average is None:
        return chosen
    check_option("average", average, get_args(Average))
    if average == "samples":
        raise ArgumentValueError('average="samples" is for rows with several labels. Pass two tables of 0/1 columns.')
    if positive_class is not None:
        raise ArgumentValueError("An average covers all classes. Leave out either average or positive_class.")
    return ClassifierMetric(f"{chosen.name}_{average}")


def _per_class_scores(beta: float) -> list[LabelScore]:
    return [PRECISION, RECALL, label_score_of(ClassifierMetric.fbeta(beta))]


def _score(
    metric: ClassifierMetric | str,
    predicted: Values,
    expected: Values,
    positive_class: Label,
    weights: Values | None,
    zero_division: ZeroDivision = "warn",
) -> float:
    chosen: Metric = as_metric(metric, ClassifierMetric)
    return definition_of(chosen).score(
        read_outcome(chosen, predicted, expected, positive_class, weights), zero_division
    )


def _average(
    metric: ClassifierMetric | str,
    predicted: Values,
    expected: Values,
    positive_class: Label,
    average: Average | None,
    weights: Values | None,
    zero_division: ZeroDivision,
) -> float:
    if not is_multi_column(predicted):
        averaged = with_average(metric, average, positive_class)
        return _score(averaged, predicted, expected, positive_class, weights, zero_division)
    arguments = read_multi_label(predicted, expected, weights)[1]
    check_option("average", average, get_args(Average))
    if positive_class is not None:
        raise ArgumentValueError("In a table of labels, each column is a class. Leave out positive_class.")
    return float(_multi_label(label_score_of(metric), arguments, average, zero_division))


def _multi_label(
    score: LabelScore, arguments: dict[str, Floats], average: Average | None, zero_division: ZeroDivision
) -> Floats:
    assert score.function is not None
    if zero_division == zero_division:  # NaN is allowed too, and equals no option.
        check_option("zero_division", zero_division, ["warn", 0, 1])
    return score.function(**arguments, **score.options, average=average, zero_division=zero_division)
