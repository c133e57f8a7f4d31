"""A model reads text as its training rows were written."""

import io
import pickle
from datetime import date, timedelta

import pytest
from sklearn.compose import make_column_transformer
from sklearn.linear_model import LinearRegression
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import OneHotEncoder as SklearnOneHotEncoder

from safeds_lite import (
    AutoPreprocessor,
    ColumnType,
    FunctionalTableTransformer,
    LearningStep,
    LinearRegressor,
    OneHotEncoder,
    SklearnRegressor,
    Table,
    TargetEncoder,
    load_model,
)
from safeds_lite.exceptions import ColumnTypeError, NonNumericColumnError

DAYS = [date(2024, 1, 1) + timedelta(3 * number) for number in range(100)]
TARGET = [day.timetuple().tm_yday for day in DAYS]
AS_TEXT = {"v": ColumnType.string()}


def read(values, target=None, **options):
    rows = "".join(f'"{value}",{each}\n' for value, each in zip(values, target or [0] * len(values), strict=True))
    return Table.from_csv_file(io.StringIO("v,y\n" + rows), **options)


def fit(table, step=None):
    return LinearRegressor().with_preprocessing(step or AutoPreprocessor()).fit(table.to_tabular_dataset("y"))


def predict(model, table):
    return model.predict(table.select_columns("v")).target.to_list()


@pytest.mark.parametrize("written", ["%d/%m/%Y", "%m/%d/%Y"])
@pytest.mark.parametrize("parser", ["reader", "step"])
@pytest.mark.parametrize("storage", ["save", "pickle"])
def test_a_daily_file_works_on_the_3rd_as_on_the_14th(tmp_path, written, parser, storage):
    texts = [day.strftime(written) for day in DAYS]
    model = fit(read(texts, TARGET) if parser == "reader" else Table({"v": texts, "y": TARGET}))
    model.save(tmp_path / "model")
    model = load_model(tmp_path / "model") if storage == "save" else pickle.loads(pickle.dumps(model))
    with pytest.warns(UserWarning, match="date_format"):
        on_the_3rd = read([date(2024, 5, 3).strftime(written)])
    assert predict(model, on_the_3rd) == pytest.approx([124], abs=0.01)
    assert predict(model, read([date(2024, 5, 14).strftime(written)])) == pytest.approx([135], abs=0.01)
    assert predict(model, Table({"v": ["2024-05-03"]})) == pytest.approx([124], abs=0.01)


def test_the_format_outlasts_work_on_the_table():
    table = read([day.strftime("%d/%m/%Y") for day in DAYS], TARGET).rename_column("v", "day").shuffle_rows()
    table = table.add_tables_as_rows(table).filter_rows(lambda row: row["y"] > 5).remove_duplicate_rows()
    table = Table({"y": TARGET}).join(table, "y", "y").sort_rows_by_column("y")
    table = table.transform_columns("day", lambda cell: cell.str.to_date(format="{D}/{M}/{Y}"))
    table = Table.from_pandas(Table.from_columns(table.to_columns()).to_pandas()).rename_column("day", "v")
    assert predict(fit(table), Table({"v": ["03/05/2024"]})) == pytest.approx([124], abs=0.01)


def test_without_a_format_a_date_in_doubt_raises():
    day_first, month_first = (read([day.strftime(each) for day in DAYS], TARGET) for each in ("%d/%m/%Y", "%m/%d/%Y"))
    for table in Table({"v": DAYS, "y": TARGET}), day_first.add_tables_as_rows(month_first):
        model = fit(table)
        assert predict(model, Table({"v": ["14/05/2024"]})) == pytest.approx([135], abs=0.01)
        with pytest.raises(ColumnTypeError, match=r'"03/05/2024" in row 0.*date_format='):
            predict(model, Table({"v": ["03/05/2024"]}))
    with pytest.raises(ColumnTypeError, match=r'"v".*date_format='):
        AutoPreprocessor().fit(Table({"v": ["03/05/2024", "04/05/2024"]}))


def test_text_in_another_format_raises():
    model = fit(read([day.strftime("%d/%m/%Y") for day in DAYS], TARGET))
    with pytest.raises(ColumnTypeError, match=r'"05/14/2024" in row 1'):
        predict(model, Table({"v": ["05/03/2024", "05/14/2024"]}))


