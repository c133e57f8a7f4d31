"""Times one job beside its peers, after checking that they give the same result."""

import gc
import pickle
import subprocess
import time
import tracemalloc
from collections.abc import Callable
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any

import numpy as np
import pyarrow as pa

SECONDS_PER_JOB = 0.6
MOST_ROUNDS = 200
_pools = []  # Arrow buffers may outlive a measurement, and must not outlive their pool.


@dataclass
class SafeDs:
    """A call for Safe-DS's own environment. `tables` become Tables there, under their names."""

    call: str
    tables: dict[str, pa.Table] = field(default_factory=dict)
    setup: str = ""


def close(ours, theirs):
    return np.allclose(ours, theirs, rtol=1e-9, atol=1e-12)


@dataclass
class Job:
    """`reach` is the least ratio of a peer's time to ours that we aim for, by peer name.

    `room` is the largest ratio of our peak memory to a peer's. `same(ours, theirs)` checks each peer's result.
    Safe-DS's Tables and Columns arrive as Arrow tables and arrays.
    """

    name: str
    size: str
    ours: Callable[[], Any]
    peers: dict[str, Callable[[], Any] | SafeDs]
    same: Callable[[Any, Any], bool] = close
    reach: dict[str, float] = field(default_factory=dict)
    room: dict[str, float] = field(default_factory=dict)

    def measure(self, options):
        return measure(self, options.safeds)


@dataclass
class LongJob:
    """A job that runs once, and gives the measurement of "ours" and of each peer itself."""

    name: str
    size: str
    run: Callable[[], dict]
    reach: dict[str, float] = field(default_factory=dict)
    room: dict[str, float] = field(default_factory=dict)

    def measure(self, options):
        return self.run()


@dataclass
class Measurement:
    seconds: float
    peak_bytes: int | None = None
    score: float | None = None


def measure(job, safeds_python):
    """Give the best time and the peak memory of ours and of each peer. Calls alternate, so noise hits all alike."""
    calls = {"ours": job.ours} | {name: peer for name, peer in job.peers.items() if not isinstance(peer, SafeDs)}
    results, peaks = {}, {}
    for name, call in calls.items():
        results[name], peaks[name] = _run_watching_memory(call)
    times = {name: [] for name in calls}
    deadline = time.perf_counter() + SECONDS_PER_JOB
    while len(times["ours"]) < MOST_ROUNDS and _needs_another_round(times, deadline):
        for name, call in calls.items():
            start = time.perf_counter()
            call()
            times[name].append(time.perf_counter() - start)
    measurements = {name: Measurement(min(times[name]), peaks[name]) for name in calls}
    for name, peer in job.peers.items():
        if isinstance(peer, SafeDs) and safeds_python:
            results[name], seconds = _run_in_safeds(peer, safeds_python)
            measurements[name] = Measurement(seconds, None)
    for name in results.keys() - {"ours"}:
        _check_is_same(job, name, results["ours"], results[name])
    return measurements


class JobOfSlowPeers(Job):
    """Its peers take seconds, and many times that while their memory is watched. So each runs once, unwatched."""

    def measure(self, options):
        measurements, ours = measure(replace(self, peers={}), None), self.ours()
        for name, peer in self.peers.items():
            start = time.perf_counter()
            theirs = peer()
            measurements[name] = Measurement(time.perf_counter() - start)
            _check_is_same(self, name, ours, theirs)
        return measurements


def _check_is_same(job, name, ours, theirs):
    if not job.same(ours, theirs):
        raise AssertionError(f"{job.name} ({job.size}): our result differs from that of {name}")


def _needs_another_round(times, deadline):
    spent = sum(map(sum, times.values()))
    return time.perf_counter() < deadline or (len(times["ours"]) < 3 and spent < 10)


def _run_watching_memory(call):
    """Count what Python, numpy and Arrow allocate in this process."""
    gc.collect()
    usual_pool = pa.default_memory_pool()
    _pools.append(pa.proxy_memory_pool(usual_pool))
    pa.set_memory_pool(_pools[-1])
    tracemalloc.start()
    try:
        return call(), tracemalloc.get_traced_memory()[1] + _pools[-1].max_memory()
    finally:
        tracemalloc.stop()
        pa.set_memory_pool(usual_pool)


def _run_in_safeds(peer, python):
    worker = Path(__file__).with_name("safeds_worker.py")
    request = pickle.dumps((peer.tables, peer.setup, peer.call))
    return pickle.loads(subprocess.run([python, worker], input=request, stdout=subprocess.PIPE, check=True).stdout)
