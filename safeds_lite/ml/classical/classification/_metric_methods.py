from safeds_lite._docs import documented
from safeds_lite.data.labeled._labels import Label
from safeds_lite.data.tabular.containers import Table
from safeds_lite.ml.classical._arguments import Rows
from safeds_lite.ml.classical._supervised_model import SupervisedModel
from safeds_lite.ml.metrics import BestThreshold, ClassifierMetric, ConfidenceInterval, ConfusionMatrix, _thresholds
from safeds_lite.ml.metrics._bootstrap import Bootstrap
from safeds_lite.ml.metrics._classification_metrics import SUMMARY, per_class, with_average
from safeds_lite.ml.metrics._label_scores import Average
from safeds_lite.ml.metrics._metric import as_metric, definition_of, summarize
from safeds_lite.ml.metrics._outcome import ClassOutcome
from safeds_lite.ml.metrics._texts import TEXTS
from safeds_lite.ml.metrics._undefined import ZeroDivision


@documented(TEXTS)
class MetricMethods(SupervisedModel):
    """Each method of `ClassificationMetrics`, applied to the model's answers for rows that have their true target."""

    def summarize_metrics(self, validation_or_test_set: Rows, positive_class: Label = None) -> Table:
        """Tabulate accuracy, precision, recall and F1.

        Parameters
        ----------
        validation_or_test_set
            $test_set
        positive_class
            $positive_class

        Returns
        -------
        Table
            The columns `metric` and `value`.

        Examples
        --------
        $a_classifier
        >>> model.summarize_metrics(test)["value"].to_list()[:3]
        [0.8, 1.0, 0.5]
        """
        return summarize(
            self._outcome(validation_or_test_set, with_scores=False, positive_class=positive_class), SUMMARY
        )

    def accuracy(self, validation_or_test_set: Rows) -> float:
        """The share of rows that are predicted right.

        $about_accuracy

        Parameters
        ----------
        validation_or_test_set
            $test_set

        Examples
        --------
        $a_classifier
        >>> model.accuracy(test)
        0.8
        """
        return self._score("accuracy", validation_or_test_set)

    def balanced_accuracy(self, validation_or_test_set: Rows) -> float:
        """The mean recall of the classes that are expected.

        Parameters
        ----------
        validation_or_test_set
            $test_set

        Examples
        --------
        $a_classifier
        >>> model.balanced_accuracy(test)
        0.75
        """
        return self._score("balanced_accuracy", validation_or_test_set)

    def matthews_correlation(self, validation_or_test_set: Rows, *, zero_division: ZeroDivision = "warn") -> float:
        """The correlation of predicted and expected classes, from -1 to 1.

        Parameters
        ----------
        validation_or_test_set
            $test_set
        zero_division
            $zero_division

        Examples
        --------
        $a_classifier
        >>> round(model.matthews_correlation(test), 2)
        0.61
        """
        return self._score("matthews_correlation", validation_or_test_set, zero_division)

    def cohen_kappa(self, validation_or_test_set: Rows, *, zero_division: ZeroDivision = "warn") -> float:
        """How far the agreement goes from chance (0) to perfect (1).

        Parameters
        ----------
        validation_or_test_set
            $test_set
        zero_division
            $zero_division

        Examples
        --------
        $a_classifier
        >>> round(model.cohen_kappa(test), 2)
        0.55
        """
        return self._score("cohen_kappa", validation_or_test_set, zero_division)

    def precision(
        self,
        validation_or_test_set: Rows,
        positive_class: Label = None,
        *,
        average: Average | None = None,
        zero_division: ZeroDivision = "warn",
    ) -> float:
        """The share of the rows predicted as positive that are positive.

        $about_precision

        Parameters
        ----------
        validation_or_test_set
            $test_set
        positive_class
            $positive_class
        average
            $average
        zero_division
            $zero_division

        Examples
        --------
        $a_classifier
        >>> model.precision(test)
        1.0
        """
        metric = with_average("precision", average, positive_class)
        return self._score(metric, validation_or_test_set, zero_division, positive_class=positive_class)

    def recall(
        self,
        validation_or_test_set: Rows,
        positive_class: Label = None,
        *,
        average: Average | None = None,
        zero_division: ZeroDivision = "warn",
    ) -> float:
        """The share of the positive rows that are found.

        $about_recall

        Parameters
        ----------
        validation_or_test_set
            $test_set
        positive_class
            $positive_class
        average
            $average
        zero_division
            $zero_division

        Examples
        --------
        $a_classifier
        >>> model.recall(test)
        0.5
        """
        metric = with_average("recall", average, positive_class)
        return self._score(metric, validation_or_test_set, zero_division, positive_class=positive_class)

    def f1_score(
        self,
        validation_or_test_set: Rows,
        positive_class: Label = None,
        *,
        average: Average | None = None,
        zero_division: ZeroDivision = "warn",
    ) -> float:
        """The harmonic mean of precision and recall.

        $about_f_score

        Parameters
        ----------
        validation_or_test_set
            $test_set
        positive_class
            $positive_class
        average
            $average
        zero_division
            $zero_division

        Examples
        --------
        $a_classifier
        >>> round(model.f1_score(test), 2)
        0.67
        """
        metric = with_average("f1", average, positive_class)
        return self._score(metric, validation_or_test_set, zero_division, positive_class=positive_class)

    def f2_score(
        self,
        validation_or_test_set: Rows,
        positive_class: Label = None,
        *,
        average: Average | None = None,
        zero_division: ZeroDivision = "warn",
    ) -> float:
        """The F score in which recall counts twice as much as precision.

        $about_f_score

        Parameters
        ----------
        validation_or_test_set
            $test_set
        positive_class
            $positive_class
        average
            $average
        zero_division
            $zero_division

        Examples
        --------
        $a_classifier
        >>> round(model.f2_score(test), 2)
        0.56
        """
        metric = with_average("f2", average, positive_class)
        return self._score(metric, validation_or_test_set, zero_division, positive_class=positive_class)

    def fbeta_score(
        self,
        validation_or_test_set: Rows,
        positive_class: Label = None,
        *,
        beta: float,
        average: Average | None = None,
        zero_division: ZeroDivision = "warn",
    ) -> float:
        """The F score in which recall counts `beta` times as much as precision: 0 is precision, infinity recall.

        $about_f_score

        Parameters
        ----------
        validation_or_test_set
            $test_set
        positive_class
            $positive_class
        beta
            $beta
        average
            $average
        zero_division
            $zero_division

        Examples
        --------
        $a_classifier
        >>> round(model.fbeta_score(test, beta=0.5), 2)
        0.83
        """
        metric = with_average(ClassifierMetric.fbeta(beta), average, positive_class)
        return self._score(metric, validation_or_test_set, zero_division, positive_class=positive_class)

    def specificity(
        self, validation_or_test_set: Rows, positive_class: Label = None, *, zero_division: ZeroDivision = "warn"
    ) -> float:
        """The share of the negative rows that are predicted as negative.

        Parameters
        ----------
        validation_or_test_set
            $test_set
        positive_class
            $positive_class
        zero_division
            $zero_division

        Examples
        --------
        $a_classifier
        >>> model.specificity(test)
        1.0
        """
        return self._score("specificity", validation_or_test_set, zero_division, positive_class=positive_class)

    def negative_predictive_value(
        self, validation_or_test_set: Rows, positive_class: Label = None, *, zero_division: ZeroDivision = "warn"
    ) -> float:
        """The share of the rows predicted as negative that are negative.

        Parameters
        ----------
        validation_or_test_set
            $test_set
        positive_class
            $positive_class
        zero_division
            $zero_division

        Examples
        --------
        $a_classifier
        >>> model.negative_predictive_value(test)
        0.75
        """
        return self._score(
            "negative_predictive_value", validation_or_test_set, zero_division, positive_class=positive_class
        )

    def informedness(
        self, validation_or_test_set: Rows, positive_class: Label = None, *, zero_division: ZeroDivision = "warn"
    ) -> float:
        """Recall plus specificity minus 1, also called Youden's J.

        Parameters
        ----------
        validation_or_test_set
            $test_set
        positive_class
            $positive_class
        zero_division
            $zero_division

        Examples
        --------
        $a_classifier
        >>> model.informedness(test)
        0.5
        """
        return self._score("informedness", validation_or_test_set, zero_division, positive_class=positive_class)

    def markedness(
        self, validation_or_test_set: Rows, positive_class: Label = None, *, zero_division: ZeroDivision = "warn"
    ) -> float:
        """Precision plus negative predictive value minus 1.

        Parameters
        ----------
        validation_or_test_set
            $test_set
        positive_class
            $positive_class
        zero_division
            $zero_division

        Examples
        --------
        $a_classifier
        >>> model.markedness(test)
        0.75
        """
        return self._score("markedness", validation_or_test_set, zero_division, positive_class=positive_class)

    def roc_auc(
        self, validation_or_test_set: Rows, positive_class: Label = None, *, zero_division: ZeroDivision = "warn"
    ) -> float:
        """The chance that a positive row scores higher than a negative one.

        $about_roc_auc

        Parameters
        ----------
        validation_or_test_set
            $test_set
        positive_class
            $positive_class
        zero_division
            $zero_division

        Examples
        --------
        $a_classifier
        >>> round(model.roc_auc(test), 2)
        0.83
        """
        return self._score("roc_auc", validation_or_test_set, zero_division, positive_class=positive_class)

    def average_precision(
        self, validation_or_test_set: Rows, positive_class: Label = None, *, zero_division: ZeroDivision = "warn"
    ) -> float:
        """The mean precision at the score of each positive row: the area under the precision-recall curve.

        $about_average_precision

        Parameters
        ----------
        validation_or_test_set
            $test_set
        positive_class
            $positive_class
        zero_division
            $zero_division

        Examples
        --------
        $a_classifier
        >>> round(model.average_precision(test), 2)
        0.83
        """
        return self._score("average_precision", validation_or_test_set, zero_division, positive_class=positive_class)

    def log_loss(self, validation_or_test_set: Rows, positive_class: Label = None) -> float:
        """The mean negative logarithm of the probability given to the expected class. Lower is better.

        $about_log_loss

        Parameters
        ----------
        validation_or_test_set
            $test_set
        positive_class
            $positive_class

        Examples
        --------
        $a_classifier
        >>> round(model.log_loss(test), 1)
        0.5
        """
        return self._score("log_loss", validation_or_test_set, positive_class=positive_class)

    def brier_score(self, validation_or_test_set: Rows, positive_class: Label = None) -> float:
        """The mean squared error of the positive class's probability. Lower is better.

        Parameters
        ----------
        validation_or_test_set
            $test_set
        positive_class
            $positive_class

        Examples
        --------
        $a_classifier
        >>> round(model.brier_score(test), 2)
        0.16
        """
        return self._score("brier_score", validation_or_test_set, positive_class=positive_class)

    def per_class(
        self, validation_or_test_set: Rows, *, beta: float = 1, zero_division: ZeroDivision = "warn"
    ) -> Table:
        """Tabulate precision, recall, the F score and the number of expected rows (support) of each class.

        Parameters
        ----------
        validation_or_test_set
            $test_set
        beta
            $beta
        zero_division
            $zero_division

        Examples
        --------
        $a_classifier
        >>> model.per_class(test).select_columns(["class", "recall"]).to_dict()
        {'class': [0, 1], 'recall': [1.0, 0.5]}
        """
        return per_class(self._outcome(validation_or_test_set, with_scores=False), beta, zero_division)

    def confusion_matrix(self, validation_or_test_set: Rows, positive_class: Label = None) -> ConfusionMatrix:
        """Count the rows by expected and predicted class.

        Parameters
        ----------
        validation_or_test_set
            $test_set
        positive_class
            $positive_class

        Examples
        --------
        $a_classifier
        >>> model.confusion_matrix(test).false_negatives
        1
        """
        return ConfusionMatrix(self._outcome(validation_or_test_set, with_scores=False, positive_class=positive_class))

    def roc_curve(self, validation_or_test_set: Rows, positive_class: Label = None) -> Table:
        """Tabulate the false and the true positive rate at each threshold, from the highest down.

        Parameters
        ----------
        validation_or_test_set
            $test_set
        positive_class
            $positive_class

        Returns
        -------
        Table
            The columns `threshold`, `false_positive_rate` and `true_positive_rate`.

        Examples
        --------
        $a_classifier
        >>> model.roc_curve(test)["true_positive_rate"].to_list()
        [0.0, 0.5, 0.5, 1.0, 1.0, 1.0]
        """
        return _thresholds.roc_curve(
            self._outcome(validation_or_test_set, with_scores=True, positive_class=positive_class)
        )

    def precision_recall_curve(self, validation_or_test_set: Rows, positive_class: Label = None) -> Table:
        """Tabulate precision and recall at each threshold, from the highest down.

        Parameters
        ----------
        validation_or_test_set
            $test_set
        positive_class
            $positive_class

        Returns
        -------
        Table
            The columns `threshold`, `precision` and `recall`.

        Examples
        --------
        $a_classifier
        >>> model.precision_recall_curve(test)["recall"].to_list()
        [0.5, 0.5, 1.0, 1.0, 1.0]
        """
        return _thresholds.precision_recall_curve(
            self._outcome(validation_or_test_set, with_scores=True, positive_class=positive_class)
        )

    def threshold_table(self, validation_or_test_set: Rows, positive_class: Label = None, *, beta: float = 2) -> Table:
        """Tabulate the four counts, precision, recall, F1 and F-beta at each threshold, from the highest down.

        Parameters
        ----------
        validation_or_test_set
            $test_set
        positive_class
            $positive_class
        beta
            $beta

        Examples
        --------
        $a_classifier
        >>> model.threshold_table(test)["false_positives"].to_list()
        [0, 1, 1, 2, 3]
        """
        return _thresholds.threshold_table(
            self._outcome(validation_or_test_set, with_scores=True, positive_class=positive_class), beta
        )

    def best_threshold(
        self,
        validation_or_test_set: Rows,
        positive_class: Label = None,
        *,
        metric: ClassifierMetric | str = "f1",
        min_precision: float | None = None,
        min_recall: float | None = None,
        min_specificity: float | None = None,
        max_positive_rate: float | None = None,
        confidence: float | None = None,
    ) -> BestThreshold:
        """Find the threshold at which a metric is best.

        $about_best_threshold

        Parameters
        ----------
        validation_or_test_set
            $test_set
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

        Raises
        ------
        $out_of_reach

        Examples
        --------
        $a_classifier
        >>> model.best_threshold(test, metric="f2").recall
        1.0
        """
        goal = _thresholds.ThresholdGoal(
            metric=as_metric(metric, ClassifierMetric),
            min_precision=min_precision,
            min_recall=min_recall,
            min_specificity=min_specificity,
            max_positive_rate=max_positive_rate,
            confidence=confidence,
        )
        return goal.find(self._outcome(validation_or_test_set, with_scores=True, positive_class=positive_class))

    def confidence_interval(
        self,
        validation_or_test_set: Rows,
        positive_class: Label = None,
        *,
        metric: ClassifierMetric | str,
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

        Examples
        --------
        $a_classifier
        >>> model.confidence_interval(test, metric="recall")
        0.5 (95% interval: 0.0... to 0.9...)
        """
        chosen = as_metric(metric, ClassifierMetric)
        outcome = self._outcome(
            validation_or_test_set, with_scores=definition_of(chosen).reads_scores, positive_class=positive_class
        )
        return definition_of(chosen).interval(outcome, Bootstrap(outcome, level, resample_count, random_seed))

    def _outcome(self, rows: Rows, *, with_scores: bool, positive_class: Label = None) -> ClassOutcome:
        outcome = super()._outcome(rows, with_scores=with_scores, positive_class=positive_class)
        assert isinstance(outcome, ClassOutcome)
        return outcome
