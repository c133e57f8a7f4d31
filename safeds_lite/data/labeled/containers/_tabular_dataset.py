from __future__ import annotations

import copy
import html
from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np
import pandas as pd
import pyarrow as pa
from numpy.typing import NDArray

from safeds_lite._validation import (
    Between,
    as_names,
    check_columns_exist,
    check_count,
    quote,
    quote_all,
)
from safeds_lite.data.labeled import _splitting
from safeds_lite.data.labeled._labels import (
    Integers,
    Labels,
    check_complete,
    encode,
    find_class,
    first_fraction,
    read_weights,
)
from safeds_lite.data.tabular.containers import Column, Table
from safeds_lite.data.tabular.containers._table import as_table
from safeds_lite.data.tabular.typing._conversion import Floats
from safeds_lite.exceptions import ArgumentTypeError, ArgumentValueError


class TabularDataset:
    """A table that knows its target, and which other columns are features.

    Extras, such as an identifier, are carried along but no model reads them. The positive class, the column of row
    weights and the column of groups (rows that belong together, such as those of one patient) are named once, here,
    and then reach splits, folds, models and scores.

    >>> dataset = TabularDataset({"id": [1, 2], "age": [31, 45], "risk": ["bad", "good"]}, "risk", extra_names="id")
    >>> dataset.features.column_names
    ['age']
    """

    def __init__(
        self,
        data: Table | pd.DataFrame | Mapping[str, Sequence[Any]],
        target_name: str,
        *,
        extra_names: str | list[str] | None = None,
        positive_class: Any = None,
        weight_name: str | None = None,
        group_name: str | None = None,
    ) -> None:
        self._table = Table._from_arrays((Table(data) if isinstance(data, Mapping) else as_table(data))._arrays())
        names = self._table.column_names
        set_aside = [*as_names(extra_names), *as_names(weight_name), *as_names(group_name)]
        check_columns_exist([*as_names([target_name]), *set_aside], names)
        if target_name in set_aside:
            raise ArgumentValueError(
                f"Column {quote(target_name)} is the target, so it cannot also be an extra, the weight or the group."
            )
        self._target_name = target_name
        self._feature_names = [name for name in names if name != target_name and name not in set_aside]
        if not self._feature_names:
            raise ArgumentValueError("No column is left to be a feature. Add one, or name fewer in extra_names.")
        self._extra_names = list(dict.fromkeys(set_aside))
        self._weight_name = weight_name
        self._group_name = group_name
        self._is_ordered = False
        self._positive_class = None if positive_class is None else self._find_class(positive_class)
        self._weights()
        if group_name is not None:
            check_complete(self._table._array(group_name), f"The group column {quote(group_name)}")

    @staticmethod
    def from_arrays(X: Any, y: Any, *, positive_class: Any = None) -> TabularDataset:
        """Build a dataset from scikit-learn's `X` and `y`. Unnamed columns are called x0, x1, ... and target."""
        if isinstance(X, pd.DataFrame):
            features = Table.from_pandas(X.reset_index(drop=True))
            if isinstance(y, pd.Series) and len(X) == len(y) and not X.index.equals(y.index):
                raise ArgumentValueError(
                    "X and y have different indexes, so their rows may not match. "
                    "Align them with y.loc[X.index], or pass y.to_numpy() to match by position."
                )
        elif hasattr(X, "__arrow_c_stream__"):
            features = as_table(X)
        else:
            matrix = X if isinstance(X, np.ndarray) else np.array(X, dtype=object)
            if matrix.ndim != 2:
                raise ArgumentTypeError(f"X must be a dense array of rows and columns, but has shape {matrix.shape}.")
            features = Table({f"x{index}": column for index, column in enumerate(np.asarray(matrix).T)})
        name = getattr(y, "name", None)
        target = Column(name if isinstance(name, str) and name else "target", y)
        return TabularDataset(features.add_columns(target), target.name, positive_class=positive_class)

    @property
    def features(self) -> Table:
        """The columns that a model reads."""
        return self._table.select_columns(self._feature_names)

    @property
    def target(self) -> Column:
        """The column that a model predicts."""
        return self._table.get_column(self._target_name)

    @property
    def extras(self) -> Table:
        """All other columns, with those of weights and groups."""
        return self._table.select_columns(self._extra_names)

    @property
    def positive_class(self) -> Any:
        """The class that precision, recall and thresholds are about, or None."""
        return self._positive_class

    @property
    def weight_name(self) -> str | None:
        """The name of the column of row weights, or None."""
        return self._weight_name

    @property
    def group_name(self) -> str | None:
        """The name of the column of groups, or None."""
        return self._group_name

    @property
    def row_count(self) -> int:
        """The number of rows."""
        return self._table.row_count

    def split_rows(
        self,
        percentage_in_first: float,
        *,
        stratify: bool | None = None,
        shuffle: bool = True,
        ordered: bool = False,
        random_seed: int = 0,
    ) -> tuple[TabularDataset, TabularDataset]:
        """Split into two datasets, such as one for training and one for testing. A group is never cut in two.

        A shuffled split keeps the share of each class if there is a positive class or the target is text, boolean or
        0/1; `stratify` overrides that. With `ordered=True` the rows are taken to be in time order: the first part
        gets the earlier ones, and all later splits and folds of either part keep to that order too.

        >>> dataset = TabularDataset({"x": range(8), "y": [0, 0, 0, 0, 0, 0, 1, 1]}, "y", positive_class=1)
        >>> [sum(part.target) for part in dataset.split_rows(0.5)]
        [1, 1]
        """
        Between(0, 1).check("percentage_in_first", percentage_in_first)
        check_count("random_seed", random_seed)
        source = self._in_time_order(ordered)
        if source._is_ordered and stratify:
            raise ArgumentValueError("Rows in time order cannot be stratified. Leave out stratify=True.")
        shuffle = shuffle and not source._is_ordered
        if stratify is None:
            stratify = shuffle and self._has_classes()
        classes = encode(self._target) if stratify else None
        if classes is not None and (fraction := first_fraction(classes)) is not None:
            raise ArgumentValueError(
                f"A target with values such as {fraction} has no classes. Leave out stratify=True."
            )
        first, second = _splitting.split(
            self.row_count, percentage_in_first, classes, source._groups(), random_seed if shuffle else None
        )
        return source._take(first), source._take(second)

    def to_table(self) -> Table:
        """Get all columns as a table."""
        return self._table

    def to_arrays(self) -> tuple[NDArray[Any], NDArray[Any]]:
        """Get the features and the target as scikit-learn's `X` and `y`."""
        return self.features.to_numpy(), self.target.to_numpy()

    @property
    def _target(self) -> pa.ChunkedArray:
        return self._table._array(self._target_name)

    def _find_class(self, label: Any) -> Any:
        return find_class(label, encode(self._target).classes)

    def _has_classes(self) -> bool:
        if self._positive_class is not None or self._target.type in (pa.large_string(), pa.bool_()):
            return True
        return (
            self.target.type.is_numeric
            and (self.target.min(), self.target.max()) == (0, 1)
            and len(encode(self._target).classes) == 2
        )

    def _weights(self) -> Floats | None:
        if self._weight_name is None:
            return None
        return read_weights(self._table._array(self._weight_name), f"The weight {quote(self._weight_name)}")

    def _groups(self) -> Labels | None:
        if self._group_name is None:
            return None
        groups = encode(self._table._array(self._group_name))
        return _splitting.number_in_time(groups) if self._is_ordered else groups

    def _take(self, rows: Integers) -> TabularDataset:
        part = copy.copy(self)
        part._table = self._table._take(rows)
        return part

    def _about(self, positive_class: Any) -> TabularDataset:
        """Name the positive class, unless it is None."""
        marked = copy.copy(self)
        if positive_class is not None:
            marked._positive_class = self._find_class(positive_class)
        return marked

    def _in_time_order(self, ordered: bool) -> TabularDataset:
        marked = copy.copy(self)
        marked._is_ordered = ordered or self._is_ordered
        return marked

    def __len__(self) -> int:
        return self.row_count

    def __eq__(self, other: object) -> bool:
        return vars(self) == vars(other) if isinstance(other, TabularDataset) else NotImplemented

    def __hash__(self) -> int:
        return hash((self._table, self._target_name, *self._feature_names))

    def __sizeof__(self) -> int:
        # Dask sends an argument once, and not with each task, only if it is large by this measure.
        return self._table.__sizeof__()

    def __repr__(self) -> str:
        return f"{self._table!r}\n{self._roles()}"

    def _repr_html_(self) -> str:
        return f"{self._table._repr_html_()}<p>{html.escape(self._roles())}</p>"

    def _roles(self) -> str:
        roles = {
            "Target": self._target_name,
            "positive class": self._positive_class,
            "weight": self._weight_name,
            "group": self._group_name,
        }
        named = [f"{role} {quote(value)}" for role, value in roles.items() if value is not None]
        extras = [name for name in self._extra_names if name not in (self._weight_name, self._group_name)]
        return ", ".join(named + [f"extras {quote_all(extras)}"] * bool(extras) + ["in time order"] * self._is_ordered)
