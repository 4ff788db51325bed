#!/bin/sh
# The timeline has the slow calls, marks and samples, within its size.
. "$SRCDIR/ctests/record/common.sh"

record --threshold 250ms -I 50 -- "$workload" phases 1000
expect_rows 'threshold' 'SELECT threshold_ns, timeline_dropped FROM run' '250000000 0'
expect_rows 'in order' "SELECT operation, coalesce(label, line) FROM timeline LEFT JOIN sites USING (stack)
    WHERE operation IN ('mark', 'sleep') OR ns < 249e6 ORDER BY start_at" \
    "mark load,sleep $(line_of paths.c nap),mark solve"
expect_rows 'threads' 'SELECT count(*) FROM timeline WHERE tid NOT IN (SELECT tid FROM threads)' 0
expect_rows 'marks' "SELECT label, value FROM mark_totals WHERE event = 'WRITE_BYTES'" 'load 10000,solve 5'
expect_rows 'samples' "SELECT sum(value), count(DISTINCT tid) FROM samples WHERE event = 'WRITE_BYTES'" '10005 1'
expect_rows 'while paused' 'SELECT name, write_bytes FROM here' 'out 10005'

record -e WRITE_CALLS -- "$workload" phases 1000
expect_rows 'chosen samples' 'SELECT event, sum(value) FROM samples GROUP BY event' 'WRITE_CALLS 1001'
expect_rows 'calibrated' 'SELECT threshold_ns BETWEEN 20000 AND 500000 FROM run' 1

record --threshold 0 -- "$workload" phases 50000
expect_rows 'every call' "SELECT count(*), sum(bytes), count(stack), count(file) FROM timeline
    WHERE operation = 'write'" '50001 500005 50001 50001'

record --max-size 0 -- "$workload" phases 50000
bare=$(wc -c <iosync.data)
record --threshold 0 --max-size 100K -- "$workload" phases 50000
expect_sums
expect 'within the cap' $(($(wc -c <iosync.data) - bare <= 102400)) 1
# Besides the writes there are two marks, an open and a sleep.
expect_rows 'kept and dropped' 'SELECT count(*) > 1000, count(*) + timeline_dropped - 50005 BETWEEN 0 AND 200
    FROM timeline, run' '1 1'
expect_rows 'totals' 'SELECT write_bytes FROM here' 500005
iosync report >report.txt
expect_match report.txt 'max-size'
