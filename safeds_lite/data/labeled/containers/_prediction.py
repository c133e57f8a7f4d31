from typing import NoReturn

from safeds_lite.data.labeled._labels import Label
from safeds_lite.data.tabular.containers import Column, Table
from safeds_lite.data.tabular.containers._column import held_by
from safeds_lite.data.tabular.containers._frames import side_by_side
from safeds_lite.data.tabular.containers._table import mark_predicted, wrap_frame
from safeds_lite.exceptions import ArgumentTypeError


class Prediction(Table):
    """What `predict` returns: a table of all input columns, plus the predicted target.

    Table methods on it return plain tables. The predicted column stays marked in them, and in pandas, so that it is
    never scored as if it were the truth.

    Parameters
    ----------
    table
        All columns.
    target_name
        The predicted one.
    feature_names
        Those that the model read.
    positive_class
        The model's positive class, or None.

    Examples
    --------
    >>> Prediction(Table({"size": [9], "kind": ["cow"]}), "kind", ["size"]).target.to_list()
    ['cow']
    """

    def __init__(self, table: Table, target_name: str, feature_names: list[str], positive_class: Label = None) -> None:
        super().__init__(mark_predicted(table, target_name))
        self._target_name = target_name
        self._feature_names = list(feature_names)
        self._positive_class = positive_class

    @property
    def target(self) -> Column:
        """The predicted values."""
        return self.get_column(self._target_name)

    @property
    def features(self) -> Table:
        """The columns that the model read."""
        return self.select_columns([name for name in self._feature_names if name in self])

    @property
    def extras(self) -> Table:
        """The columns that were only passed through."""
        return self.remove_columns([*self._feature_names, self._target_name], ignore_unknown_names=True)

    @property
    def positive_class(self) -> Label:
        """The model's positive class, or None."""
        return self._positive_class

    def to_table(self) -> Table:
        """Get all columns as a plain table."""
        return Table(self)

    def __array__(self, dtype: object = None, copy: bool | None = None) -> NoReturn:
        raise ArgumentTypeError(
            "A Prediction has all input columns too. For the predicted values, pass prediction.target; for all "
            "columns, prediction.to_table()."
        )


def with_predicted(
    rows: Table, predicted: Column, feature_names: list[str], positive_class: Label, details: Table | None = None
) -> Prediction:
    """Put the predicted target last, in place of any true one, and after it any details, such as probabilities."""
    stale = [name for name in [predicted.name, *([] if details is None else details.column_names)] if name in rows]
    others = rows.remove_columns(stale) if stale else rows
    if details is None:
        return Prediction(others.add_columns(predicted), predicted.name, feature_names, positive_class)
    table = wrap_frame(side_by_side([held_by(each) for each in (others, predicted, details)]))
    return Prediction(table, predicted.name, feature_names, positive_class)
