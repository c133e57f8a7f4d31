from __future__ import annotations

import operator
from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING

import pyarrow as pa
import pyarrow.compute as pc

from safeds_lite._validation import check_count, quote
from safeds_lite.data.tabular.query._calendar import DATE, DATETIME, TIME
from safeds_lite.data.tabular.query._casting import read_all
from safeds_lite.data.tabular.query._operands import (
    Kernel,
    Namespace,
    Operand,
    UncomputableError,
    Values,
    as_integers,
    as_text,
    by_python,
    cast,
    is_constant,
    keep_if,
    redo_by_python,
)
from safeds_lite.data.tabular.query._parsing import keep_temporal, read_float, read_integer, read_temporal
from safeds_lite.data.tabular.typing._column_type import TEXT
from safeds_lite.exceptions import ArgumentValueError, LimitExceededError

if TYPE_CHECKING:
    from safeds_lite.data.tabular.query._cell import Cell

_MOST_BYTES = 2**32

# Arrow maps one character to one, so it gets these wrong: "ß" becomes "SS", and the small sigma depends on its place.
_SPECIAL_IN_UPPERCASE = r"[ßŉǰΐΰև\x{1E96}-\x{1E9A}\x{1F50}-\x{1FFC}\x{FB00}-\x{FB17}]"
_SPECIAL_IN_LOWERCASE = "[İΣ]"


