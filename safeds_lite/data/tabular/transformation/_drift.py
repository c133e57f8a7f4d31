"""Columns whose type is not the intended one.

A file is typed by the values in it, so a few new rows often come out differently than the training rows did.
"""

from collections.abc import Mapping

import pyarrow as pa
import pyarrow.compute as pc

from safeds_lite._validation import check_columns_exist, quote
from safeds_lite.data.tabular._io._csv_types import MARKERS, without
from safeds_lite.data.tabular._io._values import candidates_for, first_misfit, infer
from safeds_lite.data.tabular.containers import Table
from safeds_lite.data.tabular.typing import ColumnType
from safeds_lite.data.tabular.typing._column_type import TEXT
from safeds_lite.data.tabular.typing._conversion import ARROW_ERRORS, convert, first_true, kind_of, normalize
from safeds_lite.data.tabular.typing._numerals import DECIMAL, INTEGER, where_matching
from safeds_lite.exceptions import ColumnTypeError, NonNumericColumnError

_NUMBER = rf"^\s*{DECIMAL}\s*$"
_ZERO_PADDED_CODE = r"^0\d+$"
_LETTERED_CODE = r"^[A-Z][A-Z\d ./-]*\d$"
_OPEN_GRADE = r"^([<>]=? ?\d+|\d+\+)$"
# Fewer numbers beside a word, such as 1, 2, 3 and "more", are categories.
_LEAST_NUMBERS = 5
# More different numbers are measurements, and not the steps of a scale.
_MOST_GRADES = 20


def conform(table: Table, schema: Mapping[str, ColumnType]) -> Table:
    """Convert the columns that the schema names to its types, as `conform_array` does. Others stay as they are."""
    arrays = table._arrays()
    check_columns_exist(schema, arrays)
    changed = {
        name: conform_array(name, arrays[name], wanted._arrow)
        for name, wanted in schema.items()
        if arrays[name].type != wanted._arrow
    }
    return Table._from_arrays(arrays | changed) if changed else table


def conform_array(name: str, array: pa.ChunkedArray, wanted: pa.DataType) -> pa.ChunkedArray:
    """Convert a column to a type, or raise at the first value that would be lost.

    Numbers that do not fit a number type, such as 2.5 among integers, stay the numbers that they are.
    """
    if array.type == wanted or wanted == pa.null():
        return array
    if array.type == TEXT and (kind_of(wanted) in ("number", "boolean") or pa.types.is_temporal(wanted)):
        array = _read(name, array, wanted)
    try:
        converted = convert(array, wanted, name)
    except ColumnTypeError:
        if ColumnType(array.type).is_numeric and ColumnType(wanted).is_numeric:
            return array
        raise
    is_written_time = wanted == TEXT and pa.types.is_temporal(array.type)
    return pc.replace_substring(converted, ".000000", "") if is_written_time else converted


def conform_value(value: object, wanted: pa.DataType) -> pa.Scalar:
    """Convert one value as `conform_array` does, but give a missing one where that raises."""
    try:
        return conform_array("", normalize(pa.repeat(value, 1)), wanted)[0]
    except ARROW_ERRORS:
        return pa.scalar(None)


def with_dates_read(array: pa.ChunkedArray) -> pa.ChunkedArray:
    """Read text that is all ISO dates or times as the CSV reader would. pandas leaves such columns as text."""
    if array.type != TEXT or array.null_count == len(array):
        return array
    candidates = list(filter(pa.types.is_temporal, _candidates(array)))
    dates = infer(array.combine_chunks(), candidates) if candidates else None
    return array if dates is None else normalize(dates)


def respell(texts: pa.Array) -> pa.Array:
    """Spell each text that reads as a number or boolean in the shortest way, and make the others missing.

    So "1.50", "007" and "TRUE" give "1.5", "7" and "true".
    """
    texts = pc.utf8_lower(pc.utf8_trim_whitespace(texts))
    return pc.coalesce(
        where_matching(texts, "true|false"),
        # As floats, long integers would merge with their neighbours.
        pc.replace_substring_regex(where_matching(texts, INTEGER), r"^\+?(-?)0*(\d+)$", r"\1\2"),
        where_matching(texts, DECIMAL).cast(pa.float64()).cast(TEXT),
    )


def check_no_stray_words(name: str, array: pa.ChunkedArray, counted: tuple[pa.Array, pa.Array] | None = None) -> None:
    """Raise if a column is text only because of a few words among its numbers.

    `counted` is its distinct values and how often each occurs, if the caller has them.
    """
    if array.type != TEXT:
        return
    values, counts = counted or array.drop_null().value_counts().flatten()
    if len(values) <= _LEAST_NUMBERS:
        return
    is_word = pc.invert(pc.match_substring_regex(values, _NUMBER))
    words, number_count = values.filter(is_word), is_word.false_count
    if not words or number_count < _LEAST_NUMBERS or _are_codes(values, words):
        return
    word_row_count = pc.sum(counts.filter(is_word)).as_py()
    word_share = word_row_count / (len(array) - array.null_count)
    if number_count > _MOST_GRADES:
        is_stray = word_share <= 0.1 or len(words) <= 3
    else:
        is_stray = (word_row_count == 1 or word_share <= 0.02) and _count_matching(words, _OPEN_GRADE) < len(words)
    if is_stray:
        row = first_true(pc.is_in(array, words))
        word = quote(array[row].as_py())
        raise NonNumericColumnError(
            f"The column {quote(name)} holds numbers, but has {word} in row {row}. Correct that value, or read the "
            f"file with missing_values=[{word}]. If the numbers are codes, encode the column with a LabelEncoder first."
        )


def _read(name: str, array: pa.ChunkedArray, wanted: pa.DataType) -> pa.ChunkedArray:
    """Read text as the CSV reader would among values of the wanted type."""
    texts = without(pc.utf8_trim_whitespace(array).combine_chunks(), ["", *MARKERS])
    if texts.null_count == len(texts):
        return normalize(texts)
    is_numeric = ColumnType(wanted).is_numeric
    # Two lists, because `infer` gives up where booleans are written as 0 and 1.
    for candidates in [wanted], [pa.float64(), *_candidates(texts)]:
        if (values := infer(texts, candidates)) is not None:
            return normalize(values)
    row = first_misfit(texts, pa.float64() if is_numeric else wanted)
    raise (NonNumericColumnError if is_numeric else ColumnTypeError)(
        f"The column {quote(name)} must be of type {ColumnType(wanted)}, but has {quote(array[row].as_py())} in "
        f"row {row}. Correct that value, or make it missing."
    )


def _candidates(texts: pa.Array | pa.ChunkedArray) -> list[pa.DataType]:
    return candidates_for(texts[first_true(texts.is_valid()) if texts.null_count else 0].as_py())


def _are_codes(values: pa.Array, words: pa.Array) -> bool:
    return _count_matching(values, _ZERO_PADDED_CODE) > 0 or _count_matching(words, _LETTERED_CODE) >= 3


def _count_matching(texts: pa.Array, pattern: str) -> int:
    return int(pc.match_substring_regex(texts, pattern).true_count)
