"""Splits the text of a CSV file into fields."""

import csv
import io
import re
from collections.abc import Iterator
from contextlib import suppress
from functools import partial
from itertools import islice

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc
import pyarrow.csv

from safeds_lite._threads import map_columns
from safeds_lite.data.tabular._io._csv_options import CsvOptions
from safeds_lite.data.tabular._io._csv_plain import find_doubtful, has_lost_zeros, read_plainly, text_columns
from safeds_lite.data.tabular._io._csv_quotes import (
    QUOTED,
    SEPARATORS,
    SPACES,
    are_tidy,
    find_quotes,
    protected_values,
    tidy,
)
from safeds_lite.data.tabular._io._sources import Content, line_after
from safeds_lite.data.tabular._typing_rule import may_have
from safeds_lite.data.tabular.typing._arrow import from_arrow, to_arrow
from safeds_lite.data.tabular.typing._column_type import TEXT
from safeds_lite.exceptions import FileFormatError

Row = tuple[int, list[str]]  # The line on which it starts, and its fields.

_ENCODING_REMEDY = 'Pass the encoding that it was saved in, such as encoding="cp1252" or encoding="utf-16".'
_LINE_END = rb"(?:\r\n|\r|\n|\Z)"
_BOM = "\ufeff".encode()
_BLOCK_SIZE = 2**22


