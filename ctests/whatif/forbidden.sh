#!/bin/sh
# Where perf_event_open is forbidden, locks are still studied, and iosync says why lines are not.
# timeout: 180
. "$SRCDIR/ctests/whatif/common.sh"

launcher=$BUILDDIR/ctests/whatif/without_perf
"$launcher" true || skip "there is no seccomp here"
reason='Lines cannot be studied, since perf_event_open failed: Operation not permitted.*seccomp'

expect_refusal "$reason" "$launcher" iosync whatif --target line:a.c:1 -- touch ran
[ ! -e ran ] || fail "the program ran with nothing to study"

for targets in "--target=line:$(marked busy) --target=lock:queue_lock" ''; do
    # shellcheck disable=SC2086 # several words, or none
    study points 6 $targets
    expect_match said "$reason"
    expect studied "$(ask "SELECT DISTINCT target FROM experiments
        WHERE target LIKE 'line:%' OR target = 'lock:queue_lock'")" lock:queue_lock
done

study points 0 --target lock:queue_lock
expect "complaints with no line to study" "$(grep -c perf_event said)" 0
