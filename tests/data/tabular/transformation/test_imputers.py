import datetime as dt
import math

import numpy as np
import pytest
from sklearn import impute

from safeds_lite.data.tabular.containers import Table
from safeds_lite.data.tabular.transformation import KNearestNeighborsImputer, SimpleImputer
from safeds_lite.exceptions import (
    ArgumentTypeError,
    ColumnTypeError,
    LimitExceededError,
    NonNumericColumnError,
    OutOfBoundsError,
)

Strategy = SimpleImputer.Strategy
DAY = dt.date(2020, 1, 2)


@pytest.mark.parametrize(
    ("ours", "theirs"),
    [
        (SimpleImputer(Strategy.mean()), impute.SimpleImputer()),
        (SimpleImputer(Strategy.median()), impute.SimpleImputer(strategy="median")),
        (SimpleImputer(Strategy.mode()), impute.SimpleImputer(strategy="most_frequent")),
        (KNearestNeighborsImputer(3), impute.KNNImputer(n_neighbors=3)),
    ],
)
def test_equals_scikit_learn(ours, theirs):
    random = np.random.default_rng(0)
    train, new = np.where(random.random((2, 40, 3)) < 0.2, np.nan, random.normal(size=(2, 40, 3)))
    fitted = ours.fit(Table(dict(zip("abc", train.T, strict=True))))
    actual = fitted.transform(Table(dict(zip("abc", new.T, strict=True)))).to_numpy()
    np.testing.assert_allclose(actual, theirs.fit(train).transform(new))


class TestSimpleImputer:
    @pytest.mark.parametrize(
        ("strategy", "values", "filled"),
        [
            (Strategy.mean(), [0, 1, 1, 1, None], [0.0, 1.0, 1.0, 1.0, 0.75]),
            (Strategy.mean(), [1, 3, None], [1, 3, 2]),
            (Strategy.mean(), [2**53 + 1, 2], [2**53 + 1, 2]),
            (Strategy.mean(), ["a", None], ["a", None]),
            (Strategy.median(), [1, 2, None], [1.0, 2.0, 1.5]),
            (Strategy.mode(), [2, 2, 1, 1, None], [2, 2, 1, 1, 1]),
            (Strategy.mode(), ["b", None, None, "a"], ["b", "a", "a", "a"]),
            (Strategy.mode(), [True, None], [True, True]),
            (Strategy.mode(), [DAY, None], [DAY, DAY]),
            (Strategy.constant(1.5), [1, None], [1.0, 1.5]),
            (Strategy.constant(0), ["a", None], ["a", "0"]),
            (Strategy.constant(0), [True, None], [True, False]),
            (Strategy.constant("x"), [None, None], ["x", "x"]),
            (Strategy.constant(DAY), [None, DAY], [DAY, DAY]),
            (Strategy.constant(None), [1, None], [1, None]),
        ],
    )
    def test_fills_without_loss(self, strategy, values, filled):
        assert SimpleImputer(strategy).fit_and_transform(Table({"a": values}))[1] == Table({"a": filled})

    def test_value_to_replace_is_not_part_of_the_mean(self):
        imputer = SimpleImputer(Strategy.mean(), value_to_replace=-999)
        assert imputer.fit_and_transform(Table({"a": [-999, 3, None, 5]}))[1] == Table({"a": [4, 3, None, 5]})

    def test_value_to_replace_leaves_columns_that_cannot_hold_it(self):
        imputer = SimpleImputer(Strategy.constant("z"), value_to_replace="a")
        table = Table({"s": ["a", "b"], "n": [1, None], "none": [None, None]})
        assert imputer.fit_and_transform(table)[1] == Table({"s": ["z", "b"], "n": [1, None], "none": [None, None]})

    def test_nan_stands_for_missing(self):
        imputer = SimpleImputer(Strategy.mean(), value_to_replace=math.nan)
        assert imputer.fit_and_transform(Table({"a": [1.0, math.nan]}))[1] == Table({"a": [1.0, 1.0]})

    def test_warns_if_there_is_nothing_to_learn(self):
        with pytest.warns(UserWarning, match='"a" has no values'):
            assert SimpleImputer(Strategy.mode()).fit_and_transform(Table({"a": [None]}))[1] == Table({"a": [None]})

    def test_value_to_replace_stays_if_there_is_nothing_else(self):
        with pytest.warns(UserWarning, match='"a" has no values'):
            fitted = SimpleImputer(Strategy.median(), value_to_replace=1.5).fit(Table({"a": [1.5]}))
        assert fitted.transform(Table({"a": [1.5]})) == Table({"a": [1.5]})

    def test_each_column_gets_its_own_fill_and_keeps_its_place(self):
        table = Table({"a": [1.0, None], "b": ["x", None], "c": [None, 7], "d": [None, 2.5], "e": [None, "y"]})
        filled = SimpleImputer(Strategy.mode(), selector=["d", "c", "b", "a"]).fit_and_transform(table)[1]
        assert filled == Table({"a": [1.0, 1.0], "b": ["x", "x"], "c": [7, 7], "d": [2.5, 2.5], "e": [None, "y"]})

    def test_refuses_a_constant_of_another_kind(self):
        with pytest.raises(ColumnTypeError, match='"a" is of type int64, and cannot be filled with "x"'):
            SimpleImputer(Strategy.constant("x")).fit(Table({"a": [1, None]}))

    def test_never_rounds_long_integers(self):
        with pytest.raises(ColumnTypeError, match="No type holds both"):
            SimpleImputer(Strategy.constant(0.5)).fit_and_transform(Table({"a": [2**53 + 1, None]}))

    def test_mean_needs_numbers(self):
        with pytest.raises(NonNumericColumnError):
            SimpleImputer(Strategy.mean(), selector="a").fit(Table({"a": ["x"]}))

    def test_needs_a_strategy(self):
        with pytest.raises(ArgumentTypeError, match="strategy must be a Strategy"):
            SimpleImputer("mean")

    def test_strategies_are_values(self):
        strategies = [Strategy.constant(1), Strategy.constant(2), Strategy.mean(), Strategy.median(), Strategy.mode()]
        assert list(map(str, strategies)) == ["Constant(1)", "Constant(2)", "Mean", "Median", "Mode"]
        assert len({*strategies, Strategy.constant(1), Strategy.mean()}) == 5
        assert repr(Strategy.constant("a")) == "SimpleImputer.Strategy.constant('a')"


class TestKNearestNeighborsImputer:
    def test_replaces_the_given_value(self):
        table = Table({"a": [1, 2, 5], "b": [3, 3, 9], "text": ["x", None, "y"], "none": [None] * 3})
        filled = KNearestNeighborsImputer(1, value_to_replace=1).fit_and_transform(table)[1]
        assert filled == Table(
            {"a": [2.0, 2.0, 5.0], "b": [3.0, 3.0, 9.0], "text": ["x", None, "y"], "none": [None] * 3}
        )

    def test_needs_a_neighbor(self):
        with pytest.raises(OutOfBoundsError):
            KNearestNeighborsImputer(0)

    def test_refuses_hours_of_work(self):
        table = Table({"a": np.tile([1, np.nan], 100_000)})
        with pytest.raises(LimitExceededError, match="SimpleImputer"):
            KNearestNeighborsImputer(1).fit_and_transform(table)
