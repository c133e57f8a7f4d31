from __future__ import annotations

import operator
import re
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from typing import TYPE_CHECKING, Literal

import numpy as np
import pandas as pd

from safeds_lite._docs import documented
from safeds_lite._validation import check_count, quote
from safeds_lite.data.tabular.query._formats import keep_temporal, read
from safeds_lite.data.tabular.query._operands import (
    Namespace,
    Operand,
    UncomputableError,
    as_integers,
    as_text,
    by_python,
    cast_cells,
    with_gaps,
)
from safeds_lite.data.tabular.typing._arrow import run_kernel
from safeds_lite.data.tabular.typing._cast import DECIMAL, convert
from safeds_lite.data.tabular.typing._column_type import (
    BOOLEAN,
    DATE,
    DATETIME,
    FLOAT64,
    INT64,
    STRING,
    TIME,
    ColumnType,
    type_of,
)
from safeds_lite.data.tabular.typing._floats import to_floats, to_numbers
from safeds_lite.data.tabular.typing._values import missing_in
from safeds_lite.exceptions import ArgumentValueError, LimitExceededError

if TYPE_CHECKING:
    from safeds_lite.data.tabular.query._cell import Cell

_MOST_BYTES = 2**32
_DIGITS = "0123456789abcdefghijklmnopqrstuvwxyz"

# pandas maps one character to one, so it gets these wrong: "ß" becomes "SS", and the small sigma depends on its place.
_SPECIAL_IN_UPPERCASE = "[ßŉǰ\u0390\u03b0և\u1e96-\u1e9a\u1f50-\u1ffc\ufb00-\ufb17]"
_SPECIAL_IN_LOWERCASE = "[İΣ]"

_TEXTS = {
    "text": "The text to look for, or a cell of text. Case matters.",
    "padded_length": "The least number of characters. Longer text stays as it is. The results may take up to 4 GiB.",
    "characters": "The characters to remove, in any order. By default whitespace.",
    "format": """Text such as "{D}.{M}.{Y}", with the specifiers of `DatetimeOperations.to_string`, or "iso" for
        ISO 8601. None also reads ISO 8601, but raises for other text.

        `{Y}` needs four digits, and `{Y99}` means 1970 to 2069. A part that the format lacks is the first of its
        kind, such as January. Parts that contradict each other, such as a wrong weekday, give a missing value. Digits
        beyond the microsecond are dropped.

        Values that `Table.from_csv_file` has typed already stay as they are. For those, a format that starts with the
        year and has another order than ISO 8601, such as "{Y}-{D}-{M}", raises.""",
}


