"""Looks at the bytes of all values of Arrow text at once, which is many times faster than a search of each value."""

import numpy as np
import pyarrow as pa
from numpy.typing import NDArray

_SHORT = 32  # Up to so many bytes a value, all of them are searched sooner than the two at its ends.


def bytes_of(text: pa.Array) -> tuple[NDArray[np.uint8], NDArray[np.int64]]:
    """View the values end to end, and give the positions at which they border on each other."""
    _, offsets, data = text.buffers()
    bounds = np.frombuffer(offsets, np.int64, len(text) + 1, 8 * text.offset)
    return np.frombuffer(data, np.uint8)[bounds[0] : bounds[-1]], bounds - bounds[0] if bounds[0] else bounds


def may_have(text: pa.Array | pa.ChunkedArray, characters: str, *, at_an_end: bool = False) -> bool:
    """Tell whether one of the characters may occur, anywhere or at the start or end of a value. A no is certain."""
    for content, bounds in map(bytes_of, filter(len, getattr(text, "chunks", [text]))):
        is_quick_to_search = not at_an_end or len(content) < _SHORT * len(bounds)
        if is_quick_to_search and not _has(content, characters):
            continue
        if not at_an_end or any(_has(content.take(at, mode="clip"), characters) for at in (bounds, bounds - 1)):
            return True
    return False


def _has(content: NDArray[np.uint8], characters: str) -> bool:
    return any(map(content.tobytes().__contains__, characters.encode()))
