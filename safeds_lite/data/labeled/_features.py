"""Feature columns as the matrix that scikit-learn reads."""

import sys
from collections.abc import Iterator, Mapping
from typing import Literal

import numpy as np
import pyarrow as pa

from safeds_lite._validation import quote, quote_all
from safeds_lite.data.labeled._labels import first_infinite, read_numbers
from safeds_lite.data.tabular.transformation._stray_words import check_no_stray_words
from safeds_lite.data.tabular.typing import ColumnType
from safeds_lite.data.tabular.typing._arrow import from_arrow
from safeds_lite.data.tabular.typing._column_type import is_number
from safeds_lite.data.tabular.typing._conversion import Floats, first_true
from safeds_lite.exceptions import ArgumentValueError, MissingValuesColumnError, NonNumericColumnError

_FEWEST_ROWS_IN_A_BLOCK = 2_000
_REMEDY = "Put AutoPreprocessor() first in model.with_preprocessing(...)"


def to_matrix(
    features: Mapping[str, pa.ChunkedArray], dtype: type = np.float64, order: Literal["C", "F"] = "F"
) -> Floats:
    """Copy complete columns of finite numbers or booleans into a matrix."""
    return next(to_blocks(features, dtype, order, cells_in_a_block=sys.maxsize))


def to_blocks(
    features: Mapping[str, pa.ChunkedArray], dtype: type, order: Literal["C", "F"] = "F", cells_in_a_block: int = 2**20
) -> Iterator[Floats]:
    """Give the matrix some rows at a time, by default 8 MB of them."""
    check_numeric(features)
    columns = [column.to_numpy() for column in features.values()]
    row_count, step = len(columns[0]), max(cells_in_a_block // len(columns), _FEWEST_ROWS_IN_A_BLOCK)
    for start in range(0, row_count, step):
        block: Floats = np.empty((min(step, row_count - start), len(columns)), dtype=dtype, order=order)
        with np.errstate(over="ignore"):
            np.stack([column[start : start + step] for column in columns], out=block.T, casting="unsafe")
        if (place := first_infinite(block)) is not None:
            row, index = start + place[0], place[1]
            raise ArgumentValueError(
                f"The feature {quote(list(features)[index])} is {columns[index][row]} in row {row}, which is too "
                "large to compute with. Replace that value, or remove the row."
            )
        yield block


def check_numeric(features: Mapping[str, pa.ChunkedArray]) -> None:
    """Raise if a feature is not a number or has gaps."""
    non_numeric = [
        name for name, column in features.items() if not (is_number(column.type) or column.type == pa.null())
    ]
    if non_numeric:
        for name in non_numeric:
            check_no_stray_words(name, from_arrow(features[name]))
        raise NonNumericColumnError(
            f"These features are not numbers: {quote_all(non_numeric)} (the first is of type "
            f"{ColumnType(features[non_numeric[0]].type)}). {_REMEDY}, or list them in extra_names."
        )
    incomplete = [name for name, column in features.items() if column.null_count]
    if incomplete:
        column = features[incomplete[0]]
        raise MissingValuesColumnError(
            f"These features have missing values: {quote_all(incomplete)} ({column.null_count:,} in the first, "
            f"from row {first_true(column.is_null())}). {_REMEDY}, or remove those rows."
        )


def check_finite(features: Mapping[str, pa.ChunkedArray]) -> None:
    """Raise if a feature is infinite. It may have gaps."""
    for name, column in features.items():
        if pa.types.is_floating(column.type):
            read_numbers(column.fill_null(0), f"The feature {quote(name)}")
