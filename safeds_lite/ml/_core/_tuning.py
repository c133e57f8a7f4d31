"""Learns a decision from out-of-fold answers, and scores it on rows that had no say in it."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Protocol

import numpy as np

from safeds_lite.data.labeled._folds import Fold
from safeds_lite.data.labeled._labels import Integers, Label
from safeds_lite.data.labeled._rows import TrainingRows
from safeds_lite.data.tabular.typing._floats import Floats
from safeds_lite.ml._core._answer import Answer, truth_of
from safeds_lite.ml._core._class_weights import tune_class_weights
from safeds_lite.ml._core._decision import Calibration, Decision, DecisionRule, Threshold
from safeds_lite.ml.metrics._label_scores import LabelScore
from safeds_lite.ml.metrics._metric import definition_of, label_score_of
from safeds_lite.ml.metrics._outcome import ClassOutcome, Outcome
from safeds_lite.ml.metrics._thresholds import ThresholdGoal


class CalibrationGoal(Protocol):
    """A way to learn a calibration."""

    def fit(self, response: Floats, truth: Outcome) -> Calibration:
        """Learn from responses to rows that the estimator had not seen."""


@dataclass(frozen=True)
class OutOfFold:
    """An estimator's answers for the scored rows of each fold."""

    rows: TrainingRows
    folds: Sequence[Fold]
    answers: Sequence[Answer]

    def pooled(self, indices: Iterable[int]) -> tuple[Floats, Outcome, Integers]:
        """Give the responses of some folds together, their truth, and each row's fold."""
        chosen = list(indices)
        scored = [self.folds[index].scored for index in chosen]
        response: Floats = np.concatenate([self.answers[index].response for index in chosen])
        return response, truth_of(self.rows, np.concatenate(scored)), np.repeat(chosen, list(map(len, scored)))

    def outcome(self, index: int, decision: Decision) -> Outcome:
        """Give one fold's finished answer beside its truth."""
        truth = truth_of(self.rows, self.folds[index].scored)
        return decision.apply(self.answers[index]).beside(truth, self.rows.classes)


@dataclass(frozen=True)
class Tuning:
    """What a model's decision is to be: set already, or to be learned out of fold."""

    calibration: CalibrationGoal | None = None
    threshold: float | ThresholdGoal | None = None

    @property
    def needs_folds(self) -> bool:
        """Whether there is anything to learn."""
        return self.calibration is not None or isinstance(self.threshold, ThresholdGoal)

    @property
    def needs_scores(self) -> bool:
        """Whether the estimator's labels are not enough."""
        return self.calibration is not None or self.threshold is not None

    def without_folds(self, rows: TrainingRows) -> Decision:
        """Give the part of the decision that is set."""
        return Decision(rule=_threshold(self.threshold, rows) if isinstance(self.threshold, float) else None)

    def settle(self, held_out: OutOfFold, indices: Iterable[int] | None = None) -> Decision:
        """Learn from some folds or from all. Only all together must keep the constraints: a part has fewer rows."""
        rows = held_out.rows
        if not self.needs_folds:
            return self.without_folds(rows)
        response, truth, fold_of_row = held_out.pooled(range(len(held_out.folds)) if indices is None else indices)
        calibration = self.calibration.fit(response, truth) if self.calibration else None
        if not isinstance(self.threshold, ThresholdGoal):
            return Decision(calibration, self.without_folds(rows).rule)
        response = calibration.apply(response) if calibration else response
        outcome = Answer(response).beside(truth, rows.classes)
        assert isinstance(outcome, ClassOutcome)
        if weighs_classes(self.threshold, outcome.expected.classes, rows.positive_class):
            return Decision(calibration, tune_class_weights(label_score_of(self.threshold.metric), response, outcome))
        value = self.threshold.find_for_new_rows(outcome, fold_of_row, must_hold=indices is None)
        return Decision(calibration, _threshold(value, rows))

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
