"""Runs the probe under iosync or a peer, and gives a figure only if that tool counted."""

import json
import re
import shutil
import sqlite3
import subprocess
import tempfile
from contextlib import closing
from dataclasses import dataclass
from pathlib import Path

# Calls that the probe makes to set itself up, which a peer's totals for the process include.
SETUP_CALLS = 200


class NoFigure(Exception):
    """The text takes the figure's place in the table."""


class Failure(NoFigure):
    """The probe failed, or the tool did not count what it should have."""

    def __init__(self, tool, job, reason):
        super().__init__("failed")
        self.report = f"{tool.name}, `probe {' '.join(job.arguments(tool))[:120]}`: {reason}"


@dataclass(frozen=True)
class Job:
    """One measurement: a workload or operation of the probe, with its options."""

    name: str
    events: str = ""
    threads: int = 1
    idle_threads: int = 0
    objects: int = 1
    overflow: int = 0
    counted: bool = True  # whether the first event goes up with each step

    def arguments(self, tool):
        options = {"threads": self.threads, "idle-threads": self.idle_threads,
                   "objects": self.objects, "overflow": self.overflow}
        return [*(f"--{name}={value}" for name, value in options.items() if value),
                self.name, *tool.events(self)]


def output_of(command, directory=None):
    return subprocess.run(command, cwd=directory, check=True, capture_output=True, text=True,
                          errors="replace", timeout=60).stdout


class Tool:
    """A way to run the probe. A tool that wraps a whole command defines `prefix` and `check`."""

    name = "no tool"
    found = True

    def __init__(self, probe):
        self.probe = probe

    def events(self, job):
        return []

    def sees(self, job):
        return True

    def prefix(self, job):
        return []

    def options(self, job):
        return []

    def check(self, job, result, directory):
        """Returns what is wrong with the tool's own count, if anything."""
        return None

    def run(self, job, milliseconds):
        if not self.found:
            raise NoFigure("not found")
        if not self.sees(job):
            raise NoFigure("not seen")
        command = [*self.prefix(job), self.probe, f"--milliseconds={milliseconds}",
                   *self.options(job), *job.arguments(self)]
        with tempfile.TemporaryDirectory(prefix="iosync-bench-") as directory:
            try:
                lines = output_of(command, directory).splitlines()
                result = json.loads(next((line for line in lines if line.startswith("{")), ""))
                problem = self.check(job, result, directory)
            except subprocess.CalledProcessError as error:
                problem = f"status {error.returncode}: {error.stderr.strip()[-200:]}"
            except (OSError, ValueError, subprocess.TimeoutExpired) as error:
                problem = str(error)
        if problem:
            raise Failure(self, job, problem)
        return result


def miscount(counted, steps, slack=0):
    return None if steps <= counted <= steps + slack else f"counted {counted} of {steps} calls"


class Component(Tool):
    """A PAPI component, which the probe reads for itself."""

    def __init__(self, name, probe):
        super().__init__(probe)
        self.name = name
        self.found = bool(probe) and Path(probe).is_file()

    def events(self, job):
        return [f"{self.name}:::{event}" for event in job.events.split()]

    def all_events(self):
        if not self.found:
            return []
        names = output_of([self.probe, "list-events", self.name]).split()
        return [name.split(":::")[-1] for name in names]

    def check(self, job, result, directory):
        if job.overflow and result["overflows"] != result["steps"] // job.overflow:
            return f"{result['overflows']} overflows in {result['steps']} calls"
        return miscount(result["counted"], result["steps"]) if job.events and job.counted else None


class HighLevel(Component):
    """The same events, inside a region of PAPI's high-level API."""

    def options(self, job):
        return ["--high-level"]


class Command(Tool):
    """`iosync stat` or `iosync record`, with its default settings."""

    CALLS = {"write": "WRITE_CALLS", "pread": "READ_CALLS", "open": "OPEN_CALLS",
             "mutex": "MUTEX_LOCK_CALLS", "descriptors": "READ_CALLS", "files": "READ_CALLS",
             "locks": "MUTEX_LOCK_CALLS"}

    def __init__(self, subcommand, probe, command):
        super().__init__(probe)
        self.name = f"iosync {subcommand}"
        self.words = [command, subcommand, *(["--json"] if subcommand == "stat" else [])]
        self.found = Path(command).is_file()

    def prefix(self, job):
        return [*self.words, "-o", "result", "--"]

    def check(self, job, result, directory):
        path = Path(directory, "result")
        if "--json" in self.words:
            totals = json.loads(path.read_text())["totals"]
        else:
            with closing(sqlite3.connect(path)) as recording:
                totals = dict(recording.execute("SELECT event, value FROM totals"))
        return miscount(totals[self.CALLS[job.name]], result["steps"], SETUP_CALLS + job.objects)


