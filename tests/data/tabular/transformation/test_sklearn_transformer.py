import datetime as dt

import numpy as np
import pandas as pd
import pytest
from sklearn import config_context, preprocessing
from sklearn.base import BaseEstimator, TransformerMixin
from sklearn.compose import make_column_transformer
from sklearn.decomposition import PCA
from sklearn.feature_extraction.text import CountVectorizer, TfidfTransformer
from sklearn.impute import SimpleImputer
from sklearn.linear_model import LinearRegression
from sklearn.pipeline import make_pipeline
from sklearn.random_projection import GaussianRandomProjection

from safeds_lite.data.tabular.containers import Table
from safeds_lite.data.tabular.transformation import SklearnTransformer
from safeds_lite.exceptions import (
    ArgumentTypeError,
    ArgumentValueError,
    DuplicateColumnError,
    LearningError,
    LengthMismatchError,
    NotInvertibleError,
    PredictionError,
)

TABLE = Table({"a": [1.0, 2.0, 4.0], "text": ["red car", None, "red"], "b": [2, 0, 8]})


def transformed(estimator, selector=None, table=TABLE):
    return SklearnTransformer(estimator, selector=selector).fit_and_transform(table)[1]


@pytest.mark.parametrize("output", ["default", "pandas"])
def test_same_names_stay_in_place(output):
    with config_context(transform_output=output):
        scaled = transformed(preprocessing.MaxAbsScaler(), ["b", "a"])
    assert scaled == Table({"a": [0.25, 0.5, 1], "text": ["red car", None, "red"], "b": [0.25, 0, 1]})


def test_new_names_go_to_the_end():
    assert transformed(PCA(1), ["a", "b"]).column_names == ["text", "pca0"]


def test_never_overwrites_a_column():
    with pytest.raises(DuplicateColumnError, match="pca0"):
        transformed(PCA(1), "a", TABLE.rename_column("b", "pca0"))


def test_changes_neither_the_estimator_nor_the_table():
    estimator = preprocessing.StandardScaler(copy=False)
    transformed(estimator, "a")
    assert not hasattr(estimator, "mean_")
    assert TABLE.to_dict()["a"] == [1, 2, 4]


def test_seeds_nested_estimators():
    estimator = make_pipeline(GaussianRandomProjection(1))
    assert transformed(estimator, ["a", "b"]) == transformed(estimator, ["a", "b"])
    assert estimator[0].random_state is None


def test_pipeline_with_text_gaps_and_sparse_output_is_inverted():
    estimator = make_pipeline(SimpleImputer(strategy="constant", fill_value="none"), preprocessing.OneHotEncoder())
    assert transformed(estimator, "text").to_dict()["text_none"] == [0, 1, 0]
    fitted, encoded = SklearnTransformer(preprocessing.OneHotEncoder(), selector="text").fit_and_transform(TABLE)
    assert fitted.inverse_transform(encoded).to_dict() == TABLE.to_dict()


def test_mixed_output_keeps_its_types():
    estimator = make_column_transformer((preprocessing.MaxAbsScaler(), ["a"]), remainder="passthrough")
    assert list(transformed(estimator).to_dict().values()) == [[0.25, 0.5, 1], ["red car", None, "red"], [2, 0, 8]]


@pytest.mark.parametrize(
    "estimator", [CountVectorizer(), make_pipeline(CountVectorizer(), TfidfTransformer(norm=None, use_idf=False))]
)
def test_vectorizer_reads_the_values_of_one_column(estimator):
    assert transformed(estimator, "text").remove_columns(["a", "b"]).to_dict() == {"car": [1, 0, 0], "red": [1, 0, 1]}
    with pytest.raises(ArgumentValueError, match="reads one column"):
        transformed(estimator)


def test_names_output_that_the_estimator_does_not():
    assert transformed(preprocessing.FunctionTransformer(np.asarray), "a") == TABLE
    wider = preprocessing.FunctionTransformer(lambda frame: np.tile(frame, 2))
    assert transformed(wider, "a").column_names == ["text", "b", "functiontransformer0", "functiontransformer1"]


def test_estimator_gets_numpy_types_and_nan():
    seen = []

    class Spy(TransformerMixin, BaseEstimator):
        def fit_transform(self, X):
            seen.append(X)
            return np.zeros(len(X))

    data = {"whole": [1, 2], "gappy": [1, None], "flag": [True, None], "text": ["a", None], "none": [None, None]}
    transformed(Spy(), table=Table(data | {"day": [dt.date(2020, 1, 1), None]}))
    assert [dtype.kind for dtype in seen[0].dtypes] == ["i", "f", "f", "O", "f", "M"]
    assert seen[0]["text"].dtype == "str"
    assert not any(value is pd.NA for value in seen[0].iloc[1])


def test_says_what_cannot_be_undone():
    fitted = SklearnTransformer(preprocessing.Normalizer(), selector="a").fit(TABLE)
    with pytest.raises(NotInvertibleError, match="Normalizer"):
        fitted.inverse_transform(TABLE)


def test_reports_the_errors_of_the_estimator():
    with pytest.raises(LearningError, match="PCA could not be fitted"):
        transformed(PCA())
    fitted = SklearnTransformer(PCA(), selector="a").fit(TABLE)
    with pytest.raises(PredictionError, match="NaN"):
        fitted.transform(Table({"a": [None]}))


def test_refuses_an_estimator_that_drops_rows():
    with pytest.raises(LengthMismatchError, match="3 rows"):
        transformed(preprocessing.FunctionTransformer(pd.DataFrame.dropna))


@pytest.mark.parametrize("estimator", [PCA, LinearRegression(), "pca"])
def test_needs_a_transformer(estimator):
    with pytest.raises(ArgumentTypeError, match="scikit-learn transformer"):
        SklearnTransformer(estimator)
