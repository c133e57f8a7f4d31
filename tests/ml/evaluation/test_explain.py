import datetime as dt
import itertools
import math
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from scipy import sparse
from sklearn.compose import make_column_transformer
from sklearn.ensemble import HistGradientBoostingClassifier
from sklearn.linear_model import LogisticRegression
from sklearn.multiclass import OutputCodeClassifier
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import OneHotEncoder

import safeds_lite as sl

AUTO = sl.AutoPreprocessor()
LOGISTIC = sl.LogisticClassifier().with_preprocessing(AUTO)
TREES = sl.GradientBoostingClassifier(tree_count=10).with_preprocessing(AUTO)


def totals(explanation):
    by_row = explanation.to_pandas().groupby("row")
    return (by_row["contribution"].sum() + by_row["baseline"].first()).to_numpy()


def as_matrix(explanation, names):
    return explanation.to_pandas().pivot(index="row", columns="column", values="contribution")[names].to_numpy()


def exact_shapley_values(answer, row, background):
    names = list(background)
    worth = {
        frozenset(own): answer(background.assign(**{name: row[name] for name in own})).mean()
        for size in range(len(names) + 1)
        for own in itertools.combinations(names, size)
    }
    return [
        sum(
            (worth[own | {name}] - worth[own]) / math.comb(len(names) - 1, len(own)) for own in worth if name not in own
        )
        / len(names)
        for name in names
    ]


def test_a_linear_model_gives_each_column_its_coefficient_times_the_distance_from_the_mean(amounts):
    model, X = sl.LinearRegressor().fit(amounts), amounts.features.to_numpy()
    expected = model.to_sklearn().coef_ * (X[:20] - X.mean(axis=0))
    explanation = model.explain(amounts.features.slice_rows(length=20), top=None)
    assert as_matrix(explanation, ["a", "b", "noise"]) == pytest.approx(expected, abs=0.02)
    assert explanation["baseline"][0] == pytest.approx(amounts.target.mean(), abs=0.02)


def test_contributions_are_near_the_exact_shapley_values(loans):
    model, frame = TREES.fit(loans), loans.features.to_pandas()
    rows, background = frame[frame["income"] < 35][:3], frame[100:110]
    expected = [
        exact_shapley_values(lambda each: model.predict_probabilities(each)["bad"].to_numpy(), row, background)
        for _, row in rows.iterrows()
    ]
    found = as_matrix(model.explain(rows, top=None, background=background), list(frame))
    assert np.abs(expected).max() > 0.1
    assert found == pytest.approx(np.array(expected), abs=0.002)


def test_three_columns_that_act_only_together_share_equally():
    X = np.array(list(itertools.product([0, 1], repeat=3)) * 5)
    model = sl.DecisionTreeRegressor(min_sample_count_in_leaves=1).fit(sl.TabularDataset.from_arrays(X, X.prod(axis=1)))
    ones, zeros = (dict.fromkeys(["x0", "x1", "x2"], value) for value in (1, 0))
    assert model.explain(ones, background=zeros)["contribution"].to_list() == pytest.approx([1 / 3] * 3, abs=0.04)


@pytest.mark.parametrize(
    "model",
    [
        LOGISTIC.with_tuned_threshold("f2"),
        TREES.with_preprocessing(sl.RandomUndersampler()).with_calibration(),
        sl.BlendingClassifier([LOGISTIC, TREES]),
        sl.SklearnClassifier(HistGradientBoostingClassifier(max_iter=5)),
    ],
    ids=["tuned", "calibrated", "blend", "foreign"],
)
def test_the_top_columns_and_the_rest_add_up_alone_and_in_a_batch_and_after_loading(model, loans, tmp_path):
    fitted, rows = model.fit(loans), loans.to_table().slice_rows(length=12)
    explanation = fitted.explain(rows, top=2)
    assert explanation.column_names == ["row", "column", "value", "contribution", "baseline"]
    assert totals(explanation) == pytest.approx(fitted.predict_probabilities(rows)["bad"].to_numpy(), abs=1e-9)
    assert explanation["column"].to_list()[2::3] == ["(other columns)"] * 12
    whole = np.abs(as_matrix(fitted.explain(rows, top=None), loans.features.column_names))
    named = np.abs(explanation["contribution"].to_numpy().reshape(12, 3)[:, :2])
    assert named == pytest.approx(-np.sort(-whole)[:, :2])

    fitted.save(tmp_path / "file")
    alone = sl.load_model(tmp_path / "file").explain(rows.slice_rows(start=7, length=1), top=2).to_pandas()
    in_the_batch = explanation.to_pandas()[21:24].reset_index(drop=True).assign(row=0)
    pd.testing.assert_frame_equal(alone, in_the_batch, atol=1e-12)


