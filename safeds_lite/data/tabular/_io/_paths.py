"""Which local file a path means, and the text in it."""

import os
import re
from codecs import BOM_UTF8
from contextlib import suppress
from pathlib import Path

import pyarrow as pa

from safeds_lite._validation import quote
from safeds_lite.exceptions import ArgumentTypeError, ArgumentValueError, FileExtensionError, FileFormatError


def local_path(path: str | Path, extension: str) -> Path:
    """Check that a path is local and has the extension, which is added if it has none."""
    if not isinstance(path, str | os.PathLike):
        raise ArgumentTypeError(f"path must be text or a Path, but is of type {type(path).__name__}.")
    file = Path(path).expanduser()
    if not file.name or re.match(r"\w{2,}://", str(path)):
        raise ArgumentValueError(f'{quote(str(path))} names no local file. Give a path such as "data{extension}".')
    if not file.suffix:
        return file.with_suffix(extension)
    if file.suffix.lower() != extension:
        raise FileExtensionError(
            f'{quote(file.name)} ends in "{file.suffix}", but must end in "{extension}". '
            "Rename it, or use the method for its format."
        )
    return file


def read_text(file: Path, encoding: str, remedy: str) -> str:
    """Decode a file, leaving out its byte-order mark."""
    try:
        return file.read_bytes().decode(encoding).removeprefix("\ufeff")
    except LookupError:
        raise ArgumentValueError(f'There is no encoding {quote(encoding)}. Use a name such as "cp1252".') from None
    except UnicodeDecodeError as error:
        before = error.object[: error.start].decode(encoding, "replace")
        problem = f"has the byte {error.object[error.start]:#04x}, which is not {encoding}. {remedy}"
        raise line_error(file, line_at(before, len(before)), problem) from None


def read_utf8(file: Path, encoding: str, remedy: str) -> pa.Buffer:
    """Give `read_text` in UTF-8. A file that is UTF-8 already is only checked, which saves two copies."""
    if encoding == "utf-8":
        with pa.OSFile(str(file)) as source, suppress(pa.ArrowInvalid):
            data = source.read_buffer()
            bounds = pa.array([0, data.size]).buffers()[1]
            pa.Array.from_buffers(pa.large_string(), 1, [None, bounds, data]).validate(full=True)
            return data[len(BOM_UTF8) :] if bytes(data[: len(BOM_UTF8)]) == BOM_UTF8 else data
    return pa.scalar(read_text(file, encoding, remedy), pa.large_string()).as_buffer()


def line_at(text: str, position: int) -> int:
    """Number the line that a position is on, whichever way lines end."""
    return 1 + text.count("\n", 0, position) + text.count("\r", 0, position) - text.count("\r\n", 0, position)


def line_error(file: Path, line: int, problem: str) -> FileFormatError:
    """Make the error for a problem, which is worded to follow the line's number."""
    return FileFormatError(f"Line {line} of {quote(file.name)} {problem}")
