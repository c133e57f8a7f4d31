"""What is known of a column beyond its values.

Notes are JSON text in `attrs`, which pandas passes on to results. A dictionary would be copied whole with each column.
"""

import json
from collections.abc import Hashable, Mapping
from dataclasses import asdict
from functools import lru_cache
from typing import Any, TypeAlias, TypeVar

import pandas as pd

from safeds_lite.data.tabular.typing._spelling import Spelling

Data = TypeVar("Data", pd.DataFrame, pd.Series)
Note: TypeAlias = dict[str, Any]

_KEY = "safeds_lite_notes"
_parse = lru_cache(maxsize=8)(json.loads)


def notes_of(*sources: pd.DataFrame | pd.Series) -> dict[Hashable, Note]:
    """Give the notes by column name. One stays in `attrs` when its column is dropped, and then no longer counts."""
    notes: dict[Hashable, Note] = {}
    for source in sources:
        for name, note in _parse(source.attrs.get(_KEY, "{}")).items():
            if name in (source.columns if isinstance(source, pd.DataFrame) else [source.name]):
                known = notes.setdefault(name, {})
                # Where sources disagree, as stacked files with two date formats do, nothing is known.
                known |= {key: value if known.get(key, value) == value else None for key, value in note.items()}
    return notes


def note_of(values: object) -> Note:
    """Give the note on a Series. Anything else has none."""
    return _parse(values.attrs.get(_KEY, "{}")).get(values.name, {}) if isinstance(values, pd.Series) else {}


def note_after_change(old: pd.Series, new: pd.Series) -> Note:
    """Tell what still holds when the values are replaced: only their spelling, and only while their type stays."""
    spelling = note_of(old).get("spelling")
    return {"spelling": spelling} if spelling and new.dtype == old.dtype else {}


def with_notes(data: Data, notes: Mapping[Any, Note]) -> Data:
    """Make these the notes of a frame or Series that nobody else holds yet."""
    filled = {name: note for name, note in notes.items() if note}
    data.attrs = {_KEY: json.dumps(filled)} if filled else {}
    return data


def spellings_of(data: pd.DataFrame | pd.Series) -> dict[Hashable, Spelling]:
    """Tell how the columns that were read from text had been written."""
    return {name: Spelling(**note["spelling"]) for name, note in notes_of(data).items() if note.get("spelling")}


def with_spellings(frame: pd.DataFrame, spellings: Mapping[str, Spelling]) -> pd.DataFrame:
    """Note how the columns of a new frame had been written, unless that was plain."""
    unusual = {name: each for name, each in spellings.items() if each.date_format or each.unit or each.has_dots}
    return with_notes(frame, {name: {"spelling": asdict(each)} for name, each in unusual.items()})
