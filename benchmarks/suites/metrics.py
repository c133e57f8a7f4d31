"""Scores, curves, thresholds and intervals."""

import operator
from functools import partial

import numpy as np
import pandas as pd
import polars
import pyarrow as pa
import rapidstats
from harness import Job, JobOfSlowPeers, SafeDs, close
from sklearn import metrics as sk

from safeds_lite import ClassificationMetrics as Scores
from safeds_lite import Column, RegressionMetrics
from safeds_lite.sklearn import metrics as drop_in

MILLION = 1_000_000
NO_SLOWER = {"scikit-learn": 0.8}
WAYS_IN = {
    "Column": lambda values: Column("values", values),
    "array": np.asarray,
    "Series": pd.Series,
    "list": np.ndarray.tolist,
}


def rare_class(row_count):
    """Give scores, and predicted and expected 0/1 labels of which a tenth is positive."""
    random = np.random.default_rng(0)
    expected = (random.random(row_count) < 0.1).astype(int)
    scores = 1 / (1 + np.exp(2 - 2 * expected - random.normal(size=row_count)))
    return scores, (scores > 0.4).astype(int), expected


def columns(*arrays):
    return [Column("values", array) for array in arrays]


def as_text(*sides):
    return [np.array(["ok", "fraud"], dtype=object)[side] for side in sides]


def job_for(kind, row_count):
    return JobOfSlowPeers if "text" in kind and row_count >= MILLION else Job


def f_scores(row_count, size, ways_of_text=WAYS_IN):
    _, *numbers = rare_class(row_count)
    for kind, sides, positive, aim in [("integer", numbers, 1, 25), ("text", as_text(*numbers), "fraud", 200)]:
        for way, wrap in WAYS_IN.items():
            if kind == "text" and way not in ways_of_text:
                continue
            # scikit-learn gets the same objects, and in place of Columns the Series that pandas would have read.
            predicted, expected = map(pd.Series if way == "Column" else wrap, sides)
            reach = {"Column": aim, "array": 15}.get(way, 0.8) if row_count >= MILLION else 0.8
            yield job_for(kind, row_count)(
                f"F2, {kind} {way}",
                size,
                partial(Scores.f2_score, *map(wrap, sides), positive),
                {"scikit-learn": partial(sk.fbeta_score, expected, predicted, beta=2, pos_label=positive)},
                reach={"scikit-learn": reach},
            )


def drop_ins(row_count, size):
    """Time `safeds_lite.sklearn.metrics` beside the functions that it stands in for."""
    scores, predicted, expected = rare_class(row_count)
    numbers, objects = (expected, predicted), as_text(expected, predicted)
    cases = [(name, "integers", numbers, {}, 15) for name in ("f1_score", "accuracy_score", "confusion_matrix")]
    cases += [
        ("classification_report", "integers", numbers, {}, 15),
        ("f1_score", "text objects", objects, {"pos_label": "fraud"}, 50),
        ("f1_score", "numpy text", [side.astype(str) for side in objects], {"pos_label": "fraud"}, 50),
        ("accuracy_score", "pandas text", list(map(pd.Series, objects)), {}, 50),
        ("roc_auc_score", "integers", (expected, scores), {}, 4),
        ("average_precision_score", "integers", (expected, scores), {}, 4),
    ]
    for name, kind, arguments, options, aim in cases:
        ours, theirs = (partial(getattr(module, name), *arguments, **options) for module in (drop_in, sk))
        same = operator.eq if name == "classification_report" else close
        reach = {"scikit-learn": aim if row_count >= MILLION else 0.9}
        yield job_for(kind, row_count)(
            f"sklearn.metrics.{name}, {kind}", size, ours, {"scikit-learn": theirs}, same, reach
        )


def best_f2(scores, expected):
    precision, recall, _ = sk.precision_recall_curve(expected, scores)
    return np.max(5 * precision * recall / np.maximum(4 * precision + recall, 1e-300))


