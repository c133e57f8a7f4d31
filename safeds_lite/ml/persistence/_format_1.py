"""Adds to what a file of format 1 holds all that format 2 has besides, such that it answers as it did."""

import numpy as np

from safeds_lite.data.tabular.typing import ColumnType
from safeds_lite.ml._core._inputs import reads_raw_columns
from safeds_lite.ml.metrics._constraints import RATES
from safeds_lite.ml.persistence._fits import Saved


def migrate(class_name: str, parts: Saved) -> Saved:
    """Bring the parts of one object up to date."""
    hyperparameters = parts["hyperparameters"]
    if class_name == "TunedThreshold" and any(hyperparameters.get(rate) is not None for rate in RATES):
        return parts | {"hyperparameters": hyperparameters | {"confidence": None}}
    if class_name == "AutoPreprocessor" and parts["learned"]:
        return parts | {"learned": _preprocessing(parts["learned"])}
    if parts.get("fit"):
        return parts | {"fit": _fit(parts["fit"], parts["threshold"], is_foreign=class_name.startswith("Sklearn"))}
    return parts


def _fit(saved: Saved, threshold: object, *, is_foreign: bool) -> Saved:
    form: Saved = {"kind": "matrix"}
    if is_foreign:
        texts = [name for name, kind in saved["prepared_features"].items() if kind == ColumnType.string()]
        form = {"kind": "frame", "categories": dict.fromkeys([] if reads_raw_columns(saved["estimator"]) else texts)}
    return saved | {
        "time_name": None,
        "sparse_features": [],
        "prepared_sparse_features": [],
        "learner": None,
        "input": form,
        "pooling": None,
        "threshold": threshold if isinstance(threshold, float) else saved["tuned_threshold"],
        "class_weights": None,
        "leaks": [],
    }


def _preprocessing(learned: Saved) -> Saved:
    """No number had bounds, no spelling was folded, and nothing was made from the target."""
    kinds = {name: "time" if kind.is_temporal else "number" for name, kind in learned["schema"].items()}
    kinds |= dict.fromkeys(learned["categories"], "category")
    kinds |= dict.fromkeys(kinds.keys() - learned["columns"], "identifier")
    plain = {"sparse_count": 0, "means": None, "folds_case": False}
    unbounded = np.full(len(learned["fill"]), np.inf)
    return learned | {
        "kinds": kinds,
        "categories": {name: each | plain for name, each in learned["categories"].items()},
        "texts": {},
        "target_suffixes": [],
        "low": -unbounded,
        "high": unbounded,
        "knots": {},
        "sources": None,
    }
