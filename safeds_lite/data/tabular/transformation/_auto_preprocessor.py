"""The transformer that makes any table fit for a model."""

from dataclasses import dataclass, field
from typing import TypedDict

import numpy as np
import pandas as pd

from safeds_lite._estimators import ArrayInput
from safeds_lite._validation import check_columns_exist
from safeds_lite.data.labeled._features import Features, join_as_sparse
from safeds_lite.data.labeled._rows import Learner, TrainingRows
from safeds_lite.data.labeled._step import Learned
from safeds_lite.data.tabular.containers._frames import select
from safeds_lite.data.tabular.containers._matrix import to_matrix
from safeds_lite.data.tabular.containers._table import Table
from safeds_lite.data.tabular.transformation._base import OnePassTransformer
from safeds_lite.data.tabular.transformation._codes import Codes, made_unique, to_flags
from safeds_lite.data.tabular.transformation._conforming import as_trained
from safeds_lite.data.tabular.transformation._kinds import _categories, _numbers, _texts, _times
from safeds_lite.data.tabular.transformation._kinds._recognizing import Kind, find_kinds, read_columns
from safeds_lite.data.tabular.transformation._kinds._target import Target
from safeds_lite.data.tabular.transformation._output import wrap_matrices
from safeds_lite.data.tabular.transformation._statistics import checked_matrix
from safeds_lite.data.tabular.typing import Schema
from safeds_lite.data.tabular.typing._column_type import BOOLEAN
from safeds_lite.data.tabular.typing._floats import Floats, to_floats

_MOST_FLAGS_FOR_TREES = 4
_WORDS_WITHOUT_A_TARGET = 100


class _Text(TypedDict):
    vocabulary: _texts.Vocabulary
    coefficients: Floats | None  # Of its score. Without them, the terms themselves are the output.


class _Columns(TypedDict):
    schema: Schema
    kinds: dict[str, Kind]
    columns: list[str]  # Those that are read. Identifiers are not among them.
    empty: list[str]  # Those that had no values.
    gaps: list[str]  # Those that had some missing values.
    categories: dict[str, _categories.Categories]
    texts: dict[str, _Text]
    target_suffixes: list[str]


class _Learned(_Columns, _numbers.Scaling):
    knots: dict[int, Floats]  # By position among the numbers.
    names: list[str]  # Of the output: the numbers, the flags, and then the sparse columns.
    sources: list[str] | None  # The column behind each of those.


@dataclass
class _Encoded:
    """What the categories and texts of some rows have become."""

    codes: dict[str, Codes] = field(default_factory=dict)
    terms: dict[str, ArrayInput] = field(default_factory=dict)
    from_target: dict[str, Floats] = field(default_factory=dict)


