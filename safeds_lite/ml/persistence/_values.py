"""Turns models and transformers into JSON and a few binary parts, and back.

Every name written here belongs to the file format and must never change. Nothing in a file chooses what is imported:
classes come from a fixed list, and estimators pass skops' check against another.
"""

import datetime as dt
import io
import math
from collections.abc import Callable, Iterable
from typing import Any

import numpy as np
import pandas as pd
import pyarrow as pa

from safeds_lite._immutable import Immutable
from safeds_lite._validation import quote
from safeds_lite.data.labeled import resampling
from safeds_lite.data.tabular import transformation
from safeds_lite.data.tabular.containers import Table
from safeds_lite.data.tabular.transformation import SimpleImputer, TableTransformer
from safeds_lite.data.tabular.typing import ColumnType, Schema
from safeds_lite.data.tabular.typing._arrow import from_arrow, to_arrow
from safeds_lite.exceptions import PersistenceError
from safeds_lite.ml.classical import SupervisedModel, classification, regression
from safeds_lite.ml.classical._learner import Fit
from safeds_lite.ml.classical._preparation import Preparation
from safeds_lite.ml.classical.classification import SupportVectorClassifier
from safeds_lite.ml.classical.regression import LinearRegressor
from safeds_lite.ml.hyperparameters import Choice
from safeds_lite.ml.metrics import ClassifierMetric
from safeds_lite.ml.metrics._thresholds import ThresholdGoal
from safeds_lite.ml.persistence._trust import dump_foreign, load_foreign

_CLASSES: dict[str, type[Immutable]] = {
    **{
        name: kind
        for module in (transformation, resampling, classification, regression)
        for name in module.__all__
        if issubclass(kind := getattr(module, name), Immutable)
    },
    "Kernel": SupportVectorClassifier.Kernel,
    "Penalty": LinearRegressor.Penalty,
    "Strategy": SimpleImputer.Strategy,
    "TunedThreshold": ThresholdGoal,
}
_NAMES = {kind: name for name, kind in _CLASSES.items()}


class Writer:
    """Describes a value as JSON. What JSON cannot hold goes into `parts`, under the name that the JSON gives."""

    def __init__(self) -> None:
        self.parts: dict[str, bytes] = {}

    def describe(self, value: Any) -> Any:
        """Give plain values and lists as they are, and anything else as an object with one key that says its kind."""
        match value:
            case np.generic():
                return self.describe(value.item())
            case float() if not math.isfinite(value):
                return {"float": str(value)}
            case None | bool() | int() | float() | str():
                return value
            case list() | tuple():
                return [self.describe(item) for item in value]
            case dict():
                return {"dictionary": self.describe(list(value.items()))}
            case Choice():
                return {"choice": self.describe(list(value))}
            case ClassifierMetric():
                return {"metric": value.name}
            case Immutable():
                return {"object": self._describe_object(value)}
            case np.ndarray():
                return {"numbers": self._add("npy", lambda file: np.save(file, value, allow_pickle=False))}
            case Table():
                return {"table": self._add_table(value._arrays())}
            case Schema():
                return {"schema": self._add_table({name: pa.nulls(0, kind._arrow) for name, kind in value.items()})}
            case ColumnType():
                return {"type": self._add_table({"values": pa.nulls(0, value._arrow)})}
            case pd.Series():
                return {"array": self._add_table({"values": to_arrow(value)})}
            case dt.date() | dt.time() | dt.timedelta() | bytes():
                return {"value": self._add_table({"values": pa.array([value])})}
        return {"foreign": self._add("skops", lambda file: file.write(dump_foreign(value)))}

    def _describe_object(self, value: Immutable) -> dict[str, Any]:
        if type(value) not in _NAMES:
            raise PersistenceError(f"{type(value).__name__} is a class of your own, which cannot be saved. Use pickle.")
        description: dict[str, Any] = {"hyperparameters": value._hyperparameters()}
        if isinstance(value, TableTransformer):
            description["learned"] = value._learned
        if isinstance(value, SupervisedModel):
            description |= {
                "steps": value.steps,
                "threshold": value._threshold,
                "fit": value._fit and _flatten(value._fit),
            }
        return {"class": _NAMES[type(value)], **{key: self.describe(part) for key, part in description.items()}}

    def _add_table(self, arrays: dict[str, Any]) -> str:
        def write(file: io.BytesIO) -> None:
            table = pa.table(arrays)
            with pa.ipc.new_stream(file, table.schema) as stream:
                stream.write_table(table)

        return self._add("arrow", write)

    def _add(self, extension: str, write: Callable[[io.BytesIO], object]) -> str:
        file = io.BytesIO()
        write(file)
        name = f"{len(self.parts)}.{extension}"
        self.parts[name] = file.getvalue()
        return name


