"""Whether new rows still look like those that a model learned from.

Nearly every test compares a share of the new rows with that share in the profile: the gaps, a category, the values
above a number. A share has changed if chance cannot explain the difference, and if that is large enough to matter.
"""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace
from typing import NamedTuple

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike, NDArray
from scipy import special

from safeds_lite._validation import numbered_rows, quote, quote_all
from safeds_lite.data.labeled._features import Features
from safeds_lite.data.labeled._labels import Integers
from safeds_lite.data.tabular.containers import Table
from safeds_lite.data.tabular.containers._display import to_html, to_text
from safeds_lite.data.tabular.transformation._conforming import conform_values
from safeds_lite.data.tabular.transformation._identifiers import are_identifying_numbers
from safeds_lite.data.tabular.typing import ColumnType
from safeds_lite.data.tabular.typing._column_type import BOOLEAN, is_number, kind_of
from safeds_lite.data.tabular.typing._floats import Floats
from safeds_lite.exceptions import ColumnTypeError, NotFittedError, SafeDsError
from safeds_lite.ml._core._fit import Fit
from safeds_lite.ml._core._profile import (
    FEWEST_ROWS,
    LARGEST_SAMPLE,
    MOST_CATEGORIES,
    NO_PROFILE,
    Profile,
    as_floats,
    count_above,
    from_floats,
    group_size,
    mean_answer,
)

# The chance of a false alarm, which is divided among the columns. Their gaps and their values each have it once.
_LEVEL = 0.008
# In fewer independent rows than this, a value may be in the profile by luck, while others just as common are not.
_ESTABLISHED = 2 * FEWEST_ROWS
# In standard deviations: from 50% to 55%, or from 2% to 3.6%.
_SMALLEST_CHANGE = 0.1
_CUTS = np.array([0, 0.02, 0.05, 0.1, 0.2, 0.35, 0.5, 0.65, 0.8, 0.9, 0.95, 0.98, 1])
_SMALLEST_CHANGE_OF_UNIT = 1.5
_LONGEST_SHOWN = 200
_NO_CHANGE = "No clear change."


class _Drift(Table):
    """A table that shows its sentences in full."""

    def __repr__(self) -> str:
        return to_text(self, max_length=_LONGEST_SHOWN)

    def _repr_html_(self) -> str:
        return to_html(self, max_length=_LONGEST_SHOWN)


class _Change(NamedTuple):
    size: float  # In standard deviations.
    words: str


@dataclass(frozen=True)
class _Test:
    """How many independent rows each side has, and the chance of a false alarm that is left for it."""

    old_count: float
    new_count: float
    level: float

    def sizes(self, old: ArrayLike, new: ArrayLike, slack: ArrayLike = 0) -> Floats:
        """Give the size of each share's change, or 0 where it is not clear. An old share may be off by `slack`."""
        new = np.atleast_1d(new)
        old = np.clip(new, np.subtract(old, slack), np.add(old, slack))
        both = (self.old_count * old + self.new_count * new) / (self.old_count + self.new_count)
        # The G-test, and Cohen's h.
        g = 2 * (self.old_count * _divergence(old, both) + self.new_count * _divergence(new, both))
        return self.if_clear(g, 2 * abs(np.arcsin(np.sqrt(new)) - np.arcsin(np.sqrt(old))))

    def if_clear(self, chi_squared: Floats, sizes: Floats) -> Floats:
        """Keep the sizes of those changes that are beyond chance, and large enough."""
        is_clear = chi_squared > special.chdtri(1, self.level / len(sizes))
        return np.where(is_clear & (sizes >= _SMALLEST_CHANGE), sizes, 0.0)


def find_drift(fit: Fit, rows: Features, numbers: Integers | None) -> Table:
    """Compare each column that the model needs, and its scores, with the profile."""
    if (profile := fit.profile) is None:
        raise NotFittedError(f"{NO_PROFILE} Fit it again.")
    features, group_name = fit.predictor.preparation.pick(rows), fit.target.roles.group_name
    size = profile.group_size
    if group_name is not None and group_name in rows.table:
        size = group_size(rows.table[group_name].to_pandas().factorize(use_na_sentinel=False)[0])
    test = _Test(profile.independent_count, max(features.row_count / size, 1), _LEVEL / (features.column_count + 1))
    with numbered_rows(numbers):
        changes = dict(_column_changes(profile, features.table.to_pandas(), fit.target.roles.time_name, test))
    if profile.sparse is not None:
        changes |= _sparse_changes(profile.sparse, profile.row_count, features, test)
    named = list(changes.items())
    if profile.scores is not None:
        named.append(
            (f"{fit.target.roles.target_name} (predicted)", _score_changes(fit, profile.scores, features, test))
        )
    named.sort(key=lambda pair: -max((change.size for change in pair[1]), default=0))
    return _Drift(
        {
            "column": [name for name, _ in named],
            "change": [" ".join(change.words for change in found) or _NO_CHANGE for _, found in named],
            "has_drifted": [bool(found) for _, found in named],
        }
    )


