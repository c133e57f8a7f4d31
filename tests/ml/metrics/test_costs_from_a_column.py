"""A cost that differs from row to row, and a function of the user's, in each place that takes a metric."""

import pickle

import numpy as np
import pandas as pd
import pytest
from sklearn.linear_model import LogisticRegression

import safeds_lite as sl
from safeds_lite import ClassificationMetrics as Scores
from safeds_lite import ClassifierMetric

RANDOM = np.random.default_rng(0)
SIZE = 600
SIGNAL, AMOUNT = RANDOM.normal(size=SIZE), RANDOM.lognormal(3, 1, SIZE).round(2)
IS_FRAUD = SIGNAL + RANDOM.normal(size=SIZE) > 1.2
FRAME = pd.DataFrame(
    {
        "signal": SIGNAL,
        "amount": AMOUNT,
        "Fee": RANDOM.integers(0, 12, SIZE),
        "weight": RANDOM.uniform(0.2, 3, SIZE),
        "shop": RANDOM.integers(0, 150, SIZE),
        "day": RANDOM.permutation(SIZE),
        "label": np.where(IS_FRAUD, "fraud", "ok"),
    }
)
SCORES = (1 / (1 + np.exp(1 - SIGNAL))).round(2)
COST = ClassifierMetric.cost(false_positive="Fee", false_negative="amount")
ROLES = [{}, {"weight_name": "weight"}, {"group_name": "shop"}, {"time_name": "day"}]
SCALED = sl.LogisticClassifier().with_preprocessing(sl.StandardScaler(), sl.RandomUndersampler())


def dataset(frame=FRAME, **roles):
    extras = [name for name in ("Fee", "weight", "shop", "day") if name in frame]
    return sl.TabularDataset(frame, "label", positive_class="fraud", extra_names=extras, **roles)


def by_hand(is_flagged, frame=FRAME, weight_name=None, **_):
    is_fraud, is_flagged = (frame["label"] == "fraud").to_numpy(), np.asarray(is_flagged)
    losses = frame["Fee"] * (is_flagged & ~is_fraud) + frame["amount"] * (~is_flagged & is_fraud)
    return np.average(losses, weights=frame.get(weight_name))


def flags(model, rows):
    return model.predict(rows).target.to_numpy() == "fraud"


@pytest.mark.parametrize("roles", ROLES)
def test_a_model_is_scored_by_the_raw_columns_whatever_its_steps_do(roles):
    train, test = dataset(**roles).split_rows(0.5)
    frame, old, new = test.to_table().to_pandas(), SCALED.fit(train), SCALED.with_tuned_threshold(COST).fit(train)
    costs = [by_hand(flags(model, test), frame, **roles) for model in (old, new)]
    assert old.confidence_interval(test, metric=COST).estimate == pytest.approx(costs[0])
    assert old.confidence_interval(frame, metric=COST).estimate == pytest.approx(costs[0])
    assert Scores.confidence_interval(old.predict(test), test, metric=COST).estimate == pytest.approx(costs[0])

    first = new.evaluate(test).metrics.to_pandas().iloc[0]
    constants = [by_hand(np.full(len(frame), flag), frame, **roles) for flag in (False, True)]
    assert (first["value"], first["baseline"]) == pytest.approx((costs[1], min(constants)))
    assert 0 < first["low"] < first["value"] < first["high"]

    pair = sl.evaluate_models(test, {"old": old, "new": new}, metric=COST).table
    assert pair[COST.name].to_list() == pytest.approx(costs)
    assert pair["low"][1] < costs[1] - costs[0] == pytest.approx(pair["difference"][1])
    assert pair["high"][1] > pair["difference"][1]


@pytest.mark.parametrize("roles", ROLES[:2])
@pytest.mark.parametrize("min_recall", [None, 0.97])
def test_the_best_threshold_is_the_cheapest_of_all(roles, min_recall):
    weights = FRAME["weight"][IS_FRAUD] if roles else None
    allowed = [
        each for each in np.unique(SCORES) if np.average(SCORES[IS_FRAUD] >= each, weights=weights) >= (min_recall or 0)
    ]
    cheapest = min(by_hand(each <= SCORES, **roles) for each in allowed)
    best = Scores.best_threshold(SCORES, dataset(**roles), metric=COST, min_recall=min_recall)
    assert (best.score, by_hand(best.threshold <= SCORES, **roles)) == pytest.approx((cheapest, cheapest))


