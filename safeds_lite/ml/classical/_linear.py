"""The coefficients of linear models."""

import numpy as np

from safeds_lite.data.tabular.containers import Table
from safeds_lite.data.tabular.typing._floats import Floats
from safeds_lite.ml._core._fit import Fit
from safeds_lite.ml.classical._units import unwrapped
from safeds_lite.ml.classical.estimators import AdaptedClassifier


def coefficients(fit: Fit) -> Table:
    """Tabulate the weight of each prepared feature."""
    return Table({"feature": fit.predictor.preparation.given.names, **_by_class(fit, "coef_", 2)})


def intercept(fit: Fit) -> float | dict[str, float]:
    """Give one number, or one for each class that has a column of coefficients."""
    values = {name: float(value) for name, value in _by_class(fit, "intercept_", 1).items()}
    return values["coefficient"] if len(values) == 1 else values


def _by_class(fit: Fit, attribute: str, dimension_count: int) -> dict[str, Floats]:
    native, classes, positive_class = fit.native, fit.target.classes, fit.target.positive_class
    is_adapted = isinstance(native, AdaptedClassifier)
    values = np.array(getattr(native.estimator_ if is_adapted else unwrapped(native), attribute), ndmin=dimension_count)
    if classes is None:
        return {"coefficient": values[0]}
    # Of two classes, scikit-learn's one row of weights speaks for the last.
    rows = np.array([-values[0], values[0]]) if len(classes) == 2 else values
    by_class = dict(zip(classes, rows[native.numbers_] if is_adapted else rows, strict=True))
    if len(classes) == 2 and positive_class is not None:
        return {"coefficient": by_class[positive_class]}
    return {str(label): row for label, row in by_class.items()}
