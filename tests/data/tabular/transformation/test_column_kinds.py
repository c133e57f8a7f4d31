"""Each kind of column is recognized, and prepared so that a model can use it and is not misled by it."""

import datetime as dt
import warnings

import numpy as np
import pandas as pd
import pytest
from sklearn.feature_extraction.text import TfidfVectorizer
from sklearn.preprocessing import SplineTransformer

import safeds_lite as sl
from safeds_lite import AutoPreprocessor, LogisticClassifier, Table, TabularDataset

LINEAR = LogisticClassifier().with_preprocessing(AutoPreprocessor())
TREES = sl.GradientBoostingClassifier(tree_count=15, max_leaf_count=6).with_preprocessing(AutoPreprocessor())
OTHER = sl.NaiveBayesClassifier().with_preprocessing(AutoPreprocessor())
each_model = pytest.mark.parametrize("model", [LINEAR, TREES, OTHER], ids=["linear", "trees", "other"])
WORDS = np.array([f"w{index}" for index in range(300)])


def sentences(random, count, length=8):
    return [" ".join(words) for words in random.choice(WORDS, (count, length))]


def held_out_auc(model, columns, y, **roles):
    train, test = TabularDataset({**columns, "y": y}, "y", **roles).split_rows(0.6)
    return model.fit(train).roc_auc(test)


def kinds(preprocessor):
    return dict(zip(*preprocessor.summary.to_dict().values(), strict=True))


def test_each_kind_is_recognized():
    random = np.random.default_rng(0)
    shop, age = random.integers(100, 140, 2000), random.integers(18, 80, 2000)
    columns = {
        "age": age,
        "price": [f"${value:,.2f}" for value in random.uniform(5, 5000, 2000)],
        "share": [f"{value:.1f}%" for value in random.uniform(0, 99, 2000)],
        "city": random.choice(["Oslo", "Rome"], 2000),
        "shop": shop,
        "note": sentences(random, 2000),
        "day": [f"{1 + index % 12}/{1 + index % 28}/2011" for index in range(2000)],
        "key": [f"K-{index}" for index in range(2000)],
        "y": age / 20 + random.normal(size=140)[shop] + random.normal(size=2000),
    }
    with pytest.warns(sl.IdentifierWarning, match='"key"'):
        model = sl.LinearRegressor().with_preprocessing(AutoPreprocessor()).fit(TabularDataset(columns, "y"))
    wanted = ["number", "number", "number", "category", "code", "text", "time", "identifier"]
    assert kinds(model.steps[0]) == dict(zip(columns, wanted, strict=False))


def test_the_user_overrules_a_kind():
    table = Table({"zip": [10, 20, 10], "size": ["1", "2", "4"], "when": ["2024-01-01"] * 3, "row": [1.5, 2, 3]})
    chosen = {"zip": "category", "size": "number", "when": "category", "row": "identifier"}
    fitted, output = AutoPreprocessor(column_kinds=chosen).fit_and_transform(table)
    assert kinds(fitted) == chosen
    assert output.column_names == ["size", "zip__10", "zip__20", "when__2024-01-01"]
    assert fitted.transform(table.remove_columns("row")) == output
    with pytest.raises(sl.ColumnNotFoundError, match='Did you mean "zip"'):
        AutoPreprocessor(column_kinds={"zipp": "category"}).fit(table)
    with pytest.raises(TypeError, match='"identifier"'):
        AutoPreprocessor(column_kinds={"zip": "categorical"})


def test_spellings_of_a_category_are_one():
    fitted, output = AutoPreprocessor().fit_and_transform(Table({"city": ["oslo", "Oslo", "OSLO ", "Oslo", "Rome"]}))
    assert output.to_dict() == {"city__Oslo": [1, 1, 1, 1, 0], "city__Rome": [0, 0, 0, 0, 1]}
    assert fitted.transform(Table({"city": [" rome"]})).to_dict() == {"city__Oslo": [0], "city__Rome": [1]}


@pytest.mark.parametrize(("wild", "count"), [(999_999, 1), (-9999, 3), (999, 60)])
@pytest.mark.parametrize(
    "model", [LINEAR, sl.SupportVectorClassifier().with_preprocessing(AutoPreprocessor())], ids=repr
)
def test_wild_training_values_do_not_flatten_a_column(model, wild, count):
    random = np.random.default_rng(0)
    age = random.uniform(18, 80, 2000)
    y = age + 5 * random.normal(size=2000) > 55
    clean = model.fit(TabularDataset({"age": age, "y": y}, "y"))
    spoiled = model.fit(TabularDataset({"age": np.where(np.arange(2000) < count, wild, age), "y": y}, "y"))
    test = Table({"age": age, "y": y})
    assert spoiled.accuracy(test) > clean.accuracy(test) - 0.01


def test_a_wild_new_value_does_not_outvote_the_other_columns():
    random = np.random.default_rng(0)
    strong, weak = random.normal(size=(2, 2000))
    y = 3 * strong + 0.3 * weak + random.logistic(size=2000) > 0
    model = LINEAR.fit(TabularDataset({"strong": strong, "weak": weak, "y": y}, "y"))
    assert model.predict(Table({"strong": [-2.0, 2.0], "weak": [1e6, -1e6]})).target.to_list() == [False, True]


