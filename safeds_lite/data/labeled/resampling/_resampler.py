from abc import ABC, abstractmethod
from typing import Any, ClassVar

import numpy as np
import pyarrow as pa
from numpy.typing import NDArray

from safeds_lite._immutable import Immutable
from safeds_lite._validation import require_extra
from safeds_lite.data.labeled._features import to_matrix
from safeds_lite.data.tabular.containers import Table
from safeds_lite.data.tabular.typing._conversion import Floats
from safeds_lite.exceptions import LearningError


class Resampler(Immutable, ABC):
    """A step for `model.with_preprocessing` that adds or removes training rows.

    It cannot be applied to a dataset directly, because scores on resampled rows are far too good.
    """

    _reads_features: ClassVar[bool] = True

    def to_sklearn(self) -> Any:
        """Get the imbalanced-learn sampler, as a step for that library's Pipeline."""
        require_extra("imblearn")
        import imblearn

        return self._build(imblearn)

    @abstractmethod
    def _build(self, imblearn: Any) -> Any:
        """Map the hyperparameters to a sampler."""

    def _resample(
        self, features: Table, y: NDArray[Any], weights: Floats | None
    ) -> tuple[Table, NDArray[Any], Floats | None]:
        sampler = self.to_sklearn()
        X = to_matrix(features._arrays()) if self._reads_features else np.zeros((len(y), 1))
        try:
            new_X, new_y = sampler.fit_resample(X, y)
        except (ValueError, RuntimeError) as error:
            sizes = np.unique_counts(y).counts
            raise LearningError(
                f"{self!r} cannot resample {len(sizes)} classes of {sizes.min():,} to {sizes.max():,} rows. A "
                "neighbor_count must be below the smallest size, and a ratio is for two classes and must be above the "
                f"present one. imbalanced-learn says: {error}"
            ) from error
        rows = getattr(sampler, "sample_indices_", None)
        # Some samplers that make new rows also name the rows that they started from.
        if rows is not None and (not self._reads_features or np.array_equal(X[rows], new_X)):
            return features._take(rows), new_y, None if weights is None else weights[rows]
        columns = {name: pa.array(new_X[:, index]) for index, name in enumerate(features.column_names)}
        return Table._from_arrays(columns), new_y, self._weights_of_new_rows(X, y, weights, new_X, new_y)

    def _weights_of_new_rows(
        self, X: Floats, y: NDArray[Any], weights: Floats | None, new_X: Floats, new_y: NDArray[Any]
    ) -> Floats | None:
        """Rows that were appended get the mean weight of their class."""
        if weights is None:
            return None
        if not np.array_equal(new_X[: len(X)], X):
            raise LearningError(
                f"{self!r} replaces rows, so their weights cannot be kept. Choose another resampler, or leave out "
                "weight_name."
            )
        classes, codes = np.unique(y, return_inverse=True)
        means = np.bincount(codes, weights) / np.bincount(codes)
        return np.concatenate([weights, means[np.searchsorted(classes, new_y[len(y) :])]])
