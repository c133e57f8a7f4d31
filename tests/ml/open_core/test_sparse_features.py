import tracemalloc

import numpy as np
import pandas as pd
import pytest
from scipy import sparse
from sklearn.base import clone
from sklearn.compose import make_column_transformer
from sklearn.decomposition import TruncatedSVD
from sklearn.feature_extraction.text import CountVectorizer, HashingVectorizer, TfidfVectorizer
from sklearn.feature_selection import SelectKBest, chi2
from sklearn.linear_model import LogisticRegression, Ridge
from sklearn.naive_bayes import GaussianNB, MultinomialNB
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import MaxAbsScaler
from sklearn.svm import LinearSVC

import safeds_lite as sl
from safeds_lite import SklearnTransformer, TabularDataset

MEDIAN = sl.SimpleImputer(sl.SimpleImputer.Strategy.median())
LOGISTIC = sl.LogisticClassifier()


def matrix(column_count, row_count=600):
    """The first column tells the class, which a quarter of the rows have."""
    random = np.random.default_rng(0)
    y = (random.random(row_count) < 0.25).astype(int)
    others = sparse.random_array((row_count, column_count - 1), density=3 / column_count, rng=random)
    return sparse.hstack([sparse.csr_array(y[:, None] * 3.0), others], format="csr"), y


@pytest.fixture
def little_memory():
    """Fails a test that takes a fifth of what 600 rows of 200,000 columns take when dense."""
    tracemalloc.start()
    yield
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < 600 * 200_000 * 8 / 5


@pytest.fixture(scope="module")
def wide():
    return TabularDataset.from_arrays(*matrix(200_000))


@pytest.fixture(scope="module")
def notes():
    random = np.random.default_rng(0)
    y = random.random(300) < 0.3
    words = [f"{'late' if each else 'paid'} w{random.integers(200)} w{random.integers(200)}" for each in y]
    columns = {
        "note": [None, *words[1:]],
        "age": np.where(random.random(300) < 0.1, np.nan, random.normal(size=300)),
        "city": random.choice(["Oslo", "Rome"], 300),
    }
    return TabularDataset(columns | {"y": np.where(y, "bad", "good")}, "y", positive_class="bad")


def probabilities(model, rows):
    return model.predict_probabilities(rows).to_numpy()


def test_200_000_columns_stay_sparse_from_end_to_end(wide, reloaded, little_memory):
    train, test = wide.split_rows(0.75)
    bayes = sl.SklearnClassifier(MultinomialNB(alpha=sl.Choice(1e-4, 1e-3))).with_preprocessing(sl.RandomOversampler())
    model = bayes.with_tuned_threshold("f2", fold_count=2).fit_by_exhaustive_search(train, "f2", fold_count=2)
    X, y = test.to_arrays()
    assert (
        model.predict(X).target.to_list() == model.predict(test).target.to_list() == list(model.to_sklearn().predict(X))
    )
    assert model.evaluate(test).metrics["value"][0] > 0.9
    assert np.array_equal(probabilities(reloaded(model), X), probabilities(model, test))
    tree = sl.DecisionTreeClassifier()
    assert sl.cross_validate(tree, train, metrics="f2", fold_count=2).scores["f2"].to_list() == [1, 1]
    assert sl.compare_models(train, [tree], metric="f2", fold_count=2).best.predict(X).target.to_list() == y.tolist()


@pytest.mark.parametrize(
    "model",
    [
        sl.NaiveBayesClassifier(),
        sl.GradientBoostingClassifier(),
        sl.SklearnClassifier(GaussianNB()),
        LOGISTIC.with_preprocessing(sl.StandardScaler()),
        sl.AveragingClassifier([LOGISTIC, sl.NaiveBayesClassifier()]),
    ],
    ids=repr,
)
def test_what_needs_them_dense_is_refused_before_the_memory_is_spent(model, wide, little_memory):
    with pytest.raises(sl.LimitExceededError, match=r"200,000 sparse columns.*TruncatedSVD"):
        model.fit(wide)


@pytest.fixture
def never_dense(monkeypatch):
    def to_array(matrix, *arguments, **options):
        assert matrix.shape[1] < 100, "The sparse columns were made dense."
        return original(matrix, *arguments, **options)

    original = sparse.csr_array.toarray
    monkeypatch.setattr(sparse.csr_array, "toarray", to_array)


