"""Reads rows that come as dictionaries, as those of a web request do."""

from collections.abc import Collection, Mapping, Sequence
from itertools import chain

import numpy as np

from safeds_lite._validation import as_names, did_you_mean, quote
from safeds_lite.data.tabular.containers import Table
from safeds_lite.data.tabular.containers._frames import from_blocks
from safeds_lite.data.tabular.containers._table import wrap_frame
from safeds_lite.data.tabular.typing import Schema
from safeds_lite.data.tabular.typing._column_type import FLOAT64
from safeds_lite.data.tabular.typing._values import to_array
from safeds_lite.exceptions import ArgumentTypeError, DatasetMissesFeaturesError
from safeds_lite.ml._core._preparation import check_has_rows

Record = Mapping[str, object]


def from_records(rows: Record | Sequence[Record], required: Schema) -> Table:
    """Read one row or several. A key that is not required may be absent from some."""
    records = [rows] if isinstance(rows, Mapping) else rows
    check_has_rows(len(records))
    for index, record in enumerate(records):
        _check(record, index, required)
    if len(records) == 1:
        return _from_one(records[0], required)
    names = dict.fromkeys(chain.from_iterable(records))
    return Table({name: [record.get(name) for record in records] for name in names})


def _from_one(record: Record, required: Schema) -> Table:
    """Give the floats their type at once, and in one block, since converting them takes as long as the model."""
    names, types = as_names(record), required.to_dict()
    floats, blocks = {}, []
    for place, (name, value) in enumerate(record.items()):
        is_exact = value is None or type(value) is float or (type(value) is int and abs(value) < 2**53)
        if is_exact and types.get(name) == FLOAT64:
            floats[place] = value
        else:
            array = to_array([value], name)
            blocks.append((array.reshape(1, 1).copy() if isinstance(array, np.ndarray) else array, np.array([place])))
    if floats:
        blocks.append((np.array([*floats.values()], float).reshape(-1, 1), np.array([*floats])))
    return wrap_frame(from_blocks(blocks, names, 1))


def _check(record: object, index: int, required: Collection[str]) -> None:
    if not isinstance(record, Mapping):
        raise ArgumentTypeError(
            f'Each row of a list must be a dictionary, such as {{"age": 31}}, but row {index} is {quote(record)}. For '
            "scikit-learn's predict(X), use model.to_sklearn()."
        )
    for name in required:
        if name not in record:
            # It may be a slip of the pen, which must not pass for a missing value.
            raise DatasetMissesFeaturesError(
                f"Row {index} lacks the feature {quote(name)}.{did_you_mean(name, set(record).difference(required))} "
                "For a missing value, pass None."
            )
        if hasattr(value := record[name], "__len__") and not isinstance(value, str | bytes):
            raise ArgumentTypeError(
                f"A dictionary is one row, but its {quote(name)} is {quote(value)}. For several rows, pass a list of "
                "dictionaries, or Table(columns)."
            )
