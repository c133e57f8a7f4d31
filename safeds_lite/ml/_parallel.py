"""Uses all cores for long work, one for short work, and never more threads than there are cores."""

import os
import sys
import threading
import time
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import BrokenExecutor
from contextlib import AbstractContextManager, nullcontext
from functools import cache
from typing import TypeVar

import joblib
from sklearn.utils.parallel import Parallel, delayed
from threadpoolctl import ThreadpoolController
from tqdm import tqdm

from safeds_lite.exceptions import WorkerError

Result = TypeVar("Result")

_CELLS_WORTH_THREADS = 50_000
# Work is counted in cells that one tree, or one linear fit, goes through. A second does at most 50 million.
_WORK_WORTH_NEW_WORKERS = 1e8
_WORK_WORTH_RUNNING_WORKERS = 3e6
_SECONDS_BETWEEN_LOOKS_AT_THE_PARENT = 0.5

_work_so_far = 0.0


def run_tasks(
    function: Callable[..., Result], tasks: Iterable[tuple[object, ...]], count: int, work: float, title: str
) -> list[Result]:
    """Call a function with each tuple of arguments, and give the results in order.

    `work` is a guess for all tasks together. Inside `joblib.parallel_config`, its settings decide where they run.
    """
    backend, job_count = joblib.parallel.get_active_backend()
    is_nested = bool(backend.nesting_level)
    is_local = isinstance(backend, joblib.parallel.LokyBackend)
    results: Iterable[Result] = (function(*arguments) for arguments in tasks)
    if not is_nested and (job_count is not None or not is_local or (count > 1 and _repays_workers(work))):
        pool = Parallel(
            n_jobs=job_count or -1,
            return_as="generator" if backend.supports_return_generator else "list",
        )
        parent_id = os.getpid() if is_local else None
        results = _on_workers(pool, (delayed(_run)(function, parent_id, *arguments) for arguments in tasks))
    is_watched = sys.stderr is not None and (sys.stderr.isatty() or "ipykernel" in sys.modules)
    return list(tqdm(results, total=count, desc=title, delay=1, leave=False, disable=is_nested or not is_watched))


def _repays_workers(work: float) -> bool:
    """Starting workers takes seconds, and they then stay. Many short jobs repay that as one long job does."""
    global _work_so_far
    _work_so_far += work
    return work > _WORK_WORTH_RUNNING_WORKERS and _work_so_far > _WORK_WORTH_NEW_WORKERS


def _on_workers(pool: Callable[[object], Iterable[Result]], calls: object) -> Iterator[Result]:
    try:
        yield from pool(calls)
    except Exception as error:
        # Dask's error is known by its name, since Dask is never imported.
        if isinstance(error, BrokenExecutor) or type(error).__name__ == "KilledWorker":
            raise WorkerError(
                "A worker process died, most likely because memory ran out. Each worker holds its own copy of the "
                "rows, so use fewer of them, as in `with joblib.parallel_config(n_jobs=1):`, or fewer rows."
            ) from error
        raise


def _run(function: Callable[..., Result], parent_id: int | None, *arguments: object) -> Result:
    # Not as the workers' initializer: with one, joblib would start them anew after each use by scikit-learn.
    if parent_id not in (None, os.getpid()):
        _end_with_parent(parent_id)
    return function(*arguments)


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
def _openmp() -> ThreadpoolController:
    return ThreadpoolController().select(user_api="openmp")
