"""What a model says about some rows, and that beside the truth as the metrics read it."""

from __future__ import annotations

from dataclasses import dataclass, replace

import numpy as np

from safeds_lite.data.labeled._labels import Integers, Label, Labels, renumber
from safeds_lite.data.labeled._rows import TrainingRows
from safeds_lite.data.tabular.typing._floats import Floats
from safeds_lite.ml.metrics._outcome import ClassOutcome, NumberOutcome, Outcome


@dataclass(frozen=True, eq=False)
class Answer:
    """A regressor's numbers; or a classifier's probabilities, with a column for each class, its labels, or both."""

    response: Floats | None = None
    codes: Integers | None = None

    def take(self, rows: Integers | slice) -> Answer:
        """Keep the answers for some of the rows."""
        response, codes = self.response, self.codes
        return Answer(None if response is None else response[rows], None if codes is None else codes[rows])

    def beside(self, truth: Outcome, classes: list[Label] | None) -> Outcome:
        """Fill this answer into an outcome that has only the truth."""
        if isinstance(truth, NumberOutcome):
            assert self.response is not None
            return replace(truth, predicted=self.response)
        assert classes is not None
        scores = {} if self.response is None else dict(zip(classes, np.ascontiguousarray(self.response.T), strict=True))
        if scores and truth.named_positive_class is not None:
            scores.setdefault(truth.named_positive_class, np.zeros(len(truth.expected)))
        return replace(truth, predicted=None if self.codes is None else Labels(self.codes, classes), scores=scores)


def truth_of(rows: TrainingRows, positions: Integers) -> Outcome:
    """Give what is expected of some of the rows."""
    weights = None if rows.weights is None else rows.weights[positions]
    groups = None if rows.groups is None else renumber(rows.groups[positions])
    if isinstance(rows.truth, Labels):
        columns = rows.given and rows.given.take(positions)
        return ClassOutcome(rows.truth.take(positions), None, {}, rows.positive_class, weights, groups, columns)
    numbers = positions if rows.numbers is None else rows.numbers[positions]
    return NumberOutcome(rows.truth[positions], np.empty(0), weights, groups, numbers)
