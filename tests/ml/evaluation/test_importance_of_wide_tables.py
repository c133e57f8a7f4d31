import joblib
import numpy as np
import pytest
from sklearn.linear_model import LinearRegression

import safeds_lite as sl

X = np.random.default_rng(0).normal(size=(260, 200))
ROWS = sl.TabularDataset.from_arrays(X, X @ np.linspace(0, 1, 200))


def by_feature(model):
    with joblib.parallel_config(n_jobs=1):
        table = model.fit(ROWS).feature_importance(ROWS, metric="mse", repeat_count=3)
    return table.to_pandas().set_index("feature")["importance"].loc[ROWS.features.column_names].to_numpy()


def test_a_foreign_estimator_is_asked_for_several_shuffles_at_once():
    calls = []

    class Counting(LinearRegression):
        def predict(self, X):
            calls.append(len(X))
            return super().predict(X)

    random = np.random.default_rng(0)
    moved = np.mean([(X[random.permutation(260)] - X) ** 2 for _ in range(3)], axis=(0, 1))
    assert by_feature(sl.SklearnRegressor(Counting())) == pytest.approx(moved * np.linspace(0, 1, 200) ** 2, abs=1e-9)
    assert len(calls) < 200


def test_shuffling_after_the_steps_gives_what_shuffling_before_them_does():
    scaled = sl.LinearRegressor().with_preprocessing(sl.StandardScaler())
    opaque = scaled.with_preprocessing(sl.FunctionalTableTransformer(lambda rows: rows))
    assert by_feature(scaled) == pytest.approx(by_feature(opaque), abs=1e-9)


@pytest.mark.parametrize("metric", ["f1_macro", "f2_weighted", "accuracy", "balanced_accuracy", "mcc", "precision"])
def test_a_label_score_loses_what_it_does_on_the_shuffled_table(metric, three_classes):
    table = three_classes.to_table().add_columns(sl.Column("weight", np.arange(240) % 3 + 0.5))
    roles = {"weight_name": "weight", "positive_class": "top"}
    model = sl.LogisticClassifier().fit(rows := table.to_tabular_dataset("y", **roles))
    frame = table.to_pandas()
    shuffled = frame.assign(a=frame["a"].to_numpy()[np.random.default_rng(0).permutation(240)])
    loss = model._score(metric, rows) - model._score(metric, sl.TabularDataset(shuffled, "y", **roles))
    assert model.feature_importance(rows, metric=metric, repeat_count=1)["importance"][0] == pytest.approx(loss)
