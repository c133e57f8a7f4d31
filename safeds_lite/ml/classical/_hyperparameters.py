"""The kinds of hyperparameter that classifiers and regressors share."""

from __future__ import annotations

from typing import Annotated, Literal

from safeds_lite._choice import Choice
from safeds_lite._immutable import Immutable, changed_hyperparameters
from safeds_lite._validation import Above, AtLeast, Between
from safeds_lite.data.labeled._labels import Label

Count = Annotated[int | Choice[int], AtLeast(1)]
OptionalCount = Annotated[int | Choice[int | None] | None, AtLeast(1)]
Positive = Annotated[float | Choice[float], Above(0)]
NonNegative = Annotated[float | Choice[float], AtLeast(0)]
Share = Annotated[float | Choice[float], Above(0), Between(0, 1)]
_OneClassWeight = Literal["balanced"] | dict[Label, float] | None
ClassWeight = Annotated[_OneClassWeight | Choice[_OneClassWeight], AtLeast(0)]


class Variant(Immutable):
    """One of a few kinds of setting, each made by the static method that has its name."""

    kind: str

    def __repr__(self) -> str:
        return f"{type(self).__name__}.{self.kind}({self._arguments()})"

    def __str__(self) -> str:
        name = self.kind.title().replace("_", "")
        return f"{name}({self._arguments()})" if self._arguments() else name

    def _arguments(self) -> str:
        return ", ".join(f"{name}={value!r}" for name, value in changed_hyperparameters(self).items() if name != "kind")


class Kernel(Variant):
    """How a support vector machine measures the likeness of two rows. Make one with a static method.

    Examples
    --------
    >>> from safeds_lite import SupportVectorClassifier
    >>> SupportVectorClassifier(kernel=SupportVectorClassifier.Kernel.linear())
    SupportVectorClassifier(kernel=Kernel.linear())
    """

    kind: Literal["linear", "polynomial", "radial_basis_function", "sigmoid"]
    degree: OptionalCount = None

    @staticmethod
    def linear() -> Kernel:
        """Give straight boundaries."""
        return Kernel(kind="linear")

    @staticmethod
    def polynomial(degree: int | Choice[int]) -> Kernel:
        """Give boundaries that are polynomials.

        Parameters
        ----------
        degree
            The highest power. A higher one bends more.

        Examples
        --------
        >>> from safeds_lite import SupportVectorClassifier
        >>> SupportVectorClassifier.Kernel.polynomial(2)
        Kernel.polynomial(degree=2)
        """
        return Kernel(kind="polynomial", degree=degree)

    @staticmethod
    def radial_basis_function() -> Kernel:
        """Give smooth boundaries of any shape."""
        return Kernel(kind="radial_basis_function")

    @staticmethod
    def sigmoid() -> Kernel:
        """Give boundaries like those of a neural network with one hidden layer."""
        return Kernel(kind="sigmoid")
