from __future__ import annotations

from typing import TYPE_CHECKING

import numpy as np
from numpy.typing import DTypeLike

from safeds_lite._plotting import Canvas, Plot, Theme, draw_heatmap
from safeds_lite._validation import quote_all
from safeds_lite.data.labeled._labels import Label
from safeds_lite.data.tabular.containers import Table
from safeds_lite.exceptions import LabelError
from safeds_lite.ml.metrics._counts import Counts
from safeds_lite.ml.metrics._outcome import ClassOutcome

if TYPE_CHECKING:
    from matplotlib.axes import Axes


class ConfusionMatrix:
    """How often each expected class (a row) was given each predicted class (a column).

    With a positive class it is `[[TN, FP], [FN, TP]]`, however the labels sort, and all other classes count as one.
    Without one it has all classes, of which there may be up to 1,000. Get it from `confusion_matrix`, or from a report.

    Parameters
    ----------
    outcome
        The expected and the predicted labels, as those calls have read them.

    Examples
    --------
    >>> from safeds_lite import ClassificationMetrics
    >>> matrix = ClassificationMetrics.confusion_matrix(["bad", "ok", "ok"], ["bad", "bad", "ok"], "bad")
    >>> matrix.to_table().to_dict()
    {'expected': ['ok', 'bad'], 'predicted ok': [1, 1], 'predicted bad': [0, 1]}
    >>> matrix.false_negatives
    1
    """

    def __init__(self, outcome: ClassOutcome) -> None:
        self._positive_class = positive = outcome.positive_class
        if positive is None:
            self._classes, self._matrix = outcome.counts.classes, outcome.counts.matrix()
        else:
            others = [label for label in outcome.classes if label != positive]
            self._classes = [others[0] if len(others) == 1 else f"not {positive}", positive]
            self._matrix = outcome.counts.against_rest(positive).matrix()

    @property
    def classes(self) -> list[Label]:
        """The labels of the rows and of the columns."""
        return list(self._classes)

    @property
    def true_negatives(self) -> float:
        """The negative rows that were predicted as negative."""
        return self._cell(0, 0)

    @property
    def false_positives(self) -> float:
        """The negative rows that were predicted as positive."""
        return self._cell(0, 1)

    @property
    def false_negatives(self) -> float:
        """The positive rows that were predicted as negative."""
        return self._cell(1, 0)

    @property
    def true_positives(self) -> float:
        """The positive rows that were predicted as positive."""
        return self._cell(1, 1)

    def to_numpy(self) -> Counts:
        """Get the counts, or with weights, their sums."""
        return self._matrix.copy()

    def to_table(self) -> Table:
        """Get a table with a row for each expected class and a column for each predicted one."""
        names = [str(label) for label in self._classes]
        columns = {f"predicted {name}": column for name, column in zip(names, self._matrix.T, strict=True)}
        return Table({"expected": names, **columns})

    def plot(self, *, theme: Theme = "light") -> Plot:
        """Draw the matrix as a heat map, in which each cell is shaded by its share of its row.

        Parameters
        ----------
        theme
            "light" or "dark".

        Examples
        --------
        >>> from safeds_lite import ClassificationMetrics
        >>> plot = ClassificationMetrics.confusion_matrix([1, 0, 0], [1, 1, 0]).plot(theme="dark")
        """
        side = min(3.6 + 0.3 * len(self._classes), 10)
        canvas = Canvas(theme=theme, panel_size=(side + 0.8, side))
        draw_confusion_matrix(self, canvas, canvas.panels[0])
        return canvas.finish()

    def _cell(self, row: int, column: int) -> float:
        if self._positive_class is None:
            raise LabelError(f"None of {quote_all(self._classes)} is the positive class. Pass positive_class.")
        count: float = self._matrix[row, column].item()
        return count

    def __array__(self, dtype: DTypeLike | None = None, copy: bool | None = None) -> Counts:
        return np.array(self._matrix, dtype=dtype)

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, ConfusionMatrix):
            return NotImplemented
        return self._classes == other._classes and np.array_equal(self._matrix, other._matrix)

    def __hash__(self) -> int:
        return hash(tuple(self._classes))

    def __repr__(self) -> str:
        return repr(self.to_table())

    def _repr_html_(self) -> str:
        return self.to_table()._repr_html_()


def draw_confusion_matrix(matrix: ConfusionMatrix, canvas: Canvas, axes: Axes) -> None:
    """Draw the heat map into one panel."""
    counts, names = matrix.to_numpy(), [str(label) for label in matrix.classes]
    value_format = ",.0f" if counts.dtype.kind == "i" else ",.1f"
    # By the share of its row, or the cells of a rare class would all look empty.
    totals = counts.sum(axis=1, keepdims=True)
    shares = counts / np.where(totals > 0, totals, 1)
    draw_heatmap(canvas, axes, counts, names, names, value_format=value_format, limits=(0, 1), shades=shares)
    axes.set(title="Confusion matrix, shaded by row", xlabel="predicted", ylabel="expected")
