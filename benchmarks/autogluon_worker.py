"""Fits AutoGluon without neural networks, in an environment of its own, as it needs an older pandas."""

import pickle
import sys
import time
from pathlib import Path

import pandas as pd
from autogluon.core.metrics import make_scorer
from autogluon.tabular import TabularPredictor
from sklearn.metrics import fbeta_score

folder, target, metric, positive_class = pickle.loads(sys.stdin.buffer.read())
train, test = (pd.read_csv(Path(folder, f"{part}.csv")) for part in ("train", "test"))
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
start = time.perf_counter()
predictor.fit(
    train, time_limit=40, excluded_model_types=["NN_TORCH", "FASTAI"], calibrate_decision_threshold=metric == "f2"
)
result = time.perf_counter() - start, predictor.predict(test).tolist()
Path(folder, "result").write_bytes(pickle.dumps(result))
