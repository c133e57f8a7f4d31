from __future__ import annotations

import zoneinfo
from dataclasses import dataclass, field
from functools import cache
from typing import Any, TypeAlias

import numpy as np
import pandas as pd
import pyarrow as pa

from safeds_lite._validation import did_you_mean, quote
from safeds_lite.data.tabular.typing._spelling import Spelling
from safeds_lite.exceptions import ArgumentTypeError, ArgumentValueError

Dtype: TypeAlias = np.dtype[Any] | pd.api.extensions.ExtensionDtype

TEXT = pa.large_string()

_NAMES = {
    "float": "float32",
    "double": "float64",
    "date32": "date",
    "timestamp": "datetime",
    "time64": "time",
    "large_string": "string",
    "large_binary": "binary",
    "bool": "boolean",
}
_SHORT_NAMES = {"string": "str", "boolean": "bool"}


@dataclass(frozen=True, repr=False)
class ColumnType:
    """The type of a column's values. Every type can also hold missing values.

    Get one from a method such as `ColumnType.int64()`, or from `Column.type`.

    Examples
    --------
    >>> from safeds_lite import Column
    >>> Column("age", [31, None]).type == ColumnType.int64()
    True
    >>> ColumnType.int64().is_numeric
    True
    """

    _arrow: pa.DataType
    _spelling: Spelling | None = field(default=None, compare=False)

    @staticmethod
    def float32() -> ColumnType:
        """Floating-point numbers of 32 bits."""
        return ColumnType(pa.float32())

    @staticmethod
    def float64() -> ColumnType:
        """Floating-point numbers of 64 bits."""
        return ColumnType(pa.float64())

    @staticmethod
    def int8() -> ColumnType:
        """Signed integers of 8 bits."""
        return ColumnType(pa.int8())

    @staticmethod
    def int16() -> ColumnType:
        """Signed integers of 16 bits."""
        return ColumnType(pa.int16())

    @staticmethod
    def int32() -> ColumnType:
        """Signed integers of 32 bits."""
        return ColumnType(pa.int32())

    @staticmethod
    def int64() -> ColumnType:
        """Signed integers of 64 bits."""
        return ColumnType(pa.int64())

    @staticmethod
    def uint8() -> ColumnType:
        """Unsigned integers of 8 bits."""
        return ColumnType(pa.uint8())

    @staticmethod
    def uint16() -> ColumnType:
        """Unsigned integers of 16 bits."""
        return ColumnType(pa.uint16())

    @staticmethod
    def uint32() -> ColumnType:
        """Unsigned integers of 32 bits."""
        return ColumnType(pa.uint32())

    @staticmethod
    def uint64() -> ColumnType:
        """Unsigned integers of 64 bits."""
        return ColumnType(pa.uint64())

    @staticmethod
    def date() -> ColumnType:
        """Days of the calendar."""
        return ColumnType(pa.date32())

    @staticmethod
    def duration() -> ColumnType:
        """Spans of time, to the microsecond."""
        return ColumnType(pa.duration("us"))

    @staticmethod
    def time() -> ColumnType:
        """Times of day, to the microsecond."""
        return ColumnType(pa.time64("us"))

    @staticmethod
    def string() -> ColumnType:
        """Text."""
        return ColumnType(TEXT)

    @staticmethod
    def binary() -> ColumnType:
        """Bytes."""
        return ColumnType(pa.large_binary())

    @staticmethod
    def boolean() -> ColumnType:
        """True and false."""
        return ColumnType(pa.bool_())

    @staticmethod
    def null() -> ColumnType:
        """Missing values only."""
        return ColumnType(pa.null())

    @staticmethod
    def datetime(*, time_zone: str | None = None) -> ColumnType:
        """Points in time, to the microsecond.

        Parameters
        ----------
        time_zone
            A name such as "Europe/Oslo" or "UTC". By default the values are in no zone.

        Examples
        --------
        >>> ColumnType.datetime(time_zone="Europe/Oslo") == ColumnType.datetime()
        False
        """
        if time_zone is not None:
            try:
                zoneinfo.ZoneInfo(time_zone)
            except (KeyError, ValueError, OSError):
                hint = did_you_mean(time_zone, zoneinfo.available_timezones()) or ' Use a name such as "Europe/Oslo".'
                raise ArgumentValueError(f"There is no time zone {quote(time_zone)}.{hint}") from None
        return ColumnType(pa.timestamp("us", time_zone))

    @property
    def is_float(self) -> bool:
        """Whether the values are floating-point numbers."""
        return bool(pa.types.is_floating(self._arrow))

    @property
    def is_int(self) -> bool:
        """Whether the values are integers."""
        return bool(pa.types.is_integer(self._arrow))

    @property
    def is_numeric(self) -> bool:
        """Whether the values are integers or floating-point numbers."""
        return self.is_int or self.is_float

    @property
    def is_signed_int(self) -> bool:
        """Whether the values are integers that can be negative."""
        return bool(pa.types.is_signed_integer(self._arrow))

    @property
    def is_unsigned_int(self) -> bool:
        """Whether the values are integers that cannot be negative."""
        return bool(pa.types.is_unsigned_integer(self._arrow))

    @property
    def is_temporal(self) -> bool:
        """Whether the values are dates, datetimes, times or durations."""
        return bool(pa.types.is_temporal(self._arrow))

    def __repr__(self) -> str:
        arrow_name = str(self._arrow).partition("[")[0].partition("<")[0]
        return _NAMES.get(arrow_name, arrow_name)


