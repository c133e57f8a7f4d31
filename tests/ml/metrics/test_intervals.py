import numpy as np
import pytest
from scipy import special, stats
from sklearn import metrics as sk
from sklearn.exceptions import UndefinedMetricWarning

import safeds_lite as sl
from safeds_lite import ClassificationMetrics as Scores
from safeds_lite import RegressionMetrics
from safeds_lite.ml.metrics._bootstrap import Bootstrap
from safeds_lite.ml.metrics._metric import any_metric, definition_of, read_outcome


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


@pytest.mark.parametrize("count", [5, 10, 20, 50])
def test_exact_coverage_of_a_recall_with_few_positives(count):
    expected = ["bad"] * count + ["ok"] * 100
    intervals = [
        Scores.confidence_interval(["bad"] * hits + ["ok"] * (count - hits + 100), expected, "bad", metric="recall")
        for hits in range(count + 1)
    ]
    truths = np.linspace(0.01, 0.99, 99)[:, None]
    is_covered = (truths >= [each.low for each in intervals]) & (truths <= [each.high for each in intervals])
    coverage = (stats.binom.pmf(np.arange(count + 1), count, truths) * is_covered).sum(axis=1)
    assert coverage.mean() > 0.95
    assert coverage.min() > 0.88


def scored_rows(random, positives, negatives, shift):
    expected = np.repeat([1, 0], [positives, negatives])
    logits = shift * (random.normal(size=len(expected)) + shift * (expected - 0.5)) + np.log(positives / negatives)
    return special.expit(logits), expected


@pytest.mark.parametrize("design", ["plain", "weights", "groups"])
@pytest.mark.parametrize("metric", ["roc_auc", "average_precision", "log_loss", "brier_score", "f2", "f1_macro"])
def test_a_good_model_with_five_positives(metric, design):
    random = np.random.default_rng(0)

    def draw(scale):
        scores, expected = scored_rows(random, 5 * scale, 50 * scale, shift=2.9)
        return (scores > 0.3).astype(int) if metric.startswith("f") else scores, expected

    truth = Scores.confidence_interval(*draw(2000), metric=metric, resample_count=1).estimate
    covered = []
    for seed in range(50):
        copies = 4 if design == "groups" else 1
        options = {"weights": random.lognormal(5, 1, 55), "groups": np.arange(55).repeat(copies)}
        interval = Scores.confidence_interval(
            *(side.repeat(copies) for side in draw(1)),
            metric=metric,
            resample_count=300,
            random_seed=seed,
            **{name: value for name, value in options.items() if name == design},
        )
        covered.append(interval.low <= truth <= interval.high)
    assert np.mean(covered) >= 0.93


@pytest.mark.parametrize("metric", ["roc_auc", "log_loss", "recall"])
def test_many_positives_cost_little_width(metric):
    scores, expected = scored_rows(np.random.default_rng(0), 200, 800, shift=1.5)
    wins = scores[:200, None] > scores[200:]
    standard_error = {
        "roc_auc": np.hypot(stats.sem(wins.mean(axis=0)), stats.sem(wins.mean(axis=1))),  # DeLong's
        "log_loss": stats.sem(np.log(np.where(expected, scores, 1 - scores))),
        "recall": stats.sem(scores[:200] > 0.2),
    }[metric]
    interval = Scores.confidence_interval(scores > 0.2 if metric == "recall" else scores, expected, metric=metric)
    assert 0.92 < (interval.high - interval.low) / (2 * 1.96 * standard_error) < 1.1


@pytest.mark.parametrize("metric", ["roc_auc", "average_precision"])
def test_a_score_near_its_bound_stays_in_its_range(metric):
    interval = Scores.confidence_interval(*scored_rows(np.random.default_rng(0), 8000, 12_000, 5.5), metric=metric)
    assert 0.999 < interval.low < interval.estimate <= interval.high <= 1


def test_no_errors_and_no_positives_leave_doubt():
    assert Scores.confidence_interval(["a"] * 20, ["a"] * 20, metric="accuracy").low < 0.9
    with pytest.warns(UndefinedMetricWarning):
        interval = Scores.confidence_interval([0] * 20, [0] * 20, metric="recall")
    assert (interval.low, interval.high) == (0, 1)


@pytest.mark.parametrize(("metric", "truth"), [("rmse", 1), ("mae", 0.7979), ("mad", 0.6745), ("r2", 0.75)])
def test_regression_scores_on_ten_rows(metric, truth):
    covered = []
    for seed, (values, errors) in enumerate(np.random.default_rng(0).normal(size=(150, 2, 10))):
        interval = RegressionMetrics.confidence_interval(
            2 * values + errors, 2 * values, metric=metric, resample_count=500, random_seed=seed
        )
        covered.append(interval.low <= truth <= interval.high)
    assert np.mean(covered) >= 0.93


def difference(metric, answers, reference, expected, **options):
    first, second = (read_outcome(any_metric(metric), each, expected, None, None) for each in (answers, reference))
    return definition_of(metric).difference(first, second, Bootstrap(first, **options))


def test_a_paired_interval_is_that_of_the_differences():
    expected, errors, changes = np.random.default_rng(0).normal(size=(3, 1500))
    changed = 1.02 * errors + 0.05 * changes
    interval = difference("mae", expected + changed, expected + errors, expected)
    wanted = stats.ttest_rel(np.abs(changed), np.abs(errors)).confidence_interval()
    assert (interval.low, interval.high) == pytest.approx(wanted, abs=0.06 * (wanted.high - wanted.low))


def test_paired_labels_differ_only_where_they_disagree():
    expected, reference = np.random.default_rng(0).integers(2, size=(2, 1000))
    better = np.where(np.arange(1000) < 60, expected, reference)
    gained = np.count_nonzero(better != reference)
    interval = difference("accuracy", better, reference, expected)
    assert (interval.low, interval.high) == pytest.approx(stats.binomtest(gained, 1000).proportion_ci(), abs=0.003)


@pytest.mark.parametrize("metric", ["recall", "roc_auc"])
def test_five_positives_do_not_show_that_two_models_are_the_same(metric):
    # The second model takes a quarter of all positives for negatives. A sample often has none of those.
    random, expected, covered = np.random.default_rng(0), np.repeat([1, 0], [5, 100]), []
    truth = 0.25 if metric == "recall" else 0.125
    for seed in range(60):
        worse = expected * (random.random(105) > 0.25)
        interval = difference(metric, expected, worse, expected, resample_count=500, random_seed=seed)
        covered.append(interval.low <= truth <= interval.high)
    assert np.mean(covered) >= 0.93
