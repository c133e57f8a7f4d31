"""What a classifier and a regressor of the same family share: their hyperparameters, and how to read them."""

from __future__ import annotations

from dataclasses import field
from typing import Annotated, Any, ClassVar, Literal

import numpy as np
from numpy.typing import NDArray

from safeds_lite._immutable import Immutable
from safeds_lite._plotting import Plot, Theme
from safeds_lite._validation import Above, AtLeast, Between
from safeds_lite.exceptions import ArgumentValueError, OutOfBoundsError
from safeds_lite.ml.classical import _stages
from safeds_lite.ml.classical._supervised_model import SupervisedModel
from safeds_lite.ml.classical._tree_plot import plot_tree
from safeds_lite.ml.hyperparameters import Choice

Count = Annotated[int | Choice[int], AtLeast(1)]
OptionalCount = Annotated[int | Choice[int | None] | None, AtLeast(1)]
Positive = Annotated[float | Choice[float], Above(0)]
Share = Annotated[float | Choice[float], Above(0), Between(0, 1)]


class TreeBase(SupervisedModel):
    """The shape of a tree."""

    max_depth: OptionalCount = None
    min_sample_count_in_leaves: Count = 1

    _matrix_type = np.float32

    def _shape(self) -> dict[str, Any]:
        return {"max_depth": self.max_depth, "min_samples_leaf": self.min_sample_count_in_leaves}


class DecisionTreeBase(TreeBase):
    """One tree, which can be drawn."""

    def plot(self, *, max_depth: int = 3, theme: Theme = "light") -> Plot:
        """Draw the fitted tree's first `max_depth` questions. Values are those after any preprocessing."""
        return plot_tree(self._fitted, self._own_threshold, max_depth, theme)


class ForestBase(TreeBase):
    """Many trees that are fitted apart."""

    tree_count: Count = 100

    _stage_name = "tree_count"
    _read_stages = _stages.of_forest


class ExtraTreesBase(ForestBase):
    """Each question is the best of random ones, about a share `feature_ratio` of the features."""

    feature_ratio: Share = 0.4

    def _shape(self) -> dict[str, Any]:
        return super()._shape() | {"max_features": _as_share(self.feature_ratio)}


