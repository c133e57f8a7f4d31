"""Tells a scikit-learn transformer about the target, the weights, groups and time."""

from collections.abc import Iterator
from typing import Self

import numpy as np
import pandas as pd
from scipy import sparse
from sklearn.pipeline import Pipeline
from sklearn.preprocessing import TargetEncoder
from sklearn.utils import _safe_indexing, get_tags

from safeds_lite._estimators import ArrayInput, Native, parts_of, takes_weights, unfitted_copy, weight_arguments
from safeds_lite.data.labeled._folds import Fold
from safeds_lite.data.labeled._rows import TrainingRows


class InnerFolds:
    """A splitter that gives fixed folds while a transformer is fitted, and then forgets the user's rows."""

    def __init__(self, folds: list[Fold]) -> None:
        self.folds = folds

    def split(self, X: object = None, y: object = None, groups: object = None) -> Iterator[Fold]:
        """Give the folds."""
        return iter(self.folds)

    def get_n_splits(self, X: object = None, y: object = None, groups: object = None) -> int:
        """Count the folds."""
        return len(self.folds)

    def __sklearn_clone__(self) -> Self:
        # Copies of the transformer share it, so that all forget together.
        return self


def fit_transform(estimator: Native, X: ArrayInput, rows: TrainingRows) -> ArrayInput:
    """Fit in place, and give the output for the training rows."""
    if any(map(_encodes_without_folds, parts_of(estimator))):
        return _cross_fitted(estimator, X, rows)
    last = estimator[-1] if isinstance(estimator, Pipeline) else estimator
    weights = rows.weights if _reads_target(last) and takes_weights(last) else None
    splitter = InnerFolds([])
    for part in _parts_that_get_all_rows(estimator):
        is_encoder = isinstance(part, TargetEncoder)
        if is_encoder and part.target_type == "auto" and rows.classes is None:
            part.target_type = "continuous"  # Else whole numbers would be taken for classes.
        # Its own folds know nothing of groups and time, and a target encoder's have no seed.
        are_related = rows.groups is not None or rows.times is not None
        if (is_encoder or are_related) and isinstance(getattr(part, "cv", ""), int | None):
            part.cv, splitter.folds = splitter, splitter.folds or rows.cross_fitting_folds()
    with weight_arguments(estimator, weights, type(last).__name__) as arguments:
        output = estimator.fit_transform(X, rows.target, **arguments)
    splitter.folds = []
    return output


def _parts_that_get_all_rows(estimator: Native) -> list[Native]:
    """The estimator inside a selector, say, may be fitted on folds of that selector's."""
    inner = [part for path, part in estimator.get_params().items() if "estimator" not in path.split("__")]
    return [estimator, *(part for part in inner if hasattr(part, "fit"))]


def _reads_target(estimator: Native) -> bool:
    if not hasattr(estimator, "__sklearn_tags__"):
        return False
    return bool(get_tags(estimator).target_tags.required or hasattr(estimator, "estimator"))


def _encodes_without_folds(estimator: Native) -> bool:
    """Most encoders of other libraries hand each training row a mean that its own target is part of."""
    is_foreign = not type(estimator).__module__.startswith("sklearn.")
    return is_foreign and type(estimator).__name__.endswith("Encoder") and _reads_target(estimator)


def _cross_fitted(estimator: Native, X: ArrayInput, rows: TrainingRows) -> ArrayInput:
    y, folds = rows.target, rows.cross_fitting_folds()
    parts = [
        unfitted_copy(estimator).fit(_safe_indexing(X, seen), y[seen]).transform(_safe_indexing(X, scored))
        for seen, scored in folds
    ]
    estimator.fit(X, y)
    stack = (
        sparse.vstack if sparse.issparse(parts[0]) else pd.concat if isinstance(parts[0], pd.DataFrame) else np.vstack
    )
    return _safe_indexing(stack(parts), np.concatenate([fold.scored for fold in folds]).argsort())
