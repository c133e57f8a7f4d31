"""How much a model relies on each of the original columns."""

from collections.abc import Iterator

import numpy as np

from safeds_lite._plotting import Canvas, Plot, Theme, shorten
from safeds_lite._validation import check_count, muted_warnings
from safeds_lite.data.labeled._contents import Contents
from safeds_lite.data.labeled._features import Features
from safeds_lite.data.labeled._labels import Integers
from safeds_lite.data.tabular.containers import Table
from safeds_lite.data.tabular.containers._table import wrap_frame
from safeds_lite.data.tabular.plotting import TablePlotter
from safeds_lite.data.tabular.typing._floats import Floats
from safeds_lite.exceptions import LimitExceededError, PredictionError
from safeds_lite.ml._core._answer import Answer
from safeds_lite.ml._core._estimator import NativeEstimator
from safeds_lite.ml._core._fit import Fit, Predictor
from safeds_lite.ml._core._inputs import Matrix
from safeds_lite.ml._core._scores import compare_by
from safeds_lite.ml._parallel import run_tasks
from safeds_lite.ml.metrics._label_scores import LabelScore
from safeds_lite.ml.metrics._metric import Metric, definition_of
from safeds_lite.ml.metrics._outcome import ClassOutcome, Outcome

_MOST_BARS = 25
_MOST_COLUMNS = 10_000
_MOST_TASKS = 32

_COLUMNS_FOR_ONE_MORE_COPY = 50
_MOST_CELLS_AT_ONCE = 2**24

# A column, and the order that its rows are to have.
Shuffle = tuple[str, Integers]


class ImportancePlotter(TablePlotter):
    """A table's plots, and when called itself, the bar plot of the importances."""

    def __init__(self, table: Table, metric_name: str) -> None:
        super().__init__(table)
        self._importance, self._metric_name = table, metric_name

    def __call__(self, *, theme: Theme = "light") -> Plot:
        """Draw the 25 most important features, each with its standard deviation over the shuffles.

        Parameters
        ----------
        theme
            "light" or "dark".

        Examples
        --------
        >>> from safeds_lite import LinearRegressor, TabularDataset
        >>> rows = TabularDataset({"size": [1, 2, 3, 4], "price": [2, 4, 6, 8]}, "price")
        >>> LinearRegressor().fit(rows).feature_importance(rows).plot()
        <Plot of ... pixels>
        """
        names, means, spreads = self._importance.slice_rows(length=_MOST_BARS).to_dict().values()
        canvas = Canvas(theme=theme, panel_size=(6.4, 1.2 + 0.27 * len(names)))
        axes = canvas.panels[0]
        positions = range(len(names))
        axes.barh(positions, means, xerr=spreads, color=canvas.colors[0], ecolor=canvas.foreground)
        axes.set_yticks(positions, [shorten(name) for name in names])
        axes.grid(False, axis="y")
        shown = f" (top {len(names)} of {count:,})" if (count := self._importance.row_count) > len(names) else ""
        axes.set(
            title=f"Importance for {self._metric_name}{shown}",
            xlabel="loss of score when shuffled, ± standard deviation",
        )
        axes.set_ylim(len(names) - 0.4, -0.6)
        return canvas.finish()


class FeatureImportance(Table):
    """What `model.feature_importance` gives: a table of how much the model relies on each column, and a picture.

    The `importance` of a `feature` is how much worse the score gets when that column is shuffled, in the score's own
    unit. One that is within two of its `standard_deviation` of 0 may be chance. The most important comes first.

    Parameters
    ----------
    table
        Those three columns.
    metric_name
        The score that the picture names.

    Examples
    --------
    >>> from safeds_lite import LinearRegressor, TabularDataset
    >>> rows = TabularDataset({"size": [1, 2, 3, 4], "price": [2, 4, 6, 8]}, "price")
    >>> LinearRegressor().fit(rows).feature_importance(rows).column_names
    ['feature', 'importance', 'standard_deviation']
    """

    def __init__(self, table: Table, metric_name: str) -> None:
        super().__init__(table)
        self._metric_name = metric_name

    @property
    def plot(self) -> ImportancePlotter:
        """Call this, as `plot()`, for a bar plot."""
        return ImportancePlotter(self, self._metric_name)


