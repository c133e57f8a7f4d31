"""Shows by simulation how often intervals hold the true score, and how often constraints hold on new rows.

Each test set is drawn from a population so large that its score is taken as the true one. Beside our intervals stands
the plain percentile bootstrap, and beside our thresholds those of `confidence=None`.
"""

import argparse
import re
import warnings
from dataclasses import dataclass, replace
from functools import partial

import numpy as np
from scipy.special import expit, logit
from sklearn.exceptions import UndefinedMetricWarning

import safeds_lite as sl
from safeds_lite.ml.metrics._bootstrap import Bootstrap
from safeds_lite.ml.metrics._metric import any_metric, definition_of, read_outcome

POPULATION = 400_000
GROUP_SIZE = 5
# How far the positives' scores are from the negatives', in standard deviations: ROC AUCs from 0.64 to 0.998.
SEPARATIONS = [0.5, 1, 1.5, 2, 2.4, 2.9, 3.4, 4]
LABEL_METRICS = ["recall", "precision", "f2", "specificity", "accuracy", "balanced_accuracy", "matthews_correlation"]
SCORE_METRICS = ["roc_auc", "average_precision", "log_loss", "brier_score"]


@dataclass(frozen=True)
class Rows:
    """The answers of two models, of which the second sees more noise."""

    expected: np.ndarray
    answers: np.ndarray
    other_answers: np.ndarray
    weights: np.ndarray | None = None
    groups: np.ndarray | None = None


