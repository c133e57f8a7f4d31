"""Writes CSV and JSON. Arrow would drop the point of 1.0, and pandas would round floats or take ten times as long."""

import bz2
import gzip
import json
import lzma
import re
from collections.abc import Callable, Iterable, Iterator
from contextlib import nullcontext
from functools import partial
from pathlib import Path
from typing import Any

import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc

from safeds_lite._files import atomic_file
from safeds_lite._threads import map_ahead
from safeds_lite._validation import quote
from safeds_lite.data.tabular._io._csv_options import check_separator
from safeds_lite.data.tabular._io._csv_quotes import SEPARATORS, SPACES
from safeds_lite.data.tabular._io._sources import local_path
from safeds_lite.data.tabular._typing_rule import bytes_of, look_of, may_have
from safeds_lite.data.tabular.typing._arrow import frame_to_arrow, from_arrow, to_arrow
from safeds_lite.data.tabular.typing._column_type import TEXT, from_arrow_type, has_order
from safeds_lite.exceptions import ColumnTypeError

_ROWS_PER_BATCH = 100_000
_PACKERS: dict[str, Callable[[Any], Any]] = {
    ".gz": lambda file: gzip.GzipFile("", "wb", compresslevel=6, fileobj=file),
    ".bz2": partial(bz2.open, mode="wb"),
    ".xz": partial(lzma.open, mode="wb"),
}
_NEEDS_QUOTES = SEPARATORS + '"\r\n\0\ufeff'
_JSON_ESCAPED = '\\"' + "".join(map(chr, range(32)))  # The backslash is first, because the other escapes add more.
# What a spreadsheet would run. Apostrophes that are there already count, so that reading takes off just the added one.
_FORMULA = r"(?s)'*[\s\pZ]*(?:=|[+-].*[^\d\s.,-]|[+-].*\d.*-|@.*[(|])"
_SCIENTIFIC_NUMBER = r"^'*[+-][\d.]+[eE][+-]?\d+$"


def write_csv(frame: pd.DataFrame, path: str | Path, *, separator: str, escape_formulas: bool) -> None:
    """Write a CSV file in UTF-8."""
    write_csv_blocks([frame], path, separator=separator, escape_formulas=escape_formulas)


def write_csv_blocks(
    frames: Iterable[pd.DataFrame], path: str | Path, *, separator: str, escape_formulas: bool
) -> None:
    """Write frames with the same columns below each other. The path's extension may ask for compression."""

    def pieces() -> Iterator[bytes | dict[str, pa.Array]]:
        for index, frame in enumerate(frames):
            table = frame_to_arrow(frame)
            if index == 0:
                yield _header(frame, table, separator, escape_formulas)
            yield from _batches(table)

    def to_bytes(piece: bytes | dict[str, pa.Array]) -> bytes | memoryview:
        if isinstance(piece, bytes):
            return piece
        *fields, last = (_to_fields(array, name, separator, escape_formulas) for name, array in piece.items())
        return bytes_of(_join(*fields, _join(last, "\n"), separator=separator))[0].data

    check_separator(separator)
    target = local_path(path, [".csv", *_PACKERS])
    with atomic_file(target) as sink, _PACKERS.get(target.suffix.lower(), nullcontext)(sink) as file:
        for text in map_ahead(to_bytes, pieces()):
            file.write(text)


def write_json(frame: pd.DataFrame, path: str | Path) -> None:
    """Write a JSON file that holds a list with an object for each row."""
    with atomic_file(local_path(path, [".json"])) as file:
        file.write(b"[")
        for index, batch in enumerate(_batches(frame_to_arrow(frame))):
            parts: list[pa.Array | str] = []
            for name, array in batch.items():
                key = ("," if parts else ",{") + json.dumps(name, ensure_ascii=False) + ":"
                parts += [key, _to_json(array, name).fill_null("null")]
            file.write(bytes_of(_join(*parts, "}"))[0].data[0 if index else 1 :])
        file.write(b"]")


def unescape_formulas(text: pd.Series) -> pd.Series:
    """Take off the apostrophe that `write_csv` puts before a formula."""
    array = to_arrow(text)
    if not may_have(array, "'", at_an_end=True) or not pc.any(pc.starts_with(array, "'")).as_py():
        return text
    return from_arrow(pc.if_else(_is_formula(array, "^'"), pc.utf8_slice_codeunits(array, 1), array))


def _header(frame: pd.DataFrame, table: pa.Table, separator: str, escape_formulas: bool) -> bytes:
    names = _escape(pa.array(table.column_names, TEXT)) if escape_formulas else pa.array(table.column_names, TEXT)
    # A header all in quotes tells the reader that it is one, and that empty rows and nameless columns are meant.
    header = _in_quotes(names) if _may_be_misread(frame, table) else _quote_where_needed(names, separator)
    return f"{separator.join(header.to_pylist())}\n".encode()


def _escape(text: pa.Array) -> pa.Array:
    return pc.if_else(_is_formula(text, "^"), _join("'", text), text) if may_have(text, "=+-@") else text


def _is_formula(text: pa.Array, prefix: str) -> pa.Array:
    matches = pc.match_substring_regex(text, prefix + _FORMULA)
    return (
        pc.and_not(matches, pc.match_substring_regex(text, _SCIENTIFIC_NUMBER)) if pc.any(matches).as_py() else matches
    )