def permutation_importance(
    fit: Fit, test_set: Contents, metric: Metric, repeat_count: int, random_seed: int
) -> FeatureImportance:
    """Shuffle each original column in turn, and measure what the score loses."""
    check_count("repeat_count", repeat_count, minimum=1)
    check_count("random_seed", random_seed)
    names, definition = fit.predictor.preparation.taken.names, definition_of(metric)
    if len(names) > _MOST_COLUMNS:
        raise LimitExceededError(
            f"The model has {len(names):,} columns, but at most {_MOST_COLUMNS:,} can be shuffled one by one. For a "
            "linear model, look at get_coefficients()."
        )
    outcome = fit.outcome(test_set, with_scores=definition.reads_scores)
    definition.score(outcome)  # It warns if the score is undefined.
    features, truth = fit.predictor.preparation.pick(test_set.columns), fit.target.read_truth(test_set)
    random = np.random.default_rng(random_seed)
    orders = [random.permutation(test_set.row_count) for _ in range(repeat_count)]
    size = -(-len(names) // _MOST_TASKS)
    tasks = [(fit, features, truth, metric, names[at : at + size], orders) for at in range(0, len(names), size)]
    work = len(names) * repeat_count * features.value_count
    scores = np.concatenate(run_tasks(_shuffled_scores, tasks, work, "Shuffling features"))
    losses = definition.sign * (_score(metric, outcome) - scores) + 0.0
    table = Table({"feature": names, "importance": losses.mean(axis=1), "standard_deviation": losses.std(axis=1)})
    return FeatureImportance(table.sort_rows_by_column("importance", descending=True), metric.name)


def _shuffled_scores(
    fit: Fit, features: Features, truth: Outcome, metric: Metric, names: list[str], orders: list[Integers]
) -> Floats:
    predictor, shuffles = fit.predictor, [(name, order) for name in names for order in orders]
    estimator = predictor.estimator
    has_matrix = isinstance(estimator, NativeEstimator) and isinstance(estimator.input, Matrix)
    answer = _in_the_matrix if has_matrix and predictor.preparation.sources() is not None else _in_the_table
    with muted_warnings():
        answers = answer(predictor, features, shuffles, definition_of(metric).reads_scores)
        scores = [_score(metric, each.beside(truth, fit.target.classes)) for each in answers]
    return np.reshape(scores, (len(names), len(orders)))


def _score(metric: Metric, outcome: Outcome) -> float:
    definition = definition_of(metric)
    if isinstance(definition, LabelScore) and isinstance(outcome, ClassOutcome):
        return definition.by_formula(outcome)
    return compare_by(metric, outcome)


def _in_the_table(
    predictor: Predictor, features: Features, shuffles: list[Shuffle], with_scores: bool
) -> Iterator[Answer]:
    """Shuffle before the steps. Each call costs time for each column, so a wide table is asked in several copies."""
    frame, row_count = features.to_table().to_pandas(), features.row_count
    size = max(
        min(frame.shape[1] // _COLUMNS_FOR_ONE_MORE_COPY, _MOST_CELLS_AT_ONCE // max(frame.size, 1), len(shuffles)), 1
    )
    copies = frame.take(np.tile(np.arange(row_count), size)).reset_index(drop=True)
    parts = [slice(index * row_count, (index + 1) * row_count) for index in range(size)]
    places = {name: place for place, name in enumerate(frame)}

    def write(part: slice, name: str, order: Integers) -> None:
        # In place, so that a table of floats stays the one matrix that it is.
        if name in places:
            copies.iloc[part, places[name]] = frame[name].take(order).set_axis(copies.index[part])

    for start in range(0, len(shuffles), size):
        batch = list(zip(parts, shuffles[start : start + size], strict=False))
        for part, (name, order) in batch:
            write(part, name, order)
        whole = predictor.answer(Features(wrap_frame(copies.copy(deep=False))), with_scores=with_scores)
        for part, (name, _) in batch:
            yield whole.take(part)
            write(part, name, np.arange(row_count))


def _in_the_matrix(
    predictor: Predictor, features: Features, shuffles: list[Shuffle], with_scores: bool
) -> Iterator[Answer]:
    """Where each prepared column comes from one original, shuffling those does the same, and the steps run once."""
    estimator = predictor.estimator
    assert isinstance(estimator, NativeEstimator)
    prepared, needs_scores = predictor.preparation.apply(features), predictor.decision.needs_scores
    matrix = np.array(estimator.input.whole(prepared), order="F")
    source_of_column = np.array(predictor.preparation.sources(), dtype=object)
    for name, order in shuffles:
        columns = np.flatnonzero(source_of_column == name)
        original = matrix[:, columns]
        matrix[:, columns] = original[order]
        with estimator.running(prepared, PredictionError):
            own = estimator.answer_blocks(
                [matrix], with_scores=with_scores or needs_scores, with_labels=not needs_scores
            )
        matrix[:, columns] = original
        yield predictor.decision.apply(own)
