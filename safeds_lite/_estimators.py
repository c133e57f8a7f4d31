"""Copying, seeding and weighting any estimator of scikit-learn's kind.

scikit-learn is imported where it is used, so that the transformers do not wait for it.
"""

import copy
import inspect
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from functools import partial
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

from safeds_lite.exceptions import LearningError

# scikit-learn ships no types, neither for its estimators nor for the many kinds of array that they take.
Native: TypeAlias = Any
ArrayInput: TypeAlias = Any


def parts_of(estimator: Native) -> list[Native]:
    """List an estimator and all those inside it."""
    inner = [part for part in estimator.get_params().values() if hasattr(part, "fit") and hasattr(part, "get_params")]
    return [estimator, *(part for part in inner if not isinstance(part, type))]


def library_of(estimator: Native) -> str:
    """Name the booster library that an estimator's class comes from or builds on, or else give ""."""
    libraries = {kind.__module__.partition(".")[0] for kind in type(estimator).__mro__}
    return min(libraries & {"catboost", "lightgbm", "xgboost"}, default="")


def parameter_names(estimator: Native) -> list[str]:
    """List what `set_params` takes. CatBoost's `get_params` has only what was set."""
    unset = inspect.signature(type(estimator)).parameters if library_of(estimator) == "catboost" else ()
    return [*estimator.get_params(), *unset]


def catboost_columns(estimator: Native, parameter: str, names: Sequence[str]) -> list[str]:
    """Name the columns that a parameter of CatBoost lists by name or position. Other estimators have none."""
    listed = estimator.get_params().get(parameter) if library_of(estimator) == "catboost" else None
    return [] if listed is None else [each if isinstance(each, str) else names[each] for each in listed]


def picks_by_name(estimator: Native) -> bool:
    """Tell whether there is a `ColumnTransformer` inside, to which a matrix would lack the names."""
    from sklearn.compose import ColumnTransformer

    return any(isinstance(part, ColumnTransformer) for part in parts_of(estimator))


def is_frozen(estimator: Native) -> bool:
    """Tell whether an estimator was fitted elsewhere, and stays as it is."""
    from sklearn.frozen import FrozenEstimator

    return isinstance(estimator, FrozenEstimator)


def copy_of(estimator: Native) -> Native:
    """Copy an estimator with all that it has learned."""
    # A frozen CatBoost model would thaw, because the wrapper hands `__deepcopy__` on to it.
    frozen = {id(part): type(part)(copy_of(part.estimator)) for part in parts_of(estimator) if is_frozen(part)}
    return copy.deepcopy(estimator, frozen)


def unfitted_copy(estimator: Native) -> Native:
    """Copy an estimator's parameters into a new one."""
    from sklearn.base import clone

    if any(library_of(part) == "catboost" for part in parts_of(estimator)):
        # It hands out copies of its parameters, which `clone` takes for a fault.
        return type(estimator)(**copy_of(estimator).get_params(deep=False))
    return clone(estimator)


def seeded_copy(estimator: Native, seed: int = 0) -> Native:
    """Make an unfitted copy in which every `random_state` that was None is the seed."""
    copied = unfitted_copy(estimator)
    if is_frozen(copied):
        return copied
    for part in parts_of(copied):
        if library_of(part) == "catboost" and not part.get_params().keys() & {"random_seed", "random_state"}:
            part.set_params(random_seed=seed)
    changes: dict[str, object] = {}
    for name, value in copied.get_params().items():
        if name.endswith("random_state") and value is None:
            changes[name] = seed
        elif name.endswith("score_func") and _is_unseeded(value):
            changes[name] = partial(value, random_state=seed)
        elif hasattr(value, "get_n_splits") and getattr(value, "shuffle", True) and _has_no_seed(value):
            value.random_state = seed
    return copied.set_params(**changes)


def _has_no_seed(splitter: object) -> bool:
    return getattr(splitter, "random_state", 0) is None


def _is_unseeded(function: object) -> bool:
    parameter = inspect.signature(function).parameters.get("random_state") if callable(function) else None
    return parameter is not None and parameter.default is None


@contextmanager
def weight_arguments(
    estimator: Native, weights: NDArray[np.float64] | None, name: str
) -> Iterator[dict[str, NDArray[np.float64]]]:
    """Give the keyword argument for a `fit` inside this block, or raise where the weights would be ignored."""
    import sklearn

    if weights is None:
        yield {}
    elif has_routed_weights(estimator):
        yield {"sample_weight": weights}
    elif path := _path_to_weights(estimator):
        with sklearn.config_context(enable_metadata_routing=False):
            yield {path: weights}
    else:
        raise LearningError(
            f"{name} cannot take row weights. Choose another model, or list the weight column in extra_names."
        )


def has_routed_weights(estimator: Native) -> bool:
    """Tell whether scikit-learn's routing is on, and the user has asked for weights with it."""
    import sklearn
    from sklearn.utils.metadata_routing import get_routing_for_object

    is_routing = sklearn.get_config()["enable_metadata_routing"]
    return bool(is_routing and get_routing_for_object(estimator).consumes("fit", ["sample_weight"]))


def _path_to_weights(estimator: Native) -> str | None:
    """Name the argument of `fit` that carries row weights to the final estimator, if that takes any."""
    from sklearn.compose import TransformedTargetRegressor
    from sklearn.pipeline import Pipeline

    if isinstance(estimator, Pipeline):
        path = _path_to_weights(estimator[-1])
        return path and f"{estimator.steps[-1][0]}__{path}"
    if isinstance(estimator, TransformedTargetRegressor) and estimator.regressor is not None:
        return _path_to_weights(estimator.regressor)
    parameters = inspect.signature(estimator.fit).parameters.values()
    takes_weights = any(each.name == "sample_weight" or each.kind is each.VAR_KEYWORD for each in parameters)
    return "sample_weight" if takes_weights else None
