import pytest

from safeds_lite.data.tabular.containers import Table
from safeds_lite.data.tabular.transformation import (
    AutoPreprocessor,
    FunctionalTableTransformer,
    IdentifierWarning,
    OneHotEncoder,
    RangeScaler,
    SequentialTableTransformer,
    SimpleImputer,
    TableTransformer,
)
from safeds_lite.exceptions import ArgumentTypeError, NotInvertibleError

TABLE = Table({"a": [2, None, 4]})
FILL_AND_SCALE = SequentialTableTransformer([SimpleImputer(SimpleImputer.Strategy.constant(0)), RangeScaler()])


def test_each_step_learns_from_the_one_before():
    assert TABLE.transform_table(FILL_AND_SCALE.fit(TABLE)).to_dict() == {"a": [0.5, 0.0, 1.0]}


def test_names_the_step_that_cannot_be_undone():
    with pytest.raises(NotInvertibleError, match="SimpleImputer"):
        FILL_AND_SCALE.fit(TABLE).inverse_transform(TABLE)


def test_empty_sequence_warns_and_changes_nothing():
    with pytest.warns(UserWarning, match="empty"):
        sequence = SequentialTableTransformer([])
    assert sequence.fit(TABLE).transform(TABLE) == TABLE


def test_each_step_runs_once():
    calls = []
    noting = FunctionalTableTransformer(lambda table: calls.append(table) or table)
    SequentialTableTransformer([noting, noting]).fit_and_transform(TABLE)
    assert len(calls) == 2


def test_takes_a_subclass_with_its_own_methods():
    class Renamer(TableTransformer):
        def fit(self, table):
            return self

        def transform(self, table):
            return table.rename_column("a", "b")

    assert SequentialTableTransformer([Renamer()]).fit_and_transform(TABLE)[1].column_names == ["b"]


def test_function_needs_no_fitting_and_no_rows():
    transformer = FunctionalTableTransformer(lambda table: table)
    assert transformer.is_fitted
    assert transformer.fit_and_transform(Table({})) == (transformer, Table({}))


def test_function_must_return_a_table():
    with pytest.raises(ArgumentTypeError, match="Table"):
        FunctionalTableTransformer(lambda table: None).transform(TABLE)


class TestRequiredNames:
    PEOPLE = Table({"id": range(30), "city": ["Oslo", "Rome"] * 15, "age": [20, 30, 40] * 10})
    FUNCTION = FunctionalTableTransformer(lambda table: table)

    @pytest.mark.parametrize(
        ("steps", "names"),
        [
            ([AutoPreprocessor()], ["city", "age"]),
            ([RangeScaler(selector="age"), AutoPreprocessor()], ["city", "age"]),
            ([AutoPreprocessor(), FUNCTION], ["city", "age"]),
            ([FUNCTION, AutoPreprocessor()], None),
        ],
    )
    def test_an_identifier_is_needed_only_where_a_step_may_read_it(self, steps, names):
        with pytest.warns(IdentifierWarning):
            assert SequentialTableTransformer(steps).fit(self.PEOPLE).required_names == names

    def test_columns_that_a_step_makes_are_not_needed(self):
        steps = SequentialTableTransformer([OneHotEncoder(), RangeScaler(selector=["city__Oslo", "age"])])
        assert steps.fit(self.PEOPLE).required_names == ["city", "age"]
