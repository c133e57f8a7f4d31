"""Joining two tables on key columns."""

from typing import Literal, TypeAlias, get_args

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc
from numpy.typing import NDArray

from safeds_lite._validation import check_names_unique, check_option, quote
from safeds_lite.data.tabular.containers._columns import Arrays, concatenated, count_rows, get_array, side_by_side
from safeds_lite.data.tabular.containers._equality import number_rows
from safeds_lite.data.tabular.containers._rows import take
from safeds_lite.data.tabular.typing._column_type import type_name
from safeds_lite.data.tabular.typing._conversion import unify
from safeds_lite.exceptions import ArgumentValueError, ColumnTypeError, LengthMismatchError, LimitExceededError

JoinMode: TypeAlias = Literal["inner", "left", "right", "full"]

_MOST_ADDED_ROWS = 100_000_000


def join(left: Arrays, right: Arrays, left_names: list[str], right_names: list[str], mode: JoinMode) -> Arrays:
    """Pair the rows with equal keys, in the left table's order. Unmatched rows of the right table come last."""
    check_option("mode", mode, get_args(JoinMode))
    keys = _stack_keys(left, right, left_names, right_names)
    left_count = count_rows(left)
    left_rows, right_rows = _match(keys, left_count, mode)
    if mode == "right":
        left = {name: array for name, array in left.items() if name not in left_names}
    else:
        right = {name: array for name, array in right.items() if name not in right_names}
    joined = dict(take(left, left_rows))
    if mode == "full":
        joined.update(take(keys, left_rows.fill_null(pc.add(right_rows, left_count))))
    added = [(f"{name}_right" if name in left else name, array) for name, array in take(right, right_rows).items()]
    return side_by_side([*joined.items(), *added])


def _stack_keys(left: Arrays, right: Arrays, left_names: list[str], right_names: list[str]) -> Arrays:
    """Put each right key below its left key, in one type and under the left name."""
    if len(left_names) != len(right_names):
        raise LengthMismatchError(
            f"A join needs as many left names as right names, but got {len(left_names)} and {len(right_names)}."
        )
    if not left_names:
        raise ArgumentValueError("A join needs a key. Name at least one column of each table.")
    check_names_unique(left_names)
    check_names_unique(right_names)
    keys = {}
    for left_name, right_name in zip(left_names, right_names, strict=True):
        pair = unify(get_array(left, left_name), get_array(right, right_name))
        if pair is None:
            raise ColumnTypeError(
                f"The key {quote(left_name)} is {type_name(left[left_name].type)}, but the key "
                f"{quote(right_name)} is {type_name(right[right_name].type)}. "
                "Cast one of them with transform_columns."
            )
        keys[left_name] = concatenated(pair)
    return keys


def _match(keys: Arrays, left_count: int, mode: JoinMode) -> tuple[pa.Array, pa.Array]:
    """Find the left and the right row of each result row, or a missing position where it has none."""
    left_groups, right_groups = _find_groups(keys, left_count)
    group_sizes = np.append(np.bincount(right_groups), 0)  # so that group -1 is empty
    group_starts = group_sizes.cumsum() - group_sizes
    match_counts = group_sizes[left_groups]
    _check_size(int(match_counts.sum()), count_rows(keys))

    repeats = np.maximum(match_counts, 1) if mode in ("left", "full") else match_counts
    left_rows = np.repeat(np.arange(left_count), repeats)
    # The copies of a left row run through its group among the right rows, once those are sorted by group.
    shifts = group_starts[left_groups] - (repeats.cumsum() - repeats)
    places = pa.array(np.arange(len(left_rows)) + shifts[left_rows], mask=(match_counts == 0)[left_rows])
    right_rows = pa.array(right_groups.argsort(kind="stable")).take(places)
    if mode in ("inner", "left"):
        return pa.array(left_rows), right_rows
    unmatched = pa.array(np.flatnonzero(~np.isin(right_groups, left_groups, kind="table")))
    return (
        pa.concat_arrays([pa.array(left_rows), pa.nulls(len(unmatched), pa.int64())]),
        pa.concat_arrays([right_rows, unmatched]),
    )


def _find_groups(keys: Arrays, left_count: int) -> tuple[NDArray[np.intp], NDArray[np.intp]]:
    """Number the keys of the right rows, and give each left row the number of its key, or -1 if it has no match."""
    first, *others = keys.values()
    are_numbers = pa.types.is_integer(first.type) and first.null_count == 0 and not others
    numbers = first.to_numpy() if are_numbers else number_rows(keys)
    right_groups, distinct = pd.factorize(numbers[left_count:])
    left_groups = pd.Index(distinct, copy=False).get_indexer(pd.Index(numbers[:left_count], copy=False))
    for array in keys.values():
        if array.null_count:
            left_groups[array.is_null().to_numpy()[:left_count]] = -1
    return left_groups, right_groups


def _check_size(pair_count: int, input_row_count: int) -> None:
    if pair_count - input_row_count > _MOST_ADDED_ROWS:
        raise LimitExceededError(
            f"The join would have {pair_count:,} rows, because keys repeat in both tables. The limit is "
            f"{_MOST_ADDED_ROWS:,} more than the tables have. Join on more columns, or remove repeated keys."
        )
