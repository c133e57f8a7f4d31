"""How categories become codes, and codes become columns of flags."""

from collections.abc import Iterable
from typing import Any

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from numpy.typing import NDArray

from safeds_lite._validation import did_you_mean, quote, quote_all, warn
from safeds_lite.data.tabular.containers._equality import check_comparable
from safeds_lite.data.tabular.transformation._drift import respell
from safeds_lite.data.tabular.transformation._warnings import UnseenValueWarning

_MOST_SUGGESTIONS = 1_000
_NO_CODE = pa.scalar(-1, pa.int32())


def look_up(array: pa.ChunkedArray, categories: pa.Array) -> pa.ChunkedArray:
    """Find the position of each value among the categories. It is missing where the value is missing or unknown."""
    if categories.null_count == len(categories) or array.null_count == len(array):
        return pa.chunked_array([pa.nulls(len(array), pa.int32())])
    if array.type != categories.type:
        # Conforming leaves fractions among integers, and microseconds among nanoseconds.
        common = categories.type if pa.types.is_temporal(categories.type) else pa.float64()
        array, categories = array.cast(common, safe=False), categories.cast(common, safe=False)
    codes = pc.index_in(array, categories, skip_nulls=True)
    if codes.null_count > array.null_count and array.type == pa.large_string() and _may_be_respelled(array):
        spellings = respell(categories)
        distinct, counts = spellings.value_counts().flatten()
        unambiguous = pc.if_else(pc.is_in(spellings, distinct.filter(pc.equal(counts, 1))), spellings, None)
        return pc.coalesce(codes, pc.index_in(respell(array), unambiguous, skip_nulls=True))
    return codes


def warn_of_unseen(name: str, array: pa.ChunkedArray, codes: pa.ChunkedArray, categories: pa.Array) -> None:
    """Warn if `look_up` left a value without a code."""
    if codes.null_count > array.null_count:
        check_comparable(array, name)
        unseen = array.filter(codes.is_null()).drop_null().unique().to_pylist()
        known = categories[:_MOST_SUGGESTIONS].drop_null().to_pylist()
        hint = did_you_mean(unseen[0], known) or f" It had {quote_all(known) or 'no values'}."
        warn(
            f"The column {quote(name)} has {quote_all(unseen)}, which it did not have during fitting, so no category "
            f"is set there.{hint}",
            UnseenValueWarning,
        )


def to_positions(codes: pa.ChunkedArray) -> NDArray[np.int32]:
    """Read codes as numbers, with -1 for missing ones."""
    positions: NDArray[np.int32] = (pc.coalesce(codes, _NO_CODE) if codes.null_count else codes).to_numpy()
    return positions


def to_flags(positions: NDArray[np.integer[Any]], count: int) -> NDArray[np.uint8]:
    """Give a row of zeros and ones for each of the first categories."""
    flags: NDArray[np.bool_] = np.arange(count, dtype=positions.dtype)[:, np.newaxis] == positions
    return flags.view(np.uint8)


def made_unique(names: Iterable[str], taken: set[str]) -> list[str]:
    """Number the names that are taken, as in "a#2", and add all to the taken ones."""
    unique = []
    for name in names:
        candidate, number = name, 1
        while candidate in taken:
            number += 1
            candidate = f"{name}#{number}"
        taken.add(candidate)
        unique.append(candidate)
    return unique


def _may_be_respelled(texts: pa.ChunkedArray) -> bool:
    """Tell whether a whole column may have been read as numbers or booleans, which lost the original spelling."""
    texts = texts.drop_null()
    # Real text nearly always shows in the first value, which saves going through the others.
    return all(respell(part).equals(pc.replace_substring_regex(part, r"\.0$", "")) for part in (texts[:1], texts))