def test_many_rows_are_explained_in_parts(amounts):
    model = sl.RandomForestRegressor(tree_count=2).fit(amounts)
    rows = sl.Table.from_pandas(pd.concat([amounts.features.to_pandas()] * 2))
    explanation = model.explain(rows)
    assert totals(explanation) == pytest.approx(model.predict(rows).target.to_numpy())
    first, second = np.split(explanation["contribution"].to_numpy(), 2)
    assert first == pytest.approx(second)


def test_without_a_positive_class_the_predicted_one_is_explained(three_classes):
    model, rows = sl.LogisticClassifier().fit(three_classes), three_classes.features.slice_rows(length=20)
    explanation = model.explain(rows)
    assert explanation["class"].to_list()[::3] == model.predict(rows).target.to_list()
    assert totals(explanation) == pytest.approx(model.predict_probabilities(rows).to_numpy().max(axis=1))


def test_without_probabilities_the_predicted_class_counts_as_one(three_classes):
    model = sl.SklearnClassifier(OutputCodeClassifier(LogisticRegression(), code_size=4)).fit(three_classes)
    explanation = model.explain(three_classes.features.slice_rows(length=5))
    assert totals(explanation) == pytest.approx([1] * 5)
    assert explanation["column"].to_list()[::3].count("a") >= 3


def test_written_amounts_and_dates_and_free_text_keep_their_own_columns():
    random = np.random.default_rng(0)
    amounts, days, is_urgent = random.integers(500, 3000, 200), random.integers(0, 300, 200), random.random(200) < 0.3
    table = sl.Table(
        {
            "key": [f"K{index}" for index in range(200)],
            "amount": [f"${amount:,}.00" for amount in amounts],
            "day": [f"{dt.date(2024, 1, 1) + dt.timedelta(int(day)):%d/%m/%Y}" for day in days],
            "note": [f"ticket {at} is {'urgent' if each else 'calm'} today" for at, each in enumerate(is_urgent)],
            "price": amounts + 3_000 * is_urgent,
        }
    )
    with pytest.warns(sl.IdentifierWarning):
        model = sl.RandomForestRegressor(tree_count=10).with_preprocessing(AUTO).fit(table.to_tabular_dataset("price"))
    row = {"amount": "$2,900.00", "day": "14/03/2024", "note": "ticket 1 is urgent today"}
    explanation = model.explain(sl.Table({name: [value] for name, value in row.items()}))
    assert dict(zip(explanation["column"], explanation["value"], strict=True)) == row
    assert explanation["column"].to_list() == ["note", "amount", "day"]
    assert explanation["contribution"][1] == pytest.approx(2_900 - amounts.mean(), rel=0.25)
    assert totals(explanation) == pytest.approx(model.predict(row).target.to_numpy())


def test_sparse_rows_are_compared_with_zeros_or_with_a_background():
    X = sparse.random_array((300, 20_000), density=0.0003, format="lil", rng=0)
    X[1] = 0
    X = X.tocsr()
    model = sl.LinearRegressor().fit(sl.TabularDataset.from_arrays(X, np.arange(300.0)))
    coefficients, predicted = model.to_sklearn().coef_, model.predict(X[:4]).target.to_numpy()
    lines = model.explain(X[:4], top=None).to_pandas().query("row != 1")
    columns = lines["column"].str[1:].astype(int).to_numpy()
    assert lines["value"].astype(float).to_numpy() == pytest.approx(X[lines["row"].to_numpy(), columns])
    assert lines["contribution"].to_numpy() == pytest.approx(coefficients[columns] * lines["value"].astype(float))
    assert totals(model.explain(X[:4])) == pytest.approx(predicted)
    explanation = model.explain(X[:4], background=X[10:20])
    assert explanation["baseline"][0] == pytest.approx(model.predict(X[10:20]).target.mean())
    assert totals(explanation) == pytest.approx(predicted)


