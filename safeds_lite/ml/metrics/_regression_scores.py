"""The scores of predicted numbers: scikit-learn's function for the value, and the same through sums for resamples."""

from collections.abc import Callable
from dataclasses import KW_ONLY, dataclass, replace

import numpy as np
import sklearn
from sklearn import metrics

from safeds_lite._validation import numbered_rows, row_name
from safeds_lite.data.tabular.typing._floats import Floats
from safeds_lite.exceptions import ArgumentValueError, DatasetMissesDataError
from safeds_lite.ml.metrics._bootstrap import Bootstrap, Statistic, Terms, mean_of, one_hot
from safeds_lite.ml.metrics._definition import Definition
from safeds_lite.ml.metrics._imagined import Imagined, imagine_directions, imagine_numbers
from safeds_lite.ml.metrics._outcome import NumberOutcome
from safeds_lite.ml.metrics._undefined import ZeroDivision, fill_undefined


@dataclass(frozen=True)
class RegressionScore(Definition[NumberOutcome]):
    """A score of predicted against expected numbers. Unless it says otherwise, it is an error from 0 up."""

    function: Callable[..., float]
    statistic: Callable[[NumberOutcome], Statistic[NumberOutcome]]
    imagine: Callable[[NumberOutcome], Imagined[NumberOutcome]] = imagine_numbers
    _: KW_ONLY
    greater_is_better: bool = False
    bounds: tuple[float, float] = (0, np.inf)

    def score(self, outcome: NumberOutcome, zero_division: ZeroDivision = "warn") -> float:
        """Give the single value."""
        with sklearn.config_context(skip_parameter_validation=True, assume_finite=True), numbered_rows(outcome.numbers):
            value = float(self.function(outcome.expected, outcome.predicted, sample_weight=outcome.weights))
        return float(fill_undefined(value, zero_division, self.name, "all expected values are the same"))

    def resample(self, outcome: NumberOutcome, bootstrap: Bootstrap) -> Floats:
        """Resample the sums that the score is made of."""
        return bootstrap.through_sums(self.statistic(outcome), outcome, self.imagine(outcome))


def _r2_score(expected: Floats, predicted: Floats, *, sample_weight: Floats | None) -> float:
    rows = slice(None) if sample_weight is None else sample_weight > 0
    counted = expected[rows]
    if counted.min() == counted.max():
        return 1.0 if len(counted) > 1 and np.array_equal(counted, predicted[rows]) else np.nan
    return float(metrics.r2_score(expected, predicted, sample_weight=sample_weight))


def _percentage_error(expected: Floats, predicted: Floats, *, sample_weight: Floats | None) -> float:
    if not expected.all():
        raise ArgumentValueError(
            f"An error has no percentage where 0 is expected, as in {row_name(np.abs(expected).argmin())}. "
            "Use mean_absolute_error instead."
        )
    return float(metrics.mean_absolute_percentage_error(expected, predicted, sample_weight=sample_weight))


def _directional_accuracy(expected: Floats, predicted: Floats, *, sample_weight: Floats | None) -> float:
    weights = np.ones(len(expected) - 1) if sample_weight is None else sample_weight[1:]
    if not weights.any():
        raise DatasetMissesDataError("A direction needs a second row, with a weight above 0. Pass more rows.")
    return float(np.average(_moves_alike(expected, predicted), weights=weights))


def _moves_alike(expected: Floats, predicted: Floats) -> Floats:
    return np.equal(np.sign(np.diff(expected)), np.sign(np.diff(predicted))).astype(float)


def errors(outcome: NumberOutcome) -> Floats:
    """Give the size of each row's error."""
    return np.abs(outcome.predicted - outcome.expected)


def _squared_errors(outcome: NumberOutcome) -> Floats:
    return errors(outcome) ** 2


def _relative_errors(outcome: NumberOutcome) -> Floats:
    return errors(outcome) / np.abs(outcome.expected)


def _root_mean_square(outcome: NumberOutcome) -> Statistic[NumberOutcome]:
    squared = mean_of(_squared_errors)
    return replace(squared, from_sums=lambda sums: np.sqrt(squared.from_sums(sums)))


def _explained_share(outcome: NumberOutcome) -> Statistic[NumberOutcome]:
    center = outcome.expected.mean()

    def terms(rows: NumberOutcome) -> Terms:
        centered = rows.expected - center
        return np.column_stack([_squared_errors(rows), centered**2, centered, np.ones(len(centered))])

    return Statistic(terms, lambda sums: 1 - sums[0] / (sums[1] - sums[2] ** 2 / sums[3]))


def _share_of_directions(outcome: NumberOutcome) -> Statistic[NumberOutcome]:
    def terms(rows: NumberOutcome) -> Terms:
        alike = _moves_alike(rows.expected, rows.predicted)
        return np.vstack([[0, 0], np.column_stack([alike, np.ones(len(alike))])])

    return Statistic(terms, lambda sums: sums[0] / sums[1])


def _median_error(outcome: NumberOutcome) -> Statistic[NumberOutcome]:
    """Count the errors in bins, which are finest at the middle, where the resampled medians fall."""
    shares = 0.5 + np.linspace(-1, 1, 501) ** 3 / 2
    edges = np.unique(np.quantile(errors(outcome), shares, weights=outcome.weights, method="inverted_cdf"))
    edges = np.union1d(edges, [0, *errors(imagine_numbers(outcome).badly)])

    def from_sums(sums: Floats) -> Floats:
        below, half = sums.cumsum(axis=0), sums.sum(axis=0) / 2
        middle: Floats = (edges[(below >= half).argmax(axis=0)] + edges[(below > half).argmax(axis=0)]) / 2
        return middle

    def terms(rows: NumberOutcome) -> Terms:
        return one_hot(edges[:-1].searchsorted(errors(rows)), len(edges))

    return Statistic(terms, from_sums)


REGRESSION_SCORES = [
    RegressionScore(
        "coefficient_of_determination", _r2_score, _explained_share, greater_is_better=True, bounds=(-np.inf, 1)
    ),
    RegressionScore("mean_absolute_error", metrics.mean_absolute_error, lambda _: mean_of(errors)),
    RegressionScore("mean_squared_error", metrics.mean_squared_error, lambda _: mean_of(_squared_errors)),
    RegressionScore("median_absolute_deviation", metrics.median_absolute_error, _median_error),
    RegressionScore("root_mean_squared_error", metrics.root_mean_squared_error, _root_mean_square),
    RegressionScore(
        "mean_absolute_percentage_error",
        _percentage_error,
        lambda _: mean_of(_relative_errors),
        lambda outcome: imagine_numbers(outcome, _relative_errors(outcome)),
    ),
    RegressionScore(
        "mean_directional_accuracy",
        _directional_accuracy,
        _share_of_directions,
        imagine_directions,
        greater_is_better=True,
        bounds=(0, 1),
    ),
]
