"""Runs in Safe-DS's environment: reads one call from standard input, and writes its result and best time."""

import pickle
import sys
import time
import warnings

import polars
from safeds.data.tabular.containers import Column, Table


def computed(result):
    """Safe-DS is lazy, so a table only counts once its data exists."""
    if isinstance(result, tuple):
        return tuple(map(computed, result))
    if isinstance(result, Table):
        return result._data_frame
    return result._series if isinstance(result, Column) else result


def portable(result):
    if isinstance(result, tuple):
        return tuple(map(portable, result))
    return result.to_arrow() if hasattr(result, "to_arrow") else result


def main():
    warnings.simplefilter("ignore")
    tables, setup, call = pickle.load(sys.stdin.buffer)
    names = {name: Table._from_polars_data_frame(polars.from_arrow(table)) for name, table in tables.items()}
    exec(setup, names)
    code = compile(call, "call", "eval")
    times = []
    while len(times) < 200 and (sum(times) < 0.3 or (len(times) < 3 and sum(times) < 5)):
        start = time.perf_counter()
        result = computed(eval(code, names))
        times.append(time.perf_counter() - start)
    pickle.dump((portable(result), min(times)), sys.stdout.buffer)


if __name__ == "__main__":
    main()
