"""Prepares quotes for the parsers, which pass over broken ones and do not tell which fields had any."""

import re
from collections.abc import Callable

import numpy as np
from numpy.typing import NDArray

SEPARATORS = "\t;|,"  # Commas come last, because they also occur in names and numbers.
SPACES = " \t\u00a0"
QUOTED = r'"(?:[^"]++|"")*+"'
_STEP = 2**18  # So many bytes fit the processor's cache, where they are searched fastest.


def find_quotes(data: memoryview) -> NDArray[np.intp]:
    """Give the position of each quote."""
    content = np.frombuffer(data, np.uint8)
    steps = range(0, len(content) + 1, _STEP)
    return np.concatenate([np.flatnonzero(content[at : at + _STEP] == ord('"')) + at for at in steps])


def are_tidy(data: memoryview, quotes: NDArray[np.intp], separator: str) -> bool:
    """Tell whether each quote is doubled or at the very end of a field."""
    content, borders = np.frombuffer(data, np.uint8), f'{separator}"\r\n'.encode()
    neighbours = content.take(quotes[::2] - 1, mode="clip"), content.take(quotes[1::2] + 1, mode="clip")
    return len(quotes) % 2 == 0 and not any(each.tobytes().translate(None, borders) for each in neighbours)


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


def protected_values(data: memoryview, quotes: NDArray[np.intp]) -> set[str]:
    """Collect the values that need their quotes to stay as they are: empty text, and text with a space at an end."""
    content, is_space = np.frombuffer(data, np.uint8), np.isin(np.arange(256), list(SPACES.encode()))
    is_single = quotes[1:-1:2] + 1 < quotes[2::2]
    starts = np.append(quotes[:1], quotes[2::2][is_single]) + 1
    stops = np.append(quotes[1:-1:2][is_single], quotes[-1:])
    needed = is_space[content[starts]] | is_space[content[stops - 1]] | (starts == stops)
    distinct = {
        bytes(data[start:stop]) for start, stop in zip(starts[needed].tolist(), stops[needed].tolist(), strict=True)
    }
    return {value.decode(errors="replace").replace('""', '"') for value in distinct}
