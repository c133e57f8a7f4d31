"""What the classifier and the regressor of one family do alike."""

from collections.abc import Sequence

import numpy as np
from sklearn.base import is_classifier
from sklearn.calibration import CalibratedClassifierCV
from sklearn.model_selection import StratifiedKFold
from sklearn.pipeline import Pipeline

from safeds_lite._estimators import Native, library_of, parts_of
from safeds_lite._immutable import hyperparameters_of
from safeds_lite.data.labeled._labels import Labels
from safeds_lite.data.labeled._rows import TrainingRows
from safeds_lite.data.labeled.resampling import Resampler
from safeds_lite.exceptions import ArgumentValueError, LimitExceededError, OutOfBoundsError
from safeds_lite.ml._core._inputs import Matrix
from safeds_lite.ml.classical._hyperparameters import Kernel
from safeds_lite.ml.classical._suiting import with_probabilities
from safeds_lite.ml.classical._supervised_model import SupervisedModel, member_estimator, tuning_of
from safeds_lite.ml.classical.estimators import AdaptedClassifier, AdaptedRegressor

TREE_MATRIX = Matrix(np.float32, "F")
MOST_SUPPORT_VECTOR_ROWS = 100_000
_BOOSTING_LEAF_SIZE = 20
_RARE = 1 / 4
_CALIBRATION_FOLD_COUNT = 3

_SKLEARN_NAMES = {
    "c": "C",
    "class_weight": "class_weight",
    "feature_ratio": "max_features",
    "l2_penalty": "l2_regularization",
    "learning_rate": "learning_rate",
    "max_depth": "max_depth",
    "max_leaf_count": "max_leaf_nodes",
    "max_learner_count": "n_estimators",
    "min_sample_count_in_leaves": "min_samples_leaf",
    "neighbor_count": "n_neighbors",
    "tree_count": "n_estimators",
}


def options(model: SupervisedModel) -> dict[str, object]:
    """Give the hyperparameters that scikit-learn has too, under its names."""
    own = hyperparameters_of(model)
    if "feature_ratio" in own:
        # scikit-learn would take a whole 1 for one feature.
        own["feature_ratio"] = float(own["feature_ratio"])
    return {_SKLEARN_NAMES[name]: value for name, value in own.items() if name in _SKLEARN_NAMES}


def boosting_options(model: SupervisedModel) -> dict[str, object]:
    """Give them for histogram boosting, which would else stop before the last tree from 10,000 rows on."""
    named = options(model)
    named["max_iter"], leaf_size = named.pop("n_estimators"), named["min_samples_leaf"]
    return named | {"min_samples_leaf": leaf_size or _BOOSTING_LEAF_SIZE, "early_stopping": False}


def with_leaves_for(boosting: Native, rows: TrainingRows | None) -> Native:
    """Make the default leaves small enough for a tiny training set to be split at all."""
    if rows is None:
        return boosting
    return boosting.set_params(min_samples_leaf=min(_BOOSTING_LEAF_SIZE, max(1, rows.row_count // 10)))


def kernel_options(kernel: object) -> dict[str, object]:
    """Give a kernel as scikit-learn's parameters."""
    assert isinstance(kernel, Kernel)
    name = {"polynomial": "poly", "radial_basis_function": "rbf"}.get(kernel.kind, kernel.kind)
    return {"kernel": name, "degree": kernel.degree or 3}


def check_support_vector_rows(rows: TrainingRows | None, steps: Sequence[object] = ()) -> None:
    """Raise for so many rows that fitting would take hours, unless one of the steps may yet leave fewer."""
    if rows and rows.row_count > MOST_SUPPORT_VECTOR_ROWS and not any(isinstance(step, Resampler) for step in steps):
        raise LimitExceededError(
            f"A support vector machine's time grows with the square of the rows, so its limit is "
            f"{MOST_SUPPORT_VECTOR_ROWS:,}, but there are {rows.row_count:,}. Use gradient boosting or a linear model, "
            "or fit on a sample, such as dataset.split_rows(0.1)[0]."
        )


def has_a_rare_class(rows: TrainingRows) -> bool:
    """Tell whether one of two classes is far outweighed by the other, but has enough rows for `evened_out`."""
    assert isinstance(rows.truth, Labels)
    counts, sizes = rows.truth.sizes(), rows.truth.sizes(rows.weights)
    return bool(len(counts) == 2 and counts.min() >= 2 * _CALIBRATION_FOLD_COUNT and sizes.min() < _RARE * sizes.max())


def evened_out(machine: Native, random_seed: int) -> Native:
    """Fit a support vector machine on balanced classes, and take that shift out of its probabilities again.

    Where a class is nowhere the likeliest, the plain machine's best boundary is none at all, and its scores are noise.
    """
    folds = StratifiedKFold(_CALIBRATION_FOLD_COUNT, shuffle=True, random_state=random_seed)
    return CalibratedClassifierCV(machine.set_params(class_weight="balanced"), cv=folds, ensemble=False)


def check_neighbor_count(neighbors: Native, rows: TrainingRows | None) -> Native:
    """Raise if there are fewer rows than neighbours."""
    if rows and neighbors.n_neighbors > rows.row_count:
        raise OutOfBoundsError(
            f"neighbor_count is {neighbors.n_neighbors}, but there are only {rows.row_count} rows to fit on. Lower it."
        )
    return neighbors


def learner_estimator(learner: object) -> Native:
    """Build the estimator that AdaBoost fits again and again."""
    return _checked_member(learner).build_estimator() if isinstance(learner, SupervisedModel) else None


def check_has_members(models: Sequence[SupervisedModel]) -> None:
    """Raise if there is nothing to average."""
    if not models:
        raise ArgumentValueError("There are no models to average. Pass at least one.")


def member_estimators(
    models: Sequence[SupervisedModel], rows: TrainingRows | None, random_seed: int
) -> list[tuple[str, Native]]:
    """Build and name the members of an average. Those without a seed of their own get the average's."""
    seeded = [
        _checked_member(model).with_hyperparameters(random_seed=model.random_seed or random_seed) for model in models
    ]
    estimators = [member_estimator(model, rows) for model in seeded]
    return [
        (f"model_{index}", with_probabilities(_takes_what_voting_gives(each))) for index, each in enumerate(estimators)
    ]


def _takes_what_voting_gives(estimator: Native) -> Native:
    """Voting clones its members, which CatBoost cannot stand, and passes `sample_weight`, which no Pipeline takes."""
    if not (isinstance(estimator, Pipeline) or any(library_of(part) == "catboost" for part in parts_of(estimator))):
        return estimator
    return (AdaptedClassifier if is_classifier(estimator) else AdaptedRegressor)(estimator)


def _checked_member(model: SupervisedModel) -> SupervisedModel:
    if model.steps or tuning_of(model).needs_scores or getattr(model, "target_transform", None):
        raise ArgumentValueError(
            f"{model!r} is part of another model, so its own steps, threshold, calibration or target transform would "
            "be ignored. Give them to the outer model."
        )
    return model
