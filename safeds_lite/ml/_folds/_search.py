"""Cross-validates every way to settle a model's Choices."""

import random
from typing import Any

import numpy as np

from safeds_lite._validation import check_count
from safeds_lite.data.labeled.containers import TabularDataset
from safeds_lite.data.tabular.containers import Table
from safeds_lite.exceptions import FittingWithoutChoiceError, LimitExceededError
from safeds_lite.ml._folds._splits import Fold
from safeds_lite.ml._folds._trials import Candidate, Trial, honest_scores, run_trials
from safeds_lite.ml.hyperparameters._grid import combination, combination_count, open_parts
from safeds_lite.ml.metrics._metric import Metric

MOST_CANDIDATES = 1_000


def list_candidates(model: Candidate, sample_count: int | None, random_seed: int) -> list[tuple[Any, dict[str, Any]]]:
    """List the combinations to try, each with what was chosen in it."""
    if not open_parts(model):
        raise FittingWithoutChoiceError(
            "The model has no Choice, so there is nothing to search. "
            "Give one, as in max_depth=Choice(3, 6), or call fit."
        )
    count = combination_count(model)
    if sample_count is not None:
        check_count("sample_count", sample_count, minimum=1)
    wanted = min(count, sample_count or count)
    if wanted > MOST_CANDIDATES:
        raise LimitExceededError(
            f"The search would try {wanted:,} combinations, but the limit is {MOST_CANDIDATES:,}. "
            "Offer fewer values, or pass sample_count=100 to try a random sample."
        )
    # Not `random.sample`, which fails on a range of more than 2**63 numbers.
    indices, draw = set(range(count)) if wanted == count else set(), random.Random(random_seed)
    while len(indices) < wanted:
        indices.add(draw.randrange(count))
    return [combination(model, index) for index in sorted(indices)]


def search(
    candidates: list[tuple[Any, dict[str, Any]]], dataset: TabularDataset, folds: list[Fold], metric: Metric
) -> tuple[Any, Trial, Table]:
    """Give the best candidate, its trial, and a table of all, best first."""
    models = [model for model, _ in candidates]
    trials = run_trials(models, dataset, folds, metric, "Searching")
    scores = [
        honest_scores(trial, model._goal, metric, ordered=dataset._is_ordered)
        for model, trial in zip(models, trials, strict=True)
    ]
    columns = {path: _as_column([chosen[path] for _, chosen in candidates]) for path in candidates[0][1]}
    table, order = rank(columns, scores, metric)
    return models[order[0]], trials[order[0]], table


def rank(
    columns: dict[str, list[Any]], scores: list[list[float]], metric: Metric, **after: Any
) -> tuple[Table, list[int]]:
    """Tabulate each candidate's mean score and spread over the folds, best first, and of equals the earlier first."""
    means = np.mean(scores, axis=1)
    spreads = np.std(scores, axis=1, ddof=1) if len(scores[0]) > 1 else np.full(len(scores), np.nan)
    order = np.argsort(-metric._sign * means, kind="stable")
    return Table({**columns, metric.name: means, "standard_deviation": spreads, **after})._take(order), order.tolist()


def _as_column(values: list[Any]) -> list[Any]:
    return [value if value is None or isinstance(value, int | float | str) else repr(value) for value in values]
