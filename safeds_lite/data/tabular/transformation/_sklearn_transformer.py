"""Any of scikit-learn's transformers as one of ours."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import field, replace
from typing import NotRequired, TypedDict

import numpy as np
import pandas as pd

from safeds_lite._choice import options_of
from safeds_lite._estimators import ArrayInput, Native, seeded_copy
from safeds_lite._validation import check_names_unique, quote, quote_all
from safeds_lite.data.labeled._features import Features, is_sparse, join_as_sparse
from safeds_lite.data.labeled._rows import TrainingRows
from safeds_lite.data.tabular.containers import Table
from safeds_lite.data.tabular.containers._frames import names_of
from safeds_lite.data.tabular.transformation._base import InvertibleLearningTransformer, OnePassTransformer
from safeds_lite.data.tabular.transformation._codes import made_unique
from safeds_lite.data.tabular.transformation._conforming import as_trained
from safeds_lite.data.tabular.transformation._frames import to_sklearn_frame
from safeds_lite.data.tabular.transformation._matrices import names_of_non_numbers, to_sparse_matrix
from safeds_lite.data.tabular.transformation._output import with_columns, with_exchanged_columns
from safeds_lite.data.tabular.transformation._selecting import SelectingTransformer
from safeds_lite.data.tabular.typing import ColumnType, Schema
from safeds_lite.exceptions import (
    ArgumentTypeError,
    ArgumentValueError,
    LearningError,
    LengthMismatchError,
    NotInvertibleError,
    PredictionError,
    SafeDsError,
)


class _Learned(TypedDict):
    schema: Schema
    columns: list[str]
    estimator: Native
    names: list[str]  # Of the estimator's output.
    sparse_columns: NotRequired[list[str]]  # If it reads these after `columns`, as one sparse matrix.


class SklearnTransformer(SelectingTransformer, OnePassTransformer, InvertibleLearningTransformer):
    """Runs a copy of a scikit-learn transformer or Pipeline on the selected columns, or on all.

    Output columns with the names of the input take its place, and others are added at the end. It can be inverted if
    the estimator can.

    As a step of a model, the estimator gets the target, so `SelectKBest` and `TargetEncoder` work. Where it has folds
    of its own, they keep to the dataset's groups and time. Sparse input and output stay sparse there.

    Parameters
    ----------
    estimator
        The transformer or Pipeline, which is left unchanged. In its copy, every `random_state` that is None is 0.
    selector
        The name of a column, or a list of names. By default, all columns. A text vectorizer needs exactly one.

    Notes
    -----
    The estimator gets a DataFrame with numpy types, `str` for text and NaN for gaps. A text vectorizer gets the one
    selected column, with empty text for gaps. In a model, a word that is also the name of a column becomes `word#2`.

    No training row is encoded from its own target, or from that of a copy that an oversampler made. A regressor's whole
    numbers are taken for amounts, and not for classes. If the dataset has groups or a time, the `cv` of an encoder or
    of a selector such as `RFECV` is replaced by up to five folds that keep to them.

    Row weights go to `RFE`, `SelectFromModel` and any other step that reads the target and has `sample_weight`. For
    `RFECV`, `SequentialFeatureSelector` and a `ColumnTransformer`, request them through scikit-learn's metadata
    routing. `SelectKBest` and `TargetEncoder` take none.

    Examples
    --------
    >>> from sklearn.preprocessing import MaxAbsScaler
    >>> SklearnTransformer(MaxAbsScaler()).fit_and_transform(Table({"a": [-1, 4]}))[1].to_dict()
    {'a': [-0.25, 1.0]}
    """

    estimator: Native = field(kw_only=False)

    def __post_init__(self) -> None:
        super().__post_init__()
        for estimator in options_of(self.estimator):
            transforms = hasattr(estimator, "fit_transform") or hasattr(estimator, "transform")
            if isinstance(estimator, type) or not (hasattr(estimator, "get_params") and transforms):
                raise ArgumentTypeError(
                    f"estimator must be a scikit-learn transformer, such as PCA(), but is {quote(estimator)}."
                )

    def _suits(self, column_type: ColumnType) -> bool:
        return True

    @property
    def sources(self) -> dict[str, str] | None:
        """The column behind all outputs if it reads only one, and else None."""
        learned = self._require_learned()
        is_single = len(learned["columns"]) == 1 and "sparse_columns" not in learned
        return dict.fromkeys(learned["names"], learned["columns"][0]) if is_single else None

    def apply_in_model(self, features: Features) -> Features:
        learned = self._require_learned()
        estimator, names = learned["estimator"], learned["columns"]
        if "sparse_columns" in learned:
            X = to_sparse_matrix(features.select(names, tuple(learned["sparse_columns"])), allow_gaps=True)
            features = Features(features.table.select_columns(names)) if names else Features(Table({}))
        else:
            features = self._with_required_columns(features)
            X = _to_input(estimator, as_trained(features.table, learned))
        with _reported_as(PredictionError, estimator, "transform"):
            output = estimator.transform(X) if X.shape[0] else None
        return _exchange(features, names, learned["names"], output)

    def _learn_with_output(self, features: Features, rows: TrainingRows | None) -> tuple[_Learned, Features]:
        """Not every estimator can name its output, so it takes the output to know the columns."""
        from safeds_lite.data.tabular.transformation._supervision import fit_transform

        estimator, sparse_names = seeded_copy(self.estimator), []
        if features.sparse is not None and self.selector is None and _takes_sparse(estimator, features):
            X = to_sparse_matrix(features, allow_gaps=True)
            names, sparse_names = features.table.column_names, list(features.sparse_names)
            features = Features(features.table)
        else:
            features = Features(features.to_table()) if self._reads_sparse(features) else features
            selected = self._select(features.table)
            X, names = _to_input(estimator, selected), names_of(selected)
        with _reported_as(LearningError, estimator, "be fitted"):
            output = fit_transform(estimator, X, rows)
            new_names = _name_output(estimator, [*names, *sparse_names], output, was_unnamed=bool(sparse_names))
        replaced = set(names)
        kept = [name for name in features.column_names if name not in replaced]
        if rows is not None and is_sparse(output):
            new_names = made_unique(new_names, set(kept))  # Any word may turn up in a text.
        check_names_unique([*kept, *new_names])
        learned = _Learned(schema=features.table.schema, columns=names, estimator=estimator, names=new_names)
        if sparse_names:
            learned["sparse_columns"] = sparse_names
        return learned, _exchange(features, names, new_names, output)

    def _invert(self, table: Table, learned: _Learned) -> Table:
        estimator = learned["estimator"]
        if not hasattr(estimator, "inverse_transform") or _reads_documents(estimator):
            raise NotInvertibleError(f"{type(estimator).__name__} cannot be undone. Keep the original table instead.")
        values = to_sklearn_frame(table.select_columns(learned["names"])).to_numpy(copy=True)
        with _reported_as(PredictionError, estimator, "be undone"):
            output = estimator.inverse_transform(values) if table.row_count else None
        return _exchange(Features(table), learned["names"], learned["columns"], output).to_table()


@contextmanager
def _reported_as(error_class: type[SafeDsError], estimator: Native, action: str) -> Iterator[None]:
    try:
        yield
    except (SafeDsError, Warning):
        raise
    except Exception as error:
        raise error_class(f"{type(estimator).__name__} could not {action}: {error}") from error


def _reads_documents(estimator: Native) -> bool:
    """Text vectorizers take one column. Given a DataFrame, they would silently read its column names."""
    from sklearn.pipeline import Pipeline
    from sklearn.utils import get_tags

    while isinstance(estimator, Pipeline):
        estimator = estimator[0]
    return hasattr(estimator, "__sklearn_tags__") and not get_tags(estimator).input_tags.two_d_array


def _to_input(estimator: Native, selected: pd.DataFrame) -> pd.DataFrame | pd.Series:
    frame = to_sklearn_frame(selected)
    if not _reads_documents(estimator):
        return frame
    if frame.shape[1] != 1:
        raise ArgumentValueError(
            f"{type(estimator).__name__} reads one column, but got {quote_all(frame.columns)}. "
            "Name one as the selector."
        )
    column = frame.iloc[:, 0]
    return column.fillna("") if column.dtype == "str" else column


def _name_output(estimator: Native, input_names: list[str], output: ArrayInput, *, was_unnamed: bool) -> list[str]:
    if isinstance(output, pd.DataFrame):
        return [str(name) for name in output.columns]
    try:
        return [str(name) for name in estimator.get_feature_names_out(input_names if was_unnamed else None)]
    except AttributeError:
        # A Pipeline has the method even if a step lacks it.
        count = np.shape(output)[1] if np.ndim(output) == 2 else 1
        prefix = type(estimator).__name__.lower()
        return input_names if count == len(input_names) else [f"{prefix}{index}" for index in range(count)]


def _takes_sparse(estimator: Native, features: Features) -> bool:
    from sklearn.utils import get_tags

    has_tags = hasattr(estimator, "__sklearn_tags__")
    return has_tags and get_tags(estimator).input_tags.sparse and not names_of_non_numbers(features.table)


def _exchange(features: Features, old_names: list[str], new_names: list[str], output: ArrayInput) -> Features:
    """Put an estimator's output, which is None for a table without rows, in the place of its input."""
    table = features.table
    output = np.empty((0, len(new_names))) if output is None else output
    frame = output if is_sparse(output) else pd.DataFrame(output).reset_index(drop=True)
    row_count = table.row_count if table.column_count else frame.shape[0]
    if frame.shape != (row_count, len(new_names)):
        raise LengthMismatchError(
            f"The estimator must give {row_count:,} rows and {len(new_names):,} columns, but gave "
            f"{frame.shape[0]:,} and {frame.shape[1]:,}. Use one that keeps each row, and whose columns do not vary."
        )
    if is_sparse(output):
        matrix = join_as_sparse(features.sparse, output)
        return Features(table.remove_columns(old_names), matrix, (*features.sparse_names, *new_names))
    frame = Table.from_pandas(frame.set_axis(new_names, axis=1)).to_pandas()
    is_in_place = set(new_names) == set(old_names)
    changed = with_columns(table, frame) if is_in_place else with_exchanged_columns(table, old_names, frame)
    return replace(features, table=changed)
