"""The models that `compare_models` tries when it is given none."""

from typing import Any

from safeds_lite.data.labeled._labels import encode
from safeds_lite.data.labeled.containers import TabularDataset
from safeds_lite.data.tabular.transformation import AutoPreprocessor
from safeds_lite.ml.classical import SupervisedModel, classification, regression
from safeds_lite.ml.metrics import ClassifierMetric
from safeds_lite.ml.metrics._metric import Metric

_FOREST: dict[str, Any] = {"tree_count": 100, "min_sample_count_in_leaves": 2}
_SHALLOW: dict[str, Any] = {
    "tree_count": 80,
    "learning_rate": 0.08,
    "max_depth": 5,
    "feature_ratio": 0.3,
    "l2_penalty": 1,
}
_DEEP_FOR_FEW_ROWS: dict[str, Any] = {"tree_count": 60, "learning_rate": 0.15}
_DEEP_FOR_MANY_ROWS: dict[str, Any] = {"tree_count": 200, "feature_ratio": 0.5, "l2_penalty": 1}


def default_models(dataset: TabularDataset, metric: Metric, random_seed: int) -> dict[str, SupervisedModel]:
    """Choose models that err in different ways, and that are quick enough at the data's size."""
    row_count, cell_count = dataset.row_count, dataset.row_count * len(dataset._feature_names)
    has_few_rows = row_count < 10_000
    boosting: Any
    forest: Any
    models: dict[str, SupervisedModel] = {}
    if isinstance(metric, ClassifierMetric):
        boosting, forest = classification.GradientBoostingClassifier, classification.ExtraTreesClassifier
        class_count = len(encode(dataset._target).classes)
        models["logistic regression"] = classification.LogisticClassifier()
        if row_count <= 3_000 and cell_count <= 300_000:
            models["support vectors"] = classification.SupportVectorClassifier(c=3)
    else:
        boosting, forest, class_count = regression.GradientBoostingRegressor, regression.ExtraTreesRegressor, 1
        models["ridge regression"] = regression.LinearRegressor(regression.LinearRegressor.Penalty.ridge())
    # Boosting grows a tree for each class in each round.
    if class_count <= 30:
        models["deep boosting"] = boosting(**(_DEEP_FOR_FEW_ROWS if has_few_rows else _DEEP_FOR_MANY_ROWS))
        if has_few_rows:
            leaf_size = min(10, max(1, row_count // 10))
            models["shallow boosting"] = boosting(**_SHALLOW, min_sample_count_in_leaves=leaf_size)
    if row_count <= 50_000 and cell_count <= 3_000_000:
        models["extra trees"] = forest(**_FOREST)
    return {
        name: model.with_hyperparameters(random_seed=random_seed).with_preprocessing(AutoPreprocessor())
        for name, model in models.items()
    }
