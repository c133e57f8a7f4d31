import pickle
import zipfile
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from scipy import sparse
from sklearn.base import BaseEstimator, RegressorMixin
from sklearn.dummy import DummyClassifier
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import FunctionTransformer

import safeds_lite as sl

LOGISTIC = sl.LogisticClassifier().with_preprocessing(sl.AutoPreprocessor())
DUMMY = sl.SklearnClassifier(DummyClassifier())


def claims(count, seed, start=0):
    random = np.random.default_rng(seed)
    amounts, numbers = random.lognormal(6, 0.5, count), np.arange(start, start + count)
    return pd.DataFrame(
        {
            "claim_id": numbers,
            "key": [f"K{number}" for number in numbers],
            "filed": pd.Timestamp("2024-01-01") + pd.to_timedelta(numbers, "h"),
            "note": [f"about case {number} of the week" for number in numbers],
            "amount": amounts,
            "age": np.where(random.random(count) < 0.1, np.nan, random.normal(40, 8, count)),
            "channel": random.choice(["web", "phone", "shop"], count, p=[0.6, 0.3, 0.1]),
            "plan": random.choice([10, 20, 40], count),
            "is_new": random.random(count) < 0.1,
            "wait": pd.to_timedelta(random.integers(1, 60, count), "min"),
            "fraud": np.log(amounts) + random.normal(0, 0.3, count) > 6.6,
        }
    )


def drifted(model, rows):
    found = model.check_drift(rows).to_pandas()
    assert found["has_drifted"].is_monotonic_decreasing
    return dict(found[found["has_drifted"]][["column", "change"]].to_numpy())


@pytest.fixture(scope="module")
def model():
    return DUMMY.with_tuned_threshold("f1").fit(sl.TabularDataset(claims(2_000, 0), "fraud"))


def test_later_dates_and_new_identifiers_and_texts_are_no_drift(model):
    table = model.check_drift(claims(500, 1, start=10_000))
    assert table.column_names == ["column", "change", "has_drifted"]
    assert table["column"].to_list() == [*claims(1, 0).columns[:-1], "fraud (predicted)"]
    assert not any(table["has_drifted"])


@pytest.mark.parametrize(
    ("name", "change", "words"),
    [
        ("amount", lambda old: old * 100, r"A changed unit, it seems: values are about (9\d|100|110) times as large"),
        ("amount", lambda old: old / 1_000, r"A changed unit, it seems: values are about 1/(9\d0|1,[01]00) of"),
        ("plan", lambda old: old * 12, "A changed unit, it seems: values are about 12 times as large"),
        ("age", lambda old: old + 30, r"Higher values: \d+% are above"),
        ("age", lambda old: old - 6, r"Lower values: \d+% are below"),
        ("wait", lambda old: old + pd.Timedelta("20min"), "Higher values: .* above 0 days 00:"),
        ("channel", lambda old: old.mask(old.index < 50, "app"), 'New values, such as "app": 10% have'),
        ("plan", lambda old: old.mask(old.index < 50, 30), "New values, such as 30: 10% have"),
        ("amount", lambda old: old.mask(old.index < 50), "More gaps: 10% are missing, against 0% in"),
        ("channel", lambda old: old.mask(old.index < 50), "More gaps: 10% are missing, against 0% in"),
        ("filed", lambda old: old.mask(old.index >= 0), "More gaps: 100% are missing"),
        ("age", lambda old: old.fillna(old.shift()).fillna(old.shift(2)).fillna(40), "Fewer gaps: 0% are missing"),
        ("is_new", lambda old: old.index < 150, r"A shifted rate: 30% are True, against (9\.\d|1[01])% in"),
        ("channel", lambda old: old.mask(old.index < 100, "shop"), r'A shifted rate: [23]\d% are "shop", against'),
        ("amount", lambda old: "many", 'It cannot be read as in training. .*"many"'),
    ],
)
def test_each_change_is_named_and_no_other_column_is(model, name, change, words):
    rows = claims(500, 1, start=10_000)
    found = drifted(model, rows.assign(**{name: change(rows[name])}))
    assert found.keys() - {"fraud (predicted)"} == {name}
    assert pd.Series([found[name]]).str.match(words).all(), found[name]


