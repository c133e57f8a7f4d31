"""Models whose answers are known beforehand, and that record what they are shown."""

from dataclasses import dataclass, field

import joblib
import numpy as np
import pytest
from sklearn.base import BaseEstimator, ClassifierMixin

import safeds_lite as sl


@pytest.fixture(autouse=True)
def in_this_process():
    """What a spy records in a worker would be lost."""
    with joblib.parallel_config(n_jobs=1):
        yield


@dataclass
class Fit:
    """The rows of one fit, and those that it was then asked about. A row is known by its value of "p"."""

    p: np.ndarray
    y: np.ndarray
    weights: np.ndarray | None
    asked: set[float] = field(default_factory=set)

    @property
    def seen(self):
        return set(self.p)


@pytest.fixture
def fits():
    return []


@pytest.fixture
def spy(fits):
    """A classifier that gives the first class the probability in column "p", and adds each fit to `fits`."""

    class Spy(ClassifierMixin, BaseEstimator):
        def __init__(self, power=1):
            self.power = power

        def fit(self, X, y, sample_weight=None):
            self.classes_, self.number_ = np.unique(y), len(fits)
            fits.append(Fit(np.array(X["p"]), np.array(y), sample_weight))
            return self

        def predict_proba(self, X):
            fits[self.number_].asked.update(X["p"])
            p = np.asarray(X["p"]) ** self.power
            return np.column_stack([p, 1 - p])

        def predict(self, X):
            return self.classes_[self.predict_proba(X).argmax(axis=1)]

    # With a step of its own, a model gets no automatic one that would rescale "p".
    return sl.SklearnClassifier(Spy()).with_preprocessing(sl.FunctionalTableTransformer(lambda rows: rows))


@pytest.fixture(scope="session")
def risks():
    """Makes rows that are "bad" with the probability `chance(p)`. Roles are given as `weight=` and `group=`."""

    def make(row_count, *, chance=lambda p: p, weight=None, group=None):
        random = np.random.default_rng(row_count)
        p = random.uniform(0.01, 0.99, row_count)
        is_bad = random.random(row_count) < chance(p)
        roles = {"weight": weight and weight(p, is_bad), "group": group}
        roles = {role: values for role, values in roles.items() if values is not None}
        columns = {"p": p, "y": np.where(is_bad, "bad", "good"), **roles}
        dataset = sl.TabularDataset(columns, "y", positive_class="bad", **{f"{role}_name": role for role in roles})
        return dataset, p, is_bad

    return make
