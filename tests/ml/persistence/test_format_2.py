"""Files of format 2, which every release must open. Add to them, but never write them again."""

import json
from pathlib import Path

import numpy as np
import pytest
from scipy.sparse import csr_array

import safeds_lite as sl

FOLDER = Path(__file__).with_name("format_2")
ANSWERS = json.loads((FOLDER / "answers.json").read_text())


@pytest.mark.parametrize("name", ANSWERS)
def test_gives_the_answers_that_it_gave(name):
    model = sl.load_model(FOLDER / f"{name}.model")
    rows = csr_array(np.eye(4)) if name == "sparse" else sl.Table.from_csv_file(FOLDER / "rows.csv")
    answers = model.predict(rows).target.to_table()
    if isinstance(model, sl.Classifier):
        answers = answers.add_columns(model.predict_probabilities(rows))
    wanted = {
        column: pytest.approx(values, rel=1e-5, abs=0) if isinstance(values[0], float) else values
        for column, values in ANSWERS[name].items()
    }
    assert answers.to_dict() == wanted


def test_settings_are_kept():
    model = sl.load_model(FOLDER / "blend_with_constraint.model")
    members = [sl.LogisticClassifier(), sl.GradientBoostingClassifier(tree_count=5, max_leaf_count=4)]
    step = sl.AutoPreprocessor(column_kinds={"note": "text"})
    blend = sl.BlendingClassifier([member.with_preprocessing(step) for member in members])
    assert model.with_hyperparameters() == blend.with_tuned_threshold("f2", min_specificity=0.5)
