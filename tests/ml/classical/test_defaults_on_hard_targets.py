"""Default settings must not break down on a rare class, or on a target in an unusual unit."""

import numpy as np
import pandas as pd
import pytest
from sklearn.linear_model import RidgeClassifier
from sklearn.metrics import fbeta_score, log_loss, r2_score, roc_auc_score
from sklearn.pipeline import make_pipeline
from sklearn.svm import SVC, NuSVC

import safeds_lite as sl
from safeds_lite import Choice, SupportVectorClassifier, TabularDataset
from safeds_lite.exceptions import LimitExceededError


def rare(row_count, share, seed):
    random = np.random.default_rng(seed)
    X = random.normal(size=(row_count, 5))
    signal = X[:, 0] + X[:, 1] + 0.7 * random.normal(size=row_count)
    return TabularDataset.from_arrays(X, signal > np.quantile(signal, 1 - share))


def never_likeliest(row_count, seed):
    random = np.random.default_rng(seed)
    x = random.uniform(size=row_count)
    is_bad = random.random(row_count) < np.where(x > 0.6, 0.3, 0.005)
    return TabularDataset({"x": x, "y": np.where(is_bad, "bad", "good")}, "y", positive_class="bad")


def amounts(unit=1, offset=0):
    random = np.random.default_rng(0)
    X = random.normal(size=(300, 2))
    y = X[:, 0] + np.sin(2 * X[:, 1]) + 0.2 * random.normal(size=300)
    return TabularDataset.from_arrays(X, y * unit + offset).split_rows(0.7)


@pytest.mark.parametrize("kind", [sl.GradientBoostingClassifier, SupportVectorClassifier, sl.LogisticClassifier])
@pytest.mark.parametrize(("row_count", "share"), [(2_000, 0.01), (10_000, 0.002)])
def test_a_rare_class_is_ranked_well(kind, row_count, share):
    test = rare(round(100 / share), share, seed=1)  # Among fewer than 100 positives, one alone moves the score.
    probabilities = kind().fit(rare(row_count, share, seed=0)).predict_probabilities(test)["True"].to_numpy()
    assert roc_auc_score(test.target.to_numpy(), probabilities) > 0.94
    assert probabilities.mean() == pytest.approx(share, rel=0.7)


@pytest.mark.parametrize("seed", range(4))
def test_support_vectors_find_a_class_that_is_nowhere_the_likeliest(seed):
    train, (X, y) = never_likeliest(600, seed), never_likeliest(2_000, 99).to_arrays()
    model = SupportVectorClassifier().with_tuned_threshold("f2", fold_count=2)
    own = model.fit(train).predict(sl.Table({"x": X[:, 0]})).target.to_numpy()
    exported = model.to_sklearn(positive_class="bad").fit(*train.to_arrays()).predict(X)
    # Flagging every row gives 0.41, and flagging those above 0.6 gives 0.68.
    assert min(fbeta_score(y, each, beta=2, pos_label="bad") for each in (own, exported)) > 0.6


def test_support_vectors_with_a_rare_class_are_exported_saved_and_averaged(tmp_path):
    train = rare(400, 0.1, seed=0)
    fitted = SupportVectorClassifier().fit(train)
    probabilities = fitted.predict_probabilities(train).to_numpy()
    fitted.save(tmp_path / "model")
    assert sl.load_model(tmp_path / "model").predict_probabilities(train).to_numpy() == pytest.approx(probabilities)
    assert fitted.to_sklearn().predict_proba(train.features.to_pandas()) == pytest.approx(probabilities)
    assert fitted.predict(train).target.to_list() == (probabilities[:, 1] > 0.5).tolist()
    average = sl.AveragingClassifier([SupportVectorClassifier()]).fit(train)
    assert average.predict_probabilities(train).to_numpy() == pytest.approx(probabilities)


