"""Reads a dataset's target: to learn it, or to score a fitted model against it."""

from __future__ import annotations

from dataclasses import dataclass, field
from numbers import Real

import numpy as np
import pandas as pd

from safeds_lite._validation import numbered_rows, quote
from safeds_lite.data.labeled._contents import Contents, Roles
from safeds_lite.data.labeled._labels import (
    Label,
    Labels,
    check_complete,
    check_one_spelling,
    encode,
    find_class,
    first_fraction,
    natural_positive_class,
    read_numbers,
)
from safeds_lite.data.labeled._rows import TrainingRows
from safeds_lite.data.tabular.containers import Column, Table
from safeds_lite.data.tabular.containers._column import held_by, wrap_series
from safeds_lite.data.tabular.transformation._output import wrap_matrices
from safeds_lite.data.tabular.transformation._stray_words import check_no_stray_words
from safeds_lite.data.tabular.typing import ColumnType
from safeds_lite.data.tabular.typing._column_type import type_of
from safeds_lite.data.tabular.typing._floats import Floats
from safeds_lite.exceptions import LabelError, LearningError, LimitExceededError
from safeds_lite.ml._core._answer import Answer
from safeds_lite.ml.metrics._counts import MOST_CLASSES
from safeds_lite.ml.metrics._inputs import check_are_classes, check_labels_match
from safeds_lite.ml.metrics._outcome import ClassOutcome, NumberOutcome, Outcome

_FEW_CLASSES = 20


@dataclass(frozen=True, eq=False)
class Target:
    """What a model predicts, and the roles that other columns had in its training set."""

    roles: Roles
    type: ColumnType
    classes: list[Label] | None
    positive_class: Label
    labels: Column = field(init=False)  # The classes in the target's type.

    def __post_init__(self) -> None:
        object.__setattr__(self, "labels", Column(self.roles.target_name, self.classes or [], type=self.type))

    def to_column(self, answer: Answer) -> Column:
        """Give a finished answer as the predicted column."""
        name = self.roles.target_name
        if self.classes is None:
            return wrap_series(pd.Series(answer.response, copy=False), name)
        return wrap_series(pd.Series(held_by(self.labels).array.take(answer.codes), copy=False), name)

    def to_probabilities(self, answer: Answer, prefix: str = "") -> Table:
        """Give a classifier's finished answer as a column for each class."""
        names = [f"{prefix}{label}" for label in self.classes or []]
        return wrap_matrices([np.asarray(answer.response)], names)

    def read_truth(self, contents: Contents, positive_class: Label = None) -> Outcome:
        """Read the target of a test set, as an outcome that has no answers yet."""
        if self.classes is None:
            amounts = _read_amounts(contents).copy()
            return NumberOutcome(amounts, np.empty(0), contents.weights, contents.groups, contents.numbers)
        expected = _read_labels(contents)
        check_are_classes(expected)
        check_labels_match(self.classes, expected.classes, must_overlap=True)
        named = contents.positive_class
        if positive_class is not None:
            named = find_class(positive_class, list({*self.classes, *expected.classes}))
        elif named is None:
            named = self.positive_class
        elif self.positive_class not in (None, named):
            raise LabelError(
                f"The model's positive class is {quote(self.positive_class)}, but the dataset's is {quote(named)}. "
                "Name the same on both, or pass positive_class."
            )
        return ClassOutcome(expected, None, {}, named, contents.weights, contents.groups, contents.given)


def read_training_rows(contents: Contents, *, as_classes: bool) -> tuple[Target, TrainingRows]:
    """Read a training set for a classifier or for a regressor, or raise if it has nothing that one could learn."""
    if as_classes:
        labels, named = _read_classes(contents), contents.positive_class
        positive_class = natural_positive_class(labels.classes) if named is None else find_class(named, labels.classes)
        rows = contents.to_rows(labels, positive_class)
    else:
        rows = contents.to_rows(_read_amounts(contents))
    return Target(contents.roles, type_of(contents.target), rows.classes, rows.positive_class), rows


def check_has_two_classes(rows: TrainingRows) -> None:
    """Raise if a classifier would have nothing to tell apart."""
    if not isinstance(rows.truth, Labels):
        return
    if np.count_nonzero(sizes := rows.truth.sizes()) == 1:
        raise LearningError(
            f"The target is {quote(rows.truth.classes[sizes.argmax()])} in all {rows.row_count:,} rows to fit on. "
            "Add rows of another class."
        )
    if rows.weights is not None and np.count_nonzero(rows.truth.sizes(rows.weights)) < 2:
        raise LearningError("The target has one class in the rows whose weight is above 0. Add rows of another class.")


def _read_amounts(contents: Contents) -> Floats:
    name = contents.roles.target_name
    with numbered_rows(contents.numbers):
        check_no_stray_words(name, contents.target)
        return read_numbers(contents.target, f"A regressor's target {quote(name)}")


def _read_labels(contents: Contents) -> Labels:
    what = f"The target {quote(contents.roles.target_name)}"
    with numbered_rows(contents.numbers):
        check_complete(contents.target, what)
    labels = encode(contents.target)
    check_one_spelling(labels.classes, what)
    return labels


def _read_classes(contents: Contents) -> Labels:
    labels, target = _read_labels(contents), f"The target {quote(contents.roles.target_name)}"
    class_count = len(labels.classes)
    if (fraction := first_fraction(labels)) is not None:
        raise LearningError(f"{target} has values such as {fraction}, which are not classes. Use a regressor.")
    if class_count > max(_FEW_CLASSES, len(labels) / 2) and isinstance(labels.classes[0], Real):
        raise LearningError(
            f"{target} has {class_count:,} different numbers in {len(labels):,} rows, so they are not classes. "
            "Use a regressor."
        )
    if class_count > MOST_CLASSES:
        raise LimitExceededError(
            f"{target} has {class_count:,} classes, but the limit is {MOST_CLASSES:,}. "
            "If its values are measurements, use a regressor. Else merge rare classes."
        )
    return labels.sorted()
