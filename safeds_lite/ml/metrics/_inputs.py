"""Reads whatever users pass to a metric, and refuses what would give a wrong number."""

from collections.abc import Iterable
from dataclasses import replace
from typing import TypedDict, TypeGuard

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from safeds_lite._threads import map_columns
from safeds_lite._validation import calling_module, quote, quote_all
from safeds_lite.data.labeled._given import GivenColumns
from safeds_lite.data.labeled._labels import (
    Label,
    Labels,
    are_comparable,
    check_complete,
    check_one_spelling,
    encode,
    find_class,
    first_fraction,
    read_numbers,
    read_weights,
    spelling,
)
from safeds_lite.data.labeled.containers import Prediction, TabularDataset
from safeds_lite.data.labeled.containers._tabular_dataset import contents_of
from safeds_lite.data.tabular.containers import Column, Table
from safeds_lite.data.tabular.containers._column import as_series
from safeds_lite.data.tabular.containers._table import as_table
from safeds_lite.data.tabular.typing._floats import Floats
from safeds_lite.exceptions import (
    ArgumentTypeError,
    ArgumentValueError,
    DatasetMissesDataError,
    LabelError,
    LabelTypeError,
    LengthMismatchError,
)
from safeds_lite.ml.metrics._outcome import ClassOutcome, NumberOutcome

Values = Column | TabularDataset | Table | Iterable[object]

_TEXTS_WORTH_A_THREAD = 200_000
_NUMBERS_WORTH_A_THREAD = 3_000_000
_ROWS_THAT_MUST_OVERLAP = 20


class _Rows(TypedDict):
    weights: Floats | None
    groups: Labels | None


def read_label_outcome(
    predicted: Values, expected: Values, positive_class: Label, weights: Values | None, groups: Values | None = None
) -> ClassOutcome:
    """Read predicted and expected labels."""
    columns = _read_pair(predicted, expected, "predicted")
    for column, what in zip(columns, ("predicted", "expected"), strict=True):
        check_complete(column, what)
    predicted_labels, expected_labels = map_columns(encode, columns, in_threads=is_worth_threads(columns[0]))
    check_are_classes(expected_labels)
    if (fraction := first_fraction(predicted_labels)) is not None:
        raise LabelError(
            f"predicted has values such as {fraction}, which are scores and not labels. Compare them with a threshold "
            "first; ClassificationMetrics.best_threshold finds one."
        )
    check_one_spelling(expected_labels.classes, "expected")
    check_one_spelling(predicted_labels.classes, "predicted")
    check_labels_match(
        predicted_labels.classes, expected_labels.classes, must_overlap=len(columns[0]) >= _ROWS_THAT_MUST_OVERLAP
    )
    rows = _read_rows(expected, len(columns[1]), weights, groups)
    outcome = ClassOutcome(expected_labels, predicted_labels, **rows, columns=_given_columns(expected))
    return replace(outcome, named_positive_class=_positive_class(positive_class, outcome, predicted, expected))


def read_score_outcome(
    scores: Values, expected: Values, positive_class: Label, weights: Values | None, groups: Values | None = None
) -> ClassOutcome:
    """Read expected labels beside the scores of the positive class, or beside a table of scores by class."""
    if isinstance(scores, Prediction | TabularDataset):
        raise ArgumentTypeError("This needs scores, but got labels. Pass model.predict_probabilities(...) instead.")
    by_name = dict(as_table(scores).to_pandas()) if is_multi_column(scores) else None
    first, expected_column = _read_pair(next(iter(by_name.values())) if by_name else scores, expected, "scores")
    check_complete(expected_column, "expected")
    labels = encode(expected_column)
    check_are_classes(labels)
    check_one_spelling(labels.classes, "expected")
    outcome = ClassOutcome(
        labels, **_read_rows(expected, len(labels), weights, groups), columns=_given_columns(expected)
    )
    outcome = outcome.about(_positive_class(positive_class, outcome, expected))
    if by_name is None:
        return replace(outcome, scores={outcome.require_positive_class(): read_numbers(first, "scores")})
    wanted = [label for label in {*labels.classes, outcome.positive_class} if label is not None]
    if absent := [label for label in wanted if str(label) not in by_name]:
        raise LabelError(
            f"The scores have the columns {quote_all(by_name)}, but none for the class {quote(absent[0])}."
        )
    return replace(outcome, scores={label: read_numbers(by_name[str(label)], "scores") for label in wanted})


def read_number_outcome(
    predicted: Values, expected: Values, weights: Values | None, groups: Values | None = None
) -> NumberOutcome:
    """Read predicted and expected numbers."""
    predicted_column, expected_column = _read_pair(predicted, expected, "predicted")
    return NumberOutcome(
        read_numbers(expected_column, "expected"),
        read_numbers(predicted_column, "predicted"),
        **_read_rows(expected, len(expected_column), weights, groups),
    )


def read_multi_label(
    predicted: Values, expected: Values, weights: Values | None
) -> tuple[list[str], dict[str, Floats]]:
    """Read two tables of 0/1 columns, matched by name, as the names and scikit-learn's arguments."""
    if not (is_multi_column(predicted) and is_multi_column(expected)):
        raise ArgumentTypeError(
            "Pass one column on each side, such as table.get_column(name), or for several labels a row, two tables."
        )
    tables = {"y_pred": as_table(predicted), "y_true": as_table(expected)}
    names = tables["y_true"].column_names
    if unmatched := sorted({*names} ^ {*tables["y_pred"].column_names}):
        raise LabelError(f"predicted and expected need the same columns, but only one has {quote_all(unmatched)}.")
    _check_lengths(tables["y_pred"].row_count, tables["y_true"].row_count, "predicted")
    row_weights = _read_rows(None, tables["y_true"].row_count, weights, None)["weights"]
    arguments = {} if row_weights is None else {"sample_weight": row_weights}
    for key, table in tables.items():
        arguments[key] = np.column_stack([_read_indicator(name, table[name].to_pandas()) for name in names])
    return names, arguments


