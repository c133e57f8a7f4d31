"""Fitting and predicting, beside the same estimator called by hand on a DataFrame."""

from functools import partial

import numpy as np
import pandas as pd
import pyarrow as pa
from harness import Job, SafeDs, close
from scipy import sparse
from sklearn import (
    calibration,
    compose,
    ensemble,
    impute,
    linear_model,
    metrics,
    naive_bayes,
    neighbors,
    pipeline,
    preprocessing,
    svm,
    tree,
)
from sklearn.base import clone
from sklearn.datasets import make_classification

import safeds_lite as sl
from safeds_lite.sklearn import AutoClassifier

BY_HAND, IN_ITS_MEMORY = {"by hand": 1 / 1.1}, {"by hand": 1.3}
# Each model, the estimator, and the most rows at which it takes seconds.
MODELS = [
    (sl.LogisticClassifier(), linear_model.LogisticRegression(), 1_000_000),
    (sl.LinearRegressor(), linear_model.LinearRegression(), 1_000_000),
    (sl.NaiveBayesClassifier(), naive_bayes.GaussianNB(), 100_000),
    (sl.DecisionTreeClassifier(max_depth=6), tree.DecisionTreeClassifier(max_depth=6, random_state=0), 100_000),
    (
        sl.RandomForestClassifier(tree_count=8, max_depth=8),
        ensemble.RandomForestClassifier(8, max_depth=8, random_state=0),
        100_000,
    ),
    (
        sl.GradientBoostingClassifier(min_sample_count_in_leaves=20),
        ensemble.HistGradientBoostingClassifier(l2_regularization=1, early_stopping=False, random_state=0),
        100_000,
    ),
    (sl.AdaBoostClassifier(max_learner_count=4), ensemble.AdaBoostClassifier(n_estimators=4, random_state=0), 100_000),
    (sl.KNearestNeighborsClassifier(5), neighbors.KNeighborsClassifier(5), 20_000),
    # Ours weighs a rare class by default, so both are told to.
    (sl.SupportVectorClassifier(class_weight="balanced"), svm.SVC(class_weight="balanced"), 10_000),
]


def make_frame(row_count, column_count=20):
    X, y = make_classification(row_count, column_count, n_informative=8, n_redundant=0, weights=[0.9], random_state=0)
    return pd.DataFrame(X).add_prefix("x"), pd.Series(y, name="y")


def bare(model, estimator, row_count, column_count=20):
    X, y = make_frame(row_count, column_count)
    dataset = sl.TabularDataset.from_arrays(X, y)
    name, size = type(model).__name__, f"{row_count:,} x {column_count:,}"
    reach, room = (BY_HAND, IN_ITS_MEMORY) if row_count >= 10_000 else ({}, {})

    def same_answers(ours, theirs):
        return np.allclose(ours.target.to_numpy(), theirs, atol=1e-8)

    def same_model(ours, theirs):
        return same_answers(ours.predict(X[:1000]), theirs.predict(X[:1000]))

    yield Job(
        f"{name}.fit",
        size,
        partial(model.fit, dataset),
        {"by hand": lambda: clone(estimator).fit(X, y)},
        same_model,
        reach,
        room,
    )
    fitted, by_hand = model.fit(dataset), clone(estimator).fit(X, y)
    ways = {"Table": dataset.features} | ({"DataFrame": X} if name in ("LogisticClassifier", "LinearRegressor") else {})
    for way, rows in ways.items():
        peers = {"by hand": lambda: by_hand.predict(X)}
        yield Job(f"{name}.predict, {way}", size, partial(fitted.predict, rows), peers, same_answers, reach, room)
    if name == "LogisticClassifier":
        peers = {"by hand": lambda: metrics.fbeta_score(y, by_hand.predict(X), beta=2)}
        yield Job(f"{name}.f2_score", size, lambda: fitted.f2_score(dataset), peers)


def boosting_beside_safe_ds():
    X, y = make_frame(30_000)
    train, test = sl.TabularDataset.from_arrays(X, y).split_rows(2 / 3)
    tables = {"train": pa.table(train.to_table()), "test": pa.table(test.to_table())}
    setup = "from safeds.ml.classical.classification import GradientBoostingClassifier"
    call = "GradientBoostingClassifier().fit(train.to_tabular_dataset('y')).predict(test).target"
    return Job(
        "Gradient boosting, fit and predict, F2 no worse",
        "20,000 x 20",
        lambda: sl.GradientBoostingClassifier().fit(train).predict(test),
        {"Safe-DS": SafeDs(call, tables, setup)},
        lambda ours, theirs: (
            sl.ClassificationMetrics.f2_score(ours, test) >= sl.ClassificationMetrics.f2_score(theirs, test)
        ),
        {"Safe-DS": 15},
    )


