"""The way from a dataset, through a model's steps, to the rows that its estimator reads."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Any

from numpy.typing import NDArray

from safeds_lite._validation import did_you_mean, quote_all
from safeds_lite.data.labeled.containers import TabularDataset
from safeds_lite.data.labeled.resampling import Resampler
from safeds_lite.data.tabular.containers import Table
from safeds_lite.data.tabular.transformation import TableTransformer
from safeds_lite.data.tabular.transformation._conforming import conform
from safeds_lite.data.tabular.typing import ColumnType, Schema
from safeds_lite.data.tabular.typing._conversion import Floats
from safeds_lite.exceptions import DatasetMissesDataError, DatasetMissesFeaturesError, LengthMismatchError
from safeds_lite.ml.metrics._outcome import Outcome

Step = TableTransformer | Resampler

_SMALLEST_MEAN_WEIGHT = 0.1


@dataclass(frozen=True)
class Preparation:
    """What a model learns about its columns, before its estimator learns anything."""

    schema: Schema
    steps: tuple[Step, ...]
    input_schema: Schema
    target_name: str
    target_type: ColumnType
    weight_name: str | None
    group_name: str | None
    classes: list[Any] | None
    positive_class: Any

    def apply(self, table: Table) -> Table:
        """Pick the features of new rows by name, and pass them through the fitted transformers."""
        arrays = table._arrays()
        if absent := [name for name in self.schema if name not in arrays]:
            raise DatasetMissesFeaturesError(
                f"The rows lack the feature columns {quote_all(absent)}, which the model was fitted on."
                f"{did_you_mean(absent[0], arrays.keys() - self.schema.keys())} Add or rename them."
            )
        check_has_rows(table.row_count)
        features = _select(table, self.schema)
        transformers = [step for step in self.steps if isinstance(step, TableTransformer)]
        features = conform(features, self.schema)
        for transformer in transformers:
            features = _same_rows(transformer, features, transformer.transform(features))
        return _select(features, self.input_schema)


@dataclass(frozen=True)
class TrainingRows:
    """Rows that have been through all steps."""

    preparation: Preparation
    features: Table
    y: NDArray[Any]
    weights: Floats | None
    are_related: bool  # By a group, by time, or by resampling.


@dataclass(frozen=True)
class PreparedFold:
    """A fold on which any model with the same steps can be fitted and scored."""

    training_rows: TrainingRows
    test_features: Table
    truth: Outcome

    def __sizeof__(self) -> int:
        # Dask sends an argument once, and not with each task, only if it is large by this measure.
        return 8 * len(self.training_rows.y) * (self.test_features.column_count + 1)


def prepare(
    steps: tuple[Step, ...], dataset: TabularDataset, y: NDArray[Any], classes: list[Any] | None, positive_class: Any
) -> TrainingRows:
    """Fit and apply the steps in order. Transformers see the features only."""
    features, weights = dataset.features, dataset._weights()
    schema = features.schema
    fitted_steps = []
    for step in steps:
        if isinstance(step, Resampler):
            features, y, weights = step._resample(features, y, weights)
        else:
            step, transformed = step.fit_and_transform(features)
            features = _same_rows(step, features, transformed)
        fitted_steps.append(step)
    preparation = Preparation(
        schema=schema,
        steps=tuple(fitted_steps),
        input_schema=features.schema,
        target_name=dataset._target_name,
        target_type=dataset.target.type,
        weight_name=dataset.weight_name,
        group_name=dataset.group_name,
        classes=classes,
        positive_class=positive_class,
    )
    if weights is not None and weights.mean() <= _SMALLEST_MEAN_WEIGHT:
        # Estimators take weights for numbers of rows. Beside tiny ones, their penalties would flatten the model.
        weights = weights / weights.mean()
    are_related = dataset.group_name is not None or dataset._is_ordered or len(y) > dataset.row_count
    return TrainingRows(preparation, features, y, weights, are_related)


def check_has_rows(row_count: int) -> None:
    """Raise if there are no rows."""
    if row_count == 0:
        raise DatasetMissesDataError("Dataset contains no rows. Pass at least one.")


def _same_rows(transformer: TableTransformer, before: Table, after: Table) -> Table:
    if after.column_count == 0:
        raise DatasetMissesFeaturesError(f"{transformer!r} left no feature. Add a column that a model can learn from.")
    if after.row_count != before.row_count:
        raise LengthMismatchError(
            f"{transformer!r} turned {before.row_count:,} rows into {after.row_count:,}, so they no longer match their "
            "targets. A step of a model must keep each row in its place: filter the table beforehand."
        )
    return after


def _select(table: Table, schema: Schema) -> Table:
    return table if table.column_names == schema.column_names else table.select_columns(schema.column_names)