@pytest.mark.parametrize(
    "model",
    [
        LOGISTIC,
        sl.DecisionTreeClassifier(),
        sl.RandomForestClassifier(tree_count=sl.Choice(9, 10)),
        sl.ExtraTreesClassifier(tree_count=sl.Choice(2, 4), feature_ratio=1),
        sl.AdaBoostClassifier(max_learner_count=sl.Choice(2, 4)),
        sl.KNearestNeighborsClassifier(sl.Choice(1, 3)),
        sl.SupportVectorClassifier(),
        sl.AveragingClassifier([LOGISTIC, sl.SupportVectorClassifier()]),
        sl.SklearnClassifier(LinearSVC()),
        sl.SklearnClassifier(make_pipeline(MaxAbsScaler(), LogisticRegression())),
        LOGISTIC.with_preprocessing(sl.RandomUndersampler()),
        LOGISTIC.with_preprocessing(sl.SmoteOversampler(), SklearnTransformer(MaxAbsScaler())),
        LOGISTIC.with_preprocessing(sl.TomekLinksUndersampler()),
        LOGISTIC.with_preprocessing(sl.AutoPreprocessor(), MEDIAN, sl.OneHotEncoder(), sl.LabelEncoder()),
        LOGISTIC.with_preprocessing(SklearnTransformer(SelectKBest(chi2, k=5))),
        sl.NaiveBayesClassifier().with_preprocessing(SklearnTransformer(TruncatedSVD(2)), sl.StandardScaler()),
        sl.LinearRegressor(),
        sl.LinearRegressor(sl.LinearRegressor.Penalty.lasso(0.01)),
        sl.RandomForestRegressor(tree_count=sl.Choice(2, 4)),
        sl.KNearestNeighborsRegressor(sl.Choice(1, 3)),
        sl.SupportVectorRegressor(),
        sl.AveragingRegressor([sl.SklearnRegressor(Ridge()), sl.DecisionTreeRegressor()]),
    ],
    ids=repr,
)
def test_every_model_that_takes_sparse_columns_gets_them(model, reloaded, never_dense):
    X, y = matrix(150, 200)
    rows, metric = TabularDataset.from_arrays(X, y), "accuracy" if isinstance(model, sl.Classifier) else "r2"
    fitted = model.fit_by_exhaustive_search(rows, metric, fold_count=2) if "Choice" in repr(model) else model.fit(rows)
    predicted = fitted.predict(X).target.to_numpy()
    assert predicted == pytest.approx(y, abs=0.25)
    assert fitted.to_sklearn().predict(X) == pytest.approx(predicted)
    assert clone(fitted.to_sklearn()).fit(X, y).predict(X) == pytest.approx(predicted)
    assert fitted.with_hyperparameters().to_sklearn().fit(X, y).predict(X) == pytest.approx(predicted)
    assert reloaded(fitted).predict(rows).target.to_numpy() == pytest.approx(predicted)


@pytest.mark.parametrize("kind", [sparse.csr_matrix, sparse.csc_array, sparse.coo_array, sparse.lil_array])
@pytest.mark.parametrize("model", [LOGISTIC, sl.NaiveBayesClassifier()], ids=repr)
def test_sparse_and_dense_rows_give_the_same_answers(kind, model):
    X, y = matrix(20, 100)
    thin, full = TabularDataset.from_arrays(kind(X), y), TabularDataset.from_arrays(X.toarray(), y)
    expected = probabilities(model.fit(full), full)
    for train, new in [(thin, thin), (thin, full), (full, thin), (full, kind(X))]:
        assert probabilities(model.fit(train), new) == pytest.approx(expected, abs=1e-6)
    assert model.fit(thin).feature_importance(thin, repeat_count=1)["feature"][0] == "x0"


def test_bad_sparse_input_is_named():
    X, y = matrix(20, 100)
    model = LOGISTIC.fit(TabularDataset.from_arrays(X, y))
    with pytest.raises(sl.DatasetMissesFeaturesError, match="x19"):
        model.predict(X[:, :19])
    with pytest.raises(sl.LengthMismatchError, match="21 columns"):
        model.predict(sparse.hstack([X[:, [1]], X]))
    X = X.tolil()
    X[7, 3] = np.nan
    with pytest.raises(sl.ArgumentValueError, match=r'"x3" is nan in row 7'):
        model.predict(X)
    assert LOGISTIC.with_preprocessing(MEDIAN).fit(TabularDataset.from_arrays(X, y)).predict(X).row_count == 100


WORDS = SklearnTransformer(TfidfVectorizer(), selector="note")


