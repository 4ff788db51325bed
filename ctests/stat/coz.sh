#!/bin/sh
# A program annotated with Coz's own header works unchanged.
set -eu
. "$SRCDIR/ctests/stat/common.sh"

echo '#include <coz.h>' | $CC -E - >/dev/null || skip "coz.h is not installed"
$CC -DUSE_COZ -o annotated "$SRCDIR/ctests/stat/annotated.c" -ldl
./annotated
measure sh -c './annotated && ./annotated'
expect_report points '[.points[] | .name, .kind, .visits] + [.totals.PROGRESS_VISITS]' \
    '["request","latency",10,"step","throughput",20,30]'
expect_report "latency is seen" '.points[0].mean_latency_ns | . > 0' true
measure --delay 1h ./annotated
expect_report "while paused" '[.points[].visits, .totals.PROGRESS_VISITS]' '[0,0,0]'
