"""Calibration, intervals, requests and reports, beside scikit-learn and MAPIE."""

from functools import partial

import numpy as np
from harness import Job, close
from mapie.regression import CrossConformalRegressor
from sklearn import calibration, metrics, model_selection
from suites.models import make_frame

import safeds_lite as sl


def calibrating(model, row_count):
    X, y = make_frame(row_count + 20_000)
    train, test = slice(row_count), slice(row_count, None)
    theirs = calibration.CalibratedClassifierCV(model.to_sklearn())

    def is_as_good(ours, theirs):
        shares = ours.predict_probabilities(X[test]).to_numpy(), theirs.predict_proba(X[test])
        return metrics.log_loss(y[test], shares[0]) < 1.02 * metrics.log_loss(y[test], shares[1])

    return Job(
        f"with_calibration, {type(model).__name__}, log loss within 2%",
        f"{row_count:,} x 20",
        partial(model.with_calibration().fit, sl.TabularDataset.from_arrays(X[train], y[train])),
        {"CalibratedClassifierCV": partial(theirs.fit, X[train], y[train])},
        is_as_good,
        {"CalibratedClassifierCV": 1.5},
    )


def intervals():
    X, _ = make_frame(25_000)
    y = np.exp(X["x0"] / 4 + np.random.default_rng(0).normal(scale=0.2, size=len(X)))
    model, dataset = (
        sl.GradientBoostingRegressor(tree_count=50),
        sl.TabularDataset.from_arrays(X[:20_000], y[:20_000].rename("y")),
    )

    def mapie():
        folds = model_selection.KFold(5, shuffle=True, random_state=0)
        fitted = CrossConformalRegressor(model.to_sklearn(), cv=folds).fit_conformalize(X[:20_000], y[:20_000])
        return fitted.predict_interval(X[20_000:])[1][:, :, 0]

    return Job(
        "with_intervals, fit and predict, no wider",
        "20,000 x 20",
        lambda: model.with_intervals().fit(dataset).predict_intervals(X[20_000:]).to_numpy(),
        {"MAPIE": mapie},
        lambda ours, theirs: (
            np.diff(ours).mean() <= np.diff(theirs).mean() and y[20_000:].between(*ours.T).mean() > 0.87
        ),
        {"MAPIE": 2},
    )


def jobs(options):
    balanced = {"class_weight": "balanced"}
    for row_count in 2_000, 100_000:
        yield calibrating(sl.LogisticClassifier(**balanced), row_count)
        yield calibrating(sl.GradientBoostingClassifier(tree_count=30, max_leaf_count=4), row_count)
    X, y = make_frame(20_000)
    dataset, tuned = (
        sl.TabularDataset.from_arrays(X, y),
        sl.GradientBoostingClassifier(tree_count=30).with_tuned_threshold("f2"),
    )
    yield Job(
        "with_calibration beside a tuned threshold",
        "20,000 x 20",
        partial(tuned.with_calibration().fit, dataset),
        {"without it": partial(tuned.fit, dataset)},
        lambda ours, theirs: abs(ours.f2_score(dataset) - theirs.f2_score(dataset)) < 0.01,
        {"without it": 0.9},
    )
    yield intervals()
    models = {
        "line": sl.LogisticClassifier().fit(dataset),
        "trees": sl.GradientBoostingClassifier(tree_count=30).fit(dataset),
    }
    natives = [model.to_sklearn() for model in models.values()]

    def by_hand():
        """Only 100 resamples, where we take 2,000."""
        answers, truth, random = [each.predict(X) for each in natives], y.to_numpy(), np.random.default_rng(0)
        draws = [np.arange(len(y)), *random.integers(len(y), size=(100, len(y)))]
        return np.array([[metrics.fbeta_score(truth[rows], each[rows], beta=2) for each in answers] for rows in draws])

    yield Job(
        "evaluate_models, with paired intervals",
        "20,000 x 20",
        partial(sl.evaluate_models, dataset, models, metric="f2"),
        {"by hand": by_hand},
        lambda ours, theirs: close(sorted(ours.table["f2"]), sorted(theirs[0])),
        {"by hand": 2},
    )
