"""The first part: a model's steps, fitted one after the other."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, field, replace

from safeds_lite._validation import did_you_mean, numbered_rows, quote_all
from safeds_lite.data.labeled._features import Features
from safeds_lite.data.labeled._rows import Learner, TrainingRows
from safeds_lite.data.labeled._step import Step
from safeds_lite.data.tabular.transformation import AutoPreprocessor
from safeds_lite.data.tabular.transformation._composite import names_required_by
from safeds_lite.data.tabular.transformation._conforming import conform
from safeds_lite.data.tabular.typing import Schema
from safeds_lite.exceptions import DatasetMissesDataError, DatasetMissesFeaturesError, LengthMismatchError


@dataclass(frozen=True)
class Columns:
    """The names and types of some features."""

    schema: Schema
    sparse_names: tuple[str, ...] = ()

    @staticmethod
    def of(features: Features) -> Columns:
        """Describe features."""
        return Columns(features.table.schema, features.sparse_names)

    @property
    def names(self) -> list[str]:
        """All names, in the order of the estimator's matrix."""
        return [*self.schema, *self.sparse_names]


@dataclass(frozen=True, eq=False)
class Preparation:
    """Fitted steps, with the columns that go in and those that come out."""

    steps: tuple[Step, ...]
    taken: Columns
    given: Columns
    learner: Learner
    required: Schema = field(init=False)  # The ordinary columns that new rows must have.

    def __post_init__(self) -> None:
        types = self.taken.schema.to_dict()
        read = names_required_by(self.steps, types)
        names = {*(types if read is None else read), *self.given.schema}
        # Going straight to the types that are read first saves converting twice.
        if not self.steps:
            types |= self.given.schema.to_dict()
        for index, step in enumerate(self.steps):
            if isinstance(step, AutoPreprocessor):
                if (read_before := names_required_by(self.steps[:index], types)) is not None:
                    untouched = types.keys() - read_before
                    types |= {name: kind for name, kind in step.required_types.items() if name in untouched}
                break
        needed = {name: kind for name, kind in types.items() if name in names}
        object.__setattr__(self, "required", Schema(needed))

    def apply(self, rows: Features) -> Features:
        """Pick the features of new rows by name, and pass them through the steps."""
        features = self.pick(rows)
        features = Features(conform(features.table, self.required), features.sparse, features.sparse_names)
        for step in self.steps:
            features = _checked(step, features.row_count, step.apply_in_model(features))
        return features.select(self.given.schema.column_names, self.given.sparse_names)

    def pick(self, rows: Features) -> Features:
        """Keep the columns that are needed, or raise if one is not there."""
        names = self.required.column_names
        wanted = names if rows.sparse_names == self.taken.sparse_names else [*names, *self.taken.sparse_names]
        present = set(rows.table.column_names if wanted is names else rows.column_names)
        if absent := [name for name in wanted if name not in present]:
            raise DatasetMissesFeaturesError(
                f"The rows lack the feature columns {quote_all(absent)}, which the model was fitted on."
                f"{did_you_mean(absent[0], present.difference(wanted))} Add or rename them."
            )
        if rows.sparse is not None and len(rows.sparse_names) > (count := len(self.taken.names)):
            raise LengthMismatchError(
                f"The matrix has {len(rows.sparse_names):,} columns, but the model was fitted on {count:,}. Pass the "
                "same columns, in the same order."
            )
        check_has_rows(rows.row_count)
        return rows.select(names, self.taken.sparse_names)

    def sources(self) -> list[str] | None:
        """Name the original column that each prepared one comes from, or give None if one may mix several."""
        names = self.given.names
        for step in reversed(self.steps):
            if (sources := step.sources) is None:
                return None
            names = [sources.get(name, name) for name in names]
        return names


def prepare(steps: Sequence[Step], rows: TrainingRows, learner: Learner = None) -> tuple[Preparation, TrainingRows]:
    """Fit each step on what the one before it gives. The last is told what kind of learner reads its output."""
    taken, fitted_steps = Columns.of(rows.features), []
    for index, step in enumerate(steps, start=1):
        with numbered_rows(rows.numbers):
            fitted, rows = step.fit_in_model(replace(rows, learner=learner if index == len(steps) else None))
        _checked(step, rows.row_count, rows.features)
        fitted_steps.append(fitted)
    return Preparation(tuple(fitted_steps), taken, Columns.of(rows.features), learner), rows


def check_has_rows(row_count: int) -> None:
    """Raise if there are no rows."""
    if row_count == 0:
        raise DatasetMissesDataError("Dataset contains no rows. Pass at least one.")


def _checked(step: Step, row_count: int, features: Features) -> Features:
    if features.column_count == 0:
        raise DatasetMissesFeaturesError(f"{step!r} left no feature. Add a column that a model can learn from.")
    new_count = features.table.row_count if features.table.column_count else features.row_count
    if new_count != row_count:
        raise LengthMismatchError(
            f"{step!r} turned {row_count:,} rows into {new_count:,}, so they no longer match their targets. A step of "
            "a model must keep each row in its place: filter the table beforehand."
        )
    return features
