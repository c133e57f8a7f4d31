"""Uses all cores for long work, one for short work, and never more threads than there are cores."""

from __future__ import annotations

import math
import os
import sys
import threading
import time
from collections.abc import Callable, Iterable, Sequence
from concurrent.futures import BrokenExecutor
from contextlib import AbstractContextManager, nullcontext
from dataclasses import dataclass
from functools import cache
from itertools import chain
from pathlib import Path
from pickle import PicklingError
from typing import TypeVar

import joblib
from joblib.externals.loky.process_executor import TerminatedWorkerError
from sklearn.utils.parallel import Parallel, delayed
from threadpoolctl import ThreadpoolController
from tqdm import tqdm

from safeds_lite._validation import Warnings, recorded_warnings, warn
from safeds_lite.exceptions import WorkerError

Item = TypeVar("Item")
Result = TypeVar("Result")

_CELLS_WORTH_THREADS = 50_000
# Work is counted in cells that one tree, or one linear fit, goes through. A second does at most 50 million.
_WORK_WORTH_NEW_WORKERS = 1e8
_WORK_WORTH_RUNNING_WORKERS = 3e6
_TASKS_OF_A_WORKER = 2
_SECONDS_BETWEEN_LOOKS_AT_THE_PARENT = 0.5

_work_so_far = 0.0


def run_tasks(
    function: Callable[..., Result], tasks: Sequence[tuple[object, ...]], work: float, title: str
) -> list[Result]:
    """Call a function with each tuple of arguments, on all cores if that pays."""
    return plan_workers(len(tasks), work).run(function, tasks, title)


def plan_workers(task_count: int, work: float, *, has_threads: bool = False) -> Workers:
    """Decide where some tasks run. `work` is a guess for all of them together.

    Inside `joblib.parallel_config`, its settings decide. On a cluster even a single task leaves this machine.
    """
    backend, job_count = joblib.parallel.get_active_backend()
    is_local = isinstance(backend, joblib.parallel.LokyBackend)
    if backend.nesting_level or job_count == 1 or (task_count == 1 and not _is_cluster(backend)):
        return Workers(0)
    is_chosen = job_count is not None or not is_local
    # Each worker needs its own copy of the rows, and gets one core, so that a few long tasks leave some idle.
    is_better_here = has_threads and task_count < _TASKS_OF_A_WORKER * joblib.cpu_count()
    if is_chosen or (not is_better_here and _repays_workers(work)):
        return Workers(backend.effective_n_jobs(job_count or -1), is_chosen)
    return Workers(0)


@dataclass(frozen=True)
class Workers:
    """Some processes of joblib's backend, or with a count of 0, this one."""

    count: int
    are_chosen_by_user: bool = False

    def divide(self, groups: list[list[Item]], repeats: int = 1) -> list[list[Item]]:
        """Cut up groups that share some work, but only as far as it takes to keep all workers busy."""
        parts = math.ceil(_TASKS_OF_A_WORKER * self.count / (len(groups) * repeats)) if self.count > 1 else 1
        return [group[start::parts] for group in groups for start in range(min(parts, len(group)))]

    def run(self, function: Callable[..., Result], tasks: Sequence[tuple[object, ...]], title: str) -> list[Result]:
        """Call a function with each tuple of arguments, and give the results in order."""
        if not self.count:
            return _with_progress((function(*arguments) for arguments in tasks), len(tasks), title)
        try:
            outcomes = _with_progress(_on_workers(function, tasks), len(tasks), title)
        except Exception as error:
            # Dask's error is known by its name, since Dask is never imported.
            if isinstance(error, TerminatedWorkerError) or type(error).__name__ == "KilledWorker":
                raise WorkerError(
                    "A worker process died, most likely because memory ran out. Each worker holds its own copy of the "
                    "rows, so use fewer of them, as in `with joblib.parallel_config(n_jobs=1):`, or fewer rows."
                ) from error
            if not isinstance(error, BrokenExecutor | PicklingError):
                raise
            if self.are_chosen_by_user:
                raise WorkerError(
                    "A model or step could not be sent to the workers. Define its classes and functions in a module "
                    "that they can import, or use `with joblib.parallel_config(n_jobs=1):`."
                ) from error
            return Workers(0).run(function, tasks, title)
        for message, category in chain.from_iterable(warnings for _, warnings in outcomes):
            warn(message, category)
        return [result for result, _ in outcomes]


