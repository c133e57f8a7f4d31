"""Tells a scikit-learn transformer about the target, the weights, groups and time."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Self

import numpy as np
import pandas as pd
from scipy import sparse
from sklearn import config_context
from sklearn.feature_selection import RFE, RFECV, SelectFromModel
from sklearn.pipeline import Pipeline
from sklearn.preprocessing import TargetEncoder
from sklearn.utils import _safe_indexing, get_tags
from sklearn.utils.validation import has_fit_parameter

from safeds_lite._estimators import ArrayInput, Native, has_routed_weights, is_frozen, parts_of, unfitted_copy
from safeds_lite.data.labeled._folds import Fold
from safeds_lite.data.labeled._rows import TrainingRows
from safeds_lite.exceptions import LearningError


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


def fit_transform(estimator: Native, X: ArrayInput, rows: TrainingRows | None) -> ArrayInput:
    """Fit in place, and give the output for the training rows."""
    if not hasattr(estimator, "fit_transform"):
        return estimator.fit(X, None if rows is None else rows.target).transform(X)
    if rows is None:
        return _without_target(estimator, X)
    if any(map(_encodes_without_folds, parts_of(estimator))):
        return _cross_fitted(estimator, X, rows)
    is_routed = rows.weights is not None and has_routed_weights(estimator)
    paths = ["sample_weight"] if is_routed else [] if rows.weights is None else _paths_to_weights(estimator)
    with _inner_folds(estimator, rows), config_context(enable_metadata_routing=is_routed):
        return estimator.fit_transform(X, rows.target, **dict.fromkeys(paths, rows.weights))


def _without_target(estimator: Native, X: ArrayInput) -> ArrayInput:
    try:
        return estimator.fit_transform(X)
    except (TypeError, ValueError) as error:
        for part in filter(_reads_target, parts_of(estimator)):
            raise LearningError(
                f"{type(part).__name__} learns from the target, which a table does not have. Make it a step: "
                f"model.with_preprocessing(SklearnTransformer(...)). The estimator said: {error}"
            ) from error
        raise


@contextmanager
def _inner_folds(estimator: Native, rows: TrainingRows) -> Iterator[None]:
    """Replace folds that know nothing of the groups and the time, and those of a target encoder, which have no seed."""
    splitter, are_related = InnerFolds([]), rows.groups is not None or rows.times is not None
    for part in _parts_that_get_all_rows(estimator):
        is_encoder, cv = isinstance(part, TargetEncoder), getattr(part, "cv", "")
        if is_encoder and part.target_type == "auto" and rows.classes is None:
            part.target_type = "continuous"  # Else whole numbers would be taken for classes.
        if (are_related and not isinstance(cv, str)) or (is_encoder and isinstance(cv, int)):
            part.cv, splitter.folds = splitter, splitter.folds or rows.cross_fitting_folds()
    yield
    splitter.folds = []


def _parts_that_get_all_rows(estimator: Native) -> list[Native]:
    """The estimator inside a selector, say, may be fitted on folds of that selector's."""
    inner = [part for path, part in estimator.get_params().items() if "estimator" not in path.split("__")]
    return [part for part in (estimator, *inner) if hasattr(part, "fit") and not is_frozen(part)]


def _paths_to_weights(estimator: Native) -> list[str]:
    """Name the arguments that reach the parts that learn from the target, and take weights without routing."""
    if isinstance(estimator, Pipeline):
        return [f"{name}__{path}" for name, step in estimator.steps for path in _paths_to_weights(step)]
    if isinstance(estimator, RFE | SelectFromModel) and not isinstance(estimator, RFECV):
        return _paths_to_weights(estimator.estimator)
    return ["sample_weight"] if _reads_target(estimator) and has_fit_parameter(estimator, "sample_weight") else []


def _reads_target(estimator: Native) -> bool:
    has_tags = hasattr(estimator, "__sklearn_tags__") and not is_frozen(estimator)
    return has_tags and (get_tags(estimator).target_tags.required or hasattr(estimator, "score_func"))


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
