"""The models that `compare_models` tries when it is given none. They err in different ways, so that a blend gains."""

from typing import Any

from safeds_lite.data.labeled._rows import TrainingRows
from safeds_lite.ml.classical import SupervisedModel, classification, regression

_MANY_CLASSES = 30


def default_models(rows: TrainingRows, random_seed: int) -> dict[str, SupervisedModel]:
    """Choose those that are quick enough at the data's size, the quickest first."""
    row_count, cell_count = rows.row_count, rows.row_count * rows.features.column_count
    is_classification, class_count = rows.classes is not None, len(rows.classes or [None])
    boosting: Any = (
        classification.GradientBoostingClassifier if is_classification else regression.GradientBoostingRegressor
    )
    forest: Any = classification.ExtraTreesClassifier if is_classification else regression.ExtraTreesRegressor
    # Penalties are set against the sum of the weights.
    weight = 1 if rows.weights is None else max(float(rows.weights.mean()), 1)
    models: dict[str, SupervisedModel] = {}
    if is_classification:
        models["logistic regression"] = classification.LogisticClassifier(c=0.5 / weight)
    else:
        models["ridge regression"] = regression.LinearRegressor(regression.LinearRegressor.Penalty.ridge(3 * weight))
    # Boosting takes no sparse columns, and grows a tree for each class in each round.
    if class_count <= _MANY_CLASSES and rows.features.sparse is None:
        rounds = 1 if class_count <= 2 else 2 / class_count**0.85
        models["shallow boosting"] = boosting(
            tree_count=round((80 if is_classification else 120) * rounds),
            learning_rate=0.1 / rounds**0.7,
            max_leaf_count=8,
            min_sample_count_in_leaves=min(10, max(1, row_count // 10)),
            feature_ratio=0.3,
            l2_penalty=weight,
        )
        if row_count >= 2_000:
            models["deep boosting"] = boosting(
                tree_count=round((150 if row_count >= 50_000 else 40 if is_classification else 220) * rounds),
                learning_rate=(0.15 if row_count < 50_000 else 0.1) / rounds**0.7,
                max_leaf_count=min(96 if is_classification else 48, row_count // 150),
                min_sample_count_in_leaves=3 if row_count < 50_000 else 20,
                feature_ratio=0.5,
                l2_penalty=weight,
            )
    # Each node of a tree holds a number for each class.
    if row_count <= 50_000 and cell_count <= 3_000_000 and row_count * class_count <= 500_000:
        models["extra trees"] = forest(
            tree_count=64 if row_count < 5_000 else 40,
            min_sample_count_in_leaves=2 if row_count < 8_000 else 4,
            feature_ratio=0.3,
        )
    # It is fitted for each pair of classes.
    if is_classification and row_count <= 3_000 and cell_count <= 300_000 and class_count <= _MANY_CLASSES:
        models["support vectors"] = classification.SupportVectorClassifier(c=3 / weight)
    return {name: model.with_hyperparameters(random_seed=random_seed) for name, model in models.items()}
