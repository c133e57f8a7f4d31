"""The transformer that sorts numbers into bins."""

from dataclasses import field
from typing import Annotated

import numpy as np
import pyarrow as pa

from safeds_lite._validation import Between, quote, warn
from safeds_lite.data.tabular.transformation._numbers import finite_floats, to_column
from safeds_lite.data.tabular.transformation._selecting import ColumnwiseTransformer
from safeds_lite.data.tabular.typing._conversion import Floats, to_floats

_NARROWEST_BIN = 1e-8


class Discretizer(ColumnwiseTransformer):
    """Replaces numbers by the number of their bin, from 0. The bins hold equally many training values.

    Where many values are the same there are fewer bins, with a warning. Missing values stay missing.

    >>> from safeds_lite.data.tabular.containers import Table
    >>> Discretizer(2).fit_and_transform(Table({"a": [1, 2, 30, 400]}))[1].to_dict()
    {'a': [0.0, 0.0, 1.0, 1.0]}
    """

    bin_count: Annotated[int, Between(2, 10_000)] = field(default=5, kw_only=False)

    def _learn_column(self, name: str, array: pa.ChunkedArray) -> Floats:
        """Find the edges between the bins."""
        numbers = finite_floats(name, array).drop_null().to_numpy()
        levels = np.linspace(0, 100, self.bin_count + 1)
        # Sorting once is faster than selecting several times.
        edges = np.percentile(np.sort(numbers) if len(numbers) else [0.0], levels, method="averaged_inverted_cdf")
        inner_edges: Floats = edges[np.ediff1d(edges, to_begin=np.inf) > _NARROWEST_BIN][1:-1]
        if (count := len(inner_edges) + 1) < self.bin_count:
            warn(
                f"The column {quote(name)} has too many equal values for {self.bin_count} bins, and gets {count}. "
                "Lower bin_count, or leave the column out of the selector."
            )
        return inner_edges

    def _apply_column(self, name: str, array: pa.ChunkedArray, lesson: Floats) -> pa.ChunkedArray:
        numbers = to_floats(array)
        return to_column(np.where(np.isnan(numbers), np.nan, np.searchsorted(lesson, numbers, side="right")))
