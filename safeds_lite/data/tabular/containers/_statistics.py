"""Statistics of one column. Missing values are left out unless a function says otherwise."""

import math
from collections.abc import Collection
from typing import Any, Literal

import numpy as np
import pandas as pd

from safeds_lite._validation import quote, warn
from safeds_lite.data.tabular.containers._equality import check_comparable
from safeds_lite.data.tabular.containers._frames import check_same_length
from safeds_lite.data.tabular.containers._rows import sort
from safeds_lite.data.tabular.typing._arrow import run_kernel, to_list
from safeds_lite.data.tabular.typing._cast import convert
from safeds_lite.data.tabular.typing._column_type import NULL, STRING, dtype_of, has_order, type_of
from safeds_lite.data.tabular.typing._floats import to_floats
from safeds_lite.data.tabular.typing._values import to_text
from safeds_lite.exceptions import MissingValuesError, NonNumericColumnError

_SUMMARY = ["min", "max", "mean", "median", "standard deviation", "missing value ratio", "stability", "idness"]


def extreme(values: pd.Series, which: Literal["min", "max"]) -> pd.Series:
    """Find the least or the greatest value, as a column of one row."""
    check_comparable(values, str(values.name))
    found = None if type_of(values) == NULL else getattr(values, which)()
    return pd.Series([None if pd.isna(found) else found], dtype=dtype_of(type_of(values)))


def average(values: pd.Series, which: Literal["mean", "median"]) -> float | None:
    """Compute the mean or the median."""
    check_numeric(values, which)
    with np.errstate(all="ignore"):
        result = float(values.astype(float).mean() if which == "mean" else _median(values))
    return None if math.isnan(result) and values.isna().all() else result


def variance(values: pd.Series, statistic: str = "variance") -> float | None:
    """Compute the sample variance."""
    check_numeric(values, statistic)
    numbers = values.dropna().to_numpy()
    if len(numbers) < 2:
        return None
    # Measured from the least value, a constant has no variance at all, and large integers keep their last digits.
    wide = np.float64 if type_of(values).is_float else np.uint64
    with np.errstate(all="ignore"):
        return float(np.subtract(numbers, numbers.min(), dtype=wide, casting="unsafe").var(ddof=1))


def standard_deviation(values: pd.Series) -> float | None:
    """Compute the sample standard deviation."""
    squared = variance(values, "standard deviation")
    return None if squared is None else math.sqrt(squared)


def missing_value_ratio(values: pd.Series) -> float:
    """Compute the share of missing values, which is 1 without rows."""
    return _share(values.isna().sum(), len(values))


def distinct(values: pd.Series, *, ignore_missing_values: bool) -> pd.Series:
    """Get each value once, in order of appearance."""
    check_comparable(values, str(values.name))
    unique: pd.Series = pd.Series(values.unique(), dtype=values.dtype, copy=False)
    return unique.dropna() if ignore_missing_values else unique


def count_values(values: pd.Series) -> pd.DataFrame:
    """Count each value, the most frequent first."""
    name, (found, counts) = str(values.name), _frequencies(values, ignore_missing_values=False)
    return sort(pd.DataFrame({name: found, _unused_name("count", [name]): counts}), counts, name, descending=True)


def modes(values: pd.Series, *, ignore_missing_values: bool) -> pd.Series:
    """Find the most frequent values, in ascending order."""
    found, counts = _frequencies(values, ignore_missing_values=ignore_missing_values)
    commonest: pd.Series = found[counts == counts.max()]
    return sort(commonest, commonest, str(values.name))


def stability_and_idness(values: pd.Series) -> tuple[float, float]:
    """Compute the share of the most frequent value among those present, and the distinct values per row."""
    _, counts = _frequencies(values, ignore_missing_values=True)
    present_count = counts.sum()
    return _share(counts.max(), present_count), _share(len(counts) + (present_count < len(values)), len(values))


