"""Transformers that are made of other transformers, or of a function."""

from collections.abc import Callable, Iterable
from dataclasses import field
from typing import Self, TypedDict

import pandas as pd

from safeds_lite._choice import Choice, settled
from safeds_lite._validation import warn
from safeds_lite.data.labeled._features import Features
from safeds_lite.data.labeled._rows import TrainingRows
from safeds_lite.data.labeled._step import Step
from safeds_lite.data.tabular.containers._column import held_by
from safeds_lite.data.tabular.containers._table import Table, as_table
from safeds_lite.data.tabular.transformation._auto_preprocessor import AutoPreprocessor
from safeds_lite.data.tabular.transformation._base import (
    InvertibleLearningTransformer,
    InvertibleTableTransformer,
    TableTransformer,
)
from safeds_lite.data.tabular.transformation._conforming import check_text_is_as_written
from safeds_lite.data.tabular.typing import Schema
from safeds_lite.exceptions import NotInvertibleError


class _Steps(TypedDict):
    schema: Schema
    transformers: list[TableTransformer]


class SequentialTableTransformer(InvertibleLearningTransformer):
    """Runs transformers one after another. Each is fitted on what the one before it gives.

    It can be inverted if all of them can.

    Parameters
    ----------
    transformers
        The steps, in order. They are left unchanged: copies are fitted. In a model, one can be a `Choice`.

    Examples
    --------
    >>> from safeds_lite import RangeScaler, SimpleImputer
    >>> steps = SequentialTableTransformer([SimpleImputer(SimpleImputer.Strategy.mean()), RangeScaler()])
    >>> steps.fit_and_transform(Table({"a": [2, None, 4]}))[1].to_dict()
    {'a': [0.0, 0.5, 1.0]}
    """

    transformers: list[TableTransformer | Choice[TableTransformer]] = field(kw_only=False)

    def __post_init__(self) -> None:
        super().__post_init__()
        if not self.transformers:
            warn("The list of transformers is empty, so tables pass through unchanged.")

    @property
    def required_names(self) -> list[str] | None:
        """The training columns that one of the steps cannot do without, or None if one may need any."""
        learned = self._require_learned()
        return names_required_by(learned["transformers"], learned["schema"])

    def fit_in_model(self, rows: TrainingRows) -> tuple[Self, TrainingRows]:
        schema, all_fitted = rows.features.table.schema, []
        for transformer in self.transformers:
            fitted, rows = settled(transformer).fit_in_model(rows)
            all_fitted.append(fitted)
        return self._with(_learned=_Steps(schema=schema, transformers=all_fitted)), rows

    def apply_in_model(self, features: Features) -> Features:
        for transformer in self._require_learned()["transformers"]:
            features = transformer.apply_in_model(features)
        return features

    def _learn(self, table: Table) -> _Steps:
        fitted, transformed = _fit_in_turn(self.transformers[:-1], table)
        # Nothing reads the output of the last one.
        return _Steps(
            schema=table.schema,
            transformers=fitted + [settled(last).fit(transformed) for last in self.transformers[-1:]],
        )

    def fit_and_transform(self, table: Table | pd.DataFrame) -> tuple[Self, Table]:
        table = self._training_table(table)
        fitted, transformed = _fit_in_turn(self.transformers, table)
        return self._with(_learned=_Steps(schema=table.schema, transformers=fitted)), transformed

    def _apply(self, table: Table, learned: _Steps) -> Table:
        for transformer in learned["transformers"]:
            table = transformer.transform(table)
        return table

    def _invert(self, table: Table, learned: _Steps) -> Table:
        for transformer in reversed(learned["transformers"]):
            if not isinstance(transformer, InvertibleTableTransformer):
                raise NotInvertibleError(
                    f"The step {type(transformer).__name__} cannot be undone. Apply it before the sequence instead."
                )
            table = transformer.inverse_transform(table)
        return table


class FunctionalTableTransformer(TableTransformer):
    """Applies a function from table to table. It learns nothing, so it is always fitted.

    Parameters
    ----------
    transformer
        A function that takes a Table, and gives a Table or a DataFrame. It is saved by its name, which loading must be
        told to trust.

    Examples
    --------
    >>> only_a = FunctionalTableTransformer(lambda table: table.select_columns("a"))
    >>> only_a.transform(Table({"a": [1], "b": [2]})).to_dict()
    {'a': [1]}
    """

    transformer: Callable[[Table], Table] = field(kw_only=False)

    _learned = {}  # noqa: RUF012 (never written to)

    def fit(self, table: Table | pd.DataFrame, *target: object, **named_target: object) -> Self:
        """Return this transformer, which has nothing to learn.

        Parameters
        ----------
        table
            Not used.
        *target, **named_target
            Always refused. For scikit-learn's `fit(X, y)`, use `to_sklearn()`.

        Examples
        --------
        >>> shuffling = FunctionalTableTransformer(Table.shuffle_rows)
        >>> shuffling.fit(Table({"a": [1]})) is shuffling
        True
        """
        if target or named_target:
            self._refuse_sklearn()
        return self

    def transform(self, table: Table | pd.DataFrame) -> Table:
        check_text_is_as_written(held_by(table := as_table(table)))
        return as_table(self.transformer(table))


def names_required_by(steps: Iterable[Step], training_names: Iterable[str]) -> list[str] | None:
    """Give the training columns that fitted steps need when they run in turn, or None if they may need any."""
    required: set[str] = set()
    for step in steps:
        if (names := step.required_names) is None:
            return None
        required.update(names)
        if isinstance(step, AutoPreprocessor):  # It passes no column on to the later steps.
            break
    return [name for name in training_names if name in required]


def _fit_in_turn(
    transformers: list[TableTransformer | Choice[TableTransformer]], table: Table
) -> tuple[list[TableTransformer], Table]:
    all_fitted = []
    for transformer in transformers:
        fitted, table = settled(transformer).fit_and_transform(table)
        all_fitted.append(fitted)
    return all_fitted, table
