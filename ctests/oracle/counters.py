"""The ways of counting a whole program that the oracle checks.

A counter has a `name`, and three methods:
  prefix(events, reports)  the words to put before a command, so that it leaves JSON files with
                           `totals` in the folder `reports`
  event_name(event)        the key of an event in those totals
  counted_calls(threads)   the system calls that were made while it counted
"""

from system_calls import with_threads_started


class PreloadedEventSet:
    """A PAPI event set in every process, from a library's constructor to its destructor."""

    name = "PAPI"

    def __init__(self, library):
        self.library = library

    def event_name(self, event):
        return f"{event}:process"

    def prefix(self, events, reports):
        return [
            "env",
            f"LD_PRELOAD={self.library}",
            f"ORACLE_EVENTS={' '.join(map(self.event_name, events))}",
            f"ORACLE_REPORTS={reports}",
        ]

    def counted_calls(self, threads):
        for calls in threads.values():
            marks = {call.arguments: at for at, call in enumerate(calls) if call.name == "chdir"}
            if '"/dev/null/begin"' in marks:
                span = calls[marks['"/dev/null/begin"'] : marks['"/dev/null/end"']]
                yield from with_threads_started(span, threads)


class StatCommand:
    """`iosync stat`, which counts every process below it from start to end."""

    name = "iosync stat"

    def event_name(self, event):
        return event

    def prefix(self, events, reports):
        return ["iosync", "stat", "--json", "-e", ",".join(events), "-o", f"{reports}/all", "--"]

    def counted_calls(self, threads):
        def programs(calls):
            return [at for at, call in enumerate(calls) if call.name == "execve"]

        (own,) = (
            thread
            for thread, calls in threads.items()
            if any('/iosync"' in calls[at].arguments for at in programs(calls))
        )
        witness, child = (call.result for call in threads[own] if call.name.startswith("clone"))
        for thread, calls in threads.items():
            if thread not in (own, witness):
                # Until its first execve, the child is still iosync.
                yield from calls[programs(calls)[0] :] if thread == child else calls
