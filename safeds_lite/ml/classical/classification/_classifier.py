from __future__ import annotations

from dataclasses import replace
from typing import NoReturn, Self, get_args

from safeds_lite._docs import documented
from safeds_lite._immutable import changed_hyperparameters
from safeds_lite._validation import Between, check_option
from safeds_lite.data.labeled._labels import Label, find_class
from safeds_lite.data.labeled._rows import TrainingRows
from safeds_lite.data.labeled.containers import TabularDataset
from safeds_lite.data.tabular.containers import Table
from safeds_lite.exceptions import ArgumentTypeError
from safeds_lite.ml._core._calibration import CalibrationMethod
from safeds_lite.ml._core._class_weights import ClassWeights
from safeds_lite.ml._core._decision import Threshold
from safeds_lite.ml._core._recipe import check_threshold
from safeds_lite.ml.classical._arguments import NewRows, Rows, read_new_rows, read_subject, read_training_set
from safeds_lite.ml.classical._search import search
from safeds_lite.ml.classical._supervised_model import fit_of
from safeds_lite.ml.classical._texts import TEXTS
from safeds_lite.ml.classical.classification._metric_methods import MetricMethods
from safeds_lite.ml.evaluation import ClassificationReport
from safeds_lite.ml.metrics._metric import ClassifierMetric, as_metric, name_or_metric
from safeds_lite.ml.metrics._thresholds import ThresholdGoal


