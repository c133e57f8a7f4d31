import ast

import numpy as np
import pandas as pd
import pytest
from catboost import CatBoostClassifier
from lightgbm import LGBMClassifier, LGBMRegressor
from sklearn.compose import make_column_transformer
from sklearn.ensemble import HistGradientBoostingClassifier
from sklearn.linear_model import LinearRegression, LogisticRegression
from sklearn.metrics import fbeta_score
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import OneHotEncoder
from xgboost import XGBClassifier

import safeds_lite as sl

random = np.random.default_rng(0)
X = pd.DataFrame({"the size": random.normal(size=900), "city": random.choice(["Bern", "Oslo", "Rome"], 900)})
SIGNAL = X["the size"] + 2 * (X["city"] == "Rome") - (X["city"] == "Bern") + random.normal(scale=0.7, size=900)
Y = (SIGNAL > 2).astype(int)
CATEGORIES = X.astype({"city": "category"})
ENCODER = make_column_transformer((OneHotEncoder(), ["city"]), remainder="passthrough")
# In another order, with a column more and a city less than the estimator has seen.
TYPICAL = sl.TabularDataset(X.assign(y=Y, other=SIGNAL)[X["city"] != "Bern"].iloc[:, ::-1], "y")


@pytest.mark.parametrize(
    ("estimator", "given"),
    [
        (make_pipeline(ENCODER, LogisticRegression()), X),
        (HistGradientBoostingClassifier(max_iter=10), CATEGORIES),
        (LGBMClassifier(n_estimators=10, verbose=-1, n_jobs=1), CATEGORIES),
        (XGBClassifier(n_estimators=10, enable_categorical=True, n_jobs=1), CATEGORIES),
        (CatBoostClassifier(10, cat_features=["city"], verbose=0, allow_writing_files=False, thread_count=1), X),
    ],
    ids=lambda value: type(value).__name__,
)
def test_it_keeps_its_answers_through_thresholds_and_saving(estimator, given, tmp_path):
    expected = estimator.fit(given[:500], Y[:500]).predict_proba(given)[:, 1]
    model = sl.SklearnClassifier.from_fitted(estimator, TYPICAL)
    estimator.fit(given[500:], 1 - Y[500:])
    assert model.predict_probabilities(X)["1"].to_numpy() == pytest.approx(expected)
    assert model.predict_probabilities(X.iloc[7].to_dict())["1"][0] == pytest.approx(expected[7])
    unseen = sl.TabularDataset.from_arrays(X[500:], Y[500:])
    tuned = model.with_tuned_threshold("f2").fit(unseen)
    flagged = expected >= tuned.threshold
    assert tuned.predict(X).target.to_list() == flagged.tolist()
    assert tuned.evaluate(unseen).metrics["value"][0] == pytest.approx(fbeta_score(Y[500:], flagged[500:], beta=2))
    tuned.save(tmp_path / "model")
    assert trusting(tmp_path / "model").predict(X).target.to_list() == flagged.tolist()


def trusting(path):
    try:
        return sl.load_model(path)
    except sl.PersistenceError as error:
        return sl.load_model(path, trusted=ast.literal_eval(str(error).partition("trusted=")[2].rstrip(".")))


@pytest.mark.parametrize("estimator", [LinearRegression(), LGBMRegressor(n_estimators=10, verbose=-1, n_jobs=1)])
@pytest.mark.filterwarnings("ignore:X does not have valid feature names")  # LightGBM names the columns itself.
def test_a_regressor_of_an_array_gets_intervals(estimator):
    matrix = np.column_stack([X["the size"], X["city"] == "Rome"])
    expected = estimator.fit(matrix[:300], SIGNAL[:300]).predict(matrix)
    rows = sl.TabularDataset.from_arrays(matrix[300:], SIGNAL[300:].to_numpy())
    model = sl.SklearnRegressor.from_fitted(estimator, rows).with_intervals().fit(rows)
    assert model.predict(rows).target.to_numpy() == pytest.approx(expected[300:])
    low, high = model.predict_intervals(rows, 0.8).to_numpy().T
    assert SIGNAL[300:].between(low, high).mean() == pytest.approx(0.8, abs=0.03)
    with pytest.raises(sl.LearningError, match="fitted elsewhere"):
        model.with_target_transform("log").fit(sl.TabularDataset.from_arrays(matrix, np.exp(SIGNAL).to_numpy()))


def test_an_unfitted_estimator_and_an_absent_column_are_named():
    with pytest.raises(sl.NotFittedError, match="constructor"):
        sl.SklearnClassifier.from_fitted(LogisticRegression(), TYPICAL)
    fitted = LogisticRegression().fit(X[["the size"]].rename(columns={"the size": "size"}), Y)
    with pytest.raises(sl.ColumnNotFoundError, match='"size"'):
        sl.SklearnClassifier.from_fitted(fitted, TYPICAL)


def test_it_is_refused_where_it_would_be_scored_on_its_own_rows_or_get_other_columns():
    sizes = X[["the size"]]
    rows = sl.TabularDataset.from_arrays(sizes, Y)
    model = sl.SklearnClassifier.from_fitted(LogisticRegression().fit(sizes, Y), rows).with_hyperparameters()
    with pytest.raises(sl.ArgumentValueError, match=r"fitted elsewhere.*evaluate_models"):
        sl.compare_models(rows, [model], metric="roc_auc")
    with pytest.raises(sl.ArgumentValueError, match=r"fitted elsewhere.*evaluate\("):
        sl.cross_validate(model, rows)
    with pytest.raises(sl.ArgumentValueError, match=r"fitted elsewhere.*BlendingClassifier"):
        sl.AveragingClassifier([model]).fit(rows)
    assert sl.BlendingClassifier([model]).fit(rows).roc_auc(rows) == pytest.approx(model.fit(rows).roc_auc(rows))


@pytest.mark.parametrize(
    "hold",
    [
        lambda model: model.with_tuned_threshold("f2"),
        lambda model: model.with_calibration(),
        lambda model: sl.BlendingClassifier([sl.LogisticClassifier(), model]),
    ],
)
@pytest.mark.parametrize(
    "score",
    [
        sl.cross_validate,
        lambda model, rows: sl.compare_models(rows, [model], metric="f2"),
        lambda model, rows: model.with_preprocessing(
            sl.Choice(sl.RangeScaler(), sl.RobustScaler())
        ).fit_by_exhaustive_search(rows, "f2"),
    ],
)
def test_folds_score_no_model_that_holds_it(hold, score):
    sizes = X[["the size"]]
    rows = sl.TabularDataset.from_arrays(sizes, Y)
    model = sl.SklearnClassifier.from_fitted(LogisticRegression().fit(sizes, Y), rows)
    with pytest.raises(sl.ArgumentValueError, match=r"fitted elsewhere.*evaluate_models"):
        score(hold(model), rows)
