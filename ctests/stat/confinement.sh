#!/bin/sh
# A limit on address space, or a missing /proc, never keeps the program from running.
set -eu
. "$SRCDIR/ctests/stat/common.sh"
need prlimit unshare

limit() {
    echo "--as=$(($1 << 20))"
}

prlimit "$(limit 300)" iosync stat --json -o report.json steps reserve_mib=250 write=1 fork write=10 end wait
expect_written "iosync and the program under a limit" 11
measure prlimit "$(limit 300)" steps reserve_mib=250 write=1
expect_written "the program alone under it" 1
MALLOC_ARENA_MAX=1 measure prlimit "$(limit 300)" steps repeat=2000 thread write=1 end end
expect_written "more exited threads than there are places left" 2000
measure prlimit "$(limit 100)" steps reserve_mib=80 write=1
expect_note 'steps was not measured: .*ulimit -v'
expect_status 3 prlimit "$(limit 100)" iosync stat --json -o report.json steps reserve_mib=80 _exit=3
expect_note 'steps was not measured: .*shared memory.*ulimit -v'

hide_proc='mount -t tmpfs none /proc'
unshare --mount sh -c "$hide_proc" || skip "this user cannot make a mount namespace"
unshare --mount sh -c "$hide_proc && iosync stat --json -o report.json steps write=1 fork write=10 end wait"
expect_written "without /proc" 11
measure unshare --pid --fork steps write=1 fork write=10 end wait
expect_written "in another process namespace" 11
