import datetime as dt
import math

import numpy as np
import pytest
from sklearn import impute, preprocessing

from safeds_lite.data.tabular.containers import Column, Table
from safeds_lite.data.tabular.transformation import AutoPreprocessor, IdentifierWarning, UnseenValueWarning
from safeds_lite.data.tabular.typing import ColumnType
from safeds_lite.exceptions import ArgumentValueError, ColumnTypeError

EVERY_KIND = Table(
    {
        "number": [1.5, None, 4.0, 9.0],
        "count": [1, 2, None, 4],
        "text": ["1.50", "TRUE", None, "007"],
        "flag": [True, None, False, True],
        "day": [dt.date(2020, 1, 6), dt.date(2021, 7, 4), None, dt.date(1960, 2, 29)],
        "moment": [None, dt.datetime(2020, 1, 1), dt.datetime(2020, 5, 1, 12), dt.datetime(2022, 1, 1, 3, 4, 5)],
        "time": [dt.time(1), dt.time(13, 30), dt.time(23), None],
        "span": [dt.timedelta(1), None, dt.timedelta(seconds=5), dt.timedelta(-2)],
        "constant": [0.1] * 4,
        "blank": [None] * 4,
    }
)


def prepared(data):
    return AutoPreprocessor().fit_and_transform(Table(data))[1]


def test_every_kind_becomes_numbers_without_gaps():
    output = AutoPreprocessor().fit_and_transform(EVERY_KIND)[1]
    assert np.isfinite(output.to_numpy()).all()
    assert output.column_names == [
        *("number", "count", "flag", "day", "day__month", "day__day_of_week"),
        *("moment", "moment__month", "moment__day_of_week", "moment__hour", "time", "span", "constant", "blank"),
        *("text__007", "text__1.50", "text__TRUE"),
        *(f"{name}__missing" for name in EVERY_KIND.column_names[:8]),
    ]


@pytest.mark.parametrize("row", range(4))
def test_one_row_file_comes_out_as_in_a_large_one(row, tmp_path):
    fitted, output = AutoPreprocessor().fit_and_transform(EVERY_KIND)
    EVERY_KIND.slice_rows(start=row, length=1).to_csv_file(tmp_path / "row.csv")
    assert fitted.transform(Table.from_csv_file(tmp_path / "row.csv")) == output.slice_rows(start=row, length=1)


def test_numbers_equal_scikit_learn():
    numbers = np.random.default_rng(0).lognormal(size=(50, 2))
    numbers[::7, 0] = np.nan
    theirs = preprocessing.StandardScaler().fit_transform(
        impute.SimpleImputer(strategy="median").fit_transform(numbers)
    )
    ours = prepared({"a": numbers[:, 0], "b": numbers[:, 1]})
    np.testing.assert_allclose(ours.select_columns(["a", "b"]).to_numpy(), theirs)
    assert ours.to_dict()["a__missing"] == [int(row % 7 == 0) for row in range(50)]


def test_booleans_are_zero_and_one():
    assert prepared({"a": [True, False, None, True]}).to_dict() == {"a": [1, 0, 1, 1], "a__missing": [0, 0, 1, 0]}


def test_parts_of_a_datetime_are_those_of_its_zone():
    instants = [dt.datetime(year, 1, 31, hour, tzinfo=dt.UTC) for year, hour in [(2019, 1), (2020, 23)]]
    table = Column("a", instants, type=ColumnType.datetime(time_zone="Asia/Tokyo")).to_table()
    fitted, output = AutoPreprocessor().fit_and_transform(table)
    assert output.to_dict() == {"a": [-1, 1], "a__month": [-1, 1], "a__day_of_week": [-1, 1], "a__hour": [1, -1]}
    assert fitted.transform(Table({"a": instants})) == output


def test_iso_text_counts_as_dates():
    fitted, output = AutoPreprocessor().fit_and_transform(Table({"a": [None, "2020-01-06", "2021-07-04"]}))
    assert output == prepared({"a": [None, dt.date(2020, 1, 6), dt.date(2021, 7, 4)]})
    assert fitted.transform(Table({"a": ["2021-07-04"]})) == output.slice_rows(start=2)


def test_constant_and_empty_columns_and_new_gaps():
    fitted = AutoPreprocessor().fit(Table({"constant": [5, 5], "blank": [None, None], "full": [0, 2]}))
    new = Table({"other": [1, 2], "constant": [6, None], "blank": ["x", None], "full": [None, 3]})
    assert fitted.transform(new).to_dict() == {"constant": [1, 0], "blank": [0, 0], "full": [0, 2]}