@pytest.mark.parametrize(
    "model",
    [
        sl.SupportVectorRegressor(),
        sl.DecisionTreeRegressor(),
        sl.RandomForestRegressor(tree_count=5),
        sl.ExtraTreesRegressor(tree_count=5),
        sl.AdaBoostRegressor(max_learner_count=5),
        sl.GradientBoostingRegressor(tree_count=15),
        sl.AveragingRegressor([sl.DecisionTreeRegressor(), sl.LinearRegressor()]),
    ],
    ids=lambda model: type(model).__name__,
)
def test_the_unit_of_the_target_makes_no_difference(model):
    scores = []
    for train, test in amounts(), amounts(1e-9), amounts(1e6), amounts(1e40), amounts(offset=1e9):
        fitted = model.fit(train)
        predicted = fitted.predict(test).target.to_numpy()
        assert fitted.to_sklearn().predict(test.features.to_pandas()) == pytest.approx(predicted, abs=0)
        scores.append(r2_score(test.target.to_numpy(), predicted))
    assert scores[0] > 0.6
    assert scores == pytest.approx([scores[0]] * 5, abs=0.04)


@pytest.mark.parametrize("kind", [sl.RandomForestRegressor, sl.GradientBoostingRegressor])
def test_trees_on_a_tiny_target_are_searched_and_saved(kind, tmp_path):
    train, test = amounts(1e-9)
    found = kind(tree_count=Choice(2, 6)).fit_by_exhaustive_search(train, "r2", fold_count=2)
    alone = sl.cross_validate(kind(tree_count=2), train, metrics="r2", fold_count=2).scores["r2"].mean()
    assert found.search_results["coefficient_of_determination"][1] == pytest.approx(alone)
    found.save(tmp_path / "model")
    assert sl.load_model(tmp_path / "model").predict(test) == found.predict(test)


def test_a_tree_s_picture_is_in_the_target_s_unit():
    rows = TabularDataset({"x": range(20), "y": [2e-9] * 10 + [7e-9] * 10}, "y")
    texts = [text.get_text() for text in sl.DecisionTreeRegressor().fit(rows).plot().figure.axes[0].texts]
    assert {"2e-09\n10 rows", "7e-09\n10 rows"} <= set(texts)


@pytest.mark.parametrize(
    "estimator", [SVC(decision_function_shape="ovo"), make_pipeline(NuSVC(decision_function_shape="ovo"))]
)
def test_scores_of_pairs_are_not_taken_for_scores_of_classes(estimator, three_classes):
    fitted = sl.SklearnClassifier(estimator).fit(three_classes)
    likeliest = fitted.predict_probabilities(three_classes).to_pandas().idxmax(axis=1)
    assert likeliest.tolist() == fitted.predict(three_classes).target.to_list()


def test_a_fitted_model_forgets_its_labels_when_it_is_fitted_again(two_classes):
    model = sl.LogisticClassifier().with_tuned_threshold("f2")
    other = TabularDataset.from_arrays(two_classes.features, two_classes.target.to_numpy() == "good")
    assert model.fit(two_classes).fit(other).predict(other) == model.fit(other).predict(other)


def test_a_constant_text_column_changes_nothing_in_a_comparison(two_classes):
    frame = two_classes.to_table().to_pandas().assign(noise=lambda rows: rows["noise"] * 1e4)
    datasets = [TabularDataset(each, "y", positive_class="bad") for each in (frame, frame.assign(site="north"))]
    plain, with_text = (sl.compare_models(each, [SupportVectorClassifier()], metric="f2").table for each in datasets)
    assert plain["f2"][0] == pytest.approx(with_text["f2"][0], abs=0.02)
    assert plain["f2"][0] > 0.8


