"""The ways to settle every Choice in a model, numbered so that a grid can be sampled without being listed."""

import math
import random
from typing import Any, TypeVar

from safeds_lite._choice import Choice, open_parts
from safeds_lite._estimators import unfitted_copy
from safeds_lite._immutable import Immutable, with_changes
from safeds_lite._validation import check_count
from safeds_lite.exceptions import FittingWithoutChoiceError, LimitExceededError

MOST_COMBINATIONS = 1_000

Value = TypeVar("Value")


def list_combinations(
    value: Value, sample_count: int | None, random_seed: int
) -> list[tuple[Value, dict[str, object]]]:
    """List the combinations to try, each with what was chosen in it, by a path such as "penalty.alpha"."""
    if not open_parts(value):
        raise FittingWithoutChoiceError(
            "The model has no Choice, so there is nothing to search. "
            "Give one, as in max_depth=Choice(3, 6), or call fit."
        )
    count = _count(value)
    if sample_count is not None:
        check_count("sample_count", sample_count, minimum=1)
    wanted = min(count, sample_count or count)
    if wanted > MOST_COMBINATIONS:
        raise LimitExceededError(
            f"The search would try {wanted:,} combinations, but the limit is {MOST_COMBINATIONS:,}. "
            "Offer fewer values, or pass sample_count=100 to try a random sample."
        )
    # Not `random.sample`, which fails on a range of more than 2**63 numbers.
    indices, draw = set(range(count)) if wanted == count else set(), random.Random(random_seed)
    while len(indices) < wanted:
        indices.add(draw.randrange(count))
    return [_combination(value, index) for index in sorted(indices)]


def _count(value: object) -> int:
    if isinstance(value, Choice):
        return sum(map(_count, value))
    return math.prod(map(_count, open_parts(value).values()))


def _combination(value: Any, index: int) -> tuple[Any, dict[str, object]]:
    if isinstance(value, Choice):
        for option in value:
            if index < _count(option):
                settled = _combination(option, index)[0]
                return settled, {"": settled}
            index -= _count(option)
    changes: dict[str, object] = {}
    chosen: dict[str, object] = {}
    for name, part in reversed(open_parts(value).items()):
        index, own_index = divmod(index, _count(part))
        changes[name], inner = _combination(part, own_index)
        chosen = {f"{name}.{path}".rstrip("."): option for path, option in inner.items()} | chosen
    if not changes:
        return value, chosen
    if isinstance(value, list):
        return [changes.get(str(index), item) for index, item in enumerate(value)], chosen
    if isinstance(value, dict):
        return value | changes, chosen
    is_ours = isinstance(value, Immutable)
    return with_changes(value, **changes) if is_ours else unfitted_copy(value).set_params(**changes), chosen
