from __future__ import annotations

from typing import Annotated, Literal

from safeds_lite._validation import AtLeast, Between
from safeds_lite.ml.classical._hyperparameters import Variant
from safeds_lite.ml.hyperparameters import Choice


class Penalty(Variant):
    """What keeps the weights of a linear regressor small. Make one with a static method.

    Examples
    --------
    >>> from safeds_lite import LinearRegressor
    >>> LinearRegressor(LinearRegressor.Penalty.ridge())
    LinearRegressor(penalty=Penalty.ridge(alpha=1.0))
    """

    kind: Literal["linear", "ridge", "lasso", "elastic_net"]
    alpha: Annotated[float | Choice[float] | None, AtLeast(0)] = None
    lasso_ratio: Annotated[float | Choice[float] | None, Between(0, 1)] = None

    @staticmethod
    def linear() -> Penalty:
        """Leave the weights free, which is ordinary least squares."""
        return Penalty(kind="linear")

    @staticmethod
    def ridge(alpha: float | Choice[float] = 1.0) -> Penalty:
        """Penalize the sum of the squared weights.

        Parameters
        ----------
        alpha
            The strength. A larger one keeps the weights smaller.

        Examples
        --------
        >>> from safeds_lite import LinearRegressor
        >>> LinearRegressor.Penalty.ridge(10)
        Penalty.ridge(alpha=10)
        """
        return Penalty(kind="ridge", alpha=alpha)

    @staticmethod
    def lasso(alpha: float | Choice[float] = 1.0) -> Penalty:
        """Penalize the sum of the absolute weights, which makes some exactly zero.

        Parameters
        ----------
        alpha
            The strength. A larger one keeps the weights smaller.

        Examples
        --------
        >>> from safeds_lite import LinearRegressor
        >>> LinearRegressor.Penalty.lasso(0.1)
        Penalty.lasso(alpha=0.1)
        """
        return Penalty(kind="lasso", alpha=alpha)

    @staticmethod
    def elastic_net(alpha: float | Choice[float] = 1.0, lasso_ratio: float | Choice[float] = 0.5) -> Penalty:
        """Mix ridge and lasso.

        Parameters
        ----------
        alpha
            The strength. A larger one keeps the weights smaller.
        lasso_ratio
            The share of lasso, from 0 to 1.

        Examples
        --------
        >>> from safeds_lite import LinearRegressor
        >>> LinearRegressor.Penalty.elastic_net(0.1, lasso_ratio=0.9)
        Penalty.elastic_net(alpha=0.1, lasso_ratio=0.9)
        """
        return Penalty(kind="elastic_net", alpha=alpha, lasso_ratio=lasso_ratio)
