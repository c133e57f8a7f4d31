from collections.abc import Collection, Iterator
from typing import Any, TypeVar

import numpy as np

from safeds_lite.exceptions import EmptyChoiceError

T_co = TypeVar("T_co", covariant=True)


class Choice(Collection[T_co]):
    """Values of a hyperparameter for `fit_by_exhaustive_search` to choose among.

    >>> Choice(10, 100, 10)
    Choice(10, 100)
    """

    def __init__(self, *args: T_co) -> None:
        if not args:
            raise EmptyChoiceError("A Choice needs at least one value, as in Choice(10, 100).")
        values: list[Any] = [value.item() if isinstance(value, np.generic) else value for value in args]
        # By type too: to scikit-learn, 1 can mean one feature and 1.0 all of them.
        keys = [(type(value), value) for value in values]
        self._values = tuple(value for index, value in enumerate(values) if keys.index(keys[index]) == index)

    def __contains__(self, value: object) -> bool:
        return value in self._values

    def __iter__(self) -> Iterator[T_co]:
        return iter(self._values)

    def __len__(self) -> int:
        return len(self._values)

    def __eq__(self, other: object) -> bool:
        return self._values == other._values if isinstance(other, Choice) else NotImplemented

    def __hash__(self) -> int:
        return len(self)

    def __repr__(self) -> str:
        return f"Choice({', '.join(map(repr, self._values))})"
