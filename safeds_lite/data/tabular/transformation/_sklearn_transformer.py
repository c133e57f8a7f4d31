"""Any of scikit-learn's transformers as one of ours."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import field
from typing import Any, Self, TypedDict

import numpy as np
import pandas as pd

from safeds_lite._validation import check_names_unique, quote, quote_all
from safeds_lite.data.tabular.containers import Table
from safeds_lite.data.tabular.containers._frames import names_of
from safeds_lite.data.tabular.transformation._base import InvertibleLearningTransformer
from safeds_lite.data.tabular.transformation._conforming import as_trained
from safeds_lite.data.tabular.transformation._frames import seeded_clone, to_sklearn_frame
from safeds_lite.data.tabular.transformation._numbers import check_cell_count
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
    estimator: Any
    names: list[str]  # Of the estimator's output.


class SklearnTransformer(SelectingTransformer, InvertibleLearningTransformer):
    """Runs a copy of a scikit-learn transformer or Pipeline on the selected columns, or on all.

    Output columns with the names of the input take its place, and others are added at the end. It can be inverted if
    the estimator can.

    Parameters
    ----------
    estimator
        The transformer or Pipeline, which is left unchanged. In its copy, every `random_state` that is None is 0.
    selector
        The name of a column, or a list of names. By default, all columns. A text vectorizer needs exactly one.

    Examples
    --------
    >>> from sklearn.preprocessing import MaxAbsScaler
    >>> SklearnTransformer(MaxAbsScaler()).fit_and_transform(Table({"a": [-1, 4]}))[1].to_dict()
    {'a': [-0.25, 1.0]}
    """

    estimator: Any = field(kw_only=False)

    def __post_init__(self) -> None:
        super().__post_init__()
        estimator = self.estimator
        if isinstance(estimator, type) or not all(hasattr(estimator, name) for name in ("get_params", "fit_transform")):
            raise ArgumentTypeError(
                f"estimator must be a scikit-learn transformer, such as PCA(), but is {quote(estimator)}."
            )

    def _suits(self, column_type: ColumnType) -> bool:
        return True

    def _learn(self, table: Table) -> _Learned:
        return self._learn_with_output(table)[0]

    def fit_and_transform(self, table: Table | pd.DataFrame) -> tuple[Self, Table]:
        """Return a fitted copy, and the table as that copy transforms it, running the estimator once."""
        table = self._training_table(table)
        learned, output = self._learn_with_output(table)
        return self._with(_learned=learned), _exchange(table, learned["columns"], learned["names"], output)

    def _learn_with_output(self, table: Table) -> tuple[_Learned, Any]:
        """Not every estimator can name its output, so it takes the output to know the columns."""
        estimator, selected = seeded_clone(self.estimator), self._select(table)
        with _reported_as(LearningError, estimator, "be fitted"):
            output = estimator.fit_transform(_to_input(estimator, selected))
            names = _name_output(estimator, names_of(selected), output)
        check_names_unique([*(name for name in table.column_names if name not in selected), *names])
        return _Learned(schema=table.schema, columns=names_of(selected), estimator=estimator, names=names), output

    def _apply(self, table: Table, learned: _Learned) -> Table:
        estimator, selected = learned["estimator"], as_trained(table, learned)
        with _reported_as(PredictionError, estimator, "transform"):
            output = estimator.transform(_to_input(estimator, selected)) if table.row_count else None
        return _exchange(table, learned["columns"], learned["names"], output)

    def _invert(self, table: Table, learned: _Learned) -> Table:
        estimator = learned["estimator"]
        if not hasattr(estimator, "inverse_transform") or _reads_documents(estimator):
            raise NotInvertibleError(f"{type(estimator).__name__} cannot be undone. Keep the original table instead.")
        values = to_sklearn_frame(table.select_columns(learned["names"])).to_numpy(copy=True)
        with _reported_as(PredictionError, estimator, "be undone"):
            output = estimator.inverse_transform(values) if table.row_count else None
        return _exchange(table, learned["names"], learned["columns"], output)


@contextmanager
def _reported_as(error_class: type[SafeDsError], estimator: Any, action: str) -> Iterator[None]:
    try:
        yield
    except (SafeDsError, Warning):
        raise
    except Exception as error:
        raise error_class(f"{type(estimator).__name__} could not {action}: {error}") from error


def _reads_documents(estimator: Any) -> bool:
    """Text vectorizers take one column. Given a DataFrame, they would silently read its column names."""
    from sklearn.pipeline import Pipeline
    from sklearn.utils import get_tags

    while isinstance(estimator, Pipeline):
        estimator = estimator[0]
    return hasattr(estimator, "__sklearn_tags__") and not get_tags(estimator).input_tags.two_d_array


def _to_input(estimator: Any, selected: pd.DataFrame) -> pd.DataFrame | pd.Series:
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


def _name_output(estimator: Any, input_names: list[str], output: Any) -> list[str]:
    if isinstance(output, pd.DataFrame):
        return [str(name) for name in output.columns]
    try:
        return [str(name) for name in estimator.get_feature_names_out()]
    except AttributeError:
        # A Pipeline has the method even if a step lacks it.
        count = np.shape(output)[1] if np.ndim(output) == 2 else 1
        prefix = type(estimator).__name__.lower()
        return input_names if count == len(input_names) else [f"{prefix}{index}" for index in range(count)]


def _exchange(table: Table, old_names: list[str], new_names: list[str], output: Any) -> Table:
    """Put an estimator's output, which is None for a table without rows, in the place of its input."""
    from scipy.sparse import issparse

    if output is None:
        output = np.empty((0, len(new_names)))
    elif issparse(output):
        check_cell_count(output.shape[0], output.shape[1], output.dtype)
        output = output.toarray(order="F")
    frame = pd.DataFrame(output).reset_index(drop=True)
    if frame.shape != (table.row_count, len(new_names)):
        raise LengthMismatchError(
            f"The estimator must give {table.row_count:,} rows and {len(new_names):,} columns, but gave "
            f"{len(frame):,} and {frame.shape[1]:,}. Use one that keeps each row, and whose columns do not vary."
        )
    frame = Table.from_pandas(frame.set_axis(new_names, axis=1)).to_pandas()
    is_in_place = set(new_names) == set(old_names)
    return with_columns(table, frame) if is_in_place else with_exchanged_columns(table, old_names, frame)
