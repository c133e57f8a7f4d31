"""What stands behind a metric's name, and all that other packages can ask of it."""

import math
from abc import ABC, abstractmethod
from dataclasses import KW_ONLY, dataclass
from typing import Generic

import numpy as np

from safeds_lite.data.labeled._given import GivenColumns
from safeds_lite.data.tabular.typing._floats import Floats
from safeds_lite.ml.metrics._bootstrap import Bootstrap, ConfidenceInterval
from safeds_lite.ml.metrics._imagined import share_for_pairs
from safeds_lite.ml.metrics._outcome import SomeOutcome
from safeds_lite.ml.metrics._undefined import ZeroDivision


@dataclass(frozen=True)
class Definition(ABC, Generic[SomeOutcome]):
    """How a metric scores an outcome.

    One that `reads_scores` needs the scores of the classes, and any other the predictions. `needs_constraint` names
    a constraint without which no threshold can be tuned for it.
    """

    name: str
    _: KW_ONLY
    greater_is_better: bool = True
    bounds: tuple[float, float] = (0, 1)
    reads_scores: bool = False
    needs_constraint: str | None = None

    @abstractmethod
    def score(self, outcome: SomeOutcome, zero_division: ZeroDivision = "warn") -> float:
        """Give the single value."""

    @abstractmethod
    def resample(self, outcome: SomeOutcome, bootstrap: Bootstrap) -> Floats:
        """Score each resample twice: with the imagined rows answered badly, and with them answered well."""

    @property
    def sign(self) -> int:
        """What to multiply a score by so that greater is better."""
        return 1 if self.greater_is_better else -1

    @property
    def is_about_one_class(self) -> bool:
        """Whether the score needs a positive class."""
        return False

    def check_columns(self, columns: GivenColumns | None) -> None:
        """Raise, before any work is done, if the score needs a column that these rows cannot give."""

    def baseline(self, outcome: SomeOutcome, learned_from: SomeOutcome) -> float:
        """Score the constant answer that does best on the rows `learned_from`."""
        scores = [self.sign * self.score(constant, 0.0) for constant in learned_from.constants(learned_from)]
        return self.score(outcome.constants(learned_from)[int(np.argmax(np.nan_to_num(scores, nan=-math.inf)))], 0.0)

    def interval(self, outcome: SomeOutcome, bootstrap: Bootstrap) -> ConfidenceInterval:
        """Give the score with its interval."""
        estimate = self.score(outcome)
        lows, highs = self.resample(outcome, bootstrap)[:: self.sign]
        return bootstrap.interval(estimate, lows, highs, self.bounds)

    def difference(self, outcome: SomeOutcome, reference: SomeOutcome, bootstrap: Bootstrap) -> ConfidenceInterval:
        """Give the score of one outcome minus that of another on the same rows, with its paired interval."""
        estimate = self.score(outcome) - self.score(reference)
        paired = bootstrap.for_pairs(share_for_pairs(outcome, reference, by_scores=self.reads_scores))
        lows, highs = self.resample(outcome, paired)[:: self.sign]
        reference_lows, reference_highs = self.resample(reference, paired)[:: self.sign]
        span = self.bounds[1] - self.bounds[0]
        with np.errstate(invalid="ignore"):
            lows, highs = lows - reference_highs, highs - reference_lows
        return paired.interval(estimate, lows, highs, (-span, span))
