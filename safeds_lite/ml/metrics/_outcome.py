"""What was expected and what was predicted, checked and ready for any metric."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import TypeVar

import numpy as np

from safeds_lite._validation import quote, quote_all
from safeds_lite.data.labeled._given import GivenColumns
from safeds_lite.data.labeled._labels import Integers, Label, Labels, natural_positive_class, renumber
from safeds_lite.data.tabular.typing._floats import Floats
from safeds_lite.exceptions import LabelError
from safeds_lite.ml.metrics._counts import LabelCounts, count_pairs
from safeds_lite.ml.metrics._ranking import Ranking


@dataclass(frozen=True)
class ClassOutcome:
    """A classifier's answers: predicted labels, scores by class, or both."""

    expected: Labels
    predicted: Labels | None = None
    scores: Mapping[Label, Floats] = field(default_factory=dict)
    named_positive_class: Label = None
    weights: Floats | None = None
    groups: Labels | None = None
    columns: GivenColumns | None = None

    @cached_property
    def classes(self) -> list[Label]:
        """All classes that occur on either side."""
        return sorted({*self.expected.classes, *(self.predicted.classes if self.predicted else ())})

    @property
    def positive_class(self) -> Label:
        """The class that was named, else 1 or True if the labels are 0/1 or booleans, else None."""
        named = self.named_positive_class
        return natural_positive_class(self.classes) if named is None else named

    def require_positive_class(self, alternative: str = "") -> Label:
        """Give the positive class, or raise. It is never guessed from the order of the labels."""
        if self.positive_class is None:
            raise LabelError(
                f"This score is about one class, but which of {quote_all(self.classes)}? "
                f"Name it, as in positive_class={quote(self.classes[0])}, here or on the dataset{alternative}."
            )
        return self.positive_class

    @cached_property
    def counts(self) -> LabelCounts:
        """The distinct pairs of labels."""
        assert self.predicted is not None
        return count_pairs(self.expected, self.predicted, self.weights)

    @cached_property
    def ranking(self) -> Ranking:
        """The positive class's scores, sorted."""
        label = self.require_positive_class()
        return Ranking(self.scores[label], self.expected.equal_to(label), self.weights)

    def about(self, label: object) -> ClassOutcome:
        """Make another class the positive one."""
        return replace(self, named_positive_class=label)

    def against_rest(self) -> ClassOutcome:
        """Merge all classes but the positive one, which gives the classes False and True."""
        label = self.require_positive_class()
        expected, predicted = (
            None if side is None else Labels(side.equal_to(label).view(np.uint8), [False, True])
            for side in (self.expected, self.predicted)
        )
        assert expected is not None
        scores = {True: self.scores[label]} if label in self.scores else {}
        return ClassOutcome(expected, predicted, scores, True, self.weights, self.groups)

    def take(self, rows: Integers) -> ClassOutcome:
        """Keep the rows at these positions."""
        return ClassOutcome(
            self.expected.take(rows),
            self.predicted and self.predicted.take(rows),
            {label: scores[rows] for label, scores in self.scores.items()},
            self.named_positive_class,
            *_weights_and_groups(self, rows),
            self.columns and self.columns.take(rows),
        )

    def constants(self, learned_from: ClassOutcome) -> list[ClassOutcome]:
        """Answer these rows without looking at them: with the shares of the classes, and one class throughout."""
        classes, sizes = learned_from.expected.classes, learned_from.expected.sizes(learned_from.weights)
        shares = dict.fromkeys(self.scores, 0.0) | dict(zip(classes, sizes / sizes.sum(), strict=True))
        scores = {label: np.broadcast_to(share, len(self.expected)) for label, share in shares.items()}
        # Only the positive class and the two most common can be the best constant.
        labels = [classes[index] for index in np.argsort(-sizes, kind="stable")[:2]]
        labels += [self.positive_class] if self.positive_class not in [None, *labels] else []
        codes = np.zeros(len(self.expected), dtype=np.uint8)
        same = replace(self, scores=scores, named_positive_class=self.positive_class)
        return [replace(same, predicted=Labels(codes, [label])) for label in labels]


@dataclass(frozen=True)
class NumberOutcome:
    """A regressor's answers."""

    expected: Floats
    predicted: Floats
    weights: Floats | None = None
    groups: Labels | None = None
    numbers: Integers | None = None  # Where each row stands in the user's table.

    def take(self, rows: Integers) -> NumberOutcome:
        """Keep the rows at these positions."""
        numbers = rows if self.numbers is None else self.numbers[rows]
        return NumberOutcome(self.expected[rows], self.predicted[rows], *_weights_and_groups(self, rows), numbers)

    def constants(self, learned_from: NumberOutcome) -> list[NumberOutcome]:
        """Answer these rows with the constants that minimize the squared, the absolute and the relative error."""
        values = learned_from.expected
        weights = np.ones(len(values)) if learned_from.weights is None else learned_from.weights
        median_weights = [weights, weights / np.abs(values)] if values.all() else [weights]
        medians = [np.quantile(values, 0.5, weights=each, method="inverted_cdf") for each in median_weights]
        constants = [np.average(values, weights=weights), *medians]
        return [replace(self, predicted=np.full(len(self.expected), constant)) for constant in constants]


Outcome = ClassOutcome | NumberOutcome
SomeOutcome = TypeVar("SomeOutcome", ClassOutcome, NumberOutcome)


def mean_one_weights(outcome: Outcome) -> Floats:
    """Give the rows' weights, scaled so that their sum is the number of rows."""
    return np.ones(len(outcome.expected)) if outcome.weights is None else outcome.weights / outcome.weights.mean()


def _weights_and_groups(outcome: Outcome, rows: Integers) -> tuple[Floats | None, Labels | None]:
    weights, groups = outcome.weights, outcome.groups
    return None if weights is None else weights[rows], groups and renumber(groups.codes[rows])
