"""The base for a step of your own."""

from abc import abstractmethod
from collections.abc import Mapping
from dataclasses import replace
from typing import ClassVar, NoReturn, Self

import numpy as np
import pandas as pd

from safeds_lite._validation import muted_warnings
from safeds_lite.data.labeled._features import Features
from safeds_lite.data.labeled._rows import TrainingRows
from safeds_lite.data.labeled._step import Learned
from safeds_lite.data.tabular.containers._column import held_by
from safeds_lite.data.tabular.containers._table import Table, as_table, take_rows
from safeds_lite.data.tabular.transformation._base import LearningTransformer
from safeds_lite.data.tabular.transformation._conforming import check_text_is_as_written
from safeds_lite.exceptions import ArgumentTypeError, LengthMismatchError


class LearningStep(LearningTransformer):
    """A step that learns from a model's training rows, which have the target, the weights, groups and times.

    Subclass it, annotate its hyperparameters, and write `learn` and `apply`. It is then immutable, is fitted anew in
    every fold, and is searched, exported and saved with its model.

    Set `is_made_from_target = True` if its output is, as a mean of the target is. Each training row then gets its
    values from what was learned without it, so that the estimator does not find a row's answer among its features.

    Examples
    --------
    >>> from safeds_lite import LinearRegressor, TabularDataset
    >>> class BestColumn(LearningStep):
    ...     def learn(self, rows):
    ...         return {"name": rows.features.table.to_pandas().corrwith(pd.Series(rows.target)).abs().idxmax()}
    ...
    ...     def apply(self, table, learned):
    ...         return table.select_columns(learned["name"])
    >>> rows = TabularDataset({"noise": [1, 0, 0, 1], "size": [1, 2, 3, 4], "price": [2, 4, 6, 8]}, "price")
    >>> LinearRegressor().with_preprocessing(BestColumn()).fit(rows).get_coefficients()["feature"].to_list()
    ['size']
    """

    is_made_from_target: ClassVar[bool] = False

    @abstractmethod
    def learn(self, rows: TrainingRows) -> Learned:
        """Give all that `apply` needs, by name.

        Parameters
        ----------
        rows
            The training rows. Their columns are `rows.features.table`.

        Returns
        -------
        learned
            To be saved, its values are numbers, text, lists, dictionaries, arrays, Series, tables or estimators.

        Examples
        --------
        >>> def learn(self, rows):
        ...     return {"mean": rows.features.table["size"].mean()}
        """

    @abstractmethod
    def apply(self, table: Table, learned: Learned) -> Table | pd.DataFrame:
        """Give the new columns, and those that stay, with each row in its place.

        Parameters
        ----------
        table
            Training rows or new ones, without the target. Sparse columns are in it only if there are no others.
        learned
            What `learn` gave.

        Examples
        --------
        >>> def apply(self, table, learned):
        ...     return table.add_computed_column("is_large", lambda row: row["size"] > learned["mean"])
        """

    @property
    def required_names(self) -> list[str] | None:
        """None, as it may need any column."""
        return None

    def fit_in_model(self, rows: TrainingRows) -> tuple[Self, TrainingRows]:
        rows = rows.with_features(_with_a_table(rows.features))
        table = rows.features.table
        fitted = self._with(_learned={"schema": table.schema, "own": self._checked_learn(rows)})
        output = self._cross_fitted(rows) if self.is_made_from_target else fitted.transform(table)
        return fitted, rows.with_features(replace(rows.features, table=output))

    def apply_in_model(self, features: Features) -> Features:
        features = _with_a_table(features)
        return replace(features, table=self.transform(features.table))

    def _cross_fitted(self, rows: TrainingRows) -> Table:
        folds = rows.cross_fitting_folds()
        with muted_warnings():
            first, *others = (
                self._apply(take_rows(rows.features.table, scored), {"own": self._checked_learn(rows.take(seen))})
                for seen, scored in folds
            )
        order = np.concatenate([fold.scored for fold in folds]).argsort()
        return take_rows(first.add_tables_as_rows(others), order)

    def _checked_learn(self, rows: TrainingRows) -> Learned:
        learned: object = self.learn(rows)
        if not isinstance(learned, Mapping):
            raise ArgumentTypeError(
                f'{type(self).__name__}.learn must return a dictionary, such as {{"mean": 2.5}}, but gave a '
                f"{type(learned).__name__}."
            )
        return dict(learned)

    def _learn(self, table: Table) -> NoReturn:
        self._refuse_without_target()

    def _apply(self, table: Table, learned: Learned) -> Table:
        check_text_is_as_written(held_by(table))
        output = as_table(self.apply(table, learned["own"]))
        if output.column_count and output.row_count != table.row_count:
            raise LengthMismatchError(
                f"{type(self).__name__}.apply turned {table.row_count:,} rows into {output.row_count:,}. It must keep "
                "each row in its place."
            )
        return output


def _with_a_table(features: Features) -> Features:
    """Sparse columns pass the step by, unless there are no others."""
    return features if features.table.column_count else Features(features.to_table())
