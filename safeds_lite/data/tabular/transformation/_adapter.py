"""Any of our transformers as one of scikit-learn's."""

import re
from dataclasses import replace
from itertools import pairwise
from typing import ClassVar, Literal, Self

import numpy as np
import pandas as pd
from numpy.typing import NDArray
from scipy.sparse import csr_array
from sklearn.base import BaseEstimator, OneToOneFeatureMixin, TransformerMixin, is_classifier
from sklearn.utils import Tags, get_tags
from sklearn.utils.metaestimators import available_if
from sklearn.utils.validation import check_consistent_length, check_is_fitted

from safeds_lite._docs import documented
from safeds_lite._estimators import ArrayInput, Native, picks_by_name
from safeds_lite.data.labeled._features import Features, is_sparse
from safeds_lite.data.labeled._labels import check_complete, encode
from safeds_lite.data.labeled._rows import Learner, TrainingRows, rows_from_arrays
from safeds_lite.data.labeled._step import learned_by
from safeds_lite.data.labeled.containers._tabular_dataset import features_from_array
from safeds_lite.data.tabular.containers import Column, Table
from safeds_lite.data.tabular.containers._column import as_series
from safeds_lite.data.tabular.transformation._base import (
    InvertibleTableTransformer,
    OnePassTransformer,
    TableTransformer,
)
from safeds_lite.data.tabular.transformation._frames import to_sklearn_frame
from safeds_lite.data.tabular.transformation._matrices import names_of_non_numbers, to_sparse_matrix
from safeds_lite.data.tabular.transformation._sklearn_input import (
    expect_names,
    has_names,
    named_by_position,
    read_features,
)
from safeds_lite.exceptions import DatasetMissesDataError

_TEXTS = {
    "X": "A DataFrame, Table, array, list of rows or sparse matrix.",
    "y": "The target, if there is one. A target of several columns is not used.",
    "groups": """
        Each row's group, such as its patient. What a row gets from the target is then learned from other groups only.
    """,
}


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

    # With metadata routing it gets the groups unasked, as `GroupKFold` does, since ignoring them would leak.
    __metadata_request__fit: ClassVar = {"groups": True}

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

    @documented(_TEXTS)
    def fit(self, X: ArrayInput, y: ArrayInput = None, groups: ArrayInput = None) -> Self:
        """Learn from the training rows.

        Parameters
        ----------
        X
            $X
        y
            $y
        groups
            $groups

        Examples
        --------
        >>> from safeds_lite.sklearn import AutoPreprocessor
        >>> AutoPreprocessor().fit([[1, "red"], [3, "blue"]]).n_features_in_
        2
        """
        self._fit(X, y, groups)
        return self

    @documented(_TEXTS)
    def fit_transform(self, X: ArrayInput, y: ArrayInput = None, groups: ArrayInput = None) -> ArrayInput:
        """Learn from the training rows, and give them as the next step is to be fitted on them.

        Unlike `fit(X, y).transform(X)`, this does not leak the target: where a column is made from `y`, each row's
        value is learned from other rows.

        Parameters
        ----------
        X
            $X
        y
            $y
        groups
            $groups

        Examples
        --------
        >>> from safeds_lite.sklearn import AutoPreprocessor
        >>> AutoPreprocessor().fit_transform([[1, "red"], [3, "blue"]]).tolist()
        [[-1.0, 0.0, 1.0], [1.0, 1.0, 0.0]]
        """
        return self._output(X, self._fit(X, y, groups))

    def transform(self, X: ArrayInput) -> ArrayInput:
        """Transform rows. A DataFrame gives a DataFrame with the same index, and an array an array.

        Parameters
        ----------
        X
            Rows with every column of fitting. Named columns may come in any order, and further ones are dropped.

        Examples
        --------
        >>> from safeds_lite.sklearn import AutoPreprocessor
        >>> AutoPreprocessor().fit([[1], [3]]).transform([[4]]).tolist()
        [[2.0]]
        """
        check_is_fitted(self, "transformer_")
        return self._output(X, self.transformer_.apply_in_model(self._read(X)))

    @available_if(lambda self: isinstance(self.transformer, InvertibleTableTransformer))  # type: ignore[untyped-decorator]
    def inverse_transform(self, X: ArrayInput) -> ArrayInput:
        """Undo `transform`, and give the columns in their original order.

        Parameters
        ----------
        X
            Rows as `transform` gave them.

        Examples
        --------
        >>> from safeds_lite import RangeScaler
        >>> RangeScaler().to_sklearn().fit([[0], [10]]).inverse_transform([[0.5]]).tolist()
        [[5.0]]
        """
        check_is_fitted(self, "transformer_")
        features = features_from_array(X) if has_names(X) else named_by_position(X, self._output_names())
        restored = self.transformer_.inverse_transform(features.to_table())  # type: ignore[attr-defined]
        return _in_the_form_of(X, restored.select_columns([*self.schema_, *self.sparse_names_]))

    def get_feature_names_out(self, input_features: ArrayInput = None) -> NDArray[np.object_]:
        """Get the names of the output columns.

        Parameters
        ----------
        input_features
            Names for the columns of an array, in place of x0, x1 and so on.

        Examples
        --------
        >>> from safeds_lite.sklearn import AutoPreprocessor
        >>> AutoPreprocessor().fit([[1, "red"], [3, "blue"]]).get_feature_names_out(["size", "color"]).tolist()
        ['size', 'color__blue', 'color__red']
        """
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

    def _fit(self, X: ArrayInput, y: ArrayInput, groups: ArrayInput) -> Features:
        features, transformer = read_features(self, X, reset=True), self.transformer
        if not features.row_count:
            raise DatasetMissesDataError(
                f"{type(transformer).__name__} cannot learn from 0 rows. Fit it on at least one."
            )
        self.schema_, self.sparse_names_ = features.table.schema, features.sparse_names
        # Most transformers never read the target, and so must not mind what it is.
        may_read_target = (
            isinstance(transformer, OnePassTransformer)
            or type(transformer).fit_in_model is not TableTransformer.fit_in_model
        )
        if not may_read_target or y is None or np.asarray(y).shape[1:] not in ((), (1,)):
            self.transformer_, output = transformer._fit_features(features, None)  # noqa: SLF001
            return output
        rows = replace(_training_rows(features, y, groups, self.has_classes), learner=self.learner)
        self.transformer_, rows = transformer.fit_in_model(rows)
        return rows.features

    def _read(self, X: ArrayInput) -> Features:
        if isinstance(X, Features):
            return X
        if not hasattr(self, "schema_"):
            return features_from_array(X)
        # scikit-learn labels the output by position, so the columns must come in the order of fitting.
        return read_features(self, X, reset=False).select(self.schema_.column_names, self.sparse_names_)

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
            adapter.schema_ = learned["schema"]
            expect_names(adapter, adapter.schema_.column_names)
    return adapter


def _training_rows(features: Features, y: ArrayInput, groups: ArrayInput, has_classes: bool | None) -> TrainingRows:
    rows = rows_from_arrays(features, y if isinstance(y, pd.Series) else np.asarray(y).ravel(), has_classes)
    check_consistent_length(range(features.row_count), range(rows.row_count), groups)
    if groups is None:
        return rows
    check_complete(values := as_series(groups, "groups"), "groups")
    return replace(rows, groups=encode(values).codes)


def _in_the_form_of(X: ArrayInput, table: Table) -> pd.DataFrame | NDArray[np.generic]:
    frame = to_sklearn_frame(table)
    if isinstance(X, pd.DataFrame):
        return frame.set_axis(X.index)
    return frame if has_names(X) else frame.to_numpy(copy=True)
