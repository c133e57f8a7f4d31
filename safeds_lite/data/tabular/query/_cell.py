from __future__ import annotations

import builtins
import operator
from collections.abc import Iterable, Set
from functools import partial
from types import GenericAlias
from typing import Any, NoReturn

import pandas as pd

from safeds_lite._docs import documented
from safeds_lite._validation import quote
from safeds_lite.data.tabular.query import _arithmetic, _calendar, _logic
from safeds_lite.data.tabular.query._datetime_operations import DatetimeOperations
from safeds_lite.data.tabular.query._duration_operations import DurationOperations
from safeds_lite.data.tabular.query._math_operations import MathOperations
from safeds_lite.data.tabular.query._operands import Kernel, Operand, cast_cells, compute, is_constant, values_of
from safeds_lite.data.tabular.query._string_operations import StringOperations
from safeds_lite.data.tabular.typing import ColumnType
from safeds_lite.data.tabular.typing._arrow import to_list
from safeds_lite.data.tabular.typing._column_type import arrow_type_of, type_name, type_of
from safeds_lite.data.tabular.typing._values import to_series
from safeds_lite.exceptions import ArgumentTypeError

_CONVERT = "Convert the values to types that go together, with cast or a method such as str.to_float()."
_PARENTHESIZE = "It combines conditions, and each needs its own parentheses: (a > 1) & (b < 2)."

_TEXTS = {
    "other": "Another cell, or a single value for all rows.",
    "condition": "Another condition, or True, False or None. Two integers are combined bit by bit.",
    "propagate_missing_values": "Whether a missing value gives a missing answer. If not, None equals None.",
}


