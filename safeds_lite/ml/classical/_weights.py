"""How row weights reach an estimator."""

import inspect
from typing import Any

from sklearn.pipeline import Pipeline

from safeds_lite.data.tabular.typing._conversion import Floats
from safeds_lite.exceptions import LearningError


def weight_arguments(estimator: Any, weights: Floats | None, model_name: str) -> dict[str, Floats]:
    """Give the keyword argument for `fit`, or raise where the weights would be ignored."""
    if weights is None:
        return {}
    if isinstance(estimator, Pipeline):
        name, last = estimator.steps[-1]
        return {f"{name}__{key}": value for key, value in weight_arguments(last, weights, model_name).items()}
    parameters = inspect.signature(estimator.fit).parameters.values()
    if not any(each.name == "sample_weight" or each.kind is each.VAR_KEYWORD for each in parameters):
        raise LearningError(
            f"{model_name} cannot take row weights. Choose another model, or list the weight column in extra_names."
        )
    return {"sample_weight": weights}
