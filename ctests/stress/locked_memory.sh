#!/bin/sh
# mlockall succeeds or fails as it does without iosync, and locks the program's memory but not ours.
. "$SRCDIR/ctests/support/case.sh"
need prlimit setpriv
workload=$BUILDDIR/ctests/stress/workload

# compare PREFIX...: runs the program behind it. The runtime's own code and data are under 2 MiB.
# shellcheck disable=SC2086 # $steps is a list of words
compare() {
    alone=$("$@" "$workload" $steps) || return 0
    for command in stat record; do
        measured=$(iosync $command -o $command.out -- "$@" "$workload" $steps) ||
            fail "iosync $command -- $*"
        if [ "$alone" = refused ]; then
            expect "$command $*" "$measured" refused
        else
            expect "$command $*: $measured KiB locked is near $alone" \
                $((measured >= alone && measured < alone + 2048)) 1
        fi
    done
}

unprivileged=
[ "$(id -u)" != 0 ] || unprivileged="setpriv --bounding-set -ipc_lock"
# The second call ends the locking of future mappings.
steps="lock-future lock-current"
compare env
steps=lock-memory
compare env
# shellcheck disable=SC2086 # it is a command with its arguments
for bytes in 8000000 100000; do
    compare prlimit --memlock=$bytes $unprivileged
    compare prlimit --memlock=$bytes
done
