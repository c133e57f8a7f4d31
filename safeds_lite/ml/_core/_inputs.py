"""The forms in which an estimator is handed its features."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import Protocol

import numpy as np
import pandas as pd
from sklearn.linear_model import LogisticRegression
from sklearn.preprocessing import FunctionTransformer
from sklearn.utils import get_tags

from safeds_lite._estimators import ArrayInput, Native, catboost_columns, is_frozen, library_of, parts_of, picks_by_name
from safeds_lite._validation import check_columns_exist, quote
from safeds_lite.data.labeled._features import Features
from safeds_lite.data.tabular.containers import Table
from safeds_lite.data.tabular.transformation._frames import to_sklearn_frame
from safeds_lite.data.tabular.transformation._matrices import (
    Order,
    check_are_numbers,
    check_no_gaps,
    check_no_infinities,
    names_of_non_numbers,
    to_blocks,
    to_complete_matrix,
    to_sparse_matrix,
)
from safeds_lite.exceptions import MissingDependencyError


class Input(Protocol):
    """A way to turn prepared features into scikit-learn's `X`."""

    def whole(self, features: Features) -> ArrayInput:
        """Give all rows at once, to fit on."""

    def blocks(self, features: Features) -> Iterable[ArrayInput]:
        """Give the rows in one or more parts, to predict for."""

    def native_steps(self) -> list[Native]:
        """Give the Pipeline steps that do the same for an export."""


@dataclass(frozen=True)
class Matrix:
    """Complete numbers, in the layout that the estimator computes in, so that it needs no second copy."""

    dtype: type = np.float64
    order: Order = None
    is_kept: bool = False  # By the estimator, which then must not share it with the user's DataFrame.

    def whole(self, features: Features) -> ArrayInput:
        """Give one matrix."""
        matrix = to_complete_matrix(features.to_table(), self.dtype, self.order)
        return np.require(matrix, requirements="O") if self.is_kept else matrix

    def blocks(self, features: Features) -> Iterable[ArrayInput]:
        """Give a few megabytes at a time."""
        return to_blocks(features, self.dtype)

    def native_steps(self) -> list[Native]:
        """Give none: scikit-learn makes a matrix by itself."""
        return []


@dataclass(frozen=True)
class SparseMatrix:
    """Numbers, without their zeros."""

    allow_gaps: bool = False
    is_only_read: bool = False  # By the estimator, which then needs no copy. A user's model may hold any.

    def whole(self, features: Features) -> ArrayInput:
        """Give one matrix."""
        return to_sparse_matrix(features, allow_gaps=self.allow_gaps, copy=not self.is_only_read)

    def blocks(self, features: Features) -> Iterable[ArrayInput]:
        """Give one matrix."""
        return [self.whole(features)]

    def native_steps(self) -> list[Native]:
        """Give none: the step before gives a sparse matrix."""
        return []


@dataclass(frozen=True, eq=False)
class Frame:
    """A DataFrame with its gaps, in which the columns of `categories` have that type.

    Where a column's categories are None, they are those of the rows at hand.
    """

    categories: Mapping[str, list[str] | None]
    names: list[str] | None = None  # The columns of an estimator that was fitted elsewhere, in its order.

    def whole(self, features: Features) -> ArrayInput:
        """Give one DataFrame."""
        table = features.to_table()
        return as_categories(
            to_sklearn_frame(table.select_columns(self.names) if self.names else table), self.categories
        )

    def blocks(self, features: Features) -> Iterable[ArrayInput]:
        """Give one DataFrame, since a foreign estimator may look at its rows together."""
        return [self.whole(features)]

    def native_steps(self) -> list[Native]:
        """Give the step that makes the categories."""
        arguments = {"categories": dict(self.categories)}
        return [FunctionTransformer(as_categories, kw_args=arguments)] if self.categories else []


