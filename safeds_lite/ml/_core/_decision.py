"""The last two parts: calibration turns an estimator's response into probabilities, and a rule those into labels."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Protocol

import numpy as np

from safeds_lite.data.labeled._labels import Integers
from safeds_lite.data.tabular.typing._floats import Floats
from safeds_lite.ml._core._answer import Answer
from safeds_lite.ml._core._calibration import Calibration
from safeds_lite.ml._core._pooling import Pooling
from safeds_lite.ml.metrics._thresholds import decide


class DecisionRule(Protocol):
    """What chooses a class."""

    def decide(self, probabilities: Floats) -> Integers:
        """Give the position of each row's class."""


@dataclass(frozen=True)
class Likeliest:
    """The likeliest class, and of equally likely ones the first."""

    def decide(self, probabilities: Floats) -> Integers:
        """Give the position of each row's class."""
        return np.asarray(probabilities.argmax(axis=1))


@dataclass(frozen=True)
class Threshold:
    """The positive class where its probability reaches a value, and elsewhere the likeliest other class."""

    value: float
    positive: int  # The position of the positive class.

    def decide(self, probabilities: Floats) -> Integers:
        """Give the position of each row's class."""
        decided = decide(dict(enumerate(probabilities.T)), self.positive, self.value)
        return np.array(decided.classes, dtype=np.uint16).take(decided.codes)


@dataclass(frozen=True, eq=False)
class Decision:
    """A blend's pooling, a calibration and a rule. Without any, the estimator's own answer stands."""

    pooling: Pooling | None = None
    calibration: Calibration | None = None
    rule: DecisionRule | None = None

    @property
    def needs_scores(self) -> bool:
        """Whether the estimator's labels are not enough."""
        return bool(self.pooling or self.calibration or self.rule)

    def respond(self, response: Floats) -> Floats:
        """Turn an estimator's response into the model's probabilities or numbers."""
        response = self.pooling.apply(response) if self.pooling else response
        return self.calibration.apply(response) if self.calibration else response

    def apply(self, answer: Answer) -> Answer:
        """Finish an estimator's answer."""
        if answer.response is None or (answer.codes is not None and not self.needs_scores):
            return answer
        response = self.respond(answer.response)
        return Answer(response, (self.rule or Likeliest()).decide(response) if response.ndim == 2 else None)