@pytest.mark.parametrize("options", [{}, {"column_types": {"v": ColumnType.float64()}}])
@pytest.mark.parametrize(
    ("texts", "numbers", "new", "other"),
    [
        (["$1,200.00", "$75.50", "($2,000.00)"], [1200, 75.5, -2000], "$1,500", "€5"),
        (["8.9%", "12%", "0.5%"], [8.9, 12, 0.5], "1500%", "$5"),
        (["1.200,00 €", "75,50 €", "3 €"], [1200, 75.5, 3], "1.500 €", "5 kg"),
    ],
)
def test_amounts_are_numbers_in_one_unit(tmp_path, options, texts, numbers, new, other):
    fit(read(texts, numbers, **options)).save(tmp_path / "model")
    model = load_model(tmp_path / "model")
    assert predict(model, Table({"v": [*texts, new]})) == pytest.approx([*numbers, 1500])
    assert predict(model, Table({"v": [1.234]})) == pytest.approx([1.234])
    with pytest.raises(NonNumericColumnError, match="row 1"):
        predict(model, Table({"v": [new, other]}))


@pytest.mark.parametrize("texts", [["$5", "€7", "$5"], ["5%", "$7", "5%"], ["12 kg", "5 lb", "3 kg"]])
def test_mixed_units_raise(texts):
    with pytest.raises(NonNumericColumnError, match="several units"):
        AutoPreprocessor().fit(Table({"v": texts}))


@pytest.mark.parametrize(
    "texts", [["1st", "2nd"], ["3 days", "2 weeks"], ["12A", "14A"], ["98001", "98003"], ["A11", "A12"]]
)
def test_codes_and_grades_stay_categories(texts):
    table = Table({"v": texts * 2})
    assert set(AutoPreprocessor().fit(table).transform(table).column_names) == {f"v__{text}" for text in texts}


@pytest.mark.parametrize("texts", [["14/3/2024", "15/3/2024", "16/3/2024"], ["1", ".", "2"]])
@pytest.mark.parametrize("encoder", ["ours", "foreign"])
def test_a_model_that_learned_text_refuses_what_the_reader_typed(texts, encoder):
    training = read(texts, [1, 5, 3], column_types=AS_TEXT)
    if encoder == "ours":
        model = fit(training, OneHotEncoder())
    else:
        encode = make_column_transformer((SklearnOneHotEncoder(handle_unknown="ignore"), ["v"]))
        model = SklearnRegressor(make_pipeline(encode, LinearRegression())).fit(training.to_tabular_dataset("y"))
    with pytest.raises(ColumnTypeError, match=r'column_types=\{"v": ColumnType.string\(\)\}'):
        predict(model, read(texts))
    assert predict(model, read(texts, column_types=AS_TEXT)) == pytest.approx([1, 5, 3])


def day_of(table):
    return table.transform_columns("v", lambda cell: cell.str.slice(length=2).str.to_int())


class DayOfMonth(LearningStep):
    def learn(self, rows):
        return {}

    def apply(self, table, learned):
        return day_of(table)


@pytest.mark.parametrize("step", [FunctionalTableTransformer(day_of), DayOfMonth()])
def test_a_step_of_ones_own_that_read_text_refuses_what_the_reader_typed(step):
    texts = ["14/3/2024", "15/3/2024", "16/3/2024"]
    model = fit(read(texts, [14, 15, 16], column_types=AS_TEXT), step)
    assert predict(model, read(texts, column_types=AS_TEXT)) == pytest.approx([14, 15, 16])
    with pytest.raises(ColumnTypeError, match="was text during fitting"):
        predict(model, read(texts))


def test_a_target_encoder_that_learned_text_refuses_what_the_reader_typed():
    texts = ["14/3/2024", "15/3/2024", "16/3/2024"]
    model = fit(read(texts * 50, [1, 5, 3] * 50, column_types=AS_TEXT), TargetEncoder())
    assert predict(model, read(texts, column_types=AS_TEXT)) == pytest.approx([1, 5, 3], abs=0.1)
    with pytest.raises(ColumnTypeError, match="was text during fitting"):
        predict(model, read(texts))


def test_written_dates_give_the_order_in_time():
    table = Table({"v": ["14/03/2024", "02/04/2024", "31/12/2023"], "y": [2, 3, 1]})
    early, late = table.to_tabular_dataset("y", time_name="v").split_rows_at("2024-04-01")
    assert (sorted(early.target.to_list()), late.target.to_list()) == ([1, 2], [3])
