"""Signs in a training set that its scores will be too good. None is proof, so each gets a warning and no error."""

from dataclasses import dataclass

import numpy as np
import pandas as pd

from safeds_lite._validation import quote, quote_all
from safeds_lite.data.labeled._labels import Integers, Labels
from safeds_lite.data.labeled._rows import TrainingRows
from safeds_lite.data.tabular.containers._matrix import to_matrix
from safeds_lite.data.tabular.typing._column_type import has_order
from safeds_lite.data.tabular.typing._floats import Floats, to_floats

# In fewer rows, chance gives any of these patterns.
_FEWEST_ROWS = 100
_FEWEST_IN_A_CLASS = 10
_FEWEST_UNITS = 20
_ROWS_FOR_A_FIRST_LOOK = 400
_ROWS_FOR_A_CLOSE_LOOK = 20_000
_NEARLY_ALL = 0.95
# The share of a class that has copies, above which its score is far off, and the most that chance may give.
_MANY_COPIES = 0.45
_COPIES_BY_CHANCE = 0.05
# How much the target may differ between rows that are alike in one column, as a share of that between any two rows.
_NEXT_TO_NO_DIFFERENCE = {"classes": 0.05, "numbers": 0.004}


@dataclass(frozen=True)
class Leak:
    """A warning, and the columns that it takes for identifiers."""

    message: str
    identifiers: tuple[str, ...] = ()


def find_leaks(rows: TrainingRows) -> list[Leak]:
    """Look for copied rows, for columns that give the target away, and for groups that were not named."""
    table = rows.features.table
    if rows.row_count < _FEWEST_ROWS or not table.column_count:
        return []
    frame = table.to_pandas()[[name for name, kind in table.schema.items() if has_order(kind)]]
    glance = _sample(rows, _ROWS_FOR_A_FIRST_LOOK)
    keys = _sort_keys(frame.take(glance))
    spreads = (np.diff(np.sort(keys, axis=0), axis=0) > 0).sum(axis=0) + 1
    is_discrete = np.array([dtype.kind in "iuO" for dtype in frame.dtypes], dtype=bool)
    # Each row has its own value there, even in a copy.
    counters = frame.columns[is_discrete & (spreads >= _NEARLY_ALL * len(glance))]
    counters = [name for name in counters if frame[name].is_unique]

    suspects = frame.columns[_steps_of_target(keys, rows, glance) <= 4 * _tolerance(rows)]
    close = _sample(rows, _ROWS_FOR_A_CLOSE_LOOK) if len(suspects) else glance
    telling = suspects[_steps_of_target(_sort_keys(frame[suspects].take(close)), rows, close) <= _tolerance(rows)]
    leaks = [] if rows.features.sparse is not None else _copies(frame.drop(columns=counters), rows)
    if not leaks:
        units = frame.loc[:, is_discrete & (spreads >= _FEWEST_UNITS)].drop(columns=counters, errors="ignore")
        leaks = _unnamed_groups(units, rows)
    telling_names = [name for name in telling if not any(name in leak.identifiers for leak in leaks)]
    if sorted_by := [name for name in telling_names if name in counters and _runs_with_rows(frame[name])]:
        leaks.append(
            Leak(
                f"The rows are sorted by the target, and {quote_all(sorted_by)} counts them, so a model can read the "
                "answer from it and scores too well. List it in extra_names.",
                tuple(sorted_by),
            )
        )
    if restating := [name for name in telling_names if name not in sorted_by]:
        leaks.append(
            Leak(
                f"The column {quote_all(restating)} gives the target away by itself. If it is only known once the "
                "outcome is, the scores are too good: list it in extra_names."
            )
        )
    return leaks


def _copies(frame: pd.DataFrame, rows: TrainingRows) -> list[Leak]:
    copied = _rows_with_copies(frame, rows)
    if copied is None:
        return []
    # Few columns of few values repeat by chance, also in new rows, and that is no leak.
    random = np.random.default_rng(0)
    shuffled = frame.apply(lambda values: values.array.take(random.permutation(len(values))))
    if shuffled.duplicated(keep=False).to_numpy()[copied].mean() > _COPIES_BY_CHANCE:
        return []
    return [
        Leak(
            f"{len(copied):,} of the {rows.row_count:,} rows have an exact copy, so models are scored on rows that "
            "they have seen, and score too well. Call remove_duplicate_rows() before splitting, or name what the "
            "copies share as group_name. To even out classes, use a resampler as a step of the model."
        )
    ]


def _rows_with_copies(frame: pd.DataFrame, rows: TrainingRows) -> Integers | None:
    """Narrow the rows down column by column, and give up as soon as too few are left."""
    classes = rows.truth if isinstance(rows.truth, Labels) else Labels(np.zeros(rows.row_count, dtype=int), [None])
    needed = np.maximum(classes.sizes() * _MANY_COPIES, 2 * _FEWEST_IN_A_CLASS)
    left, kinds = np.arange(rows.row_count), np.zeros(rows.row_count, dtype=np.int64)
    for name in sorted(frame, key=lambda name: frame[name].dtype.kind != "f"):
        codes, values = pd.factorize(frame[name].array.take(left), use_na_sentinel=False)
        kinds = pd.factorize(kinds * len(values) + codes)[0]
        has_copy = np.bincount(kinds)[kinds] > 1
        left, kinds = left[has_copy], kinds[has_copy]
        if (classes.take(left).sizes() < needed).all():
            return None
    # Copies have one target, and do no harm where they are kept in one fold.
    is_harmful = ~_varies(_target_numbers(rows)[left], kinds) & _can_be_parted(rows, left, kinds)
    return left[is_harmful] if (classes.take(left[is_harmful]).sizes() >= needed).any() else None


