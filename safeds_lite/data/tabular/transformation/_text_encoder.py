from typing import Self

from safeds_lite._validation import quote
from safeds_lite.data.labeled._features import Features, join_as_sparse
from safeds_lite.data.labeled._rows import TrainingRows
from safeds_lite.data.tabular.containers import Table
from safeds_lite.data.tabular.transformation._conforming import as_trained
from safeds_lite.data.tabular.transformation._kinds._texts import Vocabulary, learn_vocabulary, term_names, to_tf_idf
from safeds_lite.data.tabular.transformation._selecting import ByColumn, SelectingTransformer
from safeds_lite.data.tabular.typing import ColumnType
from safeds_lite.exceptions import ColumnTypeError


class TextEncoder(SelectingTransformer):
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

    _passes_sparse_through = True

    @property
    def sources(self) -> dict[str, str]:
        """The column that each term is from."""
        columns = self._require_learned()["columns"]
        return {term: name for name, vocabulary in columns.items() for term in term_names(name, vocabulary)}

    def fit_in_model(self, rows: TrainingRows) -> tuple[Self, TrainingRows]:
        """Learn the terms, and give them as sparse columns."""
        if not rows.features.table.column_count:
            return super().fit_in_model(rows)
        fitted = self.fit(rows.features.table)
        return fitted, rows.with_features(fitted.apply_in_model(rows.features))

    def apply_in_model(self, features: Features) -> Features:
        """Give the terms as sparse columns."""
        learned = self._require_learned()
        if not (columns := learned["columns"]):
            return features
        frame = as_trained(features.table, learned)
        matrix = join_as_sparse(features.sparse, *(to_tf_idf(frame[name], each) for name, each in columns.items()))
        return Features(features.table.remove_columns(list(columns)), matrix, (*features.sparse_names, *self.sources))

    def _suits(self, column_type: ColumnType) -> bool:
        return column_type == ColumnType.string()

    def _check_unsuited(self, name: str, table: Table) -> None:
        raise ColumnTypeError(
            f"TextEncoder needs text, but the column {quote(name)} is of type {table[name].type}. "
            "Leave it out of the selector."
        )

    def _learn(self, table: Table) -> ByColumn[Vocabulary]:
        columns = {str(name): learn_vocabulary(texts, with_runs=True)[0] for name, texts in self._select(table).items()}
        return ByColumn(schema=table.schema, columns=columns)

    def _apply(self, table: Table, learned: ByColumn[Vocabulary]) -> Table:
        return self.apply_in_model(Features(table)).to_table()
