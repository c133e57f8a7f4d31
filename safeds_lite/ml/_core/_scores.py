"""Cross-validated scores of recipes, and their ranking."""

from collections.abc import Iterator, Mapping, Sequence

import numpy as np

from safeds_lite.data.labeled._folds import Fold
from safeds_lite.data.labeled._rows import TrainingRows
from safeds_lite.data.tabular.containers import Table
from safeds_lite.data.tabular.containers._table import take_rows
from safeds_lite.ml._core._engine import try_out_of_fold
from safeds_lite.ml._core._recipe import Recipe
from safeds_lite.ml._core._tuning import OutOfFold, Tuning
from safeds_lite.ml.metrics._metric import Metric, definition_of
from safeds_lite.ml.metrics._outcome import ClassOutcome, Outcome

_MOST_ANSWERS_AT_ONCE = 2**26


def hold_out(
    recipes: Sequence[Recipe], rows: TrainingRows, folds: list[Fold], *, with_scores: bool, title: str
) -> Iterator[tuple[OutOfFold, float]]:
    """Give each recipe's out-of-fold answers and the seconds that they took, without keeping too many at once."""
    size = max(_MOST_ANSWERS_AT_ONCE // (rows.row_count * len(rows.classes or [None])), 1)
    for start in range(0, len(recipes), size):
        for trial in try_out_of_fold(recipes[start : start + size], rows, folds, with_scores=with_scores, title=title):
            yield OutOfFold(rows, folds, trial.answers), sum(trial.seconds)


def honest_scores(tuning: Tuning, held_out: OutOfFold, metric: Metric) -> list[float]:
    """Score each fold with a decision that was learned without it."""
    is_unaffected = definition_of(metric).reads_scores and not tuning.changes_scores
    return [compare_by(metric, each) for each in (Tuning() if is_unaffected else tuning).honest_outcomes(held_out)]


def compare_by(metric: Metric, outcome: Outcome) -> float:
    """Score a candidate. One that never predicts a class simply scores 0, and loses without a warning."""
    definition = definition_of(metric)
    is_about_labels = isinstance(outcome, ClassOutcome) and not definition.reads_scores
    return definition.score(outcome, 0.0 if is_about_labels else "warn")


def rank(
    before: Mapping[str, Sequence[object]], scores: list[list[float]], metric: Metric, **after: list[float]
) -> tuple[Table, list[int]]:
    """Tabulate each candidate's mean score and spread over the folds, best first, and of equals the earlier first."""
    means = np.mean(scores, axis=1)
    spreads = np.std(scores, axis=1, ddof=1) if len(scores[0]) > 1 else np.full(len(scores), np.nan)
    order = np.argsort(-definition_of(metric).sign * means, kind="stable")
    table = Table({**before, metric.name: means, "standard_deviation": spreads, **after})
    return take_rows(table, order), order.tolist()