class GradientBoostingBase(SupervisedModel):
    """Trees on binned features.

    Unless set, a leaf has 20 rows, or a tenth of the rows if there are under 200. Each question considers a share
    `feature_ratio` of the features, and `l2_penalty` draws the values of small leaves toward zero.
    """

    tree_count: Count = 100
    learning_rate: Positive = 0.1
    max_depth: OptionalCount = None
    min_sample_count_in_leaves: OptionalCount = None
    feature_ratio: Share = 1.0
    l2_penalty: Annotated[float | Choice[float], AtLeast(0)] = 0.0

    _stage_name = "tree_count"
    _read_stages = _stages.of_boosting

    def _options(self) -> dict[str, Any]:
        return {
            "max_iter": self.tree_count,
            "learning_rate": self.learning_rate,
            "max_depth": self.max_depth,
            "min_samples_leaf": self.min_sample_count_in_leaves or 20,
            "max_features": _as_share(self.feature_ratio),
            "l2_regularization": self.l2_penalty,
            # Else scikit-learn would fit fewer trees than asked for, from 10,000 rows on.
            "early_stopping": False,
        }

    def _estimator(self, y: NDArray[Any] | None) -> Any:
        estimator = super()._estimator(y)
        if y is not None and self.min_sample_count_in_leaves is None:
            estimator.min_samples_leaf = min(estimator.min_samples_leaf, max(1, len(y) // 10))
        return estimator


class AdaBoostBase(SupervisedModel):
    """A learner that is fitted again and again."""

    max_learner_count: Count = 50
    learning_rate: Positive = 1.0

    _stage_name = "max_learner_count"
    _read_stages = _stages.of_boosting

    def _options(self, learner: Any) -> dict[str, Any]:
        estimator = None if learner is None else _checked_member(learner)._build()
        return {"estimator": estimator, "n_estimators": self.max_learner_count, "learning_rate": self.learning_rate}


class NearestNeighborsBase(SupervisedModel):
    """The training rows themselves, of which the nearest answer."""

    neighbor_count: Count = field(kw_only=False)

    _matrix_order = "C"
    _stage_name = "neighbor_count"
    _read_stages = _stages.of_neighbors

    def _estimator(self, y: NDArray[Any] | None) -> Any:
        estimator = super()._estimator(y)
        if y is not None and estimator.n_neighbors > len(y):
            raise OutOfBoundsError(
                f"neighbor_count is {self.neighbor_count}, but there are only {len(y)} rows to fit on. Lower it."
            )
        return estimator


class Variant(Immutable):
    """One of a few kinds of setting, each made by the static method that has its name."""

    kind: str

    def __repr__(self) -> str:
        return f"{type(self).__name__}.{self.kind}({self._arguments()})"

    def __str__(self) -> str:
        name = self.kind.title().replace("_", "")
        return f"{name}({self._arguments()})" if self._arguments() else name

    def _arguments(self) -> str:
        return ", ".join(f"{name}={value!r}" for name, value in self._changed().items() if name != "kind")


class Kernel(Variant):
    """How a support vector machine measures the likeness of two rows."""

    kind: Literal["linear", "polynomial", "radial_basis_function", "sigmoid"]
    degree: OptionalCount = None

    @staticmethod
    def linear() -> Kernel:
        """Straight boundaries."""
        return Kernel(kind="linear")

    @staticmethod
    def polynomial(degree: int | Choice[int]) -> Kernel:
        """Boundaries that are polynomials of a degree."""
        return Kernel(kind="polynomial", degree=degree)

    @staticmethod
    def radial_basis_function() -> Kernel:
        """Smooth boundaries of any shape."""
        return Kernel(kind="radial_basis_function")

    @staticmethod
    def sigmoid() -> Kernel:
        """Boundaries like those of a neural network with one hidden layer."""
        return Kernel(kind="sigmoid")


_Kernel = Kernel


class SupportVectorBase(SupervisedModel):
    """A kernel, and the price `c` of a training row on the wrong side of the margin."""

    Kernel: ClassVar[type[_Kernel]] = _Kernel

    c: Positive = 1.0
    kernel: _Kernel | Choice[_Kernel | None] | None = None

    _matrix_order = "C"

    def __post_init__(self) -> None:
        vars(self)["kernel"] = Kernel.radial_basis_function() if self.kernel is None else self.kernel
        super().__post_init__()

    def _options(self) -> dict[str, Any]:
        assert isinstance(self.kernel, Kernel)
        name = {"polynomial": "poly", "radial_basis_function": "rbf"}.get(self.kernel.kind, self.kernel.kind)
        return {"C": self.c, "kernel": name, "degree": self.kernel.degree or 3}


class AveragingBase(SupervisedModel):
    """Several models that are fitted on the same prepared rows."""

    models: list[Any] = field(kw_only=False)

    def __post_init__(self) -> None:
        super().__post_init__()
        if not self.models:
            raise ArgumentValueError("There are no models to average. Pass at least one.")

    def _estimator(self, y: NDArray[Any] | None) -> Any:
        average = self._build()
        for index, model in enumerate(self.models):
            member = _checked_member(model)._with(random_seed=model.random_seed or self.random_seed)
            average.estimators.append((f"model_{index}", member._estimator_for_average(y)))
        return average


def _as_share(ratio: Any) -> float:
    """scikit-learn would take a whole 1 for one feature."""
    return float(ratio)


def _checked_member(model: SupervisedModel) -> SupervisedModel:
    if model._steps or model._threshold is not None:
        raise ArgumentValueError(
            f"{model!r} is part of another model, so its own steps and threshold would be ignored. "
            "Give them to the outer model."
        )
    return model
