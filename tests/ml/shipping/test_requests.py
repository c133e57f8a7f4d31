import datetime as dt
import json

import pytest

import safeds_lite as sl


@pytest.fixture(scope="module")
def model(loans):
    return sl.LogisticClassifier().with_preprocessing(sl.AutoPreprocessor()).with_threshold(0.2).fit(loans)


def test_dictionaries_give_the_answers_of_a_table(model, loans):
    table = loans.to_table().remove_columns("risk")
    records = json.loads(table.to_pandas().to_json(orient="records", double_precision=15))
    whole, shares = model.predict(records, probabilities=True), model.predict_probabilities(table)
    assert whole.column_names == [*table.column_names, "risk", "risk_probability_bad", "risk_probability_good"]
    assert whole.target == model.predict(table).target
    assert whole["risk_probability_bad"].to_list() == pytest.approx(shares["bad"].to_list())
    assert any(record["income"] is None for record in records[:40])
    for at, record in enumerate(records[:40]):
        alone = model.predict(dict(reversed(record.items())), probabilities=True)
        assert (alone.target[0], alone["risk_probability_good"][0]) == (
            whole.target[at],
            pytest.approx(shares["good"][at]),
        )
        assert alone.select_columns(list(record)).to_dict() == {name: [value] for name, value in record.items()}


def test_text_is_read_as_the_training_file_was(tmp_path):
    lines = [f'{day % 28 + 1:02}/{day % 12 + 1:02}/2024,"${day * 70:,}.00",{day % 12 + day / 9}' for day in range(99)]
    (tmp_path / "sales.csv").write_text("\n".join(["day,amount,y", *lines]))
    table = sl.Table.from_csv_file(tmp_path / "sales.csv")
    model = sl.LinearRegressor().with_preprocessing(sl.AutoPreprocessor()).fit(table.to_tabular_dataset("y"))
    request = {"day": "03/07/2024", "amount": "$2,100.00"}
    assert model.predict(request).target[0] == pytest.approx(model.predict(table).target[30])


def test_a_second_prediction_replaces_the_first(model, loans):
    first = model.with_threshold(0.9).predict(loans, probabilities=True)
    assert model.predict(first, probabilities=True) == model.predict(loans, probabilities=True)


def test_other_keys_may_be_absent_from_some_rows(model):
    row = {"income": 30, "job": "cook", "age": 40, "owner": False}
    assert model.predict([row, row | {"tags": ["new"]}])["tags"].to_list() == [None, ["new"]]


def test_mistakes_are_named(model, amounts):
    row = {"income": 30, "job": "cook", "age": 40, "owner": False}
    with pytest.raises(sl.DatasetMissesFeaturesError, match=r'Row 1 lacks the feature "age"\. Did you mean "agee"'):
        model.predict([row, {"agee" if name == "age" else name: value for name, value in row.items()}])
    with pytest.raises(sl.ArgumentTypeError, match="list of dictionaries"):
        model.predict({name: [value] for name, value in row.items()})
    with pytest.raises(sl.ArgumentTypeError, match="to_sklearn"):
        model.predict([[30, "cook", 40, False]])
    with pytest.raises(sl.ArgumentValueError, match="probabilities=True"):
        model.predict(row, level=0.9)
    with pytest.raises(sl.DatasetMissesDataError):
        model.predict([])
    with pytest.raises(sl.ColumnTypeError, match="much"):
        model.predict(row | {"income": "much"})
    with pytest.raises(sl.ArgumentValueError, match="level="):
        sl.LinearRegressor().fit(amounts).predict(amounts, probabilities=True)


def test_any_metric_gives_one_number(model, loans):
    is_flagged, is_bad = (each.target.to_numpy() == "bad" for each in (model.predict(loans), loans))
    cost = sl.ClassifierMetric.cost(false_positive=5, false_negative="age")
    total = 5 * (is_flagged & ~is_bad).sum() + loans.features["age"].to_numpy()[is_bad & ~is_flagged].sum()
    assert model.score(loans, metric=cost) == pytest.approx(total / loans.row_count)
    with pytest.raises(sl.ArgumentTypeError, match="metric="):
        model.score(loans, "f2")


@pytest.mark.parametrize(
    "value", [dt.datetime(2024, 5, 1, tzinfo=dt.UTC), dt.datetime(2024, 5, 1), dt.date.max, 2**63, None, {"a": [1]}]
)
def test_one_row_passes_any_value_through_as_a_list_does(model, value):
    row = {"note": value, "income": 30.0, "job": "cook", "age": 40, "owner": False}
    assert model.predict(row, probabilities=True).to_table() == model.predict(
        [row, row], probabilities=True
    ).slice_rows(length=1)
