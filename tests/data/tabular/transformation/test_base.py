import pytest

from safeds_lite import Column, ColumnType, NonNumericColumnError, RangeScaler, Table, TableTransformer


def test_a_subclass_must_fit_and_transform():
    class Idle(TableTransformer):
        pass

    with pytest.raises(TypeError, match="abstract"):
        Idle()


def test_fitting_and_the_selector_change_the_hash():
    table = Table({"a": [1, 2]})
    assert hash(RangeScaler().fit(table)) == hash(RangeScaler().fit(table)) != hash(RangeScaler())
    assert hash(RangeScaler(selector=["a"])) != hash(RangeScaler(selector=["b"]))


def test_hexadecimal_text_is_no_number():
    fitted = RangeScaler().fit(Column("a", [1, 2], type=ColumnType.int8()).to_table())
    with pytest.raises(NonNumericColumnError, match='"0xFF" in row 1'):
        fitted.transform(Table({"a": ["1", "0xFF"]}))
