"""Metrics as values: a name, and behind it the one definition that methods, searches and reports share."""

from __future__ import annotations

import math
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable
from typing import Any, ClassVar, Self, TypeVar, overload

import numpy as np
from numpy.typing import NDArray
from sklearn.metrics import make_scorer

from safeds_lite._validation import Above, AtLeast
from safeds_lite.data.labeled._labels import Label
from safeds_lite.data.tabular.containers import Column, Table
from safeds_lite.exceptions import ArgumentTypeError, LabelError
from safeds_lite.ml.metrics import _costs, _label_scores
from safeds_lite.ml.metrics._definition import Definition
from safeds_lite.ml.metrics._function_scores import FunctionScore, define_by_function
from safeds_lite.ml.metrics._inputs import Values, read_label_outcome, read_number_outcome, read_score_outcome
from safeds_lite.ml.metrics._label_scores import LabelScore
from safeds_lite.ml.metrics._names import classifier_definition, is_for_regressors, regressor_definition
from safeds_lite.ml.metrics._outcome import ClassOutcome, NumberOutcome, Outcome
from safeds_lite.ml.metrics._ranking_scores import ProbabilityScore

# Only the kind of the metric tells which kind of outcome its definition reads.
AnyDefinition = Definition[Any]


class Metric(ABC):
    """A score that models can be compared by. Wherever one is asked for, its name serves as well."""

    def __init__(self, name: str) -> None:
        self._definition = self._define(name)

    @property
    def name(self) -> str:
        """The name, such as "f2"."""
        return self._definition.name

    @property
    def greater_is_better(self) -> bool:
        """Whether a higher value is a better one."""
        return self._definition.greater_is_better

    def to_sklearn(self, positive_class: Label = None) -> Callable[..., float]:
        """Get a scorer for scikit-learn's `scoring=`. As there, a loss is negated, so that higher is better.

        Parameters
        ----------
        positive_class
            The class that the score is about. Not needed for 0/1 or boolean labels.

        Examples
        --------
        >>> from sklearn.dummy import DummyClassifier
        >>> X, y = [[0], [0]], ["bad", "ok"]
        >>> ClassifierMetric("precision").to_sklearn("bad")(DummyClassifier().fit(X, y), X, y)
        0.5
        """
        self._definition.check_columns(None)
        methods = ["predict_proba", "decision_function"] if self._definition.reads_scores else ["predict"]
        scorer: Callable[..., float] = make_scorer(
            _score_for_sklearn,
            greater_is_better=self.greater_is_better,
            response_method=methods[0] if isinstance(self._definition, ProbabilityScore) else methods,
            metric=self,
            pos_label=positive_class,
        )
        return scorer

    def __call__(self, estimator: object, X: object, y: Values, sample_weight: Values | None = None) -> float:
        """Serve as `scoring=` directly, where no positive class has to be named."""
        return self.to_sklearn()(estimator, X, y, sample_weight=sample_weight)

    def __eq__(self, other: object) -> bool:
        return self.__reduce__() == other.__reduce__() if isinstance(other, type(self)) else NotImplemented

    def __hash__(self) -> int:
        return hash(self.name)

    def __deepcopy__(self, memo: dict[int, object]) -> Self:
        return self

    def __reduce__(self) -> tuple[Callable[..., Metric], tuple[object, ...]]:
        if isinstance(self._definition, FunctionScore):
            return _defined_as, (type(self), self._definition)
        return type(self), (self.name,)

    def __repr__(self) -> str:
        if isinstance(self._definition, FunctionScore):
            return f"{type(self).__name__}.from_function({self.name})"
        return f"{type(self).__name__}({self.name!r})"

    @staticmethod
    @abstractmethod
    def _define(name: str) -> AnyDefinition:
        """Find the definition that has a name."""


