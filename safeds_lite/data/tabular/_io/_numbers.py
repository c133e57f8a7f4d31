"""Which text is numbers, and when reading it as numbers would lose something."""

import re

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from safeds_lite.data.tabular._io._text import content, offsets, present

_GROUP_MARKS = {".": ",", ",": "."}
_OTHER_GROUP_MARKS = "\u00a0\u202f\u2019'"  # no-break spaces, and Swiss apostrophes
_PATTERNS = {
    decimal: rf"^[+-]?(?:(?:[1-9][0-9]{{0,2}}(?:[{group}{_OTHER_GROUP_MARKS}][0-9]{{3}})+|[0-9]+)(?:[{decimal}][0-9]*)?"
    rf"|[{decimal}][0-9]+|(?i:inf|infinity))(?:[eE][+-]?[0-9]+)?$"
    for decimal, group in _GROUP_MARKS.items()
}
_EXACT_FLOAT_LIMIT = 2**53


class Numerals:
    """A column of text that may be numbers. `decimals` has each decimal mark under which it is."""

    def __init__(self, text: pa.Array, sample: list[str]) -> None:
        self.text = text
        self.decimals = {mark for mark in ".," if all(re.match(_PATTERNS[mark], value) for value in sample)}
        self._symbols = content(text).translate(None, b"0123456789") if self.decimals else b""
        self._is_grouped = self.has(_OTHER_GROUP_MARKS)
        # Arrow's own parser checks plain numbers, at a fraction of what a pattern costs.
        if self.has(",") or self._is_grouped or (self.has(".") and "," in self.decimals):
            self.decimals = {
                mark for mark in self.decimals if not pc.match_substring_regex(text, _PATTERNS[mark]).false_count
            }

    def has(self, characters: str) -> bool:
        """Tell whether any of the characters occurs in a value."""
        return any(character.encode() in self._symbols for character in characters)

    def plain(self, decimal: str) -> pa.Array:
        """Spell the numbers with a decimal point, and without groups or a plus in front."""
        text = self.text
        for mark in _GROUP_MARKS[decimal] + _OTHER_GROUP_MARKS:
            if self.has(mark):
                text = pc.replace_substring(text, mark, "")
        if decimal == "," and self.has(","):
            text = pc.replace_substring(text, ",", ".")
        return pc.replace_substring_regex(text, r"^\+([^+-])", r"\1") if self.has("+") else text

    def plain_where_valid(self, decimal: str) -> pa.Array:
        """Spell the numbers plainly, and put a word that no parser takes in place of all else."""
        plain = Numerals(self.text, []).plain(decimal)
        return pc.if_else(pc.match_substring_regex(self.text, _PATTERNS[decimal]), plain, "invalid")

    def to_numbers(self, decimal: str) -> pa.Array | None:
        """Read integers or floats, unless that would lose something."""
        if decimal not in self.decimals:
            return None
        text = self.plain(decimal)
        try:
            if self.has(decimal + "eEiI"):
                numbers = text.cast(pa.float64())
                is_lossy = self._has_codes(decimal) or _is_past_floats(text, numbers, self.has("eE"))
            else:
                numbers = _to_integers(text)
                is_lossy = self.has("+") and not self.has("-")  # as in telephone numbers
        except pa.ArrowInvalid:
            return None
        return None if is_lossy or _has_leading_zero(text) else numbers

    def _has_codes(self, decimal: str) -> bool:
        """Tell whether values such as 1e5 stand where nothing else looks like a measurement."""
        return self.has("eE") and not self.has(decimal) and not re.search(rb"(?i)e[+-]", content(self.text))


def _to_integers(text: pa.Array) -> pa.Array:
    try:
        return text.cast(pa.int64())
    except pa.ArrowInvalid:
        return text.cast(pa.uint64())


def _has_leading_zero(text: pa.Array) -> bool:
    """Look for values such as 007, -01.5 and 0x1F."""
    text = present(text)
    bounds = offsets(text)
    characters = np.frombuffer(text.buffers()[2], np.uint8)
    starts = bounds[:-1] + (characters.take(bounds[:-1], mode="clip") == ord("-"))
    zeros = starts[(characters.take(starts, mode="clip") == ord("0")) & (bounds[1:] - starts > 1)]
    following = characters[zeros + 1]
    return bool(((following != ord(".")) & (following != ord("e")) & (following != ord("E"))).any())


def _is_past_floats(text: pa.Array, floats: pa.Array, has_exponents: bool) -> bool:
    """Look for integers that a float would round, and for numbers that it would turn into infinity or zero."""
    sizes = np.abs(floats.to_numpy(zero_copy_only=False))
    if has_exponents and _any_match(text, sizes == 0, r"^[^eE]*[1-9]"):
        return True
    large = sizes >= _EXACT_FLOAT_LIMIT
    return _any_match(text, large, r"^-?\d+$") or _any_match(text, sizes == np.inf, r"\d")


def _any_match(text: pa.Array, among: np.ndarray, pattern: str) -> bool:
    return bool(among.any() and pc.match_substring_regex(text.filter(among), pattern).true_count)
