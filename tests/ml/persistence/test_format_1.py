"""Files of format 1, which every release must open. Add to them, but never write them again."""

import json
from pathlib import Path

import numpy as np
import pytest

import safeds_lite as sl

FOLDER = Path(__file__).with_name("format_1")
ANSWERS = json.loads((FOLDER / "answers.json").read_text())
MORE_ANSWERS = json.loads((FOLDER / "more_answers.json").read_text())
TRUSTED = ["imblearn.under_sampling._prototype_selection._nearmiss.NearMiss"]


@pytest.mark.parametrize("name", [name for name in ANSWERS if ANSWERS[name]])
def test_gives_the_answers_that_it_gave(name):
    rows = sl.Table.from_csv_file(FOLDER / "rows.csv")
    if name.endswith(".transformer"):
        answers = sl.load_transformer(FOLDER / name).transform(rows)
    else:
        model = sl.load_model(FOLDER / name, trusted=TRUSTED)
        answers = model.predict(rows).target.to_table()
        if isinstance(model, sl.Classifier):
            answers = answers.add_columns(model.predict_probabilities(rows))
    plain = json.loads(json.dumps(answers.to_dict(), default=str))
    assert plain == {column: pytest.approx(values) for column, values in ANSWERS[name].items()}


@pytest.mark.parametrize("name", MORE_ANSWERS)
def test_other_labels_columns_and_estimators_answer_as_they_did_also_when_saved_again(name, tmp_path):
    rows, wanted = sl.Table.from_csv_file(FOLDER / "more_rows.csv"), MORE_ANSWERS[name]
    loaded = sl.load_model(FOLDER / name, trusted=wanted["trusted"])
    loaded.save(tmp_path / name)
    for model in (loaded, sl.load_model(tmp_path / name, trusted=wanted["trusted"])):
        predictions = json.loads(json.dumps(model.predict(rows).target.to_list(), default=str))
        assert predictions == pytest.approx(wanted["predictions"])
        if isinstance(model, sl.Classifier):
            probabilities = pytest.approx(np.array(wanted["probabilities"]))
            frame = rows.select_columns(model.get_feature_names()).to_pandas()
            assert model.threshold == wanted["threshold"]
            assert model.predict_probabilities(rows).to_numpy() == probabilities
            assert model.to_sklearn().predict_proba(frame) == probabilities


def test_settings_are_kept():
    cost = sl.ClassifierMetric.cost(false_positive=1, false_negative=5)
    unfitted = sl.RandomForestClassifier(max_depth=sl.Choice(2, None)).with_tuned_threshold(cost)
    assert sl.load_model(FOLDER / "unfitted.model") == unfitted
    model = sl.load_model(FOLDER / "searched_and_tuned.model")
    steps = sl.AutoPreprocessor(), sl.SmoteOversampler(neighbor_count=2)
    recipe = (
        sl.LogisticClassifier(c=model.c)
        .with_preprocessing(*steps)
        .with_tuned_threshold("f2", min_precision=0.3, confidence=None)
    )
    assert model.with_hyperparameters() == recipe
    assert (model.positive_class, sorted(model.search_results["c"])) == ("bad", [0.1, 1])
