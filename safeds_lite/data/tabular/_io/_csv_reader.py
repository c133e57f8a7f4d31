"""Reads CSV files."""

from collections.abc import Iterable, Mapping
from functools import partial, reduce
from pathlib import Path

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from safeds_lite._threads import map_columns
from safeds_lite._validation import check_columns_exist, check_count, check_names_unique, check_option, quote
from safeds_lite.data.tabular._io._csv_layout import Layout, check_separator
from safeds_lite.data.tabular._io._csv_types import MARKERS, RawColumn, Typist, without
from safeds_lite.data.tabular._io._formulas import unescape
from safeds_lite.data.tabular._io._paths import line_error, local_path, read_utf8
from safeds_lite.data.tabular._io._text import TEXT
from safeds_lite.data.tabular.typing import ColumnType, Schema
from safeds_lite.data.tabular.typing._conversion import normalize
from safeds_lite.exceptions import ArgumentTypeError

_ENCODING_REMEDY = 'Pass the encoding that it was saved in, such as encoding="cp1252" or encoding="utf-16".'
_THREADED_ROW_COUNT = 50_000


def read_csv(
    path: str | Path,
    *,
    separator: str | None,
    decimal: str | None,
    encoding: str,
    skip_rows: int,
    column_types: Mapping[str, ColumnType] | None,
    missing_values: str | Iterable[str] | None,
    strip_spaces: bool,
) -> dict[str, pa.ChunkedArray]:
    """Read the columns of a CSV file."""
    if separator is not None:
        check_separator(separator)
    check_option("decimal", decimal, [None, ".", ","])
    check_count("skip_rows", skip_rows)
    if not isinstance(encoding, str):
        raise ArgumentTypeError(f'encoding must be a name such as "utf-8", but is {quote(encoding)}.')
    if not isinstance(column_types, Mapping | None):
        raise ArgumentTypeError(f"column_types must be a dict of types by name, but is {quote(column_types)}.")
    declared = Schema(column_types or {})
    own_markers = None if missing_values is None else _as_texts(missing_values)

    file = local_path(path, ".csv")
    layout = Layout(file, _read(file, encoding), separator, skip_rows)
    names, chunked = layout.split(strip_spaces=strip_spaces)
    names = unescape(pa.array(names, TEXT)).to_pylist()
    for_each = partial(map_columns, in_threads=bool(chunked) and len(chunked[0]) >= _THREADED_ROW_COUNT)
    texts = for_each(lambda text: layout.clean(text.combine_chunks(), strip_spaces=strip_spaces), chunked)
    del chunked  # frees a copy of all the text
    positions: Iterable[int] = range(len(names))
    if not layout.is_exact:
        texts = _without_empty_rows(texts)
        positions = [at for at in positions if names[at] or texts[at].null_count < len(texts[at])]
    check_names_unique([names[position] for position in positions])
    check_columns_exist(declared, names)

    def examine(position: int) -> RawColumn:
        name, text = names[position], texts[position]
        if own_markers is None:
            return RawColumn(position, name, text, declared.get(name), MARKERS)
        return RawColumn(position, name, without(text, own_markers), declared.get(name), frozenset())

    columns = for_each(examine, positions)
    typist = Typist(layout, decimal, columns)
    return dict(for_each(lambda column: (column.name, normalize(typist.convert(column))), columns))


def _read(file: Path, encoding: str) -> pa.Buffer:
    data = read_utf8(file, encoding, _ENCODING_REMEDY)
    if 0 in bytes(data[:2]):
        raise line_error(file, 1, f"has zero bytes, so it is not {encoding}. {_ENCODING_REMEDY}")
    return data


def _as_texts(values: object) -> list[str]:
    return list(map(str, values)) if isinstance(values, Iterable) and not isinstance(values, str) else [str(values)]


def _without_empty_rows(texts: list[pa.Array]) -> list[pa.Array]:
    """Drop rows without any value. In a single column they are missing values, up to the last value."""
    if not texts or not all(text.null_count for text in texts):
        return texts
    is_filled = reduce(pc.or_, (text.is_valid() for text in texts)).to_numpy(zero_copy_only=False)
    if len(texts) == 1:
        is_filled = np.logical_or.accumulate(is_filled[::-1])[::-1]
    return texts if is_filled.all() else [text.filter(is_filled) for text in texts]
