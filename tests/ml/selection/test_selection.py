import os
import warnings

import joblib
import numpy as np
import pytest
from distributed import Client, LocalCluster
from sklearn import ensemble, model_selection, neighbors
from sklearn.dummy import DummyRegressor
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import fbeta_score
from threadpoolctl import threadpool_info, threadpool_limits

import safeds_lite as sl
from safeds_lite import Choice, LogisticClassifier, TabularDataset, compare_models, cross_validate

FOREST = sl.RandomForestClassifier(tree_count=15)
STRATIFIED = model_selection.StratifiedKFold(5, shuffle=True, random_state=0)
PLAIN = model_selection.KFold(5, shuffle=True, random_state=0)


@pytest.fixture(scope="module")
def noise():
    random = np.random.default_rng(0)
    return TabularDataset.from_arrays(random.normal(size=(600, 4)), random.permutation(600) < 60)


def test_cross_validation_equals_scikit_learn_s(two_classes):
    result = cross_validate(LogisticClassifier(), two_classes, metrics=["accuracy", sl.ClassifierMetric.ROC_AUC])
    X, y = two_classes.to_arrays()
    assert result.scores.column_names == result.summary["metric"].to_list() == ["accuracy", "roc_auc"]
    for name in result.scores.column_names:
        wanted = model_selection.cross_val_score(LogisticRegression(), X, y, cv=STRATIFIED, scoring=name)
        assert result.scores[name].to_list() == pytest.approx(wanted)
    wanted = model_selection.cross_val_predict(LogisticRegression(), X, y, cv=STRATIFIED)
    assert result.predictions.target.to_list() == wanted.tolist()
    assert result.predictions.features == two_classes.features
    assert cross_validate(LogisticClassifier(), two_classes, repeat_count=2).scores.shape == (10, 5)


@pytest.mark.parametrize("resampler", [sl.RandomOversampler(), sl.SmoteOversampler()], ids=repr)
def test_oversampled_noise_scores_as_chance(noise, resampler):
    scores = cross_validate(
        FOREST.with_preprocessing(resampler), noise, metrics=["balanced_accuracy", "roc_auc"]
    ).summary
    assert scores["mean"].to_list() == pytest.approx([0.5, 0.5], abs=0.08)


def test_a_threshold_tuned_on_noise_scores_as_chance(noise):
    always_yes = 5 * 0.1 / (4 * 0.1 + 1)
    assert (
        cross_validate(FOREST.with_tuned_threshold("f2"), noise, metrics="f2").scores["f2"].mean() < always_yes + 0.03
    )
    with warnings.catch_warnings(action="ignore"):
        table = compare_models(noise, [FOREST], metric="f2").table
    assert table["f2"].to_list() == pytest.approx([always_yes] * 2, abs=0.03)


def test_a_winner_that_is_no_better_than_a_constant_is_named_as_such():
    dataset = TabularDataset({"x": [1] * 50, "y": [1] * 10 + [0] * 40}, "y")
    with pytest.warns(UserWarning, match="No model has a better f2 than a constant"):
        assert compare_models(dataset, [LogisticClassifier()], metric="f2").best.recall(dataset) == 1


def test_grouped_copies_of_noise_score_as_chance():
    random = np.random.default_rng(0)
    rows = {"x": random.normal(size=200), "y": random.integers(2, size=200), "g": np.arange(200)}
    table = sl.Table({name: values.repeat(5) for name, values in rows.items()})

    def accuracy(**roles):
        return (
            cross_validate(sl.DecisionTreeClassifier(), table.to_tabular_dataset("y", **roles))
            .scores["accuracy"]
            .mean()
        )

    assert accuracy(group_name="g") == pytest.approx(0.5, abs=0.1)
    with pytest.warns(sl.LeakWarning):
        assert accuracy(extra_names="g") > 0.95


def test_ordered_folds_never_see_the_future():
    dataset = TabularDataset({"x": range(12), "y": range(12)}, "y")
    model = sl.SklearnRegressor(DummyRegressor(strategy="quantile", quantile=1))
    predictions = cross_validate(model, dataset, ordered=True, metrics="mae").predictions
    assert predictions.to_dict() == {"x": list(range(2, 12)), "y": [1, 1, 3, 3, 5, 5, 7, 7, 9, 9]}


def test_a_class_too_small_for_the_folds():
    with pytest.raises(sl.DatasetMissesDataError, match=r'"rare" has 3 rows, too few for 5 folds. Lower fold_count'):
        cross_validate(FOREST, TabularDataset({"x": range(23), "y": ["rare"] * 3 + ["common"] * 20}, "y"))