@each_model
@pytest.mark.parametrize("seed", range(3))
def test_a_date_that_tells_nothing_flags_as_many_on_any_later_day(model, seed):
    random = np.random.default_rng(seed)
    x, days = (
        random.normal(size=3000),
        pd.Timestamp("2023-07-01") + pd.to_timedelta(random.integers(184, size=3000), "D"),
    )
    fitted = model.with_threshold(0.2).fit(
        TabularDataset({"x": x, "day": days.date, "y": x + random.normal(size=3000) > 2}, "y")
    )
    later = [dt.date(2023, 12, 31) + dt.timedelta(weeks=weeks) for weeks in (0, 1, 9, 26, 300)]
    assert len({fitted.predict(Table({"x": x, "day": [day] * 3000})).target.to_numpy().mean() for day in later}) == 1
    assert fitted.predict(Table({"x": x, "day": [dt.date(2024, 1, 1)] * 3000})).target.to_numpy().mean() > 0.05


def test_the_season_counts_where_there_is_more_than_a_year():
    days = pd.date_range("2021-01-01", "2023-12-31")
    dataset = TabularDataset({"day": days.date, "y": days.month.isin([1, 7])}, "y")
    new = Table({"day": [dt.date(2025, month, 10) for month in (1, 4, 7)]})
    assert LINEAR.fit(dataset).predict(new).target.to_list() == [True, False, True]


@each_model
@pytest.mark.parametrize(
    "spell", [lambda shop: shop, lambda shop: [f"shop {each}" for each in shop]], ids=["code", "text"]
)
def test_each_of_many_shops_has_its_own_rate(model, spell):
    random = np.random.default_rng(0)
    shop = random.integers(300, size=6000)
    y = (random.random(300) < 0.5)[shop] ^ (random.random(6000) < 0.1)
    assert held_out_auc(model, {"shop": spell(shop)}, y) > 0.85


@each_model
@pytest.mark.parametrize(("word", "other"), [(" refund", " thanks"), ("退款", "谢谢")])
def test_free_text_is_read(model, word, other):
    random = np.random.default_rng(0)
    y = random.random(1000) < 0.2
    notes = sentences(random, 1001)
    if not word.isascii():
        notes = ["".join(map(chr, signs)) for signs in random.integers(0x4E00, 0x4F00, (1001, 20))]
    endings = np.where(y, word.upper(), other)
    fitted = model.fit(
        TabularDataset({"note": [f"{a}{b}!" for a, b in zip(notes, endings, strict=False)], "y": y}, "y")
    )
    new = Table({"note": [notes[-1] + word, notes[-1] + other, None, ""]})
    assert fitted.predict(new).target.to_list()[:2] == [True, False]


