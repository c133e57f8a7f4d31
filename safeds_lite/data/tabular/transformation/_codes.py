"""How categories become codes and flags, and codes become categories again."""

import re
from collections.abc import Iterable
from decimal import Decimal

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc
from numpy.typing import NDArray

from safeds_lite._validation import did_you_mean, quote, quote_all, warn
from safeds_lite.data.tabular.containers._equality import check_comparable
from safeds_lite.data.tabular.transformation._stray_words import NUMBER
from safeds_lite.data.tabular.transformation._warnings import UnseenValueWarning
from safeds_lite.data.tabular.typing._arrow import from_arrow, to_arrow, to_list

Codes = NDArray[np.int32]

_MOST_SUGGESTIONS = 1_000
_NO_CODE = pa.scalar(-1, pa.int32())
# How a number or a boolean comes out when it is cast to text.
_CAST_SPELLING = r"(?:true|false|-?(?:0|[1-9]\d*)(?:\.0|\.\d*[1-9])?(?:e[+-]\d+)?)"


def find_categories(name: str, values: pd.Series) -> pd.Series:
    """List the values that are not missing, each once and as they appear."""
    check_comparable(values, name)
    return from_arrow(to_arrow(values).unique().drop_null())


def look_up(values: pd.Series, categories: pd.Series, *, by_meaning: bool = True) -> Codes:
    """Find the position of each value among the categories. It is -1 where the value is missing or unknown."""
    # pandas would first make a Python object of each text, which takes ten times as long.
    array, known = to_arrow(values), to_arrow(categories)
    if known.null_count == len(known) or array.null_count == len(array):
        return np.full(len(array), -1, dtype=np.int32)
    if array.type != known.type:
        # Conforming leaves fractions among integers, and microseconds among nanoseconds.
        common = known.type if pa.types.is_temporal(known.type) else pa.float64()
        array, known = array.cast(common, safe=False), known.cast(common, safe=False)
    found = pc.index_in(array, known, skip_nulls=True)
    codes: Codes = (pc.coalesce(found, _NO_CODE) if found.null_count else found).to_numpy()
    if by_meaning and found.null_count > array.null_count and values.dtype == "str":
        return np.where(codes < 0, _look_up_by_meaning(values, categories), codes)
    return codes


def encode(name: str, values: pd.Series, categories: pd.Series) -> Codes:
    """Look the values up, and warn of those that are unknown."""
    codes = look_up(values, categories)
    if (codes < 0).any():
        warn_of_unseen(name, values[codes < 0], categories)
    return codes


def warn_of_unseen(name: str, unseen: pd.Series, categories: pd.Series) -> None:
    """Warn of values that are not among the categories, unless they are all missing."""
    if new := to_list(find_categories(name, unseen)):
        known = to_list(categories.head(_MOST_SUGGESTIONS).dropna())
        hint = did_you_mean(new[0], known) or f" It had {quote_all(known) or 'no values'}."
        warn(
            f"The column {quote(name)} has {quote_all(new)}, which it did not have during fitting, so no category "
            f"is set there.{hint}",
            UnseenValueWarning,
        )


def folded(texts: pd.Series) -> pd.Series:
    """Give texts that look alike one spelling. On a few values, pandas' `str` takes three times as long."""
    return from_arrow(pc.utf8_lower(pc.utf8_trim_whitespace(pc.utf8_normalize(to_arrow(texts), "NFKD"))))


def decode(codes: NDArray[np.number], categories: pd.Series) -> pd.Series:
    """Give the category of each code, or a missing value for a number that is no code."""
    positions = look_up(pd.Series(codes), pd.Series(range(len(categories))))
    return from_arrow(to_arrow(categories).take(pa.array(positions, mask=positions < 0)))


def to_flags(columns: list[tuple[Codes, int]], row_count: int) -> NDArray[np.uint8]:
    """Give a matrix of zeros and ones. Each column of codes gets a flag for each code below its count."""
    flags, start = np.empty((sum(count for _, count in columns), row_count), dtype=bool), 0
    for codes, count in columns:
        np.equal.outer(np.arange(count, dtype=codes.dtype), codes, out=flags[start : start + count])
        start += count
    return flags.view(np.uint8).T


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


def _look_up_by_meaning(texts: pd.Series, categories: pd.Series) -> Codes:
    """Find "007" for "7", if the whole column may have been read as numbers or booleans and so lost its spelling."""
    positions, distinct = texts.factorize()
    if not all(re.fullmatch(_CAST_SPELLING, text, re.ASCII) for text in distinct):
        return np.full(len(texts), -1, dtype=np.int32)
    meanings = categories.dropna().map(_meaning).drop_duplicates(keep=False)
    codes = dict(zip(meanings, meanings.index, strict=True))
    return np.array([*(codes.get(_meaning(text), -1) for text in distinct), -1], dtype=np.int32).take(positions)


def _meaning(text: str) -> Decimal | float | str:
    if not re.fullmatch(NUMBER, text):
        return text.strip().lower()
    # As floats, long integers would merge with their neighbours.
    return Decimal(text) if text.strip().lstrip("+-").isdigit() else float(text)