@documented(TEXTS)
class Classifier(MetricMethods):
    """A model that predicts a class. Its positive class is that of the dataset it is fitted on.

    For a classifier of your own, subclass this, annotate its hyperparameters, and write `build_estimator`.

    Parameters
    ----------
    random_seed
        $random_seed

    Examples
    --------
    >>> from sklearn.discriminant_analysis import LinearDiscriminantAnalysis
    >>> class DiscriminantClassifier(Classifier):
    ...     shrinkage: float = 0.0
    ...
    ...     def build_estimator(self):
    ...         return LinearDiscriminantAnalysis(solver="lsqr", shrinkage=self.shrinkage)
    >>> DiscriminantClassifier(shrinkage=0.5).with_threshold(0.2)
    DiscriminantClassifier(shrinkage=0.5).with_threshold(0.2)
    """

    _metric_type = ClassifierMetric

    @property
    def classes(self) -> list[Label]:
        """The labels that the model was fitted on, sorted."""
        return list(fit_of(self).target.classes or [])

    @property
    def positive_class(self) -> Label:
        """The training set's positive class; else 1 or True if its labels were 0/1 or booleans; else None."""
        return fit_of(self).target.positive_class

    @property
    def threshold(self) -> float | None:
        """The probability of the positive class from which it is predicted.

        Unless one is set or tuned, the likeliest class is predicted, and of equally likely ones the first. For two
        classes this is then 0.5, and for more, or if a foreign estimator has its own, None.
        """
        if isinstance(self._tuning.threshold, float):
            return self._tuning.threshold
        if self._goal is not None:
            rule = fit_of(self).predictor.decision.rule
            return rule.value if isinstance(rule, Threshold) else None
        decides_itself = self._has_inner_threshold and not self._tuning.changes_scores
        return 0.5 if (self._fit is None or len(self.classes) == 2) and not decides_itself else None

    @property
    def tuned_class_weights(self) -> dict[Label, float] | None:
        """What each class's probability is multiplied by, where that was tuned in place of a threshold.

        Examples
        --------
        >>> from safeds_lite import LogisticClassifier
        >>> x = [x % 20 for x in range(60)] + list(range(5, 25)) + list(range(12, 32, 2))
        >>> rows = TabularDataset({"x": x, "y": ["a"] * 60 + ["b"] * 20 + ["c"] * 10}, "y")
        >>> weights = LogisticClassifier().with_tuned_threshold("balanced_accuracy").fit(rows).tuned_class_weights
        >>> weights["a"] < weights["c"]
        True
        """
        rule = fit_of(self).predictor.decision.rule
        return dict(zip(self.classes, rule.weights, strict=True)) if isinstance(rule, ClassWeights) else None

    def with_calibration(self, method: CalibrationMethod | None = None) -> Self:
        """Get an unfitted model whose `fit` also corrects its probabilities, so that 0.2 means one row in five.

        Resampling and class weights make a rare class seem common, and many models are too sure or too timid. The
        correction is learned on out-of-fold probabilities, the same ones that a tuned threshold uses. A rare class is
        then seldom the likeliest one, so add `with_tuned_threshold` if you need labels too.

        Parameters
        ----------
        method
            "sigmoid", the default, fits a slope, and a shift for each class. "isotonic" fits any rising curve, and
            needs a thousand rows or so of each class. "temperature" fits only the slope, which keeps each row's
            likeliest class, and so does not undo resampling.

        Examples
        --------
        >>> from safeds_lite import LogisticClassifier
        >>> rows = TabularDataset({"x": [x % 7 for x in range(200)], "y": [x % 10 == 0 for x in range(200)]}, "y")
        >>> weighted = LogisticClassifier(class_weight="balanced")
        >>> round(weighted.fit(rows).predict_probabilities(rows)["True"].mean(), 1)
        0.5
        >>> round(weighted.with_calibration().fit(rows).predict_probabilities(rows)["True"].mean(), 1)
        0.1
        """
        check_option("method", method, [None, *get_args(CalibrationMethod)])
        return self._with(_tuning=replace(self._tuning, calibration=method or "sigmoid"), _fit=None)

    def with_threshold(self, value: float) -> Self:
        """Get a model that predicts the positive class from this probability on. A fitted model stays fitted.

        Parameters
        ----------
        value
            Between 0 and 1. A lower one finds more positive rows, and raises more false alarms.

        Examples
        --------
        >>> from safeds_lite import LogisticClassifier
        >>> LogisticClassifier().with_threshold(0.2).threshold
        0.2
        """
        Between(0, 1).check("The threshold", value)
        tuning, fit = replace(self._tuning, threshold=float(value)), self._fit
        if fit is not None:
            check_threshold(value, self.classes, self.positive_class)
            rule = Threshold(float(value), self.classes.index(self.positive_class))
            fit = replace(fit, predictor=replace(fit.predictor, decision=replace(fit.predictor.decision, rule=rule)))
        return self._with(_tuning=tuning, _fit=fit)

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
            What to make best: a metric of labels, such as "f2". For one over all classes, such as "f2_macro", a
            weight for each class is tuned in place of a threshold.
        min_precision, min_recall, min_specificity
            The least that the threshold must give, each from 0 to 1.
        max_positive_rate
            The largest share of all rows that may be predicted as positive.
        confidence
            The chance that the constraints hold on new rows. With None they are only estimated to.
        fold_count
            $fold_count

        Examples
        --------
        >>> from safeds_lite import LogisticClassifier, TabularDataset
        >>> rows = TabularDataset({"x": range(400), "y": [x % 100 < x / 4 for x in range(400)]}, "y")
        >>> model = LogisticClassifier().with_tuned_threshold("precision", min_recall=0.9).fit(rows)
        >>> model.recall(rows) > 0.9
        True
        """
        goal = ThresholdGoal(
            metric=as_metric(metric, ClassifierMetric),
            min_precision=min_precision,
            min_recall=min_recall,
            min_specificity=min_specificity,
            max_positive_rate=max_positive_rate,
            confidence=confidence,
            fold_count=fold_count,
        )
        return self._with(_tuning=replace(self._tuning, threshold=goal), _fit=None)

    def fit_by_exhaustive_search(
        self,
        training_set: TabularDataset,
        optimization_metric: ClassifierMetric | str,
        positive_class: Label = None,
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
            $training_set
        optimization_metric
            What to make best, such as "f2". The result's `search_results` has each combination's score.
        positive_class
            The class that the metric is about, unless the dataset names it.
        fold_count
            $fold_count
        ordered
            $ordered
        sample_count
            $sample_count
        random_seed
            $search_seed

        Examples
        --------
        >>> from safeds_lite import Choice, DecisionTreeClassifier
        >>> rows = TabularDataset({"x": range(60), "y": [20 <= x < 40 for x in range(60)]}, "y")
        >>> DecisionTreeClassifier(max_depth=Choice(1, 2)).fit_by_exhaustive_search(rows, "f1").max_depth
        2
        """
        contents = read_training_set(training_set).in_time_order(ordered).about(positive_class)
        metric = as_metric(optimization_metric, ClassifierMetric)
        return search(self, contents, metric, fold_count, sample_count, random_seed)

    def predict_probabilities(self, dataset: NewRows) -> Table:
        """Get each row's probability of each class, in a column named after the class.

        Parameters
        ----------
        dataset
            $new_rows

        Examples
        --------
        >>> from safeds_lite import DecisionTreeClassifier
        >>> model = DecisionTreeClassifier().fit(TabularDataset({"size": [1, 9], "kind": ["cat", "cow"]}, "kind"))
        >>> model.predict_probabilities(Table({"size": [8]})).to_dict()
        {'cat': [0.0], 'cow': [1.0]}
        """
        fit = fit_of(self)
        return fit.target.to_probabilities(fit.predictor.answer(*read_new_rows(dataset, fit), with_scores=True))

    def predict_proba(self, X: object) -> NoReturn:
        """Raise, since the method to call is `predict_probabilities`."""
        # scikit-learn's wrappers look for this method before they turn the model into an estimator.
        raise ArgumentTypeError("Use predict_probabilities(rows), or model.to_sklearn().predict_proba(X).")

    def evaluate(
        self,
        test_set: Rows,
        positive_class: Label = None,
        *,
        by: str | None = None,
        beta: float | None = None,
        level: float = 0.95,
    ) -> ClassificationReport:
        """Score the model on rows that it has not seen, with intervals, baselines and curves.

        Parameters
        ----------
        test_set
            $test_set
        positive_class
            The class that the scores are about, if not the model's.
        by
            $by
        beta
            Chooses the F score to feature. It defaults to that which the threshold was tuned for, or else 1.
        level
            $level

        Examples
        --------
        >>> from safeds_lite import LogisticClassifier
        >>> train, test = TabularDataset({"x": range(40), "y": [x > 25 for x in range(40)]}, "y").split_rows(0.5)
        >>> LogisticClassifier().fit(train).evaluate(test).metrics.column_names
        ['metric', 'value', 'low', 'high', 'baseline']
        """
        fit = fit_of(self)
        outcome = self._outcome(test_set, with_scores=fit.predictor.estimator.has_scores, positive_class=positive_class)
        threshold = self.threshold if outcome.positive_class == self.positive_class else None
        tuned_for = self._goal.metric if self._goal else None
        subject = read_subject(repr(self), fit, test_set, by, level)
        return ClassificationReport(outcome, subject, threshold, tuned_for, beta)

    def __repr__(self) -> str:
        text, threshold = super().__repr__(), self._tuning.threshold
        if (method := self._tuning.calibration) is not None:
            text += f".with_calibration({'' if method == 'sigmoid' else repr(method)})"
        if self._goal is None:
            return text if threshold is None else f"{text}.with_threshold({threshold})"
        changed = changed_hyperparameters(self._goal)
        options = "".join(f", {name}={value}" for name, value in changed.items() if name != "metric")
        return f"{text}.with_tuned_threshold({name_or_metric(self._goal.metric)!r}{options})"

    @property
    def _goal(self) -> ThresholdGoal | None:
        return self._tuning.threshold if isinstance(self._tuning.threshold, ThresholdGoal) else None

    @property
    def _has_inner_threshold(self) -> bool:
        return False

    def _describe_fit(self) -> Table:
        if self._fit is None or self.positive_class is None:
            return super()._describe_fit()
        decision = Table({"positive class": [self.positive_class], "threshold": [self.threshold]})
        return super()._describe_fit().add_tables_as_columns(decision)

    def _default_metric(self) -> ClassifierMetric:
        if self._goal is not None:
            return self._goal.metric
        return ClassifierMetric("f1_macro" if self.positive_class is None else "f1")

    def _check(self, rows: TrainingRows) -> None:
        if isinstance(weights := getattr(self, "class_weight", None), dict):
            for label in weights:
                find_class(label, rows.classes or [], role="class_weight's class")
