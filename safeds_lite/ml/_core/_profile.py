"""What a model remembers of its training columns: enough to make up rows like them, and to see that new rows differ.

It goes into saved files, so it holds only what several rows have in common.
"""

from __future__ import annotations

from dataclasses import dataclass
from itertools import groupby
from typing import TYPE_CHECKING, TypedDict

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from safeds_lite._validation import muted_warnings
from safeds_lite.data.labeled._features import Features
from safeds_lite.data.labeled._labels import Integers
from safeds_lite.data.labeled._rows import TrainingRows
from safeds_lite.data.tabular.containers import Table
from safeds_lite.data.tabular.containers._matrix import to_matrix
from safeds_lite.data.tabular.transformation._conforming import conform_values
from safeds_lite.data.tabular.transformation._kinds._recognizing import FEWEST_TEXTS, is_free_text
from safeds_lite.data.tabular.typing import ColumnType, Schema
from safeds_lite.data.tabular.typing._arrow import from_arrow, to_arrow
from safeds_lite.data.tabular.typing._column_type import STRING, arrow_type_of, dtype_of, has_order, is_number, type_of
from safeds_lite.data.tabular.typing._floats import Floats, to_floats
from safeds_lite.exceptions import SafeDsError
from safeds_lite.ml._core._preparation import Preparation
from safeds_lite.ml.metrics._outcome import NumberOutcome, Outcome

if TYPE_CHECKING:
    from safeds_lite.ml._core._fit import Predictor

FEWEST_ROWS = 5  # Nothing is kept that fewer rows share.
MOST_CATEGORIES = 100
NO_PROFILE = (
    "This model knows nothing of its training columns, because an older release saved it, or because it had fewer "
    f"than {FEWEST_ROWS} rows."
)
_MOST_BLOCKS = 200
_MOST_WORDS, _MOST_TEXTS = 500, 1_000
# The sample grows with the work of the fit: for each of its passes, so many cells and such a share of the rows.
_CELLS_FOR_A_PASS, _SHARE_FOR_A_PASS = 4_000, 1 / 50
_SMALLEST_SAMPLE, LARGEST_SAMPLE = 200, 20_000
_MOST_ROWS_ANSWERED_AGAIN = 2_000
_JITTER = np.random.default_rng(0).random(LARGEST_SAMPLE)


class Wording(TypedDict):
    """Enough to make up texts that a model takes for typical ones. An empty text is far from that."""

    words: dict[str, int]  # In how many texts each common word occurs.
    lengths: list[int]  # The nine deciles of the number of words.


@dataclass(frozen=True, eq=False)
class Profile:
    """A summary of each column in a sample of the training rows. The names of its fields belong to the file format."""

    schema: Schema  # The columns that the model needs, in the types that it reads them in.
    row_count: int  # Of the sample.
    independent_count: float  # How many independent rows the sample is worth.
    group_size: float  # Of the typical training row's group.
    # A row for each column of numbers or times. Its values are sorted, gaps last, and cut into equal blocks.
    block_means: Floats
    is_uniform: NDArray[np.bool_]  # Whether all of a block's values are equal.
    gap_counts: Integers
    # For each other column, how often its common values occur, and under None its gaps.
    categories: dict[str, dict[str | None, int]]
    texts: dict[str, Wording]  # For each column of free text.
    sparse: Floats | None  # For each sparse column: its count of stored values, their mean, and the count above that.
    scores: Floats | None  # See `summarize_scores`.

    def common_counts(self, name: str) -> dict[str, int]:
        """Tell how often each of a column's common values occurs."""
        return {value: count for value, count in self.categories[name].items() if value is not None}

    @property
    def ordered_names(self) -> list[str]:
        """The columns that have blocks."""
        return [name for name in self.schema if name not in self.categories]

    def typical_values(self) -> Floats:
        """Give the blocks' means. One that lies between two repeated values, such as 0 and 1, becomes one of them."""
        is_lone = ~self.is_uniform & ~np.isnan(self.block_means)
        is_beside = np.pad(~is_lone, [(0, 0), (1, 1)], constant_values=True)
        neighbors = np.pad(self.block_means, [(0, 0), (1, 1)], mode="reflect")[:, :-2]
        return np.where(
            is_lone & is_beside[:, :-2] & is_beside[:, 2:] & ~np.isnan(neighbors), neighbors, self.block_means
        )


