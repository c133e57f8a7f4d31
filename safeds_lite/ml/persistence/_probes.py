"""Made-up rows whose answers are saved with a model, to show on loading that it still answers the same."""

import threading
import warnings
from collections.abc import Iterator
from contextlib import contextmanager

import numpy as np
import pandas as pd
from scipy import sparse

from safeds_lite.data.labeled._features import Features
from safeds_lite.data.labeled._step import learned_by
from safeds_lite.data.tabular.containers import Column, Table
from safeds_lite.data.tabular.transformation import TableTransformer
from safeds_lite.data.tabular.typing import ColumnType
from safeds_lite.ml._core._made_up_rows import make_up_rows
from safeds_lite.ml._core._profile import from_floats
from safeds_lite.ml.classical import SupervisedModel
from safeds_lite.ml.classical._supervised_model import fit_of

_ROW_COUNT = 8
_FILTERS = threading.RLock()


@contextmanager
def without_warnings() -> Iterator[None]:
    """Ignore warnings. Python's filters are global, so threads take turns, or one would keep another's for good."""
    with _FILTERS, warnings.catch_warnings(action="ignore"):
        yield


def make_probes(saved: SupervisedModel | TableTransformer) -> dict[str, Table] | None:
    """Make rows and record their answers. Gives None if nothing is fitted, or if made-up rows are refused."""
    if not saved.is_fitted:
        return None
    rows = _make_rows(saved)
    try:
        return {"rows": rows, "answers": _answer(saved, rows)}
    except Exception:  # A user's estimator or function may refuse them in any way.
        return None


def answers_the_same(loaded: SupervisedModel | TableTransformer, probes: dict[str, Table]) -> bool:
    """Replay the rows. Numbers may differ by the rounding of another processor."""
    now, then = _answer(loaded, probes["rows"]), probes["answers"]
    return now.column_names == then.column_names and all(
        np.allclose(new.to_numpy().astype(float), old.to_numpy(), rtol=1e-5, atol=1e-7, equal_nan=True)
        if old.type.is_float
        else new == old
        for new, old in zip(now.to_columns(), then.to_columns(), strict=True)
    )


def _answer(saved: SupervisedModel | TableTransformer, rows: Table) -> Table:
    with without_warnings():
        if isinstance(saved, TableTransformer):
            return saved.transform(rows)
        fit, features = fit_of(saved), Features(rows)
        if names := fit.predictor.preparation.taken.sparse_names:
            # By a formula, so that the file need not hold them.
            stored = (np.arange(len(names)) + np.arange(_ROW_COUNT)[:, np.newaxis]) % 11 == 0
            features = Features(rows, sparse.csr_array(stored, dtype=float), names)
        has_probabilities = fit.target.classes is not None and fit.predictor.estimator.has_scores
        answers = Table.from_columns(fit.target.to_column(fit.predictor.answer(features)).rename("predicted"))
        if not has_probabilities:
            return answers
        probabilities = pd.DataFrame(fit.predictor.answer(features, with_scores=True).response)
        return answers.add_columns(Table.from_pandas(probabilities.add_prefix("probability ")))


def _make_rows(saved: SupervisedModel | TableTransformer) -> Table:
    if isinstance(saved, TableTransformer):
        schema = (learned_by(saved) or {}).get("schema", {})
    elif profile := fit_of(saved).profile:
        return make_up_rows(profile, _ROW_COUNT)
    else:
        schema = fit_of(saved).predictor.preparation.taken.schema
    random = np.random.default_rng(0)
    return Table.from_columns([_make_column(name, kind, random) for name, kind in schema.items()])


def _make_column(name: str, kind: ColumnType, random: np.random.Generator) -> Column:
    if kind.is_float:
        return Column(name, (10 ** random.uniform(-1.5, 2.5, _ROW_COUNT)).astype(np.float32), type=kind)
    numbers = random.integers(1, 100, _ROW_COUNT)
    if kind == ColumnType.boolean():
        return Column(name, numbers % 2 == 0)
    if kind.is_int or kind.is_temporal:
        return Column(name, from_floats(numbers.astype(float), kind), type=kind)
    return Column(name, [None] * _ROW_COUNT, type=kind)
