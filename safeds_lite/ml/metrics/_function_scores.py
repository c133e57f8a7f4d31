"""Scores that users give as a function with scikit-learn's signature."""

import functools
import inspect
import math
import warnings
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property
from numbers import Real

import numpy as np
from numpy.typing import NDArray

from safeds_lite._validation import quote
from safeds_lite.data.labeled._labels import Label, Labels, find_class
from safeds_lite.data.tabular.typing._floats import Floats
from safeds_lite.exceptions import ArgumentTypeError, LimitExceededError
from safeds_lite.ml.metrics._bootstrap import Bootstrap
from safeds_lite.ml.metrics._definition import Definition
from safeds_lite.ml.metrics._imagined import imagine_labels, imagine_numbers, imagine_scores
from safeds_lite.ml.metrics._outcome import NumberOutcome, SomeOutcome
from safeds_lite.ml.metrics._undefined import ZeroDivision, fill_undefined

_MOST_RESAMPLED_ROWS = 2 * 10**9

_Array = NDArray[np.generic]


@dataclass(frozen=True)
class FunctionScore(Definition[SomeOutcome]):
    """A score of `function(y_true, y_pred)`, which also gets `sample_weight` and `pos_label` if it takes them."""

    function: Callable[..., float]

    def score(self, outcome: SomeOutcome, zero_division: ZeroDivision = "warn") -> float:
        """Give the single value."""
        value = self._call(*self._arrays(outcome, outcome), outcome.weights, self._options(outcome))
        return float(fill_undefined(value, zero_division, self.name, "its function returned NaN"))

    def resample(self, outcome: SomeOutcome, bootstrap: Bootstrap) -> Floats:
        """Call the function on each resample."""
        if len(outcome.expected) * bootstrap.resample_count > _MOST_RESAMPLED_ROWS:
            raise LimitExceededError(
                f"An interval for {self.name} would pass {bootstrap.resample_count:,} resamples of "
                f"{len(outcome.expected):,} rows to your function, but the limit is {_MOST_RESAMPLED_ROWS:,} rows in "
                "all. Lower resample_count, or score a sample of the rows."
            )
        if isinstance(outcome, NumberOutcome):
            imagined = imagine_numbers(outcome)
        else:
            imagined = imagine_scores(outcome) if self.reads_scores else imagine_labels(outcome)
        real, options = self._arrays(outcome, outcome), self._options(outcome)
        ends = [
            [np.concatenate(parts) for parts in zip(real, self._arrays(rows, outcome), strict=True)]
            for rows in (imagined.badly, imagined.well)
        ]
        weights = None if outcome.weights is None else np.append(outcome.weights, imagined.weights)
        scores = np.full((2, bootstrap.resample_count), np.nan)
        # A resample may lack a class. Functions then warn or raise, about rows that the user never sees.
        with warnings.catch_warnings(action="ignore"):
            for index, repeats in enumerate(bootstrap.whole_rows(imagined)):
                rows = np.repeat(np.arange(len(repeats)), repeats)
                # Without an imagined row, both ends get the same rows.
                for end, (expected, answers) in enumerate(ends[: 1 + repeats[len(outcome.expected) :].any()]):
                    with suppress(ValueError, ZeroDivisionError, IndexError):
                        scores[end:, index] = self._call(
                            expected[rows], answers[rows], None if weights is None else weights[rows], options
                        )
        return scores

    @property
    def is_about_one_class(self) -> bool:
        """Whether the function takes a positive class."""
        return "pos_label" in self._parameters

    @cached_property
    def _parameters(self) -> set[str]:
        return set(inspect.signature(self.function).parameters)

    def _options(self, outcome: SomeOutcome) -> dict[str, Label]:
        if isinstance(outcome, NumberOutcome) or not self.is_about_one_class:
            return {}
        if self.reads_scores and len(outcome.scores) > 2:
            return {}
        if isinstance(self.function, functools.partial) and "pos_label" in self.function.keywords:
            return {"pos_label": self.function.keywords["pos_label"]}
        return {} if outcome.positive_class is None else {"pos_label": outcome.positive_class}

    def _arrays(self, rows: SomeOutcome, outcome: SomeOutcome) -> tuple[_Array, _Array]:
        """Give `y_true` and `y_pred` of some rows, in the form that suits the outcome."""
        if isinstance(rows, NumberOutcome):
            return rows.expected, rows.predicted
        if not self.reads_scores:
            assert rows.predicted is not None
            return _values(rows.expected), _values(rows.predicted)
        if len(rows.scores) > 2:
            return _values(rows.expected), np.column_stack([rows.scores[label] for label in sorted(rows.scores)])
        if (label := self._options(outcome).get("pos_label")) is not None:
            return _values(rows.expected), rows.scores[find_class(label, list(rows.scores), role="pos_label")]
        # scikit-learn takes the greater label for the positive one. With the user's own, roc_auc_score could flip.
        label = max(rows.scores) if outcome.positive_class is None else outcome.positive_class
        return rows.expected.equal_to(label).astype(int), rows.scores[label]

    def _call(self, expected: _Array, answers: _Array, weights: Floats | None, options: dict[str, Label]) -> float:
        if weights is not None:
            if "sample_weight" not in self._parameters:
                raise ArgumentTypeError(
                    f"The rows have weights, but {self.name} does not take them. Give it the parameter sample_weight."
                )
            options = options | {"sample_weight": weights.copy()}
        # Copies, because a function may sort or overwrite its arguments, and other scores read the same rows.
        value: object = self.function(expected.copy(), answers.copy(), **options)
        if not isinstance(value, Real):
            raise ArgumentTypeError(f"{self.name} must return one number, but returned {quote(value)}.")
        return float(value)


def define_by_function(
    function: Callable[..., float], name: str | None, greater_is_better: bool, needs_scores: bool
) -> FunctionScore[SomeOutcome]:
    """Check a user's function, and name the score after it."""
    if not callable(function):
        raise ArgumentTypeError(f"A metric needs a function of (y_true, y_pred), but got {quote(function)}.")
    named = function.func if isinstance(function, functools.partial) else function
    own_name = getattr(named, "__name__", type(named).__name__)
    return FunctionScore(
        name or (own_name if own_name.isidentifier() else "score"),
        function,
        greater_is_better=bool(greater_is_better),
        bounds=(-math.inf, math.inf),
        reads_scores=bool(needs_scores),
    )


def _values(labels: Labels) -> _Array:
    values: _Array = np.array(labels.classes)[labels.codes]
    return values
