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
from safeds_lite.data.tabular._io._paths import line_at, line_error
from safeds_lite.data.tabular._io._text import TEXT, contains_any
from safeds_lite.exceptions import ArgumentValueError, FileFormatError

SEPARATORS = "\t;|,"  # Commas come last, because they also occur in names and numbers.
SPACES = " \t\u00a0"
_QUOTED = r'"(?:[^"]++|"")*+"'
_LINE_END = r"(?:\r\n|\r|\n|\Z)"
_GUARD = "\ufdd0"  # Unicode sets this character aside for use inside programs.
_SAMPLE_LENGTH = 100_000
_SAMPLE_ROW_COUNT = 30
_BLOCK_SIZE = 2**22
_LARGEST_BLOCK_SIZE = 2**30


def check_separator(separator: object) -> None:
    """Raise unless the value can separate fields."""
    if not (isinstance(separator, str) and re.fullmatch(r"[\t\x1f !#-&(-,/:-@\[-`{-~]", separator)):
        raise ArgumentValueError(
            f'separator must be one character that is no part of a value, such as ";" or "\\t", but is {separator!r}.'
        )


class Layout:
    """The text of a CSV file, from its header on."""

    def __init__(self, file: Path, text: str, separator: str | None, skip_rows: int) -> None:
        self._file = file
        start = _skip(text, skip_rows)
        self._first_line = line_at(text, start)
        self.separator = separator or _sniff(text[start : start + _SAMPLE_LENGTH])
        self._spaces = SPACES.replace(self.separator, "")
        self._ends = re.escape(self.separator) + r"\r\n"
        self._text = self._tidy_quotes(text[start:])
        self._has_guards = _GUARD in self._text and _GUARD not in text
        # Spreadsheets leave empty rows and columns behind, and quote no name without need. Programs do the opposite.
        self.is_exact = bool(re.match(f"{_QUOTED}(?:[{self._ends}](?<![\r\n]){_QUOTED})*+{_LINE_END}", self._text))

    def split(self, *, strip_spaces: bool) -> tuple[list[str], list[pa.Array]]:
        """Give the names, and the columns as text. Surplus separators give a column without a name."""
        rows = list(islice(self._rows(), 2))
        if not rows:
            return [], []
        names, first_row = rows[0][1], rows[-1][1]
        # A separator may trail the header alone, or every row but the header.
        width = len(first_row) if not any(names[len(first_row) :] + first_row[len(names) :]) else len(names)
        columns = [self._clean(column.combine_chunks(), strip_spaces) for column in self._parse(width).columns]
        filled = [column.null_count < len(column) for column in columns]
        if any(filled[len(names) :]):
            raise self._uneven_error()
        if names[0] and not any(names[1:]) and any(filled[1:]) and not self.is_exact:
            raise self._title_error(next((line for line, fields in self._rows() if any(fields[1:])), 0))
        names = self._clean(pa.array(names, TEXT), strip_spaces).fill_null("").to_pylist()
        return names[:width], columns[: len(names)]

    def error_at(self, position: int, value: str, problem: str) -> FileFormatError:
        """Make an error that names the first line with a value in a column."""
        lines = (
            line
            for line, fields in islice(self._rows(), 1, None)
            if fields[position].strip(SPACES + _GUARD) == value.strip(SPACES)
        )
        return line_error(self._file, next(lines, self._first_line), problem)

    def _tidy_quotes(self, text: str) -> str:
        """Drop the spaces around quoted fields, guard those inside, and refuse quotes that would swallow text."""
        if '"' not in text:
            return text
        ends, spaces = self._ends, self._spaces
        tidy = rf'(?<![^{ends}])(?!"[{SPACES}]){_QUOTED}(?<![{SPACES}]")(?![^{ends}])'
        skip_tidy = re.compile(rf'[^"]*+(?:{tidy}[^"]*+)*+')
        padded = re.compile(rf"({_QUOTED})[{spaces}]*+(?![^{ends}])")
        pieces, position = [], 0
        while (found := _end_of(skip_tidy, text, position)) < len(text):
            before = text[position:found].rstrip(spaces)
            starts_field = before[-1] in self.separator + "\r\n" if before else position == 0
            if not starts_field:  # such as 12" for inches
                pieces.append(text[position : found + 1])
                position = found + 1
            elif field := padded.match(text, found):
                inner = field[1][1:-1]
                pieces += [before, field[1] if inner == inner.strip(SPACES) else f'"{_GUARD}{inner}{_GUARD}"']
                position = field.end()
            else:
                raise line_error(
                    self._file,
                    self._first_line - 1 + line_at(text, found),
                    f"opens a quote that does not end with its field: {text[found : found + 40].splitlines()[0]}\n"
                    "Put the whole field in quotes, and double each quote inside it. If the fields are not "
                    f"separated by {self.separator!r}, pass separator=.",
                )
        return "".join([*pieces, text[position:]])

    def _records(self) -> Iterator[re.Match[str]]:
        """Match each row, of which a quoted field may span lines."""
        return re.finditer(rf'((?:[^"\r\n]++|(?<![^{self._ends}]){_QUOTED}|")*+){_LINE_END}', self._text)

    def _rows(self) -> Iterator[tuple[int, list[str]]]:
        """Give the line and the fields of each row that is not blank. This is for the header and for errors."""
        line = self._first_line
        field = re.compile(rf"({_QUOTED}|[^{self._ends}]*+)[{self._ends}]")
        for record in self._records():
            if not self._is_blank(record[1]):
                fields = field.findall(record[1] + "\n")
                yield line, [each[1:-1].replace('""', '"') if each.startswith('"') else each for each in fields]
            line += line_at(record[1], len(record[1]))

    def _is_blank(self, row: str) -> bool:
        return not row.strip(SPACES + self.separator)

    def _parse(self, width: int) -> pa.Table:
        """Cut the rows below the header into fields. An empty field is missing, unless it is quoted."""
        names = [str(position) for position in range(width)]
        body = pa.scalar(self._text, TEXT).as_buffer()[len(next(self._records())[0].encode()) :]
        if not body.size:
            return pa.table(dict.fromkeys(names, pa.array([], TEXT)))
        reading = pa.csv.ReadOptions(column_names=names, block_size=_BLOCK_SIZE)
        parsing = pa.csv.ParseOptions(delimiter=self.separator, newlines_in_values=True, ignore_empty_lines=width > 1)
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

    def _clean(self, text: pa.Array, strip_spaces: bool) -> pa.Array:
        """Strip the spaces that no quotes protect. A field of nothing else is missing."""
        if strip_spaces and contains_any(text, SPACES):
            stripped = pc.utf8_trim(text, SPACES)
            if stripped != text:
                was_blank = pc.and_(pc.equal(stripped, ""), pc.not_equal(text, ""))
                text = pc.if_else(was_blank, None, stripped)
        return pc.utf8_trim(text, _GUARD) if self._has_guards else text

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

    def _title_error(self, header_line: int) -> FileFormatError:
        return line_error(
            self._file,
            self._first_line,
            f"names only the first column, {quote(next(self._rows())[1][0])}. If line {self._first_line} is a title, "
            f"pass skip_rows={header_line - 1}. Otherwise give each column a name.",
        )


