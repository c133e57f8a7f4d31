import math
from itertools import product

import pytest

from safeds_lite.data.tabular.containers import Column, Table
from safeds_lite.data.tabular.query import Cell
from safeds_lite.exceptions import ArgumentValueError, LazyComputationError, LimitExceededError, OutOfBoundsError

TEXTS = ["", "abcab", " é🙂a.\t", "Straße ΟΔΟΣ İ ﬁ"]
WITH_TEXT = {
    "contains": (lambda s, x: s.contains(x), lambda t, x: x in t),
    "starts_with": (lambda s, x: s.starts_with(x), str.startswith),
    "ends_with": (lambda s, x: s.ends_with(x), str.endswith),
    "index_of": (lambda s, x: s.index_of(x), lambda t, x: t.index(x) if x in t else None),
    "remove_prefix": (lambda s, x: s.remove_prefix(x), str.removeprefix),
    "remove_suffix": (lambda s, x: s.remove_suffix(x), str.removesuffix),
    "replace_all": (lambda s, x: s.replace_all(x, r"\0"), lambda t, x: t.replace(x, r"\0")),
    "strip": (lambda s, x: s.strip(characters=x), str.strip),
    "strip_start": (lambda s, x: s.strip_start(characters=x), str.lstrip),
    "strip_end": (lambda s, x: s.strip_end(characters=x), str.rstrip),
}


@pytest.mark.parametrize("name", WITH_TEXT)
@pytest.mark.parametrize("argument", ["", "a", "ab", ".", " é"])
def test_constant_and_cell_arguments_agree_with_python(compute, name, argument):
    ours, reference = WITH_TEXT[name]
    expected = [reference(text, argument) for text in TEXTS] + [None]
    table = Table({"a": [*TEXTS, None], "x": [argument] * 5})
    assert compute([*TEXTS, None], lambda cell: ours(cell.str, argument)).to_list() == expected
    assert table.add_computed_column("b", lambda row: ours(row["a"].str, row["x"]))["b"].to_list() == expected


@pytest.mark.parametrize("name", WITH_TEXT)
def test_a_missing_argument(compute, name):
    ours, reference = WITH_TEXT[name]
    expected = [reference(" a ", None) if name.startswith("strip") else None]
    assert compute([" a "], lambda cell: ours(cell.str, None)).to_list() == expected
    assert compute([" a "], lambda cell: ours(cell.str, Cell.constant(None))).to_list() == expected


@pytest.mark.parametrize(
    ("ours", "reference"),
    [
        (lambda s: s.length(), len),
        (lambda s: s.length(optimize_for_ascii=True), lambda t: len(t.encode())),
        (lambda s: s.pad_start(7, character="é"), lambda t: t.rjust(7, "é")),
        (lambda s: s.pad_end(7), lambda t: t.ljust(7)),
        (lambda s: s.repeat(2), lambda t: t * 2),
        (lambda s: s.repeat(0), lambda t: ""),
        (lambda s: s.repeat(None), lambda t: None),
        (lambda s: s.reverse(), lambda t: t[::-1]),
        (lambda s: s.to_lowercase(), str.lower),
        (lambda s: s.to_uppercase(), str.upper),
    ],
)
def test_agrees_with_python(compute, ours, reference):
    assert compute([*TEXTS, None], lambda cell: ours(cell.str)).to_list() == [*map(reference, TEXTS), None]
    assert compute([None], lambda cell: ours(cell.str)).to_list() == [None]


@pytest.mark.parametrize(
    ("start", "length", "expected"),
    [
        (0, None, "aé🙂de"),
        (1, 2, "é🙂"),
        (1, 0, ""),
        (-2, None, "de"),
        (-2, 1, "d"),
        (-2, 2, "de"),
        (-7, 3, "a"),
        (9, 1, ""),
        (1, 2**63 - 1, "é🙂de"),
        (None, 1, None),
    ],
)
def test_slice(compute, start, length, expected):
    table = Table({"a": ["aé🙂de"], "start": [start], "length": [length]})
    by_cells = table.add_computed_column("b", lambda row: row["a"].str.slice(start=row["start"], length=row["length"]))
    assert by_cells["b"].to_list() == [expected]
    assert compute(["aé🙂de"], lambda cell: cell.str.slice(start=start, length=length)).to_list() == [expected]


def test_a_constant_text_takes_cell_arguments(compute):
    assert compute([0, 2, None], lambda cell: Cell.constant("ab").str.repeat(cell)).to_list() == ["", "abab", None]
    assert compute(["a", "x"], lambda cell: Cell.constant("ab").str.contains(cell)).to_list() == [True, False]


@pytest.mark.parametrize(
    ("base", "cases"),
    [
        (10, {"007": 7, "+1": 1, "-1": -1, str(2**63 - 1): 2**63 - 1, str(2**63): None, None: None}),
        (10, dict.fromkeys(["", " 1", "1.0", "1_0", "0x10", "٣"])),
        (16, {"fF": 255, "-10": -16, "0x10": None, "g": None}),
        (None, {"1": None}),
    ],
)
def test_to_int(compute, base, cases):
    assert compute(list(cases), lambda cell: cell.str.to_int(base=base)).to_list() == list(cases.values())


def test_to_float_reads_a_value_the_same_beside_any_other(compute):
    cases = {"1": 1.0, "+.5": 0.5, "5.": 5.0, "-1E3": -1000.0, "-Infinity": -math.inf, "nan": None, "1,5": None}
    for first, second in product(cases, repeat=2):
        assert compute([first, second], lambda cell: cell.str.to_float()).to_list() == [cases[first], cases[second]]


@pytest.mark.parametrize(
    ("function", "error"),
    [
        (lambda s: s.pad_end(-1), OutOfBoundsError),
        (lambda s: s.pad_end(1, character="ab"), ArgumentValueError),
        (lambda s: s.pad_end(10**12), LimitExceededError),
        (lambda s: s.repeat(-1), OutOfBoundsError),
        (lambda s: s.repeat(2**62), LimitExceededError),
        (lambda s: s.repeat(Cell.constant(-1)), LazyComputationError),
        (lambda s: s.slice(length=-1), OutOfBoundsError),
        (lambda s: s.to_int(base=1), LazyComputationError),
        (lambda s: s.contains(1), LazyComputationError),
        (lambda s: s.length().str.length(), LazyComputationError),
    ],
)
def test_errors(function, error):
    with pytest.raises(error):
        Column("a", ["text"]).transform(lambda cell: function(cell.str))
