#!/bin/sh
# Each worker's counts in the demo are the ones that strace sees for that thread.
set -eu
. "$SRCDIR/ctests/support/case.sh"
need strace
strace -o /dev/null true || skip "strace may not trace here"

strace -ff -y -s 0 -o trace -e trace=openat,read,write "$BUILDDIR/examples/journal" >table.txt
expect_match table.txt '^(PAPI_TOT_INS|perf::TASK-CLOCK)( +[1-9][0-9]*){5}$|^No CPU counter: .'

for worker in 1 2 3 4; do
    trace=$(grep -l "/worker-$worker>" trace.*)
    counted() {
        awk -v event="iosync:::$1" -v column=$((worker + 1)) '$1 == event { print $column }' table.txt
    }
    # traced CALL FILE calls|bytes: -y shows the path beside each descriptor.
    traced() {
        grep -E "^$1\(.*/($2)>" "$trace" | awk -v want="$3" '{ bytes += $NF }
            END { print want == "bytes" ? bytes : NR }'
    }
    expect "OPEN_CALLS" "$(counted OPEN_CALLS)" "$(traced openat "worker-." calls)"
    expect "WRITE_CALLS" "$(counted WRITE_CALLS)" "$(traced write "worker-.|journal" calls)"
    expect "WRITE_BYTES" "$(counted WRITE_BYTES)" "$(traced write "worker-.|journal" bytes)"
    expect "READ_CALLS" "$(counted READ_CALLS)" "$(traced read "worker-." calls)"
    expect "READ_BYTES" "$(counted READ_BYTES)" "$(traced read "worker-." bytes)"
    expect "one lock per note" "$(counted MUTEX_LOCK_CALLS)" "$(traced write journal calls)"
    expect "OPEN_FDS" "$(counted OPEN_FDS)" 0
done