def _unnamed_groups(frame: pd.DataFrame, rows: TrainingRows) -> list[Leak]:
    """Find the columns in which many values repeat, each nearly always with one target."""
    found: dict[str, int] = {}
    target = _target_numbers(rows)
    for name, values in frame.items():
        codes, distinct = pd.factorize(values)
        # Each row beside the last one that has its value.
        last = np.zeros(len(distinct) + 1, dtype=np.intp)
        last[codes] = np.arange(len(codes))
        others = last[codes]
        is_pair = (others != np.arange(len(codes))) & (codes >= 0)
        for together in (rows.groups, rows.times):
            is_pair &= True if together is None else together != together[others]
        if is_pair.mean() >= 1 / 3 and len(np.unique(codes[is_pair])) >= _FEWEST_UNITS:
            expected = _difference_by_chance(rows, target[is_pair])
            difference = _difference(rows, target[is_pair], target[others[is_pair]]).mean()
            if expected * is_pair.sum() >= 2 * _FEWEST_IN_A_CLASS and difference <= _tolerance(rows) * expected:
                found[str(name)] = len(distinct)
    return [
        Leak(
            f"Rows with the same {quote(name)} have the same target, so a model can learn its {found[name]:,} values "
            f"by heart, and scores too well for new ones. Pass group_name={quote(name)} to to_tabular_dataset. If the "
            "column is made from the target, list it in extra_names.",
            tuple(found),
        )
        for name in sorted(found, key=found.__getitem__)[-1:]
    ]


def _steps_of_target(keys: Floats, rows: TrainingRows, sample: Integers) -> Floats:
    """Sort the rows by each column, and measure how much the target changes from each row to the next."""
    target = _target_numbers(rows)[sample]
    if not isinstance(rows.truth, Labels):
        target = to_floats(pd.Series(target).rank())
    expected = _difference_by_chance(rows, target) * (len(sample) - 1)
    if expected < 1.5 * _FEWEST_IN_A_CLASS:
        return np.full(keys.shape[1], np.inf)
    in_order = target[np.argsort(keys, axis=0, kind="stable")]
    steps = _difference(rows, in_order[1:], in_order[:-1]).sum(axis=0)
    # Even a perfect column steps from each class to the next.
    unavoidable = len(np.unique(target)) - 1 if isinstance(rows.truth, Labels) else 0
    shares: Floats = (steps - unavoidable) / max(expected - unavoidable, 1)
    return shares


def _sample(rows: TrainingRows, size: int) -> Integers:
    """Draw rows in random order, as evenly from the classes as they allow, so that a rare one is not missed."""
    random = np.random.default_rng(0)
    if not isinstance(rows.truth, Labels):
        return random.choice(rows.row_count, min(size, rows.row_count), replace=False)
    largest = np.argsort(-rows.truth.sizes(), kind="stable")[:_FEWEST_UNITS]
    members = [np.flatnonzero(rows.truth.codes == code) for code in largest]
    return random.permutation(
        np.concatenate([random.choice(each, min(size // len(members), len(each)), replace=False) for each in members])
    )


def _sort_keys(frame: pd.DataFrame) -> Floats:
    """Give numbers that sort as the values do, with the missing ones together."""
    others = [str(name) for name, dtype in frame.dtypes.items() if dtype.kind not in "fiub"]
    keys = to_matrix(frame.assign(**{name: pd.factorize(frame[name], sort=True)[0] for name in others}))
    return np.nan_to_num(keys / 4, nan=np.finfo(float).max / 2, posinf=0, neginf=0)


def _target_numbers(rows: TrainingRows) -> Floats:
    return rows.truth.codes.astype(float) if isinstance(rows.truth, Labels) else rows.truth


def _difference(rows: TrainingRows, first: Floats, second: Floats) -> Floats:
    return np.not_equal(first, second) * 1.0 if isinstance(rows.truth, Labels) else (first - second) ** 2


def _difference_by_chance(rows: TrainingRows, target: Floats) -> float:
    if isinstance(rows.truth, Labels):
        return float(1 - ((np.bincount(target.astype(int)) / len(target)) ** 2).sum())
    return float(2 * target.var())


def _tolerance(rows: TrainingRows) -> float:
    return _NEXT_TO_NO_DIFFERENCE["classes" if isinstance(rows.truth, Labels) else "numbers"]


def _varies(values: Floats | Integers, kinds: Integers) -> np.ndarray:
    """Mark the rows among whose kind the values differ."""
    by_kind = pd.Series(values).groupby(kinds)
    return (by_kind.transform("min") < by_kind.transform("max")).to_numpy()


def _can_be_parted(rows: TrainingRows, positions: Integers, kinds: Integers) -> np.ndarray:
    bonds = [together[positions] for together in (rows.groups, rows.times) if together is not None]
    return np.asarray(np.all([np.ones(len(kinds), dtype=bool), *(_varies(bond, kinds) for bond in bonds)], axis=0))


def _runs_with_rows(values: pd.Series) -> bool:
    """Whether a column is evenly spaced, as a counter is, and not as amounts are."""
    if values.dtype.kind not in "iu":
        return True
    steps = np.diff(np.sort(values.dropna().to_numpy()))
    return bool(steps.max() <= 50 * steps.min())
