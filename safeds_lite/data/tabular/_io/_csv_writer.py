"""Writes CSV files. Arrow's own writer would drop the point of 1.0, or put every number in quotes."""

import re
from collections.abc import Mapping
from functools import reduce
from pathlib import Path

import pyarrow as pa
import pyarrow.compute as pc

from safeds_lite._files import atomic_file
from safeds_lite.data.tabular._io._csv_layout import SEPARATORS, check_separator
from safeds_lite.data.tabular._io._csv_quotes import SPACES
from safeds_lite.data.tabular._io._formulas import escape
from safeds_lite.data.tabular._io._paths import local_path
from safeds_lite.data.tabular._io._text import TEXT, Characters, batches, concatenate, spell

_SPECIAL = SEPARATORS + '"\r\n\0\ufeff'


def write_csv(
    arrays: Mapping[str, pa.ChunkedArray], path: str | Path, *, separator: str, escape_formulas: bool
) -> None:
    """Write columns as a CSV file in UTF-8."""
    check_separator(separator)
    names = pa.array(arrays, TEXT)
    names = escape(names) if escape_formulas else names
    # A header all in quotes tells the reader that empty rows and nameless columns are meant.
    header = _in_quotes(names) if "" in arrays or _has_empty_row(arrays) else _quote_where_needed(names, separator)
    with atomic_file(local_path(path, ".csv")) as file:
        file.write(f"{separator.join(header.to_pylist())}\n".encode())
        for batch in batches(arrays):
            *fields, last = (_to_fields(array, name, separator, escape_formulas) for name, array in batch.items())
            file.write(Characters(concatenate(*fields, concatenate(last, "\n"), separator=separator)).content.data)


def _has_empty_row(arrays: Mapping[str, pa.ChunkedArray]) -> bool:
    if not arrays or not all(array.null_count for array in arrays.values()):
        return False
    return bool(pc.any(reduce(pc.and_, (array.is_null() for array in arrays.values()))).as_py())


def _to_fields(array: pa.Array, name: str, separator: str, escape_formulas: bool) -> pa.Array:
    text = spell(array, name)
    if array.type == TEXT and escape_formulas:
        text = escape(text)
    if pa.types.is_floating(array.type) and separator != ",":
        # Between semicolons, 1.234 could mean 1234, but 1.2340 cannot.
        text = pc.replace_substring_regex(text, r"^-?[1-9]\d{0,2}\.\d{3}$", r"\00")
    if array.type == TEXT or separator not in SEPARATORS:
        text = _quote_where_needed(text, separator)
    return text.fill_null("") if text.null_count else text


def _quote_where_needed(text: pa.Array, separator: str) -> pa.Array:
    """Quote empty text, text with spaces at an end, and text that a reader could cut in two."""
    is_needed = pc.equal(text, "")
    if Characters(text).has(_SPECIAL + SPACES + separator):
        pattern = f"[{_SPECIAL}{re.escape(separator)}]|^[{SPACES}]|[{SPACES}]$|^$"
        is_needed = pc.match_substring_regex(text, pattern)
    return pc.if_else(is_needed, _in_quotes(text), text) if is_needed.true_count else text


def _in_quotes(text: pa.Array) -> pa.Array:
    return concatenate('"', pc.replace_substring(text, '"', '""'), '"')
