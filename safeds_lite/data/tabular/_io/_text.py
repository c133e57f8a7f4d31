"""Whole columns as text: quick looks at their characters, and how CSV and JSON spell values."""

from collections.abc import Iterator, Mapping
from functools import cached_property

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from numpy.typing import NDArray

from safeds_lite._validation import quote
from safeds_lite.data.tabular.typing import ColumnType
from safeds_lite.exceptions import ColumnTypeError

TEXT = pa.large_string()
_ROWS_PER_BATCH = 100_000


class Characters:
    """The bytes of all values, end to end. Searching these is many times faster than searching each value.

    Missing values must hold no bytes, as those from `blank_out` and from Arrow's parser do not.
    """

    def __init__(self, text: pa.Array) -> None:
        _, offsets, data = text.buffers()
        bounds = np.frombuffer(offsets, np.int64, len(text) + 1, 8 * text.offset)
        self._buffer = np.frombuffer(data, np.uint8)
        self.starts, self.ends = bounds[:-1], bounds[1:]
        self.content = self._buffer[bounds[0] : bounds[-1]]

    @cached_property
    def _range(self) -> range:
        return range(int(self.content.min(initial=255)), int(self.content.max(initial=0)) + 1)

    @cached_property
    def lengths(self) -> NDArray[np.int64]:
        """The number of bytes in each value."""
        return self.ends - self.starts

    def at(self, positions: NDArray[np.int64]) -> NDArray[np.uint8]:
        """Give the bytes at positions such as `starts`. An empty value gives a neighbour's."""
        return self._buffer.take(positions, mode="clip")

    def has(self, characters: str) -> bool:
        """Tell whether any of the characters occurs. Beyond ASCII, a yes may be wrong."""
        return any(byte in self._range and byte in self.content for byte in characters.encode())

    def has_at_an_end(self, characters: str) -> bool:
        """Tell whether a value may start or end with one of the characters."""
        if not self.has(characters):
            return False
        ends = self.at(self.starts).tobytes() + self.at(self.ends - 1).tobytes()
        return any(byte in ends for byte in characters.encode())


def blank_out(text: pa.Array, mask: pa.Array) -> pa.Array:
    """Make values missing. `if_else` would leave their bytes in the buffer."""
    if not mask.true_count:
        return text
    return text.filter(pc.if_else(mask, None, True), null_selection_behavior="emit_null")


def concatenate(*parts: pa.Array | str, separator: str = "") -> pa.Array:
    """Join texts row by row. A missing part makes the row missing."""
    return pc.binary_join_element_wise(
        *(pa.scalar(part, TEXT) if isinstance(part, str) else part for part in (*parts, separator))
    )


def batches(arrays: Mapping[str, pa.ChunkedArray]) -> Iterator[dict[str, pa.Array]]:
    """Cut columns into runs of rows, so that a file's text is never in memory all at once."""
    for start in range(0, max(map(len, arrays.values()), default=0), _ROWS_PER_BATCH):
        yield {name: array.slice(start, _ROWS_PER_BATCH).combine_chunks() for name, array in arrays.items()}


def spell(array: pa.Array, name: str) -> pa.Array:
    """Write each value as text that gives the same value back."""
    types, kind = pa.types, array.type
    if types.is_floating(kind):
        return _spell_floats(array.cast(pa.float64()))
    if types.is_duration(kind):
        return _spell_durations(array)
    if types.is_timestamp(kind) and kind.tz:
        return concatenate(array.cast(pa.timestamp(kind.unit)).cast(TEXT), "Z")
    if (
        types.is_large_binary(kind)
        or types.is_nested(kind)
        or types.is_interval(kind)
        or isinstance(kind, pa.BaseExtensionType)
    ):
        raise unwritable(name, kind)
    return array.cast(TEXT)


def unwritable(name: str, kind: pa.DataType) -> ColumnTypeError:
    """Make the error for a column that a text format cannot hold."""
    remedy = (
        "Convert it to seconds or text where it comes from" if pa.types.is_interval(kind) else "Use to_parquet_file"
    )
    return ColumnTypeError(
        f"The column {quote(name)} is of type {ColumnType(kind)}, which this format cannot hold. "
        f"{remedy}, or remove the column."
    )


def _spell_floats(floats: pa.Array) -> pa.Array:
    """Keep the point of 1.0, which Arrow writes as the integer 1."""
    text = floats.cast(TEXT)
    if not pc.any(pc.equal(pc.floor(floats), floats)).as_py():
        return text
    return pc.if_else(pc.ascii_is_decimal(pc.ascii_ltrim(text, "-")), concatenate(text, ".0"), text)


def _spell_durations(durations: pa.Array) -> pa.Array:
    """Write seconds in the form of ISO 8601, such as PT90.5S."""
    digits = {"us": 6, "ns": 9}[durations.type.unit]
    ticks = pc.ascii_lpad(pc.ascii_ltrim(durations.cast(pa.int64()).cast(TEXT), "-"), digits + 1, "0")
    seconds = pc.ascii_rtrim(pc.ascii_rtrim(pc.utf8_replace_slice(ticks, -digits, -digits, "."), "0"), ".")
    sign = pc.if_else(pc.less(durations.cast(pa.int64()), 0), "-", "").cast(TEXT)
    return concatenate(sign, "PT", seconds, "S")
