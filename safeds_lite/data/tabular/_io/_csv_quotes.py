"""Prepares quotes for Arrow's parser, which passes over broken ones and does not tell which fields had any."""

import re
from collections.abc import Callable

import numpy as np
import pyarrow as pa
from numpy.typing import NDArray

from safeds_lite.data.tabular._io._paths import line_at

SPACES = " \t\u00a0"
QUOTED = r'"(?:[^"]++|"")*+"'
GUARD = "\ufdd0"  # Unicode sets this character aside for use inside programs.
_BLOCK_SIZE = 2**18


def find_quotes(data: pa.Buffer) -> NDArray[np.intp]:
    """Give the position of each quote. Blocks that fit the processor's cache are searched fastest."""
    content = np.frombuffer(data, np.uint8)
    blocks = range(0, len(content) + 1, _BLOCK_SIZE)
    return np.concatenate([np.flatnonzero(content[at : at + _BLOCK_SIZE] == ord('"')) + at for at in blocks])


def are_tidy(quotes: NDArray[np.intp], data: pa.Buffer, separator: str) -> bool:
    """Tell quickly whether each quote is doubled or at the very end of a field, with no space next to it inside."""
    content = np.frombuffer(data, np.uint8)
    if len(quotes) % 2:
        return False
    is_border, is_space = np.zeros((2, 256), bool)
    is_border[list(f'{separator}"\r\n'.encode())] = is_space[list(SPACES.encode())] = True
    for positions, outward in (quotes[::2], -1), (quotes[1::2], 1):
        outside, inside = content.take(positions + outward, mode="clip"), content.take(positions - outward)
        outside[(positions == 0) | (positions == len(content) - 1)] = ord("\n")
        if not is_border.take(outside).all() or (is_space.take(inside) & (outside != ord('"'))).any():
            return False
    return True


def tidy(text: str, separator: str, error: Callable[[int, str], Exception]) -> str:
    """Drop the spaces around quoted fields, guard those inside, and refuse quotes that would swallow text."""
    ends, spaces = re.escape(separator) + r"\r\n", SPACES.replace(separator, "")
    tidy_field = rf'(?<![^{ends}])(?!"[{SPACES}]){QUOTED}(?<![{SPACES}]")(?![^{ends}])'
    untidy = re.compile(rf'([^"]*+(?:{tidy_field}[^"]*+)*+)"')
    padded = re.compile(rf"({QUOTED})[{spaces}]*+(?![^{ends}])")
    pieces, position = [], 0
    while found := untidy.match(text, position):
        before, start = found[1].rstrip(spaces), found.end(1)
        starts_field = before[-1] in separator + "\r\n" if before else position == 0
        if not starts_field:  # such as 12" for inches
            pieces.append(found[0])
            position = found.end()
        elif field := padded.match(text, start):
            inner = field[1][1:-1]
            pieces += [before, field[1] if inner == inner.strip(SPACES) else f'"{GUARD}{inner}{GUARD}"']
            position = field.end()
        else:
            raise error(
                line_at(text, start),
                f"opens a quote that does not end with its field: {text[start : start + 40].splitlines()[0]}\n"
                "Put the whole field in quotes, and double each quote inside it. If the fields are not "
                f"separated by {separator!r}, pass separator=.",
            )
    return "".join([*pieces, text[position:]])
