"""The transformer that makes any table fit for a model."""

from typing import TypedDict

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from safeds_lite.data.tabular.containers._equality import check_comparable
from safeds_lite.data.tabular.containers._frames import select
from safeds_lite.data.tabular.containers._matrix import to_matrix
from safeds_lite.data.tabular.containers._table import Table
from safeds_lite.data.tabular.transformation._base import LearningTransformer
from safeds_lite.data.tabular.transformation._categories import Codes, encode, look_up, made_unique, to_flags
from safeds_lite.data.tabular.transformation._conforming import as_trained, with_text_read
from safeds_lite.data.tabular.transformation._identifiers import names_to_leave_out
from safeds_lite.data.tabular.transformation._numbers import checked, mean_and_scale
from safeds_lite.data.tabular.transformation._output import wrap_matrices
from safeds_lite.data.tabular.transformation._stray_words import check_no_stray_words
from safeds_lite.data.tabular.typing import ColumnType, Schema
from safeds_lite.data.tabular.typing._column_type import BOOLEAN, DATE, STRING, is_number, type_of
from safeds_lite.data.tabular.typing._floats import Floats, to_floats, to_seconds

_MOST_FLAGS = 30
_MOST_COUNTED_VALUES = 10_000
_TEXT_TYPES = (STRING, ColumnType.binary())


class _Categories(TypedDict):
    values: pd.Series
    flag_count: int  # The first values each have a column.
    counts: NDArray[np.int64] | None  # How often each occurred, where there were too many for a column each.


class _Columns(TypedDict):
    schema: Schema
    columns: list[str]  # Those that are read. Identifiers are not among them.
    empty: list[str]  # Those that had no values.
    gaps: list[str]  # Those that had some missing values.
    categories: dict[str, _Categories]


class _Learned(_Columns):
    names: list[str]  # Of the output: first the numbers, then the flags.
    sources: list[str]  # The column behind each of those. Format 1 lacks it.
    fill: Floats  # This and the next two have an entry for each number.
    offset: Floats
    scale: Floats


class AutoPreprocessor(LearningTransformer):
    """Turns any table into numbers without gaps, which every model takes.

    Numbers are filled with their median and standardized, text is one-hot encoded, and dates are split into parts.
    Text such as $1,200.00, 8.9% or 14/03/2024 counts as numbers or dates, and is read the same way in new rows.
    A column that had gaps gets a flag for them. Identifiers are left out with a warning, and columns that were not
    there during fitting are ignored. There are no parameters.

    Examples
    --------
    >>> table = Table({"age": [20, None, 40], "city": ["Oslo", "Rome", "Oslo"]})
    >>> AutoPreprocessor().fit(table).transform(Table({"age": [None], "city": ["Rome"]})).to_dict()
    {'age': [0.0], 'city__Oslo': [0], 'city__Rome': [1], 'age__missing': [1]}
    """

    _passes_sparse_through = True

    @property
    def sources(self) -> dict[str, str] | None:
        """The column that each output is computed from."""
        learned = self._require_learned()
        return dict(zip(learned["names"], learned["sources"], strict=True)) if "sources" in learned else None

    def _learn(self, table: Table) -> _Learned:
        table = with_text_read(table)
        survey = _survey(table)
        frame, categories = table.to_pandas(), survey["categories"].items()
        codes = {name: look_up(frame[name], each["values"]) for name, each in categories if each["counts"] is not None}
        labels, numbers = _numbers(frame, survey, codes)
        fill = pd.DataFrame(numbers, copy=False).median().to_numpy()
        np.copyto(numbers, fill, where=np.isnan(numbers))
        offset, scale = mean_and_scale(numbers)
        is_scaled = [survey["schema"][name] != BOOLEAN for name, _ in labels]
        offset, scale = np.where(is_scaled, offset, 0.0), np.where(is_scaled, scale, 1.0)
        flagged = [name for name, each in categories for _ in range(each["flag_count"])]
        sources = [*(name for name, _ in labels), *flagged, *survey["gaps"]]
        return _Learned(
            **survey, names=_output_names(labels, survey), sources=sources, fill=fill, offset=offset, scale=scale
        )

    def _apply(self, table: Table, learned: _Learned) -> Table:
        frame, categories = as_trained(table, learned), learned["categories"].items()
        texts = {name: frame[name] for name, _ in categories}
        codes = {name: _codes(name, texts[name], each) for name, each in categories}
        labels, numbers = _numbers(frame, learned, codes)
        is_nan = np.isnan(numbers)
        np.copyto(numbers, learned["fill"], where=is_nan)
        numbers -= learned["offset"]
        numbers /= learned["scale"]
        flags = to_flags([(codes[name], each["flag_count"]) for name, each in categories], len(frame))
        # Reading the gaps from the matrix spares a visit to each column.
        is_missing = {name: rows for (name, _), rows in zip(labels, is_nan.T, strict=True)}
        gaps = [texts[name].array.isna() if name in texts else is_missing[name] for name in learned["gaps"]]
        gap_flags = np.array(gaps, dtype=np.uint8).reshape(len(gaps), len(frame)).T
        return wrap_matrices([numbers, flags, gap_flags], learned["names"])