class AutoPreprocessor(OnePassTransformer):
    """Turns any table into numbers without gaps, which every model takes.

    Each column gets a kind, which `summary` shows, and is prepared as that kind needs: numbers are filled and scaled,
    categories flagged, dates split into parts, and free text turned into its words. Identifiers are left out with a
    warning, and columns that were not there during fitting are ignored.

    As a step of a model it also reads the target, without leaking it, and suits its output to the model: a linear one
    gets splines and a sparse column for every value and word, and trees get a few dense columns for each.

    Parameters
    ----------
    column_kinds
        The kind of some columns, where it should not be guessed: "number", "category", "code" (both of those), "text",
        "time" or "identifier".

    Raises
    ------
    NonNumericColumnError
        In `fit`, if a column of numbers is text only because of a few words, such as "about 50".

    Notes
    -----
    **Numbers** are filled with the median, bounded and standardized. From 30 training rows on, a number is held within
    half its training range of that range's ends, and wild training values do not count toward the range. A column that
    had no values is always 0. Splines are left out under 200 rows, and past 200 columns or a million cells.

    **Categories** get a flag for each of their 30 commonest values. Where there are more, a new value counts as one
    that occurred once, without a warning. Trees get the mean target in place of flags from 5 values on, and models that
    are neither trees nor linear get it beside the flags from 31 on.

    **Free text** is mostly different texts of three words or more, or any of eight or more, with at least 20 different
    ones.

    **Times** never pass the ends of training. With less than a year of training rows the month is constant, because it
    would only repeat the trend. A time of day or a duration gives seconds.

    **Identifiers** have at least 20 different values, which are at least 95% of their values and half of the rows. They
    are text, or integers with a name such as `id`, `customer_id`, `PassengerId`, `index` or `Unnamed: 0`. If there are
    no other columns, they are kept. Other integers that are all different and cover half of their range get the warning
    from 200 rows on, but are kept, since they may measure time.

    **Words among numbers** are refused where a column has 5 to 20 different numbers, and words other than `6+` or `>5`
    in one row or in at most 2% of its values; or more numbers, and either at most 3 different words or words in at most
    10% of its values. A column with a value such as `007`, or with three such as `PC 17599`, is taken for codes.

    **What is made from the target** is cross-fitted: each training row gets what was learned from other rows, of other
    groups, or earlier. The exception is the means of up to 30 values with 20 rows each on average, which tell a tree no
    more than flags would.

    Examples
    --------
    >>> table = Table({"age": [20, None, 40], "city": ["Oslo", "Rome", "Oslo"]})
    >>> AutoPreprocessor().fit(table).transform(Table({"age": [None], "city": ["Rome"]})).to_dict()
    {'age': [0.0], 'city__Oslo': [0], 'city__Rome': [1], 'age__missing': [1]}
    """

    column_kinds: dict[str, Kind] | None = None

    @property
    def summary(self) -> Table:
        """Each training `column` with its `kind`.

        Examples
        --------
        >>> AutoPreprocessor().fit(Table({"price": ["$1,200", "$80"], "day": ["14/03/2024", None]})).summary.to_dict()
        {'column': ['price', 'day'], 'kind': ['number', 'time']}
        """
        kinds = self._require_learned().get("kinds", {})
        return Table({"column": list(kinds), "kind": list(kinds.values())})

    @property
    def sources(self) -> dict[str, str] | None:
        """The column that each output is computed from."""
        learned = self._require_learned()
        return dict(zip(learned["names"], learned["sources"], strict=True)) if learned.get("sources") else None

    @property
    def required_types(self) -> Schema:
        """The training columns as it reads them, which for dates and amounts is no longer as text."""
        schema: Schema = self._require_learned()["schema"]
        return schema

    def apply_in_model(self, features: Features) -> Features:
        learned = self._require_learned()
        if "names" not in learned:
            return features
        features = self._with_required_columns(features)
        return _beside_sparse(_prepare(features.table, learned), features)  # type: ignore[arg-type]

    def _learn_with_output(self, features: Features, rows: TrainingRows | None) -> tuple[Learned, Features]:
        if not features.table.column_count:
            return {"schema": Schema({}), "columns": {}}, features
        target, learner = (None, None) if rows is None else (Target.of(rows), rows.learner)
        overruled = self.column_kinds or {}
        check_columns_exist(overruled, features.table.schema)
        table = read_columns(features.table, overruled)
        frame, (columns, encoded) = table.to_pandas(), _learn_columns(table, overruled, target, learner)
        labels, numbers = _gather_numbers(frame, columns, encoded, is_training=True)
        is_held = [columns["kinds"][name] == "time" and columns["schema"][name].is_temporal for name, _ in labels]
        scaling = _numbers.learn_scaling(numbers, is_held, [columns["schema"][name] != BOOLEAN for name, _ in labels])
        knots = _numbers.learn_knots(numbers) if learner == "linear" else {}
        names, sources = _name_outputs(labels, columns, knots)
        learned = _Learned(**columns, **scaling, knots=knots, names=names, sources=sources)
        return learned, _beside_sparse(_assemble(frame, numbers, encoded, learned), features)


def _learn_columns(
    table: Table, overruled: dict[str, Kind], target: Target | None, learner: Learner
) -> tuple[_Columns, _Encoded]:
    frame, (kinds, counts) = table.to_pandas(), find_kinds(table, overruled, target)
    sizes, encoded = frame.count().to_dict(), _Encoded()
    names = [name for name in kinds if kinds[name] != "identifier"]
    categories, texts = {}, {}
    for name in (name for name in names if name in counts and sizes[name]):
        categories[name] = each = _categories.learn_categories(counts[name], has_target=target is not None)
        encoded.codes[name], count = _categories.codes_of(name, frame[name], each), len(each["values"])
        if learner == "linear":
            each["sparse_count"] = count - each["flag_count"]
        elif target and count > (_MOST_FLAGS_FOR_TREES if learner == "trees" else _categories.MOST_FLAGS):
            each["means"], encoded.from_target[name] = _categories.encode_by_means(encoded.codes[name], count, target)
            each["flag_count"] = 0 if learner == "trees" else each["flag_count"]
    for name in (name for name in names if kinds[name] == "text" and sizes[name]):
        limit = {} if target else {"most_terms": _WORDS_WITHOUT_A_TARGET}
        vocabulary, terms = _texts.learn_vocabulary(frame[name], with_runs=learner == "linear", **limit)
        texts[name] = _Text(vocabulary=vocabulary, coefficients=None)
        if target and learner != "linear":
            texts[name]["coefficients"], encoded.from_target[name] = _texts.cross_fit_scores(terms, target)
        else:
            encoded.terms[name] = terms
    columns = _Columns(
        schema=table.schema,
        kinds=kinds,
        columns=names,
        empty=[name for name in names if sizes[name] == 0],
        gaps=[name for name in names if 0 < sizes[name] < len(frame)],
        categories=categories,
        texts=texts,
        target_suffixes=target.suffixes if target else [],
    )
    return columns, encoded


