"""The rows that a step or an estimator is fitted on."""

from __future__ import annotations

from dataclasses import dataclass, replace
from typing import Any, Literal, TypeVar

import numpy as np
from numpy.typing import NDArray

from safeds_lite.data.labeled._features import Features
from safeds_lite.data.labeled._folds import Fold, Layout
from safeds_lite.data.labeled._given import GivenColumns
from safeds_lite.data.labeled._labels import (
    Integers,
    Label,
    Labels,
    check_complete,
    encode,
    first_fraction,
    read_numbers,
)
from safeds_lite.data.tabular.containers._column import as_series
from safeds_lite.data.tabular.typing._column_type import type_of
from safeds_lite.data.tabular.typing._floats import Floats

Learner = Literal["linear", "trees"] | None

_MOST_NUMBERED_CLASSES = 20

_Values = TypeVar("_Values", bound=NDArray[Any])


@dataclass(frozen=True, eq=False)
class TrainingRows:
    """What a step of a model may learn from. In a fold, these are that fold's training rows and no others.

    Parameters
    ----------
    features
        The feature columns, as the steps before have left them.
    truth
        The target, as numbers or as numbered classes. Read it through `target` and `classes`.
    positive_class
        The class that precision and recall are about, or None.
    weights
        Each row's weight, or None.
    groups
        A number for each row's group, or None.
    times
        A number for each row's instant, which rises with time, or None.
    numbers
        Where each row stands in the user's table, or None if these rows are that table.
    largest_group
        How a message names the group that has the most of these rows, or None.
    are_partly_made_up
        Whether a resampler has made new rows from the others.
    learner
        "linear" for a penalized linear model, or "trees", if one reads this step's output directly.
    given
        The dataset's columns before any step, for a metric that reads one, or None.

    Examples
    --------
    >>> from safeds_lite import Table
    >>> rows = TrainingRows(Features(Table({"size": [1, 2, 3]})), np.array([10.0, 20.0, 30.0]))
    >>> rows.take(np.array([2, 0])).target.tolist()
    [30.0, 10.0]
    """

    features: Features
    truth: Labels | Floats
    positive_class: Label = None
    weights: Floats | None = None
    groups: Integers | None = None
    times: Integers | None = None
    numbers: Integers | None = None
    largest_group: str | None = None
    are_partly_made_up: bool = False
    learner: Learner = None
    given: GivenColumns | None = None

    @property
    def row_count(self) -> int:
        """The number of rows."""
        return len(self.truth)

    @property
    def classes(self) -> list[Label] | None:
        """The sorted labels of a classifier's target, or None for a regressor's."""
        return self.truth.classes if isinstance(self.truth, Labels) else None

    @property
    def target(self) -> NDArray[Any]:
        """The target as a new array, which is scikit-learn's `y`."""
        return self.truth.to_numpy() if isinstance(self.truth, Labels) else self.truth.copy()

    @property
    def layout(self) -> Layout:
        """All that a division into folds must respect."""
        classes = self.truth if isinstance(self.truth, Labels) else None
        return Layout(
            self.row_count, classes, self.groups, self.times, self.positive_class, self.weights, self.largest_group
        )

    def cross_fitting_folds(self) -> list[Fold]:
        """Divide the rows for a step that makes its output from the target, and so must not read a row's own.

        Returns
        -------
        folds
            Up to five pairs of positions: the rows to learn from, and those to answer for. Each row is answered for
            once, from other groups. In time order it is answered from earlier rows, but for the earliest rows, which
            have none, and are answered from those that follow them.
        """
        return self.layout.covering_folds()

    def take(self, rows: Integers) -> TrainingRows:
        """Keep the rows at these positions.

        Parameters
        ----------
        rows
            An array of positions, from 0.

        Examples
        --------
        >>> from safeds_lite import Table
        >>> rows = TrainingRows(Features(Table({"size": [1, 2, 3]})), np.array([10.0, 20.0, 30.0]))
        >>> rows.take(np.array([1])).target.tolist()
        [20.0]
        """
        return TrainingRows(
            self.features.take(rows),
            self.truth.take(rows),
            self.positive_class,
            _take(self.weights, rows),
            _take(self.groups, rows),
            _take(self.times, rows),
            rows if self.numbers is None else self.numbers[rows],
            are_partly_made_up=self.are_partly_made_up,
            given=self.given and self.given.take(rows),
        )

    def with_features(self, features: Features) -> TrainingRows:
        """Get the same rows with other feature columns.

        Parameters
        ----------
        features
            The new columns, with as many rows.

        Examples
        --------
        >>> from safeds_lite import Table
        >>> rows = TrainingRows(Features(Table({"size": [1, 2, 3]})), np.array([10.0, 20.0, 30.0]))
        >>> rows.with_features(Features(Table({"area": [1, 4, 9]}))).features.column_names
        ['area']
        """
        return replace(self, features=features)

    def __sizeof__(self) -> int:
        # Dask sends an argument once, and not with each task, only if it is large by this measure.
        return np.dtype(float).itemsize * (self.features.value_count + self.row_count)


def rows_from_arrays(features: Features, y: object, has_classes: bool | None) -> TrainingRows:
    """Read scikit-learn's `y`. Where it is not known what that is, a few different values are taken for classes."""
    values = as_series(y, "y")
    check_complete(values, "y")
    if has_classes is None:
        has_classes = not type_of(values).is_numeric or (
            values.nunique() <= _MOST_NUMBERED_CLASSES and not first_fraction(encode(values))
        )
    return TrainingRows(features, encode(values).sorted() if has_classes else read_numbers(values, "y"))


def _take(values: _Values | None, rows: Integers) -> _Values | None:
    return None if values is None else values.take(rows)  # type: ignore[return-value]
