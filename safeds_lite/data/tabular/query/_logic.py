"""Comparisons and three-valued logic."""

import operator

import pyarrow as pa
import pyarrow.compute as pc
from pyarrow import types

from safeds_lite.data.tabular.query._arithmetic import as_numbers, promote
from safeds_lite.data.tabular.query._calendar import wall_clock
from safeds_lite.data.tabular.query._operands import Kernel, Values, by_python, cast, expect, is_constant
from safeds_lite.data.tabular.typing._column_type import is_number

_COMPARISONS = {
    "==": (pc.equal, operator.eq),
    "!=": (pc.not_equal, operator.ne),
    "<": (pc.less, operator.lt),
    "<=": (pc.less_equal, operator.le),
    ">": (pc.greater, operator.gt),
    ">=": (pc.greater_equal, operator.ge),
}
_CONNECTIVES: dict[str, tuple[Kernel, Kernel]] = {
    "&": (pc.and_kleene, pc.bit_wise_and),
    "|": (pc.or_kleene, pc.bit_wise_or),
    "^": (pc.xor, pc.bit_wise_xor),
}


def compare(symbol: str, left: Values, right: Values) -> Values:
    """Compare row by row. The result is missing where either side is."""
    kernel, exact_comparison = _COMPARISONS[symbol]
    left, right = _comparable(left, right)
    if left.type != right.type and is_number(left.type) and is_number(right.type):
        left, right = as_numbers(left), as_numbers(right)
        if _is_huge_integer(left, right) or _is_huge_integer(right, left):
            return by_python(exact_comparison, pa.bool_(), left, right)
    return kernel(*promote(left, right))


def is_same(left: Values, right: Values) -> Values:
    """Test for equality, with the missing value as a value like any other."""
    return pc.coalesce(compare("==", left, right), pc.and_(pc.is_null(left), pc.is_null(right)))


def is_in(candidates: pa.ChunkedArray, values: Values) -> Values:
    """Test for equality with any of the candidates."""
    values, candidates = _comparable(values, candidates)
    converted = cast(candidates, values.type, safe=False)
    is_equal = compare("==", converted, candidates)
    if types.is_floating(values.type):
        # Arrow looks floats up by their bits, in which the two zeros differ.
        zeros = converted.filter(pc.equal(converted, 0))
        converted = pa.chunked_array(converted.chunks + pc.negate(zeros).chunks, values.type)
    else:
        # A candidate that the conversion changed, such as 1.5 among integers, equals no value.
        converted = converted.filter(is_equal, null_selection_behavior="emit_null")
    found = pc.is_in(values, converted)
    return found if candidates.null_count or not values.null_count else pc.if_else(pc.is_null(values), None, found)


def connect(symbol: str, left: Values, right: Values) -> Values:
    """Combine booleans by three-valued logic, or integers bit by bit."""
    logical, bitwise = _CONNECTIVES[symbol]
    left, right = (expect(operand, pa.bool_(), is_number) for operand in promote(left, right))
    return (logical if left.type == pa.bool_() else bitwise)(left, right)


def invert(values: Values) -> Values:
    """Negate booleans. A number counts as true unless it is zero."""
    return pc.invert(cast(expect(values, pa.bool_(), is_number), pa.bool_()))


def coalesce(*operands: Values) -> Values:
    """Take the first value of each row that is not missing."""
    return pc.coalesce(*promote(*operands))


def _comparable(left: Values, right: Values) -> tuple[Values, Values]:
    if left.type == pa.null() or right.type == pa.null():
        left, right = promote(left, right)
        return (cast(left, pa.bool_()), cast(right, pa.bool_())) if left.type == pa.null() else (left, right)
    # A date begins at midnight where the other value is, not in Greenwich.
    return (wall_clock(left), wall_clock(right)) if pa.date32() in (left.type, right.type) else (left, right)


def _is_huge_integer(values: Values, other: Values) -> bool:
    """Tell whether some integer would change in the type that it shares with the other operand."""
    if values.type not in (pa.int64(), pa.uint64()):
        return False
    if types.is_floating(other.type):
        limit = 2**53
    elif values.type == pa.uint64() and types.is_signed_integer(other.type):
        limit = 2**63 - 1
    else:
        return False
    extremes = [values.as_py()] if is_constant(values) else pc.min_max(values).as_py().values()
    return any(abs(extreme or 0) > limit for extreme in extremes)