def _may_be_misread(frame: pd.DataFrame, table: pa.Table) -> bool:
    for name, column in zip(table.column_names, table.slice(0, 200).columns, strict=True):
        if not name.strip() or look_of(name.strip()) != "word" or (column.type == TEXT and name in column.to_pylist()):
            return True
    return all(column.null_count for column in table.columns) and bool(frame.isna().all(axis=1).any())


def _to_fields(array: pa.Array, name: str, separator: str, escape_formulas: bool) -> pa.Array:
    text = _spell(array, name)
    if array.type == TEXT and escape_formulas:
        text = _escape(text)
    if pa.types.is_floating(array.type) and separator != ",":
        # Between semicolons, 1.234 could mean 1234, but 1.2340 cannot.
        text = pc.replace_substring_regex(text, r"^-?[1-9]\d{0,2}\.\d{3}$", r"\00")
    if array.type == TEXT or separator not in SEPARATORS:
        text = _quote_where_needed(text, separator)
    return text.fill_null("") if text.null_count else text


def _quote_where_needed(text: pa.Array, separator: str) -> pa.Array:
    """Quote empty text, text with spaces at an end, and text that a reader could cut in two."""
    is_needed = pc.equal(text, "")
    if may_have(text, _NEEDS_QUOTES + SPACES + separator):
        is_needed = pc.match_substring_regex(
            text, f"[{_NEEDS_QUOTES}{re.escape(separator)}]|^[{SPACES}]|[{SPACES}]$|^$"
        )
    return pc.if_else(is_needed, _in_quotes(text), text) if is_needed.true_count else text


def _in_quotes(text: pa.Array) -> pa.Array:
    return _join('"', pc.replace_substring(text, '"', '""'), '"')


def _to_json(array: pa.Array, name: str) -> pa.Array:
    if pa.types.is_nested(array.type):
        try:
            return pa.array([json.dumps(value, allow_nan=False) for value in array.to_pylist()], TEXT)
        except (TypeError, ValueError, OverflowError):
            raise _unwritable(name, array.type) from None
    text = _spell(array, name)
    if pa.types.is_floating(array.type) and may_have(text, "i"):
        return pc.replace_substring(text, "inf", "1e999")  # JSON has no word for infinity.
    if array.type == TEXT:
        content = bytes_of(text)[0].tobytes()
        for character in (each for each in _JSON_ESCAPED if ord(each) in content):
            text = pc.replace_substring(text, character, json.dumps(character)[1:-1])
    return _join('"', text, '"') if array.type == TEXT or pa.types.is_temporal(array.type) else text


def _spell(array: pa.Array, name: str) -> pa.Array:
    """Write each value as text that gives the same value back."""
    types, kind = pa.types, array.type
    if types.is_floating(kind):
        floats = array.cast(pa.float64())
        text = floats.cast(TEXT)
        has_whole = pc.any(pc.equal(pc.floor(floats), floats)).as_py()
        return (
            pc.if_else(pc.ascii_is_decimal(pc.ascii_ltrim(text, "-")), _join(text, ".0"), text) if has_whole else text
        )
    if types.is_duration(kind):  # as seconds in ISO 8601, such as PT90.5S
        digits = {"us": 6, "ns": 9}[kind.unit]
        ticks = pc.ascii_lpad(pc.ascii_ltrim(array.cast(pa.int64()).cast(TEXT), "-"), digits + 1, "0")
        seconds = pc.ascii_rtrim(pc.ascii_rtrim(pc.utf8_replace_slice(ticks, -digits, -digits, "."), "0"), ".")
        return _join(pc.if_else(pc.less(array.cast(pa.int64()), 0), "-", "").cast(TEXT), "PT", seconds, "S")
    if types.is_timestamp(kind) and kind.tz:
        return _join(array.cast(pa.timestamp(kind.unit)).cast(TEXT), "Z")
    if types.is_large_binary(kind) or not has_order(from_arrow_type(kind)):
        raise _unwritable(name, kind)
    return array.cast(TEXT)


def _unwritable(name: str, kind: pa.DataType) -> ColumnTypeError:
    remedy = (
        "Convert it to seconds or text where it comes from" if pa.types.is_interval(kind) else "Use to_parquet_file"
    )
    return ColumnTypeError(
        f"The column {quote(name)} is of type {from_arrow_type(kind)}, which this format cannot hold. "
        f"{remedy}, or remove the column."
    )


def _batches(table: pa.Table) -> Iterator[dict[str, pa.Array]]:
    """Cut columns into runs of rows, so that a file's text is never in memory all at once."""
    for start in range(0, len(table), _ROWS_PER_BATCH):
        columns = table.slice(start, _ROWS_PER_BATCH).columns
        yield {name: column.combine_chunks() for name, column in zip(table.column_names, columns, strict=True)}


def _join(*parts: pa.Array | str, separator: str = "") -> pa.Array:
    """Join texts row by row. A missing part makes the row missing."""
    return pc.binary_join_element_wise(
        *(pa.scalar(part, TEXT) if isinstance(part, str) else part for part in (*parts, separator))
    )
