"""The numbers in cross-validations, searches and leaderboards, and the models that they choose."""

import numpy as np
import pytest
from sklearn import ensemble, linear_model, metrics, neighbors
from sklearn.base import clone
from sklearn.dummy import DummyRegressor
from sklearn.model_selection import KFold, StratifiedKFold, TimeSeriesSplit

import safeds_lite as sl
from safeds_lite import Choice, LinearRegressor, TabularDataset

RIDGE = LinearRegressor.Penalty.ridge
FOLDS = KFold(3, shuffle=True, random_state=0)
UNCHANGED = sl.FunctionalTableTransformer(lambda rows: rows)

_random = np.random.default_rng(0)
X = _random.normal(size=(90, 2))
Y = X @ [2, -1] + _random.normal(size=90)
WEIGHTS = np.where(Y > 1, 6.0, 1.0)
WEIGHTED = TabularDataset({"a": X[:, 0], "b": X[:, 1], "w": WEIGHTS, "y": Y}, "y", weight_name="w")


def errors_of(estimator, folds=FOLDS):
    """The weighted mean squared error in each fold."""
    errors = []
    for seen, scored in folds.split(X):
        predicted = clone(estimator).fit(X[seen], Y[seen], sample_weight=WEIGHTS[seen]).predict(X[scored])
        errors.append(np.average((predicted - Y[scored]) ** 2, weights=WEIGHTS[scored]))
    return np.array(errors)


def by_name(table, key, value):
    return dict(zip(table[key], table[value], strict=True))


def test_cross_validation_weighs_fits_and_scores_and_sums_them_up():
    result = sl.cross_validate(LinearRegressor(RIDGE(30)), WEIGHTED, metrics="mse", fold_count=3)
    errors = errors_of(linear_model.Ridge(30))
    assert result.scores["mse"].to_list() == pytest.approx(errors)
    summary = [result.summary[name][0] for name in ("mean", "standard_deviation", "min", "max")]
    assert summary == pytest.approx([errors.mean(), errors.std(ddof=1), errors.min(), errors.max()])


def test_cross_validation_predicts_each_row_in_its_place_with_the_model_s_threshold(spy, risks):
    dataset, p, is_bad = risks(90)
    result = sl.cross_validate(spy.with_threshold(0.2), dataset, metrics="recall", fold_count=3, repeat_count=2)
    assert result.predictions.target.to_list() == np.where(p >= 0.2, "bad", "good").tolist()
    folds = StratifiedKFold(3, shuffle=True, random_state=0).split(p, is_bad)
    assert result.scores["recall"].to_list()[:3] == pytest.approx([np.mean(p[f][is_bad[f]] >= 0.2) for _, f in folds])


@pytest.mark.parametrize(("ordered", "folds"), [(False, FOLDS), (True, TimeSeriesSplit(3))])
def test_a_search_shows_each_choice_beside_its_own_score_and_fits_the_best(ordered, folds):
    errors = {alpha: errors_of(linear_model.Ridge(alpha), folds) for alpha in (300, 1, 3_000, 60)}
    model = LinearRegressor(RIDGE(Choice(*errors)))
    best = model.fit_by_exhaustive_search(WEIGHTED, "mse", fold_count=3, ordered=ordered)
    results, order = best.search_results, sorted(errors, key=lambda alpha: errors[alpha].mean())
    assert results["penalty.alpha"].to_list() == order
    assert results["mean_squared_error"].to_list() == pytest.approx([errors[alpha].mean() for alpha in order])
    assert results["standard_deviation"].to_list() == pytest.approx([errors[alpha].std(ddof=1) for alpha in order])
    wanted = linear_model.Ridge(order[0]).fit(X, Y, sample_weight=WEIGHTS).predict(X)
    assert best.predict(WEIGHTED).target.to_list() == pytest.approx(wanted)


def test_counts_that_share_a_fit_each_get_their_own_score():
    model = sl.RandomForestRegressor(tree_count=Choice(4, 1, 2), max_depth=Choice(1, 3))
    results = model.fit_by_exhaustive_search(WEIGHTED, "mse", fold_count=3).search_results
    assert results.row_count == 6
    columns = [results[name] for name in ("tree_count", "max_depth", "mean_squared_error")]
    for count, depth, error in zip(*columns, strict=True):
        forest = ensemble.RandomForestRegressor(count, max_depth=depth, min_samples_leaf=5, random_state=0)
        assert error == pytest.approx(errors_of(forest).mean())


