#!/bin/sh
# Where a seccomp filter refuses one of iosync's system calls, the program runs on, and the counts
# are exact or come with a note.
. "$SRCDIR/ctests/stress/hostile.sh"
"$workload" refuse tgkill || skip "there are no seccomp filters"

for call in getppid gettid madvise mincore ppoll readlinkat tgkill timer_create; do
    expect_writes 4000 "$workload" refuse $call "$workload" write fork write
done
for call in getpid shmat; do
    expect_writes_or_note 4000 "$workload" refuse $call "$workload" write fork write
done
around="$workload refuse shmget"
measure stat "$workload" write
expect_match messages.txt 'not measured.*shared memory'

# This is what kernel.perf_event_paranoid does to a user who is not root.
"$workload" refuse perf_event_open \
    iosync stat --csv -o counts.csv -e WRITE_CALLS,perf::TASK-CLOCK -- "$workload" write ||
    fail "iosync stat without perf_event_open"
expect_match counts.csv ',WRITE_CALLS,2000,'
expect_match counts.csv 'perf_event_paranoid.*TASK-CLOCK,,'
