"""A program written for Safe-DS. Only the imports differ, and the last line, which Safe-DS has no method for."""

from safeds_lite.data.tabular.containers import Column, Table
from safeds_lite.ml.classical.regression import LinearRegressor
from safeds_lite.ml.metrics import ClassificationMetrics

training_set = Table({"a": [3, 4, 8, 6, 5], "b": [2, 2, 1, 6, 3], "c": [1, 1, 1, 1, 1], "result": [6, 7, 10, 13, 9]})
tabular_dataset = training_set.to_tabular_dataset(target_name="result")

model = LinearRegressor()
fitted_model = model.fit(tabular_dataset)

test_set = Table({"a": [1, 1, 0, 2, 4], "b": [2, 0, 5, 2, 7], "c": [1, 4, 3, 2, 1]})
prediction = fitted_model.predict(dataset=test_set)
print(prediction)

predicted = Column("label", [0, 1, 1, 1, 0])
expected = Column("label", [0, 1, 1, 0, 1])
scores = [
    ClassificationMetrics.accuracy(predicted, expected),
    ClassificationMetrics.precision(predicted, expected, positive_class=1),
    ClassificationMetrics.recall(predicted, expected, positive_class=1),
    ClassificationMetrics.f1_score(predicted, expected, positive_class=1),
]
print("accuracy, precision, recall, F1:", scores)
print(ClassificationMetrics.confusion_matrix(predicted, expected))
