"""Between numbers and text, for the casts that Arrow alone gets wrong."""

import pyarrow as pa
import pyarrow.compute as pc

from safeds_lite.data.tabular.typing._column_type import TEXT

# Arrow's own parser also takes hexadecimal integers, and any text of the form nan(...).
INTEGER = r"[+-]?\d+"
DECIMAL = r"[+-]?(\d+\.?\d*|\.\d+)([eE][+-]?\d+)?"


def where_matching(texts: pa.ChunkedArray, pattern: str) -> pa.ChunkedArray:
    """Make each text missing that is not, as a whole, of the pattern."""
    return pc.if_else(pc.match_substring_regex(texts, f"^({pattern})$"), texts, None)


def text_to_integers(texts: pa.ChunkedArray, integer_type: pa.DataType) -> pa.ChunkedArray:
    """Read whole numbers, and make other text missing. Arrow would read "0xFF" as -1 in eight bits, and refuse "+1"."""
    return pc.ascii_ltrim(where_matching(texts, INTEGER), "+").cast(integer_type)


def decimals_to_floats(decimals: pa.ChunkedArray, float_type: pa.DataType) -> pa.ChunkedArray:
    """Round by way of text, because the direct cast misses the nearest float."""
    return decimals.cast(TEXT).cast(float_type)


def floats_to_text(floats: pa.ChunkedArray) -> pa.ChunkedArray:
    """Spell floats in the shortest way that reads back, with a point or an exponent, and in full below 1e16."""
    # Going through their text keeps 32-bit floats short.
    numbers = (floats if floats.type == pa.float64() else floats.cast(TEXT).cast(pa.float64())).combine_chunks()
    # Arrow would switch to an exponent from here on, which hides the digits of an amount or an identifier.
    is_large = pc.greater_equal(pc.abs(numbers), 1e10).fill_null(False)
    small = pc.replace_substring_regex(pc.if_else(is_large, None, numbers).cast(TEXT), r"^(-?\d+)$", r"\1.0")
    large = pa.array(map(repr, numbers.filter(is_large).to_numpy().tolist()), TEXT)
    return pa.chunked_array([pc.replace_with_mask(small, is_large, large)])
