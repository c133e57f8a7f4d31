"""Cuts a dataset in two, and says so where groups or instants kept the cut from being the one asked for."""

import datetime as dt

import numpy as np

from safeds_lite._validation import quote, warn
from safeds_lite.data.labeled._contents import Contents
from safeds_lite.data.labeled._labels import Integers, Labels, encode, first_fraction
from safeds_lite.data.labeled._splitting import FEWEST_ROWS_TO_WARN_OF, IF_UNKNOWN, split, without_groups_of
from safeds_lite.data.labeled._time_order import is_before
from safeds_lite.data.tabular.typing._column_type import type_of
from safeds_lite.exceptions import ArgumentValueError, DatasetMissesDataError

# A part may be this many times larger or smaller than was asked for, before that is worth a word.
_TOLERATED_FACTOR = 1.5


def by_share(
    contents: Contents, share: float, stratify: bool | None, random_seed: int | None
) -> tuple[Contents, Contents]:
    """Put a share of the rows first: the earliest, random ones, or without a seed, those that stand first."""
    if contents.times is None:
        if stratify is None:
            stratify = random_seed is not None and _has_classes(contents)
        units, name = contents.groups, contents.roles.group_name
        first, second = split(contents.row_count, share, _strata(contents) if stratify else None, units, random_seed)
    elif stratify:
        raise ArgumentValueError("Rows in time order cannot be stratified. Leave out stratify=True.")
    else:
        units = Labels(contents.times, list(range(contents.times.max(initial=-1) + 1)))
        name = contents.roles.time_name or contents.roles.group_name
        first, second = split(contents.row_count, share, None, units, None)
    if units is not None and name is not None:
        _check_sizes(contents, share, len(first), units, name)
    return _take(contents, first, second)


def at_time(contents: Contents, time: dt.date | str | float) -> tuple[Contents, Contents]:
    """Put the rows before a time first."""
    if (name := contents.roles.time_name) is None:
        raise ArgumentValueError("The dataset has no time. Name its column: to_tabular_dataset(..., time_name=...).")
    is_first = is_before(contents.columns.table[name].to_pandas(), time, name)
    return _take(contents, np.flatnonzero(is_first), np.flatnonzero(~is_first))


def _take(contents: Contents, first: Integers, second: Integers) -> tuple[Contents, Contents]:
    if (times := contents.times) is not None:
        first, second = (rows[np.argsort(times[rows], kind="stable")] for rows in (first, second))
        if contents.groups is not None:
            second = _of_new_groups(first, second, contents.groups, str(contents.roles.group_name))
    return contents.take(first), contents.take(second)


def _of_new_groups(first: Integers, second: Integers, groups: Labels, name: str) -> Integers:
    kept = without_groups_of(first, second, groups.codes)
    if len(kept) < len(second):
        cause = f"belong to a {quote(name)} that the earlier rows have too"
        remedy = "If the model will predict for known groups, leave out group_name, and list the column in extra_names."
        if not len(kept):
            raise DatasetMissesDataError(f"All {len(second):,} later rows {cause}, so none is left to score. {remedy}")
        warn(f"{len(second) - len(kept):,} of the {len(second):,} later rows are left out, as they {cause}. {remedy}")
    return kept


def _check_sizes(contents: Contents, share: float, first_count: int, units: Labels, name: str) -> None:
    row_count = contents.row_count
    counts = first_count, row_count - first_count
    wanted = round(row_count * share), row_count - round(row_count * share)
    if all(wanted) and not all(counts):
        raise DatasetMissesDataError(
            f"All {row_count:,} rows have the same {quote(name)}, and so cannot be split. Name another column."
        )
    is_far_off = any(max(pair) > _TOLERATED_FACTOR * min(pair) for pair in zip(counts, wanted, strict=True))
    if is_far_off and abs(first_count - wanted[0]) >= FEWEST_ROWS_TO_WARN_OF:
        sizes = units.sizes()
        largest = contents.columns.table[name][int(np.argmax(units.codes == sizes.argmax()))]
        warn(
            f"The parts have {counts[0]:,} and {counts[1]:,} rows, not {wanted[0]:,} and {wanted[1]:,}, because rows "
            f"with the same {quote(name)} stay together, and {quote(largest)} has {sizes.max():,} of them. "
            f"{IF_UNKNOWN}; else choose another share."
        )


def _has_classes(contents: Contents) -> bool:
    target = contents.target
    if contents.positive_class is not None or target.dtype in ("str", "bool", "boolean"):
        return True
    is_from_0_to_1 = type_of(target).is_numeric and not target.hasnans and (target.min(), target.max()) == (0, 1)
    return is_from_0_to_1 and target.nunique() == 2


def _strata(contents: Contents) -> Labels:
    classes = encode(contents.target)
    if (fraction := first_fraction(classes)) is not None:
        raise ArgumentValueError(f"A target with values such as {fraction} has no classes. Leave out stratify=True.")
    return classes
