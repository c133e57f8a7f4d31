"""Compressed files, open files and other extensions."""

import bz2
import gzip
import io
import lzma
import subprocess
import sys
import zipfile

import pyarrow as pa
import pytest

from safeds_lite import Table
from safeds_lite.exceptions import FileFormatError

VISITS = Table({"city": ["Tromsø", "Rome"], "visits": [3, 12]})
TEXTS = {
    "csv": "city,visits\nTromsø,3\nRome,12\n",
    "json": '[{"city": "Tromsø", "visits": 3}, {"city": "Rome", "visits": 12}]',
}


def zipped(content, names=("folder/", "folder/visits", "__MACOSX/._visits")):
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED) as archive:
        for name in names:
            archive.writestr(name, b"" if name.endswith("/") else content)
    return file.getvalue()


PACKERS = {
    "gz": gzip.compress,
    "bz2": bz2.compress,
    "xz": lzma.compress,
    "zst": lambda content: pa.compress(content, "zstd", asbytes=True),
    "zip": zipped,
}


@pytest.mark.parametrize("extension", TEXTS)
@pytest.mark.parametrize("packing", PACKERS)
def test_compressed_files(tmp_path, extension, packing):
    read, path = getattr(Table, f"from_{extension}_file"), tmp_path / f"t.{extension}.{packing}"
    packed = PACKERS[packing](TEXTS[extension].encode())
    path.write_bytes(packed)
    assert read(path) == read(io.BytesIO(packed)) == VISITS
    path.write_bytes(packed[:-12])
    with pytest.raises(FileFormatError, match="cannot be unpacked"):
        read(path)


@pytest.mark.parametrize("extension", ["tsv", "txt", "dat", "data", "CSV"])
def test_other_extensions(tmp_path, extension):
    (tmp_path / f"t.{extension}").write_bytes(TEXTS["csv"].replace(",", "\t").encode())
    assert Table.from_csv_file(tmp_path / f"t.{extension}") == VISITS


@pytest.mark.parametrize("extension", TEXTS)
def test_an_open_file_is_read_from_where_it_stands_and_stays_open(tmp_path, extension):
    (tmp_path / "t").write_text("A title\n" + TEXTS[extension], encoding="cp1252")
    with (tmp_path / "t").open(encoding="cp1252") as file:
        file.readline()
        assert getattr(Table, f"from_{extension}_file")(file) == VISITS
        assert not file.closed


def test_an_archive_of_several_files(tmp_path):
    (tmp_path / "t.zip").write_bytes(zipped(TEXTS["csv"], ["a.csv", "b.csv"]))
    with pytest.raises(FileFormatError, match=r'"a.csv", "b.csv".*ZipFile\(path\).open\(name\)'):
        Table.from_csv_file(tmp_path / "t.zip")
    with zipfile.ZipFile(tmp_path / "t.zip") as archive, archive.open("b.csv") as file:
        assert Table.from_csv_file(file) == VISITS


REFUSING_READER = """
import resource, sys
from safeds_lite import Table
from safeds_lite.exceptions import LimitExceededError
before = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss
for read, path in zip([Table.from_csv_file, Table.from_json_file, Table.from_excel_file], sys.argv[1:]):
    try:
        read(path)
    except LimitExceededError as error:
        assert "250 MB" in str(error)
    else:
        sys.exit(f"{path} was read")
print(resource.getrusage(resource.RUSAGE_SELF).ru_maxrss - before)
"""


@pytest.mark.skipif(sys.platform != "linux", reason="measures memory as Linux does")
def test_a_file_that_swells_is_refused_in_little_memory(tmp_path):
    (tmp_path / "t.gz").write_bytes(gzip.compress(b"0,0\n" * 2_500_000) * 200)  # 2 GB
    with zipfile.ZipFile(tmp_path / "t.xlsx", "w", zipfile.ZIP_DEFLATED, compresslevel=1) as book:
        book.writestr("xl/worksheets/sheet1.xml", bytes(260_000_000))
    paths = [tmp_path / name for name in ("t.gz", "t.gz", "t.xlsx")]
    growth_in_kb = subprocess.check_output([sys.executable, "-c", REFUSING_READER, *paths])
    assert int(growth_in_kb) < 100_000
