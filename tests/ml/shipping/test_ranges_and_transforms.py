import numpy as np
import pytest
from lightgbm import LGBMRegressor
from sklearn.linear_model import LinearRegression
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

import safeds_lite as sl


def prices(row_count, seed, **roles):
    """Errors grow with the price. Heavy rows are noisier, and each group has a level of its own."""
    random = np.random.default_rng(seed)
    size, w, g = random.uniform(0, 3, row_count), random.choice([1, 9], row_count), np.arange(row_count) // 10
    noise = random.normal(scale=np.where(w == 9, 0.3, 0.1)) + random.normal(scale=0.1, size=row_count)[g]
    table = sl.Table({"size": size, "w": w, "g": g, "price": np.exp(3 + size + noise)})
    extras = [name for name in "wg" if name not in roles.values() or "time_name" in roles]
    return table.to_tabular_dataset("price", extra_names=extras, **roles)


TRAIN, TEST = prices(3_000, 0), prices(10_000, 1)
X, Y = TRAIN.features.to_numpy(), TRAIN.target.to_numpy()
LOG_LINE = sl.LinearRegressor().with_target_transform("log")
MODELS = [
    sl.LinearRegressor(),
    sl.DecisionTreeRegressor(min_sample_count_in_leaves=1),
    sl.GradientBoostingRegressor(tree_count=30).with_preprocessing(sl.AutoPreprocessor()),
    sl.KNearestNeighborsRegressor(5),
    sl.AveragingRegressor([sl.LinearRegressor(), sl.DecisionTreeRegressor()]),
    sl.BlendingRegressor([sl.LinearRegressor(), sl.DecisionTreeRegressor()]),
    sl.SklearnRegressor(make_pipeline(StandardScaler(), LinearRegression())),
]


def is_covered(model, level):
    low, high = model.predict_intervals(TEST, level).to_numpy().T
    return (low <= TEST.target.to_numpy()) & (TEST.target.to_numpy() <= high)


@pytest.mark.parametrize("model", MODELS, ids=lambda model: type(model).__name__)
def test_every_model_learns_the_logarithm_and_keeps_its_level(model, reloaded):
    fitted = model.with_target_transform("log").with_intervals().fit(TRAIN)
    predicted = fitted.predict(TEST).target.to_numpy()
    if not isinstance(model, sl.BlendingRegressor):  # Its members are weighed in the target's own unit.
        by_hand = model.fit(sl.TabularDataset({"size": X[:, 0], "price": np.log(Y)}, "price"))
        assert predicted == pytest.approx(np.exp(by_hand.predict(TEST).target.to_numpy()))
    assert np.median(np.abs(np.log(predicted / TEST.target.to_numpy()))) < 0.25
    assert [is_covered(fitted, level).mean() for level in (0.5, 0.9)] == pytest.approx([0.5, 0.9], abs=0.03)
    assert reloaded(fitted) == fitted
    assert reloaded(fitted).predict_intervals(TEST) == fitted.predict_intervals(TEST)
    assert fitted.to_sklearn().predict(TEST.features.to_pandas()) == pytest.approx(predicted)
    refitted = fitted.with_hyperparameters().to_sklearn().fit(TRAIN.features.to_pandas(), Y)
    assert refitted.predict(TEST.features.to_pandas()) == pytest.approx(predicted)


@pytest.mark.parametrize("roles", [{"weight_name": "w"}, {"group_name": "g"}, {"time_name": "g"}], ids=str)
def test_the_level_holds_with_weights_groups_and_time(roles):
    covered = is_covered(LOG_LINE.with_intervals().fit(prices(3_000, 2, **roles)), 0.8)
    weights = TEST.extras["w"].to_numpy() if "weight_name" in roles else None
    assert np.average(covered, weights=weights) == pytest.approx(0.8, abs=0.03)


def test_ranges_are_nested_follow_the_errors_and_are_no_wider_than_constant_ones():
    model = LOG_LINE.with_intervals().fit(TRAIN)
    widths = np.array([np.diff(model.predict_intervals(TEST, at / 100).to_numpy())[:, 0] for at in range(5, 100, 5)])
    assert (np.diff(widths, axis=0) >= -1e-9).all()
    sizes, errors = TEST.features["size"].to_numpy(), np.abs(model.predict(TRAIN).target.to_numpy() - Y)
    assert widths[-2][sizes > 2.5].mean() > 2 * widths[-2][sizes < 0.5].mean()
    assert (widths.mean(axis=1) < 1.04 * 2 * np.quantile(errors, np.arange(5, 100, 5) / 100)).all()


