"""Any of our transformers as one of scikit-learn's."""

import re
from dataclasses import replace
from itertools import pairwise
from typing import Any, Literal, Self

import numpy as np
import pandas as pd
from numpy.typing import NDArray
from scipy.sparse import csr_array
from sklearn.base import BaseEstimator, OneToOneFeatureMixin, TransformerMixin, is_classifier
from sklearn.utils import Tags, get_tags
from sklearn.utils.metaestimators import available_if
from sklearn.utils.validation import check_is_fitted, validate_data

from safeds_lite._estimators import ArrayInput, Native, picks_by_name
from safeds_lite.data.labeled._features import Features, from_sparse, is_sparse
from safeds_lite.data.labeled._rows import Learner, TrainingRows, rows_from_arrays
from safeds_lite.data.labeled._step import learned_by
from safeds_lite.data.labeled.containers._tabular_dataset import features_from_array
from safeds_lite.data.tabular.containers import Column
from safeds_lite.data.tabular.containers._table import Table, as_table
from safeds_lite.data.tabular.transformation._base import InvertibleTableTransformer, TableTransformer
from safeds_lite.data.tabular.transformation._frames import to_sklearn_frame
from safeds_lite.data.tabular.transformation._matrices import names_of_non_numbers, to_sparse_matrix
from safeds_lite.data.tabular.typing import Schema


