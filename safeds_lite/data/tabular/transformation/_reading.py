"""Reads text as the CSV reader would."""

import pandas as pd
import pyarrow as pa

from safeds_lite._validation import quote, row_name
from safeds_lite.data.tabular._io._csv_types import MARKERS, without
from safeds_lite.data.tabular._io._values import candidates_for, first_misfit, infer
from safeds_lite.data.tabular.typing._arrow import from_arrow, to_arrow
from safeds_lite.data.tabular.typing._column_type import ColumnType, arrow_type_of
from safeds_lite.exceptions import ColumnTypeError, NonNumericColumnError


def read_as(values: pd.Series, wanted: ColumnType, name: str) -> pd.Series:
    """Read text as the CSV reader would among values of the wanted type."""
    texts = without(to_arrow(values.str.strip()).combine_chunks(), ["", *MARKERS])
    if texts.null_count == len(texts):
        return from_arrow(texts)
    # Two lists, because `infer` gives up where booleans are written as 0 and 1.
    for candidates in [arrow_type_of(wanted)], [pa.float64(), *candidates_for(texts.drop_null()[0].as_py())]:
        if (read := infer(texts, candidates)) is not None:
            return from_arrow(read)
    row = first_misfit(texts, pa.float64() if wanted.is_numeric else arrow_type_of(wanted))
    raise (NonNumericColumnError if wanted.is_numeric else ColumnTypeError)(
        f"The column {quote(name)} must be of type {wanted}, but has {quote(values.iloc[row])} in {row_name(row)}. "
        "Correct that value, or make it missing."
    )


def read_times(values: pd.Series) -> pd.Series | None:
    """Read text that is all ISO dates or times, and give None for other text."""
    texts = to_arrow(values)
    first = texts.drop_null()[:1].to_pylist()
    candidates = list(filter(pa.types.is_temporal, candidates_for(first[0]))) if first else []
    times = infer(texts.combine_chunks(), candidates) if candidates else None
    return None if times is None else from_arrow(times)
