"""Time and peak memory of `compare_models` as the rows, the distinct values, the text or the classes grow.

Each case runs in a process of its own. Memory is the sum over that process and its workers, with what they share
counted once, and so needs Linux.
"""

import argparse
import contextlib
import re
import subprocess
import sys
import time

import numpy as np
import psutil
import pyarrow as pa
import pyarrow.compute as pc

import safeds_lite as sl

# Rows, distinct codes, words in a text, classes.
CASES = {
    "10,000 rows": (10_000, 300, 12, 2),
    "10,000 rows, ten times the codes": (10_000, 3_000, 12, 2),
    "10,000 rows, ten times the text": (10_000, 300, 120, 2),
    "100,000 rows": (100_000, 300, 12, 2),
    "1,000,000 rows": (1_000_000, 300, 12, 2),
    "20,000 rows of 1,000 classes, without text": (20_000, 0, 0, 1_000),
}


def make_dataset(row_count, code_count, word_count, class_count):
    random = np.random.default_rng(0)
    numbers = random.normal(size=(row_count, 5))
    if class_count > 2:
        y = np.arange(row_count) % class_count
        return sl.TabularDataset.from_arrays(numbers + random.normal(size=(class_count, 5))[y], y)
    codes, words = random.integers(code_count, size=row_count), random.zipf(1.2, (row_count, word_count)) % 50_000
    vocabulary = pa.array(["".join(random.choice(list("abcdefghiklmnoprstu"), 6)) for _ in range(50_000)])
    texts = pc.binary_join_element_wise(*map(vocabulary.take, words.T), " ")
    signal = (
        numbers[:, 0] * numbers[:, 1] + random.normal(size=code_count)[codes] + 2 * (words[:, :12] == 9).any(axis=1)
    )
    columns = {f"x{index}": column for index, column in enumerate(numbers.T)}
    y = signal + random.normal(size=row_count) > 3.5
    return sl.TabularDataset(sl.Table.from_arrow(pa.table(columns | {"shop": codes, "note": texts, "y": y})), "y")


def watch(name):
    process, peak = psutil.Popen([sys.executable, __file__, "--case", name], stdout=subprocess.PIPE, text=True), 0
    while process.poll() is None:
        with contextlib.suppress(psutil.NoSuchProcess):
            peak = max(peak, sum(each.memory_full_info().pss for each in [process, *process.children(recursive=True)]))
        time.sleep(0.25)
    return float(process.stdout.readline()), peak


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--match", default="", help="only the cases whose name matches this regular expression")
    parser.add_argument("--case", help=argparse.SUPPRESS)
    options = parser.parse_args()
    if options.case:
        dataset, start = make_dataset(*CASES[options.case]), time.perf_counter()
        sl.compare_models(dataset, metric="f2" if CASES[options.case][-1] == 2 else "accuracy")
        print(time.perf_counter() - start)
        return
    print("| Case | Seconds | Peak GB |\n|---|---|---|")
    for name in filter(re.compile(options.match).search, CASES):
        seconds, peak = watch(name)
        print(f"| {name} | {seconds:.0f} | {peak / 1e9:.2f} |", flush=True)


if __name__ == "__main__":
    main()
