import json
import pickle
import subprocess
import sys
import warnings
import zipfile
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest
from lightgbm import LGBMClassifier
from sklearn.decomposition import PCA
from sklearn.linear_model import LogisticRegression
from sklearn.pipeline import make_pipeline

import safeds_lite as sl
from safeds_lite import PersistenceError, Table, load_model, load_transformer

TRANSFORMERS = [
    sl.AutoPreprocessor(),
    sl.Discretizer(selector="age"),
    sl.KNearestNeighborsImputer(2, selector=["age", "income"]),
    sl.LabelEncoder(partial_order=["none"]),
    sl.OneHotEncoder(),
    sl.RangeScaler(),
    sl.RobustScaler(),
    sl.SequentialTableTransformer([sl.SimpleImputer(sl.SimpleImputer.Strategy.mode()), sl.StandardScaler()]),
    sl.SimpleImputer(sl.SimpleImputer.Strategy.constant(1), selector="income"),
    sl.SklearnTransformer(PCA(1), selector=["age"]),
]


@pytest.fixture(scope="module")
def model(loans):
    steps = sl.AutoPreprocessor(), sl.SmoteOversampler()
    unfitted = sl.LogisticClassifier(c=sl.Choice(0.1, 1)).with_preprocessing(*steps).with_tuned_threshold("f2")
    return unfitted.fit_by_exhaustive_search(loans, "f2")


@pytest.fixture
def path(model, tmp_path):
    model.save(tmp_path / "risk.model")
    return tmp_path / "risk.model"


def rewrite_manifest(path, change):
    with zipfile.ZipFile(path) as archive:
        parts = {name: archive.read(name) for name in archive.namelist()}
    manifest = json.loads(parts["manifest.json"])
    change(manifest)
    with zipfile.ZipFile(path, "w") as archive:
        for name, content in (parts | {"manifest.json": json.dumps(manifest)}).items():
            archive.writestr(name, content)


def test_everything_is_kept_and_nothing_is_unpickled(model, path, monkeypatch):
    for name in ("load", "loads", "Unpickler"):
        monkeypatch.delattr(pickle, name)
    loaded = load_model(path)
    assert loaded == model
    assert (loaded.threshold, loaded.positive_class, loaded.search_results) == (
        model.threshold,
        "bad",
        model.search_results,
    )


def test_another_process_scores_a_new_file(model, path, loans, tmp_path):
    loans.features.to_csv_file(tmp_path / "new.csv")
    code = "from safeds_lite import *\n"
    code += "load_model('risk.model').predict(Table.from_csv_file('new.csv')).to_csv_file('out.csv')"
    subprocess.run([sys.executable, "-W", "error", "-c", code], cwd=tmp_path, check=True)
    assert Table.from_csv_file(tmp_path / "out.csv")["risk"] == model.predict(loans).target


@pytest.mark.parametrize("transformer", TRANSFORMERS, ids=repr)
def test_transformers(transformer, loans, tmp_path):
    for saved in (transformer, transformer.fit(loans.features)):
        saved.save(tmp_path / "file")
        assert load_transformer(tmp_path / "file") == saved
    assert load_transformer(tmp_path / "file").transform(loans.features) == saved.transform(loans.features)


def test_the_file_holds_no_private_name_and_no_training_row(path, loans):
    with zipfile.ZipFile(path) as archive:
        content = b"".join(archive.read(name) for name in archive.namelist())
    assert b"safeds_lite." not in content
    incomes = np.setdiff1d(loans.features["income"].get_distinct_values(), [loans.features["income"].median()])
    assert not any(value.tobytes() in content or repr(value.item()).encode() in content for value in incomes)


def test_a_foreign_type_needs_trust(loans, tmp_path):
    model = sl.SklearnClassifier(LGBMClassifier(n_estimators=5, verbose=-1, n_jobs=1)).fit(loans)
    model.save(tmp_path / "file")
    with pytest.raises(PersistenceError, match=r"trusted=\[.*lightgbm.sklearn.LGBMClassifier") as raised:
        load_model(tmp_path / "file")
    names = json.loads(str(raised.value).partition("trusted=")[2].rstrip(".").replace("'", '"'))
    assert load_model(tmp_path / "file", trusted=names).predict(loans) == model.predict(loans)


def test_our_transformer_inside_their_pipeline_fails_at_save(two_classes, tmp_path):
    model = sl.SklearnClassifier(make_pipeline(sl.StandardScaler().to_sklearn(), LogisticRegression()))
    with pytest.raises(PersistenceError, match="with_preprocessing"):
        model.fit(two_classes).save(tmp_path / "file")


def test_loading_from_threads_leaves_the_warning_filters_alone(path):
    before = list(warnings.filters)
    with ThreadPoolExecutor(4) as pool:
        assert len(set(pool.map(load_model, [path] * 12))) == 1
    assert warnings.filters == before


def test_a_lambda_fails_at_save_and_leaves_the_old_file(path, model):
    unsavable = sl.LogisticClassifier().with_preprocessing(sl.FunctionalTableTransformer(lambda table: table))
    for target in (path, path.with_name("new")):
        with pytest.raises(PersistenceError, match="lambda"):
            unsavable.save(target)
    assert list(path.parent.iterdir()) == [path]
    assert load_model(path) == model


@pytest.mark.parametrize("answer", [lambda self, X: np.full((len(X), 2), 0.5), lambda self, X: self.gone])
def test_a_model_that_answers_differently_is_refused(path, monkeypatch, answer):
    rewrite_manifest(path, lambda manifest: manifest["versions"].update({"scikit-learn": "1.0.3"}))
    assert load_model(path).is_fitted
    monkeypatch.setattr(LogisticRegression, "predict_proba", answer)
    with pytest.raises(PersistenceError, match=r"pip install scikit-learn==1\.0\.3"):
        load_model(path)


@pytest.mark.parametrize(
    "spoil", [lambda content: content[:-40], lambda content: b"", lambda content: pickle.dumps({})]
)
def test_a_cut_or_foreign_file(path, spoil):
    path.write_bytes(spoil(path.read_bytes()))
    with pytest.raises(PersistenceError, match="cut off or damaged, or was not written by save"):
        load_model(path)


def test_a_newer_an_oversized_and_the_other_kind_of_file(path):
    with pytest.raises(PersistenceError, match="Use load_model"):
        load_transformer(path)
    rewrite_manifest(path, lambda manifest: manifest.update(format_version=4))
    with pytest.raises(PersistenceError, match=r"format 4.*Upgrade"):
        load_model(path)
    with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
        archive.writestr("manifest.json", bytes(65 * 2**20))
    with pytest.raises(sl.LimitExceededError, match="64 MiB"):
        load_model(path)
