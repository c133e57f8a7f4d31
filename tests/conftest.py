import numpy as np
import pytest

from safeds_lite import Table


@pytest.fixture(scope="session")
def loans():
    """Text, gaps, a boolean, an extra, and a rare positive class that sorts first."""
    random = np.random.default_rng(0)
    row_count = 400
    income = random.normal(50, 15, row_count)
    job = random.choice(["clerk", "cook", "none", "pilot"], row_count)
    risk = (40 - income) / 6 + 2 * (job == "none") + random.logistic(size=row_count) > 0.5
    table = Table(
        {
            "id": range(row_count),
            "income": np.where(random.random(row_count) < 0.05, np.nan, income),
            "job": job,
            "age": random.integers(18, 80, row_count),
            "owner": random.random(row_count) < 0.4,
            "risk": np.where(risk, "bad", "good"),
        }
    )
    return table.to_tabular_dataset("risk", positive_class="bad", extra_names="id")


def _numbers(target):
    random = np.random.default_rng(1)
    X = random.normal(size=(240, 3))
    signal = 2 * X[:, 0] - X[:, 1] + random.normal(scale=0.5, size=len(X))
    return Table({"a": X[:, 0], "b": X[:, 1], "noise": X[:, 2], "y": target(signal)})


@pytest.fixture(scope="session")
def two_classes():
    return _numbers(lambda signal: np.where(signal > 1.5, "bad", "good")).to_tabular_dataset("y", positive_class="bad")


@pytest.fixture(scope="session")
def three_classes():
    return _numbers(lambda signal: np.array(["low", "mid", "top"])[np.digitize(signal, [-1, 1])]).to_tabular_dataset(
        "y"
    )


@pytest.fixture(scope="session")
def amounts():
    return _numbers(lambda signal: signal).to_tabular_dataset("y")