def choose_input(estimator: Native, features: Features, matrix: Matrix | None) -> Input:
    """Choose the form for an estimator of ours, which has its `matrix`, or for a foreign one."""
    takes_sparse = features.sparse is not None and get_tags(estimator).input_tags.sparse
    if matrix is not None:
        return SparseMatrix(is_only_read=type(estimator) is LogisticRegression) if takes_sparse else matrix
    if takes_sparse and not _needs_a_frame(estimator, features.table):
        return SparseMatrix(get_tags(estimator).input_tags.allow_nan or reads_raw_columns(estimator))
    # It may be inside one of our adapters.
    inner: Native = estimator if is_frozen(estimator) else getattr(estimator, "estimator", estimator)
    has_categories = not reads_raw_columns(estimator)
    if is_frozen(inner):
        return _input_of_frozen(inner.estimator, features, has_categories)
    if not has_categories:
        return Frame({})
    texts = _category_columns(inner, features.table, features.column_names)
    return Frame({name: sorted(values.dropna().unique()) for name, values in texts.items()})


def _needs_a_frame(estimator: Native, table: Table) -> bool:
    return bool(table.column_count and (picks_by_name(estimator) or names_of_non_numbers(table)))


def _category_columns(estimator: Native, table: Table, names: list[str]) -> dict[str, pd.Series]:
    """Give the columns of text, but for those among `names` that CatBoost is to read as free text."""
    free_texts = catboost_columns(estimator, "text_features", names)
    texts: pd.DataFrame = table.to_pandas().select_dtypes("str")
    return {name: texts[name] for name in map(str, texts) if name not in free_texts}


def _input_of_frozen(fitted: Native, features: Features, has_categories: bool) -> Input:
    """Give an estimator that was fitted elsewhere the columns that it had there."""
    names = _names_of_frozen(fitted, features.column_names)
    if names is None:
        return Matrix()
    table = features.table.select_columns(names) if features.sparse is None else features.table
    categories = list(_category_columns(fitted, table, names)) if has_categories else []
    if categories and library_of(fitted) == "xgboost" and not hasattr(fitted.get_booster(), "get_categories"):
        raise MissingDependencyError(
            f"Before version 3.1, XGBoost does not remember what its codes of {quote(categories[0])} stand for. Fit it "
            "again with a newer one, or here, with SklearnClassifier(estimator).fit(dataset)."
        )
    # It knows its own categories, which may be more than these rows have.
    return Frame(dict.fromkeys(categories), names)


def _names_of_frozen(fitted: Native, available: list[str]) -> list[str] | None:
    """Name the columns that an estimator was fitted on, or give None if they had no names."""
    library = library_of(fitted)
    own = list(getattr(fitted, "feature_names_" if library == "catboost" else "feature_names_in_", []))
    # The boosters number unnamed columns, and LightGBM rewrites spaces.
    are_numbered = any(own == [f"{prefix}{at}" for at in range(len(own))] for prefix in ("", "Column_"))
    if are_numbered and set(own).isdisjoint(available):
        return None
    spelled = {name.replace(" ", "_"): name for name in available} if library == "lightgbm" else {}
    names = [spelled.get(name, name) for name in own]
    check_columns_exist(names, dict.fromkeys(available))
    return names


def as_categories(frame: pd.DataFrame, categories: Mapping[str, list[str] | None]) -> pd.DataFrame:
    """Mark text as categories, which is how the boosters take it. A value that training did not have is missing."""
    changed = frame.copy(deep=False)
    for name, known in categories.items():
        values = frame[name].astype("category")
        changed[name] = values if known is None else values.cat.set_categories(known)
    return changed


def reads_raw_columns(estimator: Native) -> bool:
    """Tell whether there is a transformer inside, which may pick columns by their being text."""
    parts = parts_of(estimator)
    frozen = [part.estimator for part in parts if is_frozen(part)]
    return any(hasattr(part, "transform") for part in parts[1:]) or any(map(reads_raw_columns, frozen))


def blame_a_column(estimator: Native, features: Features) -> None:
    """Raise, after a foreign estimator has failed, if a column is of a kind that no part of it says it takes."""
    check_no_infinities(features.table)
    parts = parts_of(estimator)
    if any(library_of(part) or hasattr(part, "categorical_features") for part in parts):
        return
    tags = [get_tags(part).input_tags for part in parts if hasattr(part, "__sklearn_tags__")]
    if not any(each.string or each.categorical for each in tags):
        check_are_numbers(features.table)
    if not (tags[0].allow_nan or any(hasattr(part, "missing_values") for part in parts)):
        check_no_gaps(features.table)
