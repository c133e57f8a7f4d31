"""The target as numbers that can be averaged, for the encodings that are made from it."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property
from typing import TypeVar

import numpy as np

from safeds_lite._estimators import ArrayInput
from safeds_lite.data.labeled._folds import Fold
from safeds_lite.data.labeled._labels import Labels
from safeds_lite.data.labeled._rows import TrainingRows
from safeds_lite.data.tabular.typing._floats import Floats

Parameters = TypeVar("Parameters")

_MOST_CLASSES = 10


@dataclass(frozen=True)
class Target:
    """A column for a number, one for the second of two classes, and else one for each of the commonest classes."""

    rows: TrainingRows
    values: Floats
    weights: Floats
    suffixes: list[str]

    @staticmethod
    def of(rows: TrainingRows) -> Target:
        """Read the target of training rows."""
        weights = np.ones(rows.row_count) if rows.weights is None else rows.weights / rows.weights.mean()
        if not isinstance(rows.truth, Labels):
            return Target(rows, rows.truth[:, np.newaxis], weights, [""])
        classes = rows.truth.classes
        if len(classes) <= 2:
            code = len(classes) - 1 if rows.positive_class is None else classes.index(rows.positive_class)
            return Target(rows, (rows.truth.codes[:, np.newaxis] == code).astype(float), weights, [""])
        codes = np.sort(np.argsort(-rows.truth.sizes(), kind="stable")[:_MOST_CLASSES])
        values = (rows.truth.codes[:, np.newaxis] == codes).astype(float)
        return Target(rows, values, weights, [f"_{classes[code]}" for code in codes])

    @cached_property
    def folds(self) -> list[Fold]:
        """The folds that all columns are cross-fitted on."""
        return self.rows.cross_fitting_folds()

    def cross_fit(
        self,
        inputs: ArrayInput,
        learn: Callable[[ArrayInput, Floats, Floats], Parameters],
        apply: Callable[[ArrayInput, Parameters], Floats],
    ) -> tuple[Parameters, Floats]:
        """Learn from all rows, and give each of them what was learned without it."""
        output = np.zeros(self.values.shape)
        for seen, scored in self.folds:
            if self.weights[seen].any():
                output[scored] = apply(inputs[scored], learn(inputs[seen], self.values[seen], self.weights[seen]))
        return learn(inputs, self.values, self.weights), output
