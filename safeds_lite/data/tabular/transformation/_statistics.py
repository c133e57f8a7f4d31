"""Checks and statistics of the matrices that transformers compute on."""

from collections.abc import Sequence

import numpy as np
import pandas as pd

from safeds_lite.data.tabular.containers._frames import names_of
from safeds_lite.data.tabular.containers._matrix import check_finite, to_matrix
from safeds_lite.data.tabular.typing._floats import Floats

EPSILON = float(np.finfo(np.float64).eps)
# Beyond this, sums of squares overflow.
_LARGEST_NUMBER = 1e150


def checked_matrix(matrix: Floats, names: Sequence[str]) -> Floats:
    """Give the matrix back, unless a number is infinite or too large to compute with."""
    check_finite(matrix, names, largest=_LARGEST_NUMBER)
    return matrix


def finite_matrix(frame: pd.DataFrame) -> Floats:
    """Read the columns as a matrix, which may be a read-only view, and check it."""
    return checked_matrix(to_matrix(frame, order="F"), names_of(frame))


def mean_and_scale(matrix: Floats) -> tuple[Floats, Floats]:
    """Give each column's mean and standard deviation. That is 1 where it is rounding noise by scikit-learn's bound."""
    counts = len(matrix) - np.isnan(matrix).sum(axis=0)
    # numpy is three times as fast, but only pandas skips gaps.
    numbers = matrix if (counts == len(matrix)).all() else pd.DataFrame(matrix, copy=False)
    mean, deviation = np.asarray(numbers.mean(axis=0)), numbers.std(axis=0, ddof=0)
    return mean, np.where(deviation > counts * abs(mean) * EPSILON, deviation, 1.0)
