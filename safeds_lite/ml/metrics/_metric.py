"""Metrics as values: a name, and behind it the one definition that methods, searches and reports share."""

from __future__ import annotations

import difflib
import math
import re
from abc import ABC, abstractmethod
from collections.abc import Callable
from typing import Any, ClassVar, Self

import numpy as np
from sklearn.metrics import make_scorer

from safeds_lite._validation import Above, AtLeast, did_you_mean, quote, quote_all
from safeds_lite.data.tabular.containers import Column, Table
from safeds_lite.exceptions import ArgumentTypeError, ArgumentValueError, LabelError
from safeds_lite.ml.metrics import _label_scores
from safeds_lite.ml.metrics._bootstrap import Bootstrap, ConfidenceInterval
from safeds_lite.ml.metrics._inputs import Values, read_label_outcome, read_number_outcome, read_score_outcome
from safeds_lite.ml.metrics._label_scores import LABEL_SCORES, LabelScore
from safeds_lite.ml.metrics._outcome import ClassOutcome, Outcome
from safeds_lite.ml.metrics._ranking_scores import RANKING_SCORES, RankingScore
from safeds_lite.ml.metrics._regression_scores import REGRESSION_SCORES
from safeds_lite.ml.metrics._undefined import ZeroDivision

_CLASSIFIER_SCORES: dict[str, Any] = {score.name: score for score in (*LABEL_SCORES, *RANKING_SCORES)}
_REGRESSOR_SCORES = {name: score for score in REGRESSION_SCORES for name in (score.name, score.short_name)}
_CLASSIFIER_NAMES = ["f1", "f2", "f1_macro", *_CLASSIFIER_SCORES]
_NUMBER = r"(\d+(?:\.\d+)?|inf)"


class Metric(ABC):
    """A score that models can be compared by. Wherever one is asked for, its name serves as well."""

    def __init__(self, name: str) -> None:
        self._definition: Any = self._define(name.strip().lower())

    @property
    def name(self) -> str:
        """The name, such as "f2"."""
        return str(self._definition.name)

    @property
    def greater_is_better(self) -> bool:
        """Whether a higher value is a better one."""
        return bool(self._definition.greater_is_better)

    def to_sklearn(self, positive_class: Any = None) -> Callable[..., float]:
        """Get a scorer for scikit-learn's `scoring=`. As there, a loss is negated, so that higher is better."""
        scorer: Callable[..., float] = make_scorer(
            _score_for_sklearn,
            greater_is_better=self.greater_is_better,
            response_method=self._response_method,
            metric=self,
            pos_label=positive_class,
        )
        return scorer

    def __call__(self, estimator: Any, X: Any, y: Any, sample_weight: Any = None) -> float:
        """Serve as `scoring=` directly, where no positive class has to be named."""
        return self.to_sklearn()(estimator, X, y, sample_weight=sample_weight)

    def __eq__(self, other: object) -> bool:
        return self.name == other.name if isinstance(other, type(self)) else NotImplemented

    def __hash__(self) -> int:
        return hash(self.name)

    def __reduce__(self) -> tuple[Any, ...]:
        return type(self), (self.name,)

    def __repr__(self) -> str:
        return f"{type(self).__name__}({self.name!r})"

    @classmethod
    def _of(cls, metric: object) -> Self:
        if isinstance(metric, cls):
            return metric
        if not isinstance(metric, str):
            raise ArgumentTypeError(f"The metric must be a {cls.__name__} or the name of one, but is {metric!r}.")
        return cls(metric)

    @staticmethod
    @abstractmethod
    def _define(name: str) -> Any:
        """Find the definition that has a name."""

    @abstractmethod
    def _read(
        self, predicted: Values, expected: Values, positive_class: Any, weights: Values | None, groups: Values | None
    ) -> Outcome:
        """Read the kind of answers that this metric scores."""

    @property
    def _response_method(self) -> str | tuple[str, ...]:
        return "predict"

    @property
    def _reads_scores(self) -> bool:
        return self._response_method != "predict"

    @property
    def _sign(self) -> int:
        return 1 if self.greater_is_better else -1

    def _score(self, outcome: Outcome, zero_division: ZeroDivision = "warn") -> float:
        return float(self._definition.score(outcome, zero_division))

    def _interval(self, outcome: Outcome, bootstrap: Bootstrap) -> ConfidenceInterval:
        return bootstrap.interval(self._score(outcome), self._definition.statistic(outcome))

    def _baseline(self, outcome: Any, learned_from: Any) -> float:
        """Score the constant answer that does best on the rows `learned_from`."""
        scores = [self._sign * self._score(constant, 0.0) for constant in learned_from.constants(learned_from)]
        return self._score(outcome.constants(learned_from)[int(np.argmax(scores))], 0.0)


