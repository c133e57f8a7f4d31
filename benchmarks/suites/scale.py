"""`compare_models` as the rows, the distinct values, the text or the classes grow; beside AutoGluon; on a cluster.

Each side runs in a process of its own, and its memory is that of the process and its workers together.
"""

import time
from functools import partial

import joblib
import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc
from harness import LongJob, Measurement
from suites.real_tables import Task, apart

import safeds_lite as sl

# Rows, distinct codes, words in a text.
GROWTH = {
    "10,000 rows with text": (10_000, 300, 12),
    "10,000 rows, ten times the codes": (10_000, 3_000, 12),
    "10,000 rows, ten times the text": (10_000, 300, 120),
    "100,000 rows with text": (100_000, 300, 12),
    "1,000,000 rows with text": (1_000_000, 300, 12),
}
TASK = Task("y", "f2", 1)
AUTOGLUON_SECONDS = 300


def make_frame(row_count, code_count=300, word_count=0):
    """Five numbers, a code, two categories, and perhaps a text."""
    random = np.random.default_rng(0)
    numbers, codes = random.normal(size=(row_count, 5)), random.integers(code_count, size=row_count)
    frame = pd.DataFrame(numbers).add_prefix("x").assign(shop=codes)
    for name in "plan", "channel":
        frame[name] = pd.Series(list("abcdefgh")).take(random.integers(8, size=row_count)).array
    signal = numbers[:, 0] * numbers[:, 1] + random.normal(size=code_count)[codes] + (frame["plan"] == "a")
    if word_count:
        words = random.zipf(1.2, (row_count, word_count)) % 50_000
        vocabulary = pa.array(["".join(random.choice(list("abcdefghiklmnoprstu"), 6)) for _ in range(50_000)])
        frame["note"] = pc.binary_join_element_wise(*map(vocabulary.take, words.T), " ").to_pandas()
        signal += 2 * (words[:, :12] == 9).any(axis=1)
    return frame.assign(y=(signal + random.normal(size=row_count) > 3.5).astype(int))


def parts(row_count, *shape):
    frame = make_frame(row_count + row_count // 10, *shape)
    return frame[:row_count], frame[row_count:]


def alone(shape):
    return {"ours": apart("ours", *parts(*shape), TASK)}


def many_classes():
    random, y = np.random.default_rng(0), np.arange(22_000) % 1_000
    frame = (
        pd.DataFrame(random.normal(size=(22_000, 5)) + random.normal(size=(1_000, 5))[y]).add_prefix("x").assign(y=y)
    )
    return {"ours": apart("ours", frame[:20_000], frame[20_000:], Task("y", "accuracy"))}


def beside_autogluon(python):
    train, test = parts(1_000_000)
    return {
        "ours": apart("ours", train, test, TASK),
        "AutoGluon": apart("autogluon", train, test, TASK, python, AUTOGLUON_SECONDS),
    }


def on_a_cluster():
    """Give the processor's seconds in this process, which is the scheduler too, and in the workers."""
    from dask.distributed import Client, LocalCluster

    dataset = sl.TabularDataset(make_frame(1_000_000), "y")
    here = sl.compare_models(dataset, metric="f2").table
    loopback = {"host": "127.0.0.1", "dashboard_address": None, "worker_dashboard_address": "127.0.0.1:0"}
    scheduler = {"dashboard_address": "127.0.0.1:0", "dashboard": False}
    with (
        LocalCluster(n_workers=2, threads_per_worker=1, scheduler_kwargs=scheduler, **loopback) as cluster,
        Client(cluster) as client,
        joblib.parallel_config(backend="dask"),
    ):
        client.run(lambda: sl.compare_models and None)  # Importing is no work on the rows.
        before = time.process_time(), sum(client.run(time.process_time).values())
        there = sl.compare_models(dataset, metric="f2").table
        after = time.process_time(), sum(client.run(time.process_time).values())
    assert there["model"] == here["model"]
    assert np.allclose(there["f2"].to_numpy(), here["f2"].to_numpy(), atol=1e-4)
    return {"ours": Measurement(after[0] - before[0]), "the workers": Measurement(after[1] - before[1])}


def jobs(options):
    for size, shape in GROWTH.items():
        yield LongJob("compare_models, growth", size, partial(alone, shape))
    yield LongJob("compare_models, growth", "20,000 rows of 1,000 classes", many_classes)
    if options.autogluon:
        run = partial(beside_autogluon, options.autogluon)
        yield LongJob("compare_models beside AutoGluon", "1,000,000 x 8", run, {"AutoGluon": 4}, {"AutoGluon": 0.5})
    yield LongJob(
        "compare_models on a cluster: the caller's work", "1,000,000 x 8", on_a_cluster, {"the workers": 85 / 15}
    )