def correlation(*columns: pd.Series) -> float:
    """Compute Pearson's correlation of two columns."""
    for values in columns:
        check_numeric(values, "correlation")
    check_same_length([(str(values.name), len(values)) for values in columns])
    for values in columns:
        if (is_missing := values.isna()).any():
            raise MissingValuesError(
                f"A correlation needs every value, but {quote(values.name)} lacks {is_missing.sum():,}, first in row "
                f"{is_missing.argmax()}. Call remove_rows_with_missing_values on the table first."
            )
    scaled = []
    for values in columns:
        numbers = to_floats(values)
        span = float(numbers.max()) - float(numbers.min()) if len(numbers) else 0
        if not 0 < span < math.inf:
            reason = f"{quote(values.name)} is constant or not finite"
            warn(f"The correlation is undefined, because {reason}.", RuntimeWarning)
            return math.nan
        scaled.append(numbers / span)  # so that squares neither overflow nor vanish
        scaled[-1] -= scaled[-1].mean()
    x, y = scaled  # np.corrcoef would copy both once more.
    return float(np.clip(x @ y / math.sqrt((x @ x) * (y @ y)), -1, 1))


def summarize(frame: pd.DataFrame) -> pd.DataFrame:
    """Describe each column by eight statistics: as floats if it is numeric, and otherwise as text."""
    summaries = {name: _summarize(values) for name, values in frame.items()}
    return pd.DataFrame({_unused_name("statistic", summaries): _texts(_SUMMARY), **summaries} if summaries else {})


def _median(values: pd.Series) -> float:
    # pandas would add the two values in the middle, which may overflow.
    return float(run_kernel("quantile", values, interpolation="midpoint").iloc[0])


def _frequencies(values: pd.Series, *, ignore_missing_values: bool) -> tuple[pd.Series, pd.Series]:
    """Get each value once, in order of appearance, and how often it occurs."""
    check_comparable(values, str(values.name))
    if values.dtype.kind in "biu" and not ignore_missing_values and values.hasnans:
        # For nullable values, pandas would count the missing ones last.
        codes, found = values.factorize(use_na_sentinel=False)
        return pd.Series(found), pd.Series(np.bincount(codes))
    counts = values.value_counts(sort=False, dropna=ignore_missing_values)
    return pd.Series(counts.index, dtype=values.dtype), pd.Series(counts.to_numpy(np.int64))


def _unused_name(name: str, taken: Collection[object]) -> str:
    while name in taken:
        name += "_"
    return name


def _summarize(values: pd.Series) -> pd.Series:
    column_type = type_of(values)
    bounds: list[Any] = [None] * 2
    shares: Any = [None] * 2
    if has_order(column_type):  # One column of lists should not keep the others from being described.
        ends = pd.concat([extreme(values, "min"), extreme(values, "max")], ignore_index=True)
        is_datetime = repr(column_type) == "datetime"
        bounds = to_list(convert(ends, STRING) if is_datetime else ends)
        shares = stability_and_idness(values)
    moments: list[float | None] = [None] * 3
    if column_type.is_numeric:
        moments = [average(values, "mean"), average(values, "median"), standard_deviation(values)]
    summary = [*bounds, *moments, missing_value_ratio(values), *shares]
    return pd.Series(summary, dtype=float) if column_type.is_numeric or column_type == NULL else _texts(summary)


def _texts(values: list[Any]) -> pd.Series:
    return pd.Series(map(to_text, values), dtype=dtype_of(STRING))


def _share(part: int, whole: int) -> float:
    return float(part / whole) if whole else 1.0


def check_numeric(values: pd.Series, statistic: str) -> None:
    """Raise unless the values are integers or floats."""
    if not type_of(values).is_numeric:
        raise NonNumericColumnError(
            f"A {statistic} needs numbers, but the column {quote(values.name)} is of type {type_of(values)}. "
            "Cast it first, as in column.transform(lambda cell: cell.cast(ColumnType.float64()))."
        )