def test_the_level_holds_for_few_rows():
    covered = [is_covered(LOG_LINE.with_intervals().fit(prices(12, seed)), 0.9).mean() for seed in range(40)]
    assert np.mean(covered) >= 0.88
    with pytest.raises(sl.OutOfBoundsError, match=r"only enough for 0\.92"):
        LOG_LINE.with_intervals().fit(prices(12, 0)).predict_intervals(TEST, 0.95)


def test_ranges_end_at_0_only_if_no_target_was_negative():
    noise = np.random.default_rng(0).exponential(size=len(X))
    lows = [
        sl.LinearRegressor()
        .with_intervals()
        .fit(sl.TabularDataset.from_arrays(X, y))
        .predict_intervals({"x0": 1}, 0.95)["low"][0]
        for y in (noise, noise - 0.1)
    ]
    assert lows[0] == 0
    assert lows[1] < -0.5


def test_the_leaderboards_best_has_ranges():
    assert is_covered(sl.compare_models(prices(1_500, 3), metric="rmse").best, 0.9).mean() == pytest.approx(
        0.9, abs=0.03
    )


def test_coefficients_weights_and_search_are_of_the_logarithm():
    weighted = prices(3_000, 0, weight_name="w")
    by_hand = LinearRegression().fit(X, np.log1p(Y), weighted.extras["w"].to_numpy())
    for model in sl.LinearRegressor(), MODELS[-1]:
        fitted = model.with_target_transform("log1p").fit(weighted)
        assert fitted.predict(TRAIN).target.to_numpy() == pytest.approx(np.expm1(by_hand.predict(X)))
    assert LOG_LINE.fit(TRAIN).get_coefficients()["coefficient"][0] == pytest.approx(1, abs=0.02)
    nearest = sl.KNearestNeighborsRegressor(sl.Choice(1, 9)).with_target_transform("log")
    alone = sl.cross_validate(nearest.with_hyperparameters(neighbor_count=9), TRAIN, metrics="mae").scores.to_columns()[
        -1
    ]
    assert nearest.fit_by_exhaustive_search(TRAIN, "mae").search_results["mean_absolute_error"][0] == pytest.approx(
        alone.mean()
    )


def test_a_booster_still_gets_its_categories():
    table = sl.Table({"city: part": ["Oslo", "Rome"] * 50, "price": [10.0, 1000.0] * 50})
    model = sl.SklearnRegressor(LGBMRegressor(verbose=-1, n_jobs=1, min_data_per_group=5)).with_target_transform("log")
    assert model.fit(table.to_tabular_dataset("price")).predict(table).target.to_list()[:2] == pytest.approx(
        [10, 1000], rel=0.01
    )


def test_mistakes_are_named():
    with pytest.raises(sl.LearningError, match=r'is 0 in row 1\. Use "log1p"'):
        LOG_LINE.fit(sl.TabularDataset({"x": [1, 2], "y": [3, 0]}, "y"))
    with pytest.raises(sl.LearningError, match="Leave out with_target_transform"):
        LOG_LINE.with_target_transform("log1p").fit(sl.TabularDataset({"x": [1, 2], "y": [3, -1]}, "y"))
    with pytest.raises(sl.NotFittedError, match="with_intervals"):
        LOG_LINE.fit(TRAIN).predict_intervals(TEST)
    with pytest.raises(sl.OutOfBoundsError, match=r"pass 0\.9"):
        LOG_LINE.with_intervals().fit(TRAIN).predict_intervals(TEST, 90)
    with pytest.raises(sl.ArgumentValueError, match="target transform"):
        sl.AveragingRegressor([LOG_LINE]).fit(TRAIN)
    assert sl.LinearRegressor() != LOG_LINE


def test_ranges_stand_beside_the_predictions_in_a_table_and_in_a_file(tmp_path):
    model = LOG_LINE.with_intervals().fit(TRAIN)
    predicted = model.predict(TEST.features, level=0.8)
    assert predicted.column_names == ["size", "price", "price_low", "price_high"]
    assert (predicted.to_numpy()[:, 2:] == model.predict_intervals(TEST, 0.8).to_numpy()).all()
    TEST.features.to_parquet_file(tmp_path / "new.parquet")
    model.predict_file(tmp_path / "new.parquet", tmp_path / "scored.parquet", level=0.8)
    assert sl.Table.from_parquet_file(tmp_path / "scored.parquet") == predicted.to_table()
