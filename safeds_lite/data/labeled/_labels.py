"""Class labels as small integer codes, and the checks on labels, weights and the positive class."""

from dataclasses import dataclass
from numbers import Real
from typing import Any, Self, TypeAlias

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from safeds_lite._validation import did_you_mean, quote, quote_all, row_name
from safeds_lite.data.tabular.containers._matrix import check_finite
from safeds_lite.data.tabular.typing._arrow import to_arrow
from safeds_lite.data.tabular.typing._column_type import is_number, type_of
from safeds_lite.data.tabular.typing._floats import Floats, has_finite_sum, to_floats
from safeds_lite.data.tabular.typing._values import missing_in
from safeds_lite.exceptions import (
    ColumnTypeError,
    LabelError,
    LabelTypeError,
    MissingValuesError,
    NonNumericColumnError,
    OutOfBoundsError,
)

Integers = NDArray[np.integer[Any]]
# A class as the user's target has it: text, a number, a boolean or a date. Only the data knows which.
Label: TypeAlias = Any

_ROWS_IN_CACHE = 2**18
_MOST_SMALL_CLASSES = 32
_LONGEST_INLINE_TEXT = 32


@dataclass(frozen=True)
class Labels:
    """A column of labels: row `i` has the label `classes[codes[i]]`."""

    codes: Integers
    classes: list[Label]

    def __len__(self) -> int:
        return len(self.codes)

    def take(self, rows: Integers) -> Self:
        """Keep some rows, and all classes."""
        return type(self)(self.codes[rows], self.classes)

    def sorted(self) -> Self:
        """Number the classes in their natural order, as scikit-learn does."""
        order = sorted(range(len(self.classes)), key=self.classes.__getitem__)
        if order == list(range(len(order))):
            return self
        return type(self)(np.argsort(order).take(self.codes), [self.classes[index] for index in order])

    def equal_to(self, label: object) -> NDArray[np.bool_]:
        """Mark the rows that have a label."""
        if label not in self.classes:
            return np.zeros(len(self), dtype=bool)
        return np.equal(self.codes, self.classes.index(label))

    def sizes(self, weights: Floats | None = None) -> NDArray[Any]:
        """Count the rows, or sum the weights, of each class."""
        return np.bincount(self.codes, weights, minlength=len(self.classes))

    def to_numpy(self) -> NDArray[Any]:
        """Give each row's label as an estimator gets it."""
        return estimator_labels(self.classes).take(self.codes)


def encode(values: pd.Series) -> Labels:
    """Find the distinct values of a column, in no promised order. Missing values form a class."""
    if (labels := _encode_small_integers(values)) is not None:
        return labels
    array = to_arrow(values)
    if array.type.num_fields:
        raise ColumnTypeError(f"Labels must be numbers, text or booleans, but are of type {type_of(values)}.")
    # pandas' `factorize` is this kernel, and then two copies of its codes.
    encoded = array.dictionary_encode(null_encoding="encode").combine_chunks()
    return Labels(encoded.indices.to_numpy(), encoded.dictionary.to_pylist())


def _encode_small_integers(series: pd.Series) -> Labels | None:
    """Labels 0, 1, 2, ... are their own codes, which is many times quicker than hashing them."""
    if series.dtype.kind not in "iub" or series.empty or missing_in(series).any():
        return None
    values = series.to_numpy()
    codes, bits = np.empty(len(values), dtype=np.uint8), 0
    blocks = [slice(start, start + _ROWS_IN_CACHE) for start in range(0, len(values), _ROWS_IN_CACHE)]
    for block in blocks:
        bits |= int(np.bitwise_or.reduce(values[block]))
        if not 0 <= bits < _MOST_SMALL_CLASSES:
            return None
        codes[block] = values[block]
    present = [code for code in range(bits + 1) if any((codes[block] == code).any() for block in blocks)]
    if (low := present[0]) + len(present) <= present[-1]:
        return None
    return Labels(codes - np.uint8(low) if low else codes, np.array(present, dtype=values.dtype).tolist())


def renumber(codes: Integers) -> Labels:
    """Number from 0 up the codes that some row still has."""
    new_codes, kept = pd.factorize(codes)
    return Labels(new_codes, kept.tolist())


