from textwrap import dedent

import numpy as np
import pyarrow as pa
import pytest

from safeds_lite.data.tabular.containers import Column, Table
from safeds_lite.exceptions import ColumnTypeError


def cells_of(values):
    return [line[1:-1].strip() for line in str(Column("a", values)).splitlines()[5:-1]]


def test_text_shows_types_and_aligns_by_them():
    assert repr(Table({"n": [1.5, None], "city": ["東京都", None]})) == dedent("""\
        +------+--------+
        |    n | city   |
        |  --- | ---    |
        |  f64 | str    |
        +===============+
        |  1.5 | 東京都 |
        | None | None   |
        +------+--------+""")
    assert str(Table({})) == "++\n++\n++"


@pytest.mark.parametrize(
    ("values", "cells"),
    [
        ([1.0, 2.25], ["1.00", "2.25"]),
        ([1 / 3, 0], ["0.33333", "0.00000"]),
        ([1.0000004], ["1.00000"]),
        ([1e-9, 1e20, -np.inf], ["1e-09", "1e+20", "-inf"]),
        ([2**63], ["9223372036854775808"]),
        (["None", None, "", " a"], ['"None"', "None", '""', '" a"']),
        (["a\nb", "\x1b[31m"], [r"a\nb", r"\x1b[31m"]),
        (["x" * 1000], ["x" * 27 + "..."]),
        (np.array(["10000-01-01"], "datetime64[D]"), ["10000-01-01"]),
    ],
)
def test_cells_cannot_be_mistaken(values, cells):
    assert cells_of(values) == cells


def test_long_and_wide_tables_show_their_ends_and_size():
    table = Table({f"c{place}": np.arange(1000) for place in range(100)})
    lines = str(table).splitlines()
    assert lines[1].replace(" ", "") == "|c0|c1|c2|c3|c4|c5|...|c94|c95|c96|c97|c98|c99|"
    assert [line.split()[1] for line in lines[9:12]] == ["4", "...", "995"]
    assert lines[-1] == "1,000 rows, 100 columns"
    assert table._repr_html_().count("<tr>") == 13
    assert "1,000 rows, 100 columns" in table._repr_html_()


def test_html_escapes_text_and_leaves_colours_to_the_page():
    column = Column("<b>", ["<script>&", None])
    html = column._repr_html_()
    assert html == column.to_table()._repr_html_()
    assert all(part in html for part in ["&lt;b&gt;", "&lt;script&gt;&amp;", ">None<", ">str<", "color:inherit"])
    assert not any(part in html for part in ["<b>", "<script", "<style", "background"])


def test_years_that_python_lacks_are_shown_at_any_depth():
    far = pa.array([3_000_000], pa.date32())
    records = pa.StructArray.from_arrays([far, pa.array([1])], ["d", "n"])
    table = Table({"plain": far, "record": records, "list": pa.ListArray.from_arrays([0, 1], records)})
    for shown in (repr(table), table._repr_html_()):
        assert shown.count("10183-09-21") == 3
    with pytest.raises(ColumnTypeError, match="years 1 to 9999"):
        table["record"].to_list()
