"""Argument checks that all layers share, and the wording of their messages."""

import difflib
import importlib.util
import math
import sys
import warnings
from collections import Counter
from collections.abc import Collection, Iterable, Iterator, Mapping
from contextlib import AbstractContextManager, contextmanager
from contextvars import ContextVar
from dataclasses import dataclass
from itertools import islice
from numbers import Integral, Real
from typing import Any, SupportsIndex, TypeVar

import numpy as np
from numpy.typing import NDArray

from safeds_lite.exceptions import (
    ArgumentTypeError,
    ArgumentValueError,
    ColumnNotFoundError,
    DuplicateColumnError,
    MissingDependencyError,
    OutOfBoundsError,
)

Warnings = list[tuple[str, type[Warning]]]
_Value = TypeVar("_Value")

_LISTED_VALUE_COUNT = 10
_QUOTED_LENGTH = 80
_EXTRAS = {
    "matplotlib": ("matplotlib", "plot"),
    "imblearn": ("imbalanced-learn", "resample"),
    "skops": ("skops", "save"),
    "python_calamine": ("python-calamine", "excel"),
}
_muted_categories: ContextVar[tuple[type[Warning], ...]] = ContextVar("muted_category", default=())
_file_block: ContextVar[tuple[str, int] | None] = ContextVar("file_block", default=None)
_recorded: ContextVar[Warnings | None] = ContextVar("recorded", default=None)
_row_numbers: ContextVar[NDArray[np.integer[Any]] | None] = ContextVar("row_numbers", default=None)


@contextmanager
def set_temporarily(variable: ContextVar[_Value], value: _Value) -> Iterator[None]:
    """Give a context variable a value inside the block."""
    token = variable.set(value)
    try:
        yield
    finally:
        variable.reset(token)


def quote(value: object) -> str:
    """Show a value in a message, so that the text "1" and the number 1 differ."""
    shown = value if isinstance(value, str) else str(value)
    if len(shown) > _QUOTED_LENGTH:
        shown = shown[:_QUOTED_LENGTH] + "..."
    return f'"{shown}"' if isinstance(value, str) else shown


def quote_all(values: Collection[object]) -> str:
    """List the first few values in a message."""
    listed = ", ".join(quote(value) for value in islice(values, _LISTED_VALUE_COUNT))
    hidden_count = len(values) - _LISTED_VALUE_COUNT
    return f"{listed} and {hidden_count:,} more" if hidden_count > 0 else listed


def counted(count: SupportsIndex, noun: str) -> str:
    """Give a count with its noun, as in "1 row" and "1,200 rows"."""
    return f"{int(count):,} {noun}{'' if count == 1 else 's'}"


def row_name(position: SupportsIndex) -> str:
    """Name a row in a message, so that the user finds it even if the rows at hand are a shuffled part of theirs."""
    if block := _file_block.get():
        return f"row {block[1] + int(position)} of {quote(block[0])}"
    numbers = _row_numbers.get()
    if numbers is None or int(position) >= len(numbers):
        return f"row {int(position)}"
    return f"row {numbers[int(position)]} of the original table"


def numbered_rows(numbers: NDArray[np.integer[Any]] | None) -> AbstractContextManager[None]:
    """Tell `row_name` where each row at hand stands in the user's table. None means that they are that table."""
    return set_temporarily(_row_numbers, numbers)


def rows_of_file(name: str, start: int) -> AbstractContextManager[None]:
    """Tell `row_name` that the rows at hand are those of a file, from a position on."""
    return set_temporarily(_file_block, (name, start))


def did_you_mean(value: object, candidates: Iterable[object]) -> str:
    """Give a sentence, with a leading space, that suggests the nearest candidate; or nothing if none is near."""
    by_spelling = {str(candidate).casefold(): candidate for candidate in candidates}
    nearest = difflib.get_close_matches(str(value).casefold(), by_spelling, n=1)
    return f" Did you mean {quote(by_spelling[nearest[0]])}?" if nearest else ""


@dataclass(frozen=True)
class Between:
    """A range of finite numbers. It serves as an `Annotated` bound of a hyperparameter, and as a check by itself.

    Parameters
    ----------
    low, high
        Its ends.
    inclusive
        Whether the ends belong to it.

    Examples
    --------
    >>> Between(0, 1).check("share", 1.5)
    Traceback (most recent call last):
    safeds_lite.exceptions.OutOfBoundsError: share must be from 0 to 1, but is 1.5.
    """

    low: float
    high: float = math.inf
    inclusive: bool = True

    def check(self, name: str, value: Any) -> None:
        """Raise unless the value is a number in this range.

        Parameters
        ----------
        name
            What the error calls the value.
        value
            The value to check.

        Examples
        --------
        >>> Between(0, 1).check("share", 0.5)
        """
        if isinstance(value, bool) or not isinstance(value, Real):
            raise ArgumentTypeError(f"{name} must be a number, but is {quote(value)}.")
        number = float(value)
        is_inside = self.low <= number <= self.high if self.inclusive else self.low < number < self.high
        if not (is_inside and math.isfinite(number)):
            is_percent = self.high == 1 and 2 < number < 100
            hint = f" For {value}%, pass {number / 100:g}." if is_percent else ""
            raise OutOfBoundsError(f"{name} must be {self}, but is {value}.{hint}")

    def __str__(self) -> str:
        if self.high == math.inf:
            return f"at least {self.low}" if self.inclusive else f"above {self.low}"
        return f"from {self.low} to {self.high}" if self.inclusive else f"above {self.low} and below {self.high}"


