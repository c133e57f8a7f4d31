"""What a model that holds any scikit-learn estimator does, whether a classifier or a regressor."""

from typing import Protocol

from sklearn.exceptions import NotFittedError as SklearnNotFittedError
from sklearn.frozen import FrozenEstimator
from sklearn.utils import get_tags
from sklearn.utils.validation import check_is_fitted

from safeds_lite._choice import Choice
from safeds_lite._estimators import Native, parameter_names, parts_of, unfitted_copy
from safeds_lite._validation import did_you_mean, quote
from safeds_lite.data.labeled._rows import TrainingRows
from safeds_lite.exceptions import ArgumentTypeError, NotFittedError

_USUAL_TREE_COUNT = 100


class Holder(Protocol):
    """A `SklearnClassifier` or a `SklearnRegressor`."""

    @property
    def estimator(self) -> Native:
        """A copy of the estimator, or a Choice of several."""


def settle(model: Holder, kind: str) -> None:
    """Keep a copy of the estimator without what it has learned."""
    vars(model)["estimator"] = _checked_copy(model.estimator, kind)


def as_own_changes(model: Holder, changes: dict[str, object]) -> dict[str, object]:
    """Turn changes that use the estimator's names into a change of the estimator."""
    own = {name: value for name, value in changes.items() if name in ("estimator", "random_seed")}
    if not (theirs := {name: value for name, value in changes.items() if name not in own}):
        return own
    return own | {"estimator": _with_parameters(own.get("estimator", model.estimator), theirs)}


def passes(model: Holder, rows: TrainingRows) -> float:
    """Take a linear model to be quick, and any other to be like a forest."""
    parts = parts_of(model.estimator)
    if type(parts[-1]).__module__.startswith(("sklearn.linear_model", "sklearn.naive_bayes", "sklearn.dummy")):
        return len(parts)
    return getattr(parts[-1], "n_estimators", None) or _USUAL_TREE_COUNT


def frozen(estimator: Native) -> Native:
    """Keep an estimator as it is through every `fit`, or raise if it has learned nothing."""
    try:
        check_is_fitted(estimator)
    except (SklearnNotFittedError, TypeError):
        raise NotFittedError(
            f"from_fitted needs a fitted estimator, but got {estimator!r}. To have it fitted here, pass it to the "
            "constructor, and call fit."
        ) from None
    return FrozenEstimator(estimator)


def _checked_copy(estimator: Native, kind: str) -> Native:
    if isinstance(estimator, Choice):
        return Choice(*(_checked_copy(option, kind) for option in estimator))
    is_estimator = hasattr(estimator, "__sklearn_tags__") and not isinstance(estimator, type)
    if not is_estimator or get_tags(estimator).estimator_type != kind:
        raise ArgumentTypeError(
            f"Sklearn{kind.title()} needs an instance of a scikit-learn {kind}, but got {estimator!r}."
        )
    return unfitted_copy(estimator)


def _with_parameters(estimator: Native, parameters: dict[str, object]) -> Native:
    if isinstance(estimator, Choice):
        return Choice(*(_with_parameters(option, parameters) for option in estimator))
    estimator = unfitted_copy(estimator)
    known = parameter_names(estimator)
    for name in parameters.keys() - known:
        raise ArgumentTypeError(f"{estimator!r} has no parameter {quote(name)}.{did_you_mean(name, known)}")
    return estimator.set_params(**parameters)
