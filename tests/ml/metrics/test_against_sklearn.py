"""Every score equals scikit-learn's, on seeded random labels of each type, with weights, ties and one class only."""

import warnings
from functools import partial

import numpy as np
import pytest
from sklearn import metrics as sk

from safeds_lite import ClassificationMetrics as Scores
from safeds_lite import ClassifierMetric, RegressionMetrics, Table

# The positive class is the first of each.
LABELS = [[1, 0], [True, False], ["bad", "good"], [-3, 7], [2**53, 2**53 + 1], ["a", "b", "c", "d"], list(range(30))]


@pytest.fixture(params=range(42))
def case(request):
    random = np.random.default_rng(request.param)
    labels = np.array(LABELS[request.param % len(LABELS)])
    row_count = random.choice([2, 7, 150])
    expected = random.choice(labels, row_count)
    expected[0] = labels[0]
    if request.param % 10 == 9:
        expected[:] = labels[0]
    predicted = np.where(random.random(row_count) < 0.6, expected, random.choice(labels, row_count))
    weights = random.random(row_count) * random.integers(3, size=row_count) if request.param % 2 else None
    if weights is not None:
        weights[0] = 0.7
    scores = np.round(0.7 * random.random(row_count) + 0.3 * (expected == labels[0]), random.choice([1, 8]))
    return predicted, expected, labels[0].item(), weights, scores


def quietly(function, *arguments, **options):
    with warnings.catch_warnings(action="ignore"):
        return function(*arguments, **options)


@pytest.mark.parametrize("beta", [0, 0.5, 1, 2, np.inf])
def test_fbeta(case, beta):
    predicted, expected, positive, weights, _ = case
    ours = partial(Scores.fbeta_score, predicted, expected, beta=beta, weights=weights, zero_division=0)
    theirs = partial(quietly, sk.fbeta_score, beta=beta, sample_weight=weights, zero_division=0)
    assert ours(positive) == pytest.approx(theirs(expected == positive, predicted == positive))
    if beta in (0, 2):
        for average in ("macro", "micro", "weighted"):
            assert ours(average=average) == pytest.approx(theirs(expected, predicted, average=average))


def test_other_label_scores(case):
    predicted, expected, positive, weights, _ = case
    for ours, theirs in [
        (Scores.accuracy, sk.accuracy_score),
        (Scores.balanced_accuracy, sk.balanced_accuracy_score),
        (partial(Scores.matthews_correlation, zero_division=0), sk.matthews_corrcoef),
        (partial(Scores.cohen_kappa, zero_division=0), sk.cohen_kappa_score),
    ]:
        wanted = np.nan_to_num(quietly(theirs, expected, predicted, sample_weight=weights))
        assert ours(predicted, expected, weights=weights) == pytest.approx(wanted, abs=1e-7)
    (precision, npv), (recall, specificity), *_ = sk.precision_recall_fscore_support(
        expected == positive, predicted == positive, labels=[True, False], sample_weight=weights, zero_division=np.nan
    )
    for name, wanted in [
        ("precision", precision),
        ("recall", recall),
        ("specificity", specificity),
        ("negative_predictive_value", npv),
        ("informedness", recall + specificity - 1),
        ("markedness", precision + npv - 1),
    ]:
        value = getattr(Scores, name)(predicted, expected, positive, weights=weights, zero_division=np.nan)
        assert value == pytest.approx(wanted, nan_ok=True), name


def test_per_class_and_matrix(case):
    predicted, expected, positive, weights, _ = case
    table = Scores.per_class(predicted, expected, beta=2, weights=weights, zero_division=0)
    wanted = quietly(sk.precision_recall_fscore_support, expected, predicted, beta=2, sample_weight=weights)
    assert table["class"].to_list() == np.union1d(expected, predicted).tolist()
    assert pytest.approx(np.array(wanted)) == table.remove_columns("class").to_numpy().T
    matrix = sk.confusion_matrix(
        expected == positive, predicted == positive, labels=[False, True], sample_weight=weights
    )
    assert Scores.confusion_matrix(predicted, expected, positive, weights=weights).to_numpy() == pytest.approx(matrix)


def test_scores_of_scores(case):
    _, expected, positive, weights, scores = case
    for ours, theirs in [
        (partial(Scores.roc_auc, zero_division=np.nan), sk.roc_auc_score),
        (Scores.average_precision, sk.average_precision_score),
        (Scores.log_loss, partial(sk.log_loss, labels=[False, True])),
        (Scores.brier_score, sk.brier_score_loss),
    ]:
        wanted = quietly(theirs, expected == positive, scores, sample_weight=weights)
        assert ours(scores, expected, positive, weights=weights) == pytest.approx(wanted, nan_ok=True)


