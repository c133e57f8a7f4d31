"""The models that `compare_models` tries when it is given none."""

from typing import Any

from safeds_lite.data.labeled._rows import TrainingRows
from safeds_lite.data.tabular.transformation import AutoPreprocessor
from safeds_lite.ml.classical import SupervisedModel, classification, regression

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


def default_models(rows: TrainingRows, random_seed: int) -> dict[str, SupervisedModel]:
    """Choose models that err in different ways, and that are quick enough at the data's size."""
    row_count, cell_count = rows.row_count, rows.row_count * rows.features.column_count
    has_few_rows = row_count < 10_000
    boosting: Any
    forest: Any
    models: dict[str, SupervisedModel] = {}
    if rows.classes is not None:
        boosting, forest = classification.GradientBoostingClassifier, classification.ExtraTreesClassifier
        class_count = len(rows.classes)
        models["logistic regression"] = classification.LogisticClassifier()
        if row_count <= 3_000 and cell_count <= 300_000:
            # Its price is multiplied by the weights, and at a high price it takes very long.
            mean_weight = 1 if rows.weights is None else max(float(rows.weights.mean()), 1)
            models["support vectors"] = classification.SupportVectorClassifier(c=3 / mean_weight)
    else:
        boosting, forest, class_count = regression.GradientBoostingRegressor, regression.ExtraTreesRegressor, 1
        models["ridge regression"] = regression.LinearRegressor(regression.LinearRegressor.Penalty.ridge())
    # Boosting grows a tree for each class in each round.
    if class_count <= 30 and rows.features.sparse is None:
        models["deep boosting"] = boosting(**(_DEEP_FOR_FEW_ROWS if has_few_rows else _DEEP_FOR_MANY_ROWS))
        if has_few_rows:
            leaf_size = min(10, max(1, row_count // 10))
            models["shallow boosting"] = boosting(**_SHALLOW, min_sample_count_in_leaves=leaf_size)
    # Each node of a tree holds a number for each class.
    if row_count <= 50_000 and cell_count <= 3_000_000 and row_count * class_count <= 500_000:
        models["extra trees"] = forest(**_FOREST)
    return {
        name: model.with_hyperparameters(random_seed=random_seed).with_preprocessing(AutoPreprocessor())
        for name, model in models.items()
    }
