"""The rule that types a column of a CSV file by all of its values, without loss."""

from collections.abc import Iterable

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from safeds_lite._validation import quote
from safeds_lite.data.tabular._io._csv_layout import Layout
from safeds_lite.data.tabular._io._csv_quotes import SPACES
from safeds_lite.data.tabular._io._formulas import unescape
from safeds_lite.data.tabular._io._numbers import Numerals, decimals_of
from safeds_lite.data.tabular._io._text import TEXT, Characters, blank_out
from safeds_lite.data.tabular._io._values import candidates_for, first_misfit, infer, parse
from safeds_lite.data.tabular.typing import ColumnType
from safeds_lite.exceptions import FileFormatError

MARKERS = frozenset(
    [
        *("?", "NA", "na", "N/A", "n/a", "N.A.", "n.a.", "#N/A", "#NA", "<NA>", "NaT", "\\N"),
        *("NaN", "nan", "NAN", "-NaN", "-nan", "NULL", "Null", "null", "None", "none"),
    ]
)
_IN_EVERY_MARKER = "?Nn"
_SAMPLE_SIZE = 8


class RawColumn:
    """`text` is a column as it is written. In `values`, the markers that may be text elsewhere are missing."""

    def __init__(
        self, position: int, name: str, text: pa.Array, wanted: ColumnType | None, markers: frozenset[str]
    ) -> None:
        self.position, self.name, self.wanted = position, name, wanted
        self.text = self.values = text
        head = (value.strip(SPACES) for value in text[:_SAMPLE_SIZE].to_pylist() if value)
        sample = [value for value in head if value and value not in markers]
        # One word settles that a column is text, which saves looking at the rest.
        if wanted or not sample or decimals_of(sample) or candidates_for(sample[0]):
            self.values = _without_markers(text, markers)
            sample = sample or self.values.drop_null()[:_SAMPLE_SIZE].to_pylist()
        may_be_numbers = sample and (wanted is None or wanted.is_numeric)
        self.numerals = Numerals(self.values, decimals_of(sample) if may_be_numbers else set())
        self.candidates = candidates_for(sample[0]) if sample and not self.numerals.decimals else []


class Typist:
    """Types the columns of one file, which share a decimal mark."""

    def __init__(self, layout: Layout, decimal: str | None, columns: Iterable[RawColumn]) -> None:
        self._layout, self._decimal = layout, decimal
        # The marks that some column leaves no doubt about.
        self._shown = {min(column.numerals.decimals) for column in columns if len(column.numerals.decimals) == 1}

    def convert(self, column: RawColumn) -> pa.Array:
        """Give the column in the type that the user wants, or else in the one that holds all of its values."""
        if column.wanted:
            return self._convert_to(column, column.wanted)
        if column.text.null_count == len(column.text):
            return pa.nulls(len(column.text))
        if not column.numerals.decimals:
            typed = infer(column.values, column.candidates)
        elif decimal := self._decimal_of(column.numerals):
            typed = column.numerals.to_numbers(decimal)
        elif self._layout.separator == ",":
            typed = None
        else:
            raise self._ambiguity_error(column)
        return unescape(column.text) if typed is None else typed

    def _convert_to(self, column: RawColumn, wanted: ColumnType) -> pa.Array:
        if wanted in (ColumnType.string(), ColumnType.binary()):
            return unescape(column.text).cast(wanted._arrow)
        values = column.values
        if wanted.is_numeric:
            decimal = self._decimal_of(column.numerals)
            if not decimal and column.numerals.decimals:
                raise self._ambiguity_error(column)
            values = column.numerals.to_plain_text(decimal or ".")
        try:
            return parse(values, wanted._arrow)
        except pa.ArrowInvalid:
            value = column.text[first_misfit(values, wanted._arrow)].as_py()
        remedy = f"Pass missing_values=[{quote(value)}] if it stands for none, or change column_types."
        raise self._error(column, value, f"which is no {wanted}. {remedy}")

    def _decimal_of(self, numerals: Numerals) -> str | None:
        """Choose the mark that the user, the column or the rest of the file calls for; or none if in doubt."""
        separator, shown = self._layout.separator, self._shown
        if self._decimal:
            return self._decimal
        if not numerals.has(".,"):
            return "."
        if separator == ",":
            # Here "1,5" may as well be a list, so only the user can ask for decimal commas.
            return "." if not numerals.has(",") or "." in numerals.decimals & shown else None
        if len(numerals.decimals) == 1:
            return min(numerals.decimals)
        # Other columns make a mark one of thousands only where that is the custom for the separator.
        usual = "," if separator == ";" else "."
        if len(shown) == 1 and (numerals.has(min(shown)) or usual in shown):
            return min(shown)
        return None if shown or separator == ";" or numerals.has(",") else "."

    def _ambiguity_error(self, column: RawColumn) -> FileFormatError:
        value = column.text.filter(pc.match_substring_regex(column.values, "[.,]"))[0].as_py()
        problem = 'whose mark may set off decimals or thousands. Pass decimal="." or decimal=",".'
        return self._error(column, value, problem)

    def _error(self, column: RawColumn, value: str, problem: str) -> FileFormatError:
        where = f"has {quote(value)} in the column {quote(column.name)}"
        return self._layout.error_at(column.position, value, f"{where}, {problem}")


def without(text: pa.Array, markers: Iterable[str]) -> pa.Array:
    """Make each of the markers missing."""
    return blank_out(text, pc.is_in(text, pa.array(markers, TEXT)))


def _without_markers(text: pa.Array, markers: frozenset[str]) -> pa.Array:
    """Make markers and empty text missing, and strip the spaces that mean nothing outside text."""
    characters = Characters(text)
    if characters.has_at_an_end(SPACES):
        text = pc.utf8_trim(text, SPACES)
    elif np.count_nonzero(characters.lengths) + text.null_count == len(text) and not characters.has(_IN_EVERY_MARKER):
        return text
    return without(text, ["", *markers])
