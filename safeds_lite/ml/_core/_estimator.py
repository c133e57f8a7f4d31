"""The second part: scikit-learn's estimator, and the calls to it."""

from __future__ import annotations

from collections.abc import Callable, Hashable, Iterable, Iterator
from contextlib import contextmanager, nullcontext
from dataclasses import dataclass
from typing import Protocol

import numpy as np
import sklearn
from sklearn.ensemble import ExtraTreesClassifier, ExtraTreesRegressor, RandomForestClassifier, RandomForestRegressor
from sklearn.linear_model import LogisticRegression
from sklearn.svm import SVC, SVR

from safeds_lite._estimators import ArrayInput, Native, parts_of, weight_arguments
from safeds_lite._validation import numbered_rows, quote_all, row_name
from safeds_lite.data.labeled._features import Features
from safeds_lite.data.labeled._labels import Integers, Label, estimator_labels
from safeds_lite.data.labeled._rows import Learner, TrainingRows
from safeds_lite.data.tabular.typing import Schema
from safeds_lite.data.tabular.typing._floats import Floats
from safeds_lite.exceptions import LabelError, LearningError, PredictionError, SafeDsError
from safeds_lite.ml._core._answer import Answer
from safeds_lite.ml._core._binning import binned_for
from safeds_lite.ml._core._decision import Decision
from safeds_lite.ml._core._inputs import Frame, Input, Matrix, blame_a_column, choose_input
from safeds_lite.ml._core._preparation import Columns
from safeds_lite.ml._core._stages import of_forest
from safeds_lite.ml._parallel import joblib_threads, openmp_threads, quiet_optimizer

_SMALLEST_MEAN_WEIGHT = 0.1
_FEW_ROWS = 100
_FORESTS = ExtraTreesClassifier, ExtraTreesRegressor, RandomForestClassifier, RandomForestRegressor
_MACHINES = SVC, SVR

ReadStages = Callable[[Native, ArrayInput, ArrayInput, list[int]], Iterator[Floats]]


class Estimator(Protocol):
    """What answers for prepared features."""

    @property
    def has_scores(self) -> bool:
        """Whether it has probabilities or numbers to give, and not only labels."""

    def answer(self, features: Features, *, with_scores: bool, with_labels: bool) -> Answer:
        """Give at least what is asked for. A regressor always gives its numbers."""

    def needed(self, given: Columns) -> Columns:
        """Name those of its training columns that it reads."""


@dataclass(frozen=True)
class Stages:
    """A count, such as that of trees, for which one fit answers for all smaller counts too."""

    count: int
    family: Hashable  # Equal for blueprints that differ in that count alone.
    read: ReadStages


@dataclass(frozen=True, eq=False)
class Blueprint:
    """How to make an estimator."""

    name: str
    build: Callable[[TrainingRows | None], Native]  # For prepared rows, or without any for an export.
    check: Callable[[TrainingRows], None]  # Raises for rows that it cannot learn.
    passes: Callable[[TrainingRows], float]  # About how many times a fit goes through the cells.
    matrix: Matrix | None  # None for a foreign estimator, which gets a DataFrame.
    learner: Learner
    stages: Stages | None

    def fit(self, rows: TrainingRows) -> Estimator:
        """Fit on prepared rows."""
        return self.fit_native(rows)

    def fit_needed_by(self, decision: Decision, rows: TrainingRows) -> tuple[Estimator, Decision]:
        """Fit as much as a decision needs, and give that decision as it is for the result."""
        return self.fit(rows), decision

    def fit_native(self, rows: TrainingRows) -> NativeEstimator:
        """Build the scikit-learn estimator for prepared rows, and fit it."""
        native, weights = self.build(rows), rows.weights
        if weights is not None and not weights.all() and any(isinstance(part, _MACHINES) for part in parts_of(native)):
            # libsvm drops such rows itself, and then loses track of the classes and of sparse rows.
            return self.fit_native(rows.take(np.flatnonzero(weights)))
        if weights is not None and weights.mean() <= _SMALLEST_MEAN_WEIGHT:
            # Estimators take weights for numbers of rows. Beside tiny ones, their penalties would flatten the model.
            weights = weights / weights.mean()
        is_foreign = self.matrix is None
        is_logistic = not is_foreign and isinstance(parts_of(native)[-1], LogisticRegression)
        form = choose_input(native, rows.features, self.matrix)
        estimator = NativeEstimator(self.name, native, form, rows.classes, is_foreign)
        with (
            numbered_rows(rows.numbers),
            nullcontext() if is_foreign else joblib_threads(rows.features.value_count),
            quiet_optimizer() if is_logistic else nullcontext(),
            weight_arguments(native, weights, self.name) as arguments,
            estimator.running(rows.features, LearningError),
        ):
            X = form.whole(rows.features)
            native.fit(X if is_foreign else binned_for(native, X, rows), rows.target, **arguments)
        return estimator


