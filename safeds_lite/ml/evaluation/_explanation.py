"""Why a model gave a row its answer: Shapley values of the user's own columns.

A row is compared with each background row on a walk: one column after the other takes the row's own value, and then, in
the same order, the background's again. A column's contribution is the mean change of the answer at its steps.
"""

from __future__ import annotations

from dataclasses import replace

import numpy as np
import pandas as pd
from pandas.api.extensions import ExtensionArray
from scipy import sparse

from safeds_lite._validation import check_count, muted_warnings
from safeds_lite.data.labeled._features import Features, join_as_sparse
from safeds_lite.data.labeled._labels import Integers
from safeds_lite.data.tabular.containers import Column, Table
from safeds_lite.data.tabular.containers._table import wrap_frame
from safeds_lite.data.tabular.transformation._conforming import conform
from safeds_lite.data.tabular.typing._column_type import has_order, type_of
from safeds_lite.data.tabular.typing._floats import Floats
from safeds_lite.exceptions import ArgumentValueError, LimitExceededError, SafeDsError
from safeds_lite.ml._core._fit import Fit
from safeds_lite.ml._core._made_up_rows import make_up_rows
from safeds_lite.ml._core._profile import NO_PROFILE, spread_sample
from safeds_lite.ml.evaluation._explanation_table import OTHER_COLUMNS, Explanation

# Each walk asks the model about twice for each column, so a wide table gets fewer.
_MOST_STEPS_FOR_A_ROW = 4_000
_FEWEST_WALKS, _MOST_WALKS = 16, 200
_MOST_BACKGROUND_ROWS = 100
_MOST_COLUMNS = 5_000
_MOST_STEPS_AT_ONCE, _MOST_CELLS_AT_ONCE = 2**19, 2**23
_ASK_FOR_A_BACKGROUND = "Pass some typical rows to compare with, as in explain(rows, background=training_rows)."


def explain_rows(
    fit: Fit, rows: Features, numbers: Integers | None, top: int | None, background: Features | None
) -> Explanation:
    """Give each row's largest contributions, and the sum of its others."""
    if top is not None:
        check_count("top", top, minimum=1)
    features, classes = fit.predictor.preparation.pick(rows), fit.target.classes
    # This also raises, and warns, as `predict` would.
    codes = fit.predictor.answer(features, numbers).codes
    if classes is not None and fit.target.positive_class is not None:
        codes = np.full(features.row_count, classes.index(fit.target.positive_class))
    outputs = np.zeros(features.row_count, int) if codes is None else codes
    with muted_warnings():
        own, others = _as_read(fit, features), _background(fit, features, background)
        baselines = _answers(fit, others).mean(axis=0)[outputs]
        positions, columns, contributions = _lines(fit, own, others, outputs, top)
    table = Table(
        {
            "row": positions,
            "column": pd.array([*features.column_names, OTHER_COLUMNS], dtype="str").take(columns),
            "value": _values_as_text(features, positions, columns),
            "contribution": contributions,
            "baseline": baselines[positions],
        }
    )
    if classes is not None and fit.target.positive_class is None:
        table = table.add_columns(Column("class", fit.target.labels.to_pandas().array.take(outputs[positions])))
    return Explanation(table, fit.target.roles.target_name, fit.target.positive_class)


