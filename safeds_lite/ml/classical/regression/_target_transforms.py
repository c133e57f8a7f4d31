"""Lets an estimator learn a function of the target, and still answer in the target's own unit."""

from dataclasses import replace
from functools import partial
from typing import Literal

import numpy as np
from sklearn.compose import TransformedTargetRegressor

from safeds_lite._estimators import Native, is_frozen
from safeds_lite._validation import numbered_rows, row_name
from safeds_lite.data.labeled._rows import TrainingRows
from safeds_lite.exceptions import LearningError
from safeds_lite.ml._core._estimator import Blueprint

TargetTransform = Literal["log", "log1p"]

# The function, its inverse, and what the target must be above.
TRANSFORMS = {"log": (np.log, np.exp, 0), "log1p": (np.log1p, np.expm1, -1)}


def transforming(blueprint: Blueprint, name: TargetTransform) -> Blueprint:
    """Give the blueprint of an estimator that learns the transformed target."""
    return replace(
        blueprint, build=partial(_build, blueprint, name), check=partial(_check, blueprint, name), stages=None
    )


def _build(blueprint: Blueprint, name: TargetTransform, rows: TrainingRows | None) -> Native:
    function, inverse, _ = TRANSFORMS[name]
    estimator = blueprint.build(rows and replace(rows, truth=function(rows.target)))
    if is_frozen(estimator):
        raise LearningError(
            "An estimator that was fitted elsewhere cannot learn another target. Leave out the transform."
        )
    return TransformedTargetRegressor(estimator, func=function, inverse_func=inverse, check_inverse=False)


def _check(blueprint: Blueprint, name: TargetTransform, rows: TrainingRows) -> None:
    blueprint.check(rows)
    target, bound = rows.target, TRANSFORMS[name][2]
    if (lowest := target.min()) <= bound:
        remedy = 'Use "log1p", which takes 0 too' if lowest > -1 else "Leave out with_target_transform"
        with numbered_rows(rows.numbers):
            raise LearningError(
                f'The transform "{name}" needs a target above {bound}, but it is {lowest:g} in '
                f"{row_name(target.argmin())}. {remedy}, or remove such rows."
            )
