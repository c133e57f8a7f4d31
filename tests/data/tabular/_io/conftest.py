import pytest

from safeds_lite import Table


@pytest.fixture
def read(tmp_path):
    def read(content, **options):
        path = tmp_path / "data.csv"
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        return Table.from_csv_file(path, **options)

    return read
