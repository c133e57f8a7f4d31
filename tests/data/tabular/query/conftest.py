import pytest

from safeds_lite.data.tabular.containers import Column


@pytest.fixture
def compute():
    """Apply a function of a cell to values. On the way, check that chunks, slices and no rows make no difference."""

    def run(values, function, type=None):
        column = Column("a", values, type=type)
        result = column.transform(function)
        table = column.to_table()
        doubled = table.add_tables_as_rows(table).slice_rows(start=1).get_column("a")
        assert doubled.transform(function).to_list() == (result.to_list() * 2)[1:]
        assert column[:0].transform(function).to_list() == []
        return result

    return run
