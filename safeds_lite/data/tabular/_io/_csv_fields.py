"""Splits the text of a CSV file into fields, a block of rows at a time."""

import csv
import io
import re
from collections.abc import Iterator
from contextlib import suppress
from functools import partial
from itertools import islice

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
import pyarrow.csv

from safeds_lite.data.tabular._io._csv_options import CsvOptions
from safeds_lite.data.tabular._io._csv_quotes import (
    LINE_END,
    QUOTED,
    SEPARATORS,
    SPACES,
    cut_rows,
    line_end,
    protected_values,
    tidy,
)
from safeds_lite.data.tabular._io._sources import Content, line_after
from safeds_lite.data.tabular._typing_rule import may_have
from safeds_lite.data.tabular.typing._column_type import TEXT
from safeds_lite.exceptions import FileFormatError

Row = tuple[int, list[str]]  # The line on which it starts, and its fields.

_ENCODING_REMEDY = 'Pass the encoding that it was saved in, such as encoding="cp1252" or encoding="utf-16".'
_BOM = "\ufeff".encode()


class Fields:
    """The rows of a CSV file, from the first one that is neither skipped nor blank."""

    def __init__(self, content: Content, options: CsvOptions) -> None:
        self.content, self._options = content.in_utf_8(options.encoding, _ENCODING_REMEDY), options
        self._data = data = memoryview(self.content.data)
        if 0 in data[:2]:
            raise content.error(1, f"has zero bytes, so it is not {options.encoding}. {_ENCODING_REMEDY}")
        skipped = rf"(?:\xef\xbb\xbf)?(?:[^\r\n]*+{LINE_END}){{{min(options.skip_rows, len(data))}}}+"
        excels_hint = rf'(?:"?sep=([\t;|,])"?\1*{LINE_END})?'
        preamble = next(re.finditer(rf"{skipped}{excels_hint}(?:[ \t;|,]*+{LINE_END})*+".encode(), data))
        self._start, self._first_line = preamble.end(), line_after(preamble[0])
        self.separator = options.separator or (preamble[1] or b"").decode() or _sniff(data[self._start :])
        all_quoted = re.compile(rf"(?:{QUOTED}(?:{re.escape(self.separator)}|(?![^\r\n])))++\s*".encode())
        are_quoted = [bool(all_quoted.fullmatch(row)) for row in islice(self.blocks(0), 2)]
        # Spreadsheets leave empty rows and columns behind, and quote no name without need. Programs do the opposite.
        self.is_exact, self.is_all_quoted = are_quoted[:1] == [True], are_quoted == [True, True]

    def blocks(self, size: int, *, skip_first: bool = False, to_last_value: bool = False) -> Iterator[memoryview]:
        """Cut the text into whole rows with tidy quotes, at least `size` bytes at a time."""
        start, data = self._start, self._data
        if to_last_value:
            blank = f"{SPACES * self._options.strip_spaces}{self.separator}\r\n".encode()
            last = next((at for at in reversed(range(start, len(data))) if data[at] not in blank), start)
            data = data[: line_end(data, last)]
        while start < len(data):
            stop = line_end(data, start if skip_first else start + size)
            rows, is_tidy = data[start:stop], True
            if self.content.data.find(b'"', start, stop) >= 0:
                rows, is_tidy = cut_rows(data[start:], len(rows), self.separator)
            block = rows if is_tidy else tidy(self._decode(rows), self.separator, partial(self._error, start)).encode()
            if not skip_first:
                yield memoryview(block)
            start, skip_first = start + len(rows), False

    def rows(self) -> Iterator[Row]:
        """Give each row that is not blank. This is slow, and meant for the first rows and for errors."""
        lines = (line for block in self.blocks(2**14) for line in io.StringIO(self._decode(block), newline=""))
        reader, line = csv.reader(lines, delimiter=self.separator), self._first_line
        try:
            for fields in reader:
                if "".join(fields).strip(SPACES) or line == self._first_line:
                    yield line, fields
                line = self._first_line + reader.line_num
        except csv.Error:  # Only this reader limits the length of a field.
            if line == self._first_line:
                raise self.content.error(line, "has a field that is too long for a name. Pass skip_rows=.") from None

    def split(self, block: memoryview, width: int) -> pa.Table | None:
        """Give the columns as text, or None if rows differ in width. An empty field is missing, unless it is quoted."""
        data = pa.py_buffer(_BOM + block if block[:3] == _BOM else block)  # Arrow drops the first such mark.
        names = list(map(str, range(width)))
        # Arrow's own blocks would fail on huge rows, and may cut a Windows line break inside quotes in two.
        reading = pa.csv.ReadOptions(column_names=names, block_size=data.size + 1, use_threads=False)
        parsing = pa.csv.ParseOptions(delimiter=self.separator, newlines_in_values=True, ignore_empty_lines=width > 1)
        converting = pa.csv.ConvertOptions(
            column_types=dict.fromkeys(names, TEXT),
            null_values=[""],
            strings_can_be_null=True,
            quoted_strings_can_be_null=False,
            check_utf8=np.frombuffer(block, np.uint8).max() > 127,
        )
        with suppress(pa.ArrowInvalid):
            return pa.csv.read_csv(data, reading, parsing, converting)
        self._decode(block)  # Arrow would print this error, and not raise it, when it hands over an uneven row.
        parsing.invalid_row_handler = lambda row: "error" if row.text.strip(SPACES + self.separator) else "skip"
        with suppress(pa.ArrowInvalid):
            return pa.csv.read_csv(data, reading, parsing, converting)
        return None

    def strip(self, text: pa.ChunkedArray, block: memoryview) -> pa.ChunkedArray:
        """Strip the spaces that no quotes in the block protect. A field of nothing else is missing."""
        if not (self._options.strip_spaces and may_have(text, SPACES, at_an_end=True)):
            return text
        stripped = pc.utf8_trim(text, SPACES)
        is_padded = pc.less(pc.binary_length(stripped), pc.binary_length(text)).fill_null(False).combine_chunks()
        padded, bare = text.filter(is_padded), stripped.filter(is_padded)
        is_protected = pc.is_in(padded, pa.array(protected_values(block), TEXT))
        right = pc.if_else(is_protected, padded, pc.if_else(pc.equal(bare, ""), None, bare))
        return stripped if right.equals(bare) else pc.replace_with_mask(text, is_padded, right.combine_chunks())

    def _decode(self, block: memoryview) -> str:
        try:
            return str(block, "utf-8")
        except UnicodeDecodeError:
            return self.content.decode("utf-8", _ENCODING_REMEDY)  # This raises too, and with the line.

    def _error(self, start: int, before: str, problem: str) -> FileFormatError:
        return self.content.error(line_after(bytes(self._data[:start]) + before.encode()), problem)


def _sniff(data: memoryview) -> str:
    """Find the separator: one that most rows have, and if possible the header too, which may be a title."""
    # Quoted text is hidden, and so are tabs that only pad another separator.
    unquoted = re.sub(rf"(?<![^{SEPARATORS}\s]){QUOTED}|(?<=[,;])\t", "x", str(data[:20_000], "utf-8", "ignore"))
    header, *rows = re.findall(r"[^\r\n]+", unquoted)[:30] or [""]
    ranks = {each: (2 * sum(each in row for row in rows) > len(rows), each in header) for each in SEPARATORS}
    return max(ranks, key=ranks.__getitem__) if any(map(any, ranks.values())) else ","
