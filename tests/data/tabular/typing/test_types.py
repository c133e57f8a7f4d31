import pytest

from safeds_lite.data.tabular.typing import ColumnType, Schema
from safeds_lite.exceptions import ArgumentTypeError, ArgumentValueError, ColumnNotFoundError

PROPERTIES = ["is_float", "is_int", "is_numeric", "is_signed_int", "is_unsigned_int", "is_temporal"]
FAMILIES = {
    "float32 float64": {"is_float", "is_numeric"},
    "int8 int16 int32 int64": {"is_int", "is_numeric", "is_signed_int"},
    "uint8 uint16 uint32 uint64": {"is_int", "is_numeric", "is_unsigned_int"},
    "date datetime duration time": {"is_temporal"},
    "string binary boolean null": set(),
}


@pytest.mark.parametrize(("name", "true"), [(name, true) for names, true in FAMILIES.items() for name in names.split()])
def test_types_know_their_name_and_family(name, true):
    column_type = getattr(ColumnType, name)()
    assert str(column_type) == name
    assert {each for each in PROPERTIES if getattr(column_type, each)} == true
    assert {column_type} == {getattr(ColumnType, name)()}


def test_time_zones_are_checked_and_compared():
    assert ColumnType.datetime(time_zone="Europe/Oslo") != ColumnType.datetime()
    with pytest.raises(ArgumentValueError, match='Did you mean "Europe/Oslo"'):
        ColumnType.datetime(time_zone="Europe/Olso")


def test_schema_is_an_ordered_mapping_of_its_own():
    types = {"a": ColumnType.int64(), "b": ColumnType.string()}
    schema = Schema(types)
    assert {schema} == {Schema(types)}
    assert schema != Schema(dict(reversed(types.items())))
    types.clear()
    schema.to_dict().clear()
    assert (schema.column_names, schema.column_count, schema["b"]) == (["a", "b"], 2, ColumnType.string())
    assert (schema.has_column("a"), "c" in schema, schema.get("c")) == (True, False, None)
    assert repr(schema) == "Schema({\n    'a': int64,\n    'b': string\n})"


def test_schema_refuses_wrong_names_and_types():
    with pytest.raises(ColumnNotFoundError):
        Schema({}).get_column_type("a")
    with pytest.raises(ArgumentTypeError, match=r"ColumnType\.int64"):
        Schema({"a": int})
