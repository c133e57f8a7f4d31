"""What every method that writes a file promises about the file that was there."""

import os
import re
import stat
import subprocess
import sys
import tempfile
from contextlib import contextmanager
from pathlib import Path

import pytest

from safeds_lite import LogisticClassifier, StandardScaler, Table

pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="needs POSIX permissions")

NOBODY = 65534
TABLE = Table({"a": [1.0, 2.0]})


@pytest.fixture(scope="module")
def writers(two_classes):
    model = LogisticClassifier().fit(two_classes)
    return {
        "t.csv": TABLE.to_csv_file,
        "t.json": TABLE.to_json_file,
        "t.parquet": TABLE.to_parquet_file,
        "t.model": model.save,
        "t.step": StandardScaler().fit(TABLE).save,
        "t.html": model.evaluate(two_classes).to_html_file,
        "t.png": TABLE.get_column("a").plot.histogram().to_png_file,
    }


@pytest.fixture(params=["t.csv", "t.json", "t.parquet", "t.model", "t.step", "t.html", "t.png"])
def written(request, writers):
    """A writer, and a file that it wrote in a folder that is open to all."""
    with tempfile.TemporaryDirectory() as folder:
        Path(folder).chmod(0o777)
        path = Path(folder, request.param)
        writers[path.name](path)
        yield writers[path.name], path


@contextmanager
def as_ordinary_user():
    """Give up the rights of root, who may write to any file."""
    user, group = os.geteuid(), os.getegid()
    if user == 0:
        os.setegid(NOBODY)
        os.seteuid(NOBODY)
    try:
        yield
    finally:
        os.seteuid(user)
        os.setegid(group)


def test_a_read_only_file_stays(written):
    write, path = written
    path.write_text("old")
    path.chmod(0o444)
    with as_ordinary_user(), pytest.raises(PermissionError, match=re.escape(str(path))):
        write(path)
    assert path.read_text() == "old"
    assert list(path.parent.iterdir()) == [path]


def test_a_read_only_folder_is_reported_with_the_users_path():
    with tempfile.TemporaryDirectory() as folder:
        Path(folder).chmod(0o555)
        with as_ordinary_user(), pytest.raises(PermissionError, match=r"t\.csv"):
            TABLE.to_csv_file(Path(folder, "t.csv"))


def test_the_new_file_has_the_old_ones_access(written):
    write, path = written
    path.write_text("old")
    path.chmod(0o640)
    if os.geteuid() == 0:
        os.chown(path, NOBODY, NOBODY)
    old = path.stat()
    write(path)
    new = path.stat()
    assert (new.st_mode, new.st_uid, new.st_gid) == (old.st_mode, old.st_uid, old.st_gid)
    assert new.st_size > old.st_size


def test_a_first_file_has_the_usual_mode(tmp_path):
    TABLE.to_csv_file(tmp_path / "t.csv")
    (tmp_path / "other").touch()
    assert (tmp_path / "t.csv").stat().st_mode == (tmp_path / "other").stat().st_mode


def test_a_pipe_is_written_to_and_stays_a_pipe(tmp_path):
    os.mkfifo(tmp_path / "t.csv")
    with os.fdopen(os.open(tmp_path / "t.csv", os.O_RDONLY | os.O_NONBLOCK)) as pipe:
        TABLE.to_csv_file(tmp_path / "t.csv")
        assert pipe.read() == "a\n1.0\n2.0\n"


# Past the limit on a file's size, the system kills the process in the middle of its write.
KILLED_WRITER = """
import os, resource, signal, sys
from safeds_lite import Table
table = Table({"a": range(100_000)})
if sys.argv[2] == "named":
    os.O_TMPFILE = 0  # Opening the folder then fails, as on a file system without nameless files.
signal.signal(signal.SIGXFSZ, signal.SIG_DFL)
resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
resource.setrlimit(resource.RLIMIT_FSIZE, (1000, 1000))
table.to_csv_file(sys.argv[1])
"""


def has_nameless_files(folder):
    try:
        os.close(os.open(folder, os.O_TMPFILE | os.O_WRONLY))
    except (AttributeError, OSError):
        return False
    return True


@pytest.mark.parametrize("scratch", ["nameless", "named"])
def test_a_kill_leaves_the_old_file_and_nothing_that_others_can_read(tmp_path, scratch):
    path = tmp_path / "t.csv"
    path.write_text("old")
    path.chmod(0o600)
    assert subprocess.run([sys.executable, "-B", "-c", KILLED_WRITER, path, scratch]).returncode < 0
    assert path.read_text() == "old"
    file_count = 1 if scratch == "nameless" and has_nameless_files(tmp_path) else 2
    assert [stat.S_IMODE(each.stat().st_mode) for each in tmp_path.iterdir()] == [0o600] * file_count