def test_counts_that_share_a_fit_keep_the_threshold(risks):
    dataset, p, is_bad = risks(90)
    model = sl.KNearestNeighborsClassifier(Choice(9, 4)).with_threshold(0.2)
    results = model.fit_by_exhaustive_search(dataset, "f2", fold_count=3).search_results
    for count, score in by_name(results, "neighbor_count", "f2").items():
        by_hand = []
        for seen, scored in StratifiedKFold(3, shuffle=True, random_state=0).split(p, is_bad):
            fitted = neighbors.KNeighborsClassifier(count).fit(p[seen, None], is_bad[seen])
            flags = fitted.predict_proba(p[scored, None])[:, 1] >= 0.2
            by_hand.append(metrics.fbeta_score(is_bad[scored], flags, beta=2))
        assert score == pytest.approx(np.mean(by_hand))


def test_counts_that_share_a_fit_each_tune_their_own_threshold(risks):
    dataset, _, _ = risks(150)

    def scores(*counts):
        model = sl.KNearestNeighborsClassifier(Choice(*counts)).with_tuned_threshold("f1")
        results = model.fit_by_exhaustive_search(dataset, "f1", fold_count=3).search_results
        return by_name(results, "neighbor_count", "f1")

    assert scores(25, 2) == pytest.approx(scores(25) | scores(2))


@pytest.mark.parametrize("powers", [(2, 1), (1, 2)])
def test_of_equal_candidates_the_first_wins(powers, spy, risks):
    model = spy.with_hyperparameters(power=Choice(*powers))
    assert model.fit_by_exhaustive_search(risks(60)[0], "roc_auc", fold_count=2).estimator.power == powers[0]


def test_the_winner_of_a_search_gets_its_own_threshold(spy, risks):
    dataset, _, _ = risks(300, chance=lambda p: p**3)
    model = spy.with_tuned_threshold("f1")
    best = model.with_hyperparameters(power=Choice(1, 3, 9)).fit_by_exhaustive_search(dataset, "log_loss")
    assert best.estimator.power == 3
    assert best.threshold == pytest.approx(model.with_hyperparameters(power=3).fit(dataset).threshold)


def test_the_winner_of_a_leaderboard_gets_its_own_threshold(spy, risks):
    dataset, _, _ = risks(300, chance=lambda p: p**3)
    models = [spy.with_hyperparameters(power=power).with_tuned_threshold("f1") for power in (1, 3, 9)]
    best = sl.compare_models(dataset, models, metric="log_loss").best
    assert best.threshold == pytest.approx(models[1].fit(dataset).threshold)


def test_a_leaderboard_fills_gaps_before_a_resampler_needs_them_filled(loans):
    model = sl.LogisticClassifier().with_preprocessing(sl.SmoteOversampler())
    best = sl.compare_models(loans, [model], metric="roc_auc", fold_count=2).best
    assert [type(step) for step in best.steps] == [sl.AutoPreprocessor, sl.SmoteOversampler]


def test_the_sample_of_a_grid_follows_the_seed():
    model = LinearRegressor(RIDGE(Choice(*range(1, 200))))

    def tried(seed):
        best = model.fit_by_exhaustive_search(WEIGHTED, "mse", fold_count=2, sample_count=3, random_seed=seed)
        return set(best.search_results["penalty.alpha"])

    assert tried(1) != tried(2)


def test_a_leaderboard_scores_each_model_with_its_own_steps_and_fits_the_best():
    without_a = sl.FunctionalTableTransformer(lambda rows: rows.replace_column("a", rows["b"].rename("a")))
    models = {
        "blind": LinearRegressor(RIDGE(1)).with_preprocessing(without_a),
        "stiff": LinearRegressor(RIDGE(60)).with_preprocessing(UNCHANGED),
        "loose": LinearRegressor(RIDGE(1)).with_preprocessing(UNCHANGED),
    }
    leaderboard = sl.compare_models(WEIGHTED, models, metric="mse", fold_count=3)
    scores = by_name(leaderboard.table, "model", "mean_squared_error")
    assert list(scores)[:3] == ["loose", "stiff", "blind"]
    assert scores["loose"] == pytest.approx(errors_of(linear_model.Ridge(1)).mean())
    assert scores["stiff"] == pytest.approx(errors_of(linear_model.Ridge(60)).mean())
    wanted = linear_model.Ridge(1).fit(X, Y, sample_weight=WEIGHTS).predict(X)
    assert leaderboard.best.predict(WEIGHTED).target.to_list() == pytest.approx(wanted)


