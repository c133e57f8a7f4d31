"""The note on columns that a model predicted."""

from collections.abc import Hashable

import pandas as pd

from safeds_lite.data.tabular.typing._notes import Data, noted, notes_of


def predicted_names(*sources: pd.DataFrame | pd.Series) -> list[Hashable]:
    """List the marked columns."""
    return [name for name, note in notes_of(*sources).items() if "is_predicted" in note]


def marked(data: Data, names: list[Hashable]) -> Data:
    """Make these the marked columns of a frame or Series that nobody else holds yet."""
    notes = notes_of(data)
    for note in notes.values():
        note.pop("is_predicted", None)
    return noted(data, notes | {name: notes.get(name, {}) | {"is_predicted": True} for name in names})
