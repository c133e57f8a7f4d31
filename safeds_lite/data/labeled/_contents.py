"""What a dataset holds, for the models and metrics that read it."""

from __future__ import annotations

from dataclasses import dataclass, replace
from functools import cached_property

import pandas as pd

from safeds_lite._validation import numbered_rows, quote
from safeds_lite.data.labeled._features import Features
from safeds_lite.data.labeled._given import GivenColumns
from safeds_lite.data.labeled._labels import Integers, Label, Labels, check_complete, encode, find_class, read_weights
from safeds_lite.data.labeled._rows import TrainingRows
from safeds_lite.data.labeled._time_order import check_is_in_time_order, read_times, times_of_positions
from safeds_lite.data.tabular.typing._floats import Floats


@dataclass(frozen=True)
class Roles:
    """The columns that are more than features."""

    target_name: str
    weight_name: str | None = None
    group_name: str | None = None
    time_name: str | None = None


@dataclass(frozen=True, eq=False)
class Contents:
    """All columns, of which the sparse ones are features, and the part that each plays."""

    columns: Features
    roles: Roles
    feature_names: tuple[str, ...]  # Of the ordinary columns.
    extra_names: tuple[str, ...] = ()
    positive_class: Label = None
    is_ordered: bool = False  # By position, where no column has the time.
    numbers: Integers | None = None  # Where each row stood before any split.

    @property
    def row_count(self) -> int:
        """The number of rows."""
        return self.columns.row_count

    @property
    def features(self) -> Features:
        """The columns that a model reads."""
        return self.columns.select(self.feature_names, self.columns.sparse_names)

    @cached_property
    def target(self) -> pd.Series:
        """The column that a model predicts."""
        return self._column(self.roles.target_name)

    @cached_property
    def weights(self) -> Floats | None:
        """Each row's weight."""
        if (name := self.roles.weight_name) is None:
            return None
        with numbered_rows(self.numbers):
            return read_weights(self._column(name), f"The weight {quote(name)}")

    @cached_property
    def groups(self) -> Labels | None:
        """Each row's group."""
        if (name := self.roles.group_name) is None:
            return None
        check_complete(self._column(name), f"The group column {quote(name)}")
        return encode(self._column(name))

    @cached_property
    def times(self) -> Integers | None:
        """A number for each row that rises with time."""
        if (name := self.roles.time_name) is not None:
            return read_times(self._column(name), name)
        return times_of_positions(self.row_count, self.groups) if self.is_ordered else None

    @property
    def given(self) -> GivenColumns:
        """The columns that a metric can read."""
        return GivenColumns(self.columns, self.numbers)

    def take(self, rows: Integers) -> Contents:
        """Keep the rows at these positions."""
        numbers = rows if self.numbers is None else self.numbers[rows]
        return replace(self, columns=self.columns.take(rows), numbers=numbers)

    def about(self, positive_class: Label) -> Contents:
        """Name the positive class, unless it is None."""
        if positive_class is None:
            return self
        return replace(self, positive_class=find_class(positive_class, encode(self.target).classes))

    def in_time_order(self, ordered: bool) -> Contents:
        """Take the rows to be in time order if asked to, and if no column has the time."""
        if not ordered or self.is_ordered or self.roles.time_name is not None:
            return self
        check_is_in_time_order(self.columns.table.remove_columns(self.roles.target_name))
        return replace(self, is_ordered=True)

    def to_rows(self, truth: Labels | Floats, positive_class: Label = None) -> TrainingRows:
        """Put the features beside the target as a model has read it."""
        features, table, taken = self.features, self.columns.table, set(self.feature_names)
        others = table.select_columns([name for name in table.column_names if name not in taken])
        given = GivenColumns(features, self.numbers, others)
        rows = TrainingRows(features, truth, positive_class, self.weights, None, self.times, self.numbers, given=given)
        if (groups := self.groups) is None:
            return rows
        largest = f"the {quote(self.roles.group_name)} {quote(groups.classes[groups.sizes().argmax()])}"
        return replace(rows, groups=groups.codes, largest_group=largest)

    def _column(self, name: str) -> pd.Series:
        return self.columns.table.get_column(name).to_pandas()

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Contents):
            return NotImplemented
        compared = "columns", "roles", "feature_names", "extra_names", "positive_class", "is_ordered"
        return all(getattr(self, name) == getattr(other, name) for name in compared)

    def __hash__(self) -> int:
        return hash((self.columns, self.roles, self.feature_names))
