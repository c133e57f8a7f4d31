from typing import get_args

import numpy as np
from sklearn import metrics

from safeds_lite._docs import documented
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
from safeds_lite.ml.metrics._texts import TEXTS
from safeds_lite.ml.metrics._thresholds import BestThreshold, ThresholdGoal
from safeds_lite.ml.metrics._undefined import ZeroDivision

SUMMARY: dict[str, Metric] = {name: ClassifierMetric(name) for name in ("accuracy", "precision", "recall", "f1_score")}


@documented(TEXTS)
class ClassificationMetrics:
    """Scores of predicted against expected classes. The order is `(predicted, expected)`, unlike scikit-learn's.

    Each side is a Column, Prediction, dataset, list, array or Series. A dataset brings its positive class, weights and
    groups along. `positive_class` may also be left out if the labels are 0/1 or booleans. With more than two classes it
    is scored against the rest; `average` scores all classes instead. Tables of 0/1 columns give a row several labels.

    An undefined score is 0.0, with scikit-learn's `UndefinedMetricWarning`, unless `zero_division` gives another value.

    Examples
    --------
    >>> round(ClassificationMetrics.f2_score(["bad", "ok", "ok"], ["bad", "bad", "ok"], "bad"), 3)
    0.556
    """

    @staticmethod
    def summarize(
        predicted: Values, expected: Values, positive_class: Label = None, *, weights: Values | None = None
    ) -> Table:
        """Tabulate accuracy, precision, recall and F1.

        Parameters
        ----------
        predicted
            $predicted
        expected
            $expected
        positive_class
            $positive_class
        weights
            $weights

        Returns
        -------
        Table
            The columns `metric` and `value`.

        Examples
        --------
        $some_labels
        >>> ClassificationMetrics.summarize(predicted, expected, "fraud")["value"].to_list()[:3]
        [0.8, 1.0, 0.5]
        """
        return summarize(read_label_outcome(predicted, expected, positive_class, weights), SUMMARY)

    @staticmethod
    def accuracy(predicted: Values, expected: Values, *, weights: Values | None = None) -> float:
        """The share of rows that are predicted right.

        $about_accuracy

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
        $some_labels
        >>> ClassificationMetrics.accuracy(predicted, expected)
        0.8
        """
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
        """The share of the rows predicted as positive that are positive.

        $about_precision

        Parameters
        ----------
        predicted
            $predicted
        expected
            $expected
        positive_class
            $positive_class
        average
            $average
            $average_of_tables
        weights
            $weights
        zero_division
            $zero_division

        Examples
        --------
        $some_labels
        >>> ClassificationMetrics.precision(predicted, expected, "fraud")
        1.0
        """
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
        """The share of the positive rows that are found.

        $about_recall

        Parameters
        ----------
        predicted
            $predicted
        expected
            $expected
        positive_class
            $positive_class
        average
            $average
            $average_of_tables
        weights
            $weights
        zero_division
            $zero_division

        Examples
        --------
        $some_labels
        >>> ClassificationMetrics.recall(predicted, expected, "fraud")
        0.5
        """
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
        """The harmonic mean of precision and recall.

        $about_f_score

        Parameters
        ----------
        predicted
            $predicted
        expected
            $expected
        positive_class
            $positive_class
        average
            $average
            $average_of_tables
        weights
            $weights
        zero_division
            $zero_division

        Examples
        --------
        $some_labels
        >>> round(ClassificationMetrics.f1_score(predicted, expected, "fraud"), 2)
        0.67
        """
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
        """The F score in which recall counts twice as much as precision.

        $about_f_score

        Parameters
        ----------
        predicted
            $predicted
        expected
            $expected
        positive_class
            $positive_class
        average
            $average
            $average_of_tables
        weights
            $weights
        zero_division
            $zero_division

        Examples
        --------
        $some_labels
        >>> round(ClassificationMetrics.f2_score(predicted, expected, "fraud"), 2)
        0.56
        """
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
        """The F score in which recall counts `beta` times as much as precision: 0 is precision, infinity recall.

        $about_f_score

        Parameters
        ----------
        predicted
            $predicted
        expected
            $expected
        positive_class
            $positive_class
        beta
            $beta
        average
            $average
            $average_of_tables
        weights
            $weights
        zero_division
            $zero_division

        Examples
        --------
        $some_labels
        >>> round(ClassificationMetrics.fbeta_score(predicted, expected, "fraud", beta=0.5), 2)
        0.83
        """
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
        """The share of the negative rows that are predicted as negative.

        Parameters
        ----------
        predicted
            $predicted
        expected
            $expected
        positive_class
            $positive_class
        weights
            $weights
        zero_division
            $zero_division

        Examples
        --------
        $some_labels
        >>> ClassificationMetrics.specificity(predicted, expected, "fraud")
        1.0
        """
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
        """The share of the rows predicted as negative that are negative.

        Parameters
        ----------
        predicted
            $predicted
        expected
            $expected
        positive_class
            $positive_class
        weights
            $weights
        zero_division
            $zero_division

        Examples
        --------
        $some_labels
        >>> ClassificationMetrics.negative_predictive_value(predicted, expected, "fraud")
        0.75
        """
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
        """Recall plus specificity minus 1, also called Youden's J.

        Parameters
        ----------
        predicted
            $predicted
        expected
            $expected
        positive_class
            $positive_class
        weights
            $weights
        zero_division
            $zero_division

        Examples
        --------
        $some_labels
        >>> ClassificationMetrics.informedness(predicted, expected, "fraud")
        0.5
        """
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
        """Precision plus negative predictive value minus 1.

        Parameters
        ----------
        predicted
            $predicted
        expected
            $expected
        positive_class
            $positive_class
        weights
            $weights
        zero_division
            $zero_division

        Examples
        --------
        $some_labels
        >>> ClassificationMetrics.markedness(predicted, expected, "fraud")
        0.75
        """
        return _score("markedness", predicted, expected, positive_class, weights, zero_division)

    @staticmethod
    def balanced_accuracy(predicted: Values, expected: Values, *, weights: Values | None = None) -> float:
        """The mean recall of the classes that are expected.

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
        $some_labels
        >>> ClassificationMetrics.balanced_accuracy(predicted, expected)
        0.75
        """
        return _score("balanced_accuracy", predicted, expected, None, weights)

    @staticmethod
    def matthews_correlation(
        predicted: Values, expected: Values, *, weights: Values | None = None, zero_division: ZeroDivision = "warn"
    ) -> float:
        """The correlation of predicted and expected classes, from -1 to 1.

        Parameters
        ----------
        predicted
            $predicted
        expected
            $expected
        weights
            $weights
        zero_division
            $zero_division

        Examples
        --------
        $some_labels
        >>> round(ClassificationMetrics.matthews_correlation(predicted, expected), 2)
        0.61
        """
        return _score("matthews_correlation", predicted, expected, None, weights, zero_division)

    @staticmethod
    def cohen_kappa(
        predicted: Values, expected: Values, *, weights: Values | None = None, zero_division: ZeroDivision = "warn"
    ) -> float:
        """How far the agreement goes from chance (0) to perfect (1).

        Parameters
        ----------
        predicted
            $predicted
        expected
            $expected
        weights
            $weights
        zero_division
            $zero_division

        Examples
        --------
        $some_labels
        >>> round(ClassificationMetrics.cohen_kappa(predicted, expected), 2)
        0.55
        """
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
        """Tabulate precision, recall, the F score and the number of expected rows (support) of each class.

        Parameters
        ----------
        predicted
            $predicted
        expected
            $expected
        beta
            $beta
        weights
            $weights
        zero_division
            $zero_division

        Examples
        --------
        $some_labels
        >>> ClassificationMetrics.per_class(predicted, expected).select_columns(["class", "recall"]).to_dict()
        {'class': ['fraud', 'ok'], 'recall': [0.5, 1.0]}
        """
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
        """Count the rows by expected and predicted class.

        Parameters
        ----------
        predicted
            $predicted
        expected
            $expected
        positive_class
            $positive_class
        weights
            $weights

        Examples
        --------
        $some_labels
        >>> ClassificationMetrics.confusion_matrix(predicted, expected, "fraud").false_negatives
        1
        """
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
        """The chance that a positive row scores higher than a negative one.

        $about_roc_auc

        Parameters
        ----------
        scores
            $scores
        expected
            $expected
        positive_class
            $positive_class
        weights
            $weights
        zero_division
            $zero_division

        Examples
        --------
        $some_scores
        >>> round(ClassificationMetrics.roc_auc(scores, expected, "fraud"), 2)
        0.83
        """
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
        """The mean precision at the score of each positive row: the area under the precision-recall curve.

        $about_average_precision

        Parameters
        ----------
        scores
            $scores
        expected
            $expected
        positive_class
            $positive_class
        weights
            $weights
        zero_division
            $zero_division

        Examples
        --------
        $some_scores
        >>> round(ClassificationMetrics.average_precision(scores, expected, "fraud"), 2)
        0.83
        """
        return _score("average_precision", scores, expected, positive_class, weights, zero_division)

    @staticmethod
    def log_loss(
        scores: Values, expected: Values, positive_class: Label = None, *, weights: Values | None = None
    ) -> float:
        """The mean negative logarithm of the probability given to the expected class. Lower is better.

        $about_log_loss

        Parameters
        ----------
        scores
            $probabilities
        expected
            $expected
        positive_class
            $positive_class
        weights
            $weights

        Examples
        --------
        $some_scores
        >>> round(ClassificationMetrics.log_loss(scores, expected, "fraud"), 2)
        0.45
        """
        return _score("log_loss", scores, expected, positive_class, weights)

    @staticmethod
    def brier_score(
        scores: Values, expected: Values, positive_class: Label = None, *, weights: Values | None = None
    ) -> float:
        """The mean squared error of the positive class's probability. Lower is better.

        Parameters
        ----------
        scores
            $probabilities
        expected
            $expected
        positive_class
            $positive_class
        weights
            $weights

        Examples
        --------
        $some_scores
        >>> ClassificationMetrics.brier_score(scores, expected, "fraud")
        0.156
        """
        return _score("brier_score", scores, expected, positive_class, weights)

    @staticmethod
    def roc_curve(
        scores: Values, expected: Values, positive_class: Label = None, *, weights: Values | None = None
    ) -> Table:
        """Tabulate the false and the true positive rate at each threshold, from the highest down.

        Parameters
        ----------
        scores
            $scores
        expected
            $expected
        positive_class
            $positive_class
        weights
            $weights

        Returns
        -------
        Table
            The columns `threshold`, `false_positive_rate` and `true_positive_rate`.

        Examples
        --------
        $some_scores
        >>> ClassificationMetrics.roc_curve(scores, expected, "fraud")["true_positive_rate"].to_list()
        [0.0, 0.5, 0.5, 1.0, 1.0, 1.0]
        """
        return _thresholds.roc_curve(read_score_outcome(scores, expected, positive_class, weights))

    @staticmethod
    def precision_recall_curve(
        scores: Values, expected: Values, positive_class: Label = None, *, weights: Values | None = None
    ) -> Table:
        """Tabulate precision and recall at each threshold, from the highest down.

        Parameters
        ----------
        scores
            $scores
        expected
            $expected
        positive_class
            $positive_class
        weights
            $weights

        Returns
        -------
        Table
            The columns `threshold`, `precision` and `recall`.

        Examples
        --------
        $some_scores
        >>> ClassificationMetrics.precision_recall_curve(scores, expected, "fraud")["recall"].to_list()
        [0.5, 0.5, 1.0, 1.0, 1.0]
        """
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
        """Tabulate the four counts, precision, recall, F1 and F-beta at each threshold, from the highest down.

        Parameters
        ----------
        scores
            $scores
        expected
            $expected
        positive_class
            $positive_class
        beta
            $beta
        weights
            $weights

        Examples
        --------
        $some_scores
        >>> ClassificationMetrics.threshold_table(scores, expected, "fraud")["false_positives"].to_list()
        [0, 1, 1, 2, 3]
        """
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
        """Find the threshold at which a metric is best.

        $about_best_threshold

        Parameters
        ----------
        scores
            $scores
        expected
            $expected
        positive_class
            $positive_class
        metric
            $threshold_metric
        min_precision, min_recall, min_specificity
            $least_rates
        max_positive_rate
            $max_positive_rate
        confidence
            $confidence
        weights
            $weights

        Raises
        ------
        $out_of_reach

        Examples
        --------
        $some_scores
        >>> ClassificationMetrics.best_threshold(scores, expected, "fraud", metric="f2").threshold
        0.4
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
        """Give a score with the range in which its true value lies.

        $about_interval

        Parameters
        ----------
        predicted
            The predicted labels or, for a metric of scores such as "roc_auc", the scores.
        expected
            $expected
        positive_class
            $positive_class
        metric
            The score, such as "f2".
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
        $some_labels
        >>> ClassificationMetrics.confidence_interval(predicted, expected, "fraud", metric="recall")
        0.5 (95% interval: 0.0... to 0.9...)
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
