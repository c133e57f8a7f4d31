"""How the results of this package show themselves."""

import html
from abc import ABC, abstractmethod

from safeds_lite.data.tabular.containers import Table
from safeds_lite.data.tabular.containers._display import to_html, to_text


class Result(ABC):
    """A whole table, with some notes below it."""

    @abstractmethod
    def _shown(self) -> tuple[Table, list[str]]: ...

    def __repr__(self) -> str:
        table, notes = self._shown()
        return "\n".join([to_text(table, max_rows=table.row_count), *notes])

    def _repr_html_(self) -> str:
        table, notes = self._shown()
        paragraphs = "".join(f"<p>{html.escape(note)}</p>" for note in notes)
        return (
            f'{to_html(table, max_rows=table.row_count)}<div class="tex2jax_ignore mathjax_ignore">{paragraphs}</div>'
        )
