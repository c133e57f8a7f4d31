import pickle

import numpy as np
import pandas as pd
import pytest
import sklearn
from sklearn.base import clone
from sklearn.inspection import permutation_importance
from sklearn.metrics import fbeta_score, log_loss, r2_score
from sklearn.model_selection import GridSearchCV, GroupKFold, cross_val_score, cross_validate, train_test_split
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import FunctionTransformer
from sklearn.utils.estimator_checks import parametrize_with_checks

import safeds_lite as sl
from safeds_lite.sklearn import AutoClassifier, AutoRegressor

random = np.random.default_rng(0)
AMOUNTS, IS_WEB = random.normal(size=600), random.random(600) < 0.3
RAW = pd.DataFrame(
    {
        "amount": [None if at % 25 == 0 else f"${5_000 + 900 * each:,.2f}" for at, each in enumerate(AMOUNTS)],
        "channel": np.where(IS_WEB, "web", "shop"),
        "day": pd.Timestamp("2023-01-01") + pd.to_timedelta(random.integers(700, size=600), "D"),
    },
    index=random.permutation(600),
)
RISK = pd.Series(2 * AMOUNTS + 2 * IS_WEB + random.normal(scale=0.8, size=600), RAW.index, name="risk")
FRAUD = (RISK > 3.5).map({True: "fraud", False: "legit"}).rename("fraud")
QUICK = [
    (AutoClassifier(models=[sl.LogisticClassifier()]), FRAUD),
    (AutoRegressor(models=[sl.LinearRegressor()]), RISK),
]
WHY = (
    "The check repeats rows in place of weighing them, which puts copies of a row in different folds. It gives both "
    "sides the same folds only for estimators that have a parameter cv."
)


@pytest.mark.filterwarnings("ignore::UserWarning")  # Of leaks and useless features, in the checks' made-up rows.
@parametrize_with_checks(
    [AutoClassifier(fold_count=2), AutoRegressor(fold_count=2)],
    expected_failed_checks=lambda _: {
        f"check_sample_weight_equivalence_on_{kind}_data": WHY for kind in ("dense", "sparse")
    },
)
def test_scikit_learn_checks(estimator, check):
    check(estimator)


def test_a_forest_script_runs_on_a_raw_frame_and_equals_compare_models(tmp_path):
    X_train, X_test, y_train, y_test = train_test_split(RAW, FRAUD, stratify=FRAUD, random_state=0)
    model = AutoClassifier(random_state=3, n_jobs=1).fit(X_train, y_train)
    probabilities, labels = model.predict_proba(X_test), model.predict(X_test)
    assert model.classes_.tolist() == ["fraud", "legit"]
    assert labels.tolist() == model.classes_[probabilities.argmax(axis=1)].tolist()
    assert log_loss(y_test, probabilities) < 0.17
    board = sl.compare_models(sl.TabularDataset.from_arrays(X_train, y_train), metric="log_loss", random_seed=3)
    assert probabilities == pytest.approx(board.best.predict_probabilities(X_test).to_numpy())
    assert model.leaderboard_.table["log_loss"] == board.table["log_loss"]
    model.model_.save(tmp_path / "model")
    assert sl.load_model(tmp_path / "model").accuracy(X_test.assign(fraud=y_test)) == model.score(X_test, y_test)
    assert pickle.loads(pickle.dumps(model)).predict(X_test[RAW.columns[::-1]]).tolist() == labels.tolist()


def test_f2_tunes_the_decision_for_the_named_class():
    plain = clone(QUICK[0][0]).fit(RAW, FRAUD).predict(RAW)
    tuned = clone(QUICK[0][0]).set_params(metric="f2", positive_class="fraud").fit(RAW, FRAUD).predict(RAW)
    plain_score, tuned_score = (fbeta_score(FRAUD, each, beta=2, pos_label="fraud") for each in (plain, tuned))
    assert tuned_score > plain_score + 0.03
    with pytest.raises(sl.LabelError, match="positive_class"):
        AutoClassifier("f2").fit(RAW, FRAUD)


def test_the_regressor_has_intervals():
    model = AutoRegressor().fit(RAW[:400], RISK[:400])
    assert r2_score(RISK[400:], model.predict(RAW[400:])) > 0.8
    low, high = model.model_.predict_intervals(RAW[400:]).to_numpy().T
    assert RISK[400:].between(low, high).mean() == pytest.approx(0.9, abs=0.05)


@pytest.mark.parametrize(("model", "y"), QUICK)
def test_scikit_learns_tools(model, y):
    assert cross_val_score(make_pipeline(FunctionTransformer(), model), RAW, y, cv=2).min() > 0.8
    search = GridSearchCV(model, {"column_kinds": [{"channel": "identifier"}, None]}, cv=2).fit(RAW, y)
    assert search.best_params_ == {"column_kinds": None}
    importance = permutation_importance(search.best_estimator_, RAW, y, n_repeats=2, random_state=0)
    assert np.argsort(-importance.importances_mean).tolist() == [0, 1, 2]


@pytest.mark.parametrize(("model", "y"), QUICK)
def test_weights_and_groups_are_routed(model, y):
    weights, groups = 1 + 4 * IS_WEB, np.arange(600) % 30
    with sklearn.config_context(enable_metadata_routing=True):
        asking = clone(model).set_fit_request(sample_weight=True, groups=True).set_score_request(sample_weight=False)
        parameters = {"sample_weight": weights, "groups": groups}
        done = cross_validate(
            asking, RAW, y, cv=GroupKFold(2), params=parameters, return_estimator=True, return_indices=True
        )
    table = sl.Table.from_pandas(RAW.assign(y=y, w=weights, g=groups).iloc[done["indices"]["train"][0]])
    board = sl.compare_models(
        table.to_tabular_dataset("y", weight_name="w", group_name="g"), model.models, metric=model.metric
    )
    assert done["estimator"][0].leaderboard_.table.to_columns()[1] == board.table.to_columns()[1]


def test_a_feature_may_have_the_name_of_the_target_or_the_weights():
    X = pd.DataFrame({"risk": AMOUNTS, "sample_weight": IS_WEB})
    model = clone(QUICK[1][0]).fit(X, RISK, sample_weight=np.ones(600))
    assert model.model_.get_feature_names() == ["risk", "sample_weight"]
    assert model.score(X, RISK) > 0.8


@pytest.mark.parametrize(
    "labels", [[3, 10], [True, False], ["b", "B1"], [2.0, -1.0], np.array([10, 9], object).astype(str)]
)
def test_any_labels_come_back_as_they_were(labels):
    y = np.array(labels)[(RISK > 0).astype(int)]
    predicted = clone(QUICK[0][0]).fit(np.column_stack([AMOUNTS]), y).predict([[-2], [2]])
    assert (predicted.tolist(), predicted.dtype) == (list(labels), y.dtype)


def test_very_rare_classes_are_taken_as_a_forest_takes_them():
    y = FRAUD.to_numpy(dtype=object).copy()
    y[:3] = "odd"
    assert clone(QUICK[0][0]).fit(RAW, y).predict_proba(RAW).shape == (600, 3)
    y[:2] = "legit"
    with pytest.warns(UserWarning, match="only one row"):
        assert AutoClassifier().fit(RAW, y).score(RAW, y) > 0.95


def test_a_metric_of_the_other_kind_is_refused():
    with pytest.raises(sl.SafeDsError, match="rmse"):
        AutoClassifier("rmse").fit(RAW, FRAUD)
