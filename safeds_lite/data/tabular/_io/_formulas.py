"""The apostrophe that keeps a spreadsheet from running text as a formula."""

import pyarrow as pa
import pyarrow.compute as pc

from safeds_lite.data.tabular._io._text import Characters, concatenate

# Apostrophes that are there already count as part of a formula, so that reading takes off just the one we added.
_FORMULA = r"(?s)'*[\s\pZ]*(?:=|[+-].*[^\d\s.,-]|[+-].*\d.*-|@.*[(|])"
_SCIENTIFIC_NUMBER = r"^'*[+-][\d.]+[eE][+-]?\d+$"


def escape(text: pa.Array) -> pa.Array:
    """Put an apostrophe before each formula."""
    if not Characters(text).has("=+-@"):
        return text
    return pc.if_else(_is_formula(text, "^"), concatenate("'", text), text)


def unescape(text: pa.Array) -> pa.Array:
    """Take the apostrophe off each formula."""
    if not Characters(text).has_at_an_end("'"):
        return text
    return pc.if_else(_is_formula(text, "^'"), pc.utf8_slice_codeunits(text, 1), text)


def _is_formula(text: pa.Array, prefix: str) -> pa.Array:
    matches = pc.match_substring_regex(text, prefix + _FORMULA)
    if not matches.true_count:
        return matches
    return pc.and_not(matches, pc.match_substring_regex(text, _SCIENTIFIC_NUMBER))