def profile_of(rows: TrainingRows, preparation: Preparation, scores: Floats | None, passes: float) -> Profile | None:
    """Summarize the raw features, unless there are too few rows to hide each among. `passes` is the fit's length."""
    if rows.row_count < FEWEST_ROWS:
        return None
    features, schema, groups = rows.features, preparation.required, rows.groups
    size = passes * (_CELLS_FOR_A_PASS / features.column_count + _SHARE_FOR_A_PASS * rows.row_count)
    if (count := int(min(max(size, _SMALLEST_SAMPLE), LARGEST_SAMPLE, rows.row_count))) < rows.row_count:
        positions = spread_sample(rows.row_count, count)
        features, groups = features.take(positions), None if groups is None else groups[positions]
    matrix, others = _read(features.table, count, preparation.taken.schema, schema)
    categories = {name: _count_common(values, groups) for name, values in others.items()}
    unlisted = [name for name, counts in categories.items() if len(counts) == 1 and schema[name] == STRING]
    return Profile(
        schema,
        count,
        count / group_size(groups),
        group_size(rows.groups),
        *_cut_into_blocks(matrix),
        categories,
        {name: wording for name in unlisted if (wording := _wording(others[name], groups))},
        None if features.sparse is None else _summarize_sparse(features),
        scores,
    )


def spread_sample(row_count: int, count: int) -> Integers:
    """Choose one row at random from each of `count` equal stretches, so that a sorted table is sampled evenly."""
    return ((np.arange(count) + _JITTER[:count]) * (row_count / count)).astype(np.intp)


def group_size(groups: Integers | None) -> float:
    """Give the mean size of a row's group. If a group's rows are all alike, so many are worth one independent row."""
    return 1.0 if groups is None else float(np.square(np.bincount(groups)).sum() / len(groups))


def as_floats(values: pd.Series) -> Floats:
    """Read numbers, or times as the integers that store them."""
    kind = type_of(values)
    return to_floats(from_arrow(to_arrow(values).cast(_tick_type(kind))) if kind.is_temporal else values)


def _read(table: Table, count: int, given: Schema, wanted: Schema) -> tuple[Floats, dict[str, pd.Series]]:
    """Give the columns of numbers and times as one matrix, and the others by name."""
    if len(given) == len(wanted) and _are_numbers(given) and _are_numbers(wanted):
        return to_matrix(table).reshape(count, len(wanted)), {}
    frame = table.to_pandas()
    plain = {name for name, kind in wanted.items() if is_number(kind) and is_number(given[name])}
    others = {name: conform_values(frame[name], kind, name) for name, kind in wanted.items() if name not in plain}
    names = [name for name, kind in wanted.items() if is_number(kind) or (kind.is_temporal and has_order(kind))]
    matrix = np.empty((count, len(names)), order="F")
    matrix[:, [name in plain for name in names]] = to_matrix(frame.loc[:, [name in plain for name in given]])
    for at, name in enumerate(names):
        if name not in plain:
            matrix[:, at] = as_floats(others.pop(name))
    return matrix, others


def _are_numbers(schema: Schema) -> bool:
    # Thousands of columns are mostly a few runs of one type.
    return all(is_number(kind) for kind, _ in groupby(schema.to_dict().values()))


def _tick_type(kind: ColumnType) -> str:
    return f"int{arrow_type_of(kind).bit_width}"