def test_the_worst_comes_first_and_is_shown_in_full(model):
    rows = claims(2_000, 1)
    table = model.check_drift(rows.assign(amount=rows["amount"] * 1.2, channel="<app>"))
    assert table["column"].to_list()[:2] == ["channel", "amount"]
    assert table["change"][0] in repr(table)
    assert "<app>" not in table._repr_html_()


def test_a_change_too_small_to_matter_is_no_drift():
    def rows(share):
        return sl.Table({"x": np.random.default_rng(0).random(200_000) < share, "y": np.arange(200_000) % 2})

    model = sl.RandomForestClassifier(tree_count=3).fit(rows(0.5).to_tabular_dataset("y"))
    assert [list(drifted(model, rows(share))) for share in (0.53, 0.57)] == [[], ["x"]]


@pytest.mark.parametrize(("old_count", "new_count"), [(30, 100), (30, 5_000), (500, 10), (500, 100), (500, 5_000)])
def test_fresh_rows_seldom_raise_an_alarm(old_count, new_count):
    def rows(count):
        numbers = {f"x{at}": random.exponential(size=count).round(at % 3) for at in range(6)}
        return pd.DataFrame(numbers | {"shop": random.integers(0, 90, count).astype(str), "y": np.arange(count) % 2})

    random = np.random.default_rng(0)
    alarms = [bool(drifted(DUMMY.fit(sl.TabularDataset(rows(old_count), "y")), rows(new_count))) for _ in range(40)]
    assert np.mean(alarms) < 0.05


def test_the_rows_of_a_group_do_not_count_as_independent():
    def visits(seed, shift=0):
        random = np.random.default_rng(seed)
        levels = pd.DataFrame(random.normal(shift, size=(30, 4)), columns=list("abcd")).assign(patient=range(30))
        return pd.concat([levels] * 40).assign(y=np.arange(1_200) % 2)

    model = sl.DecisionTreeClassifier().fit(sl.TabularDataset(visits(0), "y", group_name="patient"))
    for seed in range(1, 6):
        assert drifted(model, visits(seed)) == drifted(model, visits(seed).drop(columns="patient")) == {}
    assert drifted(model, visits(1, shift=3)).keys() == set("abcd")
    one_row_each = visits(1, shift=0.9)[:30].assign(patient=range(30))
    assert len(drifted(model, pd.concat([one_row_each] * 40).assign(patient=range(1_200)))) > 2


