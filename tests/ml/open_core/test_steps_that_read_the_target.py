import numpy as np
import pandas as pd
import pytest
from sklearn import config_context
from sklearn.base import BaseEstimator, TransformerMixin, clone
from sklearn.compose import make_column_transformer
from sklearn.feature_selection import (
    RFE,
    RFECV,
    SelectFromModel,
    SelectKBest,
    SequentialFeatureSelector,
    f_regression,
    mutual_info_classif,
)
from sklearn.linear_model import LinearRegression, LogisticRegression
from sklearn.metrics import get_scorer
from sklearn.model_selection import GroupKFold, KFold, cross_val_score
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler, TargetEncoder
from sklearn.tree import DecisionTreeClassifier

import safeds_lite as sl
from safeds_lite import SklearnTransformer, TabularDataset


class ShopMean(sl.LearningStep):
    is_made_from_target = True

    def learn(self, rows):
        target = pd.Series(rows.target, dtype=float)
        return {"means": target.groupby(rows.features.table["shop"].to_pandas()).mean(), "mean": target.mean()}

    def apply(self, table, learned):
        frame = table.to_pandas()
        return frame.assign(shop=frame["shop"].map(learned["means"]).fillna(learned["mean"]))


class LeakyEncoder(TransformerMixin, BaseEstimator):
    """As those of other libraries, it encodes the training rows from their own targets."""

    def fit(self, X, y):
        self.means_, self.mean_ = pd.Series(y).groupby(X["shop"].to_numpy()).mean().to_dict(), float(y.mean())
        return self

    def transform(self, X):
        return X.assign(shop=X["shop"].map(self.means_).fillna(self.mean_))

    def __sklearn_tags__(self):
        tags = super().__sklearn_tags__()
        tags.target_tags.required = True
        return tags


ENCODERS = {
    "bare": SklearnTransformer(TargetEncoder(), selector="shop"),
    "pipeline": SklearnTransformer(make_pipeline(TargetEncoder(), StandardScaler()), selector="shop"),
    "columns": SklearnTransformer(
        make_column_transformer((TargetEncoder(), ["shop"]), remainder="passthrough", verbose_feature_names_out=False)
    ),
    "sequence": sl.SequentialTableTransformer(
        [SklearnTransformer(TargetEncoder(), selector="shop"), sl.StandardScaler()]
    ),
    "own": ShopMean(),
    "foreign": SklearnTransformer(LeakyEncoder(), selector="shop"),
}
each_encoder = pytest.mark.parametrize("encoder", ENCODERS.values(), ids=ENCODERS)


def shops(layout="plain", *, signal=0.0):
    """600 rows in which a shop tells nothing about other rows, unless those are of its group or its instant."""
    random = np.random.default_rng(0)
    unit = np.arange(600) // (4 if layout in ("groups", "time") else 1)
    y = (random.random(600) < (0.25 if layout == "oversampled" else 0.5))[unit].astype(int)
    columns = {"shop": [f"s{each}" for each in unit], "x": signal * y + random.normal(size=600), "y": y}
    if layout == "groups":
        return TabularDataset(columns | {"unit": unit}, "y", group_name="unit")
    if layout == "time":
        return TabularDataset(columns | {"unit": unit}, "y", time_name="unit", extra_names="unit")
    return TabularDataset(columns, "y")


def noise(column_count=400):
    random = np.random.default_rng(0)
    return TabularDataset.from_arrays(random.normal(size=(120, column_count)), random.integers(2, size=120))


def weighted_rows():
    """Most rows follow b, but those that have weight follow a."""
    (a, b), counts = np.random.default_rng(0).normal(size=(2, 200)), np.arange(200) % 4 == 0
    return TabularDataset({"a": a, "b": b, "y": np.where(counts, a, b), "w": counts * 1.0}, "y", weight_name="w")


def probabilities(model, rows):
    return model.predict_probabilities(rows).to_numpy()


@each_encoder
@pytest.mark.parametrize("layout", ["plain", "groups", "time", "oversampled"])
def test_an_encoding_never_hands_the_estimator_a_rows_own_target(encoder, layout):
    """A tree that found the answer in the shop's column would split on that, and not on the real feature."""
    steps = [sl.RandomOversampler(), encoder] if layout == "oversampled" else [encoder]
    model = sl.DecisionTreeClassifier(max_depth=1).with_preprocessing(*steps)
    assert sl.cross_validate(model, shops(layout, signal=2), metrics="roc_auc").scores["roc_auc"].mean() > 0.75


