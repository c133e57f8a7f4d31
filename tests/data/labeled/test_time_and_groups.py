import datetime as dt

import joblib
import numpy as np
import pandas as pd
import pytest
from sklearn.dummy import DummyClassifier

import safeds_lite as sl
from safeds_lite import LogisticClassifier, TabularDataset
from safeds_lite.exceptions import ArgumentValueError, DatasetMissesDataError, OutOfBoundsError

RANDOM = np.random.default_rng(0)
DAYS = RANDOM.permutation(np.arange(100).repeat(3))
DATES = pd.Timestamp("2023-12-01") + pd.to_timedelta(DAYS, unit="D")
COLUMNS = {"row": np.arange(300), "y": RANDOM.random(300) < 0.4}
SPELLINGS = {
    "datetime": DATES,
    "zoned": DATES.tz_localize("Asia/Tokyo"),
    "date": DATES.date,
    "iso": DATES.strftime("%Y-%m-%d"),
    "day first": DATES.strftime("%d/%m/%Y"),
}


def dataset(times, groups=None, **roles):
    frame = pd.DataFrame({"when": times, **COLUMNS, **({} if groups is None else {"group": groups})})
    return TabularDataset(frame, "y", group_name="group" if "group" in frame else None, **roles)


def rows_of(part):
    return part.features["row"].to_numpy()


@pytest.mark.parametrize("times", [*SPELLINGS.values(), DAYS], ids=[*SPELLINGS, "numbers"])
def test_a_split_goes_by_time_and_keeps_an_instant_whole(times):
    first, second = dataset(times, time_name="when").split_rows(0.755)
    assert (first.row_count, second.row_count) == (225, 75)
    assert DAYS[rows_of(first)].max() < DAYS[rows_of(second)].min()
    assert "when" in first.features
    assert DAYS[rows_of(first.split_rows(0.4)[0])].max() == 29


@pytest.mark.parametrize("times", SPELLINGS.values(), ids=SPELLINGS)
@pytest.mark.parametrize("time", ["2024-01-01", dt.date(2024, 1, 1), dt.datetime(2023, 12, 31, 23)])
def test_a_split_at_a_time_has_the_rows_before_it_first(times, time):
    first, second = dataset(times, time_name="when").split_rows_at(time)
    assert set(rows_of(first)) == set(np.flatnonzero(DAYS < 31))
    assert second.row_count == 207


def test_a_time_in_another_zone_is_the_same_instant():
    rows = dataset(SPELLINGS["zoned"], time_name="when")
    assert [rows.split_rows_at(f"2023-12-31T15:0{minute}Z")[0].row_count for minute in (0, 1)] == [93, 96]


@pytest.mark.parametrize("time", ["01/02/2024", 5, None, "2024-01-01T00:00+01:00"])
def test_a_time_that_may_mean_several_things_is_refused(time):
    with pytest.raises(ArgumentValueError, match="cannot be compared"):
        dataset(DATES, time_name="when").split_rows_at(time)


def test_a_split_never_leaves_a_part_empty_unasked():
    with pytest.raises(OutOfBoundsError, match="runs from 0 to 99"):
        dataset(DAYS, time_name="when").split_rows_at(100)
    for role in "time_name", "group_name":
        with pytest.raises(DatasetMissesDataError, match='All 300 rows have the same "when"'):
            TabularDataset({"when": [1] * 300, **COLUMNS}, "y", **{role: "when"}).split_rows(0.5)


def test_later_rows_of_known_groups_are_left_out_and_counted():
    groups = np.random.default_rng(1).integers(0, 300, 300)
    is_new = (DAYS >= 60) & ~np.isin(groups, groups[DAYS < 60])
    rows = dataset(DAYS, time_name="when", groups=groups)
    for split in lambda: rows.split_rows(0.6), lambda: rows.split_rows_at(60):
        with pytest.warns(UserWarning, match=f"^{120 - is_new.sum()} of the 120 later rows are left out"):
            assert set(rows_of(split()[1])) == set(np.flatnonzero(is_new))


