"""The benchmark's tables for the iosync command."""

from functools import partial

from figures import rounded
from programs import MANY_PROCESSES, REAL_PROGRAMS, SMALL, TRUE, added, time_program, typical
from tables import fraction, verdict
from tools import Job

MODES = ("bare", "stat", "record")


class CommandTables:
    def __init__(self, tables, iosync, large_size):
        self.large_size = large_size
        self.tables = tables
        self.tools = tables.tools
        self.iosync = iosync
        self.repeats = tables.repeats

    def all(self):
        return [
            ("The command's targets", "Case|iosync|Against|Result|At most|Verdict", self.targets()),
            ("Each interface", "Call|PAPI|PAPI high-level|Static program|`stat`|`record`",
             self.interfaces()),
            ("Whole programs, large input",
             "Program|Bare, ms|Minimal wrapper, %|`stat`, %|`record`, %|At most 1%: `stat`|`record`",
             self.large()),
            ("Whole programs, small input", "Program|Bare, ms|`stat`, +ms|`record`, +ms",
             self.small()),
        ]

    def targets(self):
        tools, ratio, title = self.tools, self.tables.ratio, self.tables.title
        for tool, name, peer, part in ((tools.stat, "write", tools.darshan, 2),
                                       (tools.stat, "pread", tools.darshan, 2),
                                       (tools.stat, "write", tools.appio, 30),
                                       (tools.record, "write", tools.darshan, 2),
                                       (tools.record, "pread", tools.darshan, 2),
                                       (tools.record, "write", tools.gprofng, 100)):
            yield f"`{tool.name}`: {title(name)}", partial(ratio, Job(name), peer, 1 / part, tool)
        yield "`iosync stat -- true`, whole run, ms", self.start_up

    def start_up(self):
        runs = time_program(TRUE, SMALL, self.iosync, ("stat", "perf"), 10 * self.repeats)
        if not runs:
            return ["", "perf not found", "", "1/2", "not measured"]
        ours, theirs = typical(runs["stat"]), typical(runs["perf"])
        return [ours, f"perf {theirs}", fraction(ours.value / theirs.value), "1/2",
                verdict(ours, theirs.value / 2, theirs.noise / 2)]

    def interfaces(self):
        for name, objects in (("write", 1), ("pread", 1), ("open", 1), ("mutex", 1),
                              ("descriptors", 4000), ("files", 250), ("locks", 100000)):
            title = self.tables.title(name) + (f": {objects:,} {name}" if objects > 1 else "")
            yield title, partial(self.interface_cells, name, objects)

    def interface_cells(self, name, objects):
        tools = self.tools
        job = self.tables.times(name, objects=objects)
        return self.tables.measure(*((tool, job) for tool in (
            tools.iosync, tools.high_level, tools.wrapped, tools.stat, tools.record)))

    def large(self):
        for program in (*REAL_PROGRAMS, *MANY_PROCESSES):
            yield program.title, partial(self.large_cells, program)

    def large_cells(self, program):
        minimal = self.tools.minimal
        modes = (*MODES, "minimal") if minimal.found else MODES
        rounds = self.repeats * (2 if program in REAL_PROGRAMS else 1)
        runs = time_program(program, self.large_size, self.iosync, modes, rounds, minimal.library)
        if not runs:
            return ["not found", "", "", "", "", ""]
        bare = typical(runs["bare"]).value
        shares = {mode: added(runs[mode], runs["bare"]).scaled(100 / bare) for mode in modes}
        ours = [shares["stat"], shares["record"]]
        verdicts = [verdict(share, 1) if program in REAL_PROGRAMS else "" for share in ours]
        return [rounded(bare), shares.get("minimal", "not found"), *ours, *verdicts]

    def small(self):
        for program in (TRUE, *REAL_PROGRAMS):
            yield program.title, partial(self.small_cells, program)

    def small_cells(self, program):
        runs = time_program(program, SMALL, self.iosync, MODES, self.repeats)
        if not runs:
            return ["not found", "", ""]
        return [rounded(typical(runs["bare"]).value),
                *(added(runs[mode], runs["bare"]) for mode in MODES[1:])]
