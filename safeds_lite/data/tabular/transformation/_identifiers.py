"""Which columns only name their rows."""

import re

import pyarrow as pa
import pyarrow.compute as pc

from safeds_lite._validation import quote, warn
from safeds_lite.data.tabular.transformation._warnings import IdentifierWarning

# In fewer rows than these, distinct values and unbroken runs of numbers are nothing special.
_LEAST_IDENTIFIER_ROWS = 20
_LEAST_COUNTER_ROWS = 200
_IDENTIFIER_NAME = re.compile(
    r"(?i:(^|[^a-z])(id|uid|uuid)$|^id[^a-z]|^(index|idx|row[ _]?(id|number|names?)?|unnamed: 0|)$)|[a-z]I[dD]$"
)


def is_identifier(array: pa.ChunkedArray, distinct_count: int) -> bool:
    """Tell whether most rows have a value, and nearly every value is different."""
    present_count = len(array) - array.null_count
    return distinct_count >= max(_LEAST_IDENTIFIER_ROWS, 0.95 * present_count, 0.5 * len(array))


def is_integer_identifier(name: str, array: pa.ChunkedArray) -> bool:
    """Amounts and times are often all different too, so integers also need a telling name."""
    return bool(_IDENTIFIER_NAME.search(name)) and is_identifier(array, pc.count_distinct(array).as_py())


def is_counter(array: pa.ChunkedArray) -> bool:
    """Tell whether integers count the rows, allowing for the half that a split may have taken out."""
    if len(array) < _LEAST_COUNTER_ROWS or array.null_count:
        return False
    numbers = array.to_numpy()
    span = int(numbers.max()) - int(numbers.min()) + 1
    return len(array) <= span <= 2 * len(array) and len(array.unique()) == len(array)


def warn_of_identifier(name: str, *, is_left_out: bool) -> None:
    """Name the column, what happens to it, and the remedy."""
    outcome = "so it is left out. To confirm that" if is_left_out else "but is kept as a feature. If it is one"
    warn(
        f"The column {quote(name)} looks like an identifier, {outcome}, list it in extra_names of to_tabular_dataset.",
        IdentifierWarning,
    )
