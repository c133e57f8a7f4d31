"""The options of the readers of CSV and Excel files."""

import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from functools import cached_property

from safeds_lite._validation import check_count, check_option, quote
from safeds_lite.data.tabular._typing_rule import MARKERS
from safeds_lite.data.tabular.typing import ColumnType, Schema
from safeds_lite.data.tabular.typing._spelling import to_pandas_format
from safeds_lite.exceptions import ArgumentTypeError, ArgumentValueError


@dataclass(frozen=True, kw_only=True)
class CsvOptions:
    """The arguments of `Table.from_csv_file`."""

    separator: str | None = None
    encoding: str = "utf-8"
    decimal: str | None = None
    skip_rows: int = 0
    has_header: bool | None = None
    column_names: list[str] | None = None
    column_types: Mapping[str, ColumnType] | None = None
    date_format: str | Mapping[str, str] | None = None
    missing_values: str | Iterable[str] | None = None
    strip_spaces: bool = True

    def __post_init__(self) -> None:
        if self.separator is not None:
            check_separator(self.separator)
        check_option("decimal", self.decimal, [None, ".", ","])
        check_option("has_header", self.has_header, [None, True, False])
        check_count("skip_rows", self.skip_rows)
        if not isinstance(self.encoding, str):
            raise ArgumentTypeError(f'encoding must be a name such as "utf-8", but is {quote(self.encoding)}.')
        if not isinstance(self.column_types, Mapping | None):
            raise ArgumentTypeError(f"column_types must be a dict of types by name, but is {quote(self.column_types)}.")
        Schema(self.column_types or {})
        if self.date_format is not None and not isinstance(self.date_format, Mapping):
            to_pandas_format(self.date_format)

    @cached_property
    def markers(self) -> frozenset[str]:
        """The texts that stand for a missing value."""
        own = self.missing_values
        is_list = isinstance(own, Iterable) and not isinstance(own, str)
        return MARKERS if own is None else frozenset(map(str, own if is_list else [own]))


def check_separator(separator: object) -> None:
    """Raise unless the value can separate fields."""
    if not (isinstance(separator, str) and re.fullmatch(r"[\t\x1f !#-&(-,/:-@\[-`{-~]", separator)):
        raise ArgumentValueError(
            f'separator must be one character that is no part of a value, such as ";" or "\\t", but is {separator!r}.'
        )
