"""Reads rows that come as dictionaries, as those of a web request do."""

from collections.abc import Collection, Mapping, Sequence
from itertools import chain

from safeds_lite._validation import did_you_mean, quote
from safeds_lite.data.tabular.containers import Table
from safeds_lite.exceptions import ArgumentTypeError, DatasetMissesFeaturesError
from safeds_lite.ml._core._preparation import check_has_rows

Record = Mapping[str, object]


def from_records(rows: Record | Sequence[Record], required: Collection[str]) -> Table:
    """Read one row or several. A key that is not required may be absent from some."""
    records = [rows] if isinstance(rows, Mapping) else rows
    check_has_rows(len(records))
    for index, record in enumerate(records):
        _check(record, index, required)
    names = dict.fromkeys(chain.from_iterable(records))
    return Table({name: [record.get(name) for record in records] for name in names})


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
