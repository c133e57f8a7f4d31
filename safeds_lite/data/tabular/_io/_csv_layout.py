"""Where the header, the rows and the fields of a CSV file are."""

import csv
import re
from collections.abc import Iterator
from contextlib import suppress
from itertools import islice
from pathlib import Path
from statistics import mode

import pyarrow as pa
import pyarrow.compute as pc
import pyarrow.csv

from safeds_lite._validation import quote
from safeds_lite.data.tabular._io._csv_quotes import GUARD, QUOTED, SPACES, are_tidy, find_quotes, tidy
from safeds_lite.data.tabular._io._paths import line_at, line_error
from safeds_lite.data.tabular._io._text import TEXT, Characters, blank_out
from safeds_lite.exceptions import ArgumentValueError, FileFormatError

SEPARATORS = "\t;|,"  # Commas come last, because they also occur in names and numbers.
_LINE_END = r"(?:\r\n|\r|\n|\Z)"
_SAMPLE_LENGTH = 100_000
_SAMPLE_ROW_COUNT = 30
_BLOCK_SIZE = 2**21
_LARGEST_BLOCK_SIZE = 2**30


def check_separator(separator: object) -> None:
    """Raise unless the value can separate fields."""
    if not (isinstance(separator, str) and re.fullmatch(r"[\t\x1f !#-&(-,/:-@\[-`{-~]", separator)):
        raise ArgumentValueError(
            f'separator must be one character that is no part of a value, such as ";" or "\\t", but is {separator!r}.'
        )


class Layout:
    """The content of a CSV file in UTF-8, from its header on."""

    def __init__(self, file: Path, data: pa.Buffer, separator: str | None, skip_rows: int) -> None:
        self._file = file
        skipped = _preamble(data, skip_rows)
        self._first_line = line_at(skipped.decode(), len(skipped))
        self._data = data[len(skipped) :]
        self.separator = separator or _sniff(str(self._data[:_SAMPLE_LENGTH], "utf-8", "ignore"))
        self._ends = re.escape(self.separator) + r"\r\n"
        quotes = find_quotes(self._data)
        self._has_quotes, self._has_guards = len(quotes) > 0, False
        if not are_tidy(quotes, self._data, self.separator):
            text = tidy(
                str(self._data, "utf-8"),
                self.separator,
                lambda line, problem: line_error(file, self._first_line - 1 + line, problem),
            )
            self._data, self._has_guards = pa.scalar(text, TEXT).as_buffer(), GUARD in text
        self._header = next(self._records())[0]
        # Spreadsheets leave empty rows and columns behind, and quote no name without need. Programs do the opposite.
        self.is_exact = bool(re.fullmatch(rf"(?:{QUOTED}(?:[{self._ends}]|\Z))++\n?", self._header.decode()))

    def split(self, *, strip_spaces: bool) -> tuple[list[str], list[pa.ChunkedArray]]:
        """Give the names, and the columns as text. A separator at the end of each line gives a nameless column."""
        rows = [fields for _, fields in islice(self._rows(), 2)]
        if not rows:
            return [], []
        names, first_row = rows[0], rows[-1]
        # A separator may trail the header alone, or every row but the header.
        width = len(names if any(names[len(first_row) :] + first_row[len(names) :]) else first_row)
        columns = self._parse(width).columns
        is_filled = [column.null_count < len(column) for column in columns]
        if any(is_filled[len(names) :]):
            raise self._uneven_error()
        # One nameless column is usual: pandas writes its index so.
        nameless_count = sum(filled and not name.strip() for name, filled in zip(names, is_filled, strict=False))
        if not self.is_exact and (nameless_count > 1 or (nameless_count and names[0] and not any(names[1:]))):
            raise self._title_error()
        names = [name or "" for name in self.clean(pa.array(names, TEXT), strip_spaces=strip_spaces).to_pylist()]
        return names[:width], columns[: len(names)]

    def clean(self, text: pa.Array, *, strip_spaces: bool) -> pa.Array:
        """Strip the spaces that no quotes protect. A field of nothing else is missing."""
        if strip_spaces and Characters(text).has_at_an_end(SPACES):
            stripped = pc.utf8_trim(text, SPACES)
            text = blank_out(stripped, pc.and_(pc.equal(stripped, ""), pc.not_equal(text, "")))
        return pc.utf8_trim(text, GUARD) if self._has_guards else text

    def error_at(self, position: int, value: str, problem: str) -> FileFormatError:
        """Make an error that names the first line with a value in a column."""
        lines = (
            line
            for line, fields in islice(self._rows(), 1, None)
            if fields[position].strip(SPACES + GUARD) == value.strip(SPACES)
        )
        return line_error(self._file, next(lines, self._first_line), problem)

    def _records(self) -> Iterator[re.Match[bytes]]:
        """Match each row, of which a quoted field may span lines."""
        return re.finditer(rf'((?:[^"\r\n]++|(?<![^{self._ends}]){QUOTED}|")*+){_LINE_END}'.encode(), self._data)

    def _rows(self) -> Iterator[tuple[int, list[str]]]:
        """Give the line and the fields of each row that is not blank. This is for the header and for errors."""
        line = self._first_line
        field = re.compile(rf"({QUOTED}|[^{self._ends}]*+)[{self._ends}]")
        for record in self._records():
            row = record[1].decode()
            if not self._is_blank(row):
                fields = field.findall(row + "\n")
                yield line, [each[1:-1].replace('""', '"') if each.startswith('"') else each for each in fields]
            line += line_at(row, len(row))

    def _is_blank(self, row: str) -> bool:
        return not row.strip(SPACES + self.separator)

    def _parse(self, width: int) -> pa.Table:
        """Cut the rows below the header into fields. An empty field is missing, unless it is quoted."""
        names = [str(position) for position in range(width)]
        body = self._data[len(self._header) :]
        if not body.size:
            return pa.table(dict.fromkeys(names, pa.array([], TEXT)))
        reading = pa.csv.ReadOptions(column_names=names, block_size=_block_size(body))
        parsing = pa.csv.ParseOptions(
            delimiter=self.separator, newlines_in_values=self._has_quotes, ignore_empty_lines=width > 1
        )
        converting = pa.csv.ConvertOptions(
            check_utf8=False,
            column_types=dict.fromkeys(names, TEXT),
            null_values=[""],
            strings_can_be_null=True,
            quoted_strings_can_be_null=False,
        )
        with suppress(pa.ArrowInvalid):
            return pa.csv.read_csv(body, reading, parsing, converting)
        # Lines of spaces need a call into Python, and huge rows one block. Neither suits Arrow's threads.
        reading.use_threads, reading.block_size = False, min(body.size + 1, _LARGEST_BLOCK_SIZE)
        parsing.invalid_row_handler = lambda row: "skip" if self._is_blank(row.text) else "error"
        try:
            return pa.csv.read_csv(body, reading, parsing, converting)
        except pa.ArrowInvalid:
            raise self._uneven_error() from None

    def _uneven_error(self) -> FileFormatError:
        sample = list(islice(self._rows(), _SAMPLE_ROW_COUNT))
        width = len(sample[0][1])
        line, fields = next((row for row in self._rows() if len(row[1]) != width), sample[0])
        remedy = (
            f"Add the missing fields, or put quotes around values that contain {self.separator!r}. "
            'If another character separates the fields, pass it, as in separator=";".'
        )
        usual_width = mode(len(fields) for _, fields in reversed(sample))
        header_line = next((line for line, fields in sample[1:] if len(fields) == usual_width != width), line)
        if usual_width != width or (line, fields) in sample[1:2]:
            remedy = f"If line {self._first_line} is a title, pass skip_rows={header_line - 1}. {remedy}"
        return line_error(
            self._file,
            line,
            f"has {len(fields)} field{'s' * (len(fields) != 1)}, but the header in line {self._first_line} "
            f"has {width}: {quote(self.separator.join(fields))}. {remedy}",
        )

    def _title_error(self) -> FileFormatError:
        (_, names), *rows = islice(self._rows(), _SAMPLE_ROW_COUNT)
        header_line, _ = max(rows, key=lambda row: sum(map(bool, row[1])), default=(self._first_line + 1, []))
        return line_error(
            self._file,
            self._first_line,
            f"leaves columns without a name: {quote(self.separator.join(names))}. If line {self._first_line} is a "
            f"title, pass skip_rows={header_line - 1}. Otherwise give each column a name.",
        )


