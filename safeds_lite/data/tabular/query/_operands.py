"""What a cell holds, and the one place where a kernel runs and its failure is put into words."""

import datetime as dt
import math
from abc import ABC, abstractmethod
from collections.abc import Callable
from functools import reduce
from numbers import Number
from typing import Any, ClassVar, Generic, Self, TypeAlias, TypeVar

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc
from numpy.typing import NDArray

from safeds_lite._validation import quote
from safeds_lite.data.tabular.typing._column_type import TEXT, type_name
from safeds_lite.data.tabular.typing._conversion import ARROW_ERRORS, normalize, to_array, to_mask, view_floats
from safeds_lite.exceptions import ArgumentTypeError, LazyComputationError, LengthMismatchError, SafeDsError

# A whole column, or one value that stands for every row.
Values: TypeAlias = pa.ChunkedArray | pa.Scalar
Kernel: TypeAlias = Callable[..., Values]

_CONSTANTS = (Number, bytes, dt.date, dt.time, dt.timedelta, np.generic, type(pd.NA))


class UncomputableError(Exception):
    """A kernel's own account of what went wrong and what to do. It reaches users as a `LazyComputationError`."""


class Operand:
    """The inside of a cell."""

    def __init__(self, values: Values) -> None:
        self._values = values

    @classmethod
    def _compute(cls, name: str, remedy: str, kernel: Kernel, *arguments: object) -> Self:
        """Run a kernel, which can rely on at least one of its operands being a column."""
        operands = [values_of(argument) for argument in arguments]
        lengths = {len(operand) for operand in operands if not is_constant(operand)}
        check_one_length(lengths)
        if not lengths:
            operands[0] = as_column(operands[0])
        try:
            with np.errstate(all="ignore"):
                result = normalize(kernel(*operands))
        except SafeDsError:
            raise
        except (UncomputableError, *ARROW_ERRORS) as error:
            types = " and ".join(dict.fromkeys(type_name(operand.type) for operand in operands))
            advice = error if isinstance(error, UncomputableError) else remedy
            raise LazyComputationError(f"Cannot compute {name} on {types}. {advice}") from None
        return cls(result if lengths else result[0])


CellType = TypeVar("CellType", bound=Operand)


class Namespace(ABC, Generic[CellType]):
    """The operations of a cell on one kind of value."""

    _remedy: ClassVar[str]

    def __init__(self, cell: CellType) -> None:
        self._cell = cell

    def _apply(self, name: str, kernel: Kernel, *arguments: object) -> CellType:
        def checked(values: Values, *others: Values) -> Values:
            return kernel(self._accept(values), *others)

        return self._cell._compute(name, self._remedy, checked, self._cell, *arguments)

    @abstractmethod
    def _accept(self, values: Values) -> Values:
        """Raise `TypeError` unless the values are of this namespace's kind."""


def values_of(value: object) -> Values:
    """Read a cell or a plain constant."""
    if isinstance(value, Operand):
        return value._values
    if isinstance(value, str):
        return pa.scalar(value, TEXT)
    if value is None or isinstance(value, bool):
        return pa.scalar(value)
    if isinstance(value, float):
        return pa.scalar(None if math.isnan(value) else value, pa.float64())
    if isinstance(value, int) and -(2**63) <= value < 2**63:
        return pa.scalar(value, pa.int32() if -(2**31) <= value < 2**31 else pa.int64())
    if isinstance(value, int) and not 0 <= value < 2**64:
        raise LazyComputationError(f"The constant {quote(value)} does not fit into 64 bits. Write it as a float.")
    if isinstance(value, _CONSTANTS):
        return to_array([value], "the constant")[0]
    raise ArgumentTypeError(
        f"Expected a cell or a single value, but got the {type(value).__name__} {quote(value)}. "
        'Take a column from the row, as in row["age"], and test for several values with is_in.'
    )


def check_one_length(lengths: set[int]) -> None:
    """Raise if columns of different tables met."""
    if len(lengths) > 1:
        raise LengthMismatchError(
            f"Cells of {min(lengths):,} and of {max(lengths):,} rows cannot be combined. Use cells of one table only."
        )


def is_constant(values: Values) -> bool:
    """Tell whether one value stands for every row."""
    return isinstance(values, pa.Scalar)


def as_column(values: Values) -> pa.ChunkedArray:
    """Make a constant a column of one row, which numpy broadcasts."""
    return pa.chunked_array([pa.repeat(values, 1)]) if is_constant(values) else values


