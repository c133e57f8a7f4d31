"""F2 on held-out rows, and time, of `compare_models` beside the best of three tuned scikit-learn models.

Each CSV file is split into four outer folds. Both sides choose a model and a threshold from three, on all cores, and
are scored on the fourth.
"""

import argparse
import time
import warnings
from pathlib import Path

import numpy as np
import pandas as pd
from sklearn import compose, ensemble, linear_model, metrics, model_selection, pipeline, preprocessing

import safeds_lite as sl

# The target is the last column and the positive class its rarest value. These columns are no features.
IDENTIFIERS = ["patch"]


def best_of_scikit_learn(X, y, positive_class):
    scorer = metrics.make_scorer(metrics.fbeta_score, beta=2, pos_label=positive_class)
    encode = (preprocessing.OneHotEncoder(handle_unknown="ignore", sparse_output=False), list(X.select_dtypes("str")))
    columns = compose.make_column_transformer(encode, remainder=preprocessing.StandardScaler())
    estimators = [
        linear_model.LogisticRegression(max_iter=1000),
        ensemble.RandomForestClassifier(random_state=0),
        ensemble.HistGradientBoostingClassifier(random_state=0),
    ]
    folds = model_selection.StratifiedKFold(5, shuffle=True, random_state=0)
    tuned = [
        model_selection.TunedThresholdClassifierCV(
            pipeline.make_pipeline(columns, estimator), scoring=scorer, cv=folds, n_jobs=-1
        ).fit(X, y)
        for estimator in estimators
    ]
    return max(tuned, key=lambda each: each.best_score_), scorer


def run_folds(path, seed):
    frame = pd.read_csv(path).drop(columns=IDENTIFIERS, errors="ignore")
    X, y = frame.iloc[:, :-1], frame.iloc[:, -1]
    positive_class = y.value_counts().idxmin()
    for seen, held_out in model_selection.StratifiedKFold(4, shuffle=True, random_state=seed).split(X, y):
        train, test = (
            sl.TabularDataset.from_arrays(X.iloc[rows], y.iloc[rows], positive_class=positive_class)
            for rows in (seen, held_out)
        )
        start = time.perf_counter()
        leaderboard = sl.compare_models(train, metric="f2")
        middle = time.perf_counter()
        theirs, scorer = best_of_scikit_learn(X.iloc[seen], y.iloc[seen], positive_class)
        end = time.perf_counter()
        scores = leaderboard.best.f2_score(test), scorer(theirs, X.iloc[held_out], y.iloc[held_out])
        yield *scores, leaderboard.table["f2"][0] - scores[0], middle - start, end - middle


def show(name, row):
    print(
        f"| {name} | {row[0]:.3f} | {row[1]:.3f} | {row[2]:+.3f} | {row[3]:.2f} s "
        f"| {row[4]:.2f} s | {row[4] / row[3]:.2f} |",
        flush=True,
    )


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("files", nargs="+", type=Path)
    parser.add_argument("--seeds", type=int, default=1, help="how many different outer splits to average over")
    options = parser.parse_args()
    warnings.simplefilter("ignore")
    print("| Data | Our F2 | Peer's F2 | Leaderboard minus held-out | Our time | Peer's time | Peer's time / ours |")
    print("|---|---|---|---|---|---|---|")
    rows = []
    for path in options.files:
        rows.append(np.mean([fold for seed in range(options.seeds) for fold in run_folds(path, seed)], axis=0))
        show(path.stem, rows[-1])
    show("Mean", np.mean(rows, axis=0))


if __name__ == "__main__":
    main()