def other_scores(row_count, size):
    scores, predicted, expected = rare_class(row_count)
    is_large = row_count >= MILLION
    for name, theirs, answers, aim in [
        ("accuracy", sk.accuracy_score, predicted, 0.8),
        ("precision", sk.precision_score, predicted, 0.8),
        ("balanced_accuracy", sk.balanced_accuracy_score, predicted, 0.8),
        ("matthews_correlation", sk.matthews_corrcoef, predicted, 0.8),
        ("cohen_kappa", sk.cohen_kappa_score, predicted, 0.8),
        ("confusion_matrix", sk.confusion_matrix, predicted, 0.8),
        ("roc_auc", sk.roc_auc_score, scores, 4),
        ("average_precision", sk.average_precision_score, scores, 0.8),
        ("log_loss", sk.log_loss, scores, 0.8),
    ]:
        ours = partial(getattr(Scores, name), *columns(answers, expected))
        yield Job(
            name,
            size,
            ours,
            {"scikit-learn": partial(theirs, expected, answers)},
            reach={"scikit-learn": aim if is_large else 0.8},
        )
    yield Job(
        "roc_curve",
        size,
        partial(Scores.roc_curve, *columns(scores, expected)),
        {"scikit-learn": partial(sk.roc_curve, expected, scores, drop_intermediate=False)},
        lambda ours, theirs: close(ours["true_positive_rate"].to_numpy(), theirs[1]),
    )
    yield Job(
        "best_threshold",
        size,
        partial(Scores.best_threshold, *columns(scores, expected), metric="f2"),
        {"precision_recall_curve": partial(sk.precision_recall_curve, expected, scores)},
        lambda ours, _: close(ours.score, best_f2(scores, expected)),
        {"precision_recall_curve": 8 if is_large else 0.8},
    )
    for name, theirs in [
        ("mean_absolute_error", sk.mean_absolute_error),
        ("coefficient_of_determination", sk.r2_score),
    ]:
        ours = partial(getattr(RegressionMetrics, name), *columns(scores, expected))
        yield Job(name, size, ours, {"scikit-learn": partial(theirs, expected, scores)}, reach=NO_SLOWER)


def many_classes(row_count, size, class_count):
    random = np.random.default_rng(0)
    expected = random.integers(class_count, size=row_count)
    predicted = np.where(random.random(row_count) < 0.7, expected, random.integers(class_count, size=row_count))
    return Job(
        f"per_class, {class_count:,} classes",
        size,
        partial(Scores.per_class, *columns(predicted, expected), zero_division=0),
        {
            "classification_report": partial(
                sk.classification_report, expected, predicted, output_dict=True, zero_division=0
            )
        },
        lambda ours, theirs: close(ours["f1"].to_numpy(), [theirs[str(label)]["f1-score"] for label in ours["class"]]),
        {"classification_report": 20 if class_count == 10 and row_count >= MILLION else 0.8},
    )


def rapid_f2(predicted, expected):
    return rapidstats.metrics.confusion_matrix(expected, predicted, beta=2).fbeta


def jobs(options):
    yield from f_scores(100, "100")
    # scikit-learn takes many seconds for a million texts, so two of the ways in are timed on fewer.
    yield from f_scores(50_000, "50,000", ["Series", "list"])
    yield from f_scores(MILLION, "1,000,000", ["Column", "array"])
    for row_count in (100, MILLION):
        yield from other_scores(row_count, f"{row_count:,}")
        yield from drop_ins(row_count, f"{row_count:,}")
        yield many_classes(row_count, f"{row_count:,}", 10)
    yield many_classes(MILLION, "1,000,000", 5_000)

    _, predicted, expected = rare_class(10_000_000)
    sides = columns(predicted, expected)
    # rapidstats reads polars, so it gets its data in that form, as we do in ours.
    series = [polars.Series(side) for side in (predicted, expected)]
    # Safe-DS has no F2. Its users work it out from its precision and recall.
    for beta, call in [
        (1, "Metrics.f1_score(predicted, expected, 1)"),
        (2, "5 / (1 / Metrics.precision(predicted, expected, 1) + 4 / Metrics.recall(predicted, expected, 1))"),
    ]:
        safeds = SafeDs(
            call,
            {"table": pa.table({"predicted": predicted, "expected": expected})},
            "from safeds.ml.metrics import ClassificationMetrics as Metrics; predicted, expected = table.to_columns()",
        )
        peers = {"Safe-DS": safeds} | ({"rapidstats": partial(rapid_f2, *series)} if beta == 2 else {})
        ours = partial(Scores.fbeta_score, *sides, beta=beta)
        yield Job(f"F{beta}, integer Column", "10,000,000", ours, peers, reach=dict.fromkeys(peers, 2))

    _, predicted, expected = rare_class(100_000)
    bootstrap = rapidstats.Bootstrap(iterations=2000, seed=0)
    yield Job(
        "F2 interval, 2,000 resamples",
        "100,000",
        partial(Scores.confidence_interval, *columns(predicted, expected), metric="f2"),
        {"rapidstats": lambda: bootstrap.confusion_matrix(expected, predicted, beta=2).fbeta},
        lambda ours, theirs: np.allclose([ours.low, ours.high], [theirs[0], theirs[2]], atol=0.002),
        {"rapidstats": 50},
    )
