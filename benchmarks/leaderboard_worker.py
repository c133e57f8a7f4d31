"""Fits one side on CSV files in a process of its own. AutoGluon needs that, as it holds an older pandas."""

import pickle
import sys
import time
from pathlib import Path

import pandas as pd


def ours():
    import safeds_lite as sl

    compare_models = sl.compare_models
    start = time.perf_counter()
    dataset = sl.TabularDataset(train, target, positive_class=positive_class)
    best = compare_models(dataset, metric=metric).best
    return time.perf_counter() - start, best.predict(test).target.to_list()


def autogluon():
    from autogluon.core.metrics import make_scorer
    from autogluon.tabular import TabularPredictor
    from sklearn.metrics import fbeta_score

    options = {
        "f2": {
            "problem_type": "binary",
            "positive_class": positive_class,
            "eval_metric": make_scorer("f2", fbeta_score, beta=2, needs_class=True),
        },
        "f2_macro": {
            "problem_type": "multiclass",
            "sample_weight": "balance_weight",
            "eval_metric": make_scorer("f2_macro", fbeta_score, beta=2, average="macro", needs_class=True),
        },
        "r2": {"problem_type": "regression", "eval_metric": "r2"},
    }[metric]
    predictor = TabularPredictor(target, path=str(Path(folder, "models")), verbosity=0, **options)
    start, networks = time.perf_counter(), ["NN_TORCH", "FASTAI"]
    predictor.fit(train, time_limit=seconds, excluded_model_types=networks, calibrate_decision_threshold=metric == "f2")
    return time.perf_counter() - start, predictor.predict(test).tolist()


if __name__ == "__main__":
    side, folder = sys.argv[1:]
    target, metric, positive_class, seconds = pickle.loads(Path(folder, "request").read_bytes())
    train, test = (pd.read_csv(Path(folder, f"{part}.csv")) for part in ("train", "test"))
    Path(folder, "result").write_bytes(pickle.dumps({"ours": ours, "autogluon": autogluon}[side]()))
