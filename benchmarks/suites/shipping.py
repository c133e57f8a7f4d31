"""Calibration, intervals, reports and drift, beside scikit-learn, SciPy and MAPIE."""

from functools import partial

import numpy as np
from harness import Job, close
from mapie.regression import CrossConformalRegressor
from scipy import stats
from sklearn import calibration, compose, ensemble, linear_model, metrics, model_selection
from suites.models import BY_HAND, IN_ITS_MEMORY, make_frame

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


def drift(row_count, column_count):
    X, y = make_frame(2 * row_count, column_count)
    old, new = X[:row_count], X[row_count:].assign(x3=X["x3"] + 10)
    model = sl.LogisticClassifier().fit(sl.TabularDataset.from_arrays(old, y[:row_count]))
    return Job(
        "check_drift",
        f"{row_count:,} x {column_count:,}",
        partial(model.check_drift, new),
        {"ks_2samp": partial(stats.ks_2samp, old.to_numpy(), new.to_numpy(), method="asymp")},
        lambda ours, theirs: ours["column"][0] == X.columns[theirs.statistic.argmax()] == "x3",
        {"ks_2samp": 0.9},
    )


def segments(row_count):
    X, y = make_frame(row_count)
    rows = X.assign(y=y, channel=np.arange(row_count) % 5)
    dataset = sl.TabularDataset(rows, "y", extra_names="channel")
    model = sl.LogisticClassifier().fit(dataset)
    native = model.to_sklearn()

    def by_hand():
        """Only F2, and 100 resamples, where we give several scores, and take 2,000."""
        random, scores = np.random.default_rng(0), {}
        for channel, part in rows.groupby("channel"):
            truth, answers = part["y"].to_numpy(), native.predict(part[X.columns])
            draws = [np.arange(len(part)), *random.integers(len(part), size=(100, len(part)))]
            scores[channel] = [metrics.fbeta_score(truth[each], answers[each], beta=2) for each in draws]
        return scores

    return Job(
        "evaluate(by=), five segments",
        f"{row_count:,} x 20",
        lambda: model.evaluate(dataset, by="channel").by_segment,
        {"by hand": by_hand},
        lambda ours, theirs: close(ours["f2"].to_numpy(), [theirs[channel][0] for channel in ours["channel"]]),
        {"by hand": 2},
    )


def target_transform(row_count):
    X, _ = make_frame(row_count)
    y = np.exp(X["x0"] / 4).rename("y")
    theirs = compose.TransformedTargetRegressor(linear_model.LinearRegression(), func=np.log, inverse_func=np.exp)
    return Job(
        "with_target_transform, fit",
        f"{row_count:,} x 20",
        partial(sl.LinearRegressor().with_target_transform("log").fit, sl.TabularDataset.from_arrays(X, y)),
        {"by hand": partial(theirs.fit, X, y)},
        lambda ours, theirs: np.allclose(ours.predict(X).target.to_numpy(), theirs.predict(X)),
        BY_HAND,
    )


def fitted_elsewhere():
    X, y = make_frame(100_000)
    theirs = ensemble.HistGradientBoostingClassifier(max_iter=30).fit(X, y)
    ours = sl.SklearnClassifier.from_fitted(theirs, sl.TabularDataset.from_arrays(X, y))
    for rows in X[:1], X:
        yield Job(
            "from_fitted, predict",
            f"{len(rows):,} x 20",
            partial(ours.predict, rows),
            {"by hand": partial(theirs.predict, rows)},
            lambda ours, theirs: close(ours.target.to_numpy(), theirs),
            *((BY_HAND, IN_ITS_MEMORY) if len(rows) > 1 else ()),
        )


def jobs(options):
    yield from (drift(*size) for size in [(1_000, 20), (200_000, 20), (1_000, 2_000)])
    yield from map(segments, [1_000, 100_000])
    yield target_transform(200_000)
    yield from fitted_elsewhere()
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
