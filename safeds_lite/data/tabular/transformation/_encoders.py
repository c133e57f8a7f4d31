"""Transformers that turn categories into numbers."""

from typing import Any, TypedDict

import numpy as np
import pandas as pd

from safeds_lite._validation import check_names_unique, quote, warn
from safeds_lite.data.labeled._features import Features
from safeds_lite.data.tabular.containers._matrix import to_matrix
from safeds_lite.data.tabular.containers._table import Table
from safeds_lite.data.tabular.transformation._base import InvertibleLearningTransformer
from safeds_lite.data.tabular.transformation._codes import (
    decode,
    encode,
    find_categories,
    look_up,
    made_unique,
    to_flags,
)
from safeds_lite.data.tabular.transformation._conforming import as_numbers, as_trained, conform_value
from safeds_lite.data.tabular.transformation._output import with_columns, with_exchanged_columns
from safeds_lite.data.tabular.transformation._selecting import ByColumn, SelectingTransformer
from safeds_lite.data.tabular.typing._arrow import to_list
from safeds_lite.data.tabular.typing._column_type import NULL, ColumnType, dtype_of, type_of
from safeds_lite.exceptions import LimitExceededError

_MOST_CATEGORIES = 1_000
_MOST_BYTES = 2 * 10**9


class _Flags(TypedDict):
    values: pd.Series
    names: list[str]


class _Encoder(SelectingTransformer, InvertibleLearningTransformer):
    def _reads_sparse(self, features: Features) -> bool:
        return self.selector is not None and super()._reads_sparse(features)

    def _suits(self, column_type: ColumnType) -> bool:
        return not column_type.is_numeric

    def _check_unsuited(self, name: str, table: Table) -> None:
        warn(
            f"The column {quote(name)} already holds numbers, and {type(self).__name__} makes each a category. "
            "If they are amounts, leave it out of the selector."
        )

    def _categories(self, table: Table) -> dict[str, pd.Series]:
        return {str(name): find_categories(str(name), values) for name, values in self._select(table).items()}


class LabelEncoder(_Encoder):
    """Numbers the values of each column from 0, in the order in which they appear.

    A missing value stays missing. A value that was not seen during fitting becomes missing, with a warning.

    Parameters
    ----------
    selector
        The name of a column, or a list of names. By default, all columns but those of numbers.
    partial_order
        Values that get the first codes, in this order, in every column.

    Examples
    --------
    >>> sizes = Table({"size": ["large", "small", "medium"]})
    >>> LabelEncoder(partial_order=["small", "medium"]).fit_and_transform(sizes)[1].to_dict()
    {'size': [2, 0, 1]}
    """

    partial_order: list[Any] | None = None

    def _learn(self, table: Table) -> ByColumn[pd.Series]:
        columns = {name: self._in_order(values) for name, values in self._categories(table).items()}
        return ByColumn(schema=table.schema, columns=columns)

    def _in_order(self, values: pd.Series) -> pd.Series:
        """List the values by their code. One that the column cannot hold is missing, and keeps its code free."""
        if not self.partial_order or (kind := type_of(values)) == NULL:
            return values
        conformed = [conform_value(value, kind) for value in self.partial_order]
        first = pd.Series([each[0] if type_of(each) == kind else None for each in conformed], dtype=dtype_of(kind))
        return pd.concat([first, values[look_up(values, first) < 0]], ignore_index=True)

    def _apply(self, table: Table, learned: ByColumn[pd.Series]) -> Table:
        frame, encoded = as_trained(table, learned), {}
        for name, categories in learned["columns"].items():
            codes = encode(name, frame[name], categories)
            encoded[name] = pd.arrays.IntegerArray(codes.astype(np.uint32), mask=codes < 0)
        return with_columns(table, pd.DataFrame(encoded, copy=False))

    def _invert(self, table: Table, learned: ByColumn[pd.Series]) -> Table:
        columns = zip(learned["columns"].items(), to_matrix(as_numbers(table, list(learned["columns"]))).T, strict=True)
        return with_columns(table, pd.DataFrame({name: decode(codes, values) for (name, values), codes in columns}))


class OneHotEncoder(_Encoder):
    """Replaces each column by one column of zeros and ones for each of its values, at the end of the table.

    A missing value gives all zeros, and so does one that was not seen during fitting, with a warning. A column with
    more than 1,000 values is refused.

    Parameters
    ----------
    selector
        The name of a column, or a list of names. By default, all columns but those of numbers.
    separator
        What stands between the column's name and the value in the new names.

    Examples
    --------
    >>> OneHotEncoder().fit_and_transform(Table({"color": ["red", "blue", None]}))[1].to_dict()
    {'color__red': [1, 0, 0], 'color__blue': [0, 1, 0]}
    """

    separator: str = "__"

    @property
    def sources(self) -> dict[str, str]:
        """The column that each flag is about."""
        return {flag: name for name, flags in self._require_learned()["columns"].items() for flag in flags["names"]}

    def _learn(self, table: Table) -> ByColumn[_Flags]:
        columns: dict[str, _Flags] = {}
        taken: set[str] = set()
        for name, values in self._categories(table).items():
            if len(values) > _MOST_CATEGORIES:
                raise LimitExceededError(
                    f"The column {quote(name)} has {len(values):,} different values, but OneHotEncoder takes at most "
                    f"{_MOST_CATEGORIES:,}. If it is an identifier, remove it or leave it out of the selector. "
                    "Otherwise use AutoPreprocessor, which takes any number."
                )
            names = made_unique([f"{name}{self.separator}{value}" for value in to_list(values)], taken)
            columns[name] = _Flags(values=values, names=names)
        check_names_unique([*(name for name in table.column_names if name not in columns), *sorted(taken)])
        return ByColumn(schema=table.schema, columns=columns)

    def _apply(self, table: Table, learned: ByColumn[_Flags]) -> Table:
        frame, columns, names = as_trained(table, learned), learned["columns"], _flag_names(learned)
        if (byte_count := table.row_count * len(names)) > _MOST_BYTES:
            raise LimitExceededError(
                f"{len(names):,} new columns of {table.row_count:,} rows would take {byte_count / 1e9:.1f} GB, "
                f"past the limit of {_MOST_BYTES / 1e9:.0f} GB. Select columns with fewer different values, or use "
                "AutoPreprocessor."
            )
        codes = [(encode(name, frame[name], each["values"]), len(each["names"])) for name, each in columns.items()]
        flags = pd.DataFrame(to_flags(codes, table.row_count), columns=names, copy=False)
        return with_exchanged_columns(table, columns, flags)

    def _invert(self, table: Table, learned: ByColumn[_Flags]) -> Table:
        restored = {}
        for name, flags in learned["columns"].items():
            is_set = as_numbers(table, flags["names"]).eq(1).to_numpy(bool, na_value=False)
            # A row without a flag gets the number after the last code.
            restored[name] = decode(np.c_[is_set, np.ones(table.row_count, bool)].argmax(axis=1), flags["values"])
        return with_exchanged_columns(table, _flag_names(learned), pd.DataFrame(restored))


def _flag_names(learned: ByColumn[_Flags]) -> list[str]:
    return [name for flags in learned["columns"].values() for name in flags["names"]]
