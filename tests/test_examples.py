"""Runs the examples, the notebooks and the code in the manual."""

import doctest
import re
import runpy
import subprocess
import sys
from pathlib import Path
from types import ModuleType

import nbclient
import nbformat
import pytest

import safeds_lite as sl

ROOT = Path(__file__).parents[1]
README, PAGES = ROOT / "README.md", sorted(ROOT.glob("docs/*.md"))


@pytest.fixture(autouse=True)
def _in_an_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.syspath_prepend(ROOT / "examples")


def run(name):
    return runpy.run_path(ROOT / "examples" / name, run_name="__main__")


def test_safe_ds_tutorial():
    names = run("safe_ds_tutorial.py")
    prediction = names["prediction"]
    assert not names["model"].is_fitted
    assert isinstance(prediction, sl.Table)
    assert {name: str(kind) for name, kind in prediction.schema.items()} == {
        "a": "int64",
        "b": "int64",
        "c": "int64",
        "result": "float64",
    }
    assert prediction["result"].to_list() == pytest.approx([4, 2, 6, 5, 12])
    assert names["scores"] == pytest.approx([0.6, 2 / 3, 2 / 3, 2 / 3])
    matrix = sl.ClassificationMetrics.confusion_matrix(names["predicted"], names["expected"])
    assert matrix.to_numpy().tolist() == [[1, 1], [1, 2]]


def f2_by_model(text):
    return {name: float(f2) for name, f2 in re.findall(r"^ *([a-z][a-z, ]+) (0\.\d{3}) ", text, flags=re.MULTILINE)}


def test_quickstart_prints_what_the_readme_shows(capsys):
    run("quickstart.py")
    printed, shown = f2_by_model(capsys.readouterr().out), f2_by_model(README.read_text(encoding="utf-8"))
    # Another processor may round a row to the other side of a threshold.
    assert printed == pytest.approx(shown, abs=0.02)
    assert printed["best of the leaderboard"] > printed["forest, tuned threshold"] > printed["default forest"]
    assert {path.name for path in Path().iterdir()} == {"claims.csv", "claims.html", "claims.model"}


def test_moving_from_scikit_learn_keeps_the_score():
    automatic, *scores = run("from_sklearn.py")["scores"].values()
    assert automatic > scores[0] - 0.05
    assert scores == pytest.approx([scores[0]] * 4 + [scores[4]] * 2)


def test_the_readme_lists_every_page():
    text = README.read_text(encoding="utf-8")
    assert [page.name for page in PAGES if page.stem != "index" and f"(docs/{page.name})" not in text] == []


@pytest.mark.parametrize("page", [README, *PAGES], ids=lambda path: path.name)
def test_manual_page_runs_and_its_links_hold(page, monkeypatch):
    text = page.read_text(encoding="utf-8")
    if page == README:
        run("made_up_claims.py")
    # As in a script, so that a saved model finds the page's classes again.
    monkeypatch.setitem(sys.modules, "__main__", script := ModuleType("__main__"))
    for language, block in re.findall(r"^```(python|pycon)\n(.*?)^```", text, flags=re.DOTALL | re.MULTILINE):
        if language == "python":
            exec(compile(block, page.name, "exec"), vars(script))
        else:
            session = doctest.DocTestParser().get_doctest(block, {}, page.name, page.name, 0)
            session.globs = vars(script)
            runner = doctest.DocTestRunner(optionflags=doctest.NORMALIZE_WHITESPACE | doctest.ELLIPSIS)
            assert runner.run(session, clear_globs=False).failed == 0
    links = re.findall(r"\]\((?!http|#)([^)#]+)", text)
    assert [link for link in links if not (page.parent / link).exists()] == []


@pytest.mark.parametrize("path", sorted(ROOT.glob("examples/*.ipynb")), ids=lambda path: path.name)
def test_notebook_runs_cleanly_and_shows_pictures(path):
    notebook = nbclient.execute(nbformat.read(path, as_version=4), timeout=300)
    outputs = [output for cell in notebook.cells for output in cell.get("outputs", [])]
    assert any("image/png" in output.get("data", {}) for output in outputs)
    assert not [output.text for output in outputs if "Warning" in output.get("text", "")]


def test_tables_load_without_the_heavy_libraries():
    code = "import sys; from safeds_lite import Table; print(*sorted(sys.modules))"
    loaded = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, check=True).stdout.split()
    assert {"sklearn", "scipy", "matplotlib"}.isdisjoint(loaded)


def test_every_public_name_is_exported_and_documented():
    assert [name for name in sl.__all__ if not getattr(sl, name).__doc__] == []
    errors = {
        name
        for name, kind in vars(sl.exceptions).items()
        if name.endswith("Error") and issubclass(kind, sl.SafeDsError)
    }
    assert errors == {name for name in sl.__all__ if name.endswith("Error")}
