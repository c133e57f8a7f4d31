"""Statistics of one column. Missing values are left out unless a function says otherwise."""

import math
from typing import Any, Literal

import numpy as np
import pandas as pd
import pyarrow.compute as pc
from numpy.typing import NDArray

from safeds_lite._validation import quote, unused_name, warn
from safeds_lite.data.tabular.containers._equality import check_comparable
from safeds_lite.data.tabular.containers._frames import check_same_length
from safeds_lite.data.tabular.containers._selection import sort
from safeds_lite.data.tabular.typing._arrow import to_list, to_value
from safeds_lite.data.tabular.typing._cast import convert
from safeds_lite.data.tabular.typing._column_type import NULL, STRING, has_order, type_of
from safeds_lite.data.tabular.typing._floats import to_floats, to_numbers
from safeds_lite.data.tabular.typing._values import missing_in, to_text
from safeds_lite.exceptions import MissingValuesError, NonNumericColumnError

_SUMMARY = ["min", "max", "mean", "median", "standard deviation", "missing value ratio", "stability", "idness"]


def extreme(values: pd.Series, which: Literal["min", "max"]) -> object:
    """Find the least or the greatest value, as pandas gives it."""
    check_comparable(values, str(values.name))
    return None if type_of(values) == NULL else getattr(values, which)()


def average(values: pd.Series, which: Literal["mean", "median"]) -> float | None:
    """Compute the mean or the median."""
    if not len(numbers := _present_numbers(values, which)):
        return None
    if which == "median":  # numpy would add the two values in the middle, which may overflow.
        return float(pc.quantile(numbers, interpolation="midpoint")[0].as_py())
    with np.errstate(all="ignore"):
        return float(numbers.mean(dtype=float))


def variance(values: pd.Series, statistic: str = "variance") -> float | None:
    """Compute the sample variance."""
    if len(numbers := _present_numbers(values, statistic)) < 2:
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
    return _share(np.count_nonzero(missing_in(values)), len(values))


def drop_sparse_columns(frame: pd.DataFrame, largest_ratio: float) -> pd.DataFrame:
    """Remove the columns that have a larger share of missing values."""
    is_missing = frame.isna().to_numpy(bool).T
    ratios = (is_missing.any(axis=1) if len(frame) else np.ones(len(is_missing))).astype(float)
    for at in np.flatnonzero(ratios):  # Counting along an axis takes ten times as long.
        ratios[at] = _share(np.count_nonzero(is_missing[at]), len(frame))
    return frame.drop(columns=frame.columns[ratios > largest_ratio])


def distinct_count(values: pd.Series, *, ignore_missing_values: bool) -> int:
    """Count the different values."""
    check_comparable(values, str(values.name))
    return values.nunique(dropna=ignore_missing_values)


def distinct(values: pd.Series, *, ignore_missing_values: bool) -> pd.Series:
    """Get each value once, in order of appearance."""
    check_comparable(values, str(values.name))
    unique: pd.Series = pd.Series(values.unique(), dtype=values.dtype, copy=False)
    return unique.dropna() if ignore_missing_values else unique


def count_values(values: pd.Series) -> pd.DataFrame:
    """Count each value, the most frequent first, and otherwise in order of appearance."""
    check_comparable(values, name := str(values.name))
    codes, found = values.factorize(use_na_sentinel=False)
    counts = pd.Series(np.bincount(codes))
    frame = pd.DataFrame({name: pd.Series(found, dtype=values.dtype), unused_name("count", [name]): counts})
    return sort(frame, counts, name, descending=True)


def modes(values: pd.Series, *, ignore_missing_values: bool) -> pd.Series:
    """Find the most frequent values, in ascending order."""
    found, counts = _frequencies(values, ignore_missing_values=ignore_missing_values)
    commonest = found.array[counts == counts.max(initial=0)]
    return pd.Series(commonest[commonest.argsort(na_position="first")], dtype=values.dtype)


def stability_and_idness(values: pd.Series) -> tuple[float, float]:
    """Compute the share of the most frequent value among those present, and the distinct values per row."""
    _, counts = _frequencies(values, ignore_missing_values=True)
    present = counts.sum()
    return _share(counts.max(initial=0), present), _share(len(counts) + (present < len(values)), len(values))


def correlation(*columns: pd.Series) -> float:
    """Compute Pearson's correlation of two columns."""
    for values in columns:
        check_numeric(values, "correlation")
    check_same_length([(str(values.name), len(values)) for values in columns])
    for values in columns:
        if (is_missing := missing_in(values)).any():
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
    return pd.DataFrame({unused_name("statistic", summaries): _texts(_SUMMARY), **summaries} if summaries else {})


def _present_numbers(values: pd.Series, statistic: str) -> NDArray[Any]:
    check_numeric(values, statistic)
    numbers, is_missing = to_numbers(values), missing_in(values)
    return numbers[~is_missing] if is_missing.any() else numbers


def _frequencies(values: pd.Series, *, ignore_missing_values: bool) -> tuple[pd.Index, NDArray[Any]]:
    """Get each value once, and how often it occurs."""
    check_comparable(values, str(values.name))
    counts = values.value_counts(sort=False, dropna=ignore_missing_values)
    return counts.index, counts.to_numpy(np.int64)


def _summarize(values: pd.Series) -> Any:
    column_type = type_of(values)
    bounds: list[Any] = [None] * 2
    shares: Any = [None] * 2
    if has_order(column_type):  # One column of lists should not keep the others from being described.
        bounds = [extreme(values, "min"), extreme(values, "max")]
        if repr(column_type) == "datetime":
            bounds = to_list(convert(pd.Series(bounds, dtype=values.dtype), STRING))
        else:
            bounds = [to_value(each, column_type) for each in bounds]
        shares = stability_and_idness(values)
    moments: list[float | None] = [None] * 3
    if column_type.is_numeric:
        moments = [average(values, "mean"), average(values, "median"), standard_deviation(values)]
    summary = [*bounds, *moments, missing_value_ratio(values), *shares]
    return np.array(summary, float) if column_type.is_numeric or column_type == NULL else _texts(summary)


def _texts(values: list[Any]) -> Any:
    return pd.array(list(map(to_text, values)), dtype="str")


def _share(part: int | np.integer[Any], whole: int) -> float:
    return float(part / whole) if whole else 1.0


def check_numeric(values: pd.Series, statistic: str) -> None:
    """Raise unless the values are integers or floats."""
    if not type_of(values).is_numeric:
        raise NonNumericColumnError(
            f"A {statistic} needs numbers, but the column {quote(values.name)} is of type {type_of(values)}. "
            "Cast it first, as in column.transform(lambda cell: cell.cast(ColumnType.float64())). For amounts such as "
            f'"$1,200.00", read the file with column_types={{{quote(values.name)}: ColumnType.float64()}}.'
        )
