"""Calling a user's function of a cell or a row."""

import inspect
from collections.abc import Callable
from contextlib import suppress
from contextvars import ContextVar

import numpy as np
import pandas as pd

from safeds_lite._validation import set_temporarily
from safeds_lite.data.tabular.query import Cell
from safeds_lite.data.tabular.query._operands import evaluate
from safeds_lite.data.tabular.typing._column_type import BOOLEAN, NULL, type_of
from safeds_lite.data.tabular.typing._floats import to_numbers
from safeds_lite.exceptions import ArgumentTypeError, LazyComputationError

PREDICATE_TEXTS = {
    "row_predicate": 'A function that takes a `Row` and returns a condition, such as `lambda row: row["age"] > 17`.',
    "cell_predicate": "A function that takes a `Cell` and returns a condition, such as `lambda cell: cell > 17`.",
}
_is_calling = ContextVar("is_calling", default=False)


def call(function: Callable[..., Cell], *arguments: object) -> Cell:
    """Call a user's function on a cell or a row."""
    if not callable(function):
        raise ArgumentTypeError(
            f'Expected a function, such as lambda row: row["age"] > 17, but got a {type(function).__name__}.'
        )
    with set_temporarily(_is_calling, True):
        return function(*arguments)


def is_in_cell_function() -> bool:
    """Tell whether `call` is running a user's function."""
    return _is_calling.get()


def wants_row(function: Callable[..., object]) -> bool:
    """Tell whether a function of a cell needs the row too. A parameter with a default does not count."""
    for argument_count in (1, 2):
        with suppress(TypeError):
            inspect.signature(function).bind(*range(argument_count))
            return argument_count == 2
    raise ArgumentTypeError("The transformer must be a function of a cell, or of a cell and a row.")


def evaluate_condition(predicate: Callable[..., Cell], argument: object, row_count: int) -> pd.Series:
    """Call a user's predicate on a cell or a row, and give true, false or missing for each row."""
    if (result := call(predicate, argument)) is None:
        raise LazyComputationError("The predicate returned None. Return a condition, such as cell > 0.")
    mask = evaluate(result, row_count)
    if type_of(mask) not in (BOOLEAN, NULL):
        raise LazyComputationError(
            f"A predicate must give true or false, but this one gives {type_of(mask)} values. "
            "Compare them with something, as in cell > 0."
        )
    return mask if mask.dtype == bool else mask.astype("boolean")


def count_true(predicate: Callable[..., Cell], argument: object, row_count: int, *, ignore_unknown: bool) -> int | None:
    """Count the rows that meet a condition. The count is unknown if a row is, unless those are ignored."""
    mask = evaluate_condition(predicate, argument, row_count)
    return None if not ignore_unknown and mask.hasnans else int(np.count_nonzero(to_numbers(mask)))
