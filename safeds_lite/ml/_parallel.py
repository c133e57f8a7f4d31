"""Uses all cores for long work, one for short work, and never more threads than there are cores."""

import math
import sys
import time
from collections.abc import Callable, Iterable
from contextlib import AbstractContextManager, nullcontext
from functools import cache
from typing import Any, TypeVar

import joblib
from sklearn.utils.parallel import Parallel, delayed
from threadpoolctl import ThreadpoolController
from tqdm import tqdm

Result = TypeVar("Result")

_CELLS_WORTH_THREADS = 50_000
_SECONDS_A_CELL = 2e-8  # A low guess for one tree, or one linear fit.
_SECONDS_WORTH_NEW_WORKERS = 3.0
_SECONDS_WORTH_IDLE_WORKERS = 0.15
_SECONDS_THAT_WORKERS_IDLE = 300  # joblib's own time-out


class _Workers:
    """Whether joblib's processes are worth using. Starting them takes seconds, and they then stay for a while."""

    last_used = -math.inf
    seconds_done_without = 0.0

    def would_repay(self, seconds_left: float) -> bool:
        are_idle = time.monotonic() - self.last_used < _SECONDS_THAT_WORKERS_IDLE
        # Many short jobs repay the start as one long job does.
        will_repay_start = self.seconds_done_without + seconds_left > _SECONDS_WORTH_NEW_WORKERS
        return seconds_left > _SECONDS_WORTH_IDLE_WORKERS and (are_idle or will_repay_start)


_workers = _Workers()


def run_tasks(
    function: Callable[..., Result], tasks: Iterable[tuple[Any, ...]], count: int, cell_count: int, title: str
) -> list[Result]:
    """Call a function with each tuple of arguments, and give the results in order.

    `cell_count` is how many cells a task goes through. A job that looks small by that starts in this process, and moves
    to joblib's workers once what is left would repay that. Inside `joblib.parallel_config`, its settings decide.
    """
    backend, job_count = joblib.parallel.get_active_backend()
    is_nested = bool(backend.nesting_level)
    is_configured = job_count is not None or not isinstance(backend, joblib.parallel.LokyBackend)
    is_watched = sys.stderr is not None and (sys.stderr.isatty() or "ipykernel" in sys.modules)
    waiting = iter(tasks)
    results: list[Result] = []
    with tqdm(total=count, desc=title, delay=1, leave=False, disable=is_nested or not is_watched) as progress:
        if is_nested or not (is_configured or _workers.would_repay(count * cell_count * _SECONDS_A_CELL)):
            start = time.monotonic()
            for arguments in waiting:
                results.append(function(*arguments))
                progress.update()
                seconds, left = time.monotonic() - start, count - len(results)
                if not is_nested and left > 1 and _workers.would_repay(seconds / len(results) * left):
                    break
            else:
                _workers.seconds_done_without += time.monotonic() - start
        if len(results) < count:
            pool = Parallel(
                n_jobs=job_count or -1, return_as="generator" if backend.supports_return_generator else "list"
            )
            for result in pool(delayed(function)(*arguments) for arguments in waiting):
                results.append(result)
                progress.update()
            _workers.last_used, _workers.seconds_done_without = time.monotonic(), 0.0
    return results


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
def _openmp() -> Any:
    return ThreadpoolController().select(user_api="openmp")
