#!/bin/sh
# Programs under experiments give the same output and status as without.
# timeout: 180
. "$SRCDIR/ctests/whatif/common.sh"

seq 400000 >numbers
cat >job <<'JOB'
for round in 1 2 3 4 5 6; do
    sort --parallel=3 -S 1M -T . -r numbers | gzip -1 | gzip -d | sed "s/1/$round/" | cksum
    sleep 0.1
done
exit 3
JOB
sh job >plain || true
for targets in '' '--target=file:numbers --target=file:sort* --target=lock:*'; do
    status=0
    set -f
    # shellcheck disable=SC2086 # several words, or none
    iosync whatif $targets --progress WRITE_BYTES -- sh job >studied || status=$?
    expect status $status 3
    cmp plain studied || fail "the output differs"
done

# Once --duration is over, the program runs on to its own end.
iosync whatif --duration 0.1 -- sh -c 'sleep 0.5; echo ended' >output 2>said
expect_match output '^ended$'
