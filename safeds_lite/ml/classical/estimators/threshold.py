"""A threshold around any scikit-learn classifier."""

import numpy as np
from sklearn.model_selection import StratifiedKFold
from sklearn.utils.validation import check_is_fitted

from safeds_lite._estimators import ArrayInput, Native
from safeds_lite.data.labeled._folds import Fold
from safeds_lite.data.labeled._labels import Label, Labels, find_class
from safeds_lite.data.tabular.typing._floats import Floats
from safeds_lite.exceptions import ArgumentValueError, LabelError
from safeds_lite.ml._core._class_weights import ClassWeights
from safeds_lite.ml._core._decision import Threshold
from safeds_lite.ml._core._tuning import OutOfFold, Tuning, weighs_classes
from safeds_lite.ml.classical.estimators._wrapper import Arrays, Wrapper
from safeds_lite.ml.metrics._constraints import RATES
from safeds_lite.ml.metrics._metric import ClassifierMetric, as_metric
from safeds_lite.ml.metrics._outcome import ClassOutcome
from safeds_lite.ml.metrics._thresholds import ThresholdGoal


class ThresholdClassifier(Wrapper):
    """Predicts `positive_class` where its probability reaches `threshold`, or one tuned for `metric`.

    Unlike scikit-learn's wrappers it never takes the last label for the positive one, tries every threshold, keeps to
    constraints, and works with more than two classes.

    Parameters
    ----------
    estimator
        A classifier that has `predict_proba`.
    threshold
        The threshold, unless there is a `metric`.
    metric
        What to tune the threshold for, on out-of-fold probabilities: a metric of labels, such as "f2". For an
        average over classes, such as "f2_macro", each class gets a weight instead: `class_weights_`.
    min_precision, min_recall, min_specificity
        The least that the threshold must give, each from 0 to 1.
    max_positive_rate
        The largest share of all rows that may be predicted as positive.
    confidence
        The chance that the constraints hold on new rows. With None they hold on the out-of-fold rows.
    fold_count
        The number of folds.
    positive_class
        The class to find. Not needed for 0/1 or boolean labels. With no positive class, no `metric` and a threshold
        of 0.5, the likeliest class is predicted.
    random_state
        The seed of the folds.

    Attributes
    ----------
    estimator_
        The estimator, fitted on all rows.
    threshold_, positive_class_
        The threshold in use, and the class that it is about.
    class_weights_
        What each class's probability is multiplied by where no one threshold decides, or None.

    Examples
    --------
    >>> from sklearn.linear_model import LogisticRegression
    >>> X, y = [[x] for x in range(400)], [x % 100 < x / 4 for x in range(400)]
    >>> ThresholdClassifier(LogisticRegression(), metric="precision", min_recall=0.9).fit(X, y).threshold_ < 0.5
    True
    """

    # What an estimator has that was saved without these parameters.
    min_specificity: float | None = None
    max_positive_rate: float | None = None
    confidence: float | None = None

    def __init__(
        self,
        estimator: Native,
        *,
        threshold: float = 0.5,
        metric: ClassifierMetric | str | None = None,
        min_precision: float | None = None,
        min_recall: float | None = None,
        min_specificity: float | None = None,
        max_positive_rate: float | None = None,
        confidence: float | None = 0.9,
        fold_count: int = 5,
        positive_class: Label = None,
        random_state: int | None = 0,
    ) -> None:
        self.estimator = estimator
        self.threshold = threshold
        self.metric = metric
        self.min_precision = min_precision
        self.min_recall = min_recall
        self.min_specificity = min_specificity
        self.max_positive_rate = max_positive_rate
        self.confidence = confidence
        self.fold_count = fold_count
        self.positive_class = positive_class
        self.random_state = random_state

    def predict_proba(self, X: ArrayInput) -> Floats:
        """Give the estimator's probabilities, with a column for each of `classes_`.

        Parameters
        ----------
        X
            Rows in the form of the training rows.

        Examples
        --------
        >>> from sklearn.dummy import DummyClassifier
        >>> ThresholdClassifier(DummyClassifier()).fit([[0]] * 4, [0, 0, 0, 1]).predict_proba([[0]]).tolist()
        [[0.75, 0.25]]
        """
        check_is_fitted(self)
        return np.asarray(self.estimator_.predict_proba(X))

    def predict(self, X: ArrayInput) -> ArrayInput:
        """Give the positive class where it reaches the threshold, and elsewhere the likeliest other class.

        Parameters
        ----------
        X
            Rows in the form of the training rows.

        Examples
        --------
        >>> from sklearn.dummy import DummyClassifier
        >>> ThresholdClassifier(DummyClassifier(), threshold=0.2).fit([[0]] * 4, [0, 0, 0, 1]).predict([[0]]).tolist()
        [1]
        """
        probabilities = self.predict_proba(X)
        if (weights := getattr(self, "class_weights_", None)) is not None:
            return self.classes_[ClassWeights(weights).decide(probabilities)]
        rule = Threshold(self.threshold_, self.classes_.tolist().index(self.positive_class_))
        return self.classes_[rule.decide(probabilities)]

    def _learn(self, arrays: Arrays, labels: Labels) -> None:
        try:
            named = None if self.positive_class is None else find_class(self.positive_class, labels.classes)
        except LabelError as error:
            hint = "scikit-learn's ensembles renumber labels, so put the threshold around the ensemble, not inside it."
            raise type(error)(f"{error} {hint}") from None
        truth, goal = ClassOutcome(labels, named_positive_class=named), self._goal()
        self.positive_class_, self.threshold_ = truth.positive_class, self.threshold
        self.class_weights_: tuple[float, ...] | None = None
        if goal is None and self.threshold == 0.5 and truth.positive_class is None:
            self.class_weights_ = (1.0,) * len(labels.classes)  # No class is favoured, so none needs a name.
        elif not weighs_classes(goal, labels.classes, truth.positive_class):
            truth.require_positive_class(", or in to_sklearn(positive_class=...)")
        if goal is None:
            return
        splitter = StratifiedKFold(self.fold_count, shuffle=True, random_state=self.random_state)
        folds = [Fold(*parts) for parts in splitter.split(labels.codes, labels.codes)]
        rows, answers = arrays.for_tuning(labels, self.positive_class_), self._held_out(arrays, folds, "predict_proba")
        rule = Tuning(threshold=goal).settle(OutOfFold(rows, folds, answers)).rule
        if isinstance(rule, Threshold):
            self.threshold_ = rule.value
        elif isinstance(rule, ClassWeights):
            self.class_weights_ = rule.weights

    def _goal(self) -> ThresholdGoal | None:
        constraints = {name: value for name in RATES if (value := getattr(self, name)) is not None}
        if self.metric is not None:
            return ThresholdGoal(
                metric=as_metric(self.metric, ClassifierMetric), confidence=self.confidence, **constraints
            )
        if constraints:
            raise ArgumentValueError(f'{next(iter(constraints))} needs a metric to tune for, such as metric="f2".')
        return None