class TransformerAdapter(TransformerMixin, BaseEstimator):  # type: ignore[misc]
    """A Pipeline step that fits a copy of `transformer`, and holds it as `transformer_`.

    A DataFrame or Table is matched by name and gives a DataFrame. An array gives an array; its columns are named
    x0, x1 and so on, as are those of a sparse matrix. The target goes to the transformers that can read one.

    Parameters
    ----------
    transformer
        Any transformer of this library. To search over transformers, vary this parameter.
    has_classes
        Whether the target is a classifier's. By default, a few different values are taken for classes.
    learner
        "linear" or "trees", if the next step is such a model, which `AutoPreprocessor` then suits its output to.
    sparse_output
        What an output with sparse columns becomes: a "matrix", or for another adapter "features", which keep their
        names. By default it is sparse only if the input is.

    Examples
    --------
    >>> from safeds_lite import OneHotEncoder
    >>> step = OneHotEncoder().to_sklearn().fit(pd.DataFrame({"color": ["red", "blue"]}))
    >>> step.get_feature_names_out().tolist()
    ['color__red', 'color__blue']
    """

    # What an adapter has that was pickled without these.
    has_classes: bool | None = None
    learner: Learner = None
    sparse_output: Literal["matrix", "features"] | None = None
    sparse_names_: tuple[str, ...] = ()

    def __init__(
        self,
        transformer: TableTransformer,
        *,
        has_classes: bool | None = None,
        learner: Learner = None,
        sparse_output: Literal["matrix", "features"] | None = None,
    ) -> None:
        self.transformer = transformer
        self.has_classes = has_classes
        self.learner = learner
        self.sparse_output = sparse_output

    def fit(self, X: ArrayInput, y: ArrayInput = None) -> Self:
        """Fit a copy of the transformer."""
        self._fit(X, y)
        return self

    def fit_transform(self, X: ArrayInput, y: ArrayInput = None) -> ArrayInput:
        """Fit a copy of the transformer, and give the rows for the next step to be fitted on."""
        return self._output(X, self._fit(X, y))

    def transform(self, X: ArrayInput) -> ArrayInput:
        """Transform rows."""
        check_is_fitted(self, "transformer_")
        return self._output(X, self.transformer_.apply_in_model(self._read(X)))

    @available_if(lambda self: isinstance(self.transformer, InvertibleTableTransformer))  # type: ignore[untyped-decorator]
    def inverse_transform(self, X: ArrayInput) -> ArrayInput:
        """Undo `transform`, and give the columns in their original order."""
        check_is_fitted(self, "transformer_")
        table = _to_table(X) if _has_names(X) else _name_columns(np.asarray(X), self._output_names())
        restored = self.transformer_.inverse_transform(table)  # type: ignore[attr-defined]
        return _in_the_form_of(X, restored.select_columns([*self.schema_, *self.sparse_names_]))

    def get_feature_names_out(self, input_features: ArrayInput = None) -> NDArray[np.object_]:
        """Get the names of the output columns."""
        input_names = OneToOneFeatureMixin.get_feature_names_out(self, input_features)
        names = self._output_names()
        if not hasattr(self, "feature_names_in_"):
            renamed = dict(zip([*self.schema_, *self.sparse_names_], input_names, strict=True))
            names = [re.sub(r"^x\d+", lambda match: renamed.get(match[0], match[0]), name) for name in names]
        return np.array(names, dtype=object)

    def __sklearn_tags__(self) -> Tags:
        tags = super().__sklearn_tags__()
        tags.input_tags.allow_nan = tags.input_tags.string = tags.input_tags.sparse = True
        return tags

    def _fit(self, X: ArrayInput, y: ArrayInput) -> Features:
        features = self._read_for_fitting(X)
        if type(self.transformer).fit_in_model is TableTransformer.fit_in_model:
            rows = TrainingRows(features, np.zeros(features.row_count))  # It never reads the target.
        elif y is not None and np.asarray(y).ndim == 1:
            rows = rows_from_arrays(features, y if hasattr(y, "__len__") else np.asarray(y), self.has_classes)
        else:
            self.transformer_, table = self.transformer.fit_and_transform(features.to_table())
            return Features(table)
        self.transformer_, rows = self.transformer.fit_in_model(replace(rows, learner=self.learner))
        return rows.features

    def _read_for_fitting(self, X: ArrayInput) -> Features:
        if isinstance(X, Features) or _has_names(X):
            features = X if isinstance(X, Features) else Features(_to_table(X))
            self._expect(features.table.schema, features.sparse_names)
            return features
        array = validate_data(self, X, accept_sparse="csr", dtype=None, ensure_all_finite=False)
        features = features_from_array(array)
        self.schema_, self.sparse_names_ = features.table.schema, features.sparse_names
        return features

    def _expect(self, schema: Schema, sparse_names: tuple[str, ...] = ()) -> None:
        self.schema_, self.sparse_names_ = schema, sparse_names
        self.feature_names_in_ = np.array([*schema, *sparse_names], dtype=object)
        self.n_features_in_ = len(self.feature_names_in_)

    def _read(self, X: ArrayInput) -> Features:
        if isinstance(X, Features):
            return X
        if not hasattr(self, "schema_"):
            return Features(_to_table(X))
        if _has_names(X) and hasattr(self, "feature_names_in_"):
            features = Features(_to_table(X))
        else:
            array = validate_data(self, X, accept_sparse="csr", dtype=None, ensure_all_finite=False, reset=False)
            names = [*self.schema_, *self.sparse_names_]
            features = (
                replace(from_sparse(array), sparse_names=tuple(names))
                if is_sparse(array)
                else Features(_name_columns(array, names))
            )
        # scikit-learn labels the output by position, so the columns must come in the order of fitting.
        return features.select(self.schema_.column_names, self.sparse_names_)

    def _output(self, X: ArrayInput, features: Features) -> ArrayInput:
        if features.sparse is not None:
            if self.sparse_output == "features":
                return features
            if (self.sparse_output or is_sparse(X)) and not names_of_non_numbers(features.table):
                return to_sparse_matrix(features, allow_gaps=True)
        return _in_the_form_of(X, features.to_table())

    def _output_names(self) -> list[str]:
        no_rows = Table.from_columns([Column(name, [], type=kind) for name, kind in self.schema_.items()])
        matrix = csr_array((0, len(self.sparse_names_))) if self.sparse_names_ else None
        return self.transformer_.apply_in_model(Features(no_rows, matrix, self.sparse_names_)).column_names


def connect(parts: list[Native], learner: Learner) -> None:
    """Tell the adapters of a Pipeline what kind of estimator it ends in, and how to hand on sparse columns."""
    estimator = parts[-1]
    needs_names = picks_by_name(estimator) or hasattr(estimator, "feature_names_in_")
    for step, following in reversed(list(pairwise(parts))):
        if "has_classes" in step.get_params(deep=False):
            step.has_classes, step.learner = is_classifier(estimator), learner if following is estimator else None
        if not isinstance(step, TransformerAdapter):
            continue
        if isinstance(following, TransformerAdapter):
            step.sparse_output = "features"
        elif not needs_names and get_tags(estimator).input_tags.sparse:
            step.sparse_output = "matrix"
        needs_names = True  # This step may have a selector.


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
    return frame if _has_names(X) or isinstance(X, Features) else frame.to_numpy(copy=True)
