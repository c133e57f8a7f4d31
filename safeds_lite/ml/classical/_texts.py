"""What the docstrings of several models say."""

TEXTS = {
    # Hyperparameters
    "c": "How closely the training rows are followed. A smaller value gives a smoother model.",
    "class_weight": """
        How much the rows of each class count. "balanced" gives each class the same total weight, and a dictionary
        gives a weight for each label. By default all rows count the same.
    """,
    "estimator": "An instance, which is copied and never changed. It gets a DataFrame with text and gaps as they are.",
    "feature_ratio": "The share of the features that each question chooses among, above 0 and at most 1.",
    "kernel": """
        How the likeness of two rows is measured. The class's `Kernel` makes one, as in `Kernel.linear()`. By default it
        is the radial basis function.
    """,
    "learner": "The small model to fit again and again, without steps or a threshold of its own.",
    "learning_rate": "How much each round counts. A lower rate needs more rounds, and is often more exact.",
    "max_depth": "The most questions on the way to a leaf, or None for no limit.",
    "max_leaf_count": "The most leaves of a tree. More find finer interactions.",
    "max_learner_count": "The most learners to fit. Fitting stops early once they are perfect.",
    "min_sample_count_in_leaves": "The fewest training rows in a leaf. More give a smoother model.",
    "boosting_leaf_size": "The fewest training rows in a leaf. By default 20, or a tenth of the rows if under 200.",
    "neighbor_count": "How many of the nearest rows answer. More give a smoother model.",
    "random_seed": "The same data and seed give the same model.",
    "tree_count": "The number of trees. More take longer to fit.",
    "averaged_models": "The members, which are fitted on the same prepared rows. They have no steps or thresholds.",
    "blended_models": """
        The members. Each can have steps of its own. One that gets next to no weight is not fitted on all rows.
    """,
    # Arguments of methods
    "training_set": "The rows to learn from.",
    "test_set": "Rows that the model was not fitted on, with their true target.",
    "new_rows": "The rows, as for `predict`.",
    "typical_rows": """
        Typical rows, with the columns as the estimator takes them. They give the names and types of the columns, the
        target, and what `explain` and `check_drift` compare new rows with.
    """,
    "probabilities": "Whether a classifier adds a column `<target>_probability_<class>` for each class.",
    "range_level": """
        With a level such as 0.9, a regressor adds the ends of `predict_intervals` as `<target>_low` and
        `<target>_high`.
    """,
    "fold_count": "Into how many parts the rows are split. Each is scored by a model that learned from the others.",
    "ordered": "Whether the rows stand in time order. Not needed for a dataset that has a `time_name`.",
    "sample_count": "How many random combinations to try, if not all.",
    "search_seed": "The seed of the folds and of the sample.",
    "by": """
        A column of the test set. The report's `by_segment` then scores the rows of each of its values by themselves.
        Many different numbers or times are cut into five ranges.
    """,
    "level": "How sure the intervals are to hold the true score, between 0 and 1.",
    "drawn_depth": "How many levels of questions to draw, from 0 to 5.",
    "theme": '"light" or "dark".',
    # Arguments of the estimators in an export
    "X": "The rows, in any form that the estimator takes.",
    "y": "The target of each row.",
    "sample_weight": "A weight for each row.",
    # Data for examples
    "animals": """
        >>> from safeds_lite import TabularDataset
        >>> animals = TabularDataset({"size": [1, 2, 8, 9], "kind": ["cat", "cat", "cow", "cow"]}, "kind")
    """,
    "flats": """
        >>> from safeds_lite import TabularDataset
        >>> flats = TabularDataset({"size": range(40), "price": range(0, 400, 10)}, "price")
    """,
}
