"""The manual's page on extending shows the usual case. These are the others."""

import datetime as dt
import importlib
import inspect
import sys
from typing import get_type_hints

import numpy as np
import pandas as pd
import pytest
from sklearn.preprocessing import StandardScaler

import safeds_lite as sl

MODULE = """
import safeds_lite as sl
from sklearn.linear_model import RidgeClassifier

class Ridge(sl.Classifier):
    alpha: float = 1.0

    def build_estimator(self):
        return RidgeClassifier(self.alpha)

class Centered(sl.LearningStep):
    def learn(self, rows):
        return {"means": rows.features.table.to_pandas().mean()}

    def apply(self, table, learned):
        return table.to_pandas() - learned["means"]

def hits(y_true, y_pred):
    return (y_true == y_pred).mean()

def doubled(table):
    return table.to_pandas() * 2
"""
NAMES = [f"own_parts.{name}" for name in ("Centered", "Ridge", "doubled", "hits")]
MODELS = [
    kind for name in sl.__all__ if inspect.isclass(kind := getattr(sl, name)) and issubclass(kind, sl.SupervisedModel)
]


@pytest.fixture
def saved(tmp_path, monkeypatch, two_classes):
    """Gives a model of the user's own parts and its file, with their module not yet imported."""
    (tmp_path / "own_parts.py").write_text(MODULE)
    monkeypatch.syspath_prepend(tmp_path)
    own = importlib.import_module("own_parts")
    model = own.Ridge(alpha=2.0).with_preprocessing(sl.FunctionalTableTransformer(own.doubled), own.Centered())
    model = model.with_tuned_threshold(sl.ClassifierMetric.from_function(own.hits), fold_count=2).fit(two_classes)
    model.save(tmp_path / "own.model")
    del sys.modules["own_parts"]
    yield model, tmp_path / "own.model"
    sys.modules.pop("own_parts", None)


def test_nothing_is_imported_until_all_is_trusted(saved, two_classes):
    model, path = saved
    for name in NAMES:
        with pytest.raises(sl.PersistenceError, match=name):
            sl.load_model(path, trusted=set(NAMES) - {name})
        assert "own_parts" not in sys.modules
    loaded = sl.load_model(path, trusted=NAMES)
    assert (loaded.alpha, loaded.threshold) == (2, model.threshold)
    assert loaded.predict_probabilities(two_classes) == model.predict_probabilities(two_classes)


@pytest.mark.parametrize(("old", "new"), [(" - learned", " + 1 - learned"), ("class Centered", "class Renamed")])
def test_changed_code_is_noticed(saved, old, new):
    saved[1].with_name("own_parts.py").write_text(MODULE.replace(old, new) + "# Longer, so that it is compiled anew.")
    with pytest.raises(sl.PersistenceError, match="no longer"):
        sl.load_model(saved[1], trusted=NAMES)


def test_only_classes_functions_and_names_can_be_trusted(saved):
    with pytest.raises(sl.ArgumentTypeError, match="classes, functions or their names"):
        sl.load_model(saved[1], trusted=True)


LEARNED = {
    "by pair": {("a", 1): 0.5, ("b", 2): np.float32(2)},
    "series": pd.Series([1, 2], pd.MultiIndex.from_tuples([("a", 1), ("b", 2)], names=["x", None]), name="count"),
    "frame": pd.DataFrame({"low": [0.5, np.nan], "word": ["a", None]}, index=[7, 3]),
    "table": sl.Table({"a": [1, None]}),
    "others": [
        np.eye(2),
        np.array(["a", "b"]),
        dt.date(2024, 2, 29),
        float("inf"),
        None,
        StandardScaler().fit([[1], [3]]),
    ],
}


class Hoarder(sl.LearningStep):
    def learn(self, rows):
        return LEARNED

    def apply(self, table, learned):
        assert learned["by pair"] == LEARNED["by pair"]
        pd.testing.assert_series_equal(learned["series"], LEARNED["series"])
        pd.testing.assert_frame_equal(learned["frame"], LEARNED["frame"])
        return table


def test_all_that_a_step_may_learn_is_saved(amounts, reloaded):
    model = sl.LinearRegressor().with_preprocessing(Hoarder()).fit(amounts)
    loaded = reloaded(model, Hoarder)
    assert loaded == model
    assert loaded.predict(amounts) == model.predict(amounts)


def test_what_could_not_be_loaded_is_not_saved(amounts, tmp_path):
    class Local(Hoarder):
        pass

    with pytest.raises(sl.PersistenceError, match="top level"):
        sl.LinearRegressor().with_preprocessing(Local()).fit(amounts).save(tmp_path / "local.model")
    assert list(tmp_path.iterdir()) == []


@pytest.mark.parametrize("kind", MODELS, ids=lambda kind: kind.__name__)
def test_a_model_is_at_most_five_of_our_classes_deep_and_keeps_its_type(kind):
    assert len([base for base in kind.__mro__ if base.__module__.startswith("safeds_lite")]) <= 5
    copying = [
        method for name, method in inspect.getmembers(kind, inspect.isfunction) if name.startswith(("with_", "fit"))
    ]
    assert {str(get_type_hints(method)["return"]) for method in copying} == {"typing.Self"}
