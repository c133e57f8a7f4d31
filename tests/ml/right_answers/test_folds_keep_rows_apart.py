"""Which rows each fit sees, and with which labels and weights, in every tool that makes folds."""

import numpy as np
import pytest
from imblearn import over_sampling, under_sampling
from sklearn.base import BaseEstimator, TransformerMixin
from sklearn.linear_model import RidgeClassifier
from sklearn.model_selection import StratifiedKFold, TimeSeriesSplit

import safeds_lite as sl


def tune(model, dataset, seed):
    model.with_hyperparameters(random_seed=seed).with_tuned_threshold("f1", fold_count=3).fit(dataset)


def cross_validate(model, dataset, seed, **options):
    sl.cross_validate(model, dataset, metrics="roc_auc", fold_count=3, random_seed=seed, **options)


def search(model, dataset, seed, **options):
    model = model.with_hyperparameters(power=sl.Choice(1))
    model.fit_by_exhaustive_search(dataset, "roc_auc", fold_count=3, random_seed=seed, **options)


def compare(model, dataset, seed, **options):
    sl.compare_models(dataset, [model], metric="roc_auc", fold_count=3, random_seed=seed, **options)


def tune_exported(model, dataset, seed):
    model = model.with_hyperparameters(random_seed=seed).with_tuned_threshold("f1", fold_count=3)
    model.to_sklearn(positive_class="bad").fit(dataset.features.to_pandas(), dataset.target.to_numpy())


every_tool = pytest.mark.parametrize("tool", [tune, cross_validate, search, compare])


def folds_in(fits):
    """The last fit may be the finished model, which is asked about all rows for its profile."""
    is_finished = fits[-1].asked == set().union(*(fit.seen | fit.asked for fit in fits))
    return [(fit.seen, fit.asked) for fit in (fits[:-1] if is_finished else fits) if fit.asked]


def folds_of(splitter, p, is_bad):
    return [(set(p[seen]), set(p[asked])) for seen, asked in splitter.split(p, is_bad)]


@pytest.mark.parametrize("tool", [tune, tune_exported, cross_validate, search, compare])
def test_folds_are_stratified_and_follow_their_count_and_seed(tool, spy, fits, risks):
    dataset, p, is_bad = risks(90)
    tool(spy, dataset, 7)
    assert folds_in(fits) == folds_of(StratifiedKFold(3, shuffle=True, random_state=7), p, is_bad)


@every_tool
def test_a_dataset_that_was_split_in_time_order_gets_folds_in_time_order(tool, spy, fits, risks):
    dataset, p, is_bad = risks(160)
    tool(spy, dataset.split_rows(0.75, ordered=True)[0], 0)
    assert folds_in(fits) == folds_of(TimeSeriesSplit(3), p[:120], is_bad[:120])


@pytest.mark.parametrize("tool", [cross_validate, search, compare])
def test_groups_in_time_order_stay_whole_and_in_the_past(tool, spy, fits, risks):
    groups = np.repeat([5, 2, 7, 0, 3, 6, 1, 4], [20, 11, 9, 25, 14, 8, 17, 16])
    dataset, p, _ = risks(120, group=groups)
    tool(spy, dataset, 0, ordered=True)
    assert folds_in(fits) == [(set(p[:start]), set(p[start:end])) for start, end in [(31, 65), (65, 87), (87, 120)]]


@every_tool
def test_groups_stay_whole_and_each_fold_gets_its_share_of_the_rare_ones(tool, spy, fits, risks):
    groups = np.arange(150) % 30
    dataset, p, is_bad = risks(150, chance=lambda p: (groups < 6) * (p > 0.2), group=groups)
    tool(spy, dataset, 0)
    folds = folds_in(fits)
    assert sorted(row for _, asked in folds for row in asked) == sorted(p)
    for seen, asked in folds:
        is_asked = np.isin(p, list(asked))
        assert seen == set(p[~is_asked])
        assert not set(groups[is_asked]) & set(groups[~is_asked])
        assert len(set(groups[is_asked & is_bad])) == 2


@every_tool
def test_each_fit_gets_the_labels_and_weights_of_its_own_rows(tool, spy, fits, risks):
    dataset, p, is_bad = risks(90, weight=lambda p, is_bad: 1 + 3 * p)
    tool(spy, dataset, 0)
    assert len(fits) >= 3
    for fit in fits:
        assert fit.weights == pytest.approx(1 + 3 * fit.p)
        assert set(fit.p[fit.y == "bad"]) == fit.seen & set(p[is_bad])


@pytest.mark.parametrize("tool", [tune, search, compare])
def test_the_last_fit_is_on_all_rows(tool, spy, fits, risks):
    dataset, p, _ = risks(90)
    tool(spy, dataset, 0)
    assert fits[-1].p.tolist() == p.tolist()


@every_tool
def test_steps_learn_from_the_training_rows_of_each_fold_only(tool, spy, fits, risks):
    learned_from = []

    class Step(TransformerMixin, BaseEstimator):
        def fit(self, X, y=None):
            learned_from.append(set(X["p"]))
            return self

        def transform(self, X):
            return X

    tool(spy.with_preprocessing(sl.SklearnTransformer(Step())), risks(90)[0], 0)
    assert set(map(frozenset, learned_from)) == {frozenset(fit.p) for fit in fits}


