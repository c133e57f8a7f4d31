import datetime as dt

import numpy as np
import pytest

from safeds_lite.data.tabular.containers import Table
from safeds_lite.data.tabular.transformation import LabelEncoder, OneHotEncoder, UnseenValueWarning
from safeds_lite.data.tabular.typing import ColumnType
from safeds_lite.exceptions import ColumnTypeError, DuplicateColumnError, LimitExceededError

COLORS = Table({"c": ["red", "blue"]})


@pytest.mark.parametrize("encoder", [LabelEncoder, OneHotEncoder])
class TestEveryEncoder:
    @pytest.mark.parametrize(
        "values", [["b", None, "a"], [True, None, False], [dt.date(2020, 1, 2), None], [b"x", b"y"], [None, None]]
    )
    def test_restores_values_and_type(self, encoder, values):
        table = Table({"keep": range(len(values)), "a": values})
        fitted, encoded = encoder().fit_and_transform(table)
        assert fitted.inverse_transform(encoded) == table

    def test_warns_of_numbers_and_keeps_them_apart(self, encoder):
        table = Table({"a": [2**53, 2**53 + 1]})
        with pytest.warns(UserWarning, match='"a" already holds numbers'):
            fitted, encoded = encoder(selector="a").fit_and_transform(table)
        assert fitted.inverse_transform(encoded) == table

    def test_a_fraction_is_not_the_integer_beside_it(self, encoder):
        with pytest.warns(UserWarning, match="already holds numbers"):
            fitted = encoder(selector="a").fit(Table({"a": [1, 2]}))
        with pytest.warns(UnseenValueWarning, match="2.5"):
            encoded = fitted.transform(Table({"a": [2.0, 2.5]}))
        assert fitted.inverse_transform(encoded).to_dict() == {"a": [2, None]}

    def test_warns_of_values_where_training_had_none(self, encoder):
        with pytest.warns(UnseenValueWarning, match="It had no values"):
            encoder().fit(Table({"a": [None]})).transform(Table({"a": ["x"]}))

    def test_finds_microseconds_among_nanoseconds(self, encoder):
        fitted, encoded = encoder().fit_and_transform(Table({"a": np.array([1, 1_000], "datetime64[ns]")}))
        assert fitted.transform(Table({"a": np.array([1], "datetime64[us]")})) == encoded.slice_rows(start=1)

    def test_refuses_lists(self, encoder):
        with pytest.raises(ColumnTypeError, match="lists"):
            encoder().fit(Table({"a": [[1], [2]]}))


class TestLabelEncoder:
    def test_numbers_values_as_they_appear(self):
        encoded = LabelEncoder().fit_and_transform(Table({"a": ["b", "a", None, "b"], "n": [1, 2, 3, 4]}))[1]
        assert encoded.to_dict() == {"a": [0, 1, None, 0], "n": [1, 2, 3, 4]}
        assert encoded.get_column_type("a") == ColumnType.uint32()

    def test_partial_order_keeps_its_codes_in_every_column(self):
        table = Table({"a": ["c", "a", None], "b": [True, False, None]})
        fitted, encoded = LabelEncoder(partial_order=["z", "a"]).fit_and_transform(table)
        assert encoded.to_dict() == {"a": [2, 1, None], "b": [2, 3, None]}
        assert fitted.transform(Table({"a": ["z"], "b": [None]})).to_dict() == {"a": [0], "b": [None]}

    def test_unseen_value_is_missing_with_a_warning(self):
        with pytest.warns(UnseenValueWarning, match='"c" has "pink".*It had "red", "blue"'):
            assert LabelEncoder().fit(COLORS).transform(Table({"c": ["pink"]})).to_dict() == {"c": [None]}

    def test_unknown_code_is_missing(self):
        restored = LabelEncoder().fit(COLORS).inverse_transform(Table({"c": [1.0, 0.5, 7, -1, None]}))
        assert restored.to_dict() == {"c": ["blue", None, None, None, None]}


class TestOneHotEncoder:
    def test_appends_flags_in_the_order_of_the_selector(self):
        table = Table({"s": ["b", "a", None], "n": [1, 2, 3], "t": [True, True, False]})
        encoded = OneHotEncoder(selector=["t", "s"], separator="=").fit_and_transform(table)[1]
        assert list(encoded.to_dict().items()) == [
            ("n", [1, 2, 3]),
            ("t=True", [1, 1, 0]),
            ("t=False", [0, 0, 1]),
            ("s=b", [1, 0, 0]),
            ("s=a", [0, 1, 0]),
        ]
        assert encoded.get_column_type("s=a") == ColumnType.uint8()

    def test_unseen_value_gives_zeros_and_the_nearest_known_one(self):
        with pytest.warns(UnseenValueWarning, match='"c" has "Red".*Did you mean "red"'):
            encoded = OneHotEncoder().fit(COLORS).transform(Table({"c": ["Red"]}))
        assert encoded.to_dict() == {"c__red": [0], "c__blue": [0]}

    def test_names_a_duration_as_python_does(self):
        assert OneHotEncoder().fit_and_transform(Table({"a": [dt.timedelta(1)]}))[1].column_names == [
            "a__1 day, 0:00:00"
        ]

    def test_flags_can_be_subtracted(self):
        encoded = OneHotEncoder().fit_and_transform(Table({"c": ["a", "b"]}))[1]
        assert encoded.add_computed_column("d", lambda row: row["c__a"] - row["c__b"]).to_dict()["d"] == [1, -1]

    def test_never_overwrites_a_column(self):
        with pytest.raises(DuplicateColumnError, match="c__red"):
            OneHotEncoder().fit(Table({"c": ["red"], "c__red": [7]}))
        with pytest.raises(DuplicateColumnError, match="c__red"):
            OneHotEncoder().fit(COLORS).transform(Table({"c": ["red"], "c__red": [7]}))

    def test_numbers_its_own_equal_names(self):
        table = Table({"a": ["b__c"], "a__b": ["c"]})
        fitted, encoded = OneHotEncoder().fit_and_transform(table)
        assert encoded.column_names == ["a__b__c", "a__b__c#2"]
        assert fitted.inverse_transform(encoded) == table

    def test_refuses_an_identifier(self):
        names = [f"name {index}" for index in range(1_001)]
        assert OneHotEncoder().fit(Table({"name": names[1:]})).is_fitted
        with pytest.raises(LimitExceededError, match=r'"name" has 1,001 .* at most 1,000.*AutoPreprocessor'):
            OneHotEncoder().fit(Table({"name": names}))

    def test_refuses_more_flags_than_memory_holds(self):
        names = Table({"a": np.arange(1_000).astype(str)})
        with pytest.raises(LimitExceededError, match="limit of 2 GB"):
            OneHotEncoder().fit(names).transform(Table({"a": np.zeros(2_100_000, dtype=np.int8)}))
