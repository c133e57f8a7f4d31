"""Shows a table of results to a reader: without types, and with three decimals."""

from typing import Any

import numpy as np
import pandas as pd

from safeds_lite.data.tabular.containers import Table

_LAYOUT: dict[str, Any] = {"index": False, "na_rep": "-", "max_rows": 40, "max_cols": 30}
_LARGE = 10_000
_SMALL = 0.01


def as_text(table: Table) -> str:
    """Give aligned lines."""
    return str(_with_numbers_shown(table).to_string(max_colwidth=60, **_LAYOUT))


def as_html(table: Table) -> str:
    """Give an HTML table, with all text escaped."""
    return str(_with_numbers_shown(table).to_html(border=0, escape=True, **_LAYOUT))


def _with_numbers_shown(table: Table) -> pd.DataFrame:
    frame = table.to_pandas()
    floats = frame.select_dtypes(float)
    # A whole row or column of small numbers is in a small unit, and would be nothing but zeros.
    is_large = floats.abs().to_numpy() >= _SMALL
    in_small_unit = ~is_large.any(axis=0) | ~is_large.any(axis=1, keepdims=True)
    frame[floats.columns] = np.frompyfunc(_show, 2, 1)(floats.to_numpy(dtype=object), in_small_unit)
    # The first column has labels, such as years.
    for name in frame.iloc[:, 1:].select_dtypes(int):
        frame[name] = frame[name].map("{:,}".format, na_action="ignore")
    return frame


def _show(value: float, in_small_unit: bool) -> str:
    if np.isnan(value):
        return "-"
    return format(value, ",.0f" if abs(value) >= _LARGE else ".3g" if in_small_unit and value else ",.3f")
