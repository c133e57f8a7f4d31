"""Reads and writes JSON files that hold a list with one object a row."""

import json
from collections import defaultdict
from collections.abc import Mapping
from itertools import chain
from pathlib import Path
from typing import Any

import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc

from safeds_lite._files import atomic_file
from safeds_lite._validation import check_names_unique, quote
from safeds_lite.data.tabular._io._paths import line_error, local_path, read_text
from safeds_lite.data.tabular._io._text import TEXT, Characters, batches, concatenate, spell, unwritable
from safeds_lite.data.tabular.typing._conversion import to_array
from safeds_lite.exceptions import ColumnTypeError, FileFormatError, LimitExceededError

_LAYOUT = 'The file must hold a list with one object a row, such as [{"a": 1}, {"a": 2}].'
_ESCAPED = '\\"' + "".join(map(chr, range(32)))  # The backslash is first, because the other escapes add more.
_ABSENT_CELL_LIMIT = 100_000_000


def read_json(path: str | Path) -> dict[str, pa.ChunkedArray]:
    """Read the columns of a JSON file. Arrow's reader would round large integers, and take text for dates."""
    file = local_path(path, ".json")
    rows = _read_rows(file)
    _check_keys_are_shared(rows, file)
    try:
        return {str(name): _to_column(values, str(name)) for name, values in pd.DataFrame(rows, dtype=object).items()}
    except UnicodeError as error:
        raise FileFormatError(f"{quote(file.name)} has half of a character: {error}. Remove it.") from None


def write_json(arrays: Mapping[str, pa.ChunkedArray], path: str | Path) -> None:
    """Write columns as a JSON file. pandas would round the floats."""
    with atomic_file(local_path(path, ".json")) as file:
        file.write(b"[")
        for index, batch in enumerate(batches(arrays)):
            parts: list[Any] = []
            for name, array in batch.items():
                key = ("," if parts else ",{") + json.dumps(name, ensure_ascii=False) + ":"
                parts += [key, _to_json(array, name).fill_null("null")]
            file.write(Characters(concatenate(*parts, "}")).content.data[0 if index else 1 :])
        file.write(b"]")


def _read_rows(file: Path) -> list[dict[str, Any]]:
    text = read_text(file, "utf-8", "Save the file as UTF-8.")
    try:
        document = json.loads(text)
    except json.JSONDecodeError as error:
        found = quote(text[error.pos : error.pos + 20])
        raise line_error(file, error.lineno, f"is not valid JSON at {found}: {error.msg}. {_LAYOUT}") from None
    except (RecursionError, ValueError):
        raise FileFormatError(f"{quote(file.name)} has too deep a nesting or too long a number. {_LAYOUT}") from None
    rows = document if isinstance(document, list) else [document]
    if set(map(type, rows)) - {dict}:
        other = next(row for row in rows if not isinstance(row, dict))
        raise FileFormatError(f"{quote(file.name)} has {quote(other)} in place of a row. {_LAYOUT}")
    if rows:
        first_row, _ = json.JSONDecoder(object_pairs_hook=list).raw_decode(text, text.index("{"))
        check_names_unique([name for name, _ in first_row])
    return rows


def _check_keys_are_shared(rows: list[dict[str, Any]], file: Path) -> None:
    """Raise if too many cells would be empty. At any depth, each key takes a cell in each row."""
    absent_count = 0
    pending: list[tuple[list[Any], int]] = [(rows, len(rows))]
    while pending:
        values, row_count = pending.pop()
        if items := [item for value in values if type(value) is list for item in value]:
            pending.append((items, len(items)))
        objects = [value for value in values if type(value) is dict]
        key_count = len(set().union(*objects))
        absent_count += row_count * key_count - sum(map(len, objects))
        if absent_count > _ABSENT_CELL_LIMIT:
            raise LimitExceededError(
                f"The {len(objects):,} objects in {quote(file.name)} have {key_count:,} different keys, which would "
                f"leave more than {_ABSENT_CELL_LIMIT:,} cells empty. Give the objects the same keys."
            )
        if {dict, list} & set(map(type, chain.from_iterable(map(dict.values, objects)))):
            by_key = defaultdict(list)
            for key, value in chain.from_iterable(map(dict.items, objects)):
                by_key[key].append(value)
            pending += [(nested, row_count) for nested in by_key.values()]


def _to_column(values: "pd.Series[Any]", name: str) -> pa.ChunkedArray:
    """Type the values. Where no type holds them all exactly, they stay as the text that the file has."""
    try:
        return to_array(values.to_numpy(), name)
    except ColumnTypeError:
        texts = values.map(lambda value: value if isinstance(value, str) else json.dumps(value), na_action="ignore")
        return pa.chunked_array([pa.array(texts, TEXT)])


def _to_json(array: pa.Array, name: str) -> pa.Array:
    types, kind = pa.types, array.type
    if types.is_nested(kind):
        try:
            return pa.array([json.dumps(value, allow_nan=False) for value in array.to_pylist()], TEXT)
        except (TypeError, ValueError):
            raise unwritable(name, kind) from None
    text = spell(array, name)
    if types.is_floating(kind) and Characters(text).has("i"):
        return pc.replace_substring(text, "inf", "1e999")  # JSON has no word for infinity.
    if kind == TEXT:
        characters = Characters(text)
        for character in _ESCAPED:
            if characters.has(character):
                text = pc.replace_substring(text, character, json.dumps(character)[1:-1])
    return concatenate('"', text, '"') if kind == TEXT or types.is_temporal(kind) else text
