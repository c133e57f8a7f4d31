"""The models that `compare_models` tries when it is given none."""

from typing import Any

from safeds_lite.data.labeled._labels import encode
from safeds_lite.data.labeled.containers import TabularDataset
from safeds_lite.data.tabular.transformation import AutoPreprocessor
from safeds_lite.ml.classical import SupervisedModel
from safeds_lite.ml.classical.classification import (
    ExtraTreesClassifier,
    GradientBoostingClassifier,
    LogisticClassifier,
)
from safeds_lite.ml.classical.regression import ExtraTreesRegressor, GradientBoostingRegressor, LinearRegressor
from safeds_lite.ml.metrics import ClassifierMetric
from safeds_lite.ml.metrics._metric import Metric

_FOREST: dict[str, Any] = {"tree_count": 100, "min_sample_count_in_leaves": 2}
_BOOSTING_FOR_MANY_ROWS: dict[str, Any] = {"tree_count": 200, "feature_ratio": 0.5, "l2_penalty": 1}
_BOOSTING_FOR_FEW_ROWS: dict[str, Any] = {
    "tree_count": 80,
    "learning_rate": 0.08,
    "max_depth": 5,
    "feature_ratio": 0.3,
    "l2_penalty": 1,
}


def default_models(dataset: TabularDataset, metric: Metric, random_seed: int) -> dict[str, SupervisedModel]:
    """Choose models that err in different ways, and that are quick enough at the data's size."""
    row_count, cell_count = dataset.row_count, dataset.row_count * len(dataset._feature_names)
    boosting = _BOOSTING_FOR_MANY_ROWS
    if row_count < 10_000:
        boosting = _BOOSTING_FOR_FEW_ROWS | {"min_sample_count_in_leaves": min(10, max(1, row_count // 10))}
    forest_is_quick = row_count <= 50_000 and cell_count <= 3_000_000
    is_quick: dict[SupervisedModel, bool]
    if isinstance(metric, ClassifierMetric):
        is_quick = {
            LogisticClassifier(): True,
            # It grows a tree for each class in each round.
            GradientBoostingClassifier(**boosting): len(encode(dataset._target).classes) <= 30,
            ExtraTreesClassifier(**_FOREST): forest_is_quick,
        }
    else:
        is_quick = {
            LinearRegressor(LinearRegressor.Penalty.ridge()): True,
            GradientBoostingRegressor(**boosting): True,
            ExtraTreesRegressor(**_FOREST): forest_is_quick,
        }
    return {
        type(model).__name__: model.with_hyperparameters(random_seed=random_seed).with_preprocessing(AutoPreprocessor())
        for model in is_quick
        if is_quick[model]
    }
