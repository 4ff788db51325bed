"""Runs a command under strace and reads back the system calls of each thread."""

import re
from typing import NamedTuple

CALL = re.compile(r"\[([0-9a-f?]+)\] (\w+)\((.*)\) += (-?\d+|0x[0-9a-f]+|\?)")
SIGNAL_OR_EXIT = re.compile(r"\S+ (---|\+\+\+) ")
# With -yy a descriptor reads 3</a/file>, 4<pipe:[9]>, 5<TCP:[a->b]> or 6</dev/null<char 1:3>>.
DESCRIPTOR = re.compile(r"(?:^|, )\d+<(.*?)>(?:\(deleted\))?(?=,|$)")
LANDMARKS = {"chdir", "clone", "clone3", "execve", "set_tid_address"}


class Call(NamedTuple):
    address: str  # of the instruction that made it
    name: str
    arguments: str
    result: int  # negative for a failure

    def descriptors(self):
        """Returns what each descriptor among the arguments refers to."""
        return DESCRIPTOR.findall(self.arguments)


def strace(folder, names):
    """Returns the words to put before a command to log the named calls in `folder`."""
    # A leading ? passes over calls that this architecture lacks.
    wanted = ",".join(f"?{name}" for name in sorted({*names, *LANDMARKS}))
    options = ["-ff", "-i", "-yy", "-s0", "--seccomp-bpf"]
    return ["strace", *options, "-e", f"trace={wanted}", "-o", f"{folder}/thread"]


def parse(log):
    calls = []
    for line in log.read_text(errors="replace").splitlines():
        if match := CALL.match(line):
            address, name, arguments, result = match.groups()
            calls.append(Call(address, name, arguments, -1 if result == "?" else int(result, 0)))
        elif not SIGNAL_OR_EXIT.match(line):
            raise ValueError(f"{log}: cannot parse {line!r}")
    return calls


def read_threads(folder):
    """Returns each thread's calls by thread id."""
    return {int(log.suffix[1:]): parse(log) for log in folder.glob("thread.*")}


def with_threads_started(calls, threads):
    """Yields `calls`, and those of every thread that they start, directly or not."""
    for call in calls:
        yield call
        if call.name.startswith("clone") and "CLONE_THREAD" in call.arguments and call.result > 0:
            yield from with_threads_started(threads[call.result], threads)


def loader_addresses(threads):
    """Returns the addresses from which the dynamic loader makes system calls.

    It has its own copies of open and read, and nothing else runs between execve and its call of
    set_tid_address. Stack traces would tell the same, ten times more slowly.
    """
    addresses = set()
    for calls in threads.values():
        loading = False
        for call in calls:
            if call.name in ("execve", "set_tid_address"):
                loading = call.name == "execve" and call.result == 0
            elif loading:
                addresses.add(call.address)
    return addresses
