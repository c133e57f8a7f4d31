"""Putting a model's answers beside the rows that they are for."""

import numpy as np

from safeds_lite.data.labeled.containers import Prediction
from safeds_lite.data.labeled.containers._prediction import with_predicted
from safeds_lite.data.tabular.containers import Table
from safeds_lite.exceptions import ArgumentValueError, NotFittedError
from safeds_lite.ml._core._answer import Answer
from safeds_lite.ml._core._fit import Fit
from safeds_lite.ml.classical._arguments import NewRows, read_new_rows


def predict_rows(fit: Fit, dataset: NewRows, *, with_probabilities: bool, level: float | None) -> Prediction:
    """Give all columns of the rows, plus the predicted target, and its probabilities or its interval if asked for."""
    if with_probabilities and fit.target.classes is None:
        raise ArgumentValueError("A regressor has no probabilities. For ranges, pass level=0.9.")
    if level is not None and fit.target.classes is not None:
        raise ArgumentValueError("A classifier has no ranges. To see how sure it is, pass probabilities=True.")
    rows, numbers = read_new_rows(dataset, fit)
    answer = fit.predictor.answer(rows, numbers, with_scores=with_probabilities)
    predicted, details = fit.target.to_column(answer), None
    if with_probabilities:
        details = fit.target.to_probabilities(answer, f"{predicted.name}_probability_")
    elif level is not None:
        details = to_intervals(fit, answer, level, f"{predicted.name}_")
    names = fit.predictor.preparation.taken.schema.column_names
    return with_predicted(rows.table, predicted, names, fit.target.positive_class, details)


def to_intervals(fit: Fit, answer: Answer, level: float, prefix: str = "") -> Table:
    """Give the two ends around each of a regressor's numbers."""
    if fit.intervals is None:
        raise NotFittedError("This model has not measured its errors. Use model.with_intervals().fit(training_set).")
    low, high = fit.intervals.around(np.asarray(answer.response), level)
    return Table({f"{prefix}low": low, f"{prefix}high": high})
