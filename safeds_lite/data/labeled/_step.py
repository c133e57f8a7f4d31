"""The first part of a model: what prepares the rows for its estimator."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Mapping
from typing import TYPE_CHECKING, Any, Self, TypeAlias, TypeVar

from safeds_lite._immutable import Immutable
from safeds_lite.data.labeled._features import Features
from safeds_lite.data.labeled._rows import TrainingRows

if TYPE_CHECKING:
    from safeds_lite._estimators import Native

# All that a step found out, by name. The names are part of the format of saved files.
Learned: TypeAlias = Mapping[str, Any]

_Step = TypeVar("_Step", bound="Step")


class Step(Immutable, ABC):
    """What `model.with_preprocessing` takes: a transformer or a resampler.

    A model calls these methods, on each fold's training rows anew. To write a step of your own, subclass
    `LearningStep`, which has them already.

    Examples
    --------
    >>> from safeds_lite import StandardScaler
    >>> isinstance(StandardScaler(), Step)
    True
    """

    _learned: Learned | None = None

    @abstractmethod
    def fit_in_model(self, rows: TrainingRows) -> tuple[Self, TrainingRows]:
        """Return a fitted copy, and the rows that the next step or the estimator is to be fitted on.

        Parameters
        ----------
        rows
            The training rows, with their target, weights, groups and times.

        Examples
        --------
        >>> import numpy as np
        >>> from safeds_lite import RangeScaler, Table
        >>> rows = TrainingRows(Features(Table({"a": [10, 20]})), np.array([1.0, 2.0]))
        >>> RangeScaler().fit_in_model(rows)[1].features.table.to_dict()
        {'a': [0.0, 1.0]}
        """

    @abstractmethod
    def apply_in_model(self, features: Features) -> Features:
        """Prepare new rows, each in its place.

        Parameters
        ----------
        features
            The columns as the steps before have left them.

        Examples
        --------
        >>> from safeds_lite import RangeScaler, Table
        >>> RangeScaler().fit(Table({"a": [10, 20]})).apply_in_model(Features(Table({"a": [15]}))).table.to_dict()
        {'a': [0.5]}
        """

    @property
    @abstractmethod
    def required_names(self) -> list[str] | None:
        """The training columns that the fitted step cannot do without, or None if it may need any."""

    @property
    def sources(self) -> Mapping[str, str] | None:
        """The input column that each new output column is computed from, or None if an output may mix several.

        An output that is not listed comes from the input of its own name.
        """
        return None

    @abstractmethod
    def to_sklearn(self) -> Native:
        """Get the step as one for a Pipeline."""

    def _identity(self) -> list[object]:
        return [*super()._identity(), self._learned]


def learned_by(step: Step) -> Learned | None:
    """Give what a step has learned."""
    return step._learned  # noqa: SLF001


def with_learned(step: _Step, learned: Learned | None) -> _Step:
    """Copy a step, with what it is to have learned. None gives it as it was made."""
    return step._with(_learned=type(step)._learned if learned is None else learned)  # noqa: SLF001