def estimator_labels(classes: list[Label]) -> NDArray[Any]:
    """Give the classes as an estimator gets them: the user's own, which its parameters and its export then use."""
    if isinstance(classes[0], str):
        # numpy sorts inline text much faster than objects, but gives every row the length of the longest.
        return np.array(classes, dtype=object if max(map(len, classes)) > _LONGEST_INLINE_TEXT else str)
    if isinstance(classes[0], int) and classes[-1] >= 2**63:
        return np.array(classes, dtype=np.uint64)
    return np.array(classes) if isinstance(classes[0], Real) else np.arange(len(classes))


def first_fraction(labels: Labels) -> float | None:
    """Find a label such as 0.37, which shows that the values are measurements and not classes."""
    return next((label for label in labels.classes if isinstance(label, float) and not label.is_integer()), None)


def check_complete(values: pd.Series, what: str) -> None:
    """Raise if any value is missing."""
    if (is_missing := missing_in(values)).any():
        raise MissingValuesError(
            f"{what} has {is_missing.sum():,} missing of {len(values):,} values, "
            f"the first in {row_name(is_missing.argmax())}. Remove those rows first."
        )


def read_numbers(values: pd.Series, what: str) -> Floats:
    """Read complete, finite numbers."""
    if not (is_number(type_of(values)) or values.empty):
        check_complete(values, what)
        raise NonNumericColumnError(
            f"{what} must be numbers, but has {type_of(values)} values such as {quote(values.iloc[0])}."
        )
    numbers = to_floats(values)
    if not has_finite_sum(numbers):
        check_complete(values, what)
        check_finite(numbers, [str(values.name)])
    return numbers


def read_weights(values: pd.Series, what: str) -> Floats:
    """Read row weights, which are never negative and not all zero."""
    weights = read_numbers(values, what)
    if len(weights) and weights.min() < 0:
        raise OutOfBoundsError(
            f"{what} is {weights.min()} in {row_name(weights.argmin())}. Weights must be at least 0."
        )
    if len(weights) and not weights.any():
        raise OutOfBoundsError(
            f"{what} is 0 in all {len(weights):,} rows at hand. At least one weight must be above 0."
        )
    return weights


def are_comparable(left: object, right: object) -> bool:
    """Tell whether two labels could be equal. 1, 1.0 and True can; 1 and "1" cannot."""
    return type(left) is type(right) or (isinstance(left, Real) and isinstance(right, Real))


def spelling(label: object) -> str:
    """Reduce a label to what stays the same when someone types it in another case or with stray spaces."""
    return str(label).strip().casefold()


def check_one_spelling(classes: list[Label], what: str) -> None:
    """Raise if labels differ only in case or outer spaces: each would count as a class of its own."""
    by_spelling: dict[str, list[str]] = {}
    for label in classes:
        if isinstance(label, str):
            by_spelling.setdefault(spelling(label), []).append(label)
    if variants := [label for labels in by_spelling.values() if len(labels) > 1 for label in sorted(labels)]:
        raise LabelError(
            f"{what} has labels that differ only in case or spaces: {quote_all(variants)}. Merge them with "
            "table.transform_columns(name, lambda cell: cell.str.strip().str.to_lowercase()). If they are different "
            "classes, rename one with cell.str.replace_all(old, new)."
        )


def find_class(
    positive_class: Label, classes: list[Label], *, may_be_absent: bool = False, role: str = "positive class"
) -> Label:
    """Give the positive class as the labels spell it, or raise with the labels there are.

    Rows of a single class cannot show a second one, so `may_be_absent` lets a plausible one pass for them.
    """
    label = positive_class.item() if isinstance(positive_class, np.generic) else positive_class
    known = [known for known in classes if known is not None]
    if not known:
        return label
    if not are_comparable(label, known[0]):
        raise LabelTypeError(
            f"The {role} {quote(label)} is of type {type(label).__name__}, but the labels are of type "
            f"{type(known[0]).__name__}: {quote_all(sorted(known))}.{did_you_mean(label, known)}"
        )
    if label in known:
        return known[known.index(label)]
    if may_be_absent and len(known) == 1 and spelling(label) != spelling(known[0]):
        return label
    raise LabelError(
        f"The {role} {quote(label)} is not among the labels {quote_all(sorted(known))}.{did_you_mean(label, known)}"
    )


def natural_positive_class(classes: list[Label]) -> Label:
    """Give 1 or True for labels that are 0/1 or booleans, and else None: no label is positive by its order."""
    if classes and len(classes) <= 2 and all(isinstance(label, Real) and label in (0, 1) for label in classes):
        return type(classes[0])(1)
    return None