def cast(values: Values, arrow_type: pa.DataType, *, safe: bool = True) -> Values:
    """Change the Arrow type, at no cost if it is right already."""
    return values if values.type == arrow_type else pc.cast(values, arrow_type, safe=safe)


def expect(values: Values, default: pa.DataType, *kinds: Callable[[pa.DataType], bool]) -> Values:
    """Raise unless the values are of one of the kinds. Those of no type get the default one."""
    if values.type == pa.null():
        return cast(values, default)
    if not any(is_kind(values.type) for is_kind in kinds):
        raise TypeError(values.type)
    return values


def as_text(values: Values) -> Values:
    """Raise unless the values are text."""
    return expect(values, TEXT, pa.types.is_large_string)


def as_integers(values: Values) -> Values:
    """Read an argument that must be whole numbers as 64-bit integers."""
    try:
        return cast(expect(values, pa.int64(), pa.types.is_integer, pa.types.is_floating), pa.int64())
    except ARROW_ERRORS:
        raise UncomputableError("Its arguments must be whole numbers. Round or convert them first.") from None


def keep_if(condition: Values, values: Values) -> Values:
    """Make values missing where the condition is not true."""
    is_all_kept = not is_constant(condition) and pc.all(condition, skip_nulls=False).as_py()
    return values if is_all_kept and not is_constant(values) else pc.if_else(condition, values, None)


def join(*parts: Values | str) -> Values:
    """Concatenate text, row by row."""
    return pc.binary_join_element_wise(*(values_of(part) if isinstance(part, str) else part for part in (*parts, "")))


def to_numpy(values: Values, filler: object) -> NDArray[Any]:
    """Read values with a stand-in for the missing ones, so that integers stay integers."""
    column = as_column(values)
    array: NDArray[Any] = (column.fill_null(filler) if column.null_count else column).to_numpy()
    return array


def unmasked(floats: Values) -> NDArray[Any]:
    """View floats without a copy. Missing rows hold any number, so pass the floats to `from_numpy` as a source."""
    column = as_column(floats)
    return view_floats(column.chunk(0) if column.num_chunks == 1 else column.combine_chunks())


def from_numpy(array: NDArray[Any], is_missing: NDArray[np.bool_] | None, *sources: Values) -> pa.ChunkedArray:
    """Wrap numbers without a copy. They are missing where marked, and where one of their sources is."""
    masks = [pc.is_valid(source) for source in sources if as_column(source).null_count]
    if is_missing is not None and is_missing.any():
        masks.append(to_mask(~is_missing))
    validity = None
    if masks:
        validity = reduce(pc.and_, masks, pa.chunked_array([pa.repeat(True, len(array))])).combine_chunks().buffers()[1]
    buffers = [validity, pa.py_buffer(array)]
    return pa.chunked_array([pa.Array.from_buffers(pa.from_numpy_dtype(array.dtype), len(array), buffers)])


def _missing_in_any(*operands: Values) -> NDArray[np.bool_]:
    """Mark the rows in which some operand is missing."""
    columns = [as_column(operand) for operand in operands]
    nothing = np.zeros(np.broadcast_shapes(*(len(column) for column in columns)), bool)
    return reduce(np.logical_or, (column.is_null().to_numpy() for column in columns if column.null_count), nothing)


def by_python(function: Callable[..., object], result_type: pa.DataType, *operands: Values) -> pa.ChunkedArray:
    """Run a function as a numpy ufunc, for the cases that Arrow has no kernel for. Missing rows stay missing."""
    is_present = ~_missing_in_any(*operands)
    objects = [to_numpy(operand, "" if operand.type == TEXT else 0).astype(object) for operand in operands]
    results = np.full(len(is_present), None)
    np.frompyfunc(function, len(operands), 1)(*objects, out=results, where=is_present)
    return pa.chunked_array([pa.array(results, result_type)])


def redo_by_python(
    results: pa.ChunkedArray, rows: pa.ChunkedArray, function: Callable[[Any], object], values: pa.ChunkedArray
) -> pa.ChunkedArray:
    """Correct a kernel's results in the few rows that it gets wrong."""
    if not pc.any(rows).as_py():
        return results
    mask = rows.fill_null(False).combine_chunks()
    corrected = by_python(function, results.type, values.filter(mask))
    return pa.chunked_array([pc.replace_with_mask(results.combine_chunks(), mask, corrected.combine_chunks())])