def test_the_time_column_may_move_on_whatever_its_type():
    rows = sl.Table({"year": np.arange(300) // 30 + 2000, "y": np.arange(300) % 2})
    later = sl.Table({"year": [2020] * 100})
    assert drifted(DUMMY.fit(rows.to_tabular_dataset("y", time_name="year")), later) == {}
    assert drifted(DUMMY.fit(rows.to_tabular_dataset("y")), later).keys() == {"year"}


@pytest.mark.parametrize(
    "model",
    [
        LOGISTIC,
        sl.LogisticClassifier().with_preprocessing(sl.RandomUndersampler(), sl.AutoPreprocessor()),
        sl.BlendingClassifier([LOGISTIC, LOGISTIC.with_hyperparameters(c=0.1)]),
    ],
)
def test_written_amounts_and_dates_are_compared_as_the_model_reads_them(model, tmp_path):
    def written(rows, factor=1):
        amounts = (rows["amount"] * factor).map("${:,.2f}".format)
        return rows[["fraud"]].assign(amount=amounts, filed=rows["filed"].dt.strftime("%d/%m/%Y"))

    model.fit(sl.TabularDataset(written(claims(600, 0)), "fraud")).save(tmp_path / "file")
    loaded, later = sl.load_model(tmp_path / "file"), claims(200, 1, start=700)
    assert drifted(loaded, written(later)).keys() == set()
    assert drifted(loaded, written(later, 100))["amount"].startswith("A changed unit")


@pytest.mark.parametrize(
    "model", [sl.LogisticClassifier().with_calibration(), sl.DecisionTreeRegressor().with_intervals()]
)
def test_the_scores_show_a_change_that_no_single_column_has(model):
    def rows(seed, sign):
        a, noise = np.random.default_rng(seed).normal(size=(2, 2_000))
        b = sign * a + 0.2 * noise
        return sl.Table({"a": a, "b": b, "y": (a - b > 0.25).astype(int)})

    fitted = model.with_preprocessing(sl.AutoPreprocessor()).fit(rows(0, 1).to_tabular_dataset("y"))
    assert drifted(fitted, rows(1, 1)) == {}
    [(name, words)] = drifted(fitted, rows(1, -1)).items()
    assert (name, words[:8]) == ("y (predicted)", "The mean")


def test_sparse_columns_drift_in_how_often_they_are_set_and_in_their_size(tmp_path):
    def words(seed):
        X = sparse.random_array((1_000, 500), density=0.01, rng=seed).toarray()
        X[:, :2] = np.random.default_rng(seed).random((1_000, 2))
        return X

    sl.LogisticClassifier().fit(sl.TabularDataset.from_arrays(sparse.csr_array(words(0)), np.arange(1_000) % 2)).save(
        tmp_path / "f"
    )
    model, changed = sl.load_model(tmp_path / "f"), words(1)
    assert drifted(model, sparse.csr_array(changed)) == {}
    changed[:300, 7], changed[:, 0] = 1e-3, changed[:, 0] * 100
    assert {name: text[:14] for name, text in drifted(model, sparse.csr_array(changed)).items()} == {
        "x0": "Higher values:",
        "x7": "A shifted rate",
    }


@pytest.mark.parametrize("folder", ["format_1", "format_2"])
def test_a_model_from_an_older_file_says_to_fit_again(folder):
    path = min(Path(__file__).parents[1].glob(f"persistence/{folder}/*.model"))
    with pytest.raises(sl.NotFittedError, match="Fit it again"):
        sl.load_model(path).check_drift(sl.Table({"x": [1]}))


def test_a_file_holds_no_single_rows_value(tmp_path):
    rows = claims(300, 0).assign(patient=np.arange(300) // 10)
    rows["surname"] = np.where(rows["patient"] == 0, "Onlyone", np.where(rows["patient"] % 2, "Odd", "Even"))
    rows.loc[5:45:11, "channel"] = "pigeon"
    rows.loc[rows.index % 3 > 0, "note"] = "please call me back at home about the claim that I made"
    rows.loc[::30, "key"] = "Krepeated"
    blind = sl.SklearnClassifier(make_pipeline(FunctionTransformer(), DummyClassifier()))
    model = blind.fit(sl.TabularDataset(rows, "fraud", group_name="patient"))
    model.save(tmp_path / "file")
    with zipfile.ZipFile(tmp_path / "file") as archive:
        saved = b"".join(map(archive.read, archive.namelist()))
    for kept in (saved, pickle.dumps(model)):
        assert b"phone" in kept
        assert b"Even" in kept
        assert [
            text for text in (b"Onlyone", b"pigeon", b"call me", b"about case", b"Krep", b"K17") if text in kept
        ] == []
        assert [amount for amount in rows["amount"] if np.float64(amount).tobytes() in kept] == []


def test_a_model_that_answers_unlike_those_of_its_folds_has_no_drift():
    class Moody(RegressorMixin, BaseEstimator):
        def fit(self, X, y):
            self.answer_ = len(X) / 1_000
            return self

        def predict(self, X):
            return np.full(len(X), self.answer_)

    rows = sl.TabularDataset({"x": np.arange(1_000) / 7, "y": np.arange(1_000) % 2}, "y")
    assert drifted(sl.SklearnRegressor(Moody()).with_intervals().fit(rows), rows) == {}


def test_an_amount_that_is_nearly_always_zero_is_not_taken_for_a_flag():
    rows = sl.TabularDataset({"pool_area": [0] * 198 + [500, 600], "y": [0, 1] * 100}, "y")
    assert drifted(DUMMY.fit(rows), sl.Table({"pool_area": [0] * 100})) == {}
