"""Made-up rows whose answers are saved with a model, to show on loading that it still answers the same."""

import threading
import warnings
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

import numpy as np
import pyarrow as pa

from safeds_lite.data.tabular.containers import Table
from safeds_lite.data.tabular.transformation import TableTransformer
from safeds_lite.data.tabular.typing import ColumnType
from safeds_lite.data.tabular.typing._conversion import to_floats
from safeds_lite.ml.classical import SupervisedModel
from safeds_lite.ml.classical.classification import Classifier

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
    if isinstance(saved, SupervisedModel):
        schema, common = saved.get_features_schema(), saved._fitted.common_values or {}
    else:
        schema, common = (saved._learned or {}).get("schema", {}), {}
    random = np.random.default_rng(0)
    rows = Table._from_arrays({name: _make_column(kind, common.get(name), random) for name, kind in schema.items()})
    try:
        return {"rows": rows, "answers": _answer(saved, rows)}
    except Exception:  # A user's estimator or function may refuse them in any way.
        return None


def answers_the_same(loaded: SupervisedModel | TableTransformer, probes: dict[str, Table]) -> bool:
    """Replay the rows. Numbers may differ by the rounding of another processor."""
    now, then = _answer(loaded, probes["rows"])._arrays(), probes["answers"]._arrays()
    return list(now) == list(then) and all(
        np.allclose(to_floats(now[name]), to_floats(array), rtol=1e-5, atol=1e-7, equal_nan=True)
        if ColumnType(array.type).is_float
        else now[name].equals(array)
        for name, array in then.items()
    )


def _answer(saved: SupervisedModel | TableTransformer, rows: Table) -> Table:
    with without_warnings():
        if isinstance(saved, TableTransformer):
            return saved.transform(rows)
        answers = {"predicted": saved.predict(rows).target._array}
        if isinstance(saved, Classifier) and saved._has_probabilities:
            probabilities = saved.predict_probabilities(rows)._arrays().values()
            answers |= {f"probability {index}": array for index, array in enumerate(probabilities)}
        return Table._from_arrays(answers)


def _make_column(kind: ColumnType, common: list[Any] | None, random: np.random.Generator) -> pa.Array:
    if common:
        return pa.array(common, kind._arrow).take(random.integers(len(common), size=_ROW_COUNT))
    if kind.is_float:
        return pa.array(10 ** random.uniform(-1.5, 2.5, _ROW_COUNT)).cast(kind._arrow)
    if kind.is_int or kind.is_temporal or kind == ColumnType.boolean():
        numbers = random.integers(1, 100, _ROW_COUNT) % (2 if kind == ColumnType.boolean() else 100)
        return pa.array(numbers, pa.int32() if kind == ColumnType.date() else pa.int64()).cast(kind._arrow)
    return pa.nulls(_ROW_COUNT, kind._arrow)
