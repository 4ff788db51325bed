#!/bin/sh
# TAU's PAPI calls give exact values per timer and thread, preloaded as by tau_exec and linked in,
# beside a perf_event metric where the machine has one.
set -eu
. "$SRCDIR/ctests/tools/common.sh"

REPLAY_METRICS=iosync:::WRITE_BYTES,iosync:::MUTEX_LOCK_CALLS
REPLAY_METRICS=$REPLAY_METRICS,iosync:::THREADS_CREATED,iosync:::JOIN_CALLS
if has_task_clock; then
    REPLAY_METRICS=$REPLAY_METRICS,perf::TASK-CLOCK
fi
export REPLAY_METRICS

# shellcheck disable=SC2046 # the flags are separate words
$CC -O2 -pthread -I"$SRCDIR/ctests" -shared -fPIC -o libTAU.so "$SRCDIR/ctests/tools/tau_replay.c" \
    $(pkg-config --cflags --libs iosync-papi)
LD_PRELOAD=./libTAU.so "$BUILDDIR/examples/recipes/timers" >preloaded.txt

$CC -pthread -Dpthread_create=tau_pthread_create -Dpthread_join=tau_pthread_join -o linked \
    "$SRCDIR/examples/recipes/timers.c" ./libTAU.so
./linked >linked.txt

for report in preloaded.txt linked.txt; do
    expect $report "$(cut -d ' ' -f 1-6 $report | sort | uniq -c | xargs -L 1)" \
        "20 main append 1000 1 0 0
2 main checkpoint 10000 10 0 0
1 main run 20000 20 1 1
30 worker append 1000 1 0 0
3 worker checkpoint 10000 10 0 0"
    expect "timers without processor time" "$(awk 'NF == 7 && $7 <= 0' $report)" ""
done
