"""Reads the rows that users pass to a model, and names the right call for those of another kind."""

from collections.abc import Mapping, Sequence
from dataclasses import asdict

import numpy as np
import pandas as pd

from safeds_lite._validation import quote
from safeds_lite.data.labeled._contents import Contents
from safeds_lite.data.labeled._features import Features, from_sparse, is_sparse
from safeds_lite.data.labeled._labels import Integers
from safeds_lite.data.labeled.containers import TabularDataset
from safeds_lite.data.labeled.containers._tabular_dataset import contents_of
from safeds_lite.data.tabular.containers import Table
from safeds_lite.data.tabular.containers._table import as_table, is_predicted
from safeds_lite.exceptions import ArgumentTypeError, ArgumentValueError, PlainTableError
from safeds_lite.ml._core._fit import Fit
from safeds_lite.ml._core._preparation import check_has_rows
from safeds_lite.ml._core._targets import Target
from safeds_lite.ml.classical._records import Record, from_records
from safeds_lite.ml.evaluation._report import Subject

Rows = Table | TabularDataset | pd.DataFrame
NewRows = Rows | Record | Sequence[Record]


def read_training_set(dataset: object) -> Contents:
    """Raise unless this is a dataset that has rows."""
    if not isinstance(dataset, TabularDataset):
        raise PlainTableError(
            f"This needs a dataset that knows its target, but got a {type(dataset).__name__}. Make one with "
            'table.to_tabular_dataset("target"), or TabularDataset.from_arrays(X, y).'
        )
    check_has_rows(dataset.row_count)
    return contents_of(dataset)


def read_new_rows(rows: NewRows, fit: Fit) -> tuple[Features, Integers | None]:
    """Give all columns of rows to predict for, and where each row stands in the user's table."""
    if isinstance(rows, TabularDataset):
        return contents_of(rows).columns, contents_of(rows).numbers
    if isinstance(rows, Mapping | list | tuple):
        return Features(from_records(rows, fit.predictor.preparation.required)), None
    if isinstance(rows, np.ndarray):
        raise sklearn_style("An array has no column names, so predict(X)", "predict")
    return from_sparse(rows) if is_sparse(rows) else Features(as_table(rows)), None


def read_test_set(rows: Rows, target: Target) -> Contents:
    """Give rows with true targets the roles that the model was fitted with."""
    if not isinstance(rows, TabularDataset):
        table, roles = as_table(rows), asdict(target.roles)
        present = {role: roles[role] for role in ("weight_name", "group_name") if roles[role] in table}
        rows = TabularDataset(table, target.roles.target_name, **present)
    if (name := contents_of(rows).roles.target_name) != target.roles.target_name:
        raise ArgumentValueError(
            f"The model predicts {quote(target.roles.target_name)}, but the target of this dataset is {quote(name)}. "
            "Pass a dataset with the model's target."
        )
    if is_predicted(contents_of(rows).columns.table, name):
        raise ArgumentTypeError(
            "The target of a Prediction, and of any table made from one, is a model's own answer and not the truth. "
            "Pass the test set itself, filtered as you need. If you have put the truth back in pandas, which cannot "
            "tell, first call frame.attrs.clear()."
        )
    return read_training_set(rows)


def read_subject(model_name: str, fit: Fit, test_set: Rows, by: str | None, level: float) -> Subject:
    """Gather what a report is about from the arguments of `evaluate`."""
    column = None if by is None else read_test_set(test_set, fit.target).columns.table.get_column(by)
    return Subject(model_name, fit.target.roles.target_name, level, fit.leaks, column)


def sklearn_style(call: str, method: str) -> ArgumentTypeError:
    """Make the error for a call in scikit-learn's style."""
    return ArgumentTypeError(
        f"{call} is for scikit-learn estimators. Get one with model.to_sklearn(), which also serves as a Pipeline "
        f"step; or call {method}(TabularDataset.from_arrays(X, y))."
    )
