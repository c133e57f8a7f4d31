"""Puts the output of a transformer into its table."""

from collections.abc import Iterable

import pandas as pd

from safeds_lite.data.tabular.containers._frames import names_of, select, side_by_side
from safeds_lite.data.tabular.containers._predicted import marked, predicted_names
from safeds_lite.data.tabular.containers._table import Table, wrap_frame


def with_columns(table: Table, changed: pd.DataFrame) -> Table:
    """Replace columns where they stand. One that a model predicted is still a prediction afterwards."""
    changed = marked(changed, predicted_names(table.to_pandas()))
    return with_exchanged_columns(table, names_of(changed), changed).select_columns(table.column_names)


def with_exchanged_columns(table: Table, removed: Iterable[str], added: pd.DataFrame) -> Table:
    """Remove some columns, and add others at the end."""
    removed = set(removed)
    kept = [name for name in table.column_names if name not in removed]
    return wrap_frame(side_by_side([select(table.to_pandas(), kept), added]) if kept else added)