class AtLeast(Between):
    """Finite numbers from `low` upward."""


@dataclass(frozen=True)
class Above(Between):
    """Finite numbers greater than `low`."""

    inclusive: bool = False


def check_whole_number(name: str, value: object) -> None:
    """Raise unless the value is an integer of Python or numpy."""
    if not isinstance(value, Integral):
        raise ArgumentTypeError(f"{name} must be a whole number, but is {quote(value)}.")


def check_count(name: str, value: object, *, minimum: int = 0) -> None:
    """Raise unless the value is a whole number of at least `minimum`."""
    check_whole_number(name, value)
    AtLeast(minimum).check(name, value)


def check_option(name: str, value: object, options: Collection[object]) -> None:
    """Raise unless the value is one of the options."""
    if value not in list(options):
        raise ArgumentValueError(
            f"{name} must be one of {quote_all(options)}, but is {quote(value)}.{did_you_mean(value, options)}"
        )


def as_names(selector: str | Iterable[str] | None) -> list[str]:
    """Read one column name, several or none as a list."""
    if selector is None:
        return []
    names = list(selector) if isinstance(selector, Iterable) and not isinstance(selector, str) else [selector]
    for name in names:
        if not isinstance(name, str):
            raise ArgumentTypeError(
                f"Columns are named by text, but a name is the {type(name).__name__} {quote(name)}."
            )
    return names


def check_columns_exist(names: Iterable[str], available: Collection[str]) -> None:
    """Raise if a name is not among the available ones."""
    for name in names:
        if name not in available:
            hint = did_you_mean(name, available) or (f" Its columns are {quote_all(available)}." * bool(len(available)))
            raise ColumnNotFoundError(f"The table has no column {quote(name)}.{hint}")


def check_names_unique(names: Collection[str]) -> None:
    """Raise if a column name occurs twice."""
    if len(set(names)) < len(names):
        repeated = [name for name, count in Counter(names).items() if count > 1]
        raise DuplicateColumnError(
            f"The table would have more than one column named {quote_all(repeated)}. Give each its own name."
        )


def unused_name(name: str, taken: Collection[object]) -> str:
    """Append underscores to a name until it is not taken."""
    while name in taken:
        name += "_"
    return name


def no_attribute(owner: object, name: str, own_names: Mapping[str, str]) -> AttributeError:
    """Make the error for a missing attribute, with our name for it if it is one of pandas or scikit-learn."""
    hint = f" Use {own_names[name]}." if name in own_names else ""
    return AttributeError(f"A {type(owner).__name__} has no attribute {quote(name)}.{hint}", name=name, obj=owner)


def is_installed(module: str) -> bool:
    """Tell whether an optional module can be imported, without importing it."""
    return importlib.util.find_spec(module) is not None


def require_extra(module: str) -> None:
    """Raise, naming the package to install, unless an optional module is there."""
    if not is_installed(module):
        package, extra = _EXTRAS[module]
        raise MissingDependencyError(f'This needs {package} (the extra "{extra}"). Run: pip install {package}')


def warn(message: str, category: type[Warning] = UserWarning) -> None:
    """Warn at the user's line, however deep inside this library the cause was found."""
    if issubclass(category, _muted_categories.get()):
        return
    if (recorded := _recorded.get()) is None:
        warnings.warn(message, category, stacklevel=_first_frame_outside()[0])
    else:
        recorded.append((message, category))


@contextmanager
def recorded_warnings() -> Iterator[Warnings]:
    """Have `warn` fill a list, in a worker, whose own warnings the user would not see."""
    recorded: Warnings = []
    with set_temporarily(_recorded, recorded):
        yield recorded


def muted_warnings(category: type[Warning] = Warning) -> AbstractContextManager[None]:
    """Silence `warn` in this thread, for work on rows that the user never sees, such as those of one fold."""
    return set_temporarily(_muted_categories, (category, *_muted_categories.get()))


def calling_module() -> str:
    """Name the module that called into this library."""
    return _first_frame_outside()[1]


def _first_frame_outside() -> tuple[int, str]:
    level, frame = 1, sys._getframe(1)  # noqa: SLF001
    while (module := frame.f_globals.get("__name__", "")).startswith("safeds_lite.") and frame.f_back:
        level, frame = level + 1, frame.f_back
    return level, module
