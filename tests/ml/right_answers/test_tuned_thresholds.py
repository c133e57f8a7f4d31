"""Tuned thresholds, and the scores made with them, against closed forms and a search by hand."""

import numpy as np
import pytest
from sklearn.metrics import fbeta_score, precision_recall_curve
from sklearn.model_selection import StratifiedKFold, TimeSeriesSplit

import safeds_lite as sl


def best_for_f2(p, is_bad, weights=None):
    """Halfway below the best score. With over 1,000 rows of each class, labels are not smoothed."""
    precision, recall, thresholds = precision_recall_curve(is_bad, p, sample_weight=weights)
    best = np.argmax(5 * precision * recall / (4 * precision + recall + 1e-300))
    return thresholds[best - 1 : best + 1].mean()


def by_fit(model, dataset, metric):
    return model.with_tuned_threshold(metric).fit(dataset).threshold


def by_search(model, dataset, metric):
    model = model.with_hyperparameters(power=sl.Choice(1)).with_tuned_threshold(metric)
    return model.fit_by_exhaustive_search(dataset, metric).threshold


def by_leaderboard(model, dataset, metric):
    return sl.compare_models(dataset, [model], metric=metric).best.threshold


def by_export(model, dataset, metric):
    exported = model.with_tuned_threshold(metric).to_sklearn(positive_class="bad")
    weights = {"sample_weight": dataset.extras["weight"].to_numpy()} if dataset.weight_name else {}
    return exported.fit(dataset.features.to_pandas(), dataset.target.to_numpy(), **weights).threshold_


every_way = pytest.mark.parametrize("tuned", [by_fit, by_search, by_leaderboard, by_export])


@every_way
def test_on_many_rows_it_is_the_best_for_the_weighted_rows(tuned, spy, risks):
    dataset, p, is_bad = risks(2_500, weight=lambda p, is_bad: np.where(is_bad, 1, 8) + p)
    wanted = best_for_f2(p, is_bad, dataset.extras["weight"].to_numpy())
    assert wanted > best_for_f2(p, is_bad) + 0.2
    assert tuned(spy, dataset, "f2") == pytest.approx(wanted)


@every_way
def test_on_few_rows_a_weight_moves_it_as_that_many_rows_would(tuned, spy, risks):
    # A row is worth flagging where 4 p > 1 - p.
    dataset, _, _ = risks(1_200, weight=lambda p, is_bad: np.where(is_bad, 4, 1))
    assert tuned(spy, dataset, "accuracy") == pytest.approx(1 / 5, abs=0.06)


@every_way
@pytest.mark.parametrize(("false_positive", "false_negative"), [(1, 4), (3, 1)])
def test_for_costs_it_is_where_both_errors_cost_the_same(tuned, false_positive, false_negative, spy, risks):
    cost = sl.ClassifierMetric.cost(false_positive=false_positive, false_negative=false_negative)
    wanted = false_positive / (false_positive + false_negative)
    assert tuned(spy, risks(1_200)[0], cost) == pytest.approx(wanted, abs=0.06)


@pytest.mark.parametrize("tuned", [by_fit, by_export])
def test_it_is_about_a_positive_class_that_sorts_last(tuned, spy, risks):
    dataset, p, is_bad = risks(2_500)
    flipped = sl.TabularDataset({"p": 1 - p, "y": np.where(is_bad, "bad", "acceptable")}, "y", positive_class="bad")
    assert tuned(spy, flipped, "f2") == pytest.approx(by_fit(spy, dataset, "f2"))
    assert tuned(spy, flipped, "f2") == pytest.approx(best_for_f2(p, is_bad))


def leaderboard_score(model, dataset, **options):
    return sl.compare_models(dataset, [model], metric="f2", fold_count=3, **options).table["f2"][0]


def search_score(model, dataset, **options):
    model = model.with_hyperparameters(power=sl.Choice(1)).with_tuned_threshold("f2")
    return model.fit_by_exhaustive_search(dataset, "f2", fold_count=3, **options).search_results["f2"][0]