def test_an_error_in_a_fold_names_the_user_s_row():
    ages = [str(20 + index) for index in range(60)]
    ages[41] = "about 50"
    dataset = TabularDataset({"age": ages, "y": [0, 1] * 30}, "y")
    for call in (lambda: compare_models(dataset, metric="f1"), lambda: cross_validate(FOREST, dataset)):
        with pytest.raises(sl.NonNumericColumnError, match='"about 50" in row 41'):
            call()


@pytest.mark.parametrize(
    ("model", "estimator", "grid"),
    [
        (
            sl.GradientBoostingClassifier(tree_count=Choice(8, 2, 4), learning_rate=Choice(0.1, 0.5)),
            ensemble.HistGradientBoostingClassifier(l2_regularization=1),
            {"max_iter": [8, 2, 4], "learning_rate": [0.1, 0.5]},
        ),
        (
            sl.RandomForestClassifier(tree_count=Choice(2, 5)),
            ensemble.RandomForestClassifier(random_state=0),
            {"n_estimators": [2, 5]},
        ),
        (
            sl.AdaBoostClassifier(max_learner_count=Choice(2, 5)),
            ensemble.AdaBoostClassifier(random_state=0),
            {"n_estimators": [2, 5]},
        ),
        (sl.KNearestNeighborsClassifier(Choice(1, 4, 9)), neighbors.KNeighborsClassifier(), {"n_neighbors": [1, 4, 9]}),
        (sl.KNearestNeighborsRegressor(Choice(1, 4, 9)), neighbors.KNeighborsRegressor(), {"n_neighbors": [1, 4, 9]}),
        (
            sl.AdaBoostRegressor(max_learner_count=Choice(2, 5)),
            ensemble.AdaBoostRegressor(random_state=0),
            {"n_estimators": [2, 5]},
        ),
        (
            sl.RandomForestRegressor(tree_count=Choice(2, 5)),
            ensemble.RandomForestRegressor(min_samples_leaf=5, random_state=0),
            {"n_estimators": [2, 5]},
        ),
    ],
    ids=range(7),
)
def test_search_shares_work_and_still_equals_grid_search(model, estimator, grid):
    random = np.random.default_rng(0)
    X = random.normal(size=(300, 2)).round(1)  # Rounded, so that neighbours tie.
    y = X[:, 0] + random.normal(size=300)
    y, metric, folds = (y > 0, "accuracy", STRATIFIED) if isinstance(model, sl.Classifier) else (y, "r2", PLAIN)
    theirs = model_selection.GridSearchCV(estimator, grid, cv=folds, scoring=metric).fit(X, y)
    ours = model.fit_by_exhaustive_search(dataset := TabularDataset.from_arrays(X, y), metric)
    wanted = sorted(theirs.cv_results_["mean_test_score"], reverse=True)
    assert ours.search_results[
        sl.ClassifierMetric(metric).name if folds is STRATIFIED else "coefficient_of_determination"
    ].to_list() == pytest.approx(wanted)
    assert ours.predict(dataset).target.to_list() == pytest.approx(theirs.predict(X).tolist())


def test_search_reaches_nested_choices_and_minimizes_errors(amounts):
    penalty = sl.LinearRegressor.Penalty
    model = sl.LinearRegressor(Choice(penalty.lasso(Choice(5, 0.01)), penalty.ridge(1000)))
    best = model.fit_by_exhaustive_search(amounts, sl.RegressorMetric.MEAN_SQUARED_ERROR)
    assert (best.penalty, best.search_results.row_count) == (penalty.lasso(0.01), 3)


def test_search_prepares_each_fold_once_and_tunes_the_threshold(two_classes):
    calls = []
    spy = sl.FunctionalTableTransformer(lambda table: calls.append(table.row_count) or table)
    model = LogisticClassifier(c=Choice(0.001, 0.1, 10)).with_preprocessing(spy).with_tuned_threshold("f2")
    best = model.fit_by_exhaustive_search(two_classes.to_table().to_tabular_dataset("y"), "f2", "bad")
    assert calls == [192, 48] * 5 + [240, 240]  # The last fit, and its answers for the profile.
    assert best.threshold == model.with_hyperparameters(c=best.c).fit(two_classes).threshold


