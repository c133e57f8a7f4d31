"""The transformer that sorts numbers into bins."""

from dataclasses import field
from typing import Annotated

import numpy as np
import pandas as pd

from safeds_lite._choice import Choice, settled
from safeds_lite._validation import Between, quote, warn
from safeds_lite.data.tabular.containers._frames import names_of
from safeds_lite.data.tabular.containers._matrix import to_matrix
from safeds_lite.data.tabular.containers._table import Table
from safeds_lite.data.tabular.transformation._conforming import as_trained
from safeds_lite.data.tabular.transformation._output import with_columns
from safeds_lite.data.tabular.transformation._selecting import ByColumn, SelectingTransformer
from safeds_lite.data.tabular.transformation._statistics import finite_matrix
from safeds_lite.data.tabular.typing._floats import Floats

_NARROWEST_BIN = 1e-8


class Discretizer(SelectingTransformer):
    """Replaces numbers by the number of their bin, from 0. The bins hold equally many training values.

    Missing values stay missing.

    Parameters
    ----------
    bin_count
        From 2 to 10,000. A column in which many values are the same gets fewer bins, with a warning.
    selector
        The name of a column, or a list of names. By default, all columns of numbers.

    Examples
    --------
    >>> Discretizer(2).fit_and_transform(Table({"a": [1, 2, 30, 400]}))[1].to_dict()
    {'a': [0.0, 0.0, 1.0, 1.0]}
    """

    bin_count: Annotated[int | Choice[int], Between(2, 10_000)] = field(default=5, kw_only=False)

    def _learn(self, table: Table) -> ByColumn[Floats]:
        selected = self._select(table)
        columns = zip(names_of(selected), finite_matrix(selected).T, strict=True)
        return ByColumn(schema=table.schema, columns={name: self._edges(name, numbers) for name, numbers in columns})

    def _edges(self, name: str, numbers: Floats) -> Floats:
        """Find the edges between the bins, as scikit-learn's KBinsDiscretizer would if it took gaps."""
        # Sorting once is faster than selecting several times.
        known, levels = np.sort(numbers[~np.isnan(numbers)]), np.linspace(0, 100, settled(self.bin_count) + 1)
        edges = np.percentile(known if len(known) else [0.0], levels, method="averaged_inverted_cdf")
        inner_edges: Floats = edges[np.ediff1d(edges, to_begin=np.inf) > _NARROWEST_BIN][1:-1]
        if (count := len(inner_edges) + 1) < settled(self.bin_count):
            warn(
                f"The column {quote(name)} has too many equal values for {self.bin_count} bins, and gets {count}. "
                "Lower bin_count, or leave the column out of the selector."
            )
        return inner_edges

    def _apply(self, table: Table, learned: ByColumn[Floats]) -> Table:
        matrix = to_matrix(as_trained(table, learned)).copy(order="F")
        for numbers, edges in zip(matrix.T, learned["columns"].values(), strict=True):
            np.copyto(numbers, edges.searchsorted(numbers, side="right"), where=~np.isnan(numbers))
        return with_columns(table, pd.DataFrame(matrix, columns=list(learned["columns"]), copy=False))