@pytest.mark.parametrize("roles", ROLES)
def test_each_row_keeps_its_own_price_through_folds_and_inner_folds(roles):
    # A stump gives each kind of row one score. The dear frauds are of the rarer kind, so only flagging that pays.
    kind = np.arange(SIZE) % 2
    is_fraud = np.arange(SIZE) % 20 < np.where(kind, 4, 8)
    frame = FRAME.assign(signal=kind, label=np.where(is_fraud, "fraud", "ok"), Fee=10)
    stump = sl.DecisionTreeClassifier(max_depth=1).with_preprocessing(sl.StandardScaler())
    for prices, is_flagged in [((30, 1), kind == 0), ((30, 500), kind >= 0), ((1, 1), kind < 0)]:
        priced = frame.assign(amount=np.choose(kind, prices))
        rows = sl.TabularDataset(
            priced, "label", positive_class="fraud", extra_names=["amount", "Fee", "weight", "shop", "day"], **roles
        )
        assert flags(stump.with_tuned_threshold(COST).fit(rows), rows).tolist() == is_flagged.tolist()
        result = sl.cross_validate(stump.with_tuned_threshold(COST), rows, metrics=COST)
        assert result.scores[COST.name].mean() == pytest.approx(by_hand(is_flagged, priced, **roles), rel=0.25)


def test_cross_validation_search_and_the_leaderboard_agree_with_the_held_out_answers():
    rows, model = dataset(), SCALED.with_threshold(0.4)
    result = sl.cross_validate(model, rows, metrics=COST)
    # The folds are equally large, so the mean of their means is that of all rows.
    expected = pytest.approx(by_hand(result.predictions.target.to_numpy() == "fraud"))
    assert result.scores[COST.name].mean() == expected
    board = sl.compare_models(rows, {"ours": model}, metric=COST).table.to_pandas().set_index("model")[COST.name]
    assert (board["ours"], board["constant baseline"]) == (expected, pytest.approx(by_hand(IS_FRAUD | True)))
    searched = model.with_hyperparameters(c=sl.Choice(1e-9, 1.0)).fit_by_exhaustive_search(rows, COST)
    assert (searched.c, searched.search_results[COST.name][0]) == (1.0, expected)


def test_the_default_models_are_ranked_by_amounts_that_are_written_as_money():
    rows = dataset(FRAME.assign(amount=[f"${amount * 100:,.2f}" for amount in AMOUNT], Fee=FRAME["Fee"] * 100))
    best = sl.compare_models(rows, metric=COST).best
    assert best.confidence_interval(rows, metric=COST).estimate == pytest.approx(100 * by_hand(flags(best, rows)))
    assert best.threshold < 0.3


def test_each_segment_has_the_prices_of_its_own_rows():
    frame = FRAME.assign(shop=FRAME["shop"] % 3)
    model = SCALED.with_calibration().with_tuned_threshold(COST).fit(dataset(frame))
    segments = model.evaluate(dataset(frame), by="shop").by_segment
    parts = [frame[frame["shop"] == shop] for shop in segments["shop"]]
    assert segments[COST.name].to_list() == pytest.approx([by_hand(flags(model, part), part) for part in parts])


def test_shuffling_a_feature_leaves_its_prices_in_place():
    model = SCALED.fit(dataset())
    order = np.random.default_rng(0).permutation(SIZE)
    table = model.feature_importance(dataset(), metric=COST, repeat_count=1).to_pandas().set_index("feature")
    for name in ("signal", "amount"):
        shuffled = FRAME.assign(**{name: FRAME[name].to_numpy()[order]})
        loss = by_hand(flags(model, shuffled)) - by_hand(flags(model, FRAME))
        assert table["importance"][name] == pytest.approx(loss)


def test_a_column_of_one_price_gives_the_interval_of_that_price():
    rows, predicted = dataset(FRAME.assign(amount=40)), np.where(SCORES > 0.4, "fraud", "ok")
    column, number = (
        Scores.confidence_interval(
            predicted, rows, metric=ClassifierMetric.cost(false_positive=5, false_negative=price)
        )
        for price in ("amount", 40)
    )
    assert (column.estimate, column.low, column.high) == pytest.approx(
        (number.estimate, number.low, number.high), rel=0.03
    )


def test_the_interval_allows_for_a_dear_miss_that_few_positives_did_not_show():
    rows = sl.TabularDataset({"amount": [1000] * 5 + [1] * 95, "y": [1] * 5 + [0] * 95}, "y")
    metric = ClassifierMetric.cost(false_positive=1, false_negative="amount")
    interval = Scores.confidence_interval(rows.target, rows, metric=metric)
    assert (interval.low, interval.high) == (0, pytest.approx(25, rel=0.2))


def test_the_interval_holds_though_a_few_amounts_are_most_of_the_money():
    random, metric = np.random.default_rng(0), ClassifierMetric.cost(false_positive=5, false_negative="amount")
    true_cost, held = 0.1 * 0.3 * np.exp(4 + 1.5**2 / 2) + 0.9 * 0.05 * 5, []
    for _ in range(150):
        is_fraud = random.random(200) < 0.1
        is_flagged = random.random(200) < np.where(is_fraud, 0.7, 0.05)
        rows = sl.TabularDataset({"amount": random.lognormal(4, 1.5, 200), "y": is_fraud}, "y")
        interval = Scores.confidence_interval(is_flagged, rows, metric=metric, resample_count=300)
        held.append(interval.low <= true_cost <= interval.high)
    assert np.mean(held) >= 0.93


