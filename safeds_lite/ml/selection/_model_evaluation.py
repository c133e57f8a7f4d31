from collections.abc import Iterable, Mapping
from dataclasses import dataclass

from safeds_lite._validation import Between, quote, quote_all
from safeds_lite.data.labeled._labels import Label
from safeds_lite.data.tabular.containers import Table
from safeds_lite.exceptions import ArgumentValueError, LabelError
from safeds_lite.ml.classical import SupervisedModel
from safeds_lite.ml.classical._arguments import Rows, read_test_set
from safeds_lite.ml.classical._supervised_model import fit_of
from safeds_lite.ml.metrics._bootstrap import Bootstrap
from safeds_lite.ml.metrics._metric import Metric, any_metric, definition_of
from safeds_lite.ml.selection._arguments import by_name
from safeds_lite.ml.selection._results import Result


@dataclass(frozen=True, repr=False)
class ModelEvaluation(Result):
    """What `evaluate_models` returns.

    Parameters
    ----------
    table
        In the order given, each `model`, its score, its `difference` from the first model's, and the interval of that
        difference from `low` to `high`.
    level
        The level of those intervals.

    Examples
    --------
    >>> from safeds_lite import LinearRegressor, TabularDataset
    >>> rows = TabularDataset({"x": range(10), "y": [x * x for x in range(10)]}, "y")
    >>> evaluate_models(rows, [LinearRegressor().fit(rows)], metric="mae").table.column_names
    ['model', 'mean_absolute_error', 'difference', 'low', 'high']
    """

    table: Table
    level: float

    def _shown(self) -> tuple[Table, list[str]]:
        return self.table, [
            f"From low to high is a {self.level * 100:g}% interval for the difference from "
            f"{quote(self.table['model'][0])}. Where it includes 0, these rows cannot tell the two apart."
        ]


def evaluate_models(
    test_set: Rows,
    models: Iterable[SupervisedModel] | Mapping[str, SupervisedModel],
    *,
    metric: Metric | str,
    positive_class: Label = None,
    level: float = 0.95,
    random_seed: int = 0,
) -> ModelEvaluation:
    """Score fitted models as they are, on the same rows, and say whether each differs from the first beyond chance.

    Parameters
    ----------
    test_set
        Rows that none of the models was fitted on, with their true target.
    models
        A list, or a dictionary by name. The first, such as the model in use today, is what the others are held against.
    metric
        A metric or its name.
    positive_class
        The class that the metric is about, if not that of the models.
    level
        The level of the intervals. They are paired, and so narrower than those of two separate reports.
    random_seed
        The seed of the resamples.

    Examples
    --------
    >>> from safeds_lite import DecisionTreeRegressor, LinearRegressor, TabularDataset
    >>> train, test = TabularDataset({"x": range(-99, 99), "y": [x * x for x in range(-99, 99)]}, "y").split_rows(0.5)
    >>> models = {"old": LinearRegressor().fit(train), "new": DecisionTreeRegressor().fit(train)}
    >>> evaluate_models(test, models, metric="r2").table["low"][1] > 0
    True
    """
    Between(0, 1, inclusive=False).check("level", level)
    chosen = any_metric(metric)
    fits = {name: fit_of(model) for name, model in by_name(models, chosen).items()}
    targets = [fit.target for fit in fits.values()]
    if len(names := {target.roles.target_name for target in targets}) > 1:
        raise ArgumentValueError(f"The models predict different targets: {quote_all(names)}. Pass models of one.")
    own_classes = {target.positive_class for target in targets} - {None}
    if positive_class is None and len(own_classes) > 1:
        raise LabelError(f"The models name different positive classes, {quote_all(own_classes)}. Pass positive_class.")
    # One reading for all, so that all are scored with the same weights and groups.
    contents, definition = read_test_set(test_set, targets[0]), definition_of(chosen)
    if positive_class is None and contents.positive_class is None:
        positive_class = next(iter(own_classes), None)
    outcomes = [fit.outcome(contents, positive_class, with_scores=definition.reads_scores) for fit in fits.values()]
    first = outcomes[0]
    differences = [
        definition.difference(outcome, first, Bootstrap(outcome, level, random_seed=random_seed))
        for outcome in outcomes[1:]
    ]
    table = Table(
        {
            "model": list(fits),
            chosen.name: [definition.score(outcome) for outcome in outcomes],
            "difference": [0.0, *(each.estimate for each in differences)],
            "low": [0.0, *(each.low for each in differences)],
            "high": [0.0, *(each.high for each in differences)],
        }
    )
    return ModelEvaluation(table, level)
