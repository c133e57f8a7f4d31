"""Dates and times: a trend, and their place in the year, the week and the day."""

import pandas as pd

from safeds_lite.data.tabular.typing._column_type import DATE, type_of
from safeds_lite.data.tabular.typing._floats import Floats, to_floats, to_seconds

_NEARLY_A_YEAR = pd.Timedelta(days=330)


def time_parts(times: pd.Series) -> dict[str, Floats]:
    """Give each part by its suffix. The trend has none."""
    if type_of(times) == DATE:
        days = to_floats(times.astype("int32[pyarrow]"))
        return {"": days} | {f"__{part}": to_floats(getattr(times.dt, part)) for part in ("month", "day_of_week")}
    parts = ["month", "day_of_week", "hour"] if times.dtype.kind == "M" else []
    return {"": to_seconds(times)} | {f"__{part}": getattr(times.array, part).astype(float) for part in parts}


def training_parts(times: pd.Series) -> dict[str, Floats]:
    """Give the parts, but a constant month for less than a year.

    There the month only repeats the trend, and the two can cancel out until the month starts again at 1.
    """
    parts = time_parts(times)
    if "__month" in parts and times.max() - times.min() < _NEARLY_A_YEAR:
        parts["__month"] = parts["__month"] * 0
    return parts