def noise(random, row_count, design):
    """Give standard normal values, of whose variance a group shares half."""
    own = random.normal(size=row_count)
    if design != "groups":
        return own
    return (own + random.normal(size=row_count // GROUP_SIZE).repeat(GROUP_SIZE)) / np.sqrt(2)


def with_design(random, rows, design):
    count = len(rows.expected)
    if design == "weights":
        return replace(rows, weights=random.lognormal(sigma=0.75, size=count))
    return replace(rows, groups=np.arange(count) // GROUP_SIZE) if design == "groups" else rows


def draw_classes(random, size, design, separation, *, shares, reads_scores):
    """Draw `size` rows or groups of the rarest class on average. The answers are calibrated probabilities."""
    copies = GROUP_SIZE if design == "groups" else 1
    expected = np.empty(0, dtype=int)
    while len(np.unique(expected)) < len(shares):
        expected = random.choice(len(shares), size=round(size / min(shares)), p=shares).repeat(copies)
    signal = np.column_stack([noise(random, len(expected), design) for _ in shares])
    signal += np.eye(len(shares))[expected] * separation / np.sqrt(2)
    answers = []
    for seen in (signal, 0.85 * signal + 0.53 * random.normal(size=signal.shape)):
        scores = expit((seen[:, 1] - seen[:, 0]) * separation / np.sqrt(2) + logit(shares[1]))
        answers.append(scores if reads_scores else seen.argmax(axis=1))
    return with_design(random, Rows(expected, *answers), design)


def draw_numbers(random, size, design, tails):
    count = size * (GROUP_SIZE if design == "groups" else 1)
    expected = 10 + noise(random, count, design)
    errors = 0.5 * noise(random, count, design) * random.lognormal(sigma=tails, size=count)
    rows = Rows(expected, expected + errors, expected + errors + 0.3 * random.normal(size=count))
    return with_design(random, rows, design)


class PercentileBootstrap(Bootstrap):
    """Draws whole rows or groups with replacement, imagines none, and takes the plain percentiles."""

    def through_sums(self, statistic, outcome, imagined, repeats=None):
        terms = statistic.terms(outcome)
        units = terms if repeats is not None else self._blocks @ terms
        sizes = np.ones(units.shape[0], dtype=int) if repeats is None else repeats
        draws = self._random("resamples").multinomial(sizes.sum(), sizes / sizes.sum(), self.resample_count)
        with np.errstate(all="ignore"):
            return np.stack([statistic.from_sums(units.T @ draws.T.astype(float))] * 2)

    def interval(self, estimate, lows, highs, bounds):
        return sl.ConfidenceInterval(estimate, *np.quantile(lows[np.isfinite(lows)], [0.025, 0.975]), 0.95)


def outcomes(name, rows):
    read = partial(read_outcome, any_metric(name), expected=rows.expected, positive_class=None)
    return [read(each, weights=rows.weights, groups=rows.groups) for each in (rows.answers, rows.other_answers)]


def measure_intervals(name, draw, settings, size, design, is_paired, options):
    """Give the coverage and the mean width for each setting (first axis), of ours and the percentiles (second)."""
    definition, random, results = definition_of(name), np.random.default_rng(options.seed), []
    for setting in settings:
        first, second = map(definition.score, outcomes(name, draw(random, POPULATION // 10, "plain", setting)))
        truth, intervals = first - second * is_paired, []
        for seed in range(options.repeats):
            outcome, other = outcomes(name, draw(random, size, design, setting))
            find = (
                partial(definition.difference, outcome, other) if is_paired else partial(definition.interval, outcome)
            )
            intervals.append([find(kind(outcome, 0.95, 500, seed)) for kind in (Bootstrap, PercentileBootstrap)])
        cells = [[(each.low <= truth <= each.high, each.high - each.low) for each in pair] for pair in intervals]
        results.append(np.mean(cells, axis=0))
    return np.array(results)


def interval_cases():
    two = partial(draw_classes, shares=[0.9, 0.1])
    for name in LABEL_METRICS + SCORE_METRICS:
        yield name, name, partial(two, reads_scores=name in SCORE_METRICS), SEPARATIONS, [5, 20, 200]
    for shares in ([0.6, 0.3, 0.1], [0.1] * 10):
        draw = partial(draw_classes, shares=shares, reads_scores=False)
        for name in ("f1_macro", "recall_macro", "f1_weighted", "cohen_kappa"):
            yield f"{name}, {len(shares)} classes", name, draw, SEPARATIONS, [5, 20, 200]
    for name in ("mae", "rmse", "r2", "mad", "mape", "mda"):
        yield name, name, draw_numbers, [0, 0.25, 0.5], [10, 30, 200]


def show_intervals(options, *, is_paired):
    print("| Score | Rows | Size | Covers: mean, least | Percentiles: mean, least | Width over theirs: median, most |")
    print("|---|---|---|---|---|---|")
    for title, name, draw, settings, sizes in interval_cases():
        for design in ("plain", "weights", "groups"):
            for size in sizes:
                # The order of rows matters to a direction, so groups would change its true value.
                if not re.search(options.match, f"{title} {design} {size}") or (name, design) == ("mda", "groups"):
                    continue
                results = measure_intervals(name, draw, settings, size, design, is_paired, options)
                covered = [f"{each.mean():.1%}, {each.min():.1%}" for each in results[:, :, 0].T]
                ratios = results[:, 0, 1] / results[:, 1, 1].clip(1e-9)
                widths = f"{np.median(ratios):.2f}, {ratios.max():.2f}"
                print(f"| {' | '.join([title, design, str(size), *covered, widths])} |", flush=True)


MODELS = {
    "logistic": sl.LogisticClassifier(),
    "tree": sl.DecisionTreeClassifier(max_depth=4),
    "forest": sl.RandomForestClassifier(tree_count=30, min_sample_count_in_leaves=3),
    "boosting": sl.GradientBoostingClassifier(tree_count=40),
}
GOALS = [
    ("precision", {"min_recall": 0.9}),
    ("recall", {"min_precision": 0.8}),
    ("recall", {"min_specificity": 0.95}),
    ("recall", {"max_positive_rate": 0.15}),
    ("f0.5", {"min_recall": 0.8, "min_precision": 0.55}),
]


def draw_dataset(random, row_count, design):
    """Draw rows of which a fifth is positive. Heavy rows are harder to tell apart."""
    copies = GROUP_SIZE if design == "groups" else 1
    is_positive = (random.random(row_count // copies) < 0.2).repeat(copies)
    weights = random.lognormal(sigma=0.75, size=row_count)
    shift = 1.8 - 0.2 * np.log(weights) if design == "weights" else 1.7
    columns = {f"x{index}": noise(random, row_count, design) + (index < 2) * shift * is_positive for index in range(3)}
    roles = {"weights": {"weight_name": "weights"}, "groups": {"group_name": "groups"}}.get(design, {})
    extra = {"weights": weights, "groups": np.arange(row_count) // copies}
    return sl.TabularDataset(
        columns | {"y": is_positive} | {name: extra[name] for name in roles.values()}, "y", **roles
    )


def rates(model, rows):
    (true_negatives, false_alarms), (misses, hits) = model.confusion_matrix(rows).to_numpy()
    return {
        "recall": hits / (hits + misses),
        "precision": hits / max(hits + false_alarms, 1e-9),
        "specificity": true_negatives / (true_negatives + false_alarms),
        "positive_rate": (hits + false_alarms) / (hits + misses + true_negatives + false_alarms),
        "f0.5": 5 * hits / (5 * hits + misses + 4 * false_alarms),
    }


def measure_constraints(model, metric, constraints, row_count, design, options):
    """Give, for each fit that finds a threshold, whether it holds and its score: with confidence, and without."""
    random, results = np.random.default_rng(options.seed), []
    new_rows = draw_dataset(random, POPULATION, "weights" if design == "weights" else "plain")
    for _ in range(options.repeats):
        rows = draw_dataset(random, row_count, design)
        try:
            fits = [
                model.with_tuned_threshold(metric, **constraints, confidence=each).fit(rows) for each in (0.9, None)
            ]
        except sl.ArgumentValueError:
            continue
        results.append([(holds(constraints, found := rates(fit, new_rows)), found[metric]) for fit in fits])
    return np.array(results).reshape(-1, 2, 2)


def holds(constraints, found):
    return all(
        found[name[4:]] >= limit if name.startswith("min") else found[name[4:]] <= limit
        for name, limit in constraints.items()
    )


def show_constraints(options):
    print("| Model | Rows | Goal | Promised | Holds | With None | Score | With None |\n" + "|---" * 8 + "|")
    cases = [("logistic", count, design) for count in (500, 3000) for design in ("plain", "weights", "groups")]
    for name, row_count, design in cases + [(name, 3000, "plain") for name in MODELS if name != "logistic"]:
        for metric, constraints in GOALS:
            goal = ", ".join([metric, *(f"{key}={value}" for key, value in constraints.items())])
            if not re.search(options.match, f"{name} {design} {row_count} {goal}"):
                continue
            results = measure_constraints(MODELS[name], metric, constraints, row_count, design, options)
            cells = [name, f"{row_count:,} {design}", goal, f"{len(results) / options.repeats:.0%}"]
            if len(results):
                held, scores = results.mean(axis=0).T
                cells += [*(f"{each:.0%}" for each in held), *(f"{each:.3f}" for each in scores)]
            print(f"| {' | '.join(cells)} |", flush=True)


def main():
    parts = {
        "intervals": partial(show_intervals, is_paired=False),
        "differences": partial(show_intervals, is_paired=True),
        "constraints": show_constraints,
    }
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("part", choices=parts)
    parser.add_argument("--match", default="", help='only cases that match this expression, such as "recall plain 5$"')
    parser.add_argument("--repeats", type=int, default=200, help="test sets for each true value, or fits")
    parser.add_argument("--seed", type=int, default=0)
    options = parser.parse_args()
    warnings.simplefilter("ignore", UndefinedMetricWarning)
    parts[options.part](options)


if __name__ == "__main__":
    main()