@dataclass(frozen=True, eq=False)
class NativeEstimator:
    """A fitted estimator of scikit-learn's kind."""

    name: str
    native: Native
    input: Input
    classes: list[Label] | None  # Those of the whole dataset, of which a fold may lack some.
    is_foreign: bool

    @property
    def has_scores(self) -> bool:
        """Whether it has probabilities or numbers to give, and not only labels."""
        return self.classes is None or hasattr(self.native, "predict_proba")

    def answer(self, features: Features, *, with_scores: bool, with_labels: bool) -> Answer:
        """Give at least what is asked for."""
        with self.running(features, PredictionError):
            return self.answer_blocks(self.input.blocks(features), with_scores=with_scores, with_labels=with_labels)

    def needed(self, given: Columns) -> Columns:
        """It reads all columns, unless it was fitted elsewhere on some of them."""
        if not (isinstance(self.input, Frame) and self.input.names):
            return given
        return Columns(Schema({name: given.schema[name] for name in self.input.names}))

    def answer_blocks(self, blocks: Iterable[ArrayInput], *, with_scores: bool, with_labels: bool) -> Answer:
        """Answer for features that are in the estimator's own form already."""
        if with_scores and not self.has_scores:
            raise PredictionError(
                f"{self.native!r} gives neither probabilities nor scores, which this needs. "
                "Choose an estimator that has predict_proba or decision_function."
            )
        if self.classes is None:
            return self.read_response(*self._ask(blocks, "predict"))
        if not with_scores:
            return Answer(codes=self._codes(*self._ask(blocks, "predict")))
        # A foreign estimator may have a threshold of its own inside.
        if with_labels and self.is_foreign:
            labels, probabilities = self._ask(blocks, "predict", "predict_proba")
            return Answer(self.read_response(probabilities).response, self._codes(labels))
        return self.read_response(*self._ask(blocks, "predict_proba"))

    def read_response(self, response: ArrayInput) -> Answer:
        """Check the estimator's numbers or probabilities, and give each class its column."""
        numbers = np.array(response, dtype=np.float64, copy=self.is_foreign or None)  # A foreign one may keep its own.
        if not np.isfinite(numbers.sum()) and not (is_finite := np.isfinite(numbers).reshape(len(numbers), -1)).all():
            raise PredictionError(
                f"{self.name} has no {'finite prediction' if self.classes is None else 'probability'} for "
                f"{row_name(is_finite.all(axis=1).argmin())}. Check for features that are constant or extremely large."
            )
        if self.classes is None:
            return Answer(numbers.ravel())
        columns = self._codes(np.asarray(self.native.classes_))
        if columns.tolist() == list(range(len(self.classes))):
            return Answer(numbers)
        by_class = np.zeros((len(numbers), len(self.classes)))
        by_class[:, columns] = numbers
        return Answer(by_class)

    @contextmanager
    def running(self, features: Features, error_type: type[SafeDsError]) -> Iterator[None]:
        """Run the estimator. If it fails, name the column that is to blame, if there is one."""
        try:
            # The matrix of our own models has been checked already.
            with openmp_threads(features.value_count), sklearn.config_context(assume_finite=not self.is_foreign):
                yield
        except (SafeDsError, MemoryError, Warning):
            raise
        except Exception as error:
            try:
                blame_a_column(self.native, features)
            except SafeDsError as blame:
                raise type(blame)(f"{blame} The estimator said: {str(error).splitlines()[0]}") from error
            raise error_type(f"{self.name} failed on these rows: {error}") from error

    def _ask(self, blocks: Iterable[ArrayInput], *methods: str) -> list[ArrayInput]:
        """Give each method's answer for all blocks, which can be read only once."""
        by_method = zip(*([self._call(method, block) for method in methods] for block in blocks), strict=True)
        return [np.asarray(parts[0]) if len(parts) == 1 else np.concatenate(parts) for parts in by_method]

    def _call(self, method: str, X: ArrayInput) -> ArrayInput:
        is_numeric = self.classes is None or method == "predict_proba"
        if is_numeric and not self.is_foreign and isinstance(self.native, _FORESTS) and X.shape[0] <= _FEW_ROWS:
            # Handing each tree to joblib takes ten times as long as asking it.
            return next(of_forest(self.native, X, X, [len(self.native.estimators_)]))
        return getattr(self.native, method)(X)

    def _codes(self, labels: ArrayInput) -> Integers:
        assert self.classes is not None
        known, labels = estimator_labels(self.classes), labels.ravel()
        # One that was fitted elsewhere may know other classes.
        if self.is_foreign and (unknown := set(np.asarray(self.native.classes_).tolist()) - set(known.tolist())):
            raise LabelError(
                f"The estimator predicts {quote_all(unknown)}, but the dataset's labels are {quote_all(self.classes)}. "
                "Name the classes the same way on both sides."
            )
        return np.asarray((labels == known[1]).view(np.uint8) if len(known) == 2 else known.searchsorted(labels))
