"""What a cell holds, and the one place where a kernel runs and its failure is put into words.

A cell holds a normalized Series. A constant is one of a single row, which stands for every row.
"""

import datetime as dt
from abc import ABC, abstractmethod
from collections.abc import Callable
from numbers import Number
from typing import Any, ClassVar, Generic, TypeAlias, TypeVar

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from safeds_lite._validation import quote
from safeds_lite.data.tabular.typing._arrow import VALUE_ERRORS, from_arrow, run_kernel, to_arrow, to_list, value_at
from safeds_lite.data.tabular.typing._cast import first_lost_row, try_cast
from safeds_lite.data.tabular.typing._column_type import (
    INT64,
    NULL,
    STRING,
    TEXT,
    ColumnType,
    dtype_of,
    type_name,
    type_of,
)
from safeds_lite.data.tabular.typing._times import MixedOffsetsError
from safeds_lite.data.tabular.typing._values import missing_in, to_series
from safeds_lite.exceptions import ArgumentTypeError, LazyComputationError, LengthMismatchError, SafeDsError

Kernel: TypeAlias = Callable[..., pd.Series]

_SINGLE_VALUES = (str, Number, bytes, dt.date, dt.time, dt.timedelta, np.generic, type(pd.NA), type(None))
# The name of a constant's Series. It tells it from a column that happens to have one row.
_CONSTANT = ("constant",)


class UncomputableError(Exception):
    """A kernel's own account of what went wrong and what to do. It reaches users as a `LazyComputationError`."""


class Operand:
    """The inside of a cell."""

    def __init__(self, values: pd.Series) -> None:
        self._values = values


CellType = TypeVar("CellType", bound=Operand)


class Namespace(ABC, Generic[CellType]):
    """The operations of a cell on one kind of value."""

    _remedy: ClassVar[str]

    def __init__(self, cell: CellType) -> None:
        self._cell = cell

    def _apply(self, name: str, kernel: Kernel, *arguments: object) -> CellType:
        def checked(values: pd.Series, *others: pd.Series) -> pd.Series:
            return kernel(spread(self._accept(values), count_rows(values, *others)), *others)

        return self._run(name, checked, self._cell, *arguments)

    def _run(self, name: str, kernel: Kernel, *arguments: object) -> CellType:
        return type(self._cell)(compute(name, self._remedy, kernel, *arguments))

    @abstractmethod
    def _accept(self, values: pd.Series) -> pd.Series:
        """Raise `TypeError` unless the values are of this namespace's kind."""


def compute(name: str, remedy: str, kernel: Kernel, *arguments: object) -> pd.Series:
    """Run a kernel on cells and plain constants. If it fails, name the operation, the types and the remedy."""
    operands = [values_of(argument) for argument in arguments]
    lengths = {len(operand) for operand in operands if not is_constant(operand)}
    check_one_length(lengths)
    try:
        with np.errstate(all="ignore"):
            result = kernel(*operands)
    except SafeDsError:
        raise
    except (UncomputableError, *VALUE_ERRORS) as error:
        types = " and ".join(dict.fromkeys(type_name(type_of(operand)) for operand in operands))
        advice = error if isinstance(error, UncomputableError | MixedOffsetsError) else remedy
        raise LazyComputationError(f"Cannot compute {name} on {types}. {advice}") from None
    if not lengths:
        return result.rename(_CONSTANT)
    return spread(result.rename(None) if is_constant(result) else result, *lengths)


def values_of(value: object) -> pd.Series:
    """Read a cell or a plain constant."""
    if isinstance(value, Operand):
        return value._values  # noqa: SLF001
    if not isinstance(value, _SINGLE_VALUES):
        raise ArgumentTypeError(
            f"Expected a cell or a single value, but got the {type(value).__name__} {quote(value)}. "
            'Take a column from the row, as in row["age"], and test for several values with is_in.'
        )
    if isinstance(value, int) and not -(2**63) <= value < 2**64:
        raise LazyComputationError(f"The constant {quote(value)} does not fit into 64 bits. Write it as a float.")
    if isinstance(value, int | float) and -(2**31) <= value < 2**31:
        number = np.array([value])
        return pd.Series(number.astype(np.int32) if number.dtype.kind == "i" else number, name=_CONSTANT, copy=False)
    constant = to_series([value], "the constant", copy=True)
    constant.name = _CONSTANT
    return constant


