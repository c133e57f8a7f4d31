"""The columns of a block of rows. Plain ones get their type at once, while their text is in the processor's cache."""

from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, Self

import numpy as np
import pandas as pd
import pyarrow as pa
from numpy.typing import NDArray

from safeds_lite.data.tabular._typing_rule import read_plain
from safeds_lite.data.tabular.typing._arrow import from_arrow
from safeds_lite.data.tabular.typing._column_type import TEXT

Plain = Mapping[pa.DataType, list[int]]  # The positions of the columns that seem to be of each plain type.


@dataclass(frozen=True)
class Block:
    """Some rows of a file."""

    plain: dict[pa.DataType, NDArray[Any]]  # A matrix for each type, with a row for each column.
    texts: dict[int, pa.ChunkedArray]
    misfits: set[int]  # The columns that turned out not to be plain.

    @classmethod
    def of(cls, table: pa.Table, plain: Plain, texts: dict[int, pa.ChunkedArray], markers: Collection[str]) -> Self:
        """Type the plain columns of a table of text. Those of one type go end to end, so that many take few calls."""
        columns, matrices, misfits = table.columns, {}, set()
        for kind, positions in plain.items():
            if (values := read_plain(_end_to_end(columns[at] for at in positions), kind, markers)) is None:
                misfits |= {at for at in positions if read_plain(_end_to_end([columns[at]]), kind, markers) is None}
            else:
                matrices[kind] = _to_numpy(values).reshape(len(positions), -1)
        return cls(matrices, texts, misfits)


def join_blocks(
    blocks: Sequence[Block], plain: Plain, others: list[int]
) -> tuple[list[pd.DataFrame], dict[int, pd.Series]]:
    """Use up blocks to give a frame for each plain type, and the other columns as text, by position."""
    frames = [_frame([block.plain.pop(kind) for block in blocks], positions) for kind, positions in plain.items()]
    chunks = {at: [chunk for block in blocks for chunk in block.texts[at].chunks] for at in others}
    return frames, {at: from_arrow(pa.chunked_array(each, TEXT)) for at, each in chunks.items()}


def _end_to_end(columns: Iterable[pa.ChunkedArray]) -> pa.Array:
    chunks = [column.chunk(at) for column in columns for at in range(column.num_chunks)]
    return chunks[0] if len(chunks) == 1 else pa.chunked_array(chunks, TEXT).combine_chunks()


def _to_numpy(values: pa.Array) -> NDArray[Any]:
    """Mask the gaps among integers and booleans. Among floats they are NaN."""
    if values.type == pa.float64() or not values.null_count:
        return np.asarray(values)
    return np.ma.masked_array(values.fill_null(pa.scalar(0).cast(values.type)), np.asarray(values.is_null()))


def _frame(parts: list[NDArray[Any]], positions: list[int]) -> pd.DataFrame:
    if not any(map(np.ma.isMaskedArray, parts)):
        return pd.DataFrame(np.hstack(parts).T, columns=positions, copy=False)
    columns = (from_arrow(pa.array(values)) for values in np.ma.hstack(parts))
    return pd.DataFrame(dict(zip(positions, columns, strict=True)), copy=False)
