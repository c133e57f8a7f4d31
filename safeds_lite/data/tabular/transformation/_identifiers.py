"""Which columns only name their rows."""

import re

import pandas as pd

from safeds_lite._validation import quote, warn
from safeds_lite.data.tabular.transformation._warnings import IdentifierWarning

# In fewer rows than these, distinct values and unbroken runs of numbers are nothing special.
_LEAST_IDENTIFIER_ROWS = 20
_LEAST_COUNTER_ROWS = 200
_IDENTIFIER_NAME = re.compile(
    r"(?i:(^|[^a-z])(id|uid|uuid)$|^id[^a-z]|^(index|idx|row[ _]?(id|number|names?)?|unnamed: 0|)$)|[a-z]I[dD]$"
)


def names_to_leave_out(frame: pd.DataFrame, names: list[str], text_counts: dict[str, pd.Series]) -> list[str]:
    """Find the identifiers among the named columns, and warn of each. `text_counts` has the values of the text."""
    has_others, dtypes = frame.shape[1] > 1, frame.dtypes.to_dict()
    integers = [name for name in names if dtypes[name].kind in "iu" and has_others]
    # Amounts and times are often all different too, so integers also need a telling name.
    counts = text_counts | {name: frame[name].value_counts() for name in integers if _IDENTIFIER_NAME.search(name)}
    identifiers = [name for name in counts if _is_identifier(counts[name], len(frame))]
    left_out = identifiers if len(identifiers) < frame.shape[1] else []
    for name in dict.fromkeys([*identifiers, *(name for name in integers if _is_counter(frame[name]))]):
        outcome = "so it is left out. To confirm that" if name in left_out else "but is kept as a feature. If it is one"
        remedy = "list it in extra_names of to_tabular_dataset, or name its kind in column_kinds"
        warn(f"The column {quote(name)} looks like an identifier, {outcome}, {remedy}.", IdentifierWarning)
    return left_out


def are_identifying_numbers(name: str, integers: pd.Series) -> bool:
    """Tell whether integers name their rows, by the same signs."""
    is_named = _IDENTIFIER_NAME.search(name) is not None
    return (is_named and _is_identifier(integers.value_counts(), len(integers))) or _is_counter(integers)


def _is_identifier(counts: pd.Series, row_count: int) -> bool:
    """Tell whether most rows have a value, and nearly every value is different."""
    return len(counts) >= max(_LEAST_IDENTIFIER_ROWS, 0.5 * row_count) and bool(len(counts) >= 0.95 * counts.sum())


def _is_counter(integers: pd.Series) -> bool:
    """Tell whether integers count the rows, allowing for the half that a split may have taken out."""
    if len(integers) < _LEAST_COUNTER_ROWS or integers.hasnans:
        return False
    return len(integers) <= int(integers.max()) - int(integers.min()) + 1 <= 2 * len(integers) and integers.is_unique