@pytest.mark.parametrize("score", [leaderboard_score, search_score])
def test_a_fold_is_scored_with_the_threshold_of_the_other_weighted_folds(score, spy, risks):
    dataset, p, is_bad = risks(3_600, weight=lambda p, is_bad: np.where(is_bad, 1, 8) + p)
    weights, by_hand = dataset.extras["weight"].to_numpy(), []
    for others, fold in StratifiedKFold(3, shuffle=True, random_state=0).split(p, is_bad):
        threshold = best_for_f2(p[others], is_bad[others], weights[others])
        by_hand.append(fbeta_score(is_bad[fold], p[fold] >= threshold, beta=2, sample_weight=weights[fold]))
    assert score(spy, dataset) == pytest.approx(np.mean(by_hand))


@pytest.mark.parametrize("score", [leaderboard_score, search_score])
def test_in_time_order_a_fold_is_scored_with_the_threshold_of_earlier_folds(score, spy, risks):
    # The point from which rows are bad rises with time, so knowing later rows would help.
    dataset, p, is_bad = risks(10_000, chance=lambda p: np.where(p > np.linspace(0.4, 0.7, len(p)), 0.9, 0.02))
    first, *later = (fold for _, fold in TimeSeriesSplit(3).split(p))
    by_hand = []
    for fold in later:
        earlier = slice(first[0], fold[0])
        by_hand.append(fbeta_score(is_bad[fold], p[fold] >= best_for_f2(p[earlier], is_bad[earlier]), beta=2))
    assert score(spy, dataset, ordered=True) == pytest.approx(np.mean(by_hand))


def test_an_export_tunes_on_held_out_rows_that_keep_their_weights(spy, fits, risks):
    dataset, p, _ = risks(90, weight=lambda p, is_bad: 1 + 3 * p)
    exported = spy.with_tuned_threshold("f2", fold_count=3).to_sklearn(positive_class="bad")
    exported.fit(dataset.features.to_pandas(), dataset.target.to_numpy(), sample_weight=1 + 3 * p)
    assert sorted(len(fit.p) for fit in fits) == [60, 60, 60, 90]
    assert sorted(row for fit in fits for row in fit.asked - fit.seen) == sorted(p)
    assert all(fit.weights == pytest.approx(1 + 3 * fit.p) for fit in fits)


@pytest.mark.parametrize("exported", [False, True])
def test_a_constraint_that_binds_is_kept_with_little_to_spare(exported, spy, risks):
    dataset, p, is_bad = risks(2_500)

    def flags(metric, **constraint):
        model = spy.with_tuned_threshold(metric, **constraint)
        if not exported:
            return p >= model.fit(dataset).threshold
        frame = dataset.features.to_pandas()
        return model.to_sklearn(positive_class="bad").fit(frame, dataset.target.to_numpy()).predict(frame) == "bad"

    assert 0.95 <= flags("f0.5", min_recall=0.95)[is_bad].mean() < 0.98
    assert 0.85 <= is_bad[flags("f2", min_precision=0.85)].mean() < 0.9


def test_a_row_exactly_at_the_threshold_is_positive(spy, risks):
    model = spy.with_threshold(0.25).fit(risks(40)[0])
    rows = sl.Table({"p": [np.nextafter(0.25, 0), 0.25]})
    assert model.predict(rows).target.to_list() == ["good", "bad"]
    assert model.to_sklearn().predict(rows.to_pandas()).tolist() == ["good", "bad"]


def test_a_new_fit_forgets_the_old_threshold_and_a_set_one_replaces_it(spy, risks):
    first, _, _ = risks(2_500, chance=lambda p: p > 0.6)
    second, p, is_bad = risks(2_500)
    model = spy.with_tuned_threshold("f2").fit(first)
    assert model.fit(second).threshold == pytest.approx(best_for_f2(p, is_bad))
    assert model.with_threshold(0.9).predict(second).target.to_list() == np.where(p >= 0.9, "bad", "good").tolist()
