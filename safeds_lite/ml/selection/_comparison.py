import time
from collections.abc import Iterable, Mapping
from contextlib import nullcontext
from dataclasses import dataclass, replace
from typing import Generic, Literal, TypedDict, TypeVar, Unpack, overload

from safeds_lite._validation import Above, muted_warnings, quote_all, warn
from safeds_lite.data.labeled._rows import TrainingRows
from safeds_lite.data.labeled.containers import TabularDataset
from safeds_lite.data.tabular.containers import Table
from safeds_lite.data.tabular.transformation import AutoPreprocessor, IdentifierWarning
from safeds_lite.data.tabular.transformation._kinds._recognizing import Kind
from safeds_lite.ml._core._blend import Members
from safeds_lite.ml._core._fit import Fit
from safeds_lite.ml._core._targets import Target, read_training_rows
from safeds_lite.ml._core._tuning import FOLD_COUNT
from safeds_lite.ml._parallel import kept_on_workers
from safeds_lite.ml.classical import SupervisedModel
from safeds_lite.ml.classical._arguments import read_training_set
from safeds_lite.ml.classical._supervised_model import Model, recipe_of, with_fit
from safeds_lite.ml.classical.classification import Classifier
from safeds_lite.ml.classical.regression import Regressor
from safeds_lite.ml.metrics._metric import ClassifierMetric, Metric, RegressorMetric, any_metric, definition_of
from safeds_lite.ml.selection import _contest
from safeds_lite.ml.selection._arguments import by_name, warn_of_leaks
from safeds_lite.ml.selection._candidates import choose_goal, equip_all
from safeds_lite.ml.selection._default_models import default_models
from safeds_lite.ml.selection._leaks import Leak
from safeds_lite.ml.selection._results import Result

Best_co = TypeVar("Best_co", bound=SupervisedModel, covariant=True)

_UsualClassifierMetric = Literal["f1", "f2", "f1_macro", "f2_macro", "accuracy", "roc_auc", "log_loss"]
_UsualRegressorMetric = Literal["r2", "rmse", "mse", "mae", "mape"]


@dataclass(frozen=True, repr=False)
class Leaderboard(Result, Generic[Best_co]):
    """What `compare_models` returns.

    Parameters
    ----------
    table
        Each model's mean score over the folds, their standard deviation and the seconds that they took, best first.
    best
        The first of those models, fitted on all rows. It is a classifier or a regressor as the metric is.
    warnings
        The signs of a leak in the data. They stand in the reports of `best` too.
    summary
        Each `column` with the `kind` that it was taken for, or None if `best` has no `AutoPreprocessor`.
    left_out
        The models that there was no time for.

    Examples
    --------
    >>> from safeds_lite import LinearRegressor
    >>> rows = TabularDataset({"x": range(20), "y": range(20)}, "y")
    >>> compare_models(rows, {"line": LinearRegressor()}, metric="mae").table["model"].to_list()
    ['line', 'constant baseline']
    """

    table: Table
    best: Best_co
    warnings: tuple[str, ...] = ()
    summary: Table | None = None
    left_out: tuple[str, ...] = ()

    def _shown(self) -> tuple[Table, list[str]]:
        by_kind: dict[str, list[str]] = {}
        for name, kind in zip(*self.summary.to_dict().values(), strict=True) if self.summary else ():
            by_kind.setdefault(kind, []).append(name)
        notes = [f"Taken as {kind}: {quote_all(names)}." for kind, names in by_kind.items()]
        if self.left_out:
            notes.append(f"Not tried, for lack of time: {quote_all(self.left_out)}.")
        return self.table, notes + [f"Warning: {each}" for each in self.warnings]


class _Options(TypedDict, total=False):
    min_precision: float | None
    min_recall: float | None
    min_specificity: float | None
    max_positive_rate: float | None
    confidence: float | None
    column_kinds: dict[str, Kind] | None
    time_limit: float | None
    fold_count: int | None
    ordered: bool
    random_seed: int


@overload
def compare_models(
    dataset: TabularDataset,
    models: Mapping[str, Model] | Iterable[Model],
    *,
    metric: Metric | str,
    **options: Unpack[_Options],
) -> Leaderboard[Model]: ...


@overload
def compare_models(
    dataset: TabularDataset, *, metric: ClassifierMetric | _UsualClassifierMetric, **options: Unpack[_Options]
) -> Leaderboard[Classifier]: ...


@overload
def compare_models(
    dataset: TabularDataset, *, metric: RegressorMetric | _UsualRegressorMetric, **options: Unpack[_Options]
) -> Leaderboard[Regressor]: ...


@overload
def compare_models(
    dataset: TabularDataset, models: None = None, *, metric: Metric | str, **options: Unpack[_Options]
) -> Leaderboard[Classifier | Regressor]: ...


