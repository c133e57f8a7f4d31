"""Work on several long columns at once, which Arrow's and numpy's kernels allow."""

from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from typing import Any, TypeVar

import pyarrow as pa

Result = TypeVar("Result")


def map_columns(function: Callable[[Any], Result], columns: Iterable[Any], *, in_threads: bool) -> list[Result]:
    """Apply a function to each column, if that is worth it in as many threads as Arrow uses."""
    if not in_threads:
        return list(map(function, columns))
    with ThreadPoolExecutor(pa.cpu_count()) as threads:
        return list(threads.map(function, columns))


def map_ahead(function: Callable[[Any], Result], items: Iterable[Any], *, most: int = 4) -> Iterator[Result]:
    """Apply a function in threads that stay only a few items ahead of the caller, so that memory stays bounded."""
    pending: deque[Future[Result]] = deque()
    with ThreadPoolExecutor(count := min(pa.cpu_count(), most)) as threads:
        for item in items:
            pending.append(threads.submit(function, item))
            if len(pending) > count:
                yield pending.popleft().result()
        while pending:
            yield pending.popleft().result()