class ClassifierMetric(Metric):
    """A score for classifiers.

    Wherever a metric is asked for, its name serves as well. `cost` and `from_function` make metrics of your own.

    Parameters
    ----------
    name
        That of a `ClassificationMetrics` method, or "f" and any beta, as in "f0.5". Precision, recall and F scores take
        the endings "_macro", "_micro" and "_weighted". The usual synonyms and scikit-learn's names work too.

    Examples
    --------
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
        """Make the metric for the F score with any beta.

        Parameters
        ----------
        beta
            How many times as much recall counts as precision: 0 is precision, and infinity is recall.

        Examples
        --------
        >>> ClassifierMetric.fbeta(0.5)
        ClassifierMetric('f0.5')
        """
        if beta != math.inf:
            AtLeast(0).check("beta", beta)
        return ClassifierMetric(_label_scores.fbeta(abs(float(beta))).name)

    @staticmethod
    def cost(*, false_positive: float | str, false_negative: float | str) -> ClassifierMetric:
        """Make the metric for the mean cost of a row, given the price of each kind of error. Lower is better.

        A price is a number above 0, or the name of a column that has each row's own. The column is read as it stands
        in the dataset, whatever a model's steps make of it. It may be a feature or one of `extra_names`, and needs a
        number from 0 up, or an amount such as "$1,200.00", in every row.

        Parameters
        ----------
        false_positive
            What it costs to flag a row that is not positive.
        false_negative
            What it costs to miss a positive row.

        Examples
        --------
        >>> from safeds_lite import ClassificationMetrics, TabularDataset
        >>> claims = TabularDataset({"amount": [900, 20, 50, 2], "fraud": [1, 0, 0, 1]}, "fraud")
        >>> cost = ClassifierMetric.cost(false_positive=5, false_negative="amount")
        >>> ClassificationMetrics.best_threshold([0.9, 0.6, 0.4, 0.2], claims, metric=cost)
        BestThreshold(threshold=0.9, score=0.5, precision=1.0, recall=0.5)
        """
        for name, price in {"false_positive": false_positive, "false_negative": false_negative}.items():
            if not isinstance(price, str):
                Above(0).check(name, price)
        return ClassifierMetric(_costs.cost(false_positive, false_negative).name)

    @staticmethod
    def from_function(
        function: Callable[..., float],
        *,
        greater_is_better: bool = True,
        needs_scores: bool = False,
        name: str | None = None,
    ) -> ClassifierMetric:
        """Make a metric of your own, which works wherever a metric does.

        It is slower than a built-in metric. An interval calls the function up to twice for each resample, and is
        refused past 2 billion rows in all. A threshold is searched on a grid of 100, which is refined around its best.
        To save a model that is tuned for it, define the function at the top level of a module, and name it in
        `trusted` when you load the model.

        Parameters
        ----------
        function
            Takes two arrays in scikit-learn's order, `(y_true, y_pred)`, and returns a number. If it has the parameters
            `sample_weight` or `pos_label`, it gets the rows' weights and the positive class.
        greater_is_better
            False for a loss.
        needs_scores
            Whether `y_pred` is probabilities and not labels. With two classes it is that of the positive class, and
            unless the function takes `pos_label`, `y_true` is 1 for that class and 0 for the other. With more, it has a
            column for each class, in sorted order.
        name
            What tables call the score. By default, the function's name.

        Examples
        --------
        >>> from sklearn.metrics import jaccard_score
        >>> from safeds_lite import ClassificationMetrics
        >>> jaccard = ClassifierMetric.from_function(jaccard_score)
        >>> ClassificationMetrics.best_threshold([0.1, 0.3, 0.4, 0.8], [0, 1, 0, 1], metric=jaccard).threshold
        0.3
        """
        return _defined_as(ClassifierMetric, define_by_function(function, name, greater_is_better, needs_scores))

    @staticmethod
    def _define(name: str) -> Definition[ClassOutcome]:
        return classifier_definition(name)


class RegressorMetric(Metric):
    """A score for regressors.

    Wherever a metric is asked for, its name serves as well. `from_function` makes a metric of your own.

    Parameters
    ----------
    name
        That of a `RegressionMetrics` method, or "r2", "mae", "mse", "rmse" or "mape". scikit-learn's names work too.

    Examples
    --------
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
    def from_function(
        function: Callable[..., float], *, greater_is_better: bool = True, name: str | None = None
    ) -> RegressorMetric:
        """Make a metric of your own, which works wherever a metric does.

        Parameters
        ----------
        function
            Takes two arrays in scikit-learn's order, `(y_true, y_pred)`, and returns a number. If it has the parameter
            `sample_weight`, it gets the rows' weights.
        greater_is_better
            False for a loss.
        name
            What tables call the score. By default, the function's name.

        Examples
        --------
        >>> from sklearn.metrics import max_error
        >>> RegressorMetric.from_function(max_error, greater_is_better=False).name
        'max_error'
        """
        return _defined_as(RegressorMetric, define_by_function(function, name, greater_is_better, needs_scores=False))

    @staticmethod
    def _define(name: str) -> Definition[NumberOutcome]:
        return regressor_definition(name)


