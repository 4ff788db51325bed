#!/bin/sh
# Counts stay exact where /proc is not mounted, for the program alone or for iosync too.
. "$SRCDIR/ctests/stress/hostile.sh"
need_mount_namespace
echo 'mount -n -t tmpfs none /proc && exec "$@"' >hide.sh
without_proc="unshare --mount --map-root-user sh hide.sh"

# Setting the namespace up writes too.
# shellcheck disable=SC2086 # it is a command with its arguments
{
    measure stat $without_proc true
    expect_writes $((writes + 4000)) $without_proc "$workload" write fork write
}
around=$without_proc
expect_writes 4000 "$workload" write fork write
