import re

import numpy as np
import pandas as pd
import pytest
from sklearn import metrics

import safeds_lite as sl

random = np.random.default_rng(0)
FRAME = pd.DataFrame({"x": random.normal(size=3_000), "w": random.integers(1, 5, 3_000), "g": np.arange(3_000) // 3})
FRAME["channel"] = random.choice(["shop", "<b>web</b>", "fax", None], 3_000, p=[0.6, 0.3, 0.01, 0.09])
FRAME["amount"] = FRAME["x"] + random.normal(scale=np.where(FRAME["channel"] == "<b>web</b>", 3, 0.3))
FRAME["fraud"] = np.where(FRAME["amount"] > 1, "yes", "no")


def dataset(target, frame=FRAME, **roles):
    extras = [name for name in frame if name not in ("x", target, *roles.values())]
    return sl.TabularDataset(
        frame, target, extra_names=extras, positive_class="yes" if target == "fraud" else None, **roles
    )


MODEL, LINE = (
    sl.LogisticClassifier().with_threshold(0.3).fit(dataset("fraud")),
    sl.LinearRegressor().fit(dataset("amount")),
)


@pytest.mark.parametrize("roles", [{}, {"weight_name": "w"}, {"group_name": "g"}], ids=str)
def test_each_segment_is_scored_as_by_itself(roles):
    report = MODEL.evaluate(dataset("fraud", **roles), by="channel", beta=2)
    segments = report.by_segment.to_pandas()
    assert (segments["f2"].is_monotonic_increasing, segments["row_count"].sum()) == (True, 3_000)
    for row in segments.itertuples():
        part = FRAME[FRAME["channel"].fillna("") == ("" if pd.isna(row.channel) else row.channel)]
        weights, chances = (
            part["w"] if "weight_name" in roles else None,
            MODEL.predict_probabilities(part)["yes"].to_numpy(),
        )
        is_fraud = part["fraud"] == "yes"
        assert row.row_count == len(part)
        assert row.f2 == pytest.approx(metrics.fbeta_score(is_fraud, chances >= 0.3, beta=2, sample_weight=weights))
        assert row.roc_auc == pytest.approx(metrics.roc_auc_score(is_fraud, chances, sample_weight=weights))
        alone = MODEL.confidence_interval(dataset("fraud", part, **roles), metric="f2")
        assert (row.f2_low, row.f2_high) == pytest.approx((alone.low, alone.high), abs=0.03)
    widths = (segments["f2_high"] - segments["f2_low"]).set_axis(segments["channel"])
    assert widths["fax"] > 4 * widths["shop"]
    assert 'clearly worse where channel is "<b>web</b>"' in report.summary
    assert f"in those {(FRAME['channel'] == '<b>web</b>').sum()} rows" in report.summary
    assert "<b>" not in report._repr_html_()


def test_a_score_without_meaning_is_missing_and_chance_is_not_blamed():
    frame = FRAME.assign(side=np.where(FRAME["amount"] < -3, "low", np.where(FRAME["g"] % 2, "odd", "even")))
    report = MODEL.evaluate(dataset("fraud", frame[(frame["side"] != "low") | (frame["x"] < 0)]), by="side")
    last = report.by_segment.to_pandas().iloc[-1]
    assert (last["side"], last["accuracy"], last[["f1", "recall", "recall_low"]].isna().all()) == ("low", 1, True)
    assert "not clearly worse" in report.summary


def test_a_regressor_is_worst_where_its_errors_are_largest():
    segments = LINE.evaluate(dataset("amount"), by="channel").by_segment
    web = FRAME[FRAME["channel"] == "<b>web</b>"]
    expected = metrics.mean_absolute_error(web["amount"], LINE.predict(web).target.to_numpy())
    assert (segments["channel"][0], segments["mean_absolute_error"][0]) == ("<b>web</b>", pytest.approx(expected))


def test_measurements_are_cut_into_ranges_and_endless_text_is_refused():
    frame = FRAME.assign(
        day=pd.Timestamp("2024-01-01") + pd.to_timedelta(FRAME["g"] // 10, "D"), name=FRAME["g"].astype(str)
    )
    assert LINE.evaluate(frame, by="x").by_segment["row_count"].to_list() == [600] * 5
    assert "2024-01-01 to 2024-01-20" in LINE.evaluate(frame, by="day").by_segment["day"]
    with pytest.raises(sl.LimitExceededError, match="1,000 different values"):
        LINE.evaluate(frame, by="name")
    with pytest.raises(sl.ColumnNotFoundError, match='Did you mean "channel"'):
        LINE.evaluate(frame, by="chanel")
    with pytest.raises(sl.ArgumentValueError, match="by="):
        _ = LINE.evaluate(frame).by_segment


def test_text_is_read_as_a_model_reads_it():
    paid = (FRAME["x"].abs() * 1000).round(2)
    tidy = FRAME.assign(paid=paid, blank=pd.Series([None] * 3_000, dtype="str"))
    messy = tidy.assign(
        paid=paid.map("${:,.2f}".format), channel=tidy["channel"].where(tidy["g"] % 10 > 0, tidy["channel"].str.upper())
    )
    for name in ("paid", "channel"):
        assert LINE.evaluate(messy, by=name).by_segment == LINE.evaluate(tidy, by=name).by_segment
    assert LINE.evaluate(messy, by="blank").by_segment["row_count"].to_list() == [3_000]


def echo(flags, truth):
    model = sl.DecisionTreeClassifier().fit(sl.TabularDataset({"x": [0, 1], "y": [0, 1]}, "y"))
    return model.evaluate(sl.Table({"x": flags, "y": truth}))


@pytest.mark.filterwarnings("ignore::sklearn.exceptions.UndefinedMetricWarning")
@pytest.mark.parametrize(
    ("hits", "false_alarms", "misses", "rest", "words"),
    [
        (3, 18, 1, 48, "It flags 30% of rows and finds 75% of those in which y is 1; about 1 flag in 7 is right."),
        (9, 1, 0, 4990, "It flags 0.2% of rows and finds 100% of those in which y is 1; 90% of its flags are right."),
        (
            999,
            0,
            1,
            1000,
            "It flags 50% of rows and finds 99.9% of those in which y is 1; 100% of its flags are right.",
        ),
        (0, 0, 5, 45, "It flags no row, and y is 1 in 10% of them."),
        (0, 10, 5, 35, "It flags 20% of rows, but none in which y is 1."),
    ],
)
def test_the_report_opens_with_what_the_model_does(hits, false_alarms, misses, rest, words):
    counts = [hits, false_alarms, misses, rest]
    assert repr(echo(np.repeat([1, 1, 0, 0], counts), np.repeat([1, 0, 1, 0], counts))).splitlines()[0] == words


def test_the_words_for_many_classes_and_for_numbers():
    tree = sl.DecisionTreeClassifier().fit(sl.TabularDataset({"x": [0, 1, 2], "y": list("abc")}, "y"))
    assert tree.evaluate(sl.Table({"x": [0, 0, 0, 0, 0, 1, 1, 2, 0, 0], "y": list("aaaaabbccc")})).summary == (
        'It gets y right in 80% of rows; always saying "a" would get 50%. It does worst on "c", of which it finds 33%.'
    )
    line = sl.LinearRegressor().fit(sl.TabularDataset({"x": [0, 1], "y": [0, 1]}, "y"))
    assert line.evaluate(sl.Table({"x": [1000, 2000, 9000], "y": [2000, 4000, 19_000]})).summary == (
        "It misses y by 4,330 on average, and in half of the rows by at most 2,000. "
        "The best constant would miss by 5,670 on average."
    )


def test_tables_have_three_decimals_and_no_types():
    report = MODEL.evaluate(dataset("fraud"), by="channel")
    for shown in repr(report), report._repr_html_():
        tables = shown[shown.index("Scores") :].partition("Pictures")[0].partition("Model")[0]
        assert {len(each) for each in re.findall(r"\d\.(\d+)", tables)} == {3}
        assert not re.search(r"\b(f64|i64|str)\b", tables)
    tiny = dataset("amount", FRAME.assign(amount=FRAME["amount"] * 1e-6))
    assert "e-06" in repr(sl.LinearRegressor().fit(tiny).evaluate(tiny)).partition("Scores")[2]
