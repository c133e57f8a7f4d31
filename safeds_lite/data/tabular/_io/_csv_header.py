"""What the first rows of a file say about its header, and the messages for a file that has none, or more."""

import re
from collections.abc import Collection, Iterator, Sequence
from statistics import mode

from safeds_lite._validation import counted, quote, warn
from safeds_lite.data.tabular._io._csv_fields import Fields, Row
from safeds_lite.data.tabular._typing_rule import look_of
from safeds_lite.exceptions import FileFormatError


class FirstRows:
    """The first rows of a file."""

    def __init__(self, fields: Fields, rows: Sequence[Row], markers: Collection[str]) -> None:
        self._fields, self._markers = fields, markers
        self._lines, self._rows = [line for line, _ in rows], [values for _, values in rows]

    def check_header(self) -> None:
        """Raise if the first row is a title or data, and warn if the second is no data."""
        names, line = [name.strip() for name in self._rows[0]], self._lines[0]
        is_trusted = self._fields.is_exact and not self._fields.is_all_quoted  # as in the files that we write
        if not is_trusted and self._is_data(0):
            raise self._fields.content.error(
                line,
                f"looks like data, and not like the names of columns: {self._shown(0)}. If the file has no header, "
                "pass has_header=False or column_names=. If these are the names, pass has_header=True.",
            )
        is_double = self._is_heading(1)
        nameless = [at for at, name in enumerate(names) if not name and 2 * len(self._below(0, at)) >= len(self._rows)]
        is_lone_name = names[0] and not any(names[1:])
        if nameless and not self._fields.is_exact and (len(nameless) > 1 or is_lone_name or is_double):
            header_line, _ = max(
                zip(self._lines[1:], self._rows[1:], strict=True), key=lambda row: sum(map(bool, row[1]))
            )
            raise self._fields.content.error(
                line,
                f"leaves columns without a name: {self._shown(0)}. If line {line} is a title, pass "
                f"skip_rows={header_line - 1}. If it is the header, pass has_header=True.",
            )
        if is_double and not is_trusted:
            warn(
                f"Line {self._lines[1]} of {self._fields.content.name} has words above numbers, which makes them text: "
                f"{self._shown(1)}. If these are the names, pass skip_rows={self._lines[1] - 1}. If they are units, "
                f"pass skip_rows={self._lines[1]} and column_names=. If they are data, pass has_header=True."
            )

    def check_no_header(self) -> None:
        """Warn if the first row is no data."""
        if self._is_heading(0):
            warn(
                f"Line {self._lines[0]} of {self._fields.content.name} looks like a header, but is read as data: "
                f"{self._shown(0)}. To replace it by column_names, pass has_header=True. To keep it, has_header=False."
            )

    def uneven_error(self) -> FileFormatError:
        """Make the error for the first row that has more or fewer fields than the first."""
        width, first_line = len(self._rows[0]), self._lines[0]
        line, values = next((row for row in self._fields.rows() if len(row[1]) != width), (None, []))
        remedy = (
            f"Add the missing fields, or put quotes around values that contain {self._fields.separator!r}. "
            'If another character separates the fields, pass it, as in separator=";".'
        )
        if line is None:
            return FileFormatError(
                f"The rows of {self._fields.content.name} differ in their number of fields. {remedy}"
            )
        usual_width = mode(map(len, reversed(self._rows)))
        start = next((at for at, row in enumerate(self._rows) if len(row) == usual_width != width), 1)
        if usual_width != width or [line] == self._lines[1:2]:
            skip = f"skip_rows={self._lines[start] - 1}"
            remedy = (
                f"To leave out line {first_line}, pass {skip} and has_header=False. "
                if self._is_data(start)
                else f"If line {first_line} is a title, pass {skip}. "
            ) + remedy
        return self._fields.content.error(
            line,
            f"has {counted(len(values), 'field')}, but line {first_line} has {width}: "
            f"{quote(self._fields.separator.join(values))}. {remedy}",
        )

    def _is_data(self, row: int) -> bool:
        """Tell whether a row is like those below it. One word above numbers shows that it is a header."""
        names, numbers, belows = [name.strip() for name in self._rows[row]], [], []
        for at, name, look in self._above_values(row):
            if look_of(name) != look:
                return False
            numbers.append(name)
            belows.append(self._below(row, at))
        if not numbers:
            recurring_count = sum(name in self._below(row, at) for at, name in enumerate(names))
            return 2 * recurring_count > len(names) > 1
        are_years = _are_years(numbers) and not any(map(_are_years, belows))
        from_0, from_1 = ([str(first + at) for at in range(len(numbers))] for first in (0, 1))
        are_positions = numbers in (from_0, from_1) if len(numbers) > 1 else list(filter(None, names)) == from_0
        return not (are_years or are_positions)

    def _is_heading(self, row: int) -> bool:
        """Tell whether a row has words, and only words, above the columns of numbers and dates."""
        are_words = (look_of(value) == "word" for _, value, _ in self._above_values(row))
        return row + 2 < len(self._rows) and next(are_words, False) and all(are_words)

    def _above_values(self, row: int) -> Iterator[tuple[int, str, str]]:
        """Give each position at which a row has a value above numbers or dates, that value, and the look of those."""
        for at, value in enumerate(map(str.strip, self._rows[row])):
            if value and value not in self._markers:
                looks = map(look_of, self._below(row, at))
                if (first := next(looks, "word")) != "word" and all(look == first for look in looks):
                    yield at, value, first

    def _below(self, row: int, at: int) -> list[str]:
        values = (fields[at].strip() for fields in self._rows[row + 1 :] if at < len(fields))
        return [value for value in values if value and value not in self._markers]

    def _shown(self, row: int) -> str:
        return quote(self._fields.separator.join(self._rows[row]))


def _are_years(values: list[str]) -> bool:
    return all(re.fullmatch(r"(1[89]|2[01])\d\d", value) for value in values)
