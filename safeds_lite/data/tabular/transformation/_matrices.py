"""Features as the matrix of complete, finite numbers that an estimator reads, or an error that names the column."""

from collections.abc import Iterator
from typing import Literal

import numpy as np
import pandas as pd

from safeds_lite._estimators import ArrayInput
from safeds_lite._validation import quote, quote_all, row_name
from safeds_lite.data.labeled._features import Features, join_as_sparse
from safeds_lite.data.tabular.containers import Table
from safeds_lite.data.tabular.containers._column import held_by
from safeds_lite.data.tabular.containers._matrix import check_finite, to_matrix
from safeds_lite.data.tabular.transformation._stray_words import check_no_stray_words
from safeds_lite.data.tabular.typing import ColumnType
from safeds_lite.data.tabular.typing._column_type import is_number
from safeds_lite.data.tabular.typing._floats import Floats, has_finite_sum
from safeds_lite.exceptions import ArgumentValueError, MissingValuesColumnError, NonNumericColumnError

Order = Literal["C", "F"] | None

_CELLS_IN_A_BLOCK = 2**20
_FEWEST_ROWS_IN_A_BLOCK = 2_000
_REMEDY = "Put AutoPreprocessor() first in model.with_preprocessing(...)"


def to_complete_matrix(table: Table, dtype: type = np.float64, order: Order = None) -> Floats:
    """Give all rows at once."""
    check_are_numbers(table)
    return _checked(table.to_pandas(), table, dtype, order)


def to_blocks(features: Features, dtype: type) -> Iterator[Floats]:
    """Give some rows at a time, so that predicting needs no second copy of all."""
    table, step = features.table, max(_CELLS_IN_A_BLOCK // features.column_count, 1)
    if features.sparse is not None:
        matrix = to_sparse_matrix(features, copy=False)
        yield from (matrix[start : start + step].astype(dtype).toarray() for start in range(0, matrix.shape[0], step))
        return
    check_are_numbers(table)
    frame, step = table.to_pandas(), max(step, _FEWEST_ROWS_IN_A_BLOCK)
    # pandas gives a read-only view where the frame is the matrix already.
    if len(frame) <= step or not to_matrix(frame.iloc[:1], dtype).flags.writeable:
        yield _checked(frame, table, dtype, None)
        return
    for start in range(0, len(frame), step):
        yield _checked(frame.iloc[start : start + step], table, dtype, None)


def to_sparse_matrix(features: Features, *, allow_gaps: bool = False, copy: bool = True) -> ArrayInput:
    """Put the ordinary columns and then the sparse ones into a `csr_matrix`, as the boosters take no `csr_array`."""
    from scipy.sparse import csr_matrix, vstack

    table, sparse = features.table, features.sparse
    if sparse is not None and not has_finite_sum(sparse.data):
        _check_stored_values(features, allow_gaps=allow_gaps)
    if not table.column_count:
        return csr_matrix(sparse, copy=copy)
    check_are_numbers(table)

    def joined(rows: pd.DataFrame, beside: ArrayInput) -> ArrayInput:
        return join_as_sparse(to_matrix(rows) if allow_gaps else _checked(rows, table, np.float64, None), beside)

    frame, step = held_by(table), max(_CELLS_IN_A_BLOCK // table.column_count, _FEWEST_ROWS_IN_A_BLOCK)
    if len(frame) <= step:
        return csr_matrix(joined(frame, sparse))
    # Joining takes four times the memory of its result, and stacking only twice.
    blocks = (slice(start, start + step) for start in range(0, len(frame), step))
    return csr_matrix(vstack([joined(frame.iloc[rows], None if sparse is None else sparse[rows]) for rows in blocks]))


def names_of_non_numbers(table: Table) -> list[str]:
    """List the columns that no matrix of numbers can hold."""
    types = table.schema.to_dict()
    others = {kind for kind in set(types.values()) if not (is_number(kind) or kind == ColumnType.null())}
    return [name for name, kind in types.items() if kind in others] if others else []


def check_are_numbers(table: Table) -> None:
    """Raise if a feature is neither a number nor a boolean."""
    if names := names_of_non_numbers(table):
        for name in names:
            check_no_stray_words(name, table[name].to_pandas())
        raise NonNumericColumnError(
            f"These features are not numbers: {quote_all(names)} (the first is of type {table[names[0]].type}). "
            f"{_REMEDY}, or list them in extra_names."
        )


def check_no_gaps(table: Table) -> None:
    """Raise if a feature has a missing value."""
    is_missing = table.to_pandas().isna()
    if names := is_missing.columns[is_missing.any()].tolist():
        raise MissingValuesColumnError(
            f"These features have missing values: {quote_all(names)} (the first in "
            f"{row_name(is_missing[names[0]].argmax())}). {_REMEDY}, or remove those rows."
        )


def check_no_infinities(table: Table, dtype: type = np.float64) -> None:
    """Raise if a number is too large to compute with."""
    floats = table.to_pandas().select_dtypes(["float32", "float64"])
    check_finite(to_matrix(floats), floats.columns.tolist(), largest=float(np.finfo(dtype).max))


def _checked(rows: pd.DataFrame, table: Table, dtype: type, order: Order) -> Floats:
    matrix = to_matrix(rows, dtype, order)
    if not has_finite_sum(matrix):
        check_no_gaps(table)
        check_no_infinities(table, dtype)
    return matrix


def _check_stored_values(features: Features, *, allow_gaps: bool) -> None:
    assert features.sparse is not None
    stored = features.sparse.tocoo()
    for place in np.flatnonzero(np.isinf(stored.data) if allow_gaps else ~np.isfinite(stored.data))[:1]:
        raise ArgumentValueError(
            f"The feature {quote(features.sparse_names[stored.col[place]])} is {stored.data[place]} in "
            f"{row_name(stored.row[place])}. Replace that value, or remove the row."
        )
