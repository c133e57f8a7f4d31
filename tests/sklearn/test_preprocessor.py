import pickle

import numpy as np
import pandas as pd
import pytest
import sklearn
from scipy import sparse
from sklearn.base import clone
from sklearn.compose import make_column_transformer
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import roc_auc_score
from sklearn.model_selection import GridSearchCV, GroupKFold, cross_val_score, cross_validate
from sklearn.pipeline import make_pipeline
from sklearn.utils import estimator_checks

import safeds_lite as sl
from safeds_lite.sklearn import AutoPreprocessor, ThresholdClassifier

random = np.random.default_rng(0)
AMOUNTS, SHOPS = random.normal(size=400), random.integers(100, size=400)
RAW = pd.DataFrame(
    {
        "amount": [None if at % 9 == 0 else f"${2_000 + 300 * each:,.2f}" for at, each in enumerate(AMOUNTS)],
        "shop": [f"shop {each}" for each in SHOPS],
        "tier": pd.Categorical(random.choice(["gold", "plain"], 400)),
        "day": pd.Timestamp("2023-01-01") + pd.to_timedelta(random.integers(700, size=400), "D"),
        "note": [" ".join(random.choice(list("abcdefghijklmnop"), 9)) for _ in range(400)],
        "visits": pd.array([None, *random.integers(5, size=399)], "Int64"),
    },
    index=random.permutation(400),
)
Y = np.where(AMOUNTS + random.normal(scale=0.3, size=400) > 0, "yes", "no")
NOISE = random.integers(2, size=400)


@estimator_checks.parametrize_with_checks(
    [AutoPreprocessor(), AutoPreprocessor(learner="linear"), AutoPreprocessor(learner="trees")]
)
def test_scikit_learn_checks(estimator, check):
    check(estimator)


@pytest.mark.parametrize(
    "check",
    [
        estimator_checks.check_transformer_get_feature_names_out,
        estimator_checks.check_transformer_get_feature_names_out_pandas,
        estimator_checks.check_get_feature_names_out_error,
        estimator_checks.check_set_output_transform,
        estimator_checks.check_set_output_transform_pandas,
        estimator_checks.check_global_output_transform_pandas,
    ],
)
@pytest.mark.filterwarnings("ignore:X (does not have valid|has) feature names")
def test_scikit_learn_checks_of_names(check):
    check("AutoPreprocessor", AutoPreprocessor())


@pytest.mark.parametrize("learner", [None, "linear", "trees"])
def test_raw_frame_in_a_pipeline(learner):
    pipeline = make_pipeline(AutoPreprocessor(learner=learner), LogisticRegression())
    assert cross_val_score(pipeline, RAW, Y, cv=2, scoring="roc_auc").mean() > 0.9
    output = pipeline.fit(RAW, Y)[0].transform(RAW)
    assert sparse.issparse(output) == (learner == "linear")
    assert output.shape == (400, len(pipeline[0].get_feature_names_out()))
    assert (pickle.loads(pickle.dumps(pipeline)).predict_proba(RAW) == pipeline.predict_proba(RAW)).all()


def test_without_a_target_sparse_columns_stay_sparse():
    step = AutoPreprocessor(learner="linear")
    assert (step.fit_transform(RAW).toarray() == step.transform(RAW).toarray()).all()
    matrix = sparse.eye_array(3, format="csr")
    assert (AutoPreprocessor().fit_transform(matrix).toarray() == np.eye(3)).all()


@pytest.mark.parametrize("y", [None, Y[:0]])
def test_no_rows_are_refused(y):
    with pytest.raises(ValueError, match="0 rows"):
        AutoPreprocessor().fit(RAW[:0], y)


def test_without_a_target_it_equals_the_transformer_for_tables():
    expected = sl.AutoPreprocessor().fit_and_transform(RAW.reset_index(drop=True))[1].to_pandas()
    pd.testing.assert_frame_equal(AutoPreprocessor().fit_transform(RAW), expected.set_axis(RAW.index))


@pytest.mark.parametrize("y", [NOISE, list(NOISE), NOISE[:, np.newaxis], pd.Series(NOISE, RAW.index[::-1])])
def test_only_fit_transform_keeps_a_rows_target_from_it(y):
    step = AutoPreprocessor()
    assert roc_auc_score(NOISE, step.fit_transform(RAW, y)["shop__target"]) < 0.58
    assert roc_auc_score(NOISE, step.transform(RAW)["shop__target"]) > 0.7


