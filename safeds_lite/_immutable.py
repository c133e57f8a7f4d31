"""The base of every object that is described by hyperparameters."""

import copy
import dataclasses
from collections.abc import Callable, Collection, Iterable
from functools import cache
from inspect import isroutine
from numbers import Integral, Real
from types import NoneType, UnionType
from typing import (
    Annotated,
    Any,
    Literal,
    Self,
    TypeVar,
    Union,
    dataclass_transform,
    get_args,
    get_origin,
    get_type_hints,
)

import numpy as np
import pandas as pd

from safeds_lite._estimators import copy_of
from safeds_lite._validation import Between, did_you_mean, quote, quote_all
from safeds_lite.exceptions import ArgumentTypeError, ImmutableError


@dataclass_transform(kw_only_default=True, frozen_default=True, field_specifiers=(dataclasses.field,))
class Immutable:
    """A value whose annotated public attributes are its hyperparameters.

    Subclasses get a keyword constructor that checks each annotation's type and bounds, and equality, hash and repr.
    Anything else that an instance holds, such as what it learned, is a private attribute that `_with` sets on a copy.
    """

    def __init_subclass__(cls) -> None:
        # Private annotations only give types: they must not become constructor parameters.
        annotations = cls.__annotations__
        cls.__annotations__ = {name: hint for name, hint in annotations.items() if not name.startswith("_")}
        dataclasses.dataclass(cls, kw_only=True, eq=False, repr=False)
        for field in _fields(cls):
            if field.name in annotations:
                setattr(cls, field.name, _Hyperparameter(field.name, field.default))

    def __new__(cls, *arguments: object, **hyperparameters: object) -> Self:
        """Name the hyperparameters that there are, where the generated constructor would only name the wrong one."""
        _check_names(cls, hyperparameters)
        return super().__new__(cls)

    def __post_init__(self) -> None:
        for name, hint in _hints(type(self)).items():
            value = vars(self)[name]
            if not _conforms(name, value, hint):
                raise ArgumentTypeError(f"{name} must be {_describe(hint)}, but is {quote(value)}.")

    def __setattr__(self, name: str, value: object) -> None:
        # Private names stay open because scikit-learn's Pipeline sets one on its steps.
        if not name.startswith("_") and (name in vars(self) or name not in _hints(type(self))):
            raise ImmutableError(f"A {type(self).__name__} cannot be changed. Make a new one with another {name}.")
        vars(self)[name] = _detached(value)

    def __delattr__(self, name: str) -> None:
        if not name.startswith("_"):
            raise ImmutableError(f"A {type(self).__name__} cannot be changed, so {name} cannot be deleted.")
        del vars(self)[name]

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Immutable) or type(self) is not type(other):
            return NotImplemented
        return self is other or is_same(self._identity(), other._identity())

    def __hash__(self) -> int:
        plain = [
            value for value in hyperparameters_of(self).values() if isinstance(value, int | float | str | Immutable)
        ]
        return hash((type(self).__qualname__, *plain))

    def __repr__(self) -> str:
        arguments = ", ".join(f"{name}={value!r}" for name, value in changed_hyperparameters(self).items())
        return f"{type(self).__name__}({arguments})"

    def __deepcopy__(self, memo: dict[int, object]) -> Self:
        return self

    def _identity(self) -> list[object]:
        """All that equality compares. A subclass adds what else it holds."""
        return list(hyperparameters_of(self).values())

    def _with(self, **changes: object) -> Self:
        """Copy this object with some hyperparameters or private attributes changed."""
        return with_changes(self, **changes)


_Value = TypeVar("_Value", bound=Immutable)


def hyperparameters_of(value: Immutable) -> dict[str, Any]:
    """Give all hyperparameters by name."""
    return {name: getattr(value, name) for name in _hints(type(value))}


def changed_hyperparameters(value: Immutable) -> dict[str, object]:
    """Give the hyperparameters that differ from their defaults."""
    defaults = {field.name: field.default for field in _fields(type(value))}
    return {name: each for name, each in hyperparameters_of(value).items() if not is_same(each, defaults[name])}


def with_changes(value: _Value, /, **changes: object) -> _Value:
    """Copy an object with some hyperparameters or private attributes changed."""
    names = _hints(type(value))
    _check_names(type(value), [name for name in changes if not name.startswith("_")])
    changed = copy.copy(value)
    vars(changed).update({name: _detached(each) if name in names else each for name, each in changes.items()})
    if names.keys() & changes.keys():
        changed.__post_init__()
    return changed


