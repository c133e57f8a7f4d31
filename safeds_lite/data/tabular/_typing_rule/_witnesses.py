"""Typing a column that is too long to hold: a few of its values, the witnesses, show all that the rule asks about.

Any part of the column is typed as the whole is, once the witnesses are put before it.
"""

from collections.abc import Callable, Collection

import pandas as pd

from safeds_lite.data.tabular._typing_rule._bytes import may_have
from safeds_lite.data.tabular._typing_rule._dates import formats_like, read_dates
from safeds_lite.data.tabular._typing_rule._numbers import AMOUNTS, all_match
from safeds_lite.data.tabular._typing_rule._rule import bare_values, first_unit, has_odd_signs, readings
from safeds_lite.data.tabular.typing._arrow import from_arrow, to_arrow
from safeds_lite.data.tabular.typing._column_type import type_of


def findings(text: pd.Series, *, decimal: str | None, markers: Collection[str], is_declared: bool) -> list[object]:
    """Give all that the type and the spelling of a column depend on, apart from its first values."""
    found = readings(text, decimal=decimal, markers=markers)
    facts: list[object] = [{spelling: type_of(values) for spelling, values in found.items()}, has_odd_signs(text)]
    if found or is_declared:
        values = bare_values(to_arrow(text), markers)
        facts += [may_have(values, "."), may_have(values, ","), text.eq(".").any()]
    if is_declared:
        facts += [first_unit(text), *(all_match(values, pattern) for pattern in AMOUNTS.values())]
        if formats := formats_like(next(iter(values.drop_null()[:1].to_pylist()), "")):
            # ISO dates and a spreadsheet's day numbers fit any format.
            dates = from_arrow(values).dropna()
            written = dates[~dates.str.fullmatch(r"(?:\d{4}-.*|\d{5})")]
            facts += [read_dates(written, each).hasnans for each in formats]
    return facts


def new_witnesses(witnesses: pd.Series, text: pd.Series, look: Callable[[pd.Series], object]) -> pd.Series:
    """Find a few values that change what `look` finds among the witnesses, or none if all together do not."""
    known = look(witnesses)

    def is_news(values: pd.Series) -> bool:
        return len(values) > 0 and look(pd.concat([witnesses, values], ignore_index=True)) != known

    if not is_news(text):
        return text[:0]
    while len(text) > 1:
        halves = text[: len(text) // 2], text[len(text) // 2 :]
        if (half := next(filter(is_news, halves), None)) is None:
            break
        text = half
    return text
