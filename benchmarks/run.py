"""Prints every ratio and peak of the benchmarks, and then the misses. Each file in `suites/` has a `jobs(options)`."""

import argparse
import importlib
import re
from pathlib import Path

SUITES = sorted(path.stem for path in Path(__file__).with_name("suites").glob("[!_]*.py"))
HEADER = "| Job | Size | Ours | Peers | Peer's time / ours | Peak MB: ours / peers |\n|---|---|---|---|---|---|"


def show_time(measurement):
    seconds = measurement.seconds
    score = "" if measurement.score is None else f", score {measurement.score:.3f}"
    return (f"{seconds:.2f} s" if seconds >= 1 else f"{seconds * 1000:.3g} ms") + score


def verdict(aim, is_met):
    return "" if aim is None else f" (aim {aim:.3g}{'' if is_met(aim) else ', **missed**'})"


def show_ratio(job, name, peer, ours):
    ratio = peer.seconds / ours.seconds
    return f"{ratio:.{2 if ratio < 10 else 0}f}" + verdict(job.reach.get(name), lambda aim: ratio >= aim)


def show_peak(job, name, peer, ours):
    return f"{peer.peak_bytes / 1e6:.1f}" + verdict(
        job.room.get(name), lambda aim: ours.peak_bytes <= aim * peer.peak_bytes
    )


def show(job, measurements):
    ours = measurements["ours"]
    peers = {name: each for name, each in measurements.items() if name != "ours"}
    times = "; ".join(f"{name} {show_time(peer)}" for name, peer in peers.items())
    ratios = "; ".join(show_ratio(job, *peer, ours) for peer in peers.items())
    peaks = " / ".join(show_peak(job, name, each, ours) for name, each in measurements.items() if each.peak_bytes)
    return f"| {' | '.join([job.name, job.size, show_time(ours), times, ratios, peaks])} |"


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("suites", nargs="*", help=f"some of: {', '.join(SUITES)}")
    parser.add_argument("--match", default="", help="only jobs whose name and size match this regular expression")
    parser.add_argument("--safeds", help="the Python of an environment that has Safe-DS")
    parser.add_argument("--autogluon", help="the Python of an environment that has AutoGluon")
    parser.add_argument("--tables", type=Path, help="the folder with the CSV files that suites/real_tables.py lists")
    options, lines = parser.parse_args(), []
    print(HEADER)
    for suite in options.suites or SUITES:
        for job in importlib.import_module(f"suites.{suite}").jobs(options):
            if re.search(options.match, f"{job.name} {job.size}"):
                lines.append(show(job, job.measure(options)))
                print(lines[-1], flush=True)
    aimed, missed = ([line for line in lines if word in line] for word in ("(aim", "**missed**"))
    print(f"\nOf {len(aimed)} jobs with an aim, {len(missed)} miss it.\n", *[HEADER][: len(missed)], *missed, sep="\n")


if __name__ == "__main__":
    main()
