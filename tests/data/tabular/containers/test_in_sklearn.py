import narwhals
import numpy as np
import pytest
from lightgbm import LGBMRegressor
from sklearn.compose import make_column_transformer
from sklearn.ensemble import HistGradientBoostingClassifier
from sklearn.impute import SimpleImputer
from sklearn.inspection import partial_dependence, permutation_importance
from sklearn.linear_model import LinearRegression, LogisticRegression
from sklearn.metrics import accuracy_score
from sklearn.model_selection import GridSearchCV, cross_val_predict, cross_val_score, train_test_split
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import OneHotEncoder, StandardScaler

from safeds_lite.data.tabular.containers import Column, Table

X = Table(
    {
        "size": np.arange(24.0),
        "rooms": [1, 2, None] * 8,
        "garden": [True, False] * 12,
        "city": ["Oslo", "Oslo", None, "Rome"] * 6,
    }
)
Y = Column("price", ["low"] * 12 + ["high"] * 12)
NUMBERS = X[["size", "garden"]]


def pipeline():
    columns = make_column_transformer(
        (make_pipeline(SimpleImputer(), StandardScaler()), ["size", "rooms"]),
        (make_pipeline(SimpleImputer(strategy="most_frequent"), OneHotEncoder(sparse_output=False)), ["city"]),
        remainder="passthrough",
    )
    return make_pipeline(columns, LogisticRegression())


def test_narwhals_sees_a_data_frame():
    assert narwhals.from_native(X).columns == X.column_names


@pytest.mark.parametrize("model", [LogisticRegression(), HistGradientBoostingClassifier(max_iter=2)])
def test_fit_keeps_and_checks_feature_names(model):
    assert model.fit(NUMBERS, Y).feature_names_in_.tolist() == ["size", "garden"]
    assert set(model.predict(NUMBERS)) <= {"low", "high"}
    with pytest.raises(ValueError, match="same order"):
        model.predict(X[["garden", "size"]])


def test_numbers_and_booleans_are_features_and_targets():
    assert LinearRegression().fit(NUMBERS, X["size"]).coef_ == pytest.approx([1, 0])
    assert accuracy_score(X["garden"], LogisticRegression().fit(X[["garden"]], X["garden"]).predict(X[["garden"]])) == 1


def test_imputers_see_missing_text():
    assert SimpleImputer(strategy="most_frequent").fit_transform(X)[2].tolist() == [2, 1, True, "Oslo"]


def test_splitting_gives_tables_and_columns():
    train, test, _, expected = train_test_split(X, Y, stratify=Y, random_state=0)
    assert (train.schema, len(train), len(test)) == (X.schema, 18, 6)
    assert expected == Column("price", ["low" if size < 12 else "high" for size in test["size"]])


@pytest.mark.parametrize("output", ["default", "pandas"])
def test_column_transformers_select_by_name(output):
    model = pipeline().set_output(transform=output).fit(X, Y)
    assert model[0].get_feature_names_out().tolist() == [
        "pipeline-1__size",
        "pipeline-1__rooms",
        "pipeline-2__city_Oslo",
        "pipeline-2__city_Rome",
        "remainder__garden",
    ]
    assert model.predict(X[X.column_names[::-1]]).tolist() == Y.to_list()


@pytest.mark.parametrize(
    "compute",
    [
        lambda X, y: cross_val_score(pipeline(), X, y, cv=2),
        lambda X, y: cross_val_predict(pipeline(), X, y, cv=2, method="predict_proba"),
        lambda X, y: GridSearchCV(pipeline(), {"logisticregression__C": [1, 9]}, cv=2).fit(X, y).best_score_,
        lambda X, y: permutation_importance(pipeline().fit(X, y), X, y, n_repeats=2, random_state=0).importances,
        lambda X, y: partial_dependence(pipeline().fit(X, y), X, ["size"], grid_resolution=2).average,
    ],
)
def test_results_are_those_of_pandas(compute):
    assert compute(X, Y) == pytest.approx(compute(X.to_pandas(), Y.to_pandas()))


def test_lightgbm_takes_a_column_as_the_target():
    model = LGBMRegressor(n_estimators=2, min_child_samples=2, n_jobs=1, verbose=-1)
    expected = model.fit(NUMBERS, np.arange(24.0)).predict(NUMBERS).tolist()
    assert model.fit(NUMBERS, X["size"]).predict(NUMBERS).tolist() == expected