@each_model
@pytest.mark.parametrize("roles", [{}, {"group_name": "unit"}, {"time_name": "unit", "extra_names": "unit"}], ids=str)
def test_noise_in_text_and_codes_is_worth_nothing(model, roles):
    random = np.random.default_rng(1)
    repeats = 4 if roles else 1
    units = {
        "note": sentences(random, 1200 // repeats),
        "code": [f"c{each}" for each in random.integers(200, size=1200 // repeats)],
    }
    units |= {"y": random.random(1200 // repeats) < 0.5} | ({"unit": range(300)} if roles else {})
    columns = {name: np.repeat(values, repeats) for name, values in units.items()}
    # A real feature shows whether the model was fooled into trusting the others instead.
    columns["real"] = random.normal(size=1200) + 2 * columns["y"]
    with warnings.catch_warnings(action="ignore", category=sl.LeakWarning):
        with_real, without = (
            sl.cross_validate(model, TabularDataset(table, "y", **roles), metrics="roc_auc", fold_count=3)
            .scores["roc_auc"]
            .mean()
            for table in (Table(columns), Table(columns).remove_columns("real"))
        )
    assert without == pytest.approx(0.5, abs=0.08)
    assert with_real > (0.86 if model is TREES else 0.7)


def test_a_linear_model_gets_the_splines_of_scikit_learn():
    x = np.tile(np.arange(5.0) ** 2, 50)
    model = LINEAR.fit(TabularDataset({"x": x, "y": x == 4}, "y"))
    new = np.array([[0.5], [4], [13], [20]])
    theirs = SplineTransformer(degree=1, knots=np.unique(x)[:, np.newaxis]).fit(x[:, np.newaxis]).transform(new)
    assert model.to_sklearn()[0].transform(pd.DataFrame({"x": new[:, 0]})).toarray()[:, 1:] == pytest.approx(theirs)
    assert model.predict(Table({"x": [1, 4, 9]})).target.to_list() == [False, True, False]


def test_text_encoder_weighs_words_as_scikit_learn_does():
    notes = [*sentences(np.random.default_rng(0), 200), "W1, w1; w2", "w3, w4; W5", None]
    fitted, output = sl.TextEncoder().fit_and_transform(Table({"note": notes, "x": range(203)}))
    vectorizer = TfidfVectorizer(token_pattern=r"\w+|[^\w\s]", min_df=2, sublinear_tf=True)
    wanted = vectorizer.fit_transform([note or "" for note in notes]).toarray()
    ours = output.select_columns([f"note__word_{word}" for word in vectorizer.get_feature_names_out()]).to_numpy()
    assert ours == pytest.approx(2.5 * wanted, abs=1e-5)
    assert output.column_names[0] == "x"
    assert "note__chars_ w1" in output
    assert fitted.transform(Table({"note": notes, "x": range(203)})).to_numpy() == pytest.approx(
        output.to_numpy(), abs=1e-5
    )


def test_target_encoder_gives_weighted_means_and_hides_a_row_s_own_target():
    seen = []
    spy = sl.FunctionalTableTransformer(lambda table: seen.append(table) or table)
    model = sl.LinearRegressor().with_preprocessing(sl.TargetEncoder(), spy)
    columns = {"shop": ["a", "a", "b", "b"] * 500, "y": [0, 40, 100, 100] * 500, "w": [3, 1, 1, 1] * 500}
    model.fit(TabularDataset(columns, "y", weight_name="w")).predict(Table({"shop": ["a", "b", "new"]}))
    assert seen[-1].to_dict() == {"shop": pytest.approx([10, 100, 40], abs=0.3)}

    random = np.random.default_rng(0)
    y = random.normal(size=600)
    model.fit(TabularDataset({"shop": [f"s{index % 300}" for index in range(600)], "y": y}, "y"))
    assert abs(np.corrcoef(seen[-1]["shop"].to_numpy(), y)[0, 1]) < 0.15


def test_target_encoder_gives_a_column_for_each_class_and_needs_a_target():
    frame = pd.DataFrame({"zip": [1, 2, 3] * 200, "note": "kept", "shop": ["a", "b", "b"] * 200})
    step = sl.TargetEncoder(selector=["zip", "shop"]).to_sklearn()
    for output in step.fit_transform(frame, ["x", "y", "z"] * 200), step.transform(frame):
        assert output.columns.tolist() == ["note", "zip_x", "zip_y", "zip_z", "shop_x", "shop_y", "shop_z"]
        assert output.iloc[1, 1:].tolist() == pytest.approx([0, 1, 0, 0, 0.5, 0.5], abs=0.03)
    with pytest.raises(sl.ArgumentTypeError, match="with_preprocessing"):
        sl.TargetEncoder().fit(frame)


@each_model
def test_every_kind_is_saved_and_exported(model, tmp_path):
    random = np.random.default_rng(0)
    columns = {
        "note": sentences(random, 400),
        "store_id": random.integers(60, size=400),
        "price": [f"{value:.0f} kg" for value in random.uniform(5, 50, 400)],
        "day": [f"{13 + index % 9}.03.2024" for index in range(400)],
    }
    fitted = model.fit(TabularDataset({**columns, "y": random.choice(list("abc"), 400)}, "y"))
    fitted.save(tmp_path / "model")
    wanted = fitted.predict_probabilities(Table(columns)).to_numpy()
    assert sl.load_model(tmp_path / "model").predict_probabilities(Table(columns)).to_numpy() == pytest.approx(wanted)
    assert fitted.to_sklearn().predict_proba(pd.DataFrame(columns)) == pytest.approx(wanted)
    assert fitted.predict_probabilities(Table(columns).slice_rows(start=7, length=1)).to_numpy()[0] == pytest.approx(
        wanted[7], abs=1e-6
    )


def test_unicode_spellings_of_one_text_are_one_category():
    table = Table({"place": ["Caf\u00e9 A", "Caf\u00e9 A", "Cafe\u0301 A", "Cafe A"]})
    fitted = sl.AutoPreprocessor().fit(table)
    new = Table({"place": ["Cafe\u0301 A", "Caf\u00e9\u00a0\uff21", "Cafe A"]})
    assert fitted.transform(new).to_dict() == {"place__Cafe A": [0, 0, 1], "place__Caf\u00e9 A": [1, 1, 0]}


def test_medians_and_bounds_allow_for_gaps_and_for_wild_values_at_both_ends():
    tame = np.arange(101.0) ** 2
    table = Table({"even": [*tame[:100], *[None] * 43], "wild": [*tame, -1e9, 1e9, *[None] * 40]})
    fitted = sl.AutoPreprocessor().fit(table)
    probes = {
        "even": [None, np.median(tame[:100]), -1e12, -4_900.5, 1e12, 14_701.5, 14_700],
        "wild": [None, 2_500, -1e12, -5_000, 1e12, 15_000, 14_999],
    }
    gap, median, lowest, low, highest, high, inside = fitted.transform(Table(probes)).to_numpy()[:, :2].tolist()
    assert (gap, lowest, highest) == (median, low, high)
    assert np.less(inside, high).all()
