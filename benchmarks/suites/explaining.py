"""Explanations and importance, beside shap's general explainer and scikit-learn's permutation importance."""

import warnings
from functools import partial

import numpy as np
import pandas as pd
import shap
from harness import Job, JobOfSlowPeers
from sklearn import inspection

import safeds_lite as sl


def make_claims(row_count):
    """Six numbers and 24 categories, of which a few matter, and two only together."""
    random = np.random.default_rng(0)
    numbers, codes = random.normal(size=(row_count, 6)), random.geometric(0.5, (row_count, 24)).clip(max=8)
    risk = numbers[:, 0] + (codes[:, 0] == 1) + 2 * (codes[:, 1] > 1) * (numbers[:, 1] > 0)
    texts = pd.DataFrame(codes).astype(str).radd("kind ").add_prefix("c")
    return pd.DataFrame(numbers).add_prefix("x").join(texts), risk + random.logistic(size=row_count) > 4


def explain(X, y, row_count):
    """Both get the same 100 background rows. shap takes only numbers, so its function decodes the categories."""
    best = sl.compare_models(sl.TabularDataset.from_arrays(X, y), metric="f2").best
    values = {name: X[name].factorize()[1] for name in X.select_dtypes("str")}
    encoded = X.assign(**{name: each.get_indexer(X[name]) for name, each in values.items()}).to_numpy(float)

    def probability(matrix):
        frame = pd.DataFrame(matrix, columns=X.columns)
        frame = frame.assign(**{name: each.take(frame[name].astype(int)) for name, each in values.items()})
        return best.predict_probabilities(frame).to_numpy()[:, -1]

    def is_near(ours, theirs):
        matrix = ours.to_pandas().pivot(index="row", columns="column", values="contribution")[X.columns].to_numpy()
        return np.linalg.norm(matrix - theirs.values) < 0.15 * np.linalg.norm(matrix)

    return Job(
        "explain, the leaderboard's best",
        f"{row_count} x {X.shape[1]}",
        partial(best.explain, X[:row_count], top=None, background=X[-100:]),
        {
            "shap.Explainer": partial(
                shap.Explainer(probability, encoded[-100:], seed=0), encoded[:row_count], silent=True
            )
        },
        is_near,
        {"shap.Explainer": 5},
    )


def importance(name, model, metric, row_count=500):
    random = np.random.default_rng(0)
    X = pd.DataFrame(random.normal(size=(row_count, 2_000))).add_prefix("x")
    y = 5 * X["x0"] + 3 * X["x1"] + random.normal(size=row_count)
    y = y if metric == "r2" else (y > 0).astype(int)
    rows = sl.TabularDataset.from_arrays(X, y)
    fitted = model.fit(rows)

    def theirs(n_jobs):
        with warnings.catch_warnings(action="ignore"):  # Of the column names, which a matrix lacks.
            return inspection.permutation_importance(
                estimator, data, y.to_numpy(), scoring=metric, n_repeats=1, n_jobs=n_jobs
            )

    estimator, data = fitted.to_sklearn(), X.to_numpy()
    peers = {"permutation_importance": partial(theirs, 1), "that on all cores": partial(theirs, -1)}
    return JobOfSlowPeers(
        f"feature_importance, {name}",
        f"{row_count:,} x 2,000",
        partial(fitted.feature_importance, rows, metric=metric, repeat_count=1),
        peers,
        lambda ours, theirs: ours["feature"][0] == X.columns[theirs.importances_mean.argmax()] == "x0",
        dict.fromkeys(peers, 2),
    )


def jobs(options):
    yield explain(*make_claims(10_000), 10)
    yield importance("linear", sl.LinearRegressor(), "r2")
    yield importance("logistic", sl.LogisticClassifier(), "f1")
    yield importance("boosting", sl.GradientBoostingClassifier(tree_count=20), "roc_auc")
    yield importance("forest", sl.RandomForestRegressor(tree_count=10, max_depth=3), "r2")