def test_a_model_that_cannot_make_up_rows_asks_for_a_background():
    rows = sl.TabularDataset({"x": list("aabbcc"), "y": [0, 0, 1, 1, 1, 0]}, "y")
    strict = sl.SklearnClassifier(
        make_pipeline(make_column_transformer((OneHotEncoder(), ["x"])), LogisticRegression())
    )
    for model in (strict.fit(rows), LOGISTIC.fit(rows.to_table().slice_rows(length=4).to_tabular_dataset("y"))):
        with pytest.raises(sl.ArgumentValueError, match="background="):
            model.explain({"x": "a"})
        explanation = model.explain({"x": "a"}, background=rows)
        assert totals(explanation) == pytest.approx(model.predict_probabilities({"x": "a"})["1"].to_numpy())


def test_the_users_random_numbers_are_left_alone(amounts):
    model = sl.LinearRegressor().fit(amounts)
    np.random.seed(5)
    model.explain(amounts.features.slice_rows(length=1))
    assert np.random.random() == np.random.RandomState(5).random()


def test_bad_arguments_are_named(amounts):
    model = sl.LinearRegressor().fit(amounts)
    with pytest.raises(sl.OutOfBoundsError, match="top"):
        model.explain(amounts, top=0)
    with pytest.raises(sl.MissingValuesColumnError, match="row 1"):
        model.explain(sl.Table({"a": [1.0, None], "b": [1, 2], "noise": [1, 2]}))
    with pytest.raises(sl.DatasetMissesFeaturesError, match="noise"):
        model.explain(amounts, background={"a": 1, "b": 2})


def test_the_picture_shows_the_way_to_the_answer_and_keeps_text_as_text(tmp_path):
    rows = sl.TabularDataset({"$a$ <b>": [1, 2, 3, 4, 5], "$\\frac": [10, 20, 30, 40, 50]}, "$\\frac")
    explanation = sl.LinearRegressor().fit(rows).explain(rows)
    [axes] = explanation.plot(4)._figure.axes
    [bar] = axes.patches
    assert (bar.get_x(), bar.get_width(), axes.get_title("left")) == (pytest.approx(30), pytest.approx(20), "Row 4: 50")
    assert [label.get_text() for label in axes.get_yticklabels()] == ["$a$ <b> = 5"]
    explanation.plot().to_svg_file(tmp_path / "rows.svg")
    assert "<b>" not in Path(tmp_path, "rows.svg").read_text()
    with pytest.raises(sl.IndexOutOfBoundsError, match="from 0 to 4"):
        explanation.plot(5)


def test_a_text_that_says_nothing_is_no_reason():
    random = np.random.default_rng(0)
    words, size = [f"{a}{b}word" for a in "abcdefgh" for b in "ijklmnop"], random.normal(size=1_500)
    notes = [" ".join(random.choice(words, random.integers(8, 16))) for _ in size]
    is_short = np.arange(1_500) % 50 == 0
    table = sl.Table({"size": size, "note": np.where(is_short, "", notes), "y": size + 5 * is_short})
    trees = sl.GradientBoostingRegressor(tree_count=40).with_preprocessing(sl.AutoPreprocessor())
    model = trees.fit(table.to_tabular_dataset("y"))
    lines = model.explain({"size": 1.0, "note": notes[1]}, top=None).to_pandas().set_index("column")
    assert lines["baseline"].iloc[0] == pytest.approx(table["y"].mean(), abs=0.3)
    assert lines["contribution"].to_dict() == pytest.approx({"size": 1, "note": 0}, abs=0.3)
