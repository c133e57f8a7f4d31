from __future__ import annotations

import math
from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING, Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from safeds_lite._validation import Above, check_count
from safeds_lite.data.tabular.query._arithmetic import absolute, as_numbers, in_floats, multiply
from safeds_lite.data.tabular.query._operands import Kernel, Namespace, with_gaps
from safeds_lite.data.tabular.typing._cast import convert
from safeds_lite.data.tabular.typing._column_type import STRING, type_of
from safeds_lite.data.tabular.typing._floats import largest_size, to_numbers
from safeds_lite.data.tabular.typing._values import missing_in
from safeds_lite.exceptions import ArgumentValueError

if TYPE_CHECKING:
    from safeds_lite.data.tabular.query._cell import Cell

# The float just below a half. Adding 0.5 itself would carry 0.49999999999999994 over to 1.
_ALMOST_HALF = math.nextafter(0.5, 0)
_MOST_DIGITS = 400


class MathOperations(Namespace["Cell"]):
    """Functions of numbers, reached as `cell.math`. A result that is not defined, such as `sqrt` of -1, is missing.

    Parameters
    ----------
    cell
        A cell of numbers or booleans.

    Examples
    --------
    >>> from safeds_lite import Column
    >>> Column("a", [9, -1, None]).transform(lambda cell: cell.math.sqrt()).to_list()
    [3.0, None, None]
    """

    _remedy = "cell.math works on numbers. Convert text with str.to_float() first."

    def abs(self) -> Cell:
        """Give the distance from zero."""
        return self._apply("math.abs", absolute)

    def sign(self) -> Cell:
        """Give -1 for negative numbers, 0 for zero and 1 for positive numbers."""
        return self._apply("math.sign", np.sign)

    def ceil(self) -> Cell:
        """Round up to a whole number, in the same type."""
        return self._round("ceil", partial(in_floats, np.ceil))

    def floor(self) -> Cell:
        """Round down to a whole number, in the same type."""
        return self._round("floor", partial(in_floats, np.floor))

    def round_to_decimal_places(self, decimal_places: int) -> Cell:
        """Round to a number of digits after the point. Ties go away from zero.

        Parameters
        ----------
        decimal_places
            How many digits to keep after the point. 0 gives whole numbers.

        Examples
        --------
        >>> from safeds_lite import Column
        >>> Column("a", [0.25, -1.04]).transform(lambda cell: cell.math.round_to_decimal_places(1)).to_list()
        [0.3, -1.0]
        """
        check_count("decimal_places", decimal_places)
        places = np.int64(min(decimal_places, _MOST_DIGITS))
        return self._round("round_to_decimal_places", partial(in_floats, lambda x: _round_floats(x, 10.0**places)))

    def round_to_significant_figures(self, significant_figures: int) -> Cell:
        """Round to a number of digits, counted from the first that is not zero. Ties go away from zero.

        Parameters
        ----------
        significant_figures
            How many digits to keep, at least 1.

        Examples
        --------
        >>> from safeds_lite import Column
        >>> Column("a", [1250, 0.0123]).transform(lambda cell: cell.math.round_to_significant_figures(2)).to_list()
        [1300.0, 0.012]
        """
        check_count("significant_figures", significant_figures, minimum=1)
        figures = min(significant_figures, _MOST_DIGITS)
        return self._apply("math.round_to_significant_figures", partial(_round_to_figures, figures))

    def log(self, base: float) -> Cell:
        """Give the logarithm to a base.

        Parameters
        ----------
        base
            A positive number other than 1.

        Examples
        --------
        >>> from safeds_lite import Column
        >>> Column("a", [8, 0.5]).transform(lambda cell: cell.math.log(2)).to_list()
        [3.0, -1.0]
        """
        Above(0).check("base", base)
        if base == 1:
            raise ArgumentValueError("base must not be 1, since every power of 1 is 1. Choose another base.")
        exact: dict[float, np.ufunc] = {2: np.log2, 10: np.log10}
        return self._function("log", exact.get(base) or (lambda x: np.log(x) / math.log(base)))

    def ln(self) -> Cell:
        """Give the natural logarithm."""
        return self._function("ln", np.log)

    def log10(self) -> Cell:
        """Give the logarithm to base 10."""
        return self._function("log10", np.log10)

    def exp(self) -> Cell:
        """Raise e to this power."""
        return self._function("exp", np.exp)

    def sqrt(self) -> Cell:
        """Give the square root."""
        return self._function("sqrt", np.sqrt)

    def cbrt(self) -> Cell:
        """Give the cube root."""
        return self._function("cbrt", np.cbrt)

    def degrees_to_radians(self) -> Cell:
        """Convert an angle from degrees to radians."""
        return self._function("degrees_to_radians", np.radians)

    def radians_to_degrees(self) -> Cell:
        """Convert an angle from radians to degrees."""
        return self._function("radians_to_degrees", np.degrees)

    def sin(self) -> Cell:
        """Give the sine of an angle in radians."""
        return self._function("sin", np.sin)

    def cos(self) -> Cell:
        """Give the cosine of an angle in radians."""
        return self._function("cos", np.cos)

    def tan(self) -> Cell:
        """Give the tangent of an angle in radians."""
        return self._function("tan", np.tan)

    def asin(self) -> Cell:
        """Give the angle in radians that has this sine."""
        return self._function("asin", np.arcsin)

    def acos(self) -> Cell:
        """Give the angle in radians that has this cosine."""
        return self._function("acos", np.arccos)

    def atan(self) -> Cell:
        """Give the angle in radians that has this tangent."""
        return self._function("atan", np.arctan)

    def sinh(self) -> Cell:
        """Give the hyperbolic sine."""
        return self._function("sinh", np.sinh)

    def cosh(self) -> Cell:
        """Give the hyperbolic cosine."""
        return self._function("cosh", np.cosh)

    def tanh(self) -> Cell:
        """Give the hyperbolic tangent."""
        return self._function("tanh", np.tanh)

    def asinh(self) -> Cell:
        """Give the inverse hyperbolic sine."""
        return self._function("asinh", np.arcsinh)

    def acosh(self) -> Cell:
        """Give the inverse hyperbolic cosine."""
        return self._function("acosh", np.arccosh)

    def atanh(self) -> Cell:
        """Give the inverse hyperbolic tangent."""
        return self._function("atanh", np.arctanh)

    def _accept(self, values: pd.Series) -> pd.Series:
        return as_numbers(values)

    def _function(self, name: str, function: Callable[..., NDArray[Any]]) -> Cell:
        return self._apply(f"math.{name}", partial(in_floats, function))

    def _round(self, name: str, kernel: Kernel) -> Cell:
        return self._apply(f"math.{name}", lambda values: values if type_of(values).is_int else kernel(values))