class _Hyperparameter:
    """Hands out copies of mutable values, so that no caller can reach inside."""

    def __init__(self, name: str, default: object) -> None:
        self._name = name
        self._default = default

    def __get__(self, instance: object, owner: type) -> object:
        return self._default if instance is None else _detached(vars(instance)[self._name])

    def __set__(self, instance: object, value: object) -> None:
        # Defining this gives `__get__` precedence over the instance's dictionary.
        Immutable.__setattr__(instance, self._name, value)  # type: ignore[arg-type]


def _check_names(cls: type, names: Iterable[str]) -> None:
    for name in names:
        if name not in (known := _hints(cls)):
            hint = did_you_mean(name, known) or f" It has {quote_all(known) or 'none'}."
            raise ArgumentTypeError(f"{cls.__name__} has no hyperparameter {quote(name)}.{hint}")


def _detached(value: object) -> object:
    if isinstance(value, np.generic):
        return value.item()
    if _is_estimator(value):
        return copy_of(value)
    return copy.deepcopy(value) if isinstance(value, list | dict) else value


def _is_estimator(value: object) -> bool:
    return hasattr(value, "get_params") and not isinstance(value, Immutable | type)


def is_same(left: Any, right: Any) -> bool:
    """Compare by value, also where `==` compares by identity (estimators) or element by element (arrays)."""
    if left is right:
        return True
    if isinstance(left, np.ndarray) and isinstance(right, np.ndarray):
        return np.array_equal(left, right, equal_nan=left.dtype.kind == right.dtype.kind == "f")
    if isinstance(left, pd.Series) and isinstance(right, pd.Series):
        return left.isna().equals(right.isna()) and left.dropna().tolist() == right.dropna().tolist()
    if isinstance(left, pd.DataFrame) and isinstance(right, pd.DataFrame):
        return left.equals(right)
    if isinstance(left, dict) and isinstance(right, dict):
        return left.keys() == right.keys() and all(is_same(value, right[key]) for key, value in left.items())
    if isinstance(left, list | tuple) and isinstance(right, list | tuple):
        return len(left) == len(right) and all(map(is_same, left, right))
    # CatBoost's own `==` raises unless both sides are fitted.
    if _is_estimator(left) or _is_estimator(right) or _compares_by_identity(type(left)):
        if type(left) is not type(right):
            return False
        try:
            return not isroutine(left) and is_same(left.__reduce_ex__(4)[:3], right.__reduce_ex__(4)[:3])
        except TypeError:
            return False
    return bool(np.all(left == right)) or bool(isinstance(left, float) and np.isnan(left) and right != right)


def _compares_by_identity(cls: Any) -> bool:
    return cls.__eq__ is vars(object)["__eq__"]


def _fields(cls: Any) -> tuple[dataclasses.Field[Any], ...]:
    return dataclasses.fields(cls)


def _resolve_hints(cls: type) -> dict[str, Any]:
    hints = get_type_hints(cls, include_extras=True)
    return {field.name: hints[field.name] for field in _fields(cls)}


_hints: Callable[[type], dict[str, Any]] = cache(_resolve_hints)


def _conforms(name: str, value: Any, hint: Any, bounds: tuple[Between, ...] = ()) -> bool:
    """Tell whether a value has the annotated type, and raise if it is a number out of the annotated bounds."""
    origin, arguments = get_origin(hint), get_args(hint)
    if origin is Annotated:
        return _conforms(name, value, arguments[0], arguments[1:])
    if origin in (Union, UnionType):
        return any(_conforms(name, value, argument, bounds) for argument in arguments)
    if origin is Literal:
        return isinstance(value, str) and value in arguments
    if origin is not None:
        if not isinstance(value, origin):
            return False
        if not isinstance(value, Collection):
            return True
        items = value.values() if isinstance(value, dict) else value
        return all(_conforms(name, item, arguments[-1], bounds) for item in items)
    if hint not in (int, float):
        return hint is Any or isinstance(value, hint)
    if isinstance(value, bool) or not isinstance(value, Integral if hint is int else Real):
        return False
    for bound in bounds:
        bound.check(name, value)
    return True


def _describe(hint: Any) -> str:
    origin, arguments = get_origin(hint), get_args(hint)
    if origin is Annotated:
        return _describe(arguments[0])
    if origin in (Union, UnionType):
        return " or ".join(map(_describe, arguments))
    if origin is Literal:
        return " or ".join(map(quote, arguments))
    if origin is list:
        return f"a list in which each item is {_describe(arguments[0])}"
    if origin is dict:
        return f"a dict in which each value is {_describe(arguments[1])}"
    words = {int: "a whole number", float: "a number", str: "text", NoneType: "None"}
    return words.get(hint) or f"a {(origin or hint).__name__}"
