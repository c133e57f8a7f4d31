from typing import Any

import pyarrow as pa

from safeds_lite.data.tabular.containers import Column, Table


class Prediction(Table):
    """What `predict` returns: a table of all input columns, plus the predicted target.

    Its own type keeps predicted labels from being mistaken for true ones. Table methods on it return plain tables.
    """

    def __init__(self, table: Table, target_name: str, feature_names: list[str], positive_class: Any = None) -> None:
        self._columns = table._columns
        self._target_name = target_name
        self._feature_names = list(feature_names)
        self._positive_class = positive_class

    @staticmethod
    def _of(
        rows: Table, target_name: str, predicted: pa.Array, feature_names: list[str], positive_class: Any
    ) -> "Prediction":
        """Put the predicted target last, in place of any true one."""
        arrays = {name: array for name, array in rows._arrays().items() if name != target_name}
        return Prediction(
            Table._from_arrays(arrays | {target_name: predicted}), target_name, feature_names, positive_class
        )

    @property
    def target(self) -> Column:
        """The predicted values."""
        return self.get_column(self._target_name)

    @property
    def features(self) -> Table:
        """The columns that the model read."""
        return self.select_columns(self._feature_names)

    @property
    def extras(self) -> Table:
        """The columns that were only passed through."""
        return self.remove_columns([*self._feature_names, self._target_name])

    @property
    def positive_class(self) -> Any:
        """The model's positive class, or None."""
        return self._positive_class

    def to_table(self) -> Table:
        """Get all columns as a plain table."""
        return Table._from_arrays(self._arrays())
