"""Statistics of one column. Missing values are left out unless a function says otherwise."""

import math
from collections.abc import Collection
from typing import Any

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc

from safeds_lite._validation import quote, warn
from safeds_lite.data.tabular.containers._columns import Arrays, check_same_length
from safeds_lite.data.tabular.containers._equality import as_keys, check_comparable
from safeds_lite.data.tabular.containers._rows import sort
from safeds_lite.data.tabular.query._formats import write_iso
from safeds_lite.data.tabular.typing import ColumnType
from safeds_lite.data.tabular.typing._conversion import convert, first_true, normalize, to_floats, to_text
from safeds_lite.exceptions import ColumnTypeError, MissingValuesError, NonNumericColumnError

_SUMMARY = ["min", "max", "mean", "median", "standard deviation", "missing value ratio", "stability", "idness"]


def extremes(array: pa.ChunkedArray, name: str) -> tuple[Any, Any]:
    """Find the least and the greatest value."""
    check_comparable(array, name)
    if _suits_numpy(array):
        values = array.to_numpy()
        return np.fmin.reduce(values).item(), np.fmax.reduce(values).item()
    # Arrow has no such kernel for durations.
    ordered = array.cast(pa.int64()) if pa.types.is_duration(array.type) else array
    least, greatest = (value.cast(array.type).as_py() for value in pc.min_max(ordered).values())
    return least, greatest


def mean(array: pa.ChunkedArray, name: str) -> float | None:
    """Compute the arithmetic mean."""
    _check_numeric(array, name, "mean")
    result: float | None = pc.mean(array).as_py()
    return result


def median(array: pa.ChunkedArray, name: str) -> float | None:
    """Compute the middle value, or the mean of the two in the middle."""
    _check_numeric(array, name, "median")
    result: float | None = pc.quantile(array, interpolation="midpoint")[0].as_py()
    return result


def variance(array: pa.ChunkedArray, name: str) -> float | None:
    """Compute the sample variance."""
    _check_numeric(array, name, "variance")
    # Measured from the least value, a constant has no variance at all, and large integers keep their last digits.
    least = pa.scalar(extremes(array, name)[0], array.type)
    wide = pa.float64() if pa.types.is_floating(array.type) else pa.uint64()
    distances = pc.subtract(array.cast(wide, safe=False), least.cast(wide, safe=False))
    result: float | None = pc.variance(distances.cast(pa.float64(), safe=False), ddof=1).as_py()
    return result


def standard_deviation(array: pa.ChunkedArray, name: str) -> float | None:
    """Compute the sample standard deviation."""
    _check_numeric(array, name, "standard deviation")
    squared = variance(array, name)
    return None if squared is None else math.sqrt(squared)


def missing_value_ratio(array: pa.ChunkedArray) -> float:
    """Compute the share of missing values, which is 1 without rows."""
    return _share(array.null_count, len(array))


def distinct(array: pa.ChunkedArray, name: str, *, ignore_missing_values: bool) -> pa.Array:
    """Get each value once, in order of appearance."""
    keys = as_keys(array, name)
    values = pa.array(pd.unique(keys.to_numpy()), from_pandas=True) if _suits_numpy(keys) else keys.unique()
    return values.drop_null() if ignore_missing_values else values


def frequencies(array: pa.ChunkedArray, name: str, *, ignore_missing_values: bool) -> tuple[pa.Array, pa.Array]:
    """Get each value once, in order of appearance, and how often it occurs."""
    values, counts = as_keys(array, name).value_counts().flatten()
    if ignore_missing_values and values.null_count:
        return values.drop_null(), counts.filter(values.is_valid())
    return values, counts


def count_values(array: pa.ChunkedArray, name: str) -> Arrays:
    """Count each value, the most frequent first."""
    values, counts = map(normalize, frequencies(array, name, ignore_missing_values=False))
    counted = {name: convert(values, array.type, name), _unused_name("count", [name]): counts}
    return sort(counted, counts, name, descending=True)