BOOLEAN, NULL, STRING = ColumnType.boolean(), ColumnType.null(), ColumnType.string()
INT64, FLOAT64 = ColumnType.int64(), ColumnType.float64()
DATE, TIME, DATETIME, DURATION = ColumnType.date(), ColumnType.time(), ColumnType.datetime(), ColumnType.duration()


def from_arrow_type(arrow_type: pa.DataType) -> ColumnType:
    """Get the type of a column that `to_arrow` writes in this Arrow type."""
    return ColumnType(arrow_type)


def arrow_type_of(column_type: ColumnType) -> pa.DataType:
    """Get the Arrow type in which `to_arrow` writes a column. It raises for a user's argument that is no type."""
    if not isinstance(column_type, ColumnType):
        raise ArgumentTypeError(f"type must be a ColumnType, such as ColumnType.int64(), but is {quote(column_type)}.")
    return column_type._arrow


def spelling_of(column_type: ColumnType) -> Spelling | None:
    """Tell how a column in a table's schema had been written, if it was read from text that was not plain."""
    return column_type._spelling


def with_spelling(column_type: ColumnType, spelling: Spelling | None) -> ColumnType:
    """Get an equal type that remembers a spelling."""
    return ColumnType(column_type._arrow, spelling)


def type_of(values: pd.Series) -> ColumnType:
    """Get the type of normalized values."""
    return from_dtype(values.dtype)


@cache
def from_dtype(dtype: Dtype) -> ColumnType:
    """Get the type of normalized values that have this dtype."""
    if isinstance(dtype, pd.DatetimeTZDtype):
        return ColumnType(pa.timestamp(dtype.unit, dtype.tz))
    return ColumnType(pa.array(pd.Series([], dtype=dtype)).type)


@cache
def dtype_of(column_type: ColumnType) -> Dtype:
    """Get the dtype that holds the values of a type and gaps too. Integers and booleans without gaps may be numpy's."""
    arrow_type = column_type._arrow
    if column_type.is_int or column_type == BOOLEAN:
        return pd.array(np.empty(0, arrow_type.to_pandas_dtype())).dtype
    if (
        column_type.is_float
        or column_type == NULL
        or (hasattr(arrow_type, "unit") and not pa.types.is_time(arrow_type))
    ):
        dtype: Dtype = pa.nulls(0, arrow_type).to_pandas().dtype
        return dtype
    return pd.StringDtype("pyarrow", np.nan) if column_type == STRING else pd.ArrowDtype(arrow_type)


def type_name(column_type: ColumnType) -> str:
    """Name a type in a message, with what sets it apart from others of its name."""
    arrow_type = column_type._arrow
    is_fine = getattr(arrow_type, "unit", None) == "ns"
    details = ", ".join(filter(None, [getattr(arrow_type, "tz", None), "nanoseconds" * is_fine]))
    return f"{column_type} ({details})" if details else repr(column_type)


def short_name(column_type: ColumnType) -> str:
    """Name a type in a table's header, as in i64."""
    name = repr(column_type)
    return name[0] + str(column_type._arrow.bit_width) if column_type.is_numeric else _SHORT_NAMES.get(name, name)


def kind_of(column_type: ColumnType) -> str:
    """Name the family of types whose values can equal each other."""
    if column_type.is_numeric or pa.types.is_decimal(column_type._arrow):
        return "number"
    return "instant" if getattr(column_type._arrow, "tz", None) else repr(column_type)


def is_number(column_type: ColumnType) -> bool:
    """Tell whether a type takes part in arithmetic, where booleans count as 0 and 1."""
    return column_type.is_numeric or column_type == BOOLEAN


def has_order(column_type: ColumnType) -> bool:
    """Tell whether values can be sorted and grouped, which lists, records and the like cannot."""
    arrow_type = column_type._arrow
    return not (
        pa.types.is_nested(arrow_type) or pa.types.is_interval(arrow_type) or hasattr(arrow_type, "storage_type")
    )
