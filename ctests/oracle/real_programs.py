"""Checks that iosync's totals for real programs equal those of the system calls that strace sees.

Usage: ctests/run real_programs.sh [WORKLOAD...]
"""

import json
import os
import shutil
import subprocess
import sys
import tempfile
from collections import Counter
from pathlib import Path

from counters import PreloadedEventSet, StatCommand
from expected import EVENTS, SYSTEM_CALLS, expected_totals
from system_calls import loader_addresses, read_threads, strace
from workloads import make_inputs, workloads

SKIP = 77


def run(workload, prefix, folder):
    """Runs `workload` after the words of `prefix`, in a new `folder` of inputs."""
    folder.mkdir()
    make_inputs(folder)
    # No user's or system's settings may change what the programs do.
    settings = {"HOME": str(folder), "LC_ALL": "C", "TZ": "UTC0", "GIT_CONFIG_NOSYSTEM": "1"}
    options = {"cwd": folder, "env": os.environ | settings, "check": True, "timeout": 300}
    subprocess.run(workload.setup, shell=True, **options)
    command = prefix + workload.arguments()
    with open(folder / workload.stdin, "rb") as stdin:
        subprocess.run(command, stdin=stdin, stdout=subprocess.PIPE, **options)


def agrees(workload, counter, scratch):
    traces, reports = scratch / "traces", scratch / "reports"
    traces.mkdir()
    reports.mkdir()
    run(workload, strace(traces, SYSTEM_CALLS) + counter.prefix(EVENTS, reports), scratch / "work")

    got = Counter()
    for report in reports.iterdir():
        got.update(json.loads(report.read_text())["totals"])
    threads = read_threads(traces)
    want, left_out = expected_totals(counter.counted_calls(threads), loader_addresses(threads))
    wrong = [event for event in EVENTS if got[counter.event_name(event)] != want[event]]
    good = not wrong and want["READ_BYTES"] > 0 and want["WRITE_BYTES"] > 0

    print(f"{'PASS' if good else 'FAIL'} {workload.name} through {counter.name}: {show(want)}")
    for reason, totals in left_out.items():
        print(f"    left out, as {reason}: {show(totals)}")
    for event in wrong:
        print(f"    {event}: got {got[counter.event_name(event)]}, want {want[event]} FAIL")
    return good


def show(totals):
    return " ".join(f"{event}={totals[event]}" for event in EVENTS if totals[event])


def can_trace():
    with tempfile.TemporaryDirectory() as scratch:
        return not subprocess.call(strace(scratch, []) + ["true"])


def main(names):
    if not can_trace():
        print("strace may not trace here")
        return SKIP
    built = Path(os.environ["BUILDDIR"], "ctests", "oracle")
    counters = [PreloadedEventSet(built / ".libs" / "preloaded_counter.so")]
    if Path(os.environ["STAGE"], "bin", "iosync").exists():
        counters.append(StatCommand())
    known = {workload.name: workload for workload in workloads(built)}
    failed = skipped = False
    for workload in (known[name] for name in names or known):
        if not shutil.which(workload.arguments()[0]):
            print(f"SKIP {workload.name}: no {workload.arguments()[0]}")
            skipped = True
            continue
        for counter in counters:
            with tempfile.TemporaryDirectory() as scratch:
                failed |= not agrees(workload, counter, Path(scratch))
    return 1 if failed else SKIP if skipped else 0


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
