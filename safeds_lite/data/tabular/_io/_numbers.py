"""Which text is numbers, and when reading it as numbers would lose something."""

import re

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from safeds_lite.data.tabular._io._text import Characters

_GROUP_MARKS = {".": ",", ",": "."}
_OTHER_GROUP_MARKS = "\u00a0\u202f\u2019'"  # no-break spaces, and Swiss apostrophes
_MINUS = "\u2212"  # as Nordic locales write it
_PATTERNS = {
    decimal: rf"^[+{_MINUS}-]?(?:(?:[1-9][0-9]{{0,2}}(?:[{group}{_OTHER_GROUP_MARKS}][0-9]{{3}})+|[0-9]+)"
    rf"(?:[{decimal}][0-9]*)?|[{decimal}][0-9]+|(?i:inf|infinity))(?:[eE][+-]?[0-9]+)?$"
    for decimal, group in _GROUP_MARKS.items()
}
_COMPILED = {decimal: re.compile(pattern) for decimal, pattern in _PATTERNS.items()}
_EXACT_FLOAT_LIMIT = 2**53


def decimals_of(sample: list[str]) -> set[str]:
    """Give each decimal mark under which all of a few values are numbers."""
    return {mark for mark, pattern in _COMPILED.items() if all(map(pattern.match, sample))}


class Numerals:
    """A column of text whose first values are numbers. `decimals` has each decimal mark that may read it all."""

    def __init__(self, text: pa.Array, decimals: set[str]) -> None:
        self._text = text
        self._characters = Characters(text)
        self.has = self._characters.has
        # Arrow's own parser checks plain numbers later, at a fraction of what a pattern costs.
        if decimals and (self.has("," + _OTHER_GROUP_MARKS) or ("," in decimals and self.has("."))):
            decimals = {mark for mark in decimals if not self._matches(mark).false_count}
        self.decimals = decimals

    def to_numbers(self, decimal: str) -> pa.Array | None:
        """Read integers or floats, unless that would lose something."""
        if decimal not in self.decimals:
            return None
        text = self._plain(decimal)
        try:
            if self.has(decimal + "eEiI"):
                numbers = text.cast(pa.float64())
                # Arrow would take any text of the form nan(...) for a number.
                is_lossy = self.has("(") or self._has_codes(decimal) or self._is_past_floats(text, numbers)
            else:
                numbers = _to_integers(text)
                is_lossy = self.has("+") and not self.has("-" + _MINUS)  # as in telephone numbers
        except pa.ArrowInvalid:
            return None
        return None if is_lossy or _has_leading_zero(Characters(text)) else numbers

    def to_plain_text(self, decimal: str) -> pa.Array:
        """Spell the numbers for Arrow's parser, and put a word that it refuses in place of all else."""
        return pc.if_else(self._matches(decimal), self._plain(decimal), "invalid")

    def _matches(self, decimal: str) -> pa.Array:
        return pc.match_substring_regex(self._text, _PATTERNS[decimal])

    def _plain(self, decimal: str) -> pa.Array:
        """Spell the numbers with a decimal point, and without groups or a plus in front."""
        text = self._text
        for mark in filter(self.has, _GROUP_MARKS[decimal] + _OTHER_GROUP_MARKS):
            text = pc.replace_substring(text, mark, "")
        if decimal == "," and self.has(","):
            text = pc.replace_substring(text, ",", ".")
        if self.has(_MINUS):
            text = pc.replace_substring(text, _MINUS, "-")
        if self.has("+") and pc.starts_with(text, "+").true_count:
            text = pc.replace_substring_regex(text, r"^\+([^+-])", r"\1")
        return text

    def _has_codes(self, decimal: str) -> bool:
        """Tell whether values such as 1e5 stand where nothing else looks like a measurement."""
        return self.has("eE") and not self.has(decimal) and not re.search(rb"[eE][+-]", self._characters.content.data)

    def _is_past_floats(self, text: pa.Array, floats: pa.Array) -> bool:
        """Look for integers that a float would round, and for numbers that it would turn into infinity or zero."""
        if self._characters.lengths.max() < len(str(_EXACT_FLOAT_LIMIT)) and not self.has("eE"):
            return False
        sizes = np.abs(floats.to_numpy(zero_copy_only=False))
        suspects = [(sizes >= _EXACT_FLOAT_LIMIT, r"^-?\d+$"), (sizes == np.inf, r"\d"), (sizes == 0, r"^[^eE]*[1-9]")]
        return any(
            rows.any() and pc.match_substring_regex(text.filter(rows), sign).true_count for rows, sign in suspects
        )


def _to_integers(text: pa.Array) -> pa.Array:
    try:
        return text.cast(pa.int64())
    except pa.ArrowInvalid:
        return text.cast(pa.uint64())


def _has_leading_zero(characters: Characters) -> bool:
    """Look for values such as 007, -01.5 and 0x1F."""
    starts = characters.starts
    if characters.has("-"):
        starts = starts + (characters.at(starts) == ord("-"))
    is_zero = characters.at(starts) == ord("0")
    if not is_zero.any():
        return False
    seconds = starts + 1
    following = characters.at(seconds)
    is_padding = (following != ord(".")) & (following != ord("e")) & (following != ord("E"))
    return bool((is_zero & is_padding & (seconds < characters.ends)).any())