def compare_models(
    dataset: TabularDataset,
    models: Mapping[str, SupervisedModel] | Iterable[SupervisedModel] | None = None,
    *,
    metric: Metric | str,
    min_precision: float | None = None,
    min_recall: float | None = None,
    min_specificity: float | None = None,
    max_positive_rate: float | None = None,
    confidence: float | None = 0.9,
    column_kinds: dict[str, Kind] | None = None,
    time_limit: float | None = None,
    fold_count: int | None = None,
    ordered: bool = False,
    random_seed: int = 0,
) -> Leaderboard[SupervisedModel]:
    """Cross-validate models on the same folds, beside the best constant prediction, and fit the best on all rows.

    The winner's score is a little lucky, so evaluate `best` on a test set. Signs of a leak in the data get a
    `LeakWarning`.

    Parameters
    ----------
    dataset
        The training rows.
    models
        Unfitted models, as a list or a dictionary by name. One without transformers gets an `AutoPreprocessor`. By
        default, a set that suits the data's size is tried, and a blend of them, which wins unless another is clearly
        ahead. For fitted models, use `evaluate_models`.
    metric
        What to rank by. It decides between classification and regression. Where it depends on a threshold, each model
        without one gets a tuned one, and each fold is scored with that which is best for the other folds.
    min_precision, min_recall, min_specificity, max_positive_rate, confidence
        What those thresholds must keep to, as in `with_tuned_threshold`. A model that cannot is left out.
    column_kinds
        The kind of some columns, where it should not be guessed, as in `AutoPreprocessor`.
    time_limit
        The seconds to take. A model that is not likely to end in time is not started, and a warning names it. The
        first is always tried. Without a limit, the same data and seed give the same model.
    fold_count
        The number of folds, by default five. From 200,000 rows on, with 5,000 of each class, the default models are
        only fitted for the first, whose scored rows are cut into five slices. Constraints and a time order need all.
    ordered
        Whether the rows stand in time order. A dataset with a `time_name` needs no such word.
    random_seed
        The seed of the folds and of the default models.

    Examples
    --------
    >>> rows = TabularDataset({"x": range(60), "y": [x % 10 < x / 6 for x in range(60)]}, "y")
    >>> compare_models(rows, metric="f2").best.predict(Table({"x": [59]})).target.to_list()
    [True]
    """
    if time_limit is not None:
        Above(0).check("time_limit", time_limit)
    deadline = None if time_limit is None else time.monotonic() + time_limit
    chosen, contents = any_metric(metric), read_training_set(dataset).in_time_order(ordered)
    given = None if models is None else by_name(models, chosen)
    target, rows = read_training_rows(contents, as_classes=isinstance(chosen, ClassifierMetric))
    constraints = {
        "min_precision": min_precision,
        "min_recall": min_recall,
        "min_specificity": min_specificity,
        "max_positive_rate": max_positive_rate,
    }
    are_default, has_constraints = given is None, any(value is not None for value in constraints.values())
    # A constraint must also allow for how one fit differs from the next, so it gets all folds.
    may_save_folds = are_default and fold_count is None and not has_constraints and rows.times is None
    fold_count = FOLD_COUNT if fold_count is None else fold_count
    goal = choose_goal(chosen, rows, constraints, confidence, fold_count)
    candidates = equip_all(given or default_models(rows, random_seed), rows, goal, column_kinds)
    folds, leaks = rows.layout.folds(fold_count, random_seed), warn_of_leaks(rows)
    with_scores = are_default or definition_of(chosen).reads_scores
    with kept_on_workers(rows):
        if may_save_folds and _contest.one_fold_is_enough(rows, folds[0]):
            entries = _contest.try_models(candidates, rows, folds[:1], with_scores, deadline)
            entries = _contest.in_slices(entries, fold_count, random_seed)
        else:
            entries = _contest.try_models(candidates, rows, folds, with_scores, deadline)
        if left_out := tuple(name for name in candidates if name not in entries):
            warn(f"To keep to time_limit={time_limit}, these models were not tried: {quote_all(left_out)}.")
        entries = _contest.keeping_constraints(_contest.with_blend(entries) if are_default else entries)
        # The best constant would win by ignoring the constraints.
        table, winner = _contest.standings(entries, chosen, favors_blend=are_default, with_baseline=not has_constraints)
        fit = _fit_winner(winner, target, rows, leaks)
    return Leaderboard(table, with_fit(winner.model, fit), fit.leaks, _summary(fit), left_out)


def _fit_winner(winner: _contest.Entry, target: Target, rows: TrainingRows, leaks: list[Leak]) -> Fit:
    # One warning about a column is enough.
    with muted_warnings(IdentifierWarning) if any(leak.identifiers for leak in leaks) else nullcontext():
        fit = recipe_of(winner.model).fit(target, rows, winner.held_out)
    return replace(fit, leaks=tuple(leak.message for leak in leaks))


def _summary(fit: Fit) -> Table | None:
    estimator = fit.predictor.estimator
    preparations = [fit.predictor.preparation, *(estimator.preparations if isinstance(estimator, Members) else ())]
    steps = (step for preparation in preparations for step in preparation.steps)
    return next((step.summary for step in steps if isinstance(step, AutoPreprocessor)), None)
