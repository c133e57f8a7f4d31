"""Signs in a training set that its scores will be too good. None is proof, so each gets a warning and no error."""

from dataclasses import dataclass

import numpy as np

from safeds_lite._validation import quote, quote_all
from safeds_lite.data.labeled._rows import TrainingRows
from safeds_lite.data.tabular.typing._column_type import has_order
from safeds_lite.ml.selection._copied_rows import count_copied_rows
from safeds_lite.ml.selection._telling_columns import TellingColumn, find_telling_columns

# In fewer rows, chance gives any of these patterns.
_FEWEST_ROWS = 50


@dataclass(frozen=True)
class Leak:
    """A warning, and the columns that it takes for identifiers."""

    message: str
    identifiers: tuple[str, ...] = ()


def find_leaks(rows: TrainingRows) -> list[Leak]:
    """Look for copied rows, for groups that were not named, and for columns that give the target away."""
    table = rows.features.table
    if rows.row_count < _FEWEST_ROWS or not table.column_count:
        return []
    frame = table.to_pandas().loc[:, np.array([has_order(kind) for _, kind in table.schema.items()])]
    telling, leaks = find_telling_columns(frame, rows), []
    if rows.features.sparse is None and (count := count_copied_rows(frame, rows)):
        leaks.append(_copies(count, rows.row_count))
    elif groups := [column for column in telling if column.names_groups]:
        leaks.append(_unnamed_groups(groups))
    if others := [column for column in telling if not column.names_groups]:
        leaks.append(_given_away(others, rows.row_count))
    return leaks


def _copies(count: int, row_count: int) -> Leak:
    return Leak(
        f"{count:,} of the {row_count:,} rows have an exact copy, so models are scored on rows that they have seen, "
        "and score too well. Call remove_duplicate_rows() before splitting, or name what the copies share as "
        "group_name. To even out classes, use a resampler as a step of the model."
    )


def _unnamed_groups(columns: list[TellingColumn]) -> Leak:
    # What is measured once for each patient repeats just as the patient's number does.
    likeliest = max(columns, key=lambda column: (column.is_discrete, column.value_count))
    name = quote(likeliest.name)
    return Leak(
        f"Rows with the same {name} have the same target. If its {likeliest.value_count:,} values stand for patients "
        f"or the like, a model learns them by heart, and scores too well for new ones: pass group_name={name} to "
        "to_tabular_dataset. If the column is made from the target, list it in extra_names.",
        tuple(column.name for column in columns),
    )


def _given_away(columns: list[TellingColumn], row_count: int) -> Leak:
    identifiers = tuple(column.name for column in columns if column.is_discrete and column.value_count == row_count)
    names = quote_all([column.name for column in columns])
    subject = f"The column {names}" if len(columns) == 1 else f"Each of the columns {names}"
    sorted_rows = ", or numbers rows that were sorted by the target" if identifiers else ""
    return Leak(
        f"{subject} gives the target away by itself. If it is only known once the outcome is{sorted_rows}, the scores "
        "are too good: list it in extra_names.",
        identifiers,
    )
