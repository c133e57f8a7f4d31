"""Which file an argument means, and its unpacked content."""

import bz2
import gzip
import io
import lzma
import mmap
import os
import re
import sys
import tempfile
import zipfile
import zlib
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import IO, Any

import pyarrow as pa

from safeds_lite._validation import quote, quote_all
from safeds_lite.exceptions import (
    ArgumentTypeError,
    ArgumentValueError,
    FileExtensionError,
    FileFormatError,
    LimitExceededError,
)

Source = str | Path | IO[bytes] | IO[str]

PACKED_SUFFIXES = (".gz", ".bz2", ".xz", ".zst", ".zip")
_ALWAYS_UNPACKED_BYTES = 250_000_000
_MOST_GROWTH = 100


@dataclass(frozen=True)
class Content:
    """The bytes of a file, and what messages call it."""

    name: str
    data: bytes | mmap.mmap

    def unpacked(self) -> "Content":
        """Undo the compression, if there is one."""
        for signature, opener in _OPENERS.items():
            if re.match(signature, self.data):
                try:
                    with opener(pa.BufferReader(self.data)) as stream:
                        return Content(self.name, _copied(stream, self.check_unpacked_size))
                except (OSError, EOFError, RuntimeError, zlib.error, lzma.LZMAError, zipfile.BadZipFile) as error:
                    raise FileFormatError(f"{self.name} cannot be unpacked. The cause: {error}") from None
        return self

    def check_unpacked_size(self, size: int) -> None:
        """Raise if the file swells so much that it may fill the memory or the disk by surprise."""
        if size > max(_ALWAYS_UNPACKED_BYTES, _MOST_GROWTH * len(self.data)):
            raise LimitExceededError(
                f"{self.name} unpacks to more than {_ALWAYS_UNPACKED_BYTES // 10**6} MB, and to more than "
                f"{_MOST_GROWTH} times its size. If you expect that, save its content as a plain file, and read that."
            )

    def release(self) -> None:
        """Hand back the memory of what has been read. The system fetches it again if it is needed."""
        if isinstance(self.data, mmap.mmap) and sys.platform != "win32":
            self.data.madvise(mmap.MADV_DONTNEED)

    def in_utf_8(self, encoding: str, remedy: str) -> "Content":
        """Give the same text in UTF-8."""
        if encoding == "utf-8":
            return self
        try:
            return Content(self.name, _copied(io.TextIOWrapper(pa.BufferReader(self.data), encoding, newline="")))
        except (LookupError, UnicodeError):  # Decoding it whole gives the line.
            return Content(self.name, self.decode(encoding, remedy).encode())

    def decode(self, encoding: str, remedy: str) -> str:
        """Give the text, without a byte-order mark."""
        try:
            return str(self.data, encoding).removeprefix("\ufeff")
        except LookupError:
            raise ArgumentValueError(f'There is no encoding {quote(encoding)}. Use a name such as "cp1252".') from None
        except UnicodeDecodeError as error:
            line = line_after(error.object[: error.start].decode(encoding, "replace").encode())
            problem = f"has the byte {error.object[error.start]:#04x}, which is not {encoding}. {remedy}"
            raise self.error(line, problem) from None

    def error(self, line: int, problem: str) -> FileFormatError:
        """Make the error for a problem, which is worded to follow the line's number."""
        return FileFormatError(f"Line {line} of {self.name} {problem}")


def content_of(source: Source, extensions: Sequence[str]) -> Content:
    """Get the content of a path, or what is left of an open file. Text that is decoded already comes in UTF-8."""
    if not isinstance(source, str | Path) and hasattr(source, "read"):
        name = getattr(source, "name", None)
        return Content(quote(Path(name).name) if name and isinstance(name, str) else "the open file", _copied(source))
    path = local_path(source, extensions, may_be_packed=True)
    with path.open("rb") as file:
        return Content(quote(path.name), _mapped(file) if path.is_file() else _copied(file))


def local_path(path: object, extensions: Sequence[str], *, may_be_packed: bool = False) -> Path:
    """Check that a path is local and has one of the extensions. If it has none, it gets the first."""
    if not isinstance(path, str | os.PathLike):
        raise ArgumentTypeError(f"path must be text or a Path, but is of type {type(path).__name__}.")
    file = Path(path).expanduser()
    if not file.name or re.match(r"\w{2,}://", str(path)):
        raise ArgumentValueError(f'{quote(str(path))} names no local file. Give a path such as "data{extensions[0]}".')
    if not file.suffix:
        return file.with_suffix(extensions[0])
    is_packed = may_be_packed and file.suffix.lower() in PACKED_SUFFIXES and ".tar." not in file.name
    if not is_packed and file.suffix.lower() not in extensions:
        raise FileExtensionError(
            f'{quote(file.name)} ends in "{file.suffix}", but must end in {quote_all(extensions)}. '
            "Rename it, or use the method for its format."
        )
    return file


def as_folder(source: object) -> Path | None:
    """Give the folder that an argument names, if it names one."""
    if isinstance(source, str | os.PathLike) and source and (folder := Path(source).expanduser()).is_dir():
        return folder.absolute()
    return None


def files_in(folder: Path, extensions: Sequence[str]) -> list[Path]:
    """List the files with one of the extensions, at any depth. Names that start with _ or . are skipped."""
    paths = [
        path
        for path in sorted(folder.rglob("*"))
        if path.suffix.lower() in extensions and path.is_file()
        if not any(name.startswith(("_", ".")) and "=" not in name for name in path.relative_to(folder).parts)
    ]
    if not paths:
        raise FileNotFoundError(f"The folder {quote(str(folder))} has no file that ends in {quote_all(extensions)}.")
    return paths


def line_after(before: bytes) -> int:
    """Number the line on which some bytes end, whichever way lines end."""
    return 1 + before.count(b"\n") + before.count(b"\r") - before.count(b"\r\n")


def _copied(stream: IO[Any], check_size: Callable[[int], None] = lambda _: None) -> bytes | mmap.mmap:
    with tempfile.TemporaryFile() as copy:
        while piece := stream.read(2**20):
            copy.write(piece.encode(errors="surrogatepass") if isinstance(piece, str) else piece)
            check_size(copy.tell())
        return _mapped(copy)


def _mapped(file: IO[bytes]) -> bytes | mmap.mmap:
    return mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_READ) if file.seek(0, io.SEEK_END) else b""


def _open_only_member(file: IO[bytes]) -> IO[bytes]:
    archive = zipfile.ZipFile(file)
    names = [name for name in archive.namelist() if not re.search(r"/$|(^|/)(__MACOSX/|\.\w)", name)]
    if len(names) != 1:
        raise OSError(
            f"It must hold one file, but has {len(names)}: {quote_all(names)}. Pass ZipFile(path).open(name)."
        )
    return archive.open(names[0])


# How compressed files start.
_OPENERS: dict[bytes, Callable[[Any], Any]] = {
    rb"\x1f\x8b": gzip.open,
    rb"BZh\d1AY&SY": bz2.open,
    rb"\xfd7zXZ": lzma.open,
    rb"\x28\xb5\x2f\xfd": lambda file: pa.input_stream(file, compression="zstd"),
    rb"PK\x03\x04": _open_only_member,
}
