import subprocess
import sys

import numpy as np
import pandas as pd
import pytest
from sklearn.base import clone
from sklearn.compose import ColumnTransformer
from sklearn.exceptions import NotFittedError
from sklearn.linear_model import LinearRegression
from sklearn.model_selection import GridSearchCV
from sklearn.pipeline import Pipeline
from sklearn.utils import estimator_checks

from safeds_lite.data.tabular.containers import Table
from safeds_lite.data.tabular.transformation import (
    AutoPreprocessor,
    Discretizer,
    OneHotEncoder,
    RangeScaler,
    StandardScaler,
)

FRAME = pd.DataFrame({"c": ["x", "y", "x"], "a": [0, 5, 10], "b": [4.0, 2.0, 0.0]}, pd.Index([7, 8, 9], name="key"))


@estimator_checks.parametrize_with_checks([StandardScaler().to_sklearn(), AutoPreprocessor().to_sklearn()])
def test_scikit_learn_checks(estimator, check):
    check(estimator)


@pytest.mark.parametrize(
    "check",
    [
        estimator_checks.check_transformer_get_feature_names_out,
        estimator_checks.check_transformer_get_feature_names_out_pandas,
        estimator_checks.check_get_feature_names_out_error,
        estimator_checks.check_set_output_transform,
    ],
)
def test_scikit_learn_checks_of_names(check):
    check("adapter", StandardScaler().to_sklearn())


def test_dataframe_keeps_its_index_and_gets_numpy_types():
    expected = FRAME.assign(a=[0, 0.5, 1], b=[1, 0.5, 0])
    pd.testing.assert_frame_equal(RangeScaler().to_sklearn().fit_transform(FRAME), expected)


def test_array_gives_an_array():
    output = RangeScaler().to_sklearn().fit_transform(np.array([[0, 4], [5, 2]]))
    assert isinstance(output, np.ndarray)
    assert output.tolist() == [[0, 1], [1, 0]]


def test_reordered_and_extra_columns_keep_their_names():
    adapter = RangeScaler().to_sklearn().set_output(transform="pandas").fit(FRAME)
    pd.testing.assert_frame_equal(adapter.transform(FRAME[["b", "a", "c"]].assign(z=1)), adapter.transform(FRAME))


def test_names_of_an_array_can_be_given():
    adapter = OneHotEncoder().to_sklearn().fit(FRAME.to_numpy())
    assert list(adapter.get_feature_names_out(["c", "a", "b"])) == ["a", "b", "c__x", "c__y"]


def test_in_a_column_transformer():
    steps = [("text", OneHotEncoder().to_sklearn(), ["c"]), ("number", RangeScaler().to_sklearn(), ["a"])]
    output = ColumnTransformer(steps).set_output(transform="pandas").fit_transform(FRAME)
    assert output.to_dict("list") == {"text__c__x": [1, 0, 1], "text__c__y": [0, 1, 0], "number__a": [0, 0.5, 1]}


def test_in_a_search():
    X = pd.DataFrame({"a": np.random.default_rng(0).normal(size=40)})
    pipeline = Pipeline([("step", Discretizer(2).to_sklearn()), ("model", LinearRegression())])
    search = GridSearchCV(pipeline, {"step__transformer": [Discretizer(2), StandardScaler()]}).fit(X, X["a"] * 2)
    assert search.best_params_ == {"step__transformer": StandardScaler()}


def test_inverse_restores_the_order():
    adapter = OneHotEncoder().to_sklearn().fit(FRAME)
    pd.testing.assert_frame_equal(adapter.inverse_transform(adapter.transform(FRAME)), FRAME)
    assert not hasattr(Discretizer().to_sklearn(), "inverse_transform")


def test_refitting_leaves_our_transformer_unchanged():
    fitted = RangeScaler().fit(Table({"a": [0, 20]}))
    adapter = fitted.to_sklearn()
    assert list(adapter.get_feature_names_out()) == ["a"]
    assert adapter.transform(FRAME)["a"].tolist() == [0, 0.25, 0.5]
    assert adapter.fit(FRAME).transform(FRAME)["a"].tolist() == [0, 0.5, 1]
    assert fitted.transform(Table({"a": [10]})).to_dict() == {"a": [0.5]}


def test_clone_is_unfitted_and_keeps_its_settings():
    cloned = clone(RangeScaler(max=2).fit(FRAME).to_sklearn().set_output(transform="pandas"))
    with pytest.raises(NotFittedError):
        cloned.transform(FRAME)
    assert cloned.fit_transform(np.array([[0], [1]])).to_dict("list") == {"x0": [0, 2]}


def test_transformers_alone_do_not_load_scikit_learn():
    program = (
        "import sys; from safeds_lite import AutoPreprocessor, Table;"
        "AutoPreprocessor().fit_and_transform(Table({'a': [1, 2]}));"
        "sys.exit('sklearn' in sys.modules or 'scipy' in sys.modules)"
    )
    subprocess.run([sys.executable, "-c", program], check=True)
