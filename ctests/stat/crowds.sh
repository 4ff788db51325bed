#!/bin/sh
# Totals stay exact with more processes and threads, over time, than there are places.
# timeout: 300
set -eu
. "$SRCDIR/ctests/stat/common.sh"

measure -e WRITE_BYTES steps repeat=90 repeat=100 fork write=3 end end repeat=100 wait end end
expect_written "9,000 processes" 27000
expect_report "all listed" '[.processes[] | select(.totals.WRITE_BYTES == 3)] | length' 9000

measure -e WRITE_BYTES,THREADS_CREATED steps mark=crowd repeat=1000 thread=100 write=3 end end
expect_written "100,000 threads" 300000
expect_report "by thread, by mark, and created" \
    '[([.processes[].threads[].totals.WRITE_BYTES] | add), .marks[1].totals[]]' '[300000,300000,100000]'

measure -e WRITE_BYTES steps repeat=300 spawn=: end repeat=300 wait end
expect_written "spawned programs that end at any moment are not taken for unmeasured" 0
