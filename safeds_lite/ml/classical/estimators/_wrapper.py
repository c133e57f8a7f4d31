"""What the wrappers share: one fit on all rows, and out-of-fold answers for arrays of any kind."""

from dataclasses import dataclass
from typing import Self

import numpy as np
from sklearn.base import BaseEstimator, ClassifierMixin, MetaEstimatorMixin
from sklearn.utils import Tags, _safe_indexing, get_tags, indexable
from sklearn.utils.metadata_routing import MetadataRouter, MethodMapping
from sklearn.utils.validation import column_or_1d

from safeds_lite._estimators import ArrayInput, Native, unfitted_copy, weight_arguments
from safeds_lite.data.labeled._features import Features
from safeds_lite.data.labeled._folds import Fold
from safeds_lite.data.labeled._labels import Integers, Label, Labels
from safeds_lite.data.labeled._rows import TrainingRows
from safeds_lite.data.tabular.containers import Table
from safeds_lite.data.tabular.typing._floats import Floats
from safeds_lite.exceptions import LabelError
from safeds_lite.ml._core._answer import Answer
from safeds_lite.ml._core._engine import SharesNothing, try_out_of_fold


@dataclass(frozen=True, eq=False)
class Arrays:
    """The arguments of a scikit-learn `fit`."""

    X: ArrayInput
    y: ArrayInput
    weights: Floats | None

    def take(self, rows: Integers) -> "Arrays":
        """Keep the rows at these positions."""
        return Arrays(_safe_indexing(self.X, rows), self.y[rows], None if self.weights is None else self.weights[rows])

    def for_tuning(self, truth: Labels | Floats, positive_class: Label = None) -> TrainingRows:
        """Give the rows without their features, which only the estimator can read."""
        return TrainingRows(Features(Table({})), truth, positive_class, self.weights)

    def fit(self, estimator: Native) -> Native:
        """Fit an estimator in place."""
        with weight_arguments(estimator, self.weights, type(estimator).__name__) as arguments:
            return estimator.fit(self.X, self.y, **arguments)


@dataclass(frozen=True, eq=False)
class _Responding(SharesNothing):
    """A candidate of the engine. `cross_val_predict` would renumber the labels, and so misplace class weights."""

    estimator: Native
    method: str
    classes: ArrayInput

    def work(self, data: Arrays) -> float:
        """A scikit-learn estimator starts no workers unless it is told to."""
        return 0

    def uses_all_cores(self, data: Arrays) -> bool:
        return False

    def prepare(self, data: Arrays, fold: Fold) -> tuple[Arrays, Arrays]:
        return data.take(fold.seen), data.take(fold.scored)

    def answer(self, prepared: tuple[Arrays, Arrays], stages: list[int], *, with_scores: bool) -> list[Answer]:
        seen, scored = prepared
        fitted = seen.fit(unfitted_copy(self.estimator))
        if self.classes is None:
            return [Answer(fitted.predict(scored.X))]
        response = np.zeros((len(scored.y), len(self.classes)))
        response[:, self.classes.searchsorted(fitted.classes_)] = by_class(getattr(fitted, self.method)(scored.X))
        return [Answer(response)]


class AroundEstimator(MetaEstimatorMixin, BaseEstimator):  # type: ignore[misc]
    """Takes any input that its `estimator` takes."""

    estimator: Native

    def __sklearn_tags__(self) -> Tags:
        tags = super().__sklearn_tags__()
        tags.input_tags = get_tags(self.estimator).input_tags
        return tags


class Wrapper(ClassifierMixin, AroundEstimator):  # type: ignore[misc]
    """Fits its `estimator` on all rows, and then learns a little more from fits on parts of them."""

    def fit(self, X: ArrayInput, y: ArrayInput, **options: ArrayInput) -> Self:
        """Fit a copy of the estimator.

        Parameters
        ----------
        X
            The training rows, in any form that the estimator takes.
        y
            Their labels.
        **options
            Only `sample_weight`: a weight for each row.

        Examples
        --------
        >>> from sklearn.linear_model import LogisticRegression
        >>> from safeds_lite.sklearn import ThresholdClassifier
        >>> ThresholdClassifier(LogisticRegression()).fit([[0], [1]], [0, 1], sample_weight=[1, 5]).classes_.tolist()
        [0, 1]
        """
        weights = options.pop("sample_weight", None)
        if options:
            raise TypeError(f"fit takes sample_weight, but not {', '.join(options)}.")
        weights = None if weights is None else np.asarray(weights, dtype=float)
        if weights is not None and weights.shape == np.shape(y) and len(np.unique(np.asarray(y)[weights > 0])) == 1:
            raise LabelError("sample_weight leaves only one class. Give rows of two classes a weight above zero.")
        adopt(self, Arrays(X, y, weights).fit(self._new_estimator()))
        labels = Labels(self.classes_.searchsorted(column_or_1d(y)), self.classes_.tolist())
        self._learn(Arrays(indexable(X)[0], self.classes_[labels.codes], weights), labels)
        return self

    @property
    def classes_(self) -> ArrayInput:
        """The labels, in the order of the columns of `predict_proba`."""
        return np.asarray(self.estimator_.classes_)

    def get_metadata_routing(self) -> MetadataRouter:
        """Tell scikit-learn that `fit` takes the row weights if the estimator asks for them."""
        mapping = MethodMapping().add(caller="fit", callee="fit")
        return MetadataRouter(self).add_self_request(self).add(estimator=self.estimator, method_mapping=mapping)

    def _new_estimator(self) -> Native:
        return unfitted_copy(self.estimator)

    def _held_out(self, arrays: Arrays, folds: list[Fold], method: str) -> list[Answer]:
        return held_out_responses(self._new_estimator(), method, self.classes_, arrays, folds)


def held_out_responses(
    estimator: Native, method: str, classes: ArrayInput, arrays: Arrays, folds: list[Fold]
) -> list[Answer]:
    """Give what a method answers for each fold's scored rows. A regressor's classes are None."""
    candidate = _Responding(estimator, method, classes)
    return try_out_of_fold([candidate], arrays, folds, with_scores=True, title="Tuning")[0].answers


def adopt(wrapper: Native, fitted: Native) -> Native:
    """Make a wrapper hold a fitted estimator, as its `fit` would."""
    wrapper.estimator_ = fitted
    for name in ("n_features_in_", "feature_names_in_"):
        wrapper.__dict__.pop(name, None)
        if hasattr(fitted, name):
            setattr(wrapper, name, getattr(fitted, name))
    return wrapper


def by_class(scores: Floats) -> Floats:
    """Give scores a column for each class. Of two classes, scikit-learn scores only the second."""
    return scores if scores.ndim == 2 else np.column_stack([np.zeros_like(scores), scores])
