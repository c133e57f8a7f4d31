import os
import signal
import subprocess
import sys
import time
from pathlib import Path

import joblib
import pytest
from sklearn.dummy import DummyRegressor

import safeds_lite as sl
from safeds_lite.exceptions import WorkerError

PROGRAM = """
import os, pathlib, sys, time
import joblib
from sklearn.dummy import DummyRegressor
import safeds_lite as sl

folder = pathlib.Path(sys.argv[1])

class Slow(DummyRegressor):
    def fit(self, X, y):
        (folder / str(os.getpid())).touch()
        time.sleep(100)

with joblib.parallel_config(n_jobs=2):
    sl.cross_validate(sl.SklearnRegressor(Slow()), sl.TabularDataset({"x": range(20), "y": range(20)}, "y"))
"""


def test_a_worker_that_dies_is_blamed_on_memory_and_the_next_call_works(amounts):
    parent = os.getpid()

    class Dying(DummyRegressor):
        def fit(self, X, y):
            assert os.getpid() != parent
            os._exit(9)

    with joblib.parallel_config(n_jobs=2):
        with pytest.raises(WorkerError, match=r"memory ran out.*n_jobs=1"):
            sl.cross_validate(sl.SklearnRegressor(Dying()), amounts)
        assert sl.cross_validate(sl.LinearRegressor(), amounts).scores.row_count == 5


def is_running(process_id):
    try:
        return Path(f"/proc/{process_id}/stat").read_text().rpartition(") ")[2][0] != "Z"
    except OSError:
        return False


def comes_true(condition, seconds):
    end = time.monotonic() + seconds
    while not condition() and time.monotonic() < end:
        time.sleep(0.1)
    return condition()


@pytest.mark.skipif(sys.platform != "linux", reason="Processes are looked up in /proc.")
def test_workers_end_with_the_process_that_started_them(tmp_path):
    def workers():
        return [int(path.name) for path in tmp_path.iterdir() if is_running(path.name)]

    with subprocess.Popen([sys.executable, "-c", PROGRAM, tmp_path], stderr=subprocess.DEVNULL) as program:
        try:
            assert comes_true(lambda: len(workers()) == 2, 90)
            program.terminate()
            assert comes_true(lambda: not workers(), 20)
        finally:
            program.kill()
            for process_id in workers():
                os.kill(process_id, signal.SIGKILL)


class NotImportable(DummyRegressor):
    n_estimators = 10**9  # So that workers seem worth it.


def test_a_class_that_workers_cannot_import_is_fitted_here_unless_workers_were_asked_for(amounts, monkeypatch):
    monkeypatch.setitem(sys.modules, "only_here", sys.modules[__name__])
    monkeypatch.setattr(NotImportable, "__module__", "only_here")
    model = sl.SklearnRegressor(NotImportable())
    assert (
        sl.cross_validate(model, amounts).scores
        == sl.cross_validate(sl.SklearnRegressor(DummyRegressor()), amounts).scores
    )
    with joblib.parallel_config(n_jobs=2), pytest.raises(WorkerError, match="that they can import"):
        sl.cross_validate(model, amounts)
