import numpy as np
import pytest
from sklearn import metrics as sk

import safeds_lite as sl
from safeds_lite import ClassificationMetrics as Scores
from safeds_lite import RegressionMetrics


def test_a_95_percent_interval_covers_the_truth_about_that_often():
    shares = np.array([0.75, 0.1, 0.05, 0.1])  # TN, FP, FN, TP
    truth = 5 * 0.1 / (5 * 0.1 + 4 * 0.05 + 0.1)
    cells = np.random.default_rng(0).choice(4, size=(500, 600), p=shares)
    intervals = [Scores.confidence_interval(row % 2, row // 2, metric="f2", resample_count=1000) for row in cells]
    assert 0.925 < np.mean([each.low <= truth <= each.high for each in intervals]) < 0.975


def resample_rows(function, expected, answers, weights):
    random = np.random.default_rng(1)
    draws = (random.integers(len(expected), size=len(expected)) for _ in range(300))
    scores = [function(expected[rows], answers[rows], sample_weight=weights[rows]) for rows in draws]
    return np.quantile(scores, [0.025, 0.975])


@pytest.mark.parametrize(
    ("metric", "function", "kind"),
    [
        ("f1", sk.f1_score, "labels"),
        ("f1_macro", lambda *sides, **options: sk.f1_score(*sides, average="macro", **options), "labels"),
        ("matthews_correlation", sk.matthews_corrcoef, "labels"),
        ("roc_auc", sk.roc_auc_score, "scores"),
        ("average_precision", sk.average_precision_score, "scores"),
        ("brier_score", sk.brier_score_loss, "scores"),
        ("r2", sk.r2_score, "numbers"),
        ("rmse", sk.root_mean_squared_error, "numbers"),
        ("mad", sk.median_absolute_error, "numbers"),
    ],
)
def test_bundled_rows_spread_as_resampled_rows_do(metric, function, kind):
    random = np.random.default_rng(0)
    truth, weights = random.normal(size=3000), random.random(3000)
    noisy = truth + random.normal(size=3000)
    expected, answers = {
        "labels": (truth > 0.5, noisy > 0.5),
        "scores": (truth > 0.5, 1 / (1 + np.exp(-noisy))),
        "numbers": (truth, noisy),
    }[kind]
    scores = RegressionMetrics if kind == "numbers" else Scores
    interval = scores.confidence_interval(answers, expected, metric=metric, weights=weights)
    assert interval.estimate == pytest.approx(function(expected, answers, sample_weight=weights))
    low, high = resample_rows(function, expected, answers, weights)
    assert (interval.low, interval.high) == pytest.approx((low, high), abs=0.12 * (high - low))


def test_copies_in_a_group_add_no_certainty():
    predicted, expected = np.random.default_rng(0).integers(2, size=(2, 100))
    once = Scores.confidence_interval(predicted, expected, metric="accuracy")
    copies = predicted.repeat(25), expected.repeat(25)
    grouped = Scores.confidence_interval(*copies, metric="accuracy", groups=np.arange(100).repeat(25))
    assert (grouped.low, grouped.high) == pytest.approx((once.low, once.high), abs=0.021)
    assert Scores.confidence_interval(*copies, metric="accuracy").low > once.low + 0.06
    assert once == Scores.confidence_interval(predicted, expected, metric="accuracy")


def test_one_group_has_no_interval():
    with pytest.raises(sl.DatasetMissesDataError, match="One group"):
        Scores.confidence_interval([0, 1], [0, 1], metric="f1", groups=["a", "a"])
