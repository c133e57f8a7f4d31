"""Blends, a weight for each class, and the leaderboard that is made of them."""

import tracemalloc
import warnings

import joblib
import numpy as np
import pytest
from scipy.special import expit
from sklearn.base import BaseEstimator, ClassifierMixin, RegressorMixin
from sklearn.metrics import fbeta_score, log_loss

import safeds_lite as sl
from safeds_lite import Table, TabularDataset, compare_models


class Echo(RegressorMixin, BaseEstimator):
    """Answers with one of its columns."""

    def __init__(self, name=""):
        self.name = name

    def fit(self, X, y, sample_weight=None):
        self.is_fitted_ = True
        return self

    def predict(self, X):
        return X[self.name].to_numpy()


class EchoOdds(ClassifierMixin, BaseEstimator):
    """Takes some of its columns for the logarithms of the odds of the classes."""

    def __init__(self, names=()):
        self.names = names

    def fit(self, X, y, sample_weight=None):
        self.classes_ = np.unique(y)
        return self

    def predict_proba(self, X):
        odds = np.exp(np.column_stack([np.zeros(len(X)), X[list(self.names)]]))
        return odds / odds.sum(axis=1, keepdims=True)

    def predict(self, X):
        return self.classes_[self.predict_proba(X).argmax(axis=1)]


def test_regressors_are_weighed_by_the_inverse_of_their_variance():
    random = np.random.default_rng(0)
    y, noise = random.normal(size=8000), random.normal(size=(3, 8000))
    columns = {"a": y + noise[0], "b": y + 2 * noise[1], "c": y + 20 * noise[2], "y": y}
    blend = sl.BlendingRegressor([sl.SklearnRegressor(Echo(name)) for name in "abc"]).fit(TabularDataset(columns, "y"))
    weights = blend.weights["weight"].to_list()
    assert weights == [pytest.approx(0.8, abs=0.02), pytest.approx(0.2, abs=0.02), 0]
    assert blend.predict(Table({"a": [10.0], "b": [20.0], "c": [1e6]})).target[0] == pytest.approx(
        10 * weights[0] + 20 * weights[1]
    )


def test_row_weights_choose_whose_errors_count():
    random = np.random.default_rng(0)
    y, is_heavy = random.normal(size=2000), np.arange(2000) % 2 == 0
    error = random.normal(size=2000)
    columns = {"a": y + error * ~is_heavy, "b": y + error * is_heavy, "w": np.where(is_heavy, 9, 1), "y": y}
    blend = sl.BlendingRegressor([sl.SklearnRegressor(Echo(name)) for name in "ab"])
    assert blend.fit(TabularDataset(columns, "y", weight_name="w")).weights["weight"][0] == pytest.approx(0.9, abs=0.03)


def test_classifiers_that_each_know_a_part_add_up_to_the_truth():
    random = np.random.default_rng(0)
    a, b, noise = random.normal(size=(3, 10_000))
    chance = expit(a + 0.5 * b - 2)
    columns = {"a": a / 2, "b": b / 2, "noise": noise, "y": random.random(10_000) < chance}
    members = [sl.SklearnClassifier(EchoOdds([name])) for name in ("a", "b", "noise")]
    blend = sl.BlendingClassifier(members).fit(TabularDataset(columns, "y"))
    assert blend.weights["weight"].to_list() == pytest.approx([2 / 3, 1 / 3, 0], abs=0.04)
    assert blend.log_loss(Table(columns)) == pytest.approx(log_loss(columns["y"], chance), abs=0.002)


def rare_classes(count, seed=0):
    random = np.random.default_rng(seed)
    logits = random.normal(size=(count, 2)) + np.array([-2.5, -3.5])
    odds = np.exp(np.column_stack([np.zeros(count), logits]))
    y = (random.random(count)[:, None] > (odds / odds.sum(axis=1, keepdims=True)).cumsum(axis=1)).sum(axis=1)
    return TabularDataset({"a": logits[:, 0], "b": logits[:, 1], "y": np.array(list("xyz"))[y]}, "y")