class Reader:
    """Builds the value that a `Writer` described."""

    def __init__(self, read_part: Callable[[str], bytes], trusted: Iterable[str]) -> None:
        self._read_part, self._trusted = read_part, list(trusted)

    def build(self, description: Any) -> Any:
        """Build a value."""
        if isinstance(description, list):
            return [self.build(item) for item in description]
        if not isinstance(description, dict):
            return description
        [(kind, content)] = description.items()
        builders: dict[str, Callable[[], Any]] = {
            "float": lambda: float(content),
            "dictionary": lambda: dict(self.build(content)),
            "choice": lambda: Choice(*self.build(content)),
            "metric": lambda: ClassifierMetric(content),
            "object": lambda: self._build_object(content),
            "numbers": lambda: np.load(io.BytesIO(self._read_part(content)), allow_pickle=False),
            "table": lambda: Table.from_arrow(self._table(content)),
            "schema": lambda: Schema({field.name: ColumnType(field.type) for field in self._table(content).schema}),
            "type": lambda: ColumnType(self._table(content)["values"].type),
            "array": lambda: from_arrow(self._table(content)["values"]),
            "value": lambda: self._table(content)["values"][0].as_py(),
            "foreign": lambda: load_foreign(self._read_part(content), self._trusted),
        }
        return builders[kind]()

    def _build_object(self, description: dict[str, Any]) -> Immutable:
        if description["class"] not in _CLASSES:
            raise PersistenceError(f"The file holds a {quote(description['class'])}. Upgrade safeds_lite to load it.")
        parts = {key: self.build(part) for key, part in description.items()}
        built = _CLASSES[parts["class"]](**parts["hyperparameters"])
        if isinstance(built, ThresholdGoal) and built.constraints and "confidence" not in parts["hyperparameters"]:
            return built._with(confidence=None)
        if isinstance(built, TableTransformer):
            return built._with(_learned=parts["learned"])
        if isinstance(built, SupervisedModel):
            steps = tuple(parts["steps"])
            fit = parts["fit"] and _unflatten(parts["fit"], steps)
            return built.with_preprocessing(*steps)._with(_threshold=parts["threshold"], _fit=fit)
        return built

    def _table(self, name: str) -> pa.Table:
        table = pa.ipc.open_stream(self._read_part(name)).read_all()
        table.validate(full=True)
        return table


def _flatten(fit: Fit) -> dict[str, Any]:
    preparation = fit.preparation
    return {
        "features": preparation.schema,
        "prepared_features": preparation.input_schema,
        "target_name": preparation.target_name,
        "target_type": preparation.target_type,
        "weight_name": preparation.weight_name,
        "group_name": preparation.group_name,
        "classes": preparation.classes,
        "positive_class": preparation.positive_class,
        "estimator": fit.estimator,
        "tuned_threshold": fit.tuned_threshold,
        "search_results": fit.search_results,
        "common_values": fit.common_values,
    }


def _unflatten(saved: dict[str, Any], steps: tuple[Any, ...]) -> Fit:
    preparation = Preparation(
        schema=saved["features"],
        steps=steps,
        input_schema=saved["prepared_features"],
        target_name=saved["target_name"],
        target_type=saved["target_type"],
        weight_name=saved["weight_name"],
        group_name=saved["group_name"],
        classes=saved["classes"],
        positive_class=saved["positive_class"],
    )
    return Fit(
        preparation, saved["estimator"], saved["tuned_threshold"], saved["search_results"], saved["common_values"]
    )
