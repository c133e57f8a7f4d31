"""Fitting and predicting, beside the same estimator called by hand on a DataFrame."""

from functools import partial

import numpy as np
import pandas as pd
import pyarrow as pa
from harness import Job, SafeDs, close
from sklearn import (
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

BY_HAND = {"by hand": 1 / 1.1}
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
    reach = BY_HAND if row_count >= 10_000 else {}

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
    )
    fitted, by_hand = model.fit(dataset), clone(estimator).fit(X, y)
    ways = {"Table": dataset.features} | ({"DataFrame": X} if name == "LogisticClassifier" else {})
    for way, rows in ways.items():
        peers = {"by hand": lambda: by_hand.predict(X)}
        yield Job(f"{name}.predict, {way}", size, partial(fitted.predict, rows), peers, same_answers, reach)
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


def jobs(options):
    for model, estimator, most_rows in MODELS:
        for row_count in sorted({100, min(most_rows, 100_000), most_rows}):
            yield from bare(model, estimator, row_count)
    yield from bare(*MODELS[0][:2], 1_000, 2_000)
    yield boosting_beside_safe_ds()
    yield from one_row()
