"""When values count as the same: between two tables, and within a column."""

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc
from numpy.typing import NDArray

from safeds_lite._validation import quote
from safeds_lite.data.tabular.containers._columns import Arrays, count_rows
from safeds_lite.data.tabular.typing import ColumnType
from safeds_lite.data.tabular.typing._conversion import kind_of, to_array, unify
from safeds_lite.exceptions import ColumnTypeError


def are_equal(left: Arrays, right: Arrays) -> bool:
    """Compare names, order and values. As in Python, 1 equals 1.0."""
    pairs = map(unify, left.values(), right.values())
    return list(left) == list(right) and all(pair is not None and pair[0].equals(pair[1]) for pair in pairs)


def hash_of(arrays: Arrays) -> int:
    """Hash what equal tables share, without reading their values."""
    kinds = [array.null_count < len(array) and kind_of(array.type) for array in arrays.values()]
    return hash((*arrays, *kinds, count_rows(arrays)))


def contains(array: pa.ChunkedArray, value: object) -> bool:
    """Tell whether an array holds a value. None and NaN stand for a missing one."""
    try:
        wanted = to_array([value], "")
    except ColumnTypeError:
        return False
    if wanted.null_count:
        return bool(array.null_count)
    if pa.types.is_nested(array.type):
        return value in array.to_pylist()
    pair = unify(array, wanted)
    return pair is not None and bool(pc.any(pc.equal(pair[0], pair[1][0])).as_py())


def check_comparable(array: pa.ChunkedArray, name: str) -> None:
    """Raise if the values have no order, and so cannot be sorted or grouped."""
    arrow_type = array.type
    if pa.types.is_nested(arrow_type) or pa.types.is_interval(arrow_type) or hasattr(arrow_type, "storage_type"):
        raise ColumnTypeError(
            f"The column {quote(name)} holds {ColumnType(arrow_type)} values, but lists, records and the like "
            "cannot be compared. Remove it, split it into columns, or convert it to text."
        )


def as_keys(array: pa.ChunkedArray, name: str) -> pa.ChunkedArray:
    """Make an array fit for Arrow's hashing, which would tell -0.0 from 0.0."""
    check_comparable(array, name)
    if pa.types.is_floating(array.type):
        return pc.add(array, pa.scalar(0, array.type))
    return array.cast(pa.bool_()) if pa.types.is_null(array.type) else array


def number_rows(arrays: Arrays) -> NDArray[np.int64]:
    """Give equal rows the same number, counting from 0 in order of appearance. Missing values equal each other."""
    row_count = count_rows(arrays)
    numbers, count, has_gaps = np.zeros(row_count, np.int64), 1, False
    for name, array in arrays.items():
        encoded = as_keys(array, name).dictionary_encode("encode").combine_chunks()
        numbers *= len(encoded.dictionary)
        numbers += encoded.indices.to_numpy()
        count, has_gaps = count * len(encoded.dictionary), count > 1
        if has_gaps and count >= row_count:  # renumbered before the next column can overflow them
            numbers, distinct = pd.factorize(numbers)
            count, has_gaps = len(distinct), False
        if count == row_count:  # all rows differ already
            break
    return pd.factorize(numbers)[0] if has_gaps else numbers