def modes(array: pa.ChunkedArray, name: str, *, ignore_missing_values: bool) -> pa.Array:
    """Find the most frequent values, in ascending order."""
    values, counts = frequencies(array, name, ignore_missing_values=ignore_missing_values)
    commonest = values.filter(pc.equal(counts, pc.max(counts)))
    return commonest.take(pc.array_sort_indices(commonest, null_placement="at_start"))


def stability_and_idness(array: pa.ChunkedArray, name: str) -> tuple[float, float]:
    """Compute the share of the most frequent value among those present, and the distinct values per row."""
    _, counts = frequencies(array, name, ignore_missing_values=True)
    return (
        _share(pc.max(counts).as_py(), len(array) - array.null_count),
        _share(len(counts) + bool(array.null_count), len(array)),
    )


def correlation(*columns: tuple[str, pa.ChunkedArray]) -> float:
    """Compute Pearson's correlation of two named arrays."""
    for name, array in columns:
        _check_numeric(array, name, "correlation")
    check_same_length(columns)
    for name, array in columns:
        if array.null_count:
            raise MissingValuesError(
                f"A correlation needs every value, but {quote(name)} lacks {array.null_count:,}, first in row "
                f"{first_true(array.is_null())}. Call remove_rows_with_missing_values on the table first."
            )
    scaled = []
    for name, array in columns:
        least, greatest = extremes(array, name)
        if least == greatest or not math.isfinite(greatest - least):
            warn(f"The correlation is undefined, because {quote(name)} is constant or not finite.", RuntimeWarning)
            return math.nan
        scaled.append(to_floats(array) / (greatest - least))  # so that squares neither overflow nor vanish
    for values in scaled:
        values -= values.mean()
    first, second = scaled
    return float(np.clip(first @ second / math.sqrt((first @ first) * (second @ second)), -1, 1))


def summarize(arrays: Arrays) -> Arrays:
    """Describe each column by eight statistics: as floats if it is numeric, and otherwise as text."""
    if not arrays:
        return {}
    summaries = {name: normalize(_summarize(array, name)) for name, array in arrays.items()}
    return {_unused_name("statistic", arrays): normalize(pa.array(_SUMMARY)), **summaries}


def _unused_name(name: str, taken: Collection[str]) -> str:
    while name in taken:
        name += "_"
    return name


def _summarize(array: pa.ChunkedArray, name: str) -> pa.Array:
    try:
        bounds, shares = extremes(array, name), stability_and_idness(array, name)
        ratios: list[float | None] = [missing_value_ratio(array), *shares]
    except ColumnTypeError:  # one column of lists should not keep the others from being described
        bounds, ratios = (None, None), [missing_value_ratio(array), None, None]
    if pa.types.is_timestamp(array.type):
        bounds = write_iso(pa.chunked_array([bounds], array.type), separator=" ").to_pylist()
    is_numeric = ColumnType(array.type).is_numeric
    moments = [compute(array, name) if is_numeric else None for compute in (mean, median, standard_deviation)]
    values = [*bounds, *moments, *ratios]
    if is_numeric or pa.types.is_null(array.type):
        return pa.array(np.array(values, float))
    return pa.array(map(to_text, values))


def _suits_numpy(array: pa.ChunkedArray) -> bool:
    """Tell whether numpy, whose kernels are quicker, holds an array exactly: it has NaN for floats only."""
    column_type = ColumnType(array.type)
    return array.null_count < len(array) and (column_type.is_float or (column_type.is_int and array.null_count == 0))


def _share(part: int, whole: int) -> float:
    return part / whole if whole else 1.0


def _check_numeric(array: pa.ChunkedArray, name: str, statistic: str) -> None:
    if not ColumnType(array.type).is_numeric:
        raise NonNumericColumnError(
            f"A {statistic} needs numbers, but the column {quote(name)} is of type {ColumnType(array.type)}. "
            "Cast it first, as in column.transform(lambda cell: cell.cast(ColumnType.float64()))."
        )
