"""The inside of a model: its state, and the calls to its estimator."""

from __future__ import annotations

import math
import re
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator
from contextlib import contextmanager, nullcontext
from dataclasses import dataclass, replace
from typing import Annotated, Any, ClassVar, Literal, Self

import numpy as np
import sklearn
from numpy.typing import NDArray

from safeds_lite._immutable import Immutable
from safeds_lite._validation import Between, muted_warnings
from safeds_lite.data.labeled._features import check_finite, check_numeric, to_blocks, to_matrix
from safeds_lite.data.labeled.containers import TabularDataset
from safeds_lite.data.tabular.containers import Table
from safeds_lite.data.tabular.transformation._frames import seeded_clone
from safeds_lite.data.tabular.typing import ColumnType
from safeds_lite.data.tabular.typing._conversion import Floats
from safeds_lite.exceptions import (
    LearningError,
    NotFittedError,
    PredictionError,
    SafeDsError,
)
from safeds_lite.ml._folds._splits import Fold, make_folds
from safeds_lite.ml._folds._trials import Trial
from safeds_lite.ml._parallel import joblib_threads, openmp_threads
from safeds_lite.ml.classical._preparation import (
    Preparation,
    PreparedFold,
    Step,
    TrainingRows,
)
from safeds_lite.ml.classical._probes import common_values
from safeds_lite.ml.classical._weights import weight_arguments
from safeds_lite.ml.classical.estimators import fix_temperatures
from safeds_lite.ml.metrics._metric import ClassifierMetric, Metric
from safeds_lite.ml.metrics._thresholds import ThresholdGoal


@dataclass(frozen=True)
class Fit:
    """All that a model has learned."""

    preparation: Preparation
    estimator: Any
    tuned_threshold: float | None = None
    search_results: Table | None = None
    common_values: dict[str, list[Any]] | None = None