def evaluate(result: object, row_count: int) -> pd.Series:
    """Turn what a user's function returned, a cell or a constant, into the values of a column."""
    values = values_of(result)
    if not isinstance(result, Operand):
        values = to_series([result], "the constant", copy=True)  # typed as in a list, so 1 has 64 bits
    elif not is_constant(values):
        check_one_length({len(values), row_count})
    return spread(values, row_count)


def check_one_length(lengths: set[int]) -> None:
    """Raise if columns of different tables met."""
    if len(lengths) > 1:
        raise LengthMismatchError(
            f"Cells of {min(lengths):,} and of {max(lengths):,} rows cannot be combined. Use cells of one table only."
        )


def is_constant(values: pd.Series) -> bool:
    """Tell whether the values are a constant that no kernel has worked on yet."""
    return values.name is _CONSTANT


def count_rows(*operands: pd.Series) -> int:
    """Count the rows of the operands that are no constants."""
    return next((len(operand) for operand in operands if len(operand) != 1), 1)


def spread(values: pd.Series, row_count: int) -> pd.Series:
    """Repeat a constant for every row."""
    return (
        values
        if len(values) == row_count
        else pd.Series(values.array.take(np.zeros(row_count, int)), dtype=values.dtype, copy=False)
    )


def combine(operation: Callable[[Any, Any], pd.Series], left: pd.Series, right: pd.Series) -> pd.Series:
    """Apply one of pandas's operators, to which a constant goes as a single value."""
    row_count = count_rows(left, right)
    return operation(
        *(
            each.array[0] if len(each) != row_count and not missing_in(each) else spread(each, row_count)
            for each in (left, right)
        )
    )


def expect(values: pd.Series, default: ColumnType, is_expected: Callable[[ColumnType], bool]) -> pd.Series:
    """Raise unless the values are of an expected type. Those of no type get the default one."""
    if type_of(values) == NULL:
        return cast_cells(values, default)
    if not is_expected(type_of(values)):
        raise TypeError(type_of(values))
    return values


def as_text(values: pd.Series) -> pd.Series:
    """Raise unless the values are text."""
    return expect(values, STRING, STRING.__eq__)


def as_integers(values: pd.Series) -> pd.Series:
    """Read an argument that must be whole numbers as 64-bit integers."""
    integers = try_cast(values, INT64) if type_of(values).is_numeric or type_of(values) == NULL else None
    if integers is None:
        raise UncomputableError("Its arguments must be whole numbers. Round or convert them first.")
    return integers


def cast_cells(values: pd.Series, target: ColumnType) -> pd.Series:
    """Cast as `Cell.cast` describes."""
    if (result := try_cast(values, target, exact=False)) is not None:
        return result
    if type_of(values).is_temporal and repr(target) in ("boolean", "string"):
        raise UncomputableError("Compare them with something, or use is_missing() or dur.to_string().")
    lost = value_at(values, first_lost_row(values, target, exact=False))
    raise UncomputableError(f"{quote(lost)} is no {type_name(target)}. Correct or remove it, or choose another type.")


def with_gaps(results: NDArray[Any] | pd.Series, is_missing: NDArray[np.bool_]) -> pd.Series:
    """Make some results missing, so that integers and booleans keep their type."""
    values = results if isinstance(results, pd.Series) else pd.Series(results, copy=False)
    if not is_missing.any():
        return values
    return values.astype(dtype_of(type_of(values))).mask(np.broadcast_to(is_missing, len(values)))


def by_python(function: Callable[..., object], result_type: ColumnType, *operands: pd.Series) -> pd.Series:
    """Call a function on each row that has no missing value, for the cases that pandas has no method for."""
    rows = zip(*(to_list(spread(operand, count_rows(*operands))) for operand in operands), strict=True)
    return pd.Series([None if None in row else function(*row) for row in rows], dtype=dtype_of(result_type))


def digits(numbers: pd.Series, width: int = 0, padding: str = "0") -> pd.Series:
    """Spell whole numbers, padded on the left."""
    text = from_arrow(to_arrow(numbers).cast("int64").cast(TEXT))
    return run_kernel("ascii_lpad", text, width=width, padding=padding) if width and padding else text
