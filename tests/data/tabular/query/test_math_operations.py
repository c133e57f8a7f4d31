import math
from fractions import Fraction

import pytest

from safeds_lite.data.tabular.containers import Column
from safeds_lite.data.tabular.typing import ColumnType
from safeds_lite.exceptions import ArgumentValueError, LazyComputationError, OutOfBoundsError

SAME_NAME = "acos acosh asin asinh atan atanh cbrt ceil cos cosh exp floor log10 sin sinh sqrt tan tanh"
REFERENCES = {name: getattr(math, name) for name in SAME_NAME.split()} | {
    "abs": abs,
    "ln": math.log,
    "degrees_to_radians": math.radians,
    "radians_to_degrees": math.degrees,
}


def unless_undefined(function, value):
    try:
        return pytest.approx(function(value), rel=1e-14)
    except ValueError:
        return None


@pytest.mark.parametrize("name", REFERENCES)
@pytest.mark.parametrize("values", [[-2.5, -0.5, 0.25, 3.0], [-2, 8]])
def test_functions_agree_with_python(name, values):
    result = Column("a", [*values, None]).transform(lambda cell: getattr(cell.math, name)()).to_list()
    assert result == [unless_undefined(REFERENCES[name], value) for value in values] + [None]


@pytest.mark.parametrize(
    ("values", "function", "expected"),
    [
        ([-2, 0, 3, None], lambda m: m.sign(), [-1, 0, 1, None]),
        ([None], lambda m: m.sqrt(), [None]),
        ([0, 1], lambda m: m.ln(), [-math.inf, 0.0]),
        ([1000], lambda m: m.log(10), [3.0]),
        ([16], lambda m: m.log(4), [2.0]),
        ([2**53 + 1], lambda m: m.floor(), [2**53 + 1]),
        ([0.5, 2.5, -2.5, 0.49999999999999994], lambda m: m.round_to_decimal_places(0), [1.0, 3.0, -3.0, 0.0]),
        ([0.125, 1e308, math.inf, None], lambda m: m.round_to_decimal_places(2), [0.13, 1e308, math.inf, None]),
        ([0.1, 0.0], lambda m: m.round_to_decimal_places(999), [0.1, 0.0]),
        ([1250.0, -0.01234, 0.0, None], lambda m: m.round_to_significant_figures(2), [1300.0, -0.012, 0.0, None]),
        ([25, -25, 149, 0, None], lambda m: m.round_to_significant_figures(1), [30, -30, 100, 0, None]),
        ([2**64 - 1, 5], lambda m: m.round_to_significant_figures(2), [18 * 10**18, 5]),
        ([2**53 + 1], lambda m: m.round_to_significant_figures(16), [2**53 + 1]),
    ],
)
def test_edge_cases(compute, values, function, expected):
    result = compute(values, lambda cell: function(cell.math)).to_list()
    assert result == expected
    assert list(map(type, result)) == list(map(type, expected))


def test_rounding_does_not_wrap(compute):
    assert compute([125], lambda c: c.math.round_to_significant_figures(2), ColumnType.int8()).to_list() == [130]


@pytest.mark.parametrize(
    ("values", "function", "error"),
    [
        ([1], lambda m: m.log(1), ArgumentValueError),
        ([1], lambda m: m.log(0), OutOfBoundsError),
        ([1], lambda m: m.round_to_decimal_places(-1), OutOfBoundsError),
        ([1], lambda m: m.round_to_significant_figures(0), OutOfBoundsError),
        (["1"], lambda m: m.sqrt(), LazyComputationError),
    ],
)
def test_errors(values, function, error):
    with pytest.raises(error):
        Column("a", values).transform(lambda cell: function(cell.math))


@pytest.mark.parametrize("beside", [0.0, 2.0**51, 2.0**51 + 0.5, 2.0**52 + 1, 1e300])
def test_only_ties_go_away_from_zero_whatever_else_the_column_holds(compute, beside):
    ties = [0.5, 1.5, 2.5, 2.0**50 + 0.5, 2.0**51 - 0.5]
    sizes = [beside, *ties, *(math.nextafter(tie, toward) for tie in ties for toward in (0, 2 * tie))]
    sizes = [size for size in sizes if size <= max(beside, 2.0**51 - 0.5)]
    wanted = [float(math.floor(Fraction(size) + Fraction(1, 2))) for size in sizes]
    for sign in (1, -1):
        rounded = compute([sign * size for size in sizes], lambda cell: cell.math.round_to_decimal_places(0))
        assert rounded.to_list() == [sign * each for each in wanted]