def two_sided(seed):
    random = np.random.default_rng(seed)
    is_positive = np.append([True, False], random.random(random.choice([3, 25])) < 0.4)
    scores = np.round(random.random(len(is_positive)) + random.choice([-0.3, 0, 0.4]) * is_positive, 1)
    weights = random.random(len(scores)) + 0.1 if seed % 2 else None
    return scores, np.where(is_positive, "bad", "good"), weights


@pytest.mark.parametrize("seed", range(8))
def test_curves(seed):
    scores, expected, weights = two_sided(seed)
    options = {"pos_label": "bad", "sample_weight": weights, "drop_intermediate": False}
    false_rate, true_rate, thresholds = sk.roc_curve(expected, scores, **options)
    ours = Scores.roc_curve(scores, expected, "bad", weights=weights)
    assert pytest.approx(np.array([thresholds, false_rate, true_rate])) == ours.to_numpy().T
    precision, recall, thresholds = sk.precision_recall_curve(expected, scores, **options)
    ours = Scores.precision_recall_curve(scores, expected, "bad", weights=weights)
    assert pytest.approx(np.array([thresholds, precision[:-1], recall[:-1]])) == ours.to_numpy()[::-1].T
    table = Scores.threshold_table(scores, expected, "bad", weights=weights)
    f2 = [sk.fbeta_score(expected == "bad", scores >= at, beta=2, sample_weight=weights) for at in table["threshold"]]
    assert table["f2"].to_list() == pytest.approx(f2)


def mean_cost(expected, predicted, sample_weight):
    return -np.average((predicted & ~expected) + 5 * (expected & ~predicted), weights=sample_weight)


@pytest.mark.parametrize("seed", range(8))
@pytest.mark.parametrize(
    ("metric", "merit"),
    [
        ("f2", partial(sk.fbeta_score, beta=2)),
        ("f1_macro", partial(sk.f1_score, average="macro")),
        ("accuracy", sk.accuracy_score),
        ("balanced_accuracy", sk.balanced_accuracy_score),
        ("informedness", partial(sk.balanced_accuracy_score, adjusted=True)),
        ("matthews_correlation", sk.matthews_corrcoef),
        ("cohen_kappa", sk.cohen_kappa_score),
        (ClassifierMetric.cost(false_positive=1, false_negative=5), mean_cost),
    ],
)
def test_best_threshold_beats_every_other(seed, metric, merit):
    scores, expected, weights = two_sided(seed)
    best = Scores.best_threshold(scores, expected, "bad", metric=metric, weights=weights)
    merits = [merit(expected == "bad", scores >= at, sample_weight=weights) for at in [best.threshold, *set(scores), 9]]
    assert merits[0] == pytest.approx(max(merits), abs=1e-9)
    assert abs(best.score) == pytest.approx(abs(merits[0]), abs=1e-9)


@pytest.mark.parametrize("average", ["macro", "micro", "weighted", "samples"])
def test_several_labels_a_row_are_matched_by_name(average):
    expected, predicted = np.random.default_rng(0).integers(2, size=(2, 40, 3))
    tables = [Table(dict(zip("abc", side.T, strict=True))) for side in (predicted, expected)]
    ours = Scores.f2_score(tables[0].select_columns(["c", "a", "b"]), tables[1], average=average, zero_division=0)
    assert ours == pytest.approx(sk.fbeta_score(expected, predicted, beta=2, average=average, zero_division=0))
    assert Scores.accuracy(*tables) == sk.accuracy_score(expected, predicted)
    assert Scores.per_class(*tables)["recall"].to_list() == pytest.approx(
        sk.recall_score(expected, predicted, average=None)
    )


def test_large_text_columns_and_thousands_of_classes():
    random = np.random.default_rng(0)
    expected = random.integers(3000, size=250_000)
    predicted = np.where(random.random(len(expected)) < 0.5, expected, random.integers(3000, size=len(expected)))
    ours = Scores.f1_score(predicted.astype(str), expected.astype(str), average="macro")
    assert ours == pytest.approx(sk.f1_score(expected, predicted, average="macro"))


@pytest.mark.parametrize("weights", [None, np.arange(50.0)])
@pytest.mark.parametrize(
    ("name", "theirs"),
    [
        ("coefficient_of_determination", sk.r2_score),
        ("mean_absolute_error", sk.mean_absolute_error),
        ("mean_squared_error", sk.mean_squared_error),
        ("root_mean_squared_error", sk.root_mean_squared_error),
        ("median_absolute_deviation", sk.median_absolute_error),
        ("mean_absolute_percentage_error", sk.mean_absolute_percentage_error),
    ],
)
def test_regression_scores(name, theirs, weights):
    expected, predicted = np.random.default_rng(0).normal(size=(2, 50))
    ours = getattr(RegressionMetrics, name)(predicted, expected, weights=weights)
    assert ours == pytest.approx(theirs(expected, predicted, sample_weight=weights))
