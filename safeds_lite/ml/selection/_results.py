"""How the results of this package show themselves."""

import html
from abc import ABC, abstractmethod

from safeds_lite.data.tabular.containers import Table
from safeds_lite.ml.evaluation._showing import as_html, as_text


class Result(ABC):
    """A whole table, with some notes below it."""

    @abstractmethod
    def _shown(self) -> tuple[Table, list[str]]: ...

    def __repr__(self) -> str:
        table, notes = self._shown()
        return "\n".join([as_text(table), *notes])

    def _repr_html_(self) -> str:
        table, notes = self._shown()
        paragraphs = "".join(f"<p>{html.escape(note)}</p>" for note in notes)
        return f'<div class="tex2jax_ignore mathjax_ignore">{as_html(table)}{paragraphs}</div>'
