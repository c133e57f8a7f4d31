"""Any of our transformers as one of scikit-learn's."""

import re
from typing import Any, Self

import numpy as np
import pandas as pd
from numpy.typing import NDArray
from sklearn.base import BaseEstimator, OneToOneFeatureMixin, TransformerMixin
from sklearn.utils import Tags
from sklearn.utils.metaestimators import available_if
from sklearn.utils.validation import check_is_fitted, validate_data

from safeds_lite._estimators import ArrayInput
from safeds_lite.data.labeled._features import Features
from safeds_lite.data.labeled._rows import rows_from_arrays
from safeds_lite.data.labeled._step import learned_by
from safeds_lite.data.tabular.containers import Column
from safeds_lite.data.tabular.containers._table import Table, as_table
from safeds_lite.data.tabular.transformation._base import InvertibleTableTransformer, TableTransformer
from safeds_lite.data.tabular.transformation._frames import to_sklearn_frame
from safeds_lite.data.tabular.typing import Schema


class TransformerAdapter(TransformerMixin, BaseEstimator):  # type: ignore[misc]
    """A Pipeline step that fits a copy of `transformer`, and holds it as `transformer_`.

    A DataFrame or Table is matched by name and gives a DataFrame. An array gives an array; its columns are named
    x0, x1 and so on. The target goes to the transformers that can read one.

    Parameters
    ----------
    transformer
        Any transformer of this library. To search over transformers, vary this parameter.

    Examples
    --------
    >>> from safeds_lite import OneHotEncoder
    >>> step = OneHotEncoder().to_sklearn().fit(pd.DataFrame({"color": ["red", "blue"]}))
    >>> step.get_feature_names_out().tolist()
    ['color__red', 'color__blue']
    """

    def __init__(self, transformer: TableTransformer) -> None:
        self.transformer = transformer

    def fit(self, X: ArrayInput, y: ArrayInput = None) -> Self:
        """Fit a copy of the transformer."""
        self._fit(X, y)
        return self

    def fit_transform(self, X: ArrayInput, y: ArrayInput = None) -> ArrayInput:
        """Fit a copy of the transformer, and give the rows for the next step to be fitted on."""
        return _in_the_form_of(X, self._fit(X, y))

    def transform(self, X: ArrayInput) -> ArrayInput:
        """Transform rows."""
        check_is_fitted(self, "transformer_")
        return _in_the_form_of(X, self.transformer_.transform(self._read(X)))

    @available_if(lambda self: isinstance(self.transformer, InvertibleTableTransformer))  # type: ignore[untyped-decorator]
    def inverse_transform(self, X: ArrayInput) -> ArrayInput:
        """Undo `transform`, and give the columns in their original order."""
        check_is_fitted(self, "transformer_")
        table = _to_table(X) if _has_names(X) else _name_columns(np.asarray(X), self._output_names())
        restored = self.transformer_.inverse_transform(table)  # type: ignore[attr-defined]
        return _in_the_form_of(X, restored.select_columns(self.schema_.column_names))

    def get_feature_names_out(self, input_features: ArrayInput = None) -> NDArray[np.object_]:
        """Get the names of the output columns."""
        input_names = OneToOneFeatureMixin.get_feature_names_out(self, input_features)
        names = self._output_names()
        if not hasattr(self, "feature_names_in_"):
            renamed = dict(zip(self.schema_, input_names, strict=True))
            names = [re.sub(r"^x\d+", lambda match: renamed.get(match[0], match[0]), name) for name in names]
        return np.array(names, dtype=object)

    def __sklearn_tags__(self) -> Tags:
        tags = super().__sklearn_tags__()
        tags.input_tags.allow_nan = tags.input_tags.string = True
        return tags

    def _fit(self, X: ArrayInput, y: ArrayInput) -> Table:
        table = self._read_for_fitting(X)
        never_reads_target = type(self.transformer).fit_in_model is TableTransformer.fit_in_model
        if y is None or never_reads_target or np.asarray(y).ndim != 1:
            self.transformer_, transformed = self.transformer.fit_and_transform(table)
            return transformed
        self.transformer_, rows = self.transformer.fit_in_model(rows_from_arrays(Features(table), y))
        return rows.features.to_table()

    def _read_for_fitting(self, X: ArrayInput) -> Table:
        if _has_names(X):
            table = _to_table(X)
            self._expect(table.schema)
        else:
            array = validate_data(self, X, dtype=None, ensure_all_finite=False)
            table = _name_columns(array, [f"x{index}" for index in range(array.shape[1])])
            self.schema_ = table.schema
        return table

    def _expect(self, schema: Schema) -> None:
        self.schema_ = schema
        self.n_features_in_ = len(schema)
        self.feature_names_in_ = np.array(schema.column_names, dtype=object)

    def _read(self, X: ArrayInput) -> Table:
        if not hasattr(self, "schema_"):
            return _to_table(X)
        # scikit-learn labels the output by position, so the columns must come in the order of fitting.
        if _has_names(X) and hasattr(self, "feature_names_in_"):
            return _to_table(X).select_columns(self.schema_.column_names)
        array = validate_data(self, X, dtype=None, ensure_all_finite=False, reset=False)
        return _name_columns(array, self.schema_.column_names)

    def _output_names(self) -> list[str]:
        no_rows = Table.from_columns([Column(name, [], type=kind) for name, kind in self.schema_.items()])
        return self.transformer_.transform(no_rows).column_names


def adapt(transformer: TableTransformer) -> TransformerAdapter:
    """Make an adapter that is fitted if the transformer is."""
    adapter = TransformerAdapter(transformer)
    if transformer.is_fitted:
        adapter.transformer_ = transformer
        # A function has seen no table.
        if learned := learned_by(transformer):
            adapter._expect(learned["schema"])  # noqa: SLF001
    return adapter


def _has_names(X: ArrayInput) -> bool:
    if isinstance(X, pd.DataFrame):
        return all(isinstance(name, str) for name in X.columns)
    return isinstance(X, Table) or (hasattr(X, "__arrow_c_stream__") and hasattr(X, "columns"))


def _to_table(X: ArrayInput) -> Table:
    # To scikit-learn an index is never a feature, even if it has a name.
    return as_table(X.reset_index(drop=True) if isinstance(X, pd.DataFrame) else X)


def _name_columns(array: NDArray[Any], names: list[str]) -> Table:
    return Table.from_pandas(pd.DataFrame(array, columns=names))


def _in_the_form_of(X: ArrayInput, table: Table) -> pd.DataFrame | NDArray[Any]:
    frame = to_sklearn_frame(table)
    if isinstance(X, pd.DataFrame):
        return frame.set_axis(X.index)
    return frame if _has_names(X) else frame.to_numpy(copy=True)