class StringOperations(Namespace["Cell"]):
    """Operations on text, reached as `cell.str`. Arguments are plain text, never patterns. Positions count characters.

    >>> from safeds_lite.data.tabular.containers import Column
    >>> Column("a", ["12 kg", "heavy"]).transform(lambda cell: cell.str.remove_suffix(" kg").str.to_int()).to_list()
    [12, None]
    """

    _remedy = "cell.str works on text, and searches for text. Convert other values with cast(ColumnType.string())."

    def contains(self, substring: str | Cell | None) -> Cell:
        """Tell whether the substring occurs."""
        return self._with_text("contains", pc.match_substring, operator.contains, pa.bool_(), substring)

    def starts_with(self, prefix: str | Cell | None) -> Cell:
        """Tell whether the text begins with the prefix."""
        return self._with_text("starts_with", pc.starts_with, str.startswith, pa.bool_(), prefix)

    def ends_with(self, suffix: str | Cell | None) -> Cell:
        """Tell whether the text ends with the suffix."""
        return self._with_text("ends_with", pc.ends_with, str.endswith, pa.bool_(), suffix)

    def index_of(self, substring: str | Cell | None) -> Cell:
        """Find where the substring first occurs. The result is missing if it does not."""
        found = self._with_text("index_of", _find, str.find, pa.int64(), substring)
        return found._compute("str.index_of", self._remedy, _unless_negative, found)

    def length(self, *, optimize_for_ascii: bool = False) -> Cell:
        """Count the characters. `optimize_for_ascii` counts bytes, which is faster and the same for ASCII text."""
        count = pc.binary_length if optimize_for_ascii else pc.utf8_length
        return self._apply("str.length", lambda text: cast(count(text), pa.uint32()))

    def pad_start(self, length: int, *, character: str = " ") -> Cell:
        """Put a character in front until the text has at least this length."""
        return self._pad("pad_start", pc.utf8_lpad, length, character)

    def pad_end(self, length: int, *, character: str = " ") -> Cell:
        """Append a character until the text has at least this length."""
        return self._pad("pad_end", pc.utf8_rpad, length, character)

    def remove_prefix(self, prefix: str | Cell | None) -> Cell:
        """Remove the prefix where the text has it."""
        return self._with_text("remove_prefix", _remove_prefix, str.removeprefix, TEXT, prefix)

    def remove_suffix(self, suffix: str | Cell | None) -> Cell:
        """Remove the suffix where the text has it."""
        return self._with_text("remove_suffix", _remove_suffix, str.removesuffix, TEXT, suffix)

    def repeat(self, count: int | Cell | None) -> Cell:
        """Repeat the text. The results may take up to 4 GiB."""
        _check_constant_count("count", count)
        return self._apply("str.repeat", _repeat, count)

    def replace_all(self, old: str | Cell | None, new: str | Cell | None) -> Cell:
        """Replace every occurrence of `old`."""
        return self._with_text("replace_all", _replace, str.replace, TEXT, old, new)

    def reverse(self) -> Cell:
        """Put the characters in the opposite order."""
        return self._apply("str.reverse", pc.utf8_reverse)

    def slice(self, *, start: int | Cell | None = 0, length: int | Cell | None = None) -> Cell:
        """Take `length` characters, or all that follow. A negative `start` counts from the end."""
        _check_constant_count("length", length)
        return self._apply("str.slice", _slice, start, length)

    def strip(self, *, characters: str | Cell | None = None) -> Cell:
        """Remove whitespace, or any of the given characters, from both ends."""
        return self._strip("strip", "utf8_trim", str.strip, characters)

    def strip_start(self, *, characters: str | Cell | None = None) -> Cell:
        """Remove whitespace, or any of the given characters, from the start."""
        return self._strip("strip_start", "utf8_ltrim", str.lstrip, characters)

    def strip_end(self, *, characters: str | Cell | None = None) -> Cell:
        """Remove whitespace, or any of the given characters, from the end."""
        return self._strip("strip_end", "utf8_rtrim", str.rstrip, characters)

    def to_lowercase(self) -> Cell:
        """Convert to small letters, as `str.lower` does."""
        return self._apply("str.to_lowercase", partial(_change_case, "lower", _SPECIAL_IN_LOWERCASE))

    def to_uppercase(self) -> Cell:
        """Convert to capital letters, as `str.upper` does."""
        return self._apply("str.to_uppercase", partial(_change_case, "upper", _SPECIAL_IN_UPPERCASE))

    def to_float(self) -> Cell:
        """Read a number such as "-1.5e3". Other text becomes missing."""
        return self._apply("str.to_float", read_float)

    def to_int(self, *, base: int | Cell | None = 10) -> Cell:
        """Read a whole number in a base from 2 to 36. Other text, and a number beyond 64 bits, becomes missing."""
        return self._apply("str.to_int", lambda text, bases: read_integer(text, as_integers(bases)), base)

    def to_date(self, *, format: str | None = "iso") -> Cell:
        """Read a date in ISO 8601, or in a format such as "{D}.{M}.{Y}".

        Other text becomes missing, as does a day that the calendar lacks. With `format=None` it raises instead.
        Dates, such as those that `from_csv_file` has recognized, stay as they are.
        """
        return self._to_temporal("to_date", DATE, format)

    def to_datetime(self, *, format: str | None = "iso") -> Cell:
        """Read a datetime, as `to_date` reads a date. Values with an offset come back in UTC, others in no zone."""
        return self._to_temporal("to_datetime", DATETIME, format)

    def to_time(self, *, format: str | None = "iso") -> Cell:
        """Read a time of day, as `to_date` reads a date."""
        return self._to_temporal("to_time", TIME, format)

    def _accept(self, values: Values) -> Values:
        return as_text(values)

    def _with_text(
        self, name: str, kernel: Kernel, method: Callable[..., object], result_type: pa.DataType, *arguments: object
    ) -> Cell:
        """Use Arrow's kernel where it applies, which is to constant arguments, and else Python's method."""

        def run(text: Values, *others: Values) -> Values:
            others = tuple(map(as_text, others))
            if all(is_constant(other) and other.is_valid for other in others):
                return kernel(text, *(other.as_py() for other in others))
            return by_python(method, result_type, text, *others)

        return self._apply(f"str.{name}", run, *arguments)

    def _pad(self, name: str, kernel: Kernel, length: int, character: str) -> Cell:
        check_count("length", length)
        if not isinstance(character, str) or len(character) != 1:
            raise ArgumentValueError(f"character must be a single character, but is {quote(character)}.")

        def run(text: pa.ChunkedArray) -> Values:
            _check_size(len(text) * length)
            return kernel(text, length, character)

        return self._apply(f"str.{name}", run)

    def _strip(self, name: str, kernel_name: str, method: Callable[..., str], characters: object) -> Cell:
        if characters is None:
            return self._apply(f"str.{name}", getattr(pc, f"{kernel_name}_whitespace"))
        stripped = self._with_text(name, getattr(pc, kernel_name), method, TEXT, characters)
        if not isinstance(characters, Operand):
            return stripped
        return stripped.first_not_none([stripped, self._strip(name, kernel_name, method, None)])

    def _to_temporal(self, name: str, arrow_type: pa.DataType, format: str | None) -> Cell:
        def read(values: Values) -> Values:
            if pa.types.is_temporal(values.type):
                return keep_temporal(arrow_type, format, values)
            text = as_text(values)
            return read_all(arrow_type, text) if format is None else read_temporal(arrow_type, format, text)

        return self._cell._compute(f"str.{name}", self._remedy, read, self._cell)