def test_groups_outlast_made_up_rows(two_classes):
    class CountsGroups(sl.LearningStep):
        def learn(self, rows):
            assert len(set(rows.groups[:240])) == 60
            assert set(rows.groups[:240]).isdisjoint(rows.groups[240:])
            return {}

        def apply(self, table, learned):
            return table

    rows = TabularDataset(two_classes.to_table().add_columns(sl.Column("g", np.arange(240) // 4)), "y", group_name="g")
    assert sl.LogisticClassifier().with_preprocessing(sl.SmoteOversampler(), CountsGroups()).fit(rows).is_fitted


@pytest.mark.parametrize("encoder", [ENCODERS["bare"], ENCODERS["own"]], ids=["bare", "own"])
@pytest.mark.parametrize("layout", ["plain", "groups", "time"])
def test_an_encoding_of_noise_scores_as_chance(encoder, layout):
    scores = sl.cross_validate(sl.LogisticClassifier().with_preprocessing(encoder), shops(layout), metrics="roc_auc")
    assert scores.scores["roc_auc"].mean() == pytest.approx(0.5, abs=0.08)


def test_a_selection_from_noise_scores_as_chance():
    rows, selector = noise(), SelectKBest(k=15)
    X, y = rows.to_arrays()
    assert cross_val_score(LogisticRegression(), selector.fit_transform(X, y), y, scoring="roc_auc").mean() > 0.75
    model = sl.LogisticClassifier().with_preprocessing(SklearnTransformer(selector))
    assert sl.cross_validate(model, rows, metrics="roc_auc").scores["roc_auc"].mean() < 0.62


def test_a_selector_equals_that_of_scikit_learn():
    rows = noise(30)
    X, y = rows.to_arrays()
    model = sl.LogisticClassifier().with_preprocessing(SklearnTransformer(SelectKBest(k=3))).fit(rows)
    theirs = make_pipeline(SelectKBest(k=3), LogisticRegression()).fit(X, y)
    assert model.get_coefficients()["feature"].to_list() == theirs[0].get_feature_names_out().tolist()
    assert probabilities(model, rows) == pytest.approx(theirs.predict_proba(X))


@each_encoder
def test_an_encoding_is_repeatable_and_is_exported_and_saved(encoder, reloaded):
    frame = shops(signal=1).to_table().to_pandas().assign(shop=lambda frame: frame["shop"].str[:3])
    rows, model = TabularDataset(frame, "y"), sl.LogisticClassifier().with_preprocessing(encoder)
    fitted, X = model.fit(rows), frame[["shop", "x"]]
    expected = probabilities(fitted, rows)
    assert model.fit(rows) == fitted
    assert fitted.to_sklearn().predict_proba(X) == pytest.approx(expected)
    assert clone(fitted.to_sklearn()).fit(X, frame["y"]).predict_proba(X) == pytest.approx(expected)
    assert np.array_equal(probabilities(reloaded(fitted, ShopMean, LeakyEncoder), rows), expected)


def test_an_encoder_inside_a_foreign_pipeline_is_repeatable(reloaded):
    frame = shops().to_table().to_pandas().assign(shop=lambda frame: frame["shop"].str[:3]).drop(columns="x")
    rows, model = TabularDataset(frame, "y"), sl.SklearnClassifier(make_pipeline(TargetEncoder(), LogisticRegression()))
    assert np.array_equal(probabilities(model.fit(rows), rows), probabilities(reloaded(model.fit(rows)), rows))


@each_encoder
def test_whole_numbers_are_amounts_to_a_regressor(encoder):
    rows = TabularDataset({"shop": ["a", "b", "c"] * 40, "x": [0.0, 1.0] * 60, "y": [1, 5, 9] * 40}, "y")
    model = sl.LinearRegressor().with_preprocessing(encoder)
    assert sorted(model.fit(rows).get_coefficients()["feature"]) == ["shop", "x"]
    assert model.fit(rows).predict(rows).target.to_list() == pytest.approx(rows.target.to_list(), abs=0.01)
    assert model.to_sklearn().fit(rows.features, rows.target)[-1].n_features_in_ == 2


@pytest.mark.parametrize("cv", [None, KFold(3, shuffle=True), GroupKFold(3)], ids=str)
def test_the_folds_of_a_selector_keep_groups_whole(cv, reloaded):
    """A tree knows a group again by any column, so folds that split groups would score it as perfect."""
    random, group = np.random.default_rng(0), np.arange(200) // 5
    frame = pd.DataFrame(random.normal(size=(40, 3))[group], columns=["a", "b", "c"])
    rows = TabularDataset(frame.assign(y=random.integers(2, size=40)[group], group=group), "y", group_name="group")
    best_scores = []

    class Watched(RFECV):
        def fit(self, X, y):
            best_scores.append(super().fit(X, y).cv_results_["mean_test_score"].max())
            return self

    sl.LogisticClassifier().with_preprocessing(SklearnTransformer(Watched(DecisionTreeClassifier(), cv=cv))).fit(rows)
    assert best_scores[0] < 0.75
    step = SklearnTransformer(RFECV(LogisticRegression(), cv=cv))
    model = sl.LogisticClassifier().with_preprocessing(step).fit(rows)
    trusted = ["sklearn.model_selection._split.GroupKFold"]
    assert np.array_equal(probabilities(reloaded(model, *trusted), rows), probabilities(model, rows))


@pytest.mark.parametrize(
    "selector",
    [
        SelectFromModel(LinearRegression(), max_features=1),
        RFE(LinearRegression(), n_features_to_select=1),
        make_pipeline(StandardScaler(), RFE(LinearRegression(), n_features_to_select=1)),
        make_pipeline(RFE(LinearRegression(), n_features_to_select=1), StandardScaler()),
    ],
    ids=lambda selector: type(selector).__name__,
)
def test_a_selector_gets_the_weights(selector, reloaded):
    model = sl.LinearRegressor().with_preprocessing(SklearnTransformer(selector)).fit(weighted_rows())
    assert reloaded(model).get_coefficients()["feature"].to_list() == ["a"]


@pytest.mark.parametrize(
    "selector",
    [
        SelectKBest(f_regression, k=1),
        RFECV(LinearRegression(), min_features_to_select=2),
        SequentialFeatureSelector(LinearRegression(), n_features_to_select=1),
    ],
    ids=lambda selector: type(selector).__name__,
)
def test_a_selector_without_a_place_for_weights_still_works(selector, amounts):
    table = amounts.to_table().add_columns(sl.Column("w", [1, 2] * 120))
    model = sl.LinearRegressor().with_preprocessing(SklearnTransformer(selector))
    assert model.fit(table.to_tabular_dataset("y", weight_name="w")).get_coefficients()["feature"][0] == "a"


def test_weights_reach_any_selector_that_the_user_routes_them_to():
    with config_context(enable_metadata_routing=True):
        line = LinearRegression().set_fit_request(sample_weight=True)
        selector = RFECV(line, scoring=get_scorer("r2").set_score_request(sample_weight=True))
        model = sl.LinearRegressor().with_preprocessing(SklearnTransformer(selector)).fit(weighted_rows())
        assert model.to_sklearn()[0].transformer_.transform(weighted_rows().features).column_names == ["a"]
        assert sl.LogisticClassifier().with_preprocessing(ENCODERS["bare"]).fit(shops()).is_fitted


@pytest.mark.parametrize(
    "selector",
    [SelectKBest(k=5), SelectKBest(mutual_info_classif, k=5), RFECV(LogisticRegression(), cv=KFold(2, shuffle=True))],
    ids=["f_classif", "mutual_info", "shuffled"],
)
def test_a_selection_is_repeatable_and_loads_without_trust(selector, reloaded):
    X, y = noise(12).to_arrays()
    rows, model = (
        TabularDataset.from_arrays(X.round(), y),
        sl.LogisticClassifier().with_preprocessing(SklearnTransformer(selector)),
    )
    first = reloaded(model.fit(rows))
    assert all(np.array_equal(probabilities(first, rows), probabilities(model.fit(rows), rows)) for _ in range(3))


def test_a_step_of_your_own_sees_each_folds_training_rows_with_all_their_roles():
    seen = []

    class Watching(sl.LearningStep):
        def learn(self, rows):
            seen.append(rows)
            return {}

        def apply(self, table, learned):
            return table

    day = np.random.default_rng(0).permutation(60)
    columns = {"day": day, "y": 2.0 * day, "w": day + 1.0, "pair": day // 2}
    rows = TabularDataset(columns, "y", weight_name="w", group_name="pair", time_name="day")
    sl.cross_validate(sl.LinearRegressor().with_preprocessing(Watching()), rows, fold_count=2)
    assert [each.row_count for each in seen] == [20, 40]
    for each in seen:
        days = each.features.table["day"].to_numpy()
        assert sorted(days) == list(range(len(days)))
        assert (each.target.tolist(), each.weights.tolist()) == ((2.0 * days).tolist(), (days + 1.0).tolist())
        assert np.array_equal(each.groups[:, None] == each.groups, days[:, None] // 2 == days // 2)
        assert (np.diff(each.times[days.argsort()]) >= 0).all()


@pytest.mark.parametrize(
    "step", [SklearnTransformer(SelectKBest(k=1)), SklearnTransformer(TargetEncoder()), ShopMean()]
)
def test_without_a_model_there_is_no_target(step):
    with pytest.raises(sl.SafeDsError, match="with_preprocessing"):
        step.fit(sl.Table({"shop": [1, 2]}))


@pytest.mark.parametrize("is_cross_fitted", [False, True])
def test_a_step_that_breaks_its_contract_is_named(is_cross_fitted, amounts):
    class DropsRows(sl.LearningStep):
        is_made_from_target = is_cross_fitted

        def learn(self, rows):
            return {}

        def apply(self, table, learned):
            return table.slice_rows(start=1)

    class LearnsANumber(DropsRows):
        def learn(self, rows):
            return 1.0

    with pytest.raises(sl.LengthMismatchError, match="DropsRows"):
        sl.LinearRegressor().with_preprocessing(DropsRows()).fit(amounts)
    with pytest.raises(sl.ArgumentTypeError, match=r"LearnsANumber.*dictionary"):
        sl.LinearRegressor().with_preprocessing(LearnsANumber()).fit(amounts)
