"""The feature columns as they pass through a model: a table and, beside it, a sparse matrix."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING

import numpy as np
import pandas as pd

from safeds_lite._estimators import ArrayInput
from safeds_lite._validation import check_columns_exist
from safeds_lite.data.labeled._labels import Integers
from safeds_lite.data.tabular.containers import Table
from safeds_lite.data.tabular.containers._matrix import to_matrix
from safeds_lite.data.tabular.containers._table import take_rows, wrap_frame
from safeds_lite.exceptions import LimitExceededError

if TYPE_CHECKING:
    from scipy.sparse import csr_array

_MOST_DENSE_BYTES = 2 * 2**30
_MOST_DENSE_COLUMNS = 100_000


@dataclass(frozen=True, eq=False)
class Features:
    """The columns that go into a step of a model, or come out of one.

    Parameters
    ----------
    table
        The ordinary columns, of any type.
    sparse
        Further columns of numbers that are mostly 0, such as word counts, as a `scipy.sparse.csr_array`.
    sparse_names
        A name for each of those.

    Examples
    --------
    >>> from scipy.sparse import csr_array
    >>> words = csr_array([[0.0, 2.0], [1.0, 0.0]])
    >>> Features(Table({"age": [31, 45]}), words, ("cat", "dog")).to_table().to_dict()
    {'age': [31, 45], 'cat': [0.0, 1.0], 'dog': [2.0, 0.0]}
    """

    table: Table
    sparse: csr_array | None = None
    sparse_names: tuple[str, ...] = ()

    @property
    def row_count(self) -> int:
        """The number of rows."""
        return self.table.row_count if self.sparse is None else int(self.sparse.shape[0])

    @property
    def column_count(self) -> int:
        """The number of columns of both kinds."""
        return self.table.column_count + len(self.sparse_names)

    @property
    def column_names(self) -> list[str]:
        """The names of the ordinary columns, and then those of the sparse ones."""
        return [*self.table.column_names, *self.sparse_names]

    @property
    def value_count(self) -> int:
        """The number of values that are stored, which leaves out the zeros of the sparse columns."""
        return self.table.row_count * self.table.column_count + (0 if self.sparse is None else int(self.sparse.nnz))

    def take(self, rows: Integers) -> Features:
        """Keep the rows at these positions.

        Parameters
        ----------
        rows
            An array of positions, from 0.

        Examples
        --------
        >>> import numpy as np
        >>> Features(Table({"age": [31, 45]})).take(np.array([1])).table.to_dict()
        {'age': [45]}
        """
        return replace(
            self, table=take_rows(self.table, rows), sparse=None if self.sparse is None else self.sparse[rows]
        )

    def select(self, names: Sequence[str], sparse_names: tuple[str, ...] = ()) -> Features:
        """Keep these ordinary and these sparse columns, in this order, whichever kind they are now.

        Parameters
        ----------
        names
            The columns that are to be ordinary ones.
        sparse_names
            Those that are to be sparse.

        Examples
        --------
        >>> Features(Table({"age": [31, 45], "cats": [0, 2]})).select(["age"], ("cats",)).sparse.nnz
        1
        """
        if sparse_names == self.sparse_names:
            is_same = list(names) == self.table.column_names
            return self if is_same else replace(self, table=self.table.select_columns(list(names)))
        if not sparse_names and all(name in self.table for name in names):
            return Features(self.table.select_columns(list(names)))
        check_columns_exist([*names, *sparse_names], set(self.column_names))
        table = self.to_table()
        if not sparse_names:
            return Features(table.select_columns(list(names)))
        numbers = join_as_sparse(to_matrix(table.select_columns(list(sparse_names))))
        return Features(table.select_columns(list(names)), numbers, sparse_names)

    def to_table(self) -> Table:
        """Get all columns as one table, in which each 0 takes memory too.

        Raises
        ------
        LimitExceededError
            If there are more than 100,000 sparse columns, or they would then take more than 2 GiB.
        """
        if self.sparse is None:
            return self.table
        byte_count = self.row_count * len(self.sparse_names) * self.sparse.dtype.itemsize
        if byte_count > _MOST_DENSE_BYTES or len(self.sparse_names) > _MOST_DENSE_COLUMNS:
            raise LimitExceededError(
                f"This needs {self.row_count:,} rows of {len(self.sparse_names):,} sparse columns as a dense table "
                f"({byte_count / 2**30:,.1f} GiB), but the limits are {_MOST_DENSE_COLUMNS:,} columns and "
                f"{_MOST_DENSE_BYTES // 2**30} GiB. Use a model and steps that take sparse columns, such as a linear "
                "model or a forest and SklearnTransformer(MaxAbsScaler()), or first make fewer columns with "
                "SklearnTransformer(TruncatedSVD(100))."
            )
        numbers = wrap_frame(pd.DataFrame(self.sparse.toarray(order="F"), columns=self.sparse_names, copy=False))
        return self.table.add_columns(numbers) if self.table.column_count else numbers

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Features):
            return NotImplemented
        if (self.table, self.sparse_names, self.row_count) != (other.table, other.sparse_names, other.row_count):
            return False
        return self.sparse is None or not (self.sparse != other.sparse).nnz

    def __hash__(self) -> int:
        return hash((self.table, len(self.sparse_names)))


def is_sparse(matrix: object) -> bool:
    """Tell a sparse matrix of scipy without importing that, which would slow the start of every program."""
    return hasattr(matrix, "tocsr")


def join_as_sparse(*matrices: ArrayInput) -> csr_array:
    """Put matrices, sparse or not, side by side. Any that is None is passed over."""
    from scipy import sparse

    given = [matrix for matrix in matrices if matrix is not None]
    if len(given) > 1 and given[0].shape[0] == 1:
        return _join_one_row(given)
    parts = [matrix if isinstance(matrix, sparse.csr_array) else sparse.csr_array(matrix) for matrix in given]
    joined = parts[0] if len(parts) == 1 else sparse.hstack(parts, format="csr")
    # scikit-learn's compiled code takes no longer indices.
    index_type = np.int32 if joined.nnz < 2**31 else np.int64
    indices, starts = (each.astype(index_type, copy=False) for each in (joined.indices, joined.indptr))
    return sparse.csr_array((joined.data, indices, starts), shape=joined.shape)


def _join_one_row(matrices: list[ArrayInput]) -> csr_array:
    """For the one row of a web request, scipy's stacking takes longer than the whole estimator."""
    from scipy import sparse

    values, columns, width = [], [], 0
    for matrix in matrices:
        if is_sparse(matrix):
            row = matrix.tocsr()
            values.append(row.data)
            columns.append(width + row.indices)
        else:
            stored = np.flatnonzero(matrix)
            values.append(matrix[0, stored])
            columns.append(width + stored)
        width += matrix.shape[1]
    indices = np.concatenate(columns, dtype=np.int32)
    return sparse.csr_array((np.concatenate(values), indices, np.array([0, len(indices)], np.int32)), shape=(1, width))


def from_sparse(matrix: ArrayInput) -> Features:
    """Copy a sparse matrix of any layout, and call its columns x0, x1 and so on."""
    copied = join_as_sparse(matrix).astype(np.float32 if matrix.dtype == np.float32 else np.float64)
    copied.sum_duplicates()
    # XGBoost tells a 0 that is stored from one that is not.
    copied.eliminate_zeros()
    return Features(Table({}), copied, tuple(f"x{index}" for index in range(copied.shape[1])))