class Fields:
    """The rows of a CSV file, from the first one that is neither skipped nor blank."""

    def __init__(self, content: Content, options: CsvOptions) -> None:
        self.content, self._options = content, options
        self._decode = partial(content.decode, options.encoding, _ENCODING_REMEDY)
        whole = content.data if options.encoding == "utf-8" else self._decode().encode()
        if 0 in whole[:2]:
            raise content.error(1, f"has zero bytes, so it is not {options.encoding}. {_ENCODING_REMEDY}")
        skipped = rb"(?:%b)?(?:[^\r\n]*+%b){%d}+" % (_BOM, _LINE_END, min(options.skip_rows, len(whole)))
        excels_hint = rb'(?:"?sep=([\t;|,])"?\1*%b)?' % _LINE_END
        preamble = next(re.finditer(skipped + excels_hint + rb"(?:[ \t;|,]*+%b)*+" % _LINE_END, whole))
        self._first_line, data = line_after(preamble[0]), memoryview(whole)[preamble.end() :]
        self.separator = options.separator or (preamble[1] or b"").decode() or _sniff(data)
        self._path = content.path if whole is content.data and self._first_line == 1 else None
        # pandas cuts text at a zero byte, and may shift the fields after a line that ends as on an old Mac.
        has_old_line_ends = whole.find(b"\r", 0) >= 0 and re.search(rb"\r(?!\n)", whole)
        self._suits_pandas = whole.find(b"\0", 0) < 0 and not has_old_line_ends
        quotes = find_quotes(data) if whole.find(b'"', 0) >= 0 else np.empty(0, np.intp)
        if not are_tidy(data, quotes, self.separator):
            self._decode()
            data = memoryview(tidy(str(data, "utf-8"), self.separator, self._error_after).encode())
            quotes, self._path = find_quotes(data), None
        self._data, self._quotes, self._protected = data, quotes, protected_values(data, quotes)
        all_quoted = re.compile(rf"(?:{QUOTED}(?:{re.escape(self.separator)}|(?![^\r\n])))++\s*".encode())
        are_quoted = [bool(all_quoted.fullmatch(row)) for row in islice(self._blocks(0, 0), 2)]
        # Spreadsheets leave empty rows and columns behind, and quote no name without need. Programs do the opposite.
        self.is_exact, self.is_all_quoted = are_quoted[:1] == [True], are_quoted == [True, True]

    def rows(self) -> Iterator[Row]:
        """Give each row that is not blank. This is slow, and meant for the first rows and for errors."""
        lines = (line for block in self._blocks(0, 2**14) for line in io.StringIO(str(block, "utf-8"), newline=""))
        reader, line = csv.reader(lines, delimiter=self.separator), self._first_line
        try:
            for fields in reader:
                if "".join(fields).strip(SPACES) or line == self._first_line:
                    yield line, fields
                line = self._first_line + reader.line_num
        except UnicodeDecodeError:
            self._decode()
        except csv.Error:  # Only this reader limits the length of a field.
            if line == self._first_line:
                raise self.content.error(line, "has a field that is too long for a name. Pass skip_rows=.") from None

    def split(self, sample: list[list[str]], width: int, as_text: set[int], *, has_header: bool) -> pd.DataFrame | None:
        """Give the columns by position, as text unless their values are plain; or None if rows differ in width."""
        start = self._row_end(0) if has_header else 0
        # pandas would drop a byte-order mark here, and the blank lines that are missing values in a single column.
        may_be_plain = width > max(1, len(as_text)) and self._suits_pandas and self._data[start : start + 3] != _BOM
        try:
            frame = self._read_plainly(sample, start, width, as_text) if may_be_plain else None
            frame = self._read_text(start, width, set(range(width))) if frame is None else frame
        except (pa.ArrowInvalid, UnicodeDecodeError):
            self._decode()
            return None
        for at in text_columns(frame):
            frame[at] = self.strip(frame[at])
        return frame

    def strip(self, text: pd.Series) -> pd.Series:
        """Strip the spaces that no quotes protect. A field of nothing else is missing."""
        array = to_arrow(text)
        if not (self._options.strip_spaces and may_have(array, SPACES, at_an_end=True)):
            return text
        stripped = pc.utf8_trim(array, SPACES)
        is_padded = pc.less(pc.binary_length(stripped), pc.binary_length(array)).fill_null(False).combine_chunks()
        padded, bare = array.filter(is_padded), stripped.filter(is_padded)
        is_protected = pc.is_in(padded, pa.array(self._protected, TEXT))
        right = pc.if_else(is_protected, padded, pc.if_else(pc.equal(bare, ""), None, bare))
        return from_arrow(
            stripped if right.equals(bare) else pc.replace_with_mask(array, is_padded, right.combine_chunks())
        )

    def _read_plainly(self, sample: list[list[str]], start: int, width: int, as_text: set[int]) -> pd.DataFrame | None:
        # Only a file that pandas opens by itself is read in several threads.
        source = self._path or pa.BufferReader(self._data[start:])
        frame = read_plainly(source, self.separator, skip_rows=int(bool(self._path and start)))
        if frame is None or frame.shape[1] != width:
            return None
        # A gap may stand for empty text in quotes, or in the last column for a short row.
        texts = text_columns(frame) if "" in self._protected else []
        doubtful = as_text | find_doubtful(frame, sample, self._data)
        if doubtful := doubtful | {at for at in [*texts, width - 1] if frame[at].hasnans}:
            again = self._read_text(start, width, doubtful)
            if len(again) != len(frame):
                return None
            frame = pd.concat([frame.drop(columns=again.columns), again], axis=1)[frame.columns]
        return None if has_lost_zeros(frame, self._data, self._quotes, start, self.separator) else frame

    def _read_text(self, start: int, width: int, positions: set[int]) -> pd.DataFrame:
        """Read some columns as text. An empty field is missing, unless it is quoted."""
        names, wanted = list(map(str, range(width))), {str(at): TEXT for at in sorted(positions)}
        parsing = partial(
            pa.csv.ParseOptions, delimiter=self.separator, newlines_in_values=True, ignore_empty_lines=width > 1
        )
        converting = pa.csv.ConvertOptions(
            column_types=wanted,
            include_columns=list(wanted),
            null_values=[""],
            strings_can_be_null=True,
            quoted_strings_can_be_null=False,
        )

        def parse(block: memoryview) -> pa.Table:
            data = pa.py_buffer(_BOM + block if block[:3] == _BOM else block)  # Arrow drops the first such mark.
            reading = pa.csv.ReadOptions(column_names=names, block_size=data.size + 1, use_threads=False)
            with suppress(pa.ArrowInvalid):
                return pa.csv.read_csv(data, reading, parsing(), converting)
            str(block, "utf-8")  # Arrow would print this error, and not raise it, when it hands over an uneven row.
            return pa.csv.read_csv(data, reading, parsing(invalid_row_handler=self._skip_if_blank), converting)

        # Arrow's own blocks would fail on huge rows, and may cut a Windows line break inside quotes in two.
        blocks = list(self._blocks(start, _BLOCK_SIZE))
        parts = map_columns(parse, blocks, in_threads=len(blocks) > 1) or [pa.schema(wanted).empty_table()]
        frame: pd.DataFrame = pa.concat_tables(parts).to_pandas()
        return frame.set_axis(sorted(positions), axis=1)

    def _skip_if_blank(self, row: pa.csv.InvalidRow) -> str:
        return "error" if row.text.strip(SPACES + self.separator) else "skip"

    def _blocks(self, start: int, size: int) -> Iterator[memoryview]:
        """Cut the text into whole rows, at least `size` bytes at a time."""
        while start < len(self._data):
            yield self._data[start : (start := self._row_end(start + size))]

    def _row_end(self, position: int) -> int:
        """Find the end of the row at a position: the first line break with an even number of quotes before it."""
        ends = (found.end() for found in re.compile(_LINE_END).finditer(self._data, position))
        return next(end for end in ends if self._quotes.searchsorted(end) % 2 == 0)

    def _error_after(self, before: str, problem: str) -> FileFormatError:
        return self.content.error(self._first_line - 1 + line_after(before.encode()), problem)


def _sniff(data: memoryview) -> str:
    """Find the separator: one that most rows have, and if possible the header too, which may be a title."""
    # Quoted text is hidden, and so are tabs that only pad another separator.
    unquoted = re.sub(rf"(?<![^{SEPARATORS}\s]){QUOTED}|(?<=[,;])\t", "x", str(data[:20_000], "utf-8", "ignore"))
    header, *rows = re.findall(r"[^\r\n]+", unquoted)[:30] or [""]
    ranks = {each: (2 * sum(each in row for row in rows) > len(rows), each in header) for each in SEPARATORS}
    return max(ranks, key=ranks.__getitem__) if any(map(any, ranks.values())) else ","
