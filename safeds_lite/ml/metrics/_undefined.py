"""What a score is when its denominator is zero."""

import math
from typing import Literal

import numpy as np
from sklearn.exceptions import UndefinedMetricWarning

from safeds_lite._validation import Between, warn
from safeds_lite.data.tabular.typing._floats import Floats

ZeroDivision = float | Literal["warn"]


def divide(numerator: Floats, denominator: Floats) -> Floats:
    """Divide, with NaN for 0 / 0."""
    with np.errstate(divide="ignore", invalid="ignore"):
        return numerator / denominator


def fill_undefined(values: Floats | float, zero_division: ZeroDivision, name: str, cause: str) -> Floats:
    """Replace NaN by the value chosen for undefined scores, which by default is 0 with a warning."""
    if zero_division != "warn" and not (isinstance(zero_division, float) and math.isnan(zero_division)):
        Between(0, 1).check("zero_division", zero_division)
    is_undefined = np.isnan(values)
    if zero_division == "warn" and is_undefined.any():
        warn(f"{name} is undefined, because {cause}. It counts as 0.0.", UndefinedMetricWarning)
    return np.where(is_undefined, 0.0 if zero_division == "warn" else zero_division, values)
