from abc import abstractmethod
from collections.abc import Mapping
from dataclasses import replace
from types import ModuleType
from typing import ClassVar, Self

import numpy as np
import pandas as pd

from safeds_lite._choice import check_is_settled
from safeds_lite._estimators import ArrayInput, Native
from safeds_lite._validation import require_extra
from safeds_lite.data.labeled._features import Features, is_sparse, join_as_sparse
from safeds_lite.data.labeled._labels import Integers, Labels, estimator_labels
from safeds_lite.data.labeled._rows import TrainingRows
from safeds_lite.data.labeled._step import Step
from safeds_lite.data.tabular.containers import Table
from safeds_lite.data.tabular.transformation._matrices import to_complete_matrix, to_sparse_matrix
from safeds_lite.data.tabular.typing._floats import Floats
from safeds_lite.exceptions import LearningError


class Resampler(Step):
    """A step for `model.with_preprocessing` that adds or removes training rows.

    It cannot be applied to a dataset directly, because scores on resampled rows are far too good. The model
    resamples the training rows of each fold, and never the rows that it scores or predicts. Resamplers are for
    classifiers, and need the extra `resample`.

    Examples
    --------
    >>> from safeds_lite import LogisticClassifier, RandomOversampler
    >>> LogisticClassifier().with_preprocessing(RandomOversampler()).steps
    [RandomOversampler()]
    """

    _reads_features: ClassVar[bool] = True

    @property
    def required_names(self) -> list[str]:
        """No column, because new rows are never resampled."""
        return []

    @property
    def sources(self) -> Mapping[str, str]:
        """No column is new."""
        return {}

    def fit_in_model(self, rows: TrainingRows) -> tuple[Self, TrainingRows]:
        assert rows.classes is not None
        sampler, X, y = self.to_sklearn(), self._read(rows.features), rows.target
        try:
            new_X, new_y = sampler.fit_resample(X, y)
        except (ValueError, RuntimeError) as error:
            sizes = np.unique_counts(y).counts
            raise LearningError(
                f"{self!r} cannot resample {len(sizes)} classes of {sizes.min():,} to {sizes.max():,} rows. A "
                "neighbor_count must be below the smallest size, and a ratio is for two classes and must be above the "
                f"present one. imbalanced-learn says: {error}"
            ) from error
        drawn = getattr(sampler, "sample_indices_", None)
        # Some samplers that make new rows also name the rows that they started from.
        if drawn is not None and _are_equal(X[drawn], new_X):
            return self, _draw(rows, drawn)
        labels = Labels(estimator_labels(rows.classes).searchsorted(new_y), rows.classes)
        are_appended = _are_equal(new_X[: len(y)], X)
        weights = self._weights_of_new_rows(rows, labels, are_appended=are_appended)
        # As groups, because made-up rows are relatives of the others.
        groups = np.arange(len(labels))
        if are_appended and rows.groups is not None:
            groups = np.concatenate([rows.groups, rows.groups.max() + groups[len(y) :]])
        features = _in_the_form_of(rows.features, new_X)
        return self, TrainingRows(features, labels, rows.positive_class, weights, groups, are_partly_made_up=True)

    def apply_in_model(self, features: Features) -> Features:
        return features

    def to_sklearn(self) -> Native:
        """Get the imbalanced-learn sampler, as a step for that library's Pipeline.

        Examples
        --------
        >>> from safeds_lite import SmoteOversampler
        >>> SmoteOversampler().to_sklearn()
        SMOTE(random_state=0)
        """
        check_is_settled(self, type(self).__name__)
        require_extra("imblearn")
        import imblearn

        return self._build(imblearn)

    @abstractmethod
    def _build(self, imblearn: ModuleType) -> Native:
        """Map the hyperparameters to a sampler."""

    def _read(self, features: Features) -> ArrayInput:
        if not self._reads_features:
            return np.zeros((features.row_count, 1))
        return to_complete_matrix(features.table) if features.sparse is None else to_sparse_matrix(features)

    def _weights_of_new_rows(self, rows: TrainingRows, labels: Labels, *, are_appended: bool) -> Floats | None:
        """Rows that were appended get the mean weight of their class."""
        if rows.weights is None:
            return None
        if not are_appended:
            raise LearningError(
                f"{self!r} replaces rows, so their weights cannot be kept. Choose another resampler, or leave out "
                "weight_name."
            )
        assert isinstance(rows.truth, Labels)
        means = rows.truth.sizes(rows.weights) / rows.truth.sizes().clip(1)
        return np.concatenate([rows.weights, means[labels.codes[rows.row_count :]]])


def _draw(rows: TrainingRows, drawn: Integers) -> TrainingRows:
    """The copies of a row form a group, so that no later step learns a row's target from its copy."""
    taken = rows.take(drawn)
    return replace(taken, groups=drawn) if rows.groups is None and len(drawn) > len(np.unique(drawn)) else taken


def _are_equal(left: ArrayInput, right: ArrayInput) -> bool:
    return bool(left.shape == right.shape and not (left != right).sum())


def _in_the_form_of(features: Features, matrix: ArrayInput) -> Features:
    """Name the columns, and part the ordinary ones from the sparse ones again."""
    names = features.table.column_names
    numbers = matrix[:, : len(names)].toarray() if is_sparse(matrix) else matrix[:, : len(names)]
    table = Table.from_pandas(pd.DataFrame(numbers, columns=names, copy=False))
    sparse = None if features.sparse is None else join_as_sparse(matrix[:, len(names) :])
    return replace(features, table=table, sparse=sparse)
