"""Lets trees learn a target in any unit.

scikit-learn's trees stop splitting at a fixed, tiny variance, which they compute from sums of squares, and its boosting
keeps errors in single precision. A target that is tiny, huge, or far from zero is therefore standardized for them.
"""

from collections.abc import Iterator
from functools import partial

import numpy as np
from sklearn.compose import TransformedTargetRegressor
from sklearn.preprocessing import StandardScaler

from safeds_lite._estimators import ArrayInput, Native
from safeds_lite.data.labeled._rows import TrainingRows
from safeds_lite.data.tabular.typing._floats import Floats
from safeds_lite.ml._core._estimator import ReadStages

_SMALLEST_SPREAD = 1e-4
_LARGEST_SPREAD = 1e15
_MOST_SPREADS_FROM_ZERO = 1e5


def for_any_unit(trees: Native, rows: TrainingRows | None) -> Native:
    """Wrap a regressor if it could not learn the target of these rows as it is."""
    if rows is None or not isinstance(target := rows.truth, np.ndarray) or target.min() == target.max():
        return trees
    if max(_SMALLEST_SPREAD, abs(target.mean()) / _MOST_SPREADS_FROM_ZERO) < target.std() < _LARGEST_SPREAD:
        return trees
    return TransformedTargetRegressor(trees, transformer=StandardScaler(), check_inverse=False)


def unwrapped(fitted: Native) -> Native:
    """Give the estimator that learned a standardized or transformed target, or else this one."""
    return unwrapped(fitted.regressor_) if isinstance(fitted, TransformedTargetRegressor) else fitted


def in_own_unit(fitted: Native, values: Floats) -> Floats:
    """Turn what `unwrapped(fitted)` gives into the target's unit."""
    if not isinstance(fitted, TransformedTargetRegressor):
        return values
    inner = in_own_unit(fitted.regressor_, values)
    return np.asarray(fitted.transformer_.inverse_transform(inner.reshape(-1, 1))).reshape(values.shape)


def stages_in_own_unit(read: ReadStages) -> ReadStages:
    """Let a reader of stages see through the wrapper."""
    return partial(_read_stages, read)


def _read_stages(read: ReadStages, fitted: Native, X: ArrayInput, y: ArrayInput, counts: list[int]) -> Iterator[Floats]:
    return (in_own_unit(fitted, response) for response in read(unwrapped(fitted), X, y, counts))