def _end_of(pattern: re.Pattern[str], text: str, position: int) -> int:
    match = pattern.match(text, position)
    return match.end() if match else position


def _skip(text: str, line_count: int) -> int:
    """Find the header, which follows the skipped lines and any blank ones."""
    skipped = rf"(?:[^\r\n]*+{_LINE_END}){{{min(line_count, len(text))}}}+"
    return _end_of(re.compile(rf"{skipped}(?:[{SPACES}{SEPARATORS}]*+{_LINE_END})*+"), text, 0)


def _sniff(sample: str) -> str:
    """Find the separator in the header. Under a title, it is the one that most lines have."""
    unquoted = re.sub(rf"(?<![^{SEPARATORS}\s]){_QUOTED}|['\"]", "x", sample)
    header, *rows = [
        line for line in re.split(r"[\r\n]+", unquoted, maxsplit=_SAMPLE_ROW_COUNT)[:_SAMPLE_ROW_COUNT] if line
    ] or [""]
    common = [each for each in SEPARATORS if 2 * sum(each in row for row in rows) > len(rows)]
    sniffer = csv.Sniffer()
    sniffer.preferred = list(SEPARATORS)
    try:
        return sniffer.sniff(
            header, "".join(each for each in common if each in header) or "".join(common) or SEPARATORS
        ).delimiter
    except csv.Error:
        return common[0] if common else ","
