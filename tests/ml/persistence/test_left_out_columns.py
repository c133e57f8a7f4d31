from pathlib import Path

import pytest

import safeds_lite as sl
from safeds_lite.exceptions import DatasetMissesFeaturesError

FOLDER = Path(__file__).with_name("format_1")


@pytest.mark.parametrize(
    "fit",
    [
        lambda rows: sl.LogisticClassifier().with_preprocessing(sl.AutoPreprocessor(), sl.StandardScaler()).fit(rows),
        lambda rows: sl.compare_models(rows, [sl.LogisticClassifier()], metric="f2").best,
    ],
)
def test_a_saved_model_needs_no_identifier(fit, loans, tmp_path):
    table = loans.to_table()
    with pytest.warns(sl.IdentifierWarning):
        fit(table.to_tabular_dataset("risk", positive_class="bad")).save(tmp_path / "model")
    model, without = sl.load_model(tmp_path / "model"), table.remove_columns("id")
    assert model.predict_probabilities(without) == model.predict_probabilities(table)
    assert model.f2_score(without) == model.f2_score(table)
    importance = model.feature_importance(without, repeat_count=1)
    assert dict(zip(importance["feature"], importance["importance"], strict=True))["id"] == 0
    with pytest.raises(DatasetMissesFeaturesError, match='"income"'):
        model.predict(without.remove_columns("income"))


def test_nor_does_one_from_a_file_of_format_1():
    model, rows = sl.load_model(FOLDER / "identifier_and_date.model"), sl.Table.from_csv_file(FOLDER / "more_rows.csv")
    assert "id" in model.get_feature_names()
    assert model.predict(rows.remove_columns("id")).target == model.predict(rows).target
