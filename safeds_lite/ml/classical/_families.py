"""What the classifier and the regressor of one family do alike."""

from collections.abc import Sequence

import numpy as np
from sklearn.base import is_classifier, is_regressor
from sklearn.calibration import CalibratedClassifierCV
from sklearn.model_selection import StratifiedKFold

from safeds_lite._estimators import Native, is_frozen, parts_of
from safeds_lite._immutable import hyperparameters_of
from safeds_lite.data.labeled._labels import Labels
from safeds_lite.data.labeled._rows import TrainingRows
from safeds_lite.data.labeled.resampling import Resampler
from safeds_lite.exceptions import ArgumentValueError, LimitExceededError, OutOfBoundsError
from safeds_lite.ml._core._inputs import Matrix
from safeds_lite.ml.classical._hyperparameters import Kernel
from safeds_lite.ml.classical._supervised_model import SupervisedModel, recipe_of, tuning_of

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


def settle_kernel(machine: SupervisedModel) -> None:
    """Fill in the default kernel."""
    vars(machine)["kernel"] = vars(machine)["kernel"] or Kernel.radial_basis_function()


def support_vector_passes(machine: SupervisedModel, rows: TrainingRows) -> float:
    """Guess the work of a support vector machine, which grows with the square of the rows."""
    return rows.row_count / 50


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
    return checked_member(learner).build_estimator() if isinstance(learner, SupervisedModel) else None


def check_learner(boosting: SupervisedModel, rows: TrainingRows) -> None:
    """Raise if the hyperparameters of AdaBoost's learner do not suit the rows."""
    if isinstance(learner := hyperparameters_of(boosting)["learner"], SupervisedModel):
        recipe_of(learner).blueprint.check(rows)


def checked_member(model: SupervisedModel) -> SupervisedModel:
    """Raise if a model has more to it than an estimator."""
    if model.steps or tuning_of(model).needs_scores or getattr(model, "target_transform", None):
        raise ArgumentValueError(
            f"{model!r} is part of another model, so its own steps, threshold, calibration or target transform would "
            "be ignored. Give them to the outer model."
        )
    if _is_fitted_elsewhere(model):
        raise ArgumentValueError(
            f"{model!r} was fitted elsewhere, and as part of this model it would get its columns without their names. "
            "Use a BlendingClassifier or BlendingRegressor, and fit that on rows that no member has seen."
        )
    return model


def check_folds_can_score(model: SupervisedModel, called: str = "This model") -> None:
    """Raise if a model may have seen the rows that a fold holds out."""
    if _is_fitted_elsewhere(model):
        raise ArgumentValueError(
            f"{called} holds an estimator that was fitted elsewhere and is never fitted again, so folds could score it "
            "on rows that it has seen. Use its evaluate(test_set) or evaluate_models(test_set, models, metric=...), or "
            "pass the unfitted estimator."
        )


def _is_fitted_elsewhere(model: SupervisedModel) -> bool:
    """Tell whether a model holds a classifier or a regressor that no `fit` changes."""
    if tuning_of(model).is_blend:
        return any(map(_is_fitted_elsewhere, vars(model)["models"]))
    parts = parts_of(model.build_estimator()) if recipe_of(model).blueprint.matrix is None else []
    return any(is_frozen(part) and (is_classifier(part) or is_regressor(part)) for part in parts)
