"""What a model that holds any scikit-learn estimator does, whether a classifier or a regressor."""

from sklearn.exceptions import NotFittedError as SklearnNotFittedError
from sklearn.frozen import FrozenEstimator
from sklearn.utils import get_tags
from sklearn.utils.validation import check_is_fitted

from safeds_lite._choice import Choice
from safeds_lite._estimators import Native, parameter_names, parts_of, unfitted_copy
from safeds_lite._validation import did_you_mean, quote
from safeds_lite.exceptions import ArgumentTypeError, NotFittedError

_USUAL_TREE_COUNT = 100


def checked_copy(estimator: Native, kind: str) -> Native:
    """Copy an estimator without what it has learned, or raise unless it is a "classifier" or "regressor" as asked."""
    if isinstance(estimator, Choice):
        return Choice(*(checked_copy(option, kind) for option in estimator))
    is_estimator = hasattr(estimator, "__sklearn_tags__") and not isinstance(estimator, type)
    if not is_estimator or get_tags(estimator).estimator_type != kind:
        raise ArgumentTypeError(
            f"Sklearn{kind.title()} needs an instance of a scikit-learn {kind}, but got {estimator!r}."
        )
    return unfitted_copy(estimator)


def as_own_changes(estimator: Native, changes: dict[str, object]) -> dict[str, object]:
    """Turn changes that use the estimator's names into a change of the estimator."""
    own = {name: value for name, value in changes.items() if name in ("estimator", "random_seed")}
    if not (theirs := {name: value for name, value in changes.items() if name not in own}):
        return own
    estimator = own.get("estimator", estimator)
    if isinstance(estimator, Choice):
        return own | {"estimator": Choice(*(as_own_changes(each, theirs)["estimator"] for each in estimator))}
    estimator = unfitted_copy(estimator)
    known = parameter_names(estimator)
    for name in theirs.keys() - known:
        raise ArgumentTypeError(f"{estimator!r} has no parameter {quote(name)}.{did_you_mean(name, known)}")
    return own | {"estimator": estimator.set_params(**theirs)}


def guess_passes(estimator: Native) -> float:
    """Take a linear model to be quick, and any other to be like a forest."""
    last = parts_of(estimator)[-1]
    if type(last).__module__.startswith(("sklearn.linear_model", "sklearn.naive_bayes", "sklearn.dummy")):
        return len(parts_of(estimator))
    return getattr(last, "n_estimators", None) or _USUAL_TREE_COUNT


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
