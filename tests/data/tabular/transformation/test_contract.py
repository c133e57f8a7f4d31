"""What holds for every transformer."""

import pickle

import numpy as np
import pandas as pd
import pytest
from sklearn.base import BaseEstimator
from sklearn.compose import ColumnTransformer
from sklearn.decomposition import PCA
from sklearn.linear_model import LinearRegression
from sklearn.pipeline import make_pipeline

from safeds_lite import load_transformer
from safeds_lite.data.tabular import transformation
from safeds_lite.data.tabular.containers import Table
from safeds_lite.data.tabular.transformation import (
    AutoPreprocessor,
    Discretizer,
    FunctionalTableTransformer,
    InvertibleTableTransformer,
    KNearestNeighborsImputer,
    LabelEncoder,
    OneHotEncoder,
    RangeScaler,
    RobustScaler,
    SequentialTableTransformer,
    SimpleImputer,
    SklearnTransformer,
    StandardScaler,
    TableTransformer,
)
from safeds_lite.data.tabular.typing import Schema
from safeds_lite.exceptions import (
    ArgumentTypeError,
    ColumnNotFoundError,
    DatasetMissesDataError,
    ImmutableError,
    NotFittedError,
)

DATA = {
    "count": [1, 4, 2, 9, 6],
    "color": ["red", "blue", None, "red", "1"],
    "size": [0.5, 1.5, 8.0, 4.0, 3.0],
    "gappy": [3, None, 7, 0, 5],
}
TABLE = Table(DATA)
LEARNING = [
    AutoPreprocessor(),
    Discretizer(2),
    KNearestNeighborsImputer(2),
    LabelEncoder(),
    OneHotEncoder(),
    RangeScaler(min=-2, max=3),
    RobustScaler(),
    SequentialTableTransformer([StandardScaler(), OneHotEncoder()]),
    SimpleImputer(SimpleImputer.Strategy.mode()),
    SklearnTransformer(PCA(), selector=["count", "size"]),
    StandardScaler(),
]
ALL = [*LEARNING, FunctionalTableTransformer(Table.remove_non_numeric_columns)]


def each(transformers):
    return pytest.mark.parametrize("transformer", transformers, ids=lambda transformer: type(transformer).__name__)


def assert_close(actual, expected):
    assert actual.to_dict() == {name: pytest.approx(values) for name, values in expected.to_dict().items()}


def test_every_transformer_is_covered():
    exported = {getattr(transformation, name) for name in transformation.__all__}
    concrete = {kind for kind in exported if issubclass(kind, TableTransformer)}
    # These need a target or free text, and have their tests in test_column_kinds.py.
    concrete -= {transformation.TargetEncoder, transformation.TextEncoder}
    assert concrete - {TableTransformer, transformation.LearningStep, InvertibleTableTransformer} == set(map(type, ALL))


@each(ALL)
class TestEveryTransformer:
    def test_one_step_equals_two(self, transformer):
        fitted, transformed = transformer.fit_and_transform(TABLE)
        assert fitted.is_fitted
        assert fitted == transformer.fit(TABLE)
        assert transformed.schema == fitted.transform(TABLE).schema
        assert_close(transformed, fitted.transform(TABLE))

    def test_leaves_the_table_unchanged(self, transformer):
        table = Table(DATA)
        transformer.fit_and_transform(table)[0].transform(table)
        assert table.to_dict() == DATA

    def test_output_can_be_written_to_in_pandas(self, transformer):
        table = Table(DATA)
        fitted = transformer.fit(table)
        frame = fitted.transform(table).to_pandas()
        for position in range(frame.shape[1]):
            frame.iloc[0, position] = frame.iloc[3, position]
        assert table.to_dict() == DATA
        assert fitted == transformer.fit(TABLE)

    def test_keeps_nothing_of_the_training_frame(self, transformer):
        frame = pd.DataFrame({"count": [1.0, 4, 2, 9, 6], "size": DATA["size"]})
        fitted, expected = transformer.fit(frame), transformer.fit(frame.copy())
        frame.iloc[:, :] = 0.0
        assert fitted == expected

    def test_takes_dataframes(self, transformer):
        frame = TABLE.to_pandas()
        assert transformer.fit(frame).transform(frame) == transformer.fit(TABLE).transform(TABLE)

    def test_takes_sliced_and_chunked_columns(self, transformer):
        chunked = TABLE.slice_rows(length=2).add_tables_as_rows(TABLE.slice_rows(start=2))
        assert_close(transformer.fit_and_transform(chunked)[1], transformer.fit_and_transform(TABLE)[1])

    def test_matches_columns_by_name(self, transformer):
        fitted = transformer.fit(TABLE)
        assert_close(fitted.transform(TABLE.select_columns(list(DATA)[::-1])), fitted.transform(TABLE))

    def test_keeps_the_columns_of_a_table_without_rows(self, transformer):
        fitted, transformed = transformer.fit_and_transform(TABLE)
        assert fitted.transform(TABLE.slice_rows(length=0)).to_dict() == {name: [] for name in transformed.schema}

    def test_is_immutable(self, transformer):
        with pytest.raises(ImmutableError):
            transformer.selector = "count"

    def test_pickles(self, transformer):
        fitted = transformer.fit(TABLE)
        restored = pickle.loads(pickle.dumps(fitted))
        assert restored == fitted
        assert hash(restored) == hash(fitted)
        assert restored.transform(TABLE) == fitted.transform(TABLE)

    def test_names_to_sklearn_where_it_is_taken_for_an_estimator(self, transformer):
        frame, target = TABLE.to_pandas(), DATA["size"]
        for misuse in [
            lambda: transformer.fit(frame, target),
            lambda: transformer.fit(frame, y=target),
            lambda: make_pipeline(transformer, LinearRegression()).fit(frame, target),
            lambda: make_pipeline(transformer).fit(frame),
            lambda: make_pipeline(transformer.fit(TABLE)).transform(frame),
            lambda: ColumnTransformer([("ours", transformer, ["size"])]).fit(frame),
        ]:
            with pytest.raises(ArgumentTypeError, match=r"to_sklearn\(\)"):
                misuse()

    def test_adapter_gives_the_same(self, transformer):
        fitted, transformed = transformer.fit_and_transform(TABLE)
        assert_close(Table.from_pandas(transformer.to_sklearn().fit_transform(TABLE)), transformed)
        assert_close(Table.from_pandas(fitted.to_sklearn().transform(TABLE.to_pandas())), transformed)
        assert list(transformer.to_sklearn().fit(TABLE).get_feature_names_out()) == transformed.column_names


