"""Work on several long columns at once, which Arrow's and numpy's kernels allow."""

from collections.abc import Callable, Iterable
from concurrent.futures import ThreadPoolExecutor
from typing import Any, TypeVar

import pyarrow as pa

Result = TypeVar("Result")


def map_columns(function: Callable[[Any], Result], columns: Iterable[Any], *, in_threads: bool) -> list[Result]:
    """Apply a function to each column, if that is worth it in as many threads as Arrow uses."""
    if not in_threads:
        return list(map(function, columns))
    with ThreadPoolExecutor(pa.cpu_count()) as threads:
        return list(threads.map(function, columns))