def _column_changes(
    profile: Profile, frame: pd.DataFrame, time_name: str | None, test: _Test
) -> Iterator[tuple[str, list[_Change]]]:
    places, typical = {name: at for at, name in enumerate(profile.ordered_names)}, profile.typical_values()
    for name, kind in profile.schema.items():
        try:
            values = conform_values(frame[name], kind, name).dropna()
        except ColumnTypeError as error:
            yield name, [_Change(np.inf, f"It cannot be read as in training. {error}")]
            continue
        gap_count = profile.gap_counts[places[name]] if name in places else profile.categories[name][None]
        old, new = 1 - gap_count / profile.row_count, len(values) / len(frame)
        changes = [
            _Change(size, f"{'More' if new < old else 'Fewer'} gaps: {_against(1 - new, 1 - old, 'are missing')}")
            for size in test.sizes(old, new)
            if size
        ]
        of_values = replace(test, old_count=test.old_count * old, new_count=test.new_count * new)
        if not (old and new) or _always_moves_on(name, kind, values, time_name):
            pass
        elif name in places:
            blocks = (each[places[name]] for each in (profile.block_means, typical, profile.is_uniform))
            changes += _number_changes(_Blocks.without_gaps(*blocks), values, kind, of_values)
        else:
            changes += _category_changes(profile.common_counts(name), profile.row_count - gap_count, values, of_values)
        yield name, changes


def _always_moves_on(name: str, kind: ColumnType, values: pd.Series, time_name: str | None) -> bool:
    """New rows have later dates and other identifiers, which is no drift."""
    is_date = kind_of(kind) in ("date", "datetime", "instant")
    return name == time_name or is_date or (kind.is_int and are_identifying_numbers(name, values))


def _category_changes(counts: Mapping[str, int], total: int, values: pd.Series, test: _Test) -> list[_Change]:
    if not counts:
        return []
    shares, old = values.value_counts(normalize=True), np.array(list(counts.values())) / total
    is_lucky = (old * test.old_count < _ESTABLISHED) | ((old < 2 * old.min()) & (len(old) == MOST_CATEGORIES))
    new: Floats = np.array(shares.reindex(list(counts), fill_value=0))
    changes = _new_values(shares[~shares.index.isin(list(counts))], 1 - old[~is_lucky].sum(), test)
    return changes or _shifted_rate(list(counts), old, np.where(is_lucky, np.maximum(new, old), new), test)


def _new_values(shares: pd.Series, most_before: float, test: _Test) -> list[_Change]:
    if not (size := test.sizes(0, min(shares.sum(), 1), slack=most_before)[0]):
        return []
    named = quote_all(shares.index[shares >= shares.max() / 4][:3])
    words = f"New values, such as {named}: {_percent(shares.sum())} have one that was rare or absent in training."
    return [_Change(size, words)]


def _shifted_rate(values: list[object], old: Floats, new: Floats, test: _Test) -> list[_Change]:
    sizes = test.sizes(old, new)
    at = np.where(sizes > 0, new - old, -np.inf).argmax()
    words = f"A shifted rate: {_against(new[at], old[at], f'are {quote(values[at])}')}"
    return [_Change(sizes.max(), words)] if sizes.any() else []


class _Blocks(NamedTuple):
    means: Floats
    typical: Floats
    is_uniform: NDArray[np.bool_]

    @staticmethod
    def without_gaps(means: Floats, typical: Floats, is_uniform: NDArray[np.bool_]) -> _Blocks:
        is_there = ~np.isnan(means)
        return _Blocks(means[is_there], typical[is_there], is_uniform[is_there])


def _number_changes(old: _Blocks, values: pd.Series, kind: ColumnType, test: _Test) -> list[_Change]:
    if not len(old.means):
        return []
    new = np.sort(as_floats(values))
    if np.isin(old.typical, [0, 1]).all() and np.isin(new, [0, 1]).all() and 0 <= old.means[0] <= old.means[-1] <= 1:
        rate = old.means.mean(keepdims=True)
        return _shifted_rate([True if kind == BOOLEAN else 1], rate, new.mean(keepdims=True), test)
    changes = _shifted_numbers(old.typical, new, kind, test)
    if changes and (factor := _factor(old.typical, new)):
        how = f"{_show(factor)} times as large as" if factor > 1 else f"1/{_show(1 / factor)} of what they were"
        return [_Change(changes[0].size, f"A changed unit, it seems: values are about {how} in training.")]
    codes, counts = np.unique(old.means[old.is_uniform], return_counts=True)
    if is_number(kind) and np.isin(old.typical, codes).all():
        shares, before = values.value_counts(normalize=True), counts / len(old.means)
        established = before[before * test.old_count >= _ESTABLISHED].sum()
        return _new_values(shares[~shares.index.astype(float).isin(codes)], 1 - established, test) or changes
    return changes


