"""Putting a model's answers beside the rows that they are for."""

from safeds_lite.data.labeled.containers import Prediction
from safeds_lite.data.labeled.containers._prediction import with_predicted
from safeds_lite.exceptions import ArgumentValueError
from safeds_lite.ml._core._fit import Fit
from safeds_lite.ml.classical._arguments import NewRows, read_new_rows


def predict_rows(fit: Fit, dataset: NewRows, *, with_probabilities: bool) -> Prediction:
    """Give all columns of the rows, plus the predicted target."""
    if with_probabilities and fit.target.classes is None:
        raise ArgumentValueError("A regressor has no probabilities. For ranges, use predict_intervals(rows).")
    rows, numbers = read_new_rows(dataset, fit)
    answer = fit.predictor.answer(rows, numbers, with_scores=with_probabilities)
    predicted = fit.target.to_column(answer)
    shares = fit.target.to_probabilities(answer, f"{predicted.name}_probability_") if with_probabilities else None
    names = fit.predictor.preparation.taken.schema.column_names
    return with_predicted(rows.table, predicted, names, fit.target.positive_class, shares)
