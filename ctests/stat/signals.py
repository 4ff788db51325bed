"""Signals jobs that iosync runs, each in a session of its own, and lists what the program gets."""

import atexit
import contextlib
import itertools
import os
import subprocess
import sys
import time
from signal import SIGCONT, SIGKILL, SIGRTMIN, SIGSTOP, SIGTERM, SIGUSR1, SIGXCPU, signal

# It prints the sender of each signal, until a SIGTERM.
LISTENER = """
import os, signal, sys
awaited = [signal.SIGUSR1, signal.SIGXCPU, signal.SIGRTMIN + 1, signal.SIGTERM]
signal.pthread_sigmask(signal.SIG_BLOCK, awaited)
if sys.argv[1] == "leave":
    os.setsid()
print(os.getpid(), flush=True)
while (got := signal.sigwaitinfo(awaited)).si_signo != signal.SIGTERM:
    print(got.si_pid, flush=True)
"""
SWEEP_SECONDS = 0.05  # from docs/stat.md


def ids_from(*command):
    return set(map(int, subprocess.run(command, stdout=subprocess.PIPE).stdout.split()))


def status(process, field):
    """The first word of that line in /proc/PID/status, or None if the process is gone."""
    with contextlib.suppress(FileNotFoundError, ProcessLookupError):
        with open(f"/proc/{process}/status") as file:
            return next(line.split()[1] for line in file if line.startswith(field))


def await_waits(process, count):
    """Returns once it has taken its signals, and has since gone to sleep that many times."""
    await_true(lambda: int(status(process, "ShdPnd"), 16) == 0)
    start = int(status(process, "voluntary"))
    await_true(lambda: int(status(process, "voluntary")) >= start + count)


def await_true(condition):
    while not condition():
        time.sleep(0.02)


class Job:
    def __init__(self, command="stat", group="stay"):
        self.process = subprocess.Popen(
            ["iosync", command, "-o", f"{command}.out", "--", sys.executable, "-c", LISTENER, group],
            stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, start_new_session=True)
        self.iosync = self.process.pid
        self.program = int(self.process.stdout.readline())
        self.helpers = ids_from("pgrep", "-P", str(self.iosync)) - {self.program}
        self.everyone = [self.iosync, *self.helpers, self.program]
        atexit.register(self.abandon)

    def abandon(self):
        for process in self.everyone:
            with contextlib.suppress(ProcessLookupError):
                os.kill(process, SIGKILL)

    def sender(self):
        """Waits for the program's next signal."""
        return {os.getpid(): "direct", self.iosync: "passed on"}[int(self.process.stdout.readline())]

    def finish(self):
        """Signals are passed on in order, so this lists all that the program has yet to report."""
        os.kill(self.iosync, SIGTERM)
        rest = self.process.stdout.read().split()
        atexit.unregister(self.abandon)
        assert self.process.wait() == 0
        assert not any(os.path.exists(f"/proc/{helper}") for helper in self.helpers)
        return rest

    @contextlib.contextmanager
    def held_back(self):
        """Keeps iosync from acting, so that a second signal cannot merge with the first."""
        os.kill(self.iosync, SIGSTOP)
        await_true(lambda: status(self.iosync, "State") == "T")
        yield
        os.kill(self.iosync, SIGCONT)

    def named(self, *command):
        return ids_from(*command) & set(self.everyone)


def expect(what, got, want):
    assert got == want, f"{what}: got {got}, want {want}"
    print(f"{what}: {got}", flush=True)


def expect_once(what, job, targets, sender):
    with job.held_back():
        for target in targets:
            os.kill(target, SIGUSR1)
        first = job.sender() if sender == "direct" else None
        time.sleep(2 * SWEEP_SECONDS)
    expect(what, [first or job.sender(), *job.finish()], [sender])


signal(SIGTERM, lambda *_: sys.exit("timed out"))
for command in "stat", "record", "whatif":
    job = Job(command)
    expect_once(f"{command}, the group", job, [-job.iosync], "direct")
    job = Job(command)
    expect_once(f"{command}, iosync alone", job, [job.iosync], "passed on")

for number in SIGXCPU, SIGRTMIN + 1:
    job = Job()
    os.killpg(job.iosync, number)
    expect(f"signal {number}, the group", [job.sender(), *job.finish()], ["direct"])
    job = Job()
    os.kill(job.iosync, number)
    expect(f"signal {number}, iosync alone", [job.sender(), *job.finish()], ["passed on"])

# A sweep that takes too long on a busy machine proves nothing, and is made again.
for order in itertools.permutations(range(3)):
    while True:
        job = Job()
        parties = [[job.iosync], job.helpers, [job.program]]
        start = time.monotonic()
        for place in order:
            for process in parties[place]:
                os.kill(process, SIGUSR1)
            time.sleep(0.002)
        was_quick = time.monotonic() - start < SWEEP_SECONDS
        got = [job.sender(), *job.finish()]
        if was_quick:
            break
    expect(f"every process, in the order {order}", got, ["direct"])

job = Job()
for _ in range(200):
    os.killpg(job.iosync, SIGUSR1)
    assert job.sender() == "direct"
expect("after many to the group", job.finish(), [])

job = Job()
os.killpg(job.iosync, SIGUSR1)
first = job.sender()
# Back in sigtimedwait, which unblocks what it waits for.
await_true(lambda: int(status(job.iosync, "ShdPnd"), 16) == int(status(job.iosync, "SigBlk"), 16) == 0)
os.kill(job.iosync, SIGUSR1)
expect("the group, then iosync", [first, job.sender(), *job.finish()], ["direct", "passed on"])

job = Job()
for helper in job.helpers:
    os.kill(helper, SIGUSR1)
    await_true(lambda: int(status(helper, "ShdPnd"), 16) == 0 and status(helper, "State") == "S")
await_waits(job.iosync, 4)
expect_once("the witness, and much later iosync", job, [job.iosync], "passed on")

job = Job(group="leave")
expect_once("a group that the program has left", job, [-job.iosync], "passed on")
job = Job(group="leave")
await_true(lambda: all(os.getpgid(helper) != job.iosync for helper in job.helpers))
expect_once("every process, once it has left", job, job.everyone, "direct")

job = Job()
await_true(lambda: not job.helpers & job.named("pidof", "iosync"))
expect("pgrep iosync", job.named("pgrep", "iosync"), {job.iosync})
expect("pgrep -f of iosync", job.named("pgrep", "-f", "iosync stat"), {job.iosync})
expect("pgrep -nf", job.named("pgrep", "-s", str(job.iosync), "-nf", "sigwaitinfo"), {job.program})
expect_once("pgrep -f of the program", job, job.named("pgrep", "-f", "sigwaitinfo"), "direct")

job = Job()
os.killpg(job.iosync, SIGSTOP)
await_true(lambda: all(status(process, "State") == "T" for process in job.everyone))
os.kill(job.program, SIGCONT)
expect_once("after the group was stopped", job, [job.iosync], "passed on")

job = Job()
for helper in job.helpers:
    os.kill(helper, SIGKILL)
expect_once("without the witness", job, [job.iosync], "passed on")

job = Job()
job.process.kill()
await_true(lambda: all(status(helper, "State") in ("Z", None) for helper in job.helpers))
os.kill(job.program, SIGUSR1)
expect("the program outlives iosync and the witness", job.sender(), "direct")
atexit.unregister(job.abandon)
os.kill(job.program, SIGTERM)
