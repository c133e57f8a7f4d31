"""Finds columns that are text only because of a few words among their numbers."""

import pandas as pd

from safeds_lite._validation import quote, row_name
from safeds_lite.data.tabular.typing._arrow import run_kernel
from safeds_lite.data.tabular.typing._cast import DECIMAL
from safeds_lite.exceptions import NonNumericColumnError

NUMBER = rf"\s*{DECIMAL}\s*"
_ZERO_PADDED_CODE = r"0\d+"
_LETTERED_CODE = r"[A-Z][A-Z\d ./-]*\d"
_OPEN_GRADE = r"(?:[<>]=? ?\d+|\d+\+)"
# Fewer numbers beside a word, such as 1, 2, 3 and "more", are categories.
_LEAST_NUMBERS = 5
# More different numbers are measurements, and not the steps of a scale.
_MOST_GRADES = 20


def check_no_stray_words(name: str, values: pd.Series, counts: pd.Series | None = None) -> None:
    """Raise if a column is text only because of a few words. `counts` are its value counts, if the caller has them."""
    if values.dtype != "str":
        return
    counts = values.value_counts(sort=False) if counts is None else counts
    is_number = run_kernel("match_substring_regex", pd.Series(counts.index.array), pattern=f"^{NUMBER}$").to_numpy(bool)
    if _LEAST_NUMBERS <= is_number.sum() < len(counts) and _are_stray(counts[~is_number], counts[is_number]):
        row = int(values.isin(counts.index[~is_number]).argmax())
        word = quote(values.iloc[row])
        raise NonNumericColumnError(
            f"The column {quote(name)} holds numbers, but has {word} in {row_name(row)}. Correct that value, or read "
            f"the file with missing_values=[{word}]. If the numbers are codes, encode the column with a LabelEncoder "
            "first."
        )


def _are_stray(word_counts: pd.Series, number_counts: pd.Series) -> bool:
    words, numbers = word_counts.index.str, number_counts.index.str
    if numbers.fullmatch(_ZERO_PADDED_CODE).any() or words.fullmatch(_LETTERED_CODE).sum() >= 3:
        return False
    word_share = word_counts.sum() / (word_counts.sum() + number_counts.sum())
    if len(number_counts) > _MOST_GRADES:
        return bool(word_share <= 0.1 or len(word_counts) <= 3)
    return bool(word_counts.sum() == 1 or word_share <= 0.02) and not words.fullmatch(_OPEN_GRADE).all()
