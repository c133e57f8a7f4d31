"""Suits an estimator to the labels and columns at hand, where it would otherwise fail or silently do something else."""

import re

import numpy as np
from sklearn.base import is_classifier
from sklearn.ensemble import HistGradientBoostingClassifier, VotingClassifier
from sklearn.model_selection import KFold, StratifiedKFold
from sklearn.preprocessing import TargetEncoder

from safeds_lite._estimators import Native, is_frozen, library_of, parts_of
from safeds_lite.data.labeled._labels import Label, Labels, estimator_labels
from safeds_lite.data.labeled._rows import TrainingRows
from safeds_lite.exceptions import LabelError
from safeds_lite.ml.classical.estimators import AdaptedClassifier, AdaptedRegressor, TemperatureClassifier
from safeds_lite.ml.classical.estimators.adapters import refuses_names

_SHUFFLING = "shuffle", "random_state"


def suit_to_labels(estimator: Native, rows: TrainingRows | None, *, is_foreign: bool, needs_scores: bool) -> Native:
    """Finish an estimator for some rows. Without them, it stays plain where it can, so that grids keep their names."""
    if is_frozen(estimator):
        return with_probabilities(estimator, temperature=1.0)
    labels = None if rows is None else _present_labels(rows)
    if not is_foreign:
        _key_class_weights_by_position(estimator, labels)
    _set_up_target_encoders(estimator)
    _set_up_boosters(estimator, rows)
    if _cannot_be_cloned(estimator) or (rows is not None and _needs_adapter(estimator, rows, labels, is_foreign)):
        estimator = _adapted(estimator, rows)
    estimator = with_probabilities(estimator) if needs_scores else estimator
    if rows is not None and (rows.groups is not None or rows.times is not None):
        _keep_relatives_apart(estimator, rows)
    return estimator


def _keep_relatives_apart(estimator: Native, rows: TrainingRows) -> None:
    """A temperature is far too sure if the rows that it is fitted on have relatives among those that were learned."""
    for part in parts_of(estimator):
        if isinstance(part, TemperatureClassifier):
            # An inner part is cloned, and forgets its fold. Made-up rows have relatives in any fold.
            if part is estimator and not rows.are_partly_made_up:
                part.hold_out(rows.cross_fitting_folds()[-1])
            else:
                part.temperature = part.temperature or 1.0


def with_probabilities(estimator: Native, temperature: float | None = None) -> Native:
    """Wrap an estimator that has only scores."""
    has_only_scores = hasattr(estimator, "decision_function") and not hasattr(estimator, "predict_proba")
    return TemperatureClassifier(estimator, temperature=temperature) if has_only_scores else estimator


def _adapted(estimator: Native, rows: TrainingRows | None) -> Native:
    """Wrap an estimator in the adapter that translates labels, names and weights for it."""
    if rows is None or rows.classes is None:
        return (AdaptedClassifier if is_classifier(estimator) else AdaptedRegressor)(estimator)
    return AdaptedClassifier(estimator, positive_class=_as_given(rows.positive_class, rows.classes))


def _as_given(label: Label, classes: list[Label]) -> Label:
    return None if label is None else estimator_labels(classes).tolist()[classes.index(label)]


def _present_labels(rows: TrainingRows) -> list[Label] | None:
    if not isinstance(rows.truth, Labels):
        return None
    return list(estimator_labels(rows.truth.classes)[np.flatnonzero(rows.truth.sizes())].tolist())


def _key_class_weights_by_position(estimator: Native, labels: list[Label] | None) -> None:
    renumbering = filter(_renumbers, parts_of(estimator))
    for part in {id(inner): inner for outer in renumbering for inner in parts_of(outer)}.values():
        if isinstance(weights := getattr(part, "class_weight", None), dict):
            if labels is None:
                raise LabelError(
                    "scikit-learn would give this model's class_weight to the wrong classes, as it renumbers them. "
                    'Fit the model before calling to_sklearn(), or use class_weight="balanced".'
                )
            part.class_weight = dict(enumerate(weights.get(label, 1) for label in labels))


def _set_up_target_encoders(estimator: Native) -> None:
    """By default they shuffle without a seed, and take a regressor's whole numbers for classes."""
    for part in parts_of(estimator):
        if isinstance(part, TargetEncoder) and not hasattr(part, "encodings_"):
            if part.target_type == "auto" and not is_classifier(estimator):
                part.target_type = "continuous"
            # The two parameters that said the same are deprecated, and have no number or flag by default.
            if isinstance(part.cv, int) and not any(isinstance(getattr(part, name, None), int) for name in _SHUFFLING):
                splitter = StratifiedKFold if is_classifier(estimator) else KFold
                part.cv = splitter(part.cv, shuffle=True, random_state=0)


def _set_up_boosters(estimator: Native, rows: TrainingRows | None) -> None:
    for part in parts_of(estimator):
        if library_of(part) == "catboost" and not part.get_params().keys() & {"allow_writing_files", "train_dir"}:
            part.set_params(allow_writing_files=False)
    if library_of(estimator) == "xgboost" and rows is not None and _text_names(rows):
        estimator.set_params(enable_categorical=True)


def _cannot_be_cloned(estimator: Native) -> bool:
    """CatBoost copies a list such as `cat_features`, which scikit-learn's `clone` takes for a fault."""
    is_catboost = library_of(estimator) == "catboost"
    return is_catboost and any(isinstance(value, list | dict) for value in estimator.get_params().values())


def _needs_adapter(estimator: Native, rows: TrainingRows, labels: list[Label] | None, is_foreign: bool) -> bool:
    if library_of(estimator) == "catboost" and (_text_names(rows) or (labels and type(labels[0]) not in (int, str))):
        return True
    if refuses_names(estimator, rows.features.column_names):
        return True
    if labels is None or rows.classes is None:
        return False
    parts, are_numbered = parts_of(estimator), labels == list(range(len(labels)))
    # The boosters take the second of two classes for the positive one.
    if rows.positive_class == rows.classes[0] and len(labels) == 2 and any(map(_weighs_positives, parts)):
        return True
    # Voting has renumbered the labels before its members see them.
    if isinstance(estimator, VotingClassifier):
        return False
    if not are_numbered and any(library_of(part) == "xgboost" for part in parts):
        return True
    weighted = [(part, keys) for part in parts if isinstance(keys := getattr(part, "class_weight", None), dict)]
    would_misplace = any(_renumbers(part) and keys.keys() <= {*labels} for part, keys in weighted)
    if is_foreign and would_misplace and not are_numbered:
        return True
    # scikit-learn reads a label of digits as a number, and then misses it among the class weights.
    return any(isinstance(key, str) and re.fullmatch(r"\s*[+-]?[\d_]+\s*", key) for _, keys in weighted for key in keys)


def _weighs_positives(estimator: Native) -> bool:
    return bool(library_of(estimator)) and estimator.get_params().get("scale_pos_weight") is not None


def _renumbers(estimator: Native) -> bool:
    """Histogram boosting and voting renumber the labels before they read `class_weight`."""
    return isinstance(estimator, HistGradientBoostingClassifier | VotingClassifier)


def _text_names(rows: TrainingRows) -> list[str]:
    return list(rows.features.table.to_pandas().select_dtypes("str").columns)
