"""The two scikit-learn estimators that an export may contain. Saved files name this module, so it never moves."""

from typing import Any, Self

import numpy as np
from numpy.typing import NDArray
from scipy.optimize import minimize_scalar
from scipy.special import log_softmax, softmax
from sklearn.base import BaseEstimator, ClassifierMixin, MetaEstimatorMixin, clone
from sklearn.model_selection import StratifiedKFold
from sklearn.utils import _safe_indexing, get_tags, indexable
from sklearn.utils.validation import check_is_fitted, column_or_1d

from safeds_lite.data.labeled._labels import Integers, Labels, find_class
from safeds_lite.data.labeled._splitting import split
from safeds_lite.data.tabular.typing._conversion import Floats
from safeds_lite.exceptions import ArgumentValueError, LabelError
from safeds_lite.ml.classical._weights import weight_arguments
from safeds_lite.ml.metrics._constraints import RATES
from safeds_lite.ml.metrics._metric import ClassifierMetric
from safeds_lite.ml.metrics._outcome import ClassOutcome
from safeds_lite.ml.metrics._thresholds import ThresholdGoal, decide

__all__ = ["TemperatureClassifier", "ThresholdClassifier"]

_MOST_CALIBRATION_ROWS = 2_000


class _Wrapper(ClassifierMixin, MetaEstimatorMixin, BaseEstimator):  # type: ignore[misc]
    """Fits its `estimator` on all rows, and then learns one number from fits on parts of them."""

    estimator: Any

    def fit(self, X: Any, y: Any, **options: Any) -> Self:
        """Fit a copy of the estimator. Of the options, `sample_weight` is the only one."""
        weights = options.pop("sample_weight", None)
        if options:
            raise TypeError(f"fit takes sample_weight, but not {', '.join(options)}.")
        weights = None if weights is None else np.asarray(weights, dtype=float)
        if weights is not None and weights.shape == np.shape(y) and len(np.unique(np.asarray(y)[weights > 0])) == 1:
            raise LabelError("sample_weight leaves only one class. Give rows of two classes a weight above zero.")
        adopt(self, self._fit_copy(X, y, weights))
        labels = Labels(self.classes_.searchsorted(column_or_1d(y)), self.classes_.tolist())
        self._learn(indexable(X)[0], labels, weights)
        return self

    @property
    def classes_(self) -> NDArray[Any]:
        """The labels, in the order of the columns of `predict_proba`."""
        return np.asarray(self.estimator_.classes_)

    def __sklearn_tags__(self) -> Any:
        tags = super().__sklearn_tags__()
        tags.input_tags = get_tags(self.estimator).input_tags
        return tags

    def _fit_copy(self, X: Any, y: Any, weights: Floats | None) -> Any:
        arguments = weight_arguments(self.estimator, weights, type(self.estimator).__name__)
        return clone(self.estimator).fit(X, y, **arguments)

    def _fit_part(self, X: Any, labels: Labels, weights: Floats | None, rows: Integers) -> Any:
        y = self.classes_[labels.codes[rows]]
        return self._fit_copy(_safe_indexing(X, rows), y, None if weights is None else weights[rows])


