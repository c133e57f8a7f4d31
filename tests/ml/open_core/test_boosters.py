"""One contract for LightGBM, XGBoost and CatBoost."""

import ast
from pathlib import Path

import catboost
import lightgbm
import numpy as np
import pandas as pd
import pytest
import xgboost
from scipy import sparse
from sklearn.base import clone
from sklearn.model_selection import GridSearchCV
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

import safeds_lite as sl
from safeds_lite import Choice, TabularDataset

LIBRARIES = {
    "lightgbm": (lightgbm.LGBMClassifier, lightgbm.LGBMRegressor, {"n_jobs": 1, "verbose": -1}),
    "xgboost": (xgboost.XGBClassifier, xgboost.XGBRegressor, {"n_jobs": 1}),
    "catboost": (catboost.CatBoostClassifier, catboost.CatBoostRegressor, {"thread_count": 1, "verbose": 0}),
}
JOBS = ["Food, drink", "10:30", "< 1 year", "New York", "New_York", "[a]", "Zürich"]


class Booster:
    def __init__(self, library, is_classifier=True):
        self.library, self.is_classifier = library, is_classifier

    def native(self, **options):
        *kinds, quiet = LIBRARIES[self.library]
        return kinds[not self.is_classifier](**{"n_estimators": 8, "learning_rate": 0.6, **quiet, **options})

    def model(self, **options):
        return (sl.SklearnClassifier if self.is_classifier else sl.SklearnRegressor)(self.native(**options))

    def dataset(self, frame, is_positive, **roles):
        if not self.is_classifier:
            return TabularDataset(frame.assign(y=is_positive * 1.0), "y", **roles)
        return TabularDataset(frame.assign(y=np.where(is_positive, "bad", "good")), "y", positive_class="bad", **roles)

    def answer(self, model, rows):
        """Gives about 1 for a positive row and 0 for any other, from a model or its export."""
        if not isinstance(model, sl.SupervisedModel):
            return model.predict_proba(rows)[:, 0] if self.is_classifier else model.predict(rows)
        return (
            model.predict_probabilities(rows)["bad"] if self.is_classifier else model.predict(rows).target
        ).to_numpy()


@pytest.fixture(params=[(name, kind) for name in LIBRARIES for kind in (True, False)], ids=str)
def booster(request):
    return Booster(*request.param)


@pytest.fixture(params=LIBRARIES)
def classifier(request):
    return Booster(request.param)


@pytest.fixture(autouse=True)
def _leaves_no_files(tmp_path_factory, monkeypatch):
    monkeypatch.chdir(tmp_path_factory.mktemp("empty"))
    yield
    assert list(Path().iterdir()) == []


@pytest.fixture
def reloaded(reloaded):
    """Trusts what the error lists, as a user would."""

    def reload(model):
        with pytest.raises(sl.PersistenceError, match="trusted=") as refusal:
            reloaded(model)
        return reloaded(model, *ast.literal_eval(str(refusal.value).rpartition("trusted=")[2].rstrip(".")))

    return reload


def numbers():
    random = np.random.default_rng(0)
    frame = pd.DataFrame(random.normal(size=(200, 2)), columns=["a", "b"])
    return frame, (frame["a"] + random.normal(scale=0.4, size=200) > 0.5).to_numpy()


def jobs():
    random = np.random.default_rng(0)
    job = pd.Series(random.choice(JOBS, 700)).mask(random.random(700) < 0.05)
    frame = pd.DataFrame({"job": job, "pay, net": np.where(random.random(700) < 0.1, np.nan, random.random(700))})
    return frame, job.isin(["New York", "10:30"]).to_numpy()


def test_fitting_and_weights_equal_the_librarys_own(booster):
    frame, is_positive = numbers()
    weights, quiet = 1.0 + 4 * (frame["b"] > 0), {"allow_writing_files": False} if booster.library == "catboost" else {}
    y = ~is_positive * 1 if booster.is_classifier else is_positive * 1.0
    for roles, arguments in [({"extra_names": "w"}, {}), ({"weight_name": "w"}, {"sample_weight": weights})]:
        rows = TabularDataset(frame.assign(y=y, w=weights), "y", **roles)
        theirs = booster.native(random_state=0, **quiet).fit(frame, y, **arguments)
        model = booster.model().fit(rows)
        assert model.predict(frame).target.to_numpy() == pytest.approx(theirs.predict(frame))
        assert booster.answer(model.to_sklearn(), frame) == pytest.approx(booster.answer(theirs, frame))