def _block_size(body: pa.Buffer) -> int:
    """Choose blocks that cut no Windows line break in two, because inside quotes Arrow would drop half of it."""
    size = _BLOCK_SIZE
    while size < _LARGEST_BLOCK_SIZE and b"\r" in memoryview(body)[size - 1 :: size].tobytes():
        size += size // 101
    return size


def _preamble(data: pa.Buffer, line_count: int) -> bytes:
    """Give what precedes the header: the skipped lines, and any blank ones."""
    skipped = rf"(?:[^\r\n]*+{_LINE_END}){{{min(line_count, data.size)}}}+"
    blank = rf"(?:[ {SEPARATORS}]*+{_LINE_END})*+"
    return next(re.finditer((skipped + blank).encode(), data))[0]


def _sniff(sample: str) -> str:
    """Find the separator in the header. Under a title, it is the one that most lines have."""
    # Quoted text is hidden from the sniffer, and so are tabs that only pad another separator.
    unquoted = re.sub(rf"(?<![^{SEPARATORS}\s]){QUOTED}|['\"]|(?<=[,;])\t", "x", sample)
    header, *rows = re.findall(r"[^\r\n]+", unquoted)[:_SAMPLE_ROW_COUNT] or [""]
    common = [each for each in SEPARATORS if 2 * sum(each in row for row in rows) > len(rows)]
    sniffer = csv.Sniffer()
    sniffer.preferred = list(SEPARATORS)
    try:
        return sniffer.sniff(
            header, "".join(each for each in common if each in header) or "".join(common) or SEPARATORS
        ).delimiter
    except csv.Error:
        return common[0] if common else ","