def test_with_more_classes_only_the_positive_one_has_a_price():
    rows = sl.TabularDataset({"amount": [1, 2, 4, 8], "y": list("abca")}, "y", positive_class="a")
    metric = ClassifierMetric.cost(false_positive="amount", false_negative=100)
    assert Scores.confidence_interval(list("bcaa"), rows, metric=metric).estimate == (100 + 4) / 4


@pytest.mark.parametrize("name", ["Amount", 'a", false_negative="b', "größe\\\n", "5"])
def test_any_column_name_survives_saving(name, tmp_path):
    metric = ClassifierMetric.cost(false_positive=2.5, false_negative=name)
    rows = dataset(FRAME.rename(columns={"amount": name}))
    model = sl.LogisticClassifier().with_tuned_threshold(metric).fit(rows)
    model.save(tmp_path / "model")
    loaded = sl.load_model(tmp_path / "model")
    assert pickle.loads(pickle.dumps(metric)) == metric
    assert loaded.fit(rows).threshold == model.threshold
    assert loaded.evaluate(rows).metrics["value"][0] == pytest.approx(
        by_hand(flags(model, rows), FRAME.assign(Fee=2.5))
    )


@pytest.mark.parametrize(
    ("frame", "error", "message"),
    [
        (FRAME.rename(columns={"amount": "amounts"}), sl.ColumnNotFoundError, 'Did you mean "amounts"'),
        (FRAME.drop(columns="Fee"), sl.ColumnNotFoundError, "extra_names"),
        (FRAME.assign(Fee=np.where(FRAME.index == 70, np.nan, 1)), sl.MissingValuesError, '"Fee".*row 70 of'),
        (FRAME.assign(Fee=np.where(FRAME.index == 70, -2, 1)), sl.OutOfBoundsError, '"Fee" is -2.0 in row 70 of'),
        (FRAME.assign(Fee="high"), sl.NonNumericColumnError, '"Fee" must be numbers'),
    ],
)
def test_a_column_without_a_price_for_each_row_is_refused(frame, error, message):
    rows = dataset(frame).split_rows(0.9)[0]
    for call in (
        lambda: SCALED.with_tuned_threshold(COST).fit(rows),
        lambda: SCALED.fit(rows).best_threshold(rows, metric=COST),
        lambda: sl.cross_validate(SCALED, rows, metrics=COST),
        lambda: sl.compare_models(rows, metric=COST),
    ):
        with pytest.raises(error, match=message):
            call()


def test_scikit_learn_gets_the_tuned_threshold_but_cannot_tune_it():
    model, features = sl.LogisticClassifier().with_tuned_threshold(COST), FRAME[["signal", "amount"]]
    fitted = model.fit(dataset())
    assert (fitted.to_sklearn().predict(features) == "fraud").tolist() == flags(fitted, FRAME).tolist()
    for call in (
        lambda: COST.to_sklearn("fraud"),
        lambda: COST(LogisticRegression().fit(features, IS_FRAUD), features, IS_FRAUD),
        lambda: model.to_sklearn(positive_class="fraud").fit(features, FRAME["label"]),
        lambda: Scores.best_threshold(SCORES, IS_FRAUD, metric=COST),
    ):
        with pytest.raises(sl.ArgumentValueError, match="TabularDataset"):
            call()


def price(y_true, y_pred, sample_weight=None):
    return np.average(np.where(y_true == "fraud", 8, 1) * (y_true != y_pred), weights=sample_weight)


@pytest.mark.parametrize("roles", ROLES)
def test_a_function_gives_what_the_same_built_in_metric_does_in_each_place(roles):
    rows, model = dataset(**roles), SCALED.with_threshold(0.4)
    fitted, other = model.fit(rows), sl.LogisticClassifier().fit(rows)

    def results(metric):
        tuned = SCALED.with_tuned_threshold(metric, min_recall=0.5, confidence=None)
        searched = model.with_hyperparameters(c=sl.Choice(1e-3, 1.0)).fit_by_exhaustive_search(rows, metric)
        return [
            tuned.fit(rows).threshold,
            fitted.best_threshold(rows, metric=metric).score,
            *sl.cross_validate(tuned, rows, metrics=metric).scores[metric.name],
            *searched.search_results[metric.name],
            *sl.compare_models(rows, [model], metric=metric).table[metric.name],
            *fitted.feature_importance(rows, metric=metric)["importance"],
            *sl.evaluate_models(rows, [fitted, other], metric=metric).table["difference"],
        ]

    own = ClassifierMetric.from_function(price, greater_is_better=False)
    assert results(own) == pytest.approx(results(ClassifierMetric.cost(false_positive=1, false_negative=8)))