def test_a_huge_grid_is_refused_or_sampled(two_classes):
    model = sl.DecisionTreeClassifier(max_depth=Choice(*range(1, 60)), min_sample_count_in_leaves=Choice(*range(1, 60)))
    with pytest.raises(sl.LimitExceededError, match=r"3,481.*sample_count"):
        model.fit_by_exhaustive_search(two_classes, "f1")
    first, second = (model.fit_by_exhaustive_search(two_classes, "f1", sample_count=3) for _ in range(2))
    assert first == second
    assert first.search_results.row_count == 3


def test_search_raises_a_scorer_s_error_and_needs_a_choice(three_classes):
    with pytest.raises(sl.LabelError, match="f1_macro"):
        LogisticClassifier(c=Choice(1, 2)).fit_by_exhaustive_search(three_classes, "f1")
    with pytest.raises(sl.FittingWithoutChoiceError):
        LogisticClassifier().fit_by_exhaustive_search(three_classes, "accuracy")
    with pytest.raises(sl.EmptyChoiceError):
        Choice()


def test_from_a_raw_table_to_the_best_classifier(loans):
    train, test = loans.split_rows(0.75)
    leaderboard = compare_models(train, metric="f2")
    table = leaderboard.table
    assert table.column_names == ["model", "f2", "standard_deviation", "seconds"]
    # The blend stands first unless another model is clearly ahead.
    assert table["f2"].to_list()[1:] == sorted(table["f2"][1:], reverse=True)
    assert table["model"][-1] == "constant baseline"
    assert leaderboard.best.f2_score(test) == pytest.approx(table["f2"][0], abs=0.1)
    # The winner is what anybody gets who fits the same model.
    assert leaderboard.best.with_hyperparameters().fit(train).threshold == pytest.approx(leaderboard.best.threshold)


@pytest.mark.parametrize(
    ("data", "metric", "options"),
    [
        ("amounts", "rmse", {}),
        ("three_classes", "f1_macro", {}),
        ("two_classes", "roc_auc", {}),
        ("two_classes", "f1", {"ordered": True}),
    ],
)
def test_other_kinds_of_comparison(data, metric, options, request):
    leaderboard = compare_models(request.getfixturevalue(data), metric=metric, fold_count=3, **options)
    assert leaderboard.table["model"][-1] == "constant baseline"
    assert leaderboard.best.score(request.getfixturevalue(data)) > 0.8


def test_no_fold_is_scored_with_a_threshold_tuned_on_it(two_classes):
    X, y = two_classes.to_arrays()
    scores = model_selection.cross_val_predict(LogisticRegression(), X, y, cv=STRATIFIED, method="predict_proba")[:, 0]
    by_hand = []
    for others, fold in STRATIFIED.split(X, y):
        best = sl.ClassificationMetrics.best_threshold(
            scores[others], y[others], "bad", metric="f2", min_precision=0.5
        ).threshold
        threshold = (best + scores[others][scores[others] < best].max()) / 2
        by_hand.append(sl.ClassificationMetrics.f2_score(scores[fold] >= threshold, y[fold] == "bad"))
    model = LogisticClassifier().with_tuned_threshold("f2", min_precision=0.5, confidence=None)
    assert compare_models(two_classes, [model], metric="f2").table["f2"][0] == pytest.approx(np.mean(by_hand))


def test_given_models_are_named_and_prepared_where_needed(loans):
    leaderboard = compare_models(loans, [LogisticClassifier(), LogisticClassifier(c=1e-9)], metric="log_loss")
    assert leaderboard.table["model"][0] == "LogisticClassifier 1"
    assert [type(step) for step in leaderboard.best.steps] == [sl.AutoPreprocessor]
    with pytest.raises(TypeError, match="no metric for"):
        compare_models(loans, [LogisticClassifier()], metric="rmse")


