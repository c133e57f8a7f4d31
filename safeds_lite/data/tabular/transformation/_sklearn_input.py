"""Reads the `X` that an estimator of ours gets from scikit-learn."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np
import pandas as pd
from sklearn.base import OneToOneFeatureMixin
from sklearn.utils.validation import validate_data

from safeds_lite._estimators import ArrayInput, Native
from safeds_lite.data.labeled._features import Features, from_sparse, is_sparse
from safeds_lite.data.labeled.containers._tabular_dataset import features_from_array
from safeds_lite.data.tabular.containers import Table


def read_features(estimator: Native, X: ArrayInput, *, reset: bool) -> Features:
    """Read a DataFrame, array, list or sparse matrix, with scikit-learn's own errors for one of the wrong shape.

    With `reset`, as in `fit`, this sets `n_features_in_` and `feature_names_in_`, and columns without names are called
    x0, x1 and so on. Afterwards such columns get the names of fitting by position. Named ones are given as they are,
    for the caller to pick from.
    """
    if has_names(X) and (reset or hasattr(estimator, "feature_names_in_")):
        features = X if isinstance(X, Features) else features_from_array(X)
        if reset:
            expect_names(estimator, features.column_names)
        return features
    # One array would give all columns one type, and so make text of a list's numbers.
    is_frame, dtype = isinstance(X, pd.DataFrame), object if isinstance(X, list | tuple) else None
    X = validate_data(
        estimator, X, reset=reset, skip_check_array=is_frame, accept_sparse="csr", dtype=dtype, ensure_all_finite=False
    )
    return named_by_position(X, OneToOneFeatureMixin.get_feature_names_out(estimator).tolist())


def named_by_position(X: ArrayInput, names: list[str]) -> Features:
    """Read a DataFrame, an array or a sparse matrix whose columns are these."""
    if is_sparse(X):
        return replace(from_sparse(X), sparse_names=tuple(names))
    return features_from_array(pd.DataFrame(X).set_axis(names, axis=1))


def expect_names(estimator: Native, names: Sequence[str]) -> None:
    """Mark an estimator as fitted on these columns."""
    estimator.feature_names_in_, estimator.n_features_in_ = np.array(names, dtype=object), len(names)


def has_names(X: ArrayInput) -> bool:
    """Tell whether scikit-learn would take the columns to have names."""
    if isinstance(X, pd.DataFrame):
        return all(isinstance(name, str) for name in X.columns.tolist())
    return isinstance(X, Table | Features) or (hasattr(X, "__arrow_c_stream__") and hasattr(X, "columns"))
