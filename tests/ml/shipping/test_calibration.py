import numpy as np
import pytest
from scipy.special import expit, softmax
from sklearn.calibration import CalibratedClassifierCV
from sklearn.metrics import log_loss
from sklearn.svm import LinearSVC

import safeds_lite as sl


def rare(row_count, seed, **roles):
    """Give rows with about 5% positives, and their true probabilities."""
    random = np.random.default_rng(seed)
    a, b = random.normal(size=(2, row_count))
    chance = expit(1.5 * a - b - 4.2)
    y = np.where(random.random(row_count) < chance, "bad", "good")
    columns = {"a": a, "b": b, "y": y, "w": random.integers(1, 4, row_count), "g": np.arange(row_count) // 20}
    extras = [name for name in "wg" if name not in roles.values() or "time_name" in roles]
    return sl.Table(columns).to_tabular_dataset("y", positive_class="bad", extra_names=extras, **roles), chance


TRAIN, (TEST, CHANCE) = rare(6_000, 0)[0], rare(20_000, 1)
BALANCED = sl.LogisticClassifier(class_weight="balanced")
SHIFTED = [
    BALANCED,
    sl.LogisticClassifier().with_preprocessing(sl.RandomUndersampler()),
    sl.NaiveBayesClassifier().with_preprocessing(sl.SmoteOversampler()),
    sl.GradientBoostingClassifier(tree_count=30, max_depth=2, class_weight="balanced"),
    sl.SklearnClassifier(LinearSVC(class_weight="balanced")),
    sl.AveragingClassifier([BALANCED, sl.DecisionTreeClassifier(max_depth=3, class_weight="balanced")]),
]


def chances(model):
    return model.predict_probabilities(TEST)["bad"].to_numpy()


@pytest.mark.parametrize("model", SHIFTED, ids=repr)
def test_the_shift_is_undone_as_well_as_by_scikit_learn(model):
    assert chances(model.fit(TRAIN)).mean() > 3 * CHANCE.mean()
    ours, is_bad = chances(model.with_calibration().fit(TRAIN)), TEST.target.to_numpy() == "bad"
    assert ours.mean() == pytest.approx(CHANCE.mean(), rel=0.1)
    theirs = CalibratedClassifierCV(model.to_sklearn()).fit(TRAIN.features.to_pandas(), TRAIN.target.to_numpy())
    assert log_loss(is_bad, ours) < 1.02 * log_loss(is_bad, theirs.predict_proba(TEST.features.to_pandas())[:, 0])


@pytest.mark.parametrize("roles", [{}, {"weight_name": "w"}, {"group_name": "g"}, {"time_name": "g"}], ids=str)
@pytest.mark.parametrize(("method", "most_error"), [(None, 0.006), ("isotonic", 0.012)])
def test_probabilities_come_close_to_the_true_ones(method, most_error, roles):
    model = BALANCED.with_calibration(method).fit(rare(12_000, 2, **roles)[0])
    assert np.abs(chances(model) - CHANCE).mean() < most_error


@pytest.mark.parametrize("method", ["sigmoid", "isotonic"])
def test_the_luck_of_an_undersampler_is_taken_out(method):
    rate = (TRAIN.target.to_numpy() == "bad").mean()
    for seed in range(6):
        model = sl.LogisticClassifier().with_preprocessing(sl.RandomUndersampler(random_seed=seed))
        given = model.with_calibration(method).fit(TRAIN).predict_probabilities(TRAIN)["bad"].mean()
        assert given == pytest.approx(rate, rel=0.04)


def test_one_fold_is_enough_for_many_rows():
    assert np.abs(chances(BALANCED.with_calibration().fit(rare(80_000, 3)[0])) - CHANCE).mean() < 0.003


@pytest.mark.parametrize("method", ["sigmoid", "isotonic"])
def test_weights_set_the_rate(method):
    table = TRAIN.to_table().add_computed_column(
        "v", lambda row: (row["y"] == "bad").cast(sl.ColumnType.int64()) * 3 + 1
    )
    rows = table.to_tabular_dataset("y", weight_name="v", extra_names=["w", "g"])
    expected = 4 * CHANCE / (1 + 3 * CHANCE)
    assert chances(BALANCED.with_calibration(method).fit(rows)).mean() == pytest.approx(expected.mean(), rel=0.1)


def test_a_temperature_keeps_the_labels_and_tames_a_model_that_is_too_sure():
    copies = (
        TRAIN.to_table().add_computed_column("c", lambda row: row["a"]).add_computed_column("d", lambda row: row["a"])
    )
    train, test = copies.to_tabular_dataset("y", extra_names=["w", "g"]).split_rows(0.5)
    plain, tamed = (
        sl.NaiveBayesClassifier().fit(train),
        sl.NaiveBayesClassifier().with_calibration("temperature").fit(train),
    )
    assert tamed.log_loss(test) < 0.9 * plain.log_loss(test)
    assert tamed.predict(test).target == plain.predict(test).target


@pytest.mark.parametrize("method", ["sigmoid", "isotonic"])
def test_three_classes(method):
    random = np.random.default_rng(0)
    X = random.normal(size=(9_000, 2))
    true = softmax(X @ [[1, 0, -1], [0, 1, 0]] + [2, 0, -2], axis=1)
    rows = sl.TabularDataset.from_arrays(X, (true.cumsum(axis=1) < random.random((9_000, 1))).sum(axis=1))
    given = BALANCED.with_calibration(method).fit(rows).predict_probabilities(rows).to_numpy()
    assert given.sum(axis=1) == pytest.approx(1)
    assert given.mean(axis=0) == pytest.approx(np.bincount(rows.target.to_numpy()) / 9_000, rel=0.05)


@pytest.mark.parametrize("method", ["sigmoid", "isotonic", "temperature"])
@pytest.mark.parametrize("plain", [BALANCED, sl.BlendingClassifier([BALANCED, sl.NaiveBayesClassifier()])], ids=repr)
def test_thresholds_files_and_exports_keep_it(plain, method, reloaded):
    unfitted = plain.with_calibration(method).with_threshold(0.2)
    model, X = unfitted.fit(TRAIN), TEST.features.to_pandas()
    assert model.predict(TEST).target.to_list() == np.where(chances(model) >= 0.2, "bad", "good").tolist()
    assert (reloaded(model), reloaded(unfitted)) == (model, unfitted)
    assert model.to_sklearn().predict_proba(X)[:, 0] == pytest.approx(chances(model))
    refitted = unfitted.to_sklearn(positive_class="bad").fit(TRAIN.features.to_pandas(), TRAIN.target.to_numpy())
    assert np.abs(refitted.predict_proba(X)[:, 0] - chances(model)).mean() < 0.01


def test_a_tuned_threshold_is_on_the_calibrated_scale_and_costs_no_fit():
    fits = []

    class Counting(sl.LogisticClassifier):
        def build_estimator(self):
            fits.append(1)
            return super().build_estimator()

    tuned = Counting(class_weight="balanced").with_tuned_threshold("f2")
    plain, count = tuned.fit(TRAIN), len(fits)
    calibrated = tuned.with_calibration().fit(TRAIN)
    assert len(fits) == 2 * count
    # For true probabilities, the best threshold is the best F2 over 1 + 2².
    assert calibrated.threshold == pytest.approx(plain.f2_score(TEST) / 5, rel=0.3)
    assert repr(calibrated).endswith(".with_calibration().with_tuned_threshold('f2')")


def test_selection_scores_the_calibrated_probabilities():
    best = log_loss(TEST.target.to_numpy() == "bad", CHANCE)
    board = sl.compare_models(TRAIN, {"plain": BALANCED, "true": BALANCED.with_calibration()}, metric="log_loss")
    assert (board.table["model"][0], board.table["log_loss"][0]) == ("true", pytest.approx(best, rel=0.1))
    folds = sl.cross_validate(BALANCED.with_calibration(), TRAIN, metrics="log_loss").scores["log_loss"]
    assert folds.mean() == pytest.approx(best, rel=0.1)


def test_mistakes_are_named():
    with pytest.raises(sl.ArgumentValueError, match='Did you mean "isotonic"'):
        BALANCED.with_calibration("isotone")
    with pytest.raises(sl.DatasetMissesDataError, match="with_calibration needs folds"):
        BALANCED.with_calibration().fit(sl.TabularDataset({"x": [1, 2, 3], "y": [0, 1, 1]}, "y"))
    with pytest.raises(sl.ArgumentValueError, match="calibration"):
        sl.AveragingClassifier([BALANCED.with_calibration()]).fit(TRAIN)
