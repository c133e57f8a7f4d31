"""Suits an estimator to the labels and columns at hand, where it would otherwise fail or silently do something else."""

import re

import numpy as np
from sklearn.ensemble import HistGradientBoostingClassifier, VotingClassifier
from sklearn.frozen import FrozenEstimator

from safeds_lite._estimators import Native, library_of, parts_of
from safeds_lite.data.labeled._labels import Label, Labels, estimator_labels
from safeds_lite.data.labeled._rows import TrainingRows
from safeds_lite.exceptions import LabelError
from safeds_lite.ml.classical.estimators import (
    AdaptedClassifier,
    AdaptedRegressor,
    TemperatureClassifier,
)
from safeds_lite.ml.classical.estimators.adapters import UNSAFE_IN_NAMES


def suit_to_labels(estimator: Native, rows: TrainingRows | None, *, is_foreign: bool, needs_scores: bool) -> Native:
    """Finish an estimator for some rows. Without them, it stays plain where it can, so that grids keep their names."""
    if isinstance(estimator, FrozenEstimator):
        return with_probabilities(estimator, temperature=1.0)
    labels = None if rows is None else _present_labels(rows)
    if not is_foreign:
        _key_class_weights_by_position(estimator, labels)
    if rows is not None:
        _set_up_boosters(estimator, rows)
        if _needs_adapter(estimator, rows, labels):
            estimator = _adapted(estimator, rows)
    estimator = with_probabilities(estimator) if needs_scores else estimator
    if rows is not None and (rows.groups is not None or rows.times is not None):
        # Held-out rows would have relatives among the others, which makes a fitted temperature far too sure.
        for part in parts_of(estimator):
            if isinstance(part, TemperatureClassifier):
                part.temperature = part.temperature or 1.0
    return estimator


def with_probabilities(estimator: Native, temperature: float | None = None) -> Native:
    """Wrap an estimator that has only scores."""
    has_only_scores = hasattr(estimator, "decision_function") and not hasattr(estimator, "predict_proba")
    return TemperatureClassifier(estimator, temperature=temperature) if has_only_scores else estimator


def _adapted(estimator: Native, rows: TrainingRows) -> Native:
    """Wrap an estimator in the adapter that translates labels, names and weights for it."""
    if rows.classes is None:
        return AdaptedRegressor(estimator)
    return AdaptedClassifier(estimator, positive_class=_as_given(rows.positive_class, rows.classes))


def _as_given(label: Label, classes: list[Label]) -> Label:
    return None if label is None else estimator_labels(classes).tolist()[classes.index(label)]


def _present_labels(rows: TrainingRows) -> list[Label] | None:
    if not isinstance(rows.truth, Labels):
        return None
    return list(estimator_labels(rows.truth.classes)[np.flatnonzero(rows.truth.sizes())].tolist())


def _key_class_weights_by_position(estimator: Native, labels: list[Label] | None) -> None:
    """Histogram boosting and voting renumber the labels before they read `class_weight`."""
    renumbering = [
        part for part in parts_of(estimator) if isinstance(part, HistGradientBoostingClassifier | VotingClassifier)
    ]
    for part in {id(inner): inner for outer in renumbering for inner in parts_of(outer)}.values():
        if isinstance(weights := getattr(part, "class_weight", None), dict):
            if labels is None:
                raise LabelError(
                    "scikit-learn would give this model's class_weight to the wrong classes, as it renumbers them. "
                    'Fit the model before calling to_sklearn(), or use class_weight="balanced".'
                )
            part.class_weight = dict(enumerate(weights.get(label, 1) for label in labels))


def _set_up_boosters(estimator: Native, rows: TrainingRows) -> None:
    for part in parts_of(estimator):
        if library_of(part) == "catboost" and not part.get_params().keys() & {"allow_writing_files", "train_dir"}:
            part.set_params(allow_writing_files=False)
    if library_of(estimator) == "xgboost" and _text_names(rows):
        estimator.set_params(enable_categorical=True)


def _needs_adapter(estimator: Native, rows: TrainingRows, labels: list[Label] | None) -> bool:
    library = library_of(estimator)
    if library == "catboost" and (_text_names(rows) or (labels and type(labels[0]) not in (int, str))):
        return True
    if library in ("lightgbm", "xgboost") and any(map(UNSAFE_IN_NAMES.search, rows.features.table.column_names)):
        return True
    # Voting has renumbered the labels before its members see them.
    if labels is None or isinstance(estimator, VotingClassifier):
        return False
    parts = parts_of(estimator)
    if any(library_of(part) == "xgboost" for part in parts) and labels != list(range(len(labels))):
        return True
    # scikit-learn reads a label of digits as a number, and then misses it among the class weights.
    weighted = [
        label for part in parts if isinstance(keys := getattr(part, "class_weight", None), dict) for label in keys
    ]
    return any(isinstance(label, str) and re.fullmatch(r"\s*[+-]?[\d_]+\s*", label) for label in weighted)


def _text_names(rows: TrainingRows) -> list[str]:
    return list(rows.features.table.to_pandas().select_dtypes("str").columns)
