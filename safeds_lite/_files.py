"""Writing a file or a folder so that a failure leaves the old one, and nothing else."""

import os
import shutil
import stat
import sys
import uuid
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from functools import partial
from pathlib import Path
from typing import BinaryIO

_OPEN_FILES = Path("/proc/self/fd")


@contextmanager
def atomic_file(path: str | Path) -> Iterator[BinaryIO]:
    """Open a scratch file beside `path`, which replaces `path` only if the block succeeds."""
    given = Path(path).expanduser()
    if given.exists() and not given.is_file():  # A pipe or a device must not be replaced.
        with given.open("wb") as stream:
            yield stream
        return
    target = given.resolve()  # A link keeps pointing at the file.
    scratch = _scratch_beside(target)
    try:
        target.parent.mkdir(parents=True, exist_ok=True)
        old = target.stat() if target.exists() else None
        if old:
            os.close(os.open(target, os.O_WRONLY))  # Replacing a file would not ask for the right to write to it.
        file = open(scratch, "xb", opener=partial(_create, mode=0o600 if old else 0o666))  # noqa: SIM115
    except OSError as error:
        raise OSError(error.errno, error.strerror, str(path)) from None
    try:
        with file:
            yield file
            file.flush()
            if old:
                _copy_access(old, file.fileno())
            if not scratch.exists():
                # With a descriptor, Python calls linkat, which follows the link to the open file.
                os.link(_OPEN_FILES / str(file.fileno()), scratch, src_dir_fd=file.fileno())
        scratch.replace(target)
    finally:
        scratch.unlink(missing_ok=True)


@contextmanager
def atomic_folder(path: Path) -> Iterator[Path]:
    """Give a hidden folder beside `path`, which takes its name only if the block succeeds. No file is replaced."""
    target = path.resolve()
    if target.exists() and (not target.is_dir() or any(target.iterdir())):
        raise FileExistsError(f'"{path}" exists and is not an empty folder. Remove it, or choose another path.')
    scratch = _scratch_beside(target)
    scratch.mkdir(parents=True)
    try:
        if target.exists():
            shutil.copymode(target, scratch)
        yield scratch
        if target.exists():
            target.rmdir()
        scratch.rename(target)
    finally:
        shutil.rmtree(scratch, ignore_errors=True)


def _scratch_beside(target: Path) -> Path:
    return target.with_name(f".{uuid.uuid4().hex}.tmp")


def _create(scratch: str, flags: int, mode: int) -> int:
    """Create the file without a name where the system can, so that not even a kill leaves it behind."""
    if sys.platform == "linux" and _OPEN_FILES.exists():
        with suppress(OSError):
            return os.open(Path(scratch).parent, os.O_TMPFILE | os.O_WRONLY, mode)
    return os.open(scratch, flags, mode)


def _copy_access(old: os.stat_result, descriptor: int) -> None:
    """Give the new file the old one's owner, group and mode. Another group does not get the old group's rights."""
    if sys.platform != "win32":
        for owner, group in (-1, old.st_gid), (old.st_uid, -1):
            with suppress(OSError):
                os.fchown(descriptor, owner, group)
        withheld = 0 if os.fstat(descriptor).st_gid == old.st_gid else stat.S_IRWXG
        with suppress(OSError):  # Some file systems have no modes.
            os.fchmod(descriptor, stat.S_IMODE(old.st_mode) & ~withheld)
