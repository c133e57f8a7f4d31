"""What makes a table pass for a data frame, and a column for a series, in other libraries."""

from abc import ABC, abstractmethod
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, NoReturn, Self

import numpy as np
import pandas as pd
from numpy.typing import DTypeLike, NDArray

from safeds_lite._validation import no_attribute
from safeds_lite.data.tabular.containers._exchange import to_numpy, to_pandas
from safeds_lite.data.tabular.typing._arrow import frame_to_arrow, to_arrow
from safeds_lite.exceptions import ArgumentValueError

_PANDAS_NAMES = {
    "columns": "column_names",
    "describe": "summarize_statistics()",
    "drop": "remove_columns(names)",
    "dropna": "remove_rows_with_missing_values()",
    "dtypes": "schema",
    "fillna": "a SimpleImputer",
    "group_by": "aggregate(...)",
    "groupby": "aggregate(...)",
    "head": "slice_rows(length=5)",
    "merge": "join(...)",
    "sort_values": "sort_rows_by_column(name)",
    "values": "to_numpy()",
}


class FrameProtocol:
    """The hooks that other libraries look for. They are not meant for your own code.

    scikit-learn keeps column names through `permutation_importance` only for what has `iloc`, and then also expects
    `loc`, `take` and `copy`. All that they hand out is a copy.
    """

    # Without this, Python would iterate by calling `table[0]`.
    __iter__ = None

    _frame: pd.DataFrame

    @property
    def shape(self) -> tuple[int, int]:
        """The number of rows and of columns."""
        return self._frame.shape

    @property
    def iloc(self) -> Any:
        """For scikit-learn: index a pandas copy by position."""
        return _Indexer(self._frame, "iloc")

    @property
    def loc(self) -> Any:
        """For scikit-learn: index a pandas copy by name."""
        return _Indexer(self._frame, "loc")

    def copy(self) -> pd.DataFrame:
        """For scikit-learn: get a DataFrame that it can write to. A Table itself never needs copying."""
        return to_pandas(self._frame)

    if not TYPE_CHECKING:  # A type checker would take any attribute to exist.

        def __getattr__(self, name: str) -> NoReturn:
            raise no_attribute(self, name, _PANDAS_NAMES)

    def __array__(self, dtype: DTypeLike | None = None, copy: bool | None = None) -> NDArray[Any]:
        _refuse_view(copy)
        return np.asarray(to_numpy(self._frame), dtype)

    def __arrow_c_stream__(self, requested_schema: object = None) -> object:
        return frame_to_arrow(self._frame).__arrow_c_stream__(requested_schema)

    def __narwhals_dataframe__(self) -> object:
        import narwhals

        return narwhals.from_native(frame_to_arrow(self._frame))._compliant_frame  # noqa: SLF001


class SeriesProtocol(ABC):
    """The same for a column.

    LightGBM takes a target only through narwhals. scikit-learn would then index it through narwhals too, and hand out
    Arrow arrays, were it not for `iloc` and `take`.
    """

    _series: pd.Series

    @abstractmethod
    def to_numpy(self) -> NDArray[Any]:
        """Copy the values into an array."""

    @abstractmethod
    def __getitem__(self, index: Any) -> Any: ...

    @property
    def shape(self) -> tuple[int]:
        """The number of rows."""
        return (len(self._series),)

    @property
    def iloc(self) -> Self:
        """For scikit-learn: this column, which is indexed by position."""
        return self

    def take(self, indices: Any, axis: int = 0) -> Any:
        """For scikit-learn: get rows as a Column.

        Parameters
        ----------
        indices
            The positions to get.
        axis
            Ignored, as a column has only rows.

        Examples
        --------
        >>> from safeds_lite import Column
        >>> Column("a", [10, 20, 30]).take([2, 0]).to_list()
        [30, 10]
        """
        return self[indices]

    def __array__(self, dtype: DTypeLike | None = None, copy: bool | None = None) -> NDArray[Any]:
        _refuse_view(copy)
        return np.asarray(self.to_numpy(), dtype)

    def __arrow_c_stream__(self, requested_schema: object = None) -> object:
        return to_arrow(self._series).__arrow_c_stream__(requested_schema)

    def __narwhals_series__(self) -> object:
        import narwhals

        return narwhals.from_native(to_arrow(self._series), series_only=True)._compliant_series  # noqa: SLF001


@dataclass(frozen=True)
class _Indexer:
    """Copies only when indexed, because scikit-learn often asks just whether `iloc` exists."""

    frame: pd.DataFrame
    kind: str

    def __getitem__(self, key: Any) -> Any:
        return getattr(to_pandas(self.frame), self.kind)[key]


def _refuse_view(copy: bool | None) -> None:
    """Raise if numpy asks for the data without a copy."""
    if copy is False:
        raise ArgumentValueError("Tables and columns hand out their data only as a copy. Leave out copy=False.")
