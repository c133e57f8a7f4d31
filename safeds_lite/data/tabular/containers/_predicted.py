"""The mark on columns that a model predicted. It is a list of names in `attrs`, which pandas passes on to results."""

from collections.abc import Hashable
from typing import TypeVar

import pandas as pd

Data = TypeVar("Data", pd.DataFrame, pd.Series)

_KEY = "safeds_lite_predicted"


def predicted_names(*sources: pd.DataFrame | pd.Series) -> list[Hashable]:
    """List the marked columns. A name stays in `attrs` when its column is dropped, and then no longer counts."""
    return [
        name
        for source in sources
        for name in source.attrs.get(_KEY, ())
        if name in (source.columns if isinstance(source, pd.DataFrame) else [source.name])
    ]


def marked(data: Data, names: list[Hashable]) -> Data:
    """Make these the marked columns of a frame or Series that nobody else holds yet."""
    data.attrs = {_KEY: list(dict.fromkeys(names))} if names else {}
    return data