class Minimal(Tool):
    """The wrappers of minimal.c."""

    name = "minimal wrapper"

    def __init__(self, probe, library):
        super().__init__(probe)
        self.library = Path(library).absolute()
        self.found = self.library.is_file()

    def sees(self, job):
        return job.name in ("write", "read", "pread")

    def prefix(self, job):
        return ["env", f"LD_PRELOAD={self.library}", "MINIMAL_RESULT=result"]

    def check(self, job, result, directory):
        return miscount(int(Path(directory, "result").read_text()), result["steps"], SETUP_CALLS)


class Appio(Component):
    """appio does all of its work on every call, whichever events are in use."""

    EVENTS = {"write": "WRITE_CALLS", "read": "READ_CALLS", "fwrite": "WRITE_CALLS"}

    def events(self, job):
        if job.name in self.EVENTS:
            return [f"appio:::{self.EVENTS[job.name]}"]
        return super().events(job)

    def sees(self, job):
        return job.name in self.EVENTS or job.name.startswith("papi-")

    def check(self, job, result, directory):
        return miscount(result["counted"], result["steps"])


class Darshan(Tool):
    """A build without MPI, preloaded; its log says what it counted."""

    name = "Darshan"
    COUNTERS = {"write": "POSIX_WRITES", "read": "POSIX_READS", "pread": "POSIX_READS",
                "fwrite": "STDIO_WRITES"}

    def __init__(self, probe, prefix):
        super().__init__(probe)
        self.library = Path(prefix, "lib/libdarshan.so").absolute()
        self.parser = Path(prefix, "bin/darshan-parser").absolute()
        self.found = bool(prefix) and self.library.is_file() and self.parser.is_file()

    def sees(self, job):
        return job.name in self.COUNTERS

    def prefix(self, job):
        settings = Path(__file__).absolute().with_name("darshan.conf")
        return ["env", f"LD_PRELOAD={self.library}", "DARSHAN_ENABLE_NONMPI=1",
                f"DARSHAN_CONFIG_PATH={settings}", "DARSHAN_LOGFILE=log.darshan"]

    def check(self, job, result, directory):
        log = output_of([self.parser, "log.darshan"], directory)
        per_file = re.findall(rf"\t{self.COUNTERS[job.name]}\t(\d+)\t", log)
        return miscount(max(map(int, per_file), default=0), result["steps"])


class Gprofng(Tool):
    """I/O tracing or, for the mutex, synchronization tracing, with all else turned off."""

    name = "gprofng"
    SECTIONS = {"write": "Write", "read": "Read", "pread": "Read", "fwrite": "Write"}

    def __init__(self, probe, command):
        super().__init__(probe)
        found = shutil.which(command)
        self.found = bool(found)
        self.command = Path(found or command).absolute()

    def sees(self, job):
        return job.name in self.SECTIONS or job.name == "mutex"

    def prefix(self, job):
        tracing = ["-s", "on,n"] if job.name == "mutex" else ["-i", "on"]
        return [self.command, "collect", "app", "-O", "run.er", "-p", "off", "-S", "off",
                "-a", "off", *tracing]

    def options(self, job):
        return ["--contend"] if job.name == "mutex" else []

    def check(self, job, result, directory):
        display = [self.command, "display", "text"]
        if job.name == "mutex":
            # It times every lock but records only long waits, so the probe ends with one.
            text = output_of([*display, "-metrics", "e.syncn", "-functions", "run.er"], directory)
            recorded = re.search(r"^ *[1-9]\d* +pthread_mutex_lock", text, re.M)
            return None if recorded else "recorded no mutex wait"
        text = output_of([*display, "-iostat", "run.er"], directory)
        total = re.search(rf"{self.SECTIONS[job.name]} Statistics.*?Total calls +(\d+)", text, re.S)
        return miscount(int(total[1]) if total else 0, result["steps"], SETUP_CALLS)
