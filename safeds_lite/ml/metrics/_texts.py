"""What the docstrings of the metrics share with each other, and with the methods of models."""

_PARAMETERS = {
    "predicted": "The predicted values: a Prediction, Column, list, array or Series.",
    "expected": "The true values of the same rows, in the same order. A dataset also brings its weights and groups.",
    "scores": """
        A number for each row that is higher where the positive class is likelier, or the whole table that
        `predict_probabilities` returns.""",
    "probabilities": "Each row's probability of the positive class, or the table that `predict_probabilities` returns.",
    "test_set": "Rows that the model was not fitted on, with their true target. Their weights count.",
    "positive_class": """
        The class to find, which is scored against all others. Not needed for 0/1 or boolean labels, or if the dataset
        names it.""",
    "average": """
        Score all classes and not just one: "macro" counts each class the same, "weighted" by its number of rows, and
        "micro" adds up their hits and misses.""",
    "average_of_tables": """
        For rows with several labels, pass two tables of 0/1 columns. Then "samples" gives the mean over the rows.""",
    "beta": "How many times as much recall counts as precision. Take 2 for a class that is costly to miss.",
    "weights": "How much each row counts, from 0 up.",
    "groups": "A label for each row, such as its customer. Rows with the same one are resampled together.",
    "zero_division": """
        The result where the score is undefined: a number from 0 to 1, or NaN. "warn" gives 0.0 and an
        `UndefinedMetricWarning`.""",
    "threshold_metric": 'What to make best: a metric of labels, such as "f2", or a `ClassifierMetric.cost`.',
    "least_rates": "The least that the threshold must give, each from 0 to 1.",
    "max_positive_rate": "The largest share of all rows that may be predicted as positive.",
    "confidence": "The chance, such as 0.9, that the constraints also hold on new rows. With None they hold on these.",
    "level": "The share of test sets in which the interval holds the true value.",
    "resample_count": "The number of bootstrap resamples, at most 100,000.",
    "random_seed": "The seed of the resamples.",
}

_EXPLANATIONS = {
    "about_accuracy": "If one class is rare, never predicting it scores well too. Use an F score then.",
    "about_precision": "It answers: when the model raises an alarm, how often is it right?",
    "about_recall": "It answers: of the cases that should be caught, how many are? It is also called sensitivity.",
    "about_f_score": "It runs from 0 to 1, and is high only if few positives are missed and few alarms are false.",
    "about_roc_auc": "Guessing gives 0.5, and a perfect ranking 1. Ties count half. No threshold is involved.",
    "about_average_precision": """
        Guessing gives the share of positive rows. For a rare class it tells more than ROC AUC does.""",
    "about_log_loss": "It punishes a wrong answer the more, the surer it was.",
    "about_best_threshold": """
        A row is positive when its score is at or above the threshold. Of equally good thresholds, this takes the one
        that finds the most positives; and if it is best to flag no row, one just above the highest score. The result
        flatters, because it was chosen on these rows. A model's `with_tuned_threshold` chooses on held-out ones.""",
    "about_interval": """
        The interval shows how the score would vary over other test sets of this size, not over other fits. It comes
        from a bootstrap that allows for errors that a small test set happens to lack, so it also holds with few rows.
        Rows of one group are resampled together.""",
    "out_of_reach": """
        ArgumentValueError
            If no threshold keeps the constraints. The message says what can be reached.""",
    "zero_expected": """
        ArgumentValueError
            If an expected value is 0, of which an error has no percentage.""",
}

_EXAMPLES = {
    "some_labels": """
        >>> expected = ["fraud", "fraud", "ok", "ok", "ok"]
        >>> predicted = ["fraud", "ok", "ok", "ok", "ok"]""",
    "some_scores": """
        >>> expected = ["fraud", "fraud", "ok", "ok", "ok"]
        >>> scores = [0.9, 0.4, 0.6, 0.2, 0.1]""",
    "some_numbers": ">>> expected, predicted = [10, 20, 30, 40], [12, 20, 29, 35]",
    "a_classifier": """
        >>> from safeds_lite import LogisticClassifier, TabularDataset
        >>> train = TabularDataset({"amount": [9, 8, 2, 1], "fraud": [1, 1, 0, 0]}, "fraud")
        >>> test = TabularDataset({"amount": [9, 3, 4, 2, 1], "fraud": [1, 1, 0, 0, 0]}, "fraud")
        >>> model = LogisticClassifier().fit(train)""",
    "a_regressor": """
        >>> from safeds_lite import LinearRegressor, TabularDataset
        >>> train = TabularDataset({"size": [1, 2, 3], "price": [10, 20, 30]}, "price")
        >>> test = TabularDataset({"size": [1, 2, 3, 4], "price": [12, 20, 29, 35]}, "price")
        >>> model = LinearRegressor().fit(train)""",
}

TEXTS = _PARAMETERS | _EXPLANATIONS | _EXAMPLES
