"""Constraints on a threshold, and the promise that they hold on new rows."""

import pickle
import re

import numpy as np
import pytest
from scipy import stats
from sklearn.linear_model import LogisticRegression

import safeds_lite as sl
from safeds_lite import ClassificationMetrics as Scores
from safeds_lite.ml.classical.estimators import ThresholdClassifier

SHIFT, SHARE = 2.4, 0.25
GOALS = [
    ("precision", {"min_recall": 0.9}),
    ("recall", {"min_precision": 0.8}),
    ("recall", {"min_specificity": 0.95}),
    ("recall", {"max_positive_rate": 0.2}),
    ("f1", {"min_recall": 0.75, "min_precision": 0.6}),
]


def draw(random, count, copies=1):
    """Give a normal score that is higher by `SHIFT` for positives. Each row comes `copies` times."""
    is_positive = random.random(count) < SHARE
    return (random.normal(size=count) + SHIFT * is_positive).repeat(copies), is_positive.repeat(copies)


def holds(constraints, cut):
    """Tell from the two normal distributions whether flagging all scores from `cut` on keeps the constraints."""
    recall, alarms = stats.norm.sf(cut - SHIFT), stats.norm.sf(cut)
    flagged = SHARE * recall + (1 - SHARE) * alarms
    return (
        recall >= constraints.get("min_recall", 0)
        and SHARE * recall >= constraints.get("min_precision", 0) * flagged
        and 1 - alarms >= constraints.get("min_specificity", 0)
        and flagged <= constraints.get("max_positive_rate", 1)
    )


@pytest.mark.parametrize("is_weighted", [False, True])
@pytest.mark.parametrize(("metric", "constraints"), GOALS)
def test_constraints_hold_as_often_as_promised_and_not_always(metric, constraints, is_weighted):
    random, held = np.random.default_rng(0), []
    for _ in range(300):
        weights = random.lognormal(sigma=0.8, size=2000) * 1000 if is_weighted else None
        best = Scores.best_threshold(*draw(random, 2000), metric=metric, **constraints, confidence=0.9, weights=weights)
        held.append(holds(constraints, best.threshold))
    # 0.87 is two standard errors below the promise.
    assert 0.87 < np.mean(held) < (0.97 if len(constraints) == 1 else 1.01)


@pytest.mark.parametrize("copies", [1, 8])
@pytest.mark.parametrize(("metric", "constraints"), GOALS[:2])
def test_a_tuned_model_keeps_its_constraint_on_new_rows(metric, constraints, copies):
    random, held = np.random.default_rng(0), []
    grid = np.linspace(-1, 5, 3001)
    for _ in range(30):
        x, y = draw(random, 600, copies)
        columns = {"x": x, "y": np.where(y, "bad", "ok"), "group": np.arange(600).repeat(copies)}
        role = {"group_name" if copies > 1 else "extra_names": "group"}
        rows = sl.TabularDataset(columns, "y", positive_class="bad", **role)
        model = sl.LogisticClassifier().with_tuned_threshold(metric, **constraints).fit(rows)
        held.append(holds(constraints, grid[model.predict(sl.Table({"x": grid})).target.to_list().index("bad")]))
    assert np.mean(held) >= 0.9


def test_a_model_that_changes_with_every_fit_gets_a_wider_margin():
    random = np.random.default_rng(0)

    def rows(count):
        y = random.random(count) < 0.2
        return sl.TabularDataset({name: random.normal(size=count) + 1.6 * y for name in "ab"} | {"y": y}, "y")

    new_rows = rows(100_000)
    model = sl.DecisionTreeClassifier(max_depth=3).with_tuned_threshold("precision", min_recall=0.85)
    held = [model.fit(rows(4000)).recall(new_rows) >= 0.85 for _ in range(40)]
    assert np.mean(held) >= 0.9