def test_routed_groups_keep_a_groups_target_from_its_rows():
    y, pipeline = NOISE[SHOPS], make_pipeline(AutoPreprocessor(), LogisticRegression())
    assert roc_auc_score(y, pipeline.fit(RAW, y).decision_function(RAW)) > 0.95
    with sklearn.config_context(enable_metadata_routing=True):
        assert roc_auc_score(y, pipeline[:1].fit_transform(RAW, y, groups=RAW["shop"])["shop__target"]) < 0.58
        pipeline[1].set_fit_request(sample_weight=True).set_score_request(sample_weight=True)
        routed = {"groups": SHOPS, "sample_weight": np.ones(400)}
        assert cross_validate(pipeline, RAW, Y, cv=GroupKFold(2), params=routed)["test_score"].mean() > 0.8


def test_threshold_classifier_takes_routed_weights():
    with sklearn.config_context(enable_metadata_routing=True):
        pipeline = make_pipeline(ThresholdClassifier(LogisticRegression().set_fit_request(sample_weight=True)))
        pipeline.fit(np.zeros((2, 1)), [0, 1], sample_weight=[1, 3])
    assert pipeline.predict_proba([[0]])[0] == pytest.approx([0.25, 0.75], abs=1e-3)


def test_column_kinds_can_be_searched():
    X, y = pd.DataFrame({"a": np.arange(200) % 4}), np.arange(200) % 2
    grid = {"autopreprocessor__column_kinds": [{"a": "number"}, {"a": "category"}]}
    search = GridSearchCV(make_pipeline(AutoPreprocessor(), LogisticRegression()), grid, cv=2).fit(X, y)
    assert (search.best_index_, search.best_score_) == (1, 1)
    assert clone(search.best_estimator_)[0].get_params() == {"column_kinds": {"a": "category"}, "learner": None}


def test_in_a_column_transformer():
    steps = make_column_transformer((AutoPreprocessor(), ["tier", "visits"]), verbose_feature_names_out=False)
    output = steps.set_output(transform="pandas").fit_transform(RAW, Y)
    assert output.columns.tolist() == ["visits", "tier__gold", "tier__plain", "visits__missing"]
    assert output["tier__gold"].eq(RAW["tier"] == "gold").all()


ROWS = [[1, "b", 0.5], [3, "a", None]]


@pytest.mark.parametrize("X", [ROWS, np.array(ROWS, dtype=object), pd.DataFrame(ROWS)])
def test_columns_without_names_keep_their_own_types(X):
    step = AutoPreprocessor().fit(X)
    assert step.get_feature_names_out().tolist() == ["x0", "x2", "x1__a", "x1__b", "x2__missing"]
    assert np.asarray(step.transform(X)).tolist() == [[-1, 0, 0, 1, 0], [1, 0, 1, 0, 1]]
    assert (step.n_features_in_, hasattr(step, "feature_names_in_")) == (3, False)


def test_refitting_on_an_array_forgets_the_names():
    assert not hasattr(AutoPreprocessor().fit(RAW).fit(ROWS), "feature_names_in_")


@pytest.mark.parametrize(
    ("step", "arguments", "message"),
    [
        (AutoPreprocessor(learner="tree"), [Y], 'learner must be "linear", "trees" or None'),
        (AutoPreprocessor(column_kinds={"shop": "words"}), [Y], "column_kinds"),
        (AutoPreprocessor(), [Y[:-1]], "inconsistent numbers of samples"),
        (AutoPreprocessor(), [Y, SHOPS[:-1]], "inconsistent numbers of samples"),
        (AutoPreprocessor(), [Y, RAW["visits"]], "groups"),
    ],
)
def test_bad_arguments(step, arguments, message):
    with pytest.raises((ValueError, TypeError), match=message):
        step.fit(RAW, *arguments)


def test_a_list_of_rows_keeps_its_numbers_beside_text():
    assert AutoPreprocessor().fit([[1, "b"], [3, "a"]]).get_feature_names_out().tolist() == ["x0", "x1__a", "x1__b"]
