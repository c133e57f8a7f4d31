import math

import numpy as np
import pytest
from sklearn import preprocessing

from safeds_lite.data.tabular.containers import Column, Table
from safeds_lite.data.tabular.containers._table import is_predicted, mark_predicted
from safeds_lite.data.tabular.transformation import Discretizer, RangeScaler, RobustScaler, StandardScaler
from safeds_lite.data.tabular.typing import ColumnType
from safeds_lite.exceptions import ArgumentValueError, ColumnTypeError, NonNumericColumnError, OutOfBoundsError

SCALERS = [StandardScaler, RangeScaler, RobustScaler]


@pytest.mark.parametrize(
    ("ours", "theirs"),
    [
        (StandardScaler(), preprocessing.StandardScaler()),
        (RangeScaler(min=-1, max=4), preprocessing.MinMaxScaler((-1, 4))),
        (RobustScaler(), preprocessing.RobustScaler()),
    ],
)
@pytest.mark.parametrize("row_count", [1, 2, 7, 200])
def test_equals_scikit_learn(ours, theirs, row_count):
    random = np.random.default_rng(row_count)
    train, new = random.lognormal(size=(2, row_count, 3)) * [1, -1e6, 1e-6]
    train[2::5, 0] = np.nan
    fitted = ours.fit(Table(dict(zip("abc", train.T, strict=True))))
    actual = fitted.transform(Table(dict(zip("abc", new.T, strict=True)))).to_numpy()
    np.testing.assert_allclose(actual, theirs.fit(train).transform(new), rtol=1e-9)


@pytest.mark.parametrize("scaler", SCALERS)
class TestEveryScaler:
    def test_only_shifts_a_constant_column(self, scaler):
        assert scaler().fit(Table({"a": [5, 5, 5]})).transform(Table({"a": [5, 6]})).to_dict() == {"a": [0, 1]}

    def test_takes_rounding_noise_for_constant(self, scaler):
        scaled = scaler().fit(Table({"a": [0.1] * 7})).transform(Table({"a": [0.2]}))
        assert scaled.to_dict() == {"a": [pytest.approx(0.1)]}

    def test_keeps_order_gaps_and_other_columns(self, scaler):
        scaled = scaler().fit_and_transform(Table({"a": [5, None], "b": ["x", "y"], "c": [True, False]}))[1]
        assert scaled == Table({"a": [0.0, None], "b": ["x", "y"], "c": [True, False]})

    def test_keeps_float32(self, scaler):
        table = Column("a", [1, 2], type=ColumnType.float32()).to_table()
        fitted, scaled = scaler().fit_and_transform(table)
        assert scaled.schema == table.schema
        assert fitted.inverse_transform(scaled) == table

    def test_keeps_float32_beside_float64(self, scaler):
        table = Table({"a": np.float32([1, 2]), "b": [0.1, 0.3], "c": np.float32([8, 4])})
        assert scaler().fit_and_transform(table)[1].schema == table.schema

    def test_a_prediction_is_still_one_in_its_original_unit(self, scaler):
        fitted = scaler().fit(Table({"a": [1, 3], "b": [2, 6]}))
        restored = fitted.inverse_transform(mark_predicted(Table({"a": [0.5], "b": [0.5]}), "b"))
        assert [is_predicted(restored, name) for name in "ab"] == [False, True]

    def test_passes_a_table_without_numbers_through(self, scaler):
        table = Table({"a": ["x", "y"]})
        assert scaler().fit_and_transform(table)[1] == table

    def test_takes_a_column_without_values(self, scaler):
        table = Column("a", [None, None], type=ColumnType.float64()).to_table()
        fitted, scaled = scaler().fit_and_transform(table)
        assert scaled == table
        assert fitted.transform(Table({"a": [3.0]})).to_dict() == {"a": [3.0]}

    def test_takes_long_integers(self, scaler):
        low, high = scaler().fit_and_transform(Table({"a": [2**62 + 1, 2**63 - 1]}))[1].to_dict()["a"]
        assert (low, high) == ((0, 1) if scaler is RangeScaler else (-1, 1))

    def test_refuses_text_when_inverting(self, scaler):
        with pytest.raises(ColumnTypeError, match='"x" in row 0'):
            scaler().fit(Table({"a": [1]})).inverse_transform(Table({"a": ["x"]}))


@pytest.mark.parametrize("transformer", [*SCALERS, Discretizer])
class TestNeedsFiniteNumbers:
    def test_selected_text(self, transformer):
        with pytest.raises(NonNumericColumnError, match='"a" is of type string'):
            transformer(selector="a").fit(Table({"a": ["x"]}))

    def test_new_text(self, transformer):
        with pytest.raises(NonNumericColumnError, match='"x" in row 1'):
            transformer().fit(Table({"a": range(10)})).transform(Table({"a": ["1", "x"]}))

    def test_infinity(self, transformer):
        with pytest.raises(ArgumentValueError, match='"a" has -inf in row 2'):
            transformer().fit(Table({"a": [1, None, -math.inf]}))


@pytest.mark.parametrize(("low", "high"), [(1, 1), (2, 1), (0, math.inf), (math.nan, 1)])
def test_range_must_be_finite_and_rising(low, high):
    with pytest.raises(OutOfBoundsError, match="min must be below max"):
        RangeScaler(min=low, max=high)


class TestDiscretizer:
    @pytest.mark.parametrize(("row_count", "bin_count"), [(10, 2), (10, 5), (101, 7)])
    def test_equals_scikit_learn(self, row_count, bin_count):
        train = np.random.default_rng(0).normal(size=row_count)
        new = np.concatenate([train, np.linspace(-5, 5, 200)])
        theirs = preprocessing.KBinsDiscretizer(bin_count, encode="ordinal").fit(train[:, None]).transform(new[:, None])
        ours = Discretizer(bin_count).fit(Table({"a": train})).transform(Table({"a": new}))
        np.testing.assert_array_equal(ours.to_numpy(), theirs)

    def test_keeps_gaps(self):
        assert Discretizer(2).fit_and_transform(Table({"a": [1, None, 3]}))[1] == Table({"a": [0.0, None, 1.0]})

    @pytest.mark.parametrize(("values", "bins"), [([0, 5, 5, 10], [0, 1, 1, 1]), ([1, 1], [0, 0])])
    def test_warns_of_fewer_bins(self, values, bins):
        with pytest.warns(UserWarning, match='"a" has too many equal values for 3 bins'):
            assert Discretizer(3).fit_and_transform(Table({"a": values}))[1].to_dict() == {"a": bins}

    @pytest.mark.parametrize("bin_count", [1, 10**12])
    def test_bin_count_is_bounded(self, bin_count):
        with pytest.raises(OutOfBoundsError):
            Discretizer(bin_count)