@pytest.mark.parametrize(("ordered", "folds"), [(False, FOLDS), (True, TimeSeriesSplit(3))])
def test_the_baseline_learns_its_constant_from_the_training_rows(ordered, folds):
    table = sl.compare_models(WEIGHTED, [LinearRegressor()], metric="mse", fold_count=3, ordered=ordered).table
    baseline = by_name(table, "model", "mean_squared_error")["constant baseline"]
    assert baseline == pytest.approx(errors_of(DummyRegressor(), folds).mean())


def test_in_time_order_all_rows_of_a_leaderboard_are_about_the_same_folds(spy, risks):
    dataset, p, is_bad = risks(400)
    models = {"tuned": spy, "fixed": spy.with_threshold(0.3)}
    table = sl.compare_models(dataset, models, metric="f2", fold_count=3, ordered=True).table
    folds = [slice(200, 300), slice(300, 400)]
    for name, threshold in [("fixed", 0.3), ("constant baseline", 0)]:
        by_hand = [metrics.fbeta_score(is_bad[fold], p[fold] >= threshold, beta=2) for fold in folds]
        assert by_name(table, "model", "f2")[name] == pytest.approx(np.mean(by_hand))


def test_a_model_that_loses_to_the_baseline_is_named_as_such_and_still_returned(spy, risks):
    dataset, _, _ = risks(90, chance=lambda p: 1 - p)
    with pytest.warns(UserWarning, match="than a constant"):
        leaderboard = sl.compare_models(dataset, [spy], metric="log_loss", fold_count=3)
    assert (leaderboard.table["model"][0], leaderboard.best.is_fitted) == ("constant baseline", True)


@pytest.mark.parametrize("metric", ["mean_squared_error", "log_loss"])
def test_the_default_models_differ_and_the_winner_is_the_model_that_was_scored(metric):
    # Part straight and part bent, so that models that err in different ways do best together.
    random = np.random.default_rng(3)
    features = random.normal(size=(240, 6))
    signal = features[:, 1:].sum(axis=1) + 3 * np.abs(features[:, 0]) + random.normal(size=240)
    dataset = TabularDataset.from_arrays(features, signal > 2.4 if metric == "log_loss" else signal)
    leaderboard = sl.compare_models(dataset, metric=metric, fold_count=4)
    scores = leaderboard.table[metric].to_list()
    assert len(set(np.round(scores, 9))) == len(scores)
    again = sl.cross_validate(leaderboard.best.with_hyperparameters(), dataset, metrics=metric, fold_count=4)
    assert again.scores[metric].mean() == pytest.approx(scores[0], rel=0.03)


def test_each_default_model_decides_among_many_classes_for_itself_and_takes_the_seed():
    random = np.random.default_rng(0)
    features = random.normal(size=(300, 3))
    dataset = TabularDataset.from_arrays(features, (features + random.normal(size=(300, 3))).argmax(axis=1))
    leaderboard = sl.compare_models(dataset, metric="matthews_correlation", fold_count=2, random_seed=7)
    scores = leaderboard.table["matthews_correlation"].to_list()
    assert len(set(np.round(scores, 9))) == len(scores)
    assert leaderboard.best.random_seed == 7


def test_every_default_model_is_tuned_where_one_half_would_flag_almost_nothing(risks):
    # Too many rows for a support vector machine, which cannot rank rows where no region is mostly bad.
    dataset, _, is_bad = risks(3_200, chance=lambda p: np.where(p > 0.6, 0.3, 0.005))
    scores = by_name(sl.compare_models(dataset, metric="f2", fold_count=2).table, "model", "f2")
    flagging_all = 5 * is_bad.mean() / (4 * is_bad.mean() + 1)
    assert min(scores.values()) > flagging_all - 0.01


def test_the_default_models_for_many_rows_all_learn():
    random = np.random.default_rng(0)
    x = random.normal(size=10_000)
    dataset = TabularDataset({"x": x, "y": x + random.normal(scale=0.3, size=len(x)) > 1.5}, "y")
    table = sl.compare_models(dataset, metric="roc_auc", fold_count=2).table
    assert table["model"][-1] == "constant baseline"
    assert min(table["roc_auc"].to_list()[:-1]) > 0.9