class ClassifierMetric(Metric):
    """A score for classifiers.

    Names are those of the `ClassificationMetrics` methods, or "f" and any beta. Precision, recall and F scores take
    the endings "_macro", "_micro" and "_weighted".

    >>> ClassifierMetric.fbeta(2) == ClassifierMetric.F2_SCORE == ClassifierMetric("f2")
    True
    """

    ACCURACY: ClassVar[ClassifierMetric]
    PRECISION: ClassVar[ClassifierMetric]
    RECALL: ClassVar[ClassifierMetric]
    F1_SCORE: ClassVar[ClassifierMetric]
    F2_SCORE: ClassVar[ClassifierMetric]
    SPECIFICITY: ClassVar[ClassifierMetric]
    NEGATIVE_PREDICTIVE_VALUE: ClassVar[ClassifierMetric]
    BALANCED_ACCURACY: ClassVar[ClassifierMetric]
    MATTHEWS_CORRELATION: ClassVar[ClassifierMetric]
    INFORMEDNESS: ClassVar[ClassifierMetric]
    MARKEDNESS: ClassVar[ClassifierMetric]
    COHEN_KAPPA: ClassVar[ClassifierMetric]
    ROC_AUC: ClassVar[ClassifierMetric]
    AVERAGE_PRECISION: ClassVar[ClassifierMetric]
    LOG_LOSS: ClassVar[ClassifierMetric]
    BRIER_SCORE: ClassVar[ClassifierMetric]

    @staticmethod
    def fbeta(beta: float) -> ClassifierMetric:
        """The F score in which recall counts `beta` times as much as precision: 0 is precision, infinity recall."""
        if beta != math.inf:
            AtLeast(0).check("beta", beta)
        return ClassifierMetric(_label_scores.fbeta(abs(float(beta))).name)

    @staticmethod
    def cost(*, false_positive: float, false_negative: float) -> ClassifierMetric:
        """The mean cost of a row, given the price of each kind of error. Lower is better."""
        Above(0).check("false_positive", false_positive)
        Above(0).check("false_negative", false_negative)
        return ClassifierMetric(_label_scores.cost(float(false_positive), float(false_negative)).name)

    @staticmethod
    def _define(name: str) -> Any:
        if name in _CLASSIFIER_SCORES:
            return _CLASSIFIER_SCORES[name]
        if match := re.fullmatch(rf"(?:f{_NUMBER}(?:_score)?|(precision|recall))(?:_(macro|micro|weighted))?", name):
            average: Any
            beta, plain_name, average = match.groups()
            return (_label_scores.fbeta(float(beta)) if beta else _CLASSIFIER_SCORES[plain_name]).averaged(average)
        if match := re.fullmatch(rf"cost\(false_positive={_NUMBER}, false_negative={_NUMBER}\)", name):
            return _label_scores.cost(*map(float, match.groups()))
        raise _unknown_name(name, "classifiers", _CLASSIFIER_NAMES)

    def _read(
        self, predicted: Values, expected: Values, positive_class: Any, weights: Values | None, groups: Values | None
    ) -> ClassOutcome:
        read = read_score_outcome if self._reads_scores else read_label_outcome
        return read(predicted, expected, positive_class, weights, groups)

    @property
    def _response_method(self) -> str | tuple[str, ...]:
        if isinstance(self._definition, LabelScore):
            return "predict"
        return ("predict_proba", "decision_function") if isinstance(self._definition, RankingScore) else "predict_proba"


class RegressorMetric(Metric):
    """A score for regressors.

    Names are those of the `RegressionMetrics` methods, or "r2", "mae", "mse", "rmse" and "mape".

    >>> RegressorMetric("rmse").greater_is_better
    False
    """

    COEFFICIENT_OF_DETERMINATION: ClassVar[RegressorMetric]
    MEAN_ABSOLUTE_ERROR: ClassVar[RegressorMetric]
    MEAN_SQUARED_ERROR: ClassVar[RegressorMetric]
    MEDIAN_ABSOLUTE_DEVIATION: ClassVar[RegressorMetric]
    ROOT_MEAN_SQUARED_ERROR: ClassVar[RegressorMetric]
    MEAN_ABSOLUTE_PERCENTAGE_ERROR: ClassVar[RegressorMetric]
    MEAN_DIRECTIONAL_ACCURACY: ClassVar[RegressorMetric]

    @staticmethod
    def _define(name: str) -> Any:
        if name not in _REGRESSOR_SCORES:
            raise _unknown_name(name, "regressors", list(_REGRESSOR_SCORES))
        return _REGRESSOR_SCORES[name]

    def _read(
        self, predicted: Values, expected: Values, positive_class: Any, weights: Values | None, groups: Values | None
    ) -> Outcome:
        return read_number_outcome(predicted, expected, weights, groups)


for _kind in (ClassifierMetric, RegressorMetric):
    for _member in _kind.__annotations__:
        setattr(_kind, _member, _kind(_member))


def any_metric(metric: Metric | str) -> Metric:
    """Read a metric for either kind of model. A mistyped name gets the error of the kind that it resembles."""
    if isinstance(metric, Metric):
        return metric
    nearest = difflib.get_close_matches(str(metric).strip().lower(), [*_CLASSIFIER_NAMES, *_REGRESSOR_SCORES], n=1)
    return (RegressorMetric if nearest and nearest[0] in _REGRESSOR_SCORES else ClassifierMetric)._of(metric)


def summarize(outcome: Outcome, metrics: dict[str, Metric]) -> Table:
    """Score an outcome in a table with a row for each metric."""
    return Table({"metric": list(metrics), "value": [metric._score(outcome) for metric in metrics.values()]})


def _unknown_name(name: str, models: str, names: list[str]) -> ArgumentValueError:
    hint = did_you_mean(name, names) or f" There are {quote_all(names)}."
    return ArgumentValueError(f"There is no metric {quote(name)} for {models}.{hint}")


def _score_for_sklearn(
    y_true: Any, y_pred: Any, *, metric: Metric, pos_label: Any = None, sample_weight: Any = None
) -> float:
    expected = Column("expected", y_true)
    if np.ndim(y_pred) == 2:
        # scikit-learn passes probabilities of several classes without saying which they are.
        classes = sorted(expected.get_distinct_values())
        if len(classes) != y_pred.shape[1]:
            raise LabelError(f"{metric.name} needs all {y_pred.shape[1]} classes in each fold. Use stratified folds.")
        y_pred = Table(dict(zip(map(str, classes), y_pred.T, strict=True)))
    return metric._score(metric._read(y_pred, expected, pos_label, sample_weight, None))