def _prepare(table: Table, learned: _Learned) -> Features:
    frame, encoded = as_trained(table, learned), _Encoded()
    for name, each in learned["categories"].items():
        encoded.codes[name] = _categories.codes_of(name, frame[name], each)
        if each["means"] is not None:
            encoded.from_target[name] = each["means"][encoded.codes[name]]
    for name, text in learned["texts"].items():
        if text["coefficients"] is None:
            encoded.terms[name] = _texts.to_tf_idf(frame[name], text["vocabulary"])
        else:
            encoded.from_target[name] = _texts.to_scores(frame[name], text["vocabulary"], text["coefficients"])
    _, numbers = _gather_numbers(frame, learned, encoded)
    _numbers.apply_scaling(numbers, learned)
    return _assemble(frame, numbers, encoded, learned)


def _gather_numbers(
    frame: pd.DataFrame, columns: _Columns, encoded: _Encoded, *, is_training: bool = False
) -> tuple[list[tuple[str, str]], Floats]:
    """Give the matrix of all that is filled and scaled, and for each of its columns the source's name and a suffix."""
    parts: dict[str, dict[str, Floats]] = {name: {"": np.zeros(len(frame))} for name in columns["empty"]}
    for name in (name for name in columns["columns"] if columns["kinds"][name] != "number" and name not in parts):
        kind = columns["kinds"][name]
        if kind == "time":
            parts[name] = (_times.training_parts if is_training else _times.time_parts)(frame[name])
        elif kind == "text":
            parts[name] = _texts.length_part(frame[name])
        else:
            parts[name] = {"": to_floats(frame[name])} if kind == "code" and columns["schema"][name].is_numeric else {}
            parts[name] |= _categories.frequency_part(encoded.codes[name], columns["categories"][name])
        if name in encoded.from_target:
            suffixes = [f"__target{suffix}" for suffix in columns["target_suffixes"]]
            parts[name] |= zip(suffixes, encoded.from_target[name].T, strict=True)
    labels = [(name, suffix) for name in columns["columns"] for suffix in parts.get(name, [""])]
    numbers = np.empty((len(frame), len(labels)), order="F")
    if plain := [name for name in columns["columns"] if name not in parts]:
        numbers[:, [name not in parts for name, _ in labels]] = to_matrix(select(frame, plain))
    for position, (name, suffix) in enumerate(labels):
        if name in parts:
            numbers[:, position] = parts[name][suffix]
    return labels, checked_matrix(numbers, [name for name, _ in labels])


def _assemble(frame: pd.DataFrame, numbers: Floats, encoded: _Encoded, learned: _Learned) -> Features:
    categories = learned["categories"].items()
    flags = to_flags([(encoded.codes[name], each["flag_count"]) for name, each in categories], len(frame))
    gaps = np.array([frame[name].array.isna() for name in learned["gaps"]], np.uint8)
    dense_count = numbers.shape[1] + flags.shape[1] + len(gaps)
    table = wrap_matrices([numbers, flags, gaps.reshape(len(gaps), len(frame)).T], learned["names"][:dense_count])
    if dense_count == len(learned["names"]):
        return Features(table)
    sparse = [
        _numbers.to_splines(numbers, learned["knots"]) if learned["knots"] else None,
        *(_categories.to_sparse_flags(encoded.codes[name], each) for name, each in categories if each["sparse_count"]),
        *encoded.terms.values(),
    ]
    return Features(table, join_as_sparse(*sparse), tuple(learned["names"][dense_count:]))


def _name_outputs(
    labels: list[tuple[str, str]], columns: _Columns, knots: dict[int, Floats]
) -> tuple[list[str], list[str]]:
    """Give the name and the source of each output, in the order of `_assemble`."""
    flags: list[tuple[str, str]] = []
    sparse_flags: list[tuple[str, str]] = []
    for name, each in columns["categories"].items():
        values = each["values"].array[: each["flag_count"] + each["sparse_count"]].tolist()
        flags += [(name, f"__{value}") for value in values[: each["flag_count"]]]
        sparse_flags += [(name, f"__{value}") for value in values[each["flag_count"] :]]
    vocabularies = {name: text["vocabulary"] for name, text in columns["texts"].items() if text["coefficients"] is None}
    outputs = [
        *labels,
        *flags,
        *((name, "__missing") for name in columns["gaps"]),
        *((labels[at][0], f"{labels[at][1]}__spline_{index}") for at in knots for index in range(len(knots[at]))),
        *sparse_flags,
        *((name, suffix) for name, each in vocabularies.items() for suffix in _texts.term_names("", each)),
    ]
    # Columns that keep their name have the first claim to it.
    kept = {name for name, suffix in labels if not suffix}
    unique = iter(made_unique((name + suffix for name, suffix in outputs if suffix), kept))
    return [next(unique) if suffix else name for name, suffix in outputs], [name for name, _ in outputs]


def _beside_sparse(prepared: Features, given: Features) -> Features:
    """Pass on the sparse columns that came in."""
    if given.sparse is None:
        return prepared
    names = (*prepared.sparse_names, *given.sparse_names)
    return Features(prepared.table, join_as_sparse(prepared.sparse, given.sparse), names)
