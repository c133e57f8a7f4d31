"""Joining two tables on key columns."""

from typing import Literal, TypeAlias, get_args

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from safeds_lite._validation import check_names_unique, check_option, quote
from safeds_lite.data.tabular.containers._equality import check_comparable
from safeds_lite.data.tabular.containers._frames import get_series, names_of, renamed, side_by_side, types_of
from safeds_lite.data.tabular.containers._selection import take
from safeds_lite.data.tabular.typing._arrow import run_kernel
from safeds_lite.data.tabular.typing._cast import unify
from safeds_lite.data.tabular.typing._column_type import (
    BOOLEAN,
    STRING,
    ColumnType,
    dtype_of,
    from_dtype,
    type_name,
    type_of,
)
from safeds_lite.data.tabular.typing._values import missing_in
from safeds_lite.exceptions import ArgumentValueError, ColumnTypeError, LengthMismatchError, LimitExceededError

JoinMode: TypeAlias = Literal["inner", "left", "right", "full"]
# Positions of rows, with -1 where there is none.
_Rows: TypeAlias = NDArray[np.intp]

_ALLOWED_BYTES = 2 * 10**9
_ALLOWED_GROWTH = 10


def join(
    left: pd.DataFrame, right: pd.DataFrame, left_names: list[str], right_names: list[str], mode: JoinMode
) -> pd.DataFrame:
    """Pair the rows with equal keys, in the left table's order. Unmatched rows of the right table come last."""
    check_option("mode", mode, get_args(JoinMode))
    keys = _stack_keys(left, right, left_names, right_names)
    left_groups, right_groups = _find_groups(keys, len(left))
    _check_size(left, right, left_groups, right_groups)
    left_rows, right_rows = _match(left_groups, right_groups, mode)
    if mode == "right":
        left = left.drop(columns=left_names)
    else:
        right = right.drop(columns=right_names)
    joined = _take_or_missing(left, left_rows)
    if mode == "full":
        joined[left_names] = take(pd.DataFrame(keys), np.where(left_rows < 0, right_rows + len(left), left_rows))
    if new_names := {name: f"{name}_right" for name in names_of(right) if name in left}:
        right = renamed(right, new_names)
    return side_by_side([joined, _take_or_missing(right, right_rows)])


def _stack_keys(
    left: pd.DataFrame, right: pd.DataFrame, left_names: list[str], right_names: list[str]
) -> dict[str, pd.Series]:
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
        pair = unify(get_series(left, left_name), get_series(right, right_name))
        if pair is None:
            raise ColumnTypeError(
                f"The key {quote(left_name)} is {type_name(type_of(left[left_name]))}, but the key "
                f"{quote(right_name)} is {type_name(type_of(right[right_name]))}. "
                "Cast one of them with transform_columns."
            )
        check_comparable(pair[0], left_name)
        keys[left_name] = pd.concat(pair, ignore_index=True)
    return keys


def _find_groups(keys: dict[str, pd.Series], left_count: int) -> tuple[_Rows, _Rows]:
    """Number the keys of the right rows from 0, and give each left row the number of its key, or -1 if none has it."""
    first, *others = keys.values()
    if others:
        numbers = first.groupby([first, *others], sort=False).ngroup().to_numpy()
    else:
        numbers = first.to_numpy() if first.dtype in (np.int64, np.float64) else first.array.factorize()[0]
    right_groups, distinct = pd.factorize(numbers[left_count:], use_na_sentinel=False)
    left_groups = pd.Index(distinct, copy=False).get_indexer(pd.Index(numbers[:left_count], copy=False))
    if (is_missing := missing_in(first, *others)).any():
        left_groups[is_missing[:left_count]] = -1
    return left_groups, right_groups


def _match(left_groups: _Rows, right_groups: _Rows, mode: JoinMode) -> tuple[_Rows, _Rows]:
    """Find the left and the right row of each row of the result."""
    left_rows = np.arange(len(left_groups)) if mode in ("left", "full") else np.flatnonzero(left_groups >= 0)
    right_rows = left_groups[left_rows]
    if right_groups.max(initial=-1) + 1 < len(right_groups):  # Otherwise each right row is the group of its number.
        pairs = pd.DataFrame({"left": left_rows, "group": right_rows}).merge(
            pd.DataFrame({"group": right_groups}).reset_index(names="right"), how="left"
        )
        left_rows, right_rows = pairs["left"].to_numpy(), pairs["right"].fillna(-1).to_numpy(np.intp)
    if mode in ("inner", "left"):
        return left_rows, right_rows
    unmatched = np.flatnonzero(~np.isin(right_groups, left_groups, kind="table"))
    return np.append(left_rows, np.full(len(unmatched), -1)), np.append(right_rows, unmatched)


def _take_or_missing(frame: pd.DataFrame, rows: _Rows) -> pd.DataFrame:
    if rows.min(initial=0) >= 0:
        return take(frame, rows)
    nullable = {name: dtype_of(each) for name, each in types_of(frame).items() if each.is_int or each == BOOLEAN}
    return frame.astype(nullable).reindex(rows).reset_index(drop=True)


def _check_size(left: pd.DataFrame, right: pd.DataFrame, left_groups: _Rows, right_groups: _Rows) -> None:
    """Raise if the matched rows would take too many bytes, before any is copied."""
    if max(np.bincount(groups + 1)[1:].max(initial=0) for groups in (left_groups, right_groups)) <= _ALLOWED_GROWTH:
        return  # No row is repeated that often.
    left_sizes, right_sizes = _row_sizes(left), _row_sizes(right)
    # The groups get one more at the end, so that group -1 is empty.
    match_counts, match_sizes = (np.append(np.bincount(right_groups, each), 0) for each in (None, right_sizes))
    repeats = match_counts[left_groups]
    byte_count = repeats @ left_sizes + match_sizes[left_groups].sum()
    if byte_count > max(_ALLOWED_BYTES, _ALLOWED_GROWTH * (left_sizes.sum() + right_sizes.sum())):
        raise LimitExceededError(
            f"The join would have {int(repeats.sum()):,} rows and take {byte_count / 1e9:,.1f} GB, because keys "
            f"repeat. The limit is {_ALLOWED_BYTES / 1e9:.0f} GB, or {_ALLOWED_GROWTH} times the size of the two "
            "tables if that is more. Join on more columns, remove repeated keys, or select fewer columns first."
        )


def _row_sizes(frame: pd.DataFrame) -> NDArray[np.float64]:
    """Count the bytes in each row, and 8 for its position. Lists count as their average."""
    sizes, usual_size = np.zeros(len(frame)), 8.0
    for name, dtype in zip(names_of(frame), frame.dtypes.tolist(), strict=True):
        if isinstance(dtype, np.dtype):
            usual_size += dtype.itemsize
        elif from_dtype(dtype) in (STRING, ColumnType.binary()):
            sizes += run_kernel("binary_length", frame[name]).to_numpy(na_value=0, dtype=np.int64) + 8
        else:
            usual_size += frame[name].nbytes / max(len(frame), 1)
    return sizes + usual_size
