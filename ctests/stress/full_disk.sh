#!/bin/sh
# When the disk fills during a run, the program runs to its end, and iosync says what it lost.
. "$SRCDIR/ctests/stress/hostile.sh"
need_mount_namespace
[ "${1:-}" = inside ] || exec unshare --mount --map-root-user "$0" inside
mkdir disk
mount -n -t tmpfs -o size=400k none disk || skip "cannot mount a small disk"

for command in stat record; do
    rm -f disk/* finished
    status=0
    iosync $command -o disk/output -- sh -c 'cat /dev/zero >disk/filler 2>&-; echo yes >finished' \
        2>messages.txt || status=$?
    expect "the program under $command finished" "$(cat finished)" yes
    expect "status of $command" $status 125
    expect_match messages.txt 'cannot (write|finish).*(No space left|disk is full)'
done
iosync report disk/output >report.txt || fail "reading the recording up to its last checkpoint"
