"""The transformer that turns free text into its terms."""

from safeds_lite._estimators import ArrayInput
from safeds_lite._validation import quote
from safeds_lite.data.labeled._features import Features, join_as_sparse
from safeds_lite.data.labeled._rows import TrainingRows
from safeds_lite.data.tabular.containers import Table
from safeds_lite.data.tabular.transformation._base import OnePassTransformer
from safeds_lite.data.tabular.transformation._conforming import as_trained
from safeds_lite.data.tabular.transformation._kinds._texts import Vocabulary, learn_vocabulary, term_names, to_tf_idf
from safeds_lite.data.tabular.transformation._selecting import ByColumn, SelectingTransformer
from safeds_lite.data.tabular.typing import ColumnType
from safeds_lite.exceptions import ColumnTypeError


class TextEncoder(SelectingTransformer, OnePassTransformer):
    """Replaces free text by the TF-IDF of its words, and of their runs of three and four characters.

    A term counts if at least two rows have it, and up to 30,000 of each sort do. Past 3 million characters of
    training text, only words are used. As a step of a model, its columns stay sparse.

    Parameters
    ----------
    selector
        The name of a column, or a list of names. By default, all columns of text.

    Examples
    --------
    >>> TextEncoder().fit_and_transform(Table({"note": ["Go on", "go!"]}))[1].column_names[0]
    'note__word_go'
    """

    @property
    def sources(self) -> dict[str, str]:
        """The column that each term is from."""
        return _sources(self._require_learned()["columns"])

    def apply_in_model(self, features: Features) -> Features:
        learned = self._require_learned()
        frame, columns = as_trained(features.table, learned), learned["columns"]
        return _with_terms(features, columns, [to_tf_idf(frame[name], each) for name, each in columns.items()])

    def _suits(self, column_type: ColumnType) -> bool:
        return column_type == ColumnType.string()

    def _check_unsuited(self, name: str, table: Table) -> None:
        raise ColumnTypeError(
            f"TextEncoder needs text, but the column {quote(name)} is of type {table[name].type}. "
            "Leave it out of the selector."
        )

    def _learn_with_output(
        self, features: Features, rows: TrainingRows | None
    ) -> tuple[ByColumn[Vocabulary], Features]:
        columns, matrices = {}, {}
        for name, texts in self._select(features.table).items():
            columns[str(name)], matrices[name] = learn_vocabulary(texts, with_runs=True)
        output = _with_terms(features, columns, [*matrices.values()])
        return ByColumn(schema=features.table.schema, columns=columns), output


def _with_terms(features: Features, columns: dict[str, Vocabulary], matrices: list[ArrayInput]) -> Features:
    if not columns:
        return features
    names = (*features.sparse_names, *_sources(columns))
    return Features(features.table.remove_columns(list(columns)), join_as_sparse(features.sparse, *matrices), names)


def _sources(columns: dict[str, Vocabulary]) -> dict[str, str]:
    return {term: name for name, vocabulary in columns.items() for term in term_names(name, vocabulary)}