@documented(_TEXTS)
class StringOperations(Namespace["Cell"]):
    """Operations on text, reached as `cell.str`. Arguments are plain text, never patterns. Positions count characters.

    Parameters
    ----------
    cell
        A cell of text.

    Examples
    --------
    >>> from safeds_lite import Column
    >>> Column("a", ["12 kg", "heavy"]).transform(lambda cell: cell.str.remove_suffix(" kg").str.to_int()).to_list()
    [12, None]
    """

    _remedy = "cell.str works on text, and searches for text. Convert other values with cast(ColumnType.string())."

    def contains(self, substring: str | Cell | None) -> Cell:
        """Tell whether the substring occurs.

        Parameters
        ----------
        substring
            $text

        Examples
        --------
        >>> from safeds_lite import Column
        >>> Column("a", ["a.b", "acb"]).transform(lambda cell: cell.str.contains(".")).to_list()
        [True, False]
        """
        return self._with_text("contains", operator.contains, BOOLEAN, substring)

    def starts_with(self, prefix: str | Cell | None) -> Cell:
        """Tell whether the text begins with the prefix.

        Parameters
        ----------
        prefix
            $text

        Examples
        --------
        >>> from safeds_lite import Column
        >>> Column("a", ["no-1", "se-2"]).transform(lambda cell: cell.str.starts_with("no")).to_list()
        [True, False]
        """
        return self._with_text("starts_with", str.startswith, BOOLEAN, prefix)

    def ends_with(self, suffix: str | Cell | None) -> Cell:
        """Tell whether the text ends with the suffix.

        Parameters
        ----------
        suffix
            $text

        Examples
        --------
        >>> from safeds_lite import Column
        >>> Column("a", ["a.csv", "a.CSV"]).transform(lambda cell: cell.str.ends_with(".csv")).to_list()
        [True, False]
        """
        return self._with_text("ends_with", str.endswith, BOOLEAN, suffix)

    def index_of(self, substring: str | Cell | None) -> Cell:
        """Find where the substring first occurs, counted from 0. The result is missing if it does not occur.

        Parameters
        ----------
        substring
            $text

        Examples
        --------
        >>> from safeds_lite import Column
        >>> Column("a", ["no-1", "none"]).transform(lambda cell: cell.str.index_of("-")).to_list()
        [2, None]
        """
        found = self._with_text("index_of", str.find, INT64, substring)
        return self._run("str.index_of", _unless_negative, found)

    def length(self, *, optimize_for_ascii: bool = False) -> Cell:
        """Count the characters.

        Parameters
        ----------
        optimize_for_ascii
            Whether to count bytes, which is faster and the same for ASCII text.

        Examples
        --------
        >>> from safeds_lite import Column
        >>> Column("a", ["Tromsø", ""]).transform(lambda cell: cell.str.length()).to_list()
        [6, 0]
        """
        kernel = "binary_length" if optimize_for_ascii else "utf8_length"
        return self._apply("str.length", lambda text: convert(run_kernel(kernel, text), ColumnType.uint32()))

    def pad_start(self, length: int, *, character: str = " ") -> Cell:
        """Put a character in front until the text has at least this length.

        Parameters
        ----------
        length
            $padded_length
        character
            The one character to pad with.

        Examples
        --------
        >>> from safeds_lite import Column
        >>> Column("a", ["7", "1234"]).transform(lambda cell: cell.str.pad_start(3, character="0")).to_list()
        ['007', '1234']
        """
        return self._pad("pad_start", "left", length, character)

    def pad_end(self, length: int, *, character: str = " ") -> Cell:
        """Append a character until the text has at least this length.

        Parameters
        ----------
        length
            $padded_length
        character
            The one character to pad with.

        Examples
        --------
        >>> from safeds_lite import Column
        >>> Column("a", ["a"]).transform(lambda cell: cell.str.pad_end(3, character=".")).to_list()
        ['a..']
        """
        return self._pad("pad_end", "right", length, character)

    def remove_prefix(self, prefix: str | Cell | None) -> Cell:
        """Remove the prefix where the text has it.

        Parameters
        ----------
        prefix
            $text

        Examples
        --------
        >>> from safeds_lite import Column
        >>> Column("a", ["$5", "6"]).transform(lambda cell: cell.str.remove_prefix("$")).to_list()
        ['5', '6']
        """
        return self._with_text("remove_prefix", str.removeprefix, STRING, prefix)

    def remove_suffix(self, suffix: str | Cell | None) -> Cell:
        """Remove the suffix where the text has it.

        Parameters
        ----------
        suffix
            $text

        Examples
        --------
        >>> from safeds_lite import Column
        >>> Column("a", ["5 kg", "6"]).transform(lambda cell: cell.str.remove_suffix(" kg")).to_list()
        ['5', '6']
        """
        return self._with_text("remove_suffix", str.removesuffix, STRING, suffix)

    def repeat(self, count: int | Cell | None) -> Cell:
        """Repeat the text. The results may take up to 4 GiB.

        Parameters
        ----------
        count
            How often, from 0 up: a whole number, or a cell of them.

        Examples
        --------
        >>> from safeds_lite import Column
        >>> Column("a", ["ab"]).transform(lambda cell: cell.str.repeat(2)).to_list()
        ['abab']
        """
        _check_constant_count("count", count)
        return self._apply("str.repeat", _repeat, count)

    def replace_all(self, old: str | Cell | None, new: str | Cell | None) -> Cell:
        """Replace every occurrence of some text.

        Parameters
        ----------
        old
            $text
        new
            The text to put in its place, or a cell of text.

        Examples
        --------
        >>> from safeds_lite import Column
        >>> Column("a", ["1.200.000"]).transform(lambda cell: cell.str.replace_all(".", "")).to_list()
        ['1200000']
        """
        return self._with_text("replace_all", str.replace, STRING, old, new)

    def reverse(self) -> Cell:
        """Put the characters in the opposite order."""
        return self._apply("str.reverse", partial(run_kernel, "utf8_reverse"))

    def slice(self, *, start: int | Cell | None = 0, length: int | Cell | None = None) -> Cell:
        """Take a part of the text.

        Parameters
        ----------
        start
            The position of its first character, from 0. A negative one counts from the end.
        length
            The most characters to take. By default all that follow.

        Examples
        --------
        >>> from safeds_lite import Column
        >>> Column("a", ["2024-02-29"]).transform(lambda cell: cell.str.slice(start=5, length=2)).to_list()
        ['02']
        """
        _check_constant_count("length", length)
        return self._apply("str.slice", _slice, start, length)

    def strip(self, *, characters: str | Cell | None = None) -> Cell:
        """Remove whitespace, or any of the given characters, from both ends.

        Parameters
        ----------
        characters
            $characters

        Examples
        --------
        >>> from safeds_lite import Column
        >>> Column("a", [" a b "]).transform(lambda cell: cell.str.strip()).to_list()
        ['a b']
        """
        return self._strip("strip", str.strip, characters)

    def strip_start(self, *, characters: str | Cell | None = None) -> Cell:
        """Remove whitespace, or any of the given characters, from the start.

        Parameters
        ----------
        characters
            $characters

        Examples
        --------
        >>> from safeds_lite import Column
        >>> Column("a", ["0070"]).transform(lambda cell: cell.str.strip_start(characters="0")).to_list()
        ['70']
        """
        return self._strip("strip_start", str.lstrip, characters)

    def strip_end(self, *, characters: str | Cell | None = None) -> Cell:
        """Remove whitespace, or any of the given characters, from the end.

        Parameters
        ----------
        characters
            $characters

        Examples
        --------
        >>> from safeds_lite import Column
        >>> Column("a", ["yes!?"]).transform(lambda cell: cell.str.strip_end(characters="?!")).to_list()
        ['yes']
        """
        return self._strip("strip_end", str.rstrip, characters)

    def to_lowercase(self) -> Cell:
        """Convert to small letters, as `str.lower` does."""
        return self._apply("str.to_lowercase", partial(_change_case, "lower", _SPECIAL_IN_LOWERCASE))

    def to_uppercase(self) -> Cell:
        """Convert to capital letters, as `str.upper` does."""
        return self._apply("str.to_uppercase", partial(_change_case, "upper", _SPECIAL_IN_UPPERCASE))

    def to_float(self) -> Cell:
        """Read a number such as "-1.5e3". Other text becomes missing.

        Examples
        --------
        >>> from safeds_lite import Column
        >>> Column("a", ["-1.5e3", "many"]).transform(lambda cell: cell.str.to_float()).to_list()
        [-1500.0, None]
        """
        return self._apply("str.to_float", _read_floats)

    def to_int(self, *, base: int | Cell | None = 10) -> Cell:
        """Read a whole number. Other text, and a number beyond 64 bits, becomes missing.

        Parameters
        ----------
        base
            From 2 to 36. Letters stand for the digits from 10 on.

        Examples
        --------
        >>> from safeds_lite import Column
        >>> Column("a", ["-12", "1.5"]).transform(lambda cell: cell.str.to_int()).to_list()
        [-12, None]
        """
        return self._apply("str.to_int", _read_integers, base)

    def to_date(self, *, format: str | None = "iso") -> Cell:
        """Read a date. Other text becomes missing, as does a day that the calendar lacks.

        Parameters
        ----------
        format
            $format

        Examples
        --------
        >>> from safeds_lite import Column
        >>> days = Column("a", ["29.02.2024", "30.02.2024"])
        >>> days.transform(lambda cell: cell.str.to_date(format="{D}.{M}.{Y}")).to_list()
        [datetime.date(2024, 2, 29), None]
        """
        return self._to_temporal("to_date", DATE, format)

    def to_datetime(self, *, format: str | None = "iso") -> Cell:
        """Read a datetime. Other text becomes missing, and a date counts as its midnight.

        Values with an offset from UTC come back in UTC, and others in no zone. A column that mixes both raises.

        Parameters
        ----------
        format
            $format

        Examples
        --------
        >>> from safeds_lite import Column
        >>> Column("a", ["2024-02-29 16:05"]).transform(lambda cell: cell.str.to_datetime()).to_list()
        [datetime.datetime(2024, 2, 29, 16, 5)]
        """
        return self._to_temporal("to_datetime", DATETIME, format)

    def to_time(self, *, format: str | None = "iso") -> Cell:
        """Read a time of day. Other text becomes missing.

        Parameters
        ----------
        format
            $format

        Examples
        --------
        >>> from safeds_lite import Column
        >>> Column("a", ["4 PM"]).transform(lambda cell: cell.str.to_time(format="{h12} {AM/PM}")).to_list()
        [datetime.time(16, 0)]
        """
        return self._to_temporal("to_time", TIME, format)

    def _accept(self, values: pd.Series) -> pd.Series:
        return as_text(values)

    def _with_text(self, name: str, method: Callable[..., object], result_type: ColumnType, *arguments: object) -> Cell:
        """Use pandas's method of the same name as Python's. It takes only constants, and mishandles empty ones."""

        def run(text: pd.Series, *others: pd.Series) -> pd.Series:
            others = tuple(map(as_text, others))
            if any(len(other) != 1 or missing_in(other) for other in others) or others[0].array[0] == "":
                return by_python(method, result_type, text, *others)
            options = {"regex": False} if name == "contains" else {}
            result = getattr(text.str, method.__name__)(*(other.array[0] for other in others), **options)
            return with_gaps(result, missing_in(text)) if result_type == BOOLEAN else convert(result, result_type)

        return self._apply(f"str.{name}", run, *arguments)

    def _pad(self, name: str, side: Literal["left", "right"], length: int, character: str) -> Cell:
        check_count("length", length)
        if not isinstance(character, str) or len(character) != 1:
            raise ArgumentValueError(f"character must be a single character, but is {quote(character)}.")

        def run(text: pd.Series) -> pd.Series:
            _check_size(len(text) * length)
            return text.str.pad(length, side, character)

        return self._apply(f"str.{name}", run)

    def _strip(self, name: str, method: Callable[..., str], characters: object) -> Cell:
        if characters is None:
            return self._apply(f"str.{name}", lambda text: getattr(text.str, method.__name__)())
        stripped = self._with_text(name, method, STRING, characters)
        if not isinstance(characters, Operand):
            return stripped
        return stripped.first_not_none([stripped, self._strip(name, method, None)])

    def _to_temporal(self, name: str, column_type: ColumnType, format: str | None) -> Cell:
        def run(values: pd.Series) -> pd.Series:
            if type_of(values).is_temporal:
                return keep_temporal(format, column_type, values)
            result = read("iso" if format is None else format, column_type, as_text(values))
            if format is None:
                cast_cells(values[result.isna()], column_type)  # raises for what was not read
            return result

        return self._run(f"str.{name}", run, self._cell)