class Learner(Immutable, ABC):
    """Fits and asks a scikit-learn estimator, on all rows or in a fold. `SupervisedModel` is its public face."""

    random_seed: Annotated[int, Between(0, 2**32 - 1)] = 0

    _steps: tuple[Step, ...] = ()
    _threshold: float | ThresholdGoal | None = None
    _fit: Fit | None = None

    _metric_type: ClassVar[type[Metric]]
    _is_foreign: ClassVar[bool] = False
    # The layout that the estimator computes in, so that it needs no second copy of the features.
    _matrix_type: ClassVar[type] = np.float64
    _matrix_order: ClassVar[Literal["C", "F"]] = "F"
    # A count for which one fit answers for all smaller values too, and the function of `_stages` that does so.
    _stage_name: ClassVar[str | None] = None
    _read_stages: ClassVar[Callable[[Any, Floats, NDArray[Any], list[int]], Iterator[Floats]]]

    @abstractmethod
    def _build(self) -> Any:
        """Map the hyperparameters to an unfitted scikit-learn estimator."""

    @abstractmethod
    def _read_target(self, dataset: TabularDataset) -> object:
        """Read the target of a training set, or raise if this model cannot learn it."""

    @abstractmethod
    def _prepare(self, dataset: TabularDataset) -> TrainingRows:
        """Run the steps on a training set."""

    @abstractmethod
    def _truth(self, dataset: TabularDataset) -> Any:
        """Read the target as an outcome that has no answers yet."""

    @abstractmethod
    def _answer(self, features: Table, truth: Any, *, with_scores: bool, response: Floats | None = None) -> Any:
        """Fill in the answers for prepared features. `response` stands in for that of the estimator."""

    @abstractmethod
    def _decide(self, features: Table) -> Any:
        """Predict labels or numbers for prepared features."""

    @abstractmethod
    def _as_column(self, decided: Any, target_type: ColumnType) -> Any:
        """Turn predictions into an Arrow array."""

    @abstractmethod
    def _default_metric(self) -> Metric:
        """Choose the metric for when none is named."""

    # Fitting.

    @property
    def _is_classifier(self) -> bool:
        return self._metric_type is ClassifierMetric

    @property
    def _goal(self) -> ThresholdGoal | None:
        return self._threshold if isinstance(self._threshold, ThresholdGoal) else None

    @property
    def _own_threshold(self) -> float | None:
        """The threshold that was set or has been tuned. Without one, the estimator decides."""
        if isinstance(self._threshold, ThresholdGoal):
            return self._fitted.tuned_threshold
        return self._threshold

    def _fit_all(self, dataset: TabularDataset, trial: Trial | None = None) -> Self:
        """Fit on all rows. A classifier can take its threshold from a trial that was run already."""
        fitted = self._learn(self._prepare(dataset))
        # Only steps and foreign estimators can refuse a made-up value.
        is_picky = self._steps or self._is_foreign
        return fitted._with_learned(common_values=common_values(dataset.features)) if is_picky else fitted

    def _learn(self, rows: TrainingRows) -> Self:
        estimator = self._estimator(rows.y)
        if rows.are_related:
            fix_temperatures(estimator)
        arguments = weight_arguments(estimator, rows.weights, type(self).__name__)
        X = self._input(rows.features)
        threads = nullcontext() if self._is_foreign else joblib_threads(X.size)
        with threads, self._explaining(LearningError, rows.features):
            estimator.fit(X, rows.y, **arguments)
        return self._with(_fit=Fit(rows.preparation, estimator))

    def _estimator(self, y: NDArray[Any] | None) -> Any:
        """Build the seeded estimator. A subclass may suit it to the target, which is None for an unfitted export."""
        return seeded_clone(self._build(), self.random_seed)

    def _estimator_for_average(self, y: NDArray[Any] | None) -> Any:
        return self._estimator(y)

    def _input(self, features: Table) -> Any:
        return to_matrix(features._arrays(), self._matrix_type, self._matrix_order)

    @property
    def _reads_raw_columns(self) -> bool:
        """Whether the estimator prepares text and gaps itself."""
        return False

    def _last_native_steps(self) -> list[Any]:
        """Give Pipeline steps that do for an export what `_input` does here."""
        return []

    def _with_learned(self, **changes: Any) -> Self:
        return self._with(_fit=replace(self._fitted, **changes))

    def _folds(self, dataset: TabularDataset, fold_count: int, random_seed: int) -> list[Fold]:
        # On all rows first, so that an error speaks of the user's rows and not those of a fold.
        self._read_target(dataset)
        return make_folds(dataset, fold_count, random_seed, stratify=self._is_classifier)

    def _check_rows(self, dataset: TabularDataset) -> None:
        with muted_warnings():
            features = self._prepare(dataset).features
        self._input(features)

    def _prepare_fold(self, training_set: TabularDataset, test_set: TabularDataset) -> PreparedFold:
        with muted_warnings():
            rows = self._prepare(training_set)
            return PreparedFold(rows, rows.preparation.apply(test_set.to_table()), self._truth(test_set))

    def _answer_fold(self, fold: PreparedFold, stages: list[int], *, with_scores: bool) -> list[Any]:
        fitted = self._learn(fold.training_rows)
        responses: Any = [None]
        if len(stages) > 1:
            X = self._input(fold.test_features)
            with self._explaining(PredictionError, fold.test_features):
                responses = list(type(self)._read_stages(fitted._fitted.estimator, X, fold.training_rows.y, stages))
        return [
            fitted._answer(fold.test_features, fold.truth, with_scores=with_scores, response=each) for each in responses
        ]

    # Using what was learned.

    @property
    def _fitted(self) -> Fit:
        if self._fit is None:
            raise NotFittedError(
                f"This {type(self).__name__} is not fitted. fit leaves a model as it is and returns a new one, so keep "
                "its result: fitted = model.fit(training_set)."
            )
        return self._fit

    def _call(self, method: str, features: Table) -> Any:
        # Our estimators answer row by row, so they never need all rows in one matrix.
        blocks = [self._input(features)] if self._is_foreign else to_blocks(features._arrays(), self._matrix_type)
        with self._explaining(PredictionError, features):
            return np.concatenate([getattr(self._fitted.estimator, method)(block) for block in blocks])

    @contextmanager
    def _explaining(self, error_type: type[SafeDsError], features: Table) -> Iterator[None]:
        """Run the estimator. If it fails, name the column that is to blame, if there is one."""
        try:
            # The matrix of our own models has been checked already.
            with openmp_threads(math.prod(features.shape)), sklearn.config_context(assume_finite=not self._is_foreign):
                yield
        except (SafeDsError, MemoryError, Warning):
            raise
        except Exception as error:
            check_finite(features._arrays())
            if re.search("NaN|missing|string|categor|dtype", str(error)):
                check_numeric(features._arrays())
            raise error_type(f"{type(self).__name__} failed on these rows: {error}") from error

    def __hash__(self) -> int:
        fit = self._fit and (self._fit.preparation.schema, self._fit.preparation.target_name)
        return hash((super().__hash__(), fit))

    def _identity(self) -> list[object]:
        return [*super()._identity(), self._threshold, self._steps if self._fit is None else vars(self._fit)]
