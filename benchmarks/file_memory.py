"""Peak memory of reading a CSV file and of `predict_file`, as the system counts it. This needs Linux.

Each call runs in a process of its own. The table of `run.py` cannot see the memory in which pandas holds text.
"""

import re
import tempfile
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from multiprocessing import get_context
from pathlib import Path

import pandas as pd
from suites.files import CSV_KINDS, mixed
from suites.scoring import fitted_pair

from safeds_lite import Table


def resident_mb(field):
    return int(re.search(rf"{field}:\s*(\d+)", Path("/proc/self/status").read_text())[1]) / 1000


def growth_mb(call):
    Path("/proc/self/clear_refs").write_text("5")  # This resets the peak.
    before = resident_mb("VmRSS")
    call()
    return round(resident_mb("VmHWM") - before)


def peak_mb(function, *arguments):
    with ProcessPoolExecutor(1, get_context("spawn")) as process:
        return process.submit(growth_mb, partial(function, *arguments)).result()


def main():
    with tempfile.TemporaryDirectory() as folder:
        print("| Reading CSV | Peak MB: ours | pandas |\n|---|---|---|")
        for size, make in CSV_KINDS.items():
            Table.from_pandas(make()).to_csv_file(path := f"{folder}/in.csv")
            print(f"| {size} | {peak_mb(Table.from_csv_file, path)} | {peak_mb(pd.read_csv, path)} |", flush=True)
        print("\n| predict_file | Peak MB: CSV | Parquet |\n|---|---|---|")
        model, _ = fitted_pair()
        for row_count in 1_000_000, 10_000_000:
            rows = Table.from_pandas(mixed(row_count))
            rows.to_csv_file(f"{folder}/in")
            rows.to_parquet_file(f"{folder}/in")
            paths = [(f"{folder}/in.{kind}", f"{folder}/out.{kind}") for kind in ("csv", "parquet")]
            print(f"| {row_count:,} rows | {' | '.join(str(peak_mb(model.predict_file, *each)) for each in paths)} |")


if __name__ == "__main__":
    main()
