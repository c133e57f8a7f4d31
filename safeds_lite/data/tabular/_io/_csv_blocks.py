"""Reads a CSV file in bounded memory, in blocks that are typed as the whole file would be."""

from collections import defaultdict
from collections.abc import Iterator
from contextlib import nullcontext
from functools import partial

import pandas as pd

from safeds_lite._threads import map_ahead
from safeds_lite._validation import muted_warnings
from safeds_lite.data.tabular._io._csv_columns import Block
from safeds_lite.data.tabular._io._csv_reader import CsvFile
from safeds_lite.data.tabular._typing_rule import FIRST_VALUE_COUNT, findings, new_witnesses
from safeds_lite.data.tabular.typing._arrow import from_arrow


def read_csv_blocks(file: CsvFile) -> Iterator[pd.DataFrame]:
    """Look through the file for the values that decide its types, and then give its rows."""
    witnesses = _find_witnesses(file)
    for index, block in enumerate(_parsed(file)):
        with muted_warnings() if index else nullcontext():  # Each block would repeat those of the first.
            frame = file.to_frame([block], witnesses)
        yield frame


def _find_witnesses(file: CsvFile) -> dict[int, pd.Series]:
    """Collect the first values of each column that is not plain, and later ones until no block has news."""
    witnesses: dict[int, pd.Series] = defaultdict(lambda: pd.Series([], dtype="str"))
    options, is_first_pass, is_settled = file.options, True, False
    while not is_settled:
        misfits, is_settled = set(), True
        for block in _parsed(file):
            misfits |= block.misfits
            for at, values in block.texts.items():
                text, known = from_arrow(values.drop_null()), witnesses[at]
                first = text[: max(FIRST_VALUE_COUNT - len(known), 0) * is_first_pass]
                known = _copy_of(known, first)
                look = partial(
                    findings, decimal=options.decimal, markers=options.markers, is_declared=file.may_be_declared(at)
                )
                news = new_witnesses(known, text[len(first) :], look)
                witnesses[at] = _copy_of(known, news)
                # Earlier blocks may matter after all: a large integer does once there is a decimal beside it.
                is_settled = is_settled and news.empty
        if is_first_pass := file.demote_to_text(misfits):
            witnesses.clear()
            is_settled = False
    return witnesses


def _copy_of(known: pd.Series, more: pd.Series) -> pd.Series:
    """Join values anew, since a slice would keep its whole block in memory."""
    return pd.Series([*known, *more], dtype="str") if len(more) else known


def _parsed(file: CsvFile) -> Iterator[Block]:
    for block in map_ahead(file.parse, file.blocks()):
        yield block
        file.fields.content.release()