def test_for_balanced_accuracy_each_class_weighs_the_inverse_of_its_share():
    dataset = rare_classes(12_000)
    model = sl.SklearnClassifier(EchoOdds(["a", "b"])).with_tuned_threshold("balanced_accuracy").fit(dataset)
    counts = dataset.target.to_pandas().value_counts()
    assert model.tuned_class_weights == {label: pytest.approx(counts["x"] / counts[label], rel=0.3) for label in "xyz"}
    assert model.threshold is None


def test_class_weights_come_close_to_the_best_of_a_fine_grid(tmp_path):
    train, test = rare_classes(6000), rare_classes(20_000, seed=1)
    plain = sl.SklearnClassifier(EchoOdds(["a", "b"]))
    model = plain.with_tuned_threshold("f2_macro").fit(train)
    probabilities, y = (
        model.predict_probabilities(test).to_numpy(),
        np.searchsorted(list("xyz"), test.target.to_numpy()),
    )
    grid = np.geomspace(1, 16, 7)
    best = max(
        fbeta_score(y, (probabilities * [1, u, v]).argmax(axis=1), beta=2, average="macro") for u in grid for v in grid
    )
    assert (
        model.f2_score(test, average="macro") > best - 0.006 > plain.fit(train).f2_score(test, average="macro") + 0.05
    )

    wanted, X = model.predict(test).target.to_list(), test.features.to_pandas()
    assert model.to_sklearn().predict(X).tolist() == wanted
    assert (
        model.with_hyperparameters()
        .to_sklearn()
        .fit(train.features.to_pandas(), train.target.to_numpy())
        .predict(X)
        .tolist()
        == wanted
    )


def messy(count, task):
    random = np.random.default_rng(0)
    x, shop = random.normal(size=count), random.integers(12, size=count)
    words = random.choice([f"w{index}" for index in range(40)], (count, 5))
    signal = x**2 + (shop % 2) + 2 * (words == "w0").any(axis=1) + random.normal(scale=0.5, size=count)
    y = {"f2": signal > 3, "f2_macro": np.array(["low", "mid", "top"])[np.digitize(signal, [2, 4])], "rmse": signal}[
        task
    ]
    columns = {
        "x": x,
        "shop": shop,
        "note": [" ".join(each) for each in words],
        "key": [f"K{at}" for at in range(count)],
    }
    return TabularDataset({**columns, "y": y}, "y")


@pytest.mark.parametrize(("metric", "bound"), [("f2", 0.7), ("f2_macro", 0.65), ("rmse", 0.85)])
def test_from_a_messy_table_to_a_blend_that_ships(metric, bound, tmp_path):
    train, test = messy(900, metric).split_rows(2 / 3)
    with pytest.warns(sl.IdentifierWarning, match='"key"') as caught:
        leaderboard = compare_models(train, metric=metric, fold_count=3, column_kinds={"shop": "category"})
    assert len(caught) == 1
    assert leaderboard.summary["kind"].to_list() == ["number", "category", "text", "identifier"]
    assert 'Taken as text: "note".' in repr(leaderboard)
    best, rows = leaderboard.best, test.to_table().remove_columns("key")
    assert leaderboard.table["model"][0] == "blend"
    score = sl.evaluate_models(rows, [best], metric=metric).table.to_columns()[1][0]
    assert score < bound if metric == "rmse" else score > bound

    best.save(tmp_path / "model")
    loaded, wanted = sl.load_model(tmp_path / "model"), best.predict(rows).target.to_list()
    assert loaded.with_hyperparameters() == best.with_hyperparameters()
    assert loaded.predict(rows).target.to_list() == wanted
    assert best.to_sklearn().predict(test.features.to_pandas()).tolist() == pytest.approx(wanted)


