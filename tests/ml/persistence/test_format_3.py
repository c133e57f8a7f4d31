"""Files of format 3, which every release must open. Add to them, but never write them again."""

import json
from pathlib import Path

import pytest

import safeds_lite as sl

FOLDER = Path(__file__).with_name("format_3")
NAMES = sorted(path.stem for path in FOLDER.glob("*.model"))


def answers_of(model):
    rows = sl.Table.from_csv_file(FOLDER / "rows.csv")
    options = {"probabilities": True} if isinstance(model, sl.Classifier) else {"level": 0.8}
    answers = model.predict(rows, **options).remove_columns(rows.column_names).to_dict()
    in_cents = rows.transform_columns("x", lambda cell: cell * 100)
    drift = model.check_drift(in_cents.add_tables_as_rows([in_cents] * 9)).filter_rows(lambda row: row["has_drifted"])
    return answers | {"drifted": sorted(drift["column"])}


@pytest.mark.parametrize("name", NAMES)
def test_gives_the_answers_that_it_gave(name):
    saved = json.loads((FOLDER / "answers.json").read_text())[name]
    given = answers_of(sl.load_model(FOLDER / f"{name}.model"))
    assert "x" in given.pop("drifted")
    assert given == {
        column: pytest.approx(values, rel=1e-5, abs=0) if isinstance(values[0], float) else values
        for column, values in saved.items()
    }


def test_settings_are_kept():
    cost = sl.ClassifierMetric.cost(false_positive=50, false_negative="price")
    unfitted = sl.LogisticClassifier(class_weight="balanced").with_preprocessing(sl.AutoPreprocessor())
    wanted = unfitted.with_calibration().with_tuned_threshold(cost)
    assert sl.load_model(FOLDER / "calibrated_for_a_cost.model").with_hyperparameters() == wanted
    wanted = sl.DecisionTreeRegressor(max_depth=3).with_target_transform("log").with_intervals()
    assert sl.load_model(FOLDER / "logarithm_with_ranges.model").with_hyperparameters() == wanted
