"""Runs, and is type-checked, against the installed wheel without any extra."""

from collections.abc import Callable
from typing import TYPE_CHECKING, assert_type

from safeds_lite import (
    AutoPreprocessor,
    Choice,
    Classifier,
    Column,
    Leaderboard,
    LinearRegressor,
    MissingDependencyError,
    Prediction,
    RandomForestClassifier,
    Regressor,
    SmoteOversampler,
    Table,
    compare_models,
    load_model,
)

table = Table({"x": [index**0.5 for index in range(80)], "y": [index % 7 * 10 < index - 10 for index in range(80)]})
dataset = table.to_tabular_dataset("y")
assert "roc_auc" in repr(assert_type(compare_models(dataset, metric="f2").best, Classifier).evaluate(dataset))

forest = assert_type(RandomForestClassifier(tree_count=5).with_threshold(0.3).fit(dataset), RandomForestClassifier)
assert_type(assert_type(forest.predict(table), Prediction)["y"], Column)

searched = RandomForestClassifier(tree_count=Choice(2, 3)).fit_by_exhaustive_search(dataset, "f2")
changed = searched.with_hyperparameters(max_depth=2).with_preprocessing(AutoPreprocessor()).with_tuned_threshold("f2")
assert_type(changed, RandomForestClassifier)
assert_type(compare_models(dataset, [changed], metric="f2"), Leaderboard[RandomForestClassifier])
if TYPE_CHECKING:
    assert_type(compare_models(dataset, metric="rmse").best, Regressor)
    assert_type(LinearRegressor().with_hyperparameters().with_preprocessing(AutoPreprocessor()), LinearRegressor)
    assert_type(load_model("forest.model"), Classifier | Regressor)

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
