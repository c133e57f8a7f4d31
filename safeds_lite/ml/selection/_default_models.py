"""The models that `compare_models` tries when it is given none."""

from safeds_lite.data.labeled.containers import TabularDataset
from safeds_lite.data.tabular.transformation import AutoPreprocessor
from safeds_lite.ml.classical import SupervisedModel, classification, regression
from safeds_lite.ml.metrics import ClassifierMetric
from safeds_lite.ml.metrics._metric import Metric


def default_models(dataset: TabularDataset, metric: Metric, random_seed: int) -> dict[str, SupervisedModel]:
    """Choose models that err in different ways, and that are quick enough at the data's size."""
    models: list[SupervisedModel]
    if isinstance(metric, ClassifierMetric):
        models = [
            classification.LogisticClassifier(),
            classification.GradientBoostingClassifier(),
            classification.SupportVectorClassifier(),
        ]
    else:
        models = [regression.LinearRegressor(), regression.GradientBoostingRegressor()]
    return {
        type(model).__name__: model.with_hyperparameters(random_seed=random_seed).with_preprocessing(AutoPreprocessor())
        for model in models
    }