def _survey(table: Table) -> _Columns:
    """Find out what kind of column each one is."""
    frame, schema = table.to_pandas(), table.schema
    sizes = frame.count().to_dict()
    counts = {}
    for name, kind in schema.items():
        if not is_number(kind):
            check_comparable(frame[name], name)
        if kind in _TEXT_TYPES and sizes[name]:
            counts[name] = frame[name].value_counts(sort=False)
            check_no_stray_words(name, frame[name], counts[name])
    left_out = names_to_leave_out(frame, counts)
    names = [name for name in schema if name not in left_out]
    return _Columns(
        schema=schema,
        columns=names,
        empty=[name for name in names if sizes[name] == 0],
        gaps=[name for name in names if 0 < sizes[name] < len(frame)],
        categories={name: _choose_categories(counts[name]) for name in names if name in counts},
    )


def _choose_categories(counts: pd.Series) -> _Categories:
    if len(counts) <= _MOST_FLAGS:
        return _Categories(
            values=pd.Series(counts.index.array.take(counts.index.argsort())), flag_count=len(counts), counts=None
        )
    # A value that occurred once is as good as a new one, so it need not be stored.
    counts = counts[counts > 1].sort_index().sort_values(ascending=False, kind="stable").head(_MOST_COUNTED_VALUES)
    flag_count = min(len(counts), _MOST_FLAGS)
    return _Categories(values=pd.Series(counts.index.array), flag_count=flag_count, counts=counts.to_numpy(np.int64))


def _codes(name: str, values: pd.Series, categories: _Categories) -> Codes:
    """Among many values, a new one is nothing to warn of."""
    has_many = categories["counts"] is not None
    return look_up(values, categories["values"]) if has_many else encode(name, values, categories["values"])


def _numbers(frame: pd.DataFrame, survey: _Columns, codes: dict[str, Codes]) -> tuple[list[tuple[str, str]], Floats]:
    """Give the matrix of all that is filled and scaled, and for each of its columns the source's name and a suffix."""
    types = survey["schema"].to_dict()
    parts = {name: _time_parts(frame[name]) for name in survey["columns"] if types[name].is_temporal}
    parts |= {name: _text_parts(codes.get(name), each["counts"]) for name, each in survey["categories"].items()}
    parts |= {name: {"": np.zeros(len(frame))} for name in survey["empty"]}
    labels = [(name, suffix) for name in survey["columns"] for suffix in parts.get(name, [""])]
    numbers = np.empty((len(frame), len(labels)), order="F")
    plain = select(frame, [name for name in survey["columns"] if name not in parts])
    numbers[:, [name not in parts for name, _ in labels]] = to_matrix(plain)
    for position, (name, suffix) in enumerate(labels):
        if name in parts:
            numbers[:, position] = parts[name][suffix]
    return labels, checked(numbers, [name for name, _ in labels])


def _text_parts(codes: Codes | None, counts: NDArray[np.int64] | None) -> dict[str, Floats]:
    return {} if counts is None else {"__frequency": np.log(np.append(counts, 1))[codes]}


def _time_parts(times: pd.Series) -> dict[str, Floats]:
    if type_of(times) == DATE:
        since_1970, parts = to_floats(times.astype("int32[pyarrow]")), ["month", "day_of_week"]
    else:
        since_1970, parts = to_seconds(times), ["month", "day_of_week", "hour"] if times.dtype.kind == "M" else []
    return {"": since_1970} | {f"__{part}": to_floats(getattr(times.dt, part)) for part in parts}


def _output_names(labels: list[tuple[str, str]], survey: _Columns) -> list[str]:
    # Columns that keep their name have the first claim to it.
    taken = {name for name, suffix in labels if not suffix}
    names = [made_unique([name + suffix], taken)[0] if suffix else name for name, suffix in labels]
    for name, each in survey["categories"].items():
        names += made_unique([f"{name}__{value}" for value in each["values"].tolist()[: each["flag_count"]]], taken)
    return names + made_unique([f"{name}__missing" for name in survey["gaps"]], taken)
