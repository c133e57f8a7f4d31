"""Turns models and transformers into JSON and a few binary parts, and back.

Every name written here belongs to the file format and must never change.
"""

import datetime as dt
import io
import math
from collections.abc import Callable, Iterable
from typing import Any

import numpy as np
import pandas as pd
import pyarrow as pa

from safeds_lite._choice import Choice, open_parts
from safeds_lite._estimators import unfitted_copy
from safeds_lite._immutable import Immutable
from safeds_lite.data.tabular.containers import Table
from safeds_lite.data.tabular.typing import ColumnType, Schema
from safeds_lite.data.tabular.typing._arrow import (
    frame_to_arrow,
    from_arrow,
    from_arrow_schema,
    to_arrow,
    to_arrow_schema,
)
from safeds_lite.data.tabular.typing._column_type import arrow_type_of, from_arrow_type
from safeds_lite.ml.metrics._function_scores import FunctionScore
from safeds_lite.ml.metrics._metric import ClassifierMetric, definition_of
from safeds_lite.ml.persistence._objects import class_name, put_together, take_apart
from safeds_lite.ml.persistence._trust import dump_foreign, load_foreign

# The names of a million hashed words would overfill the manifest.
_MOST_TEXTS_IN_JSON = 10_000


class Writer:
    """Describes a value as JSON. What JSON cannot hold goes into `parts`, under the name that the JSON gives."""

    def __init__(self) -> None:
        self.parts: dict[str, bytes] = {}
        self.own_classes: set[str] = set()

    def describe(self, value: object) -> object:
        """Give plain values and lists as they are, and anything else as an object with one key that says its kind."""
        match value:
            case np.generic():
                return self.describe(value.item())
            case float() if not math.isfinite(value):
                return {"float": str(value)}
            case None | bool() | int() | float() | str():
                return value
            case list() | tuple() if len(value) > _MOST_TEXTS_IN_JSON and all(type(item) is str for item in value):
                return {"texts": self._add_table({"values": pa.array(value, pa.large_string())})}
            case list() | tuple():
                return [self.describe(item) for item in value]
            case dict():
                return {"dictionary": self.describe(list(value.items()))}
            case Choice():
                return {"choice": self.describe(list(value))}
            case ClassifierMetric() if isinstance(score := definition_of(value), FunctionScore):
                options = {"greater_is_better": score.greater_is_better, "needs_scores": score.reads_scores}
                return {"function_metric": self.describe({"function": score.function, "name": score.name, **options})}
            case ClassifierMetric():
                return {"metric": value.name}
            case Immutable():
                return {"object": self._describe_object(value)}
            case np.ndarray() if value.dtype != object:
                return {"numbers": self._add("npy", lambda file: np.save(file, value, allow_pickle=False))}
            case Table():
                return {"table": self._add_table(frame_to_arrow(value.to_pandas()))}
            case Schema():
                return {"schema": self._add_table(to_arrow_schema(value).empty_table())}
            case ColumnType():
                return {"type": self._add_table({"values": pa.nulls(0, arrow_type_of(value))})}
            case pd.Series() if value.index.equals(pd.RangeIndex(len(value))):
                return {"array": self._add_table({"values": to_arrow(value)})}
            case pd.Series():
                return {"series": [self.describe(value.name), self.describe(value.to_frame("values"))]}
            case pd.DataFrame():
                return {"frame": self._add_table(pa.Table.from_pandas(value))}
            case dt.date() | dt.time() | dt.timedelta() | bytes():
                return {"value": self._add_table({"values": pa.array([value])})}
        if choices := open_parts(value):
            return {
                "open_estimator": self.describe([unfitted_copy(value).set_params(**dict.fromkeys(choices)), choices])
            }
        return {"foreign": self._add("skops", lambda file: file.write(dump_foreign(value)))}

    def _describe_object(self, value: Immutable) -> dict[str, object]:
        name = class_name(value)
        if "." in name:
            self.own_classes.add(name)
        return {"class": name, **{key: self.describe(part) for key, part in take_apart(value).items()}}

    def _add_table(self, arrays: pa.Table | dict[str, pa.Array]) -> str:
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

    def __init__(self, read_part: Callable[[str], bytes], trusted: Iterable[str], format_version: int) -> None:
        self._read_part, self._trusted, self._format_version = read_part, list(trusted), format_version

    def build(self, description: Any) -> Any:
        """Build a value."""
        if isinstance(description, list):
            return [self.build(item) for item in description]
        if not isinstance(description, dict):
            return description
        [(kind, content)] = description.items()
        builders: dict[str, Callable[[], object]] = {
            "float": lambda: float(content),
            "dictionary": lambda: {_as_key(key): value for key, value in self.build(content)},
            "choice": lambda: Choice(*self.build(content)),
            "metric": lambda: ClassifierMetric(content),
            "function_metric": lambda: ClassifierMetric.from_function(**self.build(content)),
            "open_estimator": lambda: self._build_open_estimator(content),
            "object": lambda: self._build_object(content),
            "numbers": lambda: np.load(io.BytesIO(self._read_part(content)), allow_pickle=False),
            "table": lambda: Table.from_arrow(self._table(content)),
            "schema": lambda: from_arrow_schema(self._table(content).schema),
            "type": lambda: from_arrow_type(self._table(content)["values"].type),
            "array": lambda: from_arrow(self._table(content)["values"]),
            "series": lambda: self.build(content[1])["values"].rename(_as_key(self.build(content[0]))),
            "frame": lambda: self._table(content).to_pandas(),
            "texts": lambda: self._table(content)["values"].to_pylist(),
            "value": lambda: self._table(content)["values"][0].as_py(),
            "foreign": lambda: load_foreign(self._read_part(content), self._trusted),
        }
        return builders[kind]()

    def _build_object(self, description: dict[str, Any]) -> Immutable:
        parts = {key: self.build(part) for key, part in description.items()}
        return put_together(parts["class"], parts, self._trusted, self._format_version)

    def _build_open_estimator(self, description: Any) -> object:
        estimator, choices = self.build(description)
        return estimator.set_params(**choices)

    def _table(self, name: str) -> pa.Table:
        table = pa.ipc.open_stream(self._read_part(name)).read_all()
        table.validate(full=True)
        return table


def _as_key(value: object) -> object:
    """A tuple is written as a list."""
    return tuple(map(_as_key, value)) if isinstance(value, list) else value
