import pytest
from imblearn.over_sampling import SMOTE
from sklearn.decomposition import PCA
from sklearn.feature_selection import SelectKBest
from sklearn.linear_model import LogisticRegression
from sklearn.naive_bayes import GaussianNB
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

import safeds_lite as sl
from safeds_lite import Choice, SklearnTransformer

STRATEGY = sl.SimpleImputer.Strategy
STEPS = {
    "bins": (lambda value: sl.Discretizer(bin_count=value), [2, 8]),
    "selector": (lambda value: sl.Discretizer(bin_count=2, selector=value), ["a", ["b", "noise"]]),
    "strategy": (sl.SimpleImputer, [STRATEGY.mean(), STRATEGY.median()]),
    "neighbors": (sl.KNearestNeighborsImputer, [1, 2]),
    "ratio": (lambda value: sl.RandomOversampler(ratio=value), [0.6, 1.0]),
    "sampler": (lambda value: sl.ImblearnResampler(SMOTE(k_neighbors=value)), [1, 5]),
    "foreign": (lambda value: SklearnTransformer(SelectKBest(k=value)), [1, 2]),
    "pipeline": (lambda value: SklearnTransformer(make_pipeline(StandardScaler(), PCA(value))), [1, 3]),
    "estimator": (SklearnTransformer, [PCA(1), SelectKBest(k=2)]),
    "in a sequence": (lambda value: sl.SequentialTableTransformer([sl.Discretizer(bin_count=value)]), [2, 8]),
    "of a sequence": (lambda value: sl.SequentialTableTransformer([value]), [sl.Discretizer(), sl.RangeScaler()]),
    "whole step": (lambda value: value, [sl.Discretizer(bin_count=2), sl.RandomUndersampler()]),
}
each_step = pytest.mark.parametrize(("make", "values"), STEPS.values(), ids=STEPS)
TRUSTED = ["imblearn.over_sampling._smote.base.SMOTE"]


@each_step
def test_a_choice_in_a_step_is_searched_with_the_models(make, values, two_classes, reloaded):
    def loss(model):
        return sl.cross_validate(model, two_classes, metrics="log_loss", fold_count=2).scores["log_loss"].mean()

    losses = {
        model: loss(model)
        for model in (sl.LogisticClassifier(c=c).with_preprocessing(make(value)) for c in (0.01, 1) for value in values)
    }
    model = sl.LogisticClassifier(c=Choice(0.01, 1)).with_preprocessing(make(Choice(*values)))
    assert repr(model).count("Choice(") == 2
    assert reloaded(model, *TRUSTED) == model
    best = model.fit_by_exhaustive_search(two_classes, "log_loss", fold_count=2)
    assert best.search_results["log_loss"].to_list() == pytest.approx(sorted(losses.values()))
    assert best.with_hyperparameters() == min(losses, key=losses.get)
    assert reloaded(best, *TRUSTED).search_results == best.search_results


def test_the_results_name_the_place_of_each_choice(two_classes):
    steps = Choice(sl.RangeScaler(), sl.Discretizer(bin_count=Choice(2, 3))), SklearnTransformer(PCA(Choice(1, 2)))
    results = (
        sl.LogisticClassifier().with_preprocessing(*steps).fit_by_exhaustive_search(two_classes, "f1").search_results
    )
    assert results.column_names[:2] == ["steps.0", "steps.1.estimator.n_components"]
    assert set(results["steps.0"]) == {"RangeScaler()", "Discretizer(bin_count=2)", "Discretizer(bin_count=3)"}
    assert results.row_count == 6


@each_step
def test_all_else_refuses_a_choice(make, values, two_classes):
    step = make(Choice(*values))
    model = sl.LogisticClassifier().with_preprocessing(step)
    calls = [
        lambda: model.fit(two_classes),
        model.to_sklearn,
        lambda: sl.cross_validate(model, two_classes),
        lambda: sl.compare_models(two_classes, [model], metric="f1"),
    ]
    if isinstance(step, sl.Step):
        calls.append(step.to_sklearn)
    if isinstance(step, sl.TableTransformer):
        calls += [lambda: step.fit(two_classes.features), lambda: step.fit_and_transform(two_classes.features)]
    for call in calls:
        with pytest.raises(sl.FittingWithChoiceError, match="fit_by_exhaustive_search"):
            call()


@pytest.mark.parametrize(
    "estimator",
    [
        LogisticRegression(C=Choice(1e-6, 1)),
        Choice(LogisticRegression(C=1e-6), GaussianNB()),
        make_pipeline(Choice(PCA(1), StandardScaler()), LogisticRegression()),
    ],
    ids=["parameter", "estimator", "pipeline step"],
)
def test_a_choice_in_a_foreign_model(estimator, two_classes, reloaded):
    model = sl.SklearnClassifier(estimator)
    assert reloaded(model) == model
    assert "Choice(" in repr(model) + model._repr_html_()
    best = model.fit_by_exhaustive_search(two_classes, "accuracy", fold_count=2)
    assert (best.search_results.row_count, best.accuracy(two_classes) > 0.9) == (2, True)


def test_each_option_is_checked_at_once():
    with pytest.raises(sl.OutOfBoundsError, match="bin_count"):
        sl.Discretizer(bin_count=Choice(4, 1))
    with pytest.raises(sl.ArgumentTypeError, match="transformer"):
        SklearnTransformer(Choice(PCA(), 3))
    with pytest.raises(sl.ArgumentTypeError, match="classifier"):
        sl.SklearnClassifier(Choice(GaussianNB(), PCA()))
    with pytest.raises(sl.ArgumentTypeError, match="A step must be"):
        sl.LogisticClassifier().with_preprocessing(Choice(sl.RangeScaler(), PCA()))
