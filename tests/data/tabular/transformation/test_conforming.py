"""New rows whose columns were read as other types than in training."""

import datetime as dt
from decimal import Decimal

import pytest

from safeds_lite import load_transformer
from safeds_lite.data.tabular.containers import Column, Table
from safeds_lite.data.tabular.transformation import (
    AutoPreprocessor,
    LabelEncoder,
    SequentialTableTransformer,
    SimpleImputer,
    UnseenValueWarning,
)
from safeds_lite.data.tabular.typing import ColumnType
from safeds_lite.exceptions import ColumnTypeError, NonNumericColumnError

DAY = dt.date(2020, 1, 2)
NOON = dt.datetime(2020, 1, 2, 12)
UTC_NOON = NOON.replace(tzinfo=dt.UTC)
FILL_NOTHING = SimpleImputer(SimpleImputer.Strategy.constant(None))


def conformed(training_value, values):
    return FILL_NOTHING.fit(Table({"a": [training_value]})).transform(Table({"a": values})).get_column("a")


@pytest.mark.parametrize(
    ("values", "expected"),
    [
        ([1, None], ["1", None]),
        ([1.5], ["1.5"]),
        ([True], ["true"]),
        ([DAY], ["2020-01-02"]),
        ([NOON], ["2020-01-02 12:00:00"]),
        (["3", " 4 ", "", "NA", "007", "1.0"], [3, 4, None, None, 7, 1]),
        ([str(2**53 + 1)], [2**53 + 1]),
        ([1.0, None], [1, None]),
        ([True], [1]),
        ([3], [3.0]),
        (["1e3", "?"], [1000.0, None]),
        ([0, 1], [False, True]),
        ([0.0, 1.0], [False, True]),
        (["TRUE", "false"], [True, False]),
        (["1", "0"], [True, False]),
        (["2020-01-02"], [DAY]),
        (["2020-01-02 00:00"], [DAY]),
        ([dt.datetime(2020, 1, 2)], [DAY]),
        ([DAY], [dt.datetime(2020, 1, 2)]),
        (["2020-01-02T12:00:00"], [NOON]),
        (["2020-01-02T13:00:00+01:00"], [UTC_NOON]),
        (["12:30"], [dt.time(12, 30)]),
    ],
)
def test_converts_to_the_training_type(values, expected):
    assert conformed(expected[0], values) == Column("a", expected)


@pytest.mark.parametrize("training_value", ["x", 1, 1.5, True, DAY, NOON, dt.time(1), dt.timedelta(1), b"x"])
def test_blank_column_gets_the_training_type(training_value):
    assert conformed(training_value, [None]) == Column("a", [None], type=Column("a", [training_value]).type)


def test_blank_column_is_filled_with_a_long_decimal_exactly():
    amount = Decimal("1.000000000000000000001")
    fitted = SimpleImputer(SimpleImputer.Strategy.mode()).fit(Table({"a": [amount]}))
    assert fitted.transform(Table({"a": [None]})).to_dict() == {"a": [amount]}


def test_transformer_that_passes_blank_decimals_on_is_saved_and_loaded(tmp_path):
    fitted = FILL_NOTHING.fit(Table({"a": [Decimal("1.000000000000000000001")]}))
    fitted.save(tmp_path / "saved.transformer")
    assert load_transformer(tmp_path / "saved.transformer").required_names == ["a"]


@pytest.mark.parametrize("values", [[2.5], ["2.5"]])
def test_keeps_a_fraction_among_integers(values):
    assert conformed(1, values) == Column("a", [2.5])


def test_whole_numbers_become_floats_unless_they_would_round():
    fitted = FILL_NOTHING.fit(Table({"a": [0.5], "b": [0.5], "c": [0.5], "d": [0.5]}))
    rows = fitted.transform(Table({"a": [2**53 + 1], "b": [3], "c": [None], "d": ["4"]}))
    assert rows.to_dict() == {"a": [2**53 + 1], "b": [3], "c": [None], "d": [4]}
    assert list(map(str, rows.schema.values())) == ["int64", "float64", "float64", "float64"]


