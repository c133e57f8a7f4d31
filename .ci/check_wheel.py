"""Runs, and is type-checked, against the installed wheel without any extra."""

from collections.abc import Callable
from typing import assert_type

from safeds_lite import (
    Column,
    MissingDependencyError,
    Prediction,
    RandomForestClassifier,
    SmoteOversampler,
    Table,
    compare_models,
)

table = Table({"x": [index % 17 / 2 for index in range(80)], "y": [index % 17 > 11 for index in range(80)]})
dataset = table.to_tabular_dataset("y")
assert "roc_auc" in repr(compare_models(dataset, metric="f2").best.evaluate(dataset))

forest = assert_type(RandomForestClassifier(tree_count=5).with_threshold(0.3).fit(dataset), RandomForestClassifier)
assert_type(assert_type(forest.predict(table), Prediction)["y"], Column)

needs: dict[str, Callable[[], object]] = {
    "matplotlib": lambda: table.plot.histograms(),
    "imbalanced-learn": lambda: forest.with_preprocessing(SmoteOversampler()).fit(dataset),
    "skops": lambda: forest.save("forest.model"),
}
for package, call in needs.items():
    message = "no error"
    try:
        call()
    except MissingDependencyError as error:
        message = str(error)
    assert message.endswith(f"pip install {package}"), message
print("The wheel works without extras.")
