"""Showing tables as text and as HTML."""

from __future__ import annotations

import html
import math
import unicodedata
from collections.abc import Mapping
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

import pandas as pd

from safeds_lite._validation import counted
from safeds_lite.data.tabular.typing._arrow import to_arrow
from safeds_lite.data.tabular.typing._column_type import short_name, type_of

if TYPE_CHECKING:
    from safeds_lite.data.tabular.containers._table import Table

_GAP = "..."
_ROWS_SHOWN_WHOLE = 20
_ROWS_SHOWN_OF_MORE = 10
_MOST_DECIMALS = 5
# No colour but a translucent grey, so that the page's own theme shows through, light or dark.
_CELL_STYLE = "padding:0.2em 0.7em;white-space:pre;border:none;border-bottom:1px solid #8884"
_FAINT = '<span style="opacity:0.65;font-weight:normal;font-style:italic">{}</span>'


@dataclass(frozen=True)
class _ShownColumn:
    name: str
    type: str
    cells: list[str | None]
    is_numeric: bool = False


def to_text(data: Table | pd.DataFrame, *, max_length: int = 30) -> str:
    """Draw a table in plain text. The middle rows or columns of a large one are left out."""
    columns, note = _abridge(data, max_columns=12, max_length=max_length)
    if not columns:
        return "++\n++\n++"
    padded = [_pad(column) for column in columns]
    lines = [f"| {' | '.join(cells)} |" for cells in zip(*padded, strict=True)]
    border = "+" + "+".join("-" * (_width(cells[0]) + 2) for cells in padded) + "+"
    rule = "+" + "=" * (len(border) - 2) + "+"
    return "\n".join([border, *lines[:3], rule, *lines[3:], border, *([note] if note else [])])


def to_html(data: Table | pd.DataFrame, *, max_length: int = 60) -> str:
    """Draw a table in HTML, with all text escaped. The middle rows or columns of a large one are left out."""
    columns, note = _abridge(data, max_columns=30, max_length=max_length)
    names = [_tag("th", column, html.escape(column.name)) for column in columns]
    types = [_tag("td", column, _FAINT.format(html.escape(column.type))) for column in columns]
    cells = [
        [_tag("td", column, _FAINT.format(None) if cell is None else html.escape(cell)) for cell in column.cells]
        for column in columns
    ]
    body = "".join(f"<tr>{''.join(row)}</tr>" for row in zip(*cells, strict=True))
    return (
        # The classes keep notebooks from typesetting the text between two dollar signs as a formula.
        '<div class="tex2jax_ignore mathjax_ignore" style="overflow-x:auto">'
        '<table style="border-collapse:collapse;color:inherit;font-variant-numeric:tabular-nums">'
        f"<thead><tr>{''.join(names)}</tr><tr>{''.join(types)}</tr></thead><tbody>{body}</tbody></table>"
        f"{f'<small>{note}</small>' if note else ''}</div>"
    )


def _abridge(data: Table | pd.DataFrame, max_columns: int, max_length: int) -> tuple[list[_ShownColumn], str]:
    """Format what fits, and give a note on the full size if something is left out."""
    frame = data if isinstance(data, pd.DataFrame) else data.to_pandas()
    row_count, column_count = frame.shape
    rows = _ends(row_count, row_count if row_count <= _ROWS_SHOWN_WHOLE else _ROWS_SHOWN_OF_MORE)
    places = _ends(column_count, max_columns)
    gap = _ShownColumn(_GAP, "", [_GAP] * len(rows))
    columns = [gap if at is None else _format_column(frame.iloc[:, at], rows, max_length) for at in places]
    is_abridged = None in rows or None in places
    return columns, f"{counted(row_count, 'row')}, {counted(column_count, 'column')}" if is_abridged else ""


def _ends(count: int, limit: int) -> list[int | None]:
    """List the positions to show, with None for the gap in the middle."""
    if count <= limit:
        return list(range(count))
    return [*range(limit - limit // 2), None, *range(count - limit // 2, count)]


def _format_column(column: pd.Series, rows: list[int | None], max_length: int) -> _ShownColumn:
    column_type, shown = type_of(column), to_arrow(column.take([row or 0 for row in rows]))
    values = [None if row is None else _read(value) for row, value in zip(rows, shown, strict=True)]
    if column_type.is_float:
        cells = _format_floats(values)
    else:
        cells = [None if value is None else _format_text(str(value), max_length) for value in values]
    cells = [_GAP if row is None else cell for row, cell in zip(rows, cells, strict=True)]
    return _ShownColumn(
        _format_text(str(column.name), 2 * max_length), short_name(column_type), cells, column_type.is_numeric
    )


def _read(scalar: Any) -> Any:
    """Read an Arrow scalar. Dates that Python lacks, such as those of the year 10000, become text at any depth."""
    try:
        return scalar.as_py()
    except (OverflowError, ValueError):
        if isinstance(scalar, Mapping):
            return {key: _read(value) for key, value in scalar.items()}
        return list(map(_read, scalar.values)) if scalar.type.num_fields else scalar.cast("string").as_py()


def _format_floats(values: list[float | None]) -> list[str | None]:
    """Line up the decimal points, and switch to exponents where a number would look like 0 or be too long."""
    plain = [value for value in values if value == 0 or (value and 1e-3 <= abs(value) < 1e15)]
    needed = [len(f"{value:.{_MOST_DECIMALS}f}".rstrip("0").partition(".")[2]) for value in plain]
    is_rounded = any(not math.isclose(value, round(value, _MOST_DECIMALS), rel_tol=1e-7) for value in plain)
    decimals = _MOST_DECIMALS if is_rounded else max([1, *needed])
    return [None if value is None else format(value, f".{decimals}f" if value in plain else ".5g") for value in values]


def _format_text(text: str, max_length: int) -> str:
    """Keep text on one line, and quote it where it could be taken for something else."""
    shown = text if len(text) <= max_length else text[: max_length - len(_GAP)] + _GAP
    shown = "".join(letter if letter.isprintable() else repr(letter)[1:-1] for letter in shown)
    return f'"{shown}"' if shown in ("", "None") or shown != shown.strip() else shown


def _pad(column: _ShownColumn) -> list[str]:
    cells = [column.name, "---" if column.type else "", column.type, *map(str, column.cells)]
    width = max(map(_width, cells))
    spaces = [" " * (width - _width(cell)) for cell in cells]
    return [space + cell if column.is_numeric else cell + space for cell, space in zip(cells, spaces, strict=True)]


def _width(text: str) -> int:
    """Count the places that text takes in a terminal."""
    letters = [letter for letter in text if not unicodedata.combining(letter)]
    return len(letters) + sum(unicodedata.east_asian_width(letter) in "WF" for letter in letters)


def _tag(tag: str, column: _ShownColumn, content: str) -> str:
    return f'<{tag} style="{_CELL_STYLE};text-align:{"right" if column.is_numeric else "left"}">{content}</{tag}>'
