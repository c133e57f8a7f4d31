"""Reads CSV files, and types each column by all of its values."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from functools import reduce
from pathlib import Path

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from safeds_lite._validation import check_columns_exist, check_count, check_names_unique, check_option, quote
from safeds_lite.data.tabular._io._csv_layout import SPACES, Layout, check_separator
from safeds_lite.data.tabular._io._formulas import unescape
from safeds_lite.data.tabular._io._numbers import Numerals
from safeds_lite.data.tabular._io._paths import line_error, local_path, read_text
from safeds_lite.data.tabular._io._text import TEXT, contains_any, present
from safeds_lite.data.tabular._io._values import first_misfit, infer, parse
from safeds_lite.data.tabular.typing import ColumnType, Schema
from safeds_lite.data.tabular.typing._conversion import normalize
from safeds_lite.exceptions import ArgumentTypeError, FileFormatError

_MARKERS = pa.array(
    [
        *("", "?", "NA", "na", "N/A", "n/a", "N.A.", "n.a.", "#N/A", "#NA", "<NA>", "NaT", "\\N"),
        *("NaN", "nan", "NAN", "-NaN", "-nan", "NULL", "Null", "null", "None", "none"),
    ],
    TEXT,
)
_ENCODING_REMEDY = 'Pass the encoding that it was saved in, such as encoding="cp1252" or encoding="utf-16".'
_SAMPLE_SIZE = 8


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
    markers = None if missing_values is None else _as_markers(missing_values)

    file = local_path(path, ".csv")
    layout = Layout(file, _read_text(file, encoding), separator, skip_rows)
    names, texts = layout.split(strip_spaces=strip_spaces)
    names = unescape(pa.array(names, TEXT)).to_pylist()
    if not layout.is_exact:
        texts = _without_empty_rows(texts)
    columns = [
        _Column.from_text(position, name, text, markers, strip_spaces)
        for position, (name, text) in enumerate(zip(names, texts, strict=True))
        if name or layout.is_exact or text.null_count < len(text)
    ]
    check_names_unique([column.name for column in columns])
    check_columns_exist(declared, names)

    shown = {
        mark
        for column in columns
        if len(column.numerals.decimals) == 1 and declared.get(column.name) != ColumnType.string()
        for mark in column.numerals.decimals
    }
    typist = _Typist(layout, decimal, shown)
    return {column.name: normalize(typist.convert(column, declared.get(column.name))) for column in columns}


@dataclass
class _Column:
    """`text` is the column as written, and `values` the same with markers such as NA missing."""

    position: int
    name: str
    text: pa.Array
    values: pa.Array
    sample: list[str]
    numerals: Numerals

    @classmethod
    def from_text(
        cls, position: int, name: str, text: pa.Array, markers: pa.Array | None, strip_spaces: bool
    ) -> "_Column":
        if markers is not None:
            text = _without(text, markers)
        values = pc.utf8_trim(text, SPACES) if strip_spaces and contains_any(text, " ") else text
        values = _without(values, _MARKERS if markers is None else _MARKERS[:1])
        sample = present(values)[:_SAMPLE_SIZE].to_pylist()
        return cls(position, name, text, values, sample, Numerals(values, sample))


@dataclass
class _Typist:
    """Types the columns of one file. `shown` has the decimal marks that some column leaves no doubt about."""

    layout: Layout
    decimal: str | None
    shown: set[str]

    def convert(self, column: _Column, wanted: ColumnType | None) -> pa.Array:
        if wanted is not None:
            return self._convert_to(column, wanted)
        if not column.sample:
            return pa.nulls(len(column.text)) if column.text.null_count == len(column.text) else column.text
        if column.numerals.decimals:
            decimal = self._decimal_of(column)
            if decimal is None and self.layout.separator != ",":
                raise self._ambiguity_error(column)
            typed = column.numerals.to_numbers(decimal) if decimal else None
        else:
            typed = infer(column.values, column.sample[0])
        return unescape(column.text) if typed is None else typed

    def _convert_to(self, column: _Column, wanted: ColumnType) -> pa.Array:
        if wanted in (ColumnType.string(), ColumnType.binary()):
            return unescape(column.text).cast(wanted._arrow)
        values = column.values
        if wanted.is_numeric and column.sample:
            values = self._plain_numbers(column)
        try:
            return parse(values, wanted._arrow)
        except pa.ArrowInvalid:
            value = column.text[first_misfit(values, wanted._arrow)].as_py()
        remedy = f"Pass missing_values=[{quote(value)}] if it stands for none, or change column_types."
        raise self._error(column, value, f"which is no {wanted}. {remedy}")

    def _plain_numbers(self, column: _Column) -> pa.Array:
        decimals = column.numerals.decimals
        decimal = self._decimal_of(column) if decimals else self.decimal or ("," if self.shown == {","} else ".")
        if decimal is None:
            raise self._ambiguity_error(column)
        return column.numerals.plain_where_valid(decimal)

    def _decimal_of(self, column: _Column) -> str | None:
        """Choose the mark that the user, the column or the rest of the file calls for; or none if in doubt."""
        numerals, separator = column.numerals, self.layout.separator
        if self.decimal:
            return self.decimal
        if not numerals.has(".,"):
            return "."
        if separator == ",":
            # Here "1,5" may as well be a list, so only the user can ask for decimal commas.
            return "." if not numerals.has(",") or ("." in numerals.decimals and "." in self.shown) else None
        if len(numerals.decimals) == 1:
            return min(numerals.decimals)
        if len(self.shown) == 1:
            return min(self.shown)
        return None if self.shown or separator == ";" or numerals.has(",") else "."

    def _ambiguity_error(self, column: _Column) -> FileFormatError:
        value = column.text.filter(pc.match_substring_regex(column.values, "[.,]"))[0].as_py()
        return self._error(
            column, value, 'whose mark may set off decimals or thousands. Pass decimal="." or decimal=",".'
        )

    def _error(self, column: _Column, value: str, problem: str) -> FileFormatError:
        return self.layout.error_at(
            column.position, value, f"has {quote(value)} in the column {quote(column.name)}, {problem}"
        )


def _read_text(file: Path, encoding: str) -> str:
    text = read_text(file, encoding, _ENCODING_REMEDY)
    if "\0" in text[:4]:
        raise line_error(file, 1, f"has zero bytes, so it is not {encoding}. {_ENCODING_REMEDY}")
    return text


def _as_markers(missing_values: object) -> pa.Array:
    is_several = isinstance(missing_values, Iterable) and not isinstance(missing_values, str)
    return pa.array(map(str, missing_values if is_several else [missing_values]), TEXT)


def _without(text: pa.Array, markers: pa.Array) -> pa.Array:
    is_marker = pc.is_in(text, markers)
    return pc.if_else(is_marker, None, text) if is_marker.true_count else text


def _without_empty_rows(texts: list[pa.Array]) -> list[pa.Array]:
    """Drop rows without any value. In a single column they are missing values, up to the last value."""
    if not texts or not all(text.null_count for text in texts):
        return texts
    is_filled = reduce(pc.or_, (text.is_valid() for text in texts)).to_numpy(zero_copy_only=False)
    if len(texts) == 1:
        is_filled = np.logical_or.accumulate(is_filled[::-1])[::-1]
    return texts if is_filled.all() else [text.filter(is_filled) for text in texts]
