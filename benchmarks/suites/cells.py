"""Cell expressions, each adding one column to a table."""

from dataclasses import replace
from functools import partial

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc
from harness import Job, SafeDs

from safeds_lite.data.tabular.containers import Table

# The same text runs here and in Safe-DS. Beside it is what one would write in pandas.
EXPRESSIONS = {
    "add floats": ('row["x"] + row["y"]', lambda frame: frame["x"] + frame["y"]),
    "add and multiply integers": ('row["n"] * 3 + row["m"]', lambda frame: frame["n"] * 3 + frame["m"]),
    "divide": ('row["n"] / row["m"]', lambda frame: frame["n"] / frame["m"]),
    "remainder": ('row["n"] % 7', lambda frame: frame["n"] % 7),
    "square": ('row["x"] ** 2', lambda frame: frame["x"] ** 2),
    "compare and combine": (
        '(row["x"] > 0.5) & (row["n"] < 500)',
        lambda frame: (frame["x"] > 0.5) & (frame["n"] < 500),
    ),
    "compare text": ('row["word"] == "Item 7"', lambda frame: frame["word"] == "Item 7"),
    "math.ln": ('row["x"].math.ln()', lambda frame: np.log(frame["x"])),
    "math.round": ('row["x"].math.round_to_decimal_places(2)', lambda frame: frame["x"].round(2)),
    "str.contains": ('row["word"].str.contains("77")', lambda frame: frame["word"].str.contains("77", regex=False)),
    "str.to_uppercase": ('row["word"].str.to_uppercase()', lambda frame: frame["word"].str.upper()),
    "str.to_int": ('row["digits"].str.to_int()', lambda frame: frame["digits"].astype("int64")),
    "str.to_date": (
        'row["day"].str.to_date(format="{D}.{M}.{Y}")',
        lambda frame: pd.to_datetime(frame["day"], format="%d.%m.%Y"),
    ),
    "dt.year": ('row["moment"].dt.year()', lambda frame: frame["moment"].dt.year),
    "dt.to_string": (
        'row["moment"].dt.to_string(format="{Y}-{M}-{D}")',
        lambda frame: frame["moment"].dt.strftime("%Y-%m-%d"),
    ),
}
# What pandas needs to give our answers: a check for overflow, which it has for Arrow's integers; a look for gaps,
# where a comparison is unknown; and ties that go away from zero.
WITH_OUR_CHECKS = {
    "add and multiply integers": lambda frame: (
        frame["n"].astype("int64[pyarrow]") * 3 + frame["m"].astype("int64[pyarrow]")
    ),
    "compare and combine": lambda frame: frame["x"].hasnans or (frame["x"] > 0.5) & (frame["n"] < 500),
    "compare text": lambda frame: frame["word"].hasnans or frame["word"] == "Item 7",
    "math.round": lambda frame: np.trunc(frame["x"] * 100 + np.copysign(0.5, frame["x"])) / 100,
}


def make_frame(row_count):
    random = np.random.default_rng(0)
    numbers = random.integers(0, 1000, row_count)
    days = pd.date_range("2020-01-01", periods=1000).strftime("%d.%m.%Y")
    digits = pd.Series(np.arange(1000)).astype("str").take(numbers).reset_index(drop=True)
    return pd.DataFrame(
        {
            "x": random.random(row_count),
            "y": random.random(row_count),
            "n": numbers,
            "m": random.integers(1, 1000, row_count),
            "word": "Item " + digits,
            "digits": digits,
            "day": days.take(numbers),
            "moment": random.integers(0, 2 * 10**15, row_count).astype("datetime64[us]"),
        }
    )


def same(ours, theirs):
    ours, theirs = (
        pa.table(table)["result"]
        for table in (ours, theirs[["result"]] if isinstance(theirs, pd.DataFrame) else theirs)
    )
    if pa.types.is_floating(ours.type):
        return np.allclose(ours, theirs, rtol=1e-12, atol=0)
    return pc.all(pc.equal(ours, theirs.cast(ours.type)), skip_nulls=False).as_py()


def jobs(options):
    for row_count in (100, 1_000_000):
        whole = make_frame(row_count)
        for name, (expression, by_hand) in EXPRESSIONS.items():
            frame = whole[[column for column in whole if f'"{column}"' in expression]]
            table, computer = Table.from_pandas(frame), eval(f"lambda row: {expression}")
            job = Job(
                f"Cell: {name}",
                f"{row_count:,} rows",
                lambda table=table, computer=computer: table.add_computed_column("result", computer),
                {
                    "pandas": partial(frame.assign, result=by_hand),
                    "Safe-DS": SafeDs(
                        f'table.add_computed_column("result", lambda row: {expression})', {"table": pa.table(table)}
                    ),
                },
                same,
                reach={"pandas": 0.9 if row_count == 1_000_000 else 0.7},
            )
            yield job
            if name in WITH_OUR_CHECKS:  # A job of its own, because its larger arrays slow down the call that follows.
                peers = {"pandas with our checks": partial(frame.assign, result=WITH_OUR_CHECKS[name])}
                yield replace(job, peers=peers, reach={})
