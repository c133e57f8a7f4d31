"""A dataset's columns before any step, for the metrics that read one."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass, field, replace

from safeds_lite._validation import numbered_rows
from safeds_lite.data.labeled._features import Features
from safeds_lite.data.labeled._labels import Integers
from safeds_lite.data.tabular.containers import Table
from safeds_lite.data.tabular.typing._floats import Floats


@dataclass(frozen=True, eq=False)
class GivenColumns:
    """Some rows of the columns as the user gave them. Nothing is copied until a column is asked for."""

    columns: Features
    numbers: Integers | None  # Where each row of the columns stands in the user's table.
    # With the features as `columns` and the rest here, a worker that gets the features anyway gets them only once.
    others: Table = Table({})  # noqa: RUF009
    positions: Integers | None = None
    _read: dict[str, Floats] = field(default_factory=dict)

    @property
    def names(self) -> list[str]:
        """The names of all columns."""
        return [*self.columns.column_names, *self.others.column_names]

    def take(self, rows: Integers) -> GivenColumns:
        """Keep the rows at these positions."""
        return replace(self, positions=rows if self.positions is None else self.positions[rows])

    def read(self, name: str, as_numbers: Callable[[Table], Floats]) -> Floats:
        """Give a column for the rows at hand. It is converted as a whole, and once for all parts of the dataset."""
        if name not in self._read:
            table = self.others.select_columns([name]) if name in self.others else self.columns.select([name]).table
            with numbered_rows(self.numbers):
                self._read[name] = as_numbers(table)
        return self._read[name] if self.positions is None else self._read[name][self.positions]