def is_worth_threads(labels: pd.Series | NDArray[np.generic]) -> bool:
    """Tell whether two such columns are read sooner side by side."""
    return len(labels) >= (_TEXTS_WORTH_A_THREAD if labels.dtype.kind in "OU" else _NUMBERS_WORTH_A_THREAD)


def is_multi_column(values: object) -> TypeGuard[Table | pd.DataFrame]:
    """Tell a plain table of several columns from a single column of values."""
    return isinstance(values, Table | pd.DataFrame) and not isinstance(values, Prediction) and values.shape[1] > 1


def check_are_classes(expected: Labels) -> None:
    """Raise if the expected values are measurements."""
    if (fraction := first_fraction(expected)) is not None:
        raise LabelError(
            f"expected has values such as {fraction}, which are not class labels. The order of arguments is "
            "(predicted, expected). For measurements, use RegressionMetrics."
        )


def check_labels_match(predicted: list[Label], expected: list[Label], *, must_overlap: bool) -> None:
    """Raise where labels that mean the same would count as different."""
    if not are_comparable(predicted[0], expected[0]):
        raise LabelTypeError(
            f"The predicted labels are of type {type(predicted[0]).__name__} ({quote_all(predicted)}), but the "
            f"expected ones of type {type(expected[0]).__name__} ({quote_all(expected)}). Convert one side."
        )
    if isinstance(expected[0], str):
        for side, other in [(predicted, expected), (expected, predicted)]:
            by_spelling = {spelling(label): label for label in other}
            for label in set(side).difference(other):
                if spelling(label) in by_spelling:
                    raise LabelError(
                        f"One side has the label {quote(label)} where the other has "
                        f"{quote(by_spelling[spelling(label)])}. Spell them the same way."
                    )
    if must_overlap and min(len(predicted), len(expected)) > 1 and set(predicted).isdisjoint(expected):
        raise LabelError(
            f"The predicted labels are {quote_all(predicted)}, but the expected ones {quote_all(expected)}. "
            "Name the classes the same way on both sides."
        )


def _positive_class(given: Label, outcome: ClassOutcome, *sources: object) -> Label:
    carried = {source.positive_class for source in sources if isinstance(source, Prediction | TabularDataset)} - {None}
    if given is not None and given not in carried:
        return find_class(given, outcome.classes, may_be_absent=True)
    if given is None and len(carried) > 1:
        raise LabelError(f"The two sides name different positive classes, {quote_all(carried)}. Pass positive_class.")
    return next(iter(carried), None) if given is None else given


def _read_pair(first: Values, expected: Values, first_name: str) -> tuple[pd.Series, pd.Series]:
    # make_scorer passes two plain arrays, so only the caller tells its order from a user's.
    if calling_module() == "sklearn.metrics._scorer" and not isinstance(expected, Column):
        raise ArgumentTypeError(
            "make_scorer passes (expected, predicted), but this function takes (predicted, expected). "
            "Use a scorer such as ClassifierMetric.F2_SCORE.to_sklearn(positive_class) instead."
        )
    if isinstance(expected, Prediction) and not isinstance(first, Prediction):
        raise ArgumentTypeError(f"expected is a Prediction. The order of arguments is ({first_name}, expected).")
    columns = _read_column(first, first_name), _read_column(expected, "expected")
    _check_lengths(len(columns[0]), len(columns[1]), first_name)
    return columns


def _read_column(values: Values, what: str) -> pd.Series:
    if isinstance(values, TabularDataset | Prediction):
        return values.target.to_pandas()
    if isinstance(values, Table | pd.DataFrame):
        if values.shape[1] != 1:
            raise ArgumentTypeError(f"{what} has {values.shape[1]} columns. Pass the one to score: table[name].")
        return as_table(values).to_pandas().iloc[:, 0]
    return as_series(values, what)


def _check_lengths(row_count: int, expected_count: int, what: str) -> None:
    if row_count != expected_count:
        raise LengthMismatchError(
            f"{what} has {row_count:,} values, but expected has {expected_count:,}. Pass both for the same rows."
        )
    if expected_count == 0:
        raise DatasetMissesDataError("There are no rows to score. Pass at least one.")


def _read_rows(expected: object, row_count: int, weights: Values | None, groups: Values | None) -> _Rows:
    """Read weights and groups from the arguments, or else from the dataset of expected values."""
    rows: _Rows = {"weights": None, "groups": None}
    if isinstance(expected, TabularDataset):
        rows = {"weights": contents_of(expected).weights, "groups": contents_of(expected).groups}
    if weights is not None:
        rows["weights"] = read_weights(_read_column(weights, "weights"), "weights")
    if groups is not None:
        column = _read_column(groups, "groups")
        check_complete(column, "groups")
        rows["groups"] = encode(column)
    for what, values in [("weights", rows["weights"]), ("groups", rows["groups"])]:
        if values is not None:
            _check_lengths(len(values), row_count, what)
    return rows


def _given_columns(expected: object) -> GivenColumns | None:
    return contents_of(expected).given if isinstance(expected, TabularDataset) else None


def _read_indicator(name: str, column: pd.Series) -> Floats:
    values = read_numbers(column, f"The label {quote(name)}")
    if (others := values[(values != 0) & (values != 1)]).size:
        raise ArgumentValueError(
            f"Column {quote(name)} has the value {others[0]}. Tables of labels hold only 0 and 1, or booleans."
        )
    return values.astype(bool)
