"""The ways to settle every Choice in a model, numbered so that a grid can be sampled without being listed."""

import math
from typing import Any

from sklearn.base import clone

from safeds_lite._immutable import Immutable
from safeds_lite.ml.hyperparameters._choice import Choice


def open_parts(value: Any) -> dict[Any, Any]:
    """Find the hyperparameters, or the items of a list, that are a Choice or hold one at any depth."""
    if isinstance(value, Immutable | list):
        parts = enumerate(value) if isinstance(value, list) else value._hyperparameters().items()
        return {name: part for name, part in parts if isinstance(part, Choice) or open_parts(part)}
    if hasattr(value, "get_params"):
        return {name: part for name, part in value.get_params().items() if isinstance(part, Choice)}
    return {}


def combination_count(value: object) -> int:
    """Count the combinations."""
    if isinstance(value, Choice):
        return sum(map(combination_count, value))
    return math.prod(map(combination_count, open_parts(value).values()))


def combination(value: Any, index: int) -> tuple[Any, dict[str, Any]]:
    """Give the combination with this number, and what was chosen in it, by a path such as "penalty.alpha"."""
    if isinstance(value, Choice):
        for option in value:
            if index < combination_count(option):
                settled = combination(option, index)[0]
                return settled, {"": settled}
            index -= combination_count(option)
    changes: dict[Any, Any] = {}
    chosen: dict[str, Any] = {}
    for name, part in reversed(open_parts(value).items()):
        index, own_index = divmod(index, combination_count(part))
        changes[name], inner = combination(part, own_index)
        chosen = {f"{name}.{path}".rstrip("."): option for path, option in inner.items()} | chosen
    if not changes:
        return value, chosen
    if isinstance(value, list):
        return [changes.get(index, item) for index, item in enumerate(value)], chosen
    return value._with(**changes) if isinstance(value, Immutable) else clone(value).set_params(**changes), chosen