@pytest.mark.parametrize(
    "labels",
    [
        ["bad", "good"],
        [1, 2],
        [False, True],
        [-1.0, 1.0],
        ["01", "02", "10"],
        [3, 7, 9],
        [pd.Timestamp(0).date(), pd.Timestamp.max.date()],
    ],
    ids=str,
)
def test_any_labels(classifier, labels, reloaded):
    position = np.arange(150) % len(labels)
    rows = TabularDataset({"x": position * 1.0, "y": [labels[each] for each in position]}, "y")
    model = reloaded(classifier.model().fit(rows))
    assert model.predict(rows).target == rows.target
    assert model.predict_probabilities(rows).to_numpy().argmax(axis=1).tolist() == position.tolist()


@pytest.mark.parametrize("steps", [[], [sl.AutoPreprocessor()], [sl.OneHotEncoder()]], ids=str)
def test_categories_gaps_and_odd_names_in_a_batch_alone_exported_and_saved(booster, steps, reloaded):
    frame, is_positive = jobs()
    model = booster.model().with_preprocessing(*steps).fit(booster.dataset(frame, is_positive))
    batch = booster.answer(model, frame)
    assert ((batch > 0.5) == is_positive).all()
    for row in frame["job"].drop_duplicates().index:
        assert booster.answer(model, frame.loc[[row]]) == pytest.approx(batch[row])
    assert booster.answer(model.to_sklearn(), frame) == pytest.approx(batch)
    assert booster.answer(reloaded(model), frame) == pytest.approx(batch)
    refitted = clone(model.to_sklearn()).fit(frame, booster.dataset(frame, is_positive).target.to_numpy())
    assert booster.answer(refitted, frame) == pytest.approx(batch)


def test_a_new_category_leaves_the_others_alone(booster):
    frame, is_positive = jobs()
    model = booster.model().fit(booster.dataset(frame, is_positive))
    changed = frame.assign(job=frame["job"].replace("[a]", "0 new"))
    is_same = (frame["job"] != "[a]").to_numpy()
    assert booster.answer(model, changed)[is_same] == pytest.approx(booster.answer(model, frame)[is_same])


def test_thresholds(classifier, reloaded):
    frame, is_positive = numbers()
    rows = classifier.dataset(frame, is_positive)
    for model in classifier.model().with_threshold(0.1), classifier.model().with_tuned_threshold("f2", fold_count=2):
        fitted = model.fit(rows)
        expected = np.where(classifier.answer(fitted, frame) >= fitted.threshold, "bad", "good").tolist()
        assert fitted.threshold < 0.5
        assert reloaded(fitted).predict(frame).target.to_list() == expected
        assert fitted.to_sklearn().predict(frame).tolist() == expected


def test_scale_pos_weight_is_about_the_positive_class(classifier):
    frame, is_positive = numbers()
    rows = classifier.dataset(frame, is_positive)
    plain, weighted = (classifier.model(scale_pos_weight=each, max_depth=1).fit(rows) for each in (1, 20))
    assert classifier.answer(weighted, frame).mean() > classifier.answer(plain, frame).mean() + 0.1


def test_search_and_comparison(booster, reloaded):
    frame, _ = numbers()
    rows = booster.dataset(frame, (frame["a"] > 0.3) ^ (frame["b"] > -0.3))
    name, metric = "depth" if booster.library == "catboost" else "max_depth", "f1" if booster.is_classifier else "r2"
    model = booster.model().with_hyperparameters(**{name: Choice(1, 4)})
    assert reloaded(model) == model
    best = model.fit_by_exhaustive_search(rows, metric, fold_count=2)
    assert best.search_results[f"estimator.{name}"].to_list() == [4, 1]
    board = sl.compare_models(rows, {"booster": best.with_hyperparameters()}, metric=metric, fold_count=2)
    assert board.table["model"][0] == "booster"


def test_the_seed_reaches_it(booster):
    frame, is_positive = numbers()
    options = {"subsample": 0.5} | ({"subsample_freq": 1} if booster.library == "lightgbm" else {})
    models = [booster.model(**options).with_hyperparameters(random_seed=seed) for seed in (1, 1, 2)]
    first, again, other = (booster.answer(model.fit(booster.dataset(frame, is_positive)), frame) for model in models)
    assert (np.array_equal(first, again), np.array_equal(first, other)) == (True, False)