@pytest.mark.parametrize("count", [22, 38, 100, 500])
def test_the_misses_allowed_are_those_of_the_binomial_test(count):
    scores, expected = np.arange(2 * count), np.arange(2 * count) % 2
    allowed = max(misses for misses in range(count) if stats.binom.cdf(misses, count, 0.1) <= 0.1)
    best = Scores.best_threshold(scores, expected, metric="specificity", min_recall=0.9, confidence=0.9)
    assert best.recall == pytest.approx(1 - allowed / count)


def test_copies_in_a_group_promise_no_more_than_one_row():
    def recall(copies, role):
        x, y = draw(np.random.default_rng(0), 800, copies)
        rows = sl.TabularDataset({"x": x, "y": y, "group": np.arange(800).repeat(copies)}, "y", **{role: "group"})
        return Scores.best_threshold(x, rows, metric="specificity", min_recall=0.9, confidence=0.9).recall

    assert recall(8, "group_name") == pytest.approx(recall(1, "extra_names"), abs=0.006)
    assert recall(8, "extra_names") < recall(1, "extra_names") - 0.015


def test_without_confidence_a_limit_can_be_met_exactly():
    scores, expected = np.arange(10), [0, 1, 0, 0, 0, 1, 0, 1, 1, 1]
    assert Scores.best_threshold(scores, expected, metric="recall", max_positive_rate=0.3).threshold == 7
    assert Scores.best_threshold(scores, expected, metric="recall", min_specificity=0.8).threshold == 5


@pytest.mark.parametrize(
    "constraints",
    [{"min_recall": 0.9}, {"min_precision": 0.95}, {"min_specificity": 0.999}, {"max_positive_rate": 0.001}],
)
def test_too_few_rows_say_what_can_be_promised(constraints):
    x = np.arange(100)
    rows = sl.TabularDataset({"x": x, "y": x >= 88}, "y")
    with pytest.raises(sl.ArgumentValueError, match="12 positive and 88 negative rows cannot promise") as raised:
        sl.LogisticClassifier().with_tuned_threshold("f1", **constraints).fit(rows)
    name, value = re.search(r"can be promised is (\w+)=(0\.\d+)", str(raised.value)).groups()
    sl.LogisticClassifier().with_tuned_threshold("f1", **{name: float(value)}).fit(rows)
    harder = float(value) + (0.001 if name.startswith("min") else -0.001)
    with pytest.raises(sl.ArgumentValueError):
        sl.LogisticClassifier().with_tuned_threshold("f1", **{name: harder}).fit(rows)
    sl.LogisticClassifier().with_tuned_threshold("f1", **constraints, confidence=None).fit(rows)


def test_constraints_that_exclude_each_other_are_both_named():
    with pytest.raises(
        sl.ArgumentValueError, match=r"max_positive_rate=0.3 together with min_recall=1.*lowest is 0.75"
    ):
        Scores.best_threshold([1, 2, 3, 4], [0, 1, 0, 1], min_recall=1, max_positive_rate=0.3)


def test_the_estimator_for_scikit_learn_tunes_as_the_model_does():
    x, y = draw(np.random.default_rng(0), 800)
    model = sl.LogisticClassifier().with_tuned_threshold("recall", min_specificity=0.95)
    threshold = model.fit(sl.TabularDataset({"x": x, "y": y}, "y")).threshold
    assert model.to_sklearn().fit(x[:, None], y).threshold_ == pytest.approx(threshold)


def test_an_estimator_that_was_pickled_without_confidence_still_works():
    x, y = draw(np.random.default_rng(0), 200)
    fitted = ThresholdClassifier(LogisticRegression(), metric="f1", min_recall=0.9, confidence=None).fit(x[:, None], y)
    before, parameters = fitted.predict(x[:, None]), fitted.get_params(deep=False)
    del fitted.confidence, fitted.min_specificity, fitted.max_positive_rate
    assert fitted.get_params(deep=False) == parameters
    assert np.array_equal(pickle.loads(pickle.dumps(fitted)).predict(x[:, None]), before)