for _kind in (ClassifierMetric, RegressorMetric):
    for _member in _kind.__annotations__:
        setattr(_kind, _member, _kind(_member))


SomeMetric = TypeVar("SomeMetric", bound=Metric)


def as_metric(metric: object, kind: type[SomeMetric]) -> SomeMetric:
    """Read a metric of one kind, or its name."""
    if isinstance(metric, kind):
        return metric
    if not isinstance(metric, str):
        is_function = callable(metric) and not isinstance(metric, Metric)
        hint = f" Wrap a function in {kind.__name__}.from_function." if is_function else ""
        raise ArgumentTypeError(f"The metric must be a {kind.__name__} or the name of one, but is {metric!r}.{hint}")
    return kind(metric)


def any_metric(metric: Metric | str) -> Metric:
    """Read a metric for either kind of model. A mistyped name gets the error of the kind that it resembles."""
    if isinstance(metric, Metric):
        return metric
    kind: type[Metric] = RegressorMetric if is_for_regressors(str(metric)) else ClassifierMetric
    return as_metric(metric, kind)


@overload
def definition_of(metric: ClassifierMetric) -> Definition[ClassOutcome]: ...
@overload
def definition_of(metric: RegressorMetric) -> Definition[NumberOutcome]: ...
@overload
def definition_of(metric: Metric | str) -> AnyDefinition: ...
def definition_of(metric: Metric | str) -> AnyDefinition:
    """Give what scores outcomes for a metric."""
    return any_metric(metric)._definition


def name_or_metric(metric: SomeMetric) -> SomeMetric | str:
    """Give the name where it says everything, which it does not for a metric from a function."""
    return metric if isinstance(definition_of(metric), FunctionScore) else metric.name


def label_score_of(metric: Metric | str) -> LabelScore:
    """Give the definition of a metric that is known to be one of our scores of labels."""
    definition = definition_of(metric)
    assert isinstance(definition, LabelScore)
    return definition


def beta_of(metric: Metric) -> float | None:
    """Give the beta of an F score, and None for any other metric."""
    definition = definition_of(metric)
    return definition.options.get("beta") if isinstance(definition, LabelScore) else None


def read_outcome(
    metric: Metric,
    predicted: Values,
    expected: Values,
    positive_class: Label,
    weights: Values | None,
    groups: Values | None = None,
) -> Outcome:
    """Read the kind of answers that a metric scores."""
    if isinstance(metric, RegressorMetric):
        return read_number_outcome(predicted, expected, weights, groups)
    read = read_score_outcome if definition_of(metric).reads_scores else read_label_outcome
    return read(predicted, expected, positive_class, weights, groups)


def summarize(outcome: Outcome, metrics: dict[str, Metric]) -> Table:
    """Score an outcome in a table with a row for each metric."""
    return Table({"metric": list(metrics), "value": [definition_of(each).score(outcome) for each in metrics.values()]})


def _defined_as(kind: type[SomeMetric], definition: AnyDefinition) -> SomeMetric:
    metric = kind.__new__(kind)
    metric._definition = definition
    return metric


def _score_for_sklearn(
    y_true: Iterable[Label],
    y_pred: NDArray[np.generic],
    *,
    metric: Metric,
    pos_label: Label = None,
    sample_weight: Values | None = None,
) -> float:
    answers: Values = y_pred
    expected = Column("expected", y_true)
    if np.ndim(y_pred) == 2:
        # scikit-learn passes probabilities of several classes without saying which they are.
        classes = sorted(expected.get_distinct_values())
        if len(classes) != y_pred.shape[1]:
            raise LabelError(f"{metric.name} needs all {y_pred.shape[1]} classes in each fold. Use stratified folds.")
        answers = Table(dict(zip(map(str, classes), y_pred.T, strict=True)))
    return definition_of(metric).score(read_outcome(metric, answers, expected, pos_label, sample_weight))