def _round_floats(
    numbers: NDArray[Any], power: Any, scale: np.ufunc = np.multiply, scale_back: np.ufunc = np.divide
) -> NDArray[Any]:
    """Round numbers that are scaled by a power of ten. numpy's own rounding sends ties to the even side."""
    scaled: NDArray[Any] = scale(numbers, power, dtype=float)
    if largest_size(scaled) < 2**51 and np.isfinite(power).all():
        # A tie's last bit is 0. Setting it moves the tie away from zero, and no other number past one.
        scaled.view(np.int64)[...] |= 1
        scale_back(np.rint(scaled, out=scaled), power, out=scaled)
        return scaled.astype(numbers.dtype, copy=False)
    rounded = scale_back(np.trunc(scaled + np.copysign(_ALMOST_HALF, scaled)), power)
    # From 2**52 on there is no fraction left to round, and scaling back would only add an error.
    return np.where(np.abs(scaled) < 2**52, rounded, numbers).astype(numbers.dtype)


def _round_floats_to_figures(figures: int, numbers: NDArray[Any]) -> NDArray[Any]:
    places = figures - 1 - np.floor(np.log10(np.abs(numbers), dtype=float))
    # Powers of ten are exact only above 1, so negative places divide instead of multiplying.
    rounded = partial(_round_floats, numbers, 10.0 ** np.abs(places))
    return np.where(places >= 0, rounded(), rounded(np.divide, np.multiply))


def _round_to_figures(figures: int, values: pd.Series) -> pd.Series:
    if type_of(values).is_float:
        return in_floats(partial(_round_floats_to_figures, figures), values)
    integers = to_numbers(values)
    lengths = convert(values, STRING).str.lstrip("-").str.len().to_numpy(np.int64, na_value=0)
    steps = 10 ** np.maximum(lengths - figures, 0).astype(integers.dtype)
    whole, rest = np.divmod(integers, steps)
    goes_up = (rest > steps - rest) | ((rest == steps - rest) & (integers > 0))
    return multiply(with_gaps(whole + goes_up, missing_in(values)), pd.Series(steps))
