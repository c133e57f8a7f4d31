"""Lets pandas type the plain columns of a CSV file as it reads them, which is three times as fast as typing text.

pandas takes more for a number than the typing rule does, and fills up short rows. So only what is beyond doubt is kept.
"""

import re
import warnings
from itertools import chain
from pathlib import Path
from typing import IO

import numpy as np
import pandas as pd
from numpy.typing import NDArray

_STEP = 2**17
_CELLS_AT_ONCE = 500_000
_ODD_START = "-?[0+][0-9]"  # as in 007, -01 and +47
_DECIMAL_POINT = re.compile(r"\.(?!\d{3}\s*$)|^-?0\.")  # The point of 1.234 may group thousands.


def read_plainly(source: Path | IO[bytes], separator: str, *, skip_rows: int) -> pd.DataFrame | None:
    """Read the columns by position, if pandas can."""
    try:
        with warnings.catch_warnings(action="ignore", category=pd.errors.DtypeWarning):
            frame = pd.read_csv(
                source,
                sep=separator,
                header=None,
                skiprows=skip_rows,
                keep_default_na=False,
                na_values=[""],
                compression=None,
            )
    except (ValueError, OverflowError):
        return None
    return frame.copy() if frame.size < _CELLS_AT_ONCE else frame  # A copy joins the columns, for fewer calls later.


def text_columns(frame: pd.DataFrame) -> list[int]:
    """Give the positions in the file of the columns that are text."""
    return [int(at) for at, dtype in zip(frame.columns, frame.dtypes, strict=True) if isinstance(dtype, pd.StringDtype)]


def find_doubtful(frame: pd.DataFrame, sample: list[list[str]], data: memoryview) -> set[int]:
    """Find the columns that the typing rule may read otherwise, as far as their values and the first rows tell."""
    dtypes = frame.dtypes.tolist()
    floats = [at for at, dtype in enumerate(dtypes) if dtype.kind == "f"]
    doubtful = {at for at, dtype in enumerate(dtypes) if isinstance(dtype, np.dtype) and dtype.kind not in "ifb"}
    doubtful |= {at for at in text_columns(frame) if frame[at].eq("").any()}  # Its gaps, after a huge integer.
    doubtful |= {at for at in floats if not any(_DECIMAL_POINT.search(row[at]) for row in sample if at < len(row))}
    if re.search(f"\n *{_ODD_START}", "\n".join(chain([""], *sample))):
        odd = {at for row in sample for at, value in enumerate(row) if re.match(_ODD_START, value.strip())}
        doubtful |= odd.intersection(frame.columns).difference(text_columns(frame))
    has_zero, step = False, max(1, _CELLS_AT_ONCE // max(1, len(frame)))
    for start in range(0, len(floats), step):
        values = frame[floats[start : start + step]].to_numpy()
        has_zero = has_zero or not values.all()
        if max(np.fmax.reduce(values, axis=None), -np.fmin.reduce(values, axis=None)) >= 2**53:  # Integers round here.
            doubtful.update(floats[start : start + step])
    return doubtful.union(floats) if has_zero and _has_tiny_exponent(data) else doubtful


def has_lost_zeros(frame: pd.DataFrame, data: memoryview, quotes: NDArray[np.intp], start: int, separator: str) -> bool:
    """Tell whether more fields start with a needless zero or plus than the columns of text account for."""
    texts = text_columns(frame)
    if len(texts) == frame.shape[1]:
        return False
    content, found = np.frombuffer(data, np.uint8), [np.empty(0, np.intp)]
    for first in range(max(start - 1, 0), len(content), _STEP):  # numpy is ten times as fast as a pattern.
        step = content[first : first + _STEP + 2]
        is_mark = step[:-2] < ord(".") if separator < "." else (step[:-2] < ord(".")) | (step[:-2] == ord(separator))
        is_odd = step[1:-1] == ord("0")
        is_odd |= step[1:-1] == ord("+")
        found.append(np.flatnonzero(is_mark & is_odd & (step[2:] > ord("/"))) + first)
    before = np.concatenate(found)
    before = before[content[before + 2] <= ord("9")]
    before -= content[before] == ord("-")  # Step back over a sign, spaces and quotes, to what precedes the field.
    padding = ' \t"'.replace(separator, "")
    while (is_padded := (before >= 0) & _are_in(content[before], padding)).any():
        before -= is_padded
    starts_field = (before >= 0) & _are_in(content[before], separator + "\r\n") & (quotes.searchsorted(before) % 2 == 0)
    count, pattern = np.count_nonzero(starts_field), f"[{padding}]*{_ODD_START}"
    count += bool(start == 0 and re.match(pattern.encode(), data))  # No border precedes the very first field.
    return bool(count and count > sum(frame[at].str.match(pattern).sum() for at in texts))


def _are_in(content: NDArray[np.uint8], characters: str) -> NDArray[np.bool_]:
    return np.isin(np.arange(256), list(characters.encode()))[content]


def _has_tiny_exponent(data: memoryview) -> bool:
    """Look for exponents from e-300 on, at which a float becomes 0."""
    content = np.frombuffer(data, np.uint8)
    for step in (content[first : first + _STEP + 4] for first in range(0, len(content), _STEP)):
        at = np.flatnonzero((step[:-4] | 32 == ord("e")) & (step[1:-3] == ord("-")))
        if (_are_in(step[at + 2], "3456789") & _are_in(step[at + 4], "0123456789")).any():
            return True
    return False
