"""The rule that types text, for files and for models alike. It looks at all values, and loses nothing."""

from safeds_lite.data.tabular._typing_rule._bytes import bytes_of, may_have
from safeds_lite.data.tabular._typing_rule._dates import DAY_NUMBERS, with_day_numbers_read
from safeds_lite.data.tabular._typing_rule._plain import plain_type, read_plain
from safeds_lite.data.tabular._typing_rule._rule import (
    FIRST_VALUE_COUNT,
    MARKERS,
    find_spelling,
    first_unit,
    has_odd_signs,
    infer,
    is_certain,
    is_written_in,
    look_of,
    read_as,
    readings,
    without,
)
from safeds_lite.data.tabular._typing_rule._witnesses import findings, new_witnesses

__all__ = [
    "DAY_NUMBERS",
    "FIRST_VALUE_COUNT",
    "MARKERS",
    "bytes_of",
    "find_spelling",
    "findings",
    "first_unit",
    "has_odd_signs",
    "infer",
    "is_certain",
    "is_written_in",
    "look_of",
    "may_have",
    "new_witnesses",
    "plain_type",
    "read_as",
    "read_plain",
    "readings",
    "with_day_numbers_read",
    "without",
]