@pytest.mark.parametrize(
    "steps",
    [
        [WORDS, sl.AutoPreprocessor()],
        [WORDS, MEDIAN, sl.OneHotEncoder(), sl.StandardScaler(selector="age")],
        [sl.SequentialTableTransformer([WORDS, sl.AutoPreprocessor()]), sl.SmoteOversampler()],
        [WORDS, sl.AutoPreprocessor(), SklearnTransformer(SelectKBest(k=5))],
        [SklearnTransformer(HashingVectorizer(n_features=512), selector="note"), sl.AutoPreprocessor()],
        [
            sl.SimpleImputer(sl.SimpleImputer.Strategy.constant(""), selector="note"),
            SklearnTransformer(make_column_transformer((CountVectorizer(), "note"), sparse_threshold=1)),
        ],
    ],
    ids=["auto", "by hand", "smote", "selected", "hashed", "columns"],
)
def test_words_stay_sparse_beside_text_and_gaps(steps, notes, reloaded, never_dense):
    train, test = notes.split_rows(0.75)
    model = LOGISTIC.with_preprocessing(*steps).with_tuned_threshold("f2", fold_count=2)
    fitted, X = model.fit(train), test.features.to_pandas()
    expected = probabilities(fitted, test)
    assert fitted.f2_score(test) > 0.9
    assert probabilities(fitted, X[:1]) == pytest.approx(expected[:1])
    assert fitted.to_sklearn().predict_proba(X) == pytest.approx(expected)
    assert np.array_equal(probabilities(reloaded(fitted), test), expected)
    assert fitted.feature_importance(test, repeat_count=1)["feature"][0] == "note"
    unfitted = model.to_sklearn(positive_class="bad")
    assert unfitted.fit(train.features.to_pandas(), train.target).predict_proba(X) == pytest.approx(expected, abs=1e-3)


def test_sparse_columns_pass_a_step_of_your_own_by(notes, never_dense):
    class OnlyAge(sl.LearningStep):
        def learn(self, rows):
            return {"word_count": len(rows.features.sparse_names)}

        def apply(self, table, learned):
            return table.to_pandas()[["age"]].fillna(learned["word_count"])

    assert LOGISTIC.with_preprocessing(WORDS, OnlyAge()).fit(notes).accuracy(notes) > 0.95


def test_no_estimator_can_write_to_the_datasets_matrix():
    X, y = matrix(20, 100)
    rows = TabularDataset.from_arrays(X, y)
    LOGISTIC.with_preprocessing(SklearnTransformer(MaxAbsScaler(copy=False))).fit(rows).predict(rows)
    assert rows == TabularDataset.from_arrays(X, y)


def test_words_and_numbers_reach_the_estimator_as_in_a_pipeline(notes):
    frame = notes.to_table().to_pandas().drop(columns="city").dropna()
    model = LOGISTIC.with_preprocessing(WORDS).fit(TabularDataset(frame, "y"))
    columns = make_column_transformer(("passthrough", ["age"]), (TfidfVectorizer(), "note"))
    theirs = make_pipeline(columns, LogisticRegression()).fit(frame[["age", "note"]], frame["y"])
    assert probabilities(model, frame) == pytest.approx(theirs.predict_proba(frame))


def test_text_and_gaps_that_no_step_prepared_are_named(notes):
    with pytest.raises(sl.NonNumericColumnError, match="city"):
        LOGISTIC.with_preprocessing(WORDS).fit(notes)
    with pytest.raises(sl.MissingValuesColumnError, match="age"):
        LOGISTIC.with_preprocessing(WORDS, sl.OneHotEncoder()).fit(notes)


def test_a_word_may_be_the_name_of_a_column():
    frame = pd.DataFrame({"note": ["old age", "young"] * 10, "age": [80, 20] * 10, "y": [1, 0] * 10})
    model = LOGISTIC.with_preprocessing(WORDS).fit(TabularDataset(frame, "y"))
    assert len(set(model.get_coefficients()["feature"])) == 4
    assert model.predict(frame).target.to_list() == frame["y"].tolist()


def test_a_dense_estimator_predicts_for_any_number_of_sparse_rows(little_memory):
    model = sl.NaiveBayesClassifier().fit(TabularDataset.from_arrays(*matrix(1_000, 100)))
    assert model.predict(matrix(1_000, 30_000)[0]).row_count == 30_000


def test_many_rows_of_ordinary_and_sparse_columns_keep_their_places():
    random = np.random.default_rng(0)
    numbers, is_late = random.normal(size=(4_500, 600)), random.random(4_500) < 0.5
    frame = pd.DataFrame(numbers).add_prefix("x").assign(note=np.where(is_late, "late", "early"))
    step = SklearnTransformer(CountVectorizer(), selector="note").to_sklearn().set_params(sparse_output="matrix")
    assert (step.fit_transform(frame, is_late).toarray() == np.c_[numbers, ~is_late, is_late]).all()
    frame.loc[4_400, "x3"] = np.nan
    with pytest.raises(sl.MissingValuesColumnError, match=r'"x3".*row 4,?400'):
        LOGISTIC.with_preprocessing(step.transformer).fit(TabularDataset(frame.assign(y=is_late), "y"))
