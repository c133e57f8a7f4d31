"""Values as the floats that numpy computes with."""

from typing import TypeAlias

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from safeds_lite.data.tabular.typing._arrow import from_arrow, to_arrow
from safeds_lite.data.tabular.typing._column_type import arrow_type_of, type_of

Floats: TypeAlias = NDArray[np.float64]


def to_floats(values: pd.Series) -> Floats:
    """Read numbers or booleans as floats, with NaN for missing values. The result may be a read-only view."""
    return (
        values.to_numpy(np.float64)
        if isinstance(values.dtype, np.dtype)
        else values.to_numpy(np.float64, na_value=np.nan)
    )


def exceeds(integers: pd.Series, limit: int) -> bool:
    """Tell whether some integer lies beyond ±`limit`."""
    numbers = (integers if isinstance(integers.dtype, np.dtype) else integers.dropna()).to_numpy()
    return max(-int(numbers.min(initial=0)), int(numbers.max(initial=0))) > limit


def to_seconds(values: pd.Series) -> Floats:
    """Read datetimes, times or durations as seconds since their zero, with NaN for missing values."""
    ticks = to_floats(from_arrow(to_arrow(values).cast("int64"), copy=False))
    return ticks / (1e9 if arrow_type_of(type_of(values)).unit == "ns" else 1e6)
