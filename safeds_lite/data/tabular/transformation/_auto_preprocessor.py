"""The transformer that makes any table fit for a model."""

from collections.abc import Iterator
from typing import NamedTuple, Self, TypedDict

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc
from numpy.typing import NDArray

from safeds_lite.data.tabular.containers import Table
from safeds_lite.data.tabular.containers._equality import check_comparable
from safeds_lite.data.tabular.transformation._base import LearningTransformer
from safeds_lite.data.tabular.transformation._categories import (
    look_up,
    made_unique,
    to_flags,
    to_positions,
    warn_of_unseen,
)
from safeds_lite.data.tabular.transformation._drift import check_no_stray_words, with_dates_read
from safeds_lite.data.tabular.transformation._identifiers import (
    is_counter,
    is_identifier,
    is_integer_identifier,
    warn_of_identifier,
)
from safeds_lite.data.tabular.transformation._numbers import check_finite, standard_scale
from safeds_lite.data.tabular.transformation._selecting import as_trained
from safeds_lite.data.tabular.typing import ColumnType, Schema
from safeds_lite.data.tabular.typing._conversion import Floats, to_floats, to_seconds

_MOST_FLAGS = 30
_MOST_COUNTED_VALUES = 10_000
_TEXT_TYPES = (pa.large_string(), pa.large_binary())

_Positions = NDArray[np.int32]


class _Categories(TypedDict):
    values: pa.Array
    flag_count: int  # The first values each have a column.
    counts: NDArray[np.int64] | None  # How often each occurred, where there were too many for a column each.


class _Learned(TypedDict):
    schema: Schema
    columns: list[str]  # Those that are read. Identifiers are not among them.
    empty: list[str]  # Those that had no values.
    gaps: list[str]  # Those that had some missing values.
    categories: dict[str, _Categories]
    names: list[str]  # Of the output: first the numbers, then the flags.
    fill: Floats  # This and the next two have an entry for each number.
    offset: Floats
    scale: Floats


class _Number(NamedTuple):
    column: str
    suffix: str
    values: Floats


class AutoPreprocessor(LearningTransformer):
    """Turns any table into numbers without gaps, which every model takes.

    Numbers are filled with their median and standardized, text is one-hot encoded, and dates are split into parts.
    A column that had gaps gets a flag for them. Identifiers are left out with a warning, and columns that were not
    there during fitting are ignored.

    >>> table = Table({"age": [20, None, 40], "city": ["Oslo", "Rome", "Oslo"]})
    >>> AutoPreprocessor().fit(table).transform(Table({"age": [None], "city": ["Rome"]})).to_dict()
    {'age': [0.0], 'city__Oslo': [0], 'city__Rome': [1], 'age__missing': [1]}
    """

    def _learn(self, table: Table) -> _Learned:
        return _learn(table)[0]

    def fit_and_transform(self, table: Table | pd.DataFrame) -> tuple[Self, Table]:
        """Return a fitted copy, and the table as that copy transforms it, reading each column once."""
        table = self._training_table(table)
        learned, numbers, positions = _learn(table)
        return self._with(_learned=learned), _assemble(table._arrays(), numbers, positions, learned)

    def _apply(self, table: Table, learned: _Learned) -> Table:
        arrays = as_trained(table, learned)
        positions = {name: _locate(name, arrays[name], each) for name, each in learned["categories"].items()}
        numbers = _stack(list(_numbers(arrays, learned["empty"], learned["categories"], positions)), table.row_count)
        np.copyto(numbers, learned["fill"][:, np.newaxis], where=np.isnan(numbers))
        return _assemble(arrays, numbers, positions, learned)


def _learn(table: Table) -> tuple[_Learned, Floats, dict[str, _Positions]]:
    """Also give the filled numbers and the positions of the categories, which transforming would compute again."""
    arrays = {name: with_dates_read(array) for name, array in table._arrays().items()}
    schema = Schema({name: ColumnType(array.type) for name, array in arrays.items()})
    arrays, categories, positions = _survey(arrays)
    empty = [name for name, array in arrays.items() if array.null_count == len(array)]
    gaps = [name for name, array in arrays.items() if 0 < array.null_count < len(array)]
    parts = list(_numbers(arrays, empty, categories, positions))
    numbers = _stack(parts, table.row_count)

    fill = np.array([_median(row) for row in numbers])
    np.copyto(numbers, fill[:, np.newaxis], where=np.isnan(numbers))
    mean = numbers.mean(axis=1)
    scale = standard_scale(mean, numbers.std(axis=1, mean=mean[:, np.newaxis]), table.row_count)
    is_boolean = np.array([arrays[part.column].type == pa.bool_() for part in parts], dtype=bool)

    # Columns that keep their name have the first claim to it.
    taken = {part.column for part in parts if not part.suffix}
    names = [made_unique([part.column + part.suffix], taken)[0] if part.suffix else part.column for part in parts]
    for name, each in categories.items():
        names += made_unique([f"{name}__{value}" for value in each["values"][: each["flag_count"]].to_pylist()], taken)
    names += made_unique([f"{name}__missing" for name in gaps], taken)

    learned = _Learned(
        schema=schema,
        columns=list(arrays),
        empty=empty,
        gaps=gaps,
        categories=categories,
        names=names,
        fill=fill,
        offset=np.where(is_boolean, 0.0, mean),
        scale=np.where(is_boolean, 1.0, scale),
    )
    return learned, numbers, positions