def _shifted_numbers(old: Floats, new: Floats, kind: ColumnType, test: _Test) -> list[_Change]:
    """Compare the shares of values below and above some cuts. Both arrays are sorted."""
    cuts = np.unique(old[(_CUTS * (len(old) - 1)).round().astype(int)])
    before, now = (
        np.append(each.searchsorted(cuts), len(each) - each.searchsorted(cuts, "right")) / len(each)
        for each in (old, new)
    )
    sizes = test.sizes(before, now, slack=1 / len(old))
    if not sizes.any():
        return []
    at = np.where(sizes > 0, now - before, -np.inf).argmax()
    is_above, cut = at >= len(cuts), cuts[at % len(cuts)]
    shown = _show((np.floor if is_above else np.ceil)(cut) if kind.is_int else cut, kind)
    what = f"are {'above' if is_above else 'below'} {shown}"
    direction = "Higher" if is_above == (now[at] > before[at]) else "Lower"
    return [_Change(sizes.max(), f"{direction} values: {_against(now[at], before[at], what, 'about ')}")]


def _factor(old: Floats, new: Floats) -> float | None:
    """Find the factor by which both the size and the spread of the values have changed, if there is one."""
    sizes = [abs(each[np.isfinite(each) & (each != 0)]) for each in (old, new)]
    if not all(map(len, sizes)):
        return None
    before, now = (np.quantile(each, [0.1, 0.5, 0.9]) for each in sizes)
    if not (np.ptp(before) and np.ptp(now)):
        return None
    of_size, of_spread = np.log(now[1] / before[1]), np.log(np.ptp(now) / np.ptp(before))
    is_unit = abs(of_size) > np.log(_SMALLEST_CHANGE_OF_UNIT) and abs(of_spread - of_size) < abs(of_size) / 3
    return float(f"{np.exp(abs(of_size)):.2g}") ** np.sign(of_size) if is_unit else None


def _sparse_changes(summary: Floats, row_count: int, features: Features, test: _Test) -> dict[str, list[_Change]]:
    assert features.sparse is not None
    (counts, means, above), names = summary, features.sparse_names
    old = np.append(counts, above) / row_count
    new = np.append(np.bincount(features.sparse.indices, minlength=len(names)), count_above(features, means))
    new = new / features.row_count
    slack = np.tile(counts == 0, 2) * FEWEST_ROWS / row_count
    sizes = replace(test, level=test.level * len(names)).sizes(old, new, slack)
    changes: dict[str, list[_Change]] = {name: [] for name in names}
    for at in np.flatnonzero(sizes)[::-1]:
        words = f"A shifted rate: {_against(new[at], old[at], 'are not 0')}"
        if at >= len(names):
            what = f"are above {means[at - len(names)]:.3g}"
            words = f"{'Higher' if new[at] > old[at] else 'Lower'} values: {_against(new[at], old[at], what)}"
        changes[names[at % len(names)]] = [_Change(sizes[at], words)]
    return changes


def _score_changes(fit: Fit, summary: Floats, features: Features, test: _Test) -> list[_Change]:
    """Only the mean is compared: the models of the folds spread their answers differently than the last one."""
    try:
        new = mean_answer(fit.predictor, features, LARGEST_SAMPLE)
    except SafeDsError as error:
        return [_Change(_SMALLEST_CHANGE, f"The model cannot answer for these rows. {error}")]
    old, spread = new.clip(*np.sort(summary[:2], axis=0)), summary[2]
    sizes = abs(new - old) / np.maximum(spread, np.finfo(float).eps * (1 + abs(old)))
    classes = fit.target.classes
    if classes is None:
        sizes = test.if_clear(sizes**2 / (1 / test.old_count + 1 / min(test.new_count, LARGEST_SAMPLE)), sizes)
        words = f"The mean prediction is {_show(new[0])}, against {_show(old[0])} in training."
    else:
        sizes = test.sizes(old, new)
        positive = fit.target.positive_class
        at = classes.index(positive) if len(classes) == 2 and positive is not None else int(sizes.argmax())
        words = f"The mean probability of {quote(classes[at])} is {_against(new[at], old[at], 'now')}"
    return [_Change(sizes.max(), words)] if sizes.any() else []


def _divergence(share: Floats, expected: Floats) -> Floats:
    return np.asarray(special.rel_entr(share, expected) + special.rel_entr(1 - share, 1 - expected))


def _against(new: float, old: float, what: str, about: str = "") -> str:
    return f"{_percent(new)} {what}, against {about}{_percent(old)} in training."


def _percent(share: float) -> str:
    return f"{share:.0%}" if share >= 0.095 else f"{round(100 * share, 1):g}%"


def _show(number: float, kind: ColumnType | None = None) -> str:
    if kind is not None and kind.is_temporal:
        return str(from_floats(np.array([number]), kind).iloc[0])
    return f"{number:,.0f}" if 1_000 <= abs(number) < 1e15 else f"{number:.4g}"
