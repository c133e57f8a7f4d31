"""Spares histogram boosting its slow way of binning weighted rows.

With weights, scikit-learn 1.9 sorts a column once for each of its 255 bins, which takes up to a hundred times as long
as the rest of the fit. A column with no more values than bins is just cut halfway between them. So the training values
are moved to the nearest of 255 weighted quantiles: the cuts then fall such that new rows need no such treatment.
"""

import numpy as np
from sklearn.ensemble import HistGradientBoostingClassifier, HistGradientBoostingRegressor

from safeds_lite._estimators import Native
from safeds_lite.data.labeled._labels import Labels
from safeds_lite.data.labeled._rows import TrainingRows
from safeds_lite.data.tabular.typing._floats import Floats

# Few rows get exactly what scikit-learn gives. Of very many it draws a sample by weight, and bins that quickly.
_SLOW_ROW_COUNTS = range(1_001, 200_001)


def binned_for(estimator: Native, X: Floats, rows: TrainingRows) -> Floats:
    """Give the training matrix as it is, unless the estimator is boosting that would be slow on it."""
    boosting = _boosting_in(estimator) if rows.row_count in _SLOW_ROW_COUNTS else None
    weighs_classes = getattr(boosting, "class_weight", None) is not None
    if boosting is None or (rows.weights is None and not weighs_classes):
        return X
    weights = np.ones(len(X)) if rows.weights is None else rows.weights
    if weighs_classes and isinstance(rows.truth, Labels):
        weights = weights / rows.truth.sizes()[rows.truth.codes]
    return np.column_stack([_nearest_quantiles(column, weights, boosting.max_bins) for column in X.T])


def _boosting_in(estimator: Native) -> Native:
    """Look through wrappers, but not into an average or a Pipeline, whose other parts need the true values."""
    if estimator is None or isinstance(estimator, HistGradientBoostingClassifier | HistGradientBoostingRegressor):
        return estimator
    return _boosting_in(getattr(estimator, "regressor", getattr(estimator, "estimator", None)))


def _nearest_quantiles(values: Floats, weights: Floats, count: int) -> Floats:
    distinct = np.unique(values)
    if len(distinct) <= count:
        return values
    quantiles = np.quantile(values, (np.arange(count) + 0.5) / count, weights=weights, method="inverted_cdf")
    points, repeats = np.unique(quantiles, return_counts=True)
    # A common value, such as the 0 of a rare amount, would swallow those beside it. It has bins to spare for them.
    common = distinct.searchsorted(points[repeats > 2])
    points = np.union1d(points, distinct.take([common - 1, common + 1], mode="clip"))
    return np.asarray(points[((points[:-1] + points[1:]) / 2).searchsorted(values)])
