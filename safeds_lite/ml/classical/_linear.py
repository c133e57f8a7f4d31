"""The coefficients of linear models."""

from typing import Any

import numpy as np

from safeds_lite.data.tabular.containers import Table
from safeds_lite.ml.classical._supervised_model import SupervisedModel


class LinearBase(SupervisedModel):
    """A weight for each feature, and an intercept."""

    def get_coefficients(self) -> Table:
        """Get the weight of each feature, as it is after any preprocessing.

        With two classes, a positive weight speaks for the positive class. With more, or if neither is the positive
        one, each class has a column.
        """
        weights = self._by_class(np.atleast_2d(self._fitted.estimator.coef_))
        return Table({"feature": self._fitted.preparation.input_schema.column_names, **weights})

    def get_intercept(self) -> float | dict[str, float]:
        """Get the constant term: one number, or one for each class that has a column of coefficients."""
        intercepts = self._by_class(np.atleast_1d(self._fitted.estimator.intercept_))
        values = {name: float(value) for name, value in intercepts.items()}
        return values["coefficient"] if len(values) == 1 else values

    def _by_class(self, values: Any) -> dict[str, Any]:
        classes, positive_class = self._fitted.preparation.classes, self._fitted.preparation.positive_class
        if classes is None:
            return {"coefficient": values[0]}
        # Of two classes, scikit-learn's one row of weights speaks for the last.
        by_class = dict(zip(classes, [-values[0], values[0]] if len(classes) == 2 else values, strict=True))
        if len(classes) == 2 and positive_class is not None:
            return {"coefficient": by_class[positive_class]}
        return {str(label): row for label, row in by_class.items()}
