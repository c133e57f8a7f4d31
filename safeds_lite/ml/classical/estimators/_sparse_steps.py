"""A model's steps as one Pipeline step, where sparse columns pass between them."""

from typing import Self

from sklearn.base import BaseEstimator, TransformerMixin
from sklearn.utils.validation import check_is_fitted

from safeds_lite._docs import documented
from safeds_lite._estimators import ArrayInput
from safeds_lite.data.labeled._rows import Learner, rows_from_arrays
from safeds_lite.data.labeled._step import Step
from safeds_lite.data.labeled.containers._tabular_dataset import features_from_array
from safeds_lite.ml._core._inputs import Input
from safeds_lite.ml._core._preparation import prepare
from safeds_lite.ml.classical._texts import TEXTS


@documented(TEXTS)
class SparseSteps(TransformerMixin, BaseEstimator):  # type: ignore[misc]
    """Runs several transformers, since a sparse matrix between two Pipeline steps would lose its column names.

    Parameters
    ----------
    transformers
        The model's transformers.
    form
        What the estimator takes.
    has_classes
        Whether the target is a classifier's. By default, a few different values are taken for classes.
    learner
        The kind of estimator that follows.

    Examples
    --------
    >>> from sklearn.feature_extraction.text import CountVectorizer
    >>> from safeds_lite import LogisticClassifier, SklearnTransformer, TabularDataset
    >>> model = LogisticClassifier().with_preprocessing(SklearnTransformer(CountVectorizer()))
    >>> rows = TabularDataset({"note": ["very good", "very bad"], "y": [1, 0]}, "y")
    >>> model.fit(rows).to_sklearn()[0].transform(rows.features).nnz
    4
    """

    def __init__(
        self, transformers: list[Step], form: Input, has_classes: bool | None = None, learner: Learner = None
    ) -> None:
        self.transformers = transformers
        self.form = form
        self.has_classes = has_classes
        self.learner = learner

    def fit(self, X: ArrayInput, y: ArrayInput) -> Self:
        """Fit a copy of each transformer.

        Parameters
        ----------
        X
            $X
        y
            $y
        """
        self.fit_transform(X, y)
        return self

    def fit_transform(self, X: ArrayInput, y: ArrayInput) -> ArrayInput:
        """Fit a copy of each transformer, and give the rows for the estimator to be fitted on.

        Parameters
        ----------
        X
            $X
        y
            $y
        """
        rows = rows_from_arrays(features_from_array(X), y, self.has_classes)
        self.preparation_, rows = prepare(self.transformers, rows, self.learner)
        return self.form.whole(rows.features)

    def transform(self, X: ArrayInput) -> ArrayInput:
        """Prepare new rows.

        Parameters
        ----------
        X
            $X
        """
        check_is_fitted(self)
        return self.form.whole(self.preparation_.apply(features_from_array(X)))

    def get_feature_names_out(self, input_features: object = None) -> list[str]:
        """Get the names of the output columns.

        Parameters
        ----------
        input_features
            Ignored, since the names of fitting are known.
        """
        return self.preparation_.given.names
