#!/bin/sh
# Progress is a point, a request, a point of coz.h or an event, and its lack is explained.
# timeout: 180
. "$SRCDIR/ctests/whatif/common.sh"

lock=--target=lock:queue_lock

watched() {
    expect progress "$(ask 'SELECT progress FROM run')" "$1"
    expect "there were visits and delays" \
        "$(ask 'SELECT sum(visits) > 0 AND sum(delay_ns) > 0 FROM experiments')" 1
}

study points 4 $lock
watched often
expect "baselines have no target, and only they" \
    "$(ask 'SELECT DISTINCT (target IS NULL) = (speedup = 0) FROM experiments')" 1
study points 4 $lock --progress seldom
watched seldom
study silent 4 $lock --progress write_bytes
watched WRITE_BYTES
expect "bytes, in whole writes" "$(ask 'SELECT sum(visits % 10) FROM experiments')" 0
study latency 4 $lock
watched request
expect "latency" "$(ask 'SELECT count(*) = count(latency_ns) AND sum(latency_ns) > 0
    FROM experiments')" 1

study stalling 8 $lock
watched often
expect "experiments kept of the 4 or more after progress ended" "$(ask "SELECT count(*) < 3
    FROM experiments WHERE start_at > (SELECT max(start_at) FROM experiments WHERE visits)")" 1

study silent 0 $lock
expect_match said 'There was no progress\. Put IOSYNC_PROGRESS.*--progress WRITE_BYTES'
expect experiments "$(ask 'SELECT count(*) FROM experiments')" 0
study points 0 $lock --progress misspelt
expect_match said 'There was no progress by misspelt'
expect_refusal 'READ_NS cannot measure progress' iosync whatif --progress READ_NS -- true

echo '#include <coz.h>' | $CC -E - >/dev/null 2>&1 || skip "coz.h is not installed"
study coz 4 $lock
watched 'from coz.h'
