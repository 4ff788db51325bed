#!/bin/sh
# Many files and locks are each listed, and past the bounds what comes late still is.
# timeout: 240
. "$SRCDIR/ctests/record/common.sh"

expect_late_lock() {
    expect_sums
    expect_rows 'the late lock' 'SELECT locks.name, acquisitions, contended, line FROM locks
        JOIN lock_waits ON lock = locks.id JOIN sites ON sites.stack = holder_stack
        WHERE longest_ns >= 49e6 AND acquisitions = 3' \
        "fight_over (workload.c:$(line_of workload.c first)) 3 1 $(line_of workload.c holder)"
}

expect_late_ones() {
    expect_late_lock
    expect_rows 'the late file and socket' "SELECT write_bytes FROM files
        WHERE path GLOB '*/late' OR (path GLOB 'socket:?[0-9]*' AND write_bytes > 1) ORDER BY 1" 1234,4321
}

record -- "$workload" many_files 240000
expect_late_ones
expect_rows 'files' "SELECT count(*) FILTER (WHERE path GLOB '/memfd:*') BETWEEN 199000 AND 200016,
    sum(write_calls) FILTER (WHERE path GLOB '/memfd:*' OR kind = 'other'),
    count(*) FILTER (WHERE kind = 'other') FROM files" '1 240240 1'

record -- "$workload" many_locks 1600000
expect_late_ones
expect_rows 'locks' "SELECT count(*), sum(acquisitions) FROM locks WHERE name GLOB '*(crowds.c:*'
    GROUP BY name GLOB 'others from *'" '1100016 1100016,1 499984'

record -- "$workload" brief_locks 2000000
expect_late_lock
expect_rows 'brief locks' "SELECT count(*) < 80000, sum(acquisitions), sum(contended) FROM locks
    WHERE name GLOB '*(crowds.c:$(line_of crowds.c brief))'" '1 2000000 200000'

record -- "$workload" shared_brief_locks 14000
expect_sums

record --every-call -- "$workload" many_stacks 135000
expect_rows 'stacks' "SELECT count(stack) BETWEEN 131000 AND 131072, sum(bytes), count(*) - count(stack)
    FROM call_paths WHERE operation = 'write'" '1 135000 1'

record -- "$workload" brief_sockets 70000
expect_late_ones
expect_rows 'brief sockets' "SELECT path, kind, write_bytes BETWEEN 35000 - 16400 AND 35000 - 16300
    FROM files WHERE path GLOB '*other*'" \
    "socket:[others] from scenario_brief_sockets (crowds.c:$(line_of crowds.c sockets)) socket 1"
