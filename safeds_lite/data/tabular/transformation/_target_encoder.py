"""The transformer that replaces categories by their mean target."""

from collections.abc import Mapping
from dataclasses import replace

import numpy as np
import pandas as pd

from safeds_lite.data.labeled._features import Features
from safeds_lite.data.labeled._rows import TrainingRows
from safeds_lite.data.labeled._step import Learned
from safeds_lite.data.tabular.containers._frames import schema_of
from safeds_lite.data.tabular.transformation._base import OnePassTransformer
from safeds_lite.data.tabular.transformation._codes import find_categories, look_up
from safeds_lite.data.tabular.transformation._conforming import as_trained
from safeds_lite.data.tabular.transformation._kinds._categories import cross_fit_means
from safeds_lite.data.tabular.transformation._kinds._target import Target
from safeds_lite.data.tabular.transformation._output import with_columns, with_exchanged_columns
from safeds_lite.data.tabular.transformation._selecting import SelectingTransformer
from safeds_lite.data.tabular.typing import ColumnType
from safeds_lite.data.tabular.typing._floats import Floats


class TargetEncoder(SelectingTransformer, OnePassTransformer):
    """A step of a model that replaces each category by the mean target of its rows.

    The mean of few rows is drawn toward that of all, and a new or missing value gets about that. No training row's own
    target reaches its encoding. With more than two classes, each of the ten commonest gets a column, `name_class`.

    Parameters
    ----------
    selector
        The name of a column, or a list of names. By default, all columns of text.

    Examples
    --------
    >>> from safeds_lite import LinearRegressor, Table, TabularDataset
    >>> rows = TabularDataset({"shop": ["a", "b"] * 50, "sales": [10, 30] * 50}, "sales")
    >>> model = LinearRegressor().with_preprocessing(TargetEncoder()).fit(rows)
    >>> round(model.predict(Table({"shop": ["b"]})).target[0])
    30
    """

    @property
    def required_names(self) -> list[str]:
        """The encoded columns."""
        return list(self._require_learned()["own"]["types"])

    @property
    def sources(self) -> Mapping[str, str]:
        """The column that each mean is about."""
        learned = self._require_learned()["own"]
        return {name + suffix: name for name in learned["types"] for suffix in learned["suffixes"]}

    def apply_in_model(self, features: Features) -> Features:
        learned = self._require_learned()["own"]
        frame = as_trained(features.table, {"schema": learned["types"], "columns": learned["types"]})
        means = {name: learned["means"][name][look_up(frame[name], known)] for name, known in learned["values"].items()}
        return _with_means(features, means, learned["suffixes"])

    def _suits(self, column_type: ColumnType) -> bool:
        return self.selector is not None or column_type == ColumnType.string()

    def _learn_with_output(self, features: Features, rows: TrainingRows | None) -> tuple[Learned, Features]:
        if rows is None:
            self._refuse_without_target()
        selected, target = self._select(features.table), Target.of(rows)
        types, values, means, outputs = schema_of(selected), {}, {}, {}
        for name in types:
            values[name] = find_categories(name, column := selected[name])
            means[name], outputs[name] = cross_fit_means(look_up(column, values[name]), len(values[name]), target)
        own = {"types": types, "values": values, "means": means, "suffixes": target.suffixes}
        return {"schema": features.table.schema, "own": own}, _with_means(features, outputs, target.suffixes)


def _with_means(features: Features, means: dict[str, Floats], suffixes: list[str]) -> Features:
    if not means:
        return features
    added = pd.DataFrame(
        np.hstack([*means.values()]), columns=[name + end for name in means for end in suffixes], copy=False
    )
    table = (
        with_columns(features.table, added)
        if suffixes == [""]
        else with_exchanged_columns(features.table, means, added)
    )
    return replace(features, table=table)
