"""The benchmark's tables. Each row is a title and a function that measures its other cells."""

import json
from dataclasses import replace
from functools import partial

from figures import rounded
from tools import Job, output_of

NEVER = 2**31 - 1  # an overflow threshold that no run reaches
ALLOWANCE_NS = 2
CROWD = 1000  # threads


def verdict(figure, limit, limit_noise=0.0):
    if figure.absent:
        return "not measured"
    word = "holds" if figure.value <= limit else "**misses**"
    close = abs(figure.value - limit) < figure.noise + limit_noise
    return f"{word}, within the noise" if close else word


def fraction(ratio):
    if ratio <= 0:
        return "0"
    return f"{ratio:.3g} ×" if ratio > 0.5 else f"1/{1 / ratio:.3g}" if ratio > 0.002 else "<1/500"


class Tables:
    def __init__(self, meter, repeats, tools):
        self.meter = meter
        self.repeats = repeats
        self.few_repeats = min(repeats, 3)  # for rows that are many or slow
        self.tools = tools
        self.iosync = tools.iosync
        lines = output_of([self.iosync.probe, "list-workloads"]).splitlines()
        self.workloads = {row["name"]: row for row in map(json.loads, lines)}

    def all(self):
        peers = "Bare|iosync, counts|iosync, counts and times|Minimal wrapper|appio|Darshan|gprofng"
        threads = "|".join(f"{mode}, {n}" for mode in ("Counts", "Times") for n in (1, 2, 16))
        return [
            ("Targets", "Case|iosync|Against|Result|At most|Verdict", self.targets()),
            ("Beside the peers", f"Call|{peers}", self.peers()),
            ("Every family, by number of threads", f"Call|Bare|{threads}", self.families()),
            ("Other events", "Call and events in use|Bare|Added", self.other_events()),
            ("PAPI operations", "Operation|iosync, shared|iosync, static|appio, static",
             self.operations()),
        ]

    def measure(self, *wanted):
        return self.meter.measure(wanted, self.repeats)

    def counts(self, name, **options):
        return Job(name, self.workloads[name]["counts"], **options)

    def times(self, name, **options):
        row = self.workloads[name]
        return Job(name, f"{row['counts']} {row['times']}".strip(), **options)

    def title(self, name):
        return self.workloads[name]["title"]

    # Targets

    def targets(self):
        tools = self.tools
        for mode, job, of_darshan, of_appio in (("counts", self.counts, 4, 60),
                                                ("counts and times", self.times, 2, 30)):
            for name, peer, part in (("write", tools.darshan, of_darshan),
                                     ("pread", tools.darshan, of_darshan),
                                     ("write", tools.appio, of_appio),
                                     ("read", tools.appio, of_appio)):
                yield f"{self.title(name)}: {mode}", partial(self.ratio, job(name), peer, 1 / part)
        yield (f"{self.title('fwrite')}: no `STDIO_*` in use",
               partial(self.unwrapped, Job("fwrite", "WRITE_BYTES WRITE_NS", counted=False),
                       "fwrite"))
        yield (f"{self.title('fwrite')}: `STDIO_*` in use",
               partial(self.ratio, self.counts("fwrite"), tools.darshan, 1 / 20))
        for program, tool in (("process", self.iosync), ("static program", tools.wrapped)):
            for threads, idle in (("single-threaded", 0), ("threaded", 1)):
                yield (f"Free mutex, `MUTEX_WAIT_NS`, {threads} {program}",
                       partial(self.ratio, self.times("mutex", idle_threads=idle), tools.gprofng,
                               1 / 20, tool))
        yield ("`PAPI_read`, one event, both static",
               partial(self.ratio, Job("papi-read", "WRITE_CALLS"), tools.appio, 1.25,
                       tools.static))
        yield "`write`: no event added", partial(self.unwrapped, Job("write"))
        yield ("`write`: only mutex events in use",
               partial(self.unwrapped, Job("write", "MUTEX_WAIT_NS", counted=False), "write"))
        yield ("Free mutex: only write events in use",
               partial(self.unwrapped, Job("mutex", "WRITE_NS", counted=False),
                       "pthread_mutex_lock", "pthread_mutex_unlock"))
        for name in ("write", "mutex"):
            job = self.counts(name)
            yield (f"{self.title(name)}: overflow armed",
                   partial(self.growth, replace(job, overflow=NEVER), job, "not armed"))
        yield from self.flatness()
        yield f"Bytes of memory per thread, of {CROWD:,}", self.memory

    def flatness(self):
        for name in ("write", "mutex"):
            # glibc takes slower paths once a process has had a second thread.
            alone = self.times(name, idle_threads=1)
            for threads in (2, 16):
                yield (f"{self.title(name)}: {threads} threads",
                       partial(self.growth, replace(alone, threads=threads), alone, "one", 0.25))
        for name, objects in (("descriptors", 4000), ("files", 250), ("locks", 100000)):
            yield (f"{self.title(name)}: {objects:,} {name}",
                   partial(self.growth, self.times(name, objects=objects), self.times(name),
                           "one", 0.25))

    def ratio(self, job, peer, most, tool=None):
        # A peer's cost does not depend on iosync's choice of events.
        peer_job = job if job.name not in self.workloads else replace(job, events="")
        ours, theirs = self.measure((tool or self.iosync, job), (peer, peer_job))
        cells = [ours, f"{peer.name} {theirs}"]
        if ours.absent or theirs.absent:
            return [*cells, "", fraction(most), "not measured"]
        limit = theirs.scaled(most)
        return [*cells, fraction(ours.value / theirs.value), fraction(most),
                verdict(ours, limit.value, limit.noise)]

    def unwrapped(self, job, *functions):
        """Judged by where the calls are bound, which is exact where a time is not."""
        ours, = self.measure((self.iosync, job))
        if ours.absent:
            return [ours, "", "", "not wrapped", "not measured"]
        wrapped = [name for name in ours.wrapped if name in functions or not functions]
        return [ours, "", "wrapped" if wrapped else "not wrapped", "not wrapped",
                "**misses**" if wrapped else "holds"]

    def growth(self, job, base_job, base_name, share=0.0):
        ours, base = self.measure((self.iosync, job), (self.iosync, base_job))
        more = ours - base
        most = max(ALLOWANCE_NS, share * base.value)
        return [ours, f"{base_name} {base}", "" if more.absent else f"{more.value:+.1f}",
                f"{most:+.1f}", verdict(more, most)]

    def memory(self):
        job = Job("thread-memory", "WRITE_CALLS:process WRITE_NS", idle_threads=CROWD)
        ours, base = self.measure((self.iosync, job), (self.iosync, replace(job, events="")))
        more = ours - base
        return [ours, f"no event {base}", "" if more.absent else f"{more.value:+,.0f}", "+8,192",
                verdict(more, 8192)]

    # Figures without a target

    @staticmethod
    def with_bare(figures):
        first = figures[0]
        return [first.absent or rounded(first.bare), *figures]

    def peers(self):
        for name in ("write", "read", "pread", "fwrite", "mutex"):
            yield self.title(name), partial(self.peer_cells, name)

    def peer_cells(self, name):
        peers = (self.tools.minimal, self.tools.appio, self.tools.darshan, self.tools.gprofng)
        return self.with_bare(self.measure((self.iosync, self.counts(name)),
                                           (self.iosync, self.times(name)),
                                           *((peer, Job(name)) for peer in peers)))

    def families(self):
        for name, row in self.workloads.items():
            if not row["has_objects"]:
                yield row["title"], partial(self.family_cells, name)

    def family_cells(self, name):
        row = self.workloads[name]
        modes = (self.counts, self.times) if row["times"] else (self.counts,)
        jobs = [job(name, threads=threads) for job in modes for threads in (1, 2, 16)]
        repeats = self.few_repeats
        figures = self.meter.measure([(self.iosync, job) for job in jobs], repeats)
        if row["has_reference"]:
            # The step costs more than its reference even with no tool: take that part away.
            controls = self.meter.measure([(self.iosync, replace(job, events="")) for job in jobs],
                                          repeats)
            figures = [replace(figure - control, bare=control.bare + control.value)
                       for figure, control in zip(figures, controls)]
        return self.with_bare(figures) + [""] * (6 - len(figures))

    def catalogue(self, tool, size=None, qualifier=""):
        """Events for a large set; the first is the one that shows that the set counts."""
        names = ["WRITE_CALLS", *(name for name in tool.all_events() if name != "WRITE_CALLS")]
        return " ".join(name + qualifier for name in names[:size])

    def other_events(self):
        for name, events in (("write", "WRITE_CALLS:other"),
                             ("pread", "READ_CALLS:file READ_NS:file"),
                             ("write", "WRITE_CALLS:process"),
                             ("write", "WRITE_CALLS WRITE_WOULD_BLOCK"),
                             ("pread", "READ_CALLS READ_WOULD_BLOCK"),
                             ("socket", "RECV_CALLS RECV_WOULD_BLOCK"),
                             ("write", "WRITE_CALLS IO_NS"),
                             ("write", "WRITE_CALLS READ_NS MUTEX_WAIT_NS"),
                             ("mutex", "MUTEX_LOCK_CALLS SYNC_WAIT_NS"),
                             ("mutex", "MUTEX_LOCK_CALLS MUTEX_HOLD_NS")):
            yield f"{self.title(name)}: `{events}`", partial(self.added, Job(name, events))
        yield ("`open` and `close`: `WRITE_BYTES:file`",
               partial(self.added, Job("open", "WRITE_BYTES:file", counted=False)))
        yield (f"{self.title('write')}: every event",
               lambda: self.added(Job("write", self.catalogue(self.iosync))))
        yield (f"{self.title('write')}: an overflow fires on every call",
               partial(self.added, self.counts("write", overflow=1)))

    def added(self, job):
        return self.with_bare(self.measure((self.iosync, job)))

    def operations(self):
        for scope, qualifier, idle in (("", "", 0), (f", {CROWD:,} threads", "", CROWD),
                                       (f", `:process`, {CROWD:,} threads", ":process", CROWD)):
            for label, size in (("1 event", 1), ("16 events", 16), ("all events", None)):
                yield (f"`PAPI_read`, {label}{scope}",
                       partial(self.operation, "papi-read", size, qualifier, idle))
        for label, size in (("1 event", 1), ("16 events", 16)):
            yield (f"`PAPI_stop` and `PAPI_start`, {label}",
                   partial(self.operation, "papi-restart", size))
        yield "The first `PAPI_add_event`", partial(self.operation, "papi-first-add", 1)
        yield "Adding all events", partial(self.operation, "papi-first-add", None)

    def operation(self, name, size, qualifier="", idle=0):
        tools = [self.iosync, self.tools.static] + ([] if qualifier else [self.tools.appio])
        jobs = [Job(name, self.catalogue(tool, size, qualifier), idle_threads=idle)
                for tool in tools]
        figures = self.meter.measure(list(zip(tools, jobs)),
                                     self.few_repeats if idle else self.repeats)
        return figures + ["no such scope"] * (3 - len(figures))