def test_workers_and_a_cluster_give_the_same_results(two_classes, tmp_path):
    class Signing(LogisticRegression):
        def fit(self, X, y):
            (tmp_path / str(os.getpid())).touch()
            return super().fit(X, y)

    model = sl.SklearnClassifier(Signing())

    def run():
        return (
            cross_validate(model.with_tuned_threshold("f2"), two_classes).scores,
            model.with_hyperparameters(C=Choice(0.01, 1)).fit_by_exhaustive_search(two_classes, "f1").search_results,
            compare_models(two_classes, [model, FOREST], metric="f2").table.remove_columns("seconds"),
        )

    with joblib.parallel_config(n_jobs=1):
        alone = run()
    assert {path.name for path in tmp_path.iterdir()} == {str(os.getpid())}
    with joblib.parallel_config(n_jobs=2):
        assert run() == alone
    assert len(list(tmp_path.iterdir())) > 1
    loopback = {"host": "127.0.0.1", "dashboard_address": None, "worker_dashboard_address": "127.0.0.1:0"}
    with (
        LocalCluster(
            n_workers=2,
            threads_per_worker=1,
            scheduler_kwargs={"dashboard_address": "127.0.0.1:0", "dashboard": False},
            **loopback,
        ) as cluster,
        Client(cluster) as client,
    ):
        scattered, scatter = [], client.scatter
        client.scatter = lambda data, **options: (
            scattered.append(repr(type(data[0] if isinstance(data, list) else data))) or scatter(data, **options)
        )
        with joblib.parallel_config(backend="dask"):
            assert run() == alone
        assert set(map(str, client.run(os.getpid).values())) <= {path.name for path in tmp_path.iterdir()}
    # Once for each of the three calls, for its folds and its last fit together.
    assert sum("TrainingRows" in kind for kind in scattered) == 3


def test_a_few_long_fits_of_boosting_stay_in_this_process_unless_workers_are_asked_for(tmp_path):
    def sign(table):
        (tmp_path / str(os.getpid())).touch()
        return table

    X = np.random.default_rng(0).integers(4, size=(200_000, 30))
    rows = TabularDataset.from_arrays(X, X[:, 0] + X[:, 1] > 3)
    model = sl.GradientBoostingClassifier(tree_count=5).with_preprocessing(sl.FunctionalTableTransformer(sign))
    here = cross_validate(model, rows, fold_count=2).scores
    assert [path.name for path in tmp_path.iterdir()] == [str(os.getpid())]
    with joblib.parallel_config(n_jobs=2):
        assert cross_validate(model, rows, fold_count=2).scores == here
    assert len(list(tmp_path.iterdir())) > 1


def test_a_fit_leaves_the_threads_of_all_libraries_as_they_were(two_classes):
    with threadpool_limits(2):
        sl.BlendingClassifier([LogisticClassifier(), FOREST]).fit(two_classes)
        assert {library["num_threads"] for library in threadpool_info()} == {2}


def test_on_a_cluster_nothing_is_fitted_here_and_warnings_come_back(loans, monkeypatch):
    rows = loans.to_table().to_tabular_dataset("risk", positive_class="bad")
    with pytest.warns(sl.IdentifierWarning, match='"id"'):
        alone = compare_models(rows, metric="f2")
    loopback = {"host": "127.0.0.1", "dashboard_address": None, "worker_dashboard_address": "127.0.0.1:0"}
    scheduler = {"dashboard_address": "127.0.0.1:0", "dashboard": False}
    monkeypatch.setattr(sl.AutoPreprocessor, "fit_in_model", None)
    with (
        LocalCluster(n_workers=2, threads_per_worker=1, scheduler_kwargs=scheduler, **loopback) as cluster,
        Client(cluster),
        joblib.parallel_config(backend="dask"),
        pytest.warns(sl.IdentifierWarning, match='"id"') as caught,
    ):
        there = compare_models(rows, metric="f2")
    assert [each.filename for each in caught if each.category is sl.IdentifierWarning] == [__file__]
    assert there.table.remove_columns("seconds") == alone.table.remove_columns("seconds")
    assert there.best.predict_probabilities(rows) == alone.best.predict_probabilities(rows)


def test_very_many_rows_are_tried_on_one_fold_and_scored_as_truly(monkeypatch):
    random = np.random.default_rng(0)
    X = random.normal(size=(260_000, 1))
    y = X[:, 0] + random.normal(size=len(X)) > 2.3
    sizes, fit = [], LogisticRegression.fit
    monkeypatch.setattr(LogisticRegression, "fit", lambda self, X, y: sizes.append(len(y)) or fit(self, X, y))
    with joblib.parallel_config(n_jobs=1):
        board = compare_models(TabularDataset.from_arrays(X[:200_000], y[:200_000]), metric="f2")
    assert sizes == [160_000, 200_000]
    true = board.best.f2_score(TabularDataset.from_arrays(X[200_000:], y[200_000:]))
    assert true > max(fbeta_score(y[200_000:], X[200_000:, 0] > cut / 10, beta=2) for cut in range(8, 16)) - 0.01
    assert (board.table["f2"][0], board.table["standard_deviation"][0] > 0) == (pytest.approx(true, abs=0.025), True)
