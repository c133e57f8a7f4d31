"""Values to search among, and where they stand in a model."""

from collections.abc import Collection, Iterator
from typing import TypeVar

import numpy as np

from safeds_lite._immutable import Immutable, hyperparameters_of, is_same
from safeds_lite._validation import quote_all
from safeds_lite.exceptions import EmptyChoiceError, FittingWithChoiceError

T_co = TypeVar("T_co", covariant=True)
Value = TypeVar("Value")


class Choice(Collection[T_co]):
    """Values of a hyperparameter for `fit_by_exhaustive_search` to choose among.

    It can stand in a model, in one of its steps, or in place of a whole step.

    Parameters
    ----------
    *args
        The values. One that repeats counts once.

    Examples
    --------
    >>> Choice(10, 100, 10)
    Choice(10, 100)
    """

    def __init__(self, *args: T_co) -> None:
        if not args:
            raise EmptyChoiceError("A Choice needs at least one value, as in Choice(10, 100).")
        values = [value.item() if isinstance(value, np.generic) else value for value in args]
        distinct: list[T_co] = []
        for value in values:
            # By type too: to scikit-learn, 1 can mean one feature and 1.0 all of them.
            if not any(type(value) is type(known) and is_same(value, known) for known in distinct):
                distinct.append(value)
        self._values = tuple(distinct)

    def __contains__(self, value: object) -> bool:
        return any(is_same(value, known) for known in self._values)

    def __iter__(self) -> Iterator[T_co]:
        return iter(self._values)

    def __len__(self) -> int:
        return len(self._values)

    def __eq__(self, other: object) -> bool:
        return is_same(self._values, other._values) if isinstance(other, Choice) else NotImplemented

    def __hash__(self) -> int:
        return len(self)

    def __repr__(self) -> str:
        return f"Choice({', '.join(map(repr, self._values))})"


def open_parts(value: object) -> dict[str, object]:
    """Find the hyperparameters, or the items of a list, that are a Choice or hold one at any depth."""
    if isinstance(value, Immutable):
        parts = hyperparameters_of(value)
    elif isinstance(value, list):
        parts = {str(index): item for index, item in enumerate(value)}
    elif isinstance(value, dict):
        parts = value
    else:
        parameters = value.get_params() if hasattr(value, "get_params") and not isinstance(value, type) else {}
        return {name: part for name, part in parameters.items() if isinstance(part, Choice)}
    return {name: part for name, part in parts.items() if isinstance(part, Choice) or open_parts(part)}


def options_of(value: Value | Choice[Value]) -> list[Value]:
    """List the values of a Choice, or the one value that stands in its place."""
    return list(value) if isinstance(value, Choice) else [value]


def settled(value: Value | Choice[Value]) -> Value:
    """Give a hyperparameter of something that `check_is_settled` has passed."""
    assert not isinstance(value, Choice)
    return value


def check_is_settled(value: object, what: str) -> None:
    """Raise if there is still a Choice in a model or a step."""
    if names := open_parts(value):
        raise FittingWithChoiceError(
            f"{what} still has a Choice for {quote_all(names)}. Call the model's fit_by_exhaustive_search, or pick one."
        )
