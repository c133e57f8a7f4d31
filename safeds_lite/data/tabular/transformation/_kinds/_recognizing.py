"""Tells which kind each column is."""

import re
from collections.abc import Mapping
from itertools import compress
from typing import Literal

import numpy as np
import pandas as pd

from safeds_lite.data.tabular.containers._equality import check_comparable
from safeds_lite.data.tabular.containers._frames import select
from safeds_lite.data.tabular.containers._matrix import to_matrix
from safeds_lite.data.tabular.containers._table import Table
from safeds_lite.data.tabular.transformation._conforming import conform, with_text_read
from safeds_lite.data.tabular.transformation._identifiers import names_to_leave_out
from safeds_lite.data.tabular.transformation._kinds._target import Target
from safeds_lite.data.tabular.transformation._kinds._texts import UNSPACED_SCRIPT
from safeds_lite.data.tabular.transformation._output import with_columns
from safeds_lite.data.tabular.transformation._stray_words import check_no_stray_words
from safeds_lite.data.tabular.typing._column_type import DATETIME, FLOAT64, STRING, ColumnType, is_number
from safeds_lite.data.tabular.typing._floats import Floats

Kind = Literal["number", "category", "code", "text", "time", "identifier"]

_ROWS_LOOKED_AT = 500
FEWEST_TEXTS = 20
_FEWEST_ROWS_FOR_CODES = 100
_FEWEST_CODES = 3
_FEWEST_UNNAMED_CODES = 8
# How many standard errors the target must jump by, from one integer to the next, for them to be codes.
_BEYOND_CHANCE = 4
_CODE_NAME = re.compile(r"(?i:(^|[^a-z])(id|code|zip|zipcode|postcode)$)|[a-z](Id|ID|Code)$")


def read_columns(table: Table, overruled: Mapping[str, Kind]) -> Table:
    """Read text that is dates or amounts, and give the columns whose kind the user names a type that suits it."""
    kept_as_text = [name for name, kind in overruled.items() if kind not in ("number", "time")]
    read = with_text_read(table.remove_columns(kept_as_text) if kept_as_text else table)
    table = with_columns(table, read.to_pandas()) if kept_as_text else read
    types = table.schema.to_dict()
    wanted = {name: FLOAT64 for name, kind in overruled.items() if kind == "number" and not is_number(types[name])}
    wanted |= {name: DATETIME for name, kind in overruled.items() if kind == "time" and not types[name].is_temporal}
    return conform(table, wanted | {name: STRING for name, kind in overruled.items() if kind == "text"})


def find_kinds(
    table: Table, overruled: Mapping[str, Kind], target: Target | None
) -> tuple[dict[str, Kind], dict[str, pd.Series]]:
    """Give each column's kind, and the value counts of the categories and codes."""
    frame, types = table.to_pandas(), table.schema.to_dict()
    kinds: dict[str, Kind] = {}
    counts: dict[str, pd.Series] = {}
    for name, column_type in types.items():
        if name in overruled or is_number(column_type) or column_type == ColumnType.null():
            continue
        check_comparable(values := frame[name], name)
        if column_type.is_temporal:
            kinds[name] = "time"
        elif is_free_text(values):
            kinds[name] = "text"
        else:
            kinds[name], counts[name] = "category", values.value_counts(sort=False)
            check_no_stray_words(name, values, counts[name])
    open_names = [name for name in types if name not in overruled]
    kinds |= dict.fromkeys(names_to_leave_out(frame, open_names, counts), "identifier")
    numbers = [name for name in open_names if name not in kinds and types[name].is_numeric]
    kinds |= dict.fromkeys(_find_codes(select(frame, numbers), target), "code")
    kinds = {name: overruled.get(name) or kinds.get(name, "number") for name in types}
    categorical = [name for name, kind in kinds.items() if kind in ("category", "code")]
    return kinds, {name: counts[name] if name in counts else frame[name].value_counts() for name in categorical}


def is_free_text(values: pd.Series) -> bool:
    """Tell sentences from categories."""
    if values.dtype != "str":
        return False
    sample = values.array[:: max(len(values) // _ROWS_LOOKED_AT, 1)]
    if (distinct_count := len(sample.unique().dropna())) < FEWEST_TEXTS:
        return False
    texts = pd.Series(sample).dropna()
    word_count = texts.str.count(r"\S+").mean()
    is_unspaced_prose = texts.str.count(UNSPACED_SCRIPT).mean() >= 8
    return bool(word_count >= 8 or ((word_count >= 3 or is_unspaced_prose) and distinct_count >= 0.8 * len(texts)))


def _find_codes(numbers: pd.DataFrame, target: Target | None) -> list[str]:
    """Find the whole numbers that repeat, and that have a code's name or whose order says too little of the target."""
    if len(numbers) < _FEWEST_ROWS_FOR_CODES or numbers.empty:
        return []
    first_rows = to_matrix(numbers.head(_ROWS_LOOKED_AT))
    names = list(compress(numbers.columns, np.logical_not(np.floor(first_rows) < first_rows).all(axis=0).flat))
    codes = []
    for name in names if target else filter(_CODE_NAME.search, names):
        places, values = pd.factorize(numbers[name], sort=True, use_na_sentinel=False)
        is_repeating = _FEWEST_CODES <= len(values) <= len(numbers) / 2
        if is_repeating and (_CODE_NAME.search(name) or (target and _is_jagged(places, target))):
            codes.append(name)
    return codes


def _is_jagged(places: np.ndarray, target: Target) -> bool:
    """Whether each value's mean target is further from that of its two neighbours than chance explains."""
    sizes = np.bincount(places)
    if len(sizes) < _FEWEST_UNNAMED_CODES:
        return False
    noise: Floats = 1 / sizes[1:-1] + (1 / sizes[:-2] + 1 / sizes[2:]) / 4
    for column in target.values.T:
        means = np.bincount(places, column) / sizes
        jumps = (means[1:-1] - (means[:-2] + means[2:]) / 2) ** 2 / noise
        # By chance each has the target's variance. A single step makes two large ones, and is still a quantity's.
        others = np.sort(jumps)[: -2 if len(jumps) > 4 else None]
        if others.mean() > column.var() * (1 + _BEYOND_CHANCE * 2 / np.sqrt(len(others))):
            return True
    return False
