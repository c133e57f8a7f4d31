"""An estimator that is several, each after its own steps. Its pooling weighs their responses."""

from __future__ import annotations

from collections.abc import Sequence
from contextlib import nullcontext
from dataclasses import dataclass, replace

import numpy as np

from safeds_lite._validation import muted_warnings
from safeds_lite.data.labeled._features import Features
from safeds_lite.data.labeled._rows import TrainingRows
from safeds_lite.data.tabular.typing import Schema
from safeds_lite.ml._core._answer import Answer
from safeds_lite.ml._core._decision import Decision
from safeds_lite.ml._core._engine import grouped, share_out
from safeds_lite.ml._core._estimator import Blueprint, NativeEstimator
from safeds_lite.ml._core._preparation import Columns, Preparation, prepare
from safeds_lite.ml._core._recipe import Recipe


@dataclass(frozen=True, eq=False)
class Member:
    """One of a blend's fitted estimators."""

    position: int  # Among the members that the blend was given.
    preparation: int  # Which of the blend's preparations it reads.
    estimator: NativeEstimator


@dataclass(frozen=True, eq=False)
class Members:
    """Fitted estimators, and the preparations that they share."""

    preparations: tuple[Preparation, ...]
    members: tuple[Member, ...]
    has_scores = True

    def answer(self, features: Features, *, with_scores: bool, with_labels: bool) -> Answer:
        """Give the responses of all members."""
        with muted_warnings():
            others = [preparation.apply(features) for preparation in self.preparations[1:]]
        prepared = [self.preparations[0].apply(features), *others]
        return stacked(
            [
                each.estimator.answer(prepared[each.preparation], with_scores=True, with_labels=False)
                for each in self.members
            ]
        )

    def needed(self, given: Columns) -> Columns:
        """Keep the columns that a member reads, in the type that it reads them in if all agree on that."""
        needed = {}
        for name, own_type in given.schema.items():
            if types := [each.required[name] for each in self.preparations if name in each.required]:
                needed[name] = types[0] if len(set(types)) == 1 else own_type
        return replace(given, schema=Schema(needed))


@dataclass(frozen=True, eq=False)
class BlendBlueprint(Blueprint):
    """The recipes of a blend's members."""

    members: tuple[Recipe, ...] = ()

    def fit(self, rows: TrainingRows) -> Members:
        """Fit all members."""
        return self._fit_some(rows, range(len(self.members)))

    def fit_needed_by(self, decision: Decision, rows: TrainingRows) -> tuple[Members, Decision]:
        """Fit only the members that have a weight."""
        pooling = decision.pooling
        assert pooling is not None
        kept = np.flatnonzero(pooling.weights).tolist() or [0]
        narrowed = replace(pooling, weights=pooling.weights[kept])
        return self._fit_some(rows, kept), replace(decision, pooling=narrowed)

    def _fit_some(self, rows: TrainingRows, positions: Sequence[int]) -> Members:
        recipes = [self.members[position] for position in positions]
        workers, parts = share_out(recipes, rows)
        tasks = [([recipes[at] for at in part], rows, 0 in part) for part in parts]
        fitted = {
            at: (preparation, estimator)
            for part, (preparation, estimators) in zip(parts, workers.run(_fit_together, tasks, "Fitting"), strict=True)
            for at, estimator in zip(part, estimators, strict=True)
        }
        sharing = grouped(range(len(recipes)), lambda at: recipes[at].preparation_key)
        group_of = {at: index for index, group in enumerate(sharing) for at in group}
        members = [Member(position, group_of[at], fitted[at][1]) for at, position in enumerate(positions)]
        return Members(tuple(fitted[group[0]][0] for group in sharing), tuple(members))


def _fit_together(recipes: list[Recipe], rows: TrainingRows, warns: bool) -> tuple[Preparation, list[NativeEstimator]]:
    # Each preparation would warn of the same columns.
    with nullcontext() if warns else muted_warnings():
        preparation, prepared = prepare(recipes[0].steps, rows, recipes[0].blueprint.learner)
    return preparation, [recipe.blueprint.fit_native(prepared) for recipe in recipes]


def stacked(answers: Sequence[Answer]) -> Answer:
    """Put the members' responses together, with the members as the second axis."""
    return Answer(np.stack([np.asarray(answer.response) for answer in answers], axis=1))
