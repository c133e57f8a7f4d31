"""A model's four parts, fitted."""

from __future__ import annotations

from dataclasses import dataclass

from safeds_lite._estimators import Native
from safeds_lite._validation import numbered_rows
from safeds_lite.data.labeled._contents import Contents
from safeds_lite.data.labeled._features import Features
from safeds_lite.data.labeled._labels import Integers, Label
from safeds_lite.data.tabular.containers import Table
from safeds_lite.ml._core._answer import Answer
from safeds_lite.ml._core._decision import Decision
from safeds_lite.ml._core._estimator import Estimator, NativeEstimator
from safeds_lite.ml._core._intervals import Intervals
from safeds_lite.ml._core._preparation import Preparation
from safeds_lite.ml._core._profile import Profile
from safeds_lite.ml._core._targets import Target
from safeds_lite.ml.metrics._outcome import Outcome


@dataclass(frozen=True, eq=False)
class Predictor:
    """The way from rows to an answer."""

    preparation: Preparation
    estimator: Estimator
    decision: Decision

    def answer(self, rows: Features, numbers: Integers | None = None, *, with_scores: bool = False) -> Answer:
        """Answer for new rows. `numbers` says where they stand in the user's table, for messages."""
        with numbered_rows(numbers):
            features, needs_scores = self.preparation.apply(rows), self.decision.needs_scores
            own = self.estimator.answer(features, with_scores=with_scores or needs_scores, with_labels=not needs_scores)
        return self.decision.apply(own)


@dataclass(frozen=True, eq=False)
class Fit:
    """All that a model has learned, and what it remembers of how."""

    target: Target
    predictor: Predictor
    profile: Profile | None = None
    search_results: Table | None = None
    leaks: tuple[str, ...] = ()  # The warnings about its training set.
    intervals: Intervals | None = None

    @property
    def native(self) -> Native:
        """The scikit-learn estimator of a model that has just one."""
        assert isinstance(self.predictor.estimator, NativeEstimator)
        return self.predictor.estimator.native

    def outcome(self, test_set: Contents, positive_class: Label = None, *, with_scores: bool) -> Outcome:
        """Put the model's answers beside the truth."""
        truth = self.target.read_truth(test_set, positive_class)
        answer = self.predictor.answer(test_set.columns, test_set.numbers, with_scores=with_scores)
        return answer.beside(truth, self.target.classes)
