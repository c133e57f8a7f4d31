"""A cell: every value of a column at once."""

from typing import Any

import pyarrow as pa
import pyarrow.compute as pc

from safeds_lite.data.tabular.typing._conversion import normalize


def _binary(name: str) -> Any:
    return lambda self, other: Cell(pc.call_function(name, [self._values, _values_of(other)]))


class Cell:
    """The value of a column in every row at once."""

    def __init__(self, values: pa.ChunkedArray | pa.Scalar) -> None:
        self._values = values

    def __invert__(self) -> "Cell":
        return Cell(pc.invert(self._values))

    __add__ = _binary("add_checked")
    __sub__ = _binary("subtract_checked")
    __mul__ = _binary("multiply_checked")
    __and__ = _binary("and_kleene")
    __or__ = _binary("or_kleene")
    __eq__ = _binary("equal")
    __ne__ = _binary("not_equal")
    __lt__ = _binary("less")
    __le__ = _binary("less_equal")
    __gt__ = _binary("greater")
    __ge__ = _binary("greater_equal")


def evaluate(result: object, row_count: int) -> pa.ChunkedArray:
    """Turn what a user's function returned, a cell or a constant, into a column."""
    values = _values_of(result)
    return normalize(pa.repeat(values, row_count) if isinstance(values, pa.Scalar) else values)


def _values_of(value: object) -> Any:
    return value._values if isinstance(value, Cell) else pa.scalar(value)
