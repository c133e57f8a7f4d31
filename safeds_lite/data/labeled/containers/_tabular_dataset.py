from __future__ import annotations

import datetime as dt
import html
from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike, NDArray

from safeds_lite._validation import Between, as_names, check_columns_exist, check_count, quote, quote_all
from safeds_lite.data.labeled import _parts
from safeds_lite.data.labeled._contents import Contents, Roles
from safeds_lite.data.labeled._features import Features, from_sparse, is_sparse
from safeds_lite.data.labeled._labels import Label
from safeds_lite.data.tabular.containers import Column, Table
from safeds_lite.data.tabular.containers._table import as_table
from safeds_lite.exceptions import ArgumentTypeError, ArgumentValueError, LengthMismatchError


class TabularDataset:
    """A table that knows its target, and which other columns are features.

    Each role is named once, here, and then reaches splits, folds, models and scores. Whatever is not named is a
    feature.

    Parameters
    ----------
    data
        A Table, a DataFrame, or values by column name.
    target_name
        The column to predict.
    extra_names
        Columns that are carried along but that no model reads, such as an identifier.
    positive_class
        The class that precision, recall and thresholds are about. Not needed for 0/1 or boolean labels.
    weight_name
        A column of row weights. A weight counts as that many rows.
    group_name
        A column that says which rows belong together, such as those of one patient. No group is ever both learned
        from and scored.
    time_name
        A column of dates or numbers that says when each row happened. Every split and fold then learns from earlier
        rows and scores later ones, however the table is sorted. It stays a feature unless it is in `extra_names` too.

    Examples
    --------
    >>> dataset = TabularDataset({"id": [1, 2], "age": [31, 45], "risk": ["bad", "good"]}, "risk", extra_names="id")
    >>> dataset.features.column_names
    ['age']
    """

    def __init__(
        self,
        data: Table | pd.DataFrame | Mapping[str, Sequence[object]],
        target_name: str,
        *,
        extra_names: str | list[str] | None = None,
        positive_class: Label = None,
        weight_name: str | None = None,
        group_name: str | None = None,
        time_name: str | None = None,
    ) -> None:
        table = Table(data if isinstance(data, Mapping) else as_table(data))
        roles = Roles(target_name, weight_name, group_name, time_name)
        self._contents = assign_roles(Features(table), roles, as_names(extra_names)).about(positive_class)

    @staticmethod
    def from_arrays(X: object, y: ArrayLike | Column, *, positive_class: Label = None) -> TabularDataset:
        """Build a dataset from scikit-learn's `X` and `y`.

        Parameters
        ----------
        X
            An array, a table of any library, or a sparse matrix of scipy, which stays sparse. Unnamed columns are
            called x0, x1 and so on.
        y
            A value for each row. Unless it has a name, it is called "target".
        positive_class
            The class that precision, recall and thresholds are about.

        Examples
        --------
        >>> TabularDataset.from_arrays([[1, 2], [3, 4]], [0, 1]).to_table().column_names
        ['x0', 'x1', 'target']
        """
        if (
            isinstance(X, pd.DataFrame)
            and isinstance(y, pd.Series)
            and len(X) == len(y)
            and not X.index.equals(y.index)
        ):
            raise ArgumentValueError(
                "X and y have different indexes, so their rows may not match. "
                "Align them with y.loc[X.index], or pass y.to_numpy() to match by position."
            )
        features, name = features_from_array(X), getattr(y, "name", None)
        target = Column(name if isinstance(name, str) and name else "target", y)  # type: ignore[arg-type]
        if len(target) != features.row_count:
            raise LengthMismatchError(f"X has {features.row_count:,} rows, but y has {len(target):,}. Pass as many.")
        columns = replace(features, table=features.table.add_columns(target))
        return dataset_of(assign_roles(columns, Roles(target.name), []).about(positive_class))

    @property
    def features(self) -> Table:
        """The columns that a model reads."""
        return self._contents.features.to_table()

    @property
    def target(self) -> Column:
        """The column that a model predicts."""
        return self._contents.columns.table.get_column(self._contents.roles.target_name)

    @property
    def extras(self) -> Table:
        """All other columns, with those of weights and groups."""
        return self._contents.columns.table.select_columns(list(self._contents.extra_names))

    @property
    def positive_class(self) -> Label:
        """The class that precision, recall and thresholds are about, or None."""
        return self._contents.positive_class

    @property
    def weight_name(self) -> str | None:
        """The name of the column of row weights, or None."""
        return self._contents.roles.weight_name

    @property
    def group_name(self) -> str | None:
        """The name of the column of groups, or None."""
        return self._contents.roles.group_name

    @property
    def time_name(self) -> str | None:
        """The name of the column that says when each row happened, or None."""
        return self._contents.roles.time_name

    @property
    def row_count(self) -> int:
        """The number of rows."""
        return self._contents.row_count

    def split_rows(
        self,
        percentage_in_first: float,
        *,
        stratify: bool | None = None,
        shuffle: bool = True,
        ordered: bool = False,
        random_seed: int = 0,
    ) -> tuple[TabularDataset, TabularDataset]:
        """Split into two datasets, such as one for training and one for testing.

        A group is never on both sides, and nor is an instant. With a `time_name`, the first part gets the earlier
        rows, and the second leaves out the groups that the first has. A warning says so if that costs rows, or if one
        large group or instant keeps the parts far from the sizes asked for.

        Parameters
        ----------
        percentage_in_first
            The share of the rows in the first part, between 0 and 1.
        stratify
            Whether both parts get the same share of each class. By default they do if the split is shuffled, and if
            there is a positive class or the target is text, boolean or 0/1.
        shuffle
            Whether rows are drawn at random. In time order they never are.
        ordered
            Whether the rows stand in time order, for a table that has no column to name as `time_name`. All later
            splits and folds of either part then keep to that order too.
        random_seed
            The same seed gives the same parts.

        Examples
        --------
        >>> dataset = TabularDataset({"x": range(8), "y": [0, 0, 0, 0, 0, 0, 1, 1]}, "y", positive_class=1)
        >>> [sum(part.target) for part in dataset.split_rows(0.5)]
        [1, 1]
        """
        Between(0, 1).check("percentage_in_first", percentage_in_first)
        check_count("random_seed", random_seed)
        contents = self._contents.in_time_order(ordered)
        first, second = _parts.by_share(contents, percentage_in_first, stratify, random_seed if shuffle else None)
        return dataset_of(first), dataset_of(second)

    def split_rows_at(self, time: dt.date | str | float) -> tuple[TabularDataset, TabularDataset]:
        """Split into the rows before a time, and the rest.

        The second part leaves out the groups that the first has, with a warning that counts their rows.

        Parameters
        ----------
        time
            The first instant of the second part, in the column `time_name`: a date, a datetime, text such as
            "2024-03-14", or for a column of numbers, a number. One without a time zone is taken to be in the column's.

        Examples
        --------
        >>> dataset = TabularDataset({"year": [2025, 2023, 2024], "y": [7, 5, 6]}, "y", time_name="year")
        >>> [part.target.to_list() for part in dataset.split_rows_at(2025)]
        [[5, 6], [7]]
        """
        first, second = _parts.at_time(self._contents, time)
        return dataset_of(first), dataset_of(second)

    def to_table(self) -> Table:
        """Get all columns as a table."""
        return self._contents.columns.to_table()

    def to_arrays(self) -> tuple[NDArray[Any], NDArray[Any]]:
        """Get the features and the target as scikit-learn's `X` and `y`. A sparse `X` comes back sparse."""
        features = self._contents.features
        return features.table.to_numpy() if features.sparse is None else features.sparse.copy(), self.target.to_numpy()

    def __len__(self) -> int:
        return self.row_count

    def __eq__(self, other: object) -> bool:
        return self._contents == other._contents if isinstance(other, TabularDataset) else NotImplemented

    def __hash__(self) -> int:
        return hash(self._contents)

    def __sizeof__(self) -> int:
        return self._contents.columns.table.__sizeof__()

    def __repr__(self) -> str:
        return f"{self._contents.columns.table!r}\n{self._describe_roles()}"

    def _repr_html_(self) -> str:
        return f"{self._contents.columns.table._repr_html_()}<p>{html.escape(self._describe_roles())}</p>"

    def _describe_roles(self) -> str:
        contents = self._contents
        roles = {
            "Target": contents.roles.target_name,
            "positive class": self.positive_class,
            "weight": self.weight_name,
            "group": self.group_name,
            "time": self.time_name,
        }
        parts = [f"{role} {quote(value)}" for role, value in roles.items() if value is not None]
        if extras := [name for name in contents.extra_names if name not in (self.weight_name, self.group_name)]:
            parts.append(f"extras {quote_all(extras)}")
        if contents.columns.sparse_names:
            parts.append(f"{len(contents.columns.sparse_names):,} sparse features")
        return ", ".join(parts + ["in time order"] * contents.is_ordered)