class ThresholdClassifier(_Wrapper):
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
        What to tune the threshold for, on out-of-fold probabilities: a metric of labels, such as "f2".
    min_precision, min_recall, min_specificity
        The least that the threshold must give, each from 0 to 1.
    max_positive_rate
        The largest share of all rows that may be predicted as positive.
    confidence
        The chance that the constraints hold on new rows. With None they hold on the out-of-fold rows.
    fold_count
        The number of folds.
    positive_class
        The class to find. Not needed for 0/1 or boolean labels.
    random_state
        The seed of the folds.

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
        estimator: Any,
        *,
        threshold: float = 0.5,
        metric: ClassifierMetric | str | None = None,
        min_precision: float | None = None,
        min_recall: float | None = None,
        min_specificity: float | None = None,
        max_positive_rate: float | None = None,
        confidence: float | None = 0.9,
        fold_count: int = 5,
        positive_class: Any = None,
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

    def predict_proba(self, X: Any) -> Floats:
        """Give the estimator's probabilities."""
        check_is_fitted(self)
        return np.asarray(self.estimator_.predict_proba(X))

    def predict(self, X: Any) -> NDArray[Any]:
        """Give the positive class where it reaches the threshold, and elsewhere the likeliest other class."""
        scores = dict(enumerate(self.predict_proba(X).T))
        decided = decide(scores, self.classes_.tolist().index(self.positive_class_), self.threshold_)
        labels: NDArray[Any] = self.classes_[decided.classes][decided.codes]
        return labels

    def _learn(self, X: Any, labels: Labels, weights: Floats | None) -> None:
        try:
            named = None if self.positive_class is None else find_class(self.positive_class, labels.classes)
        except LabelError as error:
            hint = "scikit-learn's ensembles renumber labels, so put the threshold around the ensemble, not inside it."
            raise type(error)(f"{error} {hint}") from None
        truth = ClassOutcome(labels, named_positive_class=named)
        self.positive_class_ = positive = truth.require_positive_class(", or in to_sklearn(positive_class=...)")
        self.threshold_ = self.threshold
        constraints = {name: value for name in RATES if (value := getattr(self, name)) is not None}
        if self.metric is None:
            if constraints:
                raise ArgumentValueError(f'{next(iter(constraints))} needs a metric to tune for, such as metric="f2".')
            return
        metric = ClassifierMetric._of(self.metric)
        goal = ThresholdGoal(metric=metric, confidence=self.confidence, **constraints)
        # Not `cross_val_predict`, which renumbers the labels and so breaks a class_weight keyed by them.
        scores = np.empty(len(labels))
        folds = StratifiedKFold(self.fold_count, shuffle=True, random_state=self.random_state)
        for seen, held_out in folds.split(scores, labels.codes):
            fitted = self._fit_part(X, labels, weights, seen)
            scores[held_out] = fitted.predict_proba(_safe_indexing(X, held_out))[:, fitted.classes_ == positive].sum(1)
        self.threshold_ = goal.find_for_new_rows(ClassOutcome(labels, None, {positive: scores}, positive, weights))


class TemperatureClassifier(_Wrapper):
    """Gives probabilities to an estimator that has only scores, and leaves its predictions as they are.

    The scores are divided by `temperature`, by default one fitted on held-out rows. `CalibratedClassifierCV` takes
    several full fits; its sigmoid undoes class weights, and its temperature crashes on labels other than 0, 1, ...
    """

    def __init__(self, estimator: Any, *, temperature: float | None = None) -> None:
        self.estimator = estimator
        self.temperature = temperature

    def decision_function(self, X: Any) -> Floats:
        """Give the estimator's scores."""
        check_is_fitted(self)
        return np.asarray(self.estimator_.decision_function(X))

    def predict_proba(self, X: Any) -> Floats:
        """Give the probability of each class."""
        return np.asarray(softmax(_by_class(self.decision_function(X)) / self.temperature_, axis=1))

    def predict(self, X: Any) -> NDArray[Any]:
        """Give the estimator's predictions."""
        check_is_fitted(self)
        return np.asarray(self.estimator_.predict(X))

    def _learn(self, X: Any, labels: Labels, weights: Floats | None) -> None:
        self.temperature_ = self.temperature or 1.0
        if self.temperature:
            return
        rows = np.arange(len(labels)) if weights is None else np.flatnonzero(weights)
        rows = rows[split(len(rows), min(1, _MOST_CALIBRATION_ROWS / len(rows)), labels.take(rows), None, 0)[0]]
        seen, held_out = (rows[half] for half in split(len(rows), 0.5, labels.take(rows), None, 0))
        if not labels.take(seen).sizes().all() or len(held_out) < 2:
            return
        scores = _by_class(self._fit_part(X, labels, weights, seen).decision_function(_safe_indexing(X, held_out)))
        # A little doubt about each label keeps a perfect score on few rows from giving certainty.
        targets = np.eye(len(labels.classes))[labels.codes[held_out]] + 1 / len(held_out)
        targets *= 1 if weights is None else weights[held_out, np.newaxis]

        def loss(exponent: float) -> float:
            return -float((targets * log_softmax(scores / np.exp(exponent), axis=1)).sum())

        self.temperature_ = float(np.exp(minimize_scalar(loss, bounds=(-10, 10), method="bounded").x))


def fix_temperatures(estimator: Any) -> None:
    """Fit no temperature where held-out rows have relatives among the others: it would be far too sure."""
    for part in (estimator, *estimator.get_params().values()):
        if isinstance(part, TemperatureClassifier):
            part.temperature = part.temperature or 1.0


def adopt(wrapper: Any, fitted: Any) -> Any:
    """Make a wrapper hold a fitted estimator, as its `fit` would."""
    wrapper.estimator_ = fitted
    for name in ("n_features_in_", "feature_names_in_"):
        vars(wrapper).pop(name, None)
        if hasattr(fitted, name):
            setattr(wrapper, name, getattr(fitted, name))
    return wrapper


def _by_class(scores: Floats) -> Floats:
    return scores if scores.ndim == 2 else np.column_stack([np.zeros_like(scores), scores])
