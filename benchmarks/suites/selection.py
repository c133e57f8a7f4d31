"""Threshold tuning, search and comparison, beside scikit-learn's tools on all cores."""

from functools import partial

import numpy as np
from harness import Job, JobOfSlowPeers, close
from sklearn import ensemble, linear_model, metrics, model_selection, neighbors
from suites.models import make_frame

import safeds_lite as sl
from safeds_lite.sklearn import AutoClassifier

F2 = metrics.make_scorer(metrics.fbeta_score, beta=2)
FOLDS = model_selection.StratifiedKFold(5, shuffle=True, random_state=0)


def search(name, model, estimator, grid, row_count, reach):
    X, y = make_frame(row_count)
    theirs = model_selection.GridSearchCV(estimator, grid, scoring=F2, cv=FOLDS, n_jobs=-1)
    return Job(
        f"Search, {name}",
        f"{row_count:,} x 20",
        partial(model.fit_by_exhaustive_search, sl.TabularDataset.from_arrays(X, y), "f2"),
        {"GridSearchCV": partial(theirs.fit, X, y)},
        lambda ours, theirs: close(sorted(ours.search_results["f2"]), sorted(theirs.cv_results_["mean_test_score"])),
        {"GridSearchCV": reach},
    )


def drop_in(row_count):
    """The peer chooses between the two kinds of model that matter here, and then tunes the winner's threshold."""
    X, y = make_frame(row_count + 20_000)
    train, test = (X[:row_count], y[:row_count]), (X[row_count:], y[row_count:])
    kinds = [linear_model.LogisticRegression(), ensemble.HistGradientBoostingClassifier(random_state=0)]

    def by_hand():
        options = {"cv": FOLDS, "n_jobs": -1}
        scores = [model_selection.cross_val_score(each, *train, scoring="roc_auc", **options).mean() for each in kinds]
        return model_selection.TunedThresholdClassifierCV(kinds[np.argmax(scores)], scoring=F2, **options).fit(*train)

    return JobOfSlowPeers(
        "AutoClassifier.fit, F2 no worse",
        f"{row_count:,} x 20",
        partial(AutoClassifier(metric="f2").fit, *train),
        {"by hand": by_hand},
        lambda ours, theirs: F2(ours, *test) > F2(theirs, *test) - 0.01,
        {"by hand": 1},
    )


def jobs(options):
    yield from map(drop_in, [2_000, 50_000])
    X, y = make_frame(20_000)
    dataset = sl.TabularDataset.from_arrays(X, y)
    tuned = model_selection.TunedThresholdClassifierCV(linear_model.LogisticRegression(), scoring=F2, cv=FOLDS)
    yield Job(
        "with_tuned_threshold, logistic",
        "20,000 x 20",
        partial(sl.LogisticClassifier().with_tuned_threshold("f2").fit, dataset),
        {"TunedThresholdClassifierCV": partial(tuned.fit, X, y)},
        lambda ours, theirs: ours.f2_score(dataset) > F2(theirs, X, y) - 0.003,
        {"TunedThresholdClassifierCV": 5},
    )
    yield Job(
        "cross_validate, logistic",
        "20,000 x 20",
        partial(sl.cross_validate, sl.LogisticClassifier(), dataset, metrics="f2"),
        {
            "cross_val_score": partial(
                model_selection.cross_val_score, linear_model.LogisticRegression(), X, y, scoring=F2, cv=FOLDS
            )
        },
        lambda ours, theirs: close(ours.scores["f2"].to_numpy(), theirs),
    )
    counts, rates = [50, 100, 150, 200, 250], [0.05, 0.1]
    boosting = sl.GradientBoostingClassifier(tree_count=sl.Choice(*counts), learning_rate=sl.Choice(*rates))
    estimator = ensemble.HistGradientBoostingClassifier(l2_regularization=1, early_stopping=False, random_state=0)
    yield search(
        "5 tree counts by 2 rates", boosting, estimator, {"max_iter": counts, "learning_rate": rates}, 5_000, 2.5
    )
    counts = [10, 20, 30, 40, 50]
    forest = sl.RandomForestClassifier(tree_count=sl.Choice(*counts))
    yield search(
        "5 forest sizes", forest, ensemble.RandomForestClassifier(random_state=0), {"n_estimators": counts}, 3_000, 2
    )
    counts = [1, 3, 5, 9, 15]
    nearest = sl.KNearestNeighborsClassifier(sl.Choice(*counts))
    yield search("5 neighbour counts", nearest, neighbors.KNeighborsClassifier(), {"n_neighbors": counts}, 20_000, 2)
