"""Columns whose type is not the intended one.

A file is typed by the values in it, so a few new rows often come out differently than the training rows did.
"""

from bisect import bisect_left
from collections.abc import Mapping

import pyarrow as pa
import pyarrow.compute as pc

from safeds_lite._validation import check_columns_exist, quote
from safeds_lite.data.tabular.containers import Table
from safeds_lite.data.tabular.typing import ColumnType
from safeds_lite.data.tabular.typing._conversion import ARROW_ERRORS, first_true, normalize
from safeds_lite.exceptions import ColumnTypeError, NonNumericColumnError

_TEXT = pa.large_string()
_BLANKS = ["", "na", "n/a", "#n/a", "nan", "null", "none"]
_NUMBER = r"^\s*[+-]?(\d+\.?\d*|\.\d+)([eE][+-]?\d+)?\s*$"
_ZERO_PADDED_CODE = r"^0\d+$"
_LETTERED_CODE = r"^[A-Z][A-Z ./-]*\d+$"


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
    if array.null_count == len(array):
        return pa.chunked_array([pa.nulls(len(array), wanted)])
    if (converted := _try_convert(array, wanted)) is not None:
        return converted
    row = _first_inconvertible_row(array, wanted)
    error = NonNumericColumnError if ColumnType(wanted).is_numeric else ColumnTypeError
    raise error(
        f"The column {quote(name)} must be of type {ColumnType(wanted)}, but has the {ColumnType(array.type)} "
        f"{quote(array[row].as_py())} in row {row}. Correct that value, or make it missing."
    )


def conform_value(value: object, wanted: pa.DataType) -> pa.Scalar:
    """Convert one value as `conform_array` does, but give a missing one where that raises."""
    try:
        return conform_array("", normalize(pa.repeat(value, 1)), wanted)[0]
    except ARROW_ERRORS:
        return pa.scalar(None)


def respell(texts: pa.Array) -> pa.Array:
    """Spell each text as it comes out when it is read as a number or boolean and conformed back, or give null.

    So "1.50", "007" and "TRUE" give "1.5", "7" and "true".
    """
    texts = pc.utf8_lower(pc.utf8_trim_whitespace(texts))
    return pc.coalesce(
        _where_matching(texts, "^(true|false)$"),
        # As floats, long integers would merge with their neighbours.
        pc.replace_substring_regex(_where_matching(texts, r"^[+-]?\d+$"), r"^\+?(-?)0*(\d+)$", r"\1\2"),
        _where_matching(texts, _NUMBER).cast(pa.float64()).cast(_TEXT),
    )


def check_no_stray_words(name: str, array: pa.ChunkedArray, counted: tuple[pa.Array, pa.Array] | None = None) -> None:
    """Raise if a column is text only because of a few words among its numbers.

    `counted` is its distinct values and how often each occurs, if the caller has them.
    """
    if array.type != _TEXT:
        return
    values, counts = counted or array.drop_null().value_counts().flatten()
    # A few numbers beside a word, such as 1, 2, 3 and "more", are categories.
    if len(values) <= 5 or (number_count := (is_number := pc.match_substring_regex(values, _NUMBER)).true_count) < 5:
        return
    words = values.filter(pc.invert(is_number))
    if not words or _count_matching(values, _ZERO_PADDED_CODE) or _count_matching(words, _LETTERED_CODE) >= 3:
        return
    word_row_count = pc.sum(counts.filter(pc.invert(is_number))).as_py()
    word_share = word_row_count / (len(array) - array.null_count)
    is_measurement = number_count > 20 and (word_share <= 0.1 or len(words) <= 3)
    if is_measurement or word_row_count == 1 or word_share <= 0.02:
        row = first_true(pc.is_in(array, words))
        word = quote(array[row].as_py())
        raise NonNumericColumnError(
            f"The column {quote(name)} holds numbers, but has {word} in row {row}. Correct that value, or read the "
            f"file with missing_values=[{word}]. If the numbers are codes, encode the column with a LabelEncoder first."
        )


def _try_convert(array: pa.ChunkedArray, wanted: pa.DataType) -> pa.ChunkedArray | None:
    try:
        return _convert(array, wanted)
    except ARROW_ERRORS:
        return None


def _convert(array: pa.ChunkedArray, wanted: pa.DataType) -> pa.ChunkedArray:
    if wanted == _TEXT:
        return _write(array)
    if array.type == _TEXT and wanted != pa.large_binary():
        array = _read(array, wanted)
    if array.null_count == len(array):
        return pa.chunked_array([pa.nulls(len(array), wanted)])
    if _kind(array.type) != _kind(wanted):
        raise TypeError
    if ColumnType(wanted).is_numeric:
        return _narrow(array, wanted)
    converted = array.cast(wanted)
    # Arrow would make 2 true, and cut the time off a datetime.
    if not converted.cast(array.type).equals(array):
        raise ValueError
    return converted


def _kind(arrow_type: pa.DataType) -> object:
    """Values convert only within their kind: a date is no number, and a local time is no time in a zone."""
    if ColumnType(arrow_type).is_numeric or arrow_type == pa.bool_():
        return "number"
    if pa.types.is_timestamp(arrow_type) or pa.types.is_date(arrow_type):
        return "instant" if getattr(arrow_type, "tz", None) else "local"
    return _TEXT.id if arrow_type == pa.large_binary() else arrow_type.id


def _narrow(numbers: pa.ChunkedArray, wanted: pa.DataType) -> pa.ChunkedArray:
    try:
        narrowed = numbers.cast(wanted, safe=pa.types.is_integer(wanted))
    except pa.ArrowInvalid:
        return numbers
    return numbers if wanted == pa.float32() and pc.any(pc.is_inf(narrowed)).as_py() else narrowed


def _write(array: pa.ChunkedArray) -> pa.ChunkedArray:
    if pa.types.is_duration(array.type):
        raise TypeError
    texts = array.cast(_TEXT)
    return pc.replace_substring(texts, ".000000", "") if pa.types.is_temporal(array.type) else texts


def _read(texts: pa.ChunkedArray, wanted: pa.DataType) -> pa.ChunkedArray:
    """Parse text as the first type of the wanted kind that holds all of it."""
    texts = pc.utf8_trim_whitespace(texts)
    texts = pc.if_else(pc.is_in(pc.utf8_lower(texts), pa.array(_BLANKS, _TEXT)), None, texts)
    if pa.types.is_time(wanted):
        return pc.utf8_replace_slice(texts, 0, 0, "1970-01-01 ").cast(pa.timestamp("us")).cast(wanted)
    candidates = [pa.int64(), pa.float64(), pa.bool_()] if _kind(wanted) == "number" else [pa.timestamp("us")]
    for candidate in [wanted, *candidates][wanted == pa.float32() :]:
        try:
            return normalize(texts.cast(candidate))
        except ARROW_ERRORS:
            continue
    return texts


def _first_inconvertible_row(array: pa.ChunkedArray, wanted: pa.DataType) -> int:
    """Bisect, since Arrow does not say where a cast failed."""
    return bisect_left(range(len(array)), True, key=lambda row: _try_convert(array[: row + 1], wanted) is None)


def _where_matching(texts: pa.Array, pattern: str) -> pa.Array:
    return pc.if_else(pc.match_substring_regex(texts, pattern), texts, None)


def _count_matching(texts: pa.Array, pattern: str) -> int:
    return int(pc.match_substring_regex(texts, pattern).true_count)
