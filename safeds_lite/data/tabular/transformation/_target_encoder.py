from collections.abc import Mapping

import pandas as pd

from safeds_lite._validation import as_names, check_columns_exist
from safeds_lite.data.labeled._rows import TrainingRows
from safeds_lite.data.labeled._step import Learned
from safeds_lite.data.tabular.containers import Table
from safeds_lite.data.tabular.transformation._categories import find_categories, look_up
from safeds_lite.data.tabular.transformation._conforming import conform
from safeds_lite.data.tabular.transformation._kinds._categories import learn_means
from safeds_lite.data.tabular.transformation._kinds._target import Target
from safeds_lite.data.tabular.transformation._learning_step import LearningStep
from safeds_lite.data.tabular.transformation._output import with_columns, with_exchanged_columns
from safeds_lite.data.tabular.typing import ColumnType, Schema


class TargetEncoder(LearningStep):
    """A step of a model that replaces each category by the mean target of its rows.

    The mean of few rows is drawn toward that of all, and a new or missing value gets about that. No training row's own
    target reaches its encoding. With more than two classes, each of the ten commonest gets a column, `name_class`.

    Parameters
    ----------
    selector
        The name of a column, or a list of names. By default, all columns of text.

    Examples
    --------
    >>> from safeds_lite import LinearRegressor, TabularDataset
    >>> rows = TabularDataset({"shop": ["a", "b"] * 50, "sales": [10, 30] * 50}, "sales")
    >>> model = LinearRegressor().with_preprocessing(TargetEncoder()).fit(rows)
    >>> round(model.predict(Table({"shop": ["b"]})).target[0])
    30
    """

    selector: str | list[str] | None = None

    is_made_from_target = True

    @property
    def required_names(self) -> list[str]:
        """The encoded columns."""
        return list(self._require_learned()["own"]["types"])

    @property
    def sources(self) -> Mapping[str, str]:
        """The column that each mean is about."""
        learned = self._require_learned()["own"]
        return {name + suffix: name for name in learned["types"] for suffix in learned["suffixes"]}

    def learn(self, rows: TrainingRows) -> Learned:
        """Find each category's mean."""
        table, target = rows.features.table, Target.of(rows)
        texts = [name for name, kind in table.schema.items() if kind == ColumnType.string()]
        names = texts if self.selector is None else as_names(self.selector)
        check_columns_exist(names, table.schema)
        frame, values, means = table.to_pandas(), {}, {}
        for name in names:
            values[name] = find_categories(name, frame[name])
            codes = look_up(frame[name], values[name])
            means[name] = learn_means(len(values[name]) + 1, codes, target.values, target.weights)
        types = Schema({name: table.schema[name] for name in names})
        return {"types": types, "values": values, "means": means, "suffixes": target.suffixes}

    def apply(self, table: Table, learned: Learned) -> Table:
        """Replace the categories."""
        frame = conform(table, learned["types"]).to_pandas()
        encoded = {
            name + suffix: column
            for name, values in learned["values"].items()
            for suffix, column in zip(
                learned["suffixes"], learned["means"][name][look_up(frame[name], values)].T, strict=True
            )
        }
        if learned["suffixes"] == [""] or not encoded:
            return with_columns(table, pd.DataFrame(encoded))
        return with_exchanged_columns(table, learned["types"], pd.DataFrame(encoded))
