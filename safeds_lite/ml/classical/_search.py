"""Searching among the Choices in a model and its steps."""

from dataclasses import replace
from typing import Any

from safeds_lite.data.labeled._contents import Contents
from safeds_lite.ml._core._scores import hold_out, honest_scores, rank
from safeds_lite.ml._core._targets import read_training_rows
from safeds_lite.ml._parallel import kept_on_workers
from safeds_lite.ml.classical._families import check_folds_can_score
from safeds_lite.ml.classical._supervised_model import Model, recipe_of, tuning_of, with_fit, with_parts
from safeds_lite.ml.hyperparameters._grid import list_combinations
from safeds_lite.ml.metrics._metric import ClassifierMetric, Metric, definition_of


def search(
    model: Model, contents: Contents, metric: Metric, fold_count: int, sample_count: int | None, random_seed: int
) -> Model:
    """Cross-validate each combination, and fit the best on all rows."""
    unfitted, tuning = with_fit(model, None), tuning_of(model)
    whole: dict[str, Any] = {"": with_parts(unfitted, (), tuning), "steps": unfitted.steps}
    combinations = list_combinations(whole, sample_count, random_seed)
    models: list[Model] = [parts[""].with_preprocessing(*parts["steps"]) for parts, _ in combinations]
    recipes = list(map(recipe_of, models))

    target, rows = read_training_rows(contents, as_classes=isinstance(metric, ClassifierMetric))
    for candidate, recipe in zip(models, recipes, strict=True):
        check_folds_can_score(candidate)
        recipe.check(rows)
    folds = rows.layout.folds(fold_count, random_seed)
    scores: list[list[float]] = []
    with kept_on_workers(rows):
        answers = hold_out(recipes, rows, folds, with_scores=definition_of(metric).reads_scores, title="Searching")
        for index, (held_out, _) in enumerate(answers):
            scores.append(honest_scores(tuning, held_out, metric))
            if rank({}, scores, metric)[1][0] == index:
                best, best_answers = index, held_out
        fit = recipes[best].fit(target, rows, best_answers)

    paths = combinations[0][1]
    values = {path.lstrip("."): [_as_cell(each[path]) for _, each in combinations] for path in paths}
    return with_fit(models[best], replace(fit, search_results=rank(values, scores, metric)[0]))


def _as_cell(value: object) -> object:
    return value if value is None or isinstance(value, int | float | str) else repr(value)