@pytest.mark.filterwarnings("ignore:No model has a better")
@pytest.mark.parametrize("groups", [None, np.arange(300) % 230], ids=["alone", "grouped"])
@pytest.mark.parametrize(
    "call",
    [
        lambda model, rows: model.with_tuned_threshold("f2").fit(rows),
        lambda model, rows: sl.cross_validate(model.with_tuned_threshold("f2", fold_count=2), rows, metrics="accuracy"),
        lambda model, rows: model.with_hyperparameters(random_state=sl.Choice(1, 2)).fit_by_exhaustive_search(
            rows, "f2"
        ),
        lambda model, rows: sl.compare_models(rows, [model], metric="f2"),
    ],
    ids=["tuning", "cross-validation", "search", "comparison"],
)
def test_every_fold_scores_later_rows_of_other_groups(call, groups):
    pairs = []

    class Spy(DummyClassifier):
        def fit(self, X, y):
            self.seen_ = X["row"].to_numpy()
            return super().fit(X, y)

        def predict_proba(self, X):
            pairs.append((self.seen_, X["row"].to_numpy()))
            return super().predict_proba(X)

        def predict(self, X):
            return self.classes_[self.predict_proba(X).argmax(axis=1)]

    model = sl.SklearnClassifier(Spy()).with_preprocessing(sl.FunctionalTableTransformer(lambda rows: rows))
    with joblib.parallel_config(n_jobs=1):
        call(model, dataset(SPELLINGS["day first"], time_name="when", extra_names="when", groups=groups))
    if len(pairs[-1][0]) == len(DAYS):  # No fold: the finished model answers for the profile that check_drift reads.
        pairs.pop()
    assert len(pairs) >= 5
    for seen, scored in pairs:
        assert DAYS[seen].max() < DAYS[scored].min()
        assert groups is None or not np.isin(groups[scored], groups[seen]).any()


@pytest.mark.parametrize(
    ("name", "times"),
    [*(("filed", times) for times in SPELLINGS.values()), ("sale_year", DATES.year), ("createdAt", DATES.asi8)],
)
def test_rows_that_run_from_new_to_old_are_not_taken_for_ordered(name, times):
    frame = pd.DataFrame({name: times, "x": np.sin(np.arange(300)), "y": COLUMNS["y"]}).take(np.argsort(DAYS))
    oldest_first, newest_first = (
        TabularDataset(each.reset_index(drop=True), "y", extra_names=name) for each in (frame, frame[::-1])
    )
    assert oldest_first.split_rows(0.5, ordered=True)[0].row_count == 150
    for call in (
        lambda: newest_first.split_rows(0.5, ordered=True),
        lambda: sl.cross_validate(LogisticClassifier(), newest_first, ordered=True),
        lambda: sl.compare_models(newest_first, metric="f2", ordered=True),
        lambda: LogisticClassifier(c=sl.Choice(1, 2)).fit_by_exhaustive_search(newest_first, "f2", ordered=True),
    ):
        with pytest.raises(ArgumentValueError, match=f'newest row to the oldest.*time_name="{name}"'):
            call()


@pytest.mark.parametrize(
    "call",
    [
        lambda rows: rows.split_rows(0.75),
        lambda rows: rows.split_rows(0.25, random_seed=1),
        lambda rows: sl.cross_validate(LogisticClassifier(), rows, metrics="accuracy"),
        lambda rows: LogisticClassifier().with_tuned_threshold("f2").fit(rows),
    ],
)
def test_a_group_with_most_of_the_rows_is_named(call):
    groups = ["unknown" if row < 270 else f"shop {row}" for row in range(300)]
    with pytest.warns(UserWarning, match='"group".*"unknown"') as given:
        call(dataset(DAYS, groups=groups))
    assert len(given) == 1
    assert "270" in str(given[0].message)
