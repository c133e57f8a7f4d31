"""A table in the form in which it is handed to scikit-learn."""

import pandas as pd

from safeds_lite.data.tabular.containers import Table
from safeds_lite.data.tabular.containers._column import wrap_series
from safeds_lite.data.tabular.transformation._conforming import check_text_is_as_written
from safeds_lite.data.tabular.typing._floats import to_floats


def to_sklearn_frame(data: Table | pd.DataFrame) -> pd.DataFrame:
    """Copy a table into numpy types and pandas' `str`, with NaN for gaps, because `pd.NA` breaks scikit-learn."""
    # An estimator with copy=False writes to its input, even where pandas has marked it as read-only.
    frame = (data.to_pandas() if isinstance(data, Table) else data).copy()
    check_text_is_as_written(frame)
    for name, dtype in frame.dtypes.items():
        if dtype == "object" or getattr(dtype, "na_value", None) is pd.NA:
            frame[name] = to_floats(frame[name]) if dtype.kind in "biu" else wrap_series(frame[name], "").to_numpy()
    return frame
