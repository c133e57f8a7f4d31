from __future__ import annotations

from typing import Annotated, Literal

from safeds_lite._validation import AtLeast, Between
from safeds_lite.ml.classical._hyperparameters import Variant
from safeds_lite.ml.hyperparameters import Choice


class Penalty(Variant):
    """What keeps the weights of a linear regressor small. A larger `alpha` does so more strongly."""

    kind: Literal["linear", "ridge", "lasso", "elastic_net"]
    alpha: Annotated[float | Choice[float] | None, AtLeast(0)] = None
    lasso_ratio: Annotated[float | Choice[float] | None, Between(0, 1)] = None

    @staticmethod
    def linear() -> Penalty:
        """Nothing: ordinary least squares."""
        return Penalty(kind="linear")

    @staticmethod
    def ridge(alpha: float | Choice[float] = 1.0) -> Penalty:
        """The sum of their squares."""
        return Penalty(kind="ridge", alpha=alpha)

    @staticmethod
    def lasso(alpha: float | Choice[float] = 1.0) -> Penalty:
        """The sum of their sizes, which makes some exactly zero."""
        return Penalty(kind="lasso", alpha=alpha)

    @staticmethod
    def elastic_net(alpha: float | Choice[float] = 1.0, lasso_ratio: float | Choice[float] = 0.5) -> Penalty:
        """A mix of ridge and lasso."""
        return Penalty(kind="elastic_net", alpha=alpha, lasso_ratio=lasso_ratio)