@pytest.mark.parametrize("place", ["pipeline", "search", "average"])
def test_inside_another_estimator(booster, place):
    frame, is_positive = numbers()
    roles = {"extra_names" if place == "search" else "weight_name": "w"}
    rows = booster.dataset(frame.assign(w=2.0).rename(columns={"a": "a, [b]"}), is_positive, **roles)
    if place == "pipeline":
        model = type(booster.model())(make_pipeline(StandardScaler(), booster.native()))
    elif place == "search":
        model = type(booster.model())(GridSearchCV(booster.native(), {"max_depth": [2]}, cv=2))
    else:
        model = (sl.AveragingClassifier if booster.is_classifier else sl.AveragingRegressor)([booster.model()])
    fitted = model.fit(rows)
    assert ((booster.answer(fitted, rows) > 0.5) == is_positive).mean() > 0.85
    assert booster.answer(fitted.to_sklearn(), rows.features.to_pandas()) == pytest.approx(booster.answer(fitted, rows))


def test_sparse_columns(booster, monkeypatch):
    is_positive = np.arange(100) % 3 == 0
    X = sparse.hstack([sparse.csr_array(is_positive[:, None] * 1.0), sparse.csr_array((100, 50))], format="csr")
    monkeypatch.delattr(sl.Features, "to_table")
    model = booster.model().fit(TabularDataset.from_arrays(X, is_positive * 1))
    assert model.predict(X).target.to_numpy() == pytest.approx(is_positive * 1, abs=0.2)


def test_a_stored_zero_is_a_zero():
    """To XGBoost, what a sparse matrix leaves out is missing, and what it stores is not."""
    is_positive = np.arange(100) % 3 == 0
    model = (
        Booster("xgboost")
        .model()
        .fit(TabularDataset.from_arrays(-sparse.csr_array(is_positive[:, None] * 1.0), is_positive))
    )
    assert model.predict(sparse.csr_array(([0.0, -1.0], ([0, 1], [0, 0])))).target.to_list() == [False, True]


@pytest.mark.parametrize("is_classifier", [True, False])
@pytest.mark.parametrize("cat_features", [["job"], [0], ["code"], ["job", "code"]], ids=str)
def test_catboost_takes_named_categories(is_classifier, cat_features, reloaded):
    booster, (frame, is_positive) = Booster("catboost", is_classifier), jobs()
    frame = frame.assign(code=np.arange(700) % 5)
    if cat_features == ["code"]:
        frame, is_positive = frame[["code"]], frame["code"] == 2
    rows, model = booster.dataset(frame, is_positive), booster.model(cat_features=cat_features)
    fitted = model.fit(rows)
    assert ((booster.answer(reloaded(fitted), frame) > 0.5) == is_positive).all()
    assert booster.answer(clone(model.to_sklearn()).fit(frame, rows.target), frame) == pytest.approx(
        booster.answer(fitted, frame), abs=0.1
    )
    assert booster.answer(clone(fitted.to_sklearn()).fit(frame, rows.target), frame) == pytest.approx(
        booster.answer(fitted, frame)
    )


def test_catboost_reads_free_text_that_it_has_not_seen():
    booster, is_positive = Booster("catboost"), np.arange(400) % 2 == 0
    frame = pd.DataFrame({"note": [f"{'late' if each else 'paid'} item {at}" for at, each in enumerate(is_positive)]})
    model = booster.model(text_features=["note"]).fit(booster.dataset(frame, is_positive))
    assert model.predict(pd.DataFrame({"note": ["late again", "paid again"]})).target.to_list() == ["bad", "good"]


def test_a_booster_that_needs_no_adapter_is_exported_bare(booster):
    frame, is_positive = numbers()
    rows = TabularDataset(frame.add_prefix("mean of ").assign(y=is_positive * 1), "y")
    assert type(booster.model().fit(rows).to_sklearn()) is type(booster.model().to_sklearn()) is type(booster.native())


def test_an_unfitted_export_takes_the_names_that_its_steps_make(booster):
    frame, is_positive = jobs()
    model = booster.model().with_preprocessing(sl.OneHotEncoder())
    exported = clone(model.to_sklearn()).fit(frame, (is_positive != booster.is_classifier) * 1)
    assert ((booster.answer(exported, frame) > 0.5) == is_positive).all()