def contents_of(dataset: TabularDataset) -> Contents:
    """Look inside a dataset."""
    return dataset._contents  # noqa: SLF001


def dataset_of(contents: Contents) -> TabularDataset:
    """Wrap contents whose roles have been checked."""
    dataset = object.__new__(TabularDataset)
    dataset._contents = contents
    return dataset


def features_from_array(X: object) -> Features:
    """Read scikit-learn's `X`, to which an index is never a feature."""
    if is_sparse(X):
        return from_sparse(X)
    if isinstance(X, pd.DataFrame):
        return Features(Table.from_pandas(X.reset_index(drop=True)))
    if hasattr(X, "__arrow_c_stream__"):
        return Features(as_table(X))
    matrix = np.asarray(X) if isinstance(X, np.ndarray) else np.array(X, dtype=object)
    if matrix.ndim != 2:
        raise ArgumentTypeError(f"X must be an array of rows and columns, but has shape {matrix.shape}.")
    names = [f"x{index}" for index in range(matrix.shape[1])]
    if matrix.dtype.kind in "fiub":
        return Features(Table.from_pandas(pd.DataFrame(matrix, columns=names, copy=True)))
    return Features(Table(dict(zip(names, matrix.T, strict=True))))


def assign_roles(columns: Features, roles: Roles, extra_names: list[str]) -> Contents:
    """Check the roles, and take all other columns for features."""
    names = columns.table.column_names
    set_aside = dict.fromkeys([*extra_names, *as_names(roles.weight_name), *as_names(roles.group_name)])
    check_columns_exist([*as_names([roles.target_name]), *set_aside, *as_names(roles.time_name)], names)
    if roles.target_name in (*set_aside, roles.time_name):
        raise ArgumentValueError(
            f"Column {quote(roles.target_name)} is the target, so it cannot also be an extra, the weight, the group or "
            "the time."
        )
    feature_names = tuple(name for name in names if name != roles.target_name and name not in set_aside)
    if not (feature_names or columns.sparse_names):
        raise ArgumentValueError("No column is left to be a feature. Add one, or name fewer in extra_names.")
    contents = Contents(columns, roles, feature_names, tuple(set_aside))
    # Reading them checks them.
    _ = contents.weights, contents.groups, contents.times
    return contents
