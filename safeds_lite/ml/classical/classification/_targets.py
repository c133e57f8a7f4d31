"""The classes of a training set, and how an estimator is given them."""

from numbers import Real
from typing import Any

import numpy as np
from numpy.typing import NDArray

from safeds_lite._validation import quote
from safeds_lite.data.labeled._labels import Labels, check_complete, encode, first_fraction
from safeds_lite.data.labeled.containers import TabularDataset
from safeds_lite.exceptions import LabelError, LearningError, LimitExceededError
from safeds_lite.ml.metrics._counts import MOST_CLASSES

_FEW_CLASSES = 20
_LONGEST_INLINE_TEXT = 32


def read_classes(dataset: TabularDataset) -> Labels:
    """Read the target as sorted classes, or raise if it has none to tell apart."""
    target = f"The target {quote(dataset._target_name)}"
    check_complete(dataset._target, target)
    labels = encode(dataset._target)
    class_count = len(labels.classes)
    if (fraction := first_fraction(labels)) is not None:
        raise LearningError(f"{target} has values such as {fraction}, which are not classes. Use a regressor.")
    if class_count > max(_FEW_CLASSES, len(labels) / 2) and isinstance(labels.classes[0], Real):
        raise LearningError(
            f"{target} has {class_count:,} different numbers in {len(labels):,} rows, so they are not classes. "
            "Use a regressor."
        )
    if class_count > MOST_CLASSES:
        raise LimitExceededError(
            f"{target} has {class_count:,} classes, but the limit is {MOST_CLASSES:,}. "
            "If its values are measurements, use a regressor. Else merge rare classes."
        )
    if class_count == 1:
        raise LearningError(
            f"{target} is {quote(labels.classes[0])} in all {len(labels):,} rows to fit on. Add rows of another class."
        )
    if (weights := dataset._weights()) is not None and np.count_nonzero(labels.sizes(weights)) == 1:
        raise LearningError(f"{target} has one class in the rows whose weight is above 0. Add rows of another class.")
    return labels.sorted()


def estimator_labels(classes: list[Any]) -> NDArray[Any]:
    """Give the labels as the estimator gets them: the user's own, which its parameters and its export then use."""
    if isinstance(classes[0], str):
        # numpy sorts inline text much faster than objects, but gives every row the length of the longest.
        return np.array(classes, dtype=object if max(map(len, classes)) > _LONGEST_INLINE_TEXT else str)
    if isinstance(classes[0], int) and classes[-1] >= 2**63:
        return np.array(classes, dtype=np.uint64)
    return np.array(classes) if isinstance(classes[0], Real) else np.arange(len(classes))


def weigh_classes_by_position(estimator: Any, y: NDArray[Any] | None) -> None:
    """Key each `class_weight` in an estimator by position, for where scikit-learn renumbers the labels first."""
    for name, weights in estimator.get_params().items():
        if name.endswith("class_weight") and isinstance(weights, dict):
            if y is None:
                raise LabelError(
                    "scikit-learn would give this model's class_weight to the wrong classes, as it renumbers them. "
                    'Fit the model before calling to_sklearn(), or use class_weight="balanced".'
                )
            by_position = dict(enumerate(weights.get(label, 1) for label in np.unique(y)))
            estimator.set_params(**{name: by_position})