def _survey(
    arrays: dict[str, pa.ChunkedArray],
) -> tuple[dict[str, pa.ChunkedArray], dict[str, _Categories], dict[str, _Positions]]:
    """Leave out the identifiers, and find the categories of text."""
    identifiers, categories, positions = [], {}, {}
    for name, array in arrays.items():
        check_comparable(array, name)
        if array.type in _TEXT_TYPES and array.null_count < len(array):
            encoded = array.dictionary_encode().combine_chunks()
            codes = to_positions(pa.chunked_array([encoded.indices]))
            counts = np.bincount(codes + 1)[1:]
            check_no_stray_words(name, array, (encoded.dictionary, pa.array(counts)))
            if is_identifier(array, len(counts)):
                identifiers.append(name)
            categories[name], new_codes = _choose_categories(encoded.dictionary, counts)
            positions[name] = new_codes[codes]
        elif pa.types.is_integer(array.type) and len(arrays) > 1:
            if is_integer_identifier(name, array):
                identifiers.append(name)
            elif is_counter(array):
                warn_of_identifier(name, is_left_out=False)
    is_left_out = len(identifiers) < len(arrays)
    for name in identifiers:
        warn_of_identifier(name, is_left_out=is_left_out)
        if is_left_out:
            del arrays[name]
            categories.pop(name, None)
    return arrays, categories, positions


def _choose_categories(values: pa.Array, counts: NDArray[np.int64]) -> tuple[_Categories, _Positions]:
    """Also give each value's position among the chosen ones, or -1. A last -1 serves the missing values."""
    if len(values) <= _MOST_FLAGS:
        chosen = pc.sort_indices(values).to_numpy()
        categories = _Categories(values=values.take(chosen), flag_count=len(chosen), counts=None)
    else:
        # A value that occurred once is as good as a new one, so it need not be stored.
        repeated = np.flatnonzero(counts > 1)
        candidates = pa.table({"count": counts[repeated], "value": values.take(repeated)})
        order = pc.sort_indices(candidates, [("count", "descending"), ("value", "ascending")])
        chosen = repeated[order[:_MOST_COUNTED_VALUES].to_numpy()]
        flag_count = min(len(chosen), _MOST_FLAGS)
        categories = _Categories(values=values.take(chosen), flag_count=flag_count, counts=counts[chosen])
    positions = np.full(len(values) + 1, -1, dtype=np.int32)
    positions[chosen] = np.arange(len(chosen))
    return categories, positions


def _locate(name: str, array: pa.ChunkedArray, categories: _Categories) -> _Positions:
    codes = look_up(array, categories["values"])
    if categories["counts"] is None:
        warn_of_unseen(name, array, codes, categories["values"])
    return to_positions(codes)


def _numbers(
    arrays: dict[str, pa.ChunkedArray],
    empty: list[str],
    categories: dict[str, _Categories],
    positions: dict[str, _Positions],
) -> Iterator[_Number]:
    """Give all that is filled and scaled."""
    ignored = set(empty)
    for name, array in arrays.items():
        if name in ignored:
            yield _Number(name, "", np.zeros(len(array)))
        elif name in categories:
            if (counts := categories[name]["counts"]) is not None:
                yield _Number(name, "__frequency", np.log(np.append(counts, 1))[positions[name]])
        elif pa.types.is_temporal(array.type):
            yield from _temporal_numbers(name, array)
        else:
            yield _Number(name, "", to_floats(array))


def _temporal_numbers(name: str, array: pa.ChunkedArray) -> Iterator[_Number]:
    is_date = pa.types.is_date(array.type)
    yield _Number(name, "", to_floats(array.cast(pa.int32())) if is_date else to_seconds(array))
    if is_date or pa.types.is_timestamp(array.type):
        for part in ["month", "day_of_week"] if is_date else ["month", "day_of_week", "hour"]:
            yield _Number(name, f"__{part}", to_floats(getattr(pc, part)(array)))


def _stack(parts: list[_Number], row_count: int) -> Floats:
    numbers = np.array([part.values for part in parts], dtype=np.float64).reshape(len(parts), row_count)
    check_finite([part.column for part in parts], numbers)
    return numbers


def _median(numbers: Floats) -> float:
    return float(np.median(numbers[~np.isnan(numbers)], overwrite_input=True))


def _assemble(
    arrays: dict[str, pa.ChunkedArray], numbers: Floats, positions: dict[str, _Positions], learned: _Learned
) -> Table:
    numbers -= learned["offset"][:, np.newaxis]
    numbers /= learned["scale"][:, np.newaxis]
    outputs = list(numbers)
    for name, categories in learned["categories"].items():
        outputs.extend(to_flags(positions[name], categories["flag_count"]))
    outputs.extend(arrays[name].is_null().to_numpy().view(np.uint8) for name in learned["gaps"])
    return Table._from_arrays(dict(zip(learned["names"], map(pa.array, outputs), strict=True)))
