"""Rows that are like a model's training rows, and none of them."""

import numpy as np
import pandas as pd

from safeds_lite.data.tabular.containers import Table
from safeds_lite.data.tabular.containers._table import wrap_frame
from safeds_lite.data.tabular.typing._column_type import STRING, dtype_of
from safeds_lite.data.tabular.typing._floats import Floats
from safeds_lite.ml._core._profile import Profile, Wording, from_floats


def make_up_rows(profile: Profile, count: int) -> Table:
    """Make rows in which each ordinary column is spread as in training, whatever the others are."""
    random, ranks = np.random.default_rng(0), (np.arange(count) + 0.5) / count
    values = profile.typical_values()
    drawn = zip(profile.ordered_names, values[:, (ranks * values.shape[1]).astype(int)], strict=True)
    columns = {name: from_floats(random.permutation(each), profile.schema[name]) for name, each in drawn}
    columns |= {name: _draw(profile, name, random.permutation(ranks)) for name in profile.categories}
    for name, wording in profile.texts.items():
        columns[name] = columns[name].mask(columns[name].notna(), _made_up_texts(wording, count, random))
    return wrap_frame(pd.DataFrame({name: columns[name] for name in profile.schema}))


def _draw(profile: Profile, name: str, ranks: Floats) -> pd.Series:
    """The common values stand in for the rare ones too. A column of text that has none gets empty text."""
    kind, gap_count = profile.schema[name], profile.categories[name][None]
    counts = profile.common_counts(name) or {"": 1}
    shares = np.cumsum([0, *counts.values()]) / sum(counts.values())
    places = (gap_count + (profile.row_count - gap_count) * shares).searchsorted(ranks * profile.row_count)
    values = np.array([None, *counts])[places if kind == STRING else 0 * places]
    return pd.Series(values.tolist(), dtype=dtype_of(kind))


def _made_up_texts(wording: Wording, count: int, random: np.random.Generator) -> pd.Series:
    words, counts = list(wording["words"]), np.array(list(wording["words"].values()))
    lengths = random.choice(wording["lengths"], count)
    return pd.Series([" ".join(random.choice(words, each, p=counts / counts.sum())) for each in lengths], dtype="str")