def _check_constant_count(name: str, count: object) -> None:
    if count is not None and not isinstance(count, Operand):
        check_count(name, count)


def _as_counts(values: Values) -> Values:
    counts = as_integers(values)
    if (least := pc.min(counts).as_py() or 0) < 0:
        raise UncomputableError(f"A count or length must be at least 0, but one is {least}.")
    return counts


def _check_size(byte_count: float) -> None:
    if byte_count > _MOST_BYTES:
        raise LimitExceededError(
            f"The text would take {byte_count:,.0f} bytes, and the limit is {_MOST_BYTES:,}. Make it shorter."
        )


def _is_ascii(text: pa.ChunkedArray) -> bool:
    return bool(pc.all(pc.string_is_ascii(text), min_count=0).as_py())


def _find(text: pa.ChunkedArray, substring: str) -> Values:
    # Arrow counts bytes, not characters.
    is_wide = pc.invert(pc.string_is_ascii(text))
    return redo_by_python(pc.find_substring(text, substring), is_wide, operator.methodcaller("find", substring), text)


def _unless_negative(positions: Values) -> Values:
    return cast(pc.if_else(pc.less(positions, 0), None, positions), pa.uint32())


def _remove_prefix(text: pa.ChunkedArray, prefix: str) -> Values:
    return pc.if_else(pc.starts_with(text, prefix), pc.utf8_slice_codeunits(text, len(prefix)), text)


def _remove_suffix(text: pa.ChunkedArray, suffix: str) -> Values:
    return pc.if_else(pc.ends_with(text, suffix), pc.utf8_slice_codeunits(text, 0, -len(suffix) or None), text)


def _replace(text: pa.ChunkedArray, old: str, new: str) -> Values:
    # Arrow never returns from a search for the empty string.
    return pc.replace_substring(text, old, new) if old else by_python(lambda each: each.replace("", new), TEXT, text)


def _repeat(text: Values, count: Values) -> Values:
    counts = _as_counts(count)
    _check_size(pc.sum(pc.multiply(pc.binary_length(text), cast(counts, pa.float64(), safe=False))).as_py() or 0)
    return keep_if(pc.is_valid(counts), pc.binary_repeat(text, pc.coalesce(counts, 0)))


def _slice(text: Values, start: Values, length: Values) -> Values:
    # No text is longer than this, and Arrow's sums of such bounds cannot overflow.
    start = pc.max_element_wise(
        pc.min_element_wise(as_integers(start), _MOST_BYTES, skip_nulls=False), -_MOST_BYTES, skip_nulls=False
    )
    length = pc.min_element_wise(_as_counts(length), _MOST_BYTES * 2)
    if is_constant(start) and is_constant(length) and start.is_valid:
        return pc.utf8_slice_codeunits(text, start.as_py(), _stop(start.as_py(), length.as_py()))
    return by_python(lambda each, first, count: each[first : _stop(first, count)], TEXT, text, start, length)


def _stop(start: int, length: int) -> int | None:
    return None if start < 0 <= start + length or length > _MOST_BYTES else start + length


def _change_case(case: str, special: str, text: pa.ChunkedArray) -> Values:
    if _is_ascii(text):
        return pc.call_function(f"ascii_{case}", [text])
    changed = pc.call_function(f"utf8_{case}", [text])
    return redo_by_python(changed, pc.match_substring_regex(text, special), getattr(str, case), text)
