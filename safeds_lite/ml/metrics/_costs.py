"""The mean cost of a row, where each kind of error has one price, or a column with a price for each row."""

import json
import math
from dataclasses import dataclass, replace

import numpy as np

from safeds_lite._validation import did_you_mean, quote, row_name
from safeds_lite.data.labeled._given import GivenColumns
from safeds_lite.data.labeled._labels import read_numbers
from safeds_lite.data.tabular.containers import Table
from safeds_lite.data.tabular.transformation._conforming import with_text_read
from safeds_lite.data.tabular.typing._floats import Floats
from safeds_lite.exceptions import ArgumentValueError, ColumnNotFoundError, OutOfBoundsError
from safeds_lite.ml.metrics._bootstrap import Bootstrap, mean_of
from safeds_lite.ml.metrics._counts import Tallies
from safeds_lite.ml.metrics._definition import Definition
from safeds_lite.ml.metrics._imagined import Imagined, imagine_labels, stretch
from safeds_lite.ml.metrics._label_scores import LabelScore
from safeds_lite.ml.metrics._outcome import ClassOutcome, NumberOutcome
from safeds_lite.ml.metrics._regression_scores import errors
from safeds_lite.ml.metrics._undefined import ZeroDivision

Price = float | str


@dataclass(frozen=True)
class ColumnCost(Definition[ClassOutcome]):
    """A cost of which at least one price is the name of a column."""

    false_positive: Price
    false_negative: Price

    def score(self, outcome: ClassOutcome, zero_division: ZeroDivision = "warn") -> float:
        """Give the single value, which is never undefined."""
        return float(np.average(self._losses(outcome), weights=outcome.weights))

    def at_thresholds(self, outcome: ClassOutcome, thresholds: Floats) -> Floats:
        """Give the value at each threshold."""
        money = self._prices(outcome) * (1 if outcome.weights is None else outcome.weights)
        tallies = replace(outcome, weights=money).ranking.tallies_at(thresholds)
        total = outcome.ranking.positives.total + outcome.ranking.negatives.total
        return (tallies.false_positives + tallies.false_negatives) / total

    def resample(self, outcome: ClassOutcome, bootstrap: Bootstrap) -> Floats:
        """Resample the sum of the losses."""
        wrong = imagine_labels(outcome.against_rest())
        prices = np.array([self._dearest(outcome, each) for each in wrong.badly.expected.equal_to(True)])
        imagined = Imagined(_as_errors(prices), _as_errors(0 * prices), wrong.counts, wrong.weights)
        return bootstrap.through_sums(mean_of(errors), _as_errors(self._losses(outcome)), imagined)

    @property
    def is_about_one_class(self) -> bool:
        """Whether the score needs a positive class."""
        return True

    def check_columns(self, columns: GivenColumns | None) -> None:
        """Raise unless the columns have a price for each row."""
        for price in (self.false_positive, self.false_negative):
            self._read(price, columns)

    def _prices(self, outcome: ClassOutcome) -> Floats:
        """Give what each row costs if it is answered wrongly."""
        prices = (self._read(price, outcome.columns) for price in (self.false_negative, self.false_positive))
        return np.where(outcome.expected.equal_to(outcome.require_positive_class()), *prices)

    def _losses(self, outcome: ClassOutcome) -> Floats:
        assert outcome.predicted is not None
        label = outcome.require_positive_class()
        return np.where(outcome.expected.equal_to(label) == outcome.predicted.equal_to(label), 0, self._prices(outcome))

    def _dearest(self, outcome: ClassOutcome, is_positive: bool) -> float:
        """Price an imagined error a little above the dearest row of its class, since amounts have long tails."""
        price = self._read(self.false_negative if is_positive else self.false_positive, outcome.columns)
        prices = np.broadcast_to(price, len(outcome.expected))
        is_counted = True if outcome.weights is None else outcome.weights > 0
        is_own = (outcome.expected.equal_to(outcome.positive_class) == is_positive) & is_counted
        prices = prices[is_own] if is_own.any() else prices
        return float(prices.mean() + stretch(len(prices)) * (prices.max() - prices.mean()))

    def _read(self, price: Price, columns: GivenColumns | None) -> Floats | float:
        if not isinstance(price, str):
            return price
        if columns is None:
            raise ArgumentValueError(
                f"{self.name} reads the column {quote(price)} of a dataset, but gets only labels here. Pass a "
                "TabularDataset as expected. scikit-learn's scorers and tuning get no dataset, so for them give the "
                "cost as a number, or fit the model here and then call its to_sklearn()."
            )
        if price not in columns.names:
            raise ColumnNotFoundError(
                f"{self.name} needs the column {quote(price)}, but these rows have none."
                + (did_you_mean(price, columns.names) or " Keep it in the dataset, as a feature or in extra_names.")
            )
        return columns.read(price, _read_prices)


def cost(false_positive: Price, false_negative: Price) -> Definition[ClassOutcome]:
    """Define the mean cost of a row."""
    name = f"cost(false_positive={_spell(false_positive)}, false_negative={_spell(false_negative)})"
    if isinstance(false_positive, str) or isinstance(false_negative, str):
        return ColumnCost(name, false_positive, false_negative, greater_is_better=False, bounds=(0, math.inf))

    def formula(tallies: Tallies) -> Floats:
        return (false_positive * tallies.false_positives + false_negative * tallies.false_negatives) / tallies.total

    return LabelScore(name, formula, greater_is_better=False, bounds=(0, max(false_positive, false_negative)))


def _as_errors(losses: Floats) -> NumberOutcome:
    return NumberOutcome(np.zeros(len(losses)), losses)


def _spell(price: Price) -> str:
    if isinstance(price, str):
        return json.dumps(price, ensure_ascii=False)
    return np.format_float_positional(float(price), trim="-")


def _read_prices(table: Table) -> Floats:
    [column] = with_text_read(table).to_columns()
    what = f"The cost {quote(column.name)}"
    prices = read_numbers(column.to_pandas(), what)
    if prices.min() < 0:
        raise OutOfBoundsError(f"{what} is {prices.min()} in {row_name(prices.argmin())}. Costs must be at least 0.")
    return prices
