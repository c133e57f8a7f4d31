"""Cuts the text of a CSV file into whole rows, and prepares their quotes for Arrow, which passes over broken ones."""

import re
from collections.abc import Callable

import numpy as np
from numpy.typing import NDArray

SEPARATORS = "\t;|,"  # Commas come last, because they also occur in names and numbers.
SPACES = " \t\u00a0"
QUOTED = r'"(?:[^"]++|"")*+"'
LINE_END = r"(?:\r\n|\r|\n|\Z)"
_STEP = 2**18  # So many bytes fit the processor's cache, where they are searched fastest.


def line_end(data: memoryview, position: int) -> int:
    """Find where the line at a position ends."""
    return next(re.compile(LINE_END.encode()).finditer(data, position)).end()


def cut_rows(data: memoryview, stop: int, separator: str) -> tuple[memoryview, bool]:
    """Give the rows that start before `stop`, the end of some line, and whether their quotes are tidy."""
    quotes = _find_quotes(data[:stop])
    is_tidy = _are_tidy(data[:stop], quotes, separator)
    if is_tidy and len(quotes) % 2 == 0:
        return data[:stop], True
    # The line break may be inside quotes. Tidy ones tell where that field opens, which saves reading row by row.
    ends, spaces = re.escape(separator) + r"\r\n", "|".join(SPACES.replace(separator, ""))
    field = rf"(?:(?:{spaces})*+{QUOTED}(?:{spaces})*+(?![^{ends}])|[^{ends}]*+)"
    row = re.compile(rf"{field}(?:{re.escape(separator)}{field})*+{LINE_END}".encode())
    rows = data[: next(each.end() for each in row.finditer(data, quotes[-1] if is_tidy else 0) if each.end() >= stop)]
    quotes = _find_quotes(rows)
    return rows, len(quotes) % 2 == 0 and _are_tidy(rows, quotes, separator)


def tidy(text: str, separator: str, error: Callable[[str, str], Exception]) -> str:
    """Drop the spaces around quoted fields, quote fields such as 12", and refuse quotes that would swallow text."""
    ends, spaces = re.escape(separator) + r"\r\n", SPACES.replace(separator, "")

    def tidy_field(field: re.Match[str]) -> str:
        if field[1] is None and (value := field[0].strip(spaces)).startswith('"'):
            raise error(
                text[: field.start()],
                f"opens a quote that does not end with its field: {value[:40]}\nPut the whole field in quotes, and "
                f"double each quote inside it. If the fields are not separated by {separator!r}, pass separator=.",
            )
        return field[1] or '"' + value.replace('"', '""') + '"'

    return re.sub(
        rf'(?<![^{ends}])(?:[{spaces}]*+({QUOTED})[{spaces}]*+(?![^{ends}])|[^{ends}"]*+"[^{ends}]*+)', tidy_field, text
    )


def protected_values(rows: memoryview) -> set[str]:
    """Collect the values that have a space at an end, but inside quotes. Arrow does not tell which fields had any."""
    content, quotes = np.frombuffer(rows, np.uint8), _find_quotes(rows)
    is_space, is_single = np.isin(np.arange(256), list(SPACES.encode())), quotes[1:-1:2] + 1 < quotes[2::2]
    starts = np.append(quotes[:1], quotes[2::2][is_single]) + 1
    stops = np.append(quotes[1:-1:2][is_single], quotes[-1:])
    needed = is_space[content[starts]] | is_space[content[stops - 1]]
    distinct = {
        bytes(rows[start:stop]) for start, stop in zip(starts[needed].tolist(), stops[needed].tolist(), strict=True)
    }
    return {value.decode(errors="replace").replace('""', '"') for value in distinct}


def _find_quotes(rows: memoryview) -> NDArray[np.intp]:
    content = np.frombuffer(rows, np.uint8)
    steps = range(0, len(content) + 1, _STEP)
    return np.concatenate([np.flatnonzero(content[at : at + _STEP] == ord('"')) + at for at in steps])


def _are_tidy(rows: memoryview, quotes: NDArray[np.intp], separator: str) -> bool:
    """Tell whether each quote is doubled or at the very end of a field."""
    content, borders = np.frombuffer(rows, np.uint8), f'{separator}"\r\n'.encode()
    neighbours = content.take(quotes[::2] - 1, mode="clip"), content.take(quotes[1::2] + 1, mode="clip")
    return not any(each.tobytes().translate(None, borders) for each in neighbours)