def kept_on_workers(data: object) -> AbstractContextManager[object]:
    """Send data to each worker of a Dask cluster once, for all tasks inside this block that have it as an argument."""
    backend, job_count = joblib.parallel.get_active_backend()
    if backend.nesting_level or not _is_cluster(backend) or id(data) in backend.data_futures:
        return nullcontext()
    knowing = type(backend)(client=backend.client, scatter=[data], **backend.submit_kwargs)
    config: AbstractContextManager[object] = joblib.parallel_config(backend=knowing, n_jobs=job_count)
    return config


def _is_cluster(backend: object) -> bool:
    return type(backend).__name__ == "DaskDistributedBackend"


def _with_progress(results: Iterable[Result], count: int, title: str) -> list[Result]:
    is_watched = sys.stderr is not None and (sys.stderr.isatty() or "ipykernel" in sys.modules)
    is_shown = is_watched and count > 1 and not joblib.parallel.get_active_backend()[0].nesting_level
    return list(tqdm(results, total=count, desc=title, delay=1, leave=False) if is_shown else results)


def _repays_workers(work: float) -> bool:
    """Starting workers takes seconds, and they then stay. Many short jobs repay that as one long job does."""
    global _work_so_far
    _work_so_far += work
    return work > _WORK_WORTH_RUNNING_WORKERS and _work_so_far > _WORK_WORTH_NEW_WORKERS


def _on_workers(
    function: Callable[..., Result], tasks: Sequence[tuple[object, ...]]
) -> Iterable[tuple[Result, Warnings]]:
    backend, job_count = joblib.parallel.get_active_backend()
    pool = Parallel(n_jobs=job_count or -1, return_as="generator" if backend.supports_return_generator else "list")
    parent_id = os.getpid() if isinstance(backend, joblib.parallel.LokyBackend) else None
    outcomes: Iterable[tuple[Result, Warnings]] = pool(delayed(_run)(function, parent_id, *each) for each in tasks)
    return outcomes


def _run(function: Callable[..., Result], parent_id: int | None, *arguments: object) -> tuple[Result, Warnings]:
    # Not as the workers' initializer: with one, joblib would start them anew after each use by scikit-learn.
    if parent_id not in (None, os.getpid()):
        _end_with_parent(parent_id)
    with recorded_warnings() as warnings:
        return function(*arguments), warnings


@cache
def _end_with_parent(parent_id: int) -> None:
    """Make a worker exit when the process that started it does, even if that was killed and could not tell it."""

    def watch() -> None:
        while os.getppid() == parent_id:
            time.sleep(_SECONDS_BETWEEN_LOOKS_AT_THE_PARENT)
        os._exit(1)

    # Behind a launcher, such as that of a virtual environment on Windows, the parent is another process.
    if os.getppid() == parent_id or os.name == "posix":
        threading.Thread(target=watch, daemon=True).start()


def openmp_threads(cell_count: int) -> AbstractContextManager[object]:
    """Keep small work on one thread: OpenMP threads that wait for a busy core make it many times slower."""
    limit: AbstractContextManager[object] = (
        _openmp().limit(limits=1) if cell_count < _CELLS_WORTH_THREADS else nullcontext()
    )
    return limit


def quiet_optimizer() -> AbstractContextManager[object]:
    """Keep SciPy's own BLAS, where it has one beside numpy's, on one thread.

    L-BFGS gives it tiny tasks, between which its threads spin and take the cores from numpy's. That costs up to five
    times the work itself.
    """
    limit: AbstractContextManager[object] = _blas_of_scipy().limit(limits=1)
    return limit


def joblib_threads(cell_count: int) -> AbstractContextManager[object]:
    """Let an estimator, such as a forest, use this process's share of the cores."""
    # joblib and Dask tell a worker its share through OpenMP's limit.
    allowed = joblib.parallel.get_active_backend()[1] or -1
    share = min(
        [
            allowed if allowed > 0 else joblib.cpu_count() + 1 + allowed,
            *(library.num_threads for library in _openmp().lib_controllers),
        ]
    )
    config: AbstractContextManager[object] = joblib.parallel_config(
        backend="threading", n_jobs=max(share, 1) if cell_count >= _CELLS_WORTH_THREADS else 1
    )
    return config


@cache
def _blas_of_scipy() -> ThreadpoolController:
    libraries = ThreadpoolController().select(user_api="blas")
    # A wheel keeps it in scipy.libs, or on macOS in scipy/.dylibs.
    paths = [each.filepath for each in libraries.lib_controllers]
    return libraries.select(filepath=[path for path in paths if {"scipy", "scipy.libs"} & {*Path(path).parts[-3:]}])


@cache
def _openmp() -> ThreadpoolController:
    return ThreadpoolController().select(user_api="openmp")
