"""How much a model relies on each of the original columns."""

from typing import Any, Protocol

import numpy as np

from safeds_lite._plotting import Canvas, Plot, Theme, shorten
from safeds_lite._validation import check_count, muted_warnings
from safeds_lite.data.tabular.containers import Table
from safeds_lite.data.tabular.plotting import TablePlotter
from safeds_lite.ml._folds._trials import compare_by
from safeds_lite.ml._parallel import run_tasks
from safeds_lite.ml.metrics._metric import Metric

_MOST_BARS = 25


class Answering(Protocol):
    """What importance needs of a model."""

    def _answer_table(self, table: Table, truth: Any, *, with_scores: bool) -> Any: ...


class ImportancePlotter(TablePlotter):
    """A table's plots, and when called itself, the bar plot of the importances."""

    def __init__(self, table: Table, metric_name: str) -> None:
        super().__init__(table)
        self._importance, self._metric_name = table, metric_name

    def __call__(self, *, theme: Theme = "light") -> Plot:
        """Draw the most important features, each with its standard deviation over the shuffles."""
        names, means, spreads = self._importance.slice_rows(length=_MOST_BARS).to_dict().values()
        canvas = Canvas(theme=theme, panel_size=(6.4, 1.2 + 0.27 * len(names)))
        axes = canvas.panels[0]
        positions = range(len(names))
        axes.barh(positions, means, xerr=spreads, color=canvas.colors[0], ecolor=canvas.foreground)
        axes.set_yticks(positions, [shorten(name) for name in names])
        axes.grid(False, axis="y")
        shown = f" (top {len(names)} of {self._importance.row_count:,})" * (len(names) < self._importance.row_count)
        axes.set(
            title=f"Importance for {self._metric_name}{shown}",
            xlabel="loss of score when shuffled, ± standard deviation",
        )
        axes.set_ylim(len(names) - 0.4, -0.6)
        return canvas.finish()


class FeatureImportance(Table):
    """A table of each feature's importance and its standard deviation, most important first."""

    def __init__(self, table: Table, metric_name: str) -> None:
        self._columns = table._columns
        self._metric_name = metric_name

    @property
    def plot(self) -> ImportancePlotter:
        """Call this, as `plot()`, for a bar plot."""
        return ImportancePlotter(self, self._metric_name)


def permutation_importance(
    model: Answering, features: Table, truth: Any, metric: Metric, repeat_count: int, random_seed: int
) -> FeatureImportance:
    """Shuffle each column in turn, before any preprocessing, and measure what the score loses."""
    check_count("repeat_count", repeat_count, minimum=1)
    check_count("random_seed", random_seed)
    unshuffled = metric._score(model._answer_table(features, truth, with_scores=metric._reads_scores))
    names = features.column_names
    tasks = ((model, features, truth, metric, name, repeat_count, random_seed) for name in names)
    scores = run_tasks(_shuffled_scores, tasks, len(names), features.row_count * len(names), "Shuffling features")
    losses = metric._sign * (unshuffled - np.array(scores)) + 0.0
    table = Table({"feature": names, "importance": losses.mean(axis=1), "standard_deviation": losses.std(axis=1)})
    return FeatureImportance(table.sort_rows_by_column("importance", descending=True), metric.name)


def _shuffled_scores(
    model: Answering, features: Table, truth: Any, metric: Metric, name: str, repeat_count: int, random_seed: int
) -> list[float]:
    random, arrays = np.random.default_rng(random_seed), features._arrays()
    scores = []
    with muted_warnings():
        for _ in range(repeat_count):
            shuffled = Table._from_arrays(arrays | {name: arrays[name].take(random.permutation(features.row_count))})
            scores.append(compare_by(metric, model._answer_table(shuffled, truth, with_scores=metric._reads_scores)))
    return scores
