"""Learns a decision from out-of-fold answers, and scores it on rows that had no say in it."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

import numpy as np

from safeds_lite.data.labeled._folds import Fold
from safeds_lite.data.labeled._labels import Integers, Label, Labels
from safeds_lite.data.labeled._rows import TrainingRows
from safeds_lite.data.tabular.typing._floats import Floats
from safeds_lite.exceptions import DatasetMissesDataError
from safeds_lite.ml._core._answer import Answer, truth_of
from safeds_lite.ml._core._calibration import CalibrationMethod, fit_calibration
from safeds_lite.ml._core._class_weights import tune_class_weights
from safeds_lite.ml._core._decision import Decision, DecisionRule, Threshold
from safeds_lite.ml._core._pooling import fit_pooling
from safeds_lite.ml.metrics._label_scores import LabelScore
from safeds_lite.ml.metrics._metric import definition_of, label_score_of
from safeds_lite.ml.metrics._outcome import ClassOutcome, Outcome
from safeds_lite.ml.metrics._thresholds import ThresholdGoal

FOLD_COUNT = 5
# A calibration has so little to learn that fewer folds do, and one if it has this many rows of each class.
_CALIBRATION_FOLD_COUNT = 3
_ROWS_FOR_A_SLOPE = 1_000


class Pooled(NamedTuple):
    """The scored rows of several folds, one after the other."""

    response: Floats
    truth: Outcome
    fold_of_row: Integers


@dataclass(frozen=True)
class OutOfFold:
    """An estimator's answers for the scored rows of each fold."""

    rows: TrainingRows
    folds: Sequence[Fold]
    answers: Sequence[Answer]

    def pooled(self, indices: Iterable[int] | None = None) -> Pooled:
        """Put together some folds, or all."""
        chosen = list(range(len(self.folds)) if indices is None else indices)
        scored = [self.folds[index].scored for index in chosen]
        response: Floats = np.concatenate([self.answers[index].response for index in chosen])
        return Pooled(response, truth_of(self.rows, np.concatenate(scored)), np.repeat(chosen, list(map(len, scored))))

    def finished(self, decision: Decision) -> Outcome | None:
        """Give the finished probabilities or numbers of all folds beside their truth, unless there are only labels."""
        if self.answers[0].response is None:
            return None
        response, truth, _ = self.pooled()
        return Answer(decision.respond(response)).beside(truth, self.rows.classes)

    def outcome(self, index: int, decision: Decision) -> Outcome:
        """Give one fold's finished answer beside its truth."""
        truth = truth_of(self.rows, self.folds[index].scored)
        return decision.apply(self.answers[index]).beside(truth, self.rows.classes)


@dataclass(frozen=True)
class Tuning:
    """What a model's decision is to be: set already, or to be learned out of fold."""

    is_blend: bool = False
    calibration: CalibrationMethod | None = None
    threshold: float | ThresholdGoal | None = None
    has_intervals: bool = False  # They change no prediction, so only the fit on all rows learns them.

    @property
    def changes_scores(self) -> bool:
        """Whether the model's probabilities or numbers are other than the estimator's."""
        return self.is_blend or self.calibration is not None

    @property
    def needs_folds(self) -> bool:
        """Whether the decision has anything to learn."""
        return self.changes_scores or isinstance(self.threshold, ThresholdGoal)

    @property
    def needs_scores(self) -> bool:
        """Whether the estimator's labels are not enough."""
        return self.changes_scores or self.threshold is not None

    def folds(self, rows: TrainingRows, random_seed: int) -> list[Fold]:
        """Make the folds to learn on."""
        goal = self.threshold if isinstance(self.threshold, ThresholdGoal) else None
        only_calibrates = self.calibration is not None and not (goal or self.is_blend)
        count = goal.fold_count if goal else _CALIBRATION_FOLD_COUNT if only_calibrates else FOLD_COUNT
        try:
            folds = rows.layout.folds(count, random_seed)
        except DatasetMissesDataError as error:
            needs = {"with_tuned_threshold": goal, "A blend": self.is_blend, "with_calibration": self.calibration}
            what = next((name for name, need in needs.items() if need), "with_intervals")
            raise DatasetMissesDataError(f"{what} needs folds of its own. {error}") from None
        if only_calibrates and self.calibration != "isotonic" and isinstance(rows.truth, Labels):
            return folds[-1:] if rows.truth.take(folds[-1].scored).sizes().min() >= _ROWS_FOR_A_SLOPE else folds
        return folds

    def without_folds(self, rows: TrainingRows) -> Decision:
        """Give the part of the decision that is set."""
        return Decision(rule=_threshold(self.threshold, rows) if isinstance(self.threshold, float) else None)

    def settle(self, held_out: OutOfFold, indices: Iterable[int] | None = None) -> Decision:
        """Learn from some folds or from all. Only all together must keep the constraints: a part has fewer rows."""
        rows, decision = held_out.rows, self.without_folds(held_out.rows)
        if not self.needs_folds:
            return decision
        response, truth, fold_of_row = held_out.pooled(indices)
        if self.is_blend:
            decision = replace(decision, pooling=fit_pooling(response, truth))
        if self.calibration is not None:
            assert isinstance(truth, ClassOutcome)
            calibration = fit_calibration(self.calibration, decision.respond(response), truth)
            decision = replace(decision, calibration=calibration)
        if not isinstance(goal := self.threshold, ThresholdGoal):
            return decision
        response = decision.respond(response)
        outcome = Answer(response).beside(truth, rows.classes)
        assert isinstance(outcome, ClassOutcome)
        if weighs_classes(goal, outcome.expected.classes, rows.positive_class):
            return replace(decision, rule=tune_class_weights(label_score_of(goal.metric), response, outcome))
        value = goal.find_for_new_rows(outcome, fold_of_row, must_hold=indices is None)
        return replace(decision, rule=_threshold(value, rows))

    def honest_outcomes(self, held_out: OutOfFold) -> list[Outcome]:
        """Finish each fold's answers with a decision that was learned on the other folds only.

        In time order only earlier folds may teach it, so the first is then left out.
        """
        count = len(held_out.folds)
        if self.needs_folds and held_out.rows.times is not None:
            return [held_out.outcome(index, self.settle(held_out, range(index))) for index in range(1, count)]
        others = [[other for other in range(count) if other != index] for index in range(count)]
        return [held_out.outcome(index, self.settle(held_out, others[index])) for index in range(count)]


def weighs_classes(goal: float | ThresholdGoal | None, classes: list[Label], positive_class: Label) -> bool:
    """Tell whether a goal is met by a weight for each class, because no one threshold can meet it."""
    if not isinstance(goal, ThresholdGoal) or goal.constraints or (len(classes) == 2 and positive_class is not None):
        return False
    definition = definition_of(goal.metric)
    return isinstance(definition, LabelScore) and not definition.is_about_one_class


def _threshold(value: float, rows: TrainingRows) -> DecisionRule:
    assert rows.classes is not None
    return Threshold(value, rows.classes.index(rows.positive_class))
