"""Models, steps and their settings as dictionaries, and back.

Our own classes come from a fixed list. Any other is imported only if the user has named it as trusted.
"""

import pkgutil
from collections.abc import Collection
from dataclasses import replace

from safeds_lite._immutable import Immutable, hyperparameters_of
from safeds_lite._validation import quote
from safeds_lite.data.labeled import resampling
from safeds_lite.data.labeled._step import learned_by, with_learned
from safeds_lite.data.tabular import transformation
from safeds_lite.data.tabular.transformation import SimpleImputer, TableTransformer
from safeds_lite.exceptions import PersistenceError
from safeds_lite.ml.classical import SupervisedModel, classification, regression
from safeds_lite.ml.classical._supervised_model import fit_of, tuning_of, with_fit, with_parts
from safeds_lite.ml.classical.classification import SupportVectorClassifier
from safeds_lite.ml.classical.regression import LinearRegressor, Regressor
from safeds_lite.ml.metrics._thresholds import ThresholdGoal
from safeds_lite.ml.persistence import _format_1, _format_2
from safeds_lite.ml.persistence._fits import Saved, flatten, unflatten

_CLASSES: dict[str, type[Immutable]] = {
    **{
        name: kind
        for module in (transformation, resampling, classification, regression)
        for name in module.__all__
        if issubclass(kind := getattr(module, name), Immutable)
    },
    "Kernel": SupportVectorClassifier.Kernel,
    "Penalty": LinearRegressor.Penalty,
    "Strategy": SimpleImputer.Strategy,
    "TunedThreshold": ThresholdGoal,
}
_NAMES = {kind: name for name, kind in _CLASSES.items()}
_SAVED_ATTRIBUTES = {"_learned", "_steps", "_tuning", "_target_transform", "_fit"}
_TUNED = "calibration", "threshold", "has_intervals"


def class_name(value: Immutable) -> str:
    """Give the public name of a class of ours, and for any other, one with a dot by which to import it."""
    kind = type(value)
    if kind in _NAMES:
        return _NAMES[kind]
    if "<" in kind.__qualname__:
        raise PersistenceError(f"{kind.__name__} cannot be saved. Define it at the top level of a module.")
    if others := sorted(vars(value).keys() - _SAVED_ATTRIBUTES - hyperparameters_of(value).keys()):
        raise PersistenceError(
            f"{kind.__name__} cannot be saved, because its attribute {quote(others[0])} would be lost. Subclass "
            "LearningStep, and return that value from learn."
        )
    return f"{kind.__module__}.{kind.__qualname__}"


def take_apart(value: Immutable) -> Saved:
    """Give all that an object holds."""
    parts: Saved = {"hyperparameters": hyperparameters_of(value)}
    if isinstance(value, TableTransformer):
        parts["learned"] = learned_by(value)
    if isinstance(value, SupervisedModel):
        fit = flatten(fit_of(value)) if value.is_fitted else None
        parts |= {"steps": value.steps, "fit": fit, "target_transform": getattr(value, "target_transform", None)}
        parts |= {name: getattr(tuning_of(value), name) for name in _TUNED}
    return parts


def put_together(name: str, parts: Saved, trusted: Collection[str], format_version: int) -> Immutable:
    """Build the object that `take_apart` was given."""
    parts = _format_1.migrate(name, parts) if format_version <= 1 else parts
    parts = _format_2.migrate(parts) if format_version <= 2 else parts
    built = _find_class(name, trusted)(**parts["hyperparameters"])
    if isinstance(built, TableTransformer):
        return with_learned(built, parts["learned"])
    if not isinstance(built, SupervisedModel):
        return built
    steps, saved = tuple(parts["steps"]), parts["fit"]
    model = with_parts(built, steps, replace(tuning_of(built), **{name: parts[name] for name in _TUNED}))
    if isinstance(model, Regressor) and parts["target_transform"] is not None:
        model = model.with_target_transform(parts["target_transform"])
    if saved is None:
        return model
    return with_fit(model, unflatten(saved, model, steps))


def _find_class(name: str, trusted: Collection[str]) -> type[Immutable]:
    if name in _CLASSES:
        return _CLASSES[name]
    if name not in trusted:
        raise PersistenceError(f"The file holds a {quote(name)}. Upgrade safeds_lite to load it.")
    kind = pkgutil.resolve_name(name)
    if not (isinstance(kind, type) and issubclass(kind, Immutable)):
        raise PersistenceError(f"{quote(name)} is no longer a model or a step. Define it as it was when saved.")
    return kind