def test_names_are_unique():
    output = prepared({"a": ["x", None, "missing"], "a__x": [1, 2, 3]})
    assert output.column_names == ["a__x", "a__missing", "a__x#2", "a__missing#2"]


def test_unseen_category_gives_zeros_and_a_warning():
    fitted = AutoPreprocessor().fit(Table({"c": ["red", "blue"]}))
    with pytest.warns(UnseenValueWarning, match='"c" has "redd".*Did you mean "red"'):
        assert fitted.transform(Table({"c": ["redd"]})).to_dict() == {"c__blue": [0], "c__red": [0]}


class TestManyValues:
    CITIES = (*(f"city {index}" for index in range(50) for _ in range(index + 2)), "hamlet")

    def test_gives_flags_for_the_commonest_and_a_frequency(self):
        output = prepared({"a": self.CITIES})
        assert output.column_names == ["a__frequency", *(f"a__city {index}" for index in range(49, 19, -1))]
        counts = np.log([self.CITIES.count(city) for city in self.CITIES])
        np.testing.assert_allclose(output["a__frequency"].to_numpy(), (counts - counts.mean()) / counts.std())

    def test_new_value_counts_as_a_rare_one(self):
        fitted = AutoPreprocessor().fit(Table({"a": self.CITIES}))
        assert fitted.transform(Table({"a": ["village"]})) == fitted.transform(Table({"a": ["hamlet"]}))

    def test_a_rare_value_is_no_gap(self):
        output = prepared({"a": [*self.CITIES, None]})
        assert output.to_dict()["a__missing"] == [0] * len(self.CITIES) + [1]

    def test_equally_common_values_are_chosen_in_sorted_order(self):
        cities = [f"city {index}" for index in range(99, 59, -1)]
        assert prepared({"a": cities * 2}).column_names[1:] == [f"a__{city}" for city in sorted(cities)[:30]]

    def test_transforming_again_gives_the_same(self):
        table = Table({"a": [*self.CITIES, None]})
        fitted, output = AutoPreprocessor().fit_and_transform(table)
        assert fitted.transform(table) == output


class TestIdentifiers:
    SIZES = np.random.default_rng(0).normal(size=300)

    @pytest.mark.parametrize(
        ("name", "values"),
        [
            ("name", [f"person {index}" for index in range(300)]),
            ("id", range(300)),
            ("customer_id", range(10_000, 40_000, 100)),
            ("PassengerId", range(1, 301)),
            ("Unnamed: 0", range(300)),
        ],
    )
    def test_is_left_out(self, name, values):
        with pytest.warns(IdentifierWarning, match=f'"{name}" .* left out.*extra_names'):
            fitted = AutoPreprocessor().fit(Table({name: values, "size": self.SIZES}))
        assert fitted.transform(Table({"size": [1.0]})).column_names == ["size"]

    def test_counter_without_a_telling_name_is_named_and_kept(self):
        with pytest.warns(IdentifierWarning, match='"day" .* kept.*extra_names'):
            assert prepared({"day": range(300), "size": self.SIZES}).column_names == ["day", "size"]

    @pytest.mark.parametrize(
        "data",
        [
            {"x": range(1, 101), "size": SIZES[:100]},
            {"id": range(10), "size": SIZES[:10]},
            {"id": range(300)},
            {"paid": range(0, 30_000, 100), "size": SIZES},
            {"day": [0, *range(2, 300), 2], "size": SIZES},
            {"floor": [1, 2, 3] * 100, "size": SIZES},
        ],
    )
    def test_plain_feature_is_kept_silently(self, data):
        assert prepared(data).column_names == list(data)

    def test_last_column_is_never_left_out(self):
        with pytest.warns(IdentifierWarning, match="kept"):
            assert prepared({"name": [f"person {index}" for index in range(50)]}).column_count == 1


@pytest.mark.parametrize("value", [math.inf, -math.inf, 1e200])
def test_refuses_infinity(value):
    bad = Table({"a": [1, 2], "b": [None, value]})
    for use in AutoPreprocessor().fit, AutoPreprocessor().fit(Table({"a": [1, 2], "b": [1.0, 2.0]})).transform:
        with pytest.raises(ArgumentValueError, match=r'"b" has .* in row 1'):
            use(bad)


def test_refuses_lists():
    with pytest.raises(ColumnTypeError, match="lists"):
        prepared({"a": [[1], [2]]})