@pytest.mark.parametrize(("metric", "chance"), [("roc_auc", 0.5), ("balanced_accuracy", 1 / 3), ("r2", 0)])
def test_the_blend_of_noise_scores_as_chance(metric, chance):
    random = np.random.default_rng(0)
    y = {
        "roc_auc": random.integers(2, size=300),
        "balanced_accuracy": random.integers(3, size=300),
        "r2": random.normal(size=300),
    }
    with warnings.catch_warnings():
        warnings.filterwarnings("ignore", "No model has a better")
        table = compare_models(
            TabularDataset.from_arrays(random.normal(size=(300, 4)), y[metric]), metric=metric, fold_count=3
        ).table
    assert table.to_pandas().set_index("model").iloc[:, 0]["blend"] < chance + 0.05


def test_no_fold_is_scored_with_blend_weights_that_it_helped_to_choose():
    dataset = messy(240, "rmse").to_table().select_columns(["x", "y"]).to_tabular_dataset("y")
    leaderboard = compare_models(dataset, metric="mse", fold_count=2)
    scores = leaderboard.table.to_pandas().set_index("model").iloc[:, 0]
    blend = leaderboard.best
    answers = np.column_stack(
        [sl.cross_validate(each, dataset, fold_count=2).predictions.target.to_numpy() for each in blend.models]
    )
    with_own_weights = np.mean((answers @ blend.weights["weight"].to_numpy() - dataset.target.to_numpy()) ** 2)
    assert with_own_weights < scores["blend"] < 1.3 * with_own_weights


def test_a_time_limit_leaves_models_out_and_says_so(two_classes):
    with pytest.warns(UserWarning, match=r'time_limit=1e-06.*"shallow boosting"'):
        leaderboard = compare_models(two_classes, metric="f2", time_limit=1e-6)
    assert leaderboard.table["model"].to_list() == ["logistic regression", "constant baseline"]
    assert leaderboard.left_out == ("shallow boosting", "extra trees", "support vectors")
    assert "Not tried" in repr(leaderboard)
    with pytest.raises(sl.OutOfBoundsError, match="time_limit"):
        compare_models(two_classes, metric="f2", time_limit=0)


def test_the_same_data_and_seed_give_the_same_model(two_classes):
    first, second = (
        compare_models(two_classes, metric="f2", fold_count=2, time_limit=limit).best for limit in (None, 1e6)
    )
    assert first == second


def test_survey_weights_give_the_model_that_weights_near_one_give(two_classes):
    weights = np.random.default_rng(0).uniform(0.5, 1.5, 240)
    small, large = (
        compare_models(
            two_classes.to_table()
            .add_columns(sl.Column("w", scale * weights / weights.mean()))
            .to_tabular_dataset("y", weight_name="w"),
            metric="log_loss",
            fold_count=2,
        )
        .table.to_pandas()
        .set_index("model")["log_loss"]
        for scale in (1, 10_000)
    )
    assert large.to_dict() == pytest.approx(small.to_dict(), rel=0.1)


def test_many_classes_take_memory_in_step_with_the_probabilities():
    random = np.random.default_rng(0)
    y = np.arange(600) % 100
    dataset = TabularDataset.from_arrays(random.normal(size=(100, 5))[y] + random.normal(scale=0.1, size=(600, 5)), y)
    tracemalloc.start()
    try:
        with joblib.parallel_config(n_jobs=1):
            best = compare_models(dataset, metric="accuracy", fold_count=2).best
        peak = tracemalloc.get_traced_memory()[1]
    finally:
        tracemalloc.stop()
    assert best.accuracy(dataset) > 0.8
    assert peak < 20 * 600 * 100 * 8


def test_a_member_has_no_threshold():
    with pytest.raises(ValueError, match="Give those to the blend"):
        sl.BlendingClassifier([sl.LogisticClassifier().with_threshold(0.2)])
