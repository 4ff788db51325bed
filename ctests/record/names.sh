#!/bin/sh
# No recording is lost to another of the same name, with file locks or without.
. "$SRCDIR/ctests/record/common.sh"

command_of() (
    recording=$1
    ask 'SELECT command, complete FROM run'
)

record -- echo first
iosync record -- echo second 2>errors.txt
expect_match errors.txt 'moved the earlier iosync.data to iosync.data.old$'
expect 'both' "$(command_of iosync.data.old), $(command_of iosync.data)" 'echo first 1, echo second 1'
expect_refusal 'cannot run' iosync record -- ./missing
expect 'after a failed start' "$(echo iosync.data*) $(command_of iosync.data)" \
    'iosync.data iosync.data.old echo second 1'
iosync record -- true 2>errors.txt
expect_match errors.txt 'replacing what was there'

for name in ':memory:' 'file:x?mode=memory' "it's odd"; do
    iosync record -o "$name" -- true
    expect "-o $name" "$(command_of "./$name")" 'true 1'
done
expect_refusal 'not a regular file' iosync record -o . -- true
expect_refusal 'cannot write to missing/out' iosync record -o missing/out -- true

record -- sh -c 'until rm iosync.data; do sleep 0.1; done'
expect_rows 'deleted by the program' 'SELECT complete FROM run' 1

rm iosync.data*
iosync record -- "$workload" meeting 2>first.txt &
await test -e ready -a -e iosync.data
expect_refusal 'another iosync is' iosync record -- true
without_locks() {
    strace -o calls.txt -e trace=flock,fcntl -e inject=flock:error=ENOSYS "$@"
}
if without_locks true; then
    without_locks iosync record -- echo second || fail 'recording without locks'
    expect 'other locks' "$(grep -c 'F_.*LK' calls.txt)" 0
    touch go
    wait $! || fail 'the first writer'
    expect 'second writer' "$(command_of iosync.data)" 'echo second 1'
    expect 'first writer' "$(command_of "$(sed -n 's/.*so recording to //p' first.txt)")" "$workload meeting 1"
else
    touch go
    wait
    skip 'strace cannot trace here'
fi