@documented(_TEXTS)
class Cell(Operand):
    """The value of a column in every row at once. The functions that you give to a table get cells, and return one.

    Each operation on a cell computes a whole column. It gives a missing value where it meets one, and where the result
    is not defined, as for `0 / 0`. Integers never wrap around: a result that outgrows a small type becomes `int64`, and
    one that outgrows that raises.

    Combine conditions with `&`, `|` and `~`, and put each comparison in parentheses. Python's `and`, `or`, `not` and
    `in` want a single true or false, so they raise.

    Parameters
    ----------
    values
        The values of the column that passes the cell. To build one yourself, use `Cell.constant`.

    Examples
    --------
    >>> from safeds_lite import Column
    >>> Column("a", [1, 5, None]).transform(lambda cell: (cell * 2 > 3) & (cell < 9)).to_list()
    [False, True, None]
    """

    # Makes a numpy number on the left hand the operation over to the cell.
    __array_ufunc__ = None

    @staticmethod
    def constant(value: object, *, type: ColumnType | None = None) -> Cell:
        """Make a cell that has the same value in every row.

        Parameters
        ----------
        value
            A single value, such as a number, text, a date or None.
        type
            The type to cast it to. By default it follows from the value.

        Examples
        --------
        >>> from safeds_lite import Column
        >>> Column("a", [1, 2]).transform(lambda cell: Cell.constant("x")).to_list()
        ['x', 'x']
        """
        cell = Cell(values_of(value))
        return cell if type is None else cell.cast(type)

    @staticmethod
    def date(year: int | Cell | None, month: int | Cell | None, day: int | Cell | None) -> Cell:
        """Build a date from its parts. One that the calendar lacks is missing.

        Parameters
        ----------
        year, month, day
            Whole numbers, or cells of them.

        Examples
        --------
        >>> from safeds_lite import Column
        >>> Column("day", [29, 30]).transform(lambda cell: Cell.date(2024, 2, cell)).to_list()
        [datetime.date(2024, 2, 29), None]
        """
        return _compute("Cell.date", _calendar.make_date, year, month, day)

    @staticmethod
    def time(
        hour: int | Cell | None,
        minute: int | Cell | None,
        second: int | Cell | None,
        *,
        microsecond: int | Cell | None = 0,
    ) -> Cell:
        """Build a time of day from its parts. One that no clock shows is missing.

        Parameters
        ----------
        hour, minute, second, microsecond
            Whole numbers, or cells of them. Hours go from 0 to 23.

        Examples
        --------
        >>> from safeds_lite import Column
        >>> Column("hour", [9, 24]).transform(lambda cell: Cell.time(cell, 30, 0)).to_list()
        [datetime.time(9, 30), None]
        """
        return _compute("Cell.time", _calendar.make_time, hour, minute, second, microsecond)

    @staticmethod
    def datetime(
        year: int | Cell | None,
        month: int | Cell | None,
        day: int | Cell | None,
        hour: int | Cell | None,
        minute: int | Cell | None,
        second: int | Cell | None,
        *,
        microsecond: int | Cell | None = 0,
        time_zone: builtins.str | None = None,
    ) -> Cell:
        """Build a datetime from its parts. One that does not exist is missing.

        Parameters
        ----------
        year, month, day, hour, minute, second, microsecond
            Whole numbers, or cells of them.
        time_zone
            A name such as "Europe/Oslo". By default the result is in no zone.

        Raises
        ------
        LazyComputationError
            If a time occurs twice in that zone, because the clocks go back.

        Examples
        --------
        >>> from safeds_lite import Column
        >>> Column("hour", [9]).transform(lambda cell: Cell.datetime(2024, 2, 29, cell, 30, 0)).to_list()
        [datetime.datetime(2024, 2, 29, 9, 30)]
        """
        ColumnType.datetime(time_zone=time_zone)  # raises for an unknown zone
        return _compute(
            "Cell.datetime",
            lambda *parts: _calendar.in_zone(_calendar.make_datetime(*parts), time_zone),
            *(year, month, day, hour, minute, second, microsecond),
        )

    @staticmethod
    def duration(
        *,
        weeks: float | Cell | None = 0,
        days: float | Cell | None = 0,
        hours: float | Cell | None = 0,
        minutes: float | Cell | None = 0,
        seconds: float | Cell | None = 0,
        milliseconds: float | Cell | None = 0,
        microseconds: float | Cell | None = 0,
    ) -> Cell:
        """Build a duration as the sum of these amounts.

        Parameters
        ----------
        weeks, days, hours, minutes, seconds, milliseconds, microseconds
            Numbers, or cells of them. They may be negative, or have fractions.

        Examples
        --------
        >>> from datetime import date
        >>> from safeds_lite import Column
        >>> Column("a", [date(2024, 2, 28)]).transform(lambda cell: cell + Cell.duration(days=2)).to_list()
        [datetime.date(2024, 3, 1)]
        """
        amounts = weeks, days, hours, minutes, seconds, milliseconds, microseconds
        remedy = "The amounts must be numbers, and add up to less than 290,000 years."
        return _compute("Cell.duration", _calendar.make_duration, *amounts, remedy=remedy)

    @staticmethod
    def first_not_none(cells: Iterable[object]) -> Cell:
        """Take, in each row, the first of the cells that is not missing.

        Parameters
        ----------
        cells
            Cells or single values. A single value at the end fills all remaining gaps.

        Examples
        --------
        >>> from safeds_lite import Column
        >>> Column("a", [1, None]).transform(lambda cell: Cell.first_not_none([cell, 0])).to_list()
        [1, 0]
        """
        if isinstance(cells, builtins.str) or not isinstance(cells, Iterable):
            raise ArgumentTypeError(f"cells must be a list of cells, but is {quote(cells)}.")
        return _compute("Cell.first_not_none", _logic.coalesce, *(list(cells) or [None]))

    @property
    def str(self) -> StringOperations:
        """Operations on text."""
        return StringOperations(self)

    @property
    def math(self) -> MathOperations:
        """Functions of numbers."""
        return MathOperations(self)

    @property
    def dt(self) -> DatetimeOperations:
        """Operations on dates, datetimes and times."""
        return DatetimeOperations(self)

    @property
    def dur(self) -> DurationOperations:
        """Operations on durations."""
        return DurationOperations(self)

    def is_missing(self) -> Cell:
        """Tell whether the value is missing. The answer itself never is.

        Examples
        --------
        >>> from safeds_lite import Column
        >>> Column("a", [1, None]).transform(lambda cell: cell.is_missing()).to_list()
        [False, True]
        """
        return _compute("is_missing", pd.Series.isna, self)

    def is_in(self, values: Iterable[object]) -> Cell:
        """Tell whether the value is one of the given ones.

        Parameters
        ----------
        values
            A list, set or column. For a missing value the answer is missing, unless None is among them.

        Examples
        --------
        >>> from safeds_lite import Column
        >>> Column("a", ["red", "blue", None]).transform(lambda cell: cell.is_in(["red", "green"])).to_list()
        [True, False, None]
        """
        candidates = to_series(list(values) if isinstance(values, Set) else values, "is_in")
        remedy = f"The given values are of type {type_name(type_of(candidates))}. {_CONVERT}"
        return _compute("is_in", partial(_logic.is_in, candidates), self, remedy=remedy)

    def cast(self, type: ColumnType) -> Cell:
        """Change the type. Floats are cut to integers toward zero.

        Parameters
        ----------
        type
            The new type.

        Raises
        ------
        LazyComputationError
            If it cannot hold a value. To make such text missing, use `str.to_int` or its like.

        Examples
        --------
        >>> from safeds_lite import Column
        >>> Column("a", [1.9, -1.9]).transform(lambda cell: cell.cast(ColumnType.int64())).to_list()
        [1, -1]
        """
        arrow_type_of(type)  # raises for what is no type
        return _compute(f"a cast to {type_name(type)}", partial(cast_cells, target=type), self)

    def eq(self, other: object, *, propagate_missing_values: bool = True) -> Cell:
        """Test for equality, as `==` does.

        Parameters
        ----------
        other
            $other
        propagate_missing_values
            $propagate_missing_values

        Examples
        --------
        >>> from safeds_lite import Column
        >>> Column("a", [1, 2, None]).transform(lambda cell: cell.eq(2)).to_list()
        [False, True, None]
        """
        if propagate_missing_values:
            return _compute("==", partial(_logic.compare, operator.eq), self, other)
        return _compute("==", _logic.is_same, self, other)

    def neq(self, other: object, *, propagate_missing_values: bool = True) -> Cell:
        """Test for a difference, as `!=` does.

        Parameters
        ----------
        other
            $other
        propagate_missing_values
            $propagate_missing_values

        Examples
        --------
        >>> from safeds_lite import Column
        >>> Column("a", [1, 2, None]).transform(lambda cell: cell.neq(2, propagate_missing_values=False)).to_list()
        [True, False, True]
        """
        if propagate_missing_values:
            return _compute("!=", partial(_logic.compare, operator.ne), self, other)
        return ~self.eq(other, propagate_missing_values=False)

    def lt(self, other: object) -> Cell:
        """Test for less than, as `<` does.

        Parameters
        ----------
        other
            $other

        Examples
        --------
        >>> from safeds_lite import Column
        >>> Column("a", [1, 2, 3]).transform(lambda cell: cell.lt(2)).to_list()
        [True, False, False]
        """
        return _compute("<", partial(_logic.compare, operator.lt), self, other)

    def le(self, other: object) -> Cell:
        """Test for at most, as `<=` does.

        Parameters
        ----------
        other
            $other

        Examples
        --------
        >>> from safeds_lite import Column
        >>> Column("a", [1, 2, 3]).transform(lambda cell: cell.le(2)).to_list()
        [True, True, False]
        """
        return _compute("<=", partial(_logic.compare, operator.le), self, other)

    def gt(self, other: object) -> Cell:
        """Test for greater than, as `>` does.

        Parameters
        ----------
        other
            $other

        Examples
        --------
        >>> from safeds_lite import Column
        >>> Column("a", [1, 2, 3]).transform(lambda cell: cell.gt(2)).to_list()
        [False, False, True]
        """
        return _compute(">", partial(_logic.compare, operator.gt), self, other)

    def ge(self, other: object) -> Cell:
        """Test for at least, as `>=` does.

        Parameters
        ----------
        other
            $other

        Examples
        --------
        >>> from safeds_lite import Column
        >>> Column("a", [1, 2, 3]).transform(lambda cell: cell.ge(2)).to_list()
        [False, True, True]
        """
        return _compute(">=", partial(_logic.compare, operator.ge), self, other)

    def and_(self, other: object) -> Cell:
        """Tell whether both are true, as `&` does. False on one side decides it, even if the other is missing.

        Parameters
        ----------
        other
            $condition

        Examples
        --------
        >>> from safeds_lite import Column
        >>> Column("a", [True, False]).transform(lambda cell: cell.and_(None)).to_list()
        [None, False]
        """
        return _compute("&", partial(_logic.connect, operator.and_), self, other, remedy=_PARENTHESIZE)

    def or_(self, other: object) -> Cell:
        """Tell whether either is true, as `|` does. True on one side decides it, even if the other is missing.

        Parameters
        ----------
        other
            $condition

        Examples
        --------
        >>> from safeds_lite import Column
        >>> Column("a", [True, False]).transform(lambda cell: cell.or_(None)).to_list()
        [True, None]
        """
        return _compute("|", partial(_logic.connect, operator.or_), self, other, remedy=_PARENTHESIZE)

    def xor(self, other: object) -> Cell:
        """Tell whether exactly one is true, as `^` does.

        Parameters
        ----------
        other
            $condition

        Examples
        --------
        >>> from safeds_lite import Column
        >>> Column("a", [True, False]).transform(lambda cell: cell.xor(True)).to_list()
        [False, True]
        """
        return _compute("^", partial(_logic.connect, operator.xor), self, other, remedy=_PARENTHESIZE)

    def add(self, other: object) -> Cell:
        """Add numbers, join text or move forward by a duration, as `+` does. A moved date stays a date.

        Parameters
        ----------
        other
            $other

        Examples
        --------
        >>> from safeds_lite import Column
        >>> Column("a", [1, None]).transform(lambda cell: cell.add(10)).to_list()
        [11, None]
        """
        return _compute("+", _arithmetic.add, self, other)

    def sub(self, other: object) -> Cell:
        """Subtract, as `-` does. Two points in time give a duration.

        Parameters
        ----------
        other
            $other

        Examples
        --------
        >>> from datetime import date
        >>> from safeds_lite import Column
        >>> Column("a", [date(2024, 3, 1)]).transform(lambda cell: cell.sub(date(2024, 2, 1))).to_list()
        [datetime.timedelta(days=29)]
        """
        return _compute("-", _arithmetic.subtract, self, other)

    def mul(self, other: object) -> Cell:
        """Multiply numbers, or a duration and a number, as `*` does.

        Parameters
        ----------
        other
            $other

        Examples
        --------
        >>> from safeds_lite import Column
        >>> Column("a", [1, 2]).transform(lambda cell: cell.mul(1.5)).to_list()
        [1.5, 3.0]
        """
        return _compute("*", _arithmetic.multiply, self, other)

    def div(self, other: object) -> Cell:
        """Divide, as `/` does. Integers give floats. `1 / 0` is infinity, and `0 / 0` is missing.

        Parameters
        ----------
        other
            $other

        Examples
        --------
        >>> from safeds_lite import Column
        >>> Column("a", [1, 2]).transform(lambda cell: cell.div(2)).to_list()
        [0.5, 1.0]
        """
        return _compute("/", _arithmetic.divide, self, other)

    def mod(self, other: object) -> Cell:
        """Give the remainder, as `%` does. It has the sign of `other`.

        Parameters
        ----------
        other
            $other

        Examples
        --------
        >>> from safeds_lite import Column
        >>> Column("a", [7, -7]).transform(lambda cell: cell.mod(3)).to_list()
        [1, 2]
        """
        return _compute("%", _arithmetic.modulo, self, other)

    def pow(self, other: object) -> Cell:
        """Raise to a power, as `**` does. Integers give integers, unless an exponent is negative.

        Parameters
        ----------
        other
            $other

        Examples
        --------
        >>> from safeds_lite import Column
        >>> Column("a", [2, 3]).transform(lambda cell: cell.pow(2)).to_list()
        [4, 9]
        """
        return _compute("**", _arithmetic.power, self, other)

    def not_(self) -> Cell:
        """Swap true and false, as `~` does."""
        return _compute("~", _logic.invert, self, remedy=_PARENTHESIZE)

    def neg(self) -> Cell:
        """Flip the sign, as `-` does."""
        remedy = "Only numbers and durations have a sign. Negate a condition with ~."
        return _compute("-", _arithmetic.negate, self, remedy=remedy)

    __eq__, __ne__ = eq, neq  # type: ignore[assignment]
    __lt__, __le__, __gt__, __ge__ = lt, le, gt, ge
    __and__, __or__, __xor__, __invert__ = and_, or_, xor, not_
    __rand__, __ror__, __rxor__ = and_, or_, xor
    __add__, __sub__, __mul__, __truediv__, __mod__, __pow__, __neg__ = add, sub, mul, div, mod, pow, neg

    def __floordiv__(self, other: object) -> Cell:
        return _compute("//", _arithmetic.floor_divide, self, other)

    def __radd__(self, other: object) -> Cell:
        return _compute("+", _arithmetic.add, other, self)

    def __rsub__(self, other: object) -> Cell:
        return _compute("-", _arithmetic.subtract, other, self)

    def __rmul__(self, other: object) -> Cell:
        return _compute("*", _arithmetic.multiply, other, self)

    def __rtruediv__(self, other: object) -> Cell:
        return _compute("/", _arithmetic.divide, other, self)

    def __rfloordiv__(self, other: object) -> Cell:
        return _compute("//", _arithmetic.floor_divide, other, self)

    def __rmod__(self, other: object) -> Cell:
        return _compute("%", _arithmetic.modulo, other, self)

    def __rpow__(self, other: object) -> Cell:
        return _compute("**", _arithmetic.power, other, self)

    def __pos__(self) -> Cell:
        return self

    def __abs__(self) -> Cell:
        return _compute("abs", _arithmetic.absolute, self)

    def __ceil__(self) -> Cell:
        return self.math.ceil()

    def __floor__(self) -> Cell:
        return self.math.floor()

    def __bool__(self) -> NoReturn:
        raise ArgumentTypeError(
            "A cell stands for every row at once, so it is not one true or false. Write & for and, | for or, "
            "~ for not, (1 < a) & (a < 5) for 1 < a < 5, and is_in or str.contains for in."
        )

    def __contains__(self, item: object) -> bool:
        return bool(self)

    def __hash__(self) -> int:
        # With a hash, `cell in {1, 2}` would be false in every row instead of raising.
        return bool(self)

    def __format__(self, format_spec: builtins.str) -> NoReturn:
        raise ArgumentTypeError('A cell stands for every row at once, so it cannot be formatted. Write "id-" + cell.')

    def __repr__(self) -> builtins.str:
        content = quote(to_list(self._values)[0]) if is_constant(self._values) else f"{len(self._values):,} rows"
        return f"Cell({type_name(type_of(self._values))}, {content})"

    def __class_getitem__(cls, item: Any) -> GenericAlias:
        return GenericAlias(cls, item)


def _compute(name: str, kernel: Kernel, *arguments: object, remedy: str = _CONVERT) -> Cell:
    return Cell(compute(name, remedy, kernel, *arguments))
