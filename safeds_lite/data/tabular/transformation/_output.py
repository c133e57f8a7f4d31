"""Puts the output of a transformer into its table."""

from collections.abc import Iterable
from itertools import accumulate, pairwise

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from safeds_lite.data.tabular.containers._frames import from_blocks, names_of, select, side_by_side
from safeds_lite.data.tabular.containers._table import Table, wrap_frame
from safeds_lite.data.tabular.typing._notes import notes_of, with_notes


def with_columns(table: Table, changed: pd.DataFrame) -> Table:
    """Replace columns where they stand. They keep their notes, so a prediction is still one afterwards."""
    frame = table.to_pandas()
    exchanged = _exchange(frame, names_of(changed), with_notes(changed, notes_of(frame, changed)))
    return wrap_frame(select(exchanged, names_of(frame)))


def with_exchanged_columns(table: Table, removed: Iterable[str], added: pd.DataFrame) -> Table:
    """Remove some columns, and add others at the end."""
    return wrap_frame(_exchange(table.to_pandas(), removed, added))


def wrap_matrices(matrices: list[NDArray[np.number]], names: list[str]) -> Table:
    """Put matrices that nobody else holds side by side. On a few rows, `pd.concat` takes twice as long."""
    edges = pairwise(accumulate((matrix.shape[1] for matrix in matrices), initial=0))
    blocks = [(matrix.T, np.arange(*ends)) for matrix, ends in zip(matrices, edges, strict=True) if matrix.shape[1]]
    return wrap_frame(from_blocks(blocks, names, len(matrices[0])))


def _exchange(frame: pd.DataFrame, removed: Iterable[str], added: pd.DataFrame) -> pd.DataFrame:
    removed = set(removed)
    kept = [name for name in names_of(frame) if name not in removed]
    return side_by_side([select(frame, kept), added]) if kept else added
