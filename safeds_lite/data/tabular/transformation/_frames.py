"""Tables and estimators in the form in which they are handed to scikit-learn."""

from typing import Any

import numpy as np
import pandas as pd
import pyarrow as pa

from safeds_lite.data.tabular.containers import Table


def to_sklearn_frame(table: Table) -> pd.DataFrame:
    """Copy a table into numpy types and pandas' `str`, with NaN for gaps, because `pd.NA` breaks scikit-learn."""
    columns = {name: _to_values(array) for name, array in table._arrays().items()}
    return pd.DataFrame(columns, index=pd.RangeIndex(table.row_count), copy=True)


def seeded_clone(estimator: Any, seed: int = 0) -> Any:
    """Make an unfitted copy in which every `random_state` that was None is the seed."""
    from sklearn.base import clone

    cloned = clone(estimator)
    unseeded = [name for name, value in cloned.get_params().items() if name.endswith("random_state") and value is None]
    return cloned.set_params(**dict.fromkeys(unseeded, seed))


def _to_values(array: pa.ChunkedArray) -> object:
    if array.type == pa.large_string():
        return pd.array(array, dtype="str")
    if pa.types.is_timestamp(array.type):
        return array.to_pandas().array
    if array.type == pa.null() or (array.type == pa.bool_() and array.null_count):
        array = array.cast(pa.float64())
    values = array.to_numpy()
    return np.where(array.is_null(), np.nan, values) if values.dtype == object else values