def _lines(
    fit: Fit, rows: Features, background: Features, outputs: Integers, top: int | None
) -> tuple[Integers, Integers, Floats]:
    """Rows walk together in parts, but for sparse ones, each of which has its own few columns."""
    step_count = 2 * rows.column_count * _walk_count(rows.column_count, background.row_count)
    size = max(_MOST_STEPS_AT_ONCE // step_count, 1) if rows.sparse is None else 1
    lines = []
    for part in np.split(np.arange(rows.row_count), range(size, rows.row_count, size)):
        walks = _Walks(fit, rows.take(part), background, outputs[part])
        lines.append(_largest(walks.contributions(), walks.columns, part, top))
    positions, columns, contributions = map(np.concatenate, zip(*lines, strict=True))
    return positions, columns, contributions


def _as_read(fit: Fit, rows: Features) -> Features:
    preparation = fit.predictor.preparation
    features = preparation.pick(rows)
    return replace(features, table=conform(features.table, preparation.required))


def _background(fit: Fit, like: Features, given: Features | None) -> Features:
    if given is not None:
        given = _as_read(fit, given)
        return given.take(spread_sample(given.row_count, min(given.row_count, _MOST_BACKGROUND_ROWS)))
    if fit.profile is None:
        raise ArgumentValueError(f"{NO_PROFILE} {_ASK_FOR_A_BACKGROUND}")
    count = _walk_count(like.table.column_count, 1) if like.table.column_count else 1
    zeros = None if like.sparse is None else sparse.csr_array((count, len(like.sparse_names)))
    made_up = Features(make_up_rows(fit.profile, count), zeros, like.sparse_names)
    try:
        _answers(fit, made_up)
    except SafeDsError as error:
        raise ArgumentValueError(f"The model refuses made-up rows. {_ASK_FOR_A_BACKGROUND} It said: {error}") from error
    return made_up


def _walk_count(column_count: int, background_count: int) -> int:
    """Each background row gets equally many walks, and at least one."""
    affordable = min(max(_MOST_STEPS_FOR_A_ROW // (2 * column_count or 1), _FEWEST_WALKS), _MOST_WALKS)
    return max(affordable // background_count, 1) * background_count


def _answers(fit: Fit, rows: Features) -> Floats:
    """Give the number, or a column for each class. Without probabilities, the predicted class has 1."""
    answer = fit.predictor.answer(rows, with_scores=fit.predictor.estimator.has_scores)
    if answer.response is None:
        return np.array(np.eye(len(fit.target.labels))[np.asarray(answer.codes)])
    return answer.response.reshape(rows.row_count, -1)


class _Walks:
    """The walks from all background rows to some rows. `outputs` says which class is explained for each of those."""

    def __init__(self, fit: Fit, rows: Features, background: Features, outputs: Integers) -> None:
        self._fit, self._outputs, self._sparse_names = fit, outputs, rows.sparse_names
        # The values of the rows, and below them those of the background. Sparse columns that are all 0 are left out.
        frame = pd.concat([rows.table.to_pandas(), background.table.to_pandas()], ignore_index=True)
        both = sparse.csr_array((rows.row_count + background.row_count, 0))
        both = both if rows.sparse is None else sparse.vstack([rows.sparse, background.sparse], format="csr")
        self._used = np.unique(both.indices)
        self.columns = np.append(np.arange(frame.shape[1]), frame.shape[1] + self._used)
        if (count := len(self.columns)) > _MOST_COLUMNS:
            raise LimitExceededError(
                f"A row and the background use {count:,} columns, but at most {_MOST_COLUMNS:,} can be explained. "
                "Fit on fewer columns or, for sparse ones, pass a smaller background."
            )
        self._arrays, self._stored = {name: each.array for name, each in frame.items()}, both[:, self._used].toarray()
        self._starts = rows.row_count + np.arange(_walk_count(count, background.row_count)) % background.row_count
        # For each walk, every column's place in its order.
        places = np.tile(np.arange(count, dtype=np.int16), (len(self._starts), 1))
        self._places = np.random.default_rng(0).permuted(places, axis=1)

    def contributions(self) -> Floats:
        """Give one for each row and column."""
        walk_count, column_count = self._places.shape
        if column_count == 0:
            return np.zeros((len(self._outputs), 0))
        there, back = np.split(np.diff(self._walk(), axis=0), 2)
        by_place = (there - back) / 2
        return np.asarray(by_place[self._places.T, :, np.arange(walk_count)].mean(axis=1).T)

    def _walk(self) -> Floats:
        """Answer for each step, row and walk. A step between equal values needs no new answer."""
        codes, count = np.column_stack([*map(_codes, self._arrays.values()), self._stored]), len(self.columns)
        differs = codes[: len(self._outputs), np.newaxis] != codes[self._starts]
        stepped = np.tile(self._places.argsort(axis=1), 2)
        is_new = np.ones((2 * count + 1, *differs.shape[:2]), bool)
        is_new[1:] = np.take_along_axis(differs, stepped[np.newaxis], axis=2).transpose(2, 0, 1)
        asked, answers = np.argwhere(is_new), np.zeros(is_new.shape)
        for part in np.array_split(asked, -(-len(asked) * count // _MOST_CELLS_AT_ONCE)):
            steps, rows, walks = part.T
            # A column keeps the row's own value for `count` steps after its place.
            since = steps.astype(np.int16) - self._places.T.take(walks, axis=1)
            mixed = self._mix(np.where((since > 0) & (since <= count), rows, self._starts[walks]))
            answers[steps, rows, walks] = _answers(self._fit, mixed)[np.arange(len(part)), self._outputs[rows]]
        latest = np.maximum.accumulate(is_new * np.arange(len(is_new)).reshape(-1, 1, 1))
        return np.take_along_axis(answers, latest, axis=0)

    def _mix(self, sources: Integers) -> Features:
        """Make new rows, given for each column the rows that its values come from."""
        pairs = zip(self._arrays.items(), sources, strict=False)
        table = wrap_frame(pd.DataFrame({name: array.take(rows) for (name, array), rows in pairs}))
        if not self._sparse_names:
            return Features(table)
        used = sparse.csr_array(np.take_along_axis(self._stored, sources[len(self._arrays) :].T, axis=0))
        shape = used.shape[0], len(self._sparse_names)
        whole = sparse.csr_array((used.data, self._used[used.indices], used.indptr), shape)
        return Features(table, join_as_sparse(whole), self._sparse_names)


def _codes(values: ExtensionArray) -> Integers:
    """Give equal values the same number. Lists and the like cannot be compared, and count as different."""
    return values.factorize()[0] if has_order(type_of(pd.Series(values))) else np.arange(len(values))


def _largest(
    contributions: Floats, columns: Integers, rows: Integers, top: int | None
) -> tuple[Integers, Integers, Floats]:
    """List the row, column and contribution of each line. The column -1 stands for all that are left."""
    order = np.argsort(-abs(contributions), axis=1, kind="stable")
    ranked, named = np.take_along_axis(contributions, order, axis=1), columns[order]
    if (top is not None and top < len(columns)) or not len(columns):
        ranked = np.column_stack([ranked[:, :top], ranked[:, top:].sum(axis=1)])
        named = np.column_stack([named[:, :top], np.full(len(rows), -1)])
    return rows.repeat(named.shape[1]), named.ravel(), ranked.ravel()


def _values_as_text(features: Features, rows: Integers, columns: Integers) -> pd.Series:
    """Look up each line's value, as the user gave it."""
    texts, frame = np.full(len(rows), None), features.table.to_pandas()
    for column in np.unique(columns[columns >= 0]).tolist():
        lines = np.flatnonzero(columns == column)
        if features.sparse is None or column < frame.shape[1]:
            texts[lines] = frame[frame.columns[column]].take(rows[lines]).astype("str")
        else:
            texts[lines] = features.sparse[rows[lines], np.full(len(lines), column - frame.shape[1])].astype(str)
    return pd.Series(texts, dtype="str")
