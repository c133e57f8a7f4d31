"""Prints one table of all benchmarks. Each file in `suites/` has a `jobs(options)` that yields them."""

import argparse
import importlib
import re
from pathlib import Path

from harness import measure

SUITES = sorted(path.stem for path in Path(__file__).with_name("suites").glob("[!_]*.py"))


def show_time(seconds):
    return f"{seconds:.2f} s" if seconds >= 1 else f"{seconds * 1000:.3g} ms"


def show_peer(name, peer, ours, reach):
    ratio = peer.seconds / ours.seconds
    verdict = "" if reach is None else f" (aim {reach:.3g}{'' if ratio >= reach else ', **missed**'})"
    return f"{name} {show_time(peer.seconds)}", f"{ratio:.{2 if ratio < 10 else 0}f}{verdict}"


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("suites", nargs="*", help=f"some of: {', '.join(SUITES)}")
    parser.add_argument("--match", default="", help="only jobs whose name and size match this regular expression")
    parser.add_argument("--safeds", help="the Python of an environment that has Safe-DS")
    options = parser.parse_args()
    print("| Job | Size | Ours | Peers | Peer's time / ours | Peak MB: ours / peers |\n|---|---|---|---|---|---|")
    for suite in options.suites or SUITES:
        for job in importlib.import_module(f"suites.{suite}").jobs(options):
            if not re.search(options.match, f"{job.name} {job.size}"):
                continue
            measurements = measure(job, options.safeds)
            peaks = [f"{each.peak_bytes / 1e6:.1f}" for each in measurements.values() if each.peak_bytes is not None]
            ours = measurements.pop("ours")
            peers = [show_peer(name, peer, ours, job.reach.get(name)) for name, peer in measurements.items()]
            times, ratios = ("; ".join(peer[part] for peer in peers) for part in (0, 1))
            cells = [job.name, job.size, show_time(ours.seconds), times, ratios, " / ".join(peaks)]
            print(f"| {' | '.join(cells)} |", flush=True)


if __name__ == "__main__":
    main()
