"""Reads JSON files and JSON lines. Arrow's reader would round large integers, and take text for dates."""

import json
import re
from collections import defaultdict
from itertools import chain
from typing import Any

import pandas as pd

from safeds_lite._validation import check_names_unique, quote
from safeds_lite.data.tabular._io._sources import Content, Source, content_of
from safeds_lite.data.tabular.typing._values import to_series
from safeds_lite.exceptions import ColumnTypeError, FileFormatError, LimitExceededError

_LAYOUT = 'The file must hold one object a row, in a list such as [{"a": 1}, {"a": 2}] or each on its own line.'
_ABSENT_CELL_LIMIT = 100_000_000
_SPACE = re.compile(r"[ \t\r\n]*")


def read_json(source: Source) -> pd.DataFrame:
    """Read a list of rows, a row on each line, or an object of columns."""
    content = content_of(source, [".json", ".jsonl", ".ndjson"]).unpacked()
    text = content.decode("utf-8", "Save the file as UTF-8.")
    documents = _documents(text, content)
    is_one_line = re.search(r"(?i)\.(jsonl|ndjson)\b", content.name) and isinstance(documents[0], dict)
    rows = documents if len(documents) > 1 or is_one_line else _rows_of(documents[0])
    if other := [row for row in rows if type(row) is not dict][:1]:
        raise FileFormatError(f"{content.name} has {quote(other[0])} in place of a row. {_LAYOUT}")
    if "{" in text:
        first_object, _ = json.JSONDecoder(object_pairs_hook=list).raw_decode(text, text.index("{"))
        check_names_unique([name for name, _ in first_object])
    _check_keys_are_shared(rows, content, may_be_nested=text.count("{") != len(rows) or isinstance(documents[0], dict))
    try:
        columns = pd.DataFrame(rows, dtype=object).items()
        return pd.DataFrame({name: _to_column(values, str(name)) for name, values in columns}, copy=False)
    except UnicodeError as error:
        raise FileFormatError(f"{content.name} has half of a character: {error}. Remove it.") from None


def _documents(text: str, content: Content) -> list[Any]:
    """Parse each of the values that follow one another."""
    documents: list[Any] = []
    decoder, position = json.JSONDecoder(), _after_space(text, 0)
    try:
        while position < len(text) or not documents:
            document, end = decoder.raw_decode(text, position)
            documents.append(document)
            position = _after_space(text, end)
    except json.JSONDecodeError as error:
        found = quote(text[error.pos : error.pos + 20])
        raise content.error(error.lineno, f"is not valid JSON at {found}: {error.msg}. {_LAYOUT}") from None
    except (RecursionError, ValueError):
        raise FileFormatError(f"{content.name} has too deep a nesting or too long a number. {_LAYOUT}") from None
    return documents


def _after_space(text: str, position: int) -> int:
    return next(_SPACE.finditer(text, position)).end()


def _rows_of(document: Any) -> list[Any]:
    """Find the rows in a whole file's value. pandas writes each column as an object, with the rows' labels as keys."""
    if not isinstance(document, dict):
        return document if isinstance(document, list) else [document]
    columns = list(document.values())
    if columns and all(isinstance(column, dict) and column.keys() == columns[0].keys() for column in columns):
        if all(label.lstrip("-").isdigit() for label in columns[0]):
            return [{name: column[label] for name, column in document.items()} for label in columns[0]]
    elif columns and all(isinstance(column, list) and len(column) == len(columns[0]) for column in columns):
        return [dict(zip(document, row, strict=True)) for row in zip(*columns, strict=True)]
    return [document]


def _check_keys_are_shared(rows: list[dict[str, Any]], content: Content, *, may_be_nested: bool) -> None:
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
                f"The {len(objects):,} objects in {content.name} have {key_count:,} different keys, which would "
                f"leave more than {_ABSENT_CELL_LIMIT:,} cells empty. Give the objects the same keys."
            )
        if may_be_nested and {dict, list} & set(map(type, chain.from_iterable(map(dict.values, objects)))):
            by_key = defaultdict(list)
            for key, value in chain.from_iterable(map(dict.items, objects)):
                by_key[key].append(value)
            pending += [(nested, row_count) for nested in by_key.values()]


def _to_column(values: pd.Series, name: str) -> pd.Series:
    """Type the values. Where no type holds them all exactly, they stay as the text that the file has."""
    try:
        return to_series(values.to_numpy(), name)
    except ColumnTypeError:
        texts = values.map(lambda value: value if isinstance(value, str) else json.dumps(value), na_action="ignore")
        return texts.astype("str")
