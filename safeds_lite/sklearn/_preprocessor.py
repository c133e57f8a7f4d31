"""`AutoPreprocessor` as a scikit-learn transformer."""

from typing import Literal

from safeds_lite._validation import quote
from safeds_lite.data.labeled._rows import Learner
from safeds_lite.data.tabular import transformation
from safeds_lite.data.tabular.transformation._adapter import TransformerAdapter
from safeds_lite.data.tabular.transformation._kinds._recognizing import Kind
from safeds_lite.exceptions import ArgumentValueError


class AutoPreprocessor(TransformerAdapter):
    """Turns a raw DataFrame with text, dates and gaps into numbers, as the first step of any Pipeline.

    Numbers are filled and scaled, categories flagged, dates split into parts, and identifiers left out with a warning.
    If it gets `y`, a category with many values also becomes its mean target, and free text a score. `fit_transform`
    learns those for each row from other rows, so the target does not leak.

    It takes arrays and lists of rows too, whose columns it calls x0, x1 and so on. A sparse matrix is left as it is.
    For what each kind of column becomes, see `safeds_lite.AutoPreprocessor`.

    Parameters
    ----------
    column_kinds
        The kind of some columns, where it should not be guessed: "number", "category", "code" (both of those), "text",
        "time" or "identifier".
    learner
        The kind of model that follows, to suit the output to if there is a `y`. "trees" gives a few dense columns for
        each category. "linear" adds splines and a column for every value and word, and then gives a sparse matrix.

    Attributes
    ----------
    transformer_
        The fitted `safeds_lite.AutoPreprocessor`. Its `summary` shows each column's kind.
    n_features_in_, feature_names_in_
        The number of training columns, and their names if they had any.

    Examples
    --------
    >>> import pandas as pd
    >>> from sklearn.linear_model import LogisticRegression
    >>> from sklearn.pipeline import make_pipeline
    >>> X = pd.DataFrame({"price": ["$1,200", "$80", None, "$950"], "city": ["Oslo", "Rome", "rome", "Oslo"]})
    >>> pipeline = make_pipeline(AutoPreprocessor(), LogisticRegression()).fit(X, [1, 0, 0, 1])
    >>> pipeline[0].get_feature_names_out().tolist()
    ['price', 'city__Oslo', 'city__Rome', 'price__missing']
    >>> pipeline.predict(pd.DataFrame({"price": ["$1,000"], "city": ["OSLO"]})).tolist()
    [1]
    """

    def __init__(self, *, column_kinds: dict[str, Kind] | None = None, learner: Learner = None) -> None:
        self.column_kinds = column_kinds
        self.learner = learner

    @property
    def transformer(self) -> transformation.AutoPreprocessor:  # type: ignore[override]
        """The unfitted transformer that the parameters describe."""
        if self.learner not in ("linear", "trees", None):
            raise ArgumentValueError(f'learner must be "linear", "trees" or None, but is {quote(self.learner)}.')
        return transformation.AutoPreprocessor(column_kinds=self.column_kinds)

    @property
    def sparse_output(self) -> Literal["matrix"] | None:  # type: ignore[override]
        """What sparse columns become: a matrix for a linear model, and else a matrix only if they came as one."""
        return "matrix" if self.learner == "linear" else None
