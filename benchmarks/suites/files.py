"""Reading and writing CSV, JSON and Parquet files."""

import tempfile
from functools import partial
from pathlib import Path

import numpy as np
import pandas as pd
import pyarrow as pa
from harness import Job, SafeDs

from safeds_lite.data.tabular.containers import Table

IMPORT = "from safeds.data.tabular.containers import Table"
# How pandas reads and writes each format. JSON is written with as many digits as pandas allows.
PANDAS = {
    "csv": (pd.read_csv, partial(pd.DataFrame.to_csv, index=False)),
    "json": (pd.read_json, partial(pd.DataFrame.to_json, orient="records", double_precision=15)),
    "parquet": (pd.read_parquet, pd.DataFrame.to_parquet),
}


def mixed(row_count):
    random = np.random.default_rng(0)
    return pd.DataFrame(
        {
            "id": np.arange(row_count),
            "price": random.lognormal(3, 1, row_count).round(2),
            "score": np.where(random.random(row_count) < 0.1, np.nan, random.normal(size=row_count).round(6)),
            "city": random.choice(["Oslo", "Lima", "New York", "Kyoto", "Paris, Texas"], row_count),
            "paid": random.random(row_count) < 0.5,
        }
    )


def wide(column_count, row_count=200):
    return pd.DataFrame(np.random.default_rng(0).normal(size=(row_count, column_count)).round(4)).add_prefix("x")


def numeric(row_count):
    return pd.DataFrame(np.random.default_rng(0).normal(size=(row_count, 20))).add_prefix("x")


def text(row_count):
    random = np.random.default_rng(0)
    words = np.array(["the", "flight", "was", "late,", "again", "thanks", "for", '"help"', "café", "at", "gate", "12"])
    notes = [" ".join(row) for row in random.choice(words, (row_count, 16)).tolist()]
    return pd.DataFrame({"name": [f"user {row}" for row in range(row_count)], "note": notes})


def with_codes(row_count):
    """pandas is told that the codes are text, or it would drop their zeros."""
    return mixed(row_count).assign(zip=lambda frame: (frame["id"] % 5000).astype(str).str.zfill(5))


def same_table(ours, theirs):
    ours, theirs = (each if isinstance(each, pd.DataFrame) else pa.table(each).to_pandas() for each in (ours, theirs))
    # Safe-DS reads the columns of a wide JSON file in no fixed order.
    return set(ours) == set(theirs) and all(same_column(ours[name], theirs[name]) for name in ours)


def same_column(ours, theirs):
    if ours.dtype.kind == "f":
        return np.allclose(ours.to_numpy(float), theirs.to_numpy(float), rtol=1e-12, equal_nan=True)
    return ours.tolist() == theirs.tolist()


def same_file(read, ours, theirs):
    """Our file must hold what the peer's does. Writers give their path."""
    return Path(ours).read_bytes() == Path(theirs).read_bytes() or same_table(read(ours), read(theirs))


def written(write, source, path):
    write(source, path)
    return path


def format_jobs(extension, size, frame, folder, has_aim):
    pandas_read, pandas_write = PANDAS[extension]
    read, write = getattr(Table, f"from_{extension}_file"), getattr(Table, f"to_{extension}_file")
    source, ours, by_pandas, by_safeds = (f"{folder}/{name}.{extension}" for name in ("in", "ours", "pandas", "safeds"))
    table = Table.from_pandas(frame)
    write(table, source)
    yield Job(
        f"from_{extension}_file",
        size,
        partial(read, source),
        {
            "pandas": partial(pandas_read, source),
            "Safe-DS": SafeDs(f"Table.from_{extension}_file({source!r})", setup=IMPORT),
        },
        same_table,
        {"pandas": 1 if extension == "csv" else 0.833} if has_aim else {},
    )
    yield Job(
        f"to_{extension}_file",
        size,
        partial(written, write, table, ours),
        {
            "pandas": partial(written, pandas_write, frame, by_pandas),
            "Safe-DS": SafeDs(f"table.to_{extension}_file({by_safeds!r}) or {by_safeds!r}", {"table": pa.table(table)}),
        },
        partial(same_file, read),
        {"pandas": 0.833} if has_aim else {},
    )


CSV_KINDS = {
    "long: 1,000,000 rows": partial(mixed, 1_000_000),
    "wide: 200 by 2,000": partial(wide, 2_000),
    "wider than long: 3,000 by 4,000": partial(wide, 4_000, 3_000),
    "numeric: 200,000 by 20": partial(numeric, 200_000),
    "text: 500,000 rows": partial(text, 500_000),
    "with codes: 1,000,000 rows": partial(with_codes, 1_000_000),
}


def csv_jobs(folder):
    for size, make in CSV_KINDS.items():
        frame = make()
        path = written(Table.to_csv_file, Table.from_pandas(frame), f"{folder}/kinds.csv")
        by_pandas = partial(pd.read_csv, path, dtype={"zip": str} if "zip" in frame else None)
        yield Job(
            "from_csv_file",
            size,
            partial(Table.from_csv_file, path),
            {"pandas": by_pandas},
            same_table,
            {"pandas": 1},
        )


def excel_job(folder):
    path = f"{folder}/in.xlsx"
    mixed(20_000).to_excel(path, index=False)
    peers = {
        "pandas": partial(pd.read_excel, path),
        "pandas, calamine": partial(pd.read_excel, path, engine="calamine"),
    }
    return Job(
        "from_excel_file",
        "20,000 rows",
        partial(Table.from_excel_file, path),
        peers,
        same_table,
        {"pandas, calamine": 0.8},
    )


def jobs(options):
    frames = {"1,000 rows": mixed(1_000), "1,000,000 rows": mixed(1_000_000), "200 rows, 2,000 columns": wide(2_000)}
    with tempfile.TemporaryDirectory() as folder:
        yield from csv_jobs(folder)
        yield excel_job(folder)
        for extension in PANDAS:
            for size, frame in frames.items():
                yield from format_jobs(extension, size, frame, folder, has_aim=len(frame) == 1_000_000)
