"""Each setting, weight and step has its effect: on the fit, in the export and after saving."""

import numpy as np
import pytest
from sklearn import ensemble, linear_model, naive_bayes, preprocessing, svm, tree
from sklearn.base import clone
from sklearn.pipeline import make_pipeline

import safeds_lite as sl
from safeds_lite import LogisticClassifier, TabularDataset

_random = np.random.default_rng(0)
X = _random.normal(size=(150, 3))
AMOUNTS = X @ [2, -1, 0.5] + _random.normal(size=150)
LABELS = np.where(AMOUNTS > 1, "bad", "good")
WEIGHTS = _random.integers(1, 6, 150).astype(float)
COLUMNS = {"a": X[:, 0], "b": X[:, 1], "c": X[:, 2], "w": WEIGHTS}
RISKS = TabularDataset(COLUMNS | {"y": LABELS}, "y", positive_class="bad", weight_name="w")
PRICES = TabularDataset(COLUMNS | {"y": AMOUNTS}, "y", weight_name="w")

TREES = {"max_depth": 3, "min_sample_count_in_leaves": 9, "random_seed": 5}
THEIR_TREES = {"max_depth": 3, "min_samples_leaf": 9, "random_state": 5}
BOOSTING = TREES | {"tree_count": 4, "learning_rate": 0.4, "feature_ratio": 0.5, "l2_penalty": 7}
THEIR_BOOSTING = THEIR_TREES | {"max_iter": 4, "learning_rate": 0.4, "max_features": 0.5, "l2_regularization": 7}
BALANCED = {"class_weight": "balanced"}

# No setting has its default.
PAIRS = [
    (LogisticClassifier(c=0.05, **BALANCED), linear_model.LogisticRegression(C=0.05, **BALANCED)),
    (sl.NaiveBayesClassifier(), naive_bayes.GaussianNB()),
    (sl.DecisionTreeClassifier(**TREES, **BALANCED), tree.DecisionTreeClassifier(**THEIR_TREES, **BALANCED)),
    (
        sl.RandomForestClassifier(tree_count=3, **TREES, **BALANCED),
        ensemble.RandomForestClassifier(3, **THEIR_TREES, **BALANCED),
    ),
    (
        sl.ExtraTreesClassifier(tree_count=3, feature_ratio=0.7, **TREES, **BALANCED),
        ensemble.ExtraTreesClassifier(3, max_features=0.7, **THEIR_TREES, **BALANCED),
    ),
    (
        sl.GradientBoostingClassifier(**BOOSTING, **BALANCED),
        ensemble.HistGradientBoostingClassifier(**THEIR_BOOSTING, **BALANCED),
    ),
    (
        sl.AdaBoostClassifier(learner=sl.DecisionTreeClassifier(max_depth=2), max_learner_count=3, learning_rate=0.3),
        ensemble.AdaBoostClassifier(
            tree.DecisionTreeClassifier(max_depth=2), n_estimators=3, learning_rate=0.3, random_state=0
        ),
    ),
    (
        sl.AveragingClassifier([LogisticClassifier(c=0.05), sl.DecisionTreeClassifier(**TREES)]),
        ensemble.VotingClassifier(
            [("a", linear_model.LogisticRegression(C=0.05)), ("b", tree.DecisionTreeClassifier(**THEIR_TREES))],
            voting="soft",
        ),
    ),
    (sl.GradientBoostingRegressor(**BOOSTING), ensemble.HistGradientBoostingRegressor(**THEIR_BOOSTING)),
    (sl.ExtraTreesRegressor(tree_count=3, **TREES), ensemble.ExtraTreesRegressor(3, max_features=0.4, **THEIR_TREES)),
    (
        sl.AveragingRegressor([sl.LinearRegressor(), sl.RandomForestRegressor(tree_count=3)], random_seed=5),
        ensemble.VotingRegressor(
            [
                ("a", linear_model.LinearRegression()),
                ("b", ensemble.RandomForestRegressor(3, min_samples_leaf=5, random_state=5)),
            ]
        ),
    ),
]


@pytest.mark.parametrize(("model", "by_hand"), PAIRS, ids=[type(model).__name__ for model, _ in PAIRS])
def test_a_weighted_fit_and_its_export_equal_the_estimator_by_hand(model, by_hand):
    is_classifier = isinstance(model, sl.Classifier)
    dataset, y, method = (RISKS, LABELS, "predict_proba") if is_classifier else (PRICES, AMOUNTS, "predict")
    wanted = getattr(clone(by_hand).fit(X, y, sample_weight=WEIGHTS), method)(X)
    fitted = model.fit(dataset)
    answers = fitted.predict_probabilities(dataset) if is_classifier else fitted.predict(dataset).target
    assert answers.to_numpy() == pytest.approx(wanted, abs=1e-6)
    assert getattr(model.to_sklearn().fit(X, y, sample_weight=WEIGHTS), method)(X) == pytest.approx(wanted, abs=1e-6)


def test_a_support_vector_machine_takes_its_settings_and_weights():
    model = sl.SupportVectorClassifier(c=0.02, kernel=sl.SupportVectorClassifier.Kernel.linear(), **BALANCED)
    wanted = svm.SVC(C=0.02, kernel="linear", **BALANCED).fit(X, LABELS, sample_weight=WEIGHTS).decision_function(X)
    assert model.fit(RISKS).to_sklearn().decision_function(RISKS.features.to_pandas()) == pytest.approx(wanted)


