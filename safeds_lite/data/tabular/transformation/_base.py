"""What all transformers share."""

from __future__ import annotations

from abc import abstractmethod
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, Any, NoReturn, Self

from safeds_lite._choice import check_is_settled
from safeds_lite.data.labeled._features import Features
from safeds_lite.data.labeled._rows import TrainingRows
from safeds_lite.data.labeled._step import Learned, Step
from safeds_lite.data.tabular.containers._table import Table, as_table
from safeds_lite.data.tabular.typing import Schema
from safeds_lite.exceptions import ArgumentTypeError, DatasetMissesDataError, NotFittedError

if TYPE_CHECKING:
    import pandas as pd

    from safeds_lite.data.tabular.transformation._adapter import TransformerAdapter


class TableTransformer(Step):
    """Learns a change from one table, and applies it to any table with those columns. DataFrames work as tables.

    For one of your own that learns something, subclass `LearningStep`. One that learns nothing only needs `fit` and
    `transform`.

    Examples
    --------
    >>> class FirstColumn(TableTransformer):
    ...     def fit(self, table):
    ...         return self
    ...
    ...     def transform(self, table):
    ...         return table.select_columns(table.column_names[:1])
    >>> FirstColumn().fit_and_transform(Table({"a": [1], "b": [2]}))[1].to_dict()
    {'a': [1]}
    """

    @property
    def is_fitted(self) -> bool:
        """Whether this transformer is ready to transform."""
        return self._learned is not None

    @property
    def required_names(self) -> list[str] | None:
        """The training columns that `transform` cannot do without, or None if it may need any.

        Columns that are left out or only passed through are not among them.

        Raises
        ------
        NotFittedError
            If the transformer is not fitted.

        Examples
        --------
        >>> from safeds_lite import StandardScaler
        >>> StandardScaler().fit(Table({"age": [20, 40], "city": ["Oslo", "Rome"]})).required_names
        ['age']
        """
        return None

    @abstractmethod
    def fit(self, table: Table | pd.DataFrame) -> Self:
        """Learn from a table, and return a fitted copy. This transformer stays as it is.

        Parameters
        ----------
        table
            The training rows.

        Examples
        --------
        >>> from safeds_lite import RangeScaler
        >>> RangeScaler().fit(Table({"a": [10, 20]})).is_fitted
        True
        """

    @abstractmethod
    def transform(self, table: Table | pd.DataFrame) -> Table:
        """Apply what was learned, and return a new table.

        Parameters
        ----------
        table
            Any rows that have the columns in `required_names`, in any order. They get their training types.

        Raises
        ------
        NotFittedError
            If the transformer is not fitted.
        ColumnNotFoundError
            If a required column is not there.
        ColumnTypeError
            If a value does not fit the type that its column had in training.

        Examples
        --------
        >>> from safeds_lite import RangeScaler
        >>> RangeScaler().fit(Table({"a": [10, 20]})).transform(Table({"a": [15]})).to_dict()
        {'a': [0.5]}
        """

    def fit_and_transform(self, table: Table | pd.DataFrame) -> tuple[Self, Table]:
        """Return a fitted copy, and the table as that copy transforms it.

        Parameters
        ----------
        table
            The training rows.

        Examples
        --------
        >>> from safeds_lite import RangeScaler
        >>> scaler, scaled = RangeScaler().fit_and_transform(Table({"a": [10, 20]}))
        >>> scaled.to_dict()
        {'a': [0.0, 1.0]}
        """
        table = as_table(table)
        fitted = self.fit(table)
        return fitted, fitted.transform(table)

    def to_sklearn(self) -> TransformerAdapter:
        """Get a step for scikit-learn's `Pipeline` and `ColumnTransformer`, which is fitted if this transformer is.

        The step has `set_output`, `get_feature_names_out` and, if this transformer has one, `inverse_transform`. A
        DataFrame gives a DataFrame. An array gives an array, and a selector knows its columns as x0, x1 and so on. To
        search over transformers, vary the step's parameter `transformer`.

        Examples
        --------
        >>> from safeds_lite import RangeScaler
        >>> RangeScaler().to_sklearn().fit_transform([[10], [20]]).tolist()
        [[0.0], [1.0]]
        """
        from safeds_lite.data.tabular.transformation._adapter import adapt

        check_is_settled(self, type(self).__name__)
        return adapt(self)

    def save(self, path: str | Path) -> None:
        """Write this transformer to one file, for `load_transformer`.

        The file holds the column names and types, the statistics and the known categories. That of a
        `KNearestNeighborsImputer` also holds the training rows.

        Parameters
        ----------
        path
            Where to write. A file that is there is replaced.

        Examples
        --------
        >>> from tempfile import TemporaryDirectory
        >>> from safeds_lite import RangeScaler, load_transformer
        >>> scaler = RangeScaler().fit(Table({"a": [10, 20]}))
        >>> with TemporaryDirectory() as folder:
        ...     scaler.save(Path(folder, "range.transformer"))
        ...     load_transformer(Path(folder, "range.transformer")) == scaler
        True
        """
        from safeds_lite.ml.persistence import save

        save(self, path)

    def fit_in_model(self, rows: TrainingRows) -> tuple[Self, TrainingRows]:
        fitted, features = self._fit_features(rows.features, rows)
        return fitted, rows.with_features(features)

    def apply_in_model(self, features: Features) -> Features:
        features = self._with_required_columns(features)
        is_all_sparse = features.sparse is not None and not features.table.column_count
        return features if is_all_sparse else replace(features, table=self.transform(features.table))

    def _fit_features(self, features: Features, rows: TrainingRows | None) -> tuple[Self, Features]:
        """Do what `fit_and_transform` does, but leave sparse what can be. Without a target, `rows` is None."""
        if features.sparse is not None and self._reads_sparse(features):
            features = Features(features.to_table())
        if not features.table.column_count:
            return self._with(_learned={"schema": Schema({}), "columns": {}}), features
        fitted, table = self.fit_and_transform(features.table)
        return fitted, replace(features, table=table)

    def _with_required_columns(self, features: Features) -> Features:
        """Make the sparse columns dense if the transformer may need one of them."""
        if features.sparse is None:
            return features
        names = self.required_names
        return (
            Features(features.to_table())
            if names is None or any(name not in features.table for name in names)
            else features
        )

    def _reads_sparse(self, features: Features) -> bool:
        return True

    def _refuse_sklearn(self) -> NoReturn:
        raise ArgumentTypeError(
            f"{type(self).__name__} is fitted on one table, without a target, and is no scikit-learn estimator. "
            "For fit(X, y), Pipeline and ColumnTransformer, use transformer.to_sklearn()."
        )

    def __hash__(self) -> int:
        return hash((super().__hash__(), (self._learned or {}).get("schema")))

    def __sklearn_clone__(self) -> Self:
        return self

    def __sklearn_tags__(self) -> NoReturn:
        self._refuse_sklearn()


