#!/bin/sh
# hpcrun's PAPI calls, from a library opened with RTLD_LOCAL, get one sample per threshold, and
# unwinding from its context gives the call path of the bytes or of the wait.
# shellcheck disable=SC2046 # pkg-config's flags are separate words
set -eu
. "$SRCDIR/ctests/support/case.sh"
pkg-config --exists libunwind || skip "libunwind is not installed"

$CC -O2 -pthread -I"$SRCDIR/ctests" -shared -fPIC -o sampler.so \
    "$SRCDIR/ctests/tools/hpcrun_replay.c" $(pkg-config --cflags --libs iosync-papi libunwind) -ldl
$CC -O2 -pthread -I"$SRCDIR/ctests" -rdynamic -fno-optimize-sibling-calls -o sampled \
    "$SRCDIR/ctests/tools/hpcrun_sampled.c" $(pkg-config --cflags iosync-papi) -ldl
./sampled ./sampler.so >samples.txt

sort samples.txt | uniq -c | xargs -L 1 >profile.txt
expect "kilobytes by call path" "$(sed -n 's/ iosync:::WRITE_BYTES:file//p' profile.txt)" \
    "50 main checkpoint store
3 main journal print_line
7 main journal store
2 worker update store"
waits=$(sed -n 's/ iosync:::MUTEX_WAIT_NS//p' profile.txt)
expect "call paths that waited" "${waits#* }" "worker update enter"
[ "${waits%% *}" -ge 19 ] || fail "a wait of 20 ms or more got ${waits%% *} samples of 1 ms"
