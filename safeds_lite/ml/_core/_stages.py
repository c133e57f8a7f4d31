"""Answers of smaller models, read off the largest, where they are the same as if each had been fitted by itself.

Each function yields probabilities or predicted numbers, for counts in rising order.
"""

import copy
from collections.abc import Iterator
from typing import Any

import numpy as np
from numpy.typing import NDArray

from safeds_lite.data.tabular.typing._floats import Floats


def respond(estimator: Any, X: Floats) -> Floats:
    """Give a classifier's probabilities or a regressor's predictions."""
    response: Floats = estimator.predict_proba(X) if hasattr(estimator, "classes_") else estimator.predict(X)
    return response


def of_boosting(estimator: Any, X: Floats, y: NDArray[Any], counts: list[int]) -> Iterator[Floats]:
    """Boosting adds one learner after the other, and may stop early once it fits perfectly."""
    stages = estimator.staged_predict_proba(X) if hasattr(estimator, "classes_") else estimator.staged_predict(X)
    waiting = list(counts)
    for count, response in enumerate(stages, start=1):
        if count in waiting:
            waiting.remove(count)
            yield response.copy()
    yield from (response for _ in waiting)


def of_forest(estimator: Any, X: Floats, y: NDArray[Any], counts: list[int]) -> Iterator[Floats]:
    """A forest draws the seeds of its trees one after the other, so a smaller one is its first trees."""
    X = X.astype(np.float32, copy=False)
    total: Any = 0
    for count, tree in enumerate(estimator.estimators_, start=1):
        total = total + (tree.predict_proba if hasattr(tree, "classes_") else tree.predict)(X, check_input=False)
        if count in counts:
            yield total / count


def of_neighbors(estimator: Any, X: Floats, y: NDArray[Any], counts: list[int]) -> Iterator[Floats]:
    """The nearest few are the first of the nearest many, except where a tie leaves open which is the last."""
    distances, neighbors = estimator.kneighbors(X, min(counts[-1] + 1, len(y)))
    targets = y[:, None] == estimator.classes_ if hasattr(estimator, "classes_") else y
    for count in counts:
        response = targets[neighbors[:, :count]].mean(axis=1)
        is_tied = np.isclose(distances[:, count - 1 : count], distances[:, count : count + 1]).any(axis=1)
        if is_tied.any():
            response[is_tied] = respond(copy.copy(estimator).set_params(n_neighbors=count), X[is_tied])
        yield response