class InvertibleTableTransformer(TableTransformer):
    """A transformer whose change can be undone with `inverse_transform`, as that of a scaler or an encoder can.

    Examples
    --------
    >>> from safeds_lite import Discretizer, StandardScaler
    >>> [isinstance(each, InvertibleTableTransformer) for each in (StandardScaler(), Discretizer())]
    [True, False]
    """

    @abstractmethod
    def inverse_transform(self, transformed_table: Table | pd.DataFrame) -> Table:
        """Undo the change, as far as it kept the information.

        Parameters
        ----------
        transformed_table
            Rows with the columns that `transform` gives.

        Examples
        --------
        >>> from safeds_lite import RangeScaler
        >>> RangeScaler().fit(Table({"a": [10, 20]})).inverse_transform(Table({"a": [0.5]})).to_dict()
        {'a': [15.0]}
        """


class LearningTransformer(TableTransformer):
    """Checks the arguments, and keeps what `_learn` returns for `_apply`."""

    @property
    def required_names(self) -> list[str] | None:
        return list(self._require_learned()["columns"])

    def fit(self, table: Table | pd.DataFrame, *target: object, **named_target: object) -> Self:
        """Learn from a table, and return a fitted copy. This transformer stays as it is.

        Parameters
        ----------
        table
            The training rows.
        *target, **named_target
            Always refused. For scikit-learn's `fit(X, y)`, use `to_sklearn()`.

        Raises
        ------
        DatasetMissesDataError
            If the table has no rows.

        Examples
        --------
        >>> from safeds_lite import RangeScaler
        >>> RangeScaler().fit(Table({"a": [10, 20]})).is_fitted
        True
        """
        if target or named_target:
            self._refuse_sklearn()
        return self._with(_learned=self._learn(self._training_table(table)))

    def transform(self, table: Table | pd.DataFrame) -> Table:
        learned = self._require_learned()
        return self._apply(as_table(table), learned)

    @abstractmethod
    def _learn(self, table: Table) -> Learned: ...

    @abstractmethod
    def _apply(self, table: Table, learned: Any) -> Table: ...

    def _training_table(self, data: Table | pd.DataFrame) -> Table:
        check_is_settled(self, type(self).__name__)
        table = as_table(data)
        if table.row_count == 0:
            raise DatasetMissesDataError(f"{type(self).__name__} cannot learn from 0 rows. Fit it on at least one.")
        return table

    def _refuse_without_target(self) -> NoReturn:
        raise ArgumentTypeError(
            f"{type(self).__name__} learns from the target too. Make it a step: model.with_preprocessing({self!r})."
        )

    def _require_learned(self) -> Learned:
        if self._learned is None:
            raise NotFittedError(f"This {type(self).__name__} is not fitted. Use the transformer that fit returns.")
        return self._learned


class OnePassTransformer(LearningTransformer):
    """Gets its output for the training rows while it learns, and so need not read them again. That may be sparse.

    A subclass writes `_learn_with_output` and `apply_in_model`.
    """

    def fit_and_transform(self, table: Table | pd.DataFrame) -> tuple[Self, Table]:
        fitted, features = self._fit_features(Features(self._training_table(table)), None)
        return fitted, features.to_table()

    @abstractmethod
    def _learn_with_output(self, features: Features, rows: TrainingRows | None) -> tuple[Learned, Features]: ...

    def _fit_features(self, features: Features, rows: TrainingRows | None) -> tuple[Self, Features]:
        learned, output = self._learn_with_output(features, rows)
        return self._with(_learned=learned), output

    def _learn(self, table: Table) -> Learned:
        return self._learn_with_output(Features(table), None)[0]

    def _apply(self, table: Table, learned: Learned) -> Table:
        return self.apply_in_model(Features(table)).to_table()


class InvertibleLearningTransformer(LearningTransformer, InvertibleTableTransformer):
    """Also hands what was learned to `_invert`."""

    def inverse_transform(self, transformed_table: Table | pd.DataFrame) -> Table:
        learned = self._require_learned()
        return self._invert(as_table(transformed_table), learned)

    @abstractmethod
    def _invert(self, table: Table, learned: Any) -> Table: ...