@pytest.mark.parametrize(
    "call",
    [
        lambda rows: SupportVectorClassifier().fit(rows),
        lambda rows: sl.SupportVectorRegressor().fit(rows),
        lambda rows: sl.cross_validate(SupportVectorClassifier(), rows),
        lambda rows: sl.compare_models(rows, [sl.AveragingClassifier([SupportVectorClassifier()])], metric="f2"),
        lambda rows: SupportVectorClassifier(c=Choice(1, 2)).fit_by_exhaustive_search(rows, "f2"),
        lambda rows: sl.AdaBoostRegressor(learner=sl.SupportVectorRegressor()).fit(rows),
    ],
)
def test_support_vectors_refuse_too_many_rows_at_once(call):
    rows = TabularDataset(pd.DataFrame({"x": np.arange(100_001.0), "y": np.arange(100_001) % 2}), "y")
    with pytest.raises(LimitExceededError, match=r"limit is 100,000, but there are 100,001\. Use gradient boosting"):
        call(rows)


@pytest.mark.parametrize("role", ["group_name", "time_name"])
@pytest.mark.parametrize(
    "model", [SupportVectorClassifier(), sl.SklearnClassifier(RidgeClassifier())], ids=["own", "foreign"]
)
def test_scores_become_good_probabilities_also_with_groups_or_time(model, role):
    x = np.random.default_rng(0).normal(size=1_500)
    columns = {"x": x, "y": 6 * x + np.random.default_rng(1).logistic(size=1_500) > 0, "unit": np.arange(1_500) // 5}
    rows = TabularDataset(columns, "y", extra_names="unit", **{role: "unit"})
    losses = [
        log_loss(columns["y"], each.fit(rows).predict_probabilities(rows).to_numpy())
        for each in (model, sl.LogisticClassifier())
    ]
    assert losses[0] < 1.25 * losses[1]


def test_made_up_rows_do_not_make_scores_of_noise_look_sure():
    random = np.random.default_rng(0)
    rows = TabularDataset.from_arrays(random.normal(size=(600, 20)), random.random(600) < 0.2)
    train, test = rows.split_rows(0.5)
    assert SupportVectorClassifier().with_preprocessing(sl.SmoteOversampler()).fit(train).log_loss(test) < 0.7


@pytest.mark.parametrize("weighing", ["rows", "classes"])
def test_weighted_boosting_finds_a_rare_tail_that_an_even_binning_would_blur(weighing):
    x = np.random.default_rng(0).permutation(20_000) / 20_000
    y = np.digitize(x, [0.998, 0.999])
    table = sl.Table({"x": x, "y": y, "w": np.where(y, 998.0, 1.0)})
    model = sl.GradientBoostingClassifier(tree_count=20, min_sample_count_in_leaves=1)
    if weighing == "rows":
        fitted = model.fit(table.to_tabular_dataset("y", weight_name="w"))
    else:
        fitted = model.with_hyperparameters(class_weight="balanced").fit(table.to_tabular_dataset("y", extra_names="w"))
    assert fitted.predict(sl.Table({"x": [0.99, 0.9988, 0.9992]})).target.to_list() == [0, 1, 2]


@pytest.mark.parametrize("sign", [1, -1])
def test_weighted_boosting_tells_a_rare_amount_from_none(sign):
    amount = np.append(np.zeros(5_000), sign * np.random.default_rng(0).lognormal(size=400))
    table = sl.Table({"amount": amount, "y": amount != 0, "w": np.where(amount, 1.0, 100.0)})
    fitted = sl.GradientBoostingClassifier(tree_count=30).fit(table.to_tabular_dataset("y", weight_name="w"))
    assert fitted.predict(table).target.to_list() == (amount != 0).tolist()


def test_the_line_beside_weighted_boosting_in_an_average_learns_the_true_values():
    x = np.random.default_rng(0).lognormal(size=2_000)
    rows = sl.Table({"x": x, "y": np.exp(x / 10), "w": 1.0 + (x > 1)}).to_tabular_dataset("y", weight_name="w")
    average = sl.AveragingRegressor([sl.LinearRegressor(), sl.GradientBoostingRegressor(tree_count=1)])
    line = average.with_target_transform("log").fit(rows).to_sklearn().regressor_.estimators_[0]
    assert line.coef_ == pytest.approx([0.1])