@each(LEARNING)
class TestEveryLearningTransformer:
    def test_fit_returns_a_copy(self, transformer):
        fitted = transformer.fit(TABLE)
        assert not transformer.is_fitted
        assert fitted != transformer

    def test_refit_starts_over(self, transformer):
        other = TABLE.slice_rows(start=1)
        assert transformer.fit(other) != transformer.fit(TABLE)
        assert transformer.fit(other).fit(TABLE) == transformer.fit(TABLE)

    def test_must_be_fitted(self, transformer):
        with pytest.raises(NotFittedError, match=type(transformer).__name__):
            transformer.transform(TABLE)

    def test_needs_rows(self, transformer):
        with pytest.raises(DatasetMissesDataError, match="0 rows"):
            transformer.fit(TABLE.slice_rows(length=0))

    def test_needs_its_columns(self, transformer):
        with pytest.raises(ColumnNotFoundError):
            transformer.fit(TABLE).transform(Table({"other": [1]}))

    def test_needs_exactly_its_required_names(self, transformer):
        fitted = transformer.fit(TABLE)
        assert fitted.transform(TABLE.select_columns(fitted.required_names)).row_count == TABLE.row_count
        for name in fitted.required_names:
            with pytest.raises(ColumnNotFoundError, match=name):
                fitted.transform(TABLE.remove_columns(name))
        with pytest.raises(NotFittedError):
            _ = transformer.required_names

    def test_needs_a_table(self, transformer):
        with pytest.raises(ArgumentTypeError, match="Table"):
            transformer.fit([[1, 2]])

    def test_one_row_of_a_file_comes_out_as_in_the_whole_table(self, transformer, tmp_path):
        fitted, transformed = transformer.fit_and_transform(TABLE)
        for row in range(TABLE.row_count):
            TABLE.slice_rows(start=row, length=1).to_csv_file(tmp_path / "row.csv")
            alone = fitted.transform(Table.from_csv_file(tmp_path / "row.csv"))
            # A column that is only passed through keeps the type that it came with.
            changed = [name for name in alone.schema if name != "color" or transformed[name] != TABLE[name]]
            assert_close(
                alone.select_columns(changed), transformed.slice_rows(start=row, length=1).select_columns(changed)
            )

    def test_learns_only_what_a_file_can_hold(self, transformer):
        def is_plain(value):
            if isinstance(value, dict):
                return all(isinstance(key, str) and is_plain(item) for key, item in value.items())
            if isinstance(value, list):
                return all(map(is_plain, value))
            if isinstance(value, np.ndarray):
                return value.dtype.kind in "if"
            return isinstance(value, int | float | str | None | pd.Series | Schema | TableTransformer | BaseEstimator)

        assert is_plain(transformer.fit(TABLE)._learned)

    def test_is_saved_and_loaded(self, transformer, tmp_path):
        fitted = transformer.fit(TABLE)
        fitted.save(tmp_path / "saved.transformer")
        assert load_transformer(tmp_path / "saved.transformer").transform(TABLE) == fitted.transform(TABLE)


@each([transformer for transformer in ALL if isinstance(transformer, InvertibleTableTransformer)])
class TestEveryInvertibleTransformer:
    def test_restores_the_values(self, transformer):
        fitted, transformed = transformer.fit_and_transform(TABLE)
        assert_close(fitted.inverse_transform(transformed), TABLE)

    def test_must_be_fitted(self, transformer):
        with pytest.raises(NotFittedError):
            transformer.inverse_transform(TABLE)

    def test_needs_its_columns(self, transformer):
        with pytest.raises(ColumnNotFoundError):
            transformer.fit(TABLE).inverse_transform(Table({"other": [1]}))


@each([transformer for transformer in ALL if hasattr(transformer, "selector")])
def test_selector_must_name_columns(transformer):
    with pytest.raises(ColumnNotFoundError, match='Did you mean "size"'):
        transformer._with(selector="sizes").fit(TABLE)