def test_keeps_a_number_too_large_for_the_training_type():
    fitted = FILL_NOTHING.fit(Column("a", [1], type=ColumnType.int8()).to_table())
    assert fitted.transform(Table({"a": [300]})).to_dict() == {"a": [300]}


@pytest.mark.parametrize(
    ("training_value", "values", "shown"),
    [
        (1, ["2.5", "NA", "many"], '"many" in row 2'),
        (1, [None, DAY], "2020-01-02 in row 1"),
        (True, [1, 2], "2 in row 1"),
        (True, ["true", "maybe"], '"maybe" in row 1'),
        (DAY, [NOON], "12:00:00 in row 0"),
        (DAY, ["2020-01-02", "2020-02-30"], '"2020-02-30" in row 1'),
        (DAY, [20200102], "20200102 in row 0"),
        (NOON, [UTC_NOON], "in row 0"),
        (UTC_NOON, [NOON], "in row 0"),
        (dt.timedelta(1), ["soon"], '"soon" in row 0'),
    ],
)
def test_raises_where_a_value_would_be_lost(training_value, values, shown):
    with pytest.raises(ColumnTypeError, match=f'"a".*{shown}'):
        conformed(training_value, values)


class TestSpelling:
    CODES = ("1.50", "TRUE", "007", "+3", "1e3", "2.0", "9007199254740993", "9007199254740992", "other")

    @pytest.mark.parametrize(
        ("value", "code"), [(1.5, 0), (True, 1), (7, 2), (7.0, 2), (3, 3), (1000.0, 4), (2, 5), (2**53 + 1, 6)]
    )
    def test_finds_the_one_category_that_reads_as_the_value(self, value, code):
        steps = SequentialTableTransformer([FILL_NOTHING, LabelEncoder()])
        assert steps.fit(Table({"a": self.CODES})).transform(Table({"a": [value]})).to_dict() == {"a": [code]}

    @pytest.mark.parametrize(
        ("categories", "values"), [(["07", "007"], [7]), (["1.10", "x"], ["1.1", "x"]), (["TRUE"], ["True"])]
    )
    def test_does_not_guess(self, categories, values):
        with pytest.warns(UnseenValueWarning):
            assert LabelEncoder().fit(Table({"a": categories})).transform(Table({"a": values}))["a"][0] is None


class TestStrayWords:
    NUMBERS = tuple(str(20 + index * 1.5) for index in range(40))

    @pytest.mark.parametrize(
        ("values", "shown"),
        [
            ([*NUMBERS[:11], "about 50", *NUMBERS[11:]], '"about 50" in row 11'),
            ([None, *NUMBERS[:5], "x"], '"x" in row 6'),
            ([*NUMBERS, "a", "b", "c", "d"], '"a" in row 40'),
            ([*NUMBERS[:10] * 10, "a", "b"], '"a" in row 100'),
            ([*NUMBERS, *["unknown"] * 30], '"unknown" in row 40'),
        ],
    )
    def test_names_the_word_and_its_row(self, values, shown):
        with pytest.raises(NonNumericColumnError, match=f'"age" holds numbers, but has {shown}'):
            AutoPreprocessor().fit(Table({"age": values}))

    @pytest.mark.parametrize(
        "values",
        [
            ["1", "2", "3", "more"],
            ["1", "2", "3", "4", "5", "more"] * 5,
            ["1", "2", "3", "4", "5", "6+"],
            ["007", "010", "120", "130", "140", "150", "none"],
            [*map(str, range(100, 160)), "C536", "A/5 21", "PC 17"] * 2,
        ],
    )
    def test_codes_are_categories(self, values):
        assert AutoPreprocessor().fit(Table({"a": values})).is_fitted