def _check_constant_count(name: str, count: object) -> None:
    if count is not None and not isinstance(count, Operand):
        check_count(name, count)


def _as_counts(values: pd.Series) -> pd.Series:
    counts = as_integers(values)
    if (counts < 0).any():
        raise UncomputableError(f"A count or length must be at least 0, but one is {counts.min()}.")
    return counts


def _check_size(byte_count: float) -> None:
    if byte_count > _MOST_BYTES:
        raise LimitExceededError(
            f"The text would take {byte_count:,.0f} bytes, and the limit is {_MOST_BYTES:,}. Make it shorter."
        )


def _unless_negative(positions: pd.Series) -> pd.Series:
    numbers = positions.to_numpy(np.int64, na_value=-1)
    return with_gaps(numbers.astype(np.uint32), numbers < 0)


def _repeat(text: pd.Series, count: pd.Series) -> pd.Series:
    counts = _as_counts(count)
    _check_size(np.nansum(to_floats(run_kernel("binary_length", text)) * to_floats(counts)))
    return with_gaps(run_kernel("binary_repeat", text, counts.fillna(0)), missing_in(counts))


def _slice(text: pd.Series, start: pd.Series, length: pd.Series) -> pd.Series:
    # No text is longer than this, and sums of such bounds cannot overflow.
    start = as_integers(start).clip(-_MOST_BYTES, _MOST_BYTES)
    length = _as_counts(length).fillna(2 * _MOST_BYTES).clip(upper=2 * _MOST_BYTES)
    if len(start) == len(length) == 1 and not start.hasnans:
        return text.str[_to_slice(int(start.iloc[0]), int(length.iloc[0]))]
    return by_python(lambda each, *bounds: each[_to_slice(*bounds)], STRING, text, start, length)


