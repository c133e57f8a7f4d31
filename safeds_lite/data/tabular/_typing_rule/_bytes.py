"""Looks at the bytes of all values of Arrow text at once, which is many times faster than a search of each value."""

import numpy as np
import pyarrow as pa
from numpy.typing import NDArray


def bytes_of(text: pa.Array) -> tuple[NDArray[np.uint8], NDArray[np.int64]]:
    """View the values end to end, and give the positions at which they border on each other."""
    _, offsets, data = text.buffers()
    bounds = np.frombuffer(offsets, np.int64, len(text) + 1, 8 * text.offset)
    return np.frombuffer(data, np.uint8)[bounds[0] : bounds[-1]], bounds - bounds[0] if bounds[0] else bounds


def may_have(text: pa.Array | pa.ChunkedArray, characters: str, *, at_an_end: bool = False) -> bool:
    """Tell whether one of the characters may occur, anywhere or at the start or end of a value. A no is certain."""
    for chunk in filter(len, getattr(text, "chunks", [text])):
        content, bounds = bytes_of(chunk)
        looked_at = (
            [content.take(bounds - shift, mode="clip") for shift in (0, 1)] if at_an_end and len(content) else [content]
        )
        if any(byte in piece for piece in map(np.ndarray.tobytes, looked_at) for byte in characters.encode()):
            return True
    return False
