"""Reads CSV files: finds their rows and names their columns."""

import io
import math
import re
from dataclasses import replace
from itertools import islice

import pandas as pd
from pandas.api.types import is_float, is_integer

from safeds_lite._validation import as_names, check_names_unique, warn
from safeds_lite.data.tabular._io._csv_fields import Fields
from safeds_lite.data.tabular._io._csv_header import FirstRows
from safeds_lite.data.tabular._io._csv_options import CsvOptions
from safeds_lite.data.tabular._io._csv_types import Typist
from safeds_lite.data.tabular._io._sources import Content, Source, content_of
from safeds_lite.data.tabular._io._text_writers import unescape_formulas
from safeds_lite.exceptions import LengthMismatchError

_EXTENSIONS = [".csv", ".tsv", ".tab", ".psv", ".txt", ".dat", ".data"]
_TOTAL = re.compile(r"(?i)\W*(grand |sub)?(totaa?l[es]?|sum(m?[ae])?|somme|gesamt|overall|all)\b")


def read_csv(source: Source, options: CsvOptions) -> pd.DataFrame:
    """Read a CSV file."""
    is_decoded = isinstance(source, io.TextIOBase)
    content = content_of(source, _EXTENSIONS).unpacked()
    return read_content(content, replace(options, encoding="utf-8") if is_decoded else options)


def read_content(content: Content, options: CsvOptions) -> pd.DataFrame:
    """Read the text of a CSV file."""
    fields = Fields(content, options)
    has_header = options.column_names is None if options.has_header is None else options.has_header
    frame, names = _split(fields, options, has_header)
    if not (fields.is_exact and has_header):
        frame = _without_empty_rows(frame)
        for at in [at for at, name in names.items() if not name]:
            if not frame[at].count() and (has_header or at == max(names)):
                del frame[at], names[at]
            elif at or not has_header:  # pandas and R write the labels of rows first, under no name.
                names[at] = _free_name(f"column_{at + 1}", set(names.values()))
    check_names_unique(names.values())
    frame = Typist(fields, options, names).convert(frame)
    if _ends_with_totals(frame):
        warn(
            f"The last row of {content.name} sums the others. If it is no data, remove it with "
            "table.slice_rows(length=table.row_count - 1)."
        )
    return frame


def _split(fields: Fields, options: CsvOptions, has_header: bool) -> tuple[pd.DataFrame, dict[int, str]]:
    """Give the columns and their names, both by position."""
    all_rows, names = fields.rows(), as_names(options.column_names)
    if not (rows := list(islice(all_rows, 1))):
        return pd.DataFrame(columns=range(len(names)), dtype="str"), dict(enumerate(names))
    rows += islice(all_rows, max(5, min(100, 10_000 // len(rows[0][1]))))
    first_rows, body = FirstRows(fields, rows, options.markers), [values for _, values in rows[has_header:]]
    header = rows[0][1]
    first = body[0] if body else header
    if fields.is_exact and len(first) == len(header) + 1 and first[-1] and (len(header) > 1 or first[0] == "1"):
        header.insert(0, "")  # R writes no field above the labels of its rows.
    if any(header[len(first) :] + first[len(header) :]):  # A separator may trail the header alone, or the rows alone.
        raise first_rows.uneven_error()
    if options.has_header is None:
        first_rows.check_header() if has_header else first_rows.check_no_header()
    if options.column_names is not None and (len(names) > len(first) or any(first[len(names) :])):
        raise LengthMismatchError(
            f"There are {len(names)} column_names, but line {rows[0][0]} has {len(header)} fields."
        )
    if options.column_names is None and has_header:
        names = unescape_formulas(fields.strip(pd.Series(header[: len(first)], dtype="str"))).fillna("").tolist()
    names += [""] * (len(first) - len(names))
    needs_text = options.decimal == "," or options.missing_values is not None or options.date_format
    declared = options.column_types or {}
    as_text = {at for at, name in enumerate(names) if needs_text or name in declared or (declared and not name)}
    frame = fields.split(body, len(first), as_text, has_header=has_header)
    if frame is None or any(frame[at].count() for at in range(len(header), len(first))):
        raise first_rows.uneven_error()
    return frame, dict(enumerate(names))


def _free_name(name: str, taken: set[str]) -> str:
    return _free_name(f"{name}_", taken) if name in taken else name


def _without_empty_rows(frame: pd.DataFrame) -> pd.DataFrame:
    """Drop rows without any value. In a single column they are missing values, up to the last value."""
    if not all(values.hasnans for _, values in frame.items()):
        return frame
    is_filled = frame.notna().any(axis=1)
    return frame[is_filled[::-1].cummax()[::-1] if frame.shape[1] == 1 else is_filled].reset_index(drop=True)


def _ends_with_totals(frame: pd.DataFrame) -> bool:
    """Tell whether the last row has a sum beside a word such as "Total", or nothing but sums among its numbers."""
    if len(frame) < 3:
        return False
    last = dict(zip(frame.columns.tolist(), frame.iloc[-1].tolist(), strict=True))
    numeric = [
        name
        for name, value in last.items()
        if (is_float(value) or is_integer(value)) and 0 < abs(float(value)) < math.inf
    ]
    are_sums = (math.isclose(frame[name].iloc[:-1].div(last[name]).sum(), 1, rel_tol=1e-3) for name in numeric)
    if any(isinstance(value, str) and _TOTAL.match(value) for value in last.values()):
        return any(are_sums)
    return len(frame) > 3 and len(numeric) > 1 and all(are_sums) and any(frame[name].nunique() > 3 for name in numeric)