@pytest.mark.parametrize("noisy_weight", [1, 30])
def test_scores_become_probabilities_that_are_about_as_good_as_a_logistic_model_s(noisy_weight):
    random = np.random.default_rng(0)
    x, is_noisy = random.normal(size=1_500), np.arange(1_500) % 10 == 0
    y = np.where(is_noisy, 0.5, 6) * x + random.logistic(size=1_500) > 0
    weights = np.where(is_noisy, noisy_weight, 1)
    dataset = TabularDataset({"x": x, "y": y, "w": weights}, "y", weight_name="w")
    model = sl.SklearnClassifier(linear_model.RidgeClassifier()).fit(dataset)
    assert model.log_loss(dataset) == pytest.approx(LogisticClassifier().fit(dataset).log_loss(dataset), rel=0.05)


def test_a_weight_counts_as_that_many_rows_beside_a_penalty():
    repeated = np.arange(150).repeat(WEIGHTS.astype(int))
    wanted = linear_model.Ridge(200).fit(X[repeated], AMOUNTS[repeated])
    model = sl.LinearRegressor(sl.LinearRegressor.Penalty.ridge(200)).fit(PRICES)
    assert model.get_coefficients()["coefficient"].to_list() == pytest.approx(wanted.coef_)


@pytest.mark.parametrize(("positive_class", "sign"), [("good", 1), ("bad", -1)])
def test_coefficients_and_intercept_are_those_of_the_positive_class(positive_class, sign):
    dataset = TabularDataset(COLUMNS | {"y": LABELS}, "y", positive_class=positive_class, extra_names="w")
    model, wanted = LogisticClassifier().fit(dataset), linear_model.LogisticRegression().fit(X, LABELS)
    assert model.get_coefficients()["coefficient"].to_list() == pytest.approx(sign * wanted.coef_[0])
    assert model.get_intercept() == pytest.approx(sign * wanted.intercept_[0])


def test_steps_run_in_order_with_what_they_learned_also_exported_and_saved(tmp_path):
    steps = sl.RangeScaler(), sl.SklearnTransformer(preprocessing.PolynomialFeatures(2)), sl.StandardScaler()
    model = LogisticClassifier().with_preprocessing(steps[0]).with_preprocessing(*steps[1:]).with_threshold(0.2)
    dataset = TabularDataset(COLUMNS | {"y": LABELS}, "y", positive_class="bad", extra_names="w")
    by_hand = make_pipeline(
        preprocessing.MinMaxScaler(),
        preprocessing.PolynomialFeatures(2),
        preprocessing.StandardScaler(),
        linear_model.LogisticRegression(),
    )
    new = X[:40] * 0.5 + 0.3
    rows = sl.Table(dict(zip("abc", new.T, strict=True)))
    wanted = by_hand.fit(X, LABELS).predict_proba(new)
    labels = np.where(wanted[:, 0] >= 0.2, "bad", "good").tolist()

    fitted = model.fit(dataset)
    fitted.save(tmp_path / "file")
    loaded = sl.load_model(tmp_path / "file")
    for each in (fitted, loaded, loaded.fit(dataset)):
        assert each.predict_probabilities(rows).to_numpy() == pytest.approx(wanted, abs=1e-6)
        assert each.predict(rows).target.to_list() == labels
    refitted = model.to_sklearn(positive_class="bad").fit(dataset.features.to_pandas(), LABELS)
    for each in (loaded.to_sklearn(), refitted):
        assert each.predict_proba(rows.to_pandas()) == pytest.approx(wanted, abs=1e-6)
        assert each.predict(rows.to_pandas()).tolist() == labels


def test_an_export_refuses_columns_in_another_order():
    exported = LogisticClassifier().fit(RISKS).to_sklearn()
    with pytest.raises(ValueError, match="same order"):
        exported.predict(RISKS.features.to_pandas()[["c", "b", "a"]])


def test_a_loaded_model_scores_a_table_with_its_weights_and_groups(tmp_path):
    table = PRICES.to_table().add_columns(sl.Column("g", np.arange(150) // 10))
    sl.LinearRegressor().fit(table.to_tabular_dataset("y", weight_name="w", group_name="g")).save(tmp_path / "file")
    loaded = sl.load_model(tmp_path / "file")
    wanted = linear_model.LinearRegression().fit(X, AMOUNTS, WEIGHTS).score(X, AMOUNTS, WEIGHTS)
    assert loaded.score(table) == pytest.approx(wanted)
    assert "in 15 groups" in repr(loaded.evaluate(table))


@pytest.mark.parametrize("kind", [linear_model.LogisticRegression, linear_model.LinearRegression])
def test_a_file_whose_answers_have_shifted_a_little_is_refused(kind, tmp_path, monkeypatch):
    is_classifier = kind is linear_model.LogisticRegression
    model, method = (
        (LogisticClassifier(c=1e-4), "predict_proba") if is_classifier else (sl.LinearRegressor(), "predict")
    )
    model.fit(RISKS if is_classifier else PRICES).save(tmp_path / "file")
    answer = getattr(kind, method)
    monkeypatch.setattr(kind, method, lambda self, X: answer(self, X) * 0.999)
    with pytest.raises(sl.PersistenceError, match="no longer gives the answers"):
        sl.load_model(tmp_path / "file")