def _to_slice(start: int, length: int) -> slice:
    return slice(start, None if start < 0 <= start + length or length > _MOST_BYTES else start + length)


def _change_case(case: str, special: str, text: pd.Series) -> pd.Series:
    if to_numbers(run_kernel("string_is_ascii", text), gap=True).all():
        return run_kernel(f"ascii_{case}", text)
    changed, is_special = run_kernel(f"utf8_{case}", text), text.str.contains(special)
    changed[is_special] = by_python(getattr(str, case), STRING, text[is_special]).array
    return changed


def _read_floats(text: pd.Series) -> pd.Series:
    with suppress(ValueError):
        return convert(text, FLOAT64)
    return convert(text.where(text.str.fullmatch(f"{DECIMAL}|[+-]?(inf|infinity)", case=False)), FLOAT64)


def _read_integers(text: pd.Series, base: pd.Series) -> pd.Series:
    bases = as_integers(base)
    if (to_numbers(bases) == 10).all():
        with suppress(ValueError):  # for a number beyond 64 bits
            return convert(text, INT64)
    return by_python(_read_integer, INT64, text, bases)


def _read_integer(text: str, base: int) -> int | None:
    if not 2 <= base <= len(_DIGITS):
        raise UncomputableError(f"The base must be from 2 to {len(_DIGITS)}, but is {base}.")
    if not re.fullmatch(f"(?ai)[+-]?[{_DIGITS[:base]}]{{1,1000}}", text):
        return None
    number = int(text, base)
    return number if -(2**63) <= number < 2**63 else None