@every_tool
@pytest.mark.parametrize("resampler", [sl.RandomOversampler(), sl.RandomUndersampler()], ids=repr)
def test_a_resampler_evens_out_the_training_rows_and_keeps_their_weights(tool, resampler, spy, fits, risks):
    dataset, p, _ = risks(120, chance=lambda p: p / 2, weight=lambda p, is_bad: 1 + 3 * p)
    tool(spy.with_preprocessing(resampler), dataset, 0)
    assert sorted(row for _, asked in folds_in(fits) for row in asked) == sorted(p)
    assert not any(seen & asked for seen, asked in folds_in(fits))
    for fit in fits:
        assert np.mean(fit.y == "bad") == 0.5
        assert fit.weights == pytest.approx(1 + 3 * fit.p)


@pytest.mark.parametrize(
    ("resampler", "by_hand"),
    [
        (sl.RandomUndersampler(ratio=0.7, random_seed=3), under_sampling.RandomUnderSampler(sampling_strategy=0.7)),
        (sl.RandomOversampler(ratio=0.7, random_seed=3), over_sampling.RandomOverSampler(sampling_strategy=0.7)),
        (sl.SmoteOversampler(neighbor_count=2, random_seed=3), over_sampling.SMOTE(k_neighbors=2)),
        (sl.EditedNeighborsUndersampler(neighbor_count=1), under_sampling.EditedNearestNeighbours(n_neighbors=1)),
        (sl.TomekLinksUndersampler(), under_sampling.TomekLinks()),
    ],
    ids=lambda each: type(each).__name__,
)
def test_a_model_and_its_export_learn_from_imbalanced_learn_s_rows(resampler, by_hand, spy, fits, risks):
    dataset, _, _ = risks(120, chance=lambda p: p / 2)
    X, y = dataset.features.to_pandas(), dataset.target.to_numpy()
    if "random_state" in by_hand.get_params():
        by_hand.set_params(random_state=3)
    wanted, _ = by_hand.fit_resample(X, y)
    model = spy.with_preprocessing(resampler)
    model.fit(dataset)
    model.to_sklearn().fit(X, y)
    assert [fit.p.tolist() for fit in fits] == [pytest.approx(wanted["p"].tolist())] * 2


def test_made_up_rows_get_the_mean_weight_of_their_class(spy, fits, risks):
    dataset, p, is_bad = risks(120, chance=lambda p: p / 2, weight=lambda p, is_bad: 1 + p + 5 * is_bad)
    spy.with_preprocessing(sl.SmoteOversampler(ratio=0.8)).fit(dataset)
    [fit] = fits
    is_new = ~np.isin(fit.p, p)
    assert is_new.sum() == int(0.8 * (~is_bad).sum()) - is_bad.sum()
    assert fit.weights[is_new] == pytest.approx(6 + p[is_bad].mean())


def test_cross_validation_tunes_each_threshold_without_the_rows_that_it_scores(spy, fits, risks):
    dataset, p, is_bad = risks(90)
    cross_validate(spy.with_tuned_threshold("f1", fold_count=2), dataset, 0)
    for seen, scored in folds_of(StratifiedKFold(3, shuffle=True, random_state=0), p, is_bad):
        inner = [fit for fit in fits if fit.seen | fit.asked == seen and fit.asked]
        assert len(inner) == 2
        assert (seen, scored) in folds_in(fits)


def test_each_repeat_has_other_folds(spy, fits, risks):
    cross_validate(spy, risks(90)[0], 0, repeat_count=3)
    assert len({frozenset(fit.asked) for fit in fits}) == 9


def test_groups_are_dealt_by_the_seed(spy, fits, risks):
    dataset, _, _ = risks(150, group=np.arange(150) % 30)
    for seed in (0, 1, 0):
        cross_validate(spy, dataset, seed)
    assert folds_in(fits[:3]) == folds_in(fits[6:]) != folds_in(fits[3:6])


@pytest.mark.parametrize("relation", ["copies", "time"])
def test_scores_become_probabilities_without_a_look_at_related_rows(relation, risks):
    scored = []

    class Scoring(RidgeClassifier):
        def fit(self, X, y):
            self.seen_ = np.array(X["p"])
            return super().fit(X, y)

        def decision_function(self, X):
            scored.append((self.seen_, np.array(X["p"])))
            return super().decision_function(X)

    dataset, p, _ = risks(120, chance=lambda p: p / 2)
    model = sl.SklearnClassifier(Scoring())
    if relation == "copies":
        model.with_preprocessing(sl.RandomOversampler()).fit(dataset)
        assert not any(np.isin(asked, seen).any() for seen, asked in scored)
    else:
        model.fit(dataset.split_rows(0.9, ordered=True)[0])
        times = np.arange(120)
        assert all(times[np.isin(p, seen)].max() < times[np.isin(p, asked)].min() for seen, asked in scored)
