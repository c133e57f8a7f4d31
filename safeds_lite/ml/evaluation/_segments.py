"""Scores a model on each part of a test set, by the values of one column."""

import math
from collections.abc import Sequence

import numpy as np
import pandas as pd

from safeds_lite._validation import muted_warnings, quote
from safeds_lite.data.labeled._labels import Integers
from safeds_lite.data.tabular.containers import Column, Table
from safeds_lite.data.tabular.containers._table import take_rows
from safeds_lite.data.tabular.transformation._codes import folded
from safeds_lite.data.tabular.transformation._conforming import with_text_read
from safeds_lite.data.tabular.typing import ColumnType
from safeds_lite.exceptions import LimitExceededError
from safeds_lite.ml.metrics._bootstrap import Bootstrap
from safeds_lite.ml.metrics._metric import Metric, definition_of
from safeds_lite.ml.metrics._outcome import Outcome

_MOST_SEGMENTS = 200
# Fractions and times with more values than this are measurements. Whole numbers may be codes.
_MOST_MEASURED_VALUES = 12
_RANGE_COUNT = 5


def score_segments(outcome: Outcome, by: Column, metrics: Sequence[Metric], level: float) -> Table:
    """Give a row for each segment, worst by the first metric first."""
    values = _segment_of_each_row(by)
    parts = list(pd.Series(values.index).groupby(values, dropna=False, sort=True).indices.values())
    with muted_warnings():
        scores = np.array([_score_part(outcome, np.asarray(rows), metrics, level) for rows in parts])
    names = [f"{metric.name}{end}" for metric in metrics for end in ("", "_low", "_high")]
    columns = {"row_count": np.array(list(map(len, parts)))}
    columns |= zip(names, scores.reshape(len(parts), -1).T, strict=True)
    segments = values.take([rows[0] for rows in parts])
    table = Table({"segment" if by.name in columns else by.name: segments, **columns})
    return take_rows(table, np.argsort(definition_of(metrics[0]).sign * scores[:, 0, 0], kind="stable"))


def _segment_of_each_row(by: Column) -> pd.Series:
    if by.distinct_value_count() > _MOST_MEASURED_VALUES:
        [by] = with_text_read(by.to_table()).to_columns()
    if by.type == ColumnType.string():
        by = Column(by.name, _in_commonest_spelling(by.to_pandas()))
    values, kind = by.to_pandas(), by.type
    count = by.distinct_value_count()
    if (kind.is_numeric or kind.is_temporal) and count > (_MOST_SEGMENTS if kind.is_int else _MOST_MEASURED_VALUES):
        ranks = values.rank(method="min")
        ranges = values.groupby((ranks - 1) * _RANGE_COUNT // ranks.count())
        return ranges.transform("min").astype("str") + " to " + ranges.transform("max").astype("str")
    if count > _MOST_SEGMENTS:
        raise LimitExceededError(
            f"The column {quote(by.name)} has {count:,} different values, but the limit is {_MOST_SEGMENTS} segments. "
            "Merge rare values first, or choose another column."
        )
    return values


def _in_commonest_spelling(text: pd.Series) -> pd.Series:
    """Make one segment of Oslo, oslo and OSLO, which `AutoPreprocessor` takes for one category too."""
    spellings = pd.Series(text.value_counts().index.array)
    return text.map(spellings.groupby(folded(spellings)).transform("first").set_axis(spellings))


def _score_part(outcome: Outcome, rows: Integers, metrics: Sequence[Metric], level: float) -> list[list[float]]:
    if outcome.weights is not None and not outcome.weights[rows].any():
        return [[math.nan] * 3] * len(metrics)
    part = outcome.take(rows)
    bootstrap, scores = Bootstrap(part, level), []
    for definition in map(definition_of, metrics):
        # Such as the recall of a segment without a positive row, which is not 0.
        value = definition.score(part, math.nan)
        interval = None if math.isnan(value) or bootstrap.unit_count < 2 else definition.interval(part, bootstrap)
        scores.append([value, interval.low, interval.high] if interval else [value, math.nan, math.nan])
    return scores