def one_row():
    X, y = make_frame(5_000, 10)
    numbers, words = list(X), ["colour", "city", "plan"]
    for name in words:
        X[name] = np.random.default_rng(len(name)).choice(list("abcdef"), len(X))
    scale = pipeline.make_pipeline(impute.SimpleImputer(strategy="median"), preprocessing.StandardScaler())
    columns = compose.make_column_transformer(
        (scale, numbers), (preprocessing.OneHotEncoder(handle_unknown="ignore"), words)
    )
    theirs = pipeline.make_pipeline(columns, linear_model.LogisticRegression()).fit(X, y)
    ours = sl.LogisticClassifier().with_preprocessing(sl.AutoPreprocessor()).fit(sl.TabularDataset.from_arrays(X, y))
    row = X[:1]
    for way, rows in {"Table": sl.Table.from_pandas(row), "DataFrame": row}.items():
        yield Job(
            f"One row through a prepared model, {way}",
            "1 x 13",
            partial(ours.predict, rows),
            {"Pipeline": partial(theirs.predict, row)},
            lambda ours, theirs: close(ours.target.to_numpy(), theirs),
            {"Pipeline": 2},
        )
    request = row.to_dict("records")[0] | {"x0": 1, "x1": None}
    yield Job(
        "One row through a prepared model, dictionary, with probabilities",
        "1 x 13",
        partial(ours.predict, request, probabilities=True),
        {"Pipeline": lambda: theirs.predict_proba(pd.DataFrame([request]))},
        lambda ours, theirs: ours.target[0] == theirs.argmax(),
        {"Pipeline": 2},
    )


def sparse_fit():
    X = sparse.random_array((20_000, 50_000), density=0.001, format="csr", rng=0)
    y = X @ np.random.default_rng(0).normal(size=50_000) > 0
    return Job(
        "LogisticClassifier.fit, sparse",
        "20,000 x 50,000",
        partial(sl.LogisticClassifier().fit, sl.TabularDataset.from_arrays(X, y)),
        {"by hand": lambda: linear_model.LogisticRegression().fit(X, y)},
        lambda ours, theirs: ours.predict(X).target.to_list() == theirs.predict(X).tolist(),
        BY_HAND,
        IN_ITS_MEMORY,
    )


def weighted_boosting():
    X, y = make_frame(10_000, 10)
    theirs = ensemble.HistGradientBoostingClassifier(l2_regularization=1, early_stopping=False, class_weight="balanced")
    train, test = slice(5_000), slice(5_000, None)
    return Job(
        "GradientBoostingClassifier.fit, class weights, F2 no worse",
        "5,000 x 10",
        partial(
            sl.GradientBoostingClassifier(class_weight="balanced").fit,
            sl.TabularDataset.from_arrays(X[train], y[train]),
        ),
        {"by hand": partial(theirs.fit, X[train], y[train])},
        lambda ours, theirs: (
            ours.f2_score(X.assign(y=y)[test]) > metrics.fbeta_score(y[test], theirs.predict(X[test]), beta=2) - 0.02
        ),
        {"by hand": 2},
    )


def rare_support_vectors():
    X, y = make_frame(3_000)
    theirs = calibration.CalibratedClassifierCV(svm.SVC(class_weight="balanced"), ensemble=False)
    return Job(
        "SupportVectorClassifier.fit, a rare class, with probabilities",
        "3,000 x 20",
        partial(sl.SupportVectorClassifier().fit, sl.TabularDataset.from_arrays(X, y)),
        {"by hand": partial(theirs.fit, X, y)},
        lambda ours, theirs: (ours.predict(X).target.to_numpy() == theirs.predict(X)).mean() > 0.98,
        BY_HAND,
    )


def through_scikit_learn():
    X, y = make_frame(100_000)
    fitted = AutoClassifier(models=[sl.GradientBoostingClassifier(tree_count=30)]).fit(X[:5_000], y[:5_000])
    theirs = fitted.model_.to_sklearn()[-1]
    for way, rows in {"DataFrame": X, "array": X.to_numpy()}.items():
        ours = clone(fitted).fit(rows[:5_000], y[:5_000])
        scale = pipeline.make_pipeline(impute.SimpleImputer(strategy="median"), preprocessing.StandardScaler())
        by_hand = pipeline.make_pipeline(scale, clone(theirs)).fit(rows[:5_000], y[:5_000])
        for part in rows[:1], rows:
            yield Job(
                f"AutoClassifier.predict_proba, {way}",
                f"{len(part):,} x 20",
                partial(ours.predict_proba, part),
                {"by hand": partial(by_hand.predict_proba, part)},
                lambda ours, theirs: np.abs(ours - theirs).mean() < 0.03,
                BY_HAND,
            )


def jobs(options):
    for model, estimator, most_rows in MODELS:
        for row_count in sorted({100, min(most_rows, 100_000), most_rows}):
            yield from bare(model, estimator, row_count)
    yield from bare(*MODELS[0][:2], 1_000, 2_000)
    yield boosting_beside_safe_ds()
    yield from one_row()
    yield sparse_fit()
    yield weighted_boosting()
    yield rare_support_vectors()
    yield from through_scikit_learn()