def _cut_into_blocks(matrix: Floats) -> tuple[Floats, NDArray[np.bool_], Integers]:
    values, count = np.array(matrix.T, order="C"), min(len(matrix) // FEWEST_ROWS, _MOST_BLOCKS)
    values.sort()
    edges = np.arange(count + 1) * len(matrix) // count
    starts, ends = edges[:-1], edges[1:]
    with np.errstate(over="ignore", invalid="ignore"):
        means = np.add.reduceat(values, starts, axis=1) / (ends - starts)
    firsts = values.take(starts, axis=1)
    is_uniform = firsts == values.take(ends - 1, axis=1)
    np.copyto(means, firsts, where=is_uniform)  # Without the sum's rounding.
    has_gaps = np.isnan(values[:, -1])
    return means, is_uniform, np.isnan(values).sum(axis=1) if has_gaps.any() else has_gaps.astype(int)


def _count_common(values: pd.Series, groups: Integers | None) -> dict[str | None, int]:
    """Count the values that are categories. Identifiers and free texts are none, even where some repeat."""
    if type_of(values) != STRING:
        return {None: int(values.isna().sum())}
    counts, gap_count = _most_common(values, groups, MOST_CATEGORIES), int(values.isna().sum())
    if 2 * sum(counts.values()) < len(values) - gap_count or _is_free_text(values):
        return {None: gap_count}
    return {None: gap_count, **counts}  # type: ignore[dict-item]


def _is_free_text(values: pd.Series) -> bool:
    return values.nunique() >= FEWEST_TEXTS and is_free_text(values)


def _most_common(values: pd.Series, groups: Integers | None, most: int) -> dict[str, int]:
    """Count the commonest of the texts that several rows, and several groups, share."""
    encoded = to_arrow(values).combine_chunks().dictionary_encode()
    codes, texts = encoded.indices.fill_null(-1).to_numpy().astype(np.intp), encoded.dictionary
    counts = np.bincount(codes + 1, minlength=len(texts) + 1)[1:]
    if groups is not None:  # A value that only one group has may name that group.
        pairs = np.unique(codes * (int(groups.max()) + 1) + groups) // (int(groups.max()) + 1)
        counts[np.bincount(pairs + 1, minlength=len(texts) + 1)[1:] == 1] = 0
    kept = np.argsort(-counts, kind="stable")[: min(np.count_nonzero(counts >= FEWEST_ROWS), most)]
    return dict(zip(texts.take(kept).to_pylist(), counts[kept].tolist(), strict=True))


def _wording(values: pd.Series, groups: Integers | None) -> Wording | None:
    if not _is_free_text(values):
        return None
    split = values.dropna().iloc[:: 1 + len(values) // _MOST_TEXTS].str.split()
    words = split.map(lambda each: list(dict.fromkeys(each))).explode().dropna().astype("str")
    counts = _most_common(words, None if groups is None else groups[words.index], _MOST_WORDS)
    lengths = np.quantile(split.map(len), np.arange(1, 10) / 10).astype(int).tolist()
    return Wording(words=counts, lengths=lengths) if counts else None


def _summarize_sparse(features: Features) -> Floats:
    assert features.sparse is not None
    columns, values, width = features.sparse.indices, features.sparse.data, len(features.sparse_names)
    counts = np.bincount(columns, minlength=width)
    means = np.bincount(columns, values, width) / np.maximum(counts, 1)
    return np.where(counts >= FEWEST_ROWS, [counts, means, count_above(features, means)], 0.0)


def count_above(features: Features, means: Floats) -> Integers:
    """Count each sparse column's stored values that are above a mean, by more than its rounding."""
    assert features.sparse is not None
    columns, limits = features.sparse.indices, means + 1e-6 * abs(means)
    return np.bincount(columns[features.sparse.data > limits[columns]], minlength=len(means))


def summarize_scores(unseen: Outcome, rows: TrainingRows, predictor: Predictor) -> Floats:
    """Give for each class, or for the number, the mean answer out of fold, that of the fitted model, and a spread.

    The fitted model has seen these rows, and the models of the folds are not quite it. Fresh rows may be like either.
    """
    if isinstance(unseen, NumberOutcome):
        means, spreads = unseen.predicted.mean(keepdims=True), unseen.expected.std(keepdims=True)
    else:
        means = np.array([scores.mean() for scores in unseen.scores.values()])
        spreads = np.sqrt(means * (1 - means))
    try:
        return np.array([means, mean_answer(predictor, rows.features, _MOST_ROWS_ANSWERED_AGAIN), spreads])
    except SafeDsError:  # A row that a resampler left out may have a value that a later step refuses.
        return np.array([means, means, spreads])


def mean_answer(predictor: Predictor, features: Features, most_rows: int) -> Floats:
    """Give the mean probability of each class, or the mean number, in a sample of the rows."""
    positions = spread_sample(features.row_count, min(features.row_count, most_rows))
    with muted_warnings():
        response = predictor.answer(features.take(positions), positions, with_scores=True).response
    return np.atleast_1d(np.asarray(response).mean(axis=0))


def from_floats(values: Floats, kind: ColumnType) -> pd.Series:
    """Undo `as_floats` for one column, rounding where its type needs that."""
    if kind.is_float:
        return pd.Series(values, dtype=dtype_of(kind))
    whole = to_arrow(pd.Series(values.round()))
    ticks = whole.cast(_tick_type(kind), safe=False) if kind.is_temporal else whole
    return from_arrow(ticks.cast(arrow_type_of(kind), safe=False), keep_type=True)
